//! What the cursor rests on, and the keys that act on it.

use crate::base::ids::ThingId;
use crate::base::units::Seconds;
use crate::content::Content;
use crate::model::action::{Action, Actions};
use crate::story::things::Present;
use crate::world::World;

/// Time enough to move a pointer from a thing to its list.
const LINGER: Seconds = Seconds(0.4);

impl World {
    pub fn target<'a>(&self, content: &'a Content) -> Option<Present<'a>> {
        let id = self.attention.target.as_ref()?;
        self.things(content).into_iter().find(|present| present.id == id)
    }

    pub fn rest_cursor_on(&mut self, id: &ThingId) {
        let attention = &mut self.attention;
        (attention.target, attention.verb, attention.is_pinned) = (Some(id.clone()), 0, true);
    }

    /// `seen` is nearest first.
    pub(super) fn choose_target(&mut self, seen: &[Present], content: &Content) {
        let (reach, attention) = (&content.tuning.reach, &self.attention);
        let within = |present: &Present, range: f32| present.at.distance(self.player.at) <= range;
        let current = seen.iter().find(|present| Some(present.id) == attention.target.as_ref());
        let range = if attention.is_aiming { reach.aim } else { reach.cursor }.px();
        let mut lingering = 0;
        let chosen = match attention.pointer {
            Some(at) => {
                let is_under = |present: &&Present| present.bounds().contains(at);
                let under = current.filter(is_under).or_else(|| seen.iter().find(is_under));
                lingering = under.map_or(attention.lingering.saturating_sub(1), |_| LINGER.ticks());
                under.or(current.filter(|_| lingering > 0))
            }
            None => current
                .filter(|present| attention.is_pinned && within(present, reach.aim.px()))
                .or(seen.first().filter(|nearest| within(nearest, range))),
        };
        let (chosen, attention) = (chosen.map(|present| present.id.clone()), &mut self.attention);
        if chosen != attention.target {
            (attention.verb, attention.is_pinned) = (0, false);
        }
        (attention.target, attention.lingering) = (chosen, lingering);
    }

    pub fn use_insert(&mut self, actions: Actions, content: &Content) {
        let (buffer, attention) = (&mut self.player.buffer, &mut self.attention);
        attention.is_aiming ^= buffer.take(Action::Aim);
        attention.prompts_latched =
            attention.is_aiming && attention.prompts_latched ^ buffer.take(Action::KeepPrompts);
        attention.prompts_held = actions.holds(Action::ShowPrompts);
        // Walking on lets go of a chosen target, or it would hide what the player walks up to.
        attention.is_pinned &= attention.is_aiming || self.player.velocity.x == 0.0;
        if buffer.take(Action::NextTarget) && !self.cycle_foe(content) {
            self.cycle_target(content);
        }
        let Some(target) = self.target(content).filter(|target| self.can_act_on(target)) else {
            return;
        };
        let shown = if self.story.insert_off { 1 } else { self.offers(&target, content).len() };
        self.attention.verb =
            (self.attention.verb + usize::from(self.player.buffer.take(Action::NextVerb))) % shown;
        if self.player.buffer.take(Action::Interact) {
            self.do_verb(self.attention.verb, content);
        }
    }

    fn cycle_target(&mut self, content: &Content) {
        let mut seen = self.things_in_sight(content);
        seen.retain(|present| self.player.is_within(content.tuning.reach.aim, present.at));
        let current =
            seen.iter().position(|present| Some(present.id) == self.attention.target.as_ref());
        let next = seen.get(current.map_or(0, |index| (index + 1) % seen.len()));
        next.into_iter().for_each(|present| self.rest_cursor_on(present.id));
    }
}
