//! The 256 and 16 colour palettes. The nearest entry to most street colours is a grey, which
//! would erase the game's main signal, so a colour with a hue is only ever given a hue.

use std::collections::HashMap;

use ratatui::style::Color;

use crate::base::colour::Rgb;

const CUBE_LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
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

/// Remembers its answers, since a frame has few colours and many cells.
#[derive(Default)]
pub struct To256(HashMap<[u8; 3], u8>);

impl To256 {
    pub fn index(&mut self, colour: Rgb) -> u8 {
        *self.0.entry(colour.to_bytes()).or_insert_with(|| nearest_of_256(colour))
    }
}

fn nearest_of_256(colour: Rgb) -> u8 {
    const LEAST_HUE: f32 = 0.1;
    let has_hue = chroma(colour) >= LEAST_HUE;
    let tint =
        |colour: Rgb| glam::Vec2::new(colour.0[0] - colour.luma(), colour.0[2] - colour.luma());
    let cost = |entry: Rgb| {
        let (own, other) = (tint(colour), tint(entry));
        let turned = 1.0 - own.normalize_or_zero().dot(other.normalize_or_zero());
        let darker = entry.luma() - colour.luma();
        // Brightness carries footing and the player, so it weighs most.
        2.5 * darker * darker
            + own.distance_squared(other)
            + if has_hue { 0.1 * turned } else { 0.0 }
    };
    let entries = (16..=255).filter_map(|index| Some((index, rgb_of(Color::Indexed(index))?)));
    let alike = entries.filter(|(_, entry)| (chroma(*entry) > 0.0) == has_hue);
    alike
        .map(|(index, entry)| (index, cost(entry)))
        .min_by(|a, b| a.1.total_cmp(&b.1))
        .map_or(16, |(index, _)| index)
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
        for hex in ["#5a3c50", "#6a4a3a", "#2c2860", "#7a6488", "#2f5a50"] {
            let colour: Rgb = hex.parse().unwrap();
            let shown = |colour| rgb_of(Color::Indexed(nearest_of_256(colour))).unwrap();
            assert!(chroma(shown(colour)) > 0.1, "{hex} went grey");
            assert_eq!(chroma(shown(colour.saturated(0.0))), 0.0, "{hex} kept a hue");
            assert!(
                ![0, 7, 8, 15].contains(&ink_of_16(colour)) || hex == "#7a6488",
                "{hex} went grey in 16"
            );
        }
    }
}
