//! Text that was never meant as keys, and keys that were meant for another window.

use std::path::PathBuf;

use proptest::prelude::*;

use crate::menus::assert_runs_right;
use crate::support::keyboard::{Keyboard, key_line};
use crate::support::{Folder, files_under, in_repository, seeded};

fn with_saves() -> Folder {
    let (folder, save) =
        (Folder::new(), std::fs::read(in_repository("saves/version-1.json")).unwrap());
    folder.write("saves/sample.json", &save).write("saves/sample.json.backup", &save);
    folder
}

fn saves_of(folder: &Folder) -> Vec<(PathBuf, String)> {
    let read = |file: PathBuf| (file.clone(), std::fs::read_to_string(file).unwrap());
    files_under(&folder.path("saves")).into_iter().map(read).collect()
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn no_run_of_letters_at_the_title_changes_a_save(
        words in prop::collection::vec(("western|[wsade ]{1,12}|[a-zA-Z0-9 ]{1,12}|\\PC{1,6}", 0..40_usize), 1..40),
    ) {
        let folder = with_saves();
        let before = saves_of(&folder);
        let typed = words.iter().fold(Keyboard::default(), |keys, (word, pause)| keys.typing(word).wait(*pause));
        typed.wait(10).play(&folder);
        prop_assert!(saves_of(&folder) == before && !folder.path("settings.toml").exists());
    }
}

#[test]
fn a_line_that_was_meant_for_a_shell_opens_no_game() {
    let folder = with_saves();
    let before = saves_of(&folder);
    Keyboard::default().choose("Select Game").typing("echo hello").wait(30).play(&folder);
    assert!(saves_of(&folder) == before);
}

#[test]
fn a_letter_does_not_restore_the_usual_keys() {
    let folder = Folder::new();
    folder.write("settings.toml", "keys.jump = ['f5']");
    let at_restore = || Keyboard::in_settings("Controls").select("Restore the usual keys");
    at_restore().keys("e space").play(&folder);
    assert_eq!(folder.read("settings.toml"), "keys.jump = ['f5']");
    at_restore().keys("enter").play(&folder);
    assert!(!folder.read("settings.toml").contains("f5"));
}

#[test]
fn a_key_that_cannot_be_shown_is_not_bound_but_old_settings_that_have_one_open() {
    for (odd, label) in [("\u{85}", "U+0085"), ("\u{202e}", "U+202E")] {
        let folder = Folder::new();
        let scene = Keyboard::in_settings("Controls").choose("Right").typing(odd).play(&folder);
        Keyboard::default().play(&folder);
        assert!(scene.menu.unwrap().hint.starts_with("Press the new key"));

        folder.write("settings.toml", format!("version = 1\n\n[keys]\nright = [\"{odd}\"]\n"));
        let scene = Keyboard::in_new_game().typing(odd).wait(31).play(&folder);
        assert_runs_right(&scene);
        assert!(key_line(&folder).contains(label));
    }
}

#[test]
fn a_change_that_would_spoil_the_settings_is_not_written() {
    let folder = Folder::new();
    let file = folder.path("settings.toml");
    let other_copy = move || std::fs::write(file, "keys.heal = ['f5']").unwrap();
    let scene = Keyboard::default()
        .meanwhile(other_copy)
        .choose("Settings")
        .choose("Controls")
        .choose("Right")
        .keys("f5")
        .play(&folder);
    assert!(scene.notice.unwrap().text.starts_with("The change holds only until you quit"));
    assert_eq!(folder.read("settings.toml"), "keys.heal = ['f5']");
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn whatever_is_bound_the_settings_open_again(keys in prop::collection::vec(any::<char>(), 1..25)) {
        let bind = |keyboard: Keyboard, key: &char| keyboard.keys("down enter").typing(&key.to_string());
        let folder = Folder::new();
        keys.iter().fold(Keyboard::in_settings("Controls"), bind).play(&folder);
        prop_assert_eq!(Keyboard::default().try_play(&folder).0, Ok(()));
    }
}

#[cfg(unix)]
mod in_a_terminal {
    use super::*;
    use crate::support::number;
    use crate::support::pty::Pty;
    use crate::support::town::PLAY;

