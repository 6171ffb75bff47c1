//! The whole simulation, and the order in which its systems run.

pub mod command;
mod death;
pub mod digest;
mod landmarks;
mod places;
mod refight;
pub mod snapshot;
#[cfg(test)]
mod tests;
mod travel;
pub mod trial;

use std::ops::Deref;
use std::sync::Arc;

use glam::Vec2;

use crate::base::ids::BackgroundId;
use crate::base::units::Ticks;
use crate::content::Content;
use crate::content::room::Room;
use crate::content::tuning::Tuning;
use crate::model::action::Actions;
use crate::sim::combat::blows::fly_bolts;
use crate::sim::combat::flow::regain_flow;
use crate::sim::combat::harm::Harm;
use crate::sim::combat::moves::Moves;
use crate::sim::combat::spoils::{collect_spoils, gather};
use crate::sim::events::{Event, Events};
use crate::sim::perception::cursor::use_insert;
use crate::sim::perception::{perceive, settle_attention};
use crate::sim::player::health::Status;
use crate::sim::player::{Avatar, Steered};
use crate::sim::profile::Profile;
use crate::sim::queries::things::target;
use crate::sim::room::RoomState;
use crate::sim::state::{Rules, State};
use crate::sim::story::dialogue::Talk;
use crate::sim::story::guide::{heed_fairy, learn_lessons};
use crate::sim::story::orders::do_verb;

/// Its state can be read by anyone, and is changed by ticks and commands.
#[derive(Clone, Debug)]
pub struct World {
    state: State,
    events: Events,
    /// Until a door can be taken again.
    door_rest: Ticks,
}

impl Deref for World {
    type Target = State;

    fn deref(&self) -> &State {
        &self.state
    }
}

impl World {
    /// A new game, whose player stands at `at`.
    pub fn new(
        seed: u64,
        background: BackgroundId,
        room: Arc<Room>,
        at: Vec2,
        content: &Content,
    ) -> Self {
        let mut world = Self::outside(Profile::new(seed, background), room.clone(), content);
        world.state.avatar.move_to(at, &world.state.room.space, &content.tuning);
        if let Some(beginning) = content.story.beginnings.get(&world.profile.background) {
            world.talk(content).change().apply_all(beginning);
        }
        world.begin_at(room, at, content);
        world
    }

    /// With a player who has yet to be put anywhere.
    fn outside(profile: Profile, room: Arc<Room>, content: &Content) -> Self {
        let room = RoomState::new(room, &profile.records, &content.combat);
        let (avatar, rules) = (Avatar::new(profile.capacity(content)), Rules::usual(content));
        let state = State { profile, room, avatar, rules, emptied_jars: Vec::new() };
        Self { state, events: Events::default(), door_rest: 0 }
    }

    /// Puts the player at `at` as if the game had opened there.
    pub fn begin_at(&mut self, room: Arc<Room>, at: Vec2, content: &Content) {
        self.state.room.visit = None;
        travel::enter(&mut self.state, room, at, &mut self.events, content);
        settle_attention(&mut self.state, content);
        self.events.0.clear();
    }

