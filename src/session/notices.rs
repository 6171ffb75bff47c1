//! The line that tells of saving, failures and the like.

use crate::base::units::Ticks;
use crate::content::tuning::Interface;
use crate::scene::interface::Notice;

#[derive(Default)]
pub struct Notices {
    passing: Option<(Notice, Ticks)>,
    /// What is wrong with the content folder, for as long as it is.
    pub fault: Option<String>,
}

impl Notices {
    pub fn show(&mut self, text: String, is_failure: bool, times: &Interface) {
        let time = if is_failure { times.card_time } else { times.notice_time };
        self.passing = Some((Notice { text, is_failure }, time.ticks()));
    }

    pub fn clear(&mut self) {
        self.passing = None;
    }

    pub fn tick(&mut self) {
        self.passing =
            self.passing.take().and_then(|(notice, left)| Some((notice, left.checked_sub(1)?)));
    }

    pub fn shown(&self) -> Option<Notice> {
        let fault = || self.fault.clone().map(|text| Notice { text, is_failure: true });
        self.passing.as_ref().map(|(notice, _)| notice.clone()).or_else(fault)
    }
}
