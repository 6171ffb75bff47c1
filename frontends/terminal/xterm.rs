//! The 256 and 16 colour palettes. The nearest entry to most street colours is a grey, which
//! would erase the game's main signal, so a colour keeps its hue wherever the palette has it. It is
//! never given another hue, and never a red unless it is one.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU32, Ordering};

use glam::{Mat3, Vec2, Vec3};
use ratatui::style::Color;

use crate::base::colour::Rgb;
use crate::base::geometry::lerp;
use crate::scene::pigment::is_alarming;

const CUBE_LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
/// By the quarters of a cell that they ink.
const SHADES: [char; 3] = [' ', '░', '▒'];
const BASIC: [u32; 16] = [
    0x000000, 0xcd0000, 0x00cd00, 0xcdcd00, 0x0000ee, 0xcd00cd, 0x00cdcd, 0xe5e5e5, 0x7f7f7f,
    0xff0000, 0x00ff00, 0xffff00, 0x5c5cff, 0xff00ff, 0x00ffff, 0xffffff,
];

/// xterm's usual value for a colour, or none for the terminal's default.
pub fn rgb_of(colour: Color) -> Option<Rgb> {
    let bytes = match colour {
        Color::Rgb(red, green, blue) => [red, green, blue],
        Color::Indexed(index @ 0..16) => {
            [16, 8, 0].map(|shift| (BASIC[usize::from(index)] >> shift) as u8)
        }
        Color::Indexed(index @ 16..232) => {
            [36, 6, 1].map(|unit| CUBE_LEVELS[usize::from((index - 16) / unit % 6)])
        }
        Color::Indexed(index) => [8 + 10 * (index - 232); 3],
        _ => return None,
    };
    Some(Rgb::from_bytes(bytes))
}

fn chroma(colour: Rgb) -> f32 {
    let [red, green, blue] = colour.0;
    red.max(green).max(blue) - red.min(green).min(blue)
}

/// A colour made of two entries, by a shade glyph of one over the other.
#[derive(Clone, Copy)]
pub struct Weave {
    pub glyph: char,
    pub fg: u8,
    pub bg: u8,
}

pub fn index_of_256(levels: [u8; 3]) -> u8 {
    static FOUND: Memory = Memory::new();
    FOUND.recall(levels, |colour| [nearest_of_256(colour), 0, 0])[0]
}

/// The palette has almost no dark colours, so flat areas are woven from two entries.
pub fn weave_of_256(colour: Rgb) -> Weave {
    static FOUND: Memory = Memory::new();
    let [shade, fg, bg] = FOUND.recall(colour.to_bytes(), nearest_weave);
    Weave { glyph: SHADES[usize::from(shade)], fg, bg }
}

/// An answer for each colour, shared by every player of a server. Colours are rounded to 6 bits a
/// channel, which keeps it small and the picture calm.
struct Memory([AtomicU32; 1 << 18]);

impl Memory {
    const fn new() -> Self {
        Self([const { AtomicU32::new(0) }; 1 << 18])
    }

    fn recall(&self, levels: [u8; 3], find: impl Fn(Rgb) -> [u8; 3]) -> [u8; 3] {
        let slot =
            &self.0[levels.iter().fold(0, |index, level| index << 6 | usize::from(level >> 2))];
        if let [1, answer @ ..] = slot.load(Ordering::Relaxed).to_be_bytes() {
            return answer;
        }
        let answer @ [a, b, c] = find(Rgb::from_bytes(levels.map(|level| level & !3 | level >> 6)));
        slot.store(u32::from_be_bytes([1, a, b, c]), Ordering::Relaxed);
        answer
    }
}

/// A colour as the eye places it. Footing and the player are told by luma, so that is its brightness.
#[derive(Clone, Copy)]
struct Seen {
    luma: f32,
    /// Oklab's a and b: its direction is the hue, and its length the chroma.
    tint: Vec2,
}

impl Seen {
    /// Under this chroma a colour is a grey.
    const GREY: f32 = 0.004;

    fn of(colour: Rgb) -> Self {
        const TO_CONES: Mat3 = Mat3::from_cols_array(&[
            0.4122, 0.2119, 0.0883, 0.5363, 0.6807, 0.2817, 0.0515, 0.1074, 0.63,
        ]);
        let linear = Vec3::from(colour.0.map(|level| level.powf(2.2)));
        let cones = (TO_CONES * linear).map(f32::cbrt);
        let axes = [Vec3::new(1.978, -2.4286, 0.4506), Vec3::new(0.0259, 0.7828, -0.8087)];
        Self { luma: colour.luma(), tint: axes.map(|axis| axis.dot(cones)).into() }
    }

