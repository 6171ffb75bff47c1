//! Looks for a way to do a puzzle without something that it says it needs.

use super::barriers::Barriers;
use super::graph::{Means, Node, Nodes, WorldGraph};
use super::solutions::given;
use crate::base::units::TILE;
use crate::content::machines::Warmth;
use crate::content::solution::{GhostHelp, Need, Solution};

/// The search stays in the room, with all else that `means` has and its footing at its best.
/// `of_story` are the signals that the story could hold on.
pub fn is_done_without(
    need: Need,
    solution: &Solution,
    from @ (room, _): Node,
    of_story: Barriers,
    means: &Means,
    graph: &WorldGraph,
) -> bool {
    let (survey, mut means) = (graph.rooms[room], Means { lacks: Some(need), ..means.clone() });
    let is_allowed = |warmth: Warmth| match need {
        Need::Ghost(GhostHelp::Warm) => warmth != Warmth::Warm,
        Need::Ghost(GhostHelp::Cold) => warmth != Warmth::Cold,
        _ => true,
    };
    if let Need::Ability(ability) = need {
        means.abilities.remove(ability);
    }
    means.broken[room] = survey.barriers.footing(is_allowed) | given(solution, survey) | of_story;
    if need == Need::Tide {
        means.broken[room] =
            means.broken[room] & !survey.tide | survey.tide & !given(solution, survey);
    }
    let mut spots = Nodes::from([from]);
    loop {
        spots = graph.reach(&spots, &means, |(own, _)| own == room);
        let (mut broken, mut ends) = (means.broken[room], Vec::new());
        graph.each_link(&spots, &means, |_, links| {
            for (breaks, end) in &links.breaking {
                broken |= breaks;
                ends.extend(graph.node_at(room, *end).filter(|(own, _)| *own == room));
            }
        });
        spots.extend(ends);
        if std::mem::replace(&mut means.broken[room], broken) == broken {
            let to = solution.to.get_ref().tiles_to_px();
            return spots.iter().any(|(_, spot)| survey.feet(*spot).distance(to) < TILE);
        }
    }
}
