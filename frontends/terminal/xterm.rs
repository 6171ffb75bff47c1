//! The 256 and 16 colour palettes. The nearest entry to most street colours is a grey, which
//! would erase the game's main signal, so a colour with a hue is only ever given a hue.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU32, Ordering};

use glam::Vec2;
use ratatui::style::Color;

use crate::base::colour::Rgb;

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

/// The first 16 are left out, since every terminal has its own.
static ENTRIES: LazyLock<Vec<(u8, Rgb)>> = LazyLock::new(|| {
    (16..=255).filter_map(|index| Some((index, rgb_of(Color::Indexed(index))?))).collect()
});

fn tint(colour: Rgb) -> Vec2 {
    Vec2::new(colour.0[0] - colour.luma(), colour.0[2] - colour.luma())
}

/// Brightness carries footing and the player, so it weighs most.
fn difference(one: Rgb, other: Rgb) -> f32 {
    let darker = one.luma() - other.luma();
    2.5 * darker * darker + tint(one).distance_squared(tint(other))
}

fn least<T>(costed: impl Iterator<Item = (T, f32)>) -> T {
    costed.min_by(|a, b| a.1.total_cmp(&b.1)).expect("the palette has greys and hues").0
}

fn nearest_of_256(colour: Rgb) -> u8 {
    const LEAST_HUE: f32 = 0.13;
    let has_hue = chroma(colour) >= LEAST_HUE;
    let turned =
        |entry: Rgb| 1.0 - tint(colour).normalize_or_zero().dot(tint(entry).normalize_or_zero());
    let alike = ENTRIES.iter().filter(|(_, entry)| (chroma(*entry) > 0.0) == has_hue);
    least(alike.map(|(index, entry)| {
        (*index, difference(colour, *entry) + if has_hue { 0.1 * turned(*entry) } else { 0.0 })
    }))
}

/// An index into `SHADES`, then the ink and the ground.
fn nearest_weave(colour: Rgb) -> [u8; 3] {
    const NEIGHBOURS: usize = 14;
    /// Some fonts draw shades as coarse dots, so threads far apart in colour cost extra.
    const COARSENESS: f32 = 0.03;
    let single = nearest_of_256(colour);
    if chroma(colour) == 0.0 {
        return [0, single, single];
    }
    let mut by_nearness = ENTRIES.clone();
    by_nearness.sort_by_cached_key(|(_, entry)| difference(colour, *entry).to_bits());
    let of_kind = |has_hue| {
        by_nearness
            .iter()
            .filter(move |(_, entry)| (chroma(*entry) > 0.0) == has_hue)
            .take(NEIGHBOURS)
    };
    let threads: Vec<_> = of_kind(true).chain(of_kind(false)).collect();
    let pairs = threads.iter().flat_map(|ink| threads.iter().map(move |ground| (**ink, **ground)));
    least(pairs.flat_map(|((fg, ink), (bg, ground))| {
        [1, 2].map(|quarters: u8| {
            let inked = f32::from(quarters) / 4.0;
            let cost = difference(colour, ground.mix(ink, inked))
                + COARSENESS * inked * difference(ink, ground);
            ([if fg == bg { 0 } else { quarters }, fg, bg], cost)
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
    if peak > 0.85 || hue == 4 { hue + 8 } else { hue }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn street_colours_keep_a_hue_and_drained_ones_have_none() {
        for hex in ["#643c58", "#6a4a3a", "#2c2860", "#784890", "#2f5a50"] {
            let colour: Rgb = hex.parse().unwrap();
            let shown = |colour| rgb_of(Color::Indexed(nearest_of_256(colour))).unwrap();
            assert!(chroma(shown(colour)) > 0.1, "{hex} went grey");
            assert_eq!(chroma(shown(colour.saturated(0.0))), 0.0, "{hex} kept a hue");
            assert!(![0, 7, 8, 15].contains(&ink_of_16(colour)), "{hex} went grey in 16");
        }
    }
}
