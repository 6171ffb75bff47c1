//! What there is to hear.

use crate::base::ids::EnemyId;
use crate::model::cue::Cue;
use crate::model::period::Period;
use crate::settings::Volumes;

/// Music that cuts in, and plays round and round.
#[derive(Clone, Debug, PartialEq)]
pub enum Theme {
    LockedFight,
    /// Its phases count from 0.
    Boss {
        id: EnemyId,
        phase: usize,
    },
    Credits,
}

#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "audio"), expect(dead_code, reason = "only the audio frontend listens"))]
pub struct Soundscape {
    /// Those since the last scene.
    pub cues: Vec<Cue>,
    /// Eased, as the picture's values are.
    pub proximity: f32,
    pub is_striding: bool,
    pub period: Period,
    pub indoors: bool,
    /// The ids of the room and of its region.
    pub places: Vec<String>,
    pub paused: bool,
    pub theme: Option<Theme>,
    pub volumes: Volumes,
}
