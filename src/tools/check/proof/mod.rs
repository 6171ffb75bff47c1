//! Follows every order in which abilities can be had, and goes wherever each allows.

mod verdicts;

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::barriers::{BarrierKind, Barriers};
use super::graph::{Means, Node, Nodes, WorldGraph};
use super::story::StoryFacts;
use super::survey::{Survey, Transition};
use super::{List, Proof, Site, Standing, feet_tile};
use crate::base::faults::Faults;
use crate::base::ids::BackgroundId;
use crate::content::Content;
use crate::content::files::ContentFiles;
use crate::content::room::Room;
use crate::content::terrain::Gate;
use crate::model::gear::{Abilities, Ability};
use crate::sim::world::routine::false_wall_at;

/// A player who has just gained an ability, or just begun.
struct Checkpoint<'a> {
    means: Means,
    from: Nodes,
    story_facts: StoryFacts<'a>,
}

struct Search<'a> {
    content: &'a Content,
    graph: WorldGraph<'a>,
    /// Where a player who has lost nothing can get back to.
    homes: Nodes,
    /// The first cause at each place, since later checkpoints would say much the same.
    faults: BTreeMap<(usize, Site), String>,
    traps: Nodes,
    tested_barriers: BTreeSet<(usize, usize, bool)>,
    /// Each as a room and the index of its solution.
    tested_puzzles: Nodes,
    /// For each room, the warm and cold footing that a player who is not daring finds open.
    footing: Vec<Barriers>,
}

/// A target that can be got to.
struct Reachable<'a> {
    target: Node,
    room: &'a Room,
    site: Site,
    /// The spots that it is had from.
    from: Vec<Node>,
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
type Gains = BTreeMap<Ability, Nodes>;

/// All that one background has come to, in any order.
#[derive(Default)]
struct Reached {
    spots: Nodes,
    targets: Nodes,
    order: Vec<Ability>,
}

pub fn prove(
    content: &Content,
    files: &ContentFiles,
    surveys: &[Survey],
    faults: &mut Faults,
) -> Proof {
    let mut search = Search::new(content, surveys, vec![0; surveys.len()]);
    let start = search.graph.start_of(content.game.start_room.get_ref());
    let (mut all, mut proof) = (BTreeMap::new(), Proof::default());
    for background in content.game.backgrounds.keys().map(|id| id.get_ref()) {
        all.insert(background, search.explore(background, start, false));
        search.explore(background, start, true);
    }
    search.find_unreached(&all);
    for ((room, site), cause) in &search.faults {
        faults.add(site.blame(files, &search.graph.rooms[*room].room.id, cause));
    }
    for (room, survey) in search.graph.rooms.iter().enumerate() {
        let standing = |spot| match (room, spot) {
            node if search.traps.contains(&node) => Standing::Trap,
            node if all.values().any(|reached| reached.spots.contains(&node)) => Standing::Reached,
            _ => Standing::Unreached,
        };
        let spots = survey.spots.iter().enumerate().filter(|(_, own)| own.ride.is_none());
        let spots = spots.map(|(spot, own)| (feet_tile(own.tile), standing(spot)));
        proof.spots.insert(survey.room.id.clone(), spots.collect());
        proof.manoeuvres += survey.tried;
    }
    proof.orders = all.into_iter().map(|(id, reached)| (id.clone(), reached.order)).collect();
    proof
}

/// The rooms in which a player could be trapped, if the footing of each stayed as `footing` says.
#[cfg(test)]
pub fn traps_with(content: &Content, surveys: &[Survey], footing: Vec<Barriers>) -> Vec<String> {
    let mut search = Search::new(content, surveys, footing);
    let start = search.graph.start_of(content.game.start_room.get_ref());
    search.explore(content.game.default_background.get_ref(), start, false);
    let place = |(room, spot): &Node| {
        format!("{} {}", surveys[*room].room.id, surveys[*room].spots[*spot].tile)
    };
    search.traps.iter().map(place).collect()
}

