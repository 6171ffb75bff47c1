use super::super::terminal::Painter;
use super::legibility::Subject;
use super::*;
use crate::base::colour::Rgb;
use crate::content::files::ContentFiles;

fn painter() -> Painter {
    Painter::new(&ContentFiles::open(None).unwrap(), Content::shipped()).unwrap()
}

#[track_caller]
fn assert_legible(finding: &Legibility, subjects: &[Subject]) {
    assert!(finding.0.values().all(|tally| tally.failures.is_empty()), "{finding}");
    assert!(subjects.iter().all(|subject| finding.0[subject].judged > 50), "{finding}");
}

#[test]
fn a_strobe_is_counted_by_its_rate_and_its_share_of_the_screen() {
    let strobe = |frames_lit: usize, spots: usize, colour: Rgb| {
        let mut flashes = Flashes::default();
        for frame in 0..90 {
            let is_lit = |spot| spot < spots && frame / frames_lit % 2 == 1;
            let colour = |spot| if is_lit(spot) { colour } else { Rgb::BLACK };
            flashes.follow(&(0..100).map(colour).collect::<Vec<_>>(), frame as u64);
        }
        (flashes.most_sweeps, flashes.flicker, flashes.reddest)
    };
    assert_eq!(strobe(5, 100, Rgb::WHITE), (3, 0.0, 0.0));
    assert_eq!(strobe(3, 25, Rgb::WHITE), (5, 0.25, 0.0));
    assert_eq!(strobe(1, 100, Rgb::WHITE), (15, 1.0, 0.0));
    assert_eq!(strobe(3, 24, Rgb([1.0, 0.0, 0.0])), (0, 0.24, 0.24));
    assert_eq!(strobe(1, 100, Rgb::WHITE * 0.3), (0, 0.0, 0.0));
}

#[test]
fn the_playthrough_never_flashes_too_often_and_is_legible_throughout() {
    let (mut audit, painter) = (Audit::default(), painter());
    let mut camera = in_terminal(&painter, ColourMode::Truecolor);
    for scene in crate::tools::bot::film_a_playthrough(ScreenSize::USUAL.view()) {
        audit.see(&scene, &mut camera).unwrap();
    }
    println!("{audit}");
    assert!(audit.flashes.flicker < 0.25 && audit.flashes.reddest < 0.25, "{audit}");
    let is_kept = |(judged, failures): &(usize, Vec<String>)| *judged > 500 && failures.is_empty();
    assert!(audit.cover.tallies.len() == 5 && audit.cover.tallies.values().all(is_kept), "{audit}");
    assert_legible(&audit.legibility, &[Subject::Player, Subject::Footing, Subject::Attack]);
}

#[test]
fn every_room_is_legible_in_every_colour_mode() {
    let (painter, modes) = (painter(), COLOUR_MODES);
    let mut cameras = modes.map(|mode| in_terminal(&painter, mode));
    let findings = audit_rooms(Content::shipped(), 7, &mut cameras).unwrap();
    modes.iter().zip(&findings).for_each(|(mode, finding)| println!("{mode}\n{finding}"));
    for finding in &findings {
        assert_legible(finding, &[Subject::Player, Subject::Footing, Subject::Hazard]);
    }
}

#[test]
fn the_stopped_water_wheel_is_no_red_disc_in_16_colours() {
    let (content, painter) = (Content::shipped(), painter());
    let props = &content.room(&"sluice".parse().unwrap()).unwrap().passing_props;
    let (wheel, _) = props.iter().find(|(prop, _)| prop.art.as_ref().contains("wheel")).unwrap();
    let text = format!("room = 'sluice'\nat = {}\nghosts = []", wheel.at - Vec2::Y * 5.0 * TILE);
    let scene = usual_session(&Source::new("wheel", &text), content).unwrap().scene(0.0);
    let mut audit = Audit::default();
    audit.see(&scene, &mut in_terminal(&painter, ColourMode::Ansi16)).unwrap();
    assert!(audit.flashes.reddest < 0.05, "{audit}");
}
