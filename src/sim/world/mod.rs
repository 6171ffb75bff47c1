//! The whole simulation, and the order in which its systems run.

pub mod command;
mod death;
pub mod digest;
mod landmarks;
mod places;
mod refight;
mod rehearsal;
mod room_snapshot;
pub mod routine;
mod setback;
pub mod snapshot;
#[cfg(test)]
mod tests;
mod travel;
pub mod trial;
mod upkeep;

use std::ops::Deref;
use std::sync::Arc;

use glam::Vec2;

use crate::base::ids::BackgroundId;
use crate::base::units::{Fraction, Ticks};
use crate::content::Content;
use crate::content::room::Room;
use crate::model::action::Actions;
use crate::sim::combat::blows::fly_bolts;
use crate::sim::combat::double::repeat_deeds;
use crate::sim::combat::flow::regain_flow;
use crate::sim::combat::harm::Harm;
use crate::sim::combat::locked_fights::run_locked_fight;
use crate::sim::combat::moves::Moves;
use crate::sim::combat::spoils::{collect_spoils, gather};
use crate::sim::events::{Event, Events};
use crate::sim::perception::cursor::use_insert;
use crate::sim::perception::{perceive, settle_attention};
use crate::sim::player::Avatar;
use crate::sim::player::health::Status;
use crate::sim::profile::Profile;
use crate::sim::queries::reach::clock_in_reach;
use crate::sim::queries::things::target;
use crate::sim::room::RoomState;
use crate::sim::state::{Rules, State};
use crate::sim::story::dialogue::Talk;
use crate::sim::story::guide::{heed_fairy, learn_lessons};
use crate::sim::story::orders::do_verb;
use crate::sim::story::scenes::{cue_scene, play_scene, skip_scene};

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
        let room = RoomState::new(room, &profile.records, &content.tuning);
        let (avatar, rules) = (Avatar::new(profile.capacity(content)), Rules::usual(content));
        let state = State {
            profile,
            room,
            avatar,
            rules,
            emptied_jars: Vec::new(),
            before_rehearsal: None,
            staging: None,
        };
        Self { state, events: Events::default(), door_rest: 0 }
    }

    /// Puts the player at `at` as if the game had opened there.
    pub fn begin_at(&mut self, room: Arc<Room>, at: Vec2, content: &Content) {
        self.state.room.visit = None;
        travel::enter(&mut self.state, room, at, &mut self.events, content);
        settle_attention(&mut self.state, content);
        self.events.0.clear();
    }

    /// Stops the clock at a time of day, with the tide already where it then stands.
    pub fn hold_clock_at(&mut self, time: Fraction, content: &Content) {
        let was_held = self.room.machinery.held;
        self.state.profile.clock.hold_at(time);
        if self.room.layout.tide_signal() != 0 {
            upkeep::hold_signals(&mut self.state, content);
            if self.room.machinery.held != was_held {
                self.state.room.settle_machines(&content.tuning);
            }
        }
    }

    /// As if the player had left the room, and come in again at `at`.
    pub fn come_back_at(&mut self, at: Vec2, content: &Content) {
        let room = self.room.layout.clone();
        travel::enter(&mut self.state, room, at, &mut Events::default(), content);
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
        let (since, is_staging) = (self.events.0.len(), self.staging.is_some());
        let actions = if is_staging { Actions::default() } else { actions };
        let State { profile, avatar, .. } = &mut self.state;
        let heeded = if avatar.is_scouting() { actions } else { avatar.player.heed(actions) };
        profile.ticks = profile.ticks.wrapping_add(1);
        profile.clock.tick(&content.tuning.day);
        avatar.take_in(heeded, &content.tuning);
        if self.is_frozen() {
            self.state.room.battle.freeze = self.room.battle.freeze.saturating_sub(1);
        } else if is_staging {
            let room = &mut self.state.room;
            room.machinery.rekindle(&room.layout, &content.tuning);
            self.run_machines(content);
            self.move_body(heeded, content);
        } else {
            self.run_machines(content);
            self.move_body(heeded, content);
            self.fight(content);
            self.use_punch_clock(content);
        }
        self.recover(content);
        if self.events.0[since..].iter().any(Event::is_a_find) {
            self.state.avatar.fairy.wait_for_card(&content.tuning.interface);
        }
        self.direct(since, content);
        self.attend(actions, content);
        self.move_fairy(content);
    }

    /// A scene holds the enemies, but not the machines, so harm ends it.
    fn direct(&mut self, since: usize, content: &Content) {
        let Self { state, events, .. } = self;
        let is_cut_short = |event: &Event| matches!(event, Event::Hurt | Event::EnteredRoom);
        match state.staging {
            Some(_) if events.0[since..].iter().any(is_cut_short) => {
                skip_scene(state, events, content)
            }
            Some(_) => play_scene(state, events, content),
            None => cue_scene(state, events, since, content),
        }
    }

    fn run_machines(&mut self, content: &Content) {
        let was_held = self.room.machinery.held;
        upkeep::hold_signals(&mut self.state, content);
        let State { room, avatar, .. } = &mut self.state;
        if (was_held ^ room.machinery.held) & room.layout.tide_signal() != 0 {
            self.events.push(Event::TideTurned);
        }
        room.run_machines(avatar, None, content, &mut self.events);
    }

    fn move_body(&mut self, actions: Actions, content: &Content) {
        routine::keep_stride(&mut self.state, &mut self.events, &content.tuning);
        let aimed = self.avatar.attention.is_aiming.then(|| target(self, content)).flatten();
        self.moves(content).act_and_move(actions, aimed.map(|thing| thing.bounds().centre()));
        let Self { state, events, door_rest } = self;
        if !state.is_rehearsing() {
            routine::record_run(state, &content.tuning);
            routine::notice_overlooked(state, events, content);
            landmarks::find_beacons(state, events, content);
            landmarks::use_landmarks(state, events, content);
            upkeep::keep_changes(state);
            travel::take_exit(state, door_rest, events, content);
        }
        self.harm(content, |harm, room| harm.meet_hazards(room));
    }

    fn fight(&mut self, content: &Content) {
        self.moves(content).follow_through();
        let Self { state, events, .. } = self;
        repeat_deeds(&mut state.room, content, events);
        fly_bolts(state.avatar.player.at, &mut state.room, content, events);
        upkeep::keep_changes(state);
        collect_spoils(state, events, content);
        let is_on_path = state.room.battle.enemies.iter().any(|enemy| enemy.lies_in_wait)
            && state.routine(&content.tuning) >= content.tuning.routine.on_path.0;
        let lures = state.room.lures(&state.avatar, &content.tuning);
        let RoomState { battle, double, space, .. } = &mut state.room;
        battle.run(&state.avatar, (double.as_ref(), lures), is_on_path, space, content, events);
        self.harm(content, |harm, room| harm.meet_dangers(&mut room.battle.dangers, &room.space));
        let Self { state, events, .. } = self;
        run_locked_fight(state, events, content);
        refight::keep_time(state, events, content);
        if !state.avatar.health.is_dead() {
            if !state.is_rehearsing() {
                gather(state, events, content);
            }
            regain_flow(state, events, content);
        }
    }

    /// At the end of a tick, so that the double's first step is on the same tick as the player's was.
    fn use_punch_clock(&mut self, content: &Content) {
        let Self { state, events, .. } = self;
        if state.is_rehearsing() {
            rehearsal::carry_on(state, events, content);
        } else if state.avatar.health.is_able()
            && clock_in_reach(state, content).is_some()
            && landmarks::is_asked_for(&mut state.avatar)
        {
            rehearsal::begin(state, events, content);
        }
    }

    fn recover(&mut self, content: &Content) {
        let Self { state, events, .. } = self;
        match state.avatar.health.tick() {
            Some(Status::Dead { .. }) => death::respawn(state, events, content),
            Some(Status::Reeling { thrown_back: true, .. }) => {
                setback::set_back(state, &content.tuning);
                events.push(Event::Displaced);
            }
            _ => {}
        }
    }

    fn attend(&mut self, actions: Actions, content: &Content) {
        perceive(&mut self.state, actions, content);
        if self.staging.is_some() {
            return;
        }
        if self.avatar.health.is_able() {
            if let Some(verb) = use_insert(&mut self.state, actions, content) {
                do_verb(verb, &mut self.talk(content));
            }
            heed_fairy(&mut self.state, &mut self.events, content);
            let Profile { story, kit, .. } = &mut self.state.profile;
            story.practice.note(actions, kit);
            learn_lessons(&mut self.state, |key| actions.presses(key), content);
        }
        let Profile { story, records, ticks, .. } = &mut self.state.profile;
        if !story.is_talking() && std::mem::take(&mut story.credits_due) {
            records.finished.get_or_insert(*ticks);
            self.events.push(Event::Ended);
        }
    }

    fn move_fairy(&mut self, content: &Content) {
        let State { avatar, room, profile, .. } = &mut self.state;
        if !avatar.is_scouting() {
            let corpse = profile.records.corpse_in(room.id());
            avatar.fairy.follow(&avatar.player, corpse, profile.ticks, &content.tuning.fairy);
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
        let (is_rehearsing, mut unheard) = (self.is_rehearsing(), Events::default());
        let State { avatar, profile, rules, room, .. } = &mut self.state;
        let events = if is_rehearsing { &mut unheard } else { &mut self.events };
        let has_died = kills(&mut Harm::to(avatar, profile, rules, events, content), room);
        if is_rehearsing && !(unheard.0.is_empty() && avatar.health.is_able()) {
            rehearsal::end(&mut self.state, &mut self.events, content);
        } else if has_died {
            death::forfeit(&mut self.state, content);
        }
    }
}
