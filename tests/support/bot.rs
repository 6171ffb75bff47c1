//! A player that sees only scenes, a quarter of a second late, and has only key presses: no
//! releases, as in tmux.

use std::collections::VecDeque;
use std::time::Duration;

use serde_json::Value;
use wornlight::frontend::{Bounds, Input, Pace, Perch, Renderer, Scene, Tile, Vec2};
use wornlight::{Error, Scenario};

use super::keyboard::{key, player_in};

const LATE: usize = 15;
const STRIDE: f32 = 7.0 * 32.0 / 60.0;
const GIVES_UP: u32 = 60 * 60 * 5;
/// Half the body, and a margin for what it misjudges.
const BERTH: f32 = 26.0;

/// How it chooses the next perch in the Habit's arena.
#[derive(Clone, Copy, PartialEq)]
pub enum Route {
    /// To and fro along the floor.
    Repeated,
    Varied,
}

pub struct Bot {
    route: Route,
    tick: u32,
    /// Oldest first. It acts on the oldest.
    scenes: VecDeque<Scene>,
    /// The way that it has run on each tick since that scene.
    steps: VecDeque<f32>,
    running: f32,
    /// Zones that it has been warned of, and until when it keeps out of them.
    feared: Vec<(Bounds, u32)>,
    /// The middle of the perch that it is bound for, and when it set off.
    perch: Option<(Vec2, u32)>,
    heading: f32,
    has_met_boss: bool,
    keys: Vec<&'static str>,
}

impl Bot {
    /// The report of the moment at which the boss or the bot fell.
    pub fn fight(scenario: &str, route: Route) -> Value {
        let mut bot = Self {
            route,
            tick: 0,
            scenes: VecDeque::new(),
            steps: VecDeque::new(),
            running: 0.0,
            feared: Vec::new(),
            perch: None,
            heading: 1.0,
            has_met_boss: false,
            keys: Vec::new(),
        };
        let report = Scenario::parse(scenario).unwrap().hand_over_to(&mut bot).unwrap();
        serde_json::to_value(report).unwrap()
    }

    /// Returns whether the fight is still on.
    fn think(&mut self, scene: &Scene) -> bool {
        let hud = scene.hud.as_ref().unwrap();
        if hud.hp == 0 || (self.has_met_boss && hud.boss.is_none()) {
            return false;
        }
        self.has_met_boss |= hud.boss.is_some();
        // It cannot see where it is, but it knows which keys it has pressed.
        let feet = player_in(scene) + Vec2::X * self.steps.iter().sum::<f32>() * STRIDE;
        let boss = scene.view.foes.first().map(|foe| foe.bounds);
        let goal = match boss {
            _ if !scene.view.perches.is_empty() => self.choose_perch(scene, feet),
            Some(boss) if self.has_met_boss => self.choose_ground(scene, feet, boss),
            Some(boss) => boss.min.x,
            None => scene.view.corner.x + scene.view.size.x / 2.0,
        };
        self.run_to(goal, feet.x);
        let Some(boss) = boss.filter(|_| self.running == 0.0) else { return true };
        let gap = (boss.min.x - feet.x).max(feet.x - boss.max.x);
        if gap < 56.0 && boss.max.y > feet.y - 56.0 {
            self.keys.extend(self.tick.is_multiple_of(4).then_some("j"));
        } else if self.tick.is_multiple_of(30) && hud.flow.is_some_and(|flow| flow > 0.25) {
            self.keys.extend([if boss.min.x > feet.x { "." } else { "," }, "k"]);
        }
        true
    }

    fn run_to(&mut self, goal: f32, x: f32) {
        let slack = if self.running == 0.0 { 12.0 } else { 4.0 };
        let way = if (goal - x).abs() < slack { 0.0 } else { (goal - x).signum() };
        if way != self.running {
            self.keys.extend((self.running != 0.0).then_some("s"));
            self.keys.extend((way != 0.0).then_some(if way < 0.0 { "a" } else { "d" }));
            self.running = way;
        }
    }

