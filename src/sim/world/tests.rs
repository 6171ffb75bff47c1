//! Corners that no scenario can set up.

use glam::vec2;
use toml::Spanned;

use super::*;
use crate::base::source::Source;
use crate::content::enemies::SpawnEntry;
use crate::content::map::read_map;
use crate::model::action::Action;
use crate::model::place::Place;
use crate::sim::queries::reach::lantern_in_reach;
use crate::sim::room::Refight;

fn world_on(map: &str, spawn: Option<&str>) -> World {
    let (content, source) = (Content::shipped(), Source::new("test", spawn.unwrap_or_default()));
    let map = read_map(&source, &Spanned::new(0..0, map.into()), &content.game.legend).unwrap();
    let mut room = Room::bare(map, &content.game);
    if spawn.is_some() {
        let entry: SpawnEntry = source.parse().unwrap();
        room.spawns.push(
            entry.build(entry.at.get_ref().as_given(), &[], &source, &content.enemies).unwrap(),
        );
    }
    let (start, background) = (room.start, content.game.default_background.get_ref().clone());
    World::new(0, background, Arc::new(room), start, content)
}

fn press(world: &mut World, action: Action) {
    let mut actions = Actions::default();
    actions.press(action);
    world.tick(actions, Content::shipped());
}

fn refight_from_the_start(hp: u32) -> Refight {
    let room = Content::shipped().start_room().unwrap();
    Refight { back: Place::new(&room.id, room.start), hp, flow: 0.0, ward_rest: 0 }
}

#[test]
fn a_rune_stone_used_from_the_edge_of_its_reach_can_be_come_back_to() {
    let mut world = world_on("......\n.P.R..\n######", None);
    world.begin_at(world.room.layout.clone(), vec2(67.0, 64.0), Content::shipped());
    world.tick(Actions::default(), Content::shipped());
    assert!(world.profile.records.rune_stones.is_empty());
    for _ in 0..2 {
        press(&mut world, Action::Lantern);
        assert_eq!(world.profile.records.rune_stones.len(), 1);
    }
}

#[test]
fn a_lantern_in_the_room_of_a_refight_cannot_be_rested_at() {
    let mut world = world_on("....\n.PL.\n####", None);
    assert!(lantern_in_reach(&world, Content::shipped()).is_some());
    world.edit().room.refight = Some(refight_from_the_start(5));
    assert_eq!(lantern_in_reach(&world, Content::shipped()), None);
}

#[test]
fn a_refight_that_is_won_sends_the_player_back_though_a_lesser_enemy_is_alert() {
    let mut world = world_on("........\n.P......\n########", Some("kind = 'jack'\nat = [176, 64]"));
    let (refight, room) = (refight_from_the_start(5), &mut world.edit().room);
    (room.refight, room.battle.victory) = (Some(refight.clone()), Some(2));
    world.tick(Actions::default(), Content::shipped());
    assert!(world.is_hunted() && *world.room.id() != refight.back.room);
    world.tick(Actions::default(), Content::shipped());
    assert!(*world.room.id() == refight.back.room && world.room.refight.is_none());
}

#[test]
fn returning_to_the_lantern_from_a_refight_gives_back_no_health() {
    let (mut world, refight) = (world_on("....\n.P..\n####", None), refight_from_the_start(1));
    world.edit().profile.lantern = Some(refight.back.clone());
    world.edit().room.refight = Some(refight);
    world.perform(&command::WorldCommand::ReturnToLantern, Content::shipped());
    assert_eq!(world.avatar.health.hp, 1);
}

#[test]
fn prompts_that_are_kept_while_aiming_stay_kept_in_the_next_room() {
    let mut world = world_on("....\n.P..\n####", None);
    [Action::Aim, Action::KeepPrompts].into_iter().for_each(|action| press(&mut world, action));
    world.begin_at(world.room.layout.clone(), world.room.layout.start, Content::shipped());
    assert!(world.avatar.attention.is_aiming && world.avatar.attention.shows_prompts());
}
