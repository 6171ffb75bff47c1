//! The large pictures that a menu shows beside its selected entry.

use std::collections::BTreeMap;

use super::roles::ColourRole;
use crate::base::ids::SpriteId;
use crate::model::gear::Spell;

#[derive(Clone, Debug)]
pub enum Exhibit {
    /// It heads the entry's text, beside its label.
    Portrait(SpriteId),
    /// It stands as large as it can, over the list.
    Figure {
        art: SpriteId,
        age: u64,
        is_silhouette: bool,
    },
    Ring(Ring),
}

#[derive(Clone, Debug)]
pub struct Ring {
    pub band: SpriteId,
    pub sockets: Vec<Socket>,
    /// What the selected entry is about, which lies within the band.
    pub held: Option<SpriteId>,
    /// How long its pictures have been playing.
    pub age: u64,
}

#[derive(Clone, Debug)]
pub struct Socket {
    pub spell: Spell,
    /// Empty until the spell is learnt.
    pub label: String,
    pub setting: SpriteId,
    pub gem: Option<SpriteId>,
    pub is_chosen: bool,
}

/// Where things lie on a frontend's picture of the band, from its top left corner.
#[derive(Clone, Debug, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RingPlaces {
    pub sockets: BTreeMap<Spell, [i32; 2]>,
    pub middle: [i32; 2],
}

impl Socket {
    pub fn role(&self) -> ColourRole {
        if self.is_chosen { ColourRole::Accent } else { ColourRole::Quiet }
    }
}
