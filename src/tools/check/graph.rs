//! The rooms' surveys joined into one graph, as it stands for one player at one stage.

use std::collections::{BTreeMap, BTreeSet};

use super::survey::{Barriers, End, Survey, Transition};
use super::{List, Site};
use crate::base::ids::RoomId;
use crate::content::room::Way;
use crate::model::gear::Abilities;

/// A room and a spot in it, or a room and a target in it, by their indices.
pub type Node = (usize, usize);
pub type Nodes = BTreeSet<Node>;

pub struct WorldGraph<'a> {
    pub rooms: Vec<&'a Survey<'a>>,
}

#[derive(Clone, PartialEq)]
pub struct Means {
    pub abilities: Abilities,
    pub is_daring: bool,
    /// For each room.
    pub broken: Vec<Barriers>,
    /// The locked doors that can be passed, each as a room and the index of its exit.
    pub unlocked: Nodes,
}

impl<'a> WorldGraph<'a> {
    pub fn of(surveys: &'a [Survey<'a>]) -> Self {
        Self { rooms: surveys.iter().collect() }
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

    pub fn moves(&self, (room, spot): Node, means: &Means) -> impl Iterator<Item = &'a Transition> {
        self.rooms[room].moves[spot].iter().filter(move |made| {
            means.abilities.is_superset(made.needs)
                && (means.is_daring || !made.is_daring)
                && made.near & means.broken[room] == made.open
        })
    }

    /// The indices of the targets that can be had from a spot.
    pub fn targets(&self, node @ (room, spot): Node, means: &Means) -> impl Iterator<Item = usize> {
        let (survey, feet) = (self.rooms[room], self.rooms[room].feet(spot));
        let in_reach = (0..survey.targets.len()).filter(move |index| {
            survey.targets[*index].at.distance(feet) <= survey.targets[*index].reach
        });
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

    /// Where one move or one door leads. A move that breaks something waits for the next stage.
    pub fn next(&self, node @ (room, spot): Node, means: &Means) -> impl Iterator<Item = Node> {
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
        let ends = self.moves(node, means).filter(|made| made.breaks == 0).map(|made| made.end);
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
        spread(from, |node| self.next(node, means).filter(|next| allowed(*next)).collect())
    }

    /// Those of `reached` from which none of `goals` can be reached.
    pub fn cut_off(&self, reached: &Nodes, goals: &Nodes, means: &Means) -> Nodes {
        let mut leading_to: BTreeMap<Node, Nodes> = BTreeMap::new();
        for from in reached {
            self.next(*from, means)
                .for_each(|to| _ = leading_to.entry(to).or_default().insert(*from));
        }
        reached
            - &spread(goals, |node| leading_to.get(&node).into_iter().flatten().copied().collect())
    }
}

fn spread(from: &Nodes, next: impl Fn(Node) -> Vec<Node>) -> Nodes {
    let (mut reached, mut unfollowed) = (from.clone(), Vec::from_iter(from.iter().copied()));
    while let Some(node) = unfollowed.pop() {
        unfollowed.extend(next(node).into_iter().filter(|next| reached.insert(*next)));
    }
    reached
}