    fn is_grey(self) -> bool {
        self.tint.length_squared() < Self::GREY * Self::GREY
    }

    fn mix(self, other: Self, share: f32) -> Self {
        Self { luma: lerp(self.luma, other.luma, share), tint: self.tint.lerp(other.tint, share) }
    }

    /// Brightness weighs most, and a wrong hue more than a wrong chroma.
    fn difference(self, other: Self) -> f32 {
        let (darker, off) = (self.luma - other.luma, self.tint - other.tint);
        let turned = self.tint.perp_dot(other.tint).powi(2) / self.tint.length_squared().max(1e-6);
        2.5 * darker * darker + 9.0 * off.length_squared() + 18.0 * turned
    }

    /// Whether `other` is grey, or within the angle of this `cosine` in hue.
    fn shares_hue(self, other: Self, cosine: f32) -> bool {
        let lengths = (self.tint.length_squared() * other.tint.length_squared()).sqrt();
        other.is_grey() || (!self.is_grey() && self.tint.dot(other.tint) >= cosine * lengths)
    }
}

/// 30 and 50 degrees: how far a hue may turn, and how far one thread of a weave may.
const SAME_HUE: f32 = 0.866;
const KINDRED_HUE: f32 = 0.643;

/// Each with whether it is a red. The first 16 are left out, since every terminal has its own.
static ENTRIES: LazyLock<Vec<(u8, Seen, bool)>> = LazyLock::new(|| {
    let colours = (16..=255).filter_map(|index| Some((index, rgb_of(Color::Indexed(index))?)));
    colours.map(|(index, colour)| (index, Seen::of(colour), is_alarming(colour))).collect()
});

/// The greys, and the entries that are near enough in hue to stand for a colour.
fn entries_for(colour: Rgb, cosine: f32) -> impl Iterator<Item = (u8, Seen)> {
    let (wanted, may_alarm) = (Seen::of(colour), is_alarming(colour));
    let fit = ENTRIES.iter().filter(move |(_, entry, alarms)| {
        (may_alarm || !alarms) && wanted.shares_hue(*entry, cosine)
    });
    fit.map(|(index, entry, _)| (*index, *entry))
}

fn least<T>(costed: impl Iterator<Item = (T, f32)>) -> T {
    costed.min_by(|a, b| a.1.total_cmp(&b.1)).expect("a grey can stand for anything").0
}

fn nearest_of_256(colour: Rgb) -> u8 {
    /// From this chroma a grey costs `DRAINED` more, which is about a tenth of luma.
    const COLOURFUL: f32 = 0.035;
    const DRAINED: f32 = 0.025;
    /// Too much colour shouts, where too little does not.
    const GARISH: f32 = 18.0;
    let wanted = Seen::of(colour);
    let loss = if wanted.tint.length() >= COLOURFUL { DRAINED } else { 0.0 };
    least(entries_for(colour, SAME_HUE).map(|(index, entry)| {
        let garish = (entry.tint.length() - wanted.tint.length()).max(0.0);
        let extra = if entry.is_grey() { loss } else { GARISH * garish * garish };
        (index, wanted.difference(entry) + extra)
    }))
}

/// An index into `SHADES`, then the ink and the ground.
fn nearest_weave(colour: Rgb) -> [u8; 3] {
    const NEIGHBOURS: usize = 10;
    /// Some fonts draw shades as coarse dots, so threads far apart in colour cost extra.
    const COARSENESS: f32 = 0.03;
    let wanted = Seen::of(colour);
    if wanted.is_grey() {
        let single = nearest_of_256(colour);
        return [0, single, single];
    }
    let mut near: Vec<_> = entries_for(colour, KINDRED_HUE).collect();
    near.sort_by_cached_key(|(_, entry)| wanted.difference(*entry).to_bits());
    let of_kind =
        |is_grey| near.iter().filter(move |(_, own)| own.is_grey() == is_grey).take(NEIGHBOURS);
    let threads: Vec<_> = of_kind(false).chain(of_kind(true)).collect();
    let pairs = threads.iter().flat_map(|ink| threads.iter().map(move |ground| (**ink, **ground)));
    least(pairs.flat_map(|((fg, ink), (bg, ground))| {
        [1, 2].into_iter().filter_map(move |quarters: u8| {
            let inked = f32::from(quarters) / 4.0;
            let woven = ground.mix(ink, inked);
            let apart = 2.5 * (ink.luma - ground.luma).powi(2)
                + 9.0 * ink.tint.distance_squared(ground.tint);
            let cost = wanted.difference(woven) + COARSENESS * inked * apart;
            let weave = [if fg == bg { 0 } else { quarters }, fg, bg];
            wanted.shares_hue(woven, SAME_HUE).then_some((weave, cost))
        })
    }))
}

