//! Rebound: a Strike in mid-air bounces off what is below.

use glam::Vec2;

use super::blows::Blow;
use super::moves::Moves;
use crate::base::geometry::Bounds;
use crate::content::combat::Combat;
use crate::content::gear::Stat;
use crate::content::machines::MachineKind;
use crate::content::room::Room;
use crate::content::terrain::Gate;
use crate::model::character::Support;
use crate::sim::enemies::Means;
use crate::sim::events::MachineEvent;
use crate::sim::player::fighter::Act;

fn underfoot(feet: Vec2, rules: &Combat) -> Bounds {
    let size = rules.rebound.size.px();
    Bounds::standing(feet + Vec2::Y * size.y, size)
}

/// The index of the lamp or bell that someone at `feet` would bounce off.
pub fn bouncer_below(feet: Vec2, room: &Room, rules: &Combat) -> Option<usize> {
    let area = underfoot(feet, rules);
    room.machines.iter().position(|machine| {
        matches!(machine.kind, MachineKind::Lamp | MachineKind::Bell)
            && machine.bounds.overlaps(area)
    })
}

impl Moves<'_> {
    pub(super) fn rebound(&mut self) {
        let (content, player, fighter) = (self.content, &self.avatar.player, &self.avatar.fighter);
        let is_busy = matches!(fighter.act(), Some(Act::Slam | Act::Thrown | Act::Haul));
        // One that is still on the way up keeps its press for the way down.
        if fighter.rebounding == 0
            || player.support != Support::Air
            || player.velocity.y < 0.0
            || is_busy
        {
            return;
        }
        let (feet, damage) = (player.at, self.stat(Stat::StrikeDamage).round() as u32);
        let area = underfoot(feet, &content.combat);
        let enemy = self.enemies_within(area).first().and_then(|key| self.room.battle.enemy(*key));
        let struck = match (bouncer_below(feet, &self.room.layout, &content.combat), enemy) {
            (Some(index), _) => {
                let bounds = self.room.layout.machines[index].bounds;
                self.strike_room(bounds, Gate::Strike, damage);
                self.room.machinery.recoil(index, &content.tuning);
                bounds
            }
            (None, Some(enemy)) => {
                let (key, bounds) = (enemy.key, enemy.bounds());
                for key in self.avatar.fighter.not_yet_struck(vec![key]) {
                    self.hit(Blow::of(Means::FromAbove, damage, feet), key);
                }
                bounds
            }
            (None, None) => return,
        };
        // Measured from what was struck, so that an early press goes as high as a late one.
        let height = content.combat.rebound.height.px() + feet.y - struck.min.y;
        self.avatar.player.launch(height.max(1.0), &content.tuning.jump);
        let fighter = &mut self.avatar.fighter;
        fighter.find_footing();
        (fighter.rebounding, fighter.dash_rest) = (0, 0);
        self.events.push(MachineEvent::Rebounded(struck.centre().with_y(struck.min.y)));
    }
}
