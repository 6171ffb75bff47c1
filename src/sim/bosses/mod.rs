//! Rules that belong to one boss. Each has a file here, and the rest of the simulation meets it
//! only through [`Mechanic`].

pub mod perches;

use self::perches::Perches;
use crate::base::geometry::Bounds;
use crate::base::units::Ticks;
use crate::content::combat::Combat;
use crate::content::enemies::MechanicKind;
use crate::content::terrain::Terrain;
use crate::model::character::Refusal;
use crate::sim::player::body::Player;

#[derive(Clone, Debug)]
pub enum Mechanic {
    Perches(Perches),
}

impl Mechanic {
    pub fn new(kind: MechanicKind, terrain: &Terrain, rules: &Combat) -> Self {
        match kind {
            MechanicKind::Perches => Self::Perches(Perches::new(terrain, &rules.habit)),
        }
    }

    /// A tick in which its boss is awake.
    pub fn tick(&mut self, player: &Player, rules: &Combat) {
        match self {
            Self::Perches(perches) => perches.tick(player, &rules.habit),
        }
    }

    /// Whether a blow on its boss does damage.
    pub fn admit_blow(&mut self, damage: u32, rules: &Combat) -> Result<(), Refusal> {
        match self {
            Self::Perches(perches) => perches.admit_blow(damage, &rules.habit),
        }
    }

    /// Where a `recall` falls.
    pub fn expectations(&self, count: usize, height: f32) -> Vec<Bounds> {
        match self {
            Self::Perches(perches) => perches.expectations(count, height),
        }
    }

    /// How much longer no blow can hurt its boss.
    pub fn guarded_for(&self) -> Ticks {
        match self {
            Self::Perches(perches) => perches.learning,
        }
    }
}
