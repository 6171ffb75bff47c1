//! The parts of a room that move or can be worked, in px and ticks. docs/machines.md explains them.

pub mod beam;
pub mod entries;
pub mod scout_entries;
pub mod signals;
pub mod track;

use glam::Vec2;

use self::beam::Beam;
use self::signals::Wire;
use self::track::Mover;
use crate::base::geometry::Bounds;
use crate::base::ids::SpriteId;
use crate::base::named::named_enum;
use crate::base::units::Ticks;

#[derive(Clone, Debug)]
pub struct Machine {
    pub kind: MachineKind,
    /// As the player comes in.
    pub bounds: Bounds,
    /// All that it may ever cover.
    pub range: Bounds,
    /// What a switch sets, or what anything else heeds.
    pub wire: Option<Wire>,
    /// In place of the usual picture of its kind.
    pub art: Option<SpriteId>,
    /// Of a jet or a beam: it hurts as an enemy's blow does, and sends nobody back to safe ground.
    pub is_glancing: bool,
}

#[derive(Clone, Debug)]
pub enum MachineKind {
    Mover(Mover),
    /// Bars that are drawn back while the signal is on.
    Shutter,
    Treadle,
    Lever,
    Bell,
    /// Something to rebound from, and no more.
    Lamp,
    Ring(RingKind),
    PunchClock,
    Crumble,
    Spring {
        height: f32,
        is_awning: bool,
    },
    Conveyor {
        speed: f32,
        reverses: Option<Wire>,
    },
    Wind {
        push: Vec2,
        rhythm: Option<Rhythm>,
    },
    Jet(Option<Rhythm>),
    /// Its level sinks by `drains` in `time` while the signal is on.
    Water {
        current: Vec2,
        drains: f32,
        time: Ticks,
    },
    Footing {
        warmth: Warmth,
        is_solid: bool,
    },
    /// The scout lights it, and it burns for this long.
    Wick(Ticks),
    /// The scout trips it, and it stays so.
    Latch,
    /// Where Bond brings the player.
    FairyRing,
    /// It hides a player who lies in it.
    Cover,
    Beam(Beam),
    /// A beam that is drawn on to it sets its signal, and it is then sooted for this long.
    Mirror(Ticks),
}

named_enum! {
    pub enum RingKind as "kind of ring" { Swing = "swing", Pull = "pull" }
}

named_enum! {
    pub enum Warmth as "kind of footing" { Warm = "warm", Cold = "cold" }
}

named_enum! {
    /// The pictures of machines that `game.toml` names.
    pub enum MachineArt as "machine's picture" {
        Deck = "deck",
        Shutter = "shutter",
        TreadleUp = "treadle-up",
        TreadleDown = "treadle-down",
        LeverOff = "lever-off",
        LeverOn = "lever-on",
        Bell = "bell",
        BellRinging = "bell-ringing",
        Lamp = "lamp",
        LampStruck = "lamp-struck",
        SwingRing = "swing-ring",
        PullRing = "pull-ring",
        Clock = "clock",
        ClockRunning = "clock-running",
        Crumble = "crumble",
        CrumbleShaking = "crumble-shaking",
        CrumbleGone = "crumble-gone",
        Spring = "spring",
        SpringSprung = "spring-sprung",
        Awning = "awning",
        AwningSprung = "awning-sprung",
        Conveyor = "conveyor",
        ConveyorStill = "conveyor-still",
        Gust = "gust",
        Steam = "steam",
        Jet = "jet",
        JetWarning = "jet-warning",
        JetVent = "jet-vent",
        Water = "water",
        WaterTop = "water-top",
        Current = "current",
        WarmLedge = "warm-ledge",
        WarmLedgeOutline = "warm-ledge-outline",
        WarmBlock = "warm-block",
        WarmBlockOutline = "warm-block-outline",
        ColdLedge = "cold-ledge",
        ColdLedgeOutline = "cold-ledge-outline",
        ColdBlock = "cold-block",
        ColdBlockOutline = "cold-block-outline",
        FootingComing = "footing-coming",
        FootingGoing = "footing-going",
        Wick = "wick",
        WickLit = "wick-lit",
        Latch = "latch",
        LatchTripped = "latch-tripped",
        FairyRing = "fairy-ring",
        FairyRingReady = "fairy-ring-ready",
        FairyRingShut = "fairy-ring-shut",
        Cover = "cover",
        BeamLamp = "beam-lamp",
        Mirror = "mirror",
        MirrorLit = "mirror-lit",
        MirrorSooted = "mirror-sooted",
    }
}

/// On for `lasts` at the end of each `every`, so that nothing is on as the player comes in.
#[derive(Clone, Copy, Debug)]
pub struct Rhythm {
    pub every: Ticks,
    pub lasts: Ticks,
    pub offset: Ticks,
}

impl Rhythm {
    /// Zero while it is on.
    pub fn until_on(self, clock: Ticks) -> Ticks {
        (self.every - self.lasts).saturating_sub(clock.wrapping_add(self.offset) % self.every)
    }
}

impl Machine {
    /// How long it takes to repeat itself, if it goes by the clock.
    pub fn lap(&self) -> Option<Ticks> {
        match &self.kind {
            MachineKind::Mover(mover) if !mover.follows => Some(mover.lap),
            MachineKind::Wind { rhythm, .. } | MachineKind::Jet(rhythm) => {
                rhythm.map(|rhythm| rhythm.every)
            }
            MachineKind::Beam(beam) if !beam.is_borne => Some(2 * beam.sweep),
            _ => None,
        }
    }

    pub fn is_switch(&self) -> bool {
        matches!(self.kind, MachineKind::Treadle | MachineKind::Lever | MachineKind::Bell)
            || self.is_scouts_switch()
    }

    pub fn is_scouts_switch(&self) -> bool {
        matches!(self.kind, MachineKind::Wick(_) | MachineKind::Latch | MachineKind::Mirror(_))
    }

    /// The signals that change what it does.
    pub fn heeded(&self) -> impl Iterator<Item = Wire> {
        let reverses = match self.kind {
            MachineKind::Conveyor { reverses, .. } => reverses,
            _ => None,
        };
        self.wire.filter(|_| !self.is_switch()).into_iter().chain(reverses)
    }

    /// Whether the player must not be set down in its range.
    pub fn is_unsafe(&self) -> bool {
        !self.is_glancing
            && matches!(
                self.kind,
                MachineKind::Jet(_)
                    | MachineKind::Shutter
                    | MachineKind::Spring { .. }
                    | MachineKind::Footing { is_solid: true, .. }
            )
    }

    /// Whether something that was left at `feet` lies on it, and so goes where it goes.
    pub fn carries(&self, feet: Vec2) -> bool {
        matches!(self.kind, MachineKind::Mover(_))
            && (feet.y - self.bounds.min.y).abs() < 0.1
            && (self.bounds.min.x..=self.bounds.max.x).contains(&feet.x)
    }
}
