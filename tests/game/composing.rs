//! Gems, behaviours and bosses that a mod makes with no Rust.

use serde_json::{Value, json};

use crate::support::mods::hall;
use crate::support::{Folder, assert_near, enemy_hp, number};

const GEM: &str = "
[gear.leech]
name = 'Leech stone'
art = 'gear-gem-net'
about = 'Dearer and harder, and a kill heals.'
socket = 'bolt'
modifiers.bolt-damage.add = 3
modifiers.bolt-cost.times = 2
modifiers.bolt-pierce.set = 1
triggers.kill.heal = 1
triggers.hurt.boost = { stat = 'run-speed', add = 0.5, most = 1, time = 5 }
";

const LOOKS: &str = "name = 'It'\nabout = 'It'\nart = 'patroller'\nsize = [1, 1.3]\nspeeds = [1, 3]\n\
                     detection = 'radius'\nrange = 9\nnoise = 'quiet'\npause = 0.3";

const QUEEN: &str = "
hp = 8
coins = 50
gait = 'still'
boss = { token = 'token-dredger', token_name = 'A comb', hard = { room = 'yard', hp = 9, pace = 1 } }
attacks = [{ move = 'shot', art = 'spit', triggers = [[0, 9]], windup = 0.8, time = 1, recovery = 0.3, distance = 1, size = [0.4, 0.4] }]

[[enemies.it.phases]]
percent = 50
behaviour = 'fly'
keeps = [4, 3]
reactions = [{ when = 'entered', do = 'summon', summons = 'grub', most = 3 }]
attacks = [{ move = 'summon', summons = 'grub', count = 2, spread = 2, most = 3, triggers = [[0, 9]], windup = 0.8, time = 0.2, recovery = 0.3, size = [1, 1] }]
";

/// The kind `it` stands six tiles from a player with Bolt. A `grub` does nothing.
fn yard_with(kind: &str) -> Folder {
    let folder = Folder::new();
    let grub = format!("[enemies.grub]\n{LOOKS}\nhp = 2\ncoins = 5\nattacks = []");
    folder.room("yard", &hall(30), "spawns = [{ kind = 'it', at = [16, 10] }]");
    folder.write("mod/enemies/it.toml", format!("[enemies.it]\n{LOOKS}\n{kind}\n{grub}"));
    folder
}

const ARMED: &str = "room = 'yard'\nat = [320, 320]\nabilities = ['bolt']";

fn kinds(report: &Value) -> Vec<&str> {
    report["enemies"]
        .as_array()
        .unwrap()
        .iter()
        .map(|each| each["kind"].as_str().unwrap())
        .collect()
}

#[test]
fn a_mod_adds_a_gem_that_is_found_worn_saved_and_felt() {
    let folder = yard_with("hp = 5\ncoins = 0\nattacks = []");
    let grubs = "spawns = [{ kind = 'it', at = [15, 10] }, { kind = 'it', at = [17, 10] }, { kind = 'it', at = [19, 10] }]";
    folder.write("mod/combat.toml", GEM).room(
        "yard",
        &hall(30),
        &format!("finds = [{{ gear = 'leech', at = [10, 10] }}]\n{grubs}"),
    );
    let shot = folder.play_mod(ARMED, "wait, @hurt 3, wait 20, @reload, bolt, wait 90");
    assert_eq!(
        shot[0]["build"],
        json!({"abilities": ["bolt", "leech"], "ring": {"bolt": "leech"}, "spell": null, "level": 0})
    );
    assert_near(number(&shot[21], "player.flow"), 60.0, 0.5);
    assert_eq!((enemy_hp(&shot[111]), &shot[111]["player"]["hp"]), (vec![5], &json!(4)));
    let ran = |steps| 320.0 - number(&folder.end_of(ARMED, steps), "player.x");
    assert!(ran("wait, @hurt 1, wait 20, left 40") > 1.4 * ran("wait 21, left 40"));
    let off = folder.end_of(ARMED, "wait, @now socket bolt, bolt, wait 60");
    assert_eq!(enemy_hp(&off), [3, 5, 5]);
    let page = folder.write("s.toml", format!("{ARMED}\nsteps = ['wait']")).path("s.toml");
    let scenario = wornlight::Scenario::load_with_content(page, folder.path("mod")).unwrap();
    let menu =
        crate::support::Playable::then(&scenario, "pause, choose Build, choose Bolt, select Empty");
    let text = menu.frame(Default::default()).unwrap().to_text();
    assert!(text.contains("Leech stone") && text.contains("5 → 2"), "{text}");
}

#[test]
fn the_released_names_for_a_gems_numbers_still_change_it() {
    let folder = yard_with("hp = 50\ncoins = 0\nattacks = []");
    folder.write("mod/combat.toml", "[gems]\ntally = { damage_lost = 0 }\npierce = { cost = 4 }");
    let with = |gem: &str| {
        folder.play_mod(&ARMED.replace("'bolt'", &format!("'bolt', '{gem}'")), "bolt, wait 40")
    };
    assert_eq!(enemy_hp(&with("gem-tally")[40]), [48]);
    assert_near(number(&with("gem-pierce")[0], "player.flow"), 20.0, 0.5);
}

