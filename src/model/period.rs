//! The parts of the day.

use crate::base::named::named_enum;

named_enum! {
    /// A sixth of the day.
    #[non_exhaustive]
    pub enum Period as "period" {
        Morning = "morning",
        Midmorning = "midmorning",
        Noon = "noon",
        Afternoon = "afternoon",
        Evening = "evening",
        Night = "night",
    }
}
