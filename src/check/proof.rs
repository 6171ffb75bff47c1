//! Follows every order in which abilities can be had, and finds what cannot be reached, what
//! cannot be left, and gates that do not hold.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use glam::Vec2;

use super::manoeuvres::{Abilities, MOVERS};
use super::story::Tale;
use super::survey::{Barrier, Survey};
use super::ways::{City, Means, Node, Nodes};
use super::{Proof, Site, Standing, feet_tile, listed};
use crate::base::faults::Faults;
use crate::base::ids::{BackgroundId, RoomId};
use crate::base::units::TILE;
use crate::combat::kit::Gear;
use crate::content::Content;
use crate::content::shelf::Shelf;
use crate::content::terrain::Gate;

/// A player who has just gained an ability, or just begun.
struct Stage<'a> {
    means: Means,
    from: Nodes,
    tale: Tale<'a>,
}

struct Search<'a> {
    content: &'a Content,
    city: City<'a>,
    /// Where a player who has lost nothing can get back to.
    homes: Nodes,
    /// The first cause at each place, since later stages would say much the same.
    faults: BTreeMap<(usize, Site), String>,
    traps: Nodes,
    tested_barriers: BTreeSet<(usize, usize, bool)>,
}

/// All that one background has come to, in any order.
#[derive(Default)]
struct Reached {
    spots: Nodes,
    targets: Nodes,
    order: Vec<Gear>,
}

pub fn prove(
    content: &Content,
    shelf: &Shelf,
    surveys: &BTreeMap<RoomId, Survey>,
    faults: &mut Faults,
) -> Proof {
    let city = City::of(surveys);
    let start = city.start_of(&content.start_room().id);
    let mut homes: Nodes = start.into_iter().collect();
    for (room, survey) in city.rooms.iter().enumerate() {
        let one_way = survey.room.exits.iter().enumerate().filter(|(_, exit)| exit.is_one_way);
        homes.extend(one_way.filter_map(|(exit, _)| city.beyond(room, exit)));
    }
    homes.extend(
        content
            .enemies
            .values()
            .filter_map(|kind| city.start_of(kind.boss.as_ref()?.hard.room.get_ref())),
    );
    let (traps, tested_barriers) = Default::default();
    let mut search =
        Search { content, city, homes, faults: BTreeMap::new(), traps, tested_barriers };
    let (mut all, mut proof) = (BTreeMap::new(), Proof::default());
    for background in content.game.backgrounds.keys().map(|id| id.get_ref()) {
        all.insert(background, search.explore(background, start, false));
        search.explore(background, start, true);
    }
    search.find_unreached(&all);
    for ((room, site), cause) in &search.faults {
        faults.add(site.blame(shelf, &search.city.rooms[*room].room.id, cause));
    }
    for (room, survey) in search.city.rooms.iter().enumerate() {
        let standing = |spot| match (room, spot) {
            node if search.traps.contains(&node) => Standing::Trap,
            node if all.values().any(|reached| reached.spots.contains(&node)) => Standing::Reached,
            _ => Standing::Unreached,
        };
        let spots =
            survey.spots.iter().enumerate().map(|(spot, tile)| (feet_tile(*tile), standing(spot)));
        proof.spots.insert(survey.room.id.clone(), spots.collect());
        proof.manoeuvres += survey.tried;
    }
    proof.orders = all.into_iter().map(|(id, reached)| (id.clone(), reached.order)).collect();
    proof
}

impl<'a> Search<'a> {
    fn explore(
        &mut self,
        background: &'a BackgroundId,
        start: Option<Node>,
        is_daring: bool,
    ) -> Reached {
        let means = Means {
            abilities: Abilities::default(),
            is_daring,
            broken: vec![0; self.city.rooms.len()],
            unlocked: Nodes::new(),
        };
        let first = Stage {
            means,
            from: start.into_iter().collect(),
            tale: Tale::begun(background, self.content),
        };
        let (mut stages, mut begun, mut all) =
            (VecDeque::from([first]), BTreeSet::new(), Reached::default());
        while let Some(mut stage) = stages.pop_front() {
            let gains = self.play_out(&mut stage, &mut all);
            for (gear, from) in gains {
                let Stage { means, tale, .. } = &stage;
                let abilities = means.abilities.with(gear);
                if begun.insert((abilities, gear)) {
                    all.order.extend((!all.order.contains(&gear)).then_some(gear));
                    stages.push_back(Stage {
                        means: Means { abilities, ..means.clone() },
                        from,
                        tale: tale.owning(gear),
                    });
                }
            }
        }
        all
    }

