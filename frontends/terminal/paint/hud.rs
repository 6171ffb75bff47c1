//! The two bars, prompts, cards and notices.

use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget};

use super::super::size::DOT;
use super::super::theme::ink;
use super::canvas::Canvas;
use super::story::beside_pockets;
use super::{Page, Painter, wrap};
use crate::scene::interface::{Card, Edge, Hud, Notice, Prompt};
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
        self.hint(&hud.keys, page);
        if let Some(prompt) = &hud.prompt {
            self.prompt(prompt, hud.verbs.is_some(), canvas, page);
        }
        if let Some(cursor) = &hud.cursor {
            self.cursor(cursor, canvas, page);
        }
        self.pockets(hud, canvas.area, display, page);
        let mut free = canvas.area;
        if let Some(bar) = hud.long_bar() {
            self.long_bar(bar, bottom_rows(beside_pockets(free), 1), page);
            free.height -= 1;
        }
        let covered = hud.card.as_ref().map_or(0, |card| self.card(card, canvas, page));
        free = below(free, covered);
        free = below(free, self.gauges(hud, Rect { height: 1, ..free }, page).into());
        self.asides(hud, free, page);
        if let Some(verbs) = &hud.verbs {
            self.verbs(verbs, canvas, page);
        }
        if let Some(radial) = &hud.radial {
            self.radial(radial, canvas, page);
        }
        if let Some(dialogue) = &hud.dialogue {
            self.dialogue(dialogue, canvas.area, page);
        }
    }

    /// Fills the bottom bar, leaving off whole clauses if it is too narrow for them.
    pub(super) fn hint(&self, text: &str, page: &mut Page) {
        let bar = bottom_rows(page.area, 1).inner(SIDES);
        let mut text = text;
        while let Some((shorter, _)) =
            text.rsplit_once(" · ").filter(|_| Span::raw(text).width() > bar.width.into())
        {
            text = shorter;
        }
        Line::styled(text, ink(self.theme.colours.quiet)).render(bar, page);
    }

    pub(super) fn notice(&self, notice: &Notice, page: &mut Page) {
        let colours = &self.theme.colours;
        let style = ink(self.colour(notice.role()));
        let lines = wrap(&notice.text, page.area.inner(SIDES).width);
        let area = bottom_rows(page.area, lines.len() as u16);
        self.fill(area, colours.bar, page);
        Paragraph::new(lines.join("\n")).style(style).render(area.inner(SIDES), page);
    }

    fn prompt(&self, prompt: &Prompt, under_verbs: bool, canvas: &Canvas, page: &mut Page) {
        /// Clear of the player's head and the fairy.
        const ROWS_ABOVE: i32 = 6;
        let colours = &self.theme.colours;
        let key = Span::styled(format!(" {} ", prompt.key), ink(colours.accent).bold());
        let line = Line::from(vec![key, Span::raw(format!("{} ", prompt.verb))]);
        let (anchor, width) = (canvas.on_screen(prompt.at), line.width() as u16);
        let (x, y) =
            (anchor.x - i32::from(width / 2), anchor.y + if under_verbs { 1 } else { -ROWS_ABOVE });
        let area = Rect::new(x.max(0) as u16, y.max(0) as u16, width, 1).clamp(canvas.area);
        self.fill(area, colours.panel, page);
        line.render(area, page);
    }

    /// Returns how many rows it takes from the top.
    fn card(&self, card: &Card, canvas: &Canvas, page: &mut Page) -> u16 {
        const WIDEST: u16 = 100;
        let colours = &self.theme.colours;
        let free = beside_pockets(canvas.area);
        let width = free.width.min(WIDEST);
        let accent = ink(card.colour.map_or(colours.accent, |own| own.mix(colours.text, 0.35)));
        let mut lines = vec![Line::styled(&card.title, accent.bold())];
        lines.extend(wrap(&card.text, width - 2).into_iter().map(Line::raw));
        lines.extend(
            wrap(&card.footnote, width - 2).into_iter().map(|line| Line::styled(line, accent)),
        );
        let mut area = bottom_rows(free, lines.len() as u16);
        (area.x, area.width) = ((area.width - width) / 2, width);
        // Feet are drawn at the nearest dot, so they are in a row from half a dot above it.
        let row = canvas.corner.y + i32::from(area.y - canvas.area.y);
        if canvas.view.card_edge(Edge::Bottom, (2.0 * row as f32 - 0.5) * DOT) == Edge::Top {
            area.y = canvas.area.y;
        }
        self.fill(area, colours.panel, page);
        Paragraph::new(lines).render(area.inner(SIDES), page);
        if area.y == canvas.area.y { area.height } else { 0 }
    }
}

fn below(area: Rect, rows: u16) -> Rect {
    bottom_rows(area, area.height.saturating_sub(rows).max(1))
}

pub fn bottom_rows(area: Rect, rows: u16) -> Rect {
    let height = rows.min(area.height);
    Rect { y: area.bottom() - height, height, ..area }
}
