//! What a fight leaves in the air for a moment: sparks, bursts, afterimages and the fallen.

use glam::Vec2;

use super::habit::Echoes;
use super::{Observer, hud};
use crate::base::colour::Rgb;
use crate::base::geometry::Facing;
use crate::base::units::{Seconds, TILE, Ticks};
use crate::content::Content;
use crate::content::enemies::EnemyPose;
use crate::content::machines::Warmth;
use crate::model::character::Form;
use crate::scene::{Layer, Sprite};
use crate::sim::events::{CombatEvent, MachineEvent};
use crate::sim::player::fighter::Act;
use crate::sim::world::World;

#[derive(Clone, Debug, Default)]
pub struct Effects {
    /// Each with how long it lasts, and how fast it slides in px a tick.
    fading: Vec<(Sprite, Ticks, f32)>,
    echoes: Echoes,
}

impl Effects {
    fn add(&mut self, sprite: Sprite, time: Seconds, slide: f32) {
        self.fading.push((Sprite { age: 0, ..sprite }, time.ticks(), slide));
    }

    pub fn sprites(&self, content: &Content) -> impl Iterator<Item = Sprite> {
        let fading = self.fading.iter().map(|(sprite, lasts, slide)| Sprite {
            at: sprite.at + Vec2::X * slide * sprite.age as f32,
            opacity: sprite.opacity * (2.0 - 2.0 * sprite.age as f32 / *lasts as f32).min(1.0),
            ..sprite.clone()
        });
        fading.chain(self.echoes.sprites(content))
    }
}

impl Observer {
    pub(super) fn show_combat_event(
        &mut self,
        event: &CombatEvent,
        world: &World,
        content: &Content,
    ) {
        const BRIEF: Seconds = Seconds(0.2);
        let (art, colours, dust) =
            (&content.combat.art, &content.combat.colours, &content.tuning.dust);
        let chest = world.avatar.player.at - Vec2::Y * TILE * 0.75;
        let glow = form_colour(world.avatar.form, content);
        match event {
            CombatEvent::Hit(at) => self.particles.chips(*at, colours.light, dust),
            CombatEvent::Deflected(at) => {
                self.particles.chips(*at, content.tuning.cues().cold, dust)
            }
            CombatEvent::Paid(at) => {
                self.particles.sparks(*at - Vec2::Y * TILE / 2.0, colours.coin, dust)
            }
            CombatEvent::Tethered(at) => (0..=10)
                .for_each(|n| self.particles.trail(chest.lerp(*at, n as f32 / 10.0), glow, dust)),
            CombatEvent::Slammed(at) | CombatEvent::Thudded(at) => {
                self.shake = f32::from(world.avatar.attention.sees(*at - Vec2::Y)).max(self.shake);
                self.particles.dust(*at, dust.sparks.0, dust);
                for facing in [Facing::Left, Facing::Right] {
                    let wave = Sprite::new(art.shockwave.get_ref().clone(), Layer::Attack, *at, 0);
                    self.effects.add(Sprite { facing, ..wave }, BRIEF, facing.sign() * 5.0);
                }
            }
            CombatEvent::Burst(at) => {
                let feet = *at + Vec2::Y * 1.5 * TILE;
                self.effects.add(
                    Sprite::new(art.burst.get_ref().clone(), Layer::Attack, feet, 0),
                    BRIEF,
                    0.0,
                );
            }
            CombatEvent::Slain { kind, at, facing } => {
                let kind = &content.enemies[kind];
                let fallen =
                    Sprite::new(kind.sprites[&EnemyPose::Hurt].clone(), Layer::Attack, *at, 0);
                let time = Seconds(if kind.is_boss() { 2.0 } else { 0.35 });
                self.effects.add(
                    Sprite { facing: *facing, wash: Some((Rgb::WHITE, 0.7)), ..fallen },
                    time,
                    0.0,
                );
            }
            CombatEvent::Crumbled(at) => {
                self.particles.dust(*at, dust.landing_puffs.0, dust);
                self.fog.stir();
            }
            CombatEvent::ChangedForm => {
                self.particles.chips(chest, glow, dust);
                self.fog.stir();
            }
            CombatEvent::Healed
            | CombatEvent::Drank
            | CombatEvent::Warded
            | CombatEvent::TookJar => self.particles.sparks(chest, glow, dust),
            CombatEvent::Summoned(at) => self.particles.dust(*at, dust.sparks.0, dust),
            CombatEvent::PhaseBegan => self.shake = 1.0,
            CombatEvent::BossFell => (self.flash, self.shake) = (1.0, 1.0),
            _ => {}
        }
        if let Some(card) = hud::prize(event, content) {
            self.particles.sparks(chest, colours.light, dust);
            self.show_card(card, content);
        }
    }

