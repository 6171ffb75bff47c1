use super::check::{art_of, ids_in};
use super::packer::Texel;
use super::*;
use crate::base::faults::Faults;
use crate::base::geometry::grid;
use crate::base::source::Source;
use crate::content::art::ArtSet;

/// An atlas, and the colour band of a texture that is sent its patches.
struct Device {
    atlas: Atlas,
    texture: Vec<Texel>,
}

impl Device {
    /// Sprites `0`, `1` and so on, which only the terminal has. Each one's red is its number.
    fn with_sprites(count: u8, dots: IVec2) -> Self {
        let mut files = ContentFiles::open(None).unwrap();
        for red in 0..count {
            let rows = format!("{}\n", "x".repeat(dots.x as usize)).repeat(dots.y as usize);
            let text =
                format!("[sprites.{red}]\npalette.x = '#{red:02x}8000'\npixels = '''\n{rows}'''");
            files.lay_over(&format!("art/terminal/{red}.toml"), Source::new("mod", &text));
        }
        let content = Content::load(&files).unwrap();
        let atlas = Atlas::new(&files, &content, Packer::new(SMALLEST)).unwrap();
        Self { atlas, texture: Vec::new() }
    }

    /// Shows a frame with these sprites, and gives how many patches it sent and how many sprites
    /// it drew. Each must be whole, with nothing round it.
    fn show(&mut self, room: &Arc<Stage>, sprites: &[u8]) -> (usize, usize) {
        let drawn: Vec<_> = self.atlas.supply(room, |atlas| {
            let still = |red: &u8| atlas.still(&red.to_string().parse().unwrap(), 0);
            sprites.iter().filter_map(|red| Some((*red, still(red)?.paint))).collect()
        });
        let (size, patches) = (self.atlas.size(), self.atlas.take_patches());
        if self.texture.len() != size.element_product() as usize {
            self.texture = vec![[0; 4]; size.element_product() as usize];
        }
        let index = |at: IVec2| (at.y * size.x + at.x) as usize;
        let within = |region: Region| grid(region.corner, region.corner + region.size);
        for patch in &patches {
            for (at, texel) in within(patch.region).zip(patch.in_band(Band::Colour).iter().copied())
            {
                self.texture[index(at)] = texel;
            }
        }
        for (red, Region { corner, size: own }) in drawn.iter().copied() {
            for at in grid((corner - 1).max(IVec2::ZERO), (corner + own + 1).min(size)) {
                let is_inside = at.cmpge(corner).all() && at.cmplt(corner + own).all();
                let expected = if is_inside { [red, 128, 0, 255] } else { [0; 4] };
                assert!(self.texture[index(at)] == expected, "sprite {red} at {at}");
            }
        }
        assert_eq!(self.texture[index(self.atlas.solid.corner)], [255; 4]);
        (patches.len(), drawn.len())
    }
}

fn stages() -> [Arc<Stage>; 2] {
    let content = Content::shipped();
    let mut stages = content.rooms.ids().map(|id| content.room(id).unwrap().stage.clone());
    [(); 2].map(|()| stages.next().unwrap())
}

#[test]
fn a_picture_is_packed_and_sent_once_when_it_is_first_wanted() {
    let (mut device, [room, next]) = (Device::with_sprites(3, ivec2(5, 7)), stages());
    assert_eq!(device.show(&room, &[]), (1, 0));
    assert_eq!(device.show(&room, &[0]), (1, 1));
    assert_eq!(device.show(&room, &[0, 1]), (1, 2));
    assert_eq!(device.show(&next, &[1, 0]), (0, 2));
    assert_eq!(device.atlas.packed.len(), 2);
    assert_eq!(device.atlas.still(&"0".parse().unwrap(), 0).unwrap().paint.size, ivec2(20, 28));
}

#[test]
fn a_name_that_no_art_set_has_is_no_fault() {
    let (mut device, [room, _]) = (Device::with_sprites(1, IVec2::ONE), stages());
    assert_eq!((device.show(&room, &[0, 9]).1, device.atlas.overflow()), (1, None));
}

#[test]
fn more_art_than_the_largest_atlas_holds_is_shown_over_several_frames() {
    let (mut device, [room, _]) = (Device::with_sprites(12, ivec2(500, 220)), stages());
    assert!(12 * 2000 * 880 > LARGEST.element_product());
    for sprite in (0..12).chain([0]) {
        assert_eq!((device.show(&room, &[sprite]).1, device.atlas.overflow()), (1, None));
    }
}

#[test]
fn the_atlas_does_not_grow_with_the_rooms_that_have_been_left() {
    // Two overflow it. One of the first size leaves it under half full, and of the second, over.
    for dots in [ivec2(520, 130), ivec2(1000, 200)] {
        let (mut device, rooms) = (Device::with_sprites(6, dots), stages());
        for (sprite, room) in (0..6).zip(rooms.iter().cycle()) {
            assert_eq!(device.show(room, &[sprite]).1, 1);
            assert_eq!((device.atlas.size(), device.atlas.packed.len()), (SMALLEST, 1));
        }
    }
}

#[test]
fn a_crowded_atlas_is_emptied_on_entering_a_room() {
    let (mut device, [room, next]) = (Device::with_sprites(1, ivec2(1000, 200)), stages());
    device.show(&room, &[0]);
    device.show(&next, &[]);
    assert!(device.atlas.packed.is_empty());
}

#[test]
fn what_one_frame_cannot_hold_is_left_out_and_named_until_the_next_room() {
    let (mut device, [room, next]) = (Device::with_sprites(9, ivec2(500, 220)), stages());
    let all: Vec<u8> = (0..9).collect();
    let drawn = device.show(&room, &all).1;
    assert!((6..9).contains(&drawn));
    assert!(device.atlas.overflow().unwrap().contains(&format!("the sprite `{drawn}`")));
    assert_eq!(device.show(&room, &all), (0, drawn), "it must not be packed again for every frame");
    assert_eq!((device.show(&next, &[8]).1, device.atlas.overflow()), (1, None));
}

#[test]
fn every_shipped_room_fits() {
    let (files, content) = (ContentFiles::open(None).unwrap(), Content::shipped());
    let atlas = Atlas::new(&files, content, Packer::new(SMALLEST)).unwrap();
    let mut sizes = BTreeMap::new();
    for room in content.every_room() {
        assert_eq!(atlas.fit(&art_of(&room), &mut sizes), Ok(()), "{}", room.id);
    }
}

#[test]
fn the_window_has_its_own_picture_of_everything() {
    let files = ContentFiles::open(None).unwrap();
    let own = ids_in(&ArtSet::open(&files, "art/window/", &mut Faults::default()));
    assert_eq!(ids_in(&Content::shipped().art).iter().find(|id| !own.contains(id)), None);
}
