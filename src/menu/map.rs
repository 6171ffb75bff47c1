//! The map screen. Its entries are the rooms, and choosing one centres the chart on it.

use glam::{IVec2, Vec2};

use super::{Context, Effect, Item, Layout};
use crate::base::units::TILE;
use crate::content::Tile;
use crate::content::outline::Outline;
use crate::content::room::Way;
use crate::scene::chart::{Chart, Charted, Pin, Plan};
use crate::scene::interface::MenuKind;

/// From west to east, beginning at the player's own.
fn rooms<'a>(context: &Context<'a>) -> Vec<&'a Outline> {
    let (world, content) = (context.world, context.content);
    let is_charted = |room: &&Outline| {
        world.profile.explored.contains_key(&room.id)
            || world.profile.has_maps_of(room.region.as_ref(), content)
    };
    // A room that has no place in the city is shown by itself.
    let here = &world.room.layout;
    let fits = |room: &&Outline| room.id == here.id || room.chart_at.and(here.chart_at).is_some();
    let mut rooms: Vec<&Outline> = content.outlines().filter(is_charted).filter(fits).collect();
    rooms.sort_by_key(|room| corner(room).to_array());
    let own = rooms.iter().position(|room| room.id == here.id).unwrap_or(0);
    rooms.rotate_left(own);
    rooms
}

fn corner(room: &Outline) -> IVec2 {
    room.chart_at.unwrap_or_default()
}

/// Where the middle of something that stands at `feet` is on the chart.
fn charted(room: &Outline, feet: Vec2) -> Vec2 {
    corner(room).as_vec2() + feet / TILE - Vec2::Y
}

pub fn lay_out(chosen: usize, context: &Context) -> Layout {
    let (world, content, words) = (context.world, context.content, &context.content.words.map);
    let rooms = rooms(context);
    let chosen = rooms[chosen % rooms.len()];
    let visited =
        || rooms.iter().copied().filter(|room| world.profile.explored.contains_key(&room.id));
    let mut pins = Vec::new();
    for room in visited() {
        let lanterns = room
            .lanterns
            .iter()
            .filter(|at| world.profile.has_explored(&room.id, **at))
            .map(|at| (*at, Pin::Lantern));
        let beacons =
            room.beacons.iter().filter(|beacon| world.profile.beacons.contains(&beacon.id));
        let placed = world.profile.story.belongings.placed.values();
        let stones = world.profile.records.rune_stones.iter().map(|place| (place, Pin::RuneStone));
        let corpse = world.profile.records.corpse.iter().map(|corpse| (&corpse.place, Pin::Corpse));
        let left = placed.map(|place| (place, Pin::Item)).chain(stones).chain(corpse);
        let own =
            lanterns.chain(beacons.map(|beacon| (beacon.at, Pin::Beacon(beacon.colour)))).chain(
                left.filter(|(place, _)| place.room == room.id).map(|(place, pin)| (place.at, pin)),
            );
        pins.extend(own.map(|(at, pin)| (charted(room, at), pin)));
    }
    let player = charted(rooms[0], world.avatar.player.at);
    pins.push((player, Pin::Player));
    let doors = visited().flat_map(|room| room.exits.iter().map(move |exit| (room, exit)));
    let ways = doors.filter(|(room, exit)| {
        exit.way == Way::Door && world.profile.has_explored(&room.id, exit.at)
    });
    let ways = ways.filter_map(|(room, exit)| {
        let to = rooms.iter().find(|each| each.id == exit.to_room)?;
        Some([charted(room, exit.at), charted(to, to.exit(&exit.to_exit)?.at)])
    });
    let middle = charted(chosen, chosen.size.as_vec2() * TILE / 2.0);
    let legend = [
        (Pin::Player, &words.you),
        (Pin::Lantern, &words.lantern),
        (Pin::Beacon(content.tuning.cursor.flagged), &words.beacon),
        (Pin::Item, &words.item),
        (Pin::RuneStone, &words.rune_stone),
        (Pin::Corpse, &words.corpse),
    ];
    let is_explained = |(pin, _): &(Pin, _)| {
        !matches!(pin, Pin::RuneStone | Pin::Corpse) || pins.iter().any(|(_, own)| own == pin)
    };
    let legend = legend
        .into_iter()
        .filter(is_explained)
        .map(|(pin, name)| (pin, name.to_string()))
        .collect();
    let chart = Chart {
        focus: if chosen.id == *world.room.id() { middle.lerp(player, 0.5) } else { middle },
        rooms: rooms.iter().map(|room| plan(room, room.id == chosen.id, context)).collect(),
        pins,
        ways: ways.collect(),
        legend,
    };
    let items = rooms.iter().map(|room| Item::new(&room.name, Effect::Nothing)).collect();
    Layout::new(MenuKind::Map(chart), words.heading.with(&[("place", &chosen.name)]), items)
}

fn plan(room: &Outline, is_chosen: bool, context: &Context) -> Plan {
    let tiles = room.tiles(context.world.profile.records.broken.get(&room.id));
    let explored = context.world.profile.explored.get(&room.id);
    let has_maps = context.world.profile.has_maps_of(room.region.as_ref(), context.content);
    let tile = |(at, tile): (IVec2, Tile)| match tile {
        tile if explored.is_some_and(|explored| explored.contains(at)) => Charted::Explored(tile),
        tile if has_maps => Charted::Mapped(tile),
        _ => Charted::Blank,
    };

    Plan { corner: corner(room), size: room.size, tiles: tiles.map(tile).collect(), is_chosen }
}
