//! Measures finished pictures, from either frontend, for flashes, legibility, mud and what words
//! cover. The methods are in docs/accessibility.md.

mod cover;
mod flashes;
mod legibility;
mod mud;
mod shot;
#[cfg(test)]
mod sign_tests;
#[cfg(test)]
mod tests;

use std::fmt;

use glam::{IVec2, Vec2, ivec2};

pub use self::cover::Cover;
use self::flashes::Flashes;
use self::legibility::Legibility;
pub use self::mud::Mud;
pub use self::shot::{Camera, Shot, in_terminal};
use super::terminal::ScreenSize;
use crate::base::error::Result;
use crate::base::geometry::grid;
use crate::base::source::Source;
use crate::base::units::TILE;
use crate::content::room::Room;
use crate::content::{Content, Tile};
use crate::model::options::ColourMode;
use crate::scenario::LoadedScenario;
use crate::scene::Scene;
use crate::session::{Afterwards, Session};
use crate::settings::Settings;

pub const COLOUR_MODES: [ColourMode; 4] =
    [ColourMode::Truecolor, ColourMode::Ansi256, ColourMode::Ansi16, ColourMode::Mono];

/// What a run of play showed. It is given every second tick.
#[derive(Default)]
pub struct Audit {
    flashes: Flashes,
    legibility: Legibility,
    cover: Cover,
    frames: usize,
}

impl Audit {
    pub fn see(&mut self, scene: &Scene, camera: &mut Camera) -> Result<()> {
        /// In frames, and shorter than any windup.
        const LEGIBILITY_EVERY: usize = 8;
        let shot = camera(scene)?;
        self.flashes.see(&shot, scene.view.ticks);
        self.cover.see(scene, shot.plates);
        self.frames += 1;
        if self.frames.is_multiple_of(LEGIBILITY_EVERY) && scene.hud.is_some() {
            let place = scene.hud.iter().map(|hud| &hud.place).cloned().collect::<String>();
            self.legibility.judge(scene, camera, &format!("{place}, tick {}", scene.view.ticks))?;
        }
        Ok(())
    }
}

impl fmt::Display for Audit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} frames\n{}\n{}{}", self.frames, self.flashes, self.legibility, self.cover)
    }
}

/// Stands all over every room, in each period, on the path and off it. Each place takes one in
/// `stride` of those twelve cases, in turn.
pub fn audit_rooms(
    content: &Content,
    stride: usize,
    cameras: &mut [Camera],
) -> Result<Vec<Legibility>> {
    let mut findings: Vec<_> = cameras.iter().map(|_| Legibility::default()).collect();
    let rooms = content.every_room();
    let places = rooms.iter().flat_map(|room| stands(room).map(move |at| (room, at)));
    for (turn, (room, at)) in places.enumerate() {
        for case in (turn % stride..12).step_by(stride) {
            let (time, path) = ((case % 6) as f32 / 5.0, if case < 6 { at.y } else { -9000.0 });
            let text = format!(
                "room = '{}'\nat = {at}\ntime = {time:?}\nghosts = [[[{}, {path}], [{}, {path}]]]",
                room.id,
                at.x - 3.0 * TILE,
                at.x + 3.0 * TILE,
            );
            let scene = usual_session(&Source::new("audit", &text), content)?.scene(0.0);
            for (camera, finding) in cameras.iter_mut().zip(&mut findings) {
                finding.judge(&scene, camera, &text.replace('\n', "; "))?;
            }
        }
    }
    Ok(findings)
}

/// A scenario before its first tick, with the settings and the view that every figure is for.
pub fn usual_session(scenario: &Source, content: &Content) -> Result<Session> {
    let staged = LoadedScenario::new(scenario, content.clone())?;
    let mut session = Session::of_scenario(staged, Settings::usual(content), Afterwards::End)?;
    session.resize(ScreenSize::USUAL.view());
    Ok(session)
}

/// In each block of the room, the place to stand that is nearest to its middle.
fn stands(room: &Room) -> impl Iterator<Item = Vec2> {
    const BLOCK: IVec2 = ivec2(8, 6);
    let terrain = room.terrain();
    let size = ivec2(terrain.columns, terrain.rows);
    let can_stand = |at: &IVec2| {
        terrain.is_footing(at.x, at.y)
            && (1..=2).all(|up| terrain.tile(at.x, at.y - up) == Tile::Air)
    };
    grid(IVec2::ZERO, size / BLOCK + 1).filter_map(move |block| {
        let (first, middle) = (block * BLOCK, block * BLOCK + BLOCK / 2);
        let tiles = grid(first.max(IVec2::Y), (first + BLOCK).min(size)).filter(can_stand);
        let tile = tiles.min_by_key(|tile| tile.distance_squared(middle))?;
        Some((tile.as_vec2() + Vec2::X / 2.0) * TILE)
    })
}
