//! One sitting: a game or the main menu, with the controls, menus and files around it.

mod commands;
mod credits;
pub mod game_loop;
mod games;
#[cfg(feature = "ssh")]
mod hosted;
mod insert;
mod keys;
mod recording;
mod reload;
mod scene;
mod scripted;
mod settings;

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::Vec2;

use self::credits::Tour;
use self::insert::{Mouse, OpenRadial};
pub use self::scripted::Afterwards;
use crate::base::error::{Error, Result};
use crate::base::ids::RoomId;
use crate::base::units::Ticks;
use crate::combat::CombatEvent;
use crate::content::Content;
use crate::input::controls::Controls;
use crate::input::held::HeldKey;
use crate::input::pointer::{Gesture, Pointer};
use crate::input::{Feature, Input};
use crate::menu::{Command, Context, Menus, Page};
use crate::model::action::{Action, Actions};
use crate::model::cue::Cue;
use crate::model::game_name::GameName;
use crate::model::interface::Chapter;
use crate::model::options::Scheme;
use crate::model::run::Run;
use crate::observe::Observer;
use crate::observe::sounds::Sounds;
use crate::save::store::{Listing, Store};
use crate::save::wiped::WipedGame;
use crate::save::writer::SaveWriter;
use crate::scenario::command::PlayerCommand;
use crate::scenario::recording::Recording;
use crate::scenario::report::{Report, Trace};
use crate::scenario::script::Script;
use crate::scene::interface::Notice;
use crate::settings::Settings;
use crate::story::News;
use crate::world::{Event, Place, World};

/// What the world in a session is for.
enum Role {
    /// It stands behind the main menu.
    Backdrop,
    Game {
        name: GameName,
        writer: SaveWriter,
    },
    /// It is played but never saved.
    Scenario,
}

pub struct Session {
    content: Arc<Content>,
    settings: Settings,
    /// Absent when nothing may be read from the player's files or written to them.
    store: Option<Store>,
    /// They are told that nothing is kept.
    is_guest: bool,
    saves: Vec<Listing>,
    wiped: Vec<WipedGame>,
    role: Role,
    world: World,
    observer: Observer,
    sounds: Sounds,
    features: BTreeSet<Feature>,
    controls: Controls,
    held_key: HeldKey,
    menus: Menus,
    /// Where the journal opens: at whatever has changed last.
    chapter: Chapter,
    mouse: Mouse,
    radial: Option<OpenRadial>,
    tour: Option<Tour>,
    view_size: Vec2,
    script: Option<Script>,
    idle_steps: Vec<Error>,
    /// Whether play goes on once the script has ended.
    hands_over: bool,
    /// The player has paused in the middle of a script.
    script_waits: bool,
    /// Whether the key that the next `Input::Text` belongs to went to a text field.
    typing: bool,
    notice: Option<(Notice, Ticks)>,
    /// What is wrong with the content folder, for as long as it is.
    fault: Option<Notice>,
    recording: Option<Recording>,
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
            store,
            is_guest: false,
            saves: Vec::new(),
            wiped: Vec::new(),
            role: Role::Backdrop,
            world,
            sounds: Sounds::default(),
            features: BTreeSet::new(),
            controls: Controls::default(),
            held_key: HeldKey::default(),
            menus: Menus::default(),
            chapter: Chapter::Quests,
            mouse: Mouse::default(),
            radial: None,
            tour: None,
            view_size: Vec2::ONE,
            script: None,
            idle_steps: Vec::new(),
            hands_over: true,
            script_waits: false,
            typing: false,
            notice: None,
            fault: None,
            recording: None,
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

    pub fn resize(&mut self, view_size: Vec2) {
        self.view_size = view_size.max(Vec2::ONE);
    }

    /// Saves, and ends any recording.
    pub fn finish(&self) -> Result<()> {
        self.save().and(self.write_recording())
    }

    /// The line of the run in progress.
    pub fn run_so_far(&self) -> Option<(&RoomId, Run)> {
        self.world.run_so_far().map(|run| (&self.world.room, run))
    }

