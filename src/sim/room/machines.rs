//! The room's machines and its double, as the rest of the room meets them.

use glam::Vec2;

use super::RoomState;
use crate::base::geometry::Bounds;
use crate::base::units::TILE;
use crate::content::Content;
use crate::content::machines::{Machine, MachineKind};
use crate::content::room::Room;
use crate::content::terrain::{Gate, Terrain};
use crate::content::tuning::Tuning;
use crate::physics::safety::is_safe_ground;
use crate::physics::{Body, Surface};
use crate::sim::enemies::dangers::HarmfulArea;
use crate::sim::events::Events;
use crate::sim::ghosts::take::Deed;
use crate::sim::machines::Load;
use crate::sim::machines::beams::can_light;
use crate::sim::machines::presence::Presence;
use crate::sim::player::Avatar;
use crate::sim::player::body::Player;
use crate::sim::player::fighter::Timed;

impl RoomState {
    /// All of them run, but only those that are `felt_within` an area, if one is given, meet bodies.
    pub fn run_machines(
        &mut self,
        avatar: &Avatar,
        felt_within: Option<Bounds>,
        content: &Content,
        events: &mut Events,
    ) {
        let (player, tuning) = (&avatar.player, &content.tuning);
        self.ticks = self.ticks.saturating_add(1);
        Timed::age(&mut self.battle.dying);
        let Room { machines, signals, fights, .. } = &*self.layout;
        if machines.is_empty() && signals.is_empty() && fights.is_empty() {
            return;
        }
        let walkers = self.battle.enemies.iter().filter(|enemy| !enemy.behaviour().flies());
        let others = self.double.iter().map(|double| double.bounds(tuning));
        let others: Vec<Bounds> = others.chain(walkers.map(|enemy| enemy.bounds())).collect();
        let load = Load { player: player.bounds(&tuning.body), others: &others };
        self.machinery.tick(&self.layout, &load, tuning, events);
        self.turn_beams(avatar, content, events);
        self.machinery.pass_footing(&self.layout, player.at, tuning, events);
        self.machinery.place(&self.layout, felt_within, &mut self.space, tuning);
        self.place_bars();
        self.light_glancing_jets(tuning);
        if let Some(double) = &mut self.double {
            double.tick(&self.space, tuning);
            self.space.surfaces.push(double.surface(tuning));
        }
    }

    pub fn place_machines(&mut self, tuning: &Tuning) {
        self.machinery.place(&self.layout, None, &mut self.space, tuning);
        self.place_bars();
        self.space.surfaces.extend(self.double.iter().map(|double| double.surface(tuning)));
    }

    /// Those of a locked fight.
    pub fn bars(&self) -> impl Iterator<Item = Bounds> + use<> {
        self.battle
            .lockup
            .map(|lockup| self.layout.fights[lockup.fight].bars())
            .into_iter()
            .flatten()
    }

    fn light_glancing_jets(&mut self, tuning: &Tuning) {
        for (index, jet) in self.layout.machines.iter().enumerate() {
            if jet.is_glancing
                && self.battle.dying.is_none()
                && self.machinery.until_on(index, &self.layout) == Some(0)
            {
                self.battle.dangers.areas.push(HarmfulArea::for_a_tick(
                    jet.bounds,
                    tuning.health.hazard_damage.0,
                    None,
                ));
            }
        }
    }

    fn place_bars(&mut self) {
        let solid = |bounds| Surface { is_solid: true, ..Surface::still_platform(bounds) };
        self.space.surfaces.extend(self.bars().map(solid));
    }

    pub fn settle_machines(&mut self, tuning: &Tuning) {
        self.machinery.settle(&self.layout, tuning);
        self.place_machines(tuning);
    }

    /// Works the switches in `area`, and breaks what gives way to `breaks`. Returns whether
    /// anything broke.
    pub fn strike(
        &mut self,
        area: Bounds,
        breaks: Gate,
        tuning: &Tuning,
        events: &mut Events,
    ) -> bool {
        self.machinery.strike(area, &self.layout, tuning, events);
        self.shatter(breaks, area, tuning, events)
    }

