//! The band below a scene, with its words.

use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Widget};

use super::super::theme::ink;
use super::hud::bottom_rows;
use super::{Page, Painter, wrap};
use crate::scene::interface::Letterbox;

impl Painter {
    pub(super) fn letterbox(&self, letterbox: &Letterbox, page: &mut Page) {
        const ROWS: f32 = 4.0;
        const WIDEST: u16 = 76;
        let (colours, Letterbox { share, title, text, hint }) = (&self.theme.colours, letterbox);
        let band = bottom_rows(page.area, (ROWS * share).ceil() as u16);
        self.fill(band, colours.bar, page);
        let top = Rect { height: 1, ..page.area }.inner(Margin::new(1, 0));
        Line::styled(hint, ink(colours.quiet)).right_aligned().render(top, page);
        if band.height < ROWS as u16 {
            return;
        }
        let spaced: Vec<String> = title.to_uppercase().chars().map(String::from).collect();
        let title = if title.is_empty() {
            String::new()
        } else {
            format!("──  {}  ──", spaced.join(" "))
        };
        let mut lines = vec![Line::styled(title, ink(colours.accent).bold())];
        lines.extend(wrap(text, (band.width - 2).min(WIDEST)).into_iter().map(Line::raw));
        let spare = u16::from(lines.len() < 3 && !letterbox.title.is_empty());
        Paragraph::new(lines).centered().render(bottom_rows(band, band.height - spare), page);
    }
}
