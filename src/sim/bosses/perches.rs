//! The Habit's mechanic: perches that warm as they are used, and what it learns from them.

use std::collections::BTreeMap;

use glam::Vec2;

use crate::base::geometry::Bounds;
use crate::base::units::{TICK, TILE, Ticks};
use crate::content::Tile;
use crate::content::combat::HabitRules;
use crate::content::terrain::Terrain;
use crate::model::character::Refusal;
use crate::sim::player::body::Player;

#[derive(Clone, Debug)]
pub struct WarmPerch {
    /// Its top edge, which has no height.
    pub edge: Bounds,
    /// From 0 to 1.
    pub warmth: f32,
    /// How often the player has gone from here to each other perch.
    onward: BTreeMap<usize, u32>,
}

#[derive(Clone, Debug)]
pub struct Perches {
    pub perches: Vec<WarmPerch>,
    /// The one that the player stands on, or last stood on.
    current: Option<usize>,
    /// Until it can be hurt at all.
    pub learning: Ticks,
    /// Until staying on a perch that was cold can turn it warm.
    grace: Ticks,
}

impl WarmPerch {
    pub fn is_cold(&self, rules: &HabitRules) -> bool {
        self.warmth < rules.cold_below.0
    }

    /// One that is cold stays so.
    fn warm_gently(&mut self, by: f32, rules: &HabitRules) {
        let room = if self.is_cold(rules) { (rules.cold_below.0 - self.warmth) / 2.0 } else { by };
        self.warm(by.min(if room > 0.001 { room } else { 0.0 }));
    }

    fn warm(&mut self, by: f32) {
        self.warmth = (self.warmth + by).clamp(0.0, 1.0);
    }
}

impl Perches {
    /// Every stretch of footing is a perch, and a long one is several.
    pub fn new(terrain: &Terrain, rules: &HabitRules) -> Self {
        let mut perches = Vec::new();
        let columns: Vec<i32> = (0..terrain.columns).collect();
        for row in 0..terrain.rows {
            let bears =
                |x: &i32| terrain.is_footing(*x, row) && terrain.tile(*x, row - 1) == Tile::Air;
            for stretch in columns.split(|x| !bears(x)).filter(|stretch| !stretch.is_empty()) {
                let pieces = stretch.len().div_ceil(rules.widest_perch.0 as usize);
                let size = Vec2::X * stretch.len() as f32 * TILE / pieces as f32;
                let corner = Vec2::new(stretch[0] as f32, row as f32) * TILE;
                perches.extend((0..pieces).map(|piece| WarmPerch {
                    edge: Bounds::sized(corner + size * piece as f32, size),
                    warmth: 0.0,
                    onward: BTreeMap::new(),
                }));
            }
        }
        Self { perches, current: None, grace: 0, learning: rules.learning_time.ticks() }
    }

    pub(super) fn tick(&mut self, player: &Player, rules: &HabitRules) {
        (self.learning, self.grace) =
            (self.learning.saturating_sub(1), self.grace.saturating_sub(1));
        let under = self.perch_under(player);
        if let Some(to) = under.filter(|_| under != self.current) {
            self.grace = rules.grace_time.ticks();
            self.perches[to].warm_gently(rules.arriving.0, rules);
            if let Some(from) = self.current.replace(to) {
                *self.perches[from].onward.entry(to).or_default() += 1;
            }
        }
        for (index, perch) in self.perches.iter_mut().enumerate() {
            // Hopping on the spot is still staying there.
            match Some(index) == self.current {
                true if self.grace > 0 => perch.warm_gently(rules.standing.0 * TICK, rules),
                true => perch.warm(rules.standing.0 * TICK),
                false => perch.warm(-rules.cooling.0 * TICK),
            }
        }
    }

    /// Lets a blow through only from a cold perch, and warms that perch for it.
    pub fn admit_blow(&mut self, damage: u32, rules: &HabitRules) -> Result<(), Refusal> {
        match self.current.map(|index| &mut self.perches[index]) {
            _ if self.learning > 0 => Err(Refusal::Learning),
            Some(perch) if perch.is_cold(rules) => {
                perch.warm(rules.hitting.0 + rules.hurting.0 * damage as f32);
                Ok(())
            }
            _ => Err(Refusal::TooWarm),
        }
    }

    /// Where it expects the player: the warmest perch, then the one that they most often go to
    /// from where they are, then the next warmest.
    pub(super) fn expectations(&self, count: usize, height: f32) -> Vec<Bounds> {
        let mut order: Vec<usize> =
            (0..self.perches.len()).filter(|index| self.perches[*index].warmth > 0.0).collect();
        order.sort_by(|a, b| self.perches[*b].warmth.total_cmp(&self.perches[*a].warmth));
        let onward = self.current.into_iter().flat_map(|index| &self.perches[index].onward);
        let usual = onward.max_by_key(|(_, times)| **times).map(|(to, _)| *to);
        if let Some(usual) = usual.filter(|usual| order.first().is_some_and(|first| first != usual))
        {
            order.retain(|index| *index != usual);
            order.insert(1, usual);
        }
        let zone = |index: usize| {
            let edge = self.perches[index].edge;
            Bounds { min: edge.min - Vec2::Y * height, ..edge }
        };
        order.into_iter().take(count).map(zone).collect()
    }

    fn perch_under(&self, player: &Player) -> Option<usize> {
        let gap = |perch: &WarmPerch| {
            (perch.edge.min.x - player.at.x).max(player.at.x - perch.edge.max.x)
        };
        let level = self.perches.iter().enumerate().filter(|(_, perch)| {
            player.is_grounded() && perch.edge.min.y == player.at.y && gap(perch) < TILE / 2.0
        });
        level.min_by(|(_, a), (_, b)| gap(a).total_cmp(&gap(b))).map(|(index, _)| index)
    }
}
