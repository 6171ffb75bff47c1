//! The map screen. Positions are in tiles of the whole city.

use glam::{IVec2, Vec2};

use crate::base::colour::Rgb;
use crate::content::Tile;

/// The rooms that the character has explored or has maps of.
#[derive(Clone, Debug, PartialEq)]
pub struct Chart {
    /// What to put in the middle.
    pub(crate) focus: Vec2,
    pub(crate) rooms: Vec<Plan>,
    pub(crate) pins: Vec<(Vec2, Pin)>,
    /// Doors, and where they lead.
    pub(crate) ways: Vec<[Vec2; 2]>,
    /// What each kind of pin is called.
    pub(crate) legend: Vec<(Pin, String)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    pub corner: IVec2,
    pub size: IVec2,
    /// Row by row.
    pub tiles: Vec<Charted>,
    pub is_chosen: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Charted {
    Blank,
    Mapped(Tile),
    Explored(Tile),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pin {
    Lantern,
    Beacon(Rgb),
    Item,
    RuneStone,
    Corpse,
    Player,
}

impl Plan {
    pub fn at(&self, tile: IVec2) -> Option<Charted> {
        let own = tile - self.corner;
        let inside = own.cmpge(IVec2::ZERO).all() && own.cmplt(self.size).all();
        inside.then(|| self.tiles[(own.y * self.size.x + own.x) as usize])
    }
}

impl Chart {
    /// The dots of the ways, about two tiles apart.
    pub(crate) fn way_dots(&self) -> impl Iterator<Item = Vec2> {
        self.ways.iter().flat_map(|[from, to]| {
            let steps = (from.distance(*to) / 2.0).ceil().max(1.0) as i32;
            (0..=steps).map(move |step| from.lerp(*to, step as f32 / steps as f32))
        })
    }

    /// The colour of a tile, and its rank among those that share a dot of a small screen.
    pub(crate) fn ink(&self, tile: IVec2, inks: &ChartInks) -> Option<(u8, Rgb)> {
        let (plan, charted) = self.rooms.iter().find_map(|plan| Some((plan, plan.at(tile)?)))?;
        let (rank, colour) = match charted {
            Charted::Blank | Charted::Mapped(Tile::Air) => return None,
            Charted::Mapped(_) => return Some((1, inks.mapped)),
            Charted::Explored(Tile::Air) => (0, inks.air),
            Charted::Explored(Tile::Solid) => (2, inks.solid),
            Charted::Explored(Tile::Hazard) => (4, inks.hazard),
            Charted::Explored(_) => (3, inks.ledge),
        };
        Some((rank, if plan.is_chosen { colour } else { colour * 0.68 }))
    }
}

#[derive(Clone, Debug, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ChartInks {
    pub air: Rgb,
    pub solid: Rgb,
    pub ledge: Rgb,
    pub hazard: Rgb,
    pub mapped: Rgb,
}
