//! Notices when the files of a content folder change.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use crate::content::files::files_in;

const LOOK_EVERY: Duration = Duration::from_millis(200);

type Listing = Vec<(PathBuf, Option<(SystemTime, u64)>)>;

pub struct Watch {
    folder: PathBuf,
    looked: Instant,
    seen: Option<Listing>,
    loaded: Option<Listing>,
}

impl Watch {
    /// Call it before the folder is read, so that no change falls between the two.
    pub fn over(folder: &Path) -> Self {
        let seen = listing(folder);
        Self { folder: folder.to_owned(), looked: Instant::now(), loaded: seen.clone(), seen }
    }

    /// A change counts once it has held for two looks, since editors save in several steps.
    pub fn has_changed(&mut self) -> bool {
        if self.looked.elapsed() < LOOK_EVERY {
            return false;
        }
        let before = std::mem::replace(&mut self.seen, listing(&self.folder));
        self.looked = Instant::now();
        before == self.seen && std::mem::replace(&mut self.loaded, before) != self.seen
    }
}

fn listing(folder: &Path) -> Option<Listing> {
    let stamp = |path: &Path| {
        path.metadata().ok().and_then(|file| Some((file.modified().ok()?, file.len())))
    };
    Some(files_in(folder).ok()?.into_iter().map(|(_, path)| (path.clone(), stamp(&path))).collect())
}
