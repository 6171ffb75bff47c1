//! The credits: a tour of the city as this game has left it, with its own ghosts.

use super::Session;
use crate::base::units::{Seconds, Ticks};
use crate::content::Content;
use crate::content::story::Credit;
use crate::menu::credits;
use crate::model::interface::MenuInput;
use crate::observe::Observer;
use crate::world::{Event, Place, World};

/// What stands behind one card. It is a copy, so that nothing is changed by being shown.
pub struct Tour {
    pub world: World,
    pub observer: Observer,
    card: usize,
    age: Ticks,
}

impl Tour {
    fn of(card: usize, credit: &Credit, played: &World, content: &Content) -> Self {
        let mut world = played.clone();
        world.clock.hold_at(credit.time);
        world.story.insert_off = true;
        world
            .begin_at(&Place::new(credit.room.get_ref().clone(), credit.at.tiles_to_px()), content);
        world.battle.enemies.clear();
        let mut observer = Observer::new(&world, content);
        observer.react(&Event::EnteredRoom, &world, content);
        Self { world, observer, card, age: 0 }
    }
}

impl Session {
    /// Someone who was turning the last pages quickly should not turn the title too.
    pub(super) fn credits_have_just_begun(&self) -> bool {
        const MOMENT: Seconds = Seconds(1.5);
        self.menus.credit() == Some(0)
            && self.tour.as_ref().is_none_or(|tour| tour.age < MOMENT.ticks())
    }

    pub(super) fn roll_credits(&mut self) {
        let Some(card) = self.menus.credit() else { return self.tour = None };
        let content = self.content.clone();
        let cards = credits::cards(&self.world, &content);
        let Some(credit) = cards.get(card) else {
            return self.menus.turn_credits(MenuInput::Back, 0);
        };
        let kept = self.tour.take().filter(|tour| tour.card == card);
        let tour =
            self.tour.insert(kept.unwrap_or_else(|| Tour::of(card, credit, &self.world, &content)));
        tour.age += 1;
        tour.world.ticks += 1;
        tour.observer.tick(&tour.world, &content);
        if tour.age == content.tuning.interface.credit_time.ticks() {
            self.menus.turn_credits(MenuInput::Right, cards.len());
        }
    }
}
