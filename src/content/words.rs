//! The shape of `content/words.toml`. An overriding file is laid over the built-in one, so every
//! table here is always complete.

use std::collections::BTreeMap;

use super::room::BeaconKind;
use super::story::{Noise, TopicKind};
use super::tuning::sections;
use crate::base::text::Text;
use crate::model::action::Action;
use crate::model::character::{Form, Refusal, Relationship, Stance};
use crate::model::cue::Cue;
use crate::model::game_name::GameName;
use crate::model::interface::{Chapter, Spoke};
use crate::model::key::Device;
use crate::model::options::{ColourMode, Falloff, Palette, ProximityModel, Quality, Scheme};
use crate::model::period::{Period, Tide};
use crate::model::pin::PinShape;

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
        models: Names<ProximityModel>, falloffs: Names<Falloff>, fight: FightWords, forms: Names<Form>,
        refusals: Names<Refusal>, build: BuildWords, smith: SmithWords, diary: DiaryWords,
        runes: RuneWords, qualities: Names<Quality>, accessibility: AccessibilityWords,
        assists: AssistWords, captions: CaptionWords, goal: GoalWords, scout: ScoutWords, tide: TideWords,
    }
    ScoutWords {
        name: Text, hints: Names<Scheme>, bond: Text, hidden: Text, lying: Text, noticed: Text, snagged: Text,
    }
    TideWords { names: Names<Tide>, turning: Text, turned: Names<Tide> }
    GoalWords {
        go_to: Text, title: Text, line: Text, hints: Text, told: Text, left: Text, right: Text, up: Text,
        down: Text, here: Text, where_is: Text,
    }
    AccessibilityWords {
        title: Labelled, vignette: Labelled, drain: Labelled, fog: Labelled, brightness: Labelled,
        high_contrast: Labelled, palette: Labelled, palettes: Names<Palette>, flash: Labelled,
        shake: Labelled, noise: Labelled, routine_meter: Labelled, captions: Labelled,
        on_path: Text, off_path: Text, no_path: Text,
    }
    AssistWords {
        title: Labelled, speed: Labelled, no_damage: Labelled, endless_flow: Labelled,
        keep_coins: Labelled,
    }
    CaptionWords {
        line: Text, left: Text, right: Text, thin: Text, full: Text, noises: Names<Noise>,
        cues: Names<Cue>, places: Names<String>,
    }
    FightWords {
        flow: Text, keys: Names<Action>, fairy: Text, to_corpse: Text, no_lead: Text, learning: Text,
        gem: Text, token: Text, rune: Labelled, flow_shard: Text, wave: Text, skip: Text,
        felled: Text, felled_with: Text,
    }
    BuildWords {
        title: Text, socket: Text, empty: Text, no_gems: Text, nothing: Text, level: Text,
        cooldown: Text, damage: Text, cost: Text, lasts: Text, threshold: Text, change: Text,
        worn: Text,
    }
    SmithWords {
        title: Text, temper: Text, upgrade: Text, price: Text, free: Text, chosen: Text,
        finished: Text, short: Text, moves: Text, unchosen: Text, leave: Text,
    }
    DiaryWords {
        title: Text, unknown: Labelled, best: Text, attack: Text, refight: Labelled, no_time: Text,
        attacks: Text, lore: Text,
    }
    RuneWords { title: Text, here: Text, alone: Text }
    Labelled { label: Text, about: Text }
    TitleWords { tagline: Text, guest: Text, quit: Text, more_colours: Labelled }
    GamesWords {
        title: Text, progress: Text, place: Text, unreadable: Text,
        restore: Labelled, restored: Text, has_backup: Text,
    }
    NewGameWords {
        title: Text, name: Labelled, background: Text, begin: Text, name_taken: Text, no_room: Text,
        suggestions: Vec<GameName>,
    }
    PauseWords {
        title: Text, resume: Text, save: Text, to_lantern: Text, main_menu: Text, quit: Text,
    }
    SettingsWords {
        title: Text, run_mode: Text, colour: Labelled, ascii: Labelled, run_timer: Labelled,
        model: Labelled, falloff: Labelled, on: Text, off: Text, back: Text, per_cent: Text,
        quality: Labelled, fullscreen: Labelled, music: Text, ambience: Text, effects: Text,
    }
    ControlsWords {
        title: Text, about: Text, press_a_key: Text, no_key: Text, reset: Text, was_reset: Text, took: Text,
        took_last: Text, took_digit: Text, needs_a_key: Text,
    }
    JournalWords {
        title: Text, heading: Text, unfound: Text, unfound_about: Text, only_in: Text,
        shard: Text, empty: Text, under_way: Text, finished: Text, done_today: Text,
        open_again: Text, left_in: Text, links: Text, from: Text,
    }
    InsertWords {
        title: Text, take: Text, look: Text, nothing_to_observe: Text, you: Text, reply: Text,
        more_replies: Text, pockets: Text, use_item: Text, place: Text, switch_on: Text,
        switch_off: Text, more: Text, new: Text, next: Text, in_pockets: Text, pocket_key: Text,
    }
    NewsWords {
        learnt: Text, regards: Text, gained: Text, set_down: Text, pockets_full: Text,
        quest_moved: Text, quest_finished: Text, message: Text, cannot_wait: Text, overlooked: Text, warmed: Text, worn_away: Text,
        warmed_in_rehearsal: Text, worn_in_rehearsal: Text, footing_forgets: Text,
    }
    MapWords {
        title: Text, heading: Text, you: Text, lantern: Text, beacon: Text, item: Text, rune_stone: Text,
        corpse: Text, goal: Text, way_to_goal: Text, unexplored: Text, locked: Text, onward: Text,
        door: Text, door_to: Text, uncharted: Text, pin: Text, pin_named: Text, pins: Text,
        no_pins: Text, remove: Text, shapes: Names<PinShape>,
    }
    WipeWords {
        title: Text, warning: Text, proof: Text, keep: Text, wipe: Text, done: Text, undo: Text,
        bring_back: Text, brought_back: Text,
    }
    UnsavedWords { title: Text, stay: Text, leave: Text }
    Hints {
        title: Text, list: Text, choices: Text, typing: Text, book: Text, rebinding: Text,
        map: Text, credits: Text, talking: Text, replying: Text, radial: Text, aiming: Text,
        binding: Text, wiping: Text, pinning: Text,
    }
    PlayWords {
        opening: Labelled, opening_footnote: Text, rest: Text, cold_lantern: Text, clock: Text, jar: Text,
        find: Text, corpse: Text, thought: Text, wake_here: Text, rehearse: Text, rehearsing: Text, performing: Text,
        may_hurry: Text, hurrying: Text,
        enter: Text, go_through: Text, locked: Text, shard: Text,
        new_heart: Text, saved: Text, rested: Text, rested_unsaved: Text, save_failed: Text,
        settings_failed: Text, welcome_back: Text, too_small: Text, plain_picture: Text,
        slow_link: Text, reloaded: Text, reload_failed: Text, recording_ended: Text,
    }
    SchemeWords { name: Text, line: Text, about: Text }
}
