//! A room as its maker sees it: no fog, no drain, and everything in its place.

use std::sync::Arc;

use glam::Vec2;

use super::machines::MachineLooks;
use super::view::{lights, orb};
use crate::base::geometry::{Bounds, Facing};
use crate::base::ids::SpriteId;
use crate::content::Content;
use crate::content::enemies::EnemyPose;
use crate::content::game_file::Pose;
use crate::content::room::Room;
use crate::scene::grade::{Grade, Tone};
use crate::scene::{Layer, Sprite, View};
use crate::sim::profile::records::Records;
use crate::sim::room::RoomState;

/// The content may have faults. `time` is from 0 to 1.
pub fn overview(room: &Room, shown: Bounds, time: f32, content: &Content) -> View {
    let (mut sprites, sky, size) = (sprites(room, content), content.skies.at(time), shown.size());
    let mut entered = RoomState::new(Arc::new(room.clone()), &Records::default(), &content.tuning);
    entered.machinery.lay_footing_by(room.first_runs().last(), room, &content.tuning);
    sprites.extend(
        MachineLooks { room: &entered, shown, lag: 0.0, marked: [None; 2], ring: None, content }
            .sprites(),
    );
    sprites.sort_by_key(|sprite| sprite.layer);
    let (centre, drain) = (shown.centre(), &content.tuning.drain);
    View {
        corner: shown.min,
        size,
        focus: shown.min,
        is_airborne: false,
        fog: None,
        figures: Vec::new(),
        pings: Vec::new(),
        badges: Vec::new(),
        foes: Vec::new(),
        warnings: Vec::new(),
        omens: Vec::new(),
        perches: Vec::new(),
        grade: Grade {
            saturation: 1.0,
            vignette: 0.0,
            centre,
            view_size: size,
            radius: drain.radius.0,
            softness: drain.softness.0,
            pockets: Vec::new(),
            guard_radius: drain.guard_radius.px(),
            guard_floor: drain.guard_floor.0,
            tone: Tone::AS_MADE,
        },
        threads: super::threads::of_machines(&entered, 0.0, content),
        shafts: super::scouting::shafts(&entered, content),
        passing_signs: room.passing_signs.iter().map(|(sign, _)| sign.clone()).collect(),
        stage: room.stage.clone(),
        terrain: room.terrain().clone(),
        orb: orb(time, content),
        lights: lights(&room.stage, &sprites, &sky, content),
        sky,
        sprites,
        particles: Vec::new(),
        glints: Vec::new(),
        ticks: 0,
        flash: 0.0,
        fade: 0.0,
        shake: 0.0,
        has_noise: true,
    }
}

fn sprites(room: &Room, content: &Content) -> Vec<Sprite> {
    let (game, art) = (&content.game, &content.combat.art);
    let mut all = Vec::new();
    let mut add = |art: Option<&SpriteId>, layer, at: Vec2, facing| {
        all.extend(art.map(|art| Sprite { facing, ..Sprite::new(art.clone(), layer, at, 0) }));
    };
    let fixtures = [
        (&room.lanterns, &game.cast.lantern_lit),
        (&room.jars, &art.jar),
        (&room.rune_stones, &art.rune_stone),
    ];
    for (places, art) in fixtures {
        places.iter().for_each(|at| add(Some(art.get_ref()), Layer::Fixture, *at, Facing::Right));
    }
    for purse in &room.purses {
        add(
            Some(art.purse.get_ref()),
            Layer::Fixture,
            purse.at.get_ref().tiles_to_px(),
            Facing::Right,
        );
    }
    for placed in &room.things {
        let art = content.story.things.get(placed.id.get_ref()).map(|thing| thing.art.get_ref());
        add(
            art,
            Layer::Person,
            placed.at.get_ref().tiles_to_px(),
            placed.facing.unwrap_or(Facing::Right),
        );
    }
    for spawn in &room.spawns {
        add(spawn.kind.sprites.get(&EnemyPose::Idle), Layer::Enemy, spawn.at, spawn.facing);
    }
    for find in &room.finds {
        add(
            Some(content.combat.gear[find.gear.get_ref()].art.get_ref()),
            Layer::Beacon,
            find.at.get_ref().tiles_to_px(),
            Facing::Right,
        );
    }
    room.beacons
        .iter()
        .for_each(|beacon| add(Some(&beacon.art), Layer::Beacon, beacon.at, Facing::Right));
    let player = game.backgrounds.values().find_map(|background| background.poses.get(&Pose::Idle));
    add(player.map(|art| art.get_ref()), Layer::Player, room.start, Facing::Right);
    all
}