    #[cfg(test)]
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
        self.notice =
            self.notice.take().and_then(|(notice, left)| Some((notice, left.checked_sub(1)?)));
        self.time_keys();
        self.script_waits &= self.menus.is_open();
        self.report_failed_save();
        self.roll_credits();
        // A script's assists are its own.
        if self.script.is_none() {
            self.heed_assists();
        }
        let actions = if self.is_scripted() {
            self.cue()?
        } else if self.menus.is_open() || self.is_waiting() {
            Actions::default()
        } else {
            let mut actions = self.controls.tick(
                self.world.player.posture(),
                self.settings.run_mode,
                &self.content.tuning,
            );
            let by_keys = [Action::NextTarget, Action::FaceLeft, Action::FaceRight];
            actions.pointer =
                self.pointer_in_room(by_keys.into_iter().any(|action| actions.presses(action)));
            actions
        };
        self.trace_pause()?;
        // A terminal's main menu keeps still, so that it costs nothing to leave open.
        let is_still =
            matches!(self.role, Role::Backdrop) && !self.features.contains(&Feature::Window);
        if !self.is_paused() && !is_still && !self.over {
            // The radial is no part of the world, so a replay does not wait for it.
            let is_recorded = self.radial.is_none();
            if is_recorded {
                self.record_tick(if self.is_waiting() { Actions::default() } else { actions });
            }
            if self.is_waiting() {
                self.observer.wait(&self.content);
            } else {
                self.world.tick(actions, &self.content);
                self.answer_events();
                self.observer.tick(&self.world, &self.content);
                self.sounds.follow(&self.world, &self.content);
            }
            if !matches!(self.role, Role::Backdrop) {
                self.ticks += 1;
                self.write_trace()?;
                self.check_for_drift()?;
                self.save_if_due();
            }
            if is_recorded {
                self.record_outcome();
            }
        }
        self.set_up()
    }

    /// How fast time should pass, where 1 is 60 ticks a second.
    pub fn speed(&self) -> f32 {
        if self.menus.is_open() { 1.0 } else { self.settings.accessibility.speed.share() }
    }

    pub fn report(&self) -> Report {
        Report::of(&self.world, self.ticks, self.is_paused(), &self.content)
    }

    fn is_paused(&self) -> bool {
        self.menus.is_open() && !matches!(self.role, Role::Backdrop)
    }

    fn scheme(&self) -> Scheme {
        self.controls.scheme(self.settings.run_mode)
    }

    fn menu_context(&self) -> Context<'_> {
        Context {
            content: &self.content,
            settings: &self.settings,
            saves: &self.saves,
            wiped: &self.wiped,
            world: &self.world,
            scheme: self.scheme(),
            chapter: self.chapter,
            features: &self.features,
            is_guest: self.is_guest,
            has_room: self
                .store
                .as_ref()
                .is_none_or(|store| store.has_room_beside(self.saves.len())),
            can_save: matches!(self.role, Role::Game { .. }),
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
            self.script_waits = true;
        }
        // A game that is suspended or out of sight may be killed with no warning.
        if self.saved_at.replace(self.ticks) != Some(self.ticks) {
            self.save_and_tell(None);
        }
    }

    fn answer_events(&mut self) {
        for event in std::mem::take(&mut self.world.events) {
            self.observer.react(&event, &self.world, &self.content);
            self.sounds.react(&event, &self.content);
            match event {
                Event::Displaced | Event::Respawned | Event::Combat(CombatEvent::BeganHealing) => {
                    self.controls.halt()
                }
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
                    self.save_in_passing()
                }
                Event::Rested { .. } => {
                    self.controls.halt();
                    self.notify(self.content.words.play.rested_unsaved.to_string());
                    self.save_and_tell(Some(self.content.words.play.rested.to_string()));
                }
                _ => {}
            }
        }
    }

    /// A replay opens it too, but is told what was chosen there and does not steer it.
    fn open_asked_page(&mut self, page: Page) {
        self.record(&format!("@now {}", PlayerCommand::CloseMenus));
        self.open_page(page);
    }

    pub fn notify(&mut self, text: String) {
        let ticks = self.content.tuning.interface.notice_time.ticks();
        self.notice = Some((Notice { text, is_failure: false }, ticks));
    }

    pub fn warn(&mut self, text: String) {
        self.sounds.play(Cue::Failure);
        let ticks = self.content.tuning.interface.card_time.ticks();
        self.notice = Some((Notice { text, is_failure: true }, ticks));
    }

    fn trace_pause(&mut self) -> Result<()> {
        let paused = self.is_paused();
        let changed = std::mem::replace(&mut self.was_paused, paused) != paused;
        if changed && !matches!(self.role, Role::Backdrop) { self.write_trace() } else { Ok(()) }
    }

    fn write_trace(&mut self) -> Result<()> {
        let report = self.trace.is_some().then(|| self.report());
        self.trace.as_mut().zip(report).map_or(Ok(()), |(trace, report)| trace.write(&report))
    }
}

fn backdrop(content: &Content) -> World {
    let (game, title) = (&content.game, &content.game.title);
    let place = Place::new(title.room.get_ref().clone(), title.at.tiles_to_px());
    let mut world = World::new(0, game.default_background.get_ref().clone(), place, content);
    world.clock.hold_at(title.time);
    world
}
