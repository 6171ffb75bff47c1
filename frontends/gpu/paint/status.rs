//! The plates along the top: health and Flow, the tallies, the long bar and the optional gauges.

use glam::{Vec2, vec2};

use super::hud::BAR;
use super::page::Page;
use crate::base::colour::Rgb;
use crate::base::geometry::Bounds;
use crate::scene::interface::Hud;
use crate::scene::placed::Placed;
use crate::scene::roles::ColourRole;

const GAUGE: Vec2 = vec2(50.0, 5.0);
const TOP: f32 = 1.0;
const LINE: f32 = TOP + 2.0;
const MIDDLE: f32 = TOP + BAR / 2.0;

impl Page<'_> {
    /// What a fight is played by gives way to less than the rest does.
    pub(super) fn status(&mut self, hud: &Hud) {
        let (Placed { play, vital, .. }, mut left) = (&hud.placed, 3.0);
        self.giving_way(vital, |page| left = page.hearts(hud, left) + 1.0);
        if let Some(flow) = hud.flow {
            self.giving_way(vital, |page| left = page.flow(flow, hud, left) + 1.0);
        }
        if hud.shows_stance && (hud.is_stance_vital() || hud.long_bar().is_none()) {
            self.giving_way(play, |page| left = page.stance(hud, left));
        }
        match hud.long_bar() {
            Some(bar) => self.giving_way(vital, |page| page.long_bar(bar, left)),
            None => self.giving_way(play, |page| page.tallies(hud, left)),
        }
        self.giving_way(vital, |page| page.gauges(hud, TOP + BAR + 1.0));
    }

    /// This and the next two return the x at which they end.
    fn hearts(&mut self, hud: &Hud, left: f32) -> f32 {
        const HEART: f32 = 10.0;
        let icons = &self.theme.icons;
        let hearts = (0..hud.max_hp)
            .map(|heart| if heart < hud.hp { &icons.heart } else { &icons.lost_heart });
        let ward = hud.ward.map(|is_ready| if is_ready { &icons.ward } else { &icons.spent_ward });
        let width = (hud.max_hp + u32::from(ward.is_some())) as f32 * HEART + 6.0;
        self.plate(Bounds::sized(vec2(left, TOP), vec2(width, BAR)));
        for (index, icon) in hearts.chain(ward).enumerate() {
            self.icon(icon, vec2(left + 8.0 + index as f32 * HEART, MIDDLE), 1.0);
        }
        left + width
    }

    fn flow(&mut self, share: f32, hud: &Hud, left: f32) -> f32 {
        const JAR: f32 = 9.0;
        let (colours, icons) = (&self.theme.colours, &self.theme.icons);
        let colour = colours.of(hud.flow_role());
        let arrows = self.font.width(&"+".repeat(Hud::MOST_ARROWS));
        let shade = hud.shade_name().unwrap_or_default();
        let words = self.font.width(&hud.gauge_name) + arrows + self.font.width(shade);
        let width = words + GAUGE.x + hud.jars as f32 * JAR + 24.0;
        self.plate(Bounds::sized(vec2(left, TOP), vec2(width, BAR)));
        self.icon(&icons.forms[&hud.form], vec2(left + 8.0, MIDDLE), 1.0);
        let x = self.text(&hud.gauge_name, vec2(left + 15.0, LINE), colour) + 3.0;
        self.gauge(Bounds::sized(vec2(x, TOP + 5.0), GAUGE), share, colour);
        self.text(&"+".repeat(hud.comfort_arrows()), vec2(x + GAUGE.x + 3.0, LINE), colours.accent);
        let end = self.text(shade, vec2(x + GAUGE.x + arrows + 3.0, LINE), colour);
        (0..hud.jars)
            .for_each(|jar| self.icon(&icons.jar, vec2(end + 5.0 + jar as f32 * JAR, MIDDLE), 1.0));
        left + width
    }

    fn stance(&mut self, hud: &Hud, left: f32) -> f32 {
        let colours = &self.theme.colours;
        let area =
            Bounds::sized(vec2(left, TOP), vec2(self.font.width(&hud.stance_name) + 21.0, BAR));
        match hud.stance_changed {
            true => self.panel(area, colours.accent),
            false => self.plate(area),
        }
        self.icon(&self.theme.icons.stances[&hud.stance], vec2(left + 9.0, MIDDLE), 1.0);
        let ink = if hud.stance_changed { colours.accent } else { colours.text };
        self.text(&hud.stance_name, vec2(left + 17.0, LINE), ink);
        area.max.x
    }

    /// The room's name is left off if it would reach `left`.
    fn tallies(&mut self, hud: &Hud, left: f32) {
        let (colours, icons) = (&self.theme.colours, &self.theme.icons);
        let [count, coins] = [hud.beacon_tally(), hud.coin_tally()].map(Option::unwrap_or_default);
        let mut pieces = vec![
            (None, &hud.place, colours.quiet),
            (Some(&icons.coin), &coins, colours.accent),
            (Some(&icons.beacon), &count, colours.accent),
            (Some(&icons.periods[&hud.period]), &hud.period_name, colours.text),
        ];
        let tide =
            hud.tide.iter().map(|(tide, name)| (Some(&icons.tides[tide]), name, colours.text));
        pieces.splice(3..3, tide);
        pieces.retain(|(_, text, _)| !text.is_empty());
        let width_of = |pieces: &[(Option<_>, &String, _)]| {
            let each = pieces.iter().map(|(icon, text, _)| {
                self.font.width(text) + if icon.is_some() { 20.0 } else { 7.0 }
            });
            each.sum::<f32>() + 3.0
        };
        let pieces = &pieces[usize::from(left + width_of(&pieces) + 6.0 > self.size.x)..];
        let width = width_of(pieces);
        let mut x = self.size.x - 3.0 - width;
        self.plate(Bounds::sized(vec2(x, TOP), vec2(width, BAR)));
        for (icon, text, ink) in pieces {
            x += 6.0;
            if let Some(icon) = icon {
                self.icon(icon, vec2(x + 5.0, MIDDLE), 1.0);
                x += 13.0;
            }
            x = self.text(text, vec2(x, LINE), *ink) + 1.0;
        }
    }

    fn long_bar(&mut self, (name, share, role): (&str, f32, ColourRole), left: f32) {
        const WIDEST: f32 = 340.0;
        let (colours, right) = (&self.theme.colours, self.size.x - 3.0);
        let left = (right - WIDEST).max(left + 3.0);
        self.plate(Bounds { min: vec2(left, TOP), max: vec2(right, TOP + BAR) });
        let end = self.text(name, vec2(left + 6.0, LINE), colours.text) + 5.0;
        let gauge = Bounds::sized(vec2(end, TOP + 5.0), GAUGE.with_x((right - 6.0 - end).max(0.0)));
        self.gauge(gauge, share, colours.of(role));
    }

    fn gauge(&mut self, area: Bounds, share: f32, colour: Rgb) {
        let full = Bounds::sized(area.min, (area.size() * vec2(share, 1.0)).ceil());
        self.sheet.fill(area.grown(Vec2::ONE), self.theme.colours.shadow, 1.0);
        self.sheet.fill(area, self.theme.colours.chosen_row, 1.0);
        self.sheet.fill(full, colour * 0.8, 1.0);
        self.sheet.fill(Bounds::sized(full.min, full.size().with_y(2.0)), colour, 1.0);
    }

    /// The routine meter and the run timer, at the right.
    fn gauges(&mut self, hud: &Hud, top: f32) {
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
    }
}
