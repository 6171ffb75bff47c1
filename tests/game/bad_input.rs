//! Broken files get `file:line: cause`, and files as people really save them just work.

use crate::support::keyboard::key_line;
use crate::support::{Folder, run, shipped};

#[track_caller]
fn assert_blames(complaint: &str, place: &str, cause: &str) {
    assert!(complaint.contains(place) && complaint.contains(cause), "{complaint}");
}

#[test]
fn a_broken_scenario_names_its_line_and_cause() {
    let cases = [
        ("seed = 1\nroom = 'comute'", 2, "unknown room `comute`: did you mean `commute`?"),
        ("seed = 1\ntime = 1.5", 2, "1.5 is out of range"),
        ("time = nan", 1, "out of range"),
        ("\n\nsteps = [", 3, "unclosed array"),
        ("steps = [\n'right 5',\n'fly 3']", 3, "unknown action `fly`"),
        ("steps = ['confirm 3']", 1, "`confirm` takes no number of ticks"),
        ("steps = ['right -1']", 1, "not a whole number"),
        ("steps = ['wait 999999',\n'wait 2']", 2, "limit of 1000000 ticks"),
        ("steps = ['wait',\n'@goto 99999 0']", 2, "outside the room"),
        ("map = '''\n.P.\n#?#\n'''", 3, "column 2: unknown map symbol `?`"),
        ("map = '''\n.P.\n##\n'''", 3, "2 tiles wide; the first is 3"),
        ("map = 'P'\nroom = 'cafe'", 2, "not both"),
        ("background = 'baker'", 1, "use one of detective, smuggler"),
        ("ghosts = [[]]", 1, "at least one point"),
        ("\nspeed = 3", 2, "unknown field `speed`"),
        ("save = 'gone.json'", 1, "gone.json: cannot be read"),
        ("room = \"\\u001b[2J\"", 1, "\\u{1b}[2j"),
    ];
    let folder = Folder::new();
    for (scenario, line, cause) in cases {
        let complaint = folder.write("s.toml", scenario).complaint("run s.toml");
        assert_blames(&complaint, &format!("s.toml:{line}: "), cause);
    }
}

#[test]
fn a_broken_room_names_its_line_and_cause() {
    let exit =
        |to, arrive| format!("[[exits]]\nid = 'a'\nat = [1, 1]\nto = '{to}'\narrive = '{arrive}'");
    let cases = [
        (exit("moon", "a"), 9, "unknown room `moon`"),
        (exit("shed", "back"), 10, "unknown exit of room `shed` `back`"),
        ("props = [{ art = 'piano', at = [1, 1] }]".into(), 6, "unknown sprite `piano`"),
        ("things = [{ id = 'osk', at = [1, 0.5] }]".into(), 6, "nothing to stand on"),
        ("things = [{ id = 'wick', at = [1, 1] }]".into(), 6, "`wick` is placed twice"),
        ("light = 'red'".into(), 6, "not a colour"),
        ("echoes = [{ at = [1], radius = 2 }]".into(), 6, "expected two numbers"),
    ];
    let folder = Folder::new();
    for (rest, line, cause) in cases {
        let room = format!("name = 'Shed'\nmap = '''\n...\n###\n'''\n{rest}");
        folder.write("s.toml", "").write("mod/rooms/shed.toml", room);
        let complaint = folder.complaint("run s.toml --content mod");
        assert_blames(&complaint, &format!("shed.toml:{line}: "), cause);
    }
}

#[test]
fn a_broken_story_names_its_line_and_cause() {
    let cases = [
        ("next = 'nowhere'", "unknown dialogue `nowhere`"),
        ("speaker = 'nobody'", "unknown speaker `nobody`"),
        ("do = ['give osk']", "unknown item `osk`"),
        ("do = ['quest crate fly']", "unknown step `fly`"),
        ("do = ['explode']", "is not a consequence"),
        ("instead = [{ if = ['not knows cheese'], next = 'x' }]", "unknown topic `cheese`"),
        ("instead = [{ if = ['has wick or'], next = 'x' }]", "is not a condition"),
        (&format!("replies = [{{ text = '{}' }}]", "a".repeat(53)), "the limit is 52"),
    ];
    let folder = Folder::new();
    for (line, cause) in cases {
        folder.write("s.toml", "").write("mod/story/x.toml", format!("[dialogue.x]\n{line}"));
        assert_blames(&folder.complaint("run s.toml --content mod"), "x.toml:2: ", cause);
    }
}

