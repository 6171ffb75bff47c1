//! The shape of `content/window.toml`, where each value is explained.

use std::collections::BTreeMap;

use crate::base::colour::Rgb;
use crate::base::ids::SpriteId;
use crate::base::units::{Factor, Fraction};
use crate::content::tuning::sections;
use crate::model::character::{Form, Relationship, Stance};
use crate::model::interface::Spoke;
use crate::model::period::{Period, Tide};
use crate::model::pin::PinShape;
use crate::scene::chart::ChartInks;
use crate::scene::exhibit::RingPlaces;
use crate::scene::roles::ColourRole;

sections! {
    Theme { colours: Colours, icons: Icons, shading: Shading, chart: ChartInks, menus: MenuLooks, high_contrast: Stark }
    MenuLooks {
        goal: SpriteId, unexplored: SpriteId, locked: SpriteId, onward: SpriteId, door: SpriteId,
        pins: BTreeMap<PinShape, SpriteId>, silhouette: Rgb, limelight: Rgb, ring: RingPlaces,
    }
    Stark { ground: Rgb, text: Rgb, quiet: Rgb, disabled: Rgb, border: Rgb }
    Colours {
        panel: Rgb, chosen_row: Rgb, border: Rgb, shadow: Rgb, text: Rgb, quiet: Rgb, disabled: Rgb,
        accent: Rgb, failure: Rgb, star: Rgb, outside: Rgb, thought: Rgb, new_glow: Rgb,
        fairy: Rgb, light: Rgb, shade: Rgb, health: Rgb,
    }
    Icons {
        heart: SpriteId, lost_heart: SpriteId, beacon: SpriteId, pointer: SpriteId, glint: SpriteId,
        stances: BTreeMap<Stance, SpriteId>, periods: BTreeMap<Period, SpriteId>,
        tides: BTreeMap<Tide, SpriteId>,
        relationships: BTreeMap<Relationship, SpriteId>, spokes: BTreeMap<Spoke, SpriteId>,
        you: SpriteId, lantern_pin: SpriteId, beacon_pin: SpriteId, item_pin: SpriteId,
        rune_stone_pin: SpriteId, corpse_pin: SpriteId, coin: SpriteId, jar: SpriteId, ward: SpriteId,
        spent_ward: SpriteId, alert: SpriteId, searching: SpriteId, forms: BTreeMap<Form, SpriteId>,
    }
    Shading {
        footing_light: Fraction, lamp_strength: Factor, lamp_haze: Fraction, bloom: Fraction,
        shadow: Fraction, ground_depth: Fraction, motes: Fraction, panel_opacity: Fraction,
        bar_opacity: Fraction, brightest_ghost: Fraction, shadow_lift: Factor, behind_people: Fraction,
        sign_wood: Rgb,
    }
}

impl Colours {
    pub fn of(&self, role: ColourRole) -> Rgb {
        match role {
            ColourRole::Text => self.text,
            ColourRole::Quiet => self.quiet,
            ColourRole::Disabled => self.disabled,
            ColourRole::Accent => self.accent,
            ColourRole::Failure => self.failure,
            ColourRole::Thought => self.thought,
            ColourRole::Fairy => self.fairy,
            ColourRole::Light => self.light,
            ColourRole::Shade => self.shade,
            ColourRole::Health => self.health,
            ColourRole::Own(own) => own,
            ColourRole::Legible(own, share) => own.mix(self.text, share),
        }
    }
}

impl Theme {
    pub fn in_high_contrast(&self) -> Self {
        let Stark { ground: panel, text, quiet, disabled, border } = self.high_contrast;
        let (panel_opacity, bar_opacity) = (Fraction(1.0), Fraction(1.0));
        Self {
            colours: Colours { panel, text, quiet, disabled, border, ..self.colours },
            shading: Shading { panel_opacity, bar_opacity, ..self.shading },
            ..self.clone()
        }
    }
}
