//! Getting to a place alive: walking, fighting what is in the way, healing, and dying.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use glam::Vec2;

use super::fight::fight;
use super::keyboard::{BotPlayer, Keyboard};
use super::legs::Chooser;
use super::route::{Aim, Cost, GRAPH, Leaning, Preferences, Route, RouteInputs, keeper_of};
use crate::base::ids::{EnemyKey, RoomId};
use crate::base::source::Source;
use crate::base::units::{TICKS_PER_SECOND, TILE};
use crate::content::Content;
use crate::model::action::Action;
use crate::model::character::{Form, Stance};
use crate::model::gear::Ability;
use crate::model::key::Key;
use crate::scenario::LoadedScenario;
use crate::session::{Afterwards, Session};
use crate::settings::Settings;
use crate::sim::enemies::{Enemy, Origin};
use crate::sim::player::health::Status;
use crate::sim::queries::reach::{door_in_reach, lock_on};
use crate::sim::world::World;
use crate::tools::check::graph::Node;
use crate::tools::check::performance::is_borne;

const MINUTE: u32 = 60 * TICKS_PER_SECOND;
/// For one errand, with all its deaths.
const GIVES_UP: u64 = 10 * MINUTE as u64;

pub static IS_TRACED: LazyLock<bool> =
    LazyLock::new(|| std::env::var_os("WORNLIGHT_TRACE_BOT").is_some());

pub struct Walker {
    pub player: BotPlayer,
    /// The one that it would sooner be in.
    pub form: Form,
    pub leaning: Leaning,
    route: Option<Route>,
    /// Those that it has tried to fight since it last died, and now runs past.
    tried: Vec<(RoomId, EnemyKey)>,
}

impl Walker {
    pub fn new(player: BotPlayer) -> Self {
        Self { player, form: Form::Light, leaning: Leaning::Ignore, route: None, tried: Vec::new() }
    }

    pub fn in_scenario(keys: &str, keyboard: Keyboard) -> Self {
        Self::in_staged(staged(keys), keyboard)
    }

    pub fn in_world(world: World, keyboard: Keyboard) -> Self {
        Self::in_staged(LoadedScenario { world, ..staged("") }, keyboard)
    }

    fn in_staged(staged: LoadedScenario, keyboard: Keyboard) -> Self {
        let settings = Settings::usual(&staged.content);
        let session = Session::of_scenario(staged, settings, Afterwards::HandOver).unwrap();
        Self::new(BotPlayer::at(session, keyboard))
    }

    pub fn view(&self) -> &World {
        self.player.view()
    }

    /// Goes toward whatever `aim` says, until it says nothing.
    pub fn pursue(&mut self, aim: impl Fn(&World) -> Option<Aim>) -> Result<(), String> {
        let (began, mut visits, mut has_waited) = (self.player.ticks, BTreeMap::new(), false);
        loop {
            if self.view().avatar.is_scouting() && aim(self.view()).is_none() {
                return Ok(());
            }
            self.settle();
            if self.player.ticks - began > GIVES_UP {
                return Err("it took too long".into());
            }
            if self.defend() {
                continue;
            }
            let Some(aim) = aim(self.view()) else { return Ok(()) };
            self.plan(aim, false);
            let (view, route) = (self.player.view(), self.route.as_ref().expect("it is planned"));
            let here = cost_from_here(route, view);
            if route
                .cost_through_door(&view.avatar.player, &view.room)
                .is_some_and(|cost| here.is_none_or(|here| cost <= here))
            {
                self.take_door()?;
                continue;
            }
            if node_of(view).is_some_and(|node| route.waits_at(node)) {
                self.wait_for_tide();
                continue;
            }
            let chooser = Chooser {
                view,
                late: self.player.late(),
                route,
                aim,
                form: self.form,
                visits: &visits,
            };
            let Some(leg) = chooser.best() else {
                // The survey knows no place that is between the tides, so it lets the water settle.
                if !view.room.layout.is_tidal() || std::mem::replace(&mut has_waited, true) {
                    return Err("there is no way there".into());
                }
                let survey = GRAPH.rooms[GRAPH.room(view.room.id())];
                self.player.wait(survey.turn_of_tide(&Content::shipped().tuning) as usize);
                continue;
            };
            has_waited = false;
            if *IS_TRACED {
                let (room, to) = (view.room.id(), GRAPH.rooms[leg.end.0].feet(leg.end.1) / TILE);
                println!(
                    "{} {room} {:.1} to {to:.1}: {:?}",
                    self.player.ticks,
                    view.avatar.player.at / TILE,
                    leg.presses.concat()
                );
            }
            *visits.entry(leg.end).or_insert(0) += 1;
            self.play(&leg.presses);
        }
    }