impl<'a> Search<'a> {
    fn new(content: &'a Content, surveys: &'a [Survey], footing: Vec<Barriers>) -> Self {
        let graph = WorldGraph::of(surveys);
        let mut homes: Nodes =
            graph.start_of(content.game.start_room.get_ref()).into_iter().collect();
        for (room, survey) in graph.rooms.iter().enumerate() {
            let one_way = survey.room.exits.iter().enumerate().filter(|(_, exit)| exit.is_one_way);
            homes.extend(one_way.filter_map(|(exit, _)| graph.beyond(room, exit)));
        }
        let bosses = content.enemies.values().filter_map(|kind| kind.boss.as_ref());
        homes.extend(bosses.filter_map(|boss| graph.start_of(boss.hard.room.get_ref())));
        let (faults, traps, tested_barriers, tested_puzzles) = Default::default();
        Self { content, graph, homes, faults, traps, tested_barriers, tested_puzzles, footing }
    }

    fn explore(
        &mut self,
        background: &'a BackgroundId,
        start: Option<Node>,
        is_daring: bool,
    ) -> Reached {
        let means = Means {
            abilities: Abilities::default(),
            is_daring,
            // Footing is at its worst for what must be reached, and at its best against a gate.
            broken: match is_daring {
                true => self
                    .graph
                    .rooms
                    .iter()
                    .map(|survey| survey.barriers.footing(|_| true))
                    .collect(),
                false => self.footing.clone(),
            },
            lacks: None,
            unlocked: Nodes::new(),
        };
        let first = Checkpoint {
            means,
            from: start.into_iter().collect(),
            story_facts: StoryFacts::begun(background, self.content),
        };
        let (mut checkpoints, mut begun, mut all) =
            (VecDeque::from([first]), BTreeSet::new(), Reached::default());
        while let Some(mut checkpoint) = checkpoints.pop_front() {
            let gains = self.play_out(&mut checkpoint, &mut all);
            for (gear, from) in gains {
                let Checkpoint { means, story_facts, .. } = &checkpoint;
                let abilities = means.abilities | gear;
                if begun.insert((abilities, gear)) {
                    all.order.extend((!all.order.contains(&gear)).then_some(gear));
                    checkpoints.push_back(Checkpoint {
                        means: Means { abilities, ..means.clone() },
                        from,
                        story_facts: story_facts.owning(gear),
                    });
                }
            }
        }
        all
    }

    /// Goes everywhere, and breaks and unlocks everything.
    fn play_out(&mut self, checkpoint: &mut Checkpoint<'a>, all: &mut Reached) -> Gains {
        let Checkpoint { means, from, story_facts } = checkpoint;
        loop {
            let spots = self.graph.reach(from, means, |_| true);
            let reachables = self.reachable_from(&spots, means);
            // A gate for what moves nobody is judged by what was owned before this ground was reached.
            self.test_gates(&reachables, story_facts, means);

            let mut rooms: Vec<usize> = spots.iter().map(|(room, _)| *room).collect();
            rooms.dedup();
            let rooms = rooms.into_iter().map(|room| (self.graph.rooms[room].room, Site::Room));
            story_facts.advance(
                rooms.chain(reachables.iter().map(|reachable| (reachable.room, reachable.site))),
            );
            let there = reachables
                .iter()
                .filter(|reachable| story_facts.allows(reachable.room, reachable.site));
            all.targets.extend(there.map(|reachable| reachable.target));

            all.spots = &all.spots | &spots;
            let homes = &self.homes & &spots;
            let gains = gains(&reachables, &homes, story_facts, means);
            let mut next = Onward { means: means.clone(), spots: spots.clone(), ways_on: homes };
            next.ways_on.extend(gains.values().flatten());
            self.unlock_doors(&reachables, story_facts, means, &mut next);
            self.break_barriers(&spots, means, &mut next);
            self.open_by_story(&reachables, story_facts, &mut next);
            self.test_puzzles(&spots, story_facts, means);
            self.find_traps(&spots, &next.ways_on, means);
            self.test_barriers(&spots, means);

            next.spots.extend(story_facts.refights().filter_map(|room| self.graph.start_of(room)));
            // A floor that is broken is no longer a place to stand.
            next.spots.retain(|node| self.is_still_there(*node, next.means.broken[node.0]));
            if next.means == *means && next.spots.is_subset(&spots) {
                return gains;
            }
            (*means, *from) = (next.means, next.spots);
        }
    }

