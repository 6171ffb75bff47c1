//! What the search also tries on or near machines.

use super::manoeuvres::{Encore, Manoeuvre, Occasion};
use crate::base::geometry::Facing;
use crate::base::units::Ticks;
use crate::model::action::Action::{self, Bolt, Dash, Down, Jump, Strike, Tether};
use crate::model::character::Stance;
use crate::model::gear::{Abilities, Ability};

type Presses<'a> = &'a [(Ticks, Action)];

/// `apex` is how long a jump takes to rise.
pub fn all(apex: Ticks) -> Vec<Manoeuvre> {
    let mut all = vec![
        Manoeuvre::new(Facing::Left, Occasion::OnMover, &[]),
        Manoeuvre::new(Facing::Left, Occasion::Afloat, &[(0, Down), (25, Down), (50, Down)]),
        Manoeuvre::new(Facing::Left, Occasion::TurnOfTide, &[]),
    ];
    for (side, run, back) in
        [(Facing::Left, Action::Left, Action::Right), (Facing::Right, Action::Right, Action::Left)]
    {
        let plain: [(Occasion, Presses); 9] = [
            (Occasion::OnMover, &[(0, run), (30, Down)]),
            (Occasion::Afloat, &[(0, Down), (12, run)]),
            (Occasion::Afloat, &[(0, Down), (25, Down), (45, run)]),
            (Occasion::Afloat, &[(0, Down), (25, Down), (50, Down), (70, run)]),
            (Occasion::BySwitch, &[(0, Strike), (20, run), (80, Down)]),
            (Occasion::BySwitch, &[(0, Strike), (20, run), (140, Down)]),
            (Occasion::BySwitch, &[(0, Jump), (apex / 2, Strike)]),
            (Occasion::BySwitch, &[(0, Strike)]),
            (Occasion::InShotOfSwitch, &[(0, Bolt)]),
        ];
        for (occasion, presses) in plain {
            let lingers = if presses.len() == 1 { 45 } else { 0 };
            all.push(Manoeuvre { lingers, ..Manoeuvre::new(side, occasion, presses) });
        }
        for (way, ticks) in
            [run, back].into_iter().flat_map(|way| [50, 90, 150].map(|ticks| (way, ticks)))
        {
            all.push(Manoeuvre::new(side, Occasion::ByWind, &[(0, run), (16, Down), (ticks, way)]));
            all.push(Manoeuvre::new(
                side,
                Occasion::ByWind,
                &[(0, Jump), (0, run), (20, Down), (ticks, way)],
            ));
        }
        // Races for a gate, which show that a puzzle cannot be done by speed alone.
        for (occasion, first) in [(Occasion::BySwitch, Strike), (Occasion::InShotOfSwitch, Bolt)] {
            for dashes in [0, 3] {
                let mut presses = vec![(0, first), (12, run), (150, Down)];
                presses.extend((0..dashes).map(|n| (16 + 50 * n, Dash)));
                all.push(Manoeuvre {
                    stance: Stance::Sprint,
                    is_daring: true,
                    ..Manoeuvre::new(side, occasion, &presses)
                });
            }
        }
        all.extend([45, 130, 280].map(|ticks| Manoeuvre {
            needs: Ability::Prone.into(),
            ..Manoeuvre::new(side, Occasion::ByCrawlway, &[(0, run), (ticks, Down)])
        }));
        all.extend(launched(side, run, back, apex));
    }
    all
}

/// Each way of getting to a spring, a lamp or a ring, with each way of leaving it.
fn launched(side: Facing, run: Action, back: Action, apex: Ticks) -> Vec<Manoeuvre> {
    let jumps: [Presses; 3] =
        [&[(0, run), (4, Jump)], &[(0, Jump), (0, run), (apex, Down)], &[(0, Jump)]];
    let launchers: [(Occasion, Option<Ability>, &[Presses]); 3] = [
        (Occasion::BySpring, None, &[jumps[0], jumps[1], &[(0, run), (18, Down)]]),
        (Occasion::ByLamp, Some(Ability::Rebound), &jumps),
        (Occasion::ByRing, Some(Ability::Tether), &[jumps[0], &[(0, Tether)]]),
    ];
    let encores: [(u32, Option<Ability>, Presses); 9] = [
        (1, None, &[(0, run)]),
        (1, None, &[(0, run), (28, Down)]),
        (1, None, &[(0, Down), (20, run)]),
        (1, None, &[(0, Down), (16, back)]),
        (1, Some(Ability::LightStep), &[(0, run), (30, Jump)]),
        (2, None, &[(0, run)]),
        (2, None, &[(0, run), (28, Down)]),
        (3, None, &[(0, run)]),
        (8, None, &[]),
    ];
    let mut all = Vec::new();
    for (occasion, ability, approaches) in launchers {
        for (approach, (launches, more, presses)) in
            approaches.iter().flat_map(|own| encores.map(|each| (own, each)))
        {
            all.push(Manoeuvre {
                needs: ability.into_iter().chain(more).collect::<Abilities>(),
                encore: Some(Encore { launches, presses: presses.to_vec() }),
                ..Manoeuvre::new(side, occasion, approach)
            });
        }
    }
    all
}
