//! Draws a frame as a terminal does: blocks and lines meet edge to edge, and dim darkens ink.

use std::collections::HashMap;

use embedded_graphics::mono_font::{MonoFont, iso_8859_1, iso_8859_2, iso_8859_5, iso_8859_7};
use ratatui::buffer::Cell;
use ratatui::layout::Rect;
use ratatui::style::Modifier;

use super::super::theme::Png;
use super::super::xterm::rgb_of;
use super::{Frame, visible};
use crate::base::colour::Rgb;
use crate::frontends::{mono_font, png_file};

pub const WIDTH: usize = 9;
pub const HEIGHT: usize = 18;
const DEFAULT_INK: Rgb = Rgb([0.85; 3]);
/// What most terminals leave of dim ink.
const DIM: f32 = 0.66;
const FONTS: [[&MonoFont; 2]; 4] = [
    [&iso_8859_1::FONT_9X18, &iso_8859_1::FONT_9X18_BOLD],
    [&iso_8859_2::FONT_9X18, &iso_8859_2::FONT_9X18_BOLD],
    [&iso_8859_5::FONT_9X18, &iso_8859_5::FONT_9X18_BOLD],
    [&iso_8859_7::FONT_9X18, &iso_8859_7::FONT_9X18_BOLD],
];

/// How much ink a glyph puts on each pixel of its cell.
type Coverage = [[f32; WIDTH]; HEIGHT];

pub fn encode(frame: &Frame) -> Vec<u8> {
    // A PNG cannot be empty, so a screen of no cells is drawn as one.
    let area = frame.buffer.area.union(Rect::new(0, 0, 1, 1));
    let pixels: Vec<_> =
        pixels(frame, area, |_, _| true).into_iter().map(Option::unwrap_or_default).collect();
    png_file::encode(
        u32::from(area.width) * WIDTH as u32,
        u32::from(area.height) * HEIGHT as u32,
        &pixels,
    )
}

/// Those of the cells in `area` that are wanted, by column and row.
pub fn pixels(
    frame: &Frame,
    area: Rect,
    is_wanted: impl Fn(u16, u16) -> bool,
) -> Vec<Option<[u8; 3]>> {
    let width = usize::from(area.width) * WIDTH;
    let mut pixels = vec![None; width * usize::from(area.height) * HEIGHT];
    let mut coverages = HashMap::new();
    for (cells, y) in frame.rows().zip(0..) {
        for (x, cell) in visible(cells).map(|(x, cell)| (x as u16, cell)) {
            if area.contains((x, y).into()) && is_wanted(x, y) {
                let corner =
                    usize::from(y - area.y) * HEIGHT * width + usize::from(x - area.x) * WIDTH;
                for (down, line) in draw(cell, &frame.theme.png, &mut coverages).iter().enumerate()
                {
                    pixels[corner + down * width..][..WIDTH].copy_from_slice(&line.map(Some));
                }
            }
        }
    }
    pixels
}

fn draw(
    cell: &Cell,
    shapes: &Png,
    known: &mut HashMap<(char, bool), Coverage>,
) -> [[[u8; 3]; WIDTH]; HEIGHT] {
    let strength = if cell.modifier.contains(Modifier::DIM) { DIM } else { 1.0 };
    let (fg, bg) =
        (rgb_of(cell.fg).unwrap_or(DEFAULT_INK) * strength, rgb_of(cell.bg).unwrap_or_default());
    let glyph = cell.symbol().chars().next().unwrap_or(' ');
    let missing =
        || shape(|x, y| (1..8).contains(&x) && (3..15).contains(&y) && (x % 6 == 1 || y % 11 == 3));
    let bold = cell.modifier.contains(Modifier::BOLD);
    let coverage = known
        .entry((glyph, bold))
        .or_insert_with(|| coverage(glyph, bold, shapes).unwrap_or_else(missing));
    coverage.map(|line| line.map(|ink| bg.mix(fg, ink).to_bytes()))
}

fn shape(inked: impl Fn(usize, usize) -> bool) -> Coverage {
    std::array::from_fn(|y| std::array::from_fn(|x| f32::from(inked(x, y))))
}

fn coverage(glyph: char, bold: bool, shapes: &Png) -> Option<Coverage> {
    let even = |ink: f32| [[ink; WIDTH]; HEIGHT];
    Some(match glyph {
        ' ' => even(0.0),
        '░' => even(0.25),
        '▒' => even(0.5),
        '▓' => even(0.75),
        '▀' => shape(|_, y| y < HEIGHT / 2),
        '▔' => shape(|_, y| y < HEIGHT / 8),
        '▁'..='█' => shape(|_, y| HEIGHT - y <= HEIGHT * (glyph as usize - '▀' as usize) / 8),
        '▉'..='▏' => shape(|x, _| x < WIDTH * ('▐' as usize - glyph as usize) / 8),
        '▐' => shape(|x, _| x >= WIDTH / 2),
        '▕' => shape(|x, _| x == WIDTH - 1),
        _ => match (shapes.lines.get(&glyph), shapes.glyphs.get(&glyph)) {
            (Some(arms), _) => lines(arms),
            (None, Some(rows)) => bitmap(rows),
            (None, None) => letter(glyph, bold)?,
        },
    })
}

/// `arms` gives the lines that leave the middle upward, rightward, downward and leftward.
fn lines(arms: &str) -> Coverage {
    shape(|x, y| {
        let (dx, dy) = (x as i32 - WIDTH as i32 / 2, y as i32 - HEIGHT as i32 / 2);
        let along_and_across = [(-dy, dx), (dx, dy), (dy, dx), (-dx, dy)];
        arms.chars().zip(along_and_across).any(|(arm, (along, across))| match arm {
            '1' => along >= 0 && across == 0,
            '2' => along >= 0 && across.abs() == 1,
            _ => false,
        })
    })
}

/// Rows of `#` and `.`, centred in the cell.
fn bitmap(rows: &str) -> Coverage {
    let rows: Vec<&[u8]> = rows.split_whitespace().map(str::as_bytes).collect();
    shape(|x, y| {
        let row = (y + rows.len() / 2).checked_sub(HEIGHT / 2).and_then(|index| rows.get(index));
        row.and_then(|row| row.get((x + row.len() / 2).checked_sub(WIDTH / 2)?)) == Some(&b'#')
    })
}

fn letter(glyph: char, bold: bool) -> Option<Coverage> {
    let inked =
        FONTS.iter().find_map(|weights| mono_font::glyph(weights[usize::from(bold)], glyph))?;
    Some(shape(|x, y| inked(x as i32, y as i32)))
}

#[cfg(test)]
mod tests {
    use super::super::super::theme::Theme;
    use super::*;
    use crate::content::files::ContentFiles;

    #[test]
    fn every_glyph_in_the_content_can_be_drawn() {
        let files = ContentFiles::open(None).unwrap();
        let theme: Theme = files.merged("terminal.toml").unwrap().0;
        let in_code = "╭╮╰╯┌┐└┘─│←→↑↓·°";
        let mut lacking: std::collections::BTreeSet<char> = files
            .under("")
            .filter(|(name, _)| *name != "font")
            .map(|(_, source)| source.text.as_str())
            .chain([in_code])
            .flat_map(str::chars)
            .collect();
        lacking.retain(|glyph| *glyph != '\n' && coverage(*glyph, false, &theme.png).is_none());
        assert!(lacking.is_empty(), "add these to [png] in content/terminal.toml: {lacking:?}");
    }
}
