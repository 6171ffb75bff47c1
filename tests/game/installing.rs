//! What helps somebody who has just installed the game.

use crate::support::Folder;

#[test]
fn the_help_the_man_page_and_the_completions_name_every_command() {
    let folder = Folder::new();
    let texts = ["--help", "man", "completions bash", "completions zsh", "completions Fish"]
        .map(|asked| folder.printed(asked));
    for command in "play run frame export check edit serve doctor completions".split(' ') {
        assert!(texts.iter().all(|text| text.contains(command)), "{command}");
    }
    assert!(texts[0].contains("wornlight play --name Ada"));
    assert!(texts[1].contains(".TH wornlight 1") && texts[1].contains(r"\-\-max\-sessions"));
    assert_eq!(
        folder.printed("--version").trim(),
        concat!("wornlight ", env!("CARGO_PKG_VERSION"))
    );
}

#[test]
fn the_doctor_needs_no_terminal_creates_nothing_and_names_a_folder_that_cannot_be_written() {
    let folder = Folder::new();
    let said = folder.printed("doctor");
    assert!(
        said.contains("This is not a terminal") && !said.contains("cannot be written"),
        "{said}"
    );
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 0);
    assert!(folder.write("saves", "a file").printed("doctor").contains("saves: cannot be written"));
}

#[cfg(unix)]
#[test]
fn the_doctor_goes_by_what_the_terminal_answers() {
    use crate::support::pty::Pty;
    let folder = Folder::new();
    let mut silent = Pty::start_after("unset COLORTERM", &folder, "doctor");
    silent
        .sees("80x24")
        .sees("COLORTERM=truecolor")
        .sees("Presses only")
        .sees("does not answer")
        .exits_restored();

    let mut kitty = Pty::start_after("unset COLORTERM", &folder, "doctor");
    kitty.until("it is asked", |pty| pty.written().matches("\x1b[5n").count() == 2);
    kitty.send("\x1b[?15u\x1b[0n\x1b[2;3R\x1b[3;13R\x1b[0n\x1b[0n");
    kitty
        .sees("Truecolor")
        .sees("Presses and releases")
        .sees("Two cells wide")
        .sees("It answers in");
}
