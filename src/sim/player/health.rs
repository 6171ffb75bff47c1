//! Hearts, and whether the player can act.

use crate::base::units::Ticks;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Status {
    Able,
    /// The short freeze of a hit. `thrown_back` ends it on safe ground.
    Reeling {
        left: Ticks,
        thrown_back: bool,
    },
    Dead {
        left: Ticks,
    },
}

#[derive(Clone, Debug)]
pub struct Health {
    pub hp: u32,
    pub status: Status,
    /// How much longer nothing can hurt.
    pub safety: Ticks,
}

impl Health {
    pub fn with(hp: u32) -> Self {
        Self { hp, status: Status::Able, safety: 0 }
    }

    pub fn is_able(&self) -> bool {
        self.status == Status::Able
    }

    pub fn is_dead(&self) -> bool {
        matches!(self.status, Status::Dead { .. })
    }

    /// Returns a status that has just run out.
    pub fn tick(&mut self) -> Option<Status> {
        self.safety = self.safety.saturating_sub(1);
        match &mut self.status {
            Status::Able => {}
            Status::Reeling { left, .. } | Status::Dead { left } if *left > 1 => *left -= 1,
            over => return Some(std::mem::replace(over, Status::Able)),
        }
        None
    }
}
