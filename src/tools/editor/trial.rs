//! Playing the room from the cursor, and coming back.

use std::time::Duration;

use glam::Vec2;
use toml_edit::InlineTable;

use super::room_text::points;
use super::{Editor, Errand};
use crate::base::error::Result;
use crate::base::named::Named;
use crate::base::source::Source;
use crate::base::units::TILE;
use crate::input::Input;
use crate::model::gear::Ability;
use crate::model::key::Key;
use crate::model::run::Run;
use crate::scenario::LoadedScenario;
use crate::scene::Scene;
use crate::session::game_loop::{self, Pace, Renderer};
use crate::session::{Afterwards, Session};

/// A renderer on which Esc ends the game.
struct Borrowed<'a> {
    renderer: &'a mut dyn Renderer,
    was_told_to_quit: bool,
}

impl Editor {
    pub(super) fn try_out(&mut self, records: bool, renderer: &mut dyn Renderer) -> Result<()> {
        let words = &self.config.words;
        if let Some(fault) = self.draft.faults.first() {
            self.warn(words.cannot_play.with(&[("fault", &fault.without_folders())]));
            return Ok(());
        }
        let (id, feet) =
            (self.draft.id.clone(), (self.cursor.as_vec2() + Vec2::new(0.5, 1.0)) * TILE);
        let abilities: Vec<&str> =
            Ability::ALL.iter().filter(|_| self.has_abilities).map(|gear| gear.name()).collect();
        let scenario = format!(
            "room = '{id}'\nat = {feet}\ntime = {:?}\nabilities = {abilities:?}",
            self.time()
        );
        let staged =
            LoadedScenario::new(&Source::new("editor", &scenario), self.draft.content.clone())?;
        let mut session =
            Session::of_scenario(staged, self.settings.clone(), Afterwards::HandOver)?;
        session.notify(if records { &words.recording } else { &words.playing }.to_string());
        session.carry_on_from(std::mem::take(&mut self.held_key));
        self.has_releases.then(|| session.handle(Input::ReportsReleases)).transpose()?;
        let (mut borrowed, mut run, mut has_left) =
            (Borrowed { renderer, was_told_to_quit: false }, None, !records);
        game_loop::run_with(&mut session, &mut borrowed, |session, _| {
            match session.run_so_far() {
                Some((room, so_far)) if *room == id && !has_left => run = Some(so_far),
                Some(_) => has_left = true,
                None => {}
            }
        })?;
        self.errand = borrowed.was_told_to_quit.then_some(Errand::Abandon);
        if records {
            self.keep_run(run);
        }
        Ok(())
    }

    fn keep_run(&mut self, run: Option<Run>) {
        let kind = self.config.kinds.iter().position(|kind| kind.is_run());
        let Some((mut run, kind)) = run.filter(|run| run.length() >= 2.0 * TILE).zip(kind) else {
            return self.tell(self.config.words.too_short.to_string());
        };
        // The game fills in the straight stretches again.
        let half = run.points().len() / 2;
        run.thin_to(half.max(2));
        let entry = InlineTable::from_iter([("points", points(run.points().map(|at| at / TILE)))]);
        if self.add_entry(kind, entry).is_some() {
            self.tell(self.config.words.recorded.to_string());
        }
    }
}

impl Renderer for Borrowed<'_> {
    fn pace(&self) -> Pace {
        self.renderer.pace()
    }

    fn view_size(&self) -> Option<Vec2> {
        self.renderer.view_size()
    }

    fn poll(&mut self, wait: Duration, inputs: &mut Vec<Input>) -> Result<()> {
        self.renderer.poll(wait, inputs)?;
        self.was_told_to_quit |= inputs.contains(&Input::Quit);
        inputs
            .iter_mut()
            .filter(|input| **input == Input::Press(Key::Escape))
            .for_each(|input| *input = Input::Quit);
        Ok(())
    }

    fn draw(&mut self, scene: &Scene) -> Result<()> {
        self.renderer.draw(scene)
    }
}
