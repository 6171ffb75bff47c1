//! The whole world as one picture, at a tile to a dot.

use std::sync::Arc;

use glam::{IVec2, ivec2};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::super::theme::{InCell, Theme, ink};
use crate::base::geometry::grid;
use crate::content::room::Room;
use crate::content::{Content, Tile};
use crate::tools::check::{Proof, Standing};

/// Between rooms that have no place on the map screen, which stand in a row underneath.
const GAP: i32 = 6;
const MARGIN: IVec2 = ivec2(12, 4);

/// Each room with its top left tile, and the size of it all.
pub fn lay_out(content: &Content) -> (Vec<(Arc<Room>, IVec2)>, IVec2) {
    let size = |room: &Room| ivec2(room.terrain().columns, room.terrain().rows);
    let rooms = content.every_room();
    let mut placed: Vec<_> =
        rooms.iter().filter_map(|room| Some((room.clone(), room.chart_at?))).collect();
    let first = placed.iter().map(|(_, at)| *at).reduce(IVec2::min).unwrap_or_default();
    let mut next =
        first.with_y(placed.iter().map(|(room, at)| at.y + size(room).y + GAP).max().unwrap_or(0));
    for room in rooms.iter().filter(|room| room.chart_at.is_none()) {
        placed.push((room.clone(), next));
        next.x += size(room).x + GAP;
    }
    placed.iter_mut().for_each(|(_, at)| *at += MARGIN - first);
    let whole =
        placed.iter().map(|(room, at)| *at + size(room) + MARGIN).fold(IVec2::ONE, IVec2::max);
    (placed, whole)
}

pub fn draw(content: &Content, proof: Option<&Proof>, theme: &Theme) -> Buffer {
    let ((placed, whole), colours, inks) = (lay_out(content), &theme.colours, &theme.chart);
    let mut buffer = Buffer::empty(Rect::new(0, 0, whole.x as u16, (whole.y as u16).div_ceil(2)));
    buffer.content.iter_mut().for_each(|cell| {
        _ = cell.set_char('▀').set_fg(colours.bar.in_cell()).set_bg(colours.bar.in_cell())
    });
    let cell_of = |tile: IVec2| {
        (tile.x.clamp(0, whole.x - 1) as u16, (tile.y.clamp(0, whole.y - 1) / 2) as u16)
    };
    for (room, corner) in &placed {
        let (terrain, spots) = (room.terrain(), proof.and_then(|proof| proof.spots.get(&room.id)));
        for tile in grid(IVec2::ZERO, ivec2(terrain.columns, terrain.rows)) {
            let colour = match (
                terrain.tile(tile.x, tile.y),
                spots.and_then(|spots| spots.get(&tile.to_array())),
            ) {
                (_, Some(Standing::Trap)) => colours.heart,
                _ if terrain.gate(tile.x, tile.y).is_some() => colours.shade,
                (Tile::Air, _) => inks.air,
                (Tile::Solid, _) => inks.solid,
                (Tile::Hazard, _) => inks.hazard,
                _ => inks.ledge,
            };
            let (at, cell) = (*corner + tile, &mut buffer[cell_of(*corner + tile)]);
            if at.y % 2 == 0 {
                cell.set_fg(colour.in_cell())
            } else {
                cell.set_bg(colour.in_cell())
            };
        }
    }
    for (room, corner) in &placed {
        let mut write = |tile: IVec2, text: &str, style: Style| {
            let (x, y) = cell_of(*corner + tile);
            buffer.set_string(x, y, text, style.bg(colours.bar.in_cell()));
        };
        let at = |feet: glam::Vec2| crate::base::geometry::tile_at(feet) - IVec2::Y;
        room.lanterns
            .iter()
            .for_each(|feet| write(at(*feet), &theme.icons.lantern, ink(colours.accent)));
        room.beacons
            .iter()
            .for_each(|beacon| write(at(beacon.at), &theme.icons.beacon, ink(beacon.colour)));
        for find in &room.finds {
            write(
                at(find.at.get_ref().tiles_to_px()),
                &format!("+{}", find.gear),
                ink(colours.light),
            );
        }
        room.exits
            .iter()
            .for_each(|exit| write(at(exit.at), &format!(">{}", exit.to_room), ink(colours.fairy)));
        write(IVec2::ZERO, room.id.as_ref(), ink(colours.text).bold());
    }
    buffer
}