#[test]
fn a_mod_adds_a_boss_whose_second_phase_flies_and_summons() {
    let folder = yard_with(QUEEN);
    let safe = format!("{ARMED}\naccessibility = {{ no_damage = true, endless_flow = true }}");
    let attacks = |reports: &[Value]| {
        let mut all: Vec<Value> =
            reports.iter().map(|each| each["enemies"][0]["attack"].clone()).collect();
        all.retain(|attack| !attack.is_null());
        all.dedup();
        all
    };
    let first = folder.play_mod(&safe, "bolt, wait 400");
    assert_eq!((attacks(&first), kinds(&first[400])), (vec![json!("shot")], vec!["it"]));
    assert_eq!(first[400]["enemies"][0]["y"], 320.0);

    let halved = "bolt, wait 40, bolt, wait 600";
    let second = folder.play_mod(&safe, halved);
    let end = second.last().unwrap();
    assert_eq!(attacks(&second), ["shot", "summon"]);
    assert_eq!(kinds(end), ["it", "grub", "grub", "grub"]);
    assert!(second.iter().any(|each| kinds(each).len() == 2) && number(end, "enemies.0.y") < 250.0);

    let [x, y] = ["x", "y"].map(|axis| number(end, &format!("enemies.0.{axis}")));
    let won = folder.end_of(
        &safe,
        &format!("{halved}, @point {x} {}, wait, bolt, wait 40, bolt, wait 60", y - 20.0),
    );
    assert_eq!(
        json!([won["enemies"], won["bosses"], won["player"]["coins"]]),
        json!([[], ["it"], 50])
    );
}

#[test]
fn what_a_slain_enemy_summons_outlasts_it_and_a_reload_and_pays_nothing() {
    let folder = yard_with(
        "hp = 2\ncoins = 3\nattacks = []\nreactions = [{ when = 'slain', do = 'summon', summons = 'grub', count = 2, spread = 2 }]",
    );
    assert_eq!(kinds(&folder.end_of(ARMED, "bolt, wait 60, @reload, wait")), ["grub", "grub"]);
    let end = folder.end_of(ARMED, "bolt, wait 60, bolt, wait 60, bolt, wait 60");
    assert_eq!((kinds(&end).len(), &end["player"]["coins"]), (0, &json!(3)));
}

#[test]
fn a_mod_names_a_behaviour_of_its_own_and_a_kind_changes_a_part_of_it() {
    let moved = |own: &str| {
        let folder = yard_with(&format!(
            "hp = 9\ncoins = 0\nattacks = []\nkeeps = [8, 0]\nsteadfast = true\nbehaviour = 'shy'\n{own}"
        ));
        let shy = "[behaviours.shy]\ntactic = 'keep-distance'\nreactions = [{ when = 'hit', do = 'dodge' }]";
        let reports =
            folder.write("mod/enemies/shy.toml", shy).play_mod(ARMED, "wait 120, bolt, wait 40");
        (
            number(&reports[119], "enemies.0.x"),
            reports.iter().any(|each| each["enemies"][0]["doing"] == "dodging"),
        )
    };
    assert!(matches!(moved(""), (560.0..580.0, true)), "{:?}", moved(""));
    assert_eq!(moved("tactic = 'hold'\nreactions = []"), (512.0, false));
}

#[test]
fn a_part_that_is_wrong_is_named_with_its_line() {
    let fault = |kind: &str| yard_with(kind).fault_of_mod("", "");
    for (kind, said) in [
        (
            QUEEN.replace("summons = 'grub', count", "summons = 'grab', count"),
            "it.toml:23: unknown enemy `grab`: did you mean `grub`?",
        ),
        (
            QUEEN.replace("summons = 'grub', most", "summons = 'it', most"),
            "it.toml:22: `it` is a boss",
        ),
        (
            QUEEN.replace("summons = 'grub', count", "count"),
            "it.toml:23: a `summon` needs the kind",
        ),
        (QUEEN.replace("'fly'", "'fry'"), "it.toml:20: unknown behaviour `fry`"),
        (
            QUEEN.replace("behaviour = 'fly'", "tactic = 'hover'"),
            "it.toml:19: the tactic `hover` needs the gait `fly`",
        ),
        (
            format!("{QUEEN}[[enemies.it.phases]]\npercent = 60"),
            "it.toml:25: a phase's `percent` must be lower",
        ),
    ] {
        assert!(fault(&kind).contains(said), "{}", fault(&kind));
    }
    let folder = yard_with(QUEEN);
    let gem = |text: String| {
        folder.write("mod/combat.toml", text).fault_of_mod("abilities = ['leach']", "")
    };
    assert!(gem(GEM.into()).contains("s.toml:2: unknown ability `leach`: did you mean `leech`?"));
    assert!(
        gem(GEM.replace("socket = 'bolt'", ""))
            .contains("combat.toml:2: `leech` is no ability, so it is a gem")
    );
    assert!(
        gem(GEM.replace("bolt-cost", "bolt-kost"))
            .contains("combat.toml:8: unknown stat `bolt-kost`")
    );
}
