//! The lamplighter's fairy, who hovers at the back of the player's head, leads the
//! way and keeps watch over the corpse.

use std::sync::Arc;

use glam::Vec2;

use super::body::Player;
use crate::base::geometry::{approach, sway};
use crate::base::ids::{MarkId, RoomId};
use crate::base::units::{TICK, TILE, Ticks};
use crate::content::tuning::{FairyTuning, Interface};
use crate::model::character::Stance;

#[derive(Clone, Debug, Default)]
pub struct Fairy {
    pub at: Vec2,
    pub errand: Option<Errand>,
    /// Until she may speak unasked.
    pub hush: Ticks,
    /// What she said last may be cut short by a warning.
    pub is_chatting: bool,
    pub unfinished: Option<Unfinished>,
    /// While she is steered: the way that she last flew, if she has, and the index of the ring
    /// that she is at.
    pub heading: Option<Vec2>,
    pub ring: Option<usize>,
}

/// A remark that is not yet half read.
#[derive(Clone, Debug)]
pub struct Unfinished {
    pub id: MarkId,
    pub room: RoomId,
    pub left: Ticks,
}

/// The way that she is leading along.
#[derive(Clone, Debug)]
pub struct Errand {
    /// Each is about a tile from the last.
    points: Arc<[Vec2]>,
    /// How many of them the player has passed, and she has.
    followed: usize,
    flown: f32,
    left: Ticks,
}

impl Errand {
    pub fn along(points: &[Vec2], tuning: &FairyTuning) -> Self {
        Self { points: points.into(), followed: 0, flown: 0.0, left: tuning.errand_time.ticks() }
    }

    /// From the player onward.
    pub fn ahead(&self) -> &[Vec2] {
        &self.points[self.followed..]
    }

    /// Returns where she is now, until the time is up or the player has come to the end.
    fn tick(&mut self, player: Vec2, tuning: &FairyTuning) -> Option<Vec2> {
        let (last, reach) = (self.points.len() - 1, tuning.errand_reach.0);
        self.left = self.left.checked_sub(1)?;
        let near = self.followed..=(self.followed + 2 * reach as usize).min(last);
        let is_passed = |index: &usize| self.points[*index].distance(player) < 2.0 * TILE;
        self.followed = near.rev().find(is_passed).unwrap_or(self.followed);
        let wanted = (self.followed as f32 + reach).min(last as f32);
        self.flown =
            approach(self.flown, wanted, tuning.errand_speed.px_per_second() * TICK / TILE);
        let [from, to] = [0, 1].map(|step| self.points[(self.flown as usize + step).min(last)]);
        (self.flown < last as f32 || self.followed < last)
            .then(|| from.lerp(to, self.flown.fract()))
    }
}

impl Fairy {
    pub fn rejoin(&mut self, player: &Player, tuning: &FairyTuning) {
        (self.at, self.errand) = (perch(player, tuning), None);
    }

    /// A find has a card, behind which a remark would go stale. She may still give a warning.
    pub fn wait_for_card(&mut self, times: &Interface) {
        self.is_chatting |= self.hush == 0;
        self.hush = self.hush.max(times.card_time.ticks() / 2);
    }

    /// Where she goes when she is left to herself, through walls if need be.
    pub fn follow(
        &mut self,
        player: &Player,
        corpse: Option<Vec2>,
        ticks: u64,
        tuning: &FairyTuning,
    ) {
        let (own, over) = (perch(player, tuning), -Vec2::Y * 1.5 * TILE);
        let vigil = corpse.filter(|at| player.is_within(tuning.vigil_within, *at));
        let errand = self.errand.as_mut().and_then(|errand| errand.tick(player.at, tuning));
        self.errand.take_if(|_| errand.is_none());
        let away = errand.or(vigil.map(|at| at + over));
        let is_hurried = errand.is_none() && (away.is_some() || player.stance() == Stance::Sprint);
        let lag = if is_hurried { tuning.sprint_follow_time } else { tuning.follow_time };
        let bob = sway(tuning.bob_time.phase(ticks)) * tuning.bob_px.0;
        self.at += (away.unwrap_or(own) + Vec2::Y * bob - self.at) * lag.per_tick().min(1.0);
    }
}

fn perch(player: &Player, tuning: &FairyTuning) -> Vec2 {
    player.at + Vec2::new(-player.facing.sign() * tuning.behind_px.0, -tuning.above_px.0)
}
