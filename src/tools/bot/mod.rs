//! A bot that plays the whole game from the main menu, with a player's keys and no others. It is
//! given goals, in `tests/playthrough.txt`, and finds its own way to each.

mod blind_tests;
mod distances;
mod fight;
mod fight_tests;
mod foresight;
mod ghost_tests;
mod goals;
mod keyboard;
mod kits;
mod legs;
mod luring;
mod route;
mod tactics;
mod walker;

use crate::base::geometry::tile_at;
use crate::base::ids::RoomId;
use crate::sim::profile::Profile;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeBounds;
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::{fs, iter, thread};

use glam::Vec2;

use self::keyboard::{BotPlayer, Keyboard};
use self::walker::Walker;
use crate::base::play_time::PlayTime;
use crate::base::units::{TICKS_PER_SECOND, TILE, Tiles};
use crate::content::Content;
use crate::content::terrain::Gate;
use crate::model::key::Key;
use crate::model::place::Place;
use crate::save::store::Store;
use crate::scenario::recording::Recording;
use crate::scene::Scene;
use crate::scene::interface::MenuKind;
use crate::session::Session;
use crate::settings::Settings;
use crate::sim::queries::goal::goal;
use crate::sim::queries::way::route_to;

const PART_TWO: &str = "chapter saltings";
const LANDED: &str = "expect in landing";
const MILESTONES: [&str; 2] = [PART_TWO, LANDED];

struct Playthrough {
    name: &'static str,
    background: &'static str,
    keyboard: Keyboard,
    /// Whether it takes the goals that begin with `+`.
    is_thorough: bool,
}

/// How a goal leaves things.
struct Standing {
    profile: Profile,
    road: Vec<RoomId>,
}

impl Standing {
    fn of(bot: &Walker) -> Self {
        Self { profile: bot.view().profile.clone(), road: bot.player.road.clone() }
    }
}

struct Outcome {
    /// After the last goal.
    profile: Profile,
    /// After each of [`MILESTONES`] that was passed in this run.
    milestones: BTreeMap<&'static str, Standing>,
}

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

#[derive(Clone, Copy, PartialEq)]
enum Extent {
    OneChapter,
    /// The end of Part One.
    ToTheLamps,
    ToTheCredits,
}

fn read_goals() -> Vec<String> {
    let goals = fs::read_to_string(in_repository("tests/playthrough.txt")).unwrap();
    goals.lines().map(str::to_owned).collect()
}

fn new_session(folder: &Path) -> Session {
    let content = Arc::new(Content::shipped().clone());
    let (settings, store) = (Settings::usual(&content), Store::at(Some(folder)).unwrap());
    Session::new(content, settings, Some(store))
}

impl Playthrough {
    /// It is recorded if a folder is named for that.
    fn play(&self) -> Outcome {
        self.play_from(|player| {
            if let Some(folder) = std::env::var_os("WORNLIGHT_RECORDINGS") {
                let path = Path::new(&folder).join(format!("{}.toml", self.name));
                player.session.record_to(Recording::create(&path).unwrap(), None).unwrap();
            }
        })
    }

    fn play_from(&self, prepare: impl FnOnce(&mut BotPlayer)) -> Outcome {
        let folder = tempfile::tempdir().unwrap();
        let bot = self.new_game(folder.path(), prepare);
        self.follow_goals(bot, .., folder.path())
    }

    /// Takes up a save that was made at the start of the chapter `first`, and plays on.
    fn play_save(&self, save: &Path, first: &str, extent: Extent) -> Outcome {
        let (folder, goals) = (tempfile::tempdir().unwrap(), read_goals());
        let start = goals
            .iter()
            .position(|line| *line == format!("chapter {first}"))
            .expect("no such chapter");
        let is_end = |index: &usize| match extent {
            Extent::OneChapter => goals[*index].starts_with("chapter "),
            Extent::ToTheLamps => goals[*index] == PART_TWO,
            Extent::ToTheCredits => false,
        };
        let end = (start + 1..goals.len()).find(is_end).unwrap_or(goals.len());
        fs::create_dir(folder.path().join("saves")).unwrap();
        fs::copy(save, folder.path().join("saves/game.json")).unwrap();
        let mut session = new_session(folder.path());
        session.continue_or_begin("game".parse().unwrap(), None).unwrap();
        let mut bot = Walker::new(BotPlayer::at(session, self.keyboard));
        // How it likes to go is in no save.
        let is_preference = |line: &&String| {
            let goal = line.rsplit(", ").next().unwrap_or_default();
            goal.starts_with("path ") || goal.starts_with("form ")
        };
        for line in goals[..start].iter().filter(is_preference) {
            self.follow(line, &mut bot, folder.path()).unwrap();
        }
        for item in bot.view().profile.story.belongings.placed.keys().cloned().collect::<Vec<_>>() {
            self.follow(&format!("take {item}"), &mut bot, folder.path()).unwrap();
        }
        self.follow_goals(bot, start + 1..end, folder.path())
    }

