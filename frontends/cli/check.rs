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
use crate::check::{Findings, check};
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
            let frame = match &asked.room {
                Some(id) => room_frame(
                    id,
                    asked.time,
                    &findings,
                    &manner,
                    &painter,
                    self.frame_options().display,
                )?,
                None => painter
                    .atlas(&findings.content, findings.proof.as_ref(), MOST_CELLS)
                    .ok_or_else(too_large)?,
            };
            write_whole(out, &frame.to_png())?;
        }
        match (faults.len(), &findings.proof) {
            (0, Some(_)) => print(summary(&findings).as_bytes()),
            (count, proof) => {
                let unplayed = if proof.is_none() {
                    "; the world is played only once its files are sound"
                } else {
                    ""
                };
                Err(Error::new(format!(
                    "{count} fault{}{unplayed}",
                    if count == 1 { "" } else { "s" }
                )))
            }
        }
    }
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
    let cells = ivec2(room.terrain().columns * 4, room.terrain().rows * 2 + 2).max(ivec2(60, 18));
    if cells.element_product() > MOST_CELLS {
        return Err(too_large());
    }
    let size = ScreenSize { columns: cells.x as u16, rows: cells.y as u16 };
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

fn summary(Findings { content, proof }: &Findings) -> String {
    let Some(proof) = proof else { return String::new() };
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
