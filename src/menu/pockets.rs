//! The pages for the inventory, and for the Insert itself.

use super::pages::back;
use super::{Command, Context, Effect, Item, Layout, Page};
use crate::content::story::Thing;
use crate::scene::exhibit::Exhibit;
use crate::scene::interface::{MenuKind, Value};
use crate::sim::profile::belongings::SLOTS;
use crate::sim::story::orders::Order;

fn in_slot<'a>(slot: usize, context: &Context<'a>) -> Option<&'a Thing> {
    context
        .content
        .story
        .things
        .get(context.world.profile.story.belongings.pockets.get(slot)?.as_ref()?)
}

fn order(label: &str, order: Order) -> Item {
    Item::new(label, Effect::Do(Command::Order(order)))
}

pub fn all(context: &Context) -> Layout {
    let item = |slot: usize| {
        let (thing, key) = (in_slot(slot, context)?, Value::Plain((slot + 1).to_string()));
        let mut item = Item::new(&thing.name, Effect::Open(Page::Pocket(slot)))
            .value(key)
            .about(context.content.words.insert.pocket_key.with(&[("number", &(slot + 1))]))
            .about(&thing.about)
            .showing(Exhibit::Portrait(thing.art.get_ref().clone()));
        item.entry.icon = Some(thing.art.get_ref().clone());
        Some(item)
    };
    let items = (0..SLOTS).filter_map(item).chain([back(context)]).collect();
    Layout::new(MenuKind::Book, &context.content.words.insert.pockets, items)
}

pub fn one(slot: usize, context: &Context) -> Layout {
    let (Some(thing), words) = (in_slot(slot, context), &context.content.words.insert) else {
        return all(context);
    };
    let items = [
        order(&words.use_item, Order::Use(slot)),
        order(&words.place, Order::Place(slot)),
        back(context),
    ];
    Layout::new(MenuKind::Panel, &thing.name, items.map(|item| item.about(&thing.about)).into())
}

pub fn insert(context: &Context) -> Layout {
    let (all, words) = (&context.content.words, &context.content.words.insert);
    let switch =
        if context.world.profile.story.insert_off { &words.switch_on } else { &words.switch_off };
    let items = vec![
        Item::new(&all.map.title, Effect::Open(Page::map())),
        Item::new(&all.journal.title, Effect::Open(Page::Journal(context.chapter))),
        Item::new(&words.pockets, Effect::Open(Page::Pockets)),
        order(switch, Order::SwitchInsert),
        back(context),
    ];
    Layout::new(MenuKind::Panel, &words.title, items)
}
