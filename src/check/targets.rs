//! What a room holds that a player must be able to get to.

use glam::Vec2;

use super::Site;
use crate::base::units::{TILE, Tiles};
use crate::content::Content;
use crate::content::room::{Room, Way};

pub struct Target {
    pub(super) site: Site,
    pub name: String,
    pub at: Vec2,
    pub reach: f32,
    /// Whether passing through it in the air is enough.
    pub is_touched: bool,
}

pub fn of(room: &Room, content: &Content) -> Vec<Target> {
    let (reach, touch) = (&content.tuning.reach, content.combat.finds.reach);
    let mut all = Vec::new();
    let mut add = |site, name: String, at, reach: Tiles, is_touched| {
        all.push(Target { site, name, at, reach: reach.px(), is_touched })
    };
    for (index, beacon) in room.beacons.iter().enumerate() {
        add(
            Site::Entry("beacons", index),
            format!("beacon `{}`", beacon.id),
            beacon.at,
            reach.beacon,
            true,
        );
    }
    for (index, find) in room.finds.iter().enumerate() {
        add(
            Site::Entry("finds", index),
            format!("`{}`", find.gear),
            find.at.get_ref().tiles_to_px(),
            touch,
            true,
        );
    }
    for (index, purse) in room.purses.iter().enumerate() {
        add(
            Site::Entry("purses", index),
            "this purse".into(),
            purse.at.get_ref().tiles_to_px(),
            touch,
            true,
        );
    }
    for (index, thing) in room.things.iter().enumerate() {
        add(
            Site::Entry("things", index),
            format!("`{}`", thing.id.get_ref()),
            thing.at.get_ref().tiles_to_px(),
            reach.thing,
            false,
        );
    }
    for (index, spawn) in room.spawns.iter().enumerate() {
        let kind = &content.enemies[&spawn.kind];
        if kind.boss.is_some() {
            add(
                Site::Entry("spawns", index),
                format!("boss `{}`", spawn.kind),
                spawn.at,
                kind.range,
                false,
            );
        }
    }
    for (index, gate) in room.gates.iter().enumerate() {
        add(
            Site::Entry("gates", index),
            "the far side of this gate".into(),
            gate.at.tiles_to_px(),
            Tiles(1.0),
            false,
        );
    }
    for (index, exit) in room.exits.iter().enumerate() {
        let within = if exit.way == Way::Door { reach.door } else { Tiles(0.0) };
        add(
            Site::Entry("exits", index),
            format!("exit `{}`", exit.id),
            exit.at,
            within,
            exit.way != Way::Door,
        );
    }
    let fixtures =
        [("lantern", &room.lanterns), ("jar", &room.jars), ("rune stone", &room.rune_stones)];
    for (name, at) in
        fixtures.into_iter().flat_map(|(name, places)| places.iter().map(move |at| (name, *at)))
    {
        let tile = (at / TILE).as_ivec2();
        let (within, is_touched) =
            if name == "jar" { (touch, true) } else { (reach.lantern, false) };
        add(
            Site::Row(tile.y - 1),
            format!("the {name} in column {}", tile.x + 1),
            at,
            within,
            is_touched,
        );
    }
    all
}
