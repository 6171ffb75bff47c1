//! The rooms' surveys joined into one graph, as it stands for one player at one checkpoint.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex};

use super::barriers::Barriers;
use super::survey::{End, How, Survey, Transition};
use super::{List, Site};
use crate::base::ids::RoomId;
use crate::content::room::Way;
use crate::content::solution::Need;
use crate::model::gear::Abilities;

/// A room and a spot in it, or a room and a target in it, by their indices.
pub type Node = (usize, usize);
pub type Nodes = BTreeSet<Node>;

pub struct WorldGraph<'a> {
    pub rooms: Vec<&'a Survey<'a>>,
    /// How many spots come before each room's, and last how many there are in all.
    first_spots: Vec<usize>,
    /// Most rooms are the same to a player from one checkpoint to the next.
    known_links: Mutex<BTreeMap<(usize, RoomMeans), RoomLinks>>,
}

/// For each spot of a room.
type RoomLinks = Arc<[Links]>;

/// As much of a player's means as matters in one room.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct RoomMeans {
    abilities: Abilities,
    is_daring: bool,
    broken: Barriers,
    unlocked: Vec<Node>,
    lacks: Option<Need>,
}

/// What can be done from one spot.
pub struct Links {
    /// Where one move or one door leads. A move that breaks something waits for the next round.
    next: Vec<Node>,
    /// The indices of the targets that can be had.
    pub targets: Vec<usize>,
    /// What each such move breaks, and where it ends.
    pub breaking: Vec<(Barriers, End)>,
}

#[derive(Clone, PartialEq)]
pub struct Means {
    pub abilities: Abilities,
    pub is_daring: bool,
    /// For each room.
    pub broken: Vec<Barriers>,
    /// The locked doors that can be passed, each as a room and the index of its exit.
    pub unlocked: Nodes,
    /// No solution that needs this can be played.
    pub lacks: Option<Need>,
}

