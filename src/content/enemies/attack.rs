//! One attack of a kind.

use toml::Spanned;

use super::behaviour::{Summons, offsets};
use crate::base::error::Result;
use crate::base::geometry::Pair;
use crate::base::ids::{EnemyId, SpriteId};
use crate::base::named::named_enum;
use crate::base::source::Source;
use crate::base::text::Text;
use crate::base::units::{Count, Fraction, Seconds, Tiles};
use crate::content::art::ArtSet;
use crate::content::combat::Size;
use crate::content::tuning::sections;

named_enum! {
    pub enum AttackKind as "move" {
        Charge = "charge",
        Leap = "leap",
        Shot = "shot",
        /// A shot along the ground.
        Wave = "wave",
        /// Columns at the player's feet, whatever the cover.
        Rain = "rain",
        /// Falls wherever the room's mechanic expects the player.
        Recall = "recall",
        Summon = "summon",
        /// All round itself.
        Burst = "burst",
    }
}

sections! {
    Attack {
        name: Option<Text>, about: Option<Text>, #[serde(rename = "move")] kind: Spanned<AttackKind>,
        triggers: Vec<Pair>, windup: Spanned<Seconds>, time: Seconds, recovery: Seconds, size: Size,
        distance: Option<Tiles>, count: Option<Count<1, 16>>, spread: Option<Tiles>,
        damage: Option<Count<1, 20>>, art: Option<Spanned<SpriteId>>, leaves: Option<Puddle>,
        slam: Option<bool>, summons: Option<Spanned<EnemyId>>, most: Option<Count<1, 16>>,
        leads: Option<Fraction>, #[serde(default)] exposes: bool, #[serde(default)] both_ways: bool,
        returnable: Option<bool>, #[serde(default)] falls: bool, #[serde(default)] counters: bool, pause: Option<Seconds>,
        clears: Option<Tiles>,
    }
    Puddle { art: Spanned<SpriteId>, time: Seconds, size: Size, damage: Option<Count<1, 20>> }
}

impl Attack {
    pub fn kind(&self) -> AttackKind {
        *self.kind.get_ref()
    }

    pub fn distance(&self) -> f32 {
        self.distance.map_or(0.0, Tiles::px)
    }

    pub fn damage(&self) -> u32 {
        self.damage.map_or(1, |damage| damage.0)
    }

    /// How far each of its shots or columns lies to one side of the middle one, in px.
    pub fn offsets(&self) -> impl Iterator<Item = f32> {
        offsets(self.count, self.spread)
    }

    pub fn summons(&self) -> Option<Summons> {
        let kind = self.summons.as_ref().filter(|_| self.kind() == AttackKind::Summon);
        kind.map(|kind| Summons::of(kind, self.count, self.spread, self.most))
    }

    pub(super) fn check(
        &self,
        source: &Source,
        art: &ArtSet,
        least_windup: Seconds,
        has_mechanic: bool,
    ) -> Result<()> {
        if *self.windup.get_ref() < least_windup {
            let cause = format!("a windup must last {} s or more, to be answered", least_windup.0);
            return Err(source.blame(&self.windup, cause));
        }
        let lacks = match self.kind() {
            AttackKind::Shot | AttackKind::Wave | AttackKind::Rain | AttackKind::Burst
                if self.art.is_none() =>
            {
                Some("an `art`")
            }
            AttackKind::Charge | AttackKind::Shot | AttackKind::Wave if self.distance.is_none() => {
                Some("a `distance`")
            }
            AttackKind::Recall if !has_mechanic => Some("the behaviour `haunt`, or a `mechanic`"),
            AttackKind::Summon if self.summons.is_none() => Some("the kind that it `summons`"),
            _ => None,
        };
        if let Some(lacks) = lacks {
            return Err(source.blame(&self.kind, format!("a `{}` needs {lacks}", self.kind())));
        }
        let mut pictures = self.art.iter().chain(self.leaves.iter().map(|puddle| &puddle.art));
        pictures.try_for_each(|id| art.known_sprite(source, id).map(drop))
    }
}
