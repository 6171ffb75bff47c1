//! From a `Scene` to a buffer of cells.

mod actors;
mod backdrop;
mod battle;
mod canvas;
mod chart;
mod exhibit;
mod fog;
mod hud;
mod insert;
mod letterbox;
mod line_art;
mod menu;
mod omens;
mod openings;
mod scenery;
mod shaded;
mod sketch;
mod status;
mod story;

use std::iter::{repeat, repeat_n};
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use glam::IVec2;
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Modifier, Style};
use ratatui::widgets::{Clear, Widget};

use self::canvas::Canvas;
use super::detail::Detail;
use super::size::ScreenSize;
use super::theme::{InCell, Theme, ink};
use super::xterm::{index_of_256, ink_of_16, rgb_of};
use crate::base::colour::Rgb;
use crate::base::error::Result;
use crate::base::text::Text;
use crate::content::Content;
use crate::content::art::ArtSet;
use crate::content::files::ContentFiles;
use crate::input::pointer::Hotspot;
use crate::model::options::{ColourMode, Quality};
use crate::scene::Scene;
use crate::scene::roles::ColourRole;
use crate::settings::Display;

#[derive(Clone)]
pub struct Painter {
    art: Arc<ArtSet>,
    theme: Arc<Theme>,
    /// The same in high contrast.
    stark: Arc<Theme>,
    too_small: Text,
}

/// A frame's cells, and the parts of them that answer to the mouse, back to front.
pub struct Page {
    pub buffer: Buffer,
    pub hotspots: Vec<(Rect, Hotspot)>,
    /// The room's cell at the view's corner.
    pub camera: IVec2,
    /// Where the player is looking.
    pub focus: Position,
    /// Where there is text on a plain ground.
    pub panels: Vec<Rect>,
    /// Where the player, enemies and attacks are, or have just been.
    pub actors: Vec<Rect>,
}

impl Page {
    /// The panels that lie over the world, in px of the room.
    #[cfg(any(test, feature = "bench"))]
    pub fn plates(&self) -> Vec<crate::base::geometry::Bounds> {
        let world = self.area.inner(ratatui::layout::Margin::new(0, 1));
        let over = self
            .panels
            .iter()
            .map(|panel| panel.intersection(world))
            .filter(|over| !over.is_empty());
        over.map(|over| hud::bounds_of(over, self.camera)).collect()
    }
}

impl Deref for Page {
    type Target = Buffer;

    fn deref(&self) -> &Buffer {
        &self.buffer
    }
}

impl DerefMut for Page {
    fn deref_mut(&mut self) -> &mut Buffer {
        &mut self.buffer
    }
}

impl Painter {
    pub fn new(files: &ContentFiles, content: &Content) -> Result<Self> {
        let theme: Arc<Theme> = Arc::new(files.merged("terminal.toml")?.0);
        Ok(Self {
            art: content.art.clone(),
            stark: Arc::new(theme.in_high_contrast()),
            theme,
            too_small: content.words.play.too_small.clone(),
        })
    }

    pub fn detail(&self, display: Display) -> &Detail {
        let qualities = &self.theme.quality;
        if display.quality == Quality::Lean { &qualities.lean } else { &qualities.full }
    }

    /// The slowest link that carries full quality at this size, in bytes a second.
    pub fn least_speed(&self, size: ScreenSize) -> f32 {
        self.theme.quality.least_speed.0 as f32 * size.in_usual_screens().max(1.0)
    }

    pub(super) fn theme(&self) -> &Arc<Theme> {
        &self.theme
    }

    pub fn paint(&self, scene: &Scene, size: ScreenSize, display: Display) -> Page {
        let mut page = match size.is_playable() {
            true if scene.view.grade.tone.is_high_contrast => {
                Self { theme: self.stark.clone(), ..self.clone() }.play(scene, size, display)
            }
            true => self.play(scene, size, display),
            false => self.ask_for_room(size),
        };
        self.reduce(display, &mut page);
        page
    }

    fn play(&self, scene: &Scene, size: ScreenSize, display: Display) -> Page {
        let mut canvas =
            Canvas::new(&scene.view, size.world(), &self.theme.shading, self.detail(display));
        backdrop::paint(&mut canvas, &self.art, &self.theme);
        scenery::paint(&mut canvas, &self.art, &self.theme, display.is_line_art());
        if !display.is_line_art() {
            scenery::sink(&mut canvas);
        }
        actors::paint(&mut canvas, &self.art, &self.theme);
        fog::paint(&mut canvas, &self.art, &self.theme);
        battle::paint(&mut canvas, &self.theme, display.is_line_art());
        let mut page = self.page(
            size,
            canvas.patches().map(|(cell, patch)| match display.is_line_art() {
                true => line_art::cell(&canvas, cell, patch, display.ascii),
                false => shaded::cell(&canvas, cell, patch, display),
            }),
        );
        (page.camera, page.actors) = (canvas.corner, actors::areas(&canvas, &self.art));
        if let Some(hud) = &scene.hud {
            self.hud(hud, &canvas, scene.menu.is_some(), display, &mut page);
        }
        if let Some(sketch) = &scene.sketch {
            self.sketch(sketch, &canvas, &mut page);
        }
        if let Some(menu) = &scene.menu {
            self.menu(menu, size.world(), display, &mut page);
        } else {
            let player = canvas.on_screen(scene.view.grade.centre).max(IVec2::ZERO);
            page.focus = Position::new(player.x as u16, player.y as u16);
        }
        if let Some(notice) = &scene.notice {
            self.notice(notice, &mut page);
        }
        page
    }

