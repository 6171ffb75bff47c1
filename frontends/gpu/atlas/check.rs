//! Finds the art of a mod that the atlas could not hold.

use std::collections::{BTreeMap, BTreeSet};

use glam::IVec2;

use super::packer::Full;
use super::pictures::ArtId;
use super::{Atlas, LARGEST, does_not_fit};
use crate::base::error::{Error, Result};
use crate::content::Content;
use crate::content::art::ArtSet;
use crate::content::files::ContentFiles;
use crate::content::machines::MachineKind;
use crate::content::room::Room;

/// The regions that each picture takes, so that it is drawn only once however many rooms have it.
type Sizes = BTreeMap<ArtId, Result<Vec<IVec2>, Full>>;

impl Atlas {
    /// Tries each of the folder's pictures alone, and then each room that the folder has a part in.
    pub fn check(&self, files: &ContentFiles, content: &Content) -> Result<()> {
        let (mut sizes, mut own) = (Sizes::new(), BTreeSet::new());
        for (_, source) in files.own_under("art/window/").chain(files.own_under("art/terminal/")) {
            for id in ids_in(&ArtSet::of_file(source)) {
                self.fit([&id], &mut sizes).map_err(|cause| Error::in_file(&source.path, cause))?;
                own.insert(id);
            }
        }
        for id in content.rooms.ids() {
            let is_own = files.own_file(&format!("rooms/{id}.toml")).is_some();
            if !is_own && own.is_empty() {
                continue;
            }
            let (Ok(room), Some(source)) = (content.room(id), files.room(id)) else { continue };
            let art = art_of(&room);
            if is_own || !art.is_disjoint(&own) {
                self.fit(&art, &mut sizes).map_err(|cause| Error::in_file(&source.path, cause))?;
            }
        }
        Ok(())
    }

    pub(super) fn fit<'a>(
        &self,
        art: impl IntoIterator<Item = &'a ArtId>,
        sizes: &mut Sizes,
    ) -> Result<(), String> {
        let mut packer = self.emptied.enlarged(LARGEST);
        for id in art {
            let alone = || Ok(self.art.pack(id, &mut self.emptied.enlarged(LARGEST))?.sizes());
            let own = sizes.entry(id.clone()).or_insert_with(alone);
            if !own.as_ref().is_ok_and(|own| own.iter().all(|size| packer.reserve(*size).is_ok())) {
                return Err(does_not_fit(id));
            }
        }
        Ok(())
    }
}

pub(super) fn ids_in(art: &ArtSet) -> Vec<ArtId> {
    let skylines = art.skyline_ids().cloned().map(ArtId::Skyline);
    let materials = art.material_ids().cloned().map(ArtId::Material);
    skylines.chain(materials).chain(art.sprite_ids().cloned().map(ArtId::Sprite)).collect()
}

/// The pictures that a room's own file names.
pub(super) fn art_of(room: &Room) -> BTreeSet<ArtId> {
    let (stage, terrain) = (&room.stage, &room.stage.terrain);
    let tiles = terrain.all_tiles().filter_map(|at| terrain.square(at.x, at.y)?.material.as_ref());
    let materials: BTreeSet<_> = tiles
        .chain(stage.walls.iter().map(|wall| &wall.material))
        .chain(stage.openings.iter().flat_map(|opening| &opening.rim))
        .collect();
    let props = stage.props.iter().chain(room.passing_props.iter().map(|(prop, _)| prop));
    let machines = room.machines.iter().flat_map(|machine| {
        let picture = match &machine.kind {
            MachineKind::Mover(mover) => mover.picture.as_ref().map(|(art, _)| art),
            _ => None,
        };
        machine.art.iter().chain(picture)
    });
    let beacons = room.beacons.iter().map(|beacon| &beacon.art);
    let sprites = props.map(|prop| &prop.art).chain(machines).chain(beacons);
    (stage.skyline.iter().cloned().map(ArtId::Skyline))
        .chain(materials.into_iter().cloned().map(ArtId::Material))
        .chain(sprites.cloned().map(ArtId::Sprite))
        .collect()
}
