//! The build screen and the smith's page, which show each change in numbers before it is made.

use super::pages::back;
use super::{Command, Context, Effect, Item, Layout, Page};
use crate::base::named::Named;
use crate::base::text::Text;
use crate::content::combat::LEVELS;
use crate::content::gear::Stat;
use crate::model::gear::{Ability, Gear, Spell};
use crate::scene::exhibit::{Exhibit, Ring, Socket};
use crate::scene::interface::{MenuKind, Value};
use crate::sim::profile::kit::{BuildChange, Kit, Wearer};

fn spells<'a>(context: &'a Context) -> impl Iterator<Item = Spell> + 'a {
    Spell::ALL.iter().copied().filter(|spell| context.world.profile.kit.can(spell.ability()))
}

fn name<'a>(gear: &Gear, context: &Context<'a>) -> &'a Text {
    &context.content.combat.gear[gear].name
}

fn about(gear: &Gear, context: &Context) -> String {
    context.settings.keys.spell(context.scheme.device(), &context.content.combat.gear[gear].about)
}

/// A spell's numbers, each with what it would become in `after`.
fn numbers(spell: Spell, after: &Kit, context: &Context) -> String {
    let words = &context.content.words.build;
    let figures = |kit: &Kit| {
        let stats = match spell {
            Spell::Dash => vec![(&words.cooldown, Stat::DashCooldown)],
            Spell::Bolt => vec![(&words.damage, Stat::BoltDamage), (&words.cost, Stat::BoltCost)],
            Spell::Tether => vec![
                (&words.lasts, Stat::TetherTime),
                (&words.threshold, Stat::TetherThreshold),
                (&words.cost, Stat::TetherCost),
            ],
        };
        let value = |stat| kit.stat(stat, Wearer::default(), &context.content.combat);
        stats.into_iter().map(|(label, stat)| (label, value(stat))).collect::<Vec<_>>()
    };
    let line = |((label, before), (_, after)): ((&Text, f32), (&Text, f32))| {
        let [before, after] = [before, after].map(|value| (value * 100.0).round() / 100.0);
        let change = words.change.with(&[("before", &before), ("after", &after)]);
        label.with(&[("value", &if before == after { before.to_string() } else { change })])
    };
    figures(&context.world.profile.kit)
        .into_iter()
        .zip(figures(after))
        .map(line)
        .collect::<Vec<_>>()
        .join(" · ")
}

/// The ring as it is in `kit`. It holds the `subject`, and picks out its socket if it is a spell.
fn ring(kit: &Kit, subject: Option<&Gear>, context: &Context) -> Exhibit {
    let rules = &context.content.combat;
    let socket = |spell: &Spell| {
        let (own, is_learnt) = (spell.ability().into(), kit.can(spell.ability()));
        let is_chosen = subject == Some(&own);
        let setting = match (is_learnt, is_chosen) {
            (false, _) => &rules.art.shut_socket,
            (true, false) => &rules.art.socket,
            (true, true) => &rules.art.chosen_socket,
        };
        let gem = kit.worn(*spell, rules).filter(|_| is_learnt);
        Socket {
            spell: *spell,
            label: if is_learnt { name(&own, context).to_string() } else { String::new() },
            setting: setting.get_ref().clone(),
            gem: gem.map(|(_, entry)| entry.art.get_ref().clone()),
            is_chosen,
        }
    };
    Exhibit::Ring(Ring {
        band: rules.art.ring.get_ref().clone(),
        sockets: Spell::ALL.iter().map(socket).collect(),
        held: subject.map(|gear| rules.gear[gear].art.get_ref().clone()),
        age: context.age,
    })
}