    /// Goes everywhere and breaks everything, and returns the abilities within reach and where.
    fn play_out(&mut self, stage: &mut Stage<'a>, all: &mut Reached) -> BTreeMap<Gear, Nodes> {
        loop {
            let Stage { means, from, tale } = stage;
            let reached = self.city.reach(from, means, |_| true);
            let mut had: BTreeMap<Node, Nodes> = BTreeMap::new();
            for node in &reached {
                self.city
                    .targets(*node, means)
                    .for_each(|target| _ = had.entry((node.0, target)).or_default().insert(*node));
            }
            let sites: Vec<_> = had
                .keys()
                .map(|(room, target)| {
                    (self.city.rooms[*room].room, self.city.rooms[*room].targets[*target].site)
                })
                .collect();
            let rooms: BTreeSet<usize> = reached.iter().map(|(room, _)| *room).collect();
            // A gate for what moves nobody is judged by what was owned before this ground was reached.
            let earlier = tale.clone();
            tale.advance(
                rooms
                    .iter()
                    .map(|room| (self.city.rooms[*room].room, Site::Room))
                    .chain(sites.iter().copied()),
            );
            let mut gains: BTreeMap<Gear, Nodes> = BTreeMap::new();
            let mut unlocked = means.unlocked.clone();
            for ((target, spots), (room, site)) in had.iter().zip(sites) {
                all.targets.extend(tale.allows(room, site).then_some(*target));
                match site {
                    Site::Entry("finds", index) if tale.allows(room, site) => {
                        gains.entry(room.finds[index].gear).or_default().extend(spots)
                    }
                    Site::Entry("gates", index) => self.test_gate(target.0, index, &earlier, means),
                    Site::Entry("exits", exit) => {
                        let door = (target.0, exit);
                        let opens =
                            room.exits[exit].lock.as_ref().is_some_and(|lock| tale.opens(lock));
                        if opens || self.city.is_unlocked(door, means) {
                            let both = [Some(door), self.city.far_side(door.0, exit)]
                                .into_iter()
                                .flatten();
                            unlocked
                                .extend(both.filter(|door| !self.city.is_unlocked(*door, means)));
                        }
                    }
                    _ => {}
                }
            }
            let mut ways_on: Nodes = &self.homes & &reached;
            // What is given in conversation could be had at any of them.
            tale.offered().for_each(|gear| gains.entry(gear).or_default().extend(&ways_on));
            gains.retain(|gear, _| {
                MOVERS.contains(gear) && means.abilities.with(*gear) != means.abilities
            });
            ways_on.extend(gains.values().flatten());
            // A door that is about to open is a way on.
            let is_opening = |(room, target): &Node| matches!(self.city.rooms[*room].targets[*target].site, Site::Entry("exits", exit) if unlocked.contains(&(*room, exit)) && !means.unlocked.contains(&(*room, exit)));
            ways_on.extend(
                had.iter().filter(|(target, _)| is_opening(target)).flat_map(|(_, spots)| spots),
            );
            let (mut broken, mut onward) = (means.broken.clone(), reached.clone());
            for node in &reached {
                for made in self.city.moves(*node, means).filter(|made| made.breaks != 0) {
                    broken[node.0] |= made.breaks;
                    ways_on.insert(*node);
                    onward.extend(self.city.node_at(node.0, made.end));
                }
            }
            self.find_traps(&reached, &ways_on, means);
            self.test_barriers(&reached, means);
            all.spots.extend(&reached);
            let refights = tale.refights().filter_map(|room| self.city.start_of(room));
            onward.extend(refights);
            // A floor that is broken is no longer a place to stand.
            onward.retain(|node| self.is_still_there(*node, broken[node.0]));
            if broken == means.broken && unlocked == means.unlocked && onward.is_subset(&reached) {
                return gains;
            }
            (means.broken, means.unlocked, *from) = (broken, unlocked, onward);
        }
    }

    fn is_still_there(&self, (room, spot): Node, broken: u64) -> bool {
        let survey = self.city.rooms[room];
        !survey.tiles_of(broken).any(|tile| *tile == survey.spots[spot])
    }

    fn find_traps(&mut self, reached: &Nodes, ways_on: &Nodes, means: &Means) {
        let cut_off = self.city.cut_off(reached, ways_on, means);
        let mut untold = &cut_off - &self.traps;
        self.traps.extend(cut_off);
        // The lowest spot names each trap, and all that lead to it or from it are the same one.
        while let Some(lowest @ (room, spot)) = untold
            .iter()
            .copied()
            .min_by_key(|node| self.city.reach(&[*node].into(), means, |_| true).len())
            .filter(|_| untold.len() < 400)
            .or(untold.last().copied())
        {
            let own = self.city.reach(&[lowest].into(), means, |_| true);
            untold = self.city.cut_off(&untold, &own, means);
            let ([column, row], with) = (
                feet_tile(self.city.rooms[room].spots[spot]),
                listed(&means.abilities.gear().collect()),
            );
            let cause = format!(
                "a trap: a player with {with} can get to column {} of this row, and cannot get out",
                column + 1
            );
            self.faults.entry((room, Site::Row(row))).or_insert(cause);
        }
    }

