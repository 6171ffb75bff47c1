//! The kinds that follow the fairy's light, those that shun it, and those that bear a lamp.

use glam::Vec2;

use super::{Activity, Enemy, EnemyTurn};
use crate::base::units::Seconds;
use crate::content::enemies::LightSense;

impl Enemy {
    pub fn is_drawn(&self) -> bool {
        self.kind.light == Some(LightSense::Follows) && self.swayed > 0
    }

    pub fn be_dazzled(&mut self, time: Seconds) {
        (self.lamp_out, self.swayed) = (self.kind.relights.map_or(0, Seconds::ticks), 0);
        self.be_downed(time);
    }

    /// Where its lamp is. It is lit while its bearer is alert, on its feet, and not held.
    pub fn lamp(&self) -> Option<Vec2> {
        let is_dark = self.is_off_its_feet() || self.lamp_out > 0 || self.tether().is_some();
        let height = self.kind.lamp.filter(|_| self.is_alert() && !is_dark)?;
        Some(self.at - Vec2::Y * height.px())
    }

    pub(super) fn relight(&mut self) {
        self.lamp_out = self.lamp_out.saturating_sub((!self.is_off_its_feet()).into());
    }

    fn is_off_its_feet(&self) -> bool {
        matches!(self.activity, Activity::Landing { .. } | Activity::Roaring { .. })
            || self.is_exposed()
    }

    pub fn is_stone(&self) -> bool {
        self.kind.light == Some(LightSense::Shuns) && self.swayed == 0
    }
}

impl EnemyTurn<'_> {
    /// Returns whether light has taken its mind off the player.
    pub(super) fn heed_light(&mut self) -> bool {
        match self.kind.light {
            None => false,
            Some(LightSense::Follows) => self.follow_light(),
            Some(LightSense::Shuns) => self.shun_light(),
        }
    }

    fn follow_light(&mut self) -> bool {
        let (eye, enemy) = (self.enemy.bounds().centre(), &mut *self.enemy);
        let is_in_view = |at: &&Vec2| {
            let is_near = self.kind.is_boss() || at.distance(eye) <= 2.0 * self.kind.range.px();
            is_near && self.space.lit_to(eye, **at) == **at
        };
        let is_awake = (enemy.is_alert() || !self.kind.is_boss()) && enemy.lamp_out == 0;
        enemy.swayed = enemy.swayed.saturating_sub(1);
        if let Some(at) = self.prey.lures.iter().find(is_in_view).filter(|_| is_awake) {
            enemy.alert_to(*at, self.rules, self.events);
            enemy.swayed = self.rules.enemies.drawn_time.ticks();
        }
        if enemy.swayed > 0 {
            enemy.suspicion.iter_mut().for_each(|own| own.is_fooled = !self.kind.is_boss());
        }
        enemy.swayed > 0
    }

    fn shun_light(&mut self) -> bool {
        let (enemy, rules) = (&mut *self.enemy, &self.rules.enemies);
        let is_near = |at: &Vec2| at.distance(enemy.bounds().centre()) <= rules.stilled_within.px();
        let is_lit = self.prey.has_fairy || self.prey.lures.iter().any(is_near);
        // It never sets in the middle of a blow.
        let least = u32::from(enemy.attack().is_some());
        enemy.swayed = if is_lit {
            enemy.swayed.saturating_sub(1).max(least)
        } else {
            rules.soft_time.ticks()
        };
        if enemy.is_stone() {
            (enemy.suspicion, enemy.activity) = (None, Activity::Roaming);
        }
        enemy.is_stone()
    }
}
