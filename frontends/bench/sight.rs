//! Flashes and legibility in every way of drawing, which is more than the tests have time for.

use std::path::Path;

use super::super::library::Scenario;
use super::super::measure::{Audit, COLOUR_MODES, Camera, in_terminal, survey};
use super::super::terminal::{Painter, ScreenSize};
use crate::base::error::Result;
use crate::content::Content;
use crate::content::shelf::Shelf;
use crate::session::{Afterwards, Session};
use crate::settings::Settings;

pub fn in_terminals() -> Result<()> {
    let shelf = Shelf::open(None)?;
    let content = Content::load(&shelf)?;
    let painter = Painter::new(&shelf, &content)?;
    let mut cameras = COLOUR_MODES.map(|mode| in_terminal(&painter, mode));
    measure(&content, 1, &COLOUR_MODES.map(|mode| mode.to_string()), &mut cameras)
}

#[cfg(feature = "gpu")]
pub fn in_window() -> Result<()> {
    let shelf = Shelf::open(None)?;
    let content = Content::load(&shelf)?;
    let camera = super::super::gpu::measuring_camera(&shelf, &content)?;
    measure(&content, 3, &["window".into()], &mut [camera])
}

fn measure(content: &Content, stride: usize, names: &[String], all: &mut [Camera]) -> Result<()> {
    for (name, finding) in names.iter().zip(survey(content, stride, all)?) {
        println!("every room, {name}\n{finding}");
    }
    let Some(path) = std::env::var_os("WORNLIGHT_RECORDING") else {
        println!("no run is measured, since WORNLIGHT_RECORDING names none");
        return Ok(());
    };
    let staged = Scenario::load(Path::new(&path))?.staged;
    let mut session = Session::of_scenario(staged, Settings::usual(content), Afterwards::End)?;
    session.resize(ScreenSize::USUAL.view());
    let mut audits: Vec<_> = all.iter().map(|_| Audit::default()).collect();
    while !session.is_over() {
        (0..2).try_for_each(|_| session.tick())?;
        let scene = session.scene(0.0);
        audits
            .iter_mut()
            .zip(&mut *all)
            .try_for_each(|(audit, camera)| audit.see(&scene, camera))?;
    }
    names.iter().zip(audits).for_each(|(name, audit)| println!("the run, {name}: {audit}"));
    Ok(())
}
