//! Follows every order in which abilities can be had, and finds what cannot be reached, what
//! cannot be left, and gates that do not hold.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use glam::Vec2;

use super::manoeuvres::{Abilities, MOVERS};
use super::story::Tale;
use super::survey::{Barrier, Survey};
use super::ways::{City, Means, Node, Nodes};
use super::{List, Proof, Site, Standing, feet_tile, listed};
use crate::base::faults::Faults;
use crate::base::ids::{BackgroundId, RoomId};
use crate::base::units::TILE;
use crate::combat::kit::Gear;
use crate::content::Content;
use crate::content::room::Room;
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

/// A target that can be got to.
struct Sight<'a> {
    target: Node,
    room: &'a Room,
    site: Site,
    /// The spots that it is had from.
    from: Nodes,
}

/// What comes of doing all that can be done on some ground.
struct Onward {
    means: Means,
    spots: Nodes,
    /// The spots at which something is gained or opened, or that are a home. Every other spot
    /// must lead to one, or it is a trap.
    ways_on: Nodes,
}

/// New abilities, each with the spots at which it can be had.
type Gains = BTreeMap<Gear, Nodes>;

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

    /// Goes everywhere, and breaks and unlocks everything.
    fn play_out(&mut self, stage: &mut Stage<'a>, all: &mut Reached) -> Gains {
        let Stage { means, from, tale } = stage;
        loop {
            let spots = self.city.reach(from, means, |_| true);
            let sights = self.sights_from(&spots, means);
            // A gate for what moves nobody is judged by what was owned before this ground was reached.
            self.test_gates(&sights, tale, means);

            let rooms: BTreeSet<usize> = spots.iter().map(|(room, _)| *room).collect();
            let rooms = rooms.into_iter().map(|room| (self.city.rooms[room].room, Site::Room));
            tale.advance(rooms.chain(sights.iter().map(|sight| (sight.room, sight.site))));
            let there = sights.iter().filter(|sight| tale.allows(sight.room, sight.site));
            all.targets.extend(there.map(|sight| sight.target));
            all.spots.extend(&spots);

            let homes = &self.homes & &spots;
            let gains = gains(&sights, &homes, tale, means);
            let mut next = Onward { means: means.clone(), spots: spots.clone(), ways_on: homes };
            next.ways_on.extend(gains.values().flatten());
            self.unlock_doors(&sights, tale, means, &mut next);
            self.break_barriers(&spots, means, &mut next);
            self.find_traps(&spots, &next.ways_on, means);
            self.test_barriers(&spots, means);

            next.spots.extend(tale.refights().filter_map(|room| self.city.start_of(room)));
            // A floor that is broken is no longer a place to stand.
            next.spots.retain(|node| self.is_still_there(*node, next.means.broken[node.0]));
            if next.means == *means && next.spots.is_subset(&spots) {
                return gains;
            }
            (*means, *from) = (next.means, next.spots);
        }
    }

    fn sights_from(&self, spots: &Nodes, means: &Means) -> Vec<Sight<'a>> {
        let mut had: BTreeMap<Node, Nodes> = BTreeMap::new();
        for node in spots {
            for target in self.city.targets(*node, means) {
                had.entry((node.0, target)).or_default().insert(*node);
            }
        }
        let sight = |(target @ (room, index), from): (Node, Nodes)| {
            let survey = self.city.rooms[room];
            Sight { target, room: survey.room, site: survey.targets[index].site, from }
        };
        had.into_iter().map(sight).collect()
    }

    /// A door that can be passed unlocks its far side too.
    fn unlock_doors(&self, sights: &[Sight], tale: &Tale, means: &Means, next: &mut Onward) {
        let exits = sights.iter().filter_map(|sight| match sight.site {
            Site::Entry(List::Exits, exit) => Some(((sight.target.0, exit), sight)),
            _ => None,
        });
        let mut opened = Nodes::new();
        for (door @ (room, exit), sight) in exits.clone() {
            let opens = sight.room.exits[exit].lock.as_ref().is_some_and(|lock| tale.opens(lock));
            if opens || self.city.is_unlocked(door, means) {
                let both = [door].into_iter().chain(self.city.far_side(room, exit));
                opened.extend(both.filter(|door| !self.city.is_unlocked(*door, means)));
            }
        }
        let opening = exits.filter(|(door, _)| opened.contains(door));
        next.ways_on.extend(opening.flat_map(|(_, sight)| &sight.from));
        next.means.unlocked.extend(opened);
    }

    fn break_barriers(&self, spots: &Nodes, means: &Means, next: &mut Onward) {
        for node @ (room, _) in spots.iter().copied() {
            for made in self.city.moves(node, means).filter(|made| made.breaks != 0) {
                next.means.broken[room] |= made.breaks;
                next.ways_on.insert(node);
                next.spots.extend(self.city.node_at(room, made.end));
            }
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
        // All that lead to a trap's bottom or from it are the same one.
        while let Some(lowest @ (room, spot)) = self.bottom_of(&untold, means) {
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

    /// The spot from which least can be reached.
    fn bottom_of(&self, trap: &Nodes, means: &Means) -> Option<Node> {
        /// Each takes a search, so of more than this the last in the map's order stands in.
        const MOST_COMPARED: usize = 400;
        if trap.len() >= MOST_COMPARED {
            return trap.last().copied();
        }
        trap.iter()
            .copied()
            .min_by_key(|node| self.city.reach(&[*node].into(), means, |_| true).len())
    }

    fn test_gates(&mut self, sights: &[Sight], tale: &Tale, means: &Means) {
        for sight in sights {
            let Site::Entry(List::Gates, index) = sight.site else { continue };
            let needs = sight.room.gates[index].needs;
            if !tale.owns(needs) {
                let how = if means.is_daring { ", by a sprint and a late jump" } else { "" };
                let with = listed(&means.abilities.gear().collect());
                let cause = format!(
                    "this gate does not hold: it is passed without `{needs}`, with {with}{how}"
                );
                self.faults.entry((sight.target.0, sight.site)).or_insert(cause);
            }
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
                let is_optional = |by: &String| {
                    !by.is_empty() && matches!(target.site, Site::Entry(List::Things, _))
                };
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

fn gains(sights: &[Sight], homes: &Nodes, tale: &Tale, means: &Means) -> Gains {
    let mut gains = Gains::new();
    for sight in sights.iter().filter(|sight| tale.allows(sight.room, sight.site)) {
        if let Site::Entry(List::Finds, index) = sight.site {
            gains.entry(sight.room.finds[index].gear).or_default().extend(&sight.from);
        }
    }
    // What is given in conversation could be had at any home.
    tale.offered().for_each(|gear| gains.entry(gear).or_default().extend(homes));
    gains.retain(|gear, _| MOVERS.contains(gear) && means.abilities.with(*gear) != means.abilities);
    gains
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
