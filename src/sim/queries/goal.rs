//! The one thing that the player is to do next. The card, the journal, the map and the fairy all
//! give it in the same words.

use glam::Vec2;

use super::conditions::meets;
use crate::base::ids::RoomId;
use crate::base::text::Text;
use crate::content::Content;
use crate::sim::state::State;

#[derive(Clone, Debug)]
pub struct Goal {
    pub room: RoomId,
    pub at: Vec2,
    /// One plain sentence, with no full stop.
    pub text: Text,
    /// What the fairy adds.
    pub aside: Text,
}

/// That of the first lead that holds.
pub fn goal(state: &State, content: &Content) -> Option<Goal> {
    let lead = content.story.leads.iter().find(|lead| meets(state, &lead.when, content))?;
    let room = lead.room.get_ref();
    let text = match &lead.goal {
        Some(own) => own.get_ref().clone(),
        None => content.words.goal.go_to.filled(&[("place", &content.outline(room)?.name)]),
    };
    let (at, aside) = (lead.at.tiles_to_px(), lead.text.get_ref().clone());
    Some(Goal { room: room.clone(), at, text, aside })
}

/// The goal that is given unasked. A scenario's own map is no part of the city, and has none.
pub fn standing_goal(state: &State, content: &Content) -> Option<Goal> {
    goal(state, content).filter(|_| !state.room.layout.is_drawn)
}