    fn wait_for_tide(&mut self) {
        let survey = GRAPH.rooms[GRAPH.room(self.view().room.id())];
        if *IS_TRACED {
            println!("{} {} waits for the tide", self.player.ticks, survey.room.id);
        }
        let mut hunters =
            self.view().room.battle.enemies.iter().filter(|foe| foe.is_after_player());
        let (at, is_hunted) = (self.view().avatar.player.at, self.view().is_hunted());
        let near = hunters.find(|foe| !foe.kind.armoured && foe.at.distance(at) < 12.0 * TILE);
        if let Some(foe) = near.map(|foe| foe.key).filter(|_| is_hunted) {
            return self.take_on(foe, MINUTE / 4);
        }
        self.radial(Key::Left);
        self.player.wait(survey.turn_of_tide(&Content::shipped().tuning) as usize);
    }

    /// If something holds the door shut, it goes and binds that, and will then come back.
    fn take_door(&mut self) -> Result<(), String> {
        let (view, content) = (self.player.view(), Content::shipped());
        let door = door_in_reach(view, content).expect("it stands at one");
        let Some(kind) = lock_on(view, view.room.id(), door, content).and_then(keeper_of) else {
            self.player.tap(Action::Up);
            self.player.stop();
            self.player.wait(20);
            return Ok(());
        };
        let keepers = view.room.battle.enemies.iter().filter(|enemy| enemy.kind.id == *kind);
        let keeper = keepers.min_by_key(|enemy| enemy.at.distance(door.at) as u32);
        let (keeper, room) = (keeper.ok_or("nothing holds this door")?.key, view.room.id().clone());
        let reach = content.combat.tether.reach.px() - TILE;
        self.pursue(|view| {
            let at = view.room.battle.enemy(keeper).filter(|_| *view.room.id() == room)?.at;
            (view.avatar.player.at.distance(at) > reach).then(|| Aim {
                room: GRAPH.room(&room),
                at,
                reach,
                latch: None,
            })
        })?;
        for _ in 0..4 {
            if self.view().marked_enemy().is_none_or(|foe| foe.key != keeper) {
                self.player.tap(Action::NextTarget);
            }
        }
        self.player.tap(Action::Tether);
        Ok(())
    }

    /// Absent unless it could get there now, or if it `is_hopeful`, after throwing every lever.
    pub fn cost_to(&mut self, aim: Aim, is_hopeful: bool) -> Option<Cost> {
        self.plan(aim, is_hopeful);
        cost_from_here(self.route.as_ref().expect("it is planned"), self.view())
    }

    fn plan(&mut self, aim: Aim, is_hopeful: bool) {
        let preferences =
            Preferences { keeps_to_shade: self.form == Form::Shade, leaning: self.leaning };
        let inputs = RouteInputs::of(aim, preferences, is_hopeful, self.view());
        if self.route.as_ref().is_none_or(|route| route.inputs != inputs) {
            self.route = Some(Route::new(inputs, self.view()));
        }
    }

    /// It breaks off when it sees that it has been hit, or has left the room.
    pub fn play(&mut self, presses: &[Vec<Action>]) {
        let room = self.view().room.id().clone();
        for keys in presses {
            self.player.tick(keys);
            let view = self.view();
            let is_held = view.staging.is_some() || view.room.battle.is_locked();
            if *view.room.id() != room || view.avatar.health.status != Status::Able || is_held {
                break;
            }
        }
        self.player.stop();
        self.player.look();
    }

    /// Waits until it sees itself standing still, with nothing to read.
    pub fn settle(&mut self) {
        /// On a spring or in an updraught it never will.
        const PATIENCE: u32 = 300;
        let (content, mut adrift) = (Content::shipped(), 0);
        while adrift < PATIENCE {
            let (view, player) = (self.view(), &self.view().avatar.player);
            let is_at_rest = view.avatar.is_on_footing(&view.room.space, &content.tuning)
                || (player.is_swimming() && is_borne(player, &view.room, content));
            adrift += u32::from(!player.is_climbing() && !view.is_frozen() && !is_at_rest);
            if view.profile.story.conversation.is_some() {
                self.player.tap(Action::Interact);
            } else if view.staging.is_some() {
                self.see_out_scene();
            } else if view.avatar.is_scouting() {
                self.player.tap(Action::Scout);
            } else if view.is_rehearsing() {
                self.player.tap(Action::Lantern);
            } else if view.avatar.health.is_dead() {
                self.tried.clear();
                self.player.wait(1);
            } else if player.is_climbing() && player.velocity.y == 0.0 {
                self.player.tick(&[Action::Up]);
                self.player.wait(2 + self.player.late());
            } else if view.is_frozen()
                || !is_at_rest
                || player.velocity.x != 0.0
                || view.avatar.fighter.act.is_some()
            {
                self.player.wait(1);
            } else {
                return;
            }
        }
    }

