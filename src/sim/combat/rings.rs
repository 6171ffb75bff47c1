//! Tether on a ring, which pulls the player to it or swings them under it. Both let go by
//! themselves, so neither needs a key to be held or timed.

use glam::Vec2;

use super::moves::Moves;
use crate::base::geometry::Facing;
use crate::base::units::{TICK, TILE, Ticks};
use crate::content::Content;
use crate::content::machines::{MachineKind, RingKind};
use crate::model::action::Action;
use crate::sim::events::MachineEvent;
use crate::sim::player::Avatar;
use crate::sim::player::fighter::{Act, Line, Timed};
use crate::sim::room::RoomState;

/// Where the line is held, above the feet.
pub const HANDS: Vec2 = Vec2::new(0.0, -TILE);

/// The index of the nearest ring that is ahead of the player, or over them, with nothing between.
pub fn ring_in_reach(avatar: &Avatar, room: &RoomState, content: &Content) -> Option<usize> {
    let (hands, last) = (avatar.player.at + HANDS, avatar.fighter.line.map(|line| line.what.ring));
    let rings = room.layout.machines.iter().enumerate().filter_map(|(index, machine)| {
        let MachineKind::Ring(kind) = machine.kind else { return None };
        let (at, way) = (machine.bounds.centre(), machine.bounds.centre() - hands);
        let is_usable = last != Some(index)
            && way.length() <= content.combat.rings.reach.px()
            && way.length() > TILE
            && way.x * avatar.player.facing.sign() > -1.5 * TILE
            && (kind == RingKind::Pull || way.y < 0.0)
            && room.space.firm().is_clear(hands, at, |_| false);
        is_usable.then_some((index, way.length()))
    });
    rings.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
}

impl Moves<'_> {
    pub(super) fn catch_ring(&mut self, ring: usize) {
        let (rules, player) = (&self.content.combat.rings, &mut self.avatar.player);
        let across = self.room.layout.machines[ring].bounds.centre().x - player.at.x;
        let way = Facing::of(across).filter(|_| across.abs() > TILE).unwrap_or(player.facing);
        (player.facing, player.lent, player.coyote) = (way, 0.0, 0);
        player.let_go_of_ladder();
        let fighter = &mut self.avatar.fighter;
        fighter.act = Timed::of(Act::Haul, rules.longest);
        fighter.line = Some(Timed { what: Line { ring, way }, left: rules.longest.ticks() + 1 });
        self.events.push(MachineEvent::CaughtRing);
    }

    /// Its kind, the way that it carries the player, and from their hands to it.
    fn line(&self) -> Option<(RingKind, Facing, Vec2)> {
        let Line { ring, way } = self.avatar.fighter.line?.what;
        let machine = self.room.layout.machines.get(ring)?;
        let MachineKind::Ring(kind) = machine.kind else { return None };
        Some((kind, way, machine.bounds.centre() - self.avatar.player.at - HANDS))
    }

    /// In px a second.
    pub(super) fn haul(&self) -> Vec2 {
        let rules = &self.content.combat.rings;
        match self.line() {
            None => Vec2::ZERO,
            Some((RingKind::Pull, _, to_ring)) => {
                (to_ring / TICK).clamp_length_max(rules.pull_speed.px_per_second())
            }
            Some((RingKind::Swing, way, to_ring)) => {
                let (inward, speed) =
                    (to_ring.normalize_or_zero(), rules.swing_speed.px_per_second());
                // It is drawn toward one length, so that every swing of a ring ends alike.
                let slack = (to_ring.length() - rules.line.px()) / TILE;
                (inward.perp() * way.sign() + inward * slack.clamp(-1.0, 1.5)).normalize_or_zero()
                    * speed
            }
        }
    }

    /// `left` is how much longer the line would hold.
    pub(super) fn let_go_if_due(&mut self, left: Ticks) {
        let Some((kind, way, to_ring)) = self.line() else { return };
        let has_arrived = match kind {
            RingKind::Pull => to_ring.length() < 2.0,
            RingKind::Swing => -to_ring.x * way.sign() > -to_ring.y * 1.2,
        };
        let (rules, Avatar { player, fighter, .. }) =
            (&self.content.combat.rings, &mut *self.avatar);
        if has_arrived || left == 1 || player.buffer.take(Action::Jump) {
            player.launch(rules.toss.px(), &self.content.tuning.jump);
            let run = self.content.tuning.speed.of(player.stance()).px_per_second();
            player.is_flung = kind == RingKind::Swing;
            player.velocity.x = if player.is_flung { run * way.sign() } else { 0.0 };
            fighter.find_footing();
            fighter.act = None;
            fighter.line.iter_mut().for_each(|line| line.left = rules.rest.ticks());
            self.events.push(MachineEvent::LetGo);
        }
    }
}
