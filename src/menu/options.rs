//! The Settings and Controls pages.

use std::fmt::Display;

use super::pages::back;
use super::{Command, Context, Effect, Item, Page};
use crate::base::named::Named;
use crate::base::text::Text;
use crate::content::words::Labelled;
use crate::input::Feature;
use crate::input::action::Action;
use crate::input::controls::Scheme;
use crate::input::key::{Device, Key};
use crate::scene::interface::Value;
use crate::settings::Settings;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Setting {
    RunMode,
    Colour,
    Ascii,
    Quality,
    Fullscreen,
    Music,
    Ambience,
    Effects,
    Flash,
    Model,
    Falloff,
}

impl Setting {
    pub fn change(self, settings: &mut Settings, by: i32) {
        let Settings { display, fullscreen, volumes, run_mode, flash, proximity, .. } = settings;
        match self {
            Self::RunMode => *run_mode = run_mode.cycled(by),
            Self::Colour => display.colour = display.colour.cycled(by),
            Self::Ascii => display.ascii ^= true,
            Self::Quality => display.quality = display.quality.cycled(by),
            Self::Fullscreen => *fullscreen ^= true,
            Self::Music => volumes.music = volumes.music.stepped(by),
            Self::Ambience => volumes.ambience = volumes.ambience.stepped(by),
            Self::Effects => volumes.effects = volumes.effects.stepped(by),
            Self::Flash => *flash ^= true,
            Self::Model => proximity.model = proximity.model.cycled(by),
            Self::Falloff => proximity.falloff = proximity.falloff.cycled(by),
        }
    }
}

pub(super) fn settings(context: &Context) -> Vec<Item> {
    let (all, settings) = (&context.content.words, context.settings);
    let words = &all.settings;
    let choice = |setting, label: &Text, value: &dyn Display| {
        Item::new(label, Effect::Adjust(setting)).value(Value::Choice(value.to_string()))
    };
    let explained = |setting, words: &Labelled, value: &dyn Display| {
        choice(setting, &words.label, value).about(&words.about)
    };
    let switch = |on: bool| if on { &words.on } else { &words.off };
    let mut items =
        vec![Item::new(&all.controls.title, Effect::Open(Page::Controls { rebinding: None }))];
    if context.features.contains(&Feature::Window) {
        items.push(explained(Setting::Fullscreen, &words.fullscreen, switch(settings.fullscreen)));
    } else {
        let running = &all.schemes[&Scheme::without_releases(settings.run_mode)];
        items.extend([
            choice(Setting::RunMode, &words.run_mode, &running.name)
                .about(settings.keys.spell(Device::Keyboard, &running.about)),
            explained(Setting::Colour, &words.colour, &all.colours[&settings.display.colour]),
            explained(Setting::Ascii, &words.ascii, switch(settings.display.ascii)),
            explained(Setting::Quality, &words.quality, &all.qualities[&settings.display.quality]),
        ]);
    }
    if context.features.contains(&Feature::Sound) {
        items.extend([
            choice(Setting::Music, &words.music, &settings.volumes.music.0),
            choice(Setting::Ambience, &words.ambience, &settings.volumes.ambience.0),
            choice(Setting::Effects, &words.effects, &settings.volumes.effects.0),
        ]);
    }
    items.extend([
        explained(Setting::Flash, &words.flash, switch(settings.flash)),
        explained(Setting::Model, &words.model, &all.models[&settings.proximity.model]),
        explained(Setting::Falloff, &words.falloff, &all.falloffs[&settings.proximity.falloff]),
        back(context),
    ]);
    items
}

/// It lists the keys of whichever device the player is using.
pub(super) fn controls(rebinding: Option<Action>, context: &Context) -> Vec<Item> {
    let (words, keys) = (&context.content.words, &context.settings.keys);
    let device = context.scheme.device();
    let scheme = keys.spell(device, &words.schemes[&context.scheme].about);
    let item = |action: &Action| {
        let labels: Vec<String> = keys.keys_on(device, *action).map(Key::label).collect();
        let value = match rebinding == Some(*action) {
            true => words.controls.press_a_key.to_string(),
            false => labels.join("  "),
        };
        Item::new(&words.actions[action], Effect::AskForKey(*action))
            .value(Value::Plain(value))
            .about(&scheme)
    };
    let reset = Item::new(&words.controls.reset, Effect::Do(Command::ResetKeys));
    Action::ALL.iter().map(item).chain([reset, back(context)]).collect()
}
