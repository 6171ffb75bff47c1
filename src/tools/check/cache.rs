//! Keeps each room's survey on disk, under a key made of all that the survey depends on. It is
//! only ever a saving: a file that is stale, damaged or cannot be written is passed over.

use std::fs;
use std::path::{Path, PathBuf};

use glam::IVec2;
use toml::Spanned;
use xxhash_rust::xxh3::{Xxh3, xxh3_128};

use super::survey::{Survey, Transition};
use crate::content::Content;
use crate::content::combat::Combat;

pub struct SurveyCache {
    folder: PathBuf,
    /// The game's code and numbers.
    rules: u128,
}

impl SurveyCache {
    pub fn in_folder(folder: &Path, content: &Content) -> Self {
        let Combat { dash, slam, strike, light_step, rebound, rings, bolt, scout, .. } =
            &content.combat;
        let rules = (
            env!("WORNLIGHT_SOURCE_DIGEST"),
            &content.tuning,
            dash,
            slam,
            strike,
            light_step,
            rebound,
            rings,
            bolt,
            scout,
        );
        Self { folder: folder.to_owned(), rules: xxh3_128(format!("{rules:?}").as_bytes()) }
    }

    /// Each spot's transitions, and how many manoeuvres were tried.
    pub fn read(&self, survey: &Survey) -> Option<(Vec<Vec<Transition>>, usize)> {
        let bytes = fs::read(self.path(survey)).ok()?;
        let (seal, body) = bytes.split_first_chunk()?;
        (*seal == self.seal(survey, body)).then(|| postcard::from_bytes(body).ok())?
    }

    pub fn write(&self, survey: &Survey) {
        let body =
            postcard::to_stdvec(&(&survey.moves, survey.tried)).expect("a survey is plain data");
        let bytes = [&self.seal(survey, &body), &body[..]].concat();
        let _ = fs::create_dir_all(&self.folder).and_then(|()| fs::write(self.path(survey), bytes));
    }

    /// Scenery and words are left out, so that changing them plays nothing again.
    fn seal(&self, survey: &Survey, body: &[u8]) -> [u8; 16] {
        let (room, terrain, mut seal) = (survey.room, survey.room.terrain(), Xxh3::new());
        let exits: Vec<_> = room.exits.iter().map(|exit| (exit.at, exit.way)).collect();
        let targets: Vec<_> =
            survey.targets.iter().map(|each| (each.at, each.reach, each.is_touched)).collect();
        let parts = (self.rules, terrain.columns, terrain.roofed, exits, targets, &room.machines);
        let signals = room.signals.iter().map(|each| {
            (&each.id, each.lasts, each.is_latched, &each.all, values(each.when.iter().flatten()))
        });
        let solutions = room.solutions.iter().map(|each| {
            let spawns = room.spawns.iter().filter(|_| each.enemies);
            let spawns: Vec<_> = spawns
                .map(|own| (&own.kind, own.at, own.facing, own.paces, own.hp, own.detection))
                .collect();
            let ends = values([&each.from, &each.to]);
            (
                ends,
                &each.needs,
                (&each.with, each.tide),
                values(&each.given),
                values(&each.steps),
                spawns,
                &room.authored_runs,
            )
        });
        let parts = (parts, signals.collect::<Vec<_>>(), solutions.collect::<Vec<_>>());
        let square = |at: IVec2| {
            [
                terrain.tile(at.x, at.y) as u8,
                terrain.gate(at.x, at.y).map_or(0, |gate| 1 + gate as u8),
            ]
        };
        seal.update(format!("{parts:?}").as_bytes());
        seal.update(&terrain.all_tiles().flat_map(square).collect::<Vec<u8>>());
        seal.update(body);
        seal.digest128().to_le_bytes()
    }

    fn path(&self, survey: &Survey) -> PathBuf {
        self.folder.join(format!("room-{}.survey", survey.room.id))
    }
}

/// Without their places in the file, which any edit above them changes.
fn values<'a, T: 'a>(all: impl IntoIterator<Item = &'a Spanned<T>>) -> Vec<&'a T> {
    all.into_iter().map(Spanned::get_ref).collect()
}