    fn follow_goals(
        &self,
        mut bot: Walker,
        lines: impl RangeBounds<usize>,
        folder: &Path,
    ) -> Outcome {
        let mut milestones = BTreeMap::new();
        for (index, line) in
            read_goals().iter().enumerate().filter(|(index, _)| lines.contains(index))
        {
            if let Err(cause) = self.follow(line, &mut bot, folder) {
                let (room, at) = (bot.view().room.id(), bot.view().avatar.player.at / TILE);
                panic!("tests/playthrough.txt:{}: `{line}`: {cause}, in {room} at {at}", index + 1);
            }
            if let Some(milestone) = MILESTONES.into_iter().find(|each| each == line) {
                milestones.insert(milestone, Standing::of(&bot));
            }
        }
        bot.player.session.finish().unwrap();
        let Profile { ticks, records, story, .. } = &bot.view().profile;
        println!(
            "{}: {}, {} deaths, strayed {} %",
            self.name,
            PlayTime(*ticks),
            records.deaths,
            story.straying.percent()
        );
        Outcome { profile: bot.view().profile.clone(), milestones }
    }

    fn new_game(&self, folder: &Path, prepare: impl FnOnce(&mut BotPlayer)) -> Walker {
        let mut player = BotPlayer::at(new_session(folder), self.keyboard);
        prepare(&mut player);
        player.tap_key(Key::Enter);
        self.name.chars().for_each(|letter| player.tap_key(Key::Char(letter)));
        player.tap_key(Key::Enter);
        if Content::shipped().game.default_background.get_ref().as_ref() != self.background {
            player.tap_key(Key::Right);
        }
        player.tap_key(Key::Enter);
        player.tap_key(Key::Enter);
        assert_eq!(player.view().profile.background.as_ref(), self.background);
        Walker::new(player)
    }

    fn follow(&self, line: &str, bot: &mut Walker, folder: &Path) -> Result<(), String> {
        let mut goal = match line.strip_prefix("+ ") {
            _ if line.is_empty() || line.starts_with('#') => return Ok(()),
            Some(_) if !self.is_thorough => return Ok(()),
            extra => extra.unwrap_or(line),
        };
        while let Some((condition, rest)) =
            goal.strip_prefix("if ").and_then(|own| own.split_once(", "))
        {
            if !goals::holds(condition, bot.view())? {
                return Ok(());
            }
            goal = rest;
        }
        match goal.split_once(' ').unwrap_or((goal, "")) {
            ("chapter", name) => self.keep_save(name, bot, folder),
            ("credits", _) => watch_credits(bot)?,
            _ => {
                bot.settle();
                ask_the_fairy(bot)?;
                bot.achieve(goal)?
            }
        }
        let view = bot.view();
        let (time, hp, coins, deaths) = (
            PlayTime(view.profile.ticks),
            view.avatar.health.hp,
            view.profile.kit.coins,
            view.profile.records.deaths,
        );
        println!("{} {time} {goal}: {hp} hearts, {coins} coins, {deaths} deaths", self.name);
        Ok(())
    }

    /// Copies the game's own save into `saves/`, if asked to renew them.
    fn keep_save(&self, chapter: &str, bot: &mut Walker, folder: &Path) {
        let own = folder.join(format!("saves/{}.json", self.name));
        // A game that is filmed, or taken up from another save, is none of those that are kept.
        let is_kept = !self.is_thorough
            && bot.player.audience.is_none()
            && !folder.join("saves/game.json").exists();
        if std::env::var_os("WORNLIGHT_RENEW_SAVES").is_some() && is_kept {
            bot.player.session.save().unwrap();
            let kept = in_repository(&format!("saves/{}-{chapter}.json", self.background));
            fs::copy(own, kept).unwrap();
        }
    }
}

