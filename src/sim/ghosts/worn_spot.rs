//! Where a waylayer waits.

use glam::Vec2;

use super::proximity::proximity;
use crate::base::geometry::Bounds;
use crate::base::units::TILE;
use crate::content::machines::MachineKind;
use crate::content::room::Room;
use crate::content::terrain::Terrain;
use crate::content::tuning::Tuning;
use crate::model::run::Run;
use crate::physics::safety::is_safe_ground;

/// The level, open ground that the runs have most in common, well away from `player` and from
/// anywhere that they might arrive or linger.
pub fn most_worn_spot(
    runs: &[Run],
    player: Vec2,
    room: &Room,
    terrain: &Terrain,
    tuning: &Tuning,
) -> Option<Vec2> {
    const FIGHTING_ROOM: Vec2 = Vec2::new(5.0 * TILE, 2.0 * TILE);
    let clocks = room.machines.iter().filter(|each| matches!(each.kind, MachineKind::PunchClock));
    let avoided: Vec<Vec2> = (room.exits.iter().map(|exit| exit.at))
        .chain(room.lanterns.iter().copied())
        .chain(clocks.map(|clock| clock.bounds.feet()))
        .chain([player])
        .collect();
    let is_fit = |feet: &Vec2| {
        let ground = Bounds::standing(*feet, FIGHTING_ROOM);
        avoided.iter().all(|at| at.distance(*feet) >= tuning.routine.waylayer_clear.px())
            && !terrain.blocks(ground)
            && !room.has_unsafe_machine_at(ground)
            && is_safe_ground(ground, terrain, tuning)
    };
    let (newest, rule) = (runs.last()?, tuning.proximity.rule(None, None));
    let middle = newest.moment(newest.duration() as f32 / 2.0).at;
    // Of spots that are worn alike, the one nearest the middle of the way.
    let wear =
        |feet: &Vec2| proximity(rule, *feet, runs, room, tuning) - feet.distance(middle) * 1e-5;
    let spots = newest.points().filter_map(|at| terrain.ground_below(at)).filter(is_fit);
    spots.map(|feet| (feet, wear(&feet))).max_by(|a, b| a.1.total_cmp(&b.1)).map(|(feet, _)| feet)
}
