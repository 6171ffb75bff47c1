//! Where the view is. It depends on the size of the screen, so it is no part of the simulation.

use glam::Vec2;

use super::landing::Flight;
use crate::base::geometry::{Bounds, approach, smoothstep, tile_of};
use crate::base::units::{TICK, TILE, Ticks};
use crate::content::terrain::Terrain;
use crate::content::{Content, tuning};
use crate::sim::enemies::Enemy;
use crate::sim::player::body::Player;
use crate::sim::world::World;

#[derive(Clone, Debug)]
pub struct Camera {
    /// -1 to 1: how far the view leads to the left or the right.
    lead: f32,
    /// The height of the last footing, which the view keeps to through a jump.
    anchor: f32,
    height: f32,
    /// The lowest level that has to be in view: that of the footing that the player would land on.
    lowest: f32,
    /// The level of the footing that they last left.
    left: f32,
    last_feet: f32,
    /// 0 to 1.
    looking_down: f32,
    at_ledge: Ticks,
}

impl Camera {
    pub fn settled_on(player: &Player) -> Self {
        let height = player.at.y;
        Self {
            lead: player.facing.sign(),
            anchor: height,
            height,
            lowest: height,
            left: height,
            last_feet: height,
            looking_down: 0.0,
            at_ledge: 0,
        }
    }

    /// On a player who has been put back, and still leading the same way.
    pub fn put_back(&self, player: &Player) -> Self {
        Self { lead: self.lead, ..Self::settled_on(player) }
    }

    /// `threats` is kept in view as far as the lead allows.
    pub fn follow(
        &mut self,
        player: &Player,
        threats: Option<Threats>,
        flight: Option<Flight>,
        terrain: &Terrain,
        tuning: &tuning::Camera,
    ) {
        self.swing(player, threats, flight, tuning);
        let feet = player.at.y;
        let plunging =
            feet > self.anchor && player.velocity.y > 0.0 && has_drop(terrain, player.at, tuning);
        if flight.is_none() {
            self.left = feet;
        }
        // A rise that will lose sight of the ground anyway is better spent looking up.
        let soars = flight.filter(|flight| {
            let height = flight.landing.y.min(self.left) - flight.top;
            flight.top < feet && (flight.is_lifted || height > tuning.soars_beyond.px())
        });
        self.anchor = match (flight, soars) {
            (_, Some(flight)) => (feet + TILE / 2.0).max(flight.top + tuning.least_above.px()),
            (Some(_), None) => self.anchor.clamp(feet, feet + tuning.rise_slack.px()),
            (None, _) => feet,
        };
        let pull = tuning.follow_time.per_tick().min(1.0);
        let level = self.anchor
            + threats.map_or(0.0, |it| (it.floor - self.anchor).clamp(-it.rise, it.depth));
        // Soaring, it keeps pace with the player as well as closing on them.
        let fallen = feet - std::mem::replace(&mut self.last_feet, feet);
        let pace = soars.map_or(0.0, |_| (-fallen).max(0.0));
        self.height =
            approach(self.height, level, ((level - self.height).abs() * pull).max(1.0) + pace);

        self.height = self.height.max(feet - TILE);
        let slight = self.left + tuning.slight_drop.px();
        let level = match flight.filter(|_| soars.is_none()) {
            // On the way up, the ledges above matter more than a drop below.
            Some(flight) if flight.top < feet => flight.landing.y.min(slight.max(feet)),
            // A drop may yet be steered, so a little more is shown than it needs.
            Some(flight) if flight.landing.y > slight => flight.deepest + TILE,
            Some(flight) => flight.landing.y,
            None => feet,
        };
        self.keep_in_view(level, feet, fallen.max(0.0), tuning);

        let ahead = player.at + Vec2::X * player.facing.sign() * TILE;
        let peering =
            player.is_grounded() && player.velocity.x == 0.0 && has_drop(terrain, ahead, tuning);
        self.at_ledge = if peering { self.at_ledge.saturating_add(1) } else { 0 };
        let descending = (player.is_climbing() || player.is_swimming()) && player.velocity.y > 0.0;
        let peers = threats.is_none() && self.at_ledge > tuning.look_down_wait.ticks();
        let look = (plunging && level == self.anchor) || descending || peers;
        self.looking_down =
            approach(self.looking_down, f32::from(look), tuning.look_down_wait.per_tick());
    }

