//! What the Insert lays over the world, and what is sensed through the fog. Positions are in px
//! of the room.

use glam::{UVec2, Vec2, uvec2};
use unicode_width::UnicodeWidthStr;

use crate::base::colour::Rgb;
use crate::base::geometry::lerp;
use crate::base::ids::SpriteId;
use crate::model::character::Relationship;
use crate::model::interface::{CursorState, Spoke};

/// Someone who is sensed but not seen.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Figure {
    /// Roughly where their feet are.
    pub at: Vec2,
    /// Absent until they are recognised.
    pub relationship: Option<Relationship>,
    /// It pulses.
    pub colour: Rgb,
    /// The one thing that identifies them, once they are recognised.
    pub feature: Option<SpriteId>,
    pub(crate) body: SpriteId,
}

/// The sign of a relationship, above someone's head.
#[derive(Clone, Copy, Debug)]
pub struct Badge {
    pub at: Vec2,
    pub relationship: Relationship,
    pub colour: Rgb,
}

/// Rings that spread from the direction of an unseen noise.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Ping {
    /// Their centre.
    pub at: Vec2,
    /// Each one's radius, and its strength from 0 to 1.
    pub rings: Vec<(f32, f32)>,
    pub(crate) colour: Rgb,
}

/// Four ticks that point inward.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cursor {
    /// What it is, or is turning into.
    pub state: CursorState,
    /// Its centre.
    pub at: Vec2,
    /// Of all its lines.
    pub colour: Rgb,
    /// 0 is a cross and 1 is an X.
    pub turn: f32,
    /// From the centre to the inner ends of the ticks.
    pub gap: f32,
    pub(crate) length: f32,
    pub(crate) thickness: f32,
    pub(crate) opacity: f32,
    pub(crate) bloom: f32,
    /// How strongly the corner brackets show, and the plainer frame.
    pub(crate) brackets: f32,
    pub(crate) frame: f32,
    /// From the centre to a corner of either.
    pub(crate) reach: Vec2,
}

impl Cursor {
    pub(crate) fn mix(self, to: Self, share: f32) -> Self {
        let mixed = |part: fn(&Self) -> f32| lerp(part(&self), part(&to), share);
        Self {
            state: to.state,
            at: self.at.lerp(to.at, share),
            colour: self.colour.mix(to.colour, share),
            turn: mixed(|cursor| cursor.turn),
            gap: mixed(|cursor| cursor.gap),
            length: mixed(|cursor| cursor.length),
            thickness: mixed(|cursor| cursor.thickness),
            opacity: mixed(|cursor| cursor.opacity),
            bloom: mixed(|cursor| cursor.bloom),
            brackets: mixed(|cursor| cursor.brackets),
            frame: mixed(|cursor| cursor.frame),
            reach: self.reach.lerp(to.reach, share),
        }
    }

    /// How far from the centre a tick begins, which is never within the body that it frames.
    pub(crate) fn gap_along(&self, way: Vec2) -> f32 {
        self.gap.max((self.reach / way.abs()).min_element())
    }

    /// The way from the centre to each tick.
    pub(crate) fn ticks(&self) -> [Vec2; 4] {
        let first = Vec2::new(1.0, self.turn).normalize();
        [first, first.perp(), -first, -first.perp()]
    }
}

/// A target's name, and what can be done to it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct VerbList {
    /// What the character calls the target.
    pub name: String,
    /// From 1 to 4. Out of reach there is only the first, as a tooltip.
    pub verbs: Vec<Verb>,
    /// The one that a key would do; absent out of reach.
    pub selected: Option<usize>,
    /// The label of that key, and of the one that moves the selection.
    pub(crate) keys: [String; 2],
    /// What stands after a verb that is new, and after the second key.
    pub(crate) new_word: String,
    pub(crate) next_word: String,
    /// Where the target stands.
    pub(crate) at: Vec2,
    pub(crate) colour: Rgb,
}

impl VerbList {
    /// The key that stands beside a verb, which only the selected one has.
    pub(crate) fn key_for(&self, index: usize) -> &str {
        if self.selected == Some(index) { &self.keys[0] } else { "" }
    }

    /// The key that moves the selection, if there is anywhere to move it.
    pub(crate) fn cycling_hint(&self) -> String {
        if self.verbs.len() > 1 {
            format!("{} {}", self.keys[1], self.next_word)
        } else {
            String::new()
        }
    }

    /// What follows a verb's label.
    pub(crate) fn tag_for(&self, index: usize) -> &str {
        if self.verbs[index].is_new { &self.new_word } else { "" }
    }

    /// Its size, with a space at each end of a row and between its parts.
    pub(crate) fn letters(&self) -> UVec2 {
        let spaced = |parts: &[&str]| {
            parts.iter().filter(|part| !part.is_empty()).map(|part| part.width() + 1).sum::<usize>()
                + 1
        };
        let rows = self.verbs.iter().enumerate();
        let rows =
            rows.map(|(index, verb)| spaced(&[&self.keys[0], &verb.label, self.tag_for(index)]));
        let widest = rows.fold(spaced(&[&self.name, &self.cycling_hint()]) + 1, usize::max);
        uvec2(widest as u32, self.verbs.len() as u32 + 1)
    }

    /// The verb that a key would do, for where there is no room for the list.
    pub(crate) fn in_a_line(&self) -> Option<String> {
        let line = format!("{}: {} {}", self.name, self.keys[0], self.verbs[self.selected?].label);
        Some(if self.verbs.len() > 1 { format!("{line} · {}", self.cycling_hint()) } else { line })
    }
}

/// An entry of a [`VerbList`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Verb {
    /// A word, or a whole line.
    pub label: String,
    /// It has been unlocked and not yet used.
    pub is_new: bool,
}

/// The open radial.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Radial {
    /// Its centre.
    pub at: Vec2,
    /// Each spoke with its label.
    pub spokes: Vec<(Spoke, String)>,
    /// The one that is pointed at.
    pub chosen: Option<Spoke>,
}

impl Radial {
    /// From the centre to the middle of a spoke.
    pub(crate) const RADIUS: f32 = 64.0;
}
