//! Carrying a game over a save and a load, or over a change of the content.

use std::path::Path;

use crate::base::error::{Error, Result};
use crate::content::Content;
use crate::save::format::Save;
use crate::sim::state::State;
use crate::sim::world::World;

pub fn saved_and_loaded(world: &World, old: &Content, new: &Content) -> Result<World> {
    let json = Save::of(world, "scenario".parse().map_err(Error::new)?, old).to_json();
    let mut loaded = Save::parse(Path::new("@reload"), &json)?.into_world(new)?;
    // These belong to a scenario, not to a save.
    let State { profile, rules, .. } = loaded.edit();
    profile.clock.keep_hold_of(&world.profile.clock);
    *rules = world.rules.clone();
    rules
        .start
        .take_if(|start| !new.room(&start.room).is_ok_and(|room| room.terrain().holds(start.at)));
    Ok(loaded)
}

/// The game on its last safe footing, with the authored runs that the rooms now have.
pub fn carried_over(world: &World, old: &Content, new: &Content) -> Result<World> {
    let mut world = world.clone();
    world.edit().room.visit = None;
    let mut world = saved_and_loaded(&world, old, new)?;
    for (id, memory) in &mut world.edit().profile.memories {
        let both = old.room(id).ok().zip(new.room(id).ok());
        let both = both.map(|(old, new)| (old.first_runs(), new.first_runs()));
        if let Some((old, new)) = both.filter(|(old, new)| old != new) {
            memory.runs.retain(|run| !old.contains(run));
            memory.runs.splice(0..0, new);
        }
    }
    Ok(world)
}
