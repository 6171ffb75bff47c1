//! Boss fights: the doors that shut, the clock that runs, and refights from the Boss Diary.

use super::CombatEvent;
use crate::base::ids::EnemyId;
use crate::content::Content;
use crate::enemies::Enemy;
use crate::world::{Place, World};

impl World {
    /// The boss that is tracking the player. While there is one, the room cannot be left.
    pub fn duellist(&self, content: &Content) -> Option<&Enemy> {
        self.battle
            .enemies
            .iter()
            .find(|enemy| enemy.is_alert() && enemy.kind(content).boss.is_some())
    }

    /// Where a game that is left now resumes, if that is not where the player stands.
    pub fn outside_arena(&self, content: &Content) -> Option<Place> {
        self.refight.clone().or_else(|| {
            self.duellist(content)?;
            let way_in = content.room(&self.room).exits.first()?;
            let door = content.room(&way_in.to_room).exit(&way_in.to_exit)?;
            Some(Place::new(way_in.to_room.clone(), door.at))
        })
    }

    pub fn begin_refight(&mut self, boss: &EnemyId, content: &Content) {
        let has_token = self.traces.diary.get(boss).is_some_and(|record| record.has_token);
        let boss = content.enemies.get(boss).and_then(|kind| kind.boss.as_ref());
        let Some(boss) = boss.filter(|_| has_token) else { return };
        let (room, back) = (content.room(boss.hard.room.get_ref()), self.lasting_place(content));
        if self.travel_to(&Place::new(room.id.clone(), room.start), content) {
            self.refresh(content);
            self.refight = Some(back);
        }
    }

    pub(super) fn keep_arena(&mut self, content: &Content) {
        self.battle.duel = self.battle.duel.saturating_add(self.duellist(content).is_some().into());
        self.battle.victory = self.battle.victory.map(|left| left.saturating_sub(1));
        let is_won = self.battle.victory == Some(0)
            && self.duellist(content).is_none()
            && !self.health.is_dead();
        // Lesser enemies must not hold the player back: the room has no other way out.
        if let Some(back) = self.refight.take_if(|_| is_won) {
            self.carry_to(&back, content);
        }
    }

    /// Returns whether it is the first win at this difficulty, which is the only one that pays.
    pub(super) fn win_duel(&mut self, boss: &Enemy, content: &Content) -> bool {
        let is_first = !self.traces.has_beaten(&boss.kind, boss.difficulty);
        let (record, battle) =
            (self.traces.diary.entry(boss.kind.clone()).or_default(), &mut self.battle);
        let time = std::mem::take(&mut battle.duel);
        let best = record.best.entry(boss.difficulty).or_insert(time);
        *best = time.min(*best);
        battle.dangers = Default::default();
        battle.lair.take_if(|lair| lair.haunter == boss.id);
        battle.victory = Some(content.combat.finds.victory_time.ticks());
        self.tell(CombatEvent::BossFell);
        is_first
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::source::Source;
    use crate::model::action::Actions;
    use crate::scenario::LoadedScenario;

    #[test]
    fn a_refight_that_is_won_sends_the_player_back_though_a_lesser_enemy_is_alert() {
        let scenario = "spawn = [{ kind = 'jack', at = [176, 64] }]\n\
                        map = '''\n........\n.P......\n########'''";
        let LoadedScenario { mut world, content, .. } =
            LoadedScenario::new(&Source::new("refight", scenario), Content::shipped().clone())
                .unwrap();
        let back = Place::start(&content);
        (world.refight, world.battle.victory) = (Some(back.clone()), Some(2));
        world.tick(Actions::default(), &content);
        assert!(world.is_hunted() && world.room != back.room);
        world.tick(Actions::default(), &content);
        assert_eq!((world.room, world.refight), (back.room, None));
    }
}
