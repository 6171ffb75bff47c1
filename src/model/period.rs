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

named_enum! {
    /// It goes by the period.
    pub enum Tide as "tide" { High = "high", Low = "low" }
}
