//! Keeps the recording of a sitting, if it has one.

use toml_edit::{DocumentMut, value};

use crate::base::error::Result;
use crate::base::source::Source;
use crate::content::Content;
use crate::model::action::Actions;
use crate::scenario::LoadedScenario;
use crate::scenario::recording::Recording;
use crate::sim::world::World;
use crate::sim::world::digest::Digest;

#[derive(Default)]
pub struct Recorder {
    recording: Option<Recording>,
    /// Nothing is recorded behind the main menu.
    pub is_on: bool,
}

impl Recorder {
    /// Records each game that is taken up from now on, over the one before. `scenario` is the one
    /// that the session has been made from, if any.
    pub fn start(&mut self, mut recording: Recording, scenario: Option<&Source>) -> Result<()> {
        if let Some(source) = scenario {
            recording.begin(&LoadedScenario::opening_of(source)?);
        }
        self.recording = Some(recording);
        Ok(())
    }

    /// Starts `world` again from `opening`, so that it is as a replay will find it.
    pub fn begin(
        &mut self,
        opening: impl FnOnce(&mut DocumentMut),
        world: &mut World,
        content: &Content,
    ) -> Result<()> {
        let Some(recording) = &mut self.recording else { return Ok(()) };
        let (mut document, rule) = (DocumentMut::new(), world.rules.proximity);
        opening(&mut document);
        (document["proximity"], document["falloff"]) =
            (value(rule.model.to_string()), value(rule.falloff.to_string()));
        document["scenes"] = value(true);
        *world =
            LoadedScenario::new(&Source::new("recording", &document.to_string()), content.clone())?
                .world;
        recording.begin(&document);
        Ok(())
    }

    /// A step that takes no ticks.
    pub fn note(&mut self, step: &str) {
        self.active().into_iter().for_each(|recording| recording.note(step));
    }

    pub fn tick(&mut self, actions: Actions) {
        self.active().into_iter().for_each(|recording| recording.tick(actions));
    }

    /// Notes how the tick came out, and now and then writes the file.
    pub fn note_outcome(&mut self, world: &World) -> Result<()> {
        let is_due = self.active().is_some_and(|recording| recording.check(Digest::of(world)));
        if is_due { self.write(world) } else { Ok(()) }
    }

    pub fn is_full(&self) -> bool {
        self.is_on && self.recording.as_ref().is_some_and(Recording::is_full)
    }

    pub fn write(&self, world: &World) -> Result<()> {
        let recording = self.recording.as_ref().filter(|_| self.is_on);
        recording.map_or(Ok(()), |recording| recording.write(Digest::of(world)))
    }

    /// Writes it for the last time, if there is one.
    pub fn end(&mut self, world: &World) -> Option<Result<()>> {
        let written = self.write(world);
        self.recording.take().map(|_| written)
    }

    fn active(&mut self) -> Option<&mut Recording> {
        self.recording.as_mut().filter(|_| self.is_on)
    }
}
