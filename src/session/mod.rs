//! One sitting: a game or the main menu, with the controls, menus and files around it.

mod commands;
mod credits;
pub mod game_loop;
mod games;
mod idle_steps;
mod insert;
mod keys;
mod notices;
mod player_files;
mod pointing;
mod recorder;
mod reload;
mod scene;
mod scripted;

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::Vec2;

use self::credits::Tour;
use self::notices::Notices;
use self::player_files::PlayerFiles;
use self::pointing::{Mouse, OpenRadial};
use self::recorder::Recorder;
pub use self::scripted::Afterwards;
use self::scripted::Scripting;
use crate::base::error::{Error, Result};
use crate::base::ids::RoomId;
use crate::base::source::Source;
use crate::content::Content;
use crate::input::controls::Controls;
use crate::input::held::HeldKey;
use crate::input::pointer::{Gesture, Pointer};
use crate::input::{Feature, Input};
use crate::menu::{Command, Context, Menus, Page};
use crate::model::action::{Action, Actions};
use crate::model::cue::Cue;
use crate::model::interface::Chapter;
use crate::model::options::Scheme;
use crate::model::run::Run;
use crate::observe::Observer;
use crate::observe::sounds::Sounds;
use crate::save::store::Store;
use crate::scenario::command::PlayerCommand;
use crate::scenario::recording::Recording;
use crate::scenario::report::{Report, Trace};
use crate::settings::Settings;
use crate::sim::events::{CombatEvent, Event, News};
use crate::sim::world::World;
use crate::sim::world::command::WorldCommand;

/// What the world in a session is for.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// It stands behind the main menu.
    Backdrop,
    Played,
}

pub struct Session {
    content: Arc<Content>,
    settings: Settings,
    files: PlayerFiles,
    /// They are told that nothing is kept.
    is_guest: bool,
    role: Role,
    world: World,
    observer: Observer,
    sounds: Sounds,
    features: BTreeSet<Feature>,
    controls: Controls,
    held_key: HeldKey,
    menus: Menus,
    /// Ticks since they opened.
    menu_age: u64,
    /// Where the journal opens: at whatever has changed last.
    chapter: Chapter,
    mouse: Mouse,
    radial: Option<OpenRadial>,
    tour: Option<Tour>,
    view_size: Vec2,
    scripting: Scripting,
    /// Whether the key that the next `Input::Text` belongs to went to a text field.
    typing: bool,
    notices: Notices,
    recorder: Recorder,
    trace: Option<Trace>,
    ticks: u64,
    /// The tick at which an interruption last saved. Some come on every tick while they last.
    saved_at: Option<u64>,
    was_paused: bool,
    over: bool,
}

impl Session {
    /// A session at the main menu.
    pub fn new(content: Arc<Content>, settings: Settings, store: Option<Store>) -> Self {
        let world = backdrop(&content);
        let mut session = Self {
            observer: Observer::new(&world, &content),
            content,
            settings,
            files: PlayerFiles { store, ..PlayerFiles::default() },
            is_guest: false,

            role: Role::Backdrop,
            world,
            sounds: Sounds::default(),
            features: BTreeSet::new(),
            controls: Controls::default(),
            held_key: HeldKey::default(),
            menus: Menus::default(),
            menu_age: 0,
            chapter: Chapter::Quests,
            mouse: Mouse::default(),
            radial: None,
            tour: None,
            view_size: Vec2::ONE,
            scripting: Scripting::default(),
            typing: false,
            notices: Notices::default(),
            recorder: Recorder::default(),
            trace: None,
            ticks: 0,
            saved_at: None,
            was_paused: false,
            over: false,
        };
        session.heed_palette();
        session.open_main_menu();
        session
    }

    pub fn trace_to(&mut self, trace: Option<Trace>) {
        self.trace = trace;
    }

    pub fn record_to(&mut self, recording: Recording, scenario: Option<&Source>) -> Result<()> {
        self.recorder.start(recording, scenario)
    }

