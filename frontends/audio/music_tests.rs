//! How music is chosen and joined, on plain tones; and the measure of the built-in pieces.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::mixer::Mixer;
use super::mixer::tests::{SHIPPED, decibels, scape};
use super::notation::Note;
use super::piece::{Bar, Movement, Occasion, Piece};
use super::score::Score;
use super::synth::{BLOCK_TIME, Presence, RATE};
use crate::base::error::Result;
use crate::base::named::Named;
use crate::base::source::Source;
use crate::content::Content;
use crate::content::files::ContentFiles;
use crate::model::cue::Cue;
use crate::model::period::Period;
use crate::scene::sound::{Soundscape, Theme};

/// No echo, short waits, and a voice that is a sine.
const PLAIN: &str = "mix = { echo = 0, glide_time = 0.01, between_pieces = 0.2, linger_time = 0.3, \
                     fade_time = 0.2, cut_time = 0.1 }\n\
                     voices.sine = { partials = [[1, 1, 999]], attack = 0.02, release = 0.02 }";

fn modded(own: &[(&str, &str)]) -> ContentFiles {
    let mut files = ContentFiles::open(None).unwrap();
    for (name, text) in [("sound.toml", PLAIN)].iter().chain(own) {
        files.lay_over(name, Source::new(name, text));
    }
    files
}

/// A piece of half-second bars, with a movement for each line.
fn tones(id: &str, when: &str, lines: &[&str]) -> String {
    let each = |write: &dyn Fn(usize) -> String| (0..lines.len()).map(write).collect::<String>();
    format!(
        "[pieces.{id}]\n{when}\nband = [{{ line = 'tune', voice = 'sine', gain = 0.2 }}]\n\
         movements = [{}]\n{}",
        each(&|index| format!("{{ bar = 0.5, form = ['s{index}'] }},")),
        each(&|index| format!("sections.s{index}.tune = '{}'\n", lines[index])),
    )
}

fn mixer_of(own: &[(&str, &str)]) -> Mixer {
    Mixer::new(Score::load(&modded(own)).unwrap())
}

fn at(room: &str, theme: Option<Theme>) -> Soundscape {
    Soundscape { places: vec![room.into()], theme, ..scape([10, 0, 0]) }
}

fn boss(id: &str, phase: usize) -> Option<Theme> {
    Some(Theme::Boss { id: id.parse().unwrap(), phase })
}

fn play(mixer: &mut Mixer, scape: Soundscape, seconds: f32) -> Vec<[f32; 2]> {
    mixer.hear(scape);
    (0..(seconds / BLOCK_TIME).round() as usize).flat_map(|_| mixer.block()).collect()
}

/// For each quarter of a second, the octave of the A that is heard in the middle of it, or a dot.
fn octaves(samples: &[[f32; 2]]) -> String {
    let quarter = RATE as usize / 4;
    let octave = |samples: &[[f32; 2]]| {
        let middle = &samples[quarter * 3 / 10..quarter * 7 / 10];
        let rises = middle.windows(2).filter(|pair| pair[0][0] < 0.0 && pair[1][0] >= 0.0).count();
        let octave = (rises as f32 * 10.0 / 27.5).log2().round();
        if loudness(middle) < -40.0 { ".".into() } else { octave.to_string() }
    };
    samples.chunks(quarter).filter(|chunk| chunk.len() > quarter * 3 / 4).map(octave).collect()
}

fn loudness(samples: &[[f32; 2]]) -> f32 {
    decibels(samples.as_flattened().iter().copied())
}

/// The sharpest corner in the wave. That of the tones here is under 0.006, and a click's far over.
fn sharpest(samples: &[[f32; 2]]) -> f32 {
    let bend = |three: &[[f32; 2]]| (three[0][0] - 2.0 * three[1][0] + three[2][0]).abs();
    samples.windows(3).map(bend).fold(0.0, f32::max)
}

#[test]
fn a_boss_cuts_in_goes_round_and_changes_with_its_phase_on_a_bar_line_with_no_click_or_gap() {
    let pieces = tones("calm", "places = ['yard']", &["A2 | - | - | -"])
        + &tones("queen", "bosses = ['queen']", &["A3 | -", "A4 A5"]);
    let mut mixer = mixer_of(&[("music/own.toml", &pieces)]);
    // The second phase begins in the first half of a note that is tied over a bar line.
    let moments =
        [(None, 0.5), (boss("queen", 0), 1.25), (boss("queen", 1), 0.75), (boss("queen", 7), 0.5)];
    let heard = moments.map(|(theme, seconds)| play(&mut mixer, at("yard", theme), seconds));
    let mut heard = heard.concat();
    assert_eq!(octaves(&heard), "223333334545");
    assert!(heard.chunks_exact(441).skip(2).all(|moment| loudness(moment) > -30.0));
    heard.extend(play(&mut mixer, at("yard", None), 0.5));
    // The volume is still coming up at the very start.
    let sharpest = sharpest(&heard[882..]);
    assert!(sharpest < 0.006, "{sharpest}");
}

