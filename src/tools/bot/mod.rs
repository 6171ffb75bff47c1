//! A bot that plays the whole game from the main menu, with a player's keys and no others. It is
//! given goals, in `tests/playthrough.txt`, and finds its own way to each.

mod fight;
mod goals;
mod keyboard;
mod route;
mod stride;
mod walker;

use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::{fs, iter, thread};

use glam::Vec2;

use self::keyboard::{BotPlayer, Keyboard};
use self::walker::Walker;
use crate::base::play_time::PlayTime;
use crate::base::units::{TILE, Tiles};
use crate::content::Content;
use crate::model::key::Key;
use crate::save::store::Store;
use crate::scenario::recording::Recording;
use crate::scene::Scene;
use crate::scene::interface::MenuKind;
use crate::session::Session;
use crate::settings::Settings;
use crate::sim::queries::reach::way_to;
use crate::sim::story::guide::next_lead;
use crate::sim::world::World;

struct Playthrough {
    name: &'static str,
    background: &'static str,
    keyboard: Keyboard,
    /// Whether it takes the goals that begin with `+`.
    is_thorough: bool,
}

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

impl Playthrough {
    /// The world as the last goal leaves it. It is recorded if a folder is named for that.
    fn play(&self) -> World {
        self.play_from(|player| {
            if let Some(folder) = std::env::var_os("WORNLIGHT_RECORDINGS") {
                let path = Path::new(&folder).join(format!("{}.toml", self.name));
                player.session.record_to(Recording::create(&path).unwrap(), None).unwrap();
            }
        })
    }

    fn play_from(&self, prepare: impl FnOnce(&mut BotPlayer)) -> World {
        let folder = tempfile::tempdir().unwrap();
        let mut bot = self.new_game(folder.path(), prepare);
        let goals = fs::read_to_string(in_repository("tests/playthrough.txt")).unwrap();
        for (number, line) in (1..).zip(goals.lines()) {
            if let Err(cause) = self.follow(line, &mut bot, folder.path()) {
                let (view, at) = (bot.view(), bot.view().avatar.player.at / TILE);
                panic!(
                    "tests/playthrough.txt:{number}: `{line}`: {cause}, in {} at {at}",
                    *view.room.id()
                );
            }
        }
        bot.player.session.finish().unwrap();
        let end = bot.view().clone();
        println!(
            "{}: {}, {} deaths, strayed {} %",
            self.name,
            PlayTime(end.profile.ticks),
            end.profile.records.deaths,
            end.profile.story.straying.percent()
        );
        end
    }

    fn new_game(&self, folder: &Path, prepare: impl FnOnce(&mut BotPlayer)) -> Walker {
        let content = Arc::new(Content::shipped().clone());
        let (settings, store) = (Settings::usual(&content), Store::at(Some(folder)).unwrap());
        let mut player = BotPlayer::at(Session::new(content, settings, Some(store)), self.keyboard);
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
        if std::env::var_os("WORNLIGHT_RENEW_SAVES").is_some() && !self.is_thorough {
            bot.player.session.save().unwrap();
            let kept = in_repository(&format!("saves/{}-{chapter}.json", self.background));
            fs::copy(folder.join(format!("saves/{}.json", self.name)), kept).unwrap();
        }
    }
}

/// Until the ending she must have somewhere to point, and the way that she points must be open.
fn ask_the_fairy(bot: &mut Walker) -> Result<(), String> {
    let (view, content) = (bot.view(), Content::shipped());
    let Some((place, _)) = next_lead(view, content) else {
        return goals::holds("marked lamps-lit", view)?
            .then_some(())
            .ok_or("the fairy has no lead".into());
    };
    let way =
        way_to(view, &place, content).ok_or(format!("the fairy knows no way to {}", place.room))?;
    let aims = [(view.room.id().clone(), way), (place.room, place.at)];
    for (room, at) in aims {
        if !bot.can_reach(goals::aim(&room, at, Tiles(2.0))) {
            return Err(format!(
                "the fairy points to {} in {room}, which is out of reach",
                at / TILE
            ));
        }
    }
    Ok(())
}

fn watch_credits(bot: &mut Walker) -> Result<(), String> {
    let mut cards = 0;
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

/// The Smuggler doing everything, at 30 scenes a second.
pub fn film_a_playthrough(view: Vec2) -> impl Iterator<Item = Scene> {
    let (audience, scenes) = mpsc::sync_channel(8);
    let playing = thread::spawn(move || {
        Playthrough { name: "film", is_thorough: true, ..SMUGGLER }.play_from(|player| {
            player.session.resize(view);
            player.audience = Some(audience);
        });
    });
    let ending = iter::once_with(|| playing.join().expect("the bot reaches the credits"));
    scenes.into_iter().chain(ending.filter_map(|()| None))
}

#[test]
fn the_smuggler_reaches_the_credits_on_held_keys() {
    SMUGGLER.play();
}

#[test]
fn the_detective_reaches_the_credits_on_presses_alone_and_150_ms_late() {
    let keyboard = Keyboard::PressOnly { late: 9 };
    Playthrough { name: "ines", background: "detective", keyboard, is_thorough: false }.play();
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
fn the_smuggler_finishes_every_quest_and_finds_every_beacon_and_gem() {
    assert_does_everything("kit", "smuggler");
}

#[test]
fn the_detective_finishes_every_quest_and_finds_every_beacon_and_gem() {
    assert_does_everything("odile", "detective");
}