    pub fn resize(&mut self, view_size: Vec2) {
        self.view_size = view_size.max(Vec2::ONE);
    }

    /// Saves, and ends any recording.
    pub fn finish(&self) -> Result<()> {
        self.save().and(self.recorder.write(&self.world))
    }

    /// The line of the run in progress.
    pub fn run_so_far(&self) -> Option<(&RoomId, Run)> {
        let room = &self.world.room;
        room.visit.clone().map(|visit| (room.id(), visit.into_run()))
    }

    #[cfg(any(test, feature = "bench"))]
    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn is_over(&self) -> bool {
        self.over
    }

    pub fn handle(&mut self, input: Input) -> Result<()> {
        self.held_key.taps_before(input).for_each(|key| self.key_down(key, false));
        match input {
            Input::Press(key) => self.press(key),
            Input::Repeat(key) => self.key_down(key, true),
            Input::Release(key) => self.controls.release(key),
            Input::Text(character) if self.typing => self.menus.type_in(character),
            Input::Text(_) => {}
            Input::Paste(character) if !self.is_scripted() => self.menus.type_in(character),
            Input::Paste(_) => {}
            Input::Pointer(pointer @ Pointer { gesture: Gesture::Drag, .. }) => {
                return self.handle(Input::Pointer(Pointer { gesture: Gesture::Move, ..pointer }));
            }
            Input::Pointer(_) if self.is_scripted() => {}
            Input::Pointer(pointer) if !self.menus.is_open() => self.point(pointer),
            Input::Pointer(pointer) => {
                self.in_menus(|menus, context| menus.point(pointer, context))
            }
            Input::Has(Feature::PlainPicture) => {
                self.warn(self.content.words.play.plain_picture.to_string())
            }
            Input::Has(Feature::SlowLink) => {
                self.notify(self.content.words.play.slow_link.to_string())
            }
            Input::Has(feature) => drop(self.features.insert(feature)),
            Input::ReportsReleases => self.controls.believe_in_releases(),
            Input::Interrupted => self.interrupt(),
            Input::Quit => self.over = true,
        }
        self.trace_pause()
    }

    pub fn tick(&mut self) -> Result<()> {
        self.notices.tick();
        self.time_keys();
        self.menu_age = if self.menus.is_open() { self.menu_age + 1 } else { 0 };
        self.scripting.waits &= self.menus.is_open();
        self.files.failure().into_iter().for_each(|cause| self.warn_unsaved(cause));
        self.tour = Tour::roll(self.tour.take(), &mut self.menus, &self.world, &self.content);
        // A script's assists are its own.
        if self.scripting.script.is_none() {
            self.heed_assists();
        }
        let actions = if self.is_scripted() { self.cue()? } else { self.players_actions() };
        self.trace_pause()?;
        // A terminal's main menu keeps still, so that it costs nothing to leave open.
        let is_still = self.role == Role::Backdrop && !self.features.contains(&Feature::Window);
        if !self.is_paused() && !is_still && !self.over {
            self.advance(actions)?;
        }
        self.set_up()
    }

    fn players_actions(&mut self) -> Actions {
        if self.menus.is_open() || self.is_waiting() || self.world.staging.is_some() {
            return Actions::default();
        }
        let posture = self.world.avatar.posture();
        let mut actions = self.controls.tick(posture, self.settings.run_mode, &self.content.tuning);
        let by_keys = [Action::NextTarget, Action::FaceLeft, Action::FaceRight];
        let asks_for_target = by_keys.into_iter().any(|action| actions.presses(action));
        self.mouse.tick(asks_for_target, &self.world, &self.content);
        actions.pointer = self.mouse.in_room(|| self.corner(), &self.world, &self.content);
        actions
    }

