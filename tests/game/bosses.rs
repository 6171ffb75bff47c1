//! The three bosses, their arenas and the Boss Diary.

use serde_json::{Value, json};

use crate::support::town::{in_room, town};
use crate::support::{
    Playable, drawn, enemy_hp, field, in_field, number, run, skirmish, snapshot, spawns, trace,
};

/// The moves that the first enemy wound up, in order.
fn attacks(reports: &[Value]) -> Vec<String> {
    let is_winding = |report: &Value| report["enemies"][0]["doing"] == "winding-up";
    let starts = reports.windows(2).filter(|pair| !is_winding(&pair[0]) && is_winding(&pair[1]));
    starts.map(|pair| pair[1]["enemies"][0]["attack"].as_str().unwrap().to_owned()).collect()
}

/// Play for a player who is healed before they can die.
fn enduring(seconds: usize) -> String {
    "wait 60, @do heal,".repeat(seconds)
}

#[test]
fn a_boss_that_has_seen_the_player_tracks_them_in_shade_and_out_of_range() {
    let dredger = |steps: &str| {
        skirmish(&["shade", "bolt"], &[("dredger", [600, 384], "")], steps)["enemies"][0].clone()
    };
    assert_eq!(dredger("form, @goto 560 384, right 30")["alert"], false);
    let tracking = dredger("@goto 400 384, wait, form, @goto 1800 384, wait 600");
    assert!(tracking["alert"] == true && number(&tracking, "x") > 1100.0);
    assert_eq!(
        dredger("form, @goto 250 384, wait, bolt, wait 600")["alert"],
        true,
        "a hit wakes it too"
    );
}

#[test]
fn a_boss_does_not_slam_through_a_wall_but_has_an_attack_that_cover_does_not_stop() {
    let cell = format!(
        "{}#####...............\n....#...............\n.P..#...............\n{}",
        "....................\n".repeat(6),
        "#".repeat(20)
    );
    for (boss, hp) in [("dredger", ""), ("sky-terror", "hp = 10")] {
        let reports = trace(&drawn(&cell, &spawns(&[(boss, [260, 288], hp)]), &enduring(25)));
        let made = attacks(&reports);
        assert!(made.len() > 2 && made.iter().all(|made| made == "rain"), "{boss}: {made:?}");
        assert!(reports.iter().any(|report| report["player"]["hp"] != 5));
    }
}

#[test]
fn a_slam_has_a_close_and_a_far_trigger_and_the_dredgers_leaves_poison() {
    // Sky Terror's comes after one skill, and is chosen as the player is put in their place.
    let second = |tiles: f64| {
        let play = |steps: &str| trace(&in_field(&[], &[("sky-terror", [900, 384], "")], steps));
        let opening = "@goto 740 384, wait 130, @goto 500 384, wait 120";
        let reports = play(&format!("{opening}, wait 200"));
        let is_slam = |report: &Value| report["enemies"][0]["attack"] == "leap";
        let tick = reports.iter().position(is_slam).unwrap();
        let x = number(&reports[tick], "enemies.0.x") + tiles * 32.0;
        let moved = play(&format!("{opening}, wait {}, @goto {x} 384, wait", tick - 250));
        is_slam(moved.last().unwrap())
    };
    assert_eq!([second(2.0), second(6.25), second(8.0)], [true, false, true]);
    let walks_in = |boss: &str| {
        let steps = format!("@goto 400 384, {}", enduring(12));
        let reports = trace(&in_field(&[], &[(boss, [600, 384], "")], &steps));
        let landed = reports
            .windows(2)
            .position(|pair| {
                pair[0]["enemies"][0]["attack"] == "leap"
                    && pair[1]["enemies"][0]["doing"] == "recovering"
            })
            .unwrap();
        let x = number(&reports[landed + 1], "enemies.0.x");
        let steps =
            format!("@goto 400 384, wait {}, wait 75, @do heal, @goto {x} 384, wait 5", landed + 1);
        number(&skirmish(&[], &[(boss, [600, 384], "")], &steps), "player.hp")
    };
    assert_eq!([walks_in("dredger"), walks_in("sky-terror")], [4.0, 5.0]);
}

#[test]
fn sky_terrors_skills_in_each_cycle() {
    assert_eq!(enemy_hp(&skirmish(&[], &[("sky-terror", [900, 384], "")], "wait")), [51]);
    for (hard, hp, skills) in [
        (false, 51, 1),
        (false, 17, 1),
        (false, 16, 2),
        (false, 1, 2),
        (true, 51, 2),
        (true, 11, 2),
        (true, 10, 3),
    ] {
        let more = format!("hp = {hp}, hard = {hard}");
        let reports = trace(&in_field(
            &[],
            &[("sky-terror", [800, 384], &more)],
            &format!("@goto 600 384, {}", enduring(48)),
        ));
        let made = attacks(&reports);
        let mut cycles: Vec<Vec<String>> =
            made.split(|made| made == "leap").map(<[String]>::to_vec).collect();
        cycles.pop();
        assert!(cycles.len() >= 3, "{more}: {made:?}");
        for mut cycle in cycles {
            cycle.sort();
            let all = cycle.len();
            cycle.dedup();
            assert_eq!([all, cycle.len()], [skills; 2], "{more}: {made:?}");
        }
        assert!(
            ["shot", "charge", "rain"].iter().all(|skill| made.iter().any(|made| made == skill))
        );
        let is_down = |report: &Value| {
            report["enemies"][0]["doing"] == "recovering" && report["enemies"][0]["y"] == 384.0
        };
        let rests = reports
            .chunk_by(|a, b| is_down(a) == is_down(b))
            .filter(|spell| is_down(&spell[0]) && spell.len() >= 120);
        assert!(rests.count() >= 3, "{more}: it lands for 2 s in each cycle");
    }
}

