//! Fighting. Six times a second the bot tries a few tactics in its head, from what it last saw and
//! the keys that it has pressed since, and carries on with the best.

use std::collections::VecDeque;

use glam::Vec2;

use super::foresight::Foresight;
use super::keyboard::BotPlayer;
use super::luring::takes_luring;
use super::tactics::{self, Goal, HEAL, LIE, LURE, Tactic};
use super::walker::IS_TRACED;
use crate::base::ids::EnemyKey;
use crate::base::scatter::scatter;
use crate::base::units::{TICKS_PER_SECOND, TILE, Ticks};
use crate::content::Content;
use crate::input::press_only::PressOnly;
use crate::model::action::Action;
use crate::model::character::Form;
use crate::model::gear::Ability;
use crate::model::options::RunMode;
use crate::sim::bosses::Mechanic;
use crate::sim::world::World;

const BETWEEN_THOUGHTS: Ticks = 10;
/// In ticks.
const LONGEST_FUMBLE: f32 = 14.0;
const LOOKS_AHEAD: Ticks = 52;
/// With no blow landed for this long, it tries something else.
const PATIENCE: Ticks = 8 * TICKS_PER_SECOND;

/// What each is worth, beside a tile of distance from where it wants to be.
const AN_HP: f32 = 12.0;
const A_HEART: f32 = 400.0;
const A_WARM_PERCH: f32 = 14.0;

#[derive(Default)]
struct Fight {
    /// The keys of each tick that it has yet to see, and its fingers as they were before those.
    unseen: VecDeque<Vec<Action>>,
    fingers: PressOnly,
    planned: VecDeque<Vec<Action>>,
    /// Since the enemies last lost any HP.
    fruitless: Ticks,
}

struct Outcome {
    worth: f32,
    is_hurt: bool,
    damage: u32,
    presses: Vec<Vec<Action>>,
}

/// Until `foe` names nobody, the bot falls, or `ticks` have passed.
pub fn fight(player: &mut BotPlayer, foe: impl Fn(&World) -> Option<EnemyKey>, ticks: Ticks) {
    let (mut fight, room) = (Fight::default(), player.view().room.id().clone());
    let hp = |view: &World| view.room.battle.enemies.iter().map(|enemy| enemy.hp).sum::<u32>();
    for _ in 0..ticks {
        let view = player.view();
        let is_over =
            view.avatar.health.is_dead() || *view.room.id() != room || view.staging.is_some();
        let Some(foe) = foe(view).filter(|_| !is_over) else { break };
        if fight.planned.is_empty() {
            let seldom = if player.is_clumsy { 3 } else { 1 };
            fight.think(view, foe, seldom * BETWEEN_THOUGHTS);
            if *IS_TRACED {
                let (own, boss) = (&view.avatar, view.room.battle.enemy(foe));
                let foe =
                    boss.map(|foe| (foe.at.x / TILE, foe.hp, foe.attack().map(|own| &own.0.name)));
                let (at, fairy) = (own.player.at / TILE, own.fairy.at / TILE);
                let (hp, flow, keys) = (own.health.hp, own.flow, fight.planned.iter().flatten());
                let keys: Vec<_> = keys.collect();
                println!("{} {at:.1} {fairy:.1} {hp} {flow:.0} {foe:?} {keys:?}", player.ticks);
            }
            let fumble = f32::from(player.is_clumsy) * LONGEST_FUMBLE * scatter(player.ticks, 0, 0);
            (0..fumble as u32).for_each(|_| fight.planned.push_front(Vec::new()));
        }
        let (keys, before) = (fight.planned.pop_front().unwrap_or_default(), hp(view));
        let posture = view.avatar.posture();
        player.tick(&keys);
        fight.unseen.push_back(keys);
        for seen in fight.unseen.drain(..fight.unseen.len().saturating_sub(player.late())) {
            fight.fingers.tick(&seen, posture, RunMode::Latched, &Content::shipped().tuning);
        }
        fight.fruitless = if hp(player.view()) < before { 0 } else { fight.fruitless + 1 };
    }
    player.stop();
}

