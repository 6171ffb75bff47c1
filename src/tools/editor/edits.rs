//! The changes that can be made to a room.

use glam::{IVec2, Vec2};
use toml_edit::{DocumentMut, InlineTable, Item, Value};

use super::config::{Field, Kind, Sort};
use super::panels::Page;
use super::room_text::{RoomText, pair, place_of};
use super::{Editor, Object};
use crate::base::document::{get_mut, set};
use crate::base::error::Error;
use crate::base::faults::Faults;
use crate::base::geometry::grid;
use crate::base::named::Named;
use crate::base::units::TILE;
use crate::content::enemies::Spawn;
use crate::content::map::{LONGEST_SIDE, Legend};
use crate::tools::check::check;
use crate::tools::check::surveying::CheckOptions;

impl Editor {
    /// Returns whether the room could still be read after it.
    pub(super) fn edit(&mut self, change: impl FnOnce(&mut RoomText)) -> bool {
        let changed = self.draft.change_room(self.stroke == Some(true), change);
        if changed == Ok(true) {
            (self.proof, self.stroke) = (None, self.stroke.and(Some(true)));
            // The room may have shrunk, and the next key may come before the next frame.
            self.keep_cursor_in_view();
        }
        changed.map_err(|fault| self.warn(fault.cause())).is_ok()
    }

    pub(super) fn step(&mut self, is_back: bool) {
        let words = &self.config.words;
        match self.draft.step(is_back) {
            Ok(true) => {
                (self.proof, self.chosen) = (None, None);
                self.keep_cursor_in_view();
            }
            Ok(false) => self.tell(
                if is_back { &words.nothing_to_undo } else { &words.nothing_to_redo }.to_string(),
            ),
            Err(fault) => self.warn(fault),
        }
    }

    /// The first tile and the last.
    pub(super) fn boxed(&self) -> [IVec2; 2] {
        let mark = self.mark.unwrap_or(self.cursor);
        [mark.min(self.cursor), mark.max(self.cursor)]
    }

    pub(super) fn paint(&mut self, symbol: char) {
        let [first, last] = self.boxed();
        self.mark = None;
        self.paint_tiles(grid(first, last + 1), symbol);
    }

    /// A quick mouse skips tiles.
    pub(super) fn paint_line(&mut self, from: IVec2, symbol: char) {
        let (steps, to) = ((self.cursor - from).abs().max_element().max(1), self.cursor.as_vec2());
        self.paint_tiles(
            (0..=steps)
                .map(|step| from.as_vec2().lerp(to, step as f32 / steps as f32).round().as_ivec2()),
            symbol,
        );
    }

    fn paint_tiles(&mut self, tiles: impl Iterator<Item = IVec2>, symbol: char) {
        let mut rows = self.draft.text.rows();
        for tile in tiles {
            if symbol == 'P' {
                rows.iter_mut()
                    .flatten()
                    .filter(|old| old.eq_ignore_ascii_case(&'P'))
                    .for_each(|old| *old = '.');
            }
            rows.get_mut(tile.y as usize)
                .and_then(|row| row.get_mut(tile.x as usize))
                .into_iter()
                .for_each(|old| *old = symbol);
        }
        self.edit(|text| text.set_rows(&rows));
    }

    /// Each symbol, with what it stands for.
    pub(super) fn brushes(&self) -> Vec<(char, String)> {
        let own = self
            .draft
            .files
            .room(&self.draft.id)
            .and_then(|source| source.parse::<OwnLegend>().ok());
        let mut legend = self.draft.content.game.legend.clone();
        legend.extend(own.into_iter().flat_map(|own| own.legend));
        let tiles = legend.into_iter().map(|(symbol, it)| {
            (
                symbol,
                it.material.map_or(it.tile.to_string(), |material| {
                    format!("{} ({})", material.get_ref(), it.tile)
                }),
            )
        });
        tiles
            .chain(
                self.config.words.fixtures.iter().map(|(symbol, name)| (*symbol, name.to_string())),
            )
            .collect()
    }

    pub(super) fn next_brush(&mut self, by: i32) {
        let all = self.brushes();
        let place = all.iter().position(|(symbol, _)| *symbol == self.brush).unwrap_or(0);
        let (symbol, name) = &all[(place as i32 + by).rem_euclid(all.len() as i32) as usize];
        self.brush = *symbol;
        self.tell(format!("{symbol} {name}"));
    }

