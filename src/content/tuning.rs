//! The shape of `content/tuning.toml`, where each number is explained.

use std::collections::BTreeMap;

use glam::Vec2;

use super::combat::Size;
use super::story::Noise;
use crate::base::colour::Rgb;
use crate::base::geometry::Bounds;
use crate::base::units::{Count, Factor, Fraction, Px, Seconds, Speed, Ticks, Tiles};
use crate::model::character::{Relationship, Stance};
use crate::model::interface::CursorState;
use crate::model::options::{Falloff, Palette, ProximityModel, ProximityRule};
use crate::model::period::{Period, Tide};

macro_rules! sections {
    ($($name:ident { $($(#[$option:meta])* $field:ident: $kind:ty),+ $(,)? })+) => {$(
        #[derive(Clone, Debug, serde::Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct $name { $($(#[$option])* pub $field: $kind),+ }
    )+};
}
pub(crate) use sections;

sections! {
    Tuning {
        body: BodySize, speed: Speeds, run: Running, jump: Jump, press_only: PressOnly, health: HealthTuning,
        reach: Reach, fairy: FairyTuning, day: Day, ghosts: Ghosts, proximity: Proximity, drain: Drain,
        variations: Variations, camera: Camera, dust: Dust, interface: Interface,
        sight: SightTuning, fog: Fog, figures: Figures, pings: Pings, cursor: Cursor, monologue: Monologue,
        bystanders: Bystanders,
        palettes: BTreeMap<Palette, Cues>, high_contrast: HighContrast,
        machines: Machines, swim: Swim, rehearsal: RehearsalTuning, routine: Routine, trails: Trails,
        map: MapTuning,
        /// The player's choice, which no file gives.
        #[serde(skip)] palette: Palette,
    }
    Machines {
        fixture_size: Size, treadle_width: Tiles, shutter_time: Seconds, ring_time: Seconds,
        lever_rest: Seconds, recoil_time: Seconds, crumble_holds: Seconds, crumble_gone: Seconds,
        jet_warning: Seconds, drain_time: Seconds, footing_reach: Tiles, heard_within: Tiles,
        water_opacity: Fraction, water_colour: Rgb, rope: Rgb, wire: Rgb, live_wire: Rgb,
        wick_time: Seconds, stare_time: Seconds, beam_haste: Count<1, 16>, beam_width: Tiles, beam: Rgb,
        cover_wash: Rgb,
    }
    MapTuning { pins: Count<0, 200> }
    Swim { speed: Speed, float_px: Px, rise: Speed, stroke: Speed, drag: Speed }
    RehearsalTuning { time: Seconds, empty_within: Tiles, head_width: Tiles, hurry: Factor, colour: Rgb, wash: Fraction }
    Routine {
        on_path: Fraction, stride_after: Seconds, stride_grace: Seconds, stride_pace: Factor,
        notice_within: Tiles, waylayer_habit: Count<1, 100>, waylayer_clear: Tiles, strayed_beyond: Tiles,
    }
    Trails { opacity: Fraction, newest: Factor, rehearsed: Fraction }
    Cues { relationships: BTreeMap<Relationship, Rgb>, warning: Rgb, warm: Rgb, cold: Rgb }
    HighContrast { scenery: Fraction, vital: Factor }
    BodySize { width_px: Count<4, 32>, height_px: Count<8, 64>, crouched_px: Count<4, 32>, prone_px: Count<4, 16> }
    Speeds { sprint: Speed, walk: Speed, careful: Speed, crouch: Speed, prone: Speed, climb: Speed, fall: Speed, passer_by: Speed, stroll: Speed }
    Running { start_time: Seconds, stop_time: Seconds, air_time: Seconds, stride: Tiles }
    Jump {
        height: Tiles, rise_time: Seconds, hang_speed: Speed, hang_gravity: Factor,
        cut_gravity: Factor, coyote_time: Seconds, buffer_time: Seconds,
        corner_nudge_px: Count<0, 32>, ledge_boost_px: Count<0, 31>, ladder_reach_px: Count<1, 48>,
    }
    PressOnly {
        brake_time: Seconds, step_time: Seconds, up_time: Seconds, first_repeat: Seconds,
        chord_time: Seconds, next_repeat: Seconds, longest_delay: Seconds, slowest_repeat: Seconds,
    }
    HealthTuning {
        hearts: Count<1, 20>, shards_per_heart: Count<1, 100>, hazard_damage: Count<0, 100>,
        hazard_height_px: Count<1, 32>, safe_ground_margin_px: Count<0, 128>,
        safety_time: Seconds, freeze_time: Seconds, death_time: Seconds, void_depth: Tiles,
        setback: Tiles,
    }
    Reach {
        lantern: Tiles, invitation: Tiles, door: Tiles, beacon: Tiles,
        thing: Tiles, notice: Tiles, cursor: Tiles, aim: Tiles, observe: Tiles,
    }
    SightTuning {
        range: Count<4, 64>, cone_degrees: Count<10, 180>, cone_length: Tiles, all_round: Tiles,
        soft_edge: Tiles, numbness: Fraction, glance_time: Seconds, round_corners: Count<0, 16>,
    }
    Fog {
        peripheral_saturation: Fraction, peripheral_light: Fraction, peripheral_noise: Fraction,
        peripheral_cycle: Seconds, remembered_saturation: Fraction, remembered_light: Fraction,
        remembered_noise: Fraction, remembered_cycle: Seconds, tint_share: Fraction,
        noise_size: Tiles, wire: Rgb, unknown: Rgb, footing_spared: Fraction, ease_time: Seconds,
        rock_depth: Count<0, 100>,
    }
    Bystanders { passer_by_opacity: Fraction, fight_opacity: Fraction, make_way: Tiles, make_way_time: Seconds }
    Figures {
        sensed_within: Tiles, recognition_time: Seconds, routine_slowing: Fraction, drift: Tiles,
        drift_time: Seconds, pulse_time: Seconds, peripheral_weakness: Fraction, stranger: Rgb,
    }
    Pings {
        most: Count<0, 32>, fade_time: Seconds, shown_within: Tiles, ring_gap: Tiles,
        kinds: BTreeMap<Noise, PingKind>,
    }
    PingKind { rings: Count<1, 8>, spread: Tiles, strength: Fraction, every: Seconds, heard_within: Tiles }
    Cursor {
        change_time: Seconds, mouse_rest: Seconds, colour: Rgb, object: Rgb, flagged: Rgb, aiming: Rgb,
        outline_pulse: Fraction, shapes: BTreeMap<CursorState, CursorShape>,
    }
    CursorShape { gap_px: Px, length_px: Px, thickness_px: Px, opacity: Fraction }
    Monologue { every: Seconds, shown_for: Seconds, within: Tiles, rates: BTreeMap<Stance, Factor> }
    FairyTuning {
        behind_px: Px, above_px: Px, follow_time: Seconds, sprint_follow_time: Seconds,
        bob_px: Px, bob_time: Seconds, errand_reach: Tiles, errand_time: Seconds, vigil_within: Tiles,
        errand_speed: Speed, remark_gap: Seconds, speed: Speed, size_px: Px,
        leash: Tiles, prone_leash: Tiles, snags_beyond: Tiles, corner_help: Tiles, ring_reach: Tiles,
        leash_shows: Fraction, leash_taut: Fraction,
    }
    Day { length: Seconds, first_day_pace: Factor, night_hold: Seconds, dawn_time: Seconds, high_tide: Vec<Period>, tide_warning: Seconds }
    Ghosts {
        sample_px: Px, kept_runs: Count<1, 64>, short_run: Tiles, near_start: Tiles,
        most_points: Count<8, 2000>, longest_wait: Seconds, opacity: Fraction, speed: Factor,
        stagger_time: Seconds, fade_time: Seconds, fade_from: Tiles, fade_to: Tiles, colour: Rgb,
        in_view: Size, company_wait: Seconds, escort_wait: Seconds, escort_gap: Seconds,
    }
    Proximity { model: ProximityModel, falloff: Falloff, reach_px: Px, average_window_px: Px }
    Drain {
        saturation: [Fraction; 2], vignette: [Fraction; 2], radius: Factor, softness: Factor,
        ease_time: Seconds, guard_radius: Tiles, guard_floor: Fraction,
    }
    Variations {
        halo_radius: Tiles, overlap_px: Px, overlap_glow: Fraction, afterimage_time: Seconds,
        echo_saturation: Factor, echo_edge: Fraction, echo_colour: Rgb, habit_threshold: Fraction,
        habit_step: Fraction, habit_most: Count<0, 100>, inversion_full: Factor,
        astray_below: Fraction,
    }
    Camera {
        feet_from_top: Fraction, lead: Tiles, lead_time: Seconds, follow_time: Seconds,
        rise_slack: Tiles, look_down: Tiles, look_down_wait: Seconds, ledge_drop: Count<1, 32>,
        glint_range: Tiles, frames_within: Tiles, shake_px: Count<0, 16>, shake_time: Seconds,
        glance_wait: Seconds, glance_time: Seconds, glance_speed: Speed, glance_margin: Tiles,
        glance_clears: Tiles, landing_margin: Tiles, headroom: Tiles, soars_beyond: Tiles, landing_speed: Speed,
        return_speed: Speed, least_above: Tiles, least_below: Tiles, slight_drop: Tiles, leap: Tiles,
        leap_haste: Count<1, 16>, scout_time: Seconds, dazzle_time: Seconds, scout_margin: Size,
    }
    Dust {
        colour: Rgb, life: Seconds, landing_speed: Speed, landing_puffs: Count<0, 64>,
        sparks: Count<0, 256>, spark_life: Seconds,
    }
    Interface {
        stance_highlight: Seconds, notice_time: Seconds, card_time: Seconds, fade_time: Seconds,
        flash: Fraction, news_time: Seconds, voice_time: Seconds, credit_time: Seconds,
        caption_time: Seconds, caption_wait: Seconds, save_time: Seconds,
        letter_time: Seconds, stale_time: Seconds, hint_time: Seconds, settle_time: Seconds,
        uses_to_learn: Count<1, 255>, refusal_time: Seconds, scene_grace: Seconds, scene_ease: Seconds,
    }
}

impl Tuning {
    /// The colours that mean something, in the player's palette.
    pub fn cues(&self) -> &Cues {
        &self.palettes[&self.palette]
    }
}

impl Interface {
    pub fn time_to_read(&self, text: &str) -> Ticks {
        Seconds(self.letter_time.0 * text.chars().count() as f32)
            .ticks()
            .max(self.voice_time.ticks())
    }
}

impl Day {
    pub fn tide(&self, period: Period) -> Tide {
        if self.high_tide.contains(&period) { Tide::High } else { Tide::Low }
    }
}

impl Speeds {
    pub fn of(&self, stance: Stance) -> Speed {
        match stance {
            Stance::Sprint => self.sprint,
            Stance::Walk => self.walk,
            Stance::Careful => self.careful,
            Stance::Crouch => self.crouch,
            Stance::Prone => self.prone,
        }
    }
}

impl Proximity {
    /// The rule with whatever has been chosen in place of this file's.
    pub fn rule(&self, model: Option<ProximityModel>, falloff: Option<Falloff>) -> ProximityRule {
        ProximityRule {
            model: model.unwrap_or(self.model),
            falloff: falloff.unwrap_or(self.falloff),
        }
    }
}

impl BodySize {
    pub fn half_width(&self) -> f32 {
        self.width_px.0 as f32 / 2.0
    }

    pub fn size(&self, low: bool) -> Vec2 {
        let height = if low { self.crouched_px.0 } else { self.height_px.0 };
        Vec2::new(self.width_px.0 as f32, height as f32)
    }

    pub fn lying(&self) -> Vec2 {
        Vec2::new(self.width_px.0 as f32, self.prone_px.0 as f32)
    }

    pub fn bounds(&self, feet: Vec2, low: bool) -> Bounds {
        Bounds::standing(feet, self.size(low))
    }
}

impl Jump {
    pub fn gravity(&self) -> f32 {
        2.0 * self.height.px() / (self.rise_time.0 * self.rise_time.0)
    }

    pub fn launch_speed(&self) -> f32 {
        2.0 * self.height.px() / self.rise_time.0
    }
}