    #[test]
    fn western_at_the_title_does_nothing_however_it_arrives() {
        let folder = with_saves();
        let (before, mut pty) = (saves_of(&folder), Pty::start(&folder, ""));
        pty.sees("▸ Select Game").paste("western").select("New Game");
        pty.select("Select Game").send("western").select("New Game");
        pty.send("\x03").exits_restored();
        assert!(saves_of(&folder) == before);
    }

    fn pastes() -> impl Strategy<Value = Vec<String>> {
        let piece =
            "western|[\r\n\t]{1,3}|\x1b\\[[AB]|[\x03\x1a\x1b]|[wsade ]{1,4}|[0-9]{4}|\\PC{1,8}";
        prop::collection::vec(prop::collection::vec(piece, 1..30).prop_map(|all| all.concat()), 20)
    }

    proptest! {
        #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(4) })]

        #[test]
        fn no_pasted_text_changes_a_save(pastes in pastes()) {
            let folder = with_saves();
            let (before, mut pty) = (saves_of(&folder), Pty::start(&folder, ""));
            let paste_all = |pty: &mut Pty| pastes.iter().for_each(|text| _ = pty.paste(text));
            paste_all(pty.sees("▸ Select Game"));
            paste_all(pty.send("\r").sees("▸ Sample"));
            pty.send("\x1b[D\x1b").sees("▸ Select Game");
            paste_all(pty.choose("Wipe all saves").sees("▸ To be sure"));
            pty.send("\x1b").sees("▸ Wipe all saves").send("\x03").exits_restored();
            prop_assert!(saves_of(&folder) == before);
        }
    }

    #[test]
    fn a_paste_goes_into_a_name_and_in_play_goes_nowhere() {
        let folder = Folder::town();
        let mut pty = Pty::start(&folder, "--trace trace --content town");
        pty.sees("▸ New Game")
            .send("\r")
            .sees("Type a name")
            .paste("Zoë\r\nQuill\r")
            .sees("Zoë Quill_");
        pty.send("\r\r\r")
            .sees("Latched")
            .paste("d c m1\r")
            .send("dash and jump\r")
            .send("\x1b[1;1P\x1b");
        pty.sees("▸ Resume").send("\x03").exits_restored();
        let reports = folder.reports("trace");
        let (first, last) = (&reports[0], reports.last().unwrap());
        assert_eq!((&first["player"], &last["dialogue"]), (&last["player"], &().into()));
    }

    #[test]
    fn a_paste_goes_into_the_editors_search_and_paints_nothing() {
        let folder = Folder::new();
        let mut pty = Pty::start(&folder, "edit attic --content mod");
        pty.sees("H help").paste(" xs").send("b").sees("= plank").paste("plank").sees(": plank");
        pty.send("\x03").exits_restored();
        assert!(!folder.path("mod/rooms/attic.toml").exists());
    }

    #[test]
    fn default_keys_work_as_kitty_sends_them_from_other_layouts() {
        let folder = Folder::town();
        let mut pty = Pty::start(&folder, PLAY);
        let latest = || folder.reports("trace").pop().unwrap_or_default();
        pty.sees("Latched").send("\x1b[?15u").sees("Held keys");
        for french_one in ["\x1b[38:49:49;2u", "\x1b[38::49u"] {
            pty.send(french_one).until("an item in use", |_| !latest()["dialogue"].is_null());
            pty.until("its last page", |pty| {
                pty.send("\x1b[13u\x1b[13;1:3u");
                latest()["dialogue"].is_null()
            });
        }
        let faces = [("\x1b[1073::44u", "left"), ("\x1b[59:46:44;2u", "right")];
        for (sequence, side) in faces {
            pty.send(sequence).until(side, |_| latest()["player"]["facing"] == side);
        }
        pty.send("\x1b[1490::100u").until("a run", |_| number(&latest(), "player.x") > 300.0);
        pty.send("\x1b[1490::100;1:3u\x1b[47::113u").sees("Comms");
        pty.send("\x1b[1089::99;5u").exits_restored();
    }
}
