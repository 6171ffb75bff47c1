//! What the search finds fault with: places that cannot be reached or left, and gates and puzzles
//! that do not hold.

use std::collections::BTreeMap;

use glam::Vec2;

use super::{Reachable, Reached, Search};
use crate::base::ids::BackgroundId;
use crate::base::units::TILE;
use crate::content::terrain::Gate;
use crate::model::gear::Ability;
use crate::tools::check::barriers::{Barrier, BarrierKind, Barriers};
use crate::tools::check::graph::{Means, Node, Nodes};
use crate::tools::check::manoeuvres::TRAVERSAL;
use crate::tools::check::puzzles::is_done_without;
use crate::tools::check::story::StoryFacts;
use crate::tools::check::survey::Survey;
use crate::tools::check::{List, Site, feet_tile, listed};

impl Search<'_> {
    /// Each is tried with what a player has on first coming to it able to do it.
    pub(super) fn test_puzzles(
        &mut self,
        reached: &Nodes,
        story_facts: &StoryFacts,
        means: &Means,
    ) {
        for (room, survey) in self.graph.rooms.iter().enumerate().filter(|_| means.is_daring) {
            for (index, solution) in survey.room.solutions.iter().enumerate() {
                let from =
                    survey.spot(solution.from.get_ref().tiles_to_px()).map(|spot| (room, spot));
                let Some(from) = from.filter(|from| reached.contains(from)) else { continue };
                if !means.abilities.is_superset(solution.abilities() & TRAVERSAL)
                    || !self.tested_puzzles.insert((room, index))
                {
                    continue;
                }
                let of_story: Barriers = survey.barriers.signals(|index| {
                    let signal = &survey.room.signals[index];
                    signal.when.is_some() && story_facts.may_set(signal)
                });
                let mut needs = solution.needs.iter();
                if let Some(need) = needs.find(|need| {
                    is_done_without(**need, solution, from, of_story, means, &self.graph)
                }) {
                    let with = listed(means.abilities);
                    let cause = format!(
                        "this puzzle can be done without `{need}`, by a player with {with}"
                    );
                    self.faults.entry((room, Site::Entry(List::Solutions, index))).or_insert(cause);
                }
            }
        }
    }

    pub(super) fn find_traps(&mut self, reached: &Nodes, ways_on: &Nodes, means: &Means) {
        let cut_off = self.graph.cut_off(reached, ways_on, means);
        let mut untold = &cut_off - &self.traps;
        self.traps.extend(cut_off);
        // All that lead to a trap's bottom or from it are the same one.
        while let Some(lowest @ (room, spot)) = self.bottom_of(&untold, means) {
            let own = self.graph.reach(&[lowest].into(), means, |_| true);
            untold = self.graph.cut_off(&untold, &own, means);
            let ([column, row], with) =
                (feet_tile(self.graph.rooms[room].spots[spot].tile), listed(means.abilities));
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
            .min_by_key(|node| self.graph.reach(&[*node].into(), means, |_| true).len())
    }

    pub(super) fn test_gates(
        &mut self,
        reachables: &[Reachable],
        story_facts: &StoryFacts,
        means: &Means,
    ) {
        for reachable in reachables {
            let Site::Entry(List::Gates, index) = reachable.site else { continue };
            let needs = reachable.room.gates[index].needs.get_ref();
            if !story_facts.owns(needs) {
                let how = if means.is_daring { ", by a sprint and a late jump" } else { "" };
                let with = listed(means.abilities);
                let cause = format!(
                    "this gate does not hold: it is passed without `{needs}`, with {with}{how}"
                );
                self.faults.entry((reachable.target.0, reachable.site)).or_insert(cause);
            }
        }
    }

    /// A door or floor must stop a player who meets it for the first time.
    pub(super) fn test_barriers(&mut self, reached: &Nodes, means: &Means) {
        const NEARBY: f32 = 8.0 * TILE;
        for (room, survey) in self.graph.rooms.iter().enumerate() {
            for (index, barrier) in survey.barriers.0.iter().enumerate() {
                let BarrierKind::Gate(gate @ (Gate::Strike | Gate::Slam | Gate::Shade)) =
                    barrier.kind
                else {
                    continue;
                };
                let Some(sides) = sides(barrier, gate, survey) else { continue };
                let is_met = sides.iter().any(|spot| reached.contains(&(room, *spot)));
                if !is_met || !self.tested_barriers.insert((room, index, means.is_daring)) {
                    continue;
                }
                let abilities = means.abilities - Ability::Shade;
                let shut =
                    Means { abilities, broken: vec![0; means.broken.len()], ..means.clone() };
                let around = barrier.areas[0].grown(Vec2::splat(NEARBY));
                let is_nearby = |node: Node| node.0 == room && around.contains(survey.feet(node.1));
                let crosses = |from: usize| {
                    self.graph
                        .reach(&[(room, sides[from])].into(), &shut, is_nearby)
                        .contains(&(room, sides[1 - from]))
                };
                if crosses(0) && (gate == Gate::Slam || crosses(1)) {
                    let (tile, with) = (barrier.tiles[0], listed(abilities));
                    let cause = format!(
                        "the `{gate}` gate in column {} does not hold: a player with {with} gets round it",
                        tile.x + 1
                    );
                    self.faults.entry((room, Site::Row(tile.y))).or_insert(cause);
                }
            }
        }
    }

    pub(super) fn find_unreached(&mut self, all: &BTreeMap<&BackgroundId, Reached>) {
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
        for (room, survey) in self.graph.rooms.iter().enumerate() {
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

/// The spots on either side of a door, or on top of a floor and under it.
fn sides(barrier: &Barrier, gate: Gate, survey: &Survey) -> Option<[usize; 2]> {
    let (bounds, terrain) = (barrier.areas[0], survey.room.terrain());
    let beside = [bounds.min.x - TILE / 2.0, bounds.max.x + TILE / 2.0]
        .map(|x| survey.spot(Vec2::new(x, bounds.max.y)));
    match beside {
        [Some(left), Some(right)] if gate != Gate::Slam => Some([left, right]),
        _ => Some([
            survey.spot(bounds.centre().with_y(bounds.min.y))?,
            survey.spot(terrain.ground_below(bounds.feet())?)?,
        ]),
    }
}