    /// Each with the tile that it stands in.
    pub(super) fn objects(&self) -> impl Iterator<Item = (Object, IVec2)> {
        self.config.kinds.iter().enumerate().flat_map(move |(kind, own)| {
            self.draft.text.entries(&own.list).into_iter().enumerate().filter_map(
                move |(index, entry)| {
                    let tile = (place_of(entry, own)?
                        - Vec2::Y * if own.is_box { 0.0 } else { 0.01 })
                    .floor();
                    Some((
                        Object { kind, index },
                        tile.as_ivec2()
                            .min(self.draft.room().terrain().last_tile())
                            .max(IVec2::ZERO),
                    ))
                },
            )
        })
    }

    pub(super) fn object_at(&self, tile: IVec2) -> Option<Object> {
        let here = self.objects().filter(|(_, own)| *own == tile).map(|(object, _)| object);
        here.min_by_key(|object| Some(*object) != self.chosen)
    }

    /// Most things are taller than a tile, and some stand between two.
    pub(super) fn object_here(&self) -> Option<Object> {
        [IVec2::ZERO, IVec2::Y, IVec2::X]
            .into_iter()
            .find_map(|offset| self.object_at(self.cursor + offset))
    }

    pub(super) fn go_to_next(&mut self) {
        let (all, here) = (self.objects().collect::<Vec<_>>(), self.object_at(self.cursor));
        let next = all
            .iter()
            .position(|(object, _)| Some(*object) == here)
            .map_or(0, |place| (place + 1) % all.len());
        if let Some((object, tile)) = all.get(next) {
            (self.chosen, self.cursor) = (Some(*object), *tile);
        }
    }

    fn place_for(&self, kind: &Kind) -> Value {
        pair(if kind.is_box {
            self.boxed()[0].as_vec2()
        } else {
            self.cursor.as_vec2() + Vec2::new(0.5, 1.0)
        })
    }

    pub(super) fn add(&mut self, kind: usize) {
        let (own, [first, last]) = (self.config.kinds[kind].clone(), self.boxed());
        let taken = self.draft.text.0.to_string();
        let fill = |number: u32| own.new.with(&[("room", &self.draft.id), ("number", &number)]);
        let is_free = |text: &String| {
            let mut pieces = own.new.split('"').zip(text.split('"'));
            let id = pieces.find(|(pattern, _)| pattern.contains("{number}"));
            id.is_none_or(|(_, id)| !taken.contains(&format!("\"{id}\"")))
        };
        let new = (1..).map(fill).find(is_free).and_then(|text| text.parse::<Value>().ok());
        let mut entry = new.and_then(|value| value.as_inline_table().cloned()).unwrap_or_default();
        entry.insert(own.place(), self.place_for(&own));
        let size = (last - first + 1).as_vec2();
        if own.is_box && entry.contains_key("size") {
            entry.insert("size", pair(size));
        } else if own.is_box && size.x > 1.0 {
            entry.insert("width", Value::from(size.x as i64));
        }
        // Until it is told where to go, it stays where it was put.
        if entry.contains_key("path") {
            entry.insert("path", Value::from_iter([self.place_for(&own)]));
        }
        if own.list == "solutions" {
            entry.insert("to", self.place_for(&own));
        }
        let rank =
            |key: &toml_edit::Key| own.fields.iter().position(|field| field.key == key.get());
        entry.sort_values_by(|one, _, other, _| rank(one).cmp(&rank(other)));
        self.mark = None;
        self.add_entry(kind, entry)
            .into_iter()
            .for_each(|object| self.show(Page::Form(Some(object))));
    }

    pub(super) fn add_entry(&mut self, kind: usize, entry: InlineTable) -> Option<Object> {
        let (own, mut index) = (self.config.kinds[kind].clone(), 0);
        self.chosen =
            self.edit(|text| index = text.add(&own, entry)).then_some(Object { kind, index });
        self.chosen
    }

    pub(super) fn put_down(&mut self) {
        let Some(object) = self.carried.take() else { return };
        let kind = self.config.kinds[object.kind].clone();
        let place = self.place_for(&kind);
        if !kind.is_run()
            && self.edit(|text| {
                text.change(Some((&kind.list, object.index)), kind.place(), Some(place))
            })
        {
            (self.chosen, self.stroke) = (Some(object), None);
        }
    }

    pub(super) fn remove(&mut self, object: Object) {
        let list = self.config.kinds[object.kind].list.clone();
        self.edit(|text| text.remove(&list, object.index));
        self.chosen = None;
    }