#[test]
fn sky_terror_stays_in_view_of_a_player_who_runs() {
    let reports = trace(&in_field(&[], &[("sky-terror", [200, 384], "")], "right 400, wait 90"));
    let is_roaming =
        |pair: &&[Value]| pair.iter().all(|report| report["enemies"][0]["doing"] == "roaming");
    for settled in reports.windows(40).filter(is_roaming) {
        assert!(
            (number(&settled[39], "enemies.0.x") - number(&settled[39], "player.x")).abs()
                < 9.0 * 32.0
        );
    }
    assert!(attacks(&reports).len() >= 2);
}

#[test]
fn the_habit_cannot_be_hurt_while_it_learns_nor_from_a_warm_perch_and_a_death_clears_it() {
    let swings = "strike, wait 24,".repeat(6);
    let hp = |steps: &str| {
        enemy_hp(&run(&drawn(
            &field(),
            &spawns(&[("habit", [200, 384], "")]),
            &format!("{steps}, {swings}"),
        )))[0]
    };
    let (learnt, full) =
        (enduring(16), enemy_hp(&skirmish(&[], &[("habit", [900, 384], "")], ""))[0]);
    assert_eq!(hp("wait 60"), full);
    assert_eq!(hp(&learnt), full);
    assert!(
        (full - 3..full).contains(&hp(&format!("{learnt} @goto 560 384, wait 70"))),
        "a few hits warm it in turn"
    );
    assert_eq!(hp(&format!("{learnt} @hurt 99, wait 180, @goto 560 384, wait 70")), full);
}

#[test]
fn each_stretch_of_footing_is_a_perch_which_warms_into_colour() {
    let scenario = in_room(
        "stage",
        &format!(
            "right 60, {} @goto 272 256, wait 60",
            "@goto 560 256, wait 30, @do heal,".repeat(12)
        ),
    );
    let perches = scenario.scene().view.perches;
    assert_eq!((perches.len(), perches.iter().filter(|perch| !perch.is_cold).count()), (12, 1));
    snapshot("the_habit", &scenario);
}

#[test]
fn the_view_keeps_still_in_an_arena_of_one_screen() {
    let corner =
        |at: &str| in_room("stage", &format!("right 60, @goto {at}, wait 80")).scene().view.corner;
    assert_eq!([corner("560 256"), corner("540 160")], [corner("80 352"); 2]);
}

#[test]
fn an_arena_shuts_its_doors_and_a_game_left_in_it_resumes_outside() {
    let room = |steps: &str| run(&in_room("arena", steps))["room"].clone();
    let fled = "left 40, @goto 912 192";
    assert_eq!([room("up"), room(&format!("{fled}, up"))], ["test-yard", "test-arena"]);
    assert_eq!([room("@reload"), room(&format!("{fled}, @reload"))], ["test-arena", "test-yard"]);
}

#[test]
fn a_token_opens_the_diary_and_a_refight_returns_the_player_and_pays_once() {
    let scenario = |steps: &str| town("room = 'test-arena'\nabilities = ['bolt']", steps);
    let after = |steps: &str| run(&scenario(steps));
    let diary = "pause, choose Boss Diary";
    let open_pages = |steps: &str| {
        let mut pages = scenario(steps).then(diary).scene().menu.unwrap().entries;
        pages.retain(|page| !["· · ·", "Back"].contains(&page.label.as_str()));
        pages.iter().map(|page| format!("{}: {}", page.label, page.detail[0])).collect::<Vec<_>>()
    };

    let won = "left 40, wait 61, bolt, wait 40, @reload";
    assert_eq!((enemy_hp(&after(won)).len(), open_pages(won).len()), (0, 0));
    let taken = format!("{won}, left 90, @reload");
    assert_eq!(open_pages(&taken), ["The Brute: Best time 0:01 · Hard none"]);
    assert_eq!(after(&taken)["build"]["abilities"], json!(["bolt", "light-step"]));

    let refight = format!("{diary}, choose The Brute, choose Fight it again");
    let stood =
        |report: Value| json!([report["room"], report["player"]["x"], report["player"]["coins"]]);
    let x = after(&taken)["player"]["x"].clone();
    assert_eq!(after(&format!("{taken}, {refight}"))["room"], "test-arena-hard");
    assert_eq!(stood(after(&format!("{taken}, {refight}, @reload"))), json!(["test-arena", x, 70]));
    let again = format!("{refight}, next-target, bolt, wait 330");
    assert_eq!(stood(after(&format!("{taken}, {again}, {again}"))), json!(["test-arena", x, 140]));
    assert_eq!(after(&format!("{taken}, {refight}, @hurt 99"))["corpse"]["room"], "test-arena");
}
