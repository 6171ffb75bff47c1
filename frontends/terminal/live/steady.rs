//! Leaves out what would repaint the whole screen for a moment, since a slow link takes half a
//! second over that: flashes, shakes, fades, and the dip of the drain and the vignette in a jump.

use crate::base::units::TILE;
use crate::scene::View;

/// Ticks for which a change must last. A full jump is shorter.
const LASTING: u64 = 42;

#[derive(Default)]
pub struct Steady {
    saturation: Held,
    vignette: Held,
    /// Of the tunnel's middle, from the top of the view.
    height: Held,
}

impl Steady {
    pub fn hold(&mut self, view: &mut View) {
        (view.flash, view.fade) = (0.0, 0.0);
        view.hold_still();
        let (grade, top) = (&mut view.grade, view.corner.y);
        grade.saturation = self.saturation.follow(grade.saturation, 0.1, view.ticks);
        grade.vignette = self.vignette.follow(grade.vignette, 0.08, view.ticks);
        grade.centre.y = top + self.height.follow(grade.centre.y - top, TILE / 2.0, view.ticks);
    }
}

#[derive(Default)]
struct Held {
    value: Option<f32>,
    /// When the true value was last near it.
    agreed: u64,
}

impl Held {
    fn follow(&mut self, value: f32, slack: f32, ticks: u64) -> f32 {
        let held = self.value.get_or_insert(value);
        if ticks.abs_diff(self.agreed) > LASTING {
            *held = value;
        }
        if (*held - value).abs() <= slack {
            self.agreed = ticks;
        }
        *held
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dip_as_long_as_a_jump_is_passed_over_and_a_longer_one_is_followed() {
        let mut held = Held::default();
        let true_value = |tick| if (60..98).contains(&tick) || tick >= 200 { 0.4 } else { 1.0 };
        let first_change = (0..300).find(|tick| held.follow(true_value(*tick), 0.1, *tick) != 1.0);
        assert_eq!(first_change, Some(200 + LASTING));
    }
}
