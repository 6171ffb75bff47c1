//! A frame as text that reads well in a diff and loses nothing.

use std::fmt::Write;

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier};
use unicode_width::UnicodeWidthStr;

use super::super::size::ScreenSize;
use super::super::theme::InCell;
use super::super::xterm::rgb_of;
use super::{Frame, visible};
use crate::base::colour::Rgb;
use crate::base::error::{Error, Result};

/// The exact colours are listed so many cells to a line, so that a change moves nothing else.
const SEGMENT: usize = 8;
const HEADING: &str = "wornlight frame ";
const WEIGHTS: [(Modifier, &str); 2] = [(Modifier::DIM, "+dim"), (Modifier::BOLD, "+bold")];

impl Frame {
    /// The glyphs, then maps of saturation and of light, then every cell's exact colours and weight.
    pub fn to_snapshot(&self) -> String {
        let mut out = format!("{HEADING}{}x{}\n", self.buffer.area.width, self.buffer.area.height);
        let mut plane = |title: &str, row: &dyn Fn(&[Cell]) -> String| {
            out += &format!("\n{title}\n");
            self.rows()
                .enumerate()
                .for_each(|(y, cells)| out += &format!("{y:3}|{}|\n", row(cells)));
        };
        let digit = |share: f32| char::from(b'0' + (share * 10.0).min(9.0) as u8);
        let saturation = |cell: &Cell| {
            let [least, most] = [f32::min, f32::max]
                .map(|pick| mean(cell).0.into_iter().reduce(pick).unwrap_or(0.0));
            if most > least { digit((most - least) / most) } else { '.' }
        };
        let light = |cell: &Cell| match mean(cell).luma() {
            _ if cell.modifier.contains(Modifier::DIM) && cell.symbol() != " " => 'd',
            ..0.004 => ' ',
            luma => digit(luma),
        };
        plane("glyphs", &|cells| visible(cells).map(|(_, cell)| cell.symbol()).collect());
        plane("saturation: 0 to 9, and . for grey", &|cells| {
            cells.iter().map(saturation).collect()
        });
        plane("light: 0 to 9, d for dim, and a space where it is masked to black", &|cells| {
            cells.iter().map(light).collect()
        });
        out += "\ncells: row:column, then ink/ground, with *count\n";
        for (y, row) in self.rows().enumerate() {
            for (index, segment) in row.chunks(SEGMENT).enumerate() {
                let styles: Vec<String> = segment.iter().map(style_of).collect();
                let _ = write!(out, "{y}:{}", index * SEGMENT);
                for run in styles.chunk_by(String::eq) {
                    let _ = if run.len() == 1 {
                        write!(out, " {}", run[0])
                    } else {
                        write!(out, " {}*{}", run[0], run.len())
                    };
                }
                out.push('\n');
            }
        }
        out
    }
}

/// The colour of a cell seen from afar.
fn mean(cell: &Cell) -> Rgb {
    let inked = match cell.symbol() {
        " " => 0.0,
        "█" => 1.0,
        "▓" => 0.75,
        "▀" | "▄" | "▒" => 0.5,
        _ => 0.25,
    };
    rgb_of(cell.bg).unwrap_or_default().mix(rgb_of(cell.fg).unwrap_or(Rgb::WHITE), inked)
}

/// A space's ink cannot be seen, so it is left out.
pub(super) fn style_of(cell: &Cell) -> String {
    let name = |colour| match colour {
        Color::Rgb(red, green, blue) => format!("{red:02x}{green:02x}{blue:02x}"),
        Color::Indexed(index) => format!("c{index}"),
        _ => "-".into(),
    };
    if cell.symbol() == " " {
        return format!("/{}", name(cell.bg));
    }
    let weights =
        WEIGHTS.iter().filter(|(weight, _)| cell.modifier.contains(*weight)).map(|(_, word)| *word);
    format!("{}/{}{}", name(cell.fg), name(cell.bg), String::from_iter(weights))
}

/// Whatever stands before the heading, such as `insta`'s own lines, is passed over.
pub(super) fn parse(text: &str) -> Result<Buffer> {
    let mut lines = text
        .lines()
        .map(|line| line.trim_start_matches('\u{feff}').trim_end())
        .zip(1..)
        .skip_while(|(line, _)| !line.starts_with(HEADING));
    let (heading, number) =
        lines.next().ok_or_else(|| Error::new("this is not the snapshot of a frame"))?;
    let blame = |number: usize| Error::new(format!("line {number} of the snapshot is damaged"));
    let sides = heading[HEADING.len()..].split_once('x');
    let size = sides.and_then(|(columns, rows)| {
        ScreenSize { columns: columns.parse().ok()?, rows: rows.parse().ok()? }.checked().ok()
    });
    let size = size.ok_or_else(|| blame(number))?;
    let mut buffer = Buffer::empty(Rect::new(0, 0, size.columns, size.rows));
    for (y, (line, number)) in (0..size.rows).zip(lines.by_ref().skip(2)) {
        let glyphs = line.split_once('|').and_then(|(_, rest)| rest.strip_suffix('|'));
        let glyphs = glyphs
            .filter(|glyphs| glyphs.width() == usize::from(size.columns))
            .ok_or_else(|| blame(number))?;
        buffer.set_string(0, y, glyphs, ratatui::style::Style::new());
    }
    for (line, number) in lines
        .skip_while(|(line, _)| !line.starts_with("cells:"))
        .skip(1)
        .filter(|(line, _)| !line.is_empty())
    {
        read_segment(line, &mut buffer).ok_or_else(|| blame(number))?;
    }
    Ok(buffer)
}

fn read_segment(line: &str, buffer: &mut Buffer) -> Option<()> {
    let colour = |name: &str| match name {
        "" | "-" => Some(Color::Reset),
        _ if name.len() == 6 => format!("#{name}").parse::<Rgb>().ok().map(Rgb::in_cell),
        _ => name.strip_prefix('c')?.parse().ok().map(Color::Indexed),
    };
    let mut words = line.split_whitespace();
    let (y, x) = words.next()?.split_once(':')?;
    let (y, mut x): (u16, u16) = (y.parse().ok()?, x.parse().ok()?);
    for word in words {
        let (style, count) = word.split_once('*').unwrap_or((word, "1"));
        let (fg, bg) = style.split('+').next()?.split_once('/')?;
        for _ in 0..count.parse::<u16>().ok()? {
            let cell = buffer.cell_mut((x, y))?.set_fg(colour(fg)?).set_bg(colour(bg)?);
            WEIGHTS
                .iter()
                .for_each(|(weight, word)| cell.modifier.set(*weight, style.contains(word)));
            x += 1;
        }
    }
    Some(())
}