#[test]
fn a_beginning_or_a_musing_for_nobody_is_refused() {
    let folder = Folder::new();
    for story in [
        "[beginnings]\nsmugler = ['heal']",
        "\n[topics.x]\nkind = 'fact'\nname = 'X'\nabout = 'X'\nmusings.smugler = 'Hm.'",
    ] {
        folder.write("s.toml", "").write("mod/story/x.toml", story);
        let complaint = folder.complaint("run s.toml --content mod");
        assert_blames(&complaint, "x.toml:2: ", "unknown background `smugler`");
    }
}

#[test]
fn broken_settings_name_their_line_and_cause_and_are_left_alone() {
    let cases = [
        ("ascii = true\ncolor = 'sepia'", 2, "unknown colour mode `sepia`"),
        ("[accessibility]\nspeed = 20", 2, "20 is out of range: use 50 to 100"),
        ("[keys]\njump = ['x']\nleft = ['hyper']", 3, "unknown key `hyper`"),
        ("[keys]\nleft = ['x']\njump = ['X']", 3, "bound to both"),
        ("ascii = 'yes'", 1, "expected a boolean"),
        ("version = 2\nfuture = 1", 1, "newer Wornlight"),
    ];
    let folder = Folder::new();
    for (settings, line, cause) in cases {
        let complaint = folder.write("settings.toml", settings).complaint("play --name Ada");
        assert_blames(&complaint, &format!("settings.toml:{line}: "), cause);
        assert_eq!(folder.read("settings.toml"), settings);
    }
}

#[test]
fn a_scenario_ignores_the_players_settings() {
    let folder = Folder::new();
    folder.write("settings.toml", "not toml").write("s.toml", "");
    assert!(folder.printed("frame s.toml").contains(&shipped::start_name()));
}

#[cfg(not(feature = "gpu"))]
#[test]
fn a_build_without_the_window_says_how_to_get_one() {
    let folder = Folder::new();
    for command in ["--gpu", "frame s.toml --gpu --out f.png"] {
        let complaint = folder.write("s.toml", "").complaint(command);
        assert_blames(&complaint, "--features gpu,audio", "play in the terminal");
    }
}

#[test]
fn too_big_a_file_is_refused() {
    let folder = Folder::new();
    let big = "#".repeat(3 << 20);
    folder.write("big.toml", &big).write("settings.toml", &big).write("mod/tuning.toml", &big);
    folder.write("s.toml", "save = 'big.json'").write("big.json", " ".repeat(17 << 20));
    for (command, fault) in [
        ("run big.toml", "big.toml: is over the limit of 2 MiB"),
        ("play --name Ada", "settings.toml: is over the limit of 2 MiB"),
        ("run s.toml --content mod", "tuning.toml: is over the limit of 2 MiB"),
        ("run s.toml", "big.json: is over the limit of 16 MiB"),
    ] {
        let complaint = folder.complaint(command);
        assert!(complaint.contains(fault), "{complaint}");
    }
    let error = wornlight::Scenario::parse(&big).err().unwrap();
    assert_eq!(error.cause(), "is over the limit of 2 MiB");
}

#[test]
fn line_endings_marks_and_letter_case_change_nothing() {
    let plain = "background = 'detective'\nmap = '''\n.P.L\n####\n'''\nsteps = ['right+jump 9']\n";
    let utf16: Vec<u8> =
        format!("\u{feff}{plain}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let variants = [
        plain.replace('\n', "\r\n").into_bytes(),
        format!("\u{feff}{plain}").into_bytes(),
        plain.to_uppercase().into_bytes(),
        plain.to_lowercase().replace('+', " + ").into_bytes(),
        utf16,
    ];
    let folder = Folder::new();
    for variant in variants {
        let printed = folder.write("s.toml", variant).printed("run s.toml");
        assert_eq!(serde_json::from_str::<serde_json::Value>(&printed).unwrap(), run(plain));
    }
    folder.write("settings.toml", "\u{feff}Run_Mode = 'HOLD'\r\n[KEYS]\r\nJump = ['Tab']\r\n");
    let hint = key_line(&folder);
    assert!(hint.starts_with("Hold to run") && hint.contains("Tab jump"), "{hint}");
}

