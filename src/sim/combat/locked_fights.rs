//! Shutting the player in, bringing on the waves, and letting them out.

use glam::Vec2;

use crate::base::units::TILE;
use crate::content::Content;
use crate::content::locked_fight::LockedFight;
use crate::sim::enemies::dangers::Dangers;
use crate::sim::enemies::{Enemy, Origin};
use crate::sim::events::{CombatEvent, Events};
use crate::sim::queries::conditions::meets;
use crate::sim::room::battle::Lockup;
use crate::sim::state::State;

/// How far outside a fight, and over it, one can be and still be a part of it.
const MARGIN: Vec2 = Vec2::new(TILE, 2.0 * TILE);

pub fn run_locked_fight(state: &mut State, events: &mut Events, content: &Content) {
    let Some(mut lockup) = state.room.battle.lockup else { return lock(state, events, content) };
    let (State { room, avatar, profile, .. }, rules) = (state, &content.combat);
    let (fight, battle) = (&room.layout.fights[lockup.fight], &mut room.battle);
    let is_within = |feet: Vec2| fight.area.grown(MARGIN).contains(feet);
    // One that has strayed out of reach must not keep the bars down for ever.
    battle.enemies.retain(|enemy| enemy.origin != Origin::Wave || is_within(enemy.at));
    let is_of_wave = |enemy: &Enemy| enemy.origin == Origin::Wave;
    if lockup.wait == 1 {
        for (kind, at) in &fight.waves[lockup.wave] {
            let enemy = battle.add(Origin::Wave, kind.clone(), *at, &room.space, rules);
            enemy.face_toward(avatar.player.at);
            enemy.alert_to(avatar.player.at, rules, events);
            events.push(CombatEvent::Summoned(enemy.at));
        }
    }
    lockup.wait = lockup.wait.saturating_sub(1);
    if lockup.wait == 0 && !battle.enemies.iter().any(is_of_wave) {
        lockup.wave += 1;
        lockup.wait = rules.fights.between_waves.ticks() + rules.fights.arrival_time.ticks();
    }
    let is_won = lockup.wave == fight.waves.len();
    let has_left = !is_within(avatar.player.at) && avatar.player.is_grounded();
    battle.lockup = (!is_won && !has_left).then_some(lockup);
    if battle.lockup.is_none() {
        profile.story.marks.extend(is_won.then(|| fight.id.clone()));
        battle.enemies.retain(|enemy| !is_of_wave(enemy));
        battle.dangers = Dangers::default();
        events.push(CombatEvent::Unlocked);
    }
}

fn lock(state: &mut State, events: &mut Events, content: &Content) {
    let (player, rules) = (&state.avatar.player, &content.combat.fights);
    let is_sprung = |fight: &LockedFight| {
        let depth = rules.depth.px().min(fight.area.size().x / 4.0);
        fight.area.grown(-Vec2::X * depth).contains(player.at - Vec2::Y)
            && !fight.waves.is_empty()
            && !state.profile.story.is_marked(&fight.id)
            && meets(state, &fight.when, content)
    };
    if state.room.battle.is_truce || state.is_rehearsing() || !state.avatar.health.is_able() {
        return;
    }
    if let Some(fight) = state.room.layout.fights.iter().position(is_sprung) {
        let wait = rules.arrival_time.ticks();
        state.room.battle.lockup = Some(Lockup { fight, wave: 0, wait });
        events.push(CombatEvent::Locked);
    }
}
