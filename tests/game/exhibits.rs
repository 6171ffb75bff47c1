//! The pictures on the menus: the ring, the bosses, the pockets and the people.

use std::collections::BTreeSet;

use wornlight::{FrameOptions, Scenario};

use crate::support::cells::Shot;
use crate::support::town::town;
use crate::support::{Playable, drawn, field};

/// The colours of the half blocks that are on a menu, in some of its columns.
fn picture(scenario: &Scenario, columns: std::ops::Range<usize>) -> Vec<String> {
    let rows = Shot::of(scenario, FrameOptions::default()).rows;
    let cells = rows[3..21].iter().flat_map(|row| &row[columns.clone()]);
    cells.filter(|cell| ["▀", "▄"].contains(&&*cell.glyph)).flat_map(|c| c.fg.clone()).collect()
}

fn text(scenario: &Scenario) -> String {
    scenario.frame(FrameOptions::default()).unwrap().to_text()
}

#[test]
fn the_ring_picks_out_the_selected_socket_and_tries_on_a_gem() {
    let keys = "abilities = ['dash', 'bolt', 'gem-pierce', 'gem-tally']";
    let open = drawn(&field(), keys, "").then("pause, choose Build, select Bolt");
    let frame = text(&open);
    assert!(frame.contains("[Bolt]") && !frame.contains("[Dash]"), "{frame}");
    assert!(!frame.contains("Tether"), "{frame}");
    // No animation shows in which colours there are at all.
    let with = |gem: &str| BTreeSet::from_iter(picture(&open.then("confirm").then(gem), 3..37));
    let [pierce, tally, empty] = ["wait", "select Tally", "select Empty"].map(with);
    assert!(pierce != tally && pierce != empty && tally != empty);
}

#[test]
fn a_boss_is_a_silhouette_until_its_token_is_taken_and_then_it_moves() {
    let diary = |steps: &str, page: &str| {
        town("room = 'test-arena'\nabilities = ['bolt']", steps)
            .then(&format!("pause, choose Boss Diary, {page}"))
    };
    let colours = |scenario: &Scenario| BTreeSet::from_iter(picture(scenario, 3..47)).len();
    assert_eq!(colours(&diary("wait", "")), 1);
    let won = diary("left 40, wait 61, bolt, wait 40, @reload, left 90", "select The Brute");
    assert!(colours(&won) > 2);
    let at = |ticks: u32| picture(&won.then(&format!("wait {ticks}")), 3..47);
    assert!([12, 24, 36].into_iter().any(|ticks| at(ticks) != at(1)));
}

#[test]
fn a_pocket_has_an_icon_a_name_and_a_number_and_a_person_has_a_picture() {
    let pockets = town("", "wait, pockets");
    let frame = text(&pockets);
    let row = frame.lines().find(|line| line.contains("Access token")).unwrap();
    assert!(row.contains(" 2 ") && row.contains(['▀', '▄']), "{frame}");
    let people = town("", "@do learn tilly, journal");
    let chapter = |turns| (0..turns).fold(people.clone(), |open, _| open.then("right"));
    let is_people = |open: &Scenario| text(open).contains("[People]");
    let page = (0..5).map(chapter).find(is_people).unwrap().then("select Tilly");
    assert!(picture(&page, 33..52).len() > 8, "{}", text(&page));
}
