//! Scripts that never look at the screen, which must get nowhere.

use glam::Vec2;

use super::kits::duels;
use super::route::ROOMS;
use crate::base::geometry::Facing;
use crate::base::parallel::in_parallel;
use crate::base::scatter::scatter;
use crate::base::units::{TICKS_PER_SECOND, TILE, Ticks};
use crate::content::Content;
use crate::content::enemies::Difficulty;
use crate::content::room::Room;
use crate::model::action::{Action, Actions};
use crate::sim::events::Event;
use crate::sim::world::World;

const MINUTE: Ticks = 60 * TICKS_PER_SECOND;

#[derive(Clone, Copy, Debug)]
struct Blind {
    paces: bool,
    hops: bool,
    mashes: bool,
    fires: bool,
    seed: u64,
}

impl Blind {
    fn family() -> impl Iterator<Item = Self> {
        let ways = [(false, false), (true, false), (false, true), (true, true)];
        let arms = [(true, false), (false, true), (true, true)];
        let all = ways.into_iter().flat_map(move |way| arms.map(|arm| (way, arm)));
        let seeded = all.flat_map(|each| [each; 3]).zip(0..);
        seeded.map(|(((paces, hops), (mashes, fires)), seed)| Self {
            paces,
            hops,
            mashes,
            fires,
            seed,
        })
    }

    /// A number of ticks that is its own, up to `least + spread`.
    fn own(self, which: i32, least: Ticks, spread: Ticks) -> Ticks {
        least + (scatter(self.seed, which, 0) * spread as f32) as Ticks
    }

    /// `tick` counts from the boss's waking. It walks on `inward` for a while first.
    fn actions(self, tick: Ticks, inward: Facing) -> Actions {
        let (mut actions, walk) = (Actions::default(), self.own(0, 0, 80));
        let is_back = tick >= walk && ((tick - walk) / self.own(1, 25, 70)).is_multiple_of(2);
        if tick < walk || self.paces {
            actions.hold(run(if is_back { inward.reversed() } else { inward }));
        }
        if self.hops {
            hop(tick, self.own(2, 46, 30), &mut actions);
        }
        let every = |which| tick.is_multiple_of(self.own(which, 7, 14));
        let keys = [
            (Action::Strike, self.mashes && every(3)),
            (Action::Bolt, self.fires && every(4)),
            (Action::Jar, self.fires && tick % 300 == 299),
        ];
        keys.into_iter().filter(|(_, is_due)| *is_due).for_each(|(key, _)| actions.press(key));
        actions
    }

    /// The share of its HP that the boss has left when the script dies, or after five minutes.
    fn fights(self, mut world: World) -> f32 {
        let content = Content::shipped();
        let boss = world.room.battle.enemies.iter().find(|enemy| enemy.kind.is_boss()).unwrap();
        let (key, inward) = (boss.key, Facing::of(boss.at.x - world.avatar.player.at.x).unwrap());
        let mut awake = 0;
        for _ in 0..5 * MINUTE {
            let mut actions = Actions::default();
            match world.room.battle.active_boss() {
                Some(_) => (actions, awake) = (self.actions(awake, inward), awake + 1),
                None => actions.hold(run(inward)),
            }
            world.tick(actions, content);
            world.take_events();
            if world.avatar.health.is_dead() || world.room.battle.enemy(key).is_none() {
                break;
            }
        }
        assert!(awake > 0, "it never met the boss");
        world.room.battle.enemy(key).map_or(0.0, |boss| boss.health())
    }
}

fn run(side: Facing) -> Action {
    if side == Facing::Left { Action::Left } else { Action::Right }
}

fn hop(tick: Ticks, every: Ticks, actions: &mut Actions) {
    match tick % every {
        0 => actions.press(Action::Jump),
        1..30 => actions.hold(Action::Jump),
        _ => {}
    }
}

#[test]
fn no_blind_script_beats_a_boss() {
    let mut winners = Vec::new();
    for duel in duels(Difficulty::Normal) {
        for has_everything in [false, true] {
            let start = |script: &Blind| match has_everything {
                true => duel.with_everything(script.seed as usize),
                false => duel.on_the_main_road(),
            };
            let family: Vec<Blind> = Blind::family().collect();
            let left = in_parallel(&family, |script| script.fights(start(script)));
            let (least, best) = left.iter().zip(&family).min_by(|a, b| a.0.total_cmp(b.0)).unwrap();
            let hearts = start(best).avatar.health.hp;
            println!(
                "{} with {hearts} hearts: {:.0} % left by {best:?}",
                duel.boss.id,
                least * 100.0
            );
            winners.extend((*least == 0.0).then(|| format!("{}: {best:?}", duel.boss.id)));
        }
    }
    assert_eq!(winners, [""; 0]);
}

/// What came of holding a direction and hopping.
struct Dash {
    is_hurt: bool,
    has_reached_an_exit: bool,
    /// The enemies that it has been on both sides of.
    passed: usize,
}

