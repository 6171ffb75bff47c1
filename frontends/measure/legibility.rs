//! How far the player, and the people, enemies, footing, hazards and attacks near them, stand out
//! by luma alone.

use std::collections::BTreeMap;
use std::fmt;

use glam::{IVec2, Vec2, vec2};

use super::super::terminal::DOT;
use super::shot::Sample;
use super::{Camera, Shot};
use crate::base::error::Result;
use crate::base::geometry::{Bounds, grid, tile_at};
use crate::base::units::TILE;
use crate::content::Tile;
use crate::scene::{Layer, Scene, Sprite, View};

const REACH: f32 = 5.0 * TILE;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Subject {
    /// Against what is behind them.
    Player,
    /// The player, against the brightest ghost or passer-by.
    Lead,
    /// Someone to talk to, and an enemy whether it is idle or not.
    Person,
    Enemy,
    Footing,
    Hazard,
    /// A telegraph, a shot or a blow.
    Attack,
}

impl Subject {
    fn least_margin(self) -> f32 {
        match self {
            Self::Player | Self::Person | Self::Enemy => 0.2,
            Self::Lead => 0.0,
            Self::Footing | Self::Hazard | Self::Attack => 0.12,
        }
    }
}

#[derive(Default)]
pub struct Legibility(pub BTreeMap<Subject, Tally>);

#[derive(Default)]
pub struct Tally {
    pub judged: usize,
    least: Option<f32>,
    /// Each with its margin.
    pub failures: Vec<(f32, String)>,
}

impl Legibility {
    /// The interface is left off, as are a hit's flash and a room's fade.
    pub fn judge(&mut self, scene: &Scene, camera: &mut Camera, case: &str) -> Result<()> {
        let mut scene = Scene { hud: None, menu: None, notice: None, ..scene.clone() };
        (scene.view.flash, scene.view.fade) = (0.0, 0.0);
        let (view, whole) = (scene.view.clone(), camera(&scene)?);
        scene.view.sprites.retain(|sprite| sprite.layer == Layer::Fixture);
        (scene.view.warnings, scene.view.foes, scene.view.particles) = Default::default();
        scene.view.omens.clear();
        (scene.view.figures, scene.view.badges, scene.view.pings) = Default::default();
        let bare = camera(&scene)?;
        let margins = actors(&view, &whole, &bare).into_iter().chain(ground(&view, &bare));
        for (subject, at, margin) in margins {
            let tally = self.0.entry(subject).or_default();
            tally.judged += 1;
            tally.least = Some(tally.least.unwrap_or(1.0).min(margin));
            if margin < subject.least_margin() {
                tally.failures.push((margin, format!("tile {} of {case}", tile_at(at))));
            }
        }
        Ok(())
    }
}

type Margin = (Subject, Vec2, f32);

fn is_shown(area: Bounds, view: &View) -> bool {
    let screen = Bounds::sized(view.corner, view.size).grown(-Vec2::splat(DOT));
    screen.contains(area.min) && screen.contains(area.max)
}

fn is_near(area: Bounds, view: &View) -> bool {
    is_shown(area, view) && area.centre().distance(view.grade.centre) <= REACH
}

/// The value that at least `dots` half cells' worth of these samples reach.
fn reached_by(dots: f32, shot: &Shot, values: impl Iterator<Item = f32>) -> f32 {
    let mut values: Vec<f32> = values.collect();
    values.sort_by(|a, b| b.total_cmp(a));
    let count = (dots * (DOT / shot.side).powi(2)).ceil() as usize;
    values.get(count - 1).copied().unwrap_or(0.0)
}

