//! `wornlight check`.

use crate::support::Folder;

/// With paths as Unix writes them.
fn complaint_of(folder: &Folder, arguments: &str) -> String {
    folder.complaint(arguments).replace(std::path::MAIN_SEPARATOR, "/")
}

/// What it says of the folder's own files, when play starts in a room of this map.
fn faults_in(map: &str, keys: &str) -> Vec<String> {
    let folder = Folder::new();
    folder.write("mod/game.toml", "start_room = 'yard'");
    folder.write(
        "mod/rooms/yard.toml",
        format!("name = 'Yard'\nindoors = true\nmap = '''\n{}\n'''\n{keys}", map.trim()),
    );
    complaint_of(&folder, "check mod")
        .lines()
        .filter(|line| line.starts_with("mod"))
        .map(str::to_owned)
        .collect()
}

fn ledge(height: usize) -> Vec<String> {
    let map = format!(
        "{}{}.P....####\n##########",
        "..........\n".repeat(7 - height),
        "......####\n".repeat(height - 1)
    );
    faults_in(&map, &format!("purses = [{{ at = [8.5, {}], coins = 5 }}]", 7 - height))
}

#[test]
fn a_ledge_one_tile_too_high_is_caught() {
    assert_eq!(ledge(3), [""; 0]);
    assert_eq!(ledge(4), ["mod/rooms/yard.toml:13: this purse cannot be reached"]);
}

#[test]
fn a_gate_that_can_be_jumped_is_caught() {
    let pit = |width: usize| {
        let air = format!("{}\n", ".".repeat(width + 16)).repeat(6);
        let map = format!("{air}########{}########\n{}", "^".repeat(width), "#".repeat(width + 16));
        let keys = format!(
            "finds = [{{ gear = 'dash', at = [3, 6] }}]\ngates = [{{ needs = 'dash', at = [{}, 6] }}]",
            width + 12
        );
        faults_in(&map, &keys).concat()
    };
    assert!(
        pit(4).ends_with(
            ":14: this gate does not hold: it is passed without `dash`, with no abilities"
        ),
        "{}",
        pit(4)
    );
    assert!(pit(9).ends_with("by a sprint and a late jump"), "{}", pit(9));
    assert_eq!(pit(10), "");
    assert!(pit(16).ends_with("the far side of this gate cannot be reached"));
}

#[test]
fn a_door_that_can_be_jumped_is_caught() {
    let door = |above: &str| {
        faults_in(
            &format!("{}....:....\n.P..:....\n#########", format!("....{above}....\n").repeat(3)),
            "",
        )
        .concat()
    };
    assert_eq!(door("#"), "");
    assert!(door(".").contains("yard.toml:7: the `shade` gate in column 5 does not hold"));
}

#[test]
fn a_pit_with_no_way_out_is_caught_unless_it_holds_the_way_out() {
    let pit = |wall: char, keys: &str| {
        let map = format!(
            "{}.P........\n{}##########",
            "..........\n".repeat(3),
            format!("####..{wall}###\n").repeat(5)
        );
        faults_in(&map, keys)
    };
    let [fault] = &pit('#', "")[..] else { panic!("{:?}", pit('#', "")) };
    assert!(
        fault.starts_with("mod/rooms/yard.toml:12: a trap: a player with no abilities"),
        "{fault}"
    );
    assert_eq!(pit('H', ""), [""; 0]);
    assert_eq!(pit('#', "finds = [{ gear = 'light-step', at = [5, 9] }]"), [""; 0]);
    assert!(
        pit('#', "finds = [{ gear = 'dash', at = [5, 9] }]")
            .concat()
            .contains("a trap: a player with `dash`")
    );
}

#[test]
fn an_ability_behind_its_own_gate_is_caught() {
    let faults = faults_in(
        "....#....\n....:....\n.P..:....\n#########",
        "finds = [{ gear = 'shade', at = [7, 3] }]",
    );
    assert_eq!(faults, ["mod/rooms/yard.toml:9: `shade` cannot be reached"]);
}

/// Two doors that lead to each other, each with its place and any more keys.
fn doors(near: &str, far: &str) -> String {
    format!(
        "exits = [{{ id = 'near', to = 'yard', arrive = 'far', {near} }},\n\
         {{ id = 'far', to = 'yard', arrive = 'near', {far} }}]\n"
    )
}

