//! The player's other selves: ghosts, the double, and whoever waits at the clock in a rehearsal.

use glam::Vec2;

use super::Observer;
use crate::base::colour::Rgb;
use crate::base::geometry::{Bounds, smoothstep};
use crate::base::units::TILE;
use crate::content::Content;
use crate::content::game_file::Pose;
use crate::content::machines::MachineKind;
use crate::scene::grade::Grade;
use crate::scene::{Layer, Sprite};
use crate::sim::ghosts::playback::Ghost;
use crate::sim::world::World;

impl Observer {
    pub(super) fn ghosts(
        &self,
        world: &World,
        grade: &Grade,
        lag: f32,
        content: &Content,
    ) -> Vec<Sprite> {
        let (tuning, variations) = (&content.tuning.ghosts, &content.tuning.variations);
        let (room, runs) = (&world.room.layout, &world.memory().runs);
        let mut ghosts = self.playback.ghosts(runs, lag, room.terrain(), tuning);
        // The double is the ghost of its own run, and others would be taken for it.
        ghosts.retain(|ghost| !(world.room.has_rehearsed && ghost.run + 1 == runs.len()));
        let hush =
            if world.is_rehearsing() || world.room.is_double_performing() { 0.4 } else { 1.0 };
        let sprite = |ghost: &Ghost| {
            let distance = ghost.at.distance(world.avatar.player.at);
            let nearness = 1.0 - smoothstep(tuning.fade_from.px(), tuning.fade_to.px(), distance);
            let together =
                ghosts.iter().filter(|other| other.at.distance(ghost.at) < variations.overlap_px.0);
            let overlap = 1.0 + variations.overlap_glow.0 * (together.count() - 1) as f32;
            let tunnel = (grade.vignette / variations.inversion_full.0).min(1.0)
                * (1.0 - grade.outside_tunnel(ghost.at));
            let inversion = if room.inverted { tunnel } else { 1.0 };
            let authored = room.authored_runs.iter().find(|each| each.run == runs[ghost.run]);
            let (art, colour) =
                match authored.and_then(|each| content.game.walkers.get(each.by.as_ref()?)) {
                    Some(walker) => (walker.sprite(ghost.pose), walker.colour),
                    None => (
                        content.game.background(&world.profile.background).sprite(ghost.pose),
                        tuning.colour,
                    ),
                };
            Sprite {
                facing: ghost.facing,
                opacity: (tuning.opacity.0
                    * ghost.presence
                    * nearness
                    * overlap
                    * inversion
                    * short_of_gates(ghost.at, world)
                    * hush)
                    .min(1.0),
                tint: Some(colour),
                keeps_colour: self.afterimage,
                ..Sprite::new(art, Layer::Ghost, ghost.at, ghost.age)
            }
        };
        ghosts.iter().map(sprite).filter(|sprite| sprite.opacity > 0.0).collect()
    }
}

/// A ghost would seem to show that a shut gate can be passed, so it fades out before one.
fn short_of_gates(ghost: Vec2, world: &World) -> f32 {
    let [ghost, player] = [ghost, world.avatar.player.at].map(|feet| feet - Vec2::Y * TILE / 2.0);
    let is_gate =
        |index: usize| matches!(world.room.layout.machines[index].kind, MachineKind::Shutter);
    let gates = world.room.space.surfaces.iter().filter(|each| each.machine.is_some_and(is_gate));
    let share = |gate: Bounds| {
        let steps = (ghost.distance(player) / (TILE / 4.0)).ceil().max(1.0);
        let is_between = gate.overlaps(Bounds::between(ghost, player).grown(Vec2::ONE))
            && (0..steps as u32).any(|step| gate.contains(ghost.lerp(player, step as f32 / steps)));
        let away = ghost.distance(ghost.clamp(gate.min, gate.max));
        if is_between { 0.0 } else { smoothstep(0.0, 1.5 * TILE, away) }
    };
    gates.map(|gate| share(gate.bounds)).fold(1.0, f32::min)
}

/// A rehearsing player has the double's colour, and leaves a dimmer self at the clock.
pub fn stand_ins(world: &World, lag: f32, content: &Content) -> Vec<Sprite> {
    let (poses, colour) =
        (content.game.background(&world.profile.background), content.tuning.rehearsal.colour);
    let waiting = world.before_rehearsal.iter().map(|before| Sprite {
        facing: before.avatar.player.facing,
        wash: Some((Rgb::BLACK, 0.35)),
        ..Sprite::new(poses.sprite(Pose::Idle), Layer::Person, before.avatar.player.at, 0)
    });
    let mut sprites: Vec<Sprite> = waiting.collect();
    if let Some(double) = &world.room.double {
        let (beat, at) = (double.beat(), double.at.lerp(double.was_at, lag));
        let age = if double.is_finished() { 0 } else { double.pose_age() };
        let sprite =
            |art, layer, at| Sprite { facing: beat.facing, ..Sprite::new(art, layer, at, age) };
        let wash = Some((colour, content.tuning.rehearsal.wash.0));
        // Like a beacon, it is never lost in the dark.
        sprites.push(Sprite { wash, ..sprite(poses.sprite(beat.pose), Layer::Beacon, at) });
        if beat.pose == Pose::Strike && !double.is_finished() {
            let ahead = content.combat.strike.size.px().x / 2.0 + TILE / 4.0;
            let at = at + Vec2::X * beat.facing.sign() * ahead;
            sprites.push(Sprite {
                wash,
                ..sprite(content.combat.art.slash.get_ref().clone(), Layer::Attack, at)
            });
        }
    }
    sprites
}
