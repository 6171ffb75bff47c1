//! The lamplighter's fairy, who hovers at the back of the player's head, points the way, keeps
//! watch over the corpse, and talks.

use std::collections::{BTreeSet, VecDeque};

use glam::Vec2;
use serde::Serialize;

use super::player::Player;
use super::{Event, Place, World};
use crate::base::geometry::sway;
use crate::base::ids::MarkId;
use crate::base::text::Text;
use crate::base::units::{TILE, Ticks};
use crate::content::Content;
use crate::content::room::Exit;
use crate::content::rules::Consequence;
use crate::content::story::Remark;
use crate::content::tuning::FairyTuning;
use crate::model::action::Action;
use crate::model::character::Stance;

#[derive(Clone, Debug, Serialize)]
pub struct Fairy {
    pub at: Vec2,
    /// What she is pointing at, and for how much longer.
    errand: Option<(Vec2, Ticks)>,
    /// Until she may speak unasked.
    hush: Ticks,
}

impl Fairy {
    pub fn beside(player: &Player, tuning: &FairyTuning) -> Self {
        Self { at: perch(player, tuning), errand: None, hush: 0 }
    }

    pub fn rejoin(&mut self, player: &Player, tuning: &FairyTuning) {
        (self.at, self.errand) = (perch(player, tuning), None);
    }

    pub fn is_on_errand(&self) -> bool {
        self.errand.is_some()
    }
}

fn perch(player: &Player, tuning: &FairyTuning) -> Vec2 {
    player.at + Vec2::new(-player.facing.sign() * tuning.behind_px.0, -tuning.above_px.0)
}

impl World {
    pub(super) fn fly_fairy(&mut self, tuning: &FairyTuning) {
        let (own, over) = (perch(&self.player, tuning), -Vec2::Y * 1.5 * TILE);
        let vigil = self.corpse_here().filter(|at| self.player.is_within(tuning.vigil_within, *at));
        let fairy = &mut self.fairy;
        fairy.errand = fairy.errand.and_then(|(at, left)| Some((at, left.checked_sub(1)?)));
        let errand = fairy
            .errand
            .map(|(at, _)| own + (at + over - own).clamp_length_max(tuning.errand_reach.px()));
        let away = errand.or(vigil.map(|at| at + over));
        let is_hurried = away.is_some() || self.player.stance() == Stance::Sprint;
        let lag = if is_hurried { tuning.sprint_follow_time } else { tuning.follow_time };
        let bob = sway(tuning.bob_time.phase(self.ticks)) * tuning.bob_px.0;
        fairy.at += (away.unwrap_or(own) + Vec2::Y * bob - fairy.at) * lag.per_tick().min(1.0);
    }

    pub(super) fn heed_fairy(&mut self, content: &Content) {
        /// Nothing that she remarks on is over sooner than this.
        const GLANCE: u64 = 20;
        self.fairy.hush = self.fairy.hush.saturating_sub(1);
        if self.player.buffer.take(Action::Guide) {
            self.point_the_way(content);
        } else if self.fairy.hush == 0 && self.ticks.is_multiple_of(GLANCE) {
            let is_due = |(id, remark): &(&MarkId, &Remark)| {
                !self.story.is_marked(id) && self.meets(&remark.when, content)
            };
            if let Some((id, remark)) = content.story.remarks.iter().find(is_due) {
                self.apply(&Consequence::Mark(id.clone()), content);
                self.speak(remark.text.get_ref(), content);
            }
        }
    }

    /// To the corpse if there is one, and otherwise to the first lead that holds.
    fn point_the_way(&mut self, content: &Content) {
        let words = &content.words.fight;
        let corpse =
            self.traces.corpse.as_ref().map(|corpse| (corpse.place.clone(), &words.to_corpse));
        let lead = content.story.leads.iter().find(|lead| self.meets(&lead.when, content));
        let lead = lead.map(|lead| {
            (Place::new(lead.room.get_ref().clone(), lead.at.tiles_to_px()), lead.text.get_ref())
        });
        let Some((place, text)) = corpse.or(lead) else {
            return self.speak(&words.no_lead, content);
        };
        let time = content.tuning.fairy.errand_time.ticks();
        self.fairy.errand = self.way_to(&place, content).map(|at| (at, time));
        self.speak(text, content);
    }

    /// `place` if it is in this room, and otherwise the exit that is fewest rooms from it by ways
    /// that the player can take.
    pub fn way_to(&self, place: &Place, content: &Content) -> Option<Vec2> {
        let mut seen = BTreeSet::from([&self.room]);
        let mut ahead = VecDeque::from([(&self.room, None)]);
        while let Some((room, first_exit)) = ahead.pop_front() {
            if *room == place.room {
                return first_exit.or(Some(place.at.as_given()));
            }
            let is_open = |exit: &&Exit| {
                exit.needs.is_none_or(|gear| self.kit.owns(gear))
                    && self.lock_on(room, exit, content).is_none()
            };
            let exits = content.room(room).exits.iter().filter(is_open);
            let exits = exits.filter(|exit| seen.insert(&exit.to_room));
            ahead.extend(exits.map(|exit| (&exit.to_room, first_exit.or(Some(exit.at)))));
        }
        None
    }

    fn speak(&mut self, text: &Text, content: &Content) {
        self.fairy.hush = content.tuning.fairy.remark_gap.ticks();
        self.events.push(Event::FairySpoke(text.clone()));
    }
}
