use super::super::terminal::{Painter, rgb_of};
use super::legibility::Subject;
use super::*;
use crate::base::colour::Rgb;
use crate::base::geometry::Facing;
use crate::content::files::ContentFiles;
use crate::content::room::Way;
use crate::scene::Layer;
use crate::scene::pigment::is_alarming;
use crate::settings::Display;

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
#[ignore = "it takes a survey of every room, so .ci/run runs it apart"]
fn the_playthrough_never_flashes_too_often_and_is_legible_throughout() {
    let (mut audit, painter) = (Audit::default(), painter());
    let mut camera = in_terminal(&painter, ColourMode::Truecolor);
    for scene in crate::tools::bot::film_a_playthrough(ScreenSize::USUAL.view()) {
        audit.see(&scene, &mut camera).unwrap();
    }
    println!("{audit}");
    assert!(audit.flashes.flicker < 0.25 && audit.flashes.reddest < 0.25, "{audit}");
    audit.cover.assert_clear();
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
        assert!([Subject::Person, Subject::Enemy].iter().all(|it| finding.0[it].judged > 10));
    }
}

#[test]
fn by_day_a_quarter_or_less_of_the_median_room_is_near_black() {
    let painter = painter();
    let mut cameras = [in_terminal(&painter, ColourMode::Truecolor)];
    let mud = Mud::of(Content::shipped(), 8, &mut cameras).unwrap().remove(0);
    assert!(mud.median() <= 0.25, "{mud}");
}

#[test]
fn scenery_is_never_a_warning_s_red_and_spikes_always_are() {
    let (content, painter) = (Content::shipped(), painter());
    let reds = |text: &str| {
        let mut scene = usual_session(&Source::new("reds", text), content).unwrap().scene(0.0);
        scene.view.sprites.retain(|sprite| sprite.layer < Layer::Person && !sprite.is_landmark);
        (scene.view.badges, scene.view.figures, scene.view.glints) = Default::default();
        (scene.hud, scene.view.foes) = Default::default();
        [ColourMode::Truecolor, ColourMode::Ansi256, ColourMode::Ansi16].map(|colour| {
            let page =
                painter.paint(&scene, ScreenSize::USUAL, Display { colour, ..scene.display });
            let colours = page.content.iter().flat_map(|cell| [cell.fg, cell.bg]);
            colours.filter_map(rgb_of).filter(|colour| is_alarming(*colour)).count()
        })
    };
    for (room, at) in [("ropewalk", "[1000, 736]"), ("docks", "[2700, 800]"), ("bar", "[400, 384]")]
    {
        assert_eq!(reds(&format!("room = '{room}'\nat = {at}\ntime = 0.3")), [0; 3], "{room}");
    }
    let spikes = reds(
        "map = '''\n......\n.P.^^.\n######\n'''\ntime = 0.9\nghosts = [[[0, -9000], [9, -9000]]]",
    );
    assert!(spikes.iter().all(|cells| *cells >= 8), "{spikes:?}");
}

#[test]
fn every_exit_is_marked_by_how_it_opens_even_with_no_colour() {
    let (content, painter) = (Content::shipped(), painter());
    let mut met = Vec::new();
    for id in ["commute", "market"] {
        let room = content.room(&id.parse().unwrap()).unwrap();
        for exit in &room.exits {
            let mark = match exit.way {
                Way::Door if exit.lock.is_some() => "××",
                Way::Door => "↑↑",
                Way::Edge { side: Facing::Left, .. } => "←←",
                Way::Edge { .. } => "→→",
            };
            let text = format!("room = '{id}'\nat = {}", exit.at);
            let scene = usual_session(&Source::new("exit", &text), content).unwrap().scene(0.0);
            let display = Display { colour: ColourMode::Mono, ..scene.display };
            let page = painter.paint(&Scene { hud: None, ..scene }, ScreenSize::USUAL, display);
            let glyphs: String = page.content.iter().map(|cell| cell.symbol()).collect();
            assert!(glyphs.contains(mark), "{} of {id} has no {mark}", exit.id);
            met.push(mark);
        }
    }
    assert!(["××", "↑↑", "←←", "→→"].iter().all(|mark| met.contains(mark)), "{met:?}");
}

#[test]
fn a_person_makes_way_for_a_player_who_would_hide_them() {
    let content = Content::shipped();
    let docks = content.room(&"docks".parse().unwrap()).unwrap();
    let pell = docks.things.iter().find(|it| it.id.get_ref().as_ref() == "pell").unwrap();
    let at = pell.at.get_ref().tiles_to_px();
    let text = format!("room = 'docks'\nat = {at}\ntime = 0.3");
    let scene = usual_session(&Source::new("pell", &text), content).unwrap().scene(0.0);
    let people = scene.view.sprites.iter().filter(|sprite| sprite.layer == Layer::Person);
    let nearest = people.map(|person| person.at.distance(at)).reduce(f32::min).unwrap();
    assert!((0.75 * TILE..=TILE).contains(&nearest), "{nearest}");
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

#[test]
fn a_sprint_across_the_top_of_the_great_basket_does_not_flicker() {
    let text = "room = 'withies'\nat = [3300, 320]\ntime = 0.3\nghosts = []\n\
                abilities = ['dash', 'light-step']\n\
                steps = ['stance-up', 'right 20', 'right+jump 30', 'right+jump 30', 'right+dash 20', \
                'right 40', '@goto 4320 384', 'left 50', 'left+jump 30', 'left+jump 30', 'left+dash 30']";
    let mut session = usual_session(&Source::new("basket", text), Content::shipped()).unwrap();
    let (mut audit, painter) = (Audit::default(), painter());
    let mut camera = in_terminal(&painter, ColourMode::Truecolor);
    while !session.is_over() {
        (0..2).for_each(|_| session.tick().unwrap());
        audit.see(&session.scene(0.0), &mut camera).unwrap();
    }
    assert!(audit.flashes.flicker < 0.25, "{audit}");
}