#[test]
fn a_lead_in_is_played_once() {
    let piece = tones("brawl", "fights = true\nplaces = ['yard']", &["A4"])
        .replace("form =", "lead_in = ['first'], form =")
        + "sections.first.tune = 'A3'";
    let mut mixer = mixer_of(&[("music/own.toml", &piece)]);
    assert_eq!(octaves(&play(&mut mixer, at("yard", Some(Theme::LockedFight)), 1.5)), "334444");
}

#[test]
fn a_place_has_its_pieces_in_turn_and_one_that_is_left_behind_gives_way() {
    let pieces = tones("own", "places = ['yard']", &["A3"])
        + &tones("shared", "places = ['town']", &["A4"])
        + &tones("nocturne", "places = ['town']\nperiods = ['night']", &["A2"])
        + &tones("long", "places = ['shed']", &["A5 | - | - | - | - | -"]);
    let mut mixer = mixer_of(&[("music/own.toml", &pieces)]);
    let yard = Soundscape { places: vec!["yard".into(), "town".into()], ..at("", None) };
    assert_eq!(octaves(&play(&mut mixer, yard.clone(), 2.0)), "33.44.33");
    let mut mixer = mixer_of(&[("music/own.toml", &pieces)]);
    let heard = [play(&mut mixer, at("shed", None), 0.25), play(&mut mixer, yard, 1.0)].concat();
    assert_eq!(octaves(&heard), "55533");
}

#[test]
fn a_mods_music_and_duel_take_the_place_of_the_built_in_pieces() {
    let part = |note| format!("{{ voice = 'sine', gain = 0.2, step = 0.25, notes = '{note}' }}");
    let own = format!(
        "music = [{{ parts = [{}] }}]\nduel = [{}]\ncredits = [{}]",
        part("A2 - -"),
        part("A3 A4"),
        part("A5 .")
    );
    let mut mixer = mixer_of(&[("music.toml", &own)]);
    let themes = [None, boss("dredger", 1), Some(Theme::Credits), Some(Theme::LockedFight)];
    let heard = themes.map(|theme| octaves(&play(&mut mixer, at("quay", theme), 0.75)));
    assert_eq!(heard, ["222", "343", "5.5", "343"]);
    let copy = modded(&[]).file("music.toml").unwrap().text.clone();
    let with_a_copy = Score::load(&modded(&[("music.toml", &copy)])).unwrap();
    assert_eq!(with_a_copy.music.pieces.len(), SHIPPED.music.pieces.len());
}

#[test]
fn what_has_no_music_of_its_own_borrows_some() {
    let (music, attic) = (&SHIPPED.music, at("attic", None));
    assert!(music.next(&attic, &[]).unwrap().places.name("quay"));
    assert_eq!(music.for_theme(&boss("queen", 0).unwrap(), &attic).id, "duel");
    assert_eq!(music.for_theme(&Theme::LockedFight, &attic).id, "duel");
}

#[test]
fn a_fault_in_a_piece_is_blamed_on_its_line() {
    let sound = tones("own", "bosses = ['dredger']", &["A3 | A4 | A5"]);
    let check = |text: &str| -> Result<()> {
        super::check(&modded(&[("music/own.toml", text)]), Content::shipped())
    };
    let two_lines = sound.replace("0.2 }", "0.2 }, { line = 'low', voice = 'sine', gain = 0.1 }");
    let endless = format!("[{}]", "'s0',".repeat(9000));
    let faults = [
        (two_lines + "sections.s0.low = 'A2 | A2'", 6, "`low` has 2 bars in a section of 3"),
        (sound.replace("A4", "A4,"), 5, "`` is not a note"),
        (sound.replace("s0.tune", "s0.tunes"), 5, "unknown line `tunes`"),
        (sound.replace("['s0']", "['s9']"), 4, "unknown section `s9`"),
        (sound.replace("['s0']", "[]"), 4, "this `form` has no bars"),
        (sound.replace("['s0']", &endless), 4, "`own` is over the limit"),
        (sound.replace("'sine'", "'sign'"), 3, "unknown voice `sign`"),
        (sound.replace("dredger", "dreger"), 2, "unknown boss `dreger`"),
    ];
    for (text, line, cause) in faults {
        let error = check(&text).unwrap_err();
        assert!(error.line() == Some(line) && error.cause().starts_with(cause), "{error}");
    }
}

