//! What a fight leaves in the air for a moment: sparks, bursts, afterimages and the fallen.

use glam::Vec2;

use super::habit::Echoes;
use super::passages::Passage;
use super::{Observer, hud};
use crate::base::colour::Rgb;
use crate::base::geometry::{Bounds, Facing};
use crate::base::scatter::scatter;
use crate::base::units::{Seconds, TILE, Ticks};
use crate::content::Content;
use crate::content::enemies::EnemyPose;
use crate::content::machines::Warmth;
use crate::model::character::{Form, Refusal};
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
            CombatEvent::Hit { at, way, is_heavy } => {
                // A blow that lands has answered them.
                let stale = [
                    Refusal::Shielded,
                    Refusal::Shut,
                    Refusal::TooWarm,
                    Refusal::Guarded,
                    Refusal::Stone,
                ]
                .map(|why| &content.words.refusals[&why]);
                self.news.retain(|(text, _)| !stale.contains(&text));
                let count = dust.sparks.0 / if *is_heavy { 1 } else { 3 };
                self.particles.spray(*at, way.sign(), colours.light, count, dust);
                self.shake = self.shake.max(if *is_heavy { 0.5 } else { 0.0 });
                let feet = *at + Vec2::new(way.sign() * 0.25, 0.75) * TILE;
                let star = Sprite::new(art.impact.get_ref().clone(), Layer::Attack, feet, 0);
                self.effects.add(Sprite { facing: *way, ..star }, Seconds(0.15), 0.0);
            }
            CombatEvent::Drew(at) => self.particles.draw(*at, chest, glow, dust),
            CombatEvent::Deflected(at) => {
                let facing = Facing::of(chest.x - at.x).unwrap_or(Facing::Right);
                self.particles.spray(*at, facing.sign(), content.tuning.cues().cold, 4, dust);
                let feet = *at + Vec2::Y * 0.75 * TILE;
                let arc = Sprite::new(art.clang.get_ref().clone(), Layer::Attack, feet, 0);
                self.effects.add(Sprite { facing, ..arc }, Seconds(0.18), 0.0);
            }
            CombatEvent::Locked | CombatEvent::Unlocked => {
                world
                    .room
                    .bars()
                    .for_each(|bar| self.particles.dust(bar.feet(), dust.sparks.0, dust));
                self.shake = 1.0;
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
            CombatEvent::Slain { kind, at, facing } if !content.enemies[kind].is_boss() => {
                let art = content.enemies[kind].sprites[&EnemyPose::Hurt].clone();
                let (wash, facing) = (Some((Rgb::WHITE, 0.7)), *facing);
                let fallen = Sprite { facing, wash, ..Sprite::new(art, Layer::Attack, *at, 0) };
                self.effects.add(fallen, Seconds(0.5), 2.5 * (at.x - chest.x).signum());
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
            CombatEvent::StruckBy(cause) if world.avatar.health.is_dead() => {
                self.passages
                    .add(Passage::Epitaph(hud::epitaph(cause, content)), &content.tuning.interface);
            }
            CombatEvent::BossWoke => {
                self.passages.drop_if(|passage| matches!(passage, Passage::Epitaph(_)))
            }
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
            MachineEvent::WickLit(at) | MachineEvent::Tripped(at) | MachineEvent::Flashed(at) => {
                self.particles.sparks(*at, machines.live_wire, dust)
            }
            MachineEvent::Dazzled { mirror, lamp } => self.show_dazzle(*mirror, *lamp, content),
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
        self.break_up_wreck(world, content);
        self.show_footfalls(world, content);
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

    fn break_up_wreck(&mut self, world: &World, content: &Content) {
        /// Slower than the limit on flashes.
        const BETWEEN_BURSTS: Ticks = 22;
        let dying = world.room.battle.dying.as_ref().filter(|_| !world.is_frozen());
        let Some((boss, wreck)) = dying.zip(super::battle::wreck(world, content)) else { return };
        let (body, left) = (Bounds::standing(wreck.at, boss.what.kind.size), boss.left);
        if left.is_multiple_of(BETWEEN_BURSTS) {
            let at = body.min
                + body.size() * Vec2::from([0, 1].map(|axis| scatter(14, left as i32, axis)));
            let art = content.combat.art.impact.get_ref().clone();
            self.effects.add(
                Sprite::new(art, Layer::Attack, at + Vec2::Y * TILE * 0.75, 0),
                Seconds(0.15),
                0.0,
            );
            self.particles.sparks(at, content.combat.colours.light, &content.tuning.dust);
            self.shake = self.shake.max(0.5);
        }
    }

    /// Arcs that run out from the feet, as far as the steps are heard.
    fn show_footfalls(&mut self, world: &World, content: &Content) {
        const TIME: Seconds = Seconds(0.4);
        let is_due = world.profile.ticks.is_multiple_of(TIME.ticks().into());
        let Some(range) = is_due.then(|| super::stealth::earshot(world, content)).flatten() else {
            return;
        };
        let (art, feet) = (content.combat.art.footfall.get_ref(), world.avatar.player.at);
        for facing in [Facing::Left, Facing::Right] {
            let arc = Sprite {
                facing,
                opacity: 0.7,
                ..Sprite::new(art.clone(), Layer::Fixture, feet, 0)
            };
            self.effects.add(arc, TIME, facing.sign() * range / TIME.ticks() as f32);
        }
    }
}

fn form_colour(form: Form, content: &Content) -> Rgb {
    match form {
        Form::Light => content.combat.colours.light,
        Form::Shade => content.combat.colours.shade,
    }
}
