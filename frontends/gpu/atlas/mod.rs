//! The pictures that are in use, in one texture, so that a frame is a few draw calls.

mod check;
mod packer;
mod pictures;
#[cfg(test)]
mod tests;

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Weak};

use glam::{IVec2, ivec2};

pub use self::packer::{BANDS, Band, Full, Packer, Patch, Region, white};
use self::pictures::{Art, ArtId, Packed};
pub use self::pictures::{FarLayer, LAMP_TURNS, Still, Surfacing};
use crate::base::error::{Error, Result};
use crate::base::ids::{MaterialId, SkylineId, SpriteId};
use crate::content::Content;
use crate::content::files::ContentFiles;
use crate::content::room::Stage;

/// The atlas takes the next of these when one room's art overflows it.
const SIZES: [IVec2; 3] = [SMALLEST, ivec2(4096, 2048), LARGEST];
/// Enough for a skyline and several rooms, so that most doors pack only what is new.
pub const SMALLEST: IVec2 = ivec2(4096, 1024);
/// With its bands, this is the largest texture that wgpu promises.
const LARGEST: IVec2 = ivec2(8192, 2048);
/// A fuller atlas is emptied on entering a room, while the screen is dark, and not later in play.
const MOST_CARRIED_OVER: f32 = 0.5;
const LARGEST_RING: i32 = 48;

pub struct Atlas {
    /// One white pixel.
    pub solid: Region,
    /// A white disc that fades to its rim.
    pub halo: Region,
    /// Thin white circles; the radius of each is one more than its index.
    pub rings: Vec<Region>,
    art: Art,
    /// What an emptied atlas holds: those shapes, and the fonts.
    emptied: Packer,
    packer: Packer,
    packed: BTreeMap<ArtId, Packed>,
    /// Asked for since the last packing, and not found.
    missing: RefCell<BTreeSet<ArtId>>,
    room: Weak<Stage>,
    oldest: Oldest,
    left_out: Option<ArtId>,
}

/// What the oldest picture in the atlas was packed for.
#[derive(Clone, Copy, PartialEq)]
enum Oldest {
    AnotherRoom,
    ThisRoom,
    ThisFrame,
}

impl Atlas {
    /// What `packer` holds already is kept for good.
    pub fn new(files: &ContentFiles, content: &Content, mut packer: Packer) -> Result<Self> {
        const HALO: i32 = 48;
        let halo = |at: IVec2| {
            let from_middle = (at.as_vec2() + 0.5) / HALO as f32 * 2.0 - 1.0;
            white((1.0 - from_middle.length()).max(0.0).powi(3))
        };
        let rings = (1..=LARGEST_RING).map(|radius| ring(radius, &mut packer));
        let rings = rings.collect::<Result<_, _>>().map_err(fonts_too_large)?;
        let solid = packer.add(IVec2::ONE, |_| white(1.0)).map_err(fonts_too_large)?;
        let halo = packer.add(IVec2::splat(HALO), halo).map_err(fonts_too_large)?;
        packer.join_patches();
        Ok(Self {
            solid,
            halo,
            rings,
            art: Art::open(files, content)?,
            emptied: packer.clone(),
            packer,
            packed: BTreeMap::new(),
            missing: RefCell::default(),
            room: Weak::new(),
            oldest: Oldest::ThisFrame,
            left_out: None,
        })
    }

    /// Paints a frame of `room`, again and again until every picture that it asks for is packed.
    pub fn supply<T>(&mut self, room: &Arc<Stage>, mut paint: impl FnMut(&Self) -> T) -> T {
        if !self.room.ptr_eq(&Arc::downgrade(room)) {
            self.enter(room);
        } else if self.oldest == Oldest::ThisFrame && self.left_out.is_none() {
            self.oldest = Oldest::ThisRoom;
        }
        loop {
            let painted = paint(self);
            let missing = self.missing.take();
            if missing.is_empty() {
                return painted;
            }
            self.pack(missing);
        }
    }

    pub fn still(&self, id: &SpriteId, age: u64) -> Option<&Still> {
        let Packed::Sprite(animation) = self.find(ArtId::Sprite(id.clone()))? else { return None };
        Some(animation.at(age))
    }

    pub fn material(&self, id: &MaterialId) -> Option<&Surfacing> {
        let Packed::Material(own) = self.find(ArtId::Material(id.clone()))? else { return None };
        Some(own)
    }

    pub fn skyline(&self, id: &SkylineId) -> Option<&[FarLayer]> {
        let Packed::Skyline(layers) = self.find(ArtId::Skyline(id.clone()))? else { return None };
        Some(layers)
    }

    /// Of one band.
    pub fn size(&self) -> IVec2 {
        self.packer.size()
    }

    /// What the texture lacks. After a change of size, that is everything.
    pub fn take_patches(&mut self) -> Vec<Patch> {
        self.packer.take_patches()
    }

    /// Why a picture in this room is not drawn, if one is not.
    pub fn overflow(&self) -> Option<String> {
        self.left_out.as_ref().map(does_not_fit)
    }

    fn find(&self, id: ArtId) -> Option<&Packed> {
        let found = self.packed.get(&id);
        if found.is_none() {
            self.missing.borrow_mut().insert(id);
        }
        found
    }

    fn enter(&mut self, room: &Arc<Stage>) {
        self.room = Arc::downgrade(room);
        self.art.drop_decoded();
        if self.left_out.is_some() || self.packer.share_taken() > MOST_CARRIED_OVER {
            self.empty(self.size());
        } else if !self.packed.is_empty() {
            self.oldest = Oldest::AnotherRoom;
        }
    }

    /// It may empty the atlas instead, and the next painting then asks for all that it needs.
    fn pack(&mut self, missing: BTreeSet<ArtId>) {
        let larger = SIZES.into_iter().skip_while(|size| *size != self.size()).nth(1);
        for id in missing {
            let packed = match (self.art.pack(&id, &mut self.packer), self.oldest, larger) {
                (Ok(packed), ..) => packed,
                (_, Oldest::AnotherRoom, _) | (_, Oldest::ThisRoom, None) => {
                    return self.empty(self.size());
                }
                (_, _, Some(larger)) => return self.empty(larger),
                (_, Oldest::ThisFrame, None) => {
                    self.left_out.get_or_insert_with(|| id.clone());
                    Packed::Absent
                }
            };
            self.packed.insert(id, packed);
        }
    }

    fn empty(&mut self, size: IVec2) {
        self.packer = self.emptied.enlarged(size);
        self.packed.clear();
        (self.oldest, self.left_out) = (Oldest::ThisFrame, None);
    }
}

fn ring(radius: i32, packer: &mut Packer) -> Result<Region, Full> {
    let is_on = |at: IVec2| ((at - radius).as_vec2().length() - radius as f32).abs() < 0.5;
    packer.add(IVec2::splat(2 * radius + 1), |at| white(f32::from(is_on(at))))
}

fn does_not_fit(id: &ArtId) -> String {
    let limit = format!("the limit of {} x {} pixels at once", LARGEST.x, LARGEST.y);
    format!("with {id}, the window's art is over {limit}")
}

pub fn fonts_too_large(_: Full) -> Error {
    let limit = format!("the limit of {} x {} pixels in all", SMALLEST.x, SMALLEST.y);
    Error::new(format!("the glyphs of font.toml are over {limit}"))
}
