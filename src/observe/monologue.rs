//! The character's inner voice.

use std::collections::VecDeque;

use crate::base::text::Text;
use crate::base::units::Ticks;
use crate::content::Content;
use crate::sim::queries::seeing::things_in_sight;
use crate::sim::world::World;

/// A line is not thought again until this many others have been.
const REMEMBERED: usize = 12;

#[derive(Clone, Debug, Default)]
pub struct Monologue {
    /// A thought comes at 1.
    readiness: f32,
    recent: VecDeque<Text>,
    showing: Ticks,
}

impl Monologue {
    pub fn tick(&mut self, world: &World, content: &Content) {
        let tuning = &content.tuning.monologue;
        self.showing = self.showing.saturating_sub(1);
        self.readiness += tuning.every.per_tick() * tuning.rates[&world.avatar.player.stance()].0;
        if self.readiness < 1.0 {
            return;
        }
        let mut near = things_in_sight(world, content);
        near.retain(|present| world.avatar.player.is_within(tuning.within, present.at));
        let place = content.story.topics.get(&(world.room.id()).into()).map(|topic| &topic.musings);
        let musings = near.iter().map(|present| &present.thing.musings).chain(place);
        if let Some(line) = musings
            .filter_map(|each| each.get(&world.profile.background))
            .find(|line| !self.recent.contains(line))
        {
            self.recent.push_front(line.clone());
            self.recent.truncate(REMEMBERED);
            (self.readiness, self.showing) = (0.0, tuning.shown_for.ticks());
        }
    }

    /// How much of its time the line has had, from 0 to 1.
    pub fn read(&self, content: &Content) -> f32 {
        1.0 - self.showing as f32 / content.tuning.monologue.shown_for.ticks().max(1) as f32
    }

    pub fn line(&self) -> Option<String> {
        self.recent.front().filter(|_| self.showing > 0).map(Text::to_string)
    }
}
