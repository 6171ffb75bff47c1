//! What `check` makes of machines, and of a room's solutions.

use crate::support::Folder;

/// What it says of the workshop's files, with one of its rooms changed.
fn faults_with(folder: &Folder, room: &str, changes: &[(&str, &str)]) -> String {
    let name = format!("shop/rooms/shop-{room}.toml");
    let sound = folder.read(&name);
    let changed = changes.iter().fold(sound.clone(), |text, (old, new)| {
        assert!(text.contains(old), "{old}");
        text.replace(old, new)
    });
    // The game's own rooms cannot be reached from here, which is a fault too.
    let said = folder.write(&name, changed).complaint("check shop");
    folder.write(&name, sound);
    said.lines().filter(|line| line.starts_with("shop")).collect::<Vec<_>>().join("\n")
}

#[test]
fn rides_are_found_and_a_place_that_needs_a_missing_machine_is_not() {
    let folder = Folder::workshop();
    assert_eq!(faults_with(&folder, "gate", &[]), "");
    for (room, list) in [
        ("rides", "movers"),
        ("rides", "wheels"),
        ("rides", "pendulums"),
        ("ledges", "springs"),
        ("ledges", "winds"),
        ("rebound", "lamps"),
        ("rings", "rings"),
    ] {
        let text = folder.read(&format!("shop/rooms/shop-{room}.toml"));
        let line = text.lines().find(|line| line.starts_with(list)).unwrap();
        let said = faults_with(&folder, room, &[(line, "")]);
        assert!(said.contains("cannot be reached"), "{room} without {list}: {said}");
    }
}

#[test]
fn a_solution_that_fails_is_told_with_its_step_and_where_the_player_was() {
    let said = faults_with(&Folder::workshop(), "gate", &[("x 7 down", "x 10 down")]);
    assert!(said.contains("fails at step 5: played on time, its cue never comes, and the player is left at [11.5, 13.0], with the double at [9."), "{said}");
    assert!(said.contains("this purse cannot be reached"), "{said}");
}

#[test]
fn a_solution_that_takes_fine_timing_is_a_fault() {
    let said = faults_with(&Folder::workshop(), "gate", &[("x 7 down", "x 8.2 down")]);
    assert!(
        said.contains("played with every press 100 ms early")
            && !said.contains("cannot be reached"),
        "{said}"
    );
}

#[test]
fn a_puzzle_that_can_be_done_without_what_it_needs_is_a_fault() {
    let folder = Folder::workshop();
    let raced = faults_with(&folder, "gate", &[("id = \"gate\",", "id = \"gate\", lasts = 1,")]);
    assert!(raced.contains("this puzzle can be done without `double`"), "{raced}");
    assert!(!raced.contains("a trap"), "whoever stops in the gateway holds it open: {raced}");
    let idle =
        faults_with(&folder, "gate", &[("needs = [\"double\"]", "needs = [\"double\", \"cold\"]")]);
    assert!(idle.contains("its own steps work without `cold`"), "{idle}");
}

#[test]
fn warm_footing_is_taken_at_its_worst_unless_a_solution_lays_it() {
    let folder = Folder::workshop();
    let text = folder.read("shop/rooms/shop-footing.toml");
    let solution = &text[text.find("[[solutions]]").unwrap()..];
    let said =
        faults_with(&folder, "footing", &[(solution, "runs = [{ points = [[9, 14], [26, 14]] }]")]);
    assert!(said.contains("this purse cannot be reached"), "{said}");
}

#[test]
fn a_gate_that_shuts_behind_the_player_for_good_is_a_trap() {
    let said = faults_with(
        &Folder::workshop(),
        "gate",
        &[("levers = [{ at = [23.5, 13], signal = \"shop-gate\" }]", "")],
    );
    assert!(said.contains("a trap"), "{said}");
}

#[test]
fn something_overlooked_must_be_in_sight_from_off_the_path() {
    let said = faults_with(
        &Folder::workshop(),
        "street",
        &[("id = \"shop-cache\", at = [7.5, 13]", "id = \"shop-cache\", at = [47.5, 13]")],
    );
    assert!(
        said.contains("a place off the path from which to notice `shop-cache` cannot be reached"),
        "{said}"
    );
}
