//! The cards of the credits.

use super::{Context, Effect, Item, Layout};
use crate::base::play_time::PlayTime;
use crate::content::Content;
use crate::content::story::Credit;
use crate::scene::interface::MenuKind;
use crate::sim::queries::conditions::meets;
use crate::sim::world::World;

pub fn cards<'a>(world: &World, content: &'a Content) -> Vec<&'a Credit> {
    content.story.credits.iter().filter(|card| meets(world, &card.when, content)).collect()
}

pub(super) fn lay_out(card: usize, context: &Context) -> Layout {
    let (world, content) = (context.world, context.content);
    let Some(credit) = cards(world, content).get(card).copied() else {
        return Layout::new(MenuKind::Credits, "", vec![Item::new("", Effect::Close)]);
    };
    // A save may name quests and beacons that the content no longer has.
    let quests = content.story.quests.keys().filter_map(|id| world.profile.story.quests.get(id));
    let quests = quests.filter(|quest| quest.times_finished > 0);
    let found = content.beacons().filter(|beacon| world.profile.beacons.contains(&beacon.id));
    let text = credit.text.with(&[
        ("minutes", &PlayTime(world.profile.ticks).minutes()),
        ("days", &world.profile.clock.day()),
        ("deaths", &world.profile.records.deaths),
        ("strayed", &world.profile.story.straying.percent()),
        ("found", &found.count()),
        ("beacons", &content.beacons().count()),
        ("finished", &quests.count()),
        ("quests", &content.story.quests.len()),
    ]);
    Layout::new(MenuKind::Credits, &credit.heading, vec![Item::new(&text, Effect::Nothing)])
}
