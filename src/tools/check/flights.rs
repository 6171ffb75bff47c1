//! Errands for the scout: to a fairy ring, a switch of hers, or something in a fairy hole. A pilot
//! finds her way, and steers by presses alone.

use std::collections::VecDeque;

use glam::{IVec2, Vec2};

use super::manoeuvres::{Manoeuvre, Occasion};
use super::targets::Target;
use super::{List, Site};
use crate::base::geometry::{Bounds, Facing};
use crate::base::units::TILE;
use crate::content::Content;
use crate::content::machines::MachineKind;
use crate::content::room::Room;
use crate::content::story::ThingKind;
use crate::content::terrain::Gate;
use crate::input::flight::{Flight, key_toward};
use crate::model::action::Action;
use crate::model::character::Stance;
use crate::model::gear::{Abilities, Ability};
use crate::physics::Space;
use crate::sim::player::scout::has_room;
use crate::sim::world::trial::Trial;

/// The side of the squares that her way is found over, in px.
const CELL: f32 = TILE / 2.0;

#[derive(Clone, Copy, PartialEq)]
pub struct Errand {
    /// Where her middle is to be.
    pub to: Vec2,
    pub purpose: Purpose,
}

/// By the indices of machines and of targets.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Bond(usize),
    Switch(usize),
    Visit(usize),
}

/// Each standing and lying, and in Shade too if the room has Shade doors.
pub fn all(room: &Room, targets: &[Target], content: &Content) -> Vec<Manoeuvre> {
    const BY_A_HOLE: f32 = 5.0 * TILE;
    let terrain = room.terrain();
    let of_machines = room.machines.iter().enumerate().filter_map(|(index, machine)| {
        let purpose = match machine.kind {
            MachineKind::FairyRing => Purpose::Bond(index),
            MachineKind::Mirror(_) if machine.wire.is_none() => return None,
            _ if machine.is_scouts_switch() => Purpose::Switch(index),
            _ => return None,
        };
        Some(Errand { to: machine.bounds.centre(), purpose })
    });
    let is_for_her = |target: &Target| {
        let is_small = match target.site {
            Site::Entry(List::Things, index) => {
                let thing = content.story.things.get(room.things[index].id.get_ref());
                thing.is_some_and(|thing| thing.kind != ThingKind::Item)
            }
            site => matches!(site, Site::Entry(List::Purses, _)),
        };
        let around = Bounds::around(target.at, Vec2::splat(2.0 * BY_A_HOLE));
        is_small && terrain.gates_under(around).any(|(_, gate)| gate == Gate::Fairy)
    };
    let visits = targets.iter().enumerate().filter(|(_, target)| is_for_her(target));
    let visits = visits.map(|(index, target)| Errand {
        to: target.at - Vec2::Y * CELL / 2.0,
        purpose: Purpose::Visit(index),
    });
    let has_doors = terrain.all_tiles().any(|at| terrain.gate(at.x, at.y) == Some(Gate::Shade));
    let mut all = Vec::new();
    for errand in of_machines.chain(visits) {
        let own: Abilities = match errand.purpose {
            Purpose::Bond(_) => Ability::Scout | Ability::Bond,
            _ => Ability::Scout.into(),
        };
        for form in
            [Abilities::empty()].into_iter().chain(has_doors.then_some(Ability::Shade.into()))
        {
            for (stance, more) in
                [(Stance::Walk, Abilities::empty()), (Stance::Prone, Ability::Prone.into())]
            {
                let plain = Manoeuvre::new(Facing::Right, Occasion::Errand(errand), &[]);
                all.push(Manoeuvre { stance, needs: own | form | more, ..plain });
            }
        }
    }
    all
}

pub struct Pilot {
    errand: Errand,
    /// The middles of the squares that she has yet to fly through, the next of them last.
    way: Vec<Vec2>,
    has_set_out: bool,
    pub has_arrived: bool,
}

impl Pilot {
    /// Absent if nothing but an open barrier would give her a way. `passed` is then given the way
    /// that she would have with none shut.
    pub fn new(
        errand: Errand,
        trial: &Trial,
        content: &Content,
        passed: &mut dyn FnMut(Vec2),
    ) -> Option<Self> {
        let way = find_way(errand, trial, &trial.room.space, content);
        let open = || {
            let terrain = [Gate::Strike, Gate::Slam, Gate::Overlooked]
                .into_iter()
                .fold(trial.room.layout.terrain().clone(), |all, gate| all.passing(gate));
            find_way(errand, trial, &Space::new(&terrain, None), content)
        };
        way.clone().or_else(open).into_iter().flatten().for_each(passed);
        Some(Self { errand, way: way?, has_set_out: false, has_arrived: false })
    }

