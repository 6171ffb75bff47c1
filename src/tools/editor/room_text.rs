//! Changes to a room's TOML. What is not changed keeps its layout and its comments.

use glam::{IVec2, Vec2};
use toml_edit::{
    Array, ArrayOfTables, Decor, DocumentMut, InlineTable, Item, RawString, TableLike, Value,
};

use super::config::Kind;
use crate::base::document::{get, get_mut, set, spelling};

const INDENT: &str = "\n  ";

#[derive(Clone)]
pub struct RoomText(pub DocumentMut);

impl RoomText {
    pub fn rows(&self) -> Vec<Vec<char>> {
        let map = get(self.0.as_table(), "map").and_then(Item::as_str).unwrap_or_default();
        map.lines()
            .map(str::trim)
            .filter(|row| !row.is_empty())
            .map(|row| row.chars().collect())
            .collect()
    }

    pub fn size(&self) -> IVec2 {
        let rows = self.rows();
        IVec2::new(rows.first().map_or(0, Vec::len) as i32, rows.len() as i32)
    }

    pub fn set_rows(&mut self, rows: &[Vec<char>]) {
        if rows != self.rows() {
            let map: String = rows.iter().flat_map(|row| row.iter().chain(&['\n'])).collect();
            let literal = format!("'''\n{map}'''").parse();
            set(self.0.as_table_mut(), "map", literal.unwrap_or_else(|_| map.into()));
        }
    }

    pub fn entries(&self, list: &str) -> Vec<&dyn TableLike> {
        match get(self.0.as_table(), list) {
            Some(Item::ArrayOfTables(tables)) => tables.iter().map(|table| table as _).collect(),
            Some(Item::Value(Value::Array(values))) => {
                values.iter().filter_map(|value| Some(value.as_inline_table()? as _)).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Sets a key of an entry, or of the room itself; no value takes the key out.
    pub fn change(&mut self, entry: Option<(&str, usize)>, key: &str, value: Option<Value>) {
        let change = |table: &mut dyn TableLike| match value {
            Some(value) => set(table, key, value),
            None => drop(table.remove(&spelling(table, key))),
        };
        let Some((list, index)) = entry else { return change(self.0.as_table_mut()) };
        match get_mut(self.0.as_table_mut(), list).and_then(|list| list.get_mut(index)) {
            Some(Item::Table(table)) => change(table),
            Some(Item::Value(Value::InlineTable(table))) => {
                let keys = table.len();
                change(table);
                if table.len() != keys && !table.to_string().trim().contains('\n') {
                    table.fmt();
                }
            }
            _ => {}
        }
    }

    /// Returns its index.
    pub fn add(&mut self, kind: &Kind, mut entry: InlineTable) -> usize {
        let root = self.0.as_table_mut();
        if get(root, &kind.list).is_none() {
            root.insert(
                &kind.list,
                if kind.has_own_table { ArrayOfTables::new().into() } else { Array::new().into() },
            );
            if let Some(mut key) = root.key_mut(&kind.list).filter(|_| !kind.has_own_table) {
                key.leaf_decor_mut().set_prefix("\n");
            }
        }
        entry.fmt();
        match get_mut(root, &kind.list) {
            Some(Item::ArrayOfTables(tables)) => tables.push(entry.into_table()),
            Some(Item::Value(Value::Array(values))) => {
                // A comment after the last entry stays beside it.
                let last_words = written(Some(values.trailing())).trim_end().to_owned();
                for value in values.iter_mut().filter(|value| !prefix(value.decor()).contains('\n'))
                {
                    value.decor_mut().set_prefix(INDENT);
                }
                values.push_formatted(Value::from(entry).decorated(last_words + INDENT, ""));
                values.set_trailing("\n");
                values.set_trailing_comma(true);
            }
            _ => {}
        }
        self.entries(&kind.list).len().saturating_sub(1)
    }

    /// The comments above it go to whatever comes next.
    pub fn remove(&mut self, list: &str, index: usize) {
        let comments = |decor: &Decor| {
            Some(prefix(decor).trim_end().to_owned()).filter(|text| text.contains('#'))
        };
        let mut orphaned = None;
        match get_mut(self.0.as_table_mut(), list) {
            Some(Item::ArrayOfTables(tables)) if index < tables.len() => {
                orphaned = comments(tables.remove(index).decor());
                if let Some((next, above)) =
                    tables.get_mut(index).and_then(|next| Some((next, orphaned.take()?)))
                {
                    let own = prefix(next.decor()).trim_start_matches('\n').to_owned();
                    next.decor_mut().set_prefix(format!("{above}\n{own}"));
                }
            }
            Some(Item::Value(Value::Array(values))) if index < values.len() => {
                if let Some(above) = comments(values.remove(index).decor()) {
                    let after = values
                        .get(index)
                        .map_or(written(Some(values.trailing())), |next| prefix(next.decor()));
                    let joined = above + if after.contains('\n') { after } else { INDENT };
                    match values.get_mut(index) {
                        Some(next) => next.decor_mut().set_prefix(joined),
                        None => values.set_trailing(joined),
                    }
                }
            }
            _ => {}
        }
        let root = self.0.as_table_mut();
        let key = spelling(root, list);
        let has_comments = root.key(&key).is_some_and(|key| comments(key.leaf_decor()).is_some());
        if root.get(&key).is_some_and(|list| {
            list.as_array()
                .is_some_and(|values| values.is_empty() && !values.to_string().contains('#'))
        }) && !has_comments
        {
            root.remove(&key);
        }
        if let Some(above) = orphaned {
            self.0.set_trailing(format!("{above}\n{}", written(Some(self.0.trailing()))));
        }
    }
}

fn written(text: Option<&RawString>) -> &str {
    text.and_then(RawString::as_str).unwrap_or_default()
}

fn prefix(decor: &Decor) -> &str {
    written(decor.prefix())
}

/// In tiles. Of a list of points it is the first.
pub fn place_of(entry: &dyn TableLike, kind: &Kind) -> Option<Vec2> {
    let place = get(entry, kind.place())?.as_array()?;
    let pair = place.get(0)?.as_array().unwrap_or(place);
    let axis = |index| {
        pair.get(index).and_then(|value: &Value| {
            value.as_float().or(value.as_integer().map(|whole| whole as f64))
        })
    };
    Some(Vec2::new(axis(0)? as f32, axis(1)? as f32))
}

/// A value as a person would type it.
pub fn shown(table: &dyn TableLike, key: &str) -> Option<String> {
    let value = get(table, key)?.as_value()?;
    let text =
        value.as_str().map_or_else(|| value.clone().decorated("", "").to_string(), str::to_owned);
    Some(text.split_whitespace().collect::<Vec<_>>().join(" "))
}

/// To a hundredth, and whole numbers without a point.
pub fn pair(at: Vec2) -> Value {
    let number = |axis: f32| match (f64::from(axis) * 100.0).round() / 100.0 {
        whole if whole.fract() == 0.0 => Value::from(whole as i64),
        other => other.into(),
    };
    Value::Array(at.to_array().into_iter().map(number).collect())
}

/// Six to a line.
pub fn points(all: impl Iterator<Item = Vec2>) -> Value {
    let mut list = Array::new();
    for (index, at) in all.enumerate() {
        list.push_formatted(
            pair((at * 10.0).round() / 10.0)
                .decorated(if index % 6 == 0 { INDENT } else { " " }, ""),
        );
    }
    list.set_trailing("\n");
    list.set_trailing_comma(true);
    list.into()
}
