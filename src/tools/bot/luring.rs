//! What the bot does with the fairy about a foe that no blow can hurt until she has been sent out.

use glam::{IVec2, Vec2};

use super::foresight::Foresight;
use super::tactics::keys_toward;
use crate::base::geometry::Bounds;
use crate::base::units::TILE;
use crate::content::Content;
use crate::content::enemies::{AttackKind, Defence, LightSense};
use crate::content::machines::MachineKind;
use crate::input::flight::key_toward;
use crate::model::action::Action;
use crate::sim::enemies::Enemy;

pub fn takes_luring(foe: &Enemy, head: &Foresight) -> bool {
    let is_waking = foe.kind.light == Some(LightSense::Shuns) && head.trial.avatar.is_scouting();
    foe.is_stone() || is_waking || (foe.is_alert() && foe.defences().contains(&Defence::All))
}

/// The keys for this tick.
pub fn lure(foe: &Enemy, head: &Foresight) -> Vec<Action> {
    match foe.kind.light {
        _ if !takes_luring(foe, head) => {
            head.trial.avatar.is_scouting().then_some(Action::Scout).into_iter().collect()
        }
        Some(LightSense::Shuns) => wake(foe, head),
        _ => dazzle(foe, head),
    }
}

/// From a few tiles off, it sends her the other way until the foe has stirred.
fn wake(foe: &Enemy, head: &Foresight) -> Vec<Action> {
    let (avatar, x) = (&head.trial.avatar, head.trial.avatar.player.at.x);
    let side = (x - foe.at.x).signum();
    match avatar.is_scouting() {
        true if !foe.is_stone() => vec![Action::Scout],
        true => fly_toward(avatar.fairy.at + Vec2::new(side, -1.0) * 4.0 * TILE, head),
        false if (x - foe.at.x).abs() > 3.5 * TILE => keys_toward(foe.at.x, head),
        false => vec![Action::Scout],
    }
}

/// It lies in the reeds that are nearest to it, of those within the leash of a clean mirror.
fn dazzle(foe: &Enemy, head: &Foresight) -> Vec<Action> {
    let (tuning, room, avatar) = (&Content::shipped().tuning, &head.trial.room, &head.trial.avatar);
    let (player, reach) = (&avatar.player, tuning.fairy.prone_leash.px() - 2.0 * TILE);
    let machines = room.layout.machines.iter().zip(&room.machinery.states);
    let mirrors = machines.filter(|(own, _)| matches!(own.kind, MachineKind::Mirror(_)));
    let cost = |at: Vec2, rest: u32| (at.x - player.at.x).abs() + 2.0 * rest as f32;
    let mirrors = mirrors.map(|(own, state)| (own.bounds.centre(), state.rest));
    let Some((mirror, soot)) = mirrors.min_by(|a, b| cost(a.0, a.1).total_cmp(&cost(b.0, b.1)))
    else {
        return Vec::new();
    };
    let falling = foe.attack().filter(|(attack, _)| attack.kind() == AttackKind::Rain);
    let is_clear = |x: f32| {
        let body = Bounds::standing(player.at.with_x(x), Vec2::splat(1.25 * TILE));
        falling.is_none_or(|(_, plan)| plan.zones.iter().all(|zone| !zone.overlaps(body)))
    };
    if avatar.is_scouting() {
        return if is_clear(player.at.x) { fly_toward(mirror, head) } else { vec![Action::Scout] };
    }
    let is_good = |x: f32| {
        let is_covered =
            |side: f32| room.space.is_covered(Vec2::new(x + side * 6.0, mirror.y + TILE / 2.0));
        is_covered(-1.0) && is_covered(1.0) && is_clear(x) && (x - mirror.x).abs() < reach
    };
    let places =
        (0..200).flat_map(|step| [1.0, -1.0].map(|side| player.at.x + side * step as f32 * 8.0));
    let place = places.into_iter().find(|x| is_good(*x)).unwrap_or(mirror.x);
    match player.is_flat {
        _ if place != player.at.x => {
            let gets_up = player.is_ducking && (place - player.at.x).abs() > 2.0 * TILE;
            let further = place + (place - player.at.x).signum() * TILE;
            keys_toward(further, head).into_iter().chain(gets_up.then_some(Action::Up)).collect()
        }
        _ if head.fingers.is_running() => vec![Action::Left, Action::Down],
        false => lie_down(head),
        true => {
            let is_ready = soot.max(foe.lamp_out) < 60 && avatar.flow > 8.0;
            is_ready.then_some(Action::Scout).into_iter().collect()
        }
    }
}

/// Another key comes between, or Down would be taken for a repeat of the one that stopped it.
pub fn lie_down(head: &Foresight) -> Vec<Action> {
    let player = &head.trial.avatar.player;
    match player.is_flat || !player.is_grounded() || player.velocity.x != 0.0 {
        true => Vec::new(),
        false => vec![Action::KeepPrompts, Action::Down],
    }
}

fn fly_toward(goal: Vec2, head: &Foresight) -> Vec<Action> {
    let (way, heading) = (goal - head.trial.avatar.fairy.at, head.fingers.flight().heading());
    let sign = |far: f32| if far.abs() > TILE * 0.6 { far.signum() as i32 } else { 0 };
    match IVec2::new(sign(way.x), sign(way.y)) {
        wanted if wanted == heading => Vec::new(),
        _ if heading != IVec2::ZERO => vec![Action::Jump],
        wanted => [wanted.with_y(0), wanted.with_x(0)].into_iter().filter_map(key_toward).collect(),
    }
}
