//! Flashes, legibility and mud in every way of drawing, which is more than the tests have time for.

use std::ops::Range;
use std::path::{Path, PathBuf};

use super::super::measure::{
    Audit, COLOUR_MODES, Camera, Mud, audit_rooms, in_terminal, usual_session,
};
use super::super::terminal::Painter;
use crate::base::error::{Error, Result};
use crate::base::source::Source;
use crate::content::Content;
use crate::content::files::{ContentFiles, files_in};
use crate::scene::Scene;

/// The checkout's, so that art can be mended and measured again with the same build.
fn content() -> Result<(ContentFiles, Content)> {
    let files = ContentFiles::open(Some(Path::new("content")))?;
    Content::load(&files).map(|content| (files, content))
}

pub fn in_terminals() -> Result<()> {
    let (files, content) = content()?;
    let painter = Painter::new(&files, &content)?;
    let mut cameras = COLOUR_MODES.map(|mode| in_terminal(&painter, mode));
    measure(&content, 1, &COLOUR_MODES.map(|mode| mode.to_string()), &mut cameras)
}

#[cfg(feature = "gpu")]
pub fn in_window() -> Result<()> {
    let (files, content) = content()?;
    let camera = super::super::gpu::measuring_camera(&files, &content)?;
    measure(&content, 12, &["window".into()], &mut [camera])
}

/// What words cover needs no picture, and so no graphics device, which makes this much quicker.
#[cfg(feature = "gpu")]
pub fn words_in_window() -> Result<()> {
    let (files, content) = content()?;
    let mut plates_of = super::super::gpu::measuring_plates(&files, &content)?;
    let folder =
        recordings().ok_or_else(|| Error::new("WORNLIGHT_RECORDINGS must name a folder"))?;
    for (_, path) in files_in(&folder)? {
        let mut cover = super::super::measure::Cover::default();
        film(&path, &content, |scene| {
            cover.see(scene, plates_of(scene));
            Ok(())
        })?;
        println!("{}, window:\n{cover}", path.display());
    }
    Ok(())
}

fn recordings() -> Option<PathBuf> {
    std::env::var_os("WORNLIGHT_RECORDINGS").map(PathBuf::from)
}

/// The recordings in a folder, if one is named, and else every room.
fn measure(content: &Content, stride: usize, names: &[String], all: &mut [Camera]) -> Result<()> {
    let Some(folder) = recordings() else {
        for (name, finding) in names.iter().zip(audit_rooms(content, stride, all)?) {
            println!("every room, {name}\n{finding}");
        }
        for (name, mud) in names.iter().zip(Mud::of(content, stride.div_ceil(4), all)?) {
            println!("every room, {name}\n{mud}");
        }
        return Ok(());
    };
    for (_, path) in files_in(&folder)? {
        let mut audits: Vec<_> = all.iter().map(|_| Audit::default()).collect();
        film(&path, content, |scene| {
            audits
                .iter_mut()
                .zip(&mut *all)
                .try_for_each(|(audit, camera)| audit.see(scene, camera))
        })?;
        for (name, audit) in names.iter().zip(audits) {
            println!("{}, {name}: {audit}", path.display());
        }
    }
    Ok(())
}

/// Every second tick of a recording.
fn film(path: &Path, content: &Content, mut see: impl FnMut(&Scene) -> Result<()>) -> Result<()> {
    let (stretch, mut session) = (stretch()?, usual_session(&Source::read(path)?, content)?);
    while !session.is_over() && session.world().profile.ticks < stretch.end {
        (0..2).try_for_each(|_| session.tick())?;
        if session.world().profile.ticks >= stretch.start {
            see(&session.scene(0.0))?;
        }
    }
    Ok(())
}

/// The ticks of each recording that are judged, so that a mend can be tried on the place alone.
fn stretch() -> Result<Range<u64>> {
    let Ok(text) = std::env::var("WORNLIGHT_TICKS") else { return Ok(0..u64::MAX) };
    let ends =
        text.split_once('-').and_then(|(from, to)| Some(from.parse().ok()?..to.parse().ok()?));
    ends.ok_or_else(|| Error::new("WORNLIGHT_TICKS must be two ticks, as in 28000-29000"))
}
