//! What the shipped rooms promise about ghosts, tried by the bot.

use std::sync::mpsc;

use glam::Vec2;

use super::goals::aim;
use super::keyboard::Keyboard;
use super::route::{GRAPH, SURVEYS};
use super::walker::Walker;
use super::{Playthrough, SMUGGLER};
use crate::base::scatter::scatter;
use crate::base::units::{TICKS_PER_SECOND, TILE, Tiles};
use crate::content::Content;
use crate::model::run::Run;
use crate::scene::{Layer, Scene};
use crate::sim::machines::Machinery;
use crate::tools::check::proof::traps_with;
use crate::tools::check::survey::Survey;

const LATE: Keyboard = Keyboard::PressOnly { late: 9 };

fn shows_a_ghost(scene: &Scene) -> bool {
    /// A third of a ghost's whole opacity.
    const VISIBLE: f32 = 0.1;
    let inside = scene.view.bounds().grown(-Vec2::X * TILE / 2.0);
    let mut ghosts = scene.view.sprites.iter().filter(|sprite| sprite.layer == Layer::Ghost);
    ghosts.any(|ghost| ghost.opacity >= VISIBLE && inside.contains(ghost.at - Vec2::Y))
}

#[test]
#[ignore = "it takes a survey of every room, so .ci/run runs it apart"]
fn a_newcomer_has_a_ghost_in_view_nine_frames_in_ten_and_a_double_opens_their_first_gate() {
    for seconds in [0, 1, 2, 4, 7, 11, 15] {
        let folder = tempfile::tempdir().unwrap();
        let mut bot = Playthrough { keyboard: LATE, ..SMUGGLER }.new_game(folder.path(), |_| {});
        bot.player.session.resize(Vec2::new(20.0, 11.0) * TILE);
        bot.player.wait(seconds * TICKS_PER_SECOND as usize);
        let (audience, scenes) = mpsc::sync_channel(10_000);
        bot.player.audience = Some(audience);
        bot.achieve("go commute 96 21").unwrap();
        let is_play = |scene: &Scene| scene.hud.as_ref().is_some_and(|hud| hud.letterbox.is_none());
        let seen: Vec<bool> =
            scenes.try_iter().filter(is_play).map(|scene| shows_a_ghost(&scene)).collect();
        let share = seen.iter().filter(|is_seen| **is_seen).count() as f32 / seen.len() as f32;
        println!("after {seconds} s: a ghost in {share:.2} of {} frames", seen.len());
        assert!(share >= 0.9, "after {seconds} s, a ghost is in view in {share} of frames");
        assert!(
            bot.view().room.double.is_some()
                && bot.view().profile.ticks < 180 * u64::from(TICKS_PER_SECOND)
        );
    }
}

/// A walk through a few of a room's spots.
fn random_walk(survey: &Survey, seed: u64) -> Vec<Vec2> {
    let pick = |number: i32| {
        (scatter(seed, number, survey.spots.len() as i32) * survey.spots.len() as f32) as usize
    };
    (0..2 + seed as i32 % 5)
        .map(|number| survey.feet(pick(number).min(survey.spots.len() - 1)))
        .collect()
}

fn has_footing(survey: &Survey) -> bool {
    survey.barriers.footing(|_| true) != 0
}

#[test]
#[ignore = "it takes a survey of every room, so .ci/run runs it apart"]
fn no_earlier_runs_leave_a_place_that_cannot_be_left() {
    let content = Content::shipped();
    for seed in 1..=4 {
        let footing = SURVEYS.iter().map(|survey| {
            let (run, mut machinery) = (
                Run::through(&random_walk(survey, seed), TILE).unwrap(),
                Machinery::new(survey.room),
            );
            machinery.lay_footing_by(Some(&run), survey.room, &content.tuning);
            survey.barriers.open_in(&Default::default(), &machinery)
        });
        assert_eq!(traps_with(content, &SURVEYS, footing.collect()), [""; 0], "seed {seed}");
    }
}

#[test]
#[ignore = "it takes a survey of every room, so .ci/run runs it apart"]
fn after_random_earlier_runs_the_bot_can_wander_in_a_room_and_leave_it() {
    const KIT: &str = "abilities = ['bolt', 'dash', 'rebound', 'light-step', 'shade', 'tether', 'slam']\n\
                       accessibility.no_damage = true";
    let rooms: Vec<&Survey> =
        GRAPH.rooms.iter().copied().filter(|survey| has_footing(survey)).collect();
    assert!(rooms.len() >= 4);
    for (survey, seed) in
        rooms.into_iter().flat_map(|survey| (11..=13).map(move |seed| (survey, seed)))
    {
        let (id, exits) = (&survey.room.id, &survey.room.exits);
        let runs = [seed, seed + 100]
            .map(|seed| random_walk(survey, seed).iter().map(Vec2::to_array).collect::<Vec<_>>());
        let at = exits[seed as usize % exits.len()].at.to_array();
        let mut bot = Walker::in_scenario(
            &format!("room = '{id}'\nat = {at:?}\nghosts = {runs:?}\n{KIT}"),
            LATE,
        );
        let firm = (0..survey.spots.len())
            .map(|spot| survey.feet(spot))
            .filter(|feet| survey.room.terrain().bears(*feet));
        let mut firm: Vec<Vec2> = firm.collect();
        firm.sort_by_key(|feet| (scatter(seed, feet.x as i32, feet.y as i32) * 1e6) as u32);
        let near = firm.into_iter().take(12).find(|feet| {
            bot.cost_to(aim(id, *feet, Tiles(2.0)), false).is_some_and(|cost| cost < 1500)
        });
        if let Some(feet) = near {
            bot.reach(aim(id, feet, Tiles(2.0)))
                .unwrap_or_else(|cause| panic!("{id}, seed {seed}, to {}: {cause}", feet / TILE));
        }
        let beyond = (0..exits.len())
            .filter_map(|exit| GRAPH.beyond(GRAPH.room(id), exit))
            .filter(|(room, _)| *room != GRAPH.room(id));
        let aims = beyond.map(|(room, spot)| {
            aim(&GRAPH.rooms[room].room.id, GRAPH.rooms[room].feet(spot), Tiles(2.0))
        });
        let way_out = aims
            .collect::<Vec<_>>()
            .into_iter()
            .min_by_key(|aim| bot.cost_to(*aim, false).unwrap_or(u32::MAX));
        bot.reach(way_out.unwrap())
            .unwrap_or_else(|cause| panic!("{id}, seed {seed}, on the way out: {cause}"));
    }
}
