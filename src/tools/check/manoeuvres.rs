//! The fixed set of things that the search tries from every standing spot. Each is a few key
//! presses for a terminal with no releases, where a run goes on until Down stops it.

use super::flights::Errand;
use crate::base::geometry::Facing;
use crate::base::units::Ticks;
use crate::content::tuning;
use crate::model::action::Action::{self, Dash, Down, Jump, Slam, Strike, Up};
use crate::model::character::Stance;
use crate::model::gear::{Abilities, Ability, Gear};

/// The abilities that change where the player can go.
pub const TRAVERSAL: Abilities = enumset::enum_set!(
    Ability::Dash
        | Ability::LightStep
        | Ability::SecondStep
        | Ability::Slam
        | Ability::Shade
        | Ability::Rebound
        | Ability::Tether
        | Ability::Bolt
        | Ability::Scout
        | Ability::Bond
        | Ability::Prone
);

/// The ability that it is, if it is one of those.
pub fn traversal(gear: &Gear) -> Option<Ability> {
    gear.ability().filter(|ability| TRAVERSAL.contains(*ability))
}

/// Where it is worth trying.
#[derive(Clone, Copy, PartialEq)]
pub enum Occasion {
    Anywhere,
    /// At the last spot before a drop. Its ticks are counted from leaving the ground.
    Brink,
    /// In its column.
    AtLadder,
    /// Within a running jump of it.
    ByLadder,
    ByGate,
    OnMover,
    Afloat,
    BySwitch,
    InShotOfSwitch,
    ByWind,
    BySpring,
    ByLamp,
    ByRing,
    ByCrawlway,
    /// Where the tide makes a difference. It is waited for.
    TurnOfTide,
    /// Within the leash. It has no presses, since a pilot steers.
    Errand(Errand),
}

#[derive(Clone)]
pub struct Manoeuvre {
    pub side: Facing,
    pub stance: Stance,
    pub presses: Vec<(Ticks, Action)>,
    pub occasion: Occasion,
    pub needs: Abilities,
    /// It takes timing that no room may demand, and that no gate may give way to.
    pub is_daring: bool,
    /// It lasts at least this long, for a bolt to arrive or a gate to open.
    pub lingers: Ticks,
    pub encore: Option<Encore>,
}

/// What follows being thrown by springs, lamps or rings, each of which is taken as it comes.
#[derive(Clone)]
pub struct Encore {
    pub launches: u32,
    /// Counted from the last launch.
    pub presses: Vec<(Ticks, Action)>,
}

impl Manoeuvre {
    /// At a walk. What it needs follows from its presses.
    pub fn new(side: Facing, occasion: Occasion, presses: &[(Ticks, Action)]) -> Self {
        let count = |action| presses.iter().filter(|(_, own)| *own == action).count();
        let steps = [(Ability::LightStep, 1), (Ability::SecondStep, 2)];
        let steps =
            steps.into_iter().filter(|(_, jumps)| count(Jump) > *jumps).map(|(ability, _)| ability);
        let needs = presses
            .iter()
            .filter_map(|(_, action)| Ability::for_action(*action))
            .chain(steps)
            .collect();
        let (presses, stance) = (presses.to_vec(), Stance::Walk);
        Self { side, stance, presses, occasion, needs, is_daring: false, lingers: 0, encore: None }
    }

    pub fn is_in_shade(&self) -> bool {
        self.needs.contains(Ability::Shade)
    }
}

