//! What a stranger to the game is shown: one goal, a way to it, and words that keep off the play.

use wornlight::frontend::{Hud, Layer, Vec2};
use wornlight::{ColourMode, FrameOptions, Scenario};

use crate::support::cells::{Cell, Shot};
use crate::support::{Playable, drawn, number, run, stepping, trace};

fn playing(keys: &str, steps: &str) -> Scenario {
    format!("time = 0.3\n{keys}\n{}", stepping(steps)).scenario()
}

fn hud(scenario: &Scenario) -> Hud {
    scenario.scene().hud.unwrap()
}

fn rows(scenario: &Scenario) -> Vec<String> {
    let frame = scenario.frame(FrameOptions::default()).unwrap();
    frame.to_text().lines().map(Into::into).collect()
}

fn place_of(layer: Layer, scenario: &Scenario) -> Vec2 {
    scenario.scene().view.sprites.iter().find(|sprite| sprite.layer == layer).unwrap().at
}

#[test]
fn the_card_the_bottom_line_the_journal_the_map_and_the_fairy_give_one_goal() {
    const GOAL: &str = "Find the lamplighter: go right, to the MARKET door";
    let opening = playing("", "@menu, confirm, @type Wren, confirm, confirm, confirm, wait 5");
    assert!(hud(&opening).card.unwrap().footnote.contains(GOAL));
    assert!(rows(&playing("", "~right 5, jump, wait 400"))[23].contains(GOAL));
    assert!(hud(&playing("", "guide")).voice.unwrap().contains(GOAL));
    let journal = playing("", "journal").scene().menu.unwrap();
    assert!(journal.entries[0].detail.concat().contains(GOAL));
    assert!(rows(&playing("", "map")).concat().contains(GOAL));
}

#[test]
fn the_fairy_answers_over_a_card_and_says_nothing_of_it_later() {
    let by_dash = "room = 'slipway'\nat = [1440, 704]\nabilities = ['bolt']";
    assert!(hud(&playing(by_dash, "@do gain dash, wait 30")).card.is_some());
    let asked = hud(&playing(by_dash, "@do gain dash, wait 30, guide"));
    assert!(asked.card.is_none() && asked.voice.unwrap().contains("Follow me"));
    let later = hud(&playing(by_dash, "@do gain dash, wait 30, guide, wait 1000")).voice;
    assert!(!later.unwrap_or_default().contains("Follow me"));
}

#[test]
fn the_fairy_goes_the_long_way_round_a_dead_end() {
    let market = "room = 'market'\nat = [680, 704]\nabilities = ['bolt']";
    let asked = playing(market, "wait 5, guide, wait 40");
    assert!(place_of(Layer::Fairy, &asked).x > 780.0, "the exit is west, and the awnings east");
    assert!(hud(&asked).voice.unwrap().contains("to the right"));
}

#[test]
fn the_fairy_leads_to_a_corpse_by_the_ladder_and_not_through_the_floor() {
    let map = "....................\n....................\n##############H#####\n..............H.....\n\
               ..............H.....\n..............H.....\n..............H.....\n.P............H.....\n\
               ####################";
    let asked = drawn(map, "coins = 9", "@goto 48 64, wait 5, @hurt 99, wait 200, guide, wait 60");
    let fairy = place_of(Layer::Fairy, &asked.scenario());
    assert!(fairy.x > 180.0 && fairy.y > 200.0, "{fairy}");
}

#[test]
fn footing_stays_in_view_through_a_double_jump() {
    let map = format!(
        "{}.P{}\n{}",
        format!("{}\n", ".".repeat(30)).repeat(24),
        ".".repeat(28),
        "#".repeat(30)
    );
    for ticks in [10, 22, 34, 46] {
        let steps = format!("jump 24, jump {ticks}");
        let view = drawn(&map, "abilities = ['light-step']", &steps).scenario().scene().view;
        assert!(view.corner.y + view.size.y > 25.0 * 32.0 + 8.0, "after {ticks} ticks");
    }
}

