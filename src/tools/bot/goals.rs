//! The goals of `tests/playthrough.txt`, and how each is met.

use crate::content::machines::Machine;
use crate::content::machines::signals::downstream;
use crate::sim::queries::things::whereabouts;
use glam::Vec2;

use super::legs::stay_out;
use super::route::{Aim, Cost, GRAPH, ROOMS};
use super::walker::Walker;
use crate::base::ids::{BeaconId, EnemyId, RoomId, SignalId, ThingId};
use crate::base::units::{TILE, Tiles};
use crate::content::Content;
use crate::content::room::Room;
use crate::content::rules::Condition;
use crate::model::action::Action;
use crate::model::character::Form;
use crate::model::gear::Gear;
use crate::model::key::Key;
use crate::model::period::Period;
use crate::sim::queries::conditions::meets;
use crate::sim::queries::talk::{offers, replies_on_offer};
use crate::sim::queries::things::{target, things_here};
use crate::sim::world::World;
use crate::sim::world::trial::Trial;
use crate::tools::check::flights::{Errand, Purpose};
use crate::tools::check::performance::run_errand;

type Outcome = Result<(), String>;

fn content() -> &'static Content {
    Content::shipped()
}

pub fn aim(room: &RoomId, at: Vec2, reach: Tiles) -> Aim {
    // A little nearer, so that it does not stop on the very line.
    Aim { room: GRAPH.room(room), at, reach: reach.px() - 2.0, latch: None }
}

