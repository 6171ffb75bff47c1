//! Reads a drawn map into terrain.

use std::collections::BTreeMap;

use glam::Vec2;
use serde::Deserialize;
use toml::Spanned;

use super::terrain::{Gate, Square, Terrain, Tile};
use crate::base::error::Result;
use crate::base::ids::MaterialId;
use crate::base::named::unknown;
use crate::base::source::Source;
use crate::base::units::TILE;

/// The most tiles that a map may have along either side.
pub const LONGEST_SIDE: usize = 1000;
const START: char = 'P';
const LANTERN: char = 'L';
const JAR: char = 'J';
const RUNE_STONE: char = 'R';

/// What each map symbol stands for.
pub type Legend = BTreeMap<char, Symbol>;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Symbol {
    pub tile: Tile,
    pub material: Option<Spanned<MaterialId>>,
    pub gate: Option<Gate>,
}

pub struct Map {
    pub terrain: Terrain,
    pub start: Option<Vec2>,
    pub lanterns: Vec<Vec2>,
    pub jars: Vec<Vec2>,
    pub rune_stones: Vec<Vec2>,
}

pub fn read_map(source: &Source, drawn: &Spanned<String>, legend: &Legend) -> Result<Map> {
    let rows = source.rows(drawn);
    let Some(columns) = rows.first().map(|row| row.text.chars().count()) else {
        return Err(source.blame(drawn, "the map has no rows"));
    };
    if columns.max(rows.len()) > LONGEST_SIDE {
        let size = format!("{columns} x {}", rows.len());
        let cause = format!("the map is {size} tiles, over the limit of {LONGEST_SIDE} a side");
        return Err(source.blame(drawn, cause));
    }
    let (mut squares, mut known) = (vec![Square::AIR], BTreeMap::new());
    let (mut symbols, mut start, mut lanterns) = (Vec::new(), None, Vec::new());
    let (mut jars, mut rune_stones) = (Vec::new(), Vec::new());
    for (y, row) in rows.iter().enumerate() {
        let blame = |cause: String| source.blame_line(row.line, cause);
        let width = row.text.chars().count();
        if width != columns {
            return Err(blame(format!("this row is {width} tiles wide; the first is {columns}")));
        }
        for (x, symbol) in row.text.chars().enumerate() {
            let feet = Vec2::new(x as f32 + 0.5, y as f32 + 1.0) * TILE;
            let upper = symbol.to_ascii_uppercase();
            let mut index = 0;
            match (legend.get(&symbol).or_else(|| legend.get(&upper)), upper) {
                (Some(Symbol { tile, material, gate }), _) => {
                    index = *known.entry(symbol).or_insert_with(|| {
                        let material = material.as_ref().map(|id| id.get_ref().clone());
                        squares.push(Square { tile: *tile, material, gate: *gate });
                        squares.len() as u32 - 1
                    });
                }
                (None, LANTERN) => lanterns.push(feet),
                (None, JAR) => jars.push(feet),
                (None, RUNE_STONE) => rune_stones.push(feet),
                (None, START) if start.is_none() => start = Some(feet),
                (None, START) => return Err(blame(format!("the map has a second `{START}`"))),
                (None, _) => {
                    let known = legend
                        .keys()
                        .chain(&[START, LANTERN, JAR, RUNE_STONE])
                        .map(|c| format!("`{c}`"));
                    let cause = unknown("map symbol", &symbol.to_string(), known);
                    return Err(blame(format!("column {}: {cause}", x + 1)));
                }
            }
            symbols.push(index);
        }
    }
    let terrain = Terrain::new(columns, symbols, squares);
    Ok(Map { terrain, start, lanterns, jars, rune_stones })
}