    /// It skips any that is playing, unless it is being filmed.
    pub fn see_out_scene(&mut self) {
        while self.player.session.world().staging.is_some() {
            match self.player.audience {
                Some(_) => self.player.wait(1),
                None => self.player.skip_scene(),
            }
        }
        self.player.look();
    }

    /// Fights or heals if it should, and says whether it did.
    fn defend(&mut self) -> bool {
        let (view, content) = (self.player.view(), Content::shipped());
        let is_sneaking = self.form == Form::Shade;
        let (body, terrain) = (view.avatar.player.bounds(&content.tuning.body), view.terrain());
        let is_on_terrain =
            [body.min.x, body.max.x].into_iter().any(|x| terrain.bears(body.max.with_x(x)));
        let can_stay = is_on_terrain
            && !view.avatar.player.is_swimming()
            && !view.room.layout.has_unsafe_machine_at(body)
            && !view.room.is_in_beams_way(body);
        let is_in_the_way = |enemy: &&Enemy| {
            let way = enemy.at - view.avatar.player.at;
            let height = if enemy.behaviour().flies() { 4.0 * TILE } else { 1.0 };
            enemy.is_after_player()
                && !is_sneaking
                && !enemy.kind.armoured
                && way.x.abs() < 5.0 * TILE
                && way.y.abs() < height
                && !self.tried.contains(&(view.room.id().clone(), enemy.key))
        };
        let is_barring = |enemy: &&Enemy| {
            enemy.is_solid()
                && enemy
                    .bounds()
                    .grown(Vec2::X * if is_sneaking { 0.5 } else { 3.0 } * TILE)
                    .overlaps(body)
                && view.profile.kit.can(Ability::Tether)
        };
        if let Some(boss) = view.room.battle.active_boss().map(|boss| boss.key) {
            self.take_on(boss, 5 * MINUTE);
        } else if view.room.battle.lockup.is_some() {
            self.fight_with(
                |view| view.room.battle.lockup.map(|_| next_foe(view).unwrap_or(EnemyKey::NOBODY)),
                3 * MINUTE,
            );
        } else if let Some(blocker) =
            view.room.battle.enemies.iter().find(is_barring).map(|foe| foe.key)
        {
            self.fight_with(
                |view| {
                    view.room.battle.enemy(blocker).filter(|foe| foe.is_solid()).map(|foe| foe.key)
                },
                MINUTE / 6,
            );
        } else if !can_stay {
            return false;
        } else if let Some(foe) =
            view.enemies_in_sight().into_iter().find(is_in_the_way).map(|foe| foe.key)
        {
            self.tried.push((view.room.id().clone(), foe));
            self.take_on(foe, MINUTE / 6);
        } else if view.avatar.health.hp < view.profile.capacity(content).hp
            && view.avatar.flow >= content.combat.heal.cost.0
            && view.avatar.form == Form::Light
            && !view.is_hunted()
        {
            self.player.tap(Action::Heal);
        } else {
            return false;
        }
        true
    }

    pub fn take_on(&mut self, foe: EnemyKey, ticks: u32) {
        self.fight_with(|view| view.room.battle.enemy(foe).map(|foe| foe.key), ticks);
    }

    pub fn fight_with(&mut self, foe: impl Fn(&World) -> Option<EnemyKey>, ticks: u32) {
        let steps = match self.view().avatar.player.chosen_stance {
            Stance::Sprint => 1,
            Stance::Prone => 2,
            _ => 0,
        };
        (0..steps).for_each(|_| self.player.tick(&[Action::Stance]));
        fight(&mut self.player, foe, ticks);
        self.player.look();
    }
}

fn staged(keys: &str) -> LoadedScenario {
    LoadedScenario::new(&Source::new("bot", keys), Content::shipped().clone()).unwrap()
}

/// One that commands the rest, or else the nearest.
pub fn next_foe(view: &World) -> Option<EnemyKey> {
    let (room, player) = (&view.room, view.avatar.player.at);
    let is_to_be_fought =
        |enemy: &&Enemy| room.battle.lockup.is_none() || enemy.origin == Origin::Wave;
    let foes = room.battle.enemies.iter().filter(is_to_be_fought);
    foes.min_by_key(|foe| (foe.is_stone(), !foe.kind.commands, foe.at.distance(player) as u32))
        .map(|foe| foe.key)
}

fn cost_from_here(route: &Route, view: &World) -> Option<Cost> {
    route.cost_from(node_of(view)?)
}

fn node_of(view: &World) -> Option<Node> {
    let room = GRAPH.room(view.room.id());
    Some((room, GRAPH.rooms[room].spot_under(&view.avatar.player, &view.room, Content::shipped())?))
}