/// Until the ending she must have somewhere to point, and the way that she points must be open.
fn ask_the_fairy(bot: &mut Walker) -> Result<(), String> {
    let (view, content) = (bot.view(), Content::shipped());
    let Some(goal) = goal(view, content) else {
        return goals::holds("marked saltings-told", view)?
            .then_some(())
            .ok_or("the fairy has no lead".into());
    };
    let (here, from) = (view.room.id().clone(), view.avatar.player.at / TILE);
    let route = route_to(view, &Place::new(&goal.room, goal.at), content)
        .filter(|route| route.can_be_walked);
    let route = route.ok_or(format!("the fairy knows no way on foot from {from} in {here}"))?;
    // She may end at a bell that is rung from afar, so it is her last footing that must be in reach.
    let ground =
        |at: &Vec2| view.room.space.firm().ground_below(*at).filter(|feet| feet.y - at.y < TILE);
    let is_hers_alone = |at: &Vec2| {
        let tile = tile_at(*at);
        view.terrain().gate(tile.x, tile.y) == Some(Gate::Fairy)
    };
    let walked = route.points.split(is_hers_alone).next().unwrap_or_default();
    let end = walked.iter().rev().find_map(ground).map(|feet| (here.clone(), feet));
    // The survey has no way from mid-air.
    let end = end.filter(|_| view.avatar.player.is_grounded());
    for (room, at) in end.into_iter().chain([(goal.room, goal.at)]) {
        if bot.cost_to(goals::aim(&room, at, Tiles(2.0)), true).is_none() {
            return Err(format!(
                "the fairy leads to {} in {room}, which is out of reach",
                at / TILE
            ));
        }
    }
    Ok(())
}

fn watch_credits(bot: &mut Walker) -> Result<(), String> {
    let mut cards = 0;
    bot.player.wait(2 + bot.player.late());
    bot.see_out_scene();
    bot.player.wait(2);
    while bot.player.session.scene(0.0).menu.is_some_and(|menu| menu.kind == MenuKind::Credits) {
        cards += 1;
        bot.player.tap_key(Key::Enter);
    }
    (cards > 1).then_some(()).ok_or("they are not rolling".into())
}

const SMUGGLER: Playthrough = Playthrough {
    name: "wren",
    background: "smuggler",
    keyboard: Keyboard::Held,
    is_thorough: false,
};

/// The Smuggler on the main road, at 30 scenes a second.
pub fn film_a_playthrough(view: Vec2) -> impl Iterator<Item = Scene> {
    let (audience, scenes) = mpsc::sync_channel(8);
    let playing = thread::spawn(move || {
        Playthrough { name: "film", ..SMUGGLER }.play_from(|player| {
            player.session.resize(view);
            player.audience = Some(audience);
        });
    });
    let ending = iter::once_with(|| playing.join().expect("the bot reaches the credits"));
    scenes.into_iter().chain(ending.filter_map(|()| None))
}

#[test]
#[ignore = "it takes a survey of every room, so .ci/run runs it apart"]
fn the_smuggler_reaches_the_credits_on_held_keys() {
    let end = SMUGGLER.play();
    let Standing { profile, road } = &end.milestones[PART_TWO];
    let rooms: BTreeSet<&RoomId> = road.iter().collect();
    let again = rooms.iter().filter(|room| road.iter().filter(|each| each == *room).count() > 1);
    let (again, names) = (again.count(), road.iter().map(RoomId::as_ref).collect::<Vec<&str>>());
    println!("{again} of {} rooms more than once: {}", rooms.len(), names.join(", "));
    assert!(again * 2 >= rooms.len());
    assert!(profile.story.straying.percent() >= 35, "leaving the path earns the farthest epilogue");
    let minute = 60 * u64::from(TICKS_PER_SECOND);
    assert!(profile.ticks >= 18 * minute);
    let landed = end.milestones[LANDED].profile.ticks;
    assert!(end.profile.ticks - landed >= 12 * minute, "the Saltings is too short");
}

#[test]
#[ignore = "it takes a survey of every room, so .ci/run runs it apart"]
fn the_detective_reaches_the_credits_on_presses_alone_and_150_ms_late() {
    let keyboard = Keyboard::PressOnly { late: 9 };
    let end =
        Playthrough { name: "ines", background: "detective", keyboard, is_thorough: false }.play();
    let lit = &end.milestones[PART_TWO].profile;
    assert!(lit.story.straying.percent() < 28, "keeping to it earns the nearest");
}

