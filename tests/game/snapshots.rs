//! The interface for other crates' snapshot tests.

use wornlight::{ColourMode, Frame, FrameOptions, Scenario, assert_frame};

use crate::support::{Folder, Playable, drawn, field};

/// Off the path, where only this number decides how much colour is left.
fn at_saturation(saturation: f32) -> Frame {
    let folder = Folder::new();
    folder.write("mod/tuning.toml", format!("drain.saturation = [{saturation}, {saturation}]"));
    folder.write("s.toml", drawn(&field(), "time = 0\nghosts = [[[0, 0], [1, 0]]]", ""));
    let scenario = Scenario::load_with_content(folder.path("s.toml"), folder.path("mod")).unwrap();
    scenario.frame(FrameOptions::default()).unwrap()
}

#[test]
fn a_scenario_is_stepped_and_its_frame_is_compared() -> Result<(), wornlight::Error> {
    let at_dusk = |steps| Scenario::parse(&drawn(&field(), "time = 0.8", steps));
    let scenario = at_dusk("")?.step("right 60")?.step("jump 10")?;
    assert_frame!("a_jump_at_dusk", scenario.frame(FrameOptions::default())?);
    assert_eq!(scenario.run()?, at_dusk("right 60, jump 10")?.run()?);
    assert!(scenario.step("fly").is_err());
    Ok(())
}

#[test]
fn a_change_of_saturation_alone_is_seen_mapped_and_drawn() {
    let (before, after) = (at_saturation(0.9), at_saturation(0.85));
    assert_eq!(before.to_text(), after.to_text());
    let changes = after.changes_since(&before.to_snapshot()).unwrap();
    let told = changes.to_string();
    let map: String = told.lines().skip(1).take(24).collect();
    assert!(
        changes.count() > 500 && map.matches('~').count() == changes.count() && !map.contains('#'),
        "{told}"
    );
    let folder = Folder::new();
    changes.write_pngs(folder.path("x")).unwrap();
    for (name, frame) in [("x.before.png", before), ("x.after.png", after)] {
        assert!(std::fs::read(folder.path(name)).unwrap() == frame.to_png(), "{name}");
    }
}

#[test]
fn a_snapshot_loses_nothing_in_any_mode_even_as_an_editor_saves_it() {
    let scenarios = [
        "time = 0.9".scenario(),
        "time = 1\nghosts = [[[0, 0]]]".scenario(),
        "".then("@menu, choose New Game, @type 語|e\u{301}"),
    ];
    for scenario in scenarios {
        for colour in
            [ColourMode::Truecolor, ColourMode::Ansi256, ColourMode::Ansi16, ColourMode::Mono]
        {
            let frame =
                scenario.frame(FrameOptions::default().colour(colour).size(63, 20)).unwrap();
            let saved =
                format!("---\nsource: x\n---\n{}", frame.to_snapshot()).replace('\n', " \r\n");
            assert_eq!(frame.changes_since(&saved).unwrap().count(), 0, "{colour}");
        }
    }
}

#[test]
fn a_snapshot_of_another_size_differs_and_a_damaged_one_is_refused() {
    let frame = |columns| {
        Scenario::parse("").unwrap().frame(FrameOptions::default().size(columns, 24)).unwrap()
    };
    assert!(frame(80).changes_since(&frame(70).to_snapshot()).unwrap().count() >= 240);
    let damaged = frame(80).to_snapshot().replace("\n3:8 ", "\n3:800 ");
    assert!(frame(80).changes_since(&damaged).err().unwrap().cause().contains("is damaged"));
    assert!(frame(80).changes_since("text").is_err());
}