#[test]
fn a_character_that_only_looks_right_is_named() {
    let cases = [
        ("coins =\u{a0}5", "a no-break space (U+00A0)"),
        ("coins\u{202f}= 5", "a no-break space (U+202F)"),
        ("\u{a0}\u{a0}coins = 5", "a no-break space (U+00A0)"),
        ("room = 'café ’'\u{a0}", "a no-break space (U+00A0)"),
        ("at = [1,\u{3000}2]", "an unusual space (U+3000)"),
        ("coins = 5\u{200b}", "an invisible character (U+200B)"),
        ("room = “cafe”", "a typographic quotation mark (U+201C)"),
        ("at = [−1, 2]", "a dash (U+2212)"),
        ("coins = ５", "a full-width character (U+FF15)"),
        ("room = 'ca\u{200b}fe'", "`ca<U+200B>fe` is not an id"),
        ("coins = 5\u{c}", "an unusual space (U+000C)"),
        ("abilities = ['light\u{2011}step']", "(U+2011 is a dash)"),
        ("steps = ['r\u{456}ght 5']", "(U+0456 is a Cyrillic letter)"),
        ("c\u{3bf}ins = 5", "a Greek letter (U+03BF)"),
        (
            "smith = { spell = 'ｂｏｌｔ' }",
            "of dash, bolt, tether (U+FF42 is a full-width character)",
        ),
        ("steps = ['right ５']", "(U+FF15 is a full-width character)"),
        ("map = '.P\u{a0}.'", "<U+00A0>"),
    ];
    let folder = Folder::new();
    for (line, cause) in cases {
        let complaint =
            folder.write("s.toml", format!("seed = 1\n{line}\n")).complaint("run s.toml");
        assert_blames(&complaint, "s.toml:2", cause);
    }
    folder.write("old.json", "{\n  \"version\":\u{a0}1\n}").write("s.toml", "save = 'old.json'");
    assert!(
        folder
            .complaint("run s.toml")
            .contains("old.json:2: this save is damaged: this line has a no-break")
    );
}

#[test]
fn bytes_that_are_not_text_are_blamed_on_their_line() {
    let folder = Folder::new();
    let complaint = folder.write("s.toml", b"seed = 1\r\n# caf\xe9\r\n").complaint("run s.toml");
    assert_blames(&complaint, "s.toml:2", "not UTF-8 text");
    let complaint = folder.write("s.toml", b"\xff\xfe#\0\n\0\0\xd8").complaint("run s.toml");
    assert_blames(&complaint, "s.toml:2", "not UTF-16LE text");
}

#[test]
fn a_step_that_does_nothing_is_warned_of_by_name() {
    let talk = "map = '.P.'\nsteps = [\n'@visit tilly',\n'verb talk',\n";
    let said = |steps: &str| {
        let output = Folder::new().write("s.toml", format!("{talk}{steps}]")).output("run s.toml");
        assert!(output.status.success());
        String::from_utf8(output.stderr).unwrap()
    };
    for step in ["verb Talk", "use 1", "observe", "right 30"] {
        let warning =
            format!("s.toml:5: warning: the step `{step}` did nothing: a dialogue is open");
        assert!(said(&format!("'{step}'")).starts_with(&warning), "{step}");
    }
    assert_eq!(said("'interact', 'wait 5', 'pause', 'down', 'back'"), "");
    let talk_over = "'@reload', '@menu', '@type Ada', 'strike'";
    assert_eq!(said(talk_over).matches("did nothing").count(), 2);
}

#[test]
fn a_step_that_lacks_what_it_needs_is_warned_of() {
    let said = |step: &str| {
        let scenario = format!("abilities = ['bolt']\nsteps = ['{step}']");
        String::from_utf8(Folder::new().write("s.toml", scenario).output("run s.toml").stderr)
            .unwrap()
    };
    let cases = [
        ("read", "no dialogue is open"),
        ("@now reply 3", "no dialogue is open"),
        ("@now use 9", "that pocket is empty"),
        ("dash", "the player has not got that ability"),
        ("form+tether 5", "the player has not got that ability"),
    ];
    for (step, cause) in cases {
        assert!(said(step).contains(&format!("`{step}` did nothing: {cause}")), "{step}");
    }
    assert_eq!(said("bolt") + &said("right+dash 5"), "");
}
