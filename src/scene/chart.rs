//! The map screen. Positions are in tiles of the whole city.

use glam::{IVec2, Vec2};

use crate::base::colour::Rgb;
use crate::base::geometry::{Bounds, grid};
use crate::content::Tile;
use crate::model::pin::PinShape;

/// The rooms of one region that the character has explored or has maps of.
#[derive(Clone, Debug, PartialEq)]
pub struct Chart {
    pub(crate) zoom: Zoom,
    /// What to put in the middle, unless the whole region shows.
    pub(crate) focus: Vec2,
    pub(crate) cursor: Vec2,
    pub(crate) rooms: Vec<Plan>,
    /// The most important first.
    pub(crate) marks: Vec<Mark>,
    pub(crate) ways: Vec<Way>,
    /// From the last exit that the player knows, to a goal in a room that they have not entered.
    pub(crate) to_goal: Option<[Vec2; 2]>,
    /// What each symbol is called, in the same order.
    pub(crate) legend: Vec<(Symbol, String)>,
    pub(crate) goal: Option<String>,
    /// What is under the cursor.
    pub(crate) caption: String,
    /// How many pins are in use.
    pub(crate) tally: String,
    /// While it is open, it takes the caption's place.
    pub(crate) picker: Option<PinPicker>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Zoom {
    /// Fitted to the screen, with the rooms drawn apart.
    #[default]
    Whole,
    Far,
    Near,
    Close,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    pub name: String,
    pub corner: IVec2,
    pub size: IVec2,
    /// Row by row.
    pub tiles: Vec<Charted>,
    pub is_visited: bool,
    pub has_player: bool,
    pub is_chosen: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Charted {
    Blank,
    Mapped(Tile),
    Explored(Tile),
}

/// What a dot of the screen shows of the tiles that it covers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ground {
    Unseen,
    Mapped,
    Air,
    Solid,
    Ledge,
    Hazard,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    pub at: Vec2,
    pub symbol: Symbol,
    pub name: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Symbol {
    Player,
    Goal,
    Corpse,
    Pin(PinShape),
    /// An exit that has been seen and not taken.
    Unexplored,
    Locked,
    /// An exit that has been taken to another region.
    Onward,
    RuneStone,
    Item,
    Lantern,
    Beacon(Rgb),
    /// A door that has been taken.
    Door,
}

/// An exit that has been taken, and where it came out.
#[derive(Clone, Debug, PartialEq)]
pub struct Way {
    /// Indices into the chart's rooms.
    pub rooms: [usize; 2],
    pub ends: [Vec2; 2],
}

#[derive(Clone, Debug, PartialEq)]
pub struct PinPicker {
    pub prompt: String,
    /// The one with no shape removes the pin.
    pub choices: Vec<(Option<PinShape>, String)>,
    pub selected: usize,
}

impl Zoom {
    /// From the widest to the closest.
    pub const ALL: [Self; 4] = [Self::Whole, Self::Far, Self::Near, Self::Close];

    /// A dot is half a cell of a terminal, and about as much of a window.
    pub fn tiles_a_dot(self) -> Option<f32> {
        match self {
            Self::Whole => None,
            Self::Far => Some(4.0),
            Self::Near => Some(2.0),
            Self::Close => Some(1.0),
        }
    }
}

impl Symbol {
    /// The lower is drawn when two want one place. Each entry of the legend has its own.
    pub fn rank(self) -> u8 {
        match self {
            Self::Player => 0,
            Self::Goal => 1,
            Self::Corpse => 2,
            Self::Pin(_) => 3,
            Self::Unexplored => 4,
            Self::Locked => 5,
            Self::Onward => 6,
            Self::RuneStone => 7,
            Self::Item => 8,
            Self::Lantern => 9,
            Self::Beacon(_) => 10,
            Self::Door => 11,
        }
    }

    /// It is drawn beside its room if there is no space inside.
    pub fn is_vital(self) -> bool {
        matches!(self, Self::Player | Self::Goal | Self::Corpse | Self::Pin(_))
    }

    /// It is left off a picture of many rooms.
    pub fn is_detail(self) -> bool {
        matches!(self, Self::Beacon(_) | Self::Door)
    }
}

impl Plan {
    pub fn bounds(&self) -> Bounds {
        Bounds::sized(self.corner.as_vec2(), self.size.as_vec2())
    }

    /// What most of the room's own tiles from `min` up to `max` are. Thin footing is kept.
    pub fn ground(&self, min: IVec2, max: IVec2) -> Ground {
        let min = min.clamp(IVec2::ZERO, self.size - 1);
        let max = max.clamp(min + 1, self.size);
        let [mut air, mut solid, mut ledge, mut hazard, mut mapped] = [0; 5];
        for at in grid(min, max) {
            match self.tiles[(at.y * self.size.x + at.x) as usize] {
                Charted::Blank | Charted::Mapped(Tile::Air) => {}
                Charted::Mapped(_) => mapped += 1,
                Charted::Explored(Tile::Air) => air += 1,
                Charted::Explored(Tile::Solid) => solid += 1,
                Charted::Explored(Tile::Hazard) => hazard += 1,
                Charted::Explored(_) => ledge += 1,
            }
        }
        let (row, seen) = (max.x - min.x, air + solid + ledge + hazard);
        match () {
            () if hazard * 2 >= row => Ground::Hazard,
            () if seen > 0 && solid * 5 >= seen * 2 => Ground::Solid,
            () if (solid + ledge) * 4 > row * 3 && solid > ledge => Ground::Solid,
            () if (solid + ledge) * 4 > row * 3 => Ground::Ledge,
            () if seen > 0 => Ground::Air,
            () if mapped >= row => Ground::Mapped,
            () => Ground::Unseen,
        }
    }
}

impl Chart {
    pub(crate) fn room_at(&self, tile: Vec2) -> Option<usize> {
        self.rooms.iter().position(|plan| plan.bounds().contains(tile))
    }

    /// The entries of the legend that explain any of `drawn`.
    pub(crate) fn legend_of(&self, drawn: &[Symbol]) -> Vec<(Symbol, &str)> {
        let first_like = |own: Symbol| drawn.iter().find(|each| each.rank() == own.rank());
        self.legend.iter().filter_map(|(own, name)| Some((*first_like(*own)?, &**name))).collect()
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
    pub unseen: Rgb,
    pub room: Rgb,
    pub chosen_room: Rgb,
    pub way: Rgb,
}

impl ChartInks {
    pub fn of(&self, ground: Ground, is_chosen: bool) -> Rgb {
        let dimmed = |colour: Rgb| if is_chosen { colour } else { colour * 0.72 };
        match ground {
            Ground::Unseen => self.unseen,
            Ground::Mapped => self.mapped,
            Ground::Air => self.air,
            Ground::Solid => dimmed(self.solid),
            Ground::Ledge => dimmed(self.ledge),
            Ground::Hazard => self.hazard,
        }
    }
}
