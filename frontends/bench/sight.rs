//! Flashes, legibility and mud in every way of drawing, which is more than the tests have time for.

use std::ops::Range;
use std::path::Path;

use super::super::measure::{
    Audit, COLOUR_MODES, Camera, Mud, audit_rooms, in_terminal, usual_session,
};
use super::super::terminal::Painter;
use crate::base::error::{Error, Result};
use crate::base::source::Source;
use crate::content::Content;
use crate::content::files::{ContentFiles, files_in};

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

/// The recordings in a folder, if one is named, and else every room.
fn measure(content: &Content, stride: usize, names: &[String], all: &mut [Camera]) -> Result<()> {
    let Some(folder) = std::env::var_os("WORNLIGHT_RECORDINGS") else {
        for (name, finding) in names.iter().zip(audit_rooms(content, stride, all)?) {
            println!("every room, {name}\n{finding}");
        }
        for (name, mud) in names.iter().zip(Mud::of(content, stride.div_ceil(4), all)?) {
            println!("every room, {name}\n{mud}");
        }
        return Ok(());
    };
    let stretch = stretch()?;
    for (_, path) in files_in(Path::new(&folder))? {
        let mut session = usual_session(&Source::read(&path)?, content)?;
        let mut audits: Vec<_> = all.iter().map(|_| Audit::default()).collect();
        while !session.is_over() && session.world().profile.ticks < stretch.end {
            (0..2).try_for_each(|_| session.tick())?;
            if session.world().profile.ticks < stretch.start {
                continue;
            }
            let scene = session.scene(0.0);
            for (audit, camera) in audits.iter_mut().zip(&mut *all) {
                audit.see(&scene, camera)?;
            }
        }
        for (name, audit) in names.iter().zip(audits) {
            println!("{}, {name}: {audit}", path.display());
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
