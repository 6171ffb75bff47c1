//! The map screen. Its entries are the rooms, and choosing one centres the chart on it.

use glam::{IVec2, Vec2};

use super::{Context, Effect, Item, Layout};
use crate::base::units::TILE;
use crate::content::room::{Room, Way};
use crate::scene::chart::{Chart, Charted, Pin, Plan};
use crate::scene::interface::MenuKind;

/// From west to east, beginning at the player's own.
fn rooms<'a>(context: &Context<'a>) -> Vec<&'a Room> {
    let (world, content) = (context.world, context.content);
    let is_charted =
        |room: &&Room| world.explored.contains_key(&room.id) || world.has_maps_of(room, content);
    // A room that has no place in the city is shown by itself.
    let here = content.room(&world.room);
    let fits = |room: &&Room| room.id == here.id || room.chart_at.and(here.chart_at).is_some();
    let mut rooms: Vec<&Room> = content.rooms.values().filter(is_charted).filter(fits).collect();
    rooms.sort_by_key(|room| corner(room).to_array());
    let own = rooms.iter().position(|room| room.id == here.id).unwrap_or(0);
    rooms.rotate_left(own);
    rooms
}

fn corner(room: &Room) -> IVec2 {
    room.chart_at.unwrap_or_default()
}

/// Where the middle of something that stands at `feet` is on the chart.
fn charted(room: &Room, feet: Vec2) -> Vec2 {
    corner(room).as_vec2() + feet / TILE - Vec2::Y
}

pub fn lay_out(chosen: usize, context: &Context) -> Layout {
    let (world, content, words) = (context.world, context.content, &context.content.words.map);
    let rooms = rooms(context);
    let chosen = rooms[chosen % rooms.len()];
    let visited = || rooms.iter().copied().filter(|room| world.explored.contains_key(&room.id));
    let mut pins = Vec::new();
    for room in visited() {
        let lanterns = room
            .lanterns
            .iter()
            .filter(|at| world.has_explored(&room.id, **at))
            .map(|at| (*at, Pin::Lantern));
        let beacons = room.beacons.iter().filter(|beacon| world.found.contains(&beacon.id));
        let placed = world.story.belongings.placed.values();
        let stones = world.traces.rune_stones.iter().map(|place| (place, Pin::RuneStone));
        let corpse = world.traces.corpse.iter().map(|corpse| (&corpse.place, Pin::Corpse));
        let left = placed.map(|place| (place, Pin::Item)).chain(stones).chain(corpse);
        let own =
            lanterns.chain(beacons.map(|beacon| (beacon.at, Pin::Beacon(beacon.colour)))).chain(
                left.filter(|(place, _)| place.room == room.id)
                    .map(|(place, pin)| (place.at.as_given(), pin)),
            );
        pins.extend(own.map(|(at, pin)| (charted(room, at), pin)));
    }
    let player = charted(content.room(&world.room), world.player.at);
    pins.push((player, Pin::Player));
    let doors = visited().flat_map(|room| room.exits.iter().map(move |exit| (room, exit)));
    let ways =
        doors.filter(|(room, exit)| exit.way == Way::Door && world.has_explored(&room.id, exit.at));
    let ways = ways.filter_map(|(room, exit)| {
        let to = rooms.iter().find(|each| each.id == exit.to_room)?;
        Some([charted(room, exit.at), charted(to, to.exit(&exit.to_exit)?.at)])
    });
    let middle = charted(chosen, chosen.terrain().size() / 2.0);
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
        focus: if chosen.id == world.room { middle.lerp(player, 0.5) } else { middle },
        rooms: rooms.iter().map(|room| plan(room, room.id == chosen.id, context)).collect(),
        pins,
        ways: ways.collect(),
        legend,
    };
    let items = rooms.iter().map(|room| Item::new(&room.name, Effect::Nothing)).collect();
    Layout::new(MenuKind::Map(chart), words.heading.with(&[("place", &chosen.name)]), items)
}

fn plan(room: &Room, is_chosen: bool, context: &Context) -> Plan {
    let terrain = room.terrain().opened(context.world.traces.broken.get(&room.id), false);
    let explored = context.world.explored.get(&room.id);
    let has_maps = context.world.has_maps_of(room, context.content);
    let tile = |at: IVec2| match terrain.tile(at.x, at.y) {
        tile if explored.is_some_and(|explored| explored.contains(at)) => Charted::Explored(tile),
        tile if has_maps => Charted::Mapped(tile),
        _ => Charted::Blank,
    };
    let size = IVec2::new(terrain.columns, terrain.rows);
    Plan { corner: corner(room), size, tiles: terrain.all_tiles().map(tile).collect(), is_chosen }
}
