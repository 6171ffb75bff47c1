//! Cards and the fairy's words. One shows at a time, and the rest wait their turn or go stale.

use crate::base::units::Ticks;
use crate::content::tuning::Interface;
use crate::scene::interface::Card;
use crate::sim::events::{Occasion, Speech};
use crate::sim::world::World;

#[derive(Clone, Debug)]
pub enum Passage {
    Card(Card),
    /// What killed the player.
    Epitaph(Card),
    Voice(Speech),
}

#[derive(Clone, Debug)]
struct Queued {
    passage: Passage,
    time: Ticks,
    shown: Ticks,
    waited: Ticks,
    has_turn: bool,
}

/// Oldest first.
#[derive(Clone, Debug, Default)]
pub struct Passages(Vec<Queued>);

impl Passage {
    /// The lowest goes first. Only the first rank is shown in a fight.
    fn rank(&self) -> u8 {
        match self {
            Self::Voice(speech) if speech.occasion != Occasion::Idle => 0,
            Self::Epitaph(_) => 1,
            Self::Card(_) => 2,
            Self::Voice(_) => 3,
        }
    }

    pub fn is_voice(&self) -> bool {
        matches!(self, Self::Voice(_))
    }
}

impl Queued {
    /// It is not brought back for its last moments.
    fn is_half_read_and_cut_off(&self) -> bool {
        !self.has_turn && 2 * self.shown > self.time
    }
}

impl Passages {
    pub fn add(&mut self, passage: Passage, times: &Interface) {
        let time = match &passage {
            Passage::Voice(speech) => times.time_to_read(&speech.text),
            Passage::Card(_) | Passage::Epitaph(_) => times.card_time.ticks(),
        };
        match passage {
            // The cards before it have half their time to be read in.
            Passage::Card(_) => {
                (self.0.iter_mut().filter(|old| matches!(old.passage, Passage::Card(_))))
                    .for_each(|old| old.time = (old.time / 2).max(old.shown + 1))
            }
            _ => self.drop_if(|old| old.rank() == passage.rank() && old.rank() != 3),
        }
        self.0.push(Queued { passage, time, shown: 0, waited: 0, has_turn: false });
    }

    pub fn drop_if(&mut self, is_stale: impl Fn(&Passage) -> bool) {
        self.0.retain(|queued| !is_stale(&queued.passage));
    }

    /// With how much of its time it has had, from 0 to 1.
    pub fn showing(&self, world: &World) -> Option<(&Passage, f32)> {
        let queued = &self.0[self.turn(world)?];
        Some((&queued.passage, queued.shown as f32 / queued.time as f32))
    }

    pub fn tick(&mut self, world: &World, times: &Interface) {
        let is_warning = |passage: &Passage| matches!(passage, Passage::Voice(speech) if speech.occasion == Occasion::Danger);
        if self
            .0
            .iter()
            .any(|queued| is_warning(&queued.passage) && queued.shown > times.refusal_time.ticks())
            && world.enemies_in_sight().is_empty()
            && !world.is_hunted()
        {
            self.drop_if(is_warning);
        }
        let turn = self.turn(world);
        for (index, queued) in self.0.iter_mut().enumerate() {
            queued.has_turn = turn == Some(index);
            queued.shown += Ticks::from(queued.has_turn);
            queued.waited += Ticks::from(!queued.has_turn && world.staging.is_none());
        }
        self.0.retain(|queued| {
            queued.shown < queued.time
                && queued.waited < times.stale_time.ticks()
                && !queued.is_half_read_and_cut_off()
        });
    }

    fn turn(&self, world: &World) -> Option<usize> {
        let is_busy = world.is_hunted() || world.is_rehearsing() || world.room.battle.is_locked();
        let rank = |index: &usize| self.0[*index].passage.rank();
        let first = (0..self.0.len()).min_by_key(rank);
        first.filter(|index| world.staging.is_none() && (!is_busy || rank(index) == 0))
    }
}
