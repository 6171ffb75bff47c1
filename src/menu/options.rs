//! The Settings and Controls pages.

use super::pages::back;
use super::{Command, Context, Effect, Item, Page};
use crate::base::named::Named;
use crate::base::text::Text;
use crate::content::words::Labelled;
use crate::input::action::Action;
use crate::input::controls::Scheme;
use crate::scene::interface::Value;
use crate::settings::Settings;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Setting {
    RunMode,
    Colour,
    Ascii,
    Flash,
    Model,
    Falloff,
}

impl Setting {
    pub fn change(self, settings: &mut Settings, by: i32) {
        let Settings { display, run_mode, flash, proximity, .. } = settings;
        match self {
            Self::RunMode => *run_mode = run_mode.cycled(by),
            Self::Colour => display.colour = display.colour.cycled(by),
            Self::Ascii => display.ascii ^= true,
            Self::Flash => *flash ^= true,
            Self::Model => proximity.model = proximity.model.cycled(by),
            Self::Falloff => proximity.falloff = proximity.falloff.cycled(by),
        }
    }
}

pub(super) fn settings(context: &Context) -> Vec<Item> {
    let (all, settings) = (&context.content.words, context.settings);
    let words = &all.settings;
    let choice = |setting, label: &Text, value: &Text| {
        Item::new(label, Effect::Adjust(setting)).value(Value::Choice(value.to_string()))
    };
    let explained =
        |setting, words: &Labelled, value| choice(setting, &words.label, value).about(&words.about);
    let switch = |on: bool| if on { &words.on } else { &words.off };
    let running = &all.schemes[&Scheme::without_releases(settings.run_mode)];
    vec![
        Item::new(&all.controls.title, Effect::Open(Page::Controls { rebinding: None })),
        choice(Setting::RunMode, &words.run_mode, &running.name)
            .about(settings.keys.spell(&running.about)),
        explained(Setting::Colour, &words.colour, &all.colours[&settings.display.colour]),
        explained(Setting::Ascii, &words.ascii, switch(settings.display.ascii)),
        explained(Setting::Flash, &words.flash, switch(settings.flash)),
        explained(Setting::Model, &words.model, &all.models[&settings.proximity.model]),
        explained(Setting::Falloff, &words.falloff, &all.falloffs[&settings.proximity.falloff]),
        back(context),
    ]
}

pub(super) fn controls(rebinding: Option<Action>, context: &Context) -> Vec<Item> {
    let (words, keys) = (&context.content.words, &context.settings.keys);
    let scheme = keys.spell(&words.schemes[&context.scheme].about);
    let item = |action: &Action| {
        let labels: Vec<String> = keys.keys(*action).iter().map(|key| key.label()).collect();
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
