//! The journal, and its chapter of the beacons of every room that the player has been in.

use super::pages::back;
use super::{Context, Effect, Item, Layout, chapters};
use crate::content::outline::Outline;
use crate::content::room::{Beacon, Reward};
use crate::model::interface::Chapter;
use crate::scene::interface::MenuKind;

pub fn lay_out(chapter: Chapter, context: &Context) -> Layout {
    let words = &context.content.words.journal;
    let mut items = match chapter {
        Chapter::Quests => chapters::quests(context),
        Chapter::Messages => chapters::messages(context),
        Chapter::People | Chapter::Notes => chapters::topics(chapter == Chapter::People, context),
        Chapter::Beacons => return beacon_chapter(context),
    };
    let leave = back(context);
    items.push(if items.is_empty() { leave.about(&words.empty) } else { leave });
    Layout::new(MenuKind::Book, &words.title, items)
}

fn beacons<'a>(context: &Context<'a>) -> impl Iterator<Item = (&'a Outline, &'a Beacon)> {
    let visited =
        context.world.profile.memories.keys().filter_map(|id| context.content.outline(id));
    let mut beacons: Vec<_> =
        visited.flat_map(|room| room.beacons.iter().map(move |each| (room, each))).collect();
    // Those found come first, in the order of finding.
    let found = context.world.profile.beacons.ids();
    beacons.sort_by_key(|(_, beacon)| {
        found.iter().position(|id| *id == beacon.id).unwrap_or(usize::MAX)
    });
    beacons.into_iter()
}

pub fn latest(context: &Context) -> usize {
    beacons(context)
        .position(|(_, beacon)| context.world.profile.beacons.ids().last() == Some(&beacon.id))
        .unwrap_or(0)
}

fn beacon_chapter(context: &Context) -> Layout {
    let (content, found) = (context.content, context.world.profile.beacons.ids());
    let item = |(room, beacon): (&Outline, &Beacon)| match found.contains(&beacon.id) {
        true => found_item(room, beacon, context),
        false => unfound_item(room, beacon, context),
    };
    let count = content.beacons().filter(|beacon| found.contains(&beacon.id)).count();
    let title = content
        .words
        .journal
        .heading
        .with(&[("found", &count), ("all", &content.beacons().count())]);
    Layout {
        kind: MenuKind::Book,
        title,
        items: beacons(context).map(item).chain([back(context)]).collect(),
    }
}

fn found_item(room: &Outline, beacon: &Beacon, context: &Context) -> Item {
    let words = &context.content.words;
    let what = words.beacon_kinds[&beacon.kind].with(&[("place", &room.name)]);
    let mut item = Item::new(&beacon.name, Effect::Nothing).about(what).about(&beacon.story);
    item.entry.picture = Some(beacon.art.clone());
    item.entry.detail.extend(beacon.fact.iter().map(ToString::to_string));
    item.entry.detail.extend(beacon.reward.map(|reward| match reward {
        Reward::HealthShard => words.journal.shard.to_string(),
        Reward::FlowShard => words.fight.flow_shard.to_string(),
    }));
    item
}

fn unfound_item(room: &Outline, beacon: &Beacon, context: &Context) -> Item {
    let words = &context.content.words;
    let about = words.journal.unfound_about.with(&[("place", &room.name)]);
    let mut item = Item::new(&words.journal.unfound, Effect::Nothing).about(about);
    let when = |period| words.journal.only_in.with(&[("period", &words.periods[&period])]);
    item.entry.detail.extend(beacon.period.map(when));
    item
}
