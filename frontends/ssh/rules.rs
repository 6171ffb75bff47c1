//! The shape of `content/hosting.toml`, where each value is explained.

use std::collections::BTreeMap;

use crate::base::named::named_enum;
use crate::base::text::Text;
use crate::base::units::{Count, Seconds};
use crate::content::tuning::sections;

named_enum! {
    /// Why a session ended, when the player did not choose to end it.
    pub enum Parting as "parting" {
        Dropped = "dropped",
        TakenOver = "taken-over",
        Idle = "idle",
        Flooding = "flooding",
        Closing = "closing",
        Crashed = "crashed",
    }
}

sections! {
    Rules { limits: Limits, words: Words }
    Limits {
        sessions: Count<1, 10_000>, idle_time: Seconds, saves: Count<1, 1000>,
        columns: Count<60, 1000>, rows: Count<18, 500>, input_rate: Count<1000, 1_000_000>,
        input_burst: Count<1000, 1_000_000>, login_time: Seconds, takeover_time: Seconds,
        silence_time: Seconds, wipes: Count<1, 100>,
    }
    Words {
        only_the_game: Text, needs_terminal: Text, full: Text, still_playing: Text, saved: Text,
        cannot_keep: Text, unsaved: Text, settings_unread: Text,
        partings: BTreeMap<Parting, Text>,
    }
}
