//! Writes saves on a thread of its own, so that no frame waits for a disk.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::JoinHandle;

use super::claim::Claim;
use super::format::Save;
use crate::base::error::{Error, Result};

type Request = (Save, Sender<Result<()>>);

/// Dropping it waits for what has been handed in, and gives up the claim.
pub struct SaveWriter {
    requests: Option<Sender<Request>>,
    thread: Option<JoinHandle<()>>,
    /// Of the writes that nobody has waited for.
    outcomes: (Sender<Result<()>>, Receiver<Result<()>>),
}

impl SaveWriter {
    pub fn of(mut claim: Claim) -> Result<Self> {
        let (requests, inbox) = channel::<Request>();
        let work = move || {
            while let Ok(first) = inbox.recv() {
                // A slow disk gets only the newest. One that is waited for is always that.
                let (save, answer) = inbox.try_iter().last().unwrap_or(first);
                let _ = answer.send(claim.write(&save));
            }
        };
        let thread = std::thread::Builder::new().name("saves".into()).spawn(work);
        let thread = thread.map_err(|cause| Error::new(format!("saving cannot begin: {cause}")))?;
        Ok(Self { requests: Some(requests), thread: Some(thread), outcomes: channel() })
    }

    /// Returns at once. [`Self::failure`] tells if it goes wrong.
    pub fn write_soon(&self, save: Save) {
        self.hand_in(save, self.outcomes.0.clone());
    }

    /// Returns when it is on the disk, which makes any earlier failure old news.
    pub fn write_now(&self, save: Save) -> Result<()> {
        let (answer, outcome) = channel();
        self.hand_in(save, answer);
        let outcome = outcome.recv().unwrap_or_else(|_| Err(Error::new("saving has stopped")));
        self.failure();
        outcome
    }

    /// Why the latest write failed, once.
    pub fn failure(&self) -> Option<Error> {
        self.outcomes.1.try_iter().last()?.err()
    }

    fn hand_in(&self, save: Save, answer: Sender<Result<()>>) {
        if let Some(requests) = &self.requests {
            let _ = requests.send((save, answer));
        }
    }
}

impl Drop for SaveWriter {
    fn drop(&mut self) {
        self.requests = None;
        let _ = self.thread.take().map(JoinHandle::join);
    }
}
