//! Why a step of a script would do nothing.

use crate::base::named::Named;
use crate::menu::Menus;
use crate::model::action::Action;
use crate::model::gear::Ability;
use crate::model::interface::MenuInput;
use crate::scenario::script::ScriptCue;
use crate::scenario::step::Choice;
use crate::sim::story::orders::{IN_DIALOGUE, NO_DIALOGUE, Order, hindrance_to};
use crate::sim::world::World;

/// What has the keys in place of the world.
#[derive(Clone, Copy)]
pub struct Open<'a> {
    pub menus: &'a Menus,
    pub radial: bool,
}

pub fn why_idle(cue: &ScriptCue, world: &World, open: Open) -> Option<&'static str> {
    let is_talking = world.profile.story.is_talking();
    match cue {
        ScriptCue::Choose(Choice::Verb(_)) => hindrance_to(world, Order::Verb(0)),
        ScriptCue::Choose(Choice::Order(order)) => hindrance_to(world, *order),
        ScriptCue::Choose(Choice::Read) => (!is_talking).then_some(NO_DIALOGUE),
        ScriptCue::Choose(Choice::Reply(_)) => None,
        ScriptCue::Menu(_) => (!open.menus.is_open() && !open.radial && !is_talking)
            .then_some("no menu or dialogue is open"),
        ScriptCue::Tick(actions) => {
            let mut pressed =
                Action::ALL.iter().copied().filter(|action| actions.presses(*action)).peekable();
            pressed.peek()?;
            if open.menus.is_open() {
                return pressed.all(|action| !open.menus.heeds(action)).then_some("a menu is open");
            }
            if is_talking && !open.radial {
                return (!pressed.any(steers_a_dialogue)).then_some(IN_DIALOGUE);
            }
            let lacks = |action| {
                Ability::for_action(action).is_some_and(|needed| !world.profile.kit.can(needed))
            };
            pressed.all(lacks).then_some("the player has not got that ability")
        }
    }
}

fn steers_a_dialogue(action: Action) -> bool {
    matches!(action, Action::Pause | Action::Journal | Action::NextVerb)
        || matches!(
            MenuInput::of_action(action),
            Some(MenuInput::Up | MenuInput::Down | MenuInput::Confirm)
        )
}
