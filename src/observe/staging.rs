//! How a scene looks: where the camera goes, who walks in it, and the vision that shows a move.

use glam::Vec2;

use super::Observer;
use super::landing::is_airborne;
use crate::base::geometry::{Facing, approach, smoothstep};
use crate::base::ids::TopicId;
use crate::base::units::{TILE, Tiles};
use crate::content::Content;
use crate::content::cutscene::{Actor, Demonstration};
use crate::model::character::Stance;
use crate::scene::interface::Letterbox;
use crate::scene::{Layer, Sprite};
use crate::sim::state::Staging;
use crate::sim::world::World;

const FAR: f32 = 9.0 * TILE;

#[derive(Clone, Debug, Default)]
pub struct Direction {
    /// How far the view has gone into a scene, from 0 to 1.
    depth: f32,
    /// The middle of the view, and how far it has turned there from the player.
    pub look: Vec2,
    turned: f32,
    /// Where it was looking as this beat began.
    panned_from: Vec2,
    /// Whether the latest scene has had a vision.
    pub has_shown: bool,
    /// A copy of the game, in which a move is being shown.
    pub vision: Option<Box<(World, Observer)>>,
}

impl Direction {
    pub fn depth(&self) -> f32 {
        smoothstep(0.0, 1.0, self.depth)
    }

    pub fn turned(&self) -> f32 {
        smoothstep(0.0, 1.0, self.turned)
    }

    fn pan(&mut self, staging: &Staging, content: &Content) {
        let beat = staging.beat(content);
        let Some(target) = beat.look.map(|at| staging.place(at)) else { return };
        if staging.beat_age == 0 {
            self.panned_from = if self.turned == 0.0 { target } else { self.look };
        }
        let share = (staging.beat_age + 1) as f32 / beat.time.ticks() as f32;
        self.look = self.panned_from.lerp(target, smoothstep(0.0, 1.0, share));
        self.turned = self.turned.max(share);
    }
}

impl Observer {
    pub(super) fn direct(&mut self, world: &World, content: &Content) {
        let (direction, step) =
            (&mut self.direction, content.tuning.interface.scene_ease.per_tick());
        direction.depth = approach(direction.depth, f32::from(world.staging.is_some()), step);
        match &world.staging {
            Some(staging) => direction.pan(staging, content),
            // From far off it cuts back, since so fast a pan would flicker.
            None if direction.turned > 0.0
                && direction.look.distance(world.avatar.player.at) > FAR =>
            {
                (direction.turned, self.fade) = (0.0, 1.0)
            }
            None => {
                let has_to_land = is_airborne(world, &content.tuning);
                let haste = if has_to_land { content.tuning.camera.leap_haste.0 } else { 1 };
                direction.turned = approach(direction.turned, 0.0, haste as f32 * step)
            }
        }
        let shown =
            world.staging.as_ref().and_then(|own| Some((own, own.beat(content).show.as_ref()?)));
        let earlier = self.direction.vision.take();
        let Some((staging, show)) = shown else {
            self.fade = if earlier.is_some() { 1.0 } else { self.fade };
            return;
        };
        let mut vision = earlier
            .filter(|_| staging.beat_age > 0)
            .unwrap_or_else(|| vision_of(staging, show, world, content));
        let (copy, watcher) = &mut *vision;
        copy.tick(show.actions_at(staging.beat_age), content);
        copy.take_events().iter().for_each(|event| watcher.react(event, copy, content));
        watcher.tick(copy, content);
        watcher.direction.depth = 1.0;
        (self.direction.vision, self.direction.has_shown) = (Some(vision), true);
    }

    pub(super) fn letterbox(
        &self,
        world: &World,
        spell: impl Fn(&String) -> String,
        content: &Content,
    ) -> Option<Letterbox> {
        let staging = world.staging.as_ref()?;
        // Words stay until a later beat has others.
        let beats = &staging.scene(content).beats.get_ref()[..=staging.beat];
        let spoken = beats.iter().rfind(|beat| beat.title.is_some() || beat.text.is_some());
        let [title, text] =
            spoken.map_or([None; 2], |beat| [beat.title.as_ref(), beat.text.as_ref()]).map(
                |words| words.map(|words| spell(&words.get_ref().to_string())).unwrap_or_default(),
            );
        let may_skip = staging.age >= content.tuning.interface.scene_grace.ticks();
        let hint = if may_skip { content.words.fight.skip.to_string() } else { String::new() };
        Some(Letterbox { share: self.direction.depth(), title, text, hint })
    }
}

fn vision_of(
    staging: &Staging,
    show: &Demonstration,
    world: &World,
    content: &Content,
) -> Box<(World, Observer)> {
    let mut copy = world.clone();
    let state = copy.edit();
    (state.staging, state.rules.plays_scenes, state.room.battle.is_truce) = (None, false, true);
    let player = &mut state.avatar.player;
    (player.facing, player.chosen_stance) = (show.facing.unwrap_or(Facing::Right), Stance::Walk);
    state.avatar.move_to(staging.place(show.at), &state.room.space, &content.tuning);
    state.avatar.fairy.rejoin(&state.avatar.player, &content.tuning.fairy);
    state.avatar.refresh(state.profile.capacity(content));
    let watcher = Observer { fade: 1.0, is_vision: true, ..Observer::new(&copy, content) };
    Box::new((copy, watcher))
}

/// Whether a scene has somebody or something off the stage, to play it by an actor.
pub fn hides(id: &TopicId, world: &World, content: &Content) -> bool {
    let hidden = world.staging.iter().flat_map(|staging| &staging.scene(content).hides);
    hidden.into_iter().any(|each| each.get_ref() == id)
}

pub fn actors(world: &World, content: &Content) -> Vec<Sprite> {
    let Some(staging) = &world.staging else { return Vec::new() };
    let beat = staging.beat(content);
    let share = staging.beat_age as f32 / beat.time.ticks() as f32;
    let sprite = |actor: &Actor| {
        let [from, to] = [actor.at, actor.to.unwrap_or(actor.at)].map(|at| staging.place(at));
        let rise = actor.arc.map_or(0.0, Tiles::px) * 4.0 * share * (1.0 - share);
        let at = from.lerp(to, share) - Vec2::Y * rise;
        Sprite {
            facing: actor.facing.or(Facing::of(to.x - from.x)).unwrap_or(Facing::Right),
            ..Sprite::new(actor.art.get_ref().clone(), Layer::Enemy, at, staging.age.into())
        }
    };
    beat.actors.iter().map(sprite).collect()
}