#[test]
fn a_hazard_sets_the_player_a_step_back_and_a_held_key_does_not_walk_them_in_again() {
    let (start, steps) = ("room = 'commute'\nat = [3500, 416]", stepping("left 300"));
    let reports = trace(&format!("{start}\n{steps}"));
    let last = reports.last().unwrap();
    assert_eq!(number(last, "player.hp"), 4.0);
    let spikes_end = 107.0 * 32.0;
    assert!(number(last, "player.x") > spikes_end + 2.0 * 32.0, "{}", last["player"]);
    let again = run(&format!("{start}\n{}", stepping("left 300, left 60")));
    assert_eq!(number(&again, "player.hp"), 3.0);
}

#[test]
fn a_card_keeps_off_spikes_that_are_where_it_would_lie() {
    let air = format!("{}\n", ".".repeat(20));
    let row_of_card = |pit: &str| {
        let (floor, rock) = ("#......####........#", "#".repeat(20));
        let map = format!("{}.........P..........\n{floor}\n{floor}\n{pit}\n{rock}", air.repeat(8));
        let map = if pit.contains('^') { map } else { map.replace(floor, &rock) };
        let scenario = drawn(&map, "", "@do gain dash, wait 20").scenario();
        rows(&scenario).iter().position(|row| row.contains("Dash")).unwrap()
    };
    assert!(row_of_card("####################") > 16);
    assert!(row_of_card("#^^^^^^####^^^^^^^^#") < 4);
}

#[test]
fn what_is_of_no_use_yet_is_not_shown() {
    let fresh = rows(&playing("", "wait 5"));
    assert!(!["Walk", "Flow", "0/"].iter().any(|word| fresh[0].contains(word)), "{}", fresh[0]);
    assert!(!fresh[22].contains('1'));
    let later = rows(&playing("abilities = ['shade']", "stance, form, @do give wick, wait 40"));
    assert!(
        ["Careful", "Flow", "Shade"].iter().all(|word| later[0].contains(word)),
        "{}",
        later[0]
    );
    assert!(later[22].contains('1') && later[23].contains("1 Manifest"), "{later:?}");
}

#[test]
fn a_fighting_key_is_named_until_it_has_been_used_and_a_save_remembers() {
    let foe = "spawn = [{ kind = 'patroller', at = [560, 672] }]";
    assert!(hud(&playing(foe, "wait 5")).keys.contains("J strike"));
    let practised = hud(&playing(foe, "strike, strike, strike, strike, @reload, wait 5")).keys;
    assert!(practised.contains("Space jump") && !practised.contains("strike"), "{practised}");
}

#[test]
fn a_remark_waits_out_a_fight() {
    let foe = "room = 'cafe'\nspawn = [{ kind = 'patroller', at = [420, 544] }]\nat = [330, 544]";
    let said = |keys: &str| {
        let steps = "@do mark first-snuffer, @do mark first-insert, @do mark first-lantern, wait 15, @hurt 3, wait 50";
        hud(&playing(keys, steps)).voice.unwrap_or_default()
    };
    assert_eq!(said(foe), "");
    assert!(said("room = 'cafe'\nat = [330, 544]").contains("Stand still"));
}

#[test]
fn an_unlit_lantern_invites_a_rest_and_a_lit_one_does_not() {
    let prompt = |steps| hud(&playing("at = [1840, 672]", steps)).prompt.map(|prompt| prompt.verb);
    assert!(prompt("@goto 1760 672, wait 5").unwrap().contains("lantern"));
    assert_eq!(prompt("lantern, wait 5, @goto 1760 672, wait 5"), None);
}

#[test]
fn the_question_and_the_face_stay_while_the_replies_show() {
    let screen = rows(&playing("", "@visit pell, wait 5, interact, read"));
    assert!(screen[19..23].concat().contains("to declare?"), "{screen:#?}");
    assert!(screen[21].contains("1 Only my admiration") && screen[17].contains('▀'), "{screen:#?}");
}

