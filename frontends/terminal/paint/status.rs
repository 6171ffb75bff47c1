//! The top bar, the gauges under it, and the long bar of a boss or a rehearsal.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::super::theme::{InCell, ink};
use super::canvas::Canvas;
use super::hud::bounds_of;
use super::{Page, Painter};
use crate::base::colour::Rgb;
use crate::scene::interface::Hud;
use crate::scene::roles::ColourRole;

/// In pips.
const GAUGE: usize = 10;

/// The ways to make the bar shorter, in the order in which they are tried.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Brevity {
    Whole,
    NoPeriod,
    NoStance,
    CountedHearts,
}

impl Painter {
    pub(super) fn status(&self, hud: &Hud, bar: Rect, page: &mut Page) {
        let sides = |brevity| [self.vitals(hud, brevity), self.tallies(hud, brevity)];
        let fits = |[left, right]: &[Line; 2]| left.width() + right.width() <= bar.width.into();
        let mut tries =
            [Brevity::Whole, Brevity::NoPeriod, Brevity::NoStance].into_iter().map(sides);
        let [left, right] = match hud.long_bar() {
            Some(long_bar) => self.with_long_bar(hud, long_bar, bar.width.into()),
            None => tries.find(fits).unwrap_or_else(|| sides(Brevity::CountedHearts)),
        };
        let span = |line: &Line| (line.width() as u16).min(bar.width);
        let left_area = Rect { width: span(&left), ..bar };
        let right_area = Rect { x: bar.right() - span(&right), width: span(&right), ..bar };
        let place = Line::styled(&hud.place, ink(self.theme.colours.quiet));
        let (width, gap) = (place.width() as u16, right_area.x.saturating_sub(left_area.right()));
        if width + 2 <= gap && hud.long_bar().is_none() {
            let x = (bar.x + bar.width / 2 - width / 2)
                .clamp(left_area.right() + 1, right_area.x - width - 1);
            place.render(Rect { x, width, ..bar }, page);
        }
        for (line, area) in [(left, left_area), (right, right_area)] {
            page.set_style(area, ink(self.theme.colours.text));
            line.render(area, page);
        }
    }

    /// It takes the place of the room's name and the tallies, where it covers nothing of the fight.
    fn with_long_bar(
        &self,
        hud: &Hud,
        (name, share, role): (&str, f32, ColourRole),
        width: usize,
    ) -> [Line<'static>; 2] {
        const LEAST_GAUGE: usize = 8;
        /// Kept for the vitals and the name, so that the gauge does not jump as a stance shows.
        const RESERVED: usize = 54;
        let name = Span::styled(format!(" {name} "), ink(self.theme.colours.text).bold());
        let spare = |vitals: &Line| width.saturating_sub(vitals.width() + name.width());
        let whole = self.vitals(hud, Brevity::NoStance);
        let left = if spare(&whole) >= LEAST_GAUGE {
            whole
        } else {
            self.vitals(hud, Brevity::CountedHearts)
        };
        let pips = spare(&left).min(width.saturating_sub(RESERVED).max(LEAST_GAUGE));
        let gauge = self.gauge(share, pips, self.colour(role));
        [left, Line::from_iter([name].into_iter().chain(gauge))]
    }

    /// The routine meter and the run timer, at the right, while nothing vital is behind them.
    pub(super) fn gauges(&self, hud: &Hud, canvas: &Canvas, page: &mut Page) {
        let row = Rect { height: 1, ..canvas.area };
        let (colours, mut line) = (&self.theme.colours, Line::default());
        if let Some(meter) = &hud.routine {
            line.push_span(format!(" {} ", meter.name));
            // In whole pips, or the least trace of a path would light one.
            let share = (meter.share * GAUGE as f32).round() / GAUGE as f32 - 1e-3;
            line.extend(self.gauge(share, GAUGE, colours.accent));
            line.push_span(" ");
        }
        line.extend(hud.timer.iter().map(|time| Span::raw(format!(" {time} "))));
        let width = (line.width() as u16).min(row.width);
        let area = Rect { x: row.right() - width, width, ..row };
        let behind = bounds_of(area, canvas.corner);
        if width > 0 && !hud.placed.vital.iter().any(|vital| vital.overlaps(behind)) {
            self.fill(area, colours.bar, page);
            line.render(area, page);
        }
    }