/// A colour for glyphs on black: never black itself, and never the dark blue that few can read.
pub fn ink_of_16(colour: Rgb) -> u8 {
    let peak = colour.0.into_iter().fold(0.0, f32::max);
    if chroma(colour) < (0.33 * peak).max(0.06) {
        return match colour.luma() {
            ..0.4 => 8,
            ..0.8 => 7,
            _ => 15,
        };
    }
    let half_way = peak - chroma(colour) * 0.55;
    let hue: u8 = (0..3).map(|channel| u8::from(colour.0[channel] > half_way) << channel).sum();
    // A brown or a plum is no warning.
    let hue = match hue {
        1 if !is_alarming(colour) => 3 + 2 * u8::from(colour.0[2] > colour.0[1]),
        hue => hue,
    };
    if peak > 0.85 || hue == 4 { hue + 8 } else { hue }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use glam::{IVec2, ivec2};

    use super::*;
    use crate::base::geometry::grid;
    use crate::content::{Content, Tile};
    use crate::scene::guard::Guard;
    use crate::scene::pigment;

    fn entry(index: u8) -> Rgb {
        rgb_of(Color::Indexed(index)).unwrap()
    }

    /// Alone in 256 colours, as both threads of a weave, and in 16.
    fn every_way(colour: Rgb) -> [Rgb; 4] {
        let Weave { fg, bg, .. } = weave_of_256(colour);
        [index_of_256(colour.to_bytes()), fg, bg, ink_of_16(colour)].map(entry)
    }

    #[test]
    fn street_colours_keep_their_hue_and_drained_ones_have_none() {
        for hex in ["#643c58", "#6a4a3a", "#2c2860", "#784890", "#2f5a50", "#4c2c20", "#28304c"] {
            let colour: Rgb = hex.parse().unwrap();
            let [single, fg, bg, basic] = every_way(colour);
            let inked = if weave_of_256(colour).glyph == '░' { 0.25 } else { 0.5 };
            let (wanted, woven) = (Seen::of(colour), Seen::of(bg.mix(fg, inked)));
            assert!(!woven.is_grey() && wanted.shares_hue(woven, 0.8), "{hex} is {fg:?} on {bg:?}");
            assert!(wanted.shares_hue(Seen::of(single), 0.8), "{hex} is {single:?}");
            assert!(chroma(basic) > 0.0, "{hex} went grey in 16");
            assert_eq!(every_way(colour.saturated(0.0)).map(chroma), [0.0; 4], "{hex} kept a hue");
        }
    }

    #[test]
    fn a_warning_is_red_in_every_palette_even_in_the_dark() {
        let warning = Content::shipped().tuning.cues().warning;
        for colour in [warning, warning * 0.6, Rgb([0.2; 3]).mix(warning, 0.46)] {
            let [single, fg, bg, basic] = every_way(colour);
            assert!([single, fg.mix(bg, 0.5), basic].into_iter().all(is_alarming), "{colour:?}");
        }
    }

    #[test]
    fn no_footing_is_red_in_any_palette_or_light() {
        let content = Content::shipped();
        let mut materials = BTreeSet::new();
        for room in content.every_room() {
            let terrain = room.terrain();
            let squares = terrain.all_tiles().filter_map(|at| terrain.square(at.x, at.y));
            let safe = squares.filter(|square| square.tile != Tile::Hazard);
            materials.extend(safe.filter_map(|square| square.material.clone()));
        }
        assert!(materials.len() > 20);
        let lights = [[1.0; 3], [0.94, 0.72, 0.66], [0.6; 3], [1.5, 1.1, 0.8]].map(Rgb);
        for id in &materials {
            let material = content.art.material(id).unwrap();
            let mut inks = Vec::new();
            for art in material.top.iter().chain(&material.fill) {
                let dots = grid(IVec2::ZERO, ivec2(art.width, art.height));
                inks.extend(dots.filter_map(|at| art.pixel(0, at.x, at.y)));
            }
            inks.dedup();
            for (ink, light) in inks.iter().flat_map(|ink| lights.map(|light| (*ink, light))) {
                let colour = pigment::shown(ink, light, true, Guard::None, 2.0);
                let is_red = is_alarming(colour) || every_way(colour).into_iter().any(is_alarming);
                assert!(!is_red, "{id} has {ink:?}, which is red under {light:?}");
            }
        }
    }
}
