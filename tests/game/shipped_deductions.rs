//! The shipped quests' deductions, what a wrong answer costs, and what coins can buy.

use serde_json::{Value, json};

use crate::story::holds;
use crate::support::{number, run, stepping};

struct Deduction {
    quest: &'static str,
    background: &'static str,
    before: &'static str,
    /// The thing, its verb, and any steps between that and the question.
    asked: [&'static str; 3],
    right: &'static str,
    /// What earns another try, or `None` if the quest goes on with the mistake in it.
    again: Option<&'static str>,
    /// The rest of the quest.
    after: &'static str,
    /// The coins that a wrong answer loses in the end, and the step that it leaves the quest at.
    costs: (u32, &'static str),
    /// Who suffers for the first answer, and what they say of it later.
    wronged: Option<[&'static str; 2]>,
}

const DEDUCTIONS: &[Deduction] = &[
    Deduction {
        quest: "wet-salt",
        background: "smuggler",
        before: "@do quest wet-salt name",
        asked: ["crake", "name who", ""],
        right: "punt",
        again: Some(""),
        after: "@visit samphire, verb why, reply keep it, read",
        costs: (20, "name"),
        wronged: Some(["thole", "Felt my oars"]),
    },
    Deduction {
        quest: "wet-salt",
        background: "detective",
        before: "@do quest wet-salt name",
        asked: ["crake", "name who", ""],
        right: "raft",
        again: Some(""),
        after: "@visit samphire, verb why, reply keep it, read",
        costs: (20, "name"),
        wronged: Some(["elver", "my bath"]),
    },
    Deduction {
        quest: "crate",
        background: "smuggler",
        before: "@do quest crate call, @visit hesper, verb comm log, read",
        asked: ["bond-cage", "token", ""],
        right: "four left",
        again: Some(""),
        after: "",
        costs: (20, "token"),
        wronged: Some(["osk", "didn't lean"]),
    },
    Deduction {
        quest: "crate",
        background: "detective",
        before: "@visit pell, verb badge, read, @visit customs-ledger, verb read, read",
        asked: ["customs-ledger", "notebook", ""],
        right: "vane",
        again: Some(""),
        after: "@visit vane, verb sevens, reply report, read, @visit brannoch, verb release \
            order, read, @visit bond-cage, verb open, read",
        costs: (20, "ledger"),
        wronged: Some(["brannoch", "CALL ME SMITH"]),
    },
    Deduction {
        quest: "rope",
        background: "smuggler",
        before: "@do quest rope follow, @visit rope-snarl, observe, read",
        asked: ["rope-snarl", "slip", ""],
        right: "frayed",
        again: Some(""),
        after: "@visit rope-nest, verb 1, reply cut it, read, @visit ropemaker, verb found \
            the end, read",
        costs: (15, "follow"),
        wronged: None,
    },
    Deduction {
        quest: "rope",
        background: "detective",
        before: "@do quest rope follow, @visit rope-snarl, observe, read",
        asked: ["rope-snarl", "eliminate", ""],
        right: "tarred",
        again: Some(""),
        after: "@visit rope-nest, verb 1, reply cut it, read, @visit ropemaker, verb found \
            the end, read",
        costs: (15, "follow"),
        wronged: None,
    },
    Deduction {
        quest: "sailing",
        background: "smuggler",
        before: "@do finish crate, @do give patience-shawl, @do quest sailing weight",
        asked: ["tilly", "weighs", ""],
        right: "seven stone",
        again: Some(""),
        after: "@visit osk, verb berth, reply tonight, read, @visit lovibond, verb report \
            forty, reply go on, read",
        costs: (20, "weight"),
        wronged: Some(["tilly", "crossing-out"]),
    },
    Deduction {
        quest: "sailing",
        background: "detective",
        before: "@do finish crate, @do quest sailing proof",
        asked: ["pell", "prove", ""],
        right: "regatta",
        again: Some(""),
        after: "reply close the file, read, @visit lovibond, verb report forty, reply go on, \
            read",
        costs: (20, "proof"),
        wronged: None,
    },
    Deduction {
        quest: "reports",
        background: "smuggler",
        before: "@do give office-reports, @do quest reports tube",
        asked: ["office-hatch", "slip", ""],
        right: "fourpence",
        again: Some("@visit office-trays, verb watch, read"),
        after: "@visit thrupp, verb reading, reply no fourpence, read",
        costs: (15, "trays"),
        wronged: Some(["pim", "kept in"]),
    },
    Deduction {
        quest: "reports",
        background: "detective",
        before: "@do give office-reports, @do quest reports ring, @visit office-rules, verb \
            trace, read",
        asked: ["thrupp", "quote", ""],
        right: "rule 40",
        again: Some(
            "@visit office-window-1, verb hand in, read, @visit office-window-3, verb \
            hand in, read, @visit office-window-2, verb hand in, read, @visit thrupp, \
            verb hand in, read",
        ),
        after: "reply just to me, read",
        costs: (0, "one"),
        wronged: None,
    },
    Deduction {
        quest: "pigeon",
        background: "smuggler",
        before: "@do quest pigeon wall, form",
        asked: ["pigeon", "reach", ""],
        right: "pole",
        again: Some("@visit pigeon-traces, verb chalk, read"),
        after: "@visit pigeon-saucer, verb let the pigeon go, read",
        costs: (25, "off-wall"),
        wronged: None,
    },
    Deduction {
        quest: "pigeon",
        background: "detective",
        before: "@do quest pigeon head, form",
        asked: ["pigeon", "reach", ""],
        right: "pole",
        again: Some("@visit pigeon-traces, verb prints, read"),
        after: "@visit pigeon-saucer, verb let the pigeon go, read",
        costs: (25, "off-head"),
        wronged: None,
    },
    Deduction {
        quest: "last-train",
        background: "detective",
        before: "@do mark heard-of-pound, @do quest last-train levers, @do mark train-arm-up, \
            @do mark train-bell-3",
        asked: ["depot-points", "set", ""],
        right: "road 2",
        again: Some("@visit dobbs, verb signal, reply call her, read"),
        after: "@visit dobbs, verb signal, reply call her, read, @visit quill, verb news, \
            reply alive, read",
        costs: (30, "levers"),
        wronged: Some(["dobbs", "clean book"]),
    },
    Deduction {
        quest: "shadow",
        background: "smuggler",
        before: "@do quest shadow spare, form",
        asked: ["pound-spares", "borrow", ""],
        right: "hatstand",
        again: None,
        after: "@visit pound-flap, verb lift, read",
        costs: (40, "swap"),
        wronged: None,
    },
    Deduction {
        quest: "shadow",
        background: "detective",
        before: "@do quest shadow claim, @do learn shadow-height, @do learn shadow-shoulder, \
            @do learn shadow-eyebrows, form",
        asked: ["pound-keeper", "claim", "reply five foot one"],
        right: "left shoulder",
        again: Some("@visit pound-shadow, observe, read"),
        after: "reply no eyebrows, read",
        costs: (20, "claim"),
        wronged: None,
    },
    Deduction {
        quest: "same-again",
        background: "smuggler",
        before: "@visit order-book, verb read, read, @visit gasometer-drums, verb chalk, read",
        asked: ["gasometer-timetable", "read", ""],
        right: "no. 3",
        again: Some(""),
        after: "",
        costs: (25, "timetable"),
        wronged: Some(["maud", "bottom boards"]),
    },
    Deduction {
        quest: "same-again",
        background: "detective",
        before: "@visit order-book, verb read, read",
        asked: ["order-book", "compare", ""],
        right: "the list",
        again: Some(""),
        after: "",
        costs: (25, "signature"),
        wronged: Some(["vane", "An hour"]),
    },
];

/// It is evening, when the Patience can sail.
fn played(background: &str, coins: u32, steps: &str) -> Value {
    run(&format!(
        "background = '{background}'\ntime = 0.8\ncoins = {coins}\n\
         abilities = ['shade', 'bolt']\n{}",
        stepping(steps)
    ))
}

impl Deduction {
    fn name(&self) -> String {
        format!("{}, as the {}", self.quest, self.background)
    }

    /// The question is reached by the first verb in the list.
    fn up_to_the_question(&self) -> String {
        let [thing, _, between] = self.asked;
        format!("{}, @visit {thing}, verb 1, {between}, read", self.before)
    }

    fn answering(&self, reply: &str) -> String {
        format!("{}, reply {reply}, read", self.up_to_the_question())
    }

    fn finishing_after(&self, wrong: usize) -> String {
        let ([thing, verb, between], right) = (self.asked, self.right);
        let retry = self.again.map_or(String::new(), |again| {
            format!("{again}, @visit {thing}, verb {verb}, {between}, reply {right}, read")
        });
        format!("{}, @reload, {retry}, {}", self.answering(&wrong.to_string()), self.after)
    }

    /// The three answers: the right one, and the others with their numbers.
    fn answers(&self) -> (String, Vec<(usize, String)>) {
        let report = played(self.background, 0, &self.up_to_the_question());
        let replies = report["dialogue"]["replies"].as_array().unwrap();
        let texts = replies[..3].iter().map(|reply| reply.as_str().unwrap().to_lowercase());
        let (mut right, wrong): (Vec<_>, Vec<_>) =
            (1..).zip(texts).partition(|(_, text)| text.contains(self.right));
        assert_eq!(right.len(), 1, "{}", self.name());
        (right.remove(0).1, wrong)
    }

    /// Same Again goes on to the stage, where the others end.
    fn is_solved(&self, report: &Value) -> bool {
        let quest = &report["quests"][self.quest];
        quest["state"] == "done" || quest["step"] == "stage"
    }
}

#[test]
fn the_right_answer_is_neither_the_first_nor_the_longest() {
    for each in DEDUCTIONS {
        let (right, wrong) = each.answers();
        assert_eq!(wrong[0].0, 1, "{}", each.name());
        assert!(wrong.iter().any(|(_, text)| text.len() >= right.len()), "{}", each.name());
    }
}

#[test]
fn each_wrong_answer_has_its_cost_and_the_quest_can_still_be_finished() {
    for each in DEDUCTIONS {
        let (name, (coins, step)) = (each.name(), each.costs);
        let play = |steps: &str| played(each.background, 100, steps);
        let best = play(&format!("{}, {}", each.answering(each.right), each.after));
        assert!(each.is_solved(&best), "{name}");
        for (wrong, _) in each.answers().1 {
            let at_once = play(&each.answering(&wrong.to_string()));
            assert_eq!(at_once["quests"][each.quest]["step"], step, "{name}");
            let end = play(&each.finishing_after(wrong));
            let lost = number(&best, "player.coins") - number(&end, "player.coins");
            assert_eq!((each.is_solved(&end), lost), (true, f64::from(coins)), "{name}");
        }
    }
}

#[test]
fn a_player_with_no_coins_can_be_wrong_and_is_not_forgotten() {
    for each in DEDUCTIONS {
        let talk =
            each.wronged.map_or(String::new(), |[who, _]| format!("@visit {who}, verb talk"));
        let end = played(each.background, 0, &format!("{}, {talk}", each.finishing_after(1)));
        assert!(each.is_solved(&end), "{}", each.name());
        if let Some([_, words]) = each.wronged {
            assert!(end["dialogue"]["text"].as_str().unwrap().contains(words), "{}", each.name());
        }
    }
}

#[test]
fn the_keeper_gives_no_second_form_until_the_evidence_has_been_observed_again() {
    let is_claim = |each: &&Deduction| (each.quest, each.background) == ("shadow", "detective");
    let spoilt = DEDUCTIONS.iter().find(is_claim).unwrap().answering("1");
    let end = played("detective", 0, &format!("{spoilt}, verb claim"));
    assert!(end["dialogue"]["text"].as_str().unwrap().starts_with("No new form"));
}

const SMITHS_JAR: &str = "@visit smith, verb jars, reply take one, read";
const PROMPTERS_JAR: &str = "@visit flies-prompter, verb props, reply a jar, read";
const STUB: &str = "form, @visit shade-stub, verb talk";

#[test]
fn a_shop_charges_and_gives_the_goods_or_refuses_a_purse_that_is_short() {
    type Has = fn(&Value) -> bool;
    let jar: Has = |end| end["player"]["jars"] == 1;
    let moon: Has = |end| end["build"].to_string().contains("gem-moon");
    let blood: Has = |end| end["build"].to_string().contains("gem-blood");
    // Each shard is the third of a heart, since two are given first.
    let heart: Has = |end| end["player"]["max_hp"] == 6;
    let shard = |sold: &str, reply: &str| {
        format!("@do shard, @do shard, @do mark shade-stub-{sold}, {STUB}, reply {reply}, read")
    };
    let goods: [(String, u32, Has); 7] = [
        (SMITHS_JAR.into(), 25, jar),
        (PROMPTERS_JAR.into(), 25, jar),
        ("form, @visit moth-wife, verb talk, reply moonstone, read".into(), 180, moon),
        ("@visit flies-prompter, verb props, reply bloodstone, read".into(), 260, blood),
        (shard("sold", "half inch"), 180, heart),
        (shard("half", "last drip"), 240, heart),
        (shard("drip", "the smoke"), 300, heart),
    ];
    for (steps, price, has) in goods {
        let [paid, short] = [price, price - 1].map(|coins| played("smuggler", coins, &steps));
        assert!(has(&paid) && paid["player"]["coins"] == 0, "{steps}");
        assert!(!has(&short) && short["player"]["coins"] == price - 1, "{steps}");
    }
}

#[test]
fn nobody_sells_a_fourth_jar() {
    for steps in ["@visit smith, verb jars, read", PROMPTERS_JAR] {
        let end = played("smuggler", 50, &format!("@do jar, @do jar, @do jar, {steps}"));
        assert_eq!((&end["player"]["coins"], &end["dialogue"]), (&json!(50), &Value::Null));
    }
}

#[test]
fn lamps_are_subscribed_for_once_each_and_all_three_make_jars_free() {
    let mut all = String::from("@do learn steps");
    for (name, price, slot) in [
        ("ottoline", 300, "lamp-plate"),
        ("maud", 450, "afterglow-box"),
        ("osk", 600, "lamp-plate"),
    ] {
        let pay = format!("@visit {slot}, verb subscribe, reply {name}, read");
        let short = played("detective", price - 1, &format!("{all}, {pay}"));
        assert!(short["player"]["coins"] == price - 1, "{name}");
        assert!(holds(&short["knows"], "subscriptions"));
        all += &format!(", @coins {price}, {pay}");
    }
    let full = played("detective", 0, &format!("{all}, verb subscribe"));
    assert!(full["dialogue"]["text"].as_str().unwrap().contains("THANK YOU"));
    assert_eq!(full["player"]["coins"], 0);
    for shop in [SMITHS_JAR, PROMPTERS_JAR] {
        assert_eq!(played("detective", 0, &format!("{all}, {shop}"))["player"]["jars"], 1);
    }
}