    /// It is empty only at 0.
    fn gauge(&self, share: f32, width: usize, colour: Rgb) -> [Span<'static>; 2] {
        let (icons, full) = (
            &self.theme.icons,
            ((share * width as f32 + 0.01).floor().max(share.ceil()) as usize).min(width),
        );
        [
            Span::styled(icons.pip.repeat(full), ink(colour)),
            Span::styled(icons.spent.repeat(width - full), ink(self.theme.colours.quiet)),
        ]
    }

    fn vitals(&self, hud: &Hud, brevity: Brevity) -> Line<'static> {
        let (colours, icons) = (&self.theme.colours, &self.theme.icons);
        let lost = hud.max_hp.saturating_sub(hud.hp) as usize;
        let mut spans = match brevity {
            Brevity::CountedHearts => {
                vec![Span::styled(
                    format!("{}{}/{}", icons.heart, hud.hp, hud.max_hp),
                    ink(colours.heart),
                )]
            }
            _ => vec![
                Span::styled(icons.heart.repeat(hud.hp as usize), ink(colours.heart)),
                Span::styled(icons.lost_heart.repeat(lost), ink(colours.quiet)),
            ],
        };
        spans.extend(hud.ward.map(|is_ready| match is_ready {
            true => Span::styled(icons.ward.to_string(), ink(colours.light)),
            false => Span::styled(icons.spent.to_string(), ink(colours.quiet)),
        }));
        if let Some(flow) = hud.flow {
            let colour = self.colour(hud.flow_role());
            spans.push(Span::styled(format!(" {} ", hud.gauge_name), ink(colour)));
            spans.extend(self.gauge(flow, GAUGE, colour));
            let arrows =
                format!("{:1$}", icons.comfort.repeat(hud.comfort_arrows()), Hud::MOST_ARROWS);
            spans.push(Span::styled(arrows, ink(colours.accent).bold()));
            spans.extend(
                hud.shade_name().map(|name| Span::styled(name.to_owned(), ink(colour).bold())),
            );
        }
        if hud.jars > 0 {
            spans.push(Span::styled(
                format!(" {}", icons.jar.repeat(hud.jars as usize)),
                ink(colours.thought),
            ));
        }
        if !hud.shows_stance || (brevity >= Brevity::NoStance && !hud.is_stance_vital()) {
            return Line::from(spans);
        }
        let stance = format!("{} {}", icons.stances[&hud.stance], hud.stance_name);
        spans.push(Span::raw(" "));
        spans.push(match hud.stance_changed {
            true => Span::styled(
                format!("[{stance}]"),
                ink(colours.accent).bg(colours.chosen_row.in_cell()).bold(),
            ),
            false => Span::raw(format!(" {stance} ")),
        });
        Line::from(spans)
    }

    fn tallies(&self, hud: &Hud, brevity: Brevity) -> Line<'static> {
        let (icons, accent) = (&self.theme.icons, ink(self.theme.colours.accent));
        let mut spans = Vec::new();
        if let Some(coins) = hud.coin_tally() {
            spans.push(Span::styled(format!("{} {coins}  ", icons.coin), accent));
        }
        if let Some(beacons) = hud.beacon_tally() {
            spans.push(Span::styled(format!("{} {beacons}   ", icons.beacon), accent));
        }
        spans.extend(
            hud.tide
                .iter()
                .map(|(tide, name)| Span::raw(format!("{} {name}  ", icons.tides[tide]))),
        );
        spans.push(Span::raw(icons.periods[&hud.period].to_string()));
        spans.extend(
            (brevity == Brevity::Whole).then(|| Span::raw(format!(" {}", hud.period_name))),
        );
        Line::from(spans)
    }
}
