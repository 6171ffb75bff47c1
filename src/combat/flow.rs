//! Flow, and the two forms that gain and spend it.

use glam::Vec2;

use super::CombatEvent;
use super::kit::Gear;
use crate::base::units::{Flow, TICK, TILE};
use crate::content::Content;
use crate::content::room::Reward;
use crate::content::terrain::Gate;
use crate::model::action::Action;
use crate::model::character::{Form, Refusal};
use crate::model::options::Assist;
use crate::world::World;

impl World {
    pub fn max_flow(&self, content: &Content) -> f32 {
        let rules = &content.combat.flow;
        let shards = self.rewards(Reward::FlowShard, content) as f32;
        (rules.most.0 + rules.per_shard.0 * shards).min(Flow::MOST)
    }

    pub fn add_flow(&mut self, amount: f32, content: &Content) {
        self.flow = (self.flow + amount).clamp(0.0, self.max_flow(content));
    }

    /// Says why not, if there is too little.
    pub(super) fn can_afford(&mut self, cost: f32) -> bool {
        if self.flow < cost {
            self.refuse(Refusal::NoFlow);
        }
        self.flow >= cost
    }

    pub(super) fn change_form(&mut self, content: &Content) {
        if !self.kit.owns(Gear::Shade) || !self.player.buffer.take(Action::Form) {
            return;
        }
        let by_door = self.is_by_shade_door(content.combat.flow.door_reach.px(), content);
        let is_free = by_door || content.room(&self.room).shade_area;
        match self.form {
            Form::Shade if self.is_by_shade_door(0.0, content) => self.refuse(Refusal::InDoor),
            Form::Shade => self.take_form(Form::Light),
            Form::Light if is_free || self.flow >= content.combat.flow.shade_drain.0 => {
                self.take_form(Form::Shade)
            }
            Form::Light => self.refuse(Refusal::NoFlow),
        }
    }

    pub(super) fn drink(&mut self, content: &Content) {
        match self.kit.jars {
            _ if !self.player.buffer.take(Action::Jar) => {}
            0 => self.refuse(Refusal::NoJar),
            _ if self.flow >= self.max_flow(content) => self.refuse(Refusal::FlowFull),
            jars => {
                (self.kit.jars, self.flow) = (jars - 1, self.max_flow(content));
                self.tell(CombatEvent::Drank);
            }
        }
    }

    pub(super) fn regain_flow(&mut self, content: &Content) {
        let rules = &content.combat.flow;
        match self.form {
            _ if self.is_assisted(Assist::EndlessFlow) => self.flow = self.max_flow(content),
            Form::Light if self.flow >= self.max_flow(content) => {}
            Form::Light => self.add_flow(self.flow_rate(content) * TICK, content),
            Form::Shade if content.room(&self.room).shade_area => {}
            Form::Shade => {
                self.add_flow(-rules.shade_drain.0 * TICK, content);
                if self.flow == 0.0 && !self.is_by_shade_door(rules.door_reach.px(), content) {
                    self.take_form(Form::Light);
                }
            }
        }
    }

    fn flow_rate(&self, content: &Content) -> f32 {
        let rules = &content.combat.flow;
        let head = self.player.at - Vec2::Y * TILE;
        let with_fairy = self.fairy.at.distance(head) <= rules.fairy_near.px();
        let rate = rules.in_light.0 * f32::from(self.is_in_light(head, content))
            + rules.by_fairy.0 * f32::from(with_fairy);
        let is_low = self.flow < rules.creep_share.0 * self.max_flow(content);
        rate.max(rules.creep.0 * f32::from(is_low))
            * (1.0 + rules.comfort.0 * self.routine(content))
    }

    fn is_in_light(&self, at: Vec2, content: &Content) -> bool {
        let (stage, game) = (&content.room(&self.room).stage, &content.game);
        let sky = self.clock.sky(&content.tuning.day, &content.skies);
        let lantern = self.lantern.as_ref().filter(|lantern| lantern.room == self.room);
        let lantern = lantern.map(|place| (game.cast.lantern_lit.get_ref(), place.at.as_given()));
        let fixtures = stage.props.iter().map(|prop| (&prop.art, prop.at)).chain(lantern);
        let mut lights = fixtures.filter_map(|(art, feet)| game.light_of(art, feet, stage, &sky));
        stage.ambient(&sky).luma() >= content.combat.flow.daylight.0
            || lights.any(|light| light.at.distance(at) <= light.radius)
    }

    fn is_by_shade_door(&self, within: f32, content: &Content) -> bool {
        let near = self.player.bounds(&content.tuning.body).grown(Vec2::splat(within));
        self.terrain().gates_under(near).any(|(_, gate)| gate == Gate::Shade)
    }

    fn take_form(&mut self, form: Form) {
        self.form = form;
        self.fighter.light_step = None;
        self.attention.sight = Default::default();
        self.tell(CombatEvent::ChangedForm);
    }
}
