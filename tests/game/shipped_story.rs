//! The shipped quests and traders, reached by their ids.

use serde_json::{Value, json};
use wornlight::Scenario;

use crate::story::{holds, played_as, screen};
use crate::support::{run, stepping};

pub const SMUGGLERS_WAY: &str = "@visit tilly, verb manifest, read, \
    @visit brannoch, verb way into the cage, reply mine, read, \
    @visit hesper, verb comm log, read, @visit bond-cage, verb access token, reply four left, read,";
const DETECTIVES_WAY: &str = "@visit pell, verb badge, read, @visit customs-ledger, verb read, read, \
    verb notebook, reply vane, read, @visit vane, verb cross your sevens, reply in the report, \
    read, @visit brannoch, verb release order, read, @visit bond-cage, verb open, read,";
const EELS: &str = "@visit hesper, verb about work, reply bucket, read, \
    @visit eel-trap, verb empty, read, @visit hesper, verb hand over, read,";

#[test]
fn each_background_starts_with_its_own_items() {
    assert_eq!(
        played_as("smuggler", "")["inventory"],
        json!(["manifest-copy", "access-token", "comm-log"])
    );
    assert_eq!(played_as("detective", "")["inventory"], json!(["badge", "case-notebook"]));
}

#[test]
fn each_background_solves_the_crate_its_own_way_and_not_the_others() {
    for (background, own, other) in
        [("smuggler", SMUGGLERS_WAY, DETECTIVES_WAY), ("detective", DETECTIVES_WAY, SMUGGLERS_WAY)]
    {
        let report = played_as(background, &own.replace("@visit", "@reload, @visit"));
        assert_eq!(report["quests"]["crate"]["state"], "done");
        assert!(holds(&report["inventory"], "lamp-key"));
        let wrong_way =
            Scenario::parse(&format!("background = '{background}'\n{}", stepping(other)));
        assert!(wrong_way.unwrap().run().unwrap_err().cause().contains("unknown verb"));
    }
}

#[test]
fn a_reply_has_consequences() {
    let brannoch = |reply: &str| {
        let steps = SMUGGLERS_WAY.replace("reply mine", reply) + "wait 100";
        let people = played_as("smuggler", &steps)["people"].clone();
        people.as_array().unwrap().iter().find(|each| each["id"] == "brannoch").unwrap()["recognised"].clone()
    };
    assert_eq!([brannoch("reply mine"), brannoch("reply tilly")], ["acquaintance", "friend"]);
}

#[test]
fn an_errand_comes_round_again_the_next_day() {
    let state = |steps: &str| played_as("detective", steps)["quests"]["eels"]["state"].clone();
    let overnight = "pass-time,".repeat(6);
    assert_eq!(state(EELS), "done");
    assert_eq!(state(&format!("{EELS} {overnight}")), "new");
    assert!(
        screen(&format!("{EELS} {overnight} {EELS} journal, select Eels for Hesper"))
            .contains("(2 so far)")
    );
}

#[test]
fn the_smith_is_met_in_the_market_and_works_once_there_is_a_spell() {
    let after = |abilities: &str, steps: &str| {
        run(&format!(
            "abilities = [{abilities}]\n{}",
            stepping(&format!("@visit smith, wait, {steps}"))
        ))
    };
    assert_eq!(after("", "wait")["insert"]["verbs"], json!(["Talk"]));
    assert_eq!(after("'bolt'", "verb worked, confirm")["build"]["spell"], "bolt");
}

#[test]
fn the_shade_market_suspends_the_drain_and_its_trader_speaks_only_to_shade() {
    let after = |steps: &str| {
        run(&format!(
            "coins = 30\nabilities = ['shade']\n{}",
            stepping(&format!("@visit moth-wife, {steps}"))
        ))
    };
    assert_eq!(after("form, wait 300")["player"]["flow"], 100.0);
    assert_eq!(after("wait, verb talk, read")["dialogue"], Value::Null);
    let bought = after("form, verb talk, reply a map, read");
    assert!(
        bought["player"]["coins"] == 5
            && bought["knows"].as_array().unwrap().contains(&"undercroft-maps".into())
    );
}
