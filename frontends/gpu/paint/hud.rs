//! The HUD as a whole, and its prompts, cards, notices and bottom line.

use glam::{Vec2, vec2};

use super::page::{LINE, PADDING, Page};
use crate::base::geometry::Bounds;
use crate::scene::interface::{Edge, Hud, Notice, Prompt};
use crate::scene::placed::{Block, BottomLine, Need, Spot};
use crate::scene::roles::ColourRole;

pub const BAR: f32 = 15.0;

impl Page<'_> {
    pub(super) fn hud(&mut self, hud: &Hud, behind_menu: bool) {
        let placed = &hud.placed;
        self.status(hud);
        if behind_menu {
            return;
        }
        if placed.shows_pockets {
            self.pockets(hud);
        }
        placed.blocks.iter().for_each(|block| self.block(block));
        if let Some((prompt, spot)) = hud.prompt.as_ref().zip(placed.prompt) {
            self.prompt(prompt, spot);
        }
        if let Some((verbs, spot)) = hud.verbs.as_ref().zip(placed.verbs) {
            self.verbs(verbs, spot);
        }
        if let Some(radial) = &hud.radial {
            self.radial(radial);
        }
        match (&hud.dialogue, &placed.bottom_line) {
            (Some(dialogue), _) => {
                let frame = self.dialogue(dialogue, placed.dialogue_edge);
                let size = self.size_of_line(&hud.keys);
                let y = if placed.dialogue_edge == Edge::Top {
                    frame.max.y + 1.0
                } else {
                    frame.min.y - BAR
                };
                self.strip(
                    &hud.keys,
                    Bounds::sized(vec2(frame.max.x - size.x, y), size),
                    ColourRole::Quiet,
                );
            }
            (None, Some(line)) if !self.has_notice => self.bottom_line(line, &placed.play),
            _ => {}
        }
    }

    /// A dark strip with cut corners, to set text on.
    pub(super) fn plate(&mut self, area: Bounds) {
        let (colour, opacity) = (self.theme.colours.panel, self.theme.shading.bar_opacity.0);
        self.plates.push(self.in_room(area));
        self.sheet.fill(area.grown(-Vec2::X), colour, opacity);
        for x in [area.min.x, area.max.x - 1.0] {
            self.sheet.fill(
                Bounds::sized(vec2(x, area.min.y + 1.0), vec2(1.0, area.size().y - 2.0)),
                colour,
                opacity,
            );
        }
    }

    pub(super) fn hint(&mut self, text: &str) {
        if !self.has_notice {
            self.strip(text, self.at_foot(self.size_of_line(text)), ColourRole::Text);
        }
    }

    pub(super) fn notice(&mut self, notice: &Notice, play: &[Bounds]) {
        let colours = &self.theme.colours;
        let ink = colours.of(notice.role());
        let lines = self.font.wrap(&notice.text, self.size.x - 6.0 * PADDING);
        let width = lines.iter().map(|line| self.font.width(line)).fold(0.0, f32::max);
        let size = vec2(width + 2.0 * PADDING, lines.len() as f32 * LINE + 6.0);
        let area = self.clear_place(size, play).unwrap_or(self.at_foot(size));
        self.giving_way(if notice.is_failure { &[] } else { play }, |page| {
            page.panel(area, ink.mix(colours.panel, 0.4));
            page.lines(&lines, area.min + vec2(PADDING, 3.0), ink);
        });
    }

    /// A window has no bar for it, so a hint gives way to the play, and words that must be read
    /// look for a gap in it.
    fn bottom_line(&mut self, BottomLine { text, role, need }: &BottomLine, play: &[Bounds]) {
        let size = self.size_of_line(text);
        let (foot, behind) = (self.at_foot(size), self.in_room(self.at_foot(size)));
        let area = match need {
            Need::Standing => return,
            Need::Hint if self.plates.iter().any(|plate| plate.overlaps(behind)) => return,
            Need::Hint => foot,
            Need::Overflow => self.clear_place(size, play).unwrap_or(foot),
        };
        match self.in_room(area) {
            own if *need == Need::Overflow && !play.iter().any(|each| each.overlaps(own)) => {
                self.strip(text, area, *role)
            }
            _ => self.giving_way(play, |page| page.strip(text, area, *role)),
        }
    }

    fn at_foot(&self, size: Vec2) -> Bounds {
        Bounds::sized(vec2(3.0, self.size.y - size.y - 2.0), size)
    }

    /// The one that is nearest to the page's foot, or else to its head.
    fn clear_place(&self, size: Vec2, play: &[Bounds]) -> Option<Bounds> {
        let (foot, right) = (self.at_foot(size).min, self.size.x - size.x - 3.0);
        let rows = (0..(foot.y / BAR / 2.0) as u32)
            .flat_map(|row| [foot.y - row as f32 * BAR, (row + 1) as f32 * BAR + 2.0]);
        let mut places =
            rows.flat_map(|y| [foot.x, right].map(|x| Bounds::sized(vec2(x, y), size)));
        places.find(|area| {
            !play.iter().chain(&self.plates).any(|each| each.overlaps(self.in_room(*area)))
        })
    }

    fn size_of_line(&self, text: &str) -> Vec2 {
        vec2((self.font.width(text) + 9.0).min(self.size.x - 6.0), BAR - 1.0)
    }

    /// One line on a plate.
    fn strip(&mut self, text: &str, area: Bounds, role: ColourRole) {
        self.plate(area);
        let text = self.font.fit(text, area.size().x - 8.0);
        self.text(text, area.min + vec2(5.0, 1.0), self.theme.colours.of(role));
    }

    fn prompt(&mut self, prompt: &Prompt, spot: Spot) {
        let colours = &self.theme.colours;
        let gap = if prompt.key.is_empty() { 0.0 } else { 4.0 };
        let size =
            vec2(self.font.width(&prompt.key) + self.font.width(&prompt.verb) + gap + 9.0, BAR);
        let area = self.within(spot, size);
        self.panel(area, colours.border);
        let end = self.text(&prompt.key, area.min + vec2(5.0, 2.0), colours.accent);
        self.text(&prompt.verb, vec2(end + gap, area.min.y + 2.0), colours.text);
    }

    fn block(&mut self, Block { spot, lines, is_card }: &Block) {
        let colours = &self.theme.colours;
        let width = lines.iter().map(|(text, _)| self.font.width(text)).fold(0.0, f32::max);
        let size = vec2(width + 10.0, lines.len() as f32 * LINE + if *is_card { 7.0 } else { 3.0 });
        let margin = vec2(3.0, lines.len().min(2) as f32 - 1.0) * 2.0;
        let spot = Spot { bounds: spot.bounds.moved(self.view.corner), ..*spot };
        let area = self.within(spot, size + margin).grown(-(margin / 2.0));
        match lines.first().filter(|_| *is_card) {
            Some((_, role)) => self.panel(area, colours.of(*role).mix(colours.panel, 0.4)),
            None => self.plate(area),
        }
        let corner = area.min + vec2(5.0, if *is_card { 3.0 } else { 1.0 });
        for (row, (text, role)) in lines.iter().enumerate() {
            self.text(text, corner + Vec2::Y * row as f32 * LINE, colours.of(*role));
        }
    }
}