mod shipped_music {
    use super::*;

    fn bars(piece: &Piece) -> impl Iterator<Item = &Bar> {
        piece.movements.iter().flat_map(|movement| &movement.bars)
    }

    /// A moment at which `piece` is the one to play.
    fn cue_for(piece: &Piece, phase: usize, proximity: f32) -> Soundscape {
        let theme = match &piece.occasion {
            _ if piece.id == "credits" => Some(Theme::Credits),
            _ if piece.id == "duel" => Some(Theme::LockedFight),
            Occasion::Wandering => None,
            Occasion::LockedFights => Some(Theme::LockedFight),
            Occasion::Bosses(ids) => boss(ids[0].as_ref(), phase),
        };
        let period = piece.periods.as_ref().map_or(Period::Morning, |own| own[0]);
        let room = piece.places.0.first().map_or("", String::as_str);
        Soundscape { period, proximity, ..at(room, theme) }
    }

    fn mixer_with_only(piece: Piece) -> Mixer {
        let mut score = SHIPPED.clone();
        score.music.pieces = vec![Arc::new(piece)];
        Mixer::new(score)
    }

    fn excerpt(piece: &Piece, bars: &[&Bar]) -> Mixer {
        let bars = bars.iter().copied().cloned().collect();
        mixer_with_only(Piece { movements: vec![Movement { bars, lead_in: 0 }], ..piece.clone() })
    }

    /// The sum of the squares of its partials, over time.
    fn energy(note: &Note) -> f32 {
        let time = note.length + note.voice.release.0 / 3.0;
        let partials = note.voice.partials.iter().flatten().map(|(_, share, decay)| {
            (share.0 * note.gain).powi(2) * decay.0 / 4.0 * (1.0 - (-2.0 * time / decay.0).exp())
        });
        partials.sum()
    }

    fn level(bars: &[&Bar], presence: Presence) -> f32 {
        let notes = bars.iter().flat_map(|bar| &bar.notes);
        let energy: f32 = notes.map(|note| energy(note) * presence.of(note.path).powi(2)).sum();
        10.0 * (energy / bars.iter().map(|bar| bar.length).sum::<f32>()).log10()
    }

    #[test]
    fn each_region_has_six_minutes_in_which_no_bar_comes_twice() {
        let rooms = Content::shipped().every_room();
        for region in rooms.iter().filter_map(|room| room.region.as_ref()).collect::<BTreeSet<_>>()
        {
            let own = rooms.iter().filter(|room| room.region.as_ref() == Some(region));
            let places: Vec<_> =
                own.map(|room| room.id.to_string()).chain([region.to_string()]).collect();
            let pieces = SHIPPED.music.pieces.iter().filter(|piece| {
                matches!(piece.occasion, Occasion::Wandering) && piece.places.hold(&places)
            });
            // A bar is the same on other instruments, in other octaves and at another speed.
            let shape = |bar: &Bar| -> BTreeSet<_> {
                let pitched = bar.notes.iter().filter(|note| note.voice.noise.is_none());
                let name = |note: &Note| (12.0 * (note.hertz / 13.75).log2()).round() as u32 % 12;
                pitched
                    .map(|note| ((note.start / bar.length * 840.0).round() as u32, name(note)))
                    .collect()
            };
            let mut seen = BTreeSet::new();
            let new = pieces.flat_map(|piece| bars(piece)).filter(|bar| seen.insert(shape(bar)));
            let seconds: f32 = new.map(|bar| bar.length).sum();
            println!("{region}: {seconds} s");
            assert!(seconds >= 360.0, "{region} has {seconds} s");
        }
    }

    #[test]
    fn every_room_has_two_pieces_at_every_hour_and_every_fight_its_own() {
        let (content, music, mut places) = (Content::shipped(), &SHIPPED.music, BTreeSet::new());
        for room in content.every_room() {
            let here = vec![room.id.to_string(), room.region.as_ref().unwrap().to_string()];
            places.extend(here.clone());
            for period in Period::ALL.iter().copied() {
                let scape = Soundscape { places: here.clone(), period, ..at("", None) };
                let first = music.next(&scape, &[]).unwrap();
                let second = music.next(&scape, std::slice::from_ref(&first.id)).unwrap();
                assert!(second.id != first.id && second.places.hold(&here), "{here:?} {period}");
                assert_ne!(music.for_theme(&Theme::LockedFight, &scape).id, "duel");
            }
        }
        let mut named = music.pieces.iter().flat_map(|piece| &piece.places.0);
        assert_eq!(named.find(|place| !places.contains(*place)), None);
        for kind in content.enemies.values().filter(|kind| kind.is_boss()) {
            let piece = music.for_theme(&boss(kind.id.as_ref(), 0).unwrap(), &at("", None));
            assert_eq!((&*piece.id, piece.movements.len()), (kind.id.as_ref(), kind.phases.len()));
        }
    }