    fn test_gate(&mut self, room: usize, index: usize, tale: &Tale, means: &Means) {
        let needs = self.city.rooms[room].room.gates[index].needs;
        if !tale.owns(needs) {
            let how = if means.is_daring { ", by a sprint and a late jump" } else { "" };
            let with = listed(&means.abilities.gear().collect());
            let cause = format!(
                "this gate does not hold: it is passed without `{needs}`, with {with}{how}"
            );
            self.faults.entry((room, Site::Entry("gates", index))).or_insert(cause);
        }
    }

    /// A door or floor must stop a player who meets it for the first time.
    fn test_barriers(&mut self, reached: &Nodes, means: &Means) {
        const NEARBY: f32 = 8.0 * TILE;
        for (room, survey) in self.city.rooms.iter().enumerate() {
            for (index, barrier) in survey.barriers.iter().enumerate() {
                let Some(sides) = sides(barrier, survey) else { continue };
                let is_met = sides.iter().any(|spot| reached.contains(&(room, *spot)));
                if !is_met || !self.tested_barriers.insert((room, index, means.is_daring)) {
                    continue;
                }
                let abilities = means
                    .abilities
                    .gear()
                    .filter(|gear| *gear != Gear::Shade)
                    .fold(Abilities::default(), Abilities::with);
                let shut =
                    Means { abilities, broken: vec![0; means.broken.len()], ..means.clone() };
                let around = barrier.bounds.grown(Vec2::splat(NEARBY));
                let is_nearby = |node: Node| node.0 == room && around.contains(survey.feet(node.1));
                let crosses = |from: usize| {
                    self.city
                        .reach(&[(room, sides[from])].into(), &shut, is_nearby)
                        .contains(&(room, sides[1 - from]))
                };
                if crosses(0) && (barrier.gate == Gate::Slam || crosses(1)) {
                    let (tile, with) = (barrier.tiles[0], listed(&abilities.gear().collect()));
                    let cause = format!(
                        "the `{}` gate in column {} does not hold: a player with {with} gets round it",
                        barrier.gate,
                        tile.x + 1
                    );
                    self.faults.entry((room, Site::Row(tile.y))).or_insert(cause);
                }
            }
        }
    }

    fn find_unreached(&mut self, all: &BTreeMap<&BackgroundId, Reached>) {
        let missed = |has: &dyn Fn(&Reached) -> bool| {
            let by: Vec<String> = all
                .iter()
                .filter(|(_, reached)| !has(reached))
                .map(|(id, _)| format!("`{id}`"))
                .collect();
            match by.len() {
                0 => None,
                count if count == all.len() => Some(String::new()),
                _ => Some(format!(" as {}", by.join(" or "))),
            }
        };
        for (room, survey) in self.city.rooms.iter().enumerate() {
            if let Some(by) =
                missed(&|reached| reached.spots.range((room, 0)..(room + 1, 0)).next().is_some())
            {
                self.faults.insert(
                    (room, Site::Room),
                    format!("room `{}` cannot be reached{by}", survey.room.id),
                );
                continue;
            }
            for (index, target) in survey.targets.iter().enumerate() {
                // A thing may be meant for one background only.
                let is_optional =
                    |by: &String| !by.is_empty() && matches!(target.site, Site::Entry("things", _));
                if let Some(by) = missed(&|reached| reached.targets.contains(&(room, index)))
                    .filter(|by| !is_optional(by))
                {
                    self.faults
                        .entry((room, target.site))
                        .or_insert(format!("{} cannot be reached{by}", target.name));
                }
            }
        }
    }
}

/// The spots on either side of a door, or on top of a floor and under it.
fn sides(barrier: &Barrier, survey: &Survey) -> Option<[usize; 2]> {
    let (bounds, terrain) = (barrier.bounds, survey.room.terrain());
    let beside = [bounds.min.x - TILE / 2.0, bounds.max.x + TILE / 2.0]
        .map(|x| survey.spot(Vec2::new(x, bounds.max.y)));
    match beside {
        [Some(left), Some(right)] if barrier.gate != Gate::Slam => Some([left, right]),
        _ => Some([
            survey.spot(bounds.centre().with_y(bounds.min.y))?,
            survey.spot(terrain.ground_below(bounds.feet())?)?,
        ]),
    }
}