#[test]
fn a_locked_door_opens_from_its_far_side_or_to_a_key_that_can_be_had() {
    let walled = |near: &str, far: &str, rest: &str| {
        let doors = doors(&format!("at = [2.5, 3]{near}"), &format!("at = [6.5, 3]{far}"));
        faults_in("....#....\n....#....\n.P..#....\n#########", &(doors + rest))
    };
    let (barred, keyed) = (", locked = 'Shut'", ", locked = 'Shut', if = ['owns bolt']");
    let key_at = |x: f32| format!("finds = [{{ gear = 'bolt', at = [{x}, 3] }}]");
    let shut_out = "mod/rooms/yard.toml:10: exit `far` cannot be reached";
    assert_eq!(walled(barred, "", ""), [shut_out]);
    assert_eq!(walled("", barred, ""), [""; 0]);
    assert_eq!(walled(keyed, "", &key_at(0.5)), [""; 0]);
    assert_eq!(
        walled(keyed, "", &key_at(8.5)),
        [shut_out, "mod/rooms/yard.toml:11: `bolt` cannot be reached"]
    );
}

#[test]
fn a_pit_whose_door_nobody_can_unlock_is_a_trap() {
    let map =
        format!("{}.P........\n{}##########", "..........\n".repeat(3), "####..####\n".repeat(5));
    let pit = |above: &str| faults_in(&map, &doors(above, "at = [4.5, 9], locked = 'Shut'"));
    assert_eq!(pit("at = [2.5, 4]"), [""; 0]);
    let faults = pit("at = [2.5, 4], locked = 'Shut'").concat();
    assert!(faults.starts_with("mod/rooms/yard.toml:12: a trap"), "{faults}");
}

#[test]
fn a_lesson_leaves_its_mark_for_the_story() {
    let folder = Folder::new();
    let story = "[things.safe]\nkind = 'object'\nname = 'S'\nabout = 'S'\nart = 'barrel'\n\
        verbs = [{ verb = 'talk', if = ['marked taught'], dialogue = 'after' }]\n[dialogue.after]\n\
        [lessons.taught]\nroom = 'yard'\nat = [1, 1]\nwithin = 9\nkeys = ['jump']\ntext = 'Jump'";
    let yard = "name = ''\nmap = '''\n.P.\n###'''\nthings = [{ id = 'safe', at = [1, 1] }]";
    folder.write("mod/story/x.toml", story).write("mod/rooms/yard.toml", yard);
    let complaint = folder.write("mod/game.toml", "start_room = 'yard'").complaint("check mod");
    assert!(complaint.contains("cannot be reached") && !complaint.contains("mod/"), "{complaint}");
}

#[test]
fn one_unreadable_file_does_not_hide_another() {
    let folder = Folder::new();
    folder.write("mod/rooms/a.toml", "chart_at = [1, 1]\nfoo = 1");
    let complaint = folder.write("mod/rooms/b.toml", "bar = 1").complaint("check mod");
    for fault in ["a.toml:2: unknown field `foo`", "b.toml:1: unknown field `bar`"] {
        assert!(complaint.contains(fault), "{complaint}");
    }
}

#[test]
fn a_room_whose_file_name_has_a_space_is_caught() {
    let folder = Folder::new();
    folder.write("mod/rooms/shed .toml", "name = ''\nmap = '#'");
    let complaint = folder.complaint("check mod");
    assert!(complaint.contains("shed .toml: has a space: call it `shed.toml`"), "{complaint}");
}

#[test]
fn every_fault_is_told_at_once_with_its_line_and_a_suggestion() {
    let folder = Folder::new();
    let shed = "name = 'Shed'\nmap = '''\n...\n###\n'''\n\
        props = [{ art = 'stretlamp', at = [1, 1] },\n{ art = 'barel', at = [1, 1] }]\n\
        spawns = [{ kind = 'patroler', at = [1, 1] }]\n\
        things = [{ id = 'tily', at = [1, 1] }, { id = 'baker', at = [1, 1] }]\n\
        exits = [{ id = 'a', at = [1, 1], to = 'caffe', arrive = 'front' },\n\
        { id = 'b', at = [1, 1], to = 'hut', arrive = 'near' }]";
    let hut = format!("name = ''\nmap = '''\n...\n###'''\n{}", doors("at = [1, 1]", "at = [2, 1]"));
    folder.write("mod/rooms/hut.toml", hut.replace("yard", "hut"));
    folder.write("mod/rooms/shed.toml", shed).write("mod/tunning.toml", "");
    folder.write("mod/story/a.toml", "[dialogue.x]\nnext = 'nowhere'\ndo = ['give wik']");
    folder.write("mod/story/b.toml", "[things.baker]\nkind = ");
    folder.write("mod/art/window/x.toml", "[sprites.x]\npixels = 'q'");
    let expected = [
        "art/window/x.toml:2: `q` is not in the palette",
        "rooms/shed.toml:6: unknown sprite `stretlamp`: did you mean `streetlamp`?",
        "rooms/shed.toml:7: unknown sprite `barel`: did you mean `barrel`?",
        "rooms/shed.toml:8: unknown enemy `patroler`: did you mean `patroller`?",
        "rooms/shed.toml:9: unknown thing `tily`: did you mean `tilly`?",
        "rooms/shed.toml:10: unknown room `caffe`: did you mean `cafe`?",
        "rooms/shed.toml:11: exit `b` arrives at `near` of `hut`, which leads to `far` of `hut` and not back",
        "story/a.toml:2: unknown dialogue `nowhere`",
        "story/a.toml:3: unknown item `wik`: did you mean `wick`?",
        "story/b.toml:2: ",
        "tunning.toml:1: the game does not read this: unknown file `tunning.toml`: did you mean `tuning.toml`?",
        "11 faults",
    ];
    let complaint = complaint_of(&folder, "check mod");
    assert_eq!(complaint.lines().count(), expected.len(), "{complaint}");
    complaint
        .lines()
        .zip(expected)
        .for_each(|(line, expected)| assert!(line.contains(expected), "{line}"));
}

