//! The drain and the vignette at each point of the view. Every frontend draws by these formulas.

use glam::Vec2;

use crate::base::colour::Rgb;
use crate::base::geometry::{lerp, smoothstep};
use crate::content::room::EchoZone;
use crate::content::tuning::Tuning;

/// How much colour and how much sight the player has, eased so that neither ever jumps.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Grade {
    /// 0 is grey and 1 is full colour.
    pub saturation: f32,
    /// The share of light that is taken at the edge of sight.
    pub vignette: f32,
    /// The middle of the player.
    pub(crate) centre: Vec2,
    pub(crate) view_size: Vec2,
    pub(crate) radius: f32,
    pub(crate) softness: f32,
    /// Halos of beacons, and echo zones.
    pub(crate) pockets: Vec<ColourPocket>,
    pub(crate) guard_radius: f32,
    pub(crate) guard_floor: f32,
    pub(crate) tone: Tone,
}

/// The player's brightness and contrast. Each number is 1 for no change.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tone {
    /// Applied last, to everything.
    pub brightness: f32,
    /// The share of light that is left to what is only scenery.
    pub scenery: f32,
    /// How much footing, hazards and those about are brightened.
    pub vital: f32,
    pub is_high_contrast: bool,
}

impl Tone {
    pub const AS_MADE: Self =
        Self { brightness: 1.0, scenery: 1.0, vital: 1.0, is_high_contrast: false };

    pub fn finish(self, colour: Rgb) -> Rgb {
        if self.brightness == 1.0 { colour } else { colour.brightened(self.brightness) }
    }
}

/// A round place that has more colour than the rest.
#[derive(Clone, Copy, Debug)]
pub struct ColourPocket {
    pub centre: Vec2,
    pub radius: f32,
    /// Out to here the pocket has its full strength.
    pub core: f32,
    pub saturation: f32,
}

impl ColourPocket {
    pub fn of_echo(zone: &EchoZone, saturation: f32, tuning: &Tuning) -> Self {
        let core = zone.radius * (1.0 - tuning.variations.echo_edge.0);
        Self { centre: zone.centre, radius: zone.radius, core, saturation }
    }

    pub fn raise(&self, saturation: f32, at: Vec2) -> f32 {
        let inside = 1.0 - smoothstep(self.core, self.radius, self.centre.distance(at));
        lerp(saturation, self.saturation.max(saturation), inside)
    }
}

impl Grade {
    /// What becomes of scenery of this colour at a position in the room, with the player's
    /// brightness and contrast.
    pub fn apply(&self, colour: Rgb, at: Vec2) -> Rgb {
        let drained = (colour * self.tone.scenery).saturated(self.saturation_at(at));
        self.tone.finish(drained * (1.0 - self.shade_at(at)))
    }

    pub(crate) fn saturation_at(&self, at: Vec2) -> f32 {
        self.pockets.iter().fold(self.saturation, |saturation, pocket| pocket.raise(saturation, at))
    }

    /// 0 inside the tunnel of sight and 1 outside it, however strong the vignette is.
    pub(crate) fn outside_tunnel(&self, at: Vec2) -> f32 {
        let distance = ((at - self.centre) / self.view_size).length();
        smoothstep(self.radius - self.softness, self.radius, distance)
    }

    /// The share of light that the vignette takes.
    pub(crate) fn shade_at(&self, at: Vec2) -> f32 {
        self.vignette * self.outside_tunnel(at)
    }

    /// The same for footing and hazards, which stay visible near the player.
    pub(crate) fn guarded_shade_at(&self, at: Vec2) -> f32 {
        self.shade_at(at).min(lerp(1.0, 1.0 - self.guard_floor, self.guard_at(at)))
    }

    /// 1 where footing and hazards are guarded, and 0 well beyond.
    pub(crate) fn guard_at(&self, at: Vec2) -> f32 {
        1.0 - smoothstep(self.guard_radius, self.guard_radius * 1.3, at.distance(self.centre))
    }
}
