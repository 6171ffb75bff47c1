//! The double's blows, which land on whatever is there now.

use glam::Vec2;

use super::blows::{Blow, enemies_exposed, land_blow};
use crate::content::Content;
use crate::sim::enemies::Means;
use crate::sim::events::{CombatEvent, Events};
use crate::sim::ghosts::take::Deed;
use crate::sim::room::RoomState;
use crate::sim::room::battle::Bolt;

pub fn repeat_deeds(room: &mut RoomState, content: &Content, events: &mut Events) {
    let Some(mut double) = room.double.take() else { return };
    let (rules, freeze, deeds) = (&content.combat, room.battle.freeze, double.deeds());
    if deeds.is_empty() {
        double.struck.clear();
    }
    for deed in deeds {
        match deed {
            Deed::Blow { area, breaks, damage } => {
                room.strike(area, breaks, &content.tuning, events);
                room.battle.dangers.parry(area);
                let mut met = enemies_exposed(area, &room.battle);
                met.retain(|key| !double.struck.contains(key));
                for key in met {
                    double.struck.push(key);
                    land_blow(Blow::of(Means::Swing, damage, double.at), key, room, rules, events);
                }
            }
            Deed::Bolt { from, way, damage } => {
                room.battle.bolts.push(Bolt::plain(from, way, damage, &rules.bolt));
                events.push(CombatEvent::Cast);
            }
        }
    }
    // What is shot at it goes no farther.
    let body = content.tuning.body.bounds(double.at, false).grown(Vec2::X * 4.0);
    room.battle
        .dangers
        .parry(body)
        .into_iter()
        .for_each(|shot| events.push(CombatEvent::Deflected(shot.missile.at)));
    // A blow that is not the player's own does not stop them in their tracks.
    (room.battle.freeze, room.double) = (freeze, Some(double));
}
