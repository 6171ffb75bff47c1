//! The build screen and the smith's page, which show each change in numbers before it is made.

use super::pages::back;
use super::{Command, Context, Effect, Item, Layout, Page};
use crate::base::named::Named;
use crate::base::text::Text;
use crate::combat::kit::{BuildChange, Gear, Kit, Spell};
use crate::content::combat::LEVELS;
use crate::scene::interface::{MenuKind, Value};

fn spells<'a>(context: &'a Context) -> impl Iterator<Item = Spell> + 'a {
    Spell::ALL.iter().copied().filter(|spell| context.world.kit.owns(spell.gear()))
}

fn name<'a>(gear: Gear, context: &Context<'a>) -> &'a Text {
    &context.content.combat.gear[&gear].name
}

fn about(gear: Gear, context: &Context) -> String {
    context.settings.keys.spell(context.scheme.device(), &context.content.combat.gear[&gear].about)
}

/// A spell's numbers, each with what it would become in `after`.
fn numbers(spell: Spell, after: &Kit, context: &Context) -> String {
    let words = &context.content.words.build;
    let figures = |kit: &Kit| {
        let stats = kit.stats(&context.content.combat);
        match spell {
            Spell::Dash => vec![(&words.cooldown, stats.dash_cooldown.0)],
            Spell::Bolt => {
                vec![(&words.damage, stats.bolt_damage as f32), (&words.cost, stats.bolt_cost)]
            }
            Spell::Tether => vec![
                (&words.lasts, stats.tether_time.0),
                (&words.threshold, stats.tether_threshold as f32),
                (&words.cost, stats.tether_cost),
            ],
        }
    };
    let line = |((label, before), (_, after)): ((&Text, f32), (&Text, f32))| {
        let [before, after] = [before, after].map(|value| (value * 100.0).round() / 100.0);
        let change = words.change.with(&[("before", &before), ("after", &after)]);
        label.with(&[("value", &if before == after { before.to_string() } else { change })])
    };
    figures(&context.world.kit)
        .into_iter()
        .zip(figures(after))
        .map(line)
        .collect::<Vec<_>>()
        .join(" · ")
}

pub fn overview(context: &Context) -> Layout {
    let (kit, words) = (&context.world.kit, &context.content.words.build);
    let socket = |spell: Spell| {
        let (title, gem) = (name(spell.gear(), context), kit.ring.get(&spell));
        let level =
            words.level.with(&[("spell", title), ("level", &kit.level(spell)), ("most", &LEVELS)]);
        Item::new(&words.socket.with(&[("spell", title)]), Effect::Open(Page::Socket(spell)))
            .value(Value::Plain(gem.map_or(&words.empty, |gem| name(*gem, context)).to_string()))
            .about(level)
            .about(numbers(spell, kit, context))
            .about(about(gem.copied().unwrap_or(spell.gear()), context))
    };
    let is_listed = |gear: &&Gear| {
        gear.socket().is_none() && Spell::ALL.iter().all(|spell| spell.gear() != **gear)
    };
    let others = kit.gear.iter().filter(is_listed);
    let others = others
        .map(|gear| Item::new(name(*gear, context), Effect::Nothing).about(about(*gear, context)));
    let leave =
        if kit.gear.is_empty() { back(context).about(&words.nothing) } else { back(context) };
    Layout::new(
        MenuKind::Panel,
        &words.title,
        spells(context).map(socket).chain(others).chain([leave]).collect(),
    )
}

pub fn socket(spell: Spell, context: &Context) -> Layout {
    let (kit, words) = (&context.world.kit, &context.content.words.build);
    let gems: Vec<Gear> =
        kit.gear.iter().copied().filter(|gem| gem.socket() == Some(spell)).collect();
    let item =
        |gem: Option<Gear>| {
            let refit = BuildChange::Socket(spell, gem);
            let label = gem.map_or(&words.empty, |gem| name(gem, context));
            let mut item = Item::new(label, Effect::Do(Command::BuildChange(refit)))
                .about(numbers(spell, &kit.refitted(refit), context));
            item.entry.detail.extend(gem.map(|gem| about(gem, context)));
            item.entry.detail.extend(gems.is_empty().then(|| words.no_gems.to_string()));
            let is_worn = kit.ring.get(&spell).copied() == gem;
            if is_worn { item.value(Value::Plain(words.worn.to_string())) } else { item }
        };
    let items =
        gems.iter().copied().map(Some).chain([None]).map(item).chain([back(context)]).collect();
    Layout::new(
        MenuKind::Panel,
        words.socket.with(&[("spell", name(spell.gear(), context))]),
        items,
    )
}

pub fn smith(context: &Context) -> Layout {
    let (kit, words) = (&context.world.kit, &context.content.words.smith);
    let offer = |label: &str, refit: BuildChange, spell: Spell| {
        let (price, after) = (kit.price(refit, &context.content.combat)?, kit.refitted(refit));
        let tag = if price == 0 {
            words.free.to_string()
        } else {
            words.price.with(&[("coins", &price)])
        };
        let mut item =
            Item::new(label, Effect::Do(Command::BuildChange(refit))).value(Value::Plain(tag));
        for each in [spell].into_iter().chain(kit.tempered.filter(|old| *old != spell)) {
            item = item.about(format!(
                "{}: {}",
                name(each.gear(), context),
                numbers(each, &after, context)
            ));
        }
        let short = price.checked_sub(kit.coins).filter(|short| *short > 0);
        item.entry.detail.extend(short.map(|coins| words.short.with(&[("coins", &coins)])));
        Some(item)
    };
    let temper = |spell: Spell| {
        let label = words.temper.with(&[("spell", name(spell.gear(), context))]);
        let chosen =
            || Item::new(&label, Effect::Nothing).value(Value::Plain(words.chosen.to_string()));
        offer(&label, BuildChange::Temper(spell), spell).unwrap_or_else(chosen).about(&words.moves)
    };
    let label = words.upgrade.with(&[("level", &(kit.levels.min(LEVELS) + 1))]);
    let upgrade = kit
        .tempered
        .and_then(|spell| offer(&label, BuildChange::Upgrade, spell))
        .unwrap_or_else(|| {
            let label = kit.tempered.map_or(&words.unchosen, |_| &words.finished);
            Item::new(label, Effect::Nothing).enabled(false)
        });
    let items = spells(context)
        .map(temper)
        .chain([upgrade, Item::new(&words.leave, Effect::Close)])
        .collect();
    Layout::new(MenuKind::Panel, words.title.with(&[("coins", &kit.coins)]), items)
}
