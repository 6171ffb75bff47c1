//! `wornlight edit`, in a pty.

use std::fs;

use rustix::process::Signal;

use crate::support::pty::Pty;
use crate::support::{Folder, in_repository, shipped};

const RIGHT: &str = "\x1b[C";
const DOWN: &str = "\x1b[B";
const ESC: &str = "\x1b";
const YARD: &str = "# The yard.\nname = 'Yard' # its name\n\nmap = '''\n\
    ....................\n....................\n....................\n.P..................\n####################\n'''\n\n\
    props = [\n  # by the gate\n  { art = 'barrel', at = [18.5, 4] }, # empty\n]\n";

fn editing(folder: &Folder, room: &str) -> Pty {
    let mut pty = Pty::start(folder, &format!("edit {room} --content mod"));
    pty.sees("brush #");
    pty
}

fn closed(pty: &mut Pty) -> &mut Pty {
    pty.send(ESC).sees("H help")
}

#[test]
fn a_new_room_is_given_a_wall_an_enemy_and_a_beacon_then_saved_and_played() {
    let folder = Folder::new();
    let mut pty = editing(&folder, "attic");
    pty.send(&RIGHT.repeat(3)).send("abeacon\r").sees("Something green");
    pty.choose("name").send(&"\x7f".repeat(20)).send("A fern\r").sees("A fern  ");
    closed(&mut pty)
        .send(&RIGHT.repeat(4))
        .send("v\x1b[A\x1b[A\x1b[A\x1b[A ")
        .send(&DOWN.repeat(4));
    pty.send(&RIGHT.repeat(4))
        .send("aenemy\r")
        .sees("< patroller >")
        .send("\rleap\r")
        .sees("< leaper >");
    closed(&mut pty).sees("attic (unsaved) · Enemy leaper, los");
    pty.send("s").sees("Saved mod/rooms/attic.toml.");
    pty.send(&"\x1b[D".repeat(11)).send("p").sees("Esc goes back").send("d").sees("A fern");
    closed(&mut pty).send("q").exits_restored();

    let saved = folder.read("mod/rooms/attic.toml");
    assert!(saved.contains("spawns = [\n  { kind = \"leaper\", at = [13.5, 9] },\n]\n\n[[beacons]]\nid = \"attic-1\"\n"), "{saved}");
    let report = folder
        .write("s.toml", "room = 'attic'\nsteps = ['right 120']")
        .printed("run s.toml --content mod");
    let report: serde_json::Value = serde_json::from_str(&report).unwrap();
    assert_eq!(
        (&report["beacons"][0], &report["enemies"][0]["kind"]),
        (&"attic-1".into(), &"leaper".into())
    );
    assert!(report["player"]["x"].as_f64().unwrap() < 9.0 * 32.0, "the wall stops the run");
}

#[test]
fn opening_and_saving_an_unchanged_room_changes_no_byte() {
    let folder = Folder::new();
    let odd = format!("\u{feff}{}", YARD.replace('\n', "  \r\n"));
    folder.write("mod/Rooms/Yard.TOML", &odd);
    editing(&folder, "yard").send(" u").send("s").sees("Saved").send("q").exits_restored();
    assert_eq!(folder.read("mod/Rooms/Yard.TOML"), odd);
    editing(&folder, "commute").send("s").sees("Saved").send("q").exits_restored();
    assert_eq!(
        folder.read("mod/rooms/commute.toml"),
        fs::read_to_string(in_repository("content/rooms/commute.toml")).unwrap()
    );
}

#[test]
fn the_mouse_paints_a_stroke_that_is_undone_whole_and_comments_and_line_endings_are_kept() {
    let folder = Folder::new();
    folder.write("mod/rooms/yard.toml", YARD.replace('\n', "\r\n"));
    let mut pty = editing(&folder, "yard");
    let plank = pty.send("bplank").find("= plank");
    pty.mouse(0, plank, 'M').sees("brush =").mouse(0, (20, 3), 'M').mouse(32, (40, 3), 'M').mouse(
        0,
        (40, 3),
        'm',
    );
    pty.sees("(unsaved)")
        .send("u")
        .until("no change", |pty| !pty.screen().contents().contains("(unsaved)"));
    pty.send("y")
        .mouse(2, (28, 3), 'M')
        .send("\t")
        .sees("Prop barrel")
        .send("d")
        .send("s")
        .sees("Saved");
    let expected = YARD.replacen(
        "....................\n....................\n",
        "....................\n.....==.===.........\n",
        1,
    );
    let expected =
        expected.replace("  { art = 'barrel', at = [18.5, 4] }, # empty\n", "   # empty\n");
    let words = |text: &str| text.split_whitespace().map(str::to_owned).collect::<Vec<_>>();
    let saved = folder.read("mod/rooms/yard.toml");
    assert_eq!(words(&saved), words(&expected));
    assert_eq!(saved.matches('\n').count(), saved.matches("\r\n").count());
}

