//! Wiping the saves, which stray keys must never do, and bringing them back.

use xxhash_rust::xxh3::xxh3_64;

use super::pages::{back, game};
use super::{Command, Context, Effect, Item};
use crate::save::wiped::{DAYS_KEPT, WipedGame};
use crate::scene::interface::Value;

pub const DIGITS: usize = 4;

/// What must be typed. It is in digits, which every keyboard has, and it changes with the saves,
/// so that it cannot become a habit.
pub fn number(context: &Context) -> String {
    let ticks =
        context.saves.iter().flat_map(|listing| &listing.save).map(|save| save.file().ticks);
    let bytes: Vec<u8> = ticks.flat_map(u64::to_le_bytes).collect();
    let number = 1000 + xxh3_64(&bytes) % 8999;
    // One held key would type 1111.
    (number + u64::from(number.is_multiple_of(1111))).to_string()
}

pub fn question(typed: &str, context: &Context) -> Vec<Item> {
    let (words, number) = (&context.content.words.wipe, number(context));
    let warning = words.warning.with(&[("count", &context.saves.len()), ("days", &DAYS_KEPT)]);
    vec![
        Item::new(&words.proof.with(&[("number", &number)]), Effect::Next)
            .value(Value::Field(typed.to_owned()))
            .about(&warning),
        Item::new(&words.wipe, Effect::Do(Command::Wipe)).enabled(typed == number).about(&warning),
        Item::new(&words.keep, Effect::Close).about(&warning),
    ]
}

pub fn wiped_games(context: &Context) -> Vec<Item> {
    let words = &context.content.words;
    let item = |WipedGame { listing, days_left }: &WipedGame| {
        let mut item = game(listing, context);
        if context.has_room {
            item.effect = Effect::Do(Command::BringBack(listing.path.clone()));
            item.about(words.wipe.bring_back.with(&[("days", days_left)]))
        } else {
            item.effect = Effect::Nothing;
            item.about(&words.new_game.no_room)
        }
    };
    context.wiped.iter().map(item).chain([back(context)]).collect()
}
