//! How enemies share the player: they take turns and spread out, unless one commands them.

use super::Enemy;
use crate::base::units::TILE;
use crate::content::combat::Groups;
use crate::content::enemies::Gait;

/// An enemy's place among the rest, on one tick.
#[derive(Clone, Copy)]
pub struct Standing {
    pub may_attack: bool,
    /// How many on its side of the player go before it.
    pub rank: u32,
    pub is_commanded: bool,
}

/// `is_too_soon` if another has only just begun an attack.
pub fn standing(enemy: &Enemy, all: &[Enemy], is_too_soon: bool, rules: &Groups) -> Standing {
    let Some(quarry) = enemy.suspicion.map(|own| own.at).filter(|_| !enemy.kind.is_boss()) else {
        return Standing {
            may_attack: enemy.kind.is_boss() || !is_too_soon,
            rank: 0,
            is_commanded: false,
        };
    };
    let others = || all.iter().filter(|other| other.key != enemy.key && !other.kind.is_boss());
    let attackers = others().filter(|other| other.attack().is_some()).count();
    // Whoever has just had a turn makes way for the others.
    let claim = |each: &Enemy| (each.pause > 0, (each.at.x - quarry.x).abs() as u32, each.key.0);
    let goes_first = |other: &&Enemy| {
        let gait = other.behaviour().gait;
        other.is_alert()
            && other.tether().is_none()
            && gait != Gait::Still
            && ((other.at.y - enemy.at.y).abs() < TILE
                || (gait == Gait::Fly && enemy.behaviour().flies()))
            && (other.at.x < quarry.x) == (enemy.at.x < quarry.x)
            && claim(other) < claim(enemy)
    };
    let is_commanded = others().any(|other| other.commands(enemy));
    Standing {
        may_attack: is_commanded || (!is_too_soon && attackers < rules.most_attackers.0 as usize),
        rank: others().filter(goes_first).count() as u32,
        is_commanded,
    }
}

impl Enemy {
    pub fn commands(&self, other: &Self) -> bool {
        let reach = self.kind.calls.filter(|_| self.kind.commands);
        reach.is_some_and(|reach| self.at.distance(other.at) <= reach.px())
            && self.is_alert()
            && self.tether().is_none()
            && other.is_alert()
            && !(other.kind.commands || other.kind.is_boss())
    }
}
