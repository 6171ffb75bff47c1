//! Fighting, by what the screen shows: enemies in sight, their warnings, and the perches.

use std::collections::VecDeque;

use glam::Vec2;

use super::keyboard::BotPlayer;
use crate::base::geometry::{Bounds, tile_of};
use crate::base::ids::EnemyKey;
use crate::base::units::{TICK, TILE};
use crate::content::{Content, Tile};
use crate::model::action::Action;
use crate::model::character::Form;
use crate::model::gear::Ability;
use crate::observe::battle;
use crate::scene::battle::Perch;
use crate::sim::enemies::Enemy;
use crate::sim::world::World;

/// Half the body, and a margin for what it misjudges.
const BERTH: f32 = 26.0;
const SWING: f32 = 56.0;

/// How it chooses the next perch in the Habit's arena.
#[derive(Clone, Copy, PartialEq)]
pub enum Perching {
    /// To and fro along the floor.
    Repeated,
    Varied,
}

struct Fight {
    perching: Perching,
    tick: u32,
    /// The way that it has run on each tick that it has yet to see.
    steps: VecDeque<f32>,
    running: f32,
    /// Zones that it has been warned of, and until when it keeps out of them.
    feared: Vec<(Bounds, u32)>,
    /// The middle of the perch that it is bound for, and when it set off.
    perch: Option<(Vec2, u32)>,
    heading: f32,
    keys: Vec<Action>,
}

/// Until one of the two falls, or `ticks` have passed.
pub fn fight(player: &mut BotPlayer, foe: EnemyKey, perching: Perching, ticks: u32) {
    let (steps, feared, keys) = Default::default();
    let mut fight =
        Fight { perching, tick: 0, steps, running: 0.0, feared, perch: None, heading: 1.0, keys };
    let room = player.view().room.id().clone();
    while fight.tick < ticks
        && !player.view().avatar.health.is_dead()
        && *player.view().room.id() == room
    {
        let Some(enemy) = player.view().room.battle.enemy(foe) else { break };
        fight.tick += 1;
        fight.think(player.view(), enemy);
        fight.steps.push_back(fight.running);
        fight.steps.drain(..fight.steps.len().saturating_sub(player.late()));
        player.tick(&std::mem::take(&mut fight.keys));
    }
    player.stop();
}

impl Fight {
    fn think(&mut self, view: &World, enemy: &Enemy) {
        let content = Content::shipped();
        // It cannot see where it is, but it knows which keys it has pressed.
        let stride = content.tuning.speed.of(view.avatar.player.stance()).px_per_second() * TICK;
        let feet = view.avatar.player.at + Vec2::X * self.steps.iter().sum::<f32>() * stride;
        let (foe, perches) = (enemy.bounds(), crate::observe::habit::perches(view, content));
        let goal = match perches.is_empty() {
            true => self.choose_ground(view, feet, foe),
            false => self.choose_perch(view, &perches, feet),
        };
        self.run_to(goal, feet.x);
        let is_guarded = battle::boss_bar(view, content).is_some_and(|bar| bar.is_guarded);
        // Or it would bounce on the foe's head for ever.
        let would_rebound =
            view.profile.kit.can(Ability::Rebound) && !view.avatar.player.is_grounded();
        if self.running != 0.0 || enemy.is_buried() || is_guarded || would_rebound {
            return;
        }
        let gap = (foe.min.x - feet.x).max(feet.x - foe.max.x);
        // Each hit warms a perch, so there it had better be a heavy one.
        let is_haunted = !perches.is_empty();
        let can_cast = view.profile.kit.can(Ability::Bolt)
            && view.avatar.flow > 0.25 * view.profile.capacity(content).flow;
        if view.avatar.form == Form::Shade && !enemy.is_alert() && self.tick % 30 == 1 {
            self.keys.push(Action::Form);
        } else if gap < SWING && foe.max.y > feet.y - SWING && !(can_cast && is_haunted) {
            self.keys.extend(self.tick.is_multiple_of(4).then_some(Action::Strike));
        } else if self.tick.is_multiple_of(30) && can_cast {
            let is_behind = (foe.centre().x - feet.x) * view.avatar.player.facing.sign() < 0.0;
            let turn = if foe.min.x > feet.x { Action::FaceRight } else { Action::FaceLeft };
            self.keys.extend(is_behind.then_some(turn).into_iter().chain([Action::Bolt]));
        }
    }

    fn run_to(&mut self, goal: f32, x: f32) {
        let slack = if self.running == 0.0 { 12.0 } else { 4.0 };
        let way = if (goal - x).abs() < slack { 0.0 } else { (goal - x).signum() };
        if way != self.running {
            let run = if way < 0.0 { Action::Left } else { Action::Right };
            self.keys.extend((self.running != 0.0).then_some(Action::Down));
            self.keys.extend((way != 0.0).then_some(run));
            self.running = way;
        }
    }

