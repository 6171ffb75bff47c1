//! What the player gains by hitting, killing and picking things up.

use std::sync::Arc;

use crate::base::geometry::tile_at;
use crate::content::Content;
use crate::content::combat::Combat;
use crate::content::gear::Trigger;
use crate::sim::enemies::dangers::Dangers;
use crate::sim::enemies::{Enemy, Origin};
use crate::sim::events::{CombatEvent, Events};
use crate::sim::player::fighter::Timed;
use crate::sim::profile::Profile;
use crate::sim::profile::records::Records;
use crate::sim::queries::pickups::{Pickup, pickups_here};
use crate::sim::room::battle::Battle;
use crate::sim::state::State;

/// Rewards the blows and kills that the battle has noted.
pub fn collect_spoils(state: &mut State, events: &mut Events, content: &Content) {
    let is_rehearsing = state.is_rehearsing();
    let State { profile, room, avatar, .. } = state;
    let rules = &content.combat;
    for _ in 0..std::mem::take(&mut room.battle.hits) {
        avatar.set_off(Trigger::Hit, &profile.kit, profile.capacity(content), rules);
    }
    for enemy in std::mem::take(&mut room.battle.fallen) {
        if is_rehearsing {
            events.push(slain(&enemy));
            continue;
        }
        avatar.fighter.kills = avatar.fighter.kills.saturating_add(1);
        avatar.set_off(Trigger::Kill, &profile.kit, profile.capacity(content), rules);
        // Only a first win pays, and what is summoned or in a wave never does, so nothing can be farmed.
        let pays = match &enemy.origin {
            Origin::SummonedBy(_) | Origin::Wave => false,
            _ if enemy.kind.is_boss() => {
                win_duel(&enemy, &mut room.battle, &mut profile.records, rules, events)
            }
            Origin::Spawn(id) => {
                profile.records.slain.entry(room.id().clone()).or_default().insert(id.clone())
            }
        };
        if pays {
            profile.kit.earn(enemy.kind.coins);
            events.push(CombatEvent::Paid(enemy.bounds().centre()));
        }
        profile.story.knowledge.learn((&enemy.kind.id).into(), events);
        events.push(slain(&enemy));
        room.battle.bring_in(
            enemy.key,
            enemy.summoning,
            avatar.player.at,
            &room.space,
            content,
            events,
        );
    }
}

fn slain(enemy: &Enemy) -> CombatEvent {
    CombatEvent::Slain { kind: enemy.kind.id.clone(), at: enemy.at, facing: enemy.facing }
}

/// All that the boss brought into the room goes with it. Returns whether it is a first win.
fn win_duel(
    boss: &Enemy,
    battle: &mut Battle,
    records: &mut Records,
    rules: &Combat,
    events: &mut Events,
) -> bool {
    battle.dangers = Dangers::default();
    battle.mechanic.take_if(|(owner, _)| *owner == boss.key);
    let minions =
        battle.enemies.extract_if(.., |enemy| enemy.origin == Origin::SummonedBy(boss.key));
    minions.for_each(|minion| events.push(slain(&minion)));
    battle.dying = Timed::of(Arc::new(boss.clone()), rules.finds.dying_time);
    battle.victory = Some(rules.finds.victory_time.ticks());
    events.push(CombatEvent::BossFell);
    records.note_win(&boss.kind.id, boss.difficulty, std::mem::take(&mut battle.duel))
}

/// Picks up whatever the player is touching.
pub fn gather(state: &mut State, events: &mut Events, content: &Content) {
    let rules = &content.combat;
    for (at, pickup) in pickups_here(state, content) {
        let (Profile { kit, records, .. }, avatar) = (&mut state.profile, &state.avatar);
        let is_scouted = matches!(pickup, Pickup::Purse(_))
            && avatar.attends_within(rules.finds.reach, at)
            && avatar.attention.sees(at);
        let event = match pickup {
            _ if !is_scouted && !avatar.player.is_within(rules.finds.reach, at) => continue,
            Pickup::Gear(gear) if kit.gain(&gear, rules) => CombatEvent::Gained(gear),
            Pickup::Jar if kit.jars < rules.finds.jars.0 => {
                kit.jars += 1;
                state.emptied_jars.push(state.room.place(at));
                CombatEvent::TookJar
            }
            Pickup::Purse(coins) => {
                records
                    .looted
                    .entry(state.room.id().clone())
                    .or_default()
                    .insert(tile_at(at).into());
                kit.earn(coins);
                CombatEvent::Paid(at)
            }
            Pickup::Corpse => {
                kit.earn(records.corpse.take().map_or(0, |corpse| corpse.coins));
                CombatEvent::Paid(at)
            }
            Pickup::Token(boss) => {
                records.diary.entry(boss.clone()).or_default().has_token = true;
                CombatEvent::TookToken(boss)
            }
            Pickup::RuneStone if records.wake_rune_stone(state.room.place(at)) => {
                CombatEvent::WokeRune(at)
            }
            Pickup::Gear(_) | Pickup::Jar | Pickup::RuneStone => continue,
        };
        events.push(event);
    }
}
