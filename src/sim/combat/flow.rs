//! How Flow comes back in Light, and drains in Shade.

use glam::Vec2;

use crate::base::units::{TICK, TILE};
use crate::content::Content;
use crate::content::gear::Stat;
use crate::content::room::Room;
use crate::content::terrain::Gate;
use crate::model::character::Form;
use crate::model::options::Assist;
use crate::physics::Space;
use crate::sim::events::Events;
use crate::sim::player::Avatar;
use crate::sim::profile::{Capacity, Profile};
use crate::sim::state::State;

pub fn regain_flow(state: &mut State, events: &mut Events, content: &Content) {
    let (rules, capacity) = (&content.combat.flow, state.profile.capacity(content));
    match state.avatar.form {
        _ if state.rules.assists.contains(Assist::EndlessFlow) => state.avatar.flow = capacity.flow,
        Form::Light if state.avatar.flow >= capacity.flow || state.avatar.is_scouting() => {}
        Form::Light => state.avatar.add_flow(rate(state, capacity, content) * TICK, capacity),
        Form::Shade if state.room.layout.shade_area => {}
        Form::Shade => {
            let avatar = &mut state.avatar;
            avatar.add_flow(-rules.shade_drain.0 * TICK, capacity);
            if avatar.flow == 0.0
                && !is_by_shade_door(avatar, rules.door_reach.px(), &state.room.space, content)
            {
                avatar.take_form(Form::Light, events);
            }
        }
    }
}

pub(super) fn is_by_shade_door(
    avatar: &Avatar,
    within: f32,
    space: &Space,
    content: &Content,
) -> bool {
    let scout = avatar.is_scouting().then(|| avatar.scout(&content.tuning.fairy).bounds());
    let bodies = scout.into_iter().chain([avatar.player.bounds(&content.tuning.body)]);
    let mut near =
        bodies.flat_map(|body| space.firm().gates_under(body.grown(Vec2::splat(within))));
    near.any(|(_, gate)| gate == Gate::Shade)
}

fn rate(state: &State, capacity: Capacity, content: &Content) -> f32 {
    let (rules, avatar) = (&content.combat.flow, &state.avatar);
    let head = avatar.player.at - Vec2::Y * TILE;
    let with_fairy = avatar.fairy.at.distance(head) <= rules.fairy_near.px();
    let rate = rules.in_light.0
        * f32::from(is_in_light(head, &state.room.layout, &state.profile, content))
        + rules.by_fairy.0 * f32::from(with_fairy);
    // In a fight it comes from striking, apart from a creep that keeps anyone from being trapped.
    let (rate, creep) = match state.room.battle.active_boss() {
        Some(_) => (0.0, rules.boss_creep),
        None if state.is_hunted() => (0.0, rules.creep),
        None => (rate, rules.creep),
    };
    // A gem may have made a spell dearer than the share, and some enemies yield to nothing else.
    let costs = [Stat::BoltCost, Stat::TetherCost]
        .map(|cost| avatar.stat(cost, &state.profile.kit, &content.combat));
    let is_low =
        avatar.flow < costs.into_iter().fold(rules.creep_share.0 * capacity.flow, f32::max);
    rate.max(creep.0 * f32::from(is_low)) * (1.0 + rules.comfort.0 * state.routine(&content.tuning))
}

fn is_in_light(at: Vec2, room: &Room, profile: &Profile, content: &Content) -> bool {
    let (stage, game) = (&room.stage, &content.game);
    let sky = profile.clock.sky(&content.tuning.day, &content.skies);
    let lantern = profile.lantern.as_ref().filter(|lantern| lantern.room == room.id);
    let lantern = lantern.map(|place| (game.cast.lantern_lit.get_ref(), place.at));
    let fixtures = stage.props.iter().map(|prop| (&prop.art, prop.at)).chain(lantern);
    let mut lights = fixtures.filter_map(|(art, feet)| game.light_of(art, feet, stage, &sky));
    stage.ambient(&sky).luma() >= content.combat.flow.daylight.0
        || lights.any(|light| light.at.distance(at) <= light.radius)
}
