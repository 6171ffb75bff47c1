//! The few things that the bot can think of doing in a fight, and the keys for each.

use super::foresight::Foresight;
use super::luring::{lie_down, lure};
use crate::base::geometry::{Bounds, Facing};
use crate::base::ids::EnemyKey;
use crate::base::units::{TILE, Ticks};
use crate::content::Content;
use crate::content::enemies::Defence;
use crate::content::gear::Stat;
use crate::model::action::Action;
use crate::model::gear::{Ability, Spell};
use crate::sim::combat::strikes::swing;
use crate::sim::enemies::{Enemy, Means};
use crate::sim::world::trial::Trial;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    /// So many tiles from where it stands.
    Aside(f32),
    /// Where a blow on its foe would land.
    Foe,
    Overhead,
    /// Lying flat where it is.
    Flat,
    /// Whatever it takes to lay its foe open with the fairy.
    Lure,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tactic {
    pub goal: Goal,
    /// Each is pressed on its tick.
    pub keys: &'static [(Ticks, Action)],
}

const JUMP: &[(Ticks, Action)] = &[(0, Action::Jump)];
const LATE_JUMP: &[(Ticks, Action)] = &[(10, Action::Jump)];
const TWO_JUMPS: &[(Ticks, Action)] = &[(0, Action::Jump), (20, Action::Jump)];
const DASH: &[(Ticks, Action)] = &[(5, Action::Dash)];
const JUMP_AND_DASH: &[(Ticks, Action)] = &[(0, Action::Jump), (16, Action::Dash)];
const DROP: &[(Ticks, Action)] = &[(1, Action::Down)];

pub const HEAL: Tactic = Tactic { goal: Goal::Aside(0.0), keys: &[(2, Action::Heal)] };

pub const LIE: Tactic = Tactic { goal: Goal::Flat, keys: &[] };
pub const LURE: Tactic = Tactic { goal: Goal::Lure, keys: &[] };

/// The plainest come first.
pub fn attacks() -> impl Iterator<Item = Tactic> {
    let ways = [&[][..], DASH, JUMP, DROP, TWO_JUMPS].map(|keys| Tactic { goal: Goal::Foe, keys });
    let from_above = [JUMP, &[]].map(|keys| Tactic { goal: Goal::Overhead, keys });
    ways.into_iter().chain(from_above)
}

pub fn escapes() -> impl Iterator<Item = Tactic> {
    let all = |tiles: &'static [f32], keys: &'static [&'static [(Ticks, Action)]]| {
        keys.iter().flat_map(move |keys| {
            tiles.iter().map(move |tiles| Tactic { goal: Goal::Aside(*tiles), keys })
        })
    };
    all(&[0.0, -1.7, 1.7, -3.5, 3.5, -7.0, 7.0], &[&[]])
        .chain(all(&[0.0, -2.5, 2.5, -5.0, 5.0], &[JUMP]))
        .chain(all(&[0.0], &[LATE_JUMP, DROP, TWO_JUMPS]))
        .chain(all(&[-6.0, 6.0], &[DASH, JUMP_AND_DASH]))
}

/// Where to stand to strike it: on the near side, or at its back if its front is shielded.
pub fn station(foe: &Enemy, x: f32) -> f32 {
    let side = match foe.defences().contains(&Defence::Front) {
        true => -foe.facing.sign(),
        false => (x - foe.at.x).signum(),
    };
    foe.at.x + side * (foe.kind.size.x / 2.0 + if foe.kind.prickly { 1.6 } else { 1.1 } * TILE)
}

/// What sets it running toward `x`, if it is not already.
pub fn keys_toward(x: f32, head: &Foresight) -> Vec<Action> {
    match Facing::of(x - head.trial.avatar.player.at.x) {
        way if way == head.fingers.heading() => Vec::new(),
        Some(Facing::Left) => vec![Action::Left],
        _ => vec![Action::Right],
    }
}