pub fn overview(context: &Context) -> Layout {
    let (kit, words) = (&context.world.profile.kit, &context.content.words.build);
    let rules = &context.content.combat;
    let socket = |spell: Spell| {
        let (own, gem) = (spell.ability().into(), kit.worn(spell, rules).map(|(gem, _)| gem));
        let title = name(&own, context);
        let level =
            words.level.with(&[("spell", title), ("level", &kit.level(spell)), ("most", &LEVELS)]);
        Item::new(&words.socket.with(&[("spell", title)]), Effect::Open(Page::Socket(spell)))
            .value(Value::Plain(gem.map_or(&words.empty, |gem| name(gem, context)).to_string()))
            .about(level)
            .about(numbers(spell, kit, context))
            .about(about(gem.unwrap_or(&own), context))
            .showing(ring(kit, Some(&own), context))
    };
    let is_listed = |ability: &Ability| Spell::ALL.iter().all(|spell| spell.ability() != *ability);
    let others = kit.abilities.iter().filter(is_listed).map(Gear::Ability);
    let others =
        others.map(|gear| {
            Item::new(name(&gear, context), Effect::Nothing)
                .about(about(&gear, context))
                .showing(ring(kit, Some(&gear), context))
        });
    let leave = if kit.gear(rules).is_empty() {
        back(context).about(&words.nothing)
    } else {
        back(context)
    };
    Layout::new(
        MenuKind::Panel,
        &words.title,
        spells(context)
            .map(socket)
            .chain(others)
            .chain([leave.showing(ring(kit, None, context))])
            .collect(),
    )
}

pub fn socket(spell: Spell, context: &Context) -> Layout {
    let (kit, words) = (&context.world.profile.kit, &context.content.words.build);
    let rules = &context.content.combat;
    let (mut gems, own) = (kit.gear(rules), spell.ability().into());
    gems.retain(|gem| rules.socket_of(gem) == Some(spell));
    let item = |gem: Option<&Gear>| {
        let change = BuildChange::Socket(spell, gem.and_then(Gear::gem).cloned());
        let label = gem.map_or(&words.empty, |gem| name(gem, context));
        let mut item = Item::new(label, Effect::Do(Command::ChangeBuild(change.clone())))
            .about(numbers(spell, &kit.changed(&change), context))
            .showing(ring(&kit.changed(&change), Some(&own), context));
        item.entry.detail.extend(gem.map(|gem| about(gem, context)));
        item.entry.detail.extend(gems.is_empty().then(|| words.no_gems.to_string()));
        let is_worn = kit.worn(spell, rules).map(|(worn, _)| worn) == gem;
        if is_worn { item.value(Value::Plain(words.worn.to_string())) } else { item }
    };
    let leave = back(context).showing(ring(kit, Some(&own), context));
    let items = gems.iter().copied().map(Some).chain([None]).map(item).chain([leave]).collect();
    Layout::new(MenuKind::Panel, words.socket.with(&[("spell", name(&own, context))]), items)
}

pub fn smith(context: &Context) -> Layout {
    let (kit, words) = (&context.world.profile.kit, &context.content.words.smith);
    let offer = |label: &str, change: BuildChange, spell: Spell| {
        let (price, after) = (kit.price(&change, &context.content.combat)?, kit.changed(&change));
        let tag = if price == 0 {
            words.free.to_string()
        } else {
            words.price.with(&[("coins", &price)])
        };
        let mut item = Item::new(label, Effect::Do(Command::ChangeBuild(change.clone())))
            .value(Value::Plain(tag));
        for each in [spell].into_iter().chain(kit.tempered.filter(|old| *old != spell)) {
            item = item.about(format!(
                "{}: {}",
                name(&each.ability().into(), context),
                numbers(each, &after, context)
            ));
        }
        let short = price.checked_sub(kit.coins).filter(|short| *short > 0);
        item.entry.detail.extend(short.map(|coins| words.short.with(&[("coins", &coins)])));
        Some(item)
    };
    let temper = |spell: Spell| {
        let label = words.temper.with(&[("spell", name(&spell.ability().into(), context))]);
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