    fn swing(
        &mut self,
        player: &Player,
        threats: Option<Threats>,
        flight: Option<Flight>,
        tuning: &tuning::Camera,
    ) {
        // Only a moving player swings the view, so a turn on the spot does not.
        let is_moving = player.velocity.x * player.facing.sign() > 0.0;
        let leaps = is_moving
            && flight
                .is_some_and(|flight| (flight.landing.x - player.at.x).abs() > tuning.leap.px());
        let lead = match threats {
            Some(threats) => ((threats.middle - player.at.x) / tuning.lead.px()).clamp(-1.0, 1.0),
            None if is_moving => player.facing.sign(),
            None => self.lead,
        };
        let is_behind = |lead: f32| leaps && lead * player.facing.sign() < 0.0;
        let haste = if is_behind(self.lead) { tuning.leap_haste.0 as f32 } else { 1.0 };
        let lead = if is_behind(lead) { 0.0 } else { lead };
        self.lead = approach(self.lead, lead, haste * 2.0 * tuning.lead_time.per_tick());
    }

    /// The view goes down quickly, and comes back slowly so that a run of jumps does not shake it.
    fn keep_in_view(&mut self, level: f32, feet: f32, fallen: f32, tuning: &tuning::Camera) {
        let (pull, deepest) =
            (tuning.follow_time.per_tick().min(1.0), feet + tuning.soars_beyond.px());
        let level = level.min(deepest + TILE);
        self.lowest =
            self.lowest.max(level.min(self.height + tuning.least_below.px())).min(deepest + TILE);
        let step = match level - self.lowest {
            gap if gap > 0.0 => {
                (gap * 3.0 * pull).min(tuning.landing_speed.px_per_second() * TICK) + fallen
            }
            gap => (-gap * pull / 4.0).min(tuning.return_speed.px_per_second() * TICK),
        };
        self.lowest = approach(self.lowest, level, step.max(1.0));
    }

    /// The top left corner of a view of `size`.
    pub fn corner(
        &self,
        focus: Vec2,
        size: Vec2,
        terrain: &Terrain,
        tuning: &tuning::Camera,
    ) -> Vec2 {
        let lead = self.lead * tuning.lead.px().min(size.x / 4.0);
        let look =
            smoothstep(0.0, 1.0, self.looking_down) * tuning.look_down.px().min(size.y / 3.0);
        let level = self.height - size.y * tuning.feet_from_top.0;
        let lowered = (level + look).max(self.lowest + tuning.landing_margin.px() - size.y);
        let lowered = lowered.min(focus.y - tuning.headroom.px().min(size.y / 3.0));
        let top = level.max(lowered).min(focus.y - tuning.least_above.px());
        let wanted = Vec2::new(focus.x + lead - size.x / 2.0, top);
        let spare = terrain.size() - size;
        let within = |wanted: f32, spare: f32| {
            if spare < 0.0 { spare / 2.0 } else { wanted.clamp(0.0, spare) }
        };
        let y = if terrain.roofed { within(wanted.y, spare.y) } else { wanted.y.min(spare.y) };
        Vec2::new(within(wanted.x, spare.x), y)
    }
}

/// What a fight needs to have in view.
#[derive(Clone, Copy)]
pub struct Threats {
    /// Half-way between the outermost fighters.
    middle: f32,
    /// The lowest footing that matters, and how far below the player's the view may go for it.
    floor: f32,
    depth: f32,
    /// How far above it, in an arena that is framed whole.
    rise: f32,
}

impl Threats {
    pub fn of(world: &World, content: &Content) -> Option<Self> {
        let (player, tuning) = (world.avatar.player.at, &content.tuning.camera);
        let is_near = |enemy: &&Enemy| {
            enemy.is_alert() && enemy.at.distance(player) <= tuning.frames_within.px()
        };
        let near = world
            .room
            .battle
            .enemies
            .iter()
            .filter(is_near)
            .map(Enemy::bounds)
            .reduce(Bounds::joined)?;
        let middle = near.joined(Bounds::sized(player, Vec2::ZERO)).centre().x;
        Some(match super::habit::arena_floor(world) {
            Some(floor) => Self { middle, floor, depth: 2.0 * tuning.look_down.px(), rise: TILE },
            None => Self { middle, floor: near.max.y, depth: tuning.look_down.px(), rise: 0.0 },
        })
    }
}

fn has_drop(terrain: &Terrain, from: Vec2, tuning: &tuning::Camera) -> bool {
    let (column, row) = (tile_of(from.x), tile_of(from.y));
    !(row..row + tuning.ledge_drop.0 as i32).any(|row| terrain.is_footing(column, row))
}
