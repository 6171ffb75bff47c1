//! What the bot makes of the bosses and the locked fights, by presses alone and seeing late.

use std::fs;

use super::in_repository;
use super::keyboard::Keyboard;
use super::kits::{Duel, duels};
use super::route::{Aim, GRAPH, ROOMS};
use super::walker::{Walker, next_foe};
use crate::base::ids::EnemyKey;
use crate::base::parallel::in_parallel;
use crate::base::units::{TICKS_PER_SECOND, TILE};
use crate::content::Content;
use crate::content::enemies::Difficulty;
use crate::model::gear::Ability;
use crate::sim::world::World;

const QUARTER_SECOND: usize = 15;
const DAWDLES: [usize; 12] = [0, 11, 23, 31, 41, 53, 67, 79, 89, 101, 113, 127];
const LONGEST: u32 = 300 * TICKS_PER_SECOND;

#[derive(Debug)]
struct Bout {
    is_won: bool,
    seconds: u32,
    hearts_lost: u32,
}

/// It stands about for `dawdle` ticks first, so that no two bouts are alike.
fn bout(world: World, is_clumsy: bool, dawdle: usize) -> Bout {
    let mut bot = Walker::in_world(world, Keyboard::PressOnly { late: QUARTER_SECOND });
    bot.player.is_clumsy = is_clumsy;
    let boss = bot.view().room.battle.enemies[0].clone();
    bot.player.wait(dawdle);
    bot.take_on(boss.key, LONGEST);
    let world = bot.player.session.world();
    let record = world.profile.records.diary.get(&boss.kind.id);
    let time = record.and_then(|record| record.best.get(&boss.difficulty));
    let ticks = time.copied().unwrap_or(world.room.battle.duel);
    Bout {
        is_won: time.is_some(),
        seconds: ticks / TICKS_PER_SECOND,
        hearts_lost: bot.player.hearts_lost,
    }
}

#[test]
fn a_quarter_of_a_second_late_it_beats_each_boss_in_one_to_two_minutes() {
    let all = duels(Difficulty::Normal);
    let bouts = in_parallel(&all, |duel| bout(duel.on_the_main_road(), false, 0));
    all.iter().zip(&bouts).for_each(|(duel, bout)| println!("{}: {bout:?}", duel.boss.id));
    assert!(bouts.iter().all(|bout| bout.is_won && (60..=120).contains(&bout.seconds)));
}

#[test]
#[ignore = "it takes a survey of every room, so .ci/run runs it apart"]
fn a_retry_is_at_most_ten_seconds_away() {
    let retry = |duel: Duel| {
        let mut bot = Walker::in_world(duel.at_the_lantern(), Keyboard::Held);
        let (room, at) = (GRAPH.room(&duel.room.id), duel.room.exits[0].at);
        let door = Aim { room, at, reach: 4.0 * TILE, latch: None };
        bot.pursue(|view| (*view.room.id() != duel.room.id).then_some(door)).unwrap();
        let dying = u64::from(Content::shipped().tuning.health.death_time.ticks());
        let seconds = (dying + bot.player.ticks) as f32 / TICKS_PER_SECOND as f32;
        println!("{}: a retry takes {seconds:.1} s", duel.boss.id);
        seconds
    };
    let times: Vec<f32> = duels(Difficulty::Normal).into_iter().map(retry).collect();
    assert!(times.iter().all(|seconds| *seconds <= 10.0));
}

#[test]
fn with_everything_it_beats_each_hard_refight() {
    let all = duels(Difficulty::Hard);
    let tries = |duel: &Duel| {
        (0..3)
            .map(|choice| bout(duel.with_everything(choice), false, choice))
            .find(|bout| bout.is_won)
    };
    let bouts = in_parallel(&all, tries);
    all.iter().zip(&bouts).for_each(|(duel, bout)| println!("{}: {bout:?}", duel.room.id));
    assert!(bouts.iter().all(Option::is_some));
}

/// The mean of some clumsy bouts, with the main road's kit and hearts enough to finish.
fn toll_of(duel: &Duel) -> f32 {
    let bouts = in_parallel(&DAWDLES, |dawdle| {
        let mut world = duel.on_the_main_road();
        world.edit().profile.story.shards += 100;
        let capacity = world.profile.capacity(Content::shipped());
        world.edit().avatar.refresh(capacity);
        bout(world, true, *dawdle)
    });
    let toll = bouts.iter().map(|bout| bout.hearts_lost).sum::<u32>() as f32 / bouts.len() as f32;
    println!("{}: {toll} hearts, in {bouts:?}", duel.room.id);
    toll
}

