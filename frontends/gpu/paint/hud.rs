//! The two bars, prompts, cards and notices.

use glam::{Vec2, vec2};

use super::page::{LINE, PADDING, Page};
use super::story::DIALOGUE_HEIGHT;
use crate::base::colour::Rgb;
use crate::base::geometry::{Bounds, smoothstep};
use crate::base::units::TILE;
use crate::scene::View;
use crate::scene::interface::{Card, Edge, Hud, Notice, Prompt};
use crate::scene::roles::ColourRole;

pub const BAR: f32 = 15.0;
const GAUGE: Vec2 = vec2(50.0, 5.0);

impl Page<'_> {
    pub(super) fn hud(&mut self, hud: &Hud, behind_menu: bool) {
        if let Some(letterbox) = hud.letterbox.as_ref().filter(|_| !behind_menu) {
            return self.letterbox(letterbox);
        }
        self.status(hud);
        if behind_menu {
            return;
        }
        if let Some(prompt) = &hud.prompt {
            self.prompt(prompt, hud.verbs.is_some());
        }
        self.pockets(hud);
        let below_card = hud.card.as_ref().and_then(|card| self.card(card));
        let has_gauges = self.gauges(hud, BAR + 4.0);
        let bars = if hud.flow.is_some() || has_gauges { 2.0 * BAR + 4.0 } else { BAR + 3.0 };
        self.asides(hud, below_card.unwrap_or(bars) + 3.0);
        if let Some(bar) = hud.long_bar() {
            self.long_bar(bar);
        }
        if let Some(verbs) = &hud.verbs {
            self.verbs(verbs);
        }
        if let Some(radial) = &hud.radial {
            self.radial(radial);
        }
        match &hud.dialogue {
            Some(dialogue) => {
                self.strip(
                    &hud.keys,
                    self.size.y - DIALOGUE_HEIGHT - BAR - 2.0,
                    self.theme.colours.quiet,
                );
                self.dialogue(dialogue);
            }
            None => self.hint(&hud.keys),
        }
    }

    /// A dark strip with cut corners, to set text on.
    pub(super) fn plate(&mut self, area: Bounds) {
        let (colour, opacity) = (self.theme.colours.panel, self.theme.shading.bar_opacity.0);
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
            self.strip(text, self.size.y - BAR - 2.0, self.theme.colours.text);
        }
    }

    /// One line on a plate, at the left.
    pub(super) fn strip(&mut self, text: &str, top: f32, ink: Rgb) {
        let text = self.font.fit(text, self.size.x - 2.0 * PADDING);
        self.plate(Bounds::sized(vec2(3.0, top), vec2(self.font.width(text) + 9.0, BAR - 1.0)));
        self.text(text, vec2(8.0, top + 1.0), ink);
    }

    pub(super) fn notice(&mut self, notice: &Notice) {
        let colours = &self.theme.colours;
        let ink = colours.of(notice.role());
        let lines = self.font.wrap(&notice.text, self.size.x - 6.0 * PADDING);
        let width = lines.iter().map(|line| self.font.width(line)).fold(0.0, f32::max);
        let size = vec2(width + 2.0 * PADDING, lines.len() as f32 * LINE + 6.0);
        let area = Bounds::sized(vec2(3.0, self.size.y - size.y - 2.0), size);
        self.panel(area, ink.mix(colours.panel, 0.4));
        self.lines(&lines, area.min + vec2(PADDING, 3.0), ink);
    }

    fn status(&mut self, hud: &Hud) {
        const HEART: f32 = 10.0;
        const TOP: f32 = 3.0;
        let (colours, icons) = (&self.theme.colours, &self.theme.icons);
        let (line, middle) = (TOP + 2.0, TOP + BAR / 2.0);
        let hearts = (hud.max_hp + u32::from(hud.ward.is_some())) as f32 * HEART;
        let left = Bounds::sized(
            vec2(3.0, TOP),
            vec2(hearts + self.font.width(&hud.stance_name) + 27.0, BAR),
        );
        self.plate(left);
        for heart in 0..hud.max_hp {
            let icon = if heart < hud.hp { &icons.heart } else { &icons.lost_heart };
            self.icon(icon, vec2(11.0 + heart as f32 * HEART, middle), 1.0);
        }
        if let Some(is_ready) = hud.ward {
            self.icon(
                if is_ready { &icons.ward } else { &icons.spent_ward },
                vec2(hearts + 1.0, middle),
                1.0,
            );
        }
        if let Some(flow) = hud.flow {
            self.flow(flow, hud, TOP + BAR + 1.0);
        }
        if hud.stance_changed {
            self.panel(Bounds { min: left.min + Vec2::X * (hearts + 5.0), ..left }, colours.accent);
        }
        self.icon(&icons.stances[&hud.stance], vec2(hearts + 17.0, middle), 1.0);
        let ink = if hud.stance_changed { colours.accent } else { colours.text };
        self.text(&hud.stance_name, vec2(hearts + 25.0, line), ink);

        let [count, coins] = [hud.beacon_tally(), hud.coin_tally()].map(Option::unwrap_or_default);
        let pieces = [
            (None, &hud.place, colours.quiet),
            (Some(&icons.coin), &coins, colours.accent),
            (Some(&icons.beacon), &count, colours.accent),
            (Some(&icons.periods[&hud.period]), &hud.period_name, colours.text),
        ];
        let pieces = pieces.into_iter().filter(|(_, text, _)| !text.is_empty());
        let width = |(icon, text, _): (Option<_>, &String, _)| {
            self.font.width(text) + icon.map_or(7.0, |_| 20.0)
        };
        let width = pieces.clone().map(width).sum::<f32>() + 3.0;
        let mut x = self.size.x - 3.0 - width;
        self.plate(Bounds::sized(vec2(x, TOP), vec2(width, BAR)));
        for (icon, text, ink) in pieces {
            x += 6.0;
            if let Some(icon) = icon {
                self.icon(icon, vec2(x + 5.0, middle), 1.0);
                x += 13.0;
            }
            x = self.text(text, vec2(x, line), ink) + 1.0;
        }
    }

    fn gauge(&mut self, area: Bounds, share: f32, colour: Rgb) {
        let full = Bounds::sized(area.min, (area.size() * vec2(share, 1.0)).ceil());
        self.sheet.fill(area.grown(Vec2::ONE), self.theme.colours.shadow, 1.0);
        self.sheet.fill(area, self.theme.colours.chosen_row, 1.0);
        self.sheet.fill(full, colour * 0.8, 1.0);
        self.sheet.fill(Bounds::sized(full.min, full.size().with_y(2.0)), colour, 1.0);
    }

    fn flow(&mut self, share: f32, hud: &Hud, top: f32) {
        const JAR: f32 = 9.0;
        let (colours, icons, middle) = (&self.theme.colours, &self.theme.icons, top + BAR / 2.0);
        let colour = colours.of(hud.flow_role());
        let arrows = self.font.width(&"+".repeat(Hud::MOST_ARROWS)) + 2.0;
        let width =
            self.font.width(&hud.gauge_name) + arrows + GAUGE.x + hud.jars as f32 * JAR + 26.0;
        self.plate(Bounds::sized(vec2(3.0, top), vec2(width, BAR)));
        self.icon(&icons.forms[&hud.form], vec2(11.0, middle), 1.0);
        self.gauge(Bounds::sized(vec2(19.0, top + 5.0), GAUGE), share, colour);
        self.text(
            &"+".repeat(hud.comfort_arrows()),
            vec2(GAUGE.x + 22.0, top + 2.0),
            colours.accent,
        );
        let end = self.text(&hud.gauge_name, vec2(GAUGE.x + arrows + 24.0, top + 2.0), colour);
        (0..hud.jars)
            .for_each(|jar| self.icon(&icons.jar, vec2(end + 6.0 + jar as f32 * JAR, middle), 1.0));
    }

    /// The routine meter and the run timer, at the right. Says whether there was either.
    fn gauges(&mut self, hud: &Hud, top: f32) -> bool {
        let (colours, mut right) = (&self.theme.colours, self.size.x - 3.0);
        if let Some(time) = &hud.timer {
            // As wide as its widest digits, so that it keeps still.
            let width = self.font.width(&time.replace(char::is_numeric, "0")) + 12.0;
            right -= width;
            self.plate(Bounds::sized(vec2(right, top), vec2(width, BAR)));
            self.text(time, vec2(right + 6.0, top + 2.0), colours.text);
            right -= 1.0;
        }
        if let Some(meter) = &hud.routine {
            let width = self.font.width(&meter.name) + GAUGE.x + 17.0;
            self.plate(Bounds::sized(vec2(right - width, top), vec2(width, BAR)));
            self.text(&meter.name, vec2(right - width + 6.0, top + 2.0), colours.text);
            let gauge = Bounds::sized(vec2(right - GAUGE.x - 6.0, top + 5.0), GAUGE);
            self.gauge(gauge, meter.share, colours.accent);
        }
        hud.timer.is_some() || hud.routine.is_some()
    }

    fn long_bar(&mut self, (name, share, role): (&str, f32, ColourRole)) {
        let (colours, size) = (&self.theme.colours, vec2(220.0, BAR + 8.0));
        let area =
            Bounds::sized(self.middle(size).min.with_y(self.size.y - size.y - BAR - 4.0), size);
        self.plate(area);
        self.centred(name, area.centre().with_y(area.min.y + 1.0), colours.text);
        let gauge = Bounds::sized(area.min + vec2(5.0, BAR - 1.0), vec2(size.x - 10.0, 5.0));
        self.gauge(gauge, share, colours.of(role));
    }

    fn prompt(&mut self, prompt: &Prompt, under_verbs: bool) {
        let colours = &self.theme.colours;
        let size = vec2(self.font.width(&prompt.key) + self.font.width(&prompt.verb) + 15.0, BAR);
        // Clear of the player's head and the fairy, or else of the list.
        let feet = self.place_of(prompt.at + Vec2::Y * TILE * if under_verbs { 1.0 } else { -2.3 });
        let corner = self.kept_on_screen(Bounds::standing(feet, size)).min;
        self.panel(Bounds::sized(corner, size), colours.border);
        let end = self.text(&prompt.key, corner + vec2(5.0, 2.0), colours.accent);
        self.text(&prompt.verb, vec2(end + 5.0, corner.y + 2.0), colours.text);
    }

    /// Returns the y below it, if it is at the top.
    fn card(&mut self, card: &Card) -> Option<f32> {
        const WIDTH: f32 = 396.0;
        let colours = &self.theme.colours;
        let accent = card.colour.map_or(colours.accent, |own| own.mix(colours.text, 0.45));
        let [text, footnote] =
            [&card.text, &card.footnote].map(|text| self.font.wrap(text, WIDTH - 2.0 * PADDING));
        let size = vec2(WIDTH, (1 + text.len() + footnote.len()) as f32 * LINE + 7.0);
        let mut corner = self.middle(size).min.with_y(2.0 * BAR + 7.0);
        let jumping = self.place_of(self.view.focus - Vec2::Y * View::HEADROOM).y;
        let first = self.sheet.quads.len();
        let px_per_pixel = self.layout.text_scale * self.layout.px_per_pixel();
        let reach = self.view.corner.y + (corner.y + size.y) * px_per_pixel;
        if self.view.card_edge(Edge::Top, reach) == Edge::Bottom {
            corner.y = self.size.y - size.y - BAR - 5.0;
        }
        self.panel(Bounds::sized(corner, size), accent.mix(colours.panel, 0.4));
        let corner = corner + vec2(PADDING, 3.0);
        self.text(&card.title, corner, accent);
        let below = self.lines(&text, corner + Vec2::Y * LINE, colours.text);
        let bottom = self.lines(&footnote, corner.with_y(below), accent) + 4.0;
        let bottom = Some(bottom).filter(|y| *y < self.size.y / 2.0)?;
        // It thins as they jump into it.
        let opacity = 1.0 - 0.7 * smoothstep(0.0, 2.0 * LINE, bottom - jumping);
        self.sheet.quads[first..].iter_mut().for_each(|quad| *quad = quad.faded(opacity));
        Some(bottom)
    }
}