fn assert_does_everything(name: &'static str, background: &'static str) {
    let end = Playthrough { name, background, keyboard: Keyboard::Held, is_thorough: true }.play();
    let content = Content::shipped();
    let is_finished =
        |id| end.profile.story.quests.get(id).is_some_and(|quest| quest.times_finished > 0);
    let quests = content.story.quests.keys().filter(|id| !is_finished(id)).map(ToString::to_string);
    let beacons = content.beacons().filter(|beacon| !end.profile.beacons.contains(&beacon.id));
    let gear = content.combat.gear.keys().filter(|gear| !end.profile.kit.owns(gear));
    let left = quests
        .chain(beacons.map(|beacon| beacon.id.to_string()))
        .chain(gear.map(ToString::to_string));
    assert_eq!(left.collect::<Vec<_>>(), [""; 0]);
}

#[test]
#[ignore = "it takes minutes, so .ci/run runs it apart"]
fn the_smuggler_finishes_every_quest_and_finds_every_beacon_and_gem() {
    assert_does_everything("kit", "smuggler");
}

#[test]
#[ignore = "it takes minutes, so .ci/run runs it apart"]
fn the_detective_finishes_every_quest_and_finds_every_beacon_and_gem() {
    assert_does_everything("odile", "detective");
}

/// `WORNLIGHT_CHAPTER` names another of `saves/`, such as `detective-habit`.
#[test]
#[ignore = "it takes a survey of every room, so .ci/run runs it apart"]
fn one_chapter_is_played_from_its_save() {
    let name = std::env::var("WORNLIGHT_CHAPTER").unwrap_or("smuggler-ending".into());
    let (save, chapter) =
        (in_repository(&format!("saves/{name}.json")), name.split_once('-').unwrap().1);
    let before = crate::save::format::Save::read(&save).unwrap().file().ticks;
    assert!(SMUGGLER.play_save(&save, chapter, Extent::OneChapter).profile.ticks > before);
}

/// `WORNLIGHT_ERRAND` gives another: the keys of a scenario, a line of `--`, and then goals.
#[test]
#[ignore = "it takes a survey of every room, so .ci/run runs it apart"]
fn an_errand_is_run_on_both_keyboards() {
    let errand =
        std::env::var("WORNLIGHT_ERRAND").unwrap_or("room = 'market'\n--\nget bolt".into());
    let (scenario, goals) = errand.split_once("\n--\n").expect("an errand has a line of `--`");
    for keyboard in [Keyboard::Held, Keyboard::PressOnly { late: 9 }] {
        let (mut bot, mut began) = (Walker::in_scenario(scenario, keyboard), 0);
        for goal in goals.lines() {
            let outcome = bot.achieve(goal);
            let (view, ticks) = (bot.view(), bot.player.ticks);
            let (room, at, hp) =
                (view.room.id(), view.avatar.player.at / TILE, view.avatar.health.hp);
            let (seconds, deaths) =
                ((ticks - std::mem::replace(&mut began, ticks)) / 60, view.profile.records.deaths);
            println!(
                "{keyboard:?} {goal}: {seconds} s, {hp} hearts, {deaths} deaths, in {room} at {at:.1}"
            );
            assert_eq!(outcome, Ok(()));
        }
    }
}

fn assert_can_be_finished(saves: &[(&str, &str)]) {
    for (name, chapter) in saves {
        let save = in_repository(&format!("tests/released/9542afb/saves/{name}.json"));
        // From the lamps on, the road is the same for all, so only the latest saves go down it.
        if *chapter == "ending" {
            let end = SMUGGLER.play_save(&save, chapter, Extent::ToTheCredits);
            assert!(end.profile.records.finished.is_some(), "{name}");
        } else {
            let end = SMUGGLER.play_save(&save, chapter, Extent::ToTheLamps);
            assert!(
                end.profile.story.marks.iter().any(|mark| mark.as_ref() == "lamps-lit"),
                "{name}"
            );
        }
    }
}

fn assert_chapters_can_be_finished(background: &str) {
    for chapter in ["start", "dredger", "sky-terror", "habit", "ending"] {
        assert_can_be_finished(&[(&format!("{background}-{chapter}"), chapter)]);
    }
}

#[test]
#[ignore = "it takes minutes, so .ci/run runs it apart"]
fn each_released_save_of_the_smuggler_can_be_finished() {
    assert_chapters_can_be_finished("smuggler");
}

#[test]
#[ignore = "it takes minutes, so .ci/run runs it apart"]
fn each_released_save_of_the_detective_can_be_finished() {
    assert_chapters_can_be_finished("detective");
}

#[test]
#[ignore = "it takes minutes, so .ci/run runs it apart"]
fn each_released_save_from_between_chapters_can_be_finished() {
    assert_can_be_finished(&[("version-1", "start"), ("in-conversation", "start")]);
}
