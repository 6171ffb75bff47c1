//! The shape of `content/terminal.toml`, where each value is explained.

use std::collections::BTreeMap;

use ratatui::style::{Color, Style};

use super::detail::Qualities;
use crate::base::colour::Rgb;
use crate::base::text::Text;
use crate::base::units::{Factor, Fraction};
use crate::content::tuning::sections;
use crate::model::character::{Relationship, Stance};
use crate::model::interface::Spoke;
use crate::model::period::{Period, Tide};
use crate::model::pin::PinShape;
use crate::scene::chart::ChartInks;
use crate::scene::exhibit::RingPlaces;

sections! {
    Theme { colours: Colours, icons: Icons, shading: Shading, ascii: BTreeMap<char, Text>, png: Png, chart: ChartInks, menus: MenuLooks, quality: Qualities, high_contrast: Stark }
    MenuLooks {
        goal: Text, unexplored: Text, locked: Text, onward: Text, door: Text,
        pins: BTreeMap<PinShape, Text>, silhouette: Rgb, ring: RingPlaces,
    }
    Stark { ground: Rgb, text: Rgb, quiet: Rgb, disabled: Rgb, border: Rgb }
    Colours {
        bar: Rgb, panel: Rgb, chosen_row: Rgb, border: Rgb, text: Rgb, quiet: Rgb, disabled: Rgb,
        accent: Rgb, heart: Rgb, failure: Rgb, star: Rgb, outside: Rgb, thought: Rgb, new_glow: Rgb,
        fairy: Rgb, light: Rgb, shade: Rgb,
    }
    Icons {
        heart: Text, lost_heart: Text, beacon: Text, glint: Text, pointer: Text, plain_logo: Text,
        stances: BTreeMap<Stance, Text>, periods: BTreeMap<Period, Text>, tides: BTreeMap<Tide, Text>,
        relationships: BTreeMap<Relationship, Text>, spokes: BTreeMap<Spoke, Text>, #[expect(dead_code, reason = "a released key")] new: Text,
        you: Text, lantern: Text, item: Text, rune_stone: Text, corpse: Text, coin: Text, comfort: Text, jar: Text,
        ward: Text, pip: Text, spent: Text, alert: Text, searching: Text, warning: Text, aim: Text,
        heat: Text, haze: Text, arrows: [Text; 4],
    }
    Shading {
        masks: [Fraction; 3], blank: Fraction, mask_grain: Fraction,
        dim_below: Fraction, footing_light: Fraction, footing_margin: Fraction,
        behind_player: Fraction, brightest_ghost: Fraction, ghost_glow: Factor, ghost_blur: Factor, brightest_trail: Fraction, lamp_strength: Factor,
        lamp_haze: Fraction, wall_edge: Fraction, solid_rim: Fraction,
        behind_things: Fraction, contour: Fraction, behind_people: Fraction, shadow_lift: Factor,
        sign_wood: Rgb, solid_shadow: Fraction,
    }
    Png { lines: BTreeMap<char, String>, glyphs: BTreeMap<char, String> }
}

impl Theme {
    pub fn in_high_contrast(&self) -> Self {
        let Stark { ground, text, quiet, disabled, border } = self.high_contrast;
        let (bar, panel) = (ground, ground);
        let colours = Colours { bar, panel, text, quiet, disabled, border, ..self.colours };
        Self { colours, ..self.clone() }
    }
}

/// Not a `From`, which would make ratatui a part of the public interface.
pub trait InCell {
    fn in_cell(self) -> Color;
}

impl InCell for Rgb {
    #[inline]
    fn in_cell(self) -> Color {
        let [red, green, blue] = self.to_bytes();
        Color::Rgb(red, green, blue)
    }
}

pub fn ink(colour: Rgb) -> Style {
    Style::new().fg(colour.in_cell())
}
