//! The machines that go with Scout, Bond and Prone, as a room's file gives them.

use glam::Vec2;
use toml::Spanned;

use super::beam::Beam;
use super::entries::{Art, At, Heeds, MachineReader};
use super::{Machine, MachineKind};
use crate::base::error::Result;
use crate::base::geometry::Bounds;
use crate::base::ids::SignalId;
use crate::base::units::{Seconds, TILE, Tiles};
use crate::content::tuning::sections;

sections! {
    WickEntry { at: At, signal: Option<Spanned<SignalId>>, burns: Option<Seconds> }
    MirrorEntry { at: At, signal: Option<Spanned<SignalId>>, rests: Option<Seconds> }
    LatchEntry { at: At, signal: Spanned<SignalId> }
    FairyRingEntry { at: At, signal: Heeds }
    CoverEntry { art: Art, at: At, width: Tiles, signal: Heeds }
    BeamEntry {
        art: Art, at: At, from: At, to: At, time: Seconds, width: Option<Tiles>, offset: Option<Seconds>,
        signal: Heeds, #[serde(default)] hunts: bool, #[serde(default)] borne: bool,
    }
}

impl MachineReader<'_> {
    pub fn wick(&self, entry: &WickEntry) -> Result<Machine> {
        let burns = entry.burns.unwrap_or(self.content.tuning.machines.wick_time).ticks();
        self.switch(MachineKind::Wick(burns), self.hung(&entry.at)?, entry.signal.as_ref())
    }

    pub fn latch(&self, entry: &LatchEntry) -> Result<Machine> {
        self.switch(MachineKind::Latch, self.hung(&entry.at)?, Some(&entry.signal))
    }

    pub fn mirror(&self, entry: &MirrorEntry) -> Result<Machine> {
        let kind = MachineKind::Mirror(entry.rests.map_or(0, Seconds::ticks));
        self.switch(kind, self.hung(&entry.at)?, entry.signal.as_ref())
    }

    pub fn fairy_ring(&self, entry: &FairyRingEntry) -> Result<Machine> {
        let body = self.content.tuning.body.bounds(self.place(&entry.at)?, false);
        if self.terrain.blocks(body) {
            return Err(self.source.blame(&entry.at, "nobody could stand up in this ring"));
        }
        self.machine(MachineKind::FairyRing, body, &None, &entry.signal)
    }

    pub fn cover(&self, entry: &CoverEntry) -> Result<Machine> {
        let bounds = self.area(&entry.at, Vec2::new(entry.width.px(), TILE))?;
        self.machine(MachineKind::Cover, bounds, &entry.art, &entry.signal)
    }

    pub fn beam(&self, entry: &BeamEntry) -> Result<Machine> {
        let (lamp, ends) =
            (self.place(&entry.at)?, [self.place(&entry.from)?, self.place(&entry.to)?]);
        if self.terrain.is_solid_at(lamp) {
            return Err(self.source.blame(&entry.at, "this lamp is inside a wall"));
        }
        let width = entry.width.unwrap_or(self.content.tuning.machines.beam_width).px();
        let (sweep, offset) = (entry.time.ticks().max(1), entry.offset.map_or(0, Seconds::ticks));
        let (hunts, is_borne) = (entry.hunts, entry.borne);
        let kind = MachineKind::Beam(Beam { lamp, ends, width, sweep, offset, hunts, is_borne });
        let range = Bounds::between(lamp, ends[0]).joined(Bounds::between(lamp, ends[1]));
        let bounds = Bounds::around(lamp, self.fixture());
        Ok(Machine {
            range: range.grown(Vec2::splat(width)),
            is_glancing: is_borne,
            ..self.machine(kind, bounds, &entry.art, &entry.signal)?
        })
    }
}
