//! The shape of `content/words.toml`. An overriding file is laid over the built-in one, so every
//! table here is always complete.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::room::BeaconKind;
use super::story::TopicKind;
use super::tuning::sections;
use crate::base::text::Text;
use crate::ghosts::proximity::{Falloff, ProximityModel};
use crate::input::action::Action;
use crate::input::controls::Scheme;
use crate::input::key::Device;
use crate::menu::Chapter;
use crate::save::name::GameName;
use crate::scene::insert::Spoke;
use crate::settings::ColourMode;
use crate::story::knowledge::Relationship;
use crate::world::clock::Period;
use crate::world::player::Stance;

type Names<T> = BTreeMap<T, Text>;

sections! {
    Words {
        title: TitleWords, games: GamesWords, new_game: NewGameWords, pause: PauseWords,
        settings: SettingsWords, controls: ControlsWords, journal: JournalWords, wipe: WipeWords,
        unsaved: UnsavedWords, hints: BTreeMap<Device, Hints>, play: PlayWords,
        schemes: BTreeMap<Scheme, SchemeWords>, actions: Names<Action>, stances: Names<Stance>,
        periods: Names<Period>, beacon_kinds: Names<BeaconKind>, colours: Names<ColourMode>,
        insert: InsertWords, news: NewsWords, map: MapWords, spokes: Names<Spoke>,
        relationships: Names<Relationship>, topic_kinds: Names<TopicKind>, chapters: Names<Chapter>,
        models: Names<ProximityModel>, falloffs: Names<Falloff>,
    }
    Labelled { label: Text, about: Text }
    TitleWords { tagline: Text, quit: Text }
    GamesWords { title: Text, progress: Text, place: Text, unreadable: Text }
    NewGameWords {
        title: Text, name: Labelled, background: Text, begin: Text, name_taken: Text,
        suggestions: Vec<GameName>,
    }
    PauseWords {
        title: Text, resume: Text, save: Text, to_lantern: Text, main_menu: Text, quit: Text,
    }
    SettingsWords {
        title: Text, run_mode: Text, colour: Labelled, ascii: Labelled, flash: Labelled,
        model: Labelled, falloff: Labelled, on: Text, off: Text, back: Text,
        fullscreen: Labelled, music: Text, ambience: Text, effects: Text,
    }
    ControlsWords { title: Text, press_a_key: Text, reset: Text }
    JournalWords {
        title: Text, heading: Text, unfound: Text, unfound_about: Text, only_in: Text,
        shard: Text, empty: Text, under_way: Text, finished: Text, done_today: Text,
        open_again: Text, left_in: Text, links: Text, from: Text,
    }
    InsertWords {
        title: Text, take: Text, look: Text, nothing_to_observe: Text, you: Text, reply: Text,
        more_replies: Text, pockets: Text, use_item: Text, place: Text, switch_on: Text,
        switch_off: Text,
    }
    NewsWords {
        learnt: Text, regards: Text, gained: Text, set_down: Text, pockets_full: Text,
        quest_moved: Text, quest_finished: Text, message: Text, cannot_wait: Text,
    }
    MapWords { title: Text, heading: Text, you: Text, lantern: Text, beacon: Text, item: Text }
    WipeWords { title: Text, warning: Text, keep: Text, wipe: Text, done: Text }
    UnsavedWords { title: Text, stay: Text, leave: Text }
    Hints {
        title: Text, list: Text, choices: Text, typing: Text, book: Text, rebinding: Text,
        map: Text, talking: Text, replying: Text, radial: Text, aiming: Text,
    }
    PlayWords {
        opening: Labelled, opening_footnote: Text, rest: Text, enter: Text, shard: Text,
        new_heart: Text, saved: Text, rested: Text, rested_unsaved: Text, save_failed: Text,
        settings_failed: Text, welcome_back: Text, too_small: Text, plain_picture: Text,
    }
    SchemeWords { name: Text, line: Text, about: Text }
}
