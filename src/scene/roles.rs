//! What each piece of the interface is coloured as. A frontend's theme gives each role its colour.

use super::battle::BossBar;
use super::chart::{Plan, Symbol};
use super::exhibit::Exhibit;
use super::insert::{Radial, VerbList};
use super::interface::{Card, Dialogue, Entry, Hud, Menu, Notice};
use crate::base::colour::Rgb;
use crate::model::character::Form;
use crate::model::interface::Spoke;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ColourRole {
    Text,
    Quiet,
    Disabled,
    Accent,
    Failure,
    Thought,
    Fairy,
    Light,
    Shade,
    Health,
    /// The same in every theme.
    Own(Rgb),
    /// Someone's own colour, with this share of the text's mixed in so that it can be read.
    Legible(Rgb, f32),
}

/// How much of the text's colour is in a name.
const IN_A_NAME: f32 = 0.3;

impl Hud {
    pub(crate) fn flow_role(&self) -> ColourRole {
        if self.form == Form::Shade { ColourRole::Shade } else { ColourRole::Light }
    }

    /// News and then captions, a line each.
    pub(crate) fn bulletins(&self) -> impl Iterator<Item = (&String, ColourRole)> {
        let news = self.news.iter().map(|text| (text, ColourRole::Accent));
        news.chain(self.captions.iter().map(|text| (text, ColourRole::Text)))
    }
}

impl Card {
    pub(crate) fn role(&self) -> ColourRole {
        self.colour.map_or(ColourRole::Accent, |own| ColourRole::Legible(own, 1.5 * IN_A_NAME))
    }
}

impl BossBar {
    pub(crate) fn role(&self) -> ColourRole {
        if self.is_guarded { ColourRole::Quiet } else { ColourRole::Health }
    }
}

impl Dialogue {
    pub(crate) fn heading_role(&self) -> ColourRole {
        self.colour.map_or(ColourRole::Accent, |own| ColourRole::Legible(own, IN_A_NAME))
    }
}

impl VerbList {
    pub(crate) fn name_role(&self) -> ColourRole {
        ColourRole::Legible(self.colour, IN_A_NAME)
    }

    pub(crate) fn verb_role(&self, index: usize) -> ColourRole {
        let stands_out = self.selected == Some(index) || self.verbs[index].is_new;
        if stands_out { ColourRole::Text } else { ColourRole::Quiet }
    }
}

impl Radial {
    pub(crate) fn spoke_role(&self, spoke: Spoke) -> ColourRole {
        if self.chosen == Some(spoke) { ColourRole::Accent } else { ColourRole::Text }
    }
}

impl Notice {
    pub(crate) fn role(&self) -> ColourRole {
        if self.is_failure { ColourRole::Failure } else { ColourRole::Accent }
    }
}

impl Menu {
    pub(crate) fn entry_role(&self, index: usize) -> ColourRole {
        match self.entries[index].enabled {
            _ if index == self.selected => ColourRole::Accent,
            true => ColourRole::Text,
            false => ColourRole::Disabled,
        }
    }
}

impl Entry {
    /// Its detail as a page of a book.
    pub(crate) fn paragraphs(&self) -> impl Iterator<Item = (&String, ColourRole)> {
        use ColourRole::{Accent, Quiet, Text};
        // Beside a figure they may be a long list, with no space between them.
        let is_list = matches!(self.exhibit, Some(Exhibit::Figure { .. }));
        let rest = if is_list { [Quiet, Text] } else { [Accent; 2] };
        self.detail.iter().zip([Quiet, Text].into_iter().chain(rest.into_iter().cycle()))
    }
}

impl Plan {
    pub(crate) fn name_role(&self) -> ColourRole {
        match (self.is_chosen, self.has_player) {
            (true, _) => ColourRole::Accent,
            (false, true) => ColourRole::Text,
            (false, false) => ColourRole::Quiet,
        }
    }
}

impl Symbol {
    pub(crate) fn role(self) -> ColourRole {
        match self {
            Self::Player => ColourRole::Text,
            Self::Goal => ColourRole::Accent,
            Self::Lantern => ColourRole::Light,
            Self::Beacon(colour) => ColourRole::Own(colour),
            Self::RuneStone | Self::Unexplored => ColourRole::Fairy,
            Self::Corpse | Self::Locked => ColourRole::Failure,
            Self::Item | Self::Onward => ColourRole::Thought,
            Self::Pin(_) => ColourRole::Shade,
            Self::Door => ColourRole::Quiet,
        }
    }
}
