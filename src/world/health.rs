//! Being hurt, dying and coming back.

use glam::Vec2;
use serde::Serialize;

use super::{Event, Place, World};
use crate::base::geometry::{Bounds, tile_of};
use crate::base::units::{TILE, Ticks};
use crate::content::room::Reward;
use crate::content::terrain::{Terrain, span};
use crate::content::{Content, Tile};
use crate::ghosts::memory::Ending;
use crate::model::character::Form;
use crate::model::options::Assist;

/// What the HUD has room for.
const MOST_HEARTS: u32 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Condition {
    Able,
    /// The short freeze of a hit. `thrown_back` ends it on safe ground.
    Reeling {
        left: Ticks,
        thrown_back: bool,
    },
    Dead {
        left: Ticks,
    },
}

#[derive(Clone, Debug, Serialize)]
pub struct Health {
    pub hp: u32,
    pub condition: Condition,
    /// How much longer nothing can hurt.
    pub safety: Ticks,
}

impl Health {
    pub fn with(hp: u32) -> Self {
        Self { hp, condition: Condition::Able, safety: 0 }
    }

    pub fn is_dead(&self) -> bool {
        matches!(self.condition, Condition::Dead { .. })
    }
}

impl World {
    /// How many of the beacons that have been found held `reward`.
    pub fn rewards(&self, reward: Reward, content: &Content) -> u32 {
        let held = content.beacons().filter(|beacon| beacon.reward == Some(reward));
        held.filter(|beacon| self.found.contains(&beacon.id)).count() as u32
    }

    pub fn health_shards(&self, content: &Content) -> u32 {
        self.story.shards.saturating_add(self.rewards(Reward::HealthShard, content))
    }

    pub fn max_hp(&self, content: &Content) -> u32 {
        let health = &content.tuning.health;
        let earned = self.health_shards(content) / health.shards_per_heart.0;
        health.hearts.0.saturating_add(earned).min(MOST_HEARTS)
    }

    /// Takes `damage` whatever the safety.
    pub fn hurt(&mut self, damage: u32, content: &Content) {
        if self.health.is_dead() || damage == 0 {
            return;
        }
        let tuning = &content.tuning.health;
        if !self.is_assisted(Assist::NoDamage) {
            self.health.hp = self.health.hp.saturating_sub(damage);
        }
        (self.fighter.act, self.fighter.tally) = (None, 0);
        self.events.push(Event::Hurt);
        if self.health.hp > 0 {
            self.health.safety = tuning.safety_time.ticks();
            self.health.condition =
                Condition::Reeling { left: tuning.freeze_time.ticks(), thrown_back: false };
        } else {
            self.end_visit(Ending::Died, content);
            self.forfeit(content);
            self.traces.deaths = self.traces.deaths.saturating_add(1);
            self.health.condition = Condition::Dead { left: tuning.death_time.ticks() };
            self.player.velocity = Vec2::ZERO;
            self.events.push(Event::Died);
        }
    }

    pub(super) fn recover(&mut self, content: &Content) {
        self.health.safety = self.health.safety.saturating_sub(1);
        match &mut self.health.condition {
            Condition::Able => {}
            Condition::Reeling { left, .. } | Condition::Dead { left } if *left > 1 => *left -= 1,
            Condition::Reeling { thrown_back, .. } => {
                if *thrown_back {
                    self.put_player_at(self.player.safe_ground, content);
                }
                self.health.condition = Condition::Able;
            }
            Condition::Dead { .. } => self.respawn(content),
        }
    }

    pub fn respawn(&mut self, content: &Content) {
        (self.health, self.form) = (Health::with(0), Form::Light);
        self.refresh(content);
        self.traces.slain.clear();
        self.enter(&self.respawn_point(content), content);
        self.events.push(Event::Respawned);
    }

    /// Fills health and Flow, and readies the armour.
    pub fn refresh(&mut self, content: &Content) {
        (self.health.hp, self.flow) = (self.max_hp(content), self.max_flow(content));
        self.fighter.ward_rest = 0;
    }

    pub fn respawn_point(&self, content: &Content) -> Place {
        let lantern = self.lantern.as_ref().filter(|place| place.exists_in(content));
        lantern.unwrap_or(&self.start).clone()
    }

    pub fn is_in_void(&self, content: &Content) -> bool {
        self.player.at.y > self.terrain().size().y + content.tuning.health.void_depth.px()
    }

    /// Standing on the room itself, and not on a step of light.
    pub fn is_on_footing(&self, content: &Content) -> bool {
        let (player, row) = (&self.player, tile_of(self.player.at.y));
        player.is_grounded()
            && player.at.y == row as f32 * TILE
            && player.columns(&content.tuning.body).any(|x| self.terrain().is_footing(x, row))
    }

    /// Whether both feet would be on footing that will stay there, well clear of hazards.
    pub fn is_safe_ground(&self, feet: Vec2, content: &Content) -> bool {
        let (tuning, terrain) = (&content.tuning.health, self.terrain());
        let (body, row) = (content.tuning.body.bounds(feet, self.player.low), tile_of(feet.y));
        let margin = Vec2::X * tuning.safe_ground_margin_px.0 as f32;
        feet.y == row as f32 * TILE
            && span(body.min.x, body.max.x).all(|x| terrain.is_footing(x, row))
            && terrain.gates_under(body.grown(Vec2::Y)).next().is_none()
            && !touches_hazard(body.grown(margin), terrain, tuning.hazard_height_px.0 as f32)
    }

    pub fn is_on_hazard(&self, content: &Content) -> bool {
        let height = content.tuning.health.hazard_height_px.0 as f32;
        touches_hazard(self.player.bounds(&content.tuning.body), self.terrain(), height)
    }

    pub(super) fn meet_dangers(&mut self, content: &Content) {
        let tuning = &content.tuning.health;
        let is_in_void = self.is_in_void(content);
        if is_in_void || self.is_on_hazard(content) {
            if is_in_void {
                self.hurt(self.health.hp, content);
            } else if self.health.safety == 0 {
                self.suffer(tuning.hazard_damage.0, content);
            }
            if !self.health.is_dead() {
                let left = tuning.freeze_time.ticks();
                self.health.condition = Condition::Reeling { left, thrown_back: true };
            }
        } else if self.player.is_grounded() && self.is_safe_ground(self.player.at, content) {
            self.player.safe_ground = self.player.at;
        }
    }
}

/// A hazard fills only the bottom of its tile, and a graze of its side is forgiven.
fn touches_hazard(bounds: Bounds, terrain: &Terrain, height: f32) -> bool {
    const GRAZE: f32 = 4.0;
    terrain.tiles_under(bounds).any(|(column, row, tile)| {
        let base = Vec2::new(column as f32 + 0.5, row as f32 + 1.0) * TILE;
        let points = Bounds::standing(base, Vec2::new(TILE - 2.0 * GRAZE, height));
        tile == Tile::Hazard && bounds.overlaps(points)
    })
}
