//! What the bottom line has to say when nothing else needs it: the keys that have yet to be learnt,
//! and then the goal.

use crate::base::ids::ThingId;
use crate::base::named::Named;
use crate::base::text::Text;
use crate::base::units::Ticks;
use crate::content::Content;
use crate::model::action::Action;
use crate::model::gear::Ability;
use crate::model::options::Scheme;
use crate::scene::placed::{BottomLine, Need};
use crate::scene::roles::ColourRole;
use crate::sim::enemies::Enemy;
use crate::sim::queries::conditions::meets;
use crate::sim::queries::goal::standing_goal;
use crate::sim::world::World;

/// Each is named for a while after it has changed.
#[derive(Clone, Debug)]
pub struct Hints {
    scheme: Fresh<()>,
    goal: Fresh<Option<Text>>,
    pockets: Fresh<Vec<(usize, ThingId)>>,
}

#[derive(Clone, Debug)]
struct Fresh<T> {
    value: T,
    left: Ticks,
}

impl<T: PartialEq> Fresh<T> {
    fn set(&mut self, value: T, time: Ticks) {
        if self.value != value {
            *self = Self { value, left: time };
        }
    }
}

impl Hints {
    pub fn new(world: &World, content: &Content) -> Self {
        let time = content.tuning.interface.hint_time.ticks();
        Self {
            scheme: Fresh { value: (), left: time },
            goal: Fresh { value: goal_here(world, content), left: time },
            pockets: Fresh { value: shown_pockets(world, content), left: 0 },
        }
    }

    pub fn enter_room(&mut self, content: &Content) {
        self.goal.left = content.tuning.interface.hint_time.ticks();
    }

    pub fn tick(&mut self, world: &World, content: &Content) {
        /// Neither changes so often as to be worth a look on every tick.
        const GLANCE: u64 = 10;
        let time = content.tuning.interface.hint_time.ticks();
        if world.profile.ticks.is_multiple_of(GLANCE) {
            self.goal.set(goal_here(world, content), time);
            self.pockets.set(shown_pockets(world, content), time);
        }
        let turns = [&mut self.pockets.left, &mut self.scheme.left, &mut self.goal.left];
        if let Some(left) = turns.into_iter().find(|left| **left > 0 && world.staging.is_none()) {
            *left -= 1;
        }
    }

    pub fn shows_pockets(&self) -> bool {
        !self.pockets.value.is_empty()
    }

    /// Names of actions in braces are left for the player's keys to fill.
    pub fn line(&self, world: &World, scheme: Scheme, content: &Content) -> BottomLine {
        let (words, practice) = (&content.words, &world.profile.story.practice);
        let hint = |text: String| BottomLine { text, role: ColourRole::Quiet, need: Need::Hint };
        let has_run = practice.of(Action::Left) + practice.of(Action::Right) > 0;
        if world.avatar.is_scouting() {
            let is_in_danger = world.is_hunted() && world.room.battle.active_boss().is_none();
            let text =
                if is_in_danger { &words.scout.noticed } else { &words.scout.hints[&scheme] };
            return hint(text.to_string());
        }
        if world.avatar.player.is_ducking {
            return hint(words.scout.lying.to_string());
        }
        let fighting = fighting_keys(world, content);
        if !fighting.is_empty() {
            return hint(fighting.join(" · "));
        }
        if self.pockets.left > 0 && self.shows_pockets() {
            let named = self.pockets.value.iter().filter_map(|(slot, id)| {
                Some(format!("{} {}", slot + 1, content.story.things.get(id)?.name))
            });
            return hint(
                words.insert.in_pockets.with(&[("items", &named.collect::<Vec<_>>().join(" · "))]),
            );
        }
        if self.scheme.left > 0 || !has_run || practice.of(Action::Jump) == 0 {
            return hint(words.schemes[&scheme].line.to_string());
        }
        let goal = self.goal.value.iter().map(|goal| words.goal.line.with(&[("goal", goal)]));
        let keys =
            words.goal.hints.split(" · ").filter(|clause| !is_learnt(clause, world, content));
        let text = goal.chain(keys.map(Into::into)).collect::<Vec<_>>().join(" · ");
        match self.goal.left > 0 && self.goal.value.is_some() && !world.is_hunted() {
            true => BottomLine { text, role: ColourRole::Accent, need: Need::Hint },
            false => BottomLine { need: Need::Standing, ..hint(text) },
        }
    }
}

fn goal_here(world: &World, content: &Content) -> Option<Text> {
    standing_goal(world, content).map(|goal| goal.text)
}

/// All that is carried, by slot, once any of it is of use.
fn shown_pockets(world: &World, content: &Content) -> Vec<(usize, ThingId)> {
    let slots = world.profile.story.belongings.pockets.iter().enumerate();
    let held = slots.filter_map(|(slot, id)| Some((slot, id.as_ref()?)));
    let is_shown = |(_, id): (usize, &ThingId)| {
        content.story.things.get(id).is_some_and(|item| meets(world, &item.shown, content))
    };
    let shows = held.clone().any(is_shown);
    held.filter(|_| shows).map(|(slot, id)| (slot, id.clone())).collect()
}

fn is_learnt(clause: &str, world: &World, content: &Content) -> bool {
    let is_used = |action: &&Action| {
        world.profile.story.practice.of(**action) >= content.tuning.interface.uses_to_learn.0
    };
    Action::ALL
        .iter()
        .filter(is_used)
        .any(|action| clause.contains(&format!("{{{}}}", action.name())))
}

/// While an enemy is near, the keys that the player could use on it and has seldom used.
fn fighting_keys<'a>(world: &World, content: &'a Content) -> Vec<&'a str> {
    let is_near = |foe: &&Enemy| world.avatar.player.is_within(content.tuning.reach.aim, foe.at);
    if !world.is_hunted() && !world.enemies_in_sight().iter().any(is_near) {
        return Vec::new();
    }
    let can = |action: Action| match action {
        Action::Jar => world.profile.kit.jars > 0,
        Action::Heal => world.avatar.health.hp < world.profile.capacity(content).hp,
        _ => Ability::for_action(action).is_none_or(|ability| world.profile.kit.can(ability)),
    };
    let hints = content.words.fight.keys.iter().filter(|(action, _)| can(**action));
    hints.map(|(_, hint)| &**hint).filter(|hint| !is_learnt(hint, world, content)).collect()
}