impl Fight {
    fn think(&mut self, view: &World, foe: EnemyKey, until_next: Ticks) {
        let content = Content::shipped();
        let mut now = Foresight::of(view, self.fingers.clone());
        self.unseen.iter().for_each(|keys| _ = now.tick(keys));
        let (avatar, most_hp) = (&now.trial.avatar, view.profile.capacity(content).hp);
        let is_flagging =
            avatar.health.hp * 2 <= most_hp && avatar.flow >= content.combat.heal.cost.0;
        let mend = is_flagging.then(|| imagine(HEAL, foe, &now)).filter(|own| !own.is_hurt);
        let mut best = mend.unwrap_or_else(|| self.choose(foe, &now));
        if !self.is_stuck() {
            best.presses.truncate(until_next as usize);
        }
        let is_asleep = view.room.battle.enemy(foe).is_some_and(|foe| !foe.is_alert());
        let needs_light = is_asleep || avatar.flow < content.combat.tether.cost.0;
        let is_shade = avatar.form == Form::Shade;
        best.presses[0].extend((is_shade && needs_light).then_some(Action::Form));
        let is_dry = avatar.flow < content.combat.bolt.cost.0 && view.room.battle.is_locked();
        best.presses[0].extend((is_dry && now.trial.kit.jars > 0).then_some(Action::Jar));
        self.planned = best.presses.into();
    }

    fn is_stuck(&self) -> bool {
        self.fruitless >= PATIENCE && self.fruitless % PATIENCE < BETWEEN_THOUGHTS
    }

    fn choose(&self, foe: EnemyKey, now: &Foresight) -> Outcome {
        let is_stuck = self.is_stuck();
        let has_perches = now.trial.room.battle.active_mechanic().is_some();
        let mut tried: Vec<Outcome> = Vec::new();
        if now.trial.room.battle.enemy(foe).is_some_and(|foe| takes_luring(foe, now)) {
            let outcome = imagine(LURE, foe, now);
            if !outcome.is_hurt {
                return outcome;
            }
        }
        let lying = now.trial.kit.can(Ability::Prone).then_some(LIE);
        for (index, tactic) in (0..).zip(tactics::attacks().chain(lying).chain(tactics::escapes()))
        {
            let is_content = |own: &Outcome| match tactic.goal {
                Goal::Aside(_) | Goal::Flat | Goal::Lure => {
                    !own.is_hurt
                        && (own.damage > 0 || !has_perches)
                        && tried.iter().all(|each| !each.is_hurt || own.damage > 0)
                }
                Goal::Foe | Goal::Overhead => !own.is_hurt && own.damage > 1,
            };
            if !is_stuck && tried.iter().any(is_content) {
                break;
            }
            let mut outcome = imagine(tactic, foe, now);
            outcome.worth += f32::from(is_stuck) * 40.0 * scatter(15, self.fruitless as i32, index);
            tried.push(outcome);
        }
        tried.into_iter().rev().max_by(|a, b| a.worth.total_cmp(&b.worth)).expect("it has tactics")
    }
}

fn imagine(tactic: Tactic, foe: EnemyKey, now: &Foresight) -> Outcome {
    let (mut head, from) = (now.clone(), now.trial.avatar.player.at.x);
    let (mut presses, mut worth, mut is_hurt) =
        (Vec::new(), -0.4 * tactic.keys.len() as f32, false);
    for tick in 0..LOOKS_AHEAD {
        let (keys, hp) = (tactic.presses(tick, from, foe, &head), head.hp());
        is_hurt = head.tick(&keys);
        presses.push(keys);
        // What is sooner is surer.
        let weight = 1.0 - 0.5 * tick as f32 / LOOKS_AHEAD as f32;
        worth +=
            weight * (AN_HP * hp.saturating_sub(head.hp()) as f32 - A_HEART * f32::from(is_hurt));
        if is_hurt {
            break;
        }
    }
    worth += worth_of_place(foe, &head);
    Outcome { worth, is_hurt, damage: now.hp().saturating_sub(head.hp()), presses }
}

fn worth_of_place(foe: EnemyKey, head: &Foresight) -> f32 {
    let (room, player) = (&head.trial.room, &head.trial.avatar.player);
    let ground = |at| room.space.ground_below(at).unwrap_or(at);
    if let Some((_, Mechanic::Perches(all))) = room.battle.active_mechanic() {
        let under = ground(player.at);
        let perch =
            all.perches.iter().find(|perch| perch.edge.grown(Vec2::splat(8.0)).contains(under));
        return -A_WARM_PERCH * perch.map_or(1.0, |perch| perch.warmth);
    }
    let Some(foe) = room.battle.enemy(foe) else { return 0.0 };
    let level = if foe.behaviour().flies() { foe.at.y } else { ground(foe.at).y };
    let away = (tactics::station(foe, player.at.x) - player.at.x).abs()
        + (level - ground(player.at).y).abs();
    -away / TILE - 6.0 * f32::from(player.is_swimming())
}