    pub fn is_done(&self, trial: &Trial) -> bool {
        self.has_set_out && !trial.avatar.is_scouting()
    }

    pub fn press(&mut self, trial: &Trial, flight: Flight, content: &Content) -> Option<Action> {
        if !trial.avatar.is_scouting() {
            return (!std::mem::replace(&mut self.has_set_out, true)).then_some(Action::Scout);
        }
        let (at, _) = trial.avatar.eye(&content.tuning);
        let is_passed = |next: &Vec2| (*next - at).abs().max_element() < CELL / 4.0;
        if let Some(index) = self.way.iter().position(is_passed) {
            self.way.truncate(index);
        }
        self.has_arrived = match self.errand.purpose {
            Purpose::Bond(ring) => trial.avatar.fairy.ring == Some(ring),
            Purpose::Switch(index) => trial.room.machinery.states[index].count > 0,
            Purpose::Visit(_) => at.distance(self.errand.to) < TILE * 0.6,
        };
        if self.has_arrived {
            return Some(if matches!(self.errand.purpose, Purpose::Bond(_)) {
                Action::Jump
            } else {
                Action::Scout
            });
        }
        let heading = flight.heading();
        // Jump would stop her too, but it would also Bond at any ring that she is passing.
        let stop = key_toward(-if heading.x == 0 { heading } else { heading.with_y(0) });
        let Some(ahead) = self.way.last().map(|next| *next - at) else { return stop };
        let wanted = match ahead.abs().max_position() {
            _ if heading.length_squared() == 1 && ahead.dot(heading.as_vec2()) >= CELL / 4.0 => {
                heading
            }
            0 => IVec2::X * ahead.x.signum() as i32,
            _ => IVec2::Y * ahead.y.signum() as i32,
        };
        match heading.length_squared() {
            2 => stop,
            _ => key_toward(wanted).filter(|_| wanted != heading),
        }
    }
}

/// The shortest, and of those one that seldom turns. It is given from its end.
fn find_way(errand: Errand, trial: &Trial, space: &Space, content: &Content) -> Option<Vec<Vec2>> {
    let (avatar, tuning) = (&trial.avatar, &content.tuning);
    // She need only touch a ring, so its middle may be beyond her leash.
    let beyond = match errand.purpose {
        Purpose::Bond(_) => tuning.fairy.ring_reach.px(),
        _ => 0.0,
    };
    let (to, anchor) = (errand.to, avatar.anchor(tuning));
    let leash = avatar.leash(&tuning.fairy) + beyond - CELL / 2.0;
    let (body, lift) =
        (avatar.scout(&tuning.fairy).moved_to(anchor), Vec2::Y * tuning.fairy.size_px.0 / 2.0);
    let cell_of = |at: Vec2| (at / CELL).floor().as_ivec2();
    let middle = |cell: IVec2| (cell.as_vec2() + 0.5) * CELL;
    let (start, reach) = (cell_of(anchor - lift), (leash / CELL) as i32 + 2);
    let index = |cell: IVec2| {
        ((cell.y - start.y + reach) * (2 * reach + 1) + cell.x - start.x + reach) as usize
    };
    let is_open = |cell: IVec2| {
        (middle(cell) + lift).distance(anchor) <= leash
            && has_room(body, middle(cell) + lift, space)
    };
    let mut steps = vec![u16::MAX; ((2 * reach + 1) * (2 * reach + 1)) as usize];
    let mut ahead = VecDeque::from_iter(is_open(cell_of(to)).then_some((cell_of(to), 0)));
    while let Some((cell, count)) = ahead.pop_front().filter(|_| steps[index(start)] == u16::MAX) {
        if steps[index(cell)] == u16::MAX {
            steps[index(cell)] = count;
            let beside = IVec2::AXES.into_iter().flat_map(|way| [cell + way, cell - way]);
            ahead.extend(
                beside
                    .filter(|next| is_open(*next) && steps[index(*next)] == u16::MAX)
                    .map(|next| (next, count + 1)),
            );
        }
    }
    let (mut cell, mut heading, mut way) = (start, IVec2::NEG_Y, Vec::new());
    while steps[index(cell)] > 0 {
        let turns = [heading, heading.perp(), -heading.perp(), -heading];
        heading = turns.into_iter().find(|way| steps[index(cell + way)] < steps[index(cell)])?;
        cell += heading;
        way.push(middle(cell));
    }
    way.reverse();
    Some(way)
}
