//! Names by which content and saves refer to things.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize};

const LONGEST: usize = 64;

fn normalised(word: &str) -> Result<Arc<str>, String> {
    let word = word.trim().to_ascii_lowercase();
    let plain = word.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
    if plain && (1..=LONGEST).contains(&word.len()) {
        return Ok(word.into());
    }
    let shown: String = word.chars().take(LONGEST).collect();
    Err(format!("`{shown}` is not an id: use 1 to {LONGEST} letters, digits, `-` or `_`"))
}

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident;)+) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
        pub struct $name(Arc<str>);

        impl FromStr for $name {
            type Err = String;

            fn from_str(word: &str) -> Result<Self, String> {
                normalised(word).map(Self)
            }
        }

        impl AsRef<str> for $name {
            fn as_ref(&self) -> &str {
                &self.0
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str(&self.0)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                super::named::from_text(from)
            }
        }
    )+};
}

ids! {
    /// A room: the stem of its file.
    RoomId;
    /// A way out of a room, unique within it.
    ExitId;
    /// A beacon, unique in the game.
    BeaconId;
    /// Who the player is.
    BackgroundId;
    /// A picture in a frontend's art set, such as `smuggler-run`.
    SpriteId;
    /// A tiled surface in a frontend's art set.
    MaterialId;
    /// A stack of far-away layers in a frontend's art set.
    SkylineId;
    /// What an underground room has in place of the sky.
    AirId;
    /// A person, an object or an item.
    ThingId;
    /// Something that can be known. Each thing, room and beacon is one too, under its own id.
    TopicId;
    /// A passage of dialogue.
    DialogueId;
    /// A quest.
    QuestId;
    /// A step, unique within its quest.
    StepId;
    /// A message in Comms.
    MessageId;
    /// A kind of thing that can be tried.
    VerbId;
    /// A word that dialogue leaves for later conditions to find.
    MarkId;
    /// A part of the city that one maps app covers.
    RegionId;
    /// A tint of remembered rooms.
    ZoneId;
    /// A kind of enemy.
    EnemyId;
    /// Where an enemy starts, unique within its room.
    SpawnId;
    /// A preset of how enemies behave.
    BehaviourId;
    /// A gem for the ring.
    GemId;
    /// What joins a switch to a machine.
    SignalId;
    /// Someone other than the player whose runs a room can hold.
    WalkerId;
}

macro_rules! same_name {
    ($($from:ident => $to:ident),+) => {$(
        impl From<&$from> for $to {
            fn from(id: &$from) -> Self {
                Self(id.0.clone())
            }
        }
    )+};
}

same_name!(EnemyId => TopicId, ThingId => TopicId, RoomId => TopicId, BeaconId => TopicId, TopicId => ThingId);

impl RoomId {
    /// The room that a scenario draws for itself.
    pub fn drawn() -> Self {
        Self("map".into())
    }
}

impl SpawnId {
    /// How a save of version 1 names a spawn, until its room is there to say which that is.
    pub fn of_index(index: usize) -> Self {
        Self(index.to_string().into())
    }

    pub fn of_waylayer() -> Self {
        Self("the-waylayer".into())
    }

    pub fn index(&self) -> Option<usize> {
        self.0.parse().ok()
    }
}

/// One enemy, for as long as the player is in its room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct EnemyKey(pub usize);

impl EnemyKey {
    /// For a summoner who has gone.
    pub const NOBODY: Self = Self(usize::MAX);
}
