//! What light makes of the art's colours: darks are raised, and red is kept for what hurts.
//! `grade.wgsl` mirrors it.

use super::guard::Guard;
use crate::base::colour::Rgb;
use crate::content::picture::Ink;

/// The redness from which a colour reads as a warning.
const ALARMING: f32 = 0.19;
/// Far enough under that to survive rounding to a small palette.
const REDDEST_SAFE: f32 = 0.14;
/// The lumas under which scenery is raised, and whatever is vivid.
const DARK: f32 = 0.5;
const DULL: f32 = 0.75;

/// How far a colour is toward pure red, and away from orange and from purple.
fn redness(colour: Rgb) -> f32 {
    let [red, green, blue] = colour.0;
    red - green.max(blue) - (green - blue).abs()
}

pub(crate) fn is_alarming(colour: Rgb) -> bool {
    redness(colour) >= ALARMING
}

/// An ink as it shows under `light`. The darkest paint gains `lift` times its own brightness.
#[inline]
pub(crate) fn shown(ink: Ink, light: Rgb, is_lit: bool, guard: Guard, lift: f32) -> Rgb {
    let own = ink.under(Rgb::WHITE, is_lit);
    let colour = match guard {
        _ if ink.glows(is_lit) => own,
        Guard::None => lifted(own, lift, DARK) * light,
        Guard::Vivid => lifted(own, lift * 0.75, DULL) * light,
        _ => own * light,
    };
    match guard {
        Guard::None | Guard::Footing | Guard::Thing => tamed(colour.clamped(), own),
        Guard::Vivid | Guard::Player | Guard::Shining => colour.clamped(),
    }
}

/// A gain and not an offset, so that a hue stays as rich and black stays black.
fn lifted(paint: Rgb, lift: f32, under: f32) -> Rgb {
    let depth = (1.0 - paint.luma() / under).max(0.0);
    paint * (1.0 + lift * depth * depth)
}

/// Dulls a red, and turns it to wine or to rust, whichever its paint leans to. Its brightness stays.
pub(crate) fn tamed(colour: Rgb, paint: Rgb) -> Rgb {
    let redness = redness(colour);
    if redness <= REDDEST_SAFE {
        return colour;
    }
    let [red, green, blue] = colour.saturated(0.5 + 0.5 * REDDEST_SAFE / redness).0;
    let turned = match paint.0[2] > paint.0[1] + 0.025 {
        true => Rgb([red, green, (red + green - REDDEST_SAFE) / 2.0]),
        false => Rgb([red, (red + blue - REDDEST_SAFE) / 2.0, blue]),
    };
    turned.no_brighter_than(colour.luma())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lit(hex: &str, guard: Guard) -> Rgb {
        shown(hex.parse().unwrap(), Rgb::WHITE, true, guard, 2.0)
    }

    #[test]
    fn darks_are_raised_in_order_with_their_hue_and_lights_are_not() {
        let grey = |level: u8| lit(&format!("#{0:02x}{0:02x}{0:02x}", level), Guard::None).luma();
        assert!((0..255).all(|level| grey(level) < grey(level + 1)));
        assert_eq!([0, 160].map(|level| (grey(level) * 255.0).round()), [0.0, 160.0]);
        let [red, _, blue] = lit("#102040", Guard::None).0;
        assert!(blue > 0.4 && (blue / red - 4.0).abs() < 0.01);
    }

    #[test]
    fn only_what_can_hurt_may_be_red() {
        for hex in ["#c83838", "#902430", "glow #ff3020"] {
            assert!(is_alarming(lit(hex, Guard::Vivid)), "{hex}");
            let safe = [Guard::None, Guard::Footing, Guard::Thing].map(|guard| lit(hex, guard));
            assert!(!safe.into_iter().any(is_alarming), "{hex}");
        }
    }
}