    fn advance(&mut self, actions: Actions) -> Result<()> {
        // The radial is no part of the world, so a replay does not wait for it.
        let is_recorded = self.radial.is_none();
        if is_recorded {
            self.recorder.tick(if self.is_waiting() { Actions::default() } else { actions });
        }
        if self.is_waiting() {
            self.observer.wait(&self.content);
        } else {
            self.world.tick(actions, &self.content);
            self.answer_events();
            self.observer.tick(&self.world, &self.content);
            self.observer.hurry.tick(actions, &self.world);
            self.sounds.follow(&self.world, &self.content);
        }
        if self.role == Role::Played {
            self.ticks += 1;
            self.write_trace()?;
            self.scripting.check_tick(self.ticks, &self.world)?;
            if self.ticks.is_multiple_of(self.content.tuning.interface.save_time.ticks().into()) {
                self.files.save_in_passing(&self.world, &self.content);
            }
        }
        if is_recorded {
            let written = self.recorder.note_outcome(&self.world);
            self.warn_if_failed(written);
            let ended = self.recorder.is_full().then(|| self.recorder.end(&self.world));
            self.tell_of_ended_recording(ended.flatten());
        }
        Ok(())
    }

    /// Everything but a tick that a player does to the world goes through here, to be recorded.
    fn perform(&mut self, command: WorldCommand) {
        self.world.perform(&command, &self.content);
        self.recorder.note(&format!("@now {}", PlayerCommand::World(command)));
        self.answer_events();
    }

    /// How fast time should pass, where 1 is 60 ticks a second.
    pub fn speed(&self) -> f32 {
        let chosen = self.settings.accessibility.speed.share();
        match (self.menus.is_open(), self.observer.hurry.is_on) {
            (true, _) => 1.0,
            (false, true) => chosen * self.content.tuning.rehearsal.hurry.0,
            (false, false) => chosen,
        }
    }

    pub fn report(&self) -> Report {
        Report::of(&self.world, self.ticks, self.is_paused(), &self.content)
    }

    fn is_paused(&self) -> bool {
        self.menus.is_open() && self.role == Role::Played
    }

    fn scheme(&self) -> Scheme {
        self.controls.scheme(self.settings.run_mode)
    }

