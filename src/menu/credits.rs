//! The cards of the credits.

use super::{Context, Effect, Item, Layout};
use crate::base::units::TICKS_PER_SECOND;
use crate::content::Content;
use crate::content::story::Credit;
use crate::scene::interface::MenuKind;
use crate::world::World;

pub fn cards<'a>(world: &World, content: &'a Content) -> Vec<&'a Credit> {
    content.story.credits.iter().filter(|card| world.meets(&card.when, content)).collect()
}

pub(super) fn lay_out(card: usize, context: &Context) -> Layout {
    let (world, content) = (context.world, context.content);
    let Some(credit) = cards(world, content).get(card).copied() else {
        return Layout::new(MenuKind::Credits, "", vec![Item::new("", Effect::Close)]);
    };
    let quests = world.story.quests.values().filter(|quest| quest.times_finished > 0);
    let text = credit.text.with(&[
        ("minutes", &(world.ticks / u64::from(60 * TICKS_PER_SECOND))),
        ("days", &world.clock.day()),
        ("deaths", &world.traces.deaths),
        ("strayed", &world.story.straying.percent()),
        ("found", &world.found.len()),
        ("beacons", &content.beacons().count()),
        ("finished", &quests.count()),
        ("quests", &content.story.quests.len()),
    ]);
    Layout::new(MenuKind::Credits, &credit.heading, vec![Item::new(&text, Effect::Nothing)])
}