    /// The cells of the world, between two empty bars.
    fn page(&self, size: ScreenSize, world: impl Iterator<Item = Look>) -> Page {
        let (area, colours) = (size.whole(), &self.theme.colours);
        let bar = Look::new(' ', colours.text, colours.bar, Modifier::empty());
        let looks = repeat_n(bar, size.columns.into()).chain(world).chain(repeat(bar));
        let mut content = Vec::new();
        content.resize_with(area.area() as usize, || Cell::EMPTY);
        content.iter_mut().zip(looks).for_each(|(cell, look)| look.write_to(cell));
        let panels = area.rows().take(1).chain(area.rows().next_back()).collect();
        let focus = Position::new(size.columns / 2, size.rows / 2);
        Page {
            buffer: Buffer { area, content },
            hotspots: Vec::new(),
            camera: IVec2::ZERO,
            focus,
            panels,
            actors: Vec::new(),
        }
    }

    fn colour(&self, role: ColourRole) -> Rgb {
        let colours = &self.theme.colours;
        match role {
            ColourRole::Text => colours.text,
            ColourRole::Quiet => colours.quiet,
            ColourRole::Disabled => colours.disabled,
            ColourRole::Accent => colours.accent,
            ColourRole::Failure => colours.failure,
            ColourRole::Thought => colours.thought,
            ColourRole::Fairy => colours.fairy,
            ColourRole::Light => colours.light,
            ColourRole::Shade => colours.shade,
            ColourRole::Health => colours.heart,
            ColourRole::Own(own) => own,
            ColourRole::Legible(own, share) => own.mix(colours.text, share),
        }
    }

    fn fill(&self, area: Rect, colour: Rgb, page: &mut Page) {
        page.panels.push(area);
        Clear.render(area, page);
        page.set_style(area, ink(self.theme.colours.text).bg(colour.in_cell()));
    }

    fn ask_for_room(&self, size: ScreenSize) -> Page {
        let mut page = self.page(size, std::iter::empty());
        let text = self.too_small.with(&[
            ("columns", &ScreenSize::SMALLEST.columns),
            ("rows", &ScreenSize::SMALLEST.rows),
            ("has_columns", &size.columns),
            ("has_rows", &size.rows),
        ]);
        for (row, line) in size.whole().rows().zip(wrap(&text, size.columns)) {
            page.set_stringn(row.x, row.y, line, row.width.into(), Style::new());
        }
        page
    }

    /// Brings colours and glyphs down to what the terminal can show.
    fn reduce(&self, display: Display, buffer: &mut Buffer) {
        if display.colour == ColourMode::Truecolor && !display.ascii {
            return;
        }
        for cell in &mut buffer.content {
            let indexed = |colour: Color| match colour {
                Color::Rgb(red, green, blue) => Color::Indexed(index_of_256([red, green, blue])),
                already => already,
            };
            (cell.fg, cell.bg) = match display.colour {
                ColourMode::Auto | ColourMode::Truecolor => (cell.fg, cell.bg),
                ColourMode::Ansi256 => (indexed(cell.fg), indexed(cell.bg)),
                ColourMode::Ansi16 => {
                    (Color::Indexed(rgb_of(cell.fg).map_or(7, ink_of_16)), Color::Indexed(0))
                }
                ColourMode::Mono => (Color::Reset, Color::Reset),
            };
            if display.ascii && !cell.symbol().is_ascii() {
                let plain = self.ascii_for(cell.symbol());
                cell.set_char(plain);
            }
        }
    }

    fn ascii_for(&self, symbol: &str) -> char {
        let glyph = symbol.chars().next().unwrap_or(' ');
        let own = self.theme.ascii.get(&glyph).map(|text| &**text);
        let spelt = own.or_else(|| deunicode::deunicode_char(glyph)).unwrap_or("?");
        spelt.chars().next().filter(char::is_ascii_graphic).unwrap_or(' ')
    }
}

fn wrap(text: &str, width: u16) -> Vec<String> {
    textwrap::wrap(text, usize::from(width.max(1))).into_iter().map(Into::into).collect()
}

/// A cell's contents, in a form that is cheap to pass about.
#[derive(Clone, Copy)]
struct Look {
    glyph: char,
    fg: Color,
    bg: Color,
    modifier: Modifier,
}

impl Look {
    #[inline]
    fn new(glyph: char, fg: Rgb, bg: Rgb, modifier: Modifier) -> Self {
        Self { glyph, fg: fg.in_cell(), bg: bg.in_cell(), modifier }
    }

    /// Most cells have one of a few glyphs, which need no encoding as constants.
    #[inline]
    fn write_to(self, cell: &mut Cell) {
        match self.glyph {
            ' ' => *cell = Cell::EMPTY,
            '▀' => *cell = const { Cell::new("▀") },
            '▄' => *cell = const { Cell::new("▄") },
            '░' => *cell = const { Cell::new("░") },
            '▒' => *cell = const { Cell::new("▒") },
            '▓' => *cell = const { Cell::new("▓") },
            other => _ = cell.set_char(other),
        }
        (cell.fg, cell.bg, cell.modifier) = (self.fg, self.bg, self.modifier);
    }
}

fn new_cell(glyph: char, fg: Rgb, bg: Rgb, modifier: Modifier) -> Cell {
    let mut cell = Cell::EMPTY;
    Look::new(glyph, fg, bg, modifier).write_to(&mut cell);
    cell
}

/// The block that covers the upper half of a cell, the lower half, or both.
fn half_block(upper: bool, lower: bool) -> char {
    match (upper, lower) {
        (true, true) => '█',
        (true, false) => '▀',
        (false, true) => '▄',
        (false, false) => ' ',
    }
}
