//! What there is to hear, in words.

use crate::base::geometry::Facing;
use crate::base::text::Text;
use crate::base::units::Ticks;
use crate::content::Content;
use crate::content::story::Noise;
use crate::model::cue::Cue;
use crate::sim::world::World;

const MOST_SHOWN: usize = 3;

#[derive(Clone, Debug, Default)]
pub struct Captions {
    /// Oldest first, each with the time that it has left.
    shown: Vec<(String, Ticks)>,
    /// Whether the city was last said to sound thin, and for how long that has been untrue.
    is_thin: bool,
    outdated: Ticks,
}

impl Captions {
    pub fn arrive(&mut self, world: &World, content: &Content) {
        let (room, places) = (&world.room.layout, &content.words.captions.places);
        let own = places.get(room.id.as_ref());
        self.shown.clear();
        if let Some(text) = own.or_else(|| places.get(room.region.as_ref()?.as_ref())) {
            self.add(text, content);
        }
    }

    pub fn hear(&mut self, cue: Cue, content: &Content) {
        content.words.captions.cues.get(&cue).into_iter().for_each(|text| self.add(text, content));
    }

    pub fn hear_unseen(&mut self, noise: Noise, side: Facing, content: &Content) {
        let words = &content.words.captions;
        let whence = if side == Facing::Left { &words.left } else { &words.right };
        self.add(&whence.with(&[("sound", &words.noises[&noise])]), content);
    }

    pub fn tick(&mut self, proximity: f32, content: &Content) {
        let (words, tuning) = (&content.words.captions, &content.tuning);
        self.shown.retain_mut(|(_, left)| {
            *left -= 1;
            *left > 0
        });
        let is_thin = proximity < tuning.variations.astray_below.0;
        self.outdated = if is_thin == self.is_thin { 0 } else { self.outdated + 1 };
        if self.outdated >= tuning.interface.caption_wait.ticks() {
            self.is_thin = is_thin;
            let (now, before): (&Text, &Text) =
                if is_thin { (&words.thin, &words.full) } else { (&words.full, &words.thin) };
            self.shown.retain(|(text, _)| **text != **before);
            self.add(now, content);
        }
    }

    pub fn lines(&self, content: &Content) -> Vec<String> {
        let line = |(text, _): &(String, _)| content.words.captions.line.with(&[("sound", text)]);
        self.shown.iter().map(line).collect()
    }

    /// A sound that is heard again keeps its line, so that the list stays still.
    fn add(&mut self, text: &str, content: &Content) {
        let time = content.tuning.interface.caption_time.ticks();
        match self.shown.iter_mut().find(|(old, _)| old == text) {
            Some((_, left)) => *left = time,
            None => self.shown.push((text.to_owned(), time)),
        }
        self.shown.drain(..self.shown.len().saturating_sub(MOST_SHOWN));
    }
}
