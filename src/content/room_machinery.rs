//! Reads the machines, signals and solutions of a room's file.

use toml::Spanned;

use super::Content;
use super::machines::Machine;
use super::machines::entries::MachineReader;
use super::machines::signals::{Signal, read_signals};
use super::room_file::RoomFile;
use super::solution::{MOST_STEPS, Need, Solution, StepCue};
use super::terrain::Terrain;
use crate::base::error::Result;
use crate::base::faults::Faults;
use crate::base::source::Source;

impl RoomFile {
    pub(super) fn machine_counts(&self) -> [(&'static str, usize); 23] {
        [
            ("movers", self.movers.len()),
            ("wheels", self.wheels.len()),
            ("pendulums", self.pendulums.len()),
            ("shutters", self.shutters.len()),
            ("treadles", self.treadles.len()),
            ("levers", self.levers.len()),
            ("bells", self.bells.len()),
            ("lamps", self.lamps.len()),
            ("rings", self.rings.len()),
            ("clocks", self.clocks.len()),
            ("crumbles", self.crumbles.len()),
            ("springs", self.springs.len()),
            ("conveyors", self.conveyors.len()),
            ("winds", self.winds.len()),
            ("jets", self.jets.len()),
            ("waters", self.waters.len()),
            ("footings", self.footings.len()),
            ("wicks", self.wicks.len()),
            ("latches", self.latches.len()),
            ("fairy_rings", self.fairy_rings.len()),
            ("covers", self.covers.len()),
            ("beams", self.beams.len()),
            ("mirrors", self.mirrors.len()),
        ]
    }

    pub(super) fn machinery(
        &self,
        source: &Source,
        terrain: &Terrain,
        content: &Content,
        faults: &mut Faults,
    ) -> (Vec<Machine>, Vec<Signal>) {
        let of_switches = (self.treadles.iter().map(|each| &each.signal))
            .chain(self.levers.iter().map(|each| &each.signal))
            .chain(self.bells.iter().flat_map(|each| &each.signal))
            .chain(self.latches.iter().map(|each| &each.signal))
            .chain(self.wicks.iter().flat_map(|each| &each.signal))
            .chain(self.mirrors.iter().flat_map(|each| &each.signal));
        let signals = read_signals(self.tidal, &self.signals, of_switches, source);
        let Some(signals) = faults.note(signals) else {
            return Default::default();
        };
        let read = MachineReader { source, terrain, signals: &signals, content };
        let all = (self.movers.iter().map(|each| read.mover(each)))
            .chain(self.pendulums.iter().map(|each| read.pendulum(each)))
            .chain(self.shutters.iter().map(|each| read.shutter(each)))
            .chain(self.treadles.iter().map(|each| read.treadle(each)))
            .chain(self.levers.iter().map(|each| read.lever(each)))
            .chain(self.bells.iter().map(|each| read.bell(each)))
            .chain(self.lamps.iter().map(|each| read.lamp(each)))
            .chain(self.rings.iter().map(|each| read.ring(each)))
            .chain(self.clocks.iter().map(|each| read.clock(each)))
            .chain(self.crumbles.iter().map(|each| read.crumble(each)))
            .chain(self.springs.iter().map(|each| read.spring(each)))
            .chain(self.conveyors.iter().map(|each| read.conveyor(each)))
            .chain(self.winds.iter().map(|each| read.wind(each)))
            .chain(self.jets.iter().map(|each| read.jet(each)))
            .chain(self.waters.iter().map(|each| read.water(each)))
            .chain(self.footings.iter().map(|each| read.footing(each)))
            .chain(self.wicks.iter().map(|each| read.wick(each)))
            .chain(self.latches.iter().map(|each| read.latch(each)))
            .chain(self.fairy_rings.iter().map(|each| read.fairy_ring(each)))
            .chain(self.covers.iter().map(|each| read.cover(each)))
            .chain(self.beams.iter().map(|each| read.beam(each)))
            .chain(self.mirrors.iter().map(|each| read.mirror(each)));
        let mut machines = faults.sift(all);
        machines.extend(faults.sift(self.wheels.iter().map(|each| read.wheel(each))).concat());
        (machines, signals)
    }
}

pub(super) fn checked_solution(
    solution: &Solution,
    signals: &[Signal],
    source: &Source,
    terrain: &Terrain,
) -> Result<Solution> {
    for end in [&solution.from, &solution.to] {
        if !terrain.bears(terrain.inside(source, end)?) {
            return Err(source.blame(end, "there is nothing to stand on here"));
        }
    }
    if let Some(extra) = solution.steps.get(MOST_STEPS) {
        return Err(source.blame(extra, format!("a solution may have at most {MOST_STEPS} steps")));
    }
    if solution.tide.is_some() && !signals.iter().any(|signal| signal.is_tide) {
        return Err(
            source.blame(&solution.from, "this names a `tide`, and the room is not `tidal`")
        );
    }
    if solution.tide.is_none() && solution.needs.contains(&Need::Tide) {
        return Err(source.blame(&solution.from, "this needs the tide, so must say which `tide`"));
    }
    let known = || signals.iter().map(|signal| &signal.id);
    for id in &solution.given {
        source.known("signal", known(), id)?;
    }
    for step in &solution.steps {
        if let StepCue::Signal(id) = &step.get_ref().cue {
            source.known("signal", known(), &Spanned::new(step.span(), id.clone()))?;
        }
    }
    Ok(solution.clone())
}
