//! The map screen. Its tabs are the regions, and its entries the rooms of the one that shows.

use glam::IVec2;

use super::map_sheet::corner;
use super::map_view::{MapView, Shown};
use super::{Context, Effect, Item, Layout};
use crate::base::colour::Rgb;
use crate::content::Tile;
use crate::content::outline::Outline;
use crate::model::pin::{PinChange, PinShape};
use crate::scene::chart::{Chart, Charted, Mark, PinPicker, Plan, Symbol, Zoom};
use crate::scene::interface::MenuKind;
use crate::sim::queries::goal::goal;

pub fn lay_out(view: &MapView, context: &Context) -> Layout {
    let (content, words) = (context.content, &context.content.words.map);
    let (shown, notes) = (view.shown(context), &context.world.profile.map);
    let (rooms, chosen) = (&shown.sheet.rooms, shown.room_under_cursor());
    let mut under: Vec<&Mark> =
        shown.marks.iter().filter(|mark| view.is_over(mark.at, &shown)).collect();
    let mut cursor = shown.cursor;
    if view.zoom == Zoom::Whole {
        under.retain(|mark| !mark.symbol.is_detail());
    } else if let Some(nearest) = under.iter().min_by_key(|mark| mark.at.distance(cursor) as u32) {
        cursor = nearest.at;
    }
    let mut names = vec![chosen.map_or(&*words.uncharted, |room| &rooms[room].name)];
    for mark in under {
        names.extend((!names.contains(&&*mark.name)).then_some(&*mark.name));
    }
    let (used, most) = (notes.pins_used(content), content.tuning.map.pins.0);
    let plan = |(index, room): (usize, &&Outline)| plan(room, chosen == Some(index), context);
    let chart = Chart {
        zoom: view.zoom,
        focus: view.focus,
        cursor,
        rooms: rooms.iter().enumerate().map(plan).collect(),
        marks: shown.marks.clone(),
        ways: shown.sheet.ways(context),
        to_goal: shown.sheet.to_goal(context),
        legend: legend(context),
        goal: goal(context.world, content).map(|goal| goal.text.to_string()),
        caption: names.join(" · "),
        tally: words.pins.with(&[("used", &used), ("most", &most)]),
        picker: view.picking.map(|selected| picker(selected, view, &shown, context)),
    };
    let nearest = shown.sheet.nearest_room(shown.cursor);
    let mut items: Vec<Item> =
        rooms.iter().map(|room| Item::new(&room.name, Effect::Nothing)).collect();
    items[nearest].entry.detail =
        [chart.caption.clone()].into_iter().chain(chart.goal.clone()).collect();
    Layout::new(MenuKind::Map(chart), words.heading.with(&[("place", &rooms[nearest].name)]), items)
}

fn legend(context: &Context) -> Vec<(Symbol, String)> {
    let words = &context.content.words.map;
    let all = [
        (Symbol::Player, &words.you),
        (Symbol::Goal, &words.goal),
        (Symbol::Corpse, &words.corpse),
        (Symbol::Pin(PinShape::Round), &words.pin),
        (Symbol::Unexplored, &words.unexplored),
        (Symbol::Locked, &words.locked),
        (Symbol::Onward, &words.onward),
        (Symbol::RuneStone, &words.rune_stone),
        (Symbol::Item, &words.item),
        (Symbol::Lantern, &words.lantern),
        (Symbol::Beacon(Rgb::WHITE), &words.beacon),
        (Symbol::Door, &words.door),
    ];
    all.map(|(symbol, name)| (symbol, name.to_string())).into()
}

fn picker(selected: usize, view: &MapView, shown: &Shown, context: &Context) -> PinPicker {
    let words = &context.content.words.map;
    let choice = |change: PinChange| match change {
        PinChange::Put(pin) => (Some(pin.shape), words.shapes[&pin.shape].to_string()),
        PinChange::Remove(_) => (None, words.remove.to_string()),
    };
    let choices: Vec<_> = view.pin_choices(shown, context).into_iter().map(choice).collect();
    let prompt = match choices.is_empty() {
        true => words.no_pins.with(&[("most", &context.content.tuning.map.pins.0)]),
        false => words.pin.to_string(),
    };
    PinPicker { prompt, choices, selected }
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
    Plan {
        name: room.name.clone(),
        corner: corner(room),
        size: room.size,
        tiles: tiles.map(tile).collect(),
        is_visited: explored.is_some(),
        has_player: room.id == *context.world.room.id(),
        is_chosen,
    }
}
