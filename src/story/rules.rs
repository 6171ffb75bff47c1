//! What conditions and consequences mean.

use toml::Spanned;

use super::News;
use crate::base::ids::QuestId;
use crate::base::units::TILE;
use crate::combat::CombatEvent;
use crate::content::Content;
use crate::content::rules::{Condition, Consequence, Standing, Test};
use crate::world::{Event, World};

impl World {
    pub fn meets(&self, conditions: &[Spanned<Condition>], content: &Content) -> bool {
        let passes = |(test, wanted): &(Test, bool)| self.answer(test, content) == *wanted;
        conditions.iter().all(|condition| condition.get_ref().0.iter().any(passes))
    }

    pub fn standing(&self, id: &QuestId, content: &Content) -> Standing {
        let repeatable = content.story.quests.get(id).is_some_and(|quest| quest.repeatable);
        match self.story.quests.get(id) {
            None => Standing::New,
            Some(quest) if quest.step.is_some() => Standing::Active,
            Some(quest) if repeatable && quest.finished_on_day < self.clock.day() => Standing::New,
            Some(_) => Standing::Done,
        }
    }

    fn answer(&self, test: &Test, content: &Content) -> bool {
        let story = &self.story;
        match test {
            Test::Is(id) => self.background == *id,
            Test::Knows(id) => story.knowledge.knows(id),
            Test::Has(id) => story.belongings.has(id),
            Test::Marked(id) => story.is_marked(id),
            Test::Quest(id, standing) => self.standing(id, content) == *standing,
            Test::QuestAt(id, step) => {
                story.quests.get(id).and_then(|quest| quest.step.as_ref()) == Some(step)
            }
            Test::Regards(id, how) => story.knowledge.relationship(id, content) == Some(*how),
            Test::During(period) => self.clock.period(&content.tuning.day) == *period,
            Test::In(id) => self.room == *id,
            Test::Near(id) => self.attention.in_reach.contains(id),
            Test::Owns(gear) => self.kit.owns(*gear),
            Test::Beaten(id) => self.traces.diary.contains_key(id),
            Test::Sees(id) => self.foes_in_sight().iter().any(|enemy| {
                enemy.kind == *id
                    && enemy.at.distance(self.player.at) <= enemy.kind(content).range.px() + TILE
            }),
            Test::Form(form) => self.form == *form,
            Test::Coins(least) => self.kit.coins >= *least,
            Test::Wounded => self.health.hp * 2 <= self.max_hp(content),
            Test::Corpse => self.traces.corpse.is_some(),
            Test::Tethered(id) => {
                self.battle.enemies.iter().any(|enemy| enemy.kind == *id && enemy.is_tethered())
            }
            Test::Unnoticed => !self.battle.was_noticed,
            Test::Cleared => self.battle.enemies.is_empty(),
            Test::Astray => self.is_astray(),
            Test::Strayed(least) => story.straying.percent() >= *least,
            Test::Beacons(least) => self.found.len() >= *least,
        }
    }

    pub fn bring_about(&mut self, consequences: &[Spanned<Consequence>], content: &Content) {
        consequences.iter().for_each(|each| self.apply(each.get_ref(), content));
    }

    pub fn apply(&mut self, consequence: &Consequence, content: &Content) {
        let mut news = None;
        match consequence {
            Consequence::Learn(id) => self.learn(id.clone(), content),
            Consequence::Regard(id, how) => self.regard(id, *how, content),
            Consequence::Give(id) if self.pocket(id, content) => {}
            Consequence::Give(id) => self.set_down(id, content),
            Consequence::Take(id) => self.story.belongings.remove(id),
            Consequence::Mark(id) => drop(self.story.marks.insert(id.clone())),
            Consequence::Unmark(id) => drop(self.story.marks.remove(id)),
            Consequence::Quest(id, _) | Consequence::Finish(id)
                if self.standing(id, content) == Standing::Done => {}
            Consequence::Quest(id, step) => {
                let before =
                    self.story.quests.entry(id.clone()).or_default().step.replace(step.clone());
                news = (before.as_ref() != Some(step)).then(|| News::QuestMoved(id.clone()));
            }
            Consequence::Finish(id) => {
                let quest = self.story.quests.entry(id.clone()).or_default();
                quest.times_finished = quest.times_finished.saturating_add(1);
                (quest.step, quest.finished_on_day) = (None, self.clock.day());
                news = Some(News::QuestFinished(id.clone()));
            }
            Consequence::Message(id) if self.story.messages.contains(id) => {}
            Consequence::Message(id) => {
                self.story.messages.push(id.clone());
                news = Some(News::Message(id.clone()));
            }
            Consequence::Heal => self.health.hp = self.max_hp(content),
            Consequence::Gain(gear) => self.gain(*gear),
            Consequence::Earn(coins) => {
                self.kit.earn(*coins);
                self.tell(CombatEvent::Paid(self.player.at));
            }
            Consequence::Pay(coins) => self.kit.coins = self.kit.coins.saturating_sub(*coins),
            Consequence::Smith => self.events.push(Event::AskedSmith),
            Consequence::Ending => self.story.credits_due = true,
            Consequence::Shard => {
                let before = self.max_hp(content);
                self.story.shards = self.story.shards.saturating_add(1);
                self.health.hp += self.max_hp(content) - before;
                news = Some(News::Shard);
            }
        }
        self.events.extend(news.map(Event::News));
    }
}