#[test]
fn an_enemy_kind_is_switched_to_radius_and_then_sees_through_a_wall() {
    let folder = Folder::new();
    let walled = YARD
        .replace("....................\n", ".......#............\n")
        .replace(".P..................", ".P.....#............");
    folder.write("mod/rooms/yard.toml", walled + "spawns = [{ kind = 'moth', at = [9.5, 4] }]");
    let mut pty = editing(&folder, "yard");
    let redness = |pty: &Pty, column| match pty.screen().cell(8, column).unwrap().bgcolor() {
        vt100::Color::Rgb(red, ..) => red,
        _ => 0,
    };
    let [behind, before] = [20, 48].map(|column| {
        redness(
            pty.until("a frame", |pty| pty.frames() > 0 && pty.written().contains("\x1b[?2026l")),
            column,
        )
    });
    pty.send("\t").sees("moth, los").until("its sight", |pty| redness(pty, 48) > before + 20);
    assert_eq!(redness(&pty, 20), behind);
    pty.send("e")
        .sees("moth, radius")
        .until("sight through the wall", |pty| redness(pty, 20) > behind + 20);
    pty.send("s").sees("Saved");
    let file = &shipped::enemy("moth").file;
    let built_in = fs::read_to_string(file).unwrap();
    let (others, from_moth) = built_in.split_at(built_in.find("[enemies.moth]").unwrap());
    assert_eq!(
        folder.read(&format!("mod/enemies/{}", file.file_name().unwrap().display())),
        others.to_owned() + &from_moth.replacen("\"los\"", "\"radius\"", 1)
    );
}

#[test]
fn a_run_is_recorded_by_playing_it_and_the_time_of_day_is_previewed() {
    let folder = Folder::new();
    let mut pty = editing(folder.write("mod/rooms/yard.toml", YARD), "yard");
    pty.send(&"t".repeat(8)).sees("Night").send("r").sees("Play the route").sees("Night");
    let frames = pty.send("d").frames();
    pty.until("a run", |pty| pty.frames() > frames + 60)
        .send(ESC)
        .sees("The run has been added")
        .send("s")
        .sees("Saved");
    assert!(folder.read("mod/rooms/yard.toml").contains("[[runs]]\npoints = [\n  [1.5, 4], "));
}

#[test]
fn a_bad_value_is_refused_and_a_fault_is_shown_and_keeps_the_room_from_being_played() {
    let folder = Folder::new();
    let mut pty = editing(folder.write("mod/rooms/yard.toml", YARD), "yard");
    pty.send("apurse\r")
        .sees("coins")
        .send("\rx\r")
        .sees("invalid type")
        .send(ESC)
        .sees("←→ change");
    closed(&mut pty)
        .send(DOWN)
        .send("x")
        .sees("there is nothing to stand on")
        .send("p")
        .sees("cannot be played");
    pty.send("q").sees("unsaved changes").choose("Quit without saving").exits_restored();
    assert_eq!(folder.read("mod/rooms/yard.toml"), YARD);
}

#[test]
fn neither_a_signal_nor_another_editor_loses_work() {
    let folder = Folder::new();
    let mut pty = editing(folder.write("mod/rooms/yard.toml", YARD), "yard");
    pty.send(RIGHT)
        .send(" ")
        .sees("(unsaved)")
        .signal(Signal::TERM)
        .sees("Your unsaved changes are in")
        .exits_restored();
    assert_eq!(folder.read("mod/rooms/yard.toml"), YARD);
    let mut pty = editing(&folder, "yard");
    folder.write("mod/rooms/yard.toml", format!("{YARD}# mine"));
    pty.sees("changes are back").send("s").sees("has changed on disk").send("s").sees("Saved");
    assert_eq!(folder.read("mod/rooms/yard.toml"), YARD.replace(".P.", ".P#"));
}

#[test]
fn the_check_lists_the_faults_of_the_whole_world() {
    let folder = Folder::new();
    folder.write("mod/game.toml", "start_room = 'yard'");
    let mut pty = editing(folder.write("mod/rooms/yard.toml", YARD), "yard");
    pty.send("c").until("a fault of another room", |pty| {
        let screen = pty.screen().contents();
        shipped::ROOMS
            .iter()
            .any(|(id, _)| screen.contains(&format!("room `{id}` cannot be reached")))
    });
    closed(&mut pty).send("q").exits_restored();
}

#[test]
fn each_kind_of_machine_is_placed_and_the_room_then_plays() {
    let editor: toml::Table =
        fs::read_to_string(in_repository("content/editor.toml")).unwrap().parse().unwrap();
    let kinds = editor["kinds"].as_array().unwrap().iter();
    let kinds: Vec<_> = kinds.skip_while(|kind| kind["list"].as_str() != Some("clocks")).collect();
    assert_eq!(kinds.len(), 26);
    let folder = Folder::new();
    let mut pty = editing(&folder, "attic");
    for kind in &kinds {
        let name = kind["name"].as_str().unwrap().split(' ').next().unwrap();
        closed(pty.send(RIGHT).send(&format!("a{name}\r")).sees("Esc"));
    }
    pty.send("s").sees("Saved mod/rooms/attic.toml.").send("q").exits_restored();
    let saved: toml::Table = folder.read("mod/rooms/attic.toml").parse().unwrap();
    for list in kinds.iter().map(|kind| kind["list"].as_str().unwrap()) {
        assert_eq!(saved[list].as_array().unwrap().len(), 1, "{list}");
    }
    assert_eq!(folder.end_of("room = 'attic'", "wait 30")["room"], "attic");
}
