//! Nothing of a built-in room stands in front of a sign's letters.

use glam::{IVec2, Vec2, ivec2, vec2};

use super::super::terminal::DOT;
use crate::base::geometry::{Bounds, grid};
use crate::base::units::TILE;
use crate::content::machines::{Machine, MachineKind};
use crate::content::room::{Prop, Room, Sign};
use crate::content::{Content, Tile};

const CELL: Vec2 = vec2(DOT, 2.0 * DOT);

/// Where the terminal puts its letters. The window's are no wider.
fn letters(sign: &Sign) -> Bounds {
    let count = sign.text.chars().count();
    let cell = ((sign.at / DOT + 0.5).floor() / vec2(1.0, 2.0)).floor();
    let corner = (cell - vec2((count / 2) as f32, 1.0)) * CELL;
    Bounds::sized(corner, vec2(count as f32 * DOT, 2.0 * DOT))
}

/// Wind and water pass behind a sign.
fn places_of(machine: &Machine) -> Vec<Bounds> {
    match &machine.kind {
        MachineKind::Wind { .. } | MachineKind::Water { .. } => Vec::new(),
        MachineKind::Mover(mover) => {
            let top = |tick| mover.top_at(tick) - mover.top_at(0);
            (0..=mover.lap).step_by(6).map(|tick| machine.bounds.moved(top(tick))).collect()
        }
        MachineKind::PunchClock => vec![Bounds::standing(machine.range.feet(), vec2(48.0, 64.0))],
        _ => vec![machine.range],
    }
}

fn obstacles(room: &Room, content: &Content) -> Vec<(&'static str, Bounds)> {
    let picture = |art, at: Vec2| {
        let art = content.art.sprite(art).unwrap();
        Bounds::standing(at, vec2(art.width as f32, art.height as f32) * DOT)
    };
    let (game, terrain) = (&content.game, room.terrain());
    let tiles = terrain.all_tiles().filter_map(|at| {
        let whole = Bounds::sized(at.as_vec2() * TILE, Vec2::splat(TILE));
        (terrain.tile(at.x, at.y) != Tile::Air)
            .then(|| terrain.solid_box(at.x, at.y).unwrap_or(whole))
    });
    let marks = room.exits.iter().map(|exit| exit.at + Vec2::Y * TILE / 2.0);
    let things = room.things.iter().map(|thing| {
        let art = content.story.things[thing.id.get_ref()].art.get_ref();
        picture(art, thing.at.get_ref().tiles_to_px())
    });
    let lanterns = room.lanterns.iter().map(|at| picture(game.cast.lantern_lit.get_ref(), *at));
    let beacons = room.beacons.iter().map(|beacon| picture(&beacon.art, beacon.at));
    let mut all: Vec<_> = tiles.map(|tile| ("terrain", tile)).collect();
    all.extend(room.machines.iter().flat_map(places_of).map(|place| ("a machine", place)));
    all.extend(marks.map(|at| ("an exit", picture(game.ways_out.door.get_ref(), at))));
    all.extend(things.chain(lanterns).chain(beacons).map(|place| ("a thing", place)));
    all
}

/// Words that are a part of a prop's own picture. A clock's numerals and a vane's four points are none.
fn lettered_props(room: &Room, content: &Content) -> Vec<Bounds> {
    let lettering = |prop: &Prop| {
        let art = content.art.sprite(&prop.art)?;
        let corner = prop.at - vec2((art.width / 2) as f32, art.height as f32) * DOT;
        let is_letter = |at: &IVec2| {
            let glyph = art.glyph(0, at.x, at.y).map(|(glyph, _)| glyph);
            glyph.is_some_and(|it| it.is_ascii_uppercase() && !"IVX".contains(it))
        };
        let cells = grid(IVec2::ZERO, ivec2(art.width, art.height / 2)).filter(is_letter);
        let cells: Vec<_> =
            cells.map(|at| Bounds::sized(corner + at.as_vec2() * CELL, CELL)).collect();
        (cells.len() > 4).then_some(cells)
    };
    room.stage.props.iter().filter_map(lettering).flatten().collect()
}

/// A sign may be fixed to solid ground, under its lip.
fn is_on_rock(area: Bounds, room: &Room) -> bool {
    let with_lip = Bounds { min: area.min - Vec2::Y * DOT, ..area };
    room.terrain().tiles_under(with_lip).all(|(.., tile)| tile == Tile::Solid)
}

fn faults(content: &Content) -> Vec<String> {
    let mut faults = Vec::new();
    for room in content.every_room() {
        let always = room.stage.signs.iter().map(|sign| (sign, false));
        let signs: Vec<_> =
            always.chain(room.passing_signs.iter().map(|it| (&it.0, true))).collect();
        let (fixed, painted) = (obstacles(&room, content), lettered_props(&room, content));
        let crossing = |area: Bounds| {
            let counts = |what: &str| what != "terrain" || !is_on_rock(area, &room);
            let crossed = fixed.iter().find(|(what, it)| it.overlaps(area) && counts(what));
            let is_cut = area.min.x < 0.0 || area.max.x > room.terrain().size().x;
            crossed.map(|(what, _)| *what).or(is_cut.then_some("the room's edge"))
        };
        for (index, (sign, is_passing)) in signs.iter().enumerate() {
            // Two that come and go in the same place are one sign, whose words change.
            let others = signs.iter().enumerate().filter(|(other, (it, passes))| {
                *other != index && !(*is_passing && *passes && it.at == sign.at)
            });
            let mut others = others.map(|(_, (it, _))| letters(it)).chain(painted.iter().copied());
            let board = letters(sign).grown(Vec2::X * DOT);
            let other = others.any(|it| it.overlaps(board)).then_some("other words");
            if let Some(what) = crossing(letters(sign)).or(other) {
                let (text, at) = (&*sign.text, sign.at / TILE);
                faults.push(format!("{}: {text:?} at {at} is crossed by {what}", room.id));
            }
        }
        for letter in painted.iter().filter(|letter| crossing(**letter) == Some("a machine")) {
            faults.push(format!(
                "{}: a machine crosses a letter at {}",
                room.id,
                letter.min / TILE
            ));
        }
    }
    faults
}

#[test]
fn no_sign_is_crossed_by_terrain_a_machine_a_thing_or_another_sign() {
    let faults = faults(Content::shipped());
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
