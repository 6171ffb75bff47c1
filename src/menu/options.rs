//! The Settings page, and the pages of switches under it.

use std::fmt::Display;

use super::controls::Slot;
use super::pages::back;
use super::{Context, Effect, Item, Page};
use crate::base::named::Named;
use crate::base::text::Text;
use crate::content::words::Labelled;
use crate::input::Feature;
use crate::model::key::Device;
use crate::model::options::Scheme;
use crate::scene::interface::Value;
use crate::settings::{Accessibility, Settings};

/// Changes one setting by so many steps.
pub type Change = fn(&mut Settings, i32);

pub const FULLSCREEN: Change = |settings, _| settings.fullscreen ^= true;

/// How far a press moves a strength, and the brightness or the speed, in per cent.
const COARSE: i32 = 25;
const FINE: i32 = 10;

fn choice(label: &Text, value: impl Display, change: Change) -> Item {
    Item::new(label, Effect::Adjust(change)).value(Value::Choice(value.to_string()))
}

/// A choice among numbers, which a held key goes on turning.
fn turned(mut item: Item) -> Item {
    item.is_dial = true;
    item
}

fn explained(words: &Labelled, value: impl Display, change: Change) -> Item {
    choice(&words.label, value, change).about(&words.about)
}

impl Context<'_> {
    fn switch(&self, words: &Labelled, is_on: bool, change: Change) -> Item {
        let all = &self.content.words.settings;
        explained(words, if is_on { &all.on } else { &all.off }, change)
    }

    fn dial(&self, words: &Labelled, per_cent: u32, change: Change) -> Item {
        let all = &self.content.words.settings;
        let value = if per_cent == 0 { &all.off } else { &all.per_cent };
        turned(explained(words, value.with(&[("value", &per_cent)]), change))
    }
}

pub(super) fn settings(context: &Context) -> Vec<Item> {
    let (all, now) = (&context.content.words, context.settings);
    let words = &all.settings;
    let mut items = vec![
        Item::new(&all.controls.title, Effect::Open(Page::Controls(Slot::default())))
            .about(&all.controls.about),
        Item::new(&all.accessibility.title.label, Effect::Open(Page::Accessibility))
            .about(&all.accessibility.title.about),
        Item::new(&all.assists.title.label, Effect::Open(Page::Assists))
            .about(&all.assists.title.about),
    ];
    if context.features.contains(&Feature::Window) {
        items.push(context.switch(&words.fullscreen, now.fullscreen, FULLSCREEN));
    } else {
        items.extend(terminal(context));
    }
    if context.features.contains(&Feature::Sound) {
        items.extend(
            [
                choice(&words.music, now.volumes.music.0, |to, by| to.volumes.music.step(by)),
                choice(&words.ambience, now.volumes.ambience.0, |to, by| {
                    to.volumes.ambience.step(by)
                }),
                choice(&words.effects, now.volumes.effects.0, |to, by| to.volumes.effects.step(by)),
            ]
            .map(turned),
        );
    }
    items.extend([
        context.switch(&words.run_timer, now.accessibility.run_timer, |to, _| {
            to.accessibility.run_timer ^= true
        }),
        explained(&words.model, &all.models[&now.proximity.model], |to, by| {
            to.proximity.model = to.proximity.model.cycled(by)
        }),
        explained(&words.falloff, &all.falloffs[&now.proximity.falloff], |to, by| {
            to.proximity.falloff = to.proximity.falloff.cycled(by)
        }),
        back(context),
    ]);
    items
}

fn terminal(context: &Context) -> [Item; 4] {
    let (all, now) = (&context.content.words, context.settings);
    let (words, running) = (&all.settings, &all.schemes[&Scheme::without_releases(now.run_mode)]);
    [
        choice(&words.run_mode, &running.name, |to, by| to.run_mode = to.run_mode.cycled(by))
            .about(now.keys.spell(Device::Keyboard, &running.about)),
        colour(context).about(&words.colour.about),
        context.switch(&words.ascii, now.display.ascii, |to, _| to.display.ascii ^= true),
        explained(&words.quality, &all.qualities[&now.display.quality], |to, by| {
            to.display.quality = to.display.quality.cycled(by)
        }),
    ]
}

fn colour(context: &Context) -> Item {
    let words = &context.content.words;
    choice(
        &words.settings.colour.label,
        &words.colours[&context.settings.display.colour],
        |to, by| to.display.colour = to.display.colour.cycled(by),
    )
}

pub(super) fn colour_alone(context: &Context) -> Vec<Item> {
    vec![colour(context).about(&context.content.words.title.more_colours.about), back(context)]
}

pub(super) fn accessibility(context: &Context) -> Vec<Item> {
    let (words, now) = (&context.content.words.accessibility, &context.settings.accessibility);
    let Accessibility { vignette, drain, fog, brightness, .. } = now;
    let switch = |words, is_on, change| context.switch(words, is_on, change);
    vec![
        context.dial(&words.vignette, vignette.0, |to, by| {
            to.accessibility.vignette.step(by * COARSE)
        }),
        context.dial(&words.drain, drain.0, |to, by| to.accessibility.drain.step(by * COARSE)),
        context.dial(&words.fog, fog.0, |to, by| to.accessibility.fog.step(by * COARSE)),
        context.dial(&words.brightness, brightness.0, |to, by| {
            to.accessibility.brightness.step(by * FINE)
        }),
        switch(&words.high_contrast, now.high_contrast, |to, _| {
            to.accessibility.high_contrast ^= true
        }),
        explained(&words.palette, &words.palettes[&now.palette], |to, by| {
            to.accessibility.palette = to.accessibility.palette.cycled(by)
        }),
        switch(&words.flash, now.flash, |to, _| to.accessibility.flash ^= true),
        switch(&words.shake, now.shake, |to, _| to.accessibility.shake ^= true),
        switch(&words.noise, now.noise, |to, _| to.accessibility.noise ^= true),
        switch(&words.routine_meter, now.routine_meter, |to, _| {
            to.accessibility.routine_meter ^= true
        }),
        switch(&words.captions, now.captions, |to, _| to.accessibility.captions ^= true),
        back(context),
    ]
}

pub(super) fn assists(context: &Context) -> Vec<Item> {
    let (words, now) = (&context.content.words.assists, &context.settings.accessibility);
    let switch = |words, is_on, change| context.switch(words, is_on, change);
    vec![
        context.dial(&words.speed, now.speed.0, |to, by| to.accessibility.speed.step(by * FINE)),
        switch(&words.no_damage, now.no_damage, |to, _| to.accessibility.no_damage ^= true),
        switch(&words.endless_flow, now.endless_flow, |to, _| {
            to.accessibility.endless_flow ^= true
        }),
        switch(&words.keep_coins, now.keep_coins, |to, _| to.accessibility.keep_coins ^= true),
        back(context),
    ]
}
