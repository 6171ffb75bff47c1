//! Marks are declared nowhere, so a misspelt one shows only as a mark with no partner.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use crate::base::error::Error;
use crate::base::ids::MarkId;
use crate::base::named::{nearest, unknown};
use crate::base::source::Source;
use crate::content::Content;
use crate::content::files::ContentFiles;
use crate::content::room::Room;
use crate::content::rules::{Consequence, Test};

/// Each mark with the places that name it, in whichever file.
type Uses = BTreeMap<MarkId, Vec<Range<usize>>>;

pub struct Marks<'a> {
    /// The folder's come after the built-in ones.
    sources: Vec<&'a Source>,
    /// A remark, a lesson, a scene, a fight or something overlooked sets its own, at no place.
    set: Uses,
    tested: Uses,
}

impl<'a> Marks<'a> {
    pub fn of(content: &Content, rooms: &[Arc<Room>], files: &'a ContentFiles) -> Self {
        let story = &content.story;
        let own = story.remarks.keys().chain(story.lessons.keys()).chain(story.scenes.keys());
        let own = own.chain(rooms.iter().flat_map(|room| &room.fights).map(|fight| &fight.id));
        let own =
            own.chain(rooms.iter().flat_map(|room| &room.overlooked).map(|each| each.id.get_ref()));
        let (mut set, mut tested): (Uses, Uses) =
            (own.map(|id| (id.clone(), Vec::new())).collect(), Uses::new());
        for consequence in story.consequences() {
            match consequence.get_ref() {
                Consequence::Mark(id) => {
                    set.entry(id.clone()).or_default().push(consequence.span())
                }
                Consequence::Unmark(id) => {
                    tested.entry(id.clone()).or_default().push(consequence.span())
                }
                _ => {}
            }
        }
        for condition in story.conditions().chain(rooms.iter().flat_map(|room| room.conditions())) {
            for (test, _) in &condition.get_ref().0 {
                if let Test::Marked(id) = test {
                    tested.entry(id.clone()).or_default().push(condition.span());
                }
            }
        }
        let mut sources: Vec<&Source> =
            files.under("story/").chain(files.under("rooms/")).map(|(_, file)| file).collect();
        sources.sort_by_key(|file| files.is_own(file));
        Self { sources, set, tested }
    }

    /// Where an untested mark is spelt nearly the same, the rarer spelling is blamed.
    pub fn never_set(&self) -> Vec<Error> {
        let count = |id: &MarkId| {
            self.sources.iter().map(|file| file.text.matches(id.as_ref()).count()).sum::<usize>()
        };
        let faults = |id: &MarkId| match nearest(id.as_ref(), self.untested()) {
            Some(twin) if count(twin) <= count(id) => self.blame(
                &self.set,
                twin,
                &format!("nothing tests mark `{twin}`: did you mean `{id}`, which nothing sets?"),
            ),
            _ => self.blame(&self.tested, id, &unknown("mark", id.as_ref(), self.set.keys())),
        };
        self.tested.keys().filter(|id| !self.set.contains_key(*id)).flat_map(faults).collect()
    }

    /// Those that are nearly a tested one. They may be meant, so they count only beside other faults.
    pub fn never_tested(&self) -> Vec<Error> {
        let faults = |id: &MarkId| {
            let meant = nearest(id.as_ref(), self.tested.keys())?;
            Some(self.blame(
                &self.set,
                id,
                &format!("nothing tests mark `{id}`: did you mean `{meant}`?"),
            ))
        };
        self.untested().filter_map(faults).flatten().collect()
    }

    fn untested(&self) -> impl Iterator<Item = &MarkId> {
        let untested = self
            .set
            .iter()
            .filter(|(id, places)| !places.is_empty() && !self.tested.contains_key(*id));
        untested.map(|(id, _)| id)
    }

    fn blame(&self, uses: &Uses, id: &MarkId, cause: &str) -> Vec<Error> {
        let fault = |span: &Range<usize>| {
            let names_it = |text: &str| text.to_lowercase().contains(id.as_ref());
            let file =
                self.sources.iter().rfind(|file| file.text.get(span.clone()).is_some_and(names_it));
            file.map_or_else(
                || Error::new(cause),
                |file| file.blame_line(file.line_of(span.clone()), cause),
            )
        };
        uses[id].iter().map(fault).collect()
    }
}