/// The first room that holds something, and what.
fn locate<T>(
    what: &str,
    find: impl Fn(&'static Room) -> Option<T>,
) -> Result<(&'static RoomId, T), String> {
    let mut rooms = ROOMS.iter();
    rooms.find_map(|room| Some((&room.id, find(room)?))).ok_or(format!("no room has {what}"))
}

pub fn holds(condition: &str, view: &World) -> Result<bool, String> {
    let condition = toml::Spanned::new(0..0, condition.parse::<Condition>()?);
    Ok(meets(view, &[condition], content()))
}

impl Walker {
    pub fn achieve(&mut self, goal: &str) -> Outcome {
        let (verb, rest) = goal.split_once(' ').unwrap_or((goal, ""));
        match verb {
            "get" => self.get(rest.parse()?),
            "beat" => self.beat(&rest.parse()?),
            "find" => self.find(&rest.parse()?),
            "take" => self.act(&rest.parse()?, &content().words.insert.take),
            "do" => {
                let (thing, words) = rest.split_once(": ").ok_or("`do` needs a colon")?;
                self.act(&thing.parse()?, words)
            }
            "hide" => self.act_from_hiding(rest),
            "observe" => self.approach(&rest.parse()?).map(|()| self.radial(Key::Up)),
            "go" => self.go(rest),
            "latch" => self.latch(&rest.parse()?),
            "rest" => self.rest(&rest.parse()?),
            "loot" => self.loot(&rest.parse()?),
            "wait" => self.wait_for(rest.parse()?),
            "temper" => self.temper(rest),
            "form" => rest.parse().map(|form| self.form = form),
            "path" => rest.parse().map(|leaning| self.leaning = leaning),
            "expect" if holds(rest, self.view())? => Ok(()),
            "expect" => Err("it is not so".into()),
            _ => Err("there is no such goal".into()),
        }
    }

    pub fn reach(&mut self, aim: Aim) -> Outcome {
        self.pursue(|view| {
            (GRAPH.room(view.room.id()) != aim.room
                || view.avatar.player.at.distance(aim.at) > aim.reach)
                .then_some(aim)
        })
    }

    fn go(&mut self, place: &str) -> Outcome {
        let [room, x, y] = place.split(' ').collect::<Vec<_>>()[..] else {
            return Err("`go` needs a room and a tile".into());
        };
        let [x, y] = [x, y].map(|number| number.parse::<f32>().map_err(|cause| cause.to_string()));
        self.reach(aim(&room.parse()?, Vec2::new(x?, y?) * TILE, Tiles(1.0)))
    }

    fn latch(&mut self, id: &SignalId) -> Outcome {
        let (room, index) = locate("it", |room| {
            let index = room.signals.iter().position(|signal| signal.id == *id)?;
            let is_set_here = |each: &Machine| {
                each.is_switch()
                    && each.wire.is_some_and(|wire| {
                        downstream(wire.signal, &room.signals) >> index & 1 == 1
                    })
            };
            room.machines.iter().any(is_set_here).then_some(index)
        })?;
        let aim = Aim { room: GRAPH.room(room), at: Vec2::MIN, reach: 0.0, latch: Some(index) };
        self.pursue(|view| (!view.profile.records.signals.contains(id)).then_some(aim))
    }

    fn get(&mut self, gear: Gear) -> Outcome {
        let finds =
            ROOMS.iter().flat_map(|room| room.finds.iter().map(move |find| (&room.id, find)));
        let finds = finds.filter(|(_, find)| {
            *find.gear.get_ref() == gear && !self.view().profile.kit.owns(&gear)
        });
        let aims: Vec<Aim> = finds
            .map(|(room, find)| {
                aim(room, find.at.get_ref().tiles_to_px(), content().combat.finds.reach)
            })
            .collect();
        let aim = aims.into_iter().min_by_key(|aim| self.cost_to(*aim, false).unwrap_or(Cost::MAX));
        self.pursue(|view| aim.filter(|_| !view.profile.kit.owns(&gear)))?;
        self.view().profile.kit.owns(&gear).then_some(()).ok_or("no room has it".into())
    }

    fn loot(&mut self, room: &RoomId) -> Outcome {
        for purse in &GRAPH.rooms[GRAPH.room(room)].room.purses {
            let aim = aim(room, purse.at.get_ref().tiles_to_px(), content().combat.finds.reach);
            let tile = crate::base::geometry::tile_at(aim.at).to_array();
            let is_taken = |view: &World| {
                view.profile.records.looted.get(room).is_some_and(|all| all.contains(&tile))
            };
            if meets(self.view(), &purse.when, content()) && self.cost_to(aim, false).is_some() {
                self.pursue(|view| (!is_taken(view)).then_some(aim))?;
            }
        }
        Ok(())
    }

    /// It walks up to the boss, which starts the fight, and then takes the token.
    fn beat(&mut self, boss: &EnemyId) -> Outcome {
        let (room, at) = locate("it", |room| {
            let spawn = room
                .spawns
                .iter()
                .find(|spawn| spawn.kind.id == *boss && !room.exits.is_empty())?;
            room.terrain().ground_below(spawn.at)
        })?;
        let has_token = |view: &World| {
            view.profile.records.diary.get(boss).is_some_and(|record| record.has_token)
        };
        self.pursue(|view| (!has_token(view)).then(|| aim(room, at, content().combat.finds.reach)))
    }

    fn find(&mut self, id: &BeaconId) -> Outcome {
        let (room, beacon) = locate("it", |room| room.beacons.iter().find(|each| each.id == *id))?;
        let aim = aim(room, beacon.at, content().tuning.reach.beacon);
        if let Some(period) = beacon.period.filter(|_| !self.view().profile.beacons.contains(id)) {
            self.reach(Aim { reach: 3.0 * TILE, ..aim })?;
            self.wait_for(period)?;
        }
        self.pursue(|view| (!view.profile.beacons.contains(id)).then_some(aim))
    }

    fn rest(&mut self, room: &RoomId) -> Outcome {
        let at = *GRAPH.rooms[GRAPH.room(room)].room.lanterns.last().ok_or("it has no lantern")?;
        self.reach(aim(room, at, content().tuning.reach.lantern))?;
        self.player.tap(Action::Lantern);
        Ok(())
    }

    pub fn radial(&mut self, spoke: Key) {
        self.player.tap(Action::Radial);
        self.player.tap_key(spoke);
        self.player.tap_key(Key::Enter);
    }

    fn wait_for(&mut self, period: Period) -> Outcome {
        for _ in 0..60 {
            self.pursue(|_| None)?;
            if self.view().profile.clock.period(&content().tuning.day) == period {
                return Ok(());
            }
            self.radial(Key::Left);
            self.player.wait(30);
        }
        Err("it is not safe to wait here".into())
    }

    /// Goes to wherever the thing now is, until it is in reach.
    fn approach(&mut self, id: &ThingId) -> Outcome {
        let find_it = |view: &World| {
            let here = things_here(view, content()).into_iter().find(|present| present.id == id);
            let elsewhere = whereabouts(view, id, content()).map(|place| (place.room, place.at));
            here.map(|present| (view.room.id().clone(), present.at)).or(elsewhere)
        };
        self.pursue(|view| {
            let (room, at) =
                find_it(view).filter(|_| !view.avatar.attention.in_reach.contains(id))?;
            Some(aim(&room, at, Tiles(1.4)))
        })?;
        if self.view().avatar.form != self.form && self.form == Form::Shade {
            self.player.tap(Action::Form);
        }
        let is_near = self.view().avatar.attention.in_reach.contains(id);
        is_near.then_some(()).ok_or("it is not there".into())
    }

    /// Lies down where it is, and sends the fairy straight to the thing.
    fn act_from_hiding(&mut self, goal: &str) -> Outcome {
        let (id, words) = goal.split_once(": ").ok_or("`hide` needs a colon")?;
        let id: ThingId = id.parse()?;
        self.player.wait(10);
        self.play(&[vec![Action::Down], Vec::new()]);
        let at = whereabouts(self.view(), &id, content()).ok_or("it is not there")?.at;
        let errand = Errand { to: at - Vec2::Y * TILE / 2.0, purpose: Purpose::Visit(0) };
        let (mut trial, mut presses) = (Trial::from_state(self.view(), content()), Vec::new());
        let survey = GRAPH.rooms[GRAPH.room(self.view().room.id())];
        let note = |_: &Trial, keys: &[Action]| presses.push(keys.to_vec());
        run_errand(errand, &mut trial, survey, content(), note, |_| {})
            .ok_or("she cannot get there")?;
        stay_out(&mut presses);
        self.play(&presses);
        self.act(&id, words)
    }

    /// `words` are those of the verb and then of each reply, parted by slashes.
    fn act(&mut self, id: &ThingId, words: &str) -> Outcome {
        let words = words.to_lowercase();
        let mut wanted = words.split(" / ");
        let among = |words: &str, labels: Vec<&str>| {
            let index = labels.iter().position(|label| label.to_lowercase().contains(words));
            index.ok_or(format!("`{words}` is not among {labels:?}"))
        };
        self.approach(id)?;
        for _ in 0..12 {
            if target(self.view(), content()).is_none_or(|target| target.id != id) {
                self.player.tap(Action::NextTarget);
            }
        }
        let target = target(self.view(), content()).filter(|target| target.id == id);
        let offers =
            offers(self.view(), &target.ok_or("the cursor will not rest on it")?, content());
        let verb =
            among(wanted.next().unwrap_or(""), offers.iter().map(|offer| offer.label).collect())?;
        for _ in 0..(verb + offers.len() - self.view().avatar.attention.verb) % offers.len() {
            self.player.tap(Action::NextVerb);
        }
        self.player.tap(Action::Interact);
        while let Some(talk) = &self.view().profile.story.conversation {
            let replies = replies_on_offer(self.view(), content());
            if !self.view().profile.story.is_reading() {
                let texts = replies.iter().map(|reply| &**reply.text.get_ref()).collect();
                let reply = among(wanted.next().unwrap_or("a reply"), texts)?;
                for _ in 0..(reply + replies.len() - talk.selected) % replies.len() {
                    self.player.tap_key(Key::Down);
                }
            }
            self.player.tap_key(Key::Enter);
        }
        wanted.next().map_or(Ok(()), |words| Err(format!("`{words}` was never offered")))
    }

    /// Chooses these entries of the smith's page in turn, where it has them.
    fn temper(&mut self, entries: &str) -> Outcome {
        self.act(&"smith".parse()?, "spell")?;
        for words in entries.split(" / ") {
            let menu = self.player.session.scene(0.0).menu.ok_or("the smith's page is not open")?;
            let wanted =
                menu.entries.iter().position(|entry| entry.label.to_lowercase().contains(words));
            let Some(wanted) = wanted else { continue };
            for _ in 0..menu.entries.len() {
                if self.player.session.scene(0.0).menu.is_some_and(|menu| menu.selected != wanted) {
                    self.player.tap_key(Key::Down);
                }
            }
            if menu.entries[wanted].enabled {
                self.player.tap_key(Key::Enter);
            }
        }
        self.player.tap_key(Key::Escape);
        Ok(())
    }
}
