//! The prompts that teach a key at the place where it is first needed.

use crate::base::ids::MarkId;
use crate::content::Content;
use crate::content::story::Lesson;
use crate::model::action::Action;
use crate::world::World;

impl World {
    /// Those that the player is near and has yet to learn.
    pub fn lessons<'a>(&self, content: &'a Content) -> Vec<(&'a MarkId, &'a Lesson)> {
        let is_due = |(id, lesson): &(&MarkId, &Lesson)| {
            *lesson.room.get_ref() == self.room
                && self.player.is_within(lesson.within, lesson.at.tiles_to_px())
                && !self.story.is_marked(id)
                && self.meets(&lesson.when, content)
        };
        content.story.lessons.iter().filter(is_due).collect()
    }

    pub fn learn_lessons(&mut self, is_pressed: impl Fn(Action) -> bool, content: &Content) {
        for (id, lesson) in self.lessons(content) {
            if lesson.keys.iter().any(|key| is_pressed(*key)) {
                self.story.marks.insert(id.clone());
            }
        }
    }
}