    fn menu_context(&self) -> Context<'_> {
        Context {
            content: &self.content,
            settings: &self.settings,
            saves: &self.files.saves,
            wiped: &self.files.wiped,
            world: &self.world,
            scheme: self.scheme(),
            chapter: self.chapter,
            features: &self.features,
            is_guest: self.is_guest,
            has_room: self.files.has_room_for_another(),
            can_save: self.files.open_game.is_some(),
            view_size: self.view_size,
            age: self.menu_age,
        }
    }

    fn in_menus(&mut self, act: impl FnOnce(&mut Menus, &Context) -> Option<Command>) {
        let mut menus = std::mem::take(&mut self.menus);
        let (depth, selected) = menus.position();
        let command = act(&mut menus, &self.menu_context());
        if command.is_some() || menus.position().0 != depth {
            self.sounds.play(Cue::MenuChoose);
        } else if menus.position().1 != selected {
            self.sounds.play(Cue::MenuMove);
        }
        self.menus = menus;
        if let Some(command) = command {
            self.obey(command);
        }
    }

    fn interrupt(&mut self) {
        self.controls.let_go();
        self.radial = None;
        if !self.menus.is_open() {
            self.menus.open(Page::Pause);
            self.scripting.waits = true;
        }
        // A game that is suspended or out of sight may be killed with no warning.
        if self.saved_at.replace(self.ticks) != Some(self.ticks) {
            self.save_and_tell(None);
        }
    }

    fn answer_events(&mut self) {
        self.world.take_events().into_iter().for_each(|event| self.answer(event));
    }

    fn answer(&mut self, event: Event) {
        self.observer.react(&event, &self.world, &self.content);
        self.sounds.react(&event, &self.content);
        match event {
            Event::Displaced
            | Event::Respawned
            | Event::SceneBegan
            | Event::Combat(CombatEvent::BeganHealing) => self.controls.halt(),
            Event::RehearsalEnded { .. } => self.controls.stand_still(),
            Event::AskedSmith => self.open_asked_page(Page::Smith),
            Event::TouchedRuneStone => self.open_asked_page(Page::RuneStones),
            Event::Ended => self.open_asked_page(Page::Credits(0)),
            Event::Spoke => self.controls.let_go(),
            Event::Found(_) => self.chapter = Chapter::Beacons,
            Event::News(News::Message(_)) => self.chapter = Chapter::Messages,
            Event::News(News::QuestMoved(_) | News::QuestFinished(_)) => {
                self.chapter = Chapter::Quests
            }
            Event::Died | Event::EnteredRoom | Event::Combat(CombatEvent::BossFell) => {
                self.files.save_in_passing(&self.world, &self.content)
            }
            Event::Rested { .. } => {
                self.controls.halt();
                self.notify(self.content.words.play.rested_unsaved.to_string());
                self.save_and_tell(Some(self.content.words.play.rested.to_string()));
            }
            Event::RoomUnreadable(fault) => {
                self.scripting.fail(&fault);
                let text = self.files.for_player(fault).to_string();
                // A player who leans on the room's edge meets the fault on every tick.
                if self.notices.shown().is_none_or(|notice| notice.text != text) {
                    self.warn(text);
                }
            }
            _ => {}
        }
    }

    /// A replay opens it too, but is told what was chosen there and does not steer it.
    fn open_asked_page(&mut self, page: Page) {
        self.recorder.note(&format!("@now {}", PlayerCommand::CloseMenus));
        self.open_page(page);
    }

    pub fn notify(&mut self, text: String) {
        self.notices.show(text, false, &self.content.tuning.interface);
    }

    pub fn warn(&mut self, text: String) {
        self.sounds.play(Cue::Failure);
        self.notices.show(text, true, &self.content.tuning.interface);
    }

    fn warn_of(&mut self, cause: Error) {
        self.warn(self.files.for_player(cause).to_string());
    }

    fn warn_if_failed(&mut self, outcome: Result<()>) {
        outcome.unwrap_or_else(|cause| self.warn(cause.to_string()));
    }

    fn tell_of_ended_recording(&mut self, last_write: Option<Result<()>>) {
        if let Some(written) = last_write {
            self.notify(self.content.words.play.recording_ended.to_string());
            self.warn_if_failed(written);
        }
    }

    fn trace_pause(&mut self) -> Result<()> {
        let paused = self.is_paused();
        let changed = std::mem::replace(&mut self.was_paused, paused) != paused;
        if changed && self.role == Role::Played { self.write_trace() } else { Ok(()) }
    }

    fn write_trace(&mut self) -> Result<()> {
        let report = self.trace.is_some().then(|| self.report());
        self.trace.as_mut().zip(report).map_or(Ok(()), |(trace, report)| trace.write(&report))
    }
}

fn backdrop(content: &Content) -> World {
    let (background, title) = (content.game.default_background.get_ref(), &content.game.title);
    let room = content.room(title.room.get_ref()).expect("loading keeps the title's room");
    let mut world = World::new(0, background.clone(), room, title.at.tiles_to_px(), content);
    world.edit().profile.clock.hold_at(title.time);
    world
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::files::ContentFiles;
    use crate::scenario::LoadedScenario;

    #[test]
    fn time_passes_three_times_as_fast_while_the_double_is_hurried() {
        let files = ContentFiles::open(Some("tests/content/workshop".as_ref())).unwrap();
        let content = Content::load(&files).unwrap();
        let speed_after = |step: &str| {
            let text = format!(
                "room = 'shop-gate'\nat = [368, 416]\n\
                 steps = ['lantern', 'left 20', 'wait 99', 'lantern', 'wait 5', '{step}']"
            );
            let staged = LoadedScenario::new(&Source::new("test", &text), content.clone()).unwrap();
            let settings = Settings::usual(&content);
            let mut session = Session::of_scenario(staged, settings, Afterwards::HandOver).unwrap();
            (0..140).for_each(|_| session.tick().unwrap());
            session.speed()
        };
        assert_eq!((speed_after("wait"), speed_after("up")), (1.0, 3.0));
    }
}
