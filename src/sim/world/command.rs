//! All that changes the world between two ticks.

use enumset::EnumSet;
use glam::Vec2;

use super::{World, death, refight, rehearsal, travel};
use crate::base::error::{Error, Result};
use crate::base::ids::{EnemyId, ThingId};
use crate::content::Content;
use crate::content::rules::Consequence;
use crate::model::action::Action;
use crate::model::options::{Assist, ProximityRule};
use crate::model::pin::PinChange;
use crate::model::place::Place;
use crate::sim::events::Event;
use crate::sim::perception::refocus;
use crate::sim::player::Steered;
use crate::sim::profile::kit::BuildChange;
use crate::sim::queries::things::whereabouts;
use crate::sim::story::guide::learn_lessons;
use crate::sim::story::orders::{Order, obey};
use crate::sim::story::scenes::skip_scene;

/// What a player does by a menu, a click or a conversation's keys. Indices count from 0.
#[derive(Clone, Debug, PartialEq)]
pub enum WorldCommand {
    Order(Order),
    TurnPage,
    SkipScene,
    SelectReply(usize),
    SelectNextReply,
    SelectPreviousReply,
    HighlightVerb(usize),
    Look(Vec2),
    /// A key that a lesson asks for was pressed.
    Learn(Action),
    ChangeBuild(BuildChange),
    ChangePins(PinChange),
    ReturnToLantern,
    Travel(Place),
    Refight(EnemyId),
    Measure(ProximityRule),
    /// These, and no others.
    Assist(EnumSet<Assist>),
}

/// What only a scenario may do.
#[derive(Clone, Debug)]
pub enum Cheat {
    Visit(ThingId),
    Do(Consequence),
    Goto(Vec2),
    Hurt(u32),
    Flow(u32),
    Steer(Steered),
}

impl World {
    pub fn perform(&mut self, command: &WorldCommand, content: &Content) {
        let Self { state, events, .. } = self;
        if matches!(
            command,
            WorldCommand::ReturnToLantern | WorldCommand::Travel(_) | WorldCommand::Refight(_)
        ) {
            rehearsal::end(state, events, content);
        }
        if !matches!(
            command,
            WorldCommand::Look(_)
                | WorldCommand::Measure(_)
                | WorldCommand::Assist(_)
                | WorldCommand::ChangePins(_)
        ) {
            skip_scene(state, events, content);
        }
        match command {
            WorldCommand::SkipScene => {}
            WorldCommand::Order(order) => obey(*order, &mut self.talk(content)),
            WorldCommand::TurnPage => self.talk(content).read_on(),
            WorldCommand::SelectReply(index) => {
                self.talk(content).select_reply(|_| *index as isize)
            }
            WorldCommand::SelectNextReply => {
                self.talk(content).select_reply(|now| now as isize + 1)
            }
            WorldCommand::SelectPreviousReply => {
                self.talk(content).select_reply(|now| now as isize - 1)
            }
            WorldCommand::HighlightVerb(index) => state.avatar.attention.verb = *index,
            WorldCommand::Look(at) => state.avatar.attention.pointer = Some(*at),
            WorldCommand::Learn(action) => learn_lessons(state, |key| key == *action, content),
            WorldCommand::ChangeBuild(change) => {
                _ = state.profile.kit.change(change, &content.combat)
            }
            WorldCommand::ChangePins(change) => state.profile.map.change_pins(change, content),
            WorldCommand::ReturnToLantern => death::return_to_lantern(state, events, content),
            WorldCommand::Travel(place) => _ = travel::travel_to(state, place, events, content),
            WorldCommand::Refight(boss) => refight::begin(state, boss, events, content),
            WorldCommand::Measure(rule) => state.rules.proximity = *rule,
            WorldCommand::Assist(assists) => state.rules.assists = *assists,
        }
        if matches!(
            command,
            WorldCommand::Order(_) | WorldCommand::TurnPage | WorldCommand::Look(_)
        ) {
            refocus(&mut self.state, content);
        }
    }

    pub fn cheat(&mut self, cheat: &Cheat, content: &Content) -> Result<()> {
        let Self { state, events, .. } = self;
        skip_scene(state, events, content);
        match cheat {
            Cheat::Visit(id) => {
                let nowhere = || Error::new(format!("`{id}` is not in any room"));
                let place = whereabouts(state, id, content).ok_or_else(nowhere)?;
                travel::enter(state, content.room(&place.room)?, place.at, events, content);
                state.avatar.attention.rest_cursor_on(id);
            }
            Cheat::Do(consequence) => {
                content.check_consequence(consequence).map_err(Error::new)?;
                self.talk(content).change().apply(consequence);
            }
            Cheat::Goto(at) => {
                let at = state.room.layout.holding(*at).map_err(Error::new)?;
                state.avatar.move_to(at, &state.room.space, &content.tuning);
                events.push(Event::Displaced);
                refocus(state, content);
                state.avatar.fairy.rejoin(&state.avatar.player, &content.tuning.fairy);
            }
            Cheat::Hurt(damage) => self.harm(content, |harm, _| harm.hurt(*damage)),
            Cheat::Flow(amount) => state
                .avatar
                .add_flow(*amount as f32 - state.avatar.flow, state.profile.capacity(content)),
            Cheat::Steer(steered) => {
                state.avatar.fairy.at = state.avatar.anchor(&content.tuning);
                state.avatar.steer(*steered)
            }
        }
        Ok(())
    }
}
