//! Parts of a room that shut until their waves are beaten.

use serde_json::{Value, json};

use crate::support::mods::hall;
use crate::support::{Folder, enemy_hp, number};

const FIGHT: &str = "
finds = [{ gear = 'gem-flint', at = [20, 10], if = ['marked yard-won'] }]
exits = [{ id = 'a', at = [18, 10], to = 'yard', arrive = 'b' }, { id = 'b', at = [2, 10], to = 'yard', arrive = 'a' }]
[[fights]]
id = 'yard-won'
at = [10, 0]
size = [20, 10]
waves = [
  [{ kind = 'watcher', at = [21, 10] }],
  [{ kind = 'watcher', at = [21, 10] }, { kind = 'watcher', at = [21.25, 10] }],
]";
const KEYS: &str = "room = 'yard'\nat = [64, 320]";
const IN: &str = "@goto 630 320, wait 70";

fn yard(keys: &str) -> Folder {
    let folder = Folder::new();
    folder.room("yard", &hall(40), keys);
    folder
}

fn after(steps: &str) -> Value {
    yard(FIGHT).end_of(KEYS, steps)
}

fn wave_beaten() -> String {
    format!("@goto 630 320, {} wait 110", "face-right, strike, wait 23, @do heal,".repeat(4))
}

#[test]
fn the_bars_drop_behind_the_player_and_hold_both_ways_and_the_doors() {
    assert_eq!(enemy_hp(&after("right 95, wait 90")), [0; 0], "not from its edge");
    assert_eq!(enemy_hp(&after("right 115, wait 90")), [4]);
    let x = |steps: &str| number(&after(&format!("{IN}, {steps}")), "player.x");
    assert_eq!(
        [x("left 150"), x("right 150"), x("@goto 576 320, up, wait 5")],
        [330.0, 950.0, 576.0]
    );
}

#[test]
fn each_wave_follows_the_last_and_a_win_is_kept_and_pays_only_its_prize() {
    let (wave, gem) = (wave_beaten(), |end: &Value| end["build"]["ring"].clone());
    let second = after(&format!("{IN}, {wave}"));
    assert_eq!((enemy_hp(&second), gem(&second)), (vec![4, 4], json!({})));
    let won = format!("{IN}, {wave}, {wave}");
    assert_eq!(
        (gem(&after(&won)), number(&after(&won), "player.coins")),
        (json!({"dash": "gem-flint"}), 0.0)
    );
    let again = after(&format!("{won}, @hurt 99, wait 200, @reload, {IN}, right 150"));
    assert!(enemy_hp(&again).is_empty() && number(&again, "player.x") > 1000.0);
}

#[test]
fn a_death_a_reload_or_getting_out_starts_it_again() {
    for way_out in ["@hurt 99, wait 200", "@reload, wait", "@goto 64 320, wait 5"] {
        let steps = format!("{IN}, {}, {way_out}", wave_beaten());
        assert_eq!(enemy_hp(&after(&steps)), [0; 0], "{way_out}");
        assert_eq!(enemy_hp(&after(&format!("{steps}, {IN}"))), [4], "{way_out}");
    }
}

#[test]
fn shade_hides_nobody_from_a_wave() {
    let end = yard(FIGHT)
        .end_of(&format!("{KEYS}\nabilities = ['shade']"), "form, @goto 470 320, wait 400");
    assert!(end["enemies"][0]["alert"] == true && number(&end, "player.hp") < 5.0);
}

#[test]
fn a_fight_that_could_not_be_won_is_refused_at_its_line() {
    for (old, new, cause) in [
        ("[{ kind = 'watcher'", "[{ kind = 'turnkey'", "`turnkey` is a boss or armoured"),
        (
            "[{ kind = 'watcher'",
            "[{ kind = 'jack'",
            "to hurt `jack`, this fight's `if` needs `owns rebound`",
        ),
        (
            "[{ kind = 'watcher'",
            "[{ kind = 'gloom'",
            "to hurt `gloom`, this fight's `if` needs `owns bolt`",
        ),
        ("[21, 10]", "[35, 10]", "this is outside its fight"),
    ] {
        let said = yard(&FIGHT.replacen(old, new, 1)).fault_of_mod(KEYS, "wait");
        assert!(said.contains(&format!("yard.toml:23: {cause}")), "{said}");
    }
}