    #[test]
    fn the_pieces_are_about_as_loud_as_each_other_on_the_path_and_off_it_with_no_empty_stretch() {
        for (piece, proximity) in SHIPPED.music.pieces.iter().flat_map(|p| [(p, 0.0), (p, 1.0)]) {
            let presence = Presence { proximity, stride: 0.0 };
            let bars: Vec<_> = bars(piece).collect();
            let whole = level(&bars, presence);
            assert!((-26.0..-21.0).contains(&whole), "{} is at {whole} dB", piece.id);
            let faint = bars.windows(3).position(|bars| level(bars, presence) < whole - 10.0);
            assert_eq!(faint, None, "{}", piece.id);
        }
    }

    #[test]
    fn the_fullest_bar_of_each_piece_leaves_room_for_the_city_and_a_fight() {
        let presence = Presence { proximity: 1.0, stride: 1.0 };
        for piece in &SHIPPED.music.pieces {
            let by_level =
                |a: &&Bar, b: &&Bar| level(&[a], presence).total_cmp(&level(&[b], presence));
            let mut mixer = excerpt(piece, &[bars(piece).max_by(by_level).unwrap()]);
            let volumes = scape([10, 10, 10]).volumes;
            let loud = Soundscape { is_striding: true, volumes, ..cue_for(piece, 0, 1.0) };
            play(&mut mixer, loud.clone(), 0.3);
            let cues = vec![Cue::HeavyHit, Cue::Hurt, Cue::Strike];
            let heard = play(&mut mixer, Soundscape { cues, ..loud }, 0.3);
            let peak = heard.as_flattened().iter().fold(0.0, |peak, each| each.abs().max(peak));
            assert!((0.2..0.85).contains(&peak), "{} peaks at {peak}", piece.id);
            println!("{} peaks at {peak}", piece.id);
        }
    }

    #[test]
    fn no_fight_has_a_gap_where_it_goes_round() {
        let is_fight = |piece: &&Arc<Piece>| !matches!(piece.occasion, Occasion::Wandering);
        for piece in SHIPPED.music.pieces.iter().filter(is_fight) {
            for Movement { bars, lead_in } in &piece.movements {
                let last = bars.last().unwrap();
                let mut mixer = excerpt(piece, &[last, &bars[*lead_in]]);
                play(&mut mixer, cue_for(piece, 0, 0.0), last.length - 0.2);
                let seam = play(&mut mixer, cue_for(piece, 0, 0.0), 0.4);
                let least = seam.chunks_exact(2205).map(loudness).fold(0.0, f32::min);
                assert!(least > -36.0, "{} falls to {least} dB", piece.id);
            }
        }
    }

    /// What goes round does so once, and each phase begins in the middle of a bar.
    #[test]
    #[ignore = "it writes every piece into the folder that WORNLIGHT_WAVS names"]
    fn write_wavs() {
        let Some(folder) = std::env::var_os("WORNLIGHT_WAVS") else { return };
        let music = &SHIPPED.music;
        for piece in music.pieces.iter().chain([&music.duel, &music.credits]) {
            for (side, proximity) in [("on", 1.0), ("off", 0.0)] {
                let (mut mixer, mut heard) = (mixer_with_only(Piece::clone(piece)), Vec::new());
                for (phase, Movement { bars, .. }) in piece.movements.iter().enumerate() {
                    let seconds = bars.iter().map(|bar| bar.length).sum::<f32>() + 3.7;
                    heard.extend(play(&mut mixer, cue_for(piece, phase, proximity), seconds));
                }
                let path = std::path::Path::new(&folder).join(format!("{}-{side}.wav", piece.id));
                std::fs::write(path, wav(heard.as_flattened())).unwrap();
            }
        }
    }

    /// In stereo, with 16 bits.
    fn wav(samples: &[f32]) -> Vec<u8> {
        let (size, rate, word) = (samples.len() as u32 * 2, RATE as u32, u32::to_le_bytes);
        let format = [word(16), [1, 0, 2, 0], word(rate), word(rate * 4), [4, 0, 16, 0]].concat();
        let head = [b"RIFF", &word(size + 36)[..], b"WAVEfmt ", &format, b"data", &word(size)];
        let samples = samples.iter().flat_map(|each| ((each * 32767.0) as i16).to_le_bytes());
        head.concat().into_iter().chain(samples).collect()
    }
}
