//! Machines as a room's file gives them, in tiles and seconds.

use glam::Vec2;
use toml::Spanned;

use super::signals::{Signal, Wire, WireName, wire};
use super::track::{Mover, Track};
use super::{Machine, MachineKind, Rhythm, RingKind, Warmth};
use crate::base::error::Result;
use crate::base::geometry::{Bounds, Facing, Pair};
use crate::base::ids::{SignalId, SpriteId};
use crate::base::source::Source;
use crate::base::units::{Coordinate, Count, Seconds, Speed, TILE, Ticks, Tiles};
use crate::content::Content;
use crate::content::combat::Size;
use crate::content::terrain::Terrain;
use crate::content::tuning::sections;

pub(super) type At = Spanned<Pair>;
pub(super) type Art = Option<Spanned<SpriteId>>;
pub(super) type Heeds = Option<Spanned<WireName>>;

/// How thick a ledge is, which matters only to what is drawn on it.
const LEDGE: f32 = TILE;

sections! {
    MoverEntry {
        art: Art, at: At, size: Size, path: Spanned<Vec<Pair>>, speed: Option<Speed>,
        time: Option<Seconds>, wait: Option<Seconds>, offset: Option<Seconds>,
        #[serde(default)] solid: bool, #[serde(default)] eased: bool, signal: Heeds, follows: Heeds,
        hangs_from: Option<Coordinate>, picture: Art, picture_depth: Option<Coordinate>,
    }
    WheelEntry {
        art: Art, at: At, radius: Tiles, width: Tiles, decks: Count<1, 16>, time: Seconds,
        top_goes: Option<Facing>, signal: Heeds,
    }
    PendulumEntry {
        art: Art, at: At, length: Tiles, degrees: Count<1, 80>, width: Tiles, time: Seconds,
        offset: Option<Seconds>, signal: Heeds, picture: Art, picture_depth: Option<Coordinate>,
    }
    ShutterEntry { art: Art, at: At, size: Size, signal: Spanned<WireName> }
    TreadleEntry { at: At, width: Option<Tiles>, signal: Spanned<SignalId> }
    LeverEntry { at: At, signal: Spanned<SignalId> }
    BellEntry { at: At, signal: Option<Spanned<SignalId>> }
    PlaceEntry { at: At }
    RingEntry { at: At, kind: RingKind }
    CrumbleEntry { at: At, width: Tiles }
    SpringEntry { at: At, width: Tiles, height: Tiles, #[serde(default)] awning: bool }
    ConveyorEntry { at: At, width: Tiles, speed: Speed, toward: Facing, signal: Heeds, reverses: Heeds }
    WindEntry {
        art: Art, at: At, size: Size, push: At, every: Option<Seconds>, lasts: Option<Seconds>,
        offset: Option<Seconds>, signal: Heeds,
    }
    JetEntry {
        art: Art, at: At, size: Size, every: Option<Seconds>, lasts: Option<Seconds>,
        offset: Option<Seconds>, signal: Heeds, #[serde(default)] glancing: bool,
    }
    WaterEntry {
        at: At, size: Size, current: Option<At>, drains: Option<Tiles>, time: Option<Seconds>,
        signal: Heeds,
    }
    FootingEntry { kind: Warmth, at: At, width: Tiles, height: Option<Tiles> }
}

/// What the entries of one room are read against.
pub struct MachineReader<'a> {
    pub source: &'a Source,
    pub terrain: &'a Terrain,
    pub signals: &'a [Signal],
    pub content: &'a Content,
}

