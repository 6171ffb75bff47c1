//! The Boss Diary, and the rune stones' page: the two that take the player somewhere.

use std::collections::BTreeSet;

use std::sync::Arc;

use super::pages::back;
use super::{Command, Context, Effect, Item, Layout, Page};
use crate::base::ids::EnemyId;
use crate::base::units::TICKS_PER_SECOND;
use crate::content::enemies::{Difficulty, EnemyKind, EnemyPose};
use crate::model::place::Place;
use crate::scene::exhibit::Exhibit;
use crate::scene::interface::{MenuKind, Value};
use crate::sim::queries::reach::{can_travel, rune_stone_in_reach};

fn best_times(boss: &EnemyId, context: &Context) -> String {
    let (words, record) =
        (&context.content.words.diary, context.world.profile.records.diary.get(boss));
    let [normal, hard] = [Difficulty::Normal, Difficulty::Hard].map(|difficulty| {
        let seconds = record
            .and_then(|record| record.best.get(&difficulty))
            .map(|ticks| ticks / TICKS_PER_SECOND);
        seconds.map_or(words.no_time.to_string(), |all| format!("{}:{:02}", all / 60, all % 60))
    });
    words.best.with(&[("normal", &normal), ("hard", &hard)])
}

/// Until its token is found, a boss is only a still shadow.
fn figure(kind: &EnemyKind, pose: EnemyPose, context: &Context) -> Exhibit {
    let is_silhouette = !context.world.profile.records.has_token_of(&kind.id);
    let age = if is_silhouette { 0 } else { context.age };
    Exhibit::Figure { art: kind.sprites[&pose].clone(), age, is_silhouette }
}

/// In the order of what they pay, which is the order that they are met in.
pub fn contents(context: &Context) -> Layout {
    let words = &context.content.words.diary;
    let mut bosses: Vec<_> =
        context.content.enemies.iter().filter(|(_, kind)| kind.is_boss()).collect();
    bosses.sort_by_key(|(_, kind)| kind.coins);
    let item = |(id, kind): (&EnemyId, &Arc<EnemyKind>)| {
        let item = match context.world.profile.records.has_token_of(id) {
            true => Item::new(&kind.name, Effect::Open(Page::Boss(id.clone())))
                .about(best_times(id, context))
                .about(&kind.about),
            false => Item::new(&words.unknown.label, Effect::Nothing).about(&words.unknown.about),
        };
        item.showing(figure(kind, EnemyPose::Idle, context))
    };
    Layout::new(
        MenuKind::Panel,
        &words.title,
        bosses.into_iter().map(item).chain([back(context)]).collect(),
    )
}

pub fn page(id: &EnemyId, context: &Context) -> Layout {
    let (words, kind) = (&context.content.words.diary, &context.content.enemies[id]);
    let lore =
        Item::new(&words.lore, Effect::Nothing).about(best_times(id, context)).about(&kind.about);
    let mut attacks = Item::new(&words.attacks, Effect::Nothing);
    let mut told = BTreeSet::new();
    let named = kind.attacks.iter().filter_map(|each| each.name.as_ref().zip(each.about.as_ref()));
    // Its phases may have the same attack.
    for (name, about) in named.filter(|(name, _)| told.insert(name.to_string())) {
        attacks = attacks.about(words.attack.with(&[("name", name), ("about", about)]));
    }
    let refight = Item::new(&words.refight.label, Effect::Do(Command::Refight(id.clone())))
        .about(best_times(id, context))
        .about(&words.refight.about)
        .enabled(can_travel(context.world));
    let items = [
        (lore, EnemyPose::Idle),
        (attacks, EnemyPose::WindUp),
        (refight, EnemyPose::Move),
        (back(context), EnemyPose::Idle),
    ];
    let items = items.map(|(item, pose)| item.showing(figure(kind, pose, context)));
    Layout::new(MenuKind::Book, &kind.name, items.into())
}

pub fn rune_stones(context: &Context) -> Layout {
    let (world, content, words) = (context.world, context.content, &context.content.words.runes);
    let here = rune_stone_in_reach(world, content).map(|at| Place::new(world.room.id(), at));
    let item = |place: &Place| {
        let item = Item::new(
            &content.outline(&place.room)?.name,
            Effect::Do(Command::Travel(place.clone())),
        );
        Some(match Some(place) == here.as_ref() {
            true => item.value(Value::Plain(words.here.to_string())).enabled(false),
            false => item,
        })
    };
    let mut items: Vec<Item> = world.profile.records.rune_stones.iter().filter_map(item).collect();
    items.push(if items.len() < 2 { back(context).about(&words.alone) } else { back(context) });
    Layout::new(MenuKind::Panel, &words.title, items)
}
