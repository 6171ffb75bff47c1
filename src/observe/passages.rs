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
}

/// Oldest first.
#[derive(Clone, Debug, Default)]
pub struct Passages(Vec<Queued>);

/// The first goes first, and only it is shown in a fight.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    AnswerOrWarning,
    Epitaph,
    Card,
    Chat,
}

impl Passage {
    fn rank(&self) -> Rank {
        match self {
            Self::Voice(speech) if speech.occasion != Occasion::Idle => Rank::AnswerOrWarning,
            Self::Epitaph(_) => Rank::Epitaph,
            Self::Card(_) => Rank::Card,
            Self::Voice(_) => Rank::Chat,
        }
    }

    pub fn is_chat(&self) -> bool {
        self.rank() == Rank::Chat
    }

    fn is_answer(&self) -> bool {
        matches!(self, Self::Voice(speech) if speech.occasion == Occasion::Asked)
    }

    pub fn is_voice(&self) -> bool {
        matches!(self, Self::Voice(_))
    }
}

impl Passages {
    pub fn add(&mut self, passage: Passage, times: &Interface) {
        let time = match &passage {
            Passage::Voice(speech) => times.time_to_read(&speech.text),
            Passage::Card(_) | Passage::Epitaph(_) => times.card_time.ticks(),
        };
        match passage {
            // An answer can be asked for again. The cards before it have half their time to be read in.
            Passage::Card(_) => {
                self.drop_if(Passage::is_answer);
                (self.0.iter_mut().filter(|old| matches!(old.passage, Passage::Card(_))))
                    .for_each(|old| old.time = (old.time / 2).max(old.shown + 1))
            }
            _ => self.drop_if(|old| old.rank() == passage.rank() && !old.is_chat()),
        }
        self.0.push(Queued { passage, time, shown: 0, waited: 0 });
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
        let mut turns = (0..).map(|index| turn == Some(index));
        self.0.retain_mut(|queued| {
            let has_turn = turns.next() == Some(true);
            queued.shown += Ticks::from(has_turn);
            queued.waited += Ticks::from(!has_turn && world.staging.is_none());
            // One that is cut off when half read is not brought back for its last moments.
            let is_spent =
                queued.shown >= queued.time || (!has_turn && 2 * queued.shown > queued.time);
            !is_spent && queued.waited < times.stale_time.ticks()
        });
    }

    fn turn(&self, world: &World) -> Option<usize> {
        let rank = |index: &usize| self.0[*index].passage.rank();
        let first = (0..self.0.len()).min_by_key(rank);
        first.filter(|index| {
            world.staging.is_none() && (!world.is_busy() || rank(index) == Rank::AnswerOrWarning)
        })
    }
}