/// Each is compared with the same picture without it.
fn actors(view: &View, whole: &Shot, bare: &Shot) -> Vec<Margin> {
    let pairs = |area: Bounds| whole.within(area).zip(bare.within(area));
    let change = |area: Bounds, dots: f32| {
        let apart = |(with, without): (Sample, Sample)| {
            let behind = without.mean.luma();
            (with.ink - behind).abs().max((with.mean.luma() - behind).abs())
        };
        reached_by(dots, whole, pairs(area).filter(|(with, without)| with != without).map(apart))
    };
    let brightness = |area: Bounds| {
        let own = pairs(area).filter(|(with, without)| with.mean != without.mean);
        reached_by(2.0, whole, own.map(|(with, _)| with.mean.luma()))
    };
    let body = |sprite: &Sprite| Bounds::standing(sprite.at, vec2(40.0, 48.0));
    let of = |layer: Layer| view.sprites.iter().filter(move |sprite| sprite.layer == layer);
    let mut margins = Vec::new();
    // One who blinks after a hit, or lies dead, is faint on purpose.
    for player in of(Layer::Player).filter(|it| it.opacity == 1.0 && is_shown(body(it), view)) {
        margins.push((Subject::Player, player.at, change(body(player), 3.0)));
        let is_alone = |other: &&Sprite| {
            let mut vivid = view.sprites.iter().filter(|sprite| sprite.layer > Layer::Ghost);
            vivid.all(|sprite| sprite.at.distance(other.at) > 3.0 * TILE)
        };
        let others = of(Layer::Ghost).chain(of(Layer::PasserBy)).filter(is_alone);
        let rival = others.map(|other| brightness(body(other))).reduce(f32::max);
        margins.extend(
            rival.map(|rival| (Subject::Lead, player.at, brightness(body(player)) - rival)),
        );
    }
    for (subject, layer) in [(Subject::Person, Layer::Person), (Subject::Enemy, Layer::Enemy)] {
        // With the player in the same box, it would be the player who was measured.
        let is_apart = |it: &&Sprite| of(Layer::Player).all(|own| !body(own).overlaps(body(it)));
        let judged = of(layer).filter(|it| it.opacity == 1.0 && is_near(body(it), view));
        margins.extend(judged.filter(is_apart).map(|it| (subject, it.at, change(body(it), 2.0))));
    }
    let is_open = |area: &Bounds| {
        let middle = tile_at(area.centre());
        // A dotted line of fire leaves a gap where it crosses footing.
        is_near(*area, view) && !view.terrain.is_footing(middle.x, middle.y)
    };
    for area in view.warnings.iter().map(|warning| warning.bounds).filter(is_open) {
        margins.push((Subject::Attack, area.centre(), change(area.grown(Vec2::splat(DOT)), 0.25)));
    }
    margins
}

/// Each is compared with the air just above it.
fn ground(view: &View, shot: &Shot) -> Vec<Margin> {
    let margin = |tile: IVec2| {
        let corner = tile.as_vec2() * TILE;
        let rows =
            |from: f32, to: f32| Bounds::sized(corner + Vec2::Y * from, vec2(TILE, to - from));
        let (subject, own, air) = match [0, 1].map(|up| view.tile(tile.x, tile.y - up)) {
            [Tile::Solid | Tile::Platform, Tile::Air] => {
                (Subject::Footing, rows(0.0, DOT), rows(-DOT, 0.0))
            }
            [Tile::Hazard, Tile::Air] => (Subject::Hazard, rows(DOT, TILE), rows(0.0, DOT)),
            _ => return None,
        };
        let is_known = |area: Bounds| {
            view.fog
                .iter()
                .all(|fog| [area.min, area.max].iter().all(|at| fog.mist_at(*at).known == 1.0))
        };
        let is_covered = view.sprites.iter().any(|sprite| {
            sprite.layer == Layer::Fixture && sprite.at.distance(own.centre()) < 2.0 * TILE
        });
        if !is_near(own.joined(air), view) || !is_known(own.joined(air)) || is_covered {
            return None;
        }
        let behind: Vec<f32> = shot.within(air).map(|sample| sample.mean.luma()).collect();
        let behind = behind.iter().sum::<f32>() / behind.len() as f32;
        let apart = shot.within(own).map(|sample| (sample.ink - behind).abs());
        // A window's lip is a quarter as deep as a terminal's.
        let dots = if shot.side < DOT { 0.75 } else { 3.0 };
        Some((subject, own.centre(), reached_by(dots, shot, apart)))
    };
    let here = tile_at(view.grade.centre);
    grid(here - 5, here + 6).filter_map(margin).collect()
}

impl fmt::Display for Legibility {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const MOST_NAMED: usize = 12;
        for (subject, Tally { judged, least, failures }) in &self.0 {
            let (least, failed) = (least.unwrap_or(0.0), failures.len());
            writeln!(f, "{subject:?}: {failed} of {judged} fail; the least margin is {least:.2}")?;
            for (margin, case) in failures.iter().step_by(failed.div_ceil(MOST_NAMED).max(1)) {
                writeln!(f, "  {margin:.2} at {case}")?;
            }
        }
        Ok(())
    }
}
