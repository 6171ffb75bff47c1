//! Whether words lie over the play, and whether the player can see where they will land.

use std::collections::BTreeMap;
use std::fmt;

use glam::{Vec2, vec2};

use crate::base::geometry::{Bounds, grid, tile_at};
use crate::base::units::{TICKS_PER_SECOND, TILE};
use crate::content::Tile;
use crate::scene::Scene;

/// A landing must be on screen from the last push upward, or if it is a deeper drop than `SHALLOW`
/// for the `LAST_STRETCH` of ticks, whenever it is `NEAR` enough to share the screen with the player.
const SHALLOW: f32 = 2.0 * TILE;
const LAST_STRETCH: u64 = TICKS_PER_SECOND as u64 / 3;
const LAST_MOMENT: u64 = TICKS_PER_SECOND as u64 / 10;
const NEAR: Vec2 = vec2(9.0 * TILE, 7.0 * TILE);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Fault {
    PlayerCovered,
    WarningCovered,
    HazardCovered,
    LandingCovered,
    /// It was off screen for some of the time that it is due.
    LandingLate,
    /// It was off screen even in the `LAST_MOMENT`.
    LandingUnseen,
}

#[derive(Default)]
pub struct Cover {
    /// How many were judged, and the cases that failed.
    tallies: BTreeMap<Fault, (usize, Vec<String>)>,
    /// The largest share of the picture that the HUD took with nothing passing in it.
    most_at_rest: f32,
    /// Since the player last stood, that moment included.
    flight: Vec<Moment>,
}

struct Moment {
    tick: u64,
    feet: Vec2,
    screen: Bounds,
    words: Vec<Bounds>,
}

impl Cover {
    /// `words` are the HUD's plates, in px of the room. Frames in which the player is held are not
    /// judged: those of scenes, conversations, menus and the radial.
    pub fn see(&mut self, scene: &Scene, words: Vec<Bounds>) {
        let (view, is_open) = (&scene.view, scene.menu.is_none() && scene.view.fade < 0.5);
        let Some(hud) = scene.hud.as_ref().filter(|hud| {
            is_open && hud.letterbox.is_none() && hud.dialogue.is_none() && hud.radial.is_none()
        }) else {
            return self.flight.clear();
        };
        let (screen, place) = (view.bounds(), &hud.place);
        let case = || format!("{place}, tile {}, tick {}", tile_at(view.focus), view.ticks);
        let hazards = grid(tile_at(screen.min), tile_at(screen.max) + 1)
            .filter(|tile| view.tile(tile.x, tile.y) == Tile::Hazard)
            .map(|tile| Bounds::sized(tile.as_vec2() * TILE, Vec2::splat(TILE)));
        let subjects = [(Fault::PlayerCovered, Bounds::standing(view.focus, vec2(32.0, 48.0)))]
            .into_iter()
            .chain(view.warnings.iter().map(|warning| (Fault::WarningCovered, warning.bounds)))
            .chain(hazards.map(|hazard| (Fault::HazardCovered, hazard)));
        for (fault, area) in subjects.filter(|(_, area)| area.overlaps(screen)) {
            self.judge(fault, is_covered(area, screen, &words), case);
        }
        if hud.is_at_rest() && scene.notice.is_none() {
            let area = words.iter().map(|plate| plate.size().element_product()).sum::<f32>();
            self.most_at_rest = self.most_at_rest.max(area / view.size.element_product());
        }
        let was_put_back = |last: &Moment| last.feet.distance(view.focus) > 1.5 * TILE;
        if self.flight.last().is_some_and(was_put_back) {
            self.flight.clear();
        }
        self.flight.push(Moment { tick: view.ticks, feet: view.focus, screen, words });
        if !view.is_airborne {
            self.land(case);
        }
    }

    fn land(&mut self, case: impl Fn() -> String + Copy) {
        let flight: Vec<Moment> = self.flight.drain(..self.flight.len() - 1).collect();
        let [take_off, _, ..] = &flight[..] else { return };
        let Moment { tick, feet, .. } = self.flight[0];
        let footing = Bounds::standing(feet + Vec2::Y * 8.0, vec2(20.0, 8.0));
        let hides = |then: &Moment| is_covered(footing, then.screen, &then.words);
        let covered = flight.iter().filter(|then| hides(then)).count();
        self.judge(Fault::LandingCovered, covered > 0, || {
            let aloft = covered - usize::from(hides(take_off));
            format!("{}: {covered} frames, {aloft} of them in the air", case())
        });
        // A step of light, a rebound or a ring begins a new jump.
        let pushes = |three: &[Moment]| {
            let [before, after] = [1, 2].map(|index| three[index].feet.y - three[index - 1].feet.y);
            after < 0.0 && after < before - 1.0
        };
        let jump = &flight[flight.windows(3).rposition(pushes).map_or(0, |index| index + 1)..];
        let is_due = |then: &&Moment| {
            (feet - then.feet).abs().cmple(NEAR).all()
                && (tick.saturating_sub(then.tick) <= LAST_STRETCH
                    || feet.y - jump[0].feet.y <= SHALLOW)
        };
        let hidden = jump[1..].iter().filter(is_due).filter(|then| !then.screen.overlaps(footing));
        let hidden: Vec<&Moment> = hidden.collect();
        let is_last = |then: &&Moment| tick.saturating_sub(then.tick) <= LAST_MOMENT;
        self.judge(Fault::LandingUnseen, hidden.iter().any(is_last), case);
        self.judge(Fault::LandingLate, !hidden.is_empty(), || {
            let [whole, left] = [take_off, hidden[0]].map(|then| (feet - then.feet) / TILE);
            let ticks = tick.saturating_sub(hidden[0].tick);
            format!(
                "{}: {} frames of a jump of {whole:.1}, from {left:.1} and {ticks} ticks off",
                case(),
                hidden.len()
            )
        });
    }

    #[cfg(test)]
    #[track_caller]
    pub fn assert_clear(&self) {
        for (fault, (judged, failures)) in &self.tallies {
            let allowed = if *fault == Fault::LandingLate { judged / 50 } else { 0 };
            assert!(*judged > 500 && failures.len() <= allowed, "{fault:?} in {self}");
        }
    }

    fn judge(&mut self, fault: Fault, has_failed: bool, case: impl Fn() -> String) {
        let (judged, failures) = self.tallies.entry(fault).or_default();
        *judged += 1;
        failures.extend(has_failed.then(case));
    }
}

fn is_covered(area: Bounds, screen: Bounds, words: &[Bounds]) -> bool {
    let shown = Bounds { min: area.min.max(screen.min), max: area.max.min(screen.max) };
    area.overlaps(screen) && words.iter().any(|plate| plate.overlaps(shown))
}

impl fmt::Display for Cover {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const MOST_NAMED: usize = 60;
        for (fault, (judged, failures)) in &self.tallies {
            writeln!(f, "{fault:?}: {} of {judged}", failures.len())?;
            for case in failures.iter().step_by(failures.len().div_ceil(MOST_NAMED).max(1)) {
                writeln!(f, "  at {case}")?;
            }
        }
        writeln!(f, "At rest the HUD takes at most {:.1} % of the view", 100.0 * self.most_at_rest)
    }
}
