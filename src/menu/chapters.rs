//! The journal's chapters, other than the beacons.

use super::{Context, Effect, Item};
use crate::base::ids::{QuestId, ThingId, TopicId};
use crate::content::rules::Standing;
use crate::content::story::{Topic, TopicKind};
use crate::scene::exhibit::Exhibit;
use crate::sim::profile::progress::QuestState;
use crate::sim::queries::goal::standing_goal;

/// The goal comes first, and then those that are under way.
pub(super) fn quests(context: &Context) -> Vec<Item> {
    let (world, content, words) = (context.world, context.content, &context.content.words.journal);
    let mut quests: Vec<_> = world.profile.story.quests.iter().collect();
    quests.sort_by_key(|(_, quest_state)| quest_state.step.is_none());
    let item = |(id, quest_state): (&QuestId, &QuestState)| {
        let quest = content.story.quests.get(id)?;
        let (state, now) = match (&quest_state.step, world.profile.standing(id, content)) {
            (Some(step), _) => (&words.under_way, quest.steps.get(step)),
            (None, Standing::New) => (&words.open_again, quest.ending.as_ref()),
            (None, _) if quest.repeatable => (&words.done_today, quest.ending.as_ref()),
            (None, _) => (&words.finished, quest.ending.as_ref()),
        };
        let state = state.with(&[("times", &quest_state.times_finished)]);
        let mut item = Item::new(&quest.name, Effect::Nothing).about(state).about(&quest.about);
        item.entry.detail.extend(now.map(ToString::to_string));
        Some(item)
    };
    the_goal(context).into_iter().chain(quests.into_iter().filter_map(item)).collect()
}

fn the_goal(context: &Context) -> Option<Item> {
    let (content, words) = (context.content, &context.content.words.goal);
    let goal = standing_goal(context.world, content)?;
    let where_is = words.where_is.filled(&[("place", &content.outline(&goal.room)?.name)]);
    let where_is = context.settings.keys.spell(context.scheme.device(), &where_is);
    let item = Item::new(&words.title, Effect::Nothing).about(&content.words.journal.under_way);
    let mut item = item.about(format!("{}.", goal.text)).about(where_is);
    item.entry.picture = content.game.cast.fairy_portrait.as_ref().map(|id| id.get_ref().clone());
    Some(item)
}

/// The newest first. Beacons have a chapter of their own.
pub(super) fn topics(people: bool, context: &Context) -> Vec<Item> {
    let is_beacon = |id: &TopicId| {
        context.world.profile.beacons.ids().iter().any(|found| found.as_ref() == id.as_ref())
    };
    let known = context.world.profile.story.knowledge.known(context.content).rev();
    known
        .filter(|(id, topic)| (topic.kind == TopicKind::Person) == people && !is_beacon(id))
        .map(|(id, each)| topic(id, each, context))
        .collect()
}

fn topic(id: &TopicId, topic: &Topic, context: &Context) -> Item {
    const MOST_LINKS: usize = 5;
    let (content, story, thing) =
        (context.content, &context.world.profile.story, ThingId::from(id));
    let left_in =
        story.belongings.placed.get(&thing).and_then(|place| content.outline(&place.room));
    let kind = match (story.knowledge.relationship(&thing, content), left_in) {
        (Some(how), _) => content.words.relationships[&how].to_string(),
        (None, Some(room)) => content.words.journal.left_in.with(&[("place", &room.name)]),
        (None, None) => content.words.topic_kinds[&topic.kind].to_string(),
    };
    let mut item = Item::new(&topic.name, Effect::Nothing).about(kind).about(&topic.about);
    let linked: Vec<&str> = story
        .knowledge
        .neighbours(id, content)
        .map(|other| &*other.name)
        .take(MOST_LINKS)
        .collect();
    if !linked.is_empty() {
        item = item.about(content.words.journal.links.with(&[("names", &linked.join(" · "))]));
    }
    match content.story.things.get(&thing) {
        Some(person) if person.is_person() => {
            let art = person.portrait.as_ref().unwrap_or(&person.art);
            item = item.showing(Exhibit::Portrait(art.get_ref().clone()));
        }
        other => item.entry.picture = other.map(|thing| thing.art.get_ref().clone()),
    }
    item
}

/// The newest first.
pub(super) fn messages(context: &Context) -> Vec<Item> {
    let messages = context
        .world
        .profile
        .story
        .messages
        .iter()
        .rev()
        .filter_map(|id| context.content.story.messages.get(id));
    let from = |name| context.content.words.journal.from.with(&[("name", name)]);
    messages
        .map(|each| {
            Item::new(&each.from, Effect::Nothing).about(from(&each.from)).about(&each.text)
        })
        .collect()
}
