//! The shape of `content/editor.toml`, where each value is explained.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::str::FromStr;

use serde::{Deserialize, Deserializer};

use crate::base::colour::Rgb;
use crate::base::geometry::Facing;
use crate::base::named::{Named, from_text, named_enum};
use crate::base::text::Text;
use crate::content::Content;
use crate::content::enemies::Detection;
use crate::content::machines::{RingKind, Warmth};
use crate::content::opening::Shape;
use crate::content::room::{BeaconKind, Reward};
use crate::content::tuning::sections;
use crate::model::period::Period;

sections! {
    EditorConfig { new_room: String, room_fields: Vec<Field>, colours: Colours, words: Words, kinds: Vec<Kind> }
    Colours { seen: Rgb, zone: Rgb, run: Rgb, label: Rgb, reached: Rgb, unreached: Rgb, trap: Rgb }
    Words {
        hint: Text, moving: Text, marking: Text, list_hint: Text, form_hint: Text, typing_hint: Text,
        status: Text, unsaved: String, none: Text, remove: Text, brushes: Text, add: Text, help: Text,
        faults: Text, checking: Text, no_faults: Text, saved: Text, saved_with_faults: Text,
        changed_outside: Text, nothing_here: Text, no_enemy: Text, detection: Text, nothing_to_undo: Text,
        nothing_to_redo: Text, cannot_play: Text, playing: Text, recording: Text, recorded: Text,
        too_short: Text, abilities_on: Text, abilities_off: Text, leaving: Text, save_and_quit: Text,
        discard: Text, stay: Text, rescued: Text, restored: Text, fixtures: BTreeMap<char, Text>,
        keys: Vec<[Text; 2]>,
    }
    Kind {
        name: Text, list: String, new: Text, fields: Vec<Field>, label: Option<String>,
        place: Option<String>, #[serde(default)] has_own_table: bool, #[serde(default)] is_box: bool,
    }
}

named_enum! {
    pub enum Sort as "sort of field" {
        Text = "text",
        Value = "value",
        Flag = "flag",
        Side = "side",
        Detection = "detection",
        Enemy = "enemy",
        Thing = "thing",
        Sprite = "sprite",
        Material = "material",
        Skyline = "skyline",
        Air = "air",
        Shape = "shape",
        Room = "room",
        /// One of the room that the entry's `to` names.
        Exit = "exit",
        Gear = "gear",
        Period = "period",
        Beacon = "beacon",
        Reward = "reward",
        Region = "region",
        Zone = "zone",
        Warmth = "warmth",
        Ring = "ring",
        Walker = "walker",
    }
}

#[derive(Clone, Debug)]
pub struct Field {
    pub key: String,
    pub sort: Sort,
}

impl FromStr for Field {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (key, sort) =
            text.trim().split_once(' ').ok_or("write a field as its key and its sort")?;
        Ok(Self { key: key.to_owned(), sort: sort.parse()? })
    }
}

impl<'de> Deserialize<'de> for Field {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from_text(from)
    }
}

impl Kind {
    pub fn place(&self) -> &str {
        self.place.as_deref().unwrap_or("at")
    }

    /// It is played, where the others are placed.
    pub fn is_run(&self) -> bool {
        self.list == "runs"
    }
}

impl Sort {
    /// Absent for what is typed.
    pub fn choices(self, to_room: &str, content: &Content) -> Option<Vec<String>> {
        fn names(all: impl IntoIterator<Item = impl Display>) -> Option<Vec<String>> {
            Some(all.into_iter().map(|each| each.to_string()).collect())
        }
        match self {
            Self::Text | Self::Value => None,
            Self::Flag => names([true, false]),
            Self::Side => names(Facing::ALL),
            Self::Detection => names(Detection::ALL),
            Self::Enemy => names(content.enemies.keys()),
            Self::Thing => names(content.story.things.keys()),
            Self::Sprite => names(content.art.sprite_ids()),
            Self::Material => names(content.art.material_ids()),
            Self::Skyline => names(content.art.skyline_ids()),
            Self::Air => names(content.skies.airs.keys()),
            Self::Shape => names(Shape::ALL),
            Self::Room => names(content.rooms.ids()),
            Self::Exit => {
                let room = content.outlines().filter(|room| room.id.as_ref() == to_room);
                names(room.flat_map(|room| &room.exits).map(|exit| &exit.id))
            }
            Self::Gear => names(content.combat.all_gear()),
            Self::Period => names(Period::ALL),
            Self::Beacon => names(BeaconKind::ALL),
            Self::Reward => names(Reward::ALL),
            Self::Region => names(content.game.regions.keys()),
            Self::Zone => names(content.game.zones.keys()),
            Self::Warmth => names(Warmth::ALL),
            Self::Ring => names(RingKind::ALL),
            Self::Walker => names(content.game.walkers.keys()),
        }
    }
}