#[test]
fn dialogue_and_facts_that_nobody_can_come_to_are_caught() {
    let folder = Folder::new();
    let story = "[dialogue.orphan]\ndo = ['learn secret']\n\
        [topics.secret]\nkind = 'fact'\nname = 'S'\nabout = 'S'\n\
        [things.safe]\nkind = 'object'\nname = 'S'\nabout = 'S'\nart = 'barrel'\n\
        verbs = [{ verb = 'talk', if = ['knows secret'], dialogue = 'locked' }, { verb = 'talk', dialogue = 'open' }]\n\
        [dialogue.locked]\n[dialogue.open]";
    folder.write("mod/story/x.toml", story).write("mod/game.toml", "start_room = 'yard'");
    folder.write(
        "mod/rooms/yard.toml",
        "name = ''\nmap = '''\n.P.\n###'''\nthings = [{ id = 'safe', at = [1, 1] }]",
    );
    let complaint = complaint_of(&folder, "check mod --room yard --out yard.png");
    let own: Vec<&str> =
        complaint.lines().filter_map(|line| line.strip_prefix("mod/story/x.toml:")).collect();
    assert_eq!(
        own,
        [
            "1: nothing leads to dialogue `orphan`",
            "3: nobody can learn `secret`",
            "13: nothing leads to dialogue `locked`"
        ]
    );
    assert!(
        complaint.contains("cafe.toml:1: room `cafe` cannot be reached")
            && folder.path("yard.png").exists()
    );
}

#[test]
fn a_misspelt_mark_is_one_fault_at_its_own_line() {
    let story = "[dialogue.lever]\ndo = ['mark SET']\n\n[dialogue.gate]\n\
                 instead = [{ if = ['marked TESTED'], next = 'lever' }]\n# The sluice is up once gate-lever-down.";
    for (set, tested, line) in
        [("gate-lever-dwn", "gate-lever-down", 2), ("gate-lever-down", "gate-lever-dwn", 5)]
    {
        let folder = Folder::new();
        folder.write("mod/story/gate.toml", story.replace("SET", set).replace("TESTED", tested));
        let complaint = folder.complaint("check mod");
        let fault = format!("mod/story/gate.toml:{line}: ");
        assert!(
            complaint.starts_with(&fault) && complaint.contains("\nwornlight: 1 fault"),
            "{complaint}"
        );
        assert!(
            complaint.contains("mark `gate-lever-dwn`: did you mean `gate-lever-down`"),
            "{complaint}"
        );
    }
}

#[test]
fn the_room_that_takes_a_folder_past_the_limit_is_the_one_blamed() {
    let floors = format!("{0}\n{0}\n{1}\n", ".".repeat(900), "#".repeat(900)).repeat(23);
    let folder = Folder::new();
    folder.write("mod/rooms/annex.toml", format!("name = 'Annex'\nmap = '''\n{floors}'''"));
    let complaint = folder.complaint("check mod");
    assert!(complaint.contains("mod/rooms/annex.toml:3: this room's 20700 places"), "{complaint}");
}

#[test]
fn a_clash_with_a_built_in_room_is_blamed_on_the_folder() {
    let beacon = "{ id = 'her-window', kind = 'door', art = 'fig', at = [1, 1], colour = '#ffffff', name = 'A', story = 'B' }";
    let folder = Folder::new();
    folder.write(
        "mod/rooms/annex.toml",
        format!("name = 'Annex'\nbeacons = [{beacon}]\nmap = '''\n.P.\n###'''"),
    );
    assert!(folder.complaint("check mod").starts_with("mod/rooms/annex.toml:2: a second beacon"));
}
