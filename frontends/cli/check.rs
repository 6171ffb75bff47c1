//! `wornlight check`.

use std::io::{self, Write};

use glam::{Vec2, ivec2};

use super::super::terminal::{Frame, Painter, ScreenSize};
use super::super::{gpu, ssh};
use super::arguments::Check;
use super::{Options, print};
use crate::base::error::{Error, Result};
use crate::base::faults::Faults;
use crate::base::files::write_whole;
use crate::base::geometry::Bounds;
use crate::base::ids::RoomId;
use crate::base::named::unknown;
use crate::check::{Findings, Proof, check};
use crate::content::Content;
use crate::content::art::ArtSet;
use crate::content::shelf::Shelf;
use crate::editor::{Manner, survey};
use crate::settings::Display;

/// A picture of more cells than this would take gigabytes.
const MOST_CELLS: i32 = 400_000;

impl Options {
    pub(super) fn check(&self, asked: &Check) -> Result<()> {
        let mut faults = Faults::default();
        let shelf =
            Shelf::examine(asked.folder.as_deref().or(self.content.as_deref()), &mut faults)?;
        ArtSet::examine(&shelf, "art/window/", &mut faults);
        let manner = shelf.merged_if_sound::<Manner>("editor.toml", &mut faults)?.0;
        let findings = check(&shelf, &mut faults)?;
        let painter = faults.note(Painter::new(&shelf, &findings.content));
        faults.sift([
            gpu::check(&shelf, &findings.content),
            ssh::check(&shelf),
            super::super::desk::check_sound(&shelf),
        ]);
        let faults = faults.into_sorted();
        faults.iter().for_each(|fault| _ = writeln!(io::stderr(), "{fault}"));
        if let Some((painter, out)) = painter.zip(asked.out.as_ref()) {
            let display = self.frame_options().display;
            let frame = match &asked.room {
                Some(id) => room_frame(id, asked.time, &findings, &manner, &painter, display)?,
                None => painter
                    .atlas(&findings.content, findings.proof.as_ref(), MOST_CELLS)
                    .ok_or_else(too_large)?,
            };
            write_whole(out, &frame.to_png())?;
        }
        match &findings.proof {
            Some(proof) if faults.is_empty() => print(summary(&findings.content, proof).as_bytes()),
            proof => Err(tally(faults.len(), proof.is_some())),
        }
    }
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
    manner: &Manner,
    painter: &Painter,
    display: Display,
) -> Result<Frame> {
    let rooms = &findings.content.rooms;
    let room =
        rooms.get(id).ok_or_else(|| Error::new(unknown("room", id.as_ref(), rooms.keys())))?;
    let tiles = ivec2(room.terrain().columns, room.terrain().rows);
    let size = ScreenSize::showing(tiles, MOST_CELLS).ok_or_else(too_large)?;
    let scene = survey(
        room,
        Bounds::sized(Vec2::ZERO, size.view()),
        time,
        findings.proof.as_ref(),
        manner,
        &findings.content,
    );
    Ok(painter.frame(&scene, size, display))
}

fn summary(content: &Content, proof: &Proof) -> String {
    let spots: usize = proof.spots.values().map(|spots| spots.len()).sum();
    let mut text = format!(
        "No faults in {} rooms, {} beacons and {} passages of dialogue.\nPlayed {} manoeuvres from {spots} places to stand.\n",
        content.rooms.len(),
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
