//! What the content's conditions mean.

use toml::Spanned;

use super::meeting::is_meeting;
use crate::base::units::TILE;
use crate::content::Content;
use crate::content::rules::{Condition, Test};
use crate::model::character::Stance;
use crate::sim::state::State;

pub fn meets(state: &State, conditions: &[Spanned<Condition>], content: &Content) -> bool {
    let passes = |(test, wanted): &(Test, bool)| answer(state, test, content) == *wanted;
    conditions.iter().all(|condition| condition.get_ref().0.iter().any(passes))
}

fn answer(state: &State, test: &Test, content: &Content) -> bool {
    let State { profile, room, avatar, .. } = state;
    let (story, battle) = (&profile.story, &room.battle);
    match test {
        Test::Is(id) => profile.background == *id,
        Test::Knows(id) => story.knowledge.knows(id),
        Test::Has(id) => story.belongings.has(id),
        Test::Marked(id) => story.is_marked(id),
        Test::Quest(id, standing) => profile.standing(id, content) == *standing,
        Test::QuestAt(id, step) => {
            story.quests.get(id).and_then(|quest| quest.step.as_ref()) == Some(step)
        }
        Test::Regards(id, how) => story.knowledge.relationship(id, content) == Some(*how),
        Test::During(period) => profile.period(content) == *period,
        Test::In(id) => room.id() == id,
        Test::Near(id) => avatar.attention.in_reach.contains(id),
        Test::Owns(gear) => profile.kit.owns(gear),
        Test::Beaten(id) => profile.records.diary.contains_key(id),
        Test::Sees(id) => state.enemies_in_sight().iter().any(|enemy| {
            enemy.kind.id == *id
                && enemy.at.distance(avatar.player.at) <= enemy.kind.range.px() + TILE
        }),
        Test::Fighting(id, phase) => {
            (battle.enemies.iter().chain(battle.dying.iter().map(|boss| &*boss.what)))
                .any(|enemy| enemy.kind.id == *id && enemy.is_alert() && enemy.phase + 1 >= *phase)
        }
        Test::Jars(least) => profile.kit.jars >= *least,
        Test::Form(form) => avatar.form == *form,
        Test::Coins(least) => profile.kit.coins >= *least,
        Test::Wounded => avatar.health.hp * 2 <= profile.capacity(content).hp,
        Test::Corpse => profile.records.corpse.is_some(),
        Test::Tethered(id) => {
            battle.enemies.iter().any(|enemy| enemy.kind.id == *id && enemy.tether().is_some())
        }
        Test::Unnoticed => !battle.was_noticed,
        Test::Watched => battle.is_watching(),
        Test::Rehearsing => state.is_rehearsing(),
        Test::Signal(id) => {
            let mut here = room.layout.signals.iter().zip(&room.machinery.signals);
            profile.records.signals.contains(id)
                || here.any(|(own, left)| own.id == *id && *left > 0)
        }
        Test::Cleared => battle.enemies.is_empty(),
        Test::Astray => room.visit.as_ref().is_some_and(|visit| visit.straying.percent() >= 50),
        Test::Strayed(least) => story.straying.percent() >= *least,
        Test::Stance(stance) => {
            avatar.player.chosen_stance == *stance
                || (*stance == Stance::Prone && avatar.player.is_flat)
        }
        Test::Enemies(least) => state.enemies_in_sight().len() >= *least,
        Test::Meeting(what) => is_meeting(state, *what, content),
        Test::Tide(tide) => content.tuning.day.tide(profile.period(content)) == *tide,
        Test::Scouting => avatar.is_scouting(),
        Test::Hidden => avatar.is_hidden(&room.space, &content.tuning),
        Test::Marks(least, start) => {
            story.marks.iter().filter(|id| id.as_ref().starts_with(start.as_ref())).count()
                >= *least
        }
        Test::Beacons(least) => profile.beacons.ids().len() >= *least,
    }
}
