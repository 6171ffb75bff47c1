//! Plays one manoeuvre with the player's body alone, as a terminal with no releases would.

use glam::Vec2;

use super::manoeuvres::{Manoeuvre, Occasion};
use super::survey::{End, Survey};
use crate::base::geometry::tile_of;
use crate::base::units::Ticks;
use crate::content::Content;
use crate::input::press_only::PressOnly;
use crate::model::action::Action;
use crate::model::options::RunMode;
use crate::physics::Space;
use crate::physics::safety::{is_in_void, touches_hazard};
use crate::sim::world::trial::Trial;

/// Long enough to climb 100 tiles.
const LONGEST: Ticks = 1200;

/// Where it ends and how long it takes, if it ends at rest or at an exit, and unhurt. `watch` is
/// shown the body after each tick, with the keys that were pressed for it.
pub fn perform(
    manoeuvre: &Manoeuvre,
    trial: &mut Trial,
    survey: &Survey,
    content: &Content,
    mut watch: impl FnMut(&Trial, &[Action]),
) -> Option<(End, Ticks)> {
    let (tuning, mut keys, mut presses) = (&content.tuning, PressOnly::default(), Vec::new());
    let last = manoeuvre.presses.iter().map(|(tick, _)| *tick).max().unwrap_or(0);
    let (mut tick, mut has_flown) = (0, false);
    for elapsed in 0..LONGEST {
        let (player, is_from_brink) = (&trial.avatar.player, manoeuvre.occasion == Occasion::Brink);
        let is_running_up =
            is_from_brink && !has_flown && elapsed < 30 && !is_at_brink(trial, manoeuvre);
        let is_over = player.is_grounded() && (has_flown || tick > last + 8);
        let is_due = |(due, action): &&(Ticks, Action)| match action {
            Action::Left | Action::Right if is_from_brink => elapsed == 0,
            _ => *due == tick && !is_running_up && !is_over,
        };
        presses.clear();
        presses.extend(manoeuvre.presses.iter().filter(is_due).map(|(_, action)| *action));
        if is_over && keys.is_running() {
            presses.push(Action::Down);
        } else if is_over && player.velocity.x == 0.0 && trial.avatar.fighter.act.is_none() {
            return Some((
                End::Spot(spot_under(player.at, &trial.room.space, survey, content)?),
                elapsed,
            ));
        }
        trial.tick(keys.tick(&presses, player.posture(), RunMode::Latched, tuning), content);
        tick += Ticks::from(!is_running_up);
        has_flown |= !trial.avatar.player.is_grounded();
        watch(trial, &presses);
        let (player, terrain) = (&trial.avatar.player, trial.terrain());
        if touches_hazard(player.bounds(&tuning.body), terrain, tuning)
            || is_in_void(player.at, terrain, tuning)
        {
            break;
        }
        if let Some(exit) =
            survey.room.edge_reached(player.at, player.facing, tuning.body.half_width())
        {
            return Some((End::Exit(exit), elapsed));
        }
    }
    None
}

/// The spot that bears the player, who may have only a toe on it.
pub fn spot_under(at: Vec2, space: &Space, survey: &Survey, content: &Content) -> Option<usize> {
    let half = content.tuning.body.half_width() - 0.1;
    let feet = [0.0, -half, half].into_iter().map(|side| at + Vec2::X * side);
    // A mover is no place to stay, so nothing is proved by one.
    feet.filter(|feet| space.firm().bears(*feet)).find_map(|feet| survey.spot(feet))
}

/// Whether the middle of the feet has passed the ledge, which is when a careful player jumps.
fn is_at_brink(trial: &Trial, manoeuvre: &Manoeuvre) -> bool {
    let at = trial.avatar.player.at;
    !manoeuvre.is_daring && !trial.terrain().is_footing(tile_of(at.x), tile_of(at.y))
}
