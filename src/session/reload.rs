//! Carrying a game over a save and a load, or over a change of the content.

use std::path::Path;
use std::sync::Arc;

use super::{Role, Session};
use crate::base::error::{Error, Result};
use crate::content::Content;
use crate::save::format::Save;
use crate::scene::interface::Notice;
use crate::world::World;

impl Session {
    /// Plays on from the last safe footing. What could not be read stays on show until it can.
    pub fn take_content(&mut self, content: Result<Arc<Content>>) {
        self.fault = None;
        let mut world = self.world.clone();
        world.forget_visit();
        let (mut world, content) = match content
            .and_then(|new| Ok((saved_and_loaded(&world, &self.content, &new)?, new)))
        {
            Ok(both) => both,
            Err(cause) => {
                let text = self.content.words.play.reload_failed.with(&[("cause", &cause)]);
                return self.fault = Some(Notice { text, is_failure: true });
            }
        };
        self.notify(content.words.play.reloaded.to_string());
        self.end_recording();
        for (id, memory) in &mut world.memories {
            if let Some((old, new)) = self
                .content
                .rooms
                .get(id)
                .zip(content.rooms.get(id))
                .filter(|(old, new)| old.authored_runs != new.authored_runs)
            {
                memory.runs.retain(|run| !old.authored_runs.contains(run));
                memory.runs.splice(0..0, new.authored_runs.iter().cloned());
            }
        }
        let (was_paused, notice) = (self.is_paused(), self.notice.take());
        self.content = content;
        self.heed_palette();
        match std::mem::replace(&mut self.role, Role::Backdrop) {
            Role::Backdrop => self.open_main_menu(),
            role => self.take_up(world, role),
        }
        self.notice = notice;
        if was_paused {
            self.interrupt();
        }
    }
}

pub(super) fn saved_and_loaded(world: &World, old: &Content, new: &Content) -> Result<World> {
    let json = Save::of(world, "scenario".parse().map_err(Error::new)?, old).to_json();
    let mut loaded = Save::parse(Path::new("@reload"), &json)?.into_world(new);
    // These belong to a scenario, not to a save.
    loaded.clock.keep_hold_of(&world.clock);
    (loaded.proximity_rule, loaded.assists) = (world.proximity_rule, world.assists.clone());
    if world.start.exists_in(new) {
        loaded.start = world.start.clone();
    }
    Ok(loaded)
}
