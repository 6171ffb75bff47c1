//! Lines in the world: the trails of runs, ropes, the wires of signals, and a thrown tether.

use glam::Vec2;

use crate::base::colour::Rgb;
use crate::base::geometry::Bounds;
use crate::base::units::TILE;
use crate::content::Content;
use crate::content::machines::signals::downstream;
use crate::content::machines::{Machine, MachineKind};
use crate::scene::{Thread, ThreadKind};
use crate::sim::combat::rings::HANDS;
use crate::sim::machines::presence::Presence;
use crate::sim::player::fighter::Act;
use crate::sim::room::RoomState;
use crate::sim::world::World;

/// Those that reach into `shown`.
pub fn threads(world: &World, shown: Bounds, lag: f32, content: &Content) -> Vec<Thread> {
    let mut all = trails(world, content);
    all.extend(of_machines(&world.room, lag, content));
    all.extend(tether(world, content));
    all.extend(super::scouting::leash(world, content));
    all.extend(super::stealth::threads(world, content));
    all.retain(|thread| {
        Bounds::between(thread.from, thread.to).grown(Vec2::splat(TILE)).overlaps(shown)
    });
    all
}

/// They are added to what is behind them, so runs that coincide are brighter.
fn trails(world: &World, content: &Content) -> Vec<Thread> {
    /// Clear of the lip of the footing.
    const ANKLE: Vec2 = Vec2::new(0.0, -4.0);
    let (tuning, runs, mut all) = (&content.tuning, &world.memory().runs, Vec::new());
    let mut add = |points: Vec<Vec2>, colour: Rgb, opacity: f32| {
        let is_walked =
            |pair: &&[Vec2]| pair[0].distance(pair[1]) < 8.0 * tuning.ghosts.sample_px.0;
        all.extend(points.windows(2).filter(is_walked).map(|pair| Thread {
            from: pair[0] + ANKLE,
            to: pair[1] + ANKLE,
            colour,
            kind: ThreadKind::Trail(opacity),
        }));
    };
    for (index, run) in runs.iter().enumerate() {
        let times = if index + 1 == runs.len() { tuning.trails.newest.0 } else { 1.0 };
        add(run.points().collect(), tuning.ghosts.colour, tuning.trails.opacity.0 * times);
    }
    // What has been rehearsed so far, or what the double has yet to do.
    let ahead = world.room.double.as_ref().and_then(|double| double.take.beats.get(double.age..));
    if let Some(beats) = world.room.take.as_ref().map(|take| &take.beats[..]).or(ahead) {
        let points = match world.is_rehearsing() {
            true => beats.iter().step_by(4).map(|beat| beat.at).collect(),
            false => beats.iter().rev().step_by(4).map(|beat| beat.at).collect(),
        };
        add(points, tuning.rehearsal.colour, tuning.trails.rehearsed.0);
    }
    all
}

pub fn of_machines(room: &RoomState, lag: f32, content: &Content) -> Vec<Thread> {
    let (layout, colours, mut all) = (&room.layout, &content.tuning.machines, Vec::new());
    for (index, machine) in layout.machines.iter().enumerate() {
        if let MachineKind::Mover(mover) = &machine.kind
            && let Presence::Surface(deck) = room.machinery.presence(index, layout, &content.tuning)
        {
            let top = deck.bounds.feet().with_y(deck.bounds.min.y) - deck.moved * lag;
            let rope =
                |from| Thread { from, to: top, colour: colours.rope, kind: ThreadKind::Rope };
            all.extend(mover.anchor(top).map(rope));
        }
        let Some(wire) = machine.wire.filter(|_| machine.is_switch()) else { continue };
        let reached = downstream(wire.signal, &layout.signals);
        let is_worked = |other: &&Machine| other.heeded().any(|own| reached >> own.signal & 1 == 1);
        let signal = &layout.signals[wire.signal];
        let left = match machine.kind {
            MachineKind::Wick(burns) if !signal.is_latched => {
                room.machinery.states[index].count as f32 / burns as f32
            }
            _ => room.machinery.signals[wire.signal] as f32 / signal.lasts as f32,
        };
        // The decks of a wheel share one wire, to its hub.
        let mut ends: Vec<Vec2> = layout.machines.iter().filter(is_worked).map(socket).collect();
        ends.dedup_by(|a, b| a.distance(*b) < TILE);
        for end in ends {
            all.extend(wired(socket(machine), end, left, content));
        }
    }
    all
}

/// Where a wire meets a machine: just under the floor, for one that stands on it.
fn socket(machine: &Machine) -> Vec2 {
    match machine.kind {
        MachineKind::Bell => machine.bounds.centre(),
        MachineKind::Mover(_) if machine.lap().is_some() => machine.range.centre(),
        MachineKind::Water { .. } => machine.bounds.feet() - Vec2::Y * TILE / 2.0,
        _ => machine.bounds.feet() + Vec2::Y * TILE * 0.4,
    }
}

/// Level and then upright. The `live` share of it nearest the machine is lit, so that a timed
/// signal burns down like a fuse.
fn wired(switch: Vec2, machine: Vec2, live: f32, content: &Content) -> Vec<Thread> {
    let (colours, bend) = (&content.tuning.machines, machine.with_y(switch.y));
    let mut lit = live * (machine.distance(bend) + bend.distance(switch));
    let mut stretch = |from: Vec2, to: Vec2| {
        let end = from.move_towards(to, lit.max(0.0));
        lit -= from.distance(to);
        [
            Thread { from, to: end, colour: colours.live_wire, kind: ThreadKind::LiveWire },
            Thread { from: end, to, colour: colours.wire, kind: ThreadKind::Wire },
        ]
    };
    let all = [stretch(machine, bend), stretch(bend, switch)].concat();
    all.into_iter().filter(|thread| thread.from.distance(thread.to) >= 1.0).collect()
}

fn tether(world: &World, content: &Content) -> Option<Thread> {
    let fighter = &world.avatar.fighter;
    let line = fighter.line.filter(|_| fighter.act() == Some(Act::Haul))?;
    Some(Thread {
        from: world.room.layout.machines.get(line.what.ring)?.bounds.centre(),
        to: world.avatar.player.at + HANDS,
        colour: content.combat.colours.light,
        kind: ThreadKind::LiveWire,
    })
}
