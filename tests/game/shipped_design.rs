//! What the shipped rooms are meant to have between them, counted from their files.

use std::collections::BTreeSet;

use toml::{Table, Value};

use crate::support::shipped::{ROOMS, list, room};

const REGIONS: [&str; 3] = ["quay", "undercroft", "saltings"];
const RIDES: [&str; 3] = ["movers", "wheels", "pendulums"];

fn text<'a>(table: &'a Table, key: &str) -> Option<&'a str> {
    table.get(key).and_then(Value::as_str)
}

fn rooms_that(is_wanted: impl Fn(&Table) -> bool) -> Vec<&'static str> {
    ROOMS.iter().filter(|(_, room)| is_wanted(room)).map(|(id, _)| id.as_str()).collect()
}

fn rooms_in(region: &str) -> Vec<&'static str> {
    rooms_that(|room| text(room, "region") == Some(region) && !list(room, "exits").is_empty())
}

fn has_any(room: &Table, lists: &[&str]) -> bool {
    lists.iter().any(|key| !list(room, key).is_empty())
}

/// `check` shows that each such need is real.
fn turns_on_ghosts(room: &Table) -> bool {
    let solutions = list(room, "solutions").iter();
    let mut needs = solutions.flat_map(|solution| list(solution.as_table().unwrap(), "needs"));
    needs.any(|need| ["double", "warm", "cold"].contains(&need.as_str().unwrap()))
}

#[test]
fn twelve_rooms_turn_on_ghosts() {
    let rooms = rooms_that(turns_on_ghosts);
    println!("{} turn on ghosts: {rooms:?}", rooms.len());
    assert!(rooms.len() >= 12);
}

#[test]
fn twenty_rooms_have_machinery_and_the_landmarks_are_ridden() {
    const OTHERS: [&str; 7] =
        ["crumbles", "springs", "conveyors", "winds", "jets", "waters", "shutters"];
    let rooms = rooms_that(|room| has_any(room, &RIDES) || has_any(room, &OTHERS));
    println!("{} have machinery: {rooms:?}", rooms.len());
    assert!(rooms.len() >= 20);
    for id in ["sluice", "clockworks", "docks", "flies"] {
        assert!(has_any(room(id), &RIDES), "{id}");
    }
}

#[test]
fn a_third_of_each_regions_beacons_depend_on_the_hour() {
    for region in REGIONS {
        let beacons: Vec<&Value> =
            rooms_in(region).into_iter().flat_map(|id| list(room(id), "beacons")).collect();
        let timed = beacons.iter().filter(|beacon| beacon.get("period").is_some()).count();
        println!("{region}: {timed} of {} beacons depend on the hour", beacons.len());
        assert!(timed > 0 && timed * 3 >= beacons.len());
    }
}

#[test]
fn a_third_of_the_rooms_have_no_authored_run() {
    let all = REGIONS.map(rooms_in).concat();
    let fresh = all.iter().filter(|id| list(room(id), "runs").is_empty()).count();
    println!("{fresh} of {} rooms have no run", all.len());
    assert!(fresh * 3 >= all.len());
}

/// A connected map has as many loops as it has links beyond those of a tree. Two doors between the
/// same rooms count as one link.
#[test]
fn each_region_has_three_loops_of_its_own() {
    for region in REGIONS {
        let rooms = rooms_in(region);
        let links = rooms.iter().flat_map(|id| {
            let beyond = list(room(id), "exits").iter().map(|exit| exit["to"].as_str().unwrap());
            let within = beyond.filter(|to| to != id && rooms.contains(to));
            within.map(|to| (to.min(id), to.max(id))).collect::<Vec<_>>()
        });
        let loops = links.collect::<BTreeSet<_>>().len() + 1 - rooms.len();
        println!("{region}: {loops} loops");
        assert!(loops >= 3);
    }
}

#[test]
fn the_saltings_has_its_rooms_its_beacons_and_two_ways_back_to_the_city() {
    let rooms = rooms_in("saltings");
    let all = |key| rooms.iter().flat_map(move |id| list(room(id), key));
    let ways_back = all("exits").filter(|exit| !rooms.contains(&exit["to"].as_str().unwrap()));
    let counts = [rooms.len(), all("beacons").count(), ways_back.count()];
    println!("rooms, beacons and ways back: {counts:?}");
    assert!(counts[0] >= 15 && counts[1] >= 10 && counts[2] >= 2);
}

/// `check` shows that each such way is open at one tide and shut at the other.
#[test]
fn the_tide_opens_a_way_in_half_of_the_saltings() {
    let rooms = rooms_in("saltings");
    let needs_tide = |id: &&&str| {
        let mut solutions = list(room(id), "solutions").iter();
        solutions.any(|each| list(each.as_table().unwrap(), "needs").contains(&"tide".into()))
    };
    let tidal: Vec<_> = rooms.iter().filter(needs_tide).collect();
    println!("{} of {} turn on the tide: {tidal:?}", tidal.len(), rooms.len());
    assert!(tidal.len() * 2 >= rooms.len());
}

/// Half a tile of roof over solid ground.
fn has_crawlway(room: &Table) -> bool {
    let tile = |symbol: char| {
        let entry = room.get("legend").and_then(|legend| legend.get(symbol.to_string()));
        entry.and_then(|entry| entry.get("tile")?.as_str()).or((symbol == '#').then_some("solid"))
    };
    let rows: Vec<&str> = text(room, "map").unwrap().lines().collect();
    let mut pairs = rows.windows(2).flat_map(|rows| rows[0].chars().zip(rows[1].chars()));
    pairs.any(|(above, below)| tile(above) == Some("upper-half") && tile(below) == Some("solid"))
}

#[test]
fn the_city_has_ten_rooms_with_fairy_holes_and_five_with_crawlways() {
    let city = ["quay", "undercroft"].map(rooms_in).concat();
    let holes = city.iter().filter(|id| text(room(id), "map").unwrap().contains('@')).count();
    let crawlways = city.iter().filter(|id| has_crawlway(room(id))).count();
    println!("{holes} have fairy holes, and {crawlways} crawlways");
    assert!(holes >= 10 && crawlways >= 5);
}
