//! What the accessibility settings do to a view, before any frontend has it.

use super::fog::{Fog, Mist};
use super::grade::Tone;
use super::{Layer, View};
use crate::base::colour::Rgb;
use crate::base::geometry::lerp;
use crate::content::tuning::HighContrast;
use crate::settings::Accessibility;

impl View {
    pub(crate) fn suit(&mut self, wishes: &Accessibility, stark: &HighContrast) {
        let grade = &mut self.grade;
        grade.vignette *= wishes.vignette.share();
        grade.saturation += (1.0 - grade.saturation) * (1.0 - wishes.drain.share());
        grade.tone.brightness = wishes.brightness.share();
        if wishes.high_contrast {
            grade.tone = Tone {
                scenery: stark.scenery.0,
                vital: stark.vital.0,
                is_high_contrast: true,
                ..grade.tone
            };
            (grade.guard_radius, grade.guard_floor) = (self.size.length(), 1.0);
        }
        self.has_noise = wishes.noise;
        self.fog.iter_mut().for_each(|fog| fog.thin(wishes.fog.share(), wishes.noise));
        if !wishes.shake {
            self.hold_still();
        }
        if !wishes.flash {
            self.calm();
        }
    }

    pub(crate) fn hold_still(&mut self) {
        self.corner.x -= std::mem::take(&mut self.shake);
    }

    fn calm(&mut self) {
        self.flash = 0.0;
        for sprite in &mut self.sprites {
            sprite.wash.take_if(|(colour, _)| *colour == Rgb::WHITE);
            if sprite.layer == Layer::Player {
                sprite.opacity = 1.0;
            }
        }
    }
}

impl Fog {
    fn thin(&mut self, strength: f32, breathes: bool) {
        /// At this strength and below, unexplored ground shows too.
        const SHEER: f32 = 0.5;
        let thinned = |share: f32| lerp(share, 1.0, 1.0 - strength);
        for mist in &mut self.tiles {
            *mist = Mist {
                clear: thinned(mist.clear),
                sight: thinned(mist.sight),
                known: if strength <= SHEER { thinned(mist.known) } else { mist.known },
                breath: if breathes { mist.breath * strength } else { 0.0 },
            };
        }
    }
}
