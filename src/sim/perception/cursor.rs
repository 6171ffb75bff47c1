//! What the cursor rests on, and the keys that move it.

use glam::Vec2;

use crate::base::units::{Seconds, TILE, Tiles};
use crate::content::Content;
use crate::content::tuning::Reach;
use crate::model::action::{Action, Actions};
use crate::sim::enemies::Enemy;
use crate::sim::player::Avatar;
use crate::sim::queries::seeing::things_in_sight;
use crate::sim::queries::talk::offers;
use crate::sim::queries::things::{Present, target_in_reach};
use crate::sim::room::battle::Battle;
use crate::sim::state::State;

/// Time enough to move a pointer from a thing to its list.
const LINGER: Seconds = Seconds(0.4);

/// Returns the verb that the player has asked for, if they have.
pub fn use_insert(state: &mut State, actions: Actions, content: &Content) -> Option<usize> {
    let Avatar { player, attention, .. } = &mut state.avatar;
    attention.is_aiming ^= player.buffer.take(Action::Aim);
    attention.prompts_latched =
        attention.is_aiming && attention.prompts_latched ^ player.buffer.take(Action::KeepPrompts);
    attention.prompts_held = actions.holds(Action::ShowPrompts);
    // Walking on lets go of a chosen target, or it would hide what the player walks up to.
    attention.is_pinned &= attention.is_aiming || player.velocity.x == 0.0;
    let reach = &content.tuning.reach;
    if player.buffer.take(Action::NextTarget)
        && !cycle_enemy(&mut state.avatar, &state.room.battle, reach)
    {
        let seen = things_in_sight(state, content);
        cycle_target(&mut state.avatar, seen, reach);
    }
    let target = target_in_reach(state, content);
    let offers = target.as_ref().map(|target| offers(state, target, content));
    state.avatar.attention.is_offered_new_verb = offers.iter().flatten().any(|offer| offer.is_new);
    let shown = offers.map(|all| if state.profile.story.insert_off { 1 } else { all.len() })?;
    let Avatar { player, attention, .. } = &mut state.avatar;
    attention.verb = (attention.verb + usize::from(player.buffer.take(Action::NextVerb))) % shown;
    player.buffer.take(Action::Interact).then_some(attention.verb)
}

/// `seen` is nearest first.
pub(super) fn choose_target(avatar: &mut Avatar, seen: &[Present], reach: &Reach) {
    let (from, attention) = (avatar.steered_at(), &mut avatar.attention);
    let is_within = |reach: Tiles, present: &Present| present.at.distance(from) <= reach.px();
    let current = seen.iter().find(|present| Some(present.id) == attention.target.as_ref());
    let range = if attention.is_aiming { reach.aim } else { reach.cursor };
    let mut lingering = 0;
    let chosen = match attention.pointer {
        Some(at) => {
            let is_under = |present: &&Present| present.bounds().contains(at);
            let under = current.filter(is_under).or_else(|| seen.iter().find(is_under));
            lingering = under.map_or(attention.lingering.saturating_sub(1), |_| LINGER.ticks());
            under.or(current.filter(|_| lingering > 0))
        }
        None => current
            .filter(|present| attention.is_pinned && is_within(reach.aim, present))
            .or(seen.first().filter(|nearest| is_within(range, nearest))),
    };
    let chosen = chosen.map(|present| present.id.clone());
    if chosen != attention.target {
        (attention.verb, attention.is_pinned) = (0, false);
    }
    (attention.target, attention.lingering) = (chosen, lingering);
}

/// The one under the pointer, or else the one that was chosen, or else the nearest ahead.
pub(super) fn choose_enemy(avatar: &mut Avatar, battle: &Battle, reach: &Reach) {
    let seen = enemies_in_aim(avatar, battle, reach);
    let Avatar { player, attention, .. } = avatar;
    let pinned = attention.enemy.filter(|(key, is_chosen)| {
        *is_chosen && attention.pointer.is_none() && seen.iter().any(|enemy| enemy.key == *key)
    });
    let is_meant = |enemy: &&Enemy| match attention.pointer {
        Some(at) => enemy.bounds().grown(Vec2::splat(TILE / 2.0)).contains(at),
        None => (enemy.at.x - player.at.x) * player.facing.sign() >= -TILE / 2.0,
    };
    attention.enemy = pinned.or(seen.into_iter().find(is_meant).map(|enemy| (enemy.key, false)));
}

/// Returns whether there was an enemy to move the cursor to.
fn cycle_enemy(avatar: &mut Avatar, battle: &Battle, reach: &Reach) -> bool {
    let (seen, marked) = (enemies_in_aim(avatar, battle, reach), &mut avatar.attention.enemy);
    let next = after(&seen, |enemy| Some(enemy.key) == marked.map(|(key, _)| key));
    *marked = next.map(|enemy| (enemy.key, true));
    marked.is_some()
}

fn cycle_target(avatar: &mut Avatar, mut seen: Vec<Present>, reach: &Reach) {
    seen.retain(|present| avatar.attends_within(reach.aim, present.at));
    if let Some(next) = after(&seen, |present| Some(present.id) == avatar.attention.target.as_ref())
    {
        avatar.attention.rest_cursor_on(next.id);
    }
}

/// The one after the current one, round and round.
fn after<T>(all: &[T], is_current: impl Fn(&T) -> bool) -> Option<&T> {
    all.get(all.iter().position(is_current).map_or(0, |index| (index + 1) % all.len()))
}

fn enemies_in_aim<'a>(avatar: &Avatar, battle: &'a Battle, reach: &Reach) -> Vec<&'a Enemy> {
    let mut seen = battle.enemies_seen_by(avatar);
    seen.retain(|enemy| avatar.player.is_within(reach.aim, enemy.at));
    seen
}
