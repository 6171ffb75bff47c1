//! What leads the player on: the fairy's words, and the prompts that teach a key.

use glam::Vec2;

use crate::base::ids::MarkId;
use crate::base::text::Text;
use crate::content::Content;
use crate::content::story::Remark;
use crate::content::words::GoalWords;
use crate::model::action::Action;
use crate::model::place::Place;
use crate::sim::events::{Event, Events, Occasion, Speech};
use crate::sim::player::Avatar;
use crate::sim::player::fairy::{Errand, Unfinished};
use crate::sim::queries::conditions::meets;
use crate::sim::queries::goal::goal;
use crate::sim::queries::talk::lessons_due;
use crate::sim::queries::way::route_to;
use crate::sim::state::State;

/// She leads the way if asked, and otherwise makes any remark that is due.
pub fn heed_fairy(state: &mut State, events: &mut Events, content: &Content) {
    /// Nothing that she remarks on is over sooner than this.
    const GLANCE: u64 = 20;
    let Avatar { fairy, player, .. } = &mut state.avatar;
    fairy.hush = fairy.hush.saturating_sub(1);
    let is_asked = player.buffer.take(Action::Guide);
    finish_or_break_off(state, is_asked, events);
    let fairy = &state.avatar.fairy;
    let speech = match is_asked {
        true => Some(Speech { text: lead_the_way(state, content), occasion: Occasion::Asked }),
        false
            if (fairy.hush == 0 || fairy.is_chatting)
                && state.room.battle.lockup.is_none()
                && !state.is_rehearsing()
                && state.profile.ticks.is_multiple_of(GLANCE) =>
        {
            remark(state, content)
        }
        false => None,
    };
    if let Some(speech) = speech {
        let reading = content.tuning.interface.time_to_read(&speech.text);
        state.avatar.fairy.hush = content.tuning.fairy.remark_gap.ticks().max(reading);
        state.avatar.fairy.is_chatting = speech.occasion == Occasion::Idle;
        events.push(Event::FairySpoke(speech));
    }
}

/// What a door, a question or a fight cuts short counts as unsaid, so that no lesson is lost.
fn finish_or_break_off(state: &mut State, is_asked: bool, events: &mut Events) {
    let Some(remark) = state.avatar.fairy.unfinished.take() else { return };
    if is_asked || state.is_busy() || remark.room != *state.room.id() {
        state.profile.story.marks.remove(&remark.id);
        events.push(Event::FairyBrokeOff);
    } else {
        let left = remark.left.checked_sub(1);
        state.avatar.fairy.unfinished = left.map(|left| Unfinished { left, ..remark });
    }
}

pub fn learn_lessons(state: &mut State, is_pressed: impl Fn(Action) -> bool, content: &Content) {
    for (id, lesson) in lessons_due(state, content) {
        if lesson.keys.iter().any(|key| is_pressed(*key)) {
            state.profile.story.marks.insert(id.clone());
        }
    }
}

/// One that is not about an enemy waits until she has finished, and no enemy is after the player.
fn remark(state: &mut State, content: &Content) -> Option<Speech> {
    let is_calm = state.avatar.fairy.hush == 0 && !state.is_busy();
    let is_due = |(id, remark): &(&MarkId, &Remark)| {
        (is_calm || remark.is_about_an_enemy())
            && !state.profile.story.is_marked(id)
            && meets(state, &remark.when, content)
    };
    let (id, remark) = content.story.remarks.iter().find(is_due)?;
    state.profile.story.marks.insert(id.clone());
    let occasion = if remark.is_about_an_enemy() { Occasion::Danger } else { Occasion::Idle };
    let text = remark.text.get_ref().clone();
    if occasion == Occasion::Idle {
        let (room, left) =
            (state.room.id().clone(), content.tuning.interface.time_to_read(&text) / 2);
        state.avatar.fairy.unfinished = Some(Unfinished { id: id.clone(), room, left });
    }
    Some(Speech { text, occasion })
}

/// To the corpse if there is one, and otherwise to the goal.
fn lead_the_way(state: &mut State, content: &Content) -> Text {
    let words = &content.words;
    let corpse = state.profile.records.corpse.as_ref().map(|corpse| corpse.place.clone());
    let (place, about) = match (corpse, goal(state, content)) {
        (Some(place), _) => (place, words.fight.to_corpse.clone()),
        (None, Some(goal)) => {
            let about = words.goal.told.filled(&[("goal", &goal.text), ("aside", &goal.aside)]);
            (Place::new(&goal.room, goal.at), about)
        }
        (None, None) => return words.fight.no_lead.clone(),
    };
    let Some(route) = route_to(state, &place, content) else { return about };
    state.avatar.fairy.errand = Some(Errand::along(&route.points, &content.tuning.fairy));
    heading(&route.points, &words.goal).filled(&[("about", &about)])
}

/// The words for the way that a route begins.
fn heading<'a>(points: &[Vec2], words: &'a GoalWords) -> &'a Text {
    const FIRST_STRETCH: usize = 10;
    match points[FIRST_STRETCH.min(points.len() - 1)] - points[0] {
        _ if points.len() <= 2 => &words.here,
        way if way.y.abs() > way.x.abs() && way.y < 0.0 => &words.up,
        way if way.y.abs() > way.x.abs() => &words.down,
        way if way.x < 0.0 => &words.left,
        _ => &words.right,
    }
}