    /// For setting up a scenario or a scene, and never for play, which a recording must hold.
    pub fn edit(&mut self) -> &mut State {
        &mut self.state
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events.0)
    }

    /// The rules, in the order in which they apply.
    pub fn tick(&mut self, actions: Actions, content: &Content) {
        let State { profile, avatar, .. } = &mut self.state;
        let for_body = match avatar.steered {
            Steered::Body => actions,
            Steered::Fairy => Actions::default(),
        };
        profile.ticks = profile.ticks.wrapping_add(1);
        profile.clock.tick(&content.tuning.day);
        avatar.player.buffer.remember(for_body, content.tuning.jump.buffer_time.ticks());
        if self.is_frozen() {
            self.state.room.battle.freeze = self.room.battle.freeze.saturating_sub(1);
        } else {
            self.state.room.run_machines();
            self.move_body(for_body, content);
            self.fight(content);
        }
        self.recover(content);
        self.attend(actions, content);
        self.move_fairy(actions, content);
    }

    fn move_body(&mut self, actions: Actions, content: &Content) {
        let aimed = self.avatar.attention.is_aiming.then(|| target(self, content)).flatten();
        self.moves(content).act_and_move(actions, aimed.map(|thing| thing.bounds().centre()));
        let Self { state, events, door_rest } = self;
        record_run(state, &content.tuning);
        landmarks::find_beacons(state, events, content);
        landmarks::use_landmarks(state, events, content);
        travel::take_exit(state, door_rest, events, content);
        self.harm(content, |harm, room| harm.meet_hazards(&room.space));
    }

    fn fight(&mut self, content: &Content) {
        let broken = self.room.broken.len();
        self.moves(content).follow_through();
        let Self { state, events, .. } = self;
        let State { room, avatar, profile, .. } = state;
        if room.broken.len() != broken {
            profile.records.broken.insert(room.id().clone(), room.broken.clone());
        }
        fly_bolts(avatar.player.at, &mut room.battle, &room.space, &content.combat, events);
        collect_spoils(state, events, content);
        state.room.battle.run(&state.avatar, &state.room.space, content, events);
        self.harm(content, |harm, room| harm.meet_dangers(&mut room.battle.dangers, &room.space));
        let Self { state, events, .. } = self;
        refight::keep_time(state, events, content);
        if !state.avatar.health.is_dead() {
            gather(state, events, content);
            regain_flow(state, events, content);
        }
    }

    fn recover(&mut self, content: &Content) {
        let Self { state, events, .. } = self;
        match state.avatar.health.tick() {
            Some(Status::Dead { .. }) => death::respawn(state, events, content),
            Some(Status::Reeling { thrown_back: true, .. }) => {
                state.avatar.move_to(
                    state.avatar.player.safe_ground,
                    &state.room.space,
                    &content.tuning,
                );
                events.push(Event::Displaced);
            }
            _ => {}
        }
    }

    fn attend(&mut self, actions: Actions, content: &Content) {
        perceive(&mut self.state, actions, content);
        if self.avatar.health.is_able() {
            if let Some(verb) = use_insert(&mut self.state, actions, content) {
                do_verb(verb, &mut self.talk(content));
            }
            heed_fairy(&mut self.state, &mut self.events, content);
            learn_lessons(&mut self.state, |key| actions.presses(key), content);
        }
        let Profile { story, records, ticks, .. } = &mut self.state.profile;
        if !story.is_talking() && std::mem::take(&mut story.credits_due) {
            records.finished.get_or_insert(*ticks);
            self.events.push(Event::Ended);
        }
    }

    fn move_fairy(&mut self, actions: Actions, content: &Content) {
        let (State { avatar, room, profile, .. }, tuning) =
            (&mut self.state, &content.tuning.fairy);
        match avatar.steered {
            Steered::Body => avatar.fairy.follow(
                &avatar.player,
                profile.records.corpse_in(room.id()),
                profile.ticks,
                tuning,
            ),
            Steered::Fairy => avatar.fairy.fly(actions, &room.space, tuning),
        }
    }

    fn moves<'a>(&'a mut self, content: &'a Content) -> Moves<'a> {
        let State { avatar, room, profile, .. } = &mut self.state;
        let capacity = profile.capacity(content);
        Moves { avatar, room, kit: &mut profile.kit, capacity, events: &mut self.events, content }
    }

    fn talk<'a>(&'a mut self, content: &'a Content) -> Talk<'a> {
        Talk { state: &mut self.state, events: &mut self.events, content }
    }

    /// `kills` says whether the harm that it has done was the end of the player.
    fn harm(&mut self, content: &Content, kills: impl FnOnce(&mut Harm, &mut RoomState) -> bool) {
        let State { avatar, profile, rules, room, .. } = &mut self.state;
        if kills(&mut Harm::to(avatar, profile, rules, &mut self.events, content), room) {
            death::forfeit(&mut self.state, content);
        }
    }
}

fn record_run(state: &mut State, tuning: &Tuning) {
    let Some(mut visit) = state.room.visit.take() else { return };
    let mut sampled = None;
    visit.follow(
        state.avatar.player.at,
        || *sampled.insert(state.proximity(tuning)),
        &tuning.ghosts,
    );
    if let Some(proximity) = sampled.filter(|_| !state.memory().runs.is_empty()) {
        let is_off = proximity < tuning.variations.astray_below.0;
        visit.straying.count(is_off);
        state.profile.story.straying.count(is_off);
    }
    state.room.visit = Some(visit);
}