    pub(super) fn show_machine_event(
        &mut self,
        event: &MachineEvent,
        world: &World,
        content: &Content,
    ) {
        let (machines, dust) = (&content.tuning.machines, &content.tuning.dust);
        match event {
            MachineEvent::Rang(at) | MachineEvent::Rebounded(at) => {
                self.particles.chips(*at, machines.live_wire, dust)
            }
            MachineEvent::Splashed(at) => self.particles.chips(*at, machines.water_colour, dust),
            MachineEvent::Sprang => {
                self.particles.dust(world.avatar.player.at, dust.landing_puffs.0, dust)
            }
            MachineEvent::Wore(piece, warmth) => {
                let (cues, words) = (content.tuning.cues(), &content.words.news);
                let (colour, text) = match (warmth, world.is_rehearsing()) {
                    (Warmth::Warm, false) => (cues.warm, &words.warmed),
                    (Warmth::Warm, true) => (cues.warm, &words.warmed_in_rehearsal),
                    (Warmth::Cold, false) => (cues.cold, &words.worn_away),
                    (Warmth::Cold, true) => (cues.cold, &words.worn_in_rehearsal),
                };
                super::battle::along(*piece, TILE)
                    .for_each(|at| self.particles.chips(at.with_y(piece.min.y), colour, dust));
                self.tell(text.clone(), content);
            }
            MachineEvent::Crumbled(ledge) => super::battle::along(*ledge, TILE).for_each(|at| {
                self.particles.dust(at - Vec2::Y * TILE / 2.0, dust.landing_puffs.0 / 2, dust)
            }),
            _ => {}
        }
    }

    pub(super) fn tick_effects(&mut self, world: &World, content: &Content) {
        let glow = form_colour(world.avatar.form, content);
        self.effects.fading.retain_mut(|(sprite, lasts, _)| {
            sprite.age += 1;
            sprite.age < u64::from(*lasts)
        });
        let player = self.player(world, 0.0, content);
        let is_striding =
            world.avatar.stride.is_on(&content.tuning) && world.avatar.player.velocity.x != 0.0;
        match world.avatar.fighter.act() {
            Some(Act::Dash | Act::Slam) if world.profile.ticks.is_multiple_of(3) => {
                let echo = Sprite {
                    layer: Layer::Thing,
                    opacity: 0.45,
                    wash: Some((glow, 1.0)),
                    ..player.clone()
                };
                self.effects.add(echo, Seconds(0.16), 0.0);
            }
            Some(Act::Heal) if world.profile.ticks.is_multiple_of(5) => self.particles.chips(
                world.avatar.player.at - Vec2::Y * TILE,
                glow,
                &content.tuning.dust,
            ),
            None if is_striding && world.profile.ticks.is_multiple_of(3) => {
                let wash = Some((content.tuning.cues().warm, 1.0));
                let streak = Sprite { layer: Layer::Thing, opacity: 0.3, wash, ..player.clone() };
                self.effects.add(streak, Seconds(0.2), 0.0);
            }
            _ => {}
        }
        self.effects.echoes.tick(player, world, content);
    }
}

fn form_colour(form: Form, content: &Content) -> Rgb {
    match form {
        Form::Light => content.combat.colours.light,
        Form::Shade => content.combat.colours.shade,
    }
}