pub fn all(jump: &tuning::Jump) -> Vec<Manoeuvre> {
    let (apex, grace) = (jump.rise_time.ticks().max(4), jump.coyote_time.ticks());
    let mut all = Vec::new();
    for (side, run) in [(Facing::Left, Action::Left), (Facing::Right, Action::Right)] {
        let mut add = |occasion, stance, is_daring, presses: &[(Ticks, Action)]| {
            let has_side = presses.iter().any(|(_, action)| [run, Strike].contains(action));
            let is_twin = side == Facing::Right && !has_side;
            all.extend((!is_twin).then(|| Manoeuvre {
                stance,
                is_daring,
                ..Manoeuvre::new(side, occasion, presses)
            }));
        };
        let (high, level) = (apex + 1, 2 * apex - 2);
        let mut walking =
            |presses: &[(Ticks, Action)]| add(Occasion::Anywhere, Stance::Walk, false, presses);
        walking(&[(0, run), (9, Down)]);
        walking(&[(0, run), (16, Down)]);
        walking(&[(0, Down)]);
        walking(&[(0, Jump)]);
        for (from, until) in [(0, apex - 3), (0, apex + 10), (apex * 2 / 3, apex + 8)] {
            walking(&[(0, Jump), (from, run), (until, Down)]);
        }
        walking(&[(0, Jump), (apex * 2 / 3, run)]);
        walking(&[(0, run), (4, Jump)]);
        walking(&[(0, run), (4, Jump), (4 + high, Dash)]);
        walking(&[(0, Jump), (high, Jump)]);
        walking(&[(0, Jump), (high, Jump), (high + apex / 2, run), (high + apex + 8, Down)]);
        walking(&[(0, run), (4, Jump), (4 + high, Jump)]);
        walking(&[(0, Jump), (high, Jump), (2 * high, Jump)]);
        walking(&[
            (0, Jump),
            (high, Jump),
            (2 * high, Jump),
            (2 * high + apex / 2, run),
            (2 * high + apex + 8, Down),
        ]);
        walking(&[(0, run), (4, Jump), (4 + high, Jump), (4 + 2 * high, Jump)]);

        // The longest ways over a gap: each jump at the top of the last, or as late as it can be.
        add(Occasion::Brink, Stance::Walk, false, &[(0, run)]);
        for (stance, is_daring, first, gaps) in [
            (Stance::Walk, false, 0, &[apex + 10][..]),
            (Stance::Sprint, false, 0, &[apex + 4]),
            (Stance::Sprint, true, grace - 1, &[high, level]),
        ] {
            for (jumps, gap) in (1..=3).flat_map(|jumps| gaps.iter().map(move |gap| (jumps, *gap)))
            {
                let mut presses = vec![(0, run)];
                presses.extend((0..jumps).map(|count| (first + count * gap, Jump)));
                add(Occasion::Brink, stance, is_daring, &presses);
                presses.push((first + (jumps - 1) * gap + gap, Dash));
                add(Occasion::Brink, stance, is_daring, &presses);
            }
        }
        // Under something low, the dash comes before the second jump.
        for (dash, again) in [(high, 12), (high, 26), (level, 12)] {
            let (first, dash) = (grace - 1, grace - 1 + dash);
            let presses = [(0, run), (first, Jump), (dash, Dash), (dash + again, Jump)];
            add(Occasion::Brink, Stance::Sprint, true, &presses);
        }
        for (jumps, dashes) in [(1, true), (2, false), (2, true), (3, true)] {
            let mut presses = vec![(0, run)];
            presses.extend((0..jumps).map(|count| (8 + count * high, Jump)));
            presses.extend(dashes.then_some((8 + jumps * high, Dash)));
            add(Occasion::Anywhere, Stance::Sprint, true, &presses);
        }

        let mut climbing =
            |occasion, presses: &[(Ticks, Action)]| add(occasion, Stance::Walk, false, presses);
        climbing(Occasion::AtLadder, &[(0, Up)]);
        climbing(Occasion::AtLadder, &[(0, Jump), (apex / 2, Up)]);
        climbing(Occasion::ByLadder, &[(0, run), (4, Jump), (apex / 2, Up), (apex, Up)]);
        for (way, ticks) in
            [Up, Down].into_iter().flat_map(|way| [25, 60, 100].map(|ticks| (way, ticks)))
        {
            climbing(Occasion::AtLadder, &[(0, way), (ticks, run), (ticks + 20, Down)]);
            climbing(Occasion::AtLadder, &[(0, way), (ticks, Jump), (ticks + 1, run)]);
        }

        add(Occasion::ByGate, Stance::Walk, false, &[(0, Strike)]);
        add(Occasion::ByGate, Stance::Walk, false, &[(0, Jump), (apex / 2, Strike)]);
        add(Occasion::ByGate, Stance::Walk, false, &[(0, Jump), (apex / 2, Slam)]);
        add(Occasion::ByGate, Stance::Walk, false, &[(0, run), (2, Jump), (apex / 2 + 2, Slam)]);
        add(Occasion::ByGate, Stance::Walk, false, &[(0, run), (50, Down)]);
    }
    let is_plain = |each: &&Manoeuvre| each.needs == Abilities::default() && !each.is_daring;
    let in_shade = all
        .iter()
        .filter(is_plain)
        .map(|each| Manoeuvre { needs: each.needs | Ability::Shade, ..each.clone() });
    [all.clone(), in_shade.collect(), super::machine_manoeuvres::all(apex)].concat()
}
