//! What the player is in the middle of, and what they must wait to do again.

use glam::Vec2;

use crate::base::geometry::{Bounds, Facing};
use crate::base::ids::EnemyKey;
use crate::base::units::{Seconds, Ticks};
use crate::content::gear::{Boost, Stat};
use crate::model::gear::{Gear, Spell};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Act {
    Strike,
    Cast,
    Dash,
    Slam,
    Heal,
    /// On a line to a ring.
    Haul,
    /// Knocked back by a hit.
    Thrown,
}

/// Something that lasts a while.
#[derive(Clone, Copy, Debug)]
pub struct Timed<T> {
    pub what: T,
    pub left: Ticks,
}

/// From the player to a ring.
#[derive(Clone, Copy, Debug)]
pub struct Line {
    /// The index of its machine.
    pub ring: usize,
    pub way: Facing,
}

/// What one gem's trigger has added to a stat.
#[derive(Clone, Debug)]
struct Stacks {
    gem: Gear,
    stat: Stat,
    each: f32,
    count: u32,
    left: Ticks,
}

#[derive(Clone, Debug, Default)]
pub struct Fighter {
    pub act: Option<Timed<Act>>,
    pub light_step: Option<Timed<Bounds>>,
    pub decoy: Option<Timed<(Vec2, Facing)>>,
    boosts: Vec<Stacks>,
    /// Since the player was last hurt.
    pub kills: u32,
    /// Until each of these is ready again.
    pub ward_rest: Ticks,
    pub strike_rest: Ticks,
    pub dash_rest: Ticks,
    pub bolt_rest: Ticks,
    /// How much longer a slam keeps the player from harm.
    pub guard: Ticks,
    /// How much longer Strike would be a slam.
    pub diving: Ticks,
    /// How much longer the last Strike would bounce off something below.
    pub rebounding: Ticks,
    /// The line that the player is on, or has only just let go of.
    pub line: Option<Timed<Line>>,
    /// Since the player last had real footing.
    pub has_dashed: bool,
    pub steps_taken: u32,
    /// Those that this swing or slam has reached already.
    pub struck: Vec<EnemyKey>,
}

impl<T> Timed<T> {
    pub fn of(what: T, time: Seconds) -> Option<Self> {
        Some(Self { what, left: time.ticks() })
    }

    pub fn age(timed: &mut Option<Self>) {
        timed.take_if(|timed| {
            timed.left -= 1;
            timed.left == 0
        });
    }
}

impl Fighter {
    pub fn act(&self) -> Option<Act> {
        self.act.map(|act| act.what)
    }

    /// Drops whatever belongs to the place that the player has been taken from.
    pub fn displace(&mut self) {
        (self.act, self.light_step, self.decoy) = (None, None, None);
        (self.rebounding, self.line) = (0, None);
    }

    /// Dash and Light-step can be used again, as if the player had landed.
    pub fn find_footing(&mut self) {
        (self.has_dashed, self.steps_taken, self.diving) = (false, 0, 0);
    }

    /// One swing or slam hits each enemy once.
    pub fn not_yet_struck(&mut self, mut met: Vec<EnemyKey>) -> Vec<EnemyKey> {
        met.retain(|key| !self.struck.contains(key));
        self.struck.extend(&met);
        met
    }

    pub fn age(&mut self) {
        let Self {
            ward_rest, strike_rest, dash_rest, bolt_rest, guard, diving, rebounding, ..
        } = self;
        for left in [ward_rest, strike_rest, dash_rest, bolt_rest, guard, diving, rebounding] {
            *left = left.saturating_sub(1);
        }
        Timed::age(&mut self.light_step);
        Timed::age(&mut self.decoy);
        Timed::age(&mut self.line);
        self.boosts.retain_mut(|stacks| {
            stacks.left -= 1;
            stacks.left > 0
        });
    }

    pub(super) fn ready(&mut self, spell: Spell) {
        match spell {
            Spell::Dash => self.dash_rest = 0,
            Spell::Bolt => self.bolt_rest = 0,
            Spell::Tether => {}
        }
    }

    /// One more stack, and all of them last the whole time again.
    pub(super) fn add_boost(&mut self, gem: &Gear, boost: &Boost) {
        let own =
            self.boosts.extract_if(.., |own| own.gem == *gem && own.stat == boost.stat).next();
        let count = own.map_or(1, |own| own.count + 1).min(boost.most.0);
        let (gem, each, left) = (gem.clone(), boost.add.0, boost.time.ticks());
        self.boosts.push(Stacks { gem, stat: boost.stat, each, count, left });
    }

    pub(super) fn boost_to(&self, stat: Stat) -> f32 {
        let own = self.boosts.iter().filter(|stacks| stacks.stat == stat);
        own.map(|stacks| stacks.each * stacks.count as f32).sum()
    }
}
