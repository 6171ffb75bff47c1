//! What leads the player on: the fairy's words, and the prompts that teach a key.

use crate::base::ids::MarkId;
use crate::base::text::Text;
use crate::content::Content;
use crate::content::story::Remark;
use crate::model::action::Action;
use crate::model::place::Place;
use crate::sim::events::{Event, Events};
use crate::sim::player::Avatar;
use crate::sim::queries::conditions::meets;
use crate::sim::queries::reach::way_to;
use crate::sim::queries::talk::lessons_due;
use crate::sim::state::State;

/// She points the way if asked, and otherwise makes any remark that is due.
pub fn heed_fairy(state: &mut State, events: &mut Events, content: &Content) {
    /// Nothing that she remarks on is over sooner than this.
    const GLANCE: u64 = 20;
    let Avatar { fairy, player, .. } = &mut state.avatar;
    fairy.hush = fairy.hush.saturating_sub(1);
    let line = match player.buffer.take(Action::Guide) {
        true => Some(point_the_way(state, content)),
        false
            if fairy.hush == 0
                && state.room.battle.lockup.is_none()
                && state.profile.ticks.is_multiple_of(GLANCE) =>
        {
            remark(state, content)
        }
        false => None,
    };
    if let Some(line) = line {
        state.avatar.fairy.hush = content.tuning.fairy.remark_gap.ticks();
        events.push(Event::FairySpoke(line.clone()));
    }
}

pub fn learn_lessons(state: &mut State, is_pressed: impl Fn(Action) -> bool, content: &Content) {
    for (id, lesson) in lessons_due(state, content) {
        if lesson.keys.iter().any(|key| is_pressed(*key)) {
            state.profile.story.marks.insert(id.clone());
        }
    }
}

/// The first lead that holds.
pub fn next_lead<'a>(state: &State, content: &'a Content) -> Option<(Place, &'a Text)> {
    let lead = content.story.leads.iter().find(|lead| meets(state, &lead.when, content))?;
    Some((Place::new(lead.room.get_ref(), lead.at.tiles_to_px()), lead.text.get_ref()))
}

fn remark<'a>(state: &mut State, content: &'a Content) -> Option<&'a Text> {
    let is_due = |(id, remark): &(&MarkId, &Remark)| {
        !state.profile.story.is_marked(id) && meets(state, &remark.when, content)
    };
    let (id, remark) = content.story.remarks.iter().find(is_due)?;
    state.profile.story.marks.insert(id.clone());
    Some(remark.text.get_ref())
}

/// To the corpse if there is one, and otherwise to the next lead.
fn point_the_way<'a>(state: &mut State, content: &'a Content) -> &'a Text {
    let words = &content.words.fight;
    let corpse = state
        .profile
        .records
        .corpse
        .as_ref()
        .map(|corpse| (corpse.place.clone(), &words.to_corpse));
    let Some((place, text)) = corpse.or_else(|| next_lead(state, content)) else {
        return &words.no_lead;
    };
    let time = content.tuning.fairy.errand_time.ticks();
    state.avatar.fairy.errand = way_to(state, &place, content).map(|at| (at, time));
    text
}
