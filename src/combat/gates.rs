//! Cracked doors and floors, which stay broken, and Shade doors.

use std::sync::Arc;

use glam::IVec2;

use super::CombatEvent;
use crate::base::geometry::Bounds;
use crate::base::units::TILE;
use crate::content::Content;
use crate::content::terrain::{Gate, Terrain, TileSet};
use crate::model::character::Form;
use crate::world::World;

/// This room's terrain as it now is.
#[derive(Clone, Debug)]
pub struct Ground {
    /// To enemies, and to the player in Light.
    pub firm: Arc<Terrain>,
    in_shade: Arc<Terrain>,
}

impl Ground {
    pub fn of(terrain: &Arc<Terrain>, broken: Option<&TileSet>) -> Self {
        Self { firm: terrain.opened(broken, false), in_shade: terrain.opened(broken, true) }
    }
}

impl World {
    /// As the player meets it.
    pub fn terrain(&self) -> &Arc<Terrain> {
        match self.form {
            Form::Light => &self.ground.firm,
            Form::Shade => &self.ground.in_shade,
        }
    }

    pub fn survey(&mut self, content: &Content) {
        self.ground =
            Ground::of(content.room(&self.room).terrain(), self.traces.broken.get(&self.room));
        self.attention.sight = Default::default();
    }

    /// Breaks each whole door or floor that `bounds` touches. Returns whether there was one.
    pub(super) fn shatter(&mut self, kind: Gate, bounds: Bounds, content: &Content) -> bool {
        let terrain = self.ground.firm.clone();
        let touched = terrain.gates_under(bounds).filter(|(_, gate)| *gate == kind);
        let mut cracking: Vec<IVec2> = touched.map(|(tile, _)| tile).collect();
        if cracking.is_empty() {
            return false;
        }
        while let Some(tile) = cracking.pop() {
            if terrain.gate(tile.x, tile.y) == Some(kind)
                && self.traces.broken.entry(self.room.clone()).or_default().insert(tile.into())
            {
                cracking.extend(IVec2::AXES.into_iter().flat_map(|way| [tile + way, tile - way]));
                self.tell(CombatEvent::Crumbled((tile.as_vec2() + 0.5) * TILE));
            }
        }
        self.survey(content);
        true
    }
}
