//! Dialogue, pockets and news, in words.

use crate::base::ids::ThingId;
use crate::content::Content;
use crate::content::story::{FAIRY, YOU};
use crate::scene::interface::{Dialogue, Pocket, Question};
use crate::sim::events::News;
use crate::sim::profile::belongings::SLOTS;
use crate::sim::profile::progress::DialoguePage;
use crate::sim::queries::talk::replies_on_offer;
use crate::sim::world::World;

pub const REPLIES_SHOWN: usize = 3;

/// Replies come a boxful at a time, so that each keeps its number while it shows.
pub fn first_reply_shown(world: &World) -> usize {
    world
        .profile
        .story
        .conversation
        .as_ref()
        .map_or(0, |talk| talk.selected / REPLIES_SHOWN * REPLIES_SHOWN)
}

/// `last_page` is the one that was turned last, if that is known.
pub fn dialogue(
    world: &World,
    last_page: Option<&DialoguePage>,
    content: &Content,
) -> Option<Dialogue> {
    let (talk, words) = (world.profile.story.conversation.as_ref()?, &content.words.insert);
    if let Some(page) = talk.pages.front() {
        return Some(spoken(page, world, content));
    }
    // A game that was saved at the replies has only their passage to go by.
    let of_passage = || {
        let passage = content.story.dialogue.get(talk.passage.as_ref()?)?;
        let speaker = passage.speaker.as_ref().map(|id| id.get_ref().clone());
        Some(DialoguePage { speaker, text: passage.lines.last()?.clone() })
    };
    let asked = last_page.cloned().or_else(of_passage).map(|page| spoken(&page, world, content));
    let (all, first) = (replies_on_offer(world, content), first_reply_shown(world));
    let shown = all.iter().skip(first).take(REPLIES_SHOWN);
    let has_more = all.len() > REPLIES_SHOWN;
    Some(Dialogue {
        heading: if has_more { &words.more_replies } else { &words.reply }.to_string(),
        text: String::new(),
        replies: shown.map(|reply| reply.text.get_ref().to_string()).collect(),
        selected: talk.selected - first,
        colour: asked.as_ref().and_then(|asked| asked.colour),
        portrait: asked.as_ref().and_then(|asked| asked.portrait.clone()),
        question: asked.map(|asked| Question { asker: asked.heading, text: asked.text }),
        more: if has_more { words.more.to_string() } else { String::new() },
    })
}

fn spoken(page: &DialoguePage, world: &World, content: &Content) -> Dialogue {
    let (speaker, known) = (page.speaker.as_ref(), &world.profile.story.knowledge);
    let (heading, portrait) = match speaker.and_then(|id| content.story.things.get_key_value(id)) {
        Some((id, thing)) => (known.name_of(id, thing), thing.portrait.as_ref()),
        None if speaker.is_some_and(|id| id.as_ref() == YOU) => {
            let own = content.game.background(&world.profile.background);
            (&*content.words.insert.you, own.portrait.as_ref())
        }
        None if speaker.is_some_and(|id| id.as_ref() == FAIRY) => {
            (&*content.words.scout.name, content.game.cast.fairy_portrait.as_ref())
        }
        None => ("", None),
    };
    let relationship = speaker.and_then(|id| known.relationship(id, content));
    Dialogue {
        heading: heading.to_owned(),
        text: page.text.to_string(),
        replies: Vec::new(),
        selected: 0,
        colour: relationship.map(|how| content.tuning.cues().relationships[&how]),
        portrait: portrait.map(|id| id.get_ref().clone()),
        question: None,
        more: String::new(),
    }
}

pub fn pockets(world: &World, content: &Content) -> [Option<Pocket>; SLOTS] {
    world.profile.story.belongings.pockets.each_ref().map(|slot| {
        let item = content.story.things.get(slot.as_ref()?)?;
        Some(Pocket { name: item.name.to_string(), art: item.art.get_ref().clone() })
    })
}

/// Names of actions in braces are left for the player's keys to fill.
pub fn headline(news: &News, world: &World, content: &Content) -> String {
    let (words, story) = (&content.words.news, &content.story);
    let thing = |id: &ThingId| &story.things[id].name;
    let (text, name) = match news {
        News::Learnt(id) => {
            let name = content.topic(id).map_or(id.as_ref(), |topic| &topic.name);
            return words.learnt.with(&[("name", &name)]);
        }
        News::Regards(id) => {
            let how = world.profile.story.knowledge.relationship(id, content);
            let how =
                how.map(|how| content.words.relationships[&how].to_string()).unwrap_or_default();
            return words.regards.with(&[("name", thing(id)), ("relationship", &how)]);
        }
        News::Gained(id) => (&words.gained, thing(id)),
        News::SetDown(id) => (&words.set_down, thing(id)),
        News::PocketsFull(id) => (&words.pockets_full, thing(id)),
        News::QuestMoved(id) => (&words.quest_moved, &story.quests[id].name),
        News::QuestFinished(id) => (&words.quest_finished, &story.quests[id].name),
        News::Message(id) => (&words.message, &story.messages[id].from),
        News::Shard => return super::hud::shard_count(world, content),
        News::Refused(why) => return content.words.refusals[why].to_string(),
        News::CannotWait => return words.cannot_wait.to_string(),
    };
    text.with(&[("name", name)])
}
