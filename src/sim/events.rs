//! What has happened, for effects, sounds, controls and autosaves to answer.

use glam::Vec2;

use crate::base::error::Error;
use crate::base::geometry::{Bounds, Facing};
use crate::base::ids::{BeaconId, EnemyId, MessageId, QuestId, ThingId, TopicId};
use crate::base::text::Text;
use crate::content::machines::Warmth;
use crate::model::character::Refusal;
use crate::model::cue::Cue;
use crate::model::gear::Gear;

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Jumped,
    Landed {
        speed: f32,
    },
    Hurt,
    Died,
    Respawned,
    /// The player was put somewhere, and should not carry on running from there.
    Displaced,
    EnteredRoom,
    /// The room that the player tried to enter has a fault in its file.
    RoomUnreadable(Error),
    UsedDoor,
    ChangedStance,
    Rested {
        at: Vec2,
    },
    Found(BeaconId),
    /// A conversation began or turned a page.
    Spoke,
    Waited,
    News(News),
    Combat(CombatEvent),
    Machine(MachineEvent),
    Scout(ScoutEvent),
    LayDown,
    TideTurned,
    RehearsalBegan,
    /// The player has been put back, from here.
    RehearsalEnded {
        from: Vec2,
    },
    HitStride,
    /// The index of something in the room that had been overlooked.
    Noticed(usize),
    FairySpoke(Speech),
    /// She has broken off a remark, and will make it again.
    FairyBrokeOff,
    SceneBegan,
    /// A beat of a scene has thrown sparks there, or shaken the view.
    Sparkled(Vec2),
    Shook,
    SceneEnded,
    Sounded(Cue),
    /// The world asks for a page of the menus.
    AskedSmith,
    TouchedRuneStone,
    Ended,
}

impl Event {
    pub fn is_a_find(&self) -> bool {
        use CombatEvent::{Gained, TookToken, WokeRune};
        matches!(self, Self::Found(_) | Self::Combat(Gained(_) | TookToken(_) | WokeRune(_)))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum CombatEvent {
    Swung,
    Dashed,
    Cast,
    Tethered(Vec2),
    Slammed(Vec2),
    Stepped,
    ChangedForm,
    BeganHealing,
    Healed,
    Drank,
    Warded,
    /// `way` is the side that the blow was going to. A heavy one was a kill, or caught its enemy open.
    Hit {
        at: Vec2,
        way: Facing,
        is_heavy: bool,
    },
    /// A blow there has given Flow.
    Drew(Vec2),
    Deflected(Vec2),
    Burst(Vec2),
    Slain {
        kind: EnemyId,
        at: Vec2,
        facing: Facing,
    },
    Summoned(Vec2),
    Noticed,
    WoundUp,
    Loosed,
    Thudded(Vec2),
    Crumbled(Vec2),
    Paid(Vec2),
    TookJar,
    Gained(Gear),
    TookToken(EnemyId),
    WokeRune(Vec2),
    BossWoke,
    PhaseBegan,
    BossFell,
    /// The player has been.
    StruckBy(Cause),
    Locked,
    Unlocked,
}

/// The kind of enemy that something harmful came from, with the index of its attack if it was one.
#[derive(Clone, Debug, PartialEq)]
pub struct Cause(pub EnemyId, pub Option<usize>);

#[derive(Clone, Debug, PartialEq)]
pub enum MachineEvent {
    Switched(Vec2),
    Rang(Vec2),
    ShutterMoved,
    Crumbled(Bounds),
    /// The run has come near this footing, which will change because of it.
    Wore(Bounds, Warmth),
    Hissed,
    Sprang,
    Splashed(Vec2),
    Rebounded(Vec2),
    CaughtRing,
    LetGo,
    WickLit(Vec2),
    Tripped(Vec2),
    /// A beam has been drawn on to the mirror there.
    Flashed(Vec2),
    /// The mirror has thrown it back at whoever bears the lamp.
    Dazzled {
        mirror: Vec2,
        lamp: Vec2,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub enum ScoutEvent {
    SetOut,
    /// From there.
    CameBack(Vec2),
    /// The leash or the water has made her come back.
    Snagged,
    Bonded {
        from: Vec2,
        to: Vec2,
    },
}

/// Something that the player should be told in passing.
#[derive(Clone, Debug, PartialEq)]
pub enum News {
    Learnt(TopicId),
    Regards(ThingId),
    Gained(ThingId),
    SetDown(ThingId),
    PocketsFull(ThingId),
    QuestMoved(QuestId),
    QuestFinished(QuestId),
    Message(MessageId),
    Shard,
    CannotWait,
    Refused(Refusal),
}

/// Oldest first.
#[derive(Clone, Debug, Default)]
pub struct Events(pub Vec<Event>);

impl Events {
    pub fn push(&mut self, event: impl Into<Event>) {
        self.0.push(event.into());
    }
}

impl From<CombatEvent> for Event {
    fn from(event: CombatEvent) -> Self {
        Self::Combat(event)
    }
}

impl From<MachineEvent> for Event {
    fn from(event: MachineEvent) -> Self {
        Self::Machine(event)
    }
}

impl From<ScoutEvent> for Event {
    fn from(event: ScoutEvent) -> Self {
        Self::Scout(event)
    }
}

impl From<News> for Event {
    fn from(news: News) -> Self {
        Self::News(news)
    }
}

impl From<Refusal> for Event {
    fn from(why: Refusal) -> Self {
        Self::News(News::Refused(why))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Speech {
    pub text: Text,
    pub occasion: Occasion,
}

/// Why the fairy speaks, which decides what her words give way to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Occasion {
    Asked,
    /// She has something to say of an enemy that is there now.
    Danger,
    Idle,
}
