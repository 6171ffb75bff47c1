//! Changing a TOML file that a person wrote, and leaving the rest of it as they wrote it.

use toml_edit::{Item, TableLike, Value};

/// `key` as this file already spells it.
pub fn spelling(table: &dyn TableLike, key: &str) -> String {
    let plain =
        |word: &str| word.trim().to_lowercase().replace('_', "-").replace("colour", "color");
    let written =
        table.iter().map(|(written, _)| written).find(|written| plain(written) == plain(key));
    written.unwrap_or(key).to_owned()
}

pub fn get<'a>(table: &'a dyn TableLike, key: &str) -> Option<&'a Item> {
    table.get(&spelling(table, key))
}

pub fn get_mut<'a>(table: &'a mut dyn TableLike, key: &str) -> Option<&'a mut Item> {
    table.get_mut(&spelling(table, key))
}

pub fn set(table: &mut dyn TableLike, key: &str, mut value: Value) {
    if let Some(old) = get(table, key).and_then(Item::as_value) {
        *value.decor_mut() = old.decor().clone();
    }
    match get_mut(table, key) {
        Some(slot) => *slot = Item::Value(value),
        None => drop(table.insert(key, Item::Value(value))),
    }
}
