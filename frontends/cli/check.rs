//! `wornlight check`.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use glam::{Vec2, ivec2};

use super::super::terminal::{Frame, Painter, ScreenSize};
use super::super::{gpu, ssh};
use super::arguments::{Check, Options};
use super::print;
use crate::base::error::{Error, Result};
use crate::base::faults::Faults;
use crate::base::files::write_whole;
use crate::base::geometry::Bounds;
use crate::base::ids::RoomId;
use crate::content::Content;
use crate::content::art::ArtSet;
use crate::content::files::ContentFiles;
use crate::settings::Display;
use crate::tools::check::surveying::CheckOptions;
use crate::tools::check::{Findings, Proof, check};
use crate::tools::editor::{EditorConfig, room_scene};

/// A picture of more cells than this would take gigabytes.
const MOST_CELLS: i32 = 400_000;

impl Options {
    pub(super) fn check(&self, asked: &Check) -> Result<()> {
        let mut faults = Faults::default();
        let files = ContentFiles::examine(
            asked.folder.as_deref().or(self.content.as_deref()),
            &mut faults,
        )?;
        ArtSet::examine(&files, "art/window/", &mut faults);
        let config = files.merged_if_sound::<EditorConfig>("editor.toml", &mut faults)?.0;
        let (cache, is_watched) = (self.survey_cache(), io::stderr().is_terminal());
        let options = CheckOptions {
            cache: cache.as_deref(),
            progress: is_watched.then_some(&show_progress),
        };
        let findings = check(&files, options, &mut faults)?;
        let painter = faults.note(Painter::new(&files, &findings.content));
        faults.sift([
            gpu::check(&files, &findings.content),
            ssh::check(&files),
            super::super::devices::check_sound(&files, &findings.content),
        ]);
        let faults = faults.into_sorted();
        faults.iter().for_each(|fault| _ = writeln!(io::stderr(), "{fault}"));
        if let Some((painter, out)) = painter.zip(asked.out.as_ref()) {
            let display = self.frame_options().display;
            let frame = match &asked.room {
                Some(id) => room_frame(id, asked.time, &findings, &config, &painter, display)?,
                None => Frame::of_world(
                    &findings.content,
                    findings.proof.as_ref(),
                    &painter,
                    MOST_CELLS,
                )
                .ok_or_else(too_large)?,
            };
            write_whole(out, &frame.to_png())?;
        }
        match &findings.proof {
            Some(proof) if faults.is_empty() => print(summary(&findings.content, proof).as_bytes()),
            proof => Err(tally(faults.len(), proof.is_some())),
        }
    }

    pub(super) fn survey_cache(&self) -> Option<PathBuf> {
        let usual =
            || Some(directories::ProjectDirs::from("", "", "wornlight")?.cache_dir().to_owned());
        self.data_dir
            .as_ref()
            .map(|folder| folder.join("cache"))
            .or_else(usual)
            .map(|folder| folder.join("surveys"))
    }
}

/// One line, which is written over and at last wiped.
fn show_progress(done: usize, all: usize) {
    let line = format!("Playing from {done} of {all} places to stand");
    let shown = if done < all { line } else { " ".repeat(line.len()) };
    let _ = io::stderr().write_all(format!("{shown}\r").as_bytes());
}

fn tally(faults: usize, was_played: bool) -> Error {
    let plural = if faults == 1 { "" } else { "s" };
    let unplayed =
        if was_played { "" } else { "; the world is played only once its files are sound" };
    Error::new(format!("{faults} fault{plural}{unplayed}"))
}

fn too_large() -> Error {
    Error::new(format!("the picture would be over the limit of {MOST_CELLS} cells"))
}

fn room_frame(
    id: &RoomId,
    time: f32,
    findings: &Findings,
    config: &EditorConfig,
    painter: &Painter,
    display: Display,
) -> Result<Frame> {
    let room = &*findings.content.room(id)?;
    let tiles = ivec2(room.terrain().columns, room.terrain().rows);
    let size = ScreenSize::showing(tiles, MOST_CELLS).ok_or_else(too_large)?;
    let scene = room_scene(
        room,
        Bounds::sized(Vec2::ZERO, size.view()),
        time,
        findings.proof.as_ref(),
        config,
        &findings.content,
    );
    Ok(Frame::of(&scene, painter, size, display))
}

fn summary(content: &Content, proof: &Proof) -> String {
    let spots: usize = proof.spots.values().map(|spots| spots.len()).sum();
    let mut text = format!(
        "No faults in {} rooms, {} beacons and {} passages of dialogue.\nPlayed {} manoeuvres from {spots} places to stand.\n",
        content.rooms.ids().len(),
        content.beacons().count(),
        content.story.dialogue.len(),
        proof.manoeuvres,
    );
    for (background, order) in &proof.orders {
        let order: Vec<String> = order.iter().map(ToString::to_string).collect();
        text += &format!(
            "The {background} reaches everything, gaining: {}.\n",
            if order.is_empty() { "nothing".into() } else { order.join(", ") }
        );
    }
    text
}
