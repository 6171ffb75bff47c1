//! The machines of a room's file. docs/content.md explains each key.

use glam::Vec2;
use toml::Spanned;

use super::art::ArtSet;
use super::combat::Size;
use super::terrain::Terrain;
use super::tuning::sections;
use crate::base::error::Result;
use crate::base::geometry::{Bounds, Pair};
use crate::base::ids::SpriteId;
use crate::base::source::Source;
use crate::base::units::{Seconds, Speed, Ticks};

sections! {
    MoverEntry {
        art: Spanned<SpriteId>, at: Spanned<Pair>, size: Size, path: Spanned<Vec<Pair>>,
        speed: Speed, wait: Option<Seconds>, #[serde(default)] solid: bool,
    }
    WindEntry { art: Spanned<SpriteId>, at: Spanned<Pair>, size: Size, push: Spanned<Pair> }
}

/// In px and ticks.
#[derive(Clone, Debug)]
pub enum Machine {
    Mover(Mover),
    Wind(Wind),
}

/// A platform or a block that goes from stop to stop, and from the last to the first.
#[derive(Clone, Debug)]
pub struct Mover {
    pub art: SpriteId,
    pub size: Vec2,
    /// Each is where its top left corner rests, and how long the way to the next takes.
    pub stops: Vec<(Vec2, Ticks)>,
    pub wait: Ticks,
    pub is_solid: bool,
}

#[derive(Clone, Debug)]
pub struct Wind {
    pub art: SpriteId,
    pub bounds: Bounds,
    /// In px a second.
    pub push: Vec2,
}

impl MoverEntry {
    pub(super) fn build(
        &self,
        source: &Source,
        terrain: &Terrain,
        art: &ArtSet,
    ) -> Result<Machine> {
        const MOST_STOPS: usize = 100;
        if !(1..=MOST_STOPS).contains(&self.path.get_ref().len()) {
            return Err(source.blame(&self.path, format!("a path has 1 to {MOST_STOPS} stops")));
        }
        let mut corners = vec![terrain.inside(source, &self.at)?];
        for stop in self.path.get_ref() {
            corners.push(terrain.inside(source, &Spanned::new(self.path.span(), *stop))?);
        }
        let onward = corners.iter().zip(corners.iter().cycle().skip(1));
        let stop = |(from, to): (&Vec2, &Vec2)| {
            (*from, Seconds(from.distance(*to) / self.speed.px_per_second()).ticks())
        };
        Ok(Machine::Mover(Mover {
            art: art.known_sprite(source, &self.art)?,
            size: self.size.px(),
            stops: onward.map(stop).collect(),
            wait: self.wait.map_or(0, Seconds::ticks),
            is_solid: self.solid,
        }))
    }
}

impl WindEntry {
    pub(super) fn build(
        &self,
        source: &Source,
        terrain: &Terrain,
        art: &ArtSet,
    ) -> Result<Machine> {
        Speed::try_from(self.push.get_ref().as_given().length())
            .map_err(|cause| source.blame(&self.push, format!("its speed of {cause}")))?;
        let corner = terrain.inside(source, &self.at)?;
        Ok(Machine::Wind(Wind {
            art: art.known_sprite(source, &self.art)?,
            bounds: Bounds::sized(corner, self.size.px().min(terrain.size() - corner)),
            push: self.push.get_ref().tiles_to_px(),
        }))
    }
}