    fn reachable_from(&self, spots: &Nodes, means: &Means) -> Vec<Reachable<'a>> {
        let mut had: BTreeMap<Node, Vec<Node>> = BTreeMap::new();
        self.graph.each_link(spots, means, |node, links| {
            links
                .targets
                .iter()
                .for_each(|target| had.entry((node.0, *target)).or_default().push(node));
        });
        let reachable = |(target @ (room, index), from): (Node, Vec<Node>)| {
            let survey = self.graph.rooms[room];
            Reachable { target, room: survey.room, site: survey.targets[index].site, from }
        };
        had.into_iter().map(reachable).collect()
    }

    /// A door that can be passed unlocks its far side too.
    fn unlock_doors(
        &self,
        reachables: &[Reachable],
        story_facts: &StoryFacts,
        means: &Means,
        next: &mut Onward,
    ) {
        let exits = reachables.iter().filter_map(|reachable| match reachable.site {
            Site::Entry(List::Exits, exit) => Some(((reachable.target.0, exit), reachable)),
            _ => None,
        });
        let mut opened = Nodes::new();
        for (door @ (room, exit), reachable) in exits.clone() {
            let opens = reachable.room.exits[exit]
                .lock
                .as_ref()
                .is_some_and(|lock| story_facts.opens(lock));
            if opens || self.graph.is_unlocked(door, means) {
                let both = [door].into_iter().chain(self.graph.far_side(room, exit));
                opened.extend(both.filter(|door| !self.graph.is_unlocked(*door, means)));
            }
        }
        let opening = exits.filter(|(door, _)| opened.contains(door));
        next.ways_on.extend(opening.flat_map(|(_, reachable)| &reachable.from));
        next.means.unlocked.extend(opened);
    }

    fn break_barriers(&self, spots: &Nodes, means: &Means, next: &mut Onward) {
        self.graph.each_link(spots, means, |node @ (room, _), links| {
            for (breaks, end) in &links.breaking {
                next.means.broken[room] |= breaks;
                next.ways_on.insert(node);
                next.spots.extend(self.graph.node_at(room, *end));
            }
        });
    }

    /// False walls that can be noticed, and signals that have been set in other rooms or by the story.
    fn open_by_story(
        &self,
        reachables: &[Reachable],
        story_facts: &mut StoryFacts,
        next: &mut Onward,
    ) {
        for reachable in reachables {
            let Site::Entry(List::Overlooked, index) = reachable.site else { continue };
            let (room, at) =
                (reachable.target.0, reachable.room.overlooked[index].at.get_ref().tiles_to_px());
            next.means.broken[room] |= self.graph.rooms[room].barriers.those(|barrier| {
                barrier.kind == BarrierKind::Gate(Gate::Overlooked)
                    && barrier.areas[0].overlaps(false_wall_at(at))
            });
        }
        for (survey, broken) in self.graph.rooms.iter().zip(&next.means.broken) {
            let signals =
                survey.room.signals.iter().enumerate().filter(|(_, signal)| signal.is_latched);
            let set = signals
                .filter(|(index, _)| survey.barriers.signals(|own| own == *index) & broken != 0);
            set.for_each(|(_, signal)| story_facts.raise(&signal.id));
        }
        for (survey, broken) in self.graph.rooms.iter().zip(&mut next.means.broken) {
            *broken |=
                survey.barriers.signals(|index| story_facts.may_set(&survey.room.signals[index]));
        }
    }

    fn is_still_there(&self, (room, spot): Node, broken: u64) -> bool {
        let survey = self.graph.rooms[room];
        // Nor is the surface of water that has drained, or a gate that has been drawn up.
        let is_left = |made: &Transition| made.suits(broken, survey.tide);
        !survey.barriers.tiles_of(broken).any(|tile| *tile == survey.spots[spot].tile)
            && (survey.room.machines.is_empty() || survey.moves[spot].iter().any(is_left))
    }
}

fn gains(
    reachables: &[Reachable],
    homes: &Nodes,
    story_facts: &StoryFacts,
    means: &Means,
) -> Gains {
    let mut gains = Gains::new();
    for reachable in
        reachables.iter().filter(|reachable| story_facts.allows(reachable.room, reachable.site))
    {
        if let Site::Entry(List::Finds, index) = reachable.site
            && let Some(ability) =
                super::manoeuvres::traversal(reachable.room.finds[index].gear.get_ref())
        {
            gains.entry(ability).or_default().extend(&reachable.from);
        }
    }
    // What is given in conversation could be had at any home.
    story_facts.offered().for_each(|gear| gains.entry(gear).or_default().extend(homes));
    gains.retain(|gear, _| !means.abilities.contains(*gear));
    gains
}