    /// For the double to repeat, if this is a rehearsal.
    pub fn note_deed(&mut self, deed: Deed) {
        if let Some(take) = &mut self.take {
            take.deeds.push((take.beats.len(), deed));
        }
    }

    pub fn has_switch_in(&self, area: Bounds) -> bool {
        self.struck_switches().any(|(_, machine)| machine.bounds.overlaps(area))
    }

    /// The index of the lever or bell that a bolt is aimed at when nothing else is: the nearest one ahead that
    /// it would reach, unless that is near enough to strike.
    pub fn switch_ahead(&self, player: &Player, content: &Content) -> Option<usize> {
        let from = player.bounds(&content.tuning.body).centre();
        let way = |machine: &Machine| machine.bounds.centre() - from;
        let is_hit = |(_, machine): &(usize, &Machine)| {
            let is_barred = |surface: &Surface| {
                let along = (0..=64).map(|step| from + way(machine) * step as f32 / 64.0);
                surface.is_solid && along.into_iter().any(|at| surface.bounds.contains(at))
            };
            (2.0 * TILE..content.combat.bolt.distance.px()).contains(&way(machine).length())
                && way(machine).x * player.facing.sign() > 0.0
                && self.space.firm().is_clear(from, machine.bounds.centre(), |_| false)
                && !self.space.surfaces.iter().any(is_barred)
        };
        let hit = self.struck_switches().filter(is_hit);
        hit.min_by(|a, b| way(a.1).length().total_cmp(&way(b.1).length())).map(|(index, _)| index)
    }

    fn struck_switches(&self) -> impl Iterator<Item = (usize, &Machine)> {
        let all = self.layout.machines.iter().enumerate();
        all.filter(|(_, machine)| matches!(machine.kind, MachineKind::Lever | MachineKind::Bell))
    }

    /// Whether a body could be left there, whatever the machines do.
    pub fn is_safe_ground(&self, body: Bounds, terrain: &Terrain, tuning: &Tuning) -> bool {
        let margin = Vec2::X * tuning.health.safe_ground_margin_px.0 as f32;
        is_safe_ground(body, terrain, tuning)
            && !self.layout.has_unsafe_machine_at(body.grown(margin))
            && [body.min, body.centre(), body.max].iter().all(|at| {
                !can_light(body.centre().with_x(at.x), &self.layout, &self.space, |_| true)
            })
    }

    /// Whether a beam would come to someone who stayed there.
    pub fn is_in_beams_way(&self, body: Bounds) -> bool {
        let is_on = |index: usize| self.machinery.powers(self.layout.machines[index].wire);
        can_light(body.centre(), &self.layout, &self.space, is_on)
    }

    /// Where something that is left on the mover under `body` is kept: at its place on the deck,
    /// as the deck stands when the room is entered.
    pub fn place_on_mover(&self, body: Body) -> Option<Vec2> {
        let surface = self.space.surface_under(body)?;
        let machine = &self.layout.machines[surface.machine?];
        let along = (body.at.x - surface.bounds.min.x).clamp(0.0, surface.bounds.size().x);
        Some(machine.bounds.min + Vec2::X * along).filter(|at| machine.carries(*at))
    }

    /// Where something that is kept at `at` is just now.
    pub fn carried(&self, at: Vec2, tuning: &Tuning) -> Vec2 {
        let is_borne = self.space.firm().ground_below(at) == Some(at);
        let carrier = self.layout.machines.iter().position(|each| each.carries(at) && !is_borne);
        match carrier.map(|index| (index, self.machinery.presence(index, &self.layout, tuning))) {
            Some((index, Presence::Surface(deck))) => {
                deck.bounds.min + at - self.layout.machines[index].bounds.min
            }
            _ => at,
        }
    }
}