#[test]
fn the_toll_gate_is_taught_a_step_at_a_time() {
    let asks = |steps: &str| {
        hud(&playing("at = [2096, 672]", &format!("wait 5, lantern, {steps}"))).prompt.unwrap().verb
    };
    assert!(asks("wait 5").starts_with("Walk onto this plate"));
    assert!(asks("left 38, wait 20").starts_with("End it here"));
    assert!(asks("wait 9, lantern, wait 20, right 60, wait 30").starts_with("Shut: rehearse"));
}

#[test]
fn the_fairy_explains_a_gate_a_lock_a_switch_or_a_figure_only_once_it_is_near() {
    let cases = [
        ("market", [66.0, 22.0], [45.0, 22.0], "A violet door"),
        ("depot", [52.0, 31.0], [30.0, 24.0], "That way is locked"),
        ("bar", [22.0, 17.0], [3.0, 13.0], "That dim shape"),
    ];
    let hears = |room: &str, [x, y]: [f32; 2], words: &str| {
        let start = format!("room = '{room}'\nat = [{}, {}]", x * 32.0, y * 32.0);
        let voice = |turn| hud(&playing(&start, &format!("wait {}", 30 + 150 * turn))).voice;
        (0..16).filter_map(voice).any(|voice| voice.contains(words))
    };
    for (room, near, far, words) in cases {
        assert!(hears(room, near, words) && !hears(room, far, words), "{words}");
    }
}

#[test]
fn the_fairy_passes_behind_a_signs_letters() {
    let under = playing("room = 'slipway'\nat = [1328, 960]", "left 1, wait 50");
    assert!(rows(&under).concat().contains("JUMP, THEN HURRY"));
}

#[test]
fn a_remark_that_is_cut_short_is_made_again_and_one_that_is_heard_out_is_not() {
    let says_it_again = |first: u32| {
        let steps =
            |turn| format!("@do mark depot-engine, wait {first}, guide, wait {}", 300 * turn);
        let voice = |turn| hud(&playing("room = 'depot'\nat = [1664, 992]", &steps(turn))).voice;
        (1..6).filter_map(voice).any(|voice| voice.contains("That way is locked"))
    };
    assert!(says_it_again(40) && !says_it_again(380));
}

#[test]
fn a_find_is_named_before_it_is_taken_and_its_card_does_not_wait_for_an_answer() {
    let by_boots = "at = [2448, 672]";
    assert!(hud(&playing(by_boots, "wait 5")).prompt.unwrap().verb.starts_with("Stride"));
    assert_eq!(hud(&playing(by_boots, "guide, right 45")).card.unwrap().title, "Stride");
}

#[test]
fn a_sign_has_no_blotches_of_colour_in_256_colours() {
    let by_lamps = "room = 'slipway'\nat = [2496, 896]\ntime = 0.3\nsteps = ['wait 20']";
    let rows = Shot::of(by_lamps, FrameOptions::default().colour(ColourMode::Ansi256)).rows;
    let reads = |cells: &&[Cell]| {
        cells.iter().map(|cell| &*cell.glyph).collect::<String>() == "DAYS SINCE A LAUNCH"
    };
    let sign = rows.iter().flat_map(|row| row.windows(19)).find(reads).unwrap();
    assert!(!sign.iter().any(Cell::has_colour));
}

#[test]
fn flow_is_explained_even_to_a_player_who_takes_bolt_and_a_gem_in_a_row() {
    let voice = |turn: u32| {
        let steps = format!("@do gain bolt, wait 200, @do gain gem-pierce, wait {}", 200 * turn);
        hud(&playing("room = 'cafe'", &steps)).voice
    };
    assert!((1..9).filter_map(voice).any(|voice| voice.contains("each +")));
}
