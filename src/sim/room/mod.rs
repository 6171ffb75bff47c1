//! The room that the player is in. It is built on entry from its file and the profile, and is
//! cheap to copy.

pub mod battle;
mod lights;
mod machines;

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{IVec2, Vec2};

use self::battle::Battle;
use crate::base::geometry::Bounds;
use crate::base::ids::{RoomId, ThingId};
use crate::base::units::{TILE, Ticks};
use crate::content::enemies::Spawn;
use crate::content::room::Room;
use crate::content::terrain::{Gate, TileSet};
use crate::content::tuning::Tuning;
use crate::model::place::Place;
use crate::physics::Space;
use crate::sim::events::{CombatEvent, Events};
use crate::sim::ghosts::double::Double;
use crate::sim::ghosts::take::Take;
use crate::sim::ghosts::visit::Visit;
use crate::sim::machines::Machinery;
use crate::sim::player::body::Player;
use crate::sim::profile::records::Records;

#[derive(Clone, Debug)]
pub struct RoomState {
    /// The room as its file has it.
    pub layout: Arc<Room>,
    /// Since the player came in.
    pub ticks: u64,
    pub space: Space,
    /// The cracked tiles that are gone, which the profile follows.
    pub broken: TileSet,
    pub battle: Battle,
    /// The run that is being recorded.
    pub visit: Option<Visit>,
    /// How long each person has been pacing for.
    pub strolls: BTreeMap<ThingId, Ticks>,
    pub refight: Option<Refight>,
    pub machinery: Machinery,
    /// What has been recorded, while the player is rehearsing.
    pub take: Option<Take>,
    pub double: Option<Double>,
    /// Whether the room's newest run is a rehearsal of this visit, which another would replace.
    pub has_rehearsed: bool,
    /// Where the waylayer was found to be waiting as the player came in.
    pub waylayer: Option<Spawn>,
}

/// How things stood before a refight, which fills health and Flow.
#[derive(Clone, Debug)]
pub struct Refight {
    pub back: Place,
    pub hp: u32,
    pub flow: f32,
    pub ward_rest: Ticks,
}

impl RoomState {
    /// With nobody in it yet.
    pub fn new(layout: Arc<Room>, records: &Records, tuning: &Tuning) -> Self {
        let broken = records.broken.get(&layout.id).cloned().unwrap_or_default();
        let mut room = Self {
            space: Space::new(layout.terrain(), Some(&broken)),
            machinery: Machinery::new(&layout),
            battle: Battle::default(),
            layout,
            ticks: 0,
            broken,
            visit: None,
            strolls: BTreeMap::new(),
            refight: None,
            take: None,
            double: None,
            has_rehearsed: false,
            waylayer: None,
        };
        room.settle_machines(tuning);
        room
    }

    pub fn id(&self) -> &RoomId {
        &self.layout.id
    }

    pub fn is_double_performing(&self) -> bool {
        self.double.as_ref().is_some_and(|double| !double.is_finished())
    }

    pub fn place(&self, at: Vec2) -> Place {
        Place::new(self.id(), at)
    }

    pub fn set_broken(&mut self, broken: TileSet, tuning: &Tuning) {
        self.space = Space::new(self.layout.terrain(), Some(&broken));
        self.broken = broken;
        self.place_machines(tuning);
    }

    /// Breaks each whole door or floor that `bounds` touches. Returns whether there was one.
    pub fn shatter(
        &mut self,
        kind: Gate,
        bounds: Bounds,
        tuning: &Tuning,
        events: &mut Events,
    ) -> bool {
        let terrain = self.space.firm();
        let touched = terrain.gates_under(bounds).filter(|(_, gate)| *gate == kind);
        let mut cracking: Vec<IVec2> = touched.map(|(tile, _)| tile).collect();
        if cracking.is_empty() {
            return false;
        }
        let mut broken = std::mem::take(&mut self.broken);
        while let Some(tile) = cracking.pop() {
            if terrain.gate(tile.x, tile.y) == Some(kind) && broken.insert(tile.into()) {
                cracking.extend(IVec2::AXES.into_iter().flat_map(|way| [tile + way, tile - way]));
                events.push(CombatEvent::Crumbled((tile.as_vec2() + 0.5) * TILE));
            }
        }
        self.set_broken(broken, tuning);
        true
    }

    /// Where something that is left now can be come back for, as the room of a refight cannot.
    pub fn lasting_place(&self, player: &Player) -> Place {
        // The last safe footing is in mid-air only if a scenario began there.
        let rest =
            || self.space.firm().ground_below(player.safe_ground).unwrap_or(self.layout.start);
        self.refight.as_ref().map_or_else(|| self.place(rest()), |refight| refight.back.clone())
    }
}