    /// The nearest safe place if it is in danger, and otherwise the safe place nearest to the foe.
    fn choose_ground(&mut self, view: &World, feet: Vec2, foe: Bounds) -> f32 {
        let warnings = battle::warnings(view, Content::shipped());
        self.feared.retain(|(zone, until)| {
            *until > self.tick && warnings.iter().all(|each| each.bounds != *zone)
        });
        for warning in &warnings {
            // A shot is still on its way after its line has gone.
            let is_line = warning.progress < 1.0 && warning.bounds.size().y < 20.0;
            self.feared.push((warning.bounds, self.tick + if is_line { 30 } else { 1 }));
        }
        let is_level = |zone: &&Bounds| zone.max.y > feet.y - 48.0 && zone.min.y < feet.y;
        let zones = || self.feared.iter().map(|(zone, _)| zone).filter(is_level);
        let is_safe =
            |x: &f32| zones().all(|zone| *x < zone.min.x - BERTH || *x > zone.max.x + BERTH);
        let floor = view.terrain().ground_below(feet - Vec2::Y).map_or(feet.y, |ground| ground.y);
        let is_open = |x: &f32| {
            let (terrain, row) = (view.terrain(), tile_of(floor));
            [x - 14.0, x + 14.0].map(tile_of).into_iter().all(|column| {
                !matches!(terrain.tile(column, row - 1), Tile::Solid | Tile::Hazard)
                    && terrain.is_footing(column, row)
            })
        };
        let outward = |way: f32| {
            (1..80).map(move |step| feet.x + way * step as f32 * 6.0).take_while(is_open)
        };
        if !is_safe(&feet.x) {
            let exits = [-1.0, 1.0]
                .into_iter()
                .filter_map(|way| outward(way).find(is_safe).map(|x| x + way * 14.0));
            let distance = |x: &f32| (x - feet.x).abs();
            return exits.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(feet.x);
        }
        let beside = feet.x.clamp(foe.min.x - 30.0, foe.max.x + 30.0);
        let way = outward((beside - feet.x).signum()).take_while(is_safe);
        // What is out of reach is followed only as near as a bolt needs.
        let short_by = if foe.max.y > feet.y - SWING { 0.0 } else { 5.0 * TILE };
        let wanted = (beside - feet.x).abs() - short_by;
        way.take_while(|x| (x - feet.x).abs() <= wanted).last().unwrap_or(feet.x)
    }

    /// Both routes stay as long on each perch, and leave one early when it is threatened.
    fn choose_perch(&mut self, view: &World, perches: &[Perch], feet: Vec2) -> f32 {
        const STAY: u32 = 105;
        const SETTLED: u32 = 65;
        let warnings = battle::warnings(view, Content::shipped());
        let is_threatened = |at: Vec2| {
            let mut zones = warnings.iter().map(|warning| warning.bounds);
            zones.any(|zone| zone.max.y == at.y && (zone.min.x..zone.max.x).contains(&at.x))
        };
        let stays = |(middle, since): &(Vec2, u32)| {
            self.tick - since < if is_threatened(*middle) { SETTLED } else { STAY }
        };
        if let Some((middle, _)) = self.perch.filter(stays) {
            return middle.x;
        }
        let way_to = |perch: &Perch| perch.edge.centre() - feet;
        let floor = perches.iter().map(|perch| perch.edge.min.y).fold(0.0, f32::max);
        let is_next = |perch: &&Perch| match way_to(perch).abs().to_array() {
            [across, 0.0] => (64.0..190.0).contains(&across),
            [across, up] => across < 116.0 && up < 100.0,
        };
        let next = || perches.iter().filter(is_next);
        let onward = |heading: f32| {
            next().find(|perch| perch.edge.min.y == floor && way_to(perch).x * heading > 0.0)
        };
        let chosen = match self.perching {
            Perching::Varied => {
                let risk =
                    |perch: &Perch| perch.warmth + f32::from(is_threatened(feet + way_to(perch)));
                next().min_by(|a, b| risk(a).total_cmp(&risk(b)))
            }
            Perching::Repeated => onward(self.heading).or(onward(-self.heading)),
        };
        let Some(way) = chosen.map(way_to) else { return feet.x };
        if way.y > 0.0 {
            self.keys.push(Action::Down);
        } else if way.y < 0.0 || feet.y < floor {
            self.keys.push(Action::Jump);
        }
        (self.perch, self.heading) = (Some((feet + way, self.tick)), way.x.signum());
        feet.x + way.x
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tools::bot::keyboard::Keyboard;
    use crate::tools::bot::walker::Walker;

    const BOLT: &str = "abilities = ['bolt']";

    fn tempered_bolt(level: u32) -> String {
        format!("{BOLT}\nsmith = {{ spell = 'bolt', level = {level} }}")
    }

    /// The moment at which the boss or the bot fell. The bot sees a quarter of a second late.
    fn duel(room: &str, kit: &str, perching: Perching) -> World {
        let keys = format!("room = '{room}'\n{kit}");
        let mut player = Walker::in_scenario(&keys, Keyboard::PressOnly { late: 15 }).player;
        fight(&mut player, EnemyKey(0), perching, 5 * 3600);
        println!("{room}: {} s, {} hearts left", player.ticks / 60, player.view().avatar.health.hp);
        player.view().clone()
    }

    fn assert_wins(room: &str, kit: &str) {
        let end = duel(room, kit, Perching::Varied);
        assert!(end.room.battle.enemies.is_empty() && !end.avatar.health.is_dead(), "{room}");
    }

    #[test]
    fn a_bot_that_sees_the_game_late_beats_the_dredger() {
        assert_wins("dry-dock", "");
        assert_wins("dredger-hard", BOLT);
    }

    #[test]
    fn a_bot_that_sees_the_game_late_beats_sky_terror() {
        assert_wins("belfry", BOLT);
        assert_wins("sky-terror-hard", BOLT);
    }

    #[test]
    fn varying_the_route_beats_the_habit_and_repeating_one_loses() {
        assert_wins("rehearsal", &tempered_bolt(2));
        assert_wins("habit-hard", &tempered_bolt(3));
        let end = duel("rehearsal", &tempered_bolt(2), Perching::Repeated);
        assert!(end.avatar.health.is_dead() && end.room.battle.enemies[0].hp > 20);
    }
}
