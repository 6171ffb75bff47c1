//! Which blows an enemy turns.

use glam::Vec2;

use super::Enemy;
use crate::content::enemies::Defence;
use crate::model::character::Refusal;

/// How a blow comes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Means {
    Swing,
    /// A rebound or a slam.
    FromAbove,
    Bolt,
    /// A shot that has been knocked back.
    Return,
}

impl Enemy {
    /// Why a blow by someone at `from` does no harm, if it does none.
    pub fn turns(&self, means: Means, from: Vec2) -> Option<Refusal> {
        let is_in_front = (from.x - self.at.x) * self.facing.sign() >= 0.0;
        let refusal = |defence: &Defence| match (defence, means) {
            (Defence::Mirror, Means::Bolt) => Some(Refusal::Mirrored),
            (Defence::Dark, Means::Swing | Means::FromAbove) if self.lit == 0 => {
                Some(Refusal::Unlit)
            }
            (Defence::All, _) => Some(Refusal::Guarded),
            (_, Means::FromAbove) => None,
            (Defence::Front, _) if is_in_front => Some(Refusal::Shielded),
            (Defence::Sides, _) => Some(Refusal::Shelled),
            _ => None,
        };
        match self.kind.armoured {
            true => Some(Refusal::Armoured),
            false if self.is_stone() => Some(Refusal::Stone),
            false if self.is_shut() && !self.defences().contains(&Defence::All) => {
                Some(Refusal::Shut)
            }
            false => self.defences().iter().find_map(refusal),
        }
    }

    /// It has none while it is tethered, or is getting over an attack that exposes it.
    pub fn defences(&self) -> &[Defence] {
        match self.is_exposed() || self.tether().is_some() {
            true => &[],
            false => &self.kind.phases[self.phase].defences,
        }
    }

    /// It has taken all that it will before its next attack is over. Its last few HP are not
    /// kept back.
    pub fn is_shut(&self) -> bool {
        self.kind.shuts_after.is_some_and(|most| self.smarting >= most.0 && self.hp > most.0)
            && self.tether().is_none()
    }

    pub fn is_exposed(&self) -> bool {
        !self.is_shut()
            && matches!(self.activity, super::Activity::Recovering { is_exposed: true, .. })
    }

    /// Whether its body stops the player's.
    pub fn is_solid(&self) -> bool {
        self.kind.blocks && self.tether().is_none()
    }
}