#[test]
fn each_boss_costs_a_clumsy_player_more_than_the_last_and_its_refight_twice_as_much() {
    let [usual, hard] = [Difficulty::Normal, Difficulty::Hard]
        .map(|difficulty| duels(difficulty).iter().map(toll_of).collect::<Vec<f32>>());
    assert!(usual.windows(2).all(|pair| pair[0] < pair[1] && pair[1] <= 2.0 * pair[0]));
    assert!(usual.iter().zip(hard).all(|(usual, hard)| hard >= 2.0 * usual));
}

/// Each file of `tests/scenarios/builds` is a fight, and is named for the spell that does best in it.
#[test]
fn each_of_three_builds_is_the_best_at_one_fight() {
    const BUILDS: [(&str, &str); 3] =
        [("bolt", "gem-pierce"), ("dash", "gem-flint"), ("tether", "gem-net")];
    /// A heart is worth this many ticks.
    const HEART: u64 = 300;
    for (best, _) in BUILDS {
        let fight =
            fs::read_to_string(in_repository(&format!("tests/scenarios/builds/{best}.toml")))
                .unwrap();
        let cost = |(spell, gem): &(&str, &str)| {
            let keys = format!(
                "abilities = ['bolt', 'dash', 'tether', 'rebound', '{gem}']\n\
                 smith = {{ spell = '{spell}', level = 3 }}\n{fight}"
            );
            let mut bot = Walker::in_scenario(&keys, Keyboard::PressOnly { late: QUARTER_SECOND });
            bot.fight_with(next_foe, LONGEST);
            let (ticks, lost) = (bot.player.ticks, bot.player.hearts_lost);
            println!("{best}.toml with {gem}: {:.1} s, {lost} hearts lost", ticks as f32 / 60.0);
            let is_won = bot.view().room.battle.enemies.is_empty();
            if is_won { ticks + HEART * u64::from(lost) } else { u64::from(LONGEST) }
        };
        let (own, others): (Vec<_>, Vec<_>) = BUILDS.iter().partition(|(spell, _)| *spell == best);
        let (own, next) = (cost(own[0]), others.into_iter().map(cost).min().unwrap());
        assert!(own * 5 <= next * 4, "{best} is not a fifth better than the rest");
    }
}

/// With five hearts, no gem and no smith: only what the fight asks for, and the first abilities.
#[test]
fn it_wins_each_locked_fight_with_the_least_kit() {
    let fights = ROOMS.iter().flat_map(|room| room.fights.iter().map(move |fight| (room, fight)));
    let outcomes = in_parallel(&fights.collect::<Vec<_>>(), |(room, fight)| {
        let at = room.terrain().ground_below(fight.area.feet() - glam::Vec2::Y).unwrap();
        let mut abilities = vec![Ability::Bolt.to_string()];
        let conditions = fight.when.iter().flat_map(|condition| &condition.get_ref().0);
        abilities.extend(conditions.filter_map(|test| match test {
            (crate::content::rules::Test::Owns(gear), true) => Some(gear.to_string()),
            _ => None,
        }));
        let keys =
            format!("room = '{}'\nat = [{}, {}]\nabilities = {abilities:?}", room.id, at.x, at.y);
        let mut bot = Walker::in_scenario(&keys, Keyboard::PressOnly { late: QUARTER_SECOND });
        bot.player.wait(1 + QUARTER_SECOND);
        let foe = |view: &World| {
            view.room.battle.lockup.map(|_| next_foe(view).unwrap_or(EnemyKey::NOBODY))
        };
        bot.fight_with(foe, LONGEST);
        let (seconds, lost) = (bot.player.ticks / 60, bot.player.hearts_lost);
        let is_won = bot.view().profile.story.is_marked(&fight.id);
        println!("{}: won {is_won}, {seconds} s, {lost} hearts lost", fight.id);
        (room.region.clone(), is_won)
    });
    assert!(outcomes.iter().all(|(_, is_won)| *is_won));
    for region in Content::shipped().game.regions.keys() {
        let count = outcomes.iter().filter(|(own, _)| own.as_ref() == Some(region)).count();
        assert!((2..=3).contains(&count), "{region} has {count} locked fights");
    }
}