/// It ends when the runner is hurt, leaves, has gone `far`, or has been stuck for two seconds.
fn dash(room: &Room, from: Vec2, side: Facing, every: Ticks, far: f32) -> Dash {
    let content = Content::shipped();
    let background = content.game.default_background.get_ref().clone();
    let mut world = World::new(0, background, content.room(&room.id).unwrap(), from, content);
    world.edit().rules.plays_scenes = false;
    let mut outcome = Dash { is_hurt: false, has_reached_an_exit: false, passed: 0 };
    let (mut farthest, mut stuck, mut met) = (0.0, 0, Vec::new());
    for tick in 0..MINUTE {
        let mut actions = Actions::default();
        actions.hold(run(side));
        hop(tick, every, &mut actions);
        world.tick(actions, content);
        let at = world.avatar.player.at;
        let mut exits = room.exits.iter().filter(|exit| exit.at.distance(from) > 10.0 * TILE);
        outcome.is_hurt = world.take_events().contains(&Event::Hurt);
        outcome.has_reached_an_exit =
            *world.room.id() != room.id || exits.any(|exit| exit.at.distance(at) < 2.0 * TILE);
        let gone = (at.x - from.x) * side.sign();
        (farthest, stuck) = if gone > farthest { (gone, 0) } else { (farthest, stuck + 1) };
        if outcome.is_hurt || outcome.has_reached_an_exit || gone > far || stuck > 120 {
            outcome.has_reached_an_exit &= gone > 10.0 * TILE || stuck == 0 && tick > 120;
            break;
        }
        let is_abreast = |way: Vec2| way.x.abs() < TILE && way.y.abs() < 5.0 * TILE;
        let abreast = world.room.battle.enemies.iter().filter(|enemy| is_abreast(enemy.at - at));
        met.extend(abreast.map(|enemy| enemy.key.0));
    }
    met.sort();
    met.dedup();
    Dash { passed: met.len(), ..outcome }
}

const HOPS: [Ticks; 4] = [47, 60, 75, 100];

fn rooms_with_two_enemies() -> Vec<&'static Room> {
    ROOMS.iter().filter(|room| room.spawns.len() >= 2).map(|room| &**room).collect()
}

/// A room counts as crossed if any rhythm from any door gets to another, or merely past two enemies.
#[test]
fn at_most_one_room_in_ten_is_crossed_unhurt_by_holding_a_direction_and_hopping() {
    let rooms = rooms_with_two_enemies();
    let is_crossed = |room: &&Room| {
        let starts = room
            .exits
            .iter()
            .flat_map(|exit| [Facing::Left, Facing::Right].map(|side| (exit, side)));
        starts.into_iter().any(|(exit, side)| {
            let mut dashes = HOPS.iter().map(|every| dash(room, exit.at, side, *every, f32::MAX));
            let has_crossed =
                dashes.any(|own| !own.is_hurt && (own.has_reached_an_exit || own.passed >= 2));
            has_crossed.then(|| println!("{} is crossed from `{}`", room.id, exit.id)).is_some()
        })
    };
    let crossed = in_parallel(&rooms, is_crossed).into_iter().filter(|is| *is).count();
    println!("{crossed} of {} rooms are crossed", rooms.len());
    assert!(rooms.len() >= 10 && crossed * 10 <= rooms.len());
}

/// Most rooms stop such a runner with a puzzle, so this starts one beside each enemy.
#[test]
fn running_past_an_enemy_usually_hurts() {
    const RUN_UP: f32 = 8.0 * TILE;
    let tally = |room: &&Room| {
        let (terrain, mut dashes) = (room.terrain(), Vec::new());
        for spawn in &room.spawns {
            let level = terrain.ground_below(spawn.at).unwrap_or(spawn.at);
            let (before, sides) = (dashes.len(), [Facing::Left, Facing::Right]);
            for (side, from) in sides.map(|side| (side, level - Vec2::X * side.sign() * RUN_UP)) {
                let body = Content::shipped().tuning.body.bounds(from, false);
                if terrain.holds(from) && terrain.bears(from) && !terrain.blocks(body) {
                    let all = HOPS.iter().map(|every| dash(room, from, side, *every, 2.5 * RUN_UP));
                    dashes.extend(
                        all.filter(|own| own.is_hurt || own.passed > 0).map(|own| own.is_hurt),
                    );
                }
            }
            let own = &dashes[before..];
            if own.contains(&false) {
                let unhurt = own.iter().filter(|is_hurt| !**is_hurt).count();
                println!(
                    "{}: {} is passed unhurt {unhurt} times in {}",
                    room.id,
                    spawn.id,
                    own.len()
                );
            }
        }
        dashes
    };
    let dashes = in_parallel(&rooms_with_two_enemies(), tally).concat();
    let hurt = dashes.iter().filter(|is_hurt| **is_hurt).count();
    println!("{hurt} of {} runs are hurt", dashes.len());
    assert!(dashes.len() >= 100 && hurt * 4 >= dashes.len() * 3);
}
