//! How much of some walking has been off the path.

/// It counts the points of runs, in rooms that have a path to leave.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Straying {
    pub on: u32,
    pub off: u32,
}

impl Straying {
    pub fn count(&mut self, is_off: bool) {
        let side = if is_off { &mut self.off } else { &mut self.on };
        *side = side.saturating_add(1);
    }

    pub fn percent(self) -> u32 {
        let [on, off] = [self.on, self.off].map(u64::from);
        (off * 100 / (on + off).max(1)) as u32
    }
}