impl MachineReader<'_> {
    pub fn mover(&self, entry: &MoverEntry) -> Result<Machine> {
        const MOST_STOPS: usize = 100;
        let (path, size) = (&entry.path, entry.size.px());
        if !(1..=MOST_STOPS).contains(&path.get_ref().len()) {
            return Err(self.source.blame(path, format!("a path has 1 to {MOST_STOPS} stops")));
        }
        if let Some(second) = entry.signal.as_ref().and(entry.follows.as_ref()) {
            return Err(self.source.blame(second, "give `signal` or `follows`, not both"));
        }
        let mut tops = vec![self.place(&entry.at)?];
        for stop in path.get_ref() {
            tops.push(self.place(&Spanned::new(path.span(), *stop))?);
        }
        tops.iter_mut().for_each(|corner| corner.x += size.x / 2.0);
        let follows = entry.follows.is_some();
        let wait = entry.wait.filter(|_| !follows).map_or(0, Seconds::ticks);
        let onward = tops.iter().zip(tops.iter().cycle().skip(1));
        let lengths: Vec<f32> = onward.map(|(from, to)| from.distance(*to)).collect();
        let counted = lengths.len() - usize::from(follows);
        let ways = self.legs(entry, &lengths, counted, wait)?;
        let track = Track::Stops {
            stops: tops.into_iter().zip(ways.iter().copied()).collect(),
            wait,
            is_eased: entry.eased,
            hangs_from: entry.hangs_from.map(|row| row.0 * TILE),
        };
        let lap = ways[..counted].iter().fold(0, |sum: Ticks, way| sum.saturating_add(wait + way));
        let mover = Mover {
            is_solid: entry.solid,
            follows,
            picture: self.picture(&entry.picture, entry.picture_depth)?,
            ..on_track(track, lap, entry.offset)
        };
        let heeds = entry.signal.clone().or(entry.follows.clone());
        self.moving(mover, size, &entry.at, &entry.art, &heeds)
    }

    /// How long each leg takes. With a `time`, the first `counted` and their waits add up to it.
    fn legs(
        &self,
        entry: &MoverEntry,
        lengths: &[f32],
        counted: usize,
        wait: Ticks,
    ) -> Result<Vec<Ticks>> {
        let blame = |cause: &str| self.source.blame(&entry.at, cause);
        let time = match (entry.speed, entry.time) {
            (Some(speed), None) => {
                return Ok(lengths
                    .iter()
                    .map(|px| Seconds(px / speed.px_per_second()).ticks())
                    .collect());
            }
            (None, Some(time)) => time.ticks(),
            _ => return Err(blame("give a mover a `speed` or a `time`, and not both")),
        };
        let spare = time.checked_sub((wait + 1) * counted as Ticks);
        let spare = spare.ok_or_else(|| blame("its waits leave none of its `time` to move in"))?;
        let whole: f32 = lengths[..counted].iter().sum();
        let mut ways: Vec<Ticks> =
            lengths.iter().map(|px| 1 + (spare as f32 * px / whole.max(1.0)) as Ticks).collect();
        let sum: Ticks = ways[..counted].iter().map(|way| way - 1).sum();
        ways[0] += spare.saturating_sub(sum);
        Ok(ways)
    }

    pub fn wheel(&self, entry: &WheelEntry) -> Result<Vec<Machine>> {
        let (hub, lap) = (self.place(&entry.at)?, entry.time.ticks());
        let way = entry.top_goes.unwrap_or(Facing::Right).sign();
        let deck = |index: u32| {
            let track = Track::Wheel { hub, radius: entry.radius.px(), way };
            let mover = Mover { offset: lap * index / entry.decks.0, ..on_track(track, lap, None) };
            let size = Vec2::new(entry.width.px(), LEDGE);
            self.moving(mover, size, &entry.at, &entry.art, &entry.signal)
        };
        (0..entry.decks.0).map(deck).collect()
    }

    pub fn pendulum(&self, entry: &PendulumEntry) -> Result<Machine> {
        let (pivot, swing) = (self.place(&entry.at)?, entry.degrees.0 as f32 / 360.0);
        let track = Track::Pendulum { pivot, length: entry.length.px(), swing };
        let mover = Mover {
            picture: self.picture(&entry.picture, entry.picture_depth)?,
            ..on_track(track, entry.time.ticks(), entry.offset)
        };
        self.moving(mover, Vec2::new(entry.width.px(), LEDGE), &entry.at, &entry.art, &entry.signal)
    }

    fn moving(
        &self,
        mover: Mover,
        size: Vec2,
        at: &At,
        art: &Art,
        heeds: &Heeds,
    ) -> Result<Machine> {
        /// Enough to find the ends of any track, and its fastest stretch.
        const SAMPLES: u64 = 400;
        /// In a tick. It is what the highest `speed` comes to, with easing.
        const LONGEST_STEP: f32 = 2.0 * TILE;
        let deck = |clock| Bounds::standing(mover.top_at(clock) + Vec2::Y * size.y, size);
        let clocks = (0..=SAMPLES).map(|n| (u64::from(mover.lap) * n / SAMPLES) as Ticks);
        let step =
            |clock: Ticks| mover.top_at(clock).distance(mover.top_at(clock.saturating_add(1)));
        if clocks.clone().any(|clock| step(clock) > LONGEST_STEP) {
            return Err(self.source.blame(at, "this goes too fast: give it a longer `time`"));
        }
        let (bounds, range) = (deck(0), clocks.map(deck).fold(deck(0), Bounds::joined));
        Ok(Machine { range, ..self.machine(MachineKind::Mover(mover), bounds, art, heeds)? })
    }

    pub fn shutter(&self, entry: &ShutterEntry) -> Result<Machine> {
        let bounds = self.area(&entry.at, entry.size.px())?;
        self.machine(MachineKind::Shutter, bounds, &entry.art, &Some(entry.signal.clone()))
    }

    pub fn treadle(&self, entry: &TreadleEntry) -> Result<Machine> {
        let width = entry.width.unwrap_or(self.content.tuning.machines.treadle_width).px();
        let size = Vec2::new(width, TILE);
        self.switch(MachineKind::Treadle, self.standing(&entry.at, size)?, Some(&entry.signal))
    }

    pub fn lever(&self, entry: &LeverEntry) -> Result<Machine> {
        self.switch(
            MachineKind::Lever,
            self.standing(&entry.at, self.fixture())?,
            Some(&entry.signal),
        )
    }

    pub fn bell(&self, entry: &BellEntry) -> Result<Machine> {
        self.switch(MachineKind::Bell, self.hung(&entry.at)?, entry.signal.as_ref())
    }

    pub fn lamp(&self, entry: &PlaceEntry) -> Result<Machine> {
        self.machine(MachineKind::Lamp, self.hung(&entry.at)?, &None, &None)
    }

    pub fn ring(&self, entry: &RingEntry) -> Result<Machine> {
        self.machine(MachineKind::Ring(entry.kind), self.hung(&entry.at)?, &None, &None)
    }

    pub fn clock(&self, entry: &PlaceEntry) -> Result<Machine> {
        self.machine(
            MachineKind::PunchClock,
            self.standing(&entry.at, self.fixture())?,
            &None,
            &None,
        )
    }

    pub fn crumble(&self, entry: &CrumbleEntry) -> Result<Machine> {
        self.machine(MachineKind::Crumble, self.ledge(&entry.at, entry.width)?, &None, &None)
    }

    pub fn spring(&self, entry: &SpringEntry) -> Result<Machine> {
        let kind = MachineKind::Spring { height: entry.height.px(), is_awning: entry.awning };
        self.machine(kind, self.ledge(&entry.at, entry.width)?, &None, &None)
    }

    pub fn conveyor(&self, entry: &ConveyorEntry) -> Result<Machine> {
        let speed = entry.speed.px_per_second() * entry.toward.sign();
        let kind = MachineKind::Conveyor { speed, reverses: self.wire(&entry.reverses)? };
        self.machine(kind, self.ledge(&entry.at, entry.width)?, &None, &entry.signal)
    }

    pub fn wind(&self, entry: &WindEntry) -> Result<Machine> {
        let rhythm = self.rhythm(&entry.at, entry.every, entry.lasts, entry.offset)?;
        let kind = MachineKind::Wind { push: self.velocity(&entry.push)?, rhythm };
        self.machine(kind, self.area(&entry.at, entry.size.px())?, &entry.art, &entry.signal)
    }

    pub fn jet(&self, entry: &JetEntry) -> Result<Machine> {
        let rhythm = self.rhythm(&entry.at, entry.every, entry.lasts, entry.offset)?;
        let warning = self.content.tuning.machines.jet_warning;
        if rhythm.is_some_and(|rhythm| rhythm.every - rhythm.lasts < warning.ticks()) {
            let cause = format!("a jet must be off for its warning, which takes {} s", warning.0);
            return Err(self.source.blame(&entry.at, cause));
        }
        let bounds = self.area(&entry.at, entry.size.px())?;
        let jet = self.machine(MachineKind::Jet(rhythm), bounds, &entry.art, &entry.signal)?;
        Ok(Machine { is_glancing: entry.glancing, ..jet })
    }

    pub fn water(&self, entry: &WaterEntry) -> Result<Machine> {
        let bounds = self.area(&entry.at, entry.size.px())?;
        let kind = MachineKind::Water {
            current: entry.current.as_ref().map_or(Ok(Vec2::ZERO), |own| self.velocity(own))?,
            drains: match entry.signal {
                Some(_) => entry.drains.map_or(f32::MAX, Tiles::px).min(bounds.size().y),
                None => 0.0,
            },
            time: entry.time.unwrap_or(self.content.tuning.machines.drain_time).ticks(),
        };
        self.machine(kind, bounds, &None, &entry.signal)
    }

    pub fn footing(&self, entry: &FootingEntry) -> Result<Machine> {
        let kind = MachineKind::Footing { warmth: entry.kind, is_solid: entry.height.is_some() };
        let size = Vec2::new(entry.width.px(), entry.height.map_or(LEDGE, Tiles::px));
        self.machine(kind, self.area(&entry.at, size)?, &None, &None)
    }

    pub(super) fn machine(
        &self,
        kind: MachineKind,
        bounds: Bounds,
        art: &Art,
        heeds: &Heeds,
    ) -> Result<Machine> {
        let (wire, art) = (self.wire(heeds)?, self.art(art)?);
        Ok(Machine { kind, bounds, range: bounds, wire, art, is_glancing: false })
    }

    pub(super) fn switch(
        &self,
        kind: MachineKind,
        bounds: Bounds,
        sets: Option<&Spanned<SignalId>>,
    ) -> Result<Machine> {
        let name = |id: &Spanned<SignalId>| {
            Spanned::new(id.span(), WireName { id: id.get_ref().clone(), is_inverted: false })
        };
        self.machine(kind, bounds, &None, &sets.map(name))
    }

    fn rhythm(
        &self,
        at: &At,
        every: Option<Seconds>,
        lasts: Option<Seconds>,
        offset: Option<Seconds>,
    ) -> Result<Option<Rhythm>> {
        match (every.map(Seconds::ticks), lasts.map(Seconds::ticks)) {
            (None, None) => Ok(None),
            (Some(every), Some(lasts)) if lasts < every => {
                Ok(Some(Rhythm { every, lasts, offset: offset.map_or(0, Seconds::ticks) }))
            }
            _ => Err(self.source.blame(at, "give both `every` and a shorter `lasts`, or neither")),
        }
    }

    fn velocity(&self, given: &At) -> Result<Vec2> {
        Speed::try_from(given.get_ref().as_given().length())
            .map_err(|cause| self.source.blame(given, format!("its speed of {cause}")))?;
        Ok(given.get_ref().tiles_to_px())
    }

    fn picture(&self, art: &Art, depth: Option<Coordinate>) -> Result<Option<(SpriteId, f32)>> {
        Ok(self.art(art)?.map(|art| (art, depth.map_or(0.0, |depth| depth.0 * TILE))))
    }

    fn art(&self, art: &Art) -> Result<Option<SpriteId>> {
        art.as_ref().map(|id| self.content.art.known_sprite(self.source, id)).transpose()
    }

    fn wire(&self, heeds: &Heeds) -> Result<Option<Wire>> {
        heeds.as_ref().map(|name| wire(name, self.signals, self.source)).transpose()
    }

    pub(super) fn place(&self, at: &At) -> Result<Vec2> {
        self.terrain.inside(self.source, at)
    }

    pub(super) fn area(&self, corner: &At, size: Vec2) -> Result<Bounds> {
        let corner = self.place(corner)?;
        Ok(Bounds::sized(corner, size.min(self.terrain.size() - corner)))
    }

    fn ledge(&self, corner: &At, width: Tiles) -> Result<Bounds> {
        self.area(corner, Vec2::new(width.px(), LEDGE))
    }

    pub(super) fn fixture(&self) -> Vec2 {
        self.content.tuning.machines.fixture_size.px()
    }

    pub(super) fn hung(&self, at: &At) -> Result<Bounds> {
        Ok(Bounds::standing(self.place(at)?, self.fixture()))
    }

    fn standing(&self, at: &At, size: Vec2) -> Result<Bounds> {
        let feet = self.place(at)?;
        match self.terrain.bears(feet) {
            true => Ok(Bounds::standing(feet, size)),
            false => Err(self.source.blame(at, "there is nothing to stand on here")),
        }
    }
}

fn on_track(track: Track, lap: Ticks, offset: Option<Seconds>) -> Mover {
    let offset = offset.map_or(0, Seconds::ticks);
    Mover { track, lap, offset, is_solid: false, follows: false, picture: None }
}
