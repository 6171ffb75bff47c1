//! What the content's consequences do.

use toml::Spanned;

use crate::base::ids::ThingId;
use crate::content::Content;
use crate::content::rules::{Consequence, Standing};
use crate::model::character::Relationship;
use crate::sim::events::{CombatEvent, Event, Events, News};
use crate::sim::player::Avatar;
use crate::sim::profile::Profile;
use crate::sim::profile::progress::Progress;
use crate::sim::room::RoomState;
use crate::sim::state::State;

pub struct StoryChange<'a> {
    profile: &'a mut Profile,
    avatar: &'a mut Avatar,
    room: &'a RoomState,
    events: &'a mut Events,
    content: &'a Content,
}

impl<'a> StoryChange<'a> {
    pub fn of(state: &'a mut State, events: &'a mut Events, content: &'a Content) -> Self {
        let State { profile, avatar, room, .. } = state;
        Self { profile, avatar, room, events, content }
    }

    pub fn apply_all(&mut self, consequences: &[Spanned<Consequence>]) {
        consequences.iter().for_each(|each| self.apply(each.get_ref()));
    }

    pub fn apply(&mut self, consequence: &Consequence) {
        match consequence {
            Consequence::Learn(id) => self.profile.story.knowledge.learn(id.clone(), self.events),
            Consequence::Regard(id, how) => self.regard(id, *how),
            Consequence::Give(id) if self.pocket(id) => {}
            Consequence::Give(id) => self.set_down(id),
            Consequence::Take(id) => self.profile.story.belongings.remove(id),
            Consequence::Mark(id) => _ = self.profile.story.marks.insert(id.clone()),
            Consequence::Unmark(id) => _ = self.profile.story.marks.remove(id),
            Consequence::Raise(id) => _ = self.profile.records.signals.insert(id.clone()),
            Consequence::Lower(id) => _ = self.profile.records.signals.remove(id),
            Consequence::Quest(id, _) | Consequence::Finish(id)
                if self.profile.standing(id, self.content) == Standing::Done => {}
            Consequence::Quest(id, step) => {
                let quest = self.profile.story.quests.entry(id.clone()).or_default();
                if quest.step.replace(step.clone()).as_ref() != Some(step) {
                    self.events.push(News::QuestMoved(id.clone()));
                }
            }
            Consequence::Finish(id) => {
                let quest = self.profile.story.quests.entry(id.clone()).or_default();
                quest.times_finished = quest.times_finished.saturating_add(1);
                (quest.step, quest.finished_on_day) = (None, self.profile.clock.day());
                self.events.push(News::QuestFinished(id.clone()));
            }
            Consequence::Message(id) if self.profile.story.messages.contains(id) => {}
            Consequence::Message(id) => {
                self.profile.story.messages.push(id.clone());
                self.events.push(News::Message(id.clone()));
            }
            Consequence::Heal => self.avatar.health.hp = self.most_hp(),
            Consequence::Gain(gear) => {
                if self.profile.kit.gain(gear, &self.content.combat) {
                    self.avatar.fairy.wait_for_card(&self.content.tuning.interface);
                    self.events.push(CombatEvent::Gained(gear.clone()));
                }
            }
            Consequence::Earn(coins) => {
                self.profile.kit.earn(*coins);
                self.events.push(CombatEvent::Paid(self.avatar.player.at));
            }
            Consequence::Pay(coins) => {
                self.profile.kit.coins = self.profile.kit.coins.saturating_sub(*coins)
            }
            Consequence::Jar => {
                let kit = &mut self.profile.kit;
                kit.jars = (kit.jars + 1).min(self.content.combat.finds.jars.0);
                self.events.push(CombatEvent::TookJar);
            }
            Consequence::Smith => self.events.push(Event::AskedSmith),
            Consequence::Ending => self.profile.story.credits_due = true,
            Consequence::Shard => {
                let before = self.most_hp();
                self.profile.story.shards = self.profile.story.shards.saturating_add(1);
                self.avatar.health.hp += self.most_hp() - before;
                self.events.push(News::Shard);
            }
        }
    }

    /// Returns whether it is now in a pocket. If not, it is where it was.
    pub(super) fn pocket(&mut self, id: &ThingId) -> bool {
        let Progress { belongings, knowledge, .. } = &mut self.profile.story;
        if let Some(free) = belongings.free_slot().filter(|_| !belongings.has(id)) {
            belongings.remove(id);
            belongings.pockets[free] = Some(id.clone());
            knowledge.note(id.into());
            self.events.push(News::Gained(id.clone()));
        }
        belongings.has(id)
    }

    /// Puts it on the mover underfoot or the last safe footing, never in mid-air or among spikes.
    pub(super) fn set_down(&mut self, id: &ThingId) {
        let Progress { belongings, knowledge, .. } = &mut self.profile.story;
        knowledge.note(id.into());
        belongings.remove(id);
        let (room, player) = (self.room, &self.avatar.player);
        let on_mover =
            room.place_on_mover(player.body(self.avatar.mask(), &self.content.tuning.body));
        let place = on_mover.filter(|_| room.refight.is_none()).map(|at| room.place(at));
        belongings.placed.insert(id.clone(), place.unwrap_or_else(|| room.lasting_place(player)));
        self.events.push(News::SetDown(id.clone()));
    }

    fn regard(&mut self, id: &ThingId, how: Relationship) {
        let knowledge = &mut self.profile.story.knowledge;
        if knowledge.relationship(id, self.content) != Some(how) {
            knowledge.note(id.into());
            knowledge.regard.insert(id.clone(), how);
            self.events.push(News::Regards(id.clone()));
        }
    }

    fn most_hp(&self) -> u32 {
        self.profile.capacity(self.content).hp
    }
}
