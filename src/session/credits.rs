//! The credits: a tour of the city as this game has left it, with its own ghosts.

use crate::base::units::{Seconds, Ticks};
use crate::content::Content;
use crate::content::story::Credit;
use crate::menu::{Menus, credits};
use crate::model::interface::MenuInput;
use crate::observe::Observer;
use crate::sim::events::Event;
use crate::sim::world::World;

/// What stands behind one card. It is a copy, so that nothing is changed by being shown.
pub struct Tour {
    pub world: World,
    pub observer: Observer,
    card: usize,
    age: Ticks,
}

impl Tour {
    /// One tick of whichever card the menus are showing.
    pub fn roll(
        before: Option<Self>,
        menus: &mut Menus,
        played: &World,
        content: &Content,
    ) -> Option<Self> {
        let (card, cards) = menus.credit().map(|card| (card, credits::cards(played, content)))?;
        let Some(credit) = cards.get(card) else {
            menus.turn_credits(MenuInput::Back, 0);
            return None;
        };
        let kept = before.filter(|tour| tour.card == card);
        let mut tour = kept.unwrap_or_else(|| Self::of(card, credit, played, content));
        tour.age += 1;
        tour.world.edit().profile.ticks += 1;
        tour.observer.tick(&tour.world, content);
        if tour.age == content.tuning.interface.credit_time.ticks() {
            menus.turn_credits(MenuInput::Right, cards.len());
        }
        Some(tour)
    }

    /// Someone who was turning the last pages quickly should not turn the title too.
    pub fn has_just_begun(tour: Option<&Self>, menus: &Menus) -> bool {
        const MOMENT: Seconds = Seconds(1.5);
        menus.credit() == Some(0) && tour.is_none_or(|tour| tour.age < MOMENT.ticks())
    }

    fn of(card: usize, credit: &Credit, played: &World, content: &Content) -> Self {
        let mut world = played.clone();
        world.edit().profile.clock.hold_at(credit.time);
        world.edit().profile.story.insert_off = true;
        if let Ok(room) = content.room(credit.room.get_ref()) {
            world.begin_at(room, credit.at.tiles_to_px(), content);
        }
        world.edit().room.battle.enemies.clear();
        let mut observer = Observer::new(&world, content);
        observer.react(&Event::EnteredRoom, &world, content);
        Self { world, observer, card, age: 0 }
    }
}
