//! Where the mouse is in play, and what is chosen in the radial.

use glam::Vec2;

use crate::base::named::Named;
use crate::base::units::{TILE, Ticks};
use crate::content::Content;
use crate::input::pointer::{Gesture, Hotspot, Pointer};
use crate::model::interface::Spoke;
use crate::scene::insert::Radial;
use crate::sim::queries::things::target;
use crate::sim::world::World;

#[derive(Default)]
pub struct Mouse {
    /// From the view's corner, while it is in use.
    at: Option<Vec2>,
    /// Over a list it holds the target that the list belongs to.
    is_over_verbs: bool,
    /// Ticks that the player has spent moving since the mouse last did.
    neglected: Ticks,
}

/// Positions are from the view's corner.
pub struct OpenRadial {
    centre: Vec2,
    /// Where the mouse opened it. Nothing is chosen until the mouse has left there.
    pressed_at: Option<Vec2>,
    pub chosen: Option<Spoke>,
}

impl Mouse {
    pub fn at(pointer: Pointer) -> Self {
        Self {
            at: Some(pointer.at),
            is_over_verbs: matches!(pointer.over, Some(Hotspot::Verb(_))),
            neglected: 0,
        }
    }

    /// One that is left alone gives the gaze back to the keys.
    pub fn tick(&mut self, asks_for_target: bool, world: &World, content: &Content) {
        self.neglected +=
            Ticks::from(world.avatar.player.velocity != Vec2::ZERO && self.at.is_some());
        if asks_for_target || self.neglected > content.tuning.cursor.mouse_rest.ticks() {
            *self = Self::default();
        }
    }

    /// `corner` gives the view's.
    pub fn in_room(
        &self,
        corner: impl FnOnce() -> Vec2,
        world: &World,
        content: &Content,
    ) -> Option<Vec2> {
        let held = self.is_over_verbs.then(|| target(world, content)).flatten();
        held.map(|target| target.bounds().centre()).or_else(|| self.at.map(|at| at + corner()))
    }
}

impl OpenRadial {
    /// Where it was `pressed_at`, or else above the player, and whole within the view.
    pub fn new(pressed_at: Option<Vec2>, player: Vec2, view_size: Vec2) -> Self {
        // Room for the labels of the side spokes.
        let margin = (Radial::RADIUS + Vec2::new(2.5, 1.3) * TILE).min(view_size / 2.0);
        let centre = pressed_at.unwrap_or(player - Vec2::Y * 4.5 * TILE);
        Self { centre: centre.clamp(margin, view_size - margin), pressed_at, chosen: None }
    }

    pub fn describe(&self, corner: Vec2, content: &Content) -> Radial {
        let labelled = |spoke: &Spoke| (*spoke, content.words.spokes[spoke].to_string());
        Radial {
            at: corner + self.centre,
            spokes: Spoke::ALL.iter().map(labelled).collect(),
            chosen: self.chosen,
        }
    }

    pub fn spoke_under(&mut self, pointer: Pointer) -> Option<Spoke> {
        const DEAD_ZONE: f32 = 0.7 * TILE;
        self.pressed_at.take_if(|pressed| {
            pressed.distance(pointer.at) > DEAD_ZONE || pointer.gesture == Gesture::Click
        });
        let offset = pointer.at - self.centre;
        let nearest = Spoke::ALL
            .iter()
            .copied()
            .max_by(|a, b| a.way().dot(offset).total_cmp(&b.way().dot(offset)));
        nearest.filter(|_| self.pressed_at.is_none() && offset.length() > DEAD_ZONE)
    }
}