    /// The nearest safe place if it is in danger, and otherwise the safe place nearest to the boss.
    fn choose_ground(&mut self, scene: &Scene, feet: Vec2, boss: Bounds) -> f32 {
        let is_level = |zone: &&Bounds| zone.max.y > feet.y - 48.0 && zone.min.y < feet.y;
        self.feared.retain(|(zone, until)| {
            *until > self.tick && scene.view.warnings.iter().all(|each| each.bounds != *zone)
        });
        for warning in &scene.view.warnings {
            // A shot is still on its way after its line has gone.
            let is_line =
                warning.progress < 1.0 && warning.bounds.max.y - warning.bounds.min.y < 20.0;
            self.feared.push((warning.bounds, self.tick + if is_line { 30 } else { 1 }));
        }
        let zones = || self.feared.iter().map(|(zone, _)| zone).filter(is_level);
        let is_safe =
            |x: &f32| zones().all(|zone| *x < zone.min.x - BERTH || *x > zone.max.x + BERTH);
        let is_open = |x: &f32| {
            let column = |x: f32| (x / 32.0).floor() as i32;
            let row = (feet.y / 32.0).round() as i32;
            [x - 12.0, x + 12.0].iter().all(|x| scene.view.tile(column(*x), row - 1) == Tile::Air)
        };
        let outward = |way: f32| {
            (0..80).map(move |step| feet.x + way * step as f32 * 6.0).take_while(is_open)
        };
        if !is_safe(&feet.x) {
            let exits = [-1.0, 1.0]
                .into_iter()
                .filter_map(|way| outward(way).find(is_safe).map(|x| x + way * 14.0));
            return exits
                .min_by(|a, b| (a - feet.x).abs().total_cmp(&(b - feet.x).abs()))
                .unwrap_or(feet.x);
        }
        let beside = feet.x.clamp(boss.min.x - 30.0, boss.max.x + 30.0);
        let way = outward((beside - feet.x).signum()).take_while(is_safe);
        let wants_to = boss.max.y > feet.y - 56.0;
        way.take_while(|x| wants_to && (x - feet.x).abs() <= (beside - feet.x).abs())
            .last()
            .unwrap_or(feet.x)
    }

    /// Both routes stay as long on each perch, and leave one early when it is threatened.
    fn choose_perch(&mut self, scene: &Scene, feet: Vec2) -> f32 {
        const STAY: u32 = 105;
        const SETTLED: u32 = 65;
        let is_threatened = |at: Vec2| {
            let zones = scene.view.warnings.iter().map(|warning| warning.bounds);
            zones
                .into_iter()
                .any(|zone| zone.max.y == at.y && (zone.min.x..zone.max.x).contains(&at.x))
        };
        let stays = |(middle, since): &(Vec2, u32)| {
            self.tick - since < if is_threatened(*middle) { SETTLED } else { STAY }
        };
        if let Some((middle, _)) = self.perch.filter(stays) {
            return middle.x;
        }
        let way_to = |perch: &Perch| (perch.edge.min + perch.edge.max) / 2.0 - feet;
        let floor = scene.view.perches.iter().map(|perch| perch.edge.min.y).fold(0.0, f32::max);
        let is_next = |perch: &&Perch| match way_to(perch).abs().to_array() {
            [across, 0.0] => (64.0..190.0).contains(&across),
            [across, up] => across < 116.0 && up < 100.0,
        };
        let next = || scene.view.perches.iter().filter(is_next);
        let onward = |heading: f32| {
            next().find(|perch| perch.edge.min.y == floor && way_to(perch).x * heading > 0.0)
        };
        let chosen = match self.route {
            Route::Varied => {
                let risk =
                    |perch: &Perch| perch.warmth + f32::from(is_threatened(feet + way_to(perch)));
                next().min_by(|a, b| risk(a).total_cmp(&risk(b)))
            }
            Route::Repeated => onward(self.heading).or(onward(-self.heading)),
        };
        let Some(way) = chosen.map(way_to) else { return feet.x };
        if way.y > 0.0 {
            self.keys.push("s");
        } else if way.y < 0.0 || feet.y < floor {
            self.keys.push("space");
        }
        (self.perch, self.heading) = (Some((feet + way, self.tick)), way.x.signum());
        feet.x + way.x
    }
}

impl Renderer for Bot {
    fn pace(&self) -> Pace {
        Pace::Stepped
    }

    fn view_size(&self) -> Option<Vec2> {
        Some(Vec2::new(640.0, 352.0))
    }

    fn poll(&mut self, _: Duration, inputs: &mut Vec<Input>) -> Result<(), Error> {
        self.tick += 1;
        if self.scenes.len() > LATE {
            let scene = self.scenes.pop_front().unwrap();
            self.steps.pop_front();
            if !self.think(&scene) || self.tick > GIVES_UP {
                inputs.push(Input::Quit);
            }
        }
        self.steps.push_back(self.running);
        inputs.extend(self.keys.drain(..).map(|name| Input::Press(key(name))));
        Ok(())
    }

    fn draw(&mut self, scene: &Scene) -> Result<(), Error> {
        self.scenes.push_back(scene.clone());
        Ok(())
    }
}