impl Tactic {
    /// What to press on its `tick`, having begun at `from`. It strikes and casts whenever it can.
    pub fn presses(self, tick: Ticks, from: f32, foe: EnemyKey, head: &Foresight) -> Vec<Action> {
        let (trial, x) = (&head.trial, head.trial.avatar.player.at.x);
        let foe = trial.room.battle.enemy(foe);
        let goal = match (self.goal, foe) {
            (Goal::Lure, Some(foe)) => return lure(foe, head),
            _ if trial.avatar.is_scouting() => return vec![Action::Scout],
            (Goal::Flat, _) if head.fingers.is_running() => {
                return vec![Action::Left, Action::Down];
            }
            (Goal::Flat, _) => return lie_down(head),
            (Goal::Aside(tiles), _) => from + tiles * TILE,
            (Goal::Foe, Some(foe)) => station(foe, x),
            (Goal::Overhead, Some(foe)) => foe.at.x,
            (_, None) => x,
        };
        let slack = if head.fingers.is_running() { 10.0 } else { 18.0 };
        let way = Facing::of(goal - x).filter(|_| (goal - x).abs() > slack);
        let mut keys = match way {
            None if head.fingers.is_running() => vec![Action::Left, Action::Down],
            Some(side) if tick == 0 || head.fingers.heading() != way => {
                vec![if side == Facing::Left { Action::Left } else { Action::Right }]
            }
            _ => Vec::new(),
        };
        keys.extend((way.is_some() && trial.avatar.player.is_ducking).then_some(Action::Up));
        keys.extend(self.keys.iter().filter(|(at, _)| *at == tick).map(|(_, key)| *key));
        if self != HEAL && trial.avatar.fighter.act.is_none() && tick.is_multiple_of(3) {
            keys.extend(foe.and_then(|foe| spell(foe, trial)).or_else(|| self.blow(way, trial)));
        }
        keys
    }

    fn blow(self, way: Option<Facing>, trial: &Trial) -> Option<Action> {
        let (player, rules) = (&trial.avatar.player, &Content::shipped().combat);
        let mut enemies = trial.room.battle.enemies.iter().filter(|enemy| !enemy.is_buried());
        let sides = way.map_or([Facing::Left, Facing::Right], |side| [side; 2]);
        let is_met =
            |body: Bounds| sides.iter().any(|side| swing(player, *side, rules).overlaps(body));
        let is_below = |body: Bounds| {
            (body.centre().x - player.at.x).abs() < body.size().x / 2.0 + TILE
                && (0.0..2.0 * TILE).contains(&(body.min.y - player.at.y))
        };
        if self.goal == Goal::Overhead {
            let key = if trial.kit.can(Ability::Rebound) { Action::Strike } else { Action::Slam };
            return enemies.any(|enemy| is_below(enemy.bounds())).then_some(key);
        }
        let mut shots = trial.room.battle.dangers.shots.iter().filter(|shot| shot.can_be_parried);
        let lands = enemies
            .any(|enemy| is_met(enemy.bounds()) && enemy.turns(Means::Swing, player.at).is_none());
        (trial.avatar.fighter.strike_rest == 0
            && (lands || shots.any(|shot| is_met(shot.missile.bounds()))))
        .then_some(Action::Strike)
    }
}

fn spell(foe: &Enemy, trial: &Trial) -> Option<Action> {
    let (avatar, rules) = (&trial.avatar, &Content::shipped().combat);
    let stat = |stat| avatar.stat(stat, &trial.kit, rules);
    let marked = trial.room.battle.marked_by(&avatar.attention).filter(|own| !own.is_buried())?;
    let favours_tether = trial.kit.tempered == Some(Spell::Tether);
    let is_worth_tying = marked.key == foe.key
        && !foe.kind.is_boss()
        && foe.tether().is_none()
        && (foe.kind.armoured || (foe.hp > 2 && favours_tether))
        && foe.hp as f32 <= stat(Stat::TetherThreshold)
        && avatar.player.is_within(rules.tether.reach, foe.at);
    let is_worth_a_bolt = marked.turns(Means::Bolt, avatar.player.at).is_none()
        && avatar.fighter.bolt_rest == 0
        && (!favours_tether
            || marked.turns(Means::Swing, avatar.player.at).is_some()
            || marked.kind.is_boss())
        && trial
            .room
            .battle
            .active_mechanic()
            .is_none_or(|(_, own)| own.clone().admit_blow(1, rules).is_ok());
    match (trial.kit.can(Ability::Tether), trial.kit.can(Ability::Bolt)) {
        (true, _) if is_worth_tying && avatar.flow >= stat(Stat::TetherCost) => {
            Some(Action::Tether)
        }
        (_, true) if is_worth_a_bolt && avatar.flow >= stat(Stat::BoltCost) => Some(Action::Bolt),
        _ => None,
    }
}
