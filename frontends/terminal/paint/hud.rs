//! The two bars, prompts, cards and notices.

use glam::{Vec2, ivec2};
use ratatui::layout::{Margin, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget};

use super::super::theme::ink;
use super::canvas::Canvas;
use super::{Page, Painter, wrap};
use crate::base::geometry::Bounds;
use crate::scene::interface::{Hud, Notice, Prompt};
use crate::scene::placed::{Block, LETTER};
use crate::scene::roles::ColourRole;
use crate::settings::Display;

const SIDES: Margin = Margin::new(1, 0);

impl Painter {
    pub(super) fn hud(
        &self,
        hud: &Hud,
        canvas: &Canvas,
        behind_menu: bool,
        display: Display,
        page: &mut Page,
    ) {
        if let Some(letterbox) = hud.letterbox.as_ref().filter(|_| !behind_menu) {
            return self.letterbox(letterbox, page);
        }
        self.status(hud, Rect { height: 1, ..page.area }.inner(SIDES), page);
        if behind_menu {
            return;
        }
        let placed = &hud.placed;
        if let Some(line) = &placed.bottom_line {
            self.bottom_line(&line.text, line.role, page);
        }
        if let Some(cursor) = &hud.cursor {
            self.cursor(cursor, canvas, page);
        }
        if placed.shows_pockets {
            self.pockets(hud, canvas.area, display, page);
        }
        self.gauges(hud, canvas, page);
        placed.blocks.iter().for_each(|block| self.block(block, canvas, page));
        if let Some((prompt, spot)) = hud.prompt.as_ref().zip(placed.prompt) {
            self.prompt(prompt, cells_of(spot.bounds, canvas), page);
        }
        if let Some((verbs, spot)) = hud.verbs.as_ref().zip(placed.verbs) {
            self.verbs(verbs, cells_of(spot.bounds, canvas), page);
        }
        if let Some(radial) = &hud.radial {
            self.radial(radial, canvas, page);
        }
        if let Some(dialogue) = &hud.dialogue {
            self.dialogue(dialogue, placed.dialogue_edge, canvas.area, display, page);
        }
    }

    pub(super) fn hint(&self, text: &str, page: &mut Page) {
        self.bottom_line(text, ColourRole::Quiet, page);
    }

    /// Fills the bottom bar, leaving off whole clauses if it is too narrow for them.
    fn bottom_line(&self, text: &str, role: ColourRole, page: &mut Page) {
        let bar = bottom_rows(page.area, 1).inner(SIDES);
        let mut text = text;
        while let Some((shorter, _)) =
            text.rsplit_once(" · ").filter(|_| Span::raw(text).width() > bar.width.into())
        {
            text = shorter;
        }
        Line::styled(text, ink(self.colour(role))).render(bar, page);
    }

    pub(super) fn notice(&self, notice: &Notice, page: &mut Page) {
        let colours = &self.theme.colours;
        let style = ink(self.colour(notice.role()));
        let lines = wrap(&notice.text, page.area.inner(SIDES).width);
        let area = bottom_rows(page.area, lines.len() as u16);
        self.fill(area, colours.bar, page);
        Paragraph::new(lines.join("\n")).style(style).render(area.inner(SIDES), page);
    }

    fn prompt(&self, prompt: &Prompt, area: Rect, page: &mut Page) {
        let colours = &self.theme.colours;
        let (key, verb) = (&prompt.key, &prompt.verb);
        let key = if key.is_empty() { String::new() } else { format!(" {key}") };
        self.fill(area, colours.panel, page);
        Line::from(vec![
            Span::styled(key, ink(colours.accent).bold()),
            Span::raw(format!(" {verb}")),
        ])
        .render(area, page);
    }

    fn block(&self, block: &Block, canvas: &Canvas, page: &mut Page) {
        let area = cells_of(block.spot.bounds.moved(canvas.corner.as_vec2() * LETTER), canvas);
        for (index, (row, (text, role))) in area.rows().zip(&block.lines).enumerate() {
            let line = Line::styled(format!(" {text} "), ink(self.colour(*role)));
            let line = if block.is_card && index == 0 { line.bold() } else { line };
            self.fill(row, self.theme.colours.panel, page);
            line.render(row, page);
        }
    }
}

/// The cells of the screen that show a part of the room.
fn cells_of(bounds: Bounds, canvas: &Canvas) -> Rect {
    let cells = |px: Vec2| (px / LETTER).round().as_ivec2();
    let corner =
        cells(bounds.min) - canvas.corner + ivec2(canvas.area.x.into(), canvas.area.y.into());
    let [corner, size] =
        [corner, cells(bounds.size())].map(|pair| pair.max(ivec2(0, 0)).as_u16vec2());
    Rect::new(corner.x, corner.y, size.x, size.y).clamp(canvas.area)
}

/// The part of the room that some cells of the screen show.
pub fn bounds_of(area: Rect, camera: glam::IVec2) -> Bounds {
    // The top bar is the first row.
    let corner = camera + ivec2(area.x.into(), i32::from(area.y) - 1);
    Bounds::sized(
        corner.as_vec2() * LETTER,
        ivec2(area.width.into(), area.height.into()).as_vec2() * LETTER,
    )
}

pub fn bottom_rows(area: Rect, rows: u16) -> Rect {
    let height = rows.min(area.height);
    Rect { y: area.bottom() - height, height, ..area }
}