impl<'a> WorldGraph<'a> {
    pub fn of(surveys: &'a [Survey<'a>]) -> Self {
        let mut first_spots = vec![0];
        for survey in surveys {
            first_spots.push(first_spots[first_spots.len() - 1] + survey.spots.len());
        }
        Self { rooms: surveys.iter().collect(), first_spots, known_links: Mutex::default() }
    }

    pub fn room(&self, id: &RoomId) -> usize {
        self.rooms
            .binary_search_by_key(&id, |survey| &survey.room.id)
            .expect("references have been checked")
    }

    pub fn start_of(&self, id: &RoomId) -> Option<Node> {
        Some((self.room(id), self.rooms[self.room(id)].start?))
    }

    /// The room that an exit leads to, and the index of the exit that it arrives at.
    pub fn far_side(&self, room: usize, exit: usize) -> Option<Node> {
        let exit = &self.rooms[room].room.exits[exit];
        let to = self.room(&exit.to_room);
        Some((to, self.rooms[to].room.exits.iter().position(|each| each.id == exit.to_exit)?))
    }

    pub fn beyond(&self, room: usize, exit: usize) -> Option<Node> {
        let (to, arrival) = self.far_side(room, exit)?;
        Some((to, self.rooms[to].arrivals[arrival]?))
    }

    pub fn is_unlocked(&self, door @ (room, exit): Node, means: &Means) -> bool {
        self.rooms[room].room.exits[exit].lock.is_none() || means.unlocked.contains(&door)
    }

    pub fn links(&self, room: usize, means: &Means) -> RoomLinks {
        let Means { abilities, is_daring, lacks, .. } = *means;
        let unlocked = means.unlocked.range((room, 0)..(room + 1, 0)).copied().collect();
        let key =
            (room, RoomMeans { abilities, is_daring, broken: means.broken[room], unlocked, lacks });
        let of_spot = |spot: usize| {
            let breaking = self
                .moves((room, spot), means)
                .filter(|made| made.breaks & !means.broken[room] != 0);
            Links {
                next: each_once(self.next((room, spot), means)),
                targets: each_once(self.targets((room, spot), means)),
                breaking: each_once(breaking.map(|made| (made.breaks, made.end))),
            }
        };
        let mut known = self.known_links.lock().expect("nothing panics while it is held");
        known
            .entry(key)
            .or_insert_with(|| (0..self.rooms[room].spots.len()).map(of_spot).collect())
            .clone()
    }

    /// Calls `visit` for each of `nodes`, with its links.
    pub fn each_link(&self, nodes: &Nodes, means: &Means, mut visit: impl FnMut(Node, &Links)) {
        let nodes = Vec::from_iter(nodes);
        for own in nodes.chunk_by(|a, b| a.0 == b.0) {
            let links = self.links(own[0].0, means);
            own.iter().for_each(|node| visit(**node, &links[node.1]));
        }
    }

    fn moves(&self, (room, spot): Node, means: &Means) -> impl Iterator<Item = &'a Transition> {
        let survey = self.rooms[room];
        let is_lacking = move |how: How| match (how, means.lacks) {
            (How::Solution(index), Some(need)) => {
                survey.room.solutions[index].needs.contains(&need)
            }
            (How::Tide, Some(Need::Tide)) => true,
            _ => false,
        };
        // The tide can be waited for anywhere, so a move is open to a player at whichever it takes.
        let either = if means.lacks == Some(Need::Tide) { 0 } else { survey.tide };
        survey.moves[spot].iter().filter(move |made| {
            !is_lacking(made.how)
                && means.abilities.is_superset(made.needs)
                && (means.is_daring || !made.is_daring)
                && made.suits(means.broken[room], either)
        })
    }

    fn targets(&self, node @ (room, spot): Node, means: &Means) -> impl Iterator<Item = usize> {
        let survey = self.rooms[room];
        let in_reach = survey.in_reach[spot].iter().copied();
        let passed = self.moves(node, means).flat_map(move |made| {
            let taken = match made.end {
                End::Exit(exit) => {
                    let site = Site::Entry(List::Exits, exit);
                    survey.targets.iter().position(|target| target.site == site)
                }
                End::Spot(_) => None,
            };
            made.touches.iter().copied().chain(taken)
        });
        in_reach.chain(passed)
    }

    fn next(&self, node @ (room, spot): Node, means: &Means) -> impl Iterator<Item = Node> {
        let survey = self.rooms[room];
        let doors = survey.targets.iter().filter_map(move |target| match target.site {
            Site::Entry(List::Exits, exit)
                if survey.room.exits[exit].way == Way::Door
                    && target.at.distance(survey.feet(spot)) <= target.reach
                    && self.is_unlocked((room, exit), means) =>
            {
                Some(End::Exit(exit))
            }
            _ => None,
        });
        let ends = self
            .moves(node, means)
            .filter(move |made| made.breaks & !means.broken[room] == 0)
            .map(|made| made.end);
        ends.chain(doors).filter_map(move |end| self.node_at(room, end))
    }

    pub fn node_at(&self, room: usize, end: End) -> Option<Node> {
        match end {
            End::Spot(spot) => Some((room, spot)),
            End::Exit(exit) => self.beyond(room, exit),
        }
    }

    /// All that can be reached without leaving the spots that are `allowed`.
    pub fn reach(&self, from: &Nodes, means: &Means, allowed: impl Fn(Node) -> bool) -> Nodes {
        let links = vec![OnceCell::new(); self.rooms.len()];
        let next = |(room, spot): Node| {
            links[room].get_or_init(|| self.links(room, means))[spot].next.as_slice()
        };
        let is_reached = self.spread(from, next, allowed);
        let all = self
            .rooms
            .iter()
            .enumerate()
            .flat_map(|(room, survey)| (0..survey.spots.len()).map(move |spot| (room, spot)));
        all.zip(is_reached).filter(|(_, is_reached)| *is_reached).map(|(node, _)| node).collect()
    }

    /// Those of `reached` from which none of `goals` can be reached.
    pub fn cut_off(&self, reached: &Nodes, goals: &Nodes, means: &Means) -> Nodes {
        let mut leading_to = vec![Vec::new(); self.first_spots[self.rooms.len()]];
        self.each_link(reached, means, |from, links| {
            links.next.iter().for_each(|to| leading_to[self.number(*to)].push(from));
        });
        let leads_on = self.spread(goals, |node| &leading_to[self.number(node)], |_| true);
        reached.iter().copied().filter(|node| !leads_on[self.number(*node)]).collect()
    }

    /// Whether each spot, by its number, is come to.
    fn spread<'b>(
        &self,
        from: &Nodes,
        next: impl Fn(Node) -> &'b [Node],
        allowed: impl Fn(Node) -> bool,
    ) -> Vec<bool> {
        let (mut is_reached, mut unfollowed) =
            (vec![false; self.first_spots[self.rooms.len()]], Vec::from_iter(from.iter().copied()));
        from.iter().for_each(|node| is_reached[self.number(*node)] = true);
        while let Some(node) = unfollowed.pop() {
            for to in next(node) {
                if !is_reached[self.number(*to)] && allowed(*to) {
                    is_reached[self.number(*to)] = true;
                    unfollowed.push(*to);
                }
            }
        }
        is_reached
    }

    fn number(&self, (room, spot): Node) -> usize {
        self.first_spots[room] + spot
    }
}

fn each_once<T: Ord>(all: impl Iterator<Item = T>) -> Vec<T> {
    let mut all = Vec::from_iter(all);
    all.sort_unstable();
    all.dedup();
    all
}
