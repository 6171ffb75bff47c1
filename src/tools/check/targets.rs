//! What a room holds that a player must be able to get to.

use glam::Vec2;

use super::{List, Site};
use crate::base::geometry::tile_at;
use crate::base::units::{TILE, Tiles};
use crate::content::Content;
use crate::content::room::{Room, Way};
use crate::content::tuning::Tuning;
use crate::sim::ghosts::proximity::proximity;

pub struct Target {
    pub(super) site: Site,
    pub name: String,
    pub at: Vec2,
    pub reach: f32,
    /// Whether passing through it in the air is enough.
    pub is_touched: bool,
}

impl Target {
    /// Whether someone who stands at `feet` has it.
    pub fn is_had_from(&self, feet: Vec2, room: &Room, tuning: &Tuning) -> bool {
        let is_noticed = || {
            let (runs, eye) = (room.first_runs(), feet - Vec2::Y * TILE);
            let routine = proximity(tuning.proximity.rule(None, None), feet, &runs, room, tuning);
            (runs.is_empty() || routine < tuning.variations.astray_below.0)
                && room.terrain().is_clear(eye, self.at - Vec2::Y * TILE / 2.0, |tile| {
                    tile == tile_at(self.at - Vec2::Y)
                })
        };
        self.at.distance(feet) <= self.reach
            && (!matches!(self.site, Site::Entry(List::Overlooked, _)) || is_noticed())
    }
}

pub fn of(room: &Room, content: &Content) -> Vec<Target> {
    let (reach, touch) = (&content.tuning.reach, content.combat.finds.reach);
    let mut all = Vec::new();
    let mut add = |site, name: String, at, reach: Tiles, is_touched| {
        all.push(Target { site, name, at, reach: reach.px(), is_touched })
    };
    for (index, beacon) in room.beacons.iter().enumerate() {
        add(
            Site::Entry(List::Beacons, index),
            format!("beacon `{}`", beacon.id),
            beacon.at,
            reach.beacon,
            true,
        );
    }
    for (index, find) in room.finds.iter().enumerate() {
        add(
            Site::Entry(List::Finds, index),
            format!("`{}`", find.gear),
            find.at.get_ref().tiles_to_px(),
            touch,
            true,
        );
    }
    for (index, purse) in room.purses.iter().enumerate() {
        add(
            Site::Entry(List::Purses, index),
            "this purse".into(),
            purse.at.get_ref().tiles_to_px(),
            touch,
            true,
        );
    }
    for (index, thing) in room.things.iter().enumerate() {
        add(
            Site::Entry(List::Things, index),
            format!("`{}`", thing.id.get_ref()),
            thing.at.get_ref().tiles_to_px(),
            reach.thing,
            false,
        );
    }
    for (index, spawn) in room.spawns.iter().enumerate() {
        let kind = &spawn.kind;
        if kind.is_boss() {
            add(
                Site::Entry(List::Spawns, index),
                format!("boss `{}`", kind.id),
                spawn.at,
                kind.range,
                false,
            );
        }
    }
    for (index, fight) in room.fights.iter().enumerate() {
        let within = Tiles(fight.area.size().x / 2.0 / TILE);
        add(
            Site::Entry(List::Fights, index),
            format!("fight `{}`", fight.id),
            fight.area.feet(),
            within,
            false,
        );
    }
    for (index, each) in room.overlooked.iter().enumerate() {
        add(
            Site::Entry(List::Overlooked, index),
            format!("a place off the path from which to notice `{}`", each.id.get_ref()),
            each.at.get_ref().tiles_to_px(),
            content.tuning.routine.notice_within,
            false,
        );
    }
    for (index, gate) in room.gates.iter().enumerate() {
        add(
            Site::Entry(List::Gates, index),
            "the far side of this gate".into(),
            gate.at.tiles_to_px(),
            Tiles(1.0),
            false,
        );
    }
    for (index, exit) in room.exits.iter().enumerate() {
        let within = if exit.way == Way::Door { reach.door } else { Tiles(0.0) };
        add(
            Site::Entry(List::Exits, index),
            format!("exit `{}`", exit.id),
            exit.at,
            within,
            exit.way != Way::Door,
        );
    }
    for (name, places, within, is_touched) in [
        ("lantern", &room.lanterns, reach.lantern, false),
        ("jar", &room.jars, touch, true),
        ("rune stone", &room.rune_stones, reach.lantern, false),
    ] {
        for at in places {
            let tile = (*at / TILE).as_ivec2();
            let name = format!("the {name} in column {}", tile.x + 1);
            add(Site::Row(tile.y - 1), name, *at, within, is_touched);
        }
    }
    all
}