    /// Sets a field of an object, or of the room. Returns whether what was typed could be used.
    pub(super) fn fill_in(&mut self, object: Option<Object>, field: &Field, typed: &str) -> bool {
        let value = match (field.sort, typed.trim()) {
            (_, "") => None,
            // `3, 4` is as natural to type as `[3, 4]`.
            (Sort::Value | Sort::Flag, text) => Some(
                text.parse()
                    .or_else(|_| format!("[{text}]").parse())
                    .unwrap_or_else(|_| text.into()),
            ),
            (_, text) => Some(Value::from(text)),
        };
        if let (None, Some(axis)) = (object, Self::axis_of(field)) {
            return self.resize(axis, value.as_ref().and_then(Value::as_integer));
        }
        let list = object.map(|object| (self.config.kinds[object.kind].list.clone(), object.index));
        self.edit(|text| {
            text.change(
                list.as_ref().map(|(list, index)| (list.as_str(), *index)),
                &field.key,
                value,
            )
        })
    }

    /// The room's size is no key of its file.
    pub(super) fn axis_of(field: &Field) -> Option<usize> {
        ["width", "height"].iter().position(|key| *key == field.key)
    }

    /// It grows to the right and downward, by repeating its last column or row without fixtures.
    fn resize(&mut self, axis: usize, tiles: Option<i64>) -> bool {
        let Some(tiles) = tiles
            .and_then(|tiles| usize::try_from(tiles).ok())
            .filter(|tiles| (1..=LONGEST_SIDE).contains(tiles))
        else {
            self.warn(format!("a side has 1 to {LONGEST_SIDE} tiles"));
            return false;
        };
        let mut rows = self.draft.text.rows();
        let plain = |symbol: &char| {
            if self.config.words.fixtures.contains_key(&symbol.to_ascii_uppercase()) {
                '.'
            } else {
                *symbol
            }
        };
        match axis {
            0 => rows.iter_mut().for_each(|row| row.resize(tiles, row.last().map_or('.', plain))),
            _ => rows.resize(tiles, rows.last().into_iter().flatten().map(plain).collect()),
        }
        self.edit(|text| text.set_rows(&rows))
    }

    pub(super) fn enemy_here(&self) -> Option<&Spawn> {
        let object =
            self.object_here().filter(|object| self.config.kinds[object.kind].list == "spawns")?;
        let at = place_of(
            self.draft.text.entries("spawns")[object.index],
            &self.config.kinds[object.kind],
        )?;
        self.draft.room().spawns.iter().find(|spawn| spawn.at == at * TILE)
    }

    /// The change goes in a copy of the file that has the kind.
    pub(super) fn switch_detection(&mut self) {
        let Some(kind) = self.enemy_here().map(|spawn| spawn.kind.id.clone()) else {
            return self.tell(self.config.words.no_enemy.to_string());
        };
        let detection = self.draft.content.enemies[&kind].detection.cycled(1);
        let switched = self.draft.files.under("enemies/").filter_map(|(stem, source)| {
            let mut document: DocumentMut = source.text.parse().ok()?;
            let kinds =
                get_mut(document.as_table_mut(), "enemies").and_then(Item::as_table_like_mut)?;
            set(
                get_mut(kinds, kind.as_ref())?.as_table_like_mut()?,
                "detection",
                detection.name().into(),
            );
            Some((format!("enemies/{stem}.toml"), document.to_string()))
        });
        match switched.last().map(|(name, text)| self.draft.change_file(&name, &text, false)) {
            Some(Err(fault)) => self.warn(fault),
            _ => self.tell(
                self.config.words.detection.with(&[("kind", &kind), ("detection", &detection)]),
            ),
        }
    }

    pub(super) fn check(&mut self) {
        let mut faults = Faults::default();
        let findings = check(
            &self.draft.files,
            CheckOptions { cache: self.cache.as_deref(), ..CheckOptions::default() },
            &mut faults,
        );
        self.proof = faults.note(findings).and_then(|findings| findings.proof);
        match faults.into_sorted() {
            faults if faults.is_empty() => self.tell(self.config.words.no_faults.to_string()),
            faults => self.show(Page::Faults(faults.iter().map(Error::without_folders).collect())),
        }
    }

    /// Returns whether it is saved.
    pub(super) fn save(&mut self, overwrites: bool) -> bool {
        if let Some(file) = self.draft.changed_outside().filter(|_| !overwrites) {
            self.may_overwrite = true;
            self.warn(self.config.words.changed_outside.with(&[("file", &file.display())]));
            return false;
        }
        let (words, file) = (&self.config.words, self.draft.path(&self.draft.room_file()));
        let praise =
            if self.draft.faults.is_empty() { &words.saved } else { &words.saved_with_faults }
                .with(&[("file", &file.display())]);
        self.draft.save().map(|()| self.tell(praise)).map_err(|fault| self.warn(fault)).is_ok()
    }
}

#[derive(serde::Deserialize)]
struct OwnLegend {
    legend: Legend,
}
