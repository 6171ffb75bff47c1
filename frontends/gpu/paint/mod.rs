//! From a `Scene` to lists of quads. Nothing here touches the graphics device.

mod actors;
mod backdrop;
mod battle;
mod chart;
mod exhibit;
mod hud;
mod insert;
mod letterbox;
mod menu;
mod omens;
mod openings;
mod page;
mod scenery;
mod sheet;
mod status;
mod story;

use glam::{IVec2, Vec2};

use self::page::Page;
use self::sheet::Sheet;
pub use self::sheet::{Quad, Surface};
use super::atlas::{self, Atlas, Packer, Patch, Region};
use super::font::{self, Font};
use super::layout::{Layout, PIXEL};
use super::theme::{Shading, Theme};
use crate::base::error::Result;
use crate::base::geometry::Bounds;
use crate::content::Content;
use crate::content::files::ContentFiles;
use crate::input::pointer::Hotspot;
use crate::scene::Scene;
use crate::scene::interface::Notice;

pub struct Painter {
    pub atlas: Atlas,
    style: Style,
}

/// All that a frame is painted with, other than pictures.
struct Style {
    theme: Theme,
    /// The same in high contrast.
    stark: Theme,
    font: Font,
    sign_font: Font,
    /// The first entry shown of a long menu. It moves only when it must, or pointing at an entry
    /// would scroll it away.
    scroll: usize,
}

/// One frame. Each list runs back to front.
pub struct Painting {
    pub layout: Layout,
    /// The view's top left corner, on a whole pixel of the screen.
    pub corner: Vec2,
    /// These three lists are in the pixels of `Layout::of_world`.
    pub world: Vec<Quad>,
    pub ghosts: Vec<Quad>,
    /// The least saturation that the drain leaves a ghost.
    pub afterimage: f32,
    /// Light that is added above the passes.
    pub shine: Vec<Quad>,
    pub interface: Vec<Quad>,
    pub hotspots: Vec<(Bounds, Hotspot)>,
    /// Where the HUD hides the picture, in px of the room.
    #[cfg_attr(not(any(test, feature = "bench")), expect(dead_code, reason = "it is measured"))]
    pub plates: Vec<Bounds>,
    pub solid: Region,
    /// The size of a band of the atlas, and what must be written to it before this is drawn.
    pub atlas_size: IVec2,
    pub patches: Vec<Patch>,
}

impl Painter {
    pub fn new(files: &ContentFiles, content: &Content) -> Result<Self> {
        let mut packer = Packer::new(atlas::SMALLEST);
        let (font, sign_font) = font::load(files, &mut packer)?;
        let atlas = Atlas::new(files, content, packer)?;
        let theme: Theme = files.merged("window.toml")?.0;
        let style = Style { stark: theme.in_high_contrast(), theme, font, sign_font, scroll: 0 };
        Ok(Self { atlas, style })
    }

    pub fn shading(&self) -> &Shading {
        &self.style.theme.shading
    }

    /// Every painting must be drawn, since later ones rely on its patches.
    pub fn paint(&mut self, scene: &Scene, layout: Layout) -> Painting {
        let painting =
            self.atlas.supply(&scene.view.stage, |atlas| self.style.paint(atlas, scene, layout));
        Painting { patches: self.atlas.take_patches(), ..painting }
    }
}

impl Style {
    fn paint(&mut self, atlas: &Atlas, scene: &Scene, layout: Layout) -> Painting {
        let view = &scene.view;
        let theme = if view.grade.tone.is_high_contrast { &self.stark } else { &self.theme };
        let inner = layout.of_world();
        let corner = (view.corner / inner.px_per_pixel()).round() * inner.px_per_pixel();
        let sheet = |corner: Vec2| Sheet::new(atlas, inner.size, inner.art_scale, corner);
        let mut sky = sheet(Vec2::ZERO);
        backdrop::paint(&mut sky, view, theme);
        let [mut world, mut ghosts, mut shine] = [(); 3].map(|()| sheet(corner / PIXEL));
        world.quads = sky.quads;
        scenery::paint(&mut world, view, theme);
        actors::background(&mut world, &mut ghosts, view, theme);
        view.signs().for_each(|sign| scenery::sign(&mut world, sign, &self.sign_font, view, theme));
        actors::paint(&mut world, &mut ghosts, &mut shine, view, theme);

        let page_in =
            |layout| Page::new(atlas, [&self.font, &self.sign_font], theme, layout, scene);
        let (mut over, mut page) = (page_in(layout.of_hud()), page_in(layout));
        let mut senses = Sheet::new(atlas, layout.size, layout.art_scale, corner / PIXEL);
        insert::senses(&mut senses, view, theme);
        battle::over_heads(&mut senses, view, theme);
        let mut fine = Sheet::new(atlas, layout.size, layout.art_scale / PIXEL, corner);
        if let Some(cursor) =
            scene.hud.as_ref().and_then(|hud| hud.cursor).filter(|_| scene.menu.is_none())
        {
            insert::cursor(&mut fine, &cursor, view.focus);
        }
        let is_in_menu = scene.menu.is_some();
        if let Some(hud) = &scene.hud {
            match hud.letterbox.as_ref().filter(|_| !is_in_menu) {
                Some(letterbox) => page.letterbox(letterbox),
                None => over.hud(hud, is_in_menu),
            }
        }
        match &scene.menu {
            Some(menu) => page.menu(menu, &mut self.scroll),
            None => self.scroll = 0,
        }
        let overflow = atlas.overflow().map(|text| Notice { text, is_failure: true });
        if let Some(notice) = scene.notice.as_ref().or(overflow.as_ref()) {
            match scene.hud.as_ref().filter(|hud| !is_in_menu && hud.letterbox.is_none()) {
                Some(hud) => over.notice(notice, &hud.placed.play),
                None => page.notice(notice, &[]),
            }
        }
        Painting {
            layout,
            corner,
            world: world.quads,
            ghosts: ghosts.quads,
            afterimage: view.sprites.iter().map(|sprite| sprite.keeps_colour).fold(0.0, f32::max),
            shine: shine.quads.into_iter().map(|quad| quad.faded(1.0 - view.fade)).collect(),
            interface: [senses.quads, fine.quads, over.sheet.quads, page.sheet.quads].concat(),
            hotspots: [over.hotspots, page.hotspots].concat(),
            plates: over.plates,
            solid: atlas.solid,
            atlas_size: atlas.size(),
            patches: Vec::new(),
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::uvec2;

    use super::*;
    use crate::base::source::Source;
    use crate::frontends::gpu::{measured_layout, measuring_plates};
    use crate::frontends::measure::{Cover, usual_session};
    use crate::tools::bot::film_a_playthrough;

    #[test]
    fn words_cover_none_of_the_play_on_the_main_road() {
        let files = ContentFiles::open(None).unwrap();
        let mut plates_of = measuring_plates(&files, Content::shipped()).unwrap();
        let mut cover = Cover::default();
        for scene in film_a_playthrough(measured_layout().view()) {
            cover.see(&scene, plates_of(&scene));
        }
        cover.assert_clear();
    }

    #[test]
    fn late_in_the_game_the_hud_at_rest_takes_a_twentieth_of_the_window_or_less() {
        let (files, content) = (ContentFiles::open(None).unwrap(), Content::shipped());
        let text = "save = 'saves/smuggler-habit.json'\nroom = 'commute'\nat = [900, 672]\n\
                    steps = ['stance-up', 'wait 3000']";
        let mut session = usual_session(&Source::new("rest", text), content).unwrap();
        let mut painter = Painter::new(&files, content).unwrap();
        let is_at_rest = |scene: &Scene| scene.hud.as_ref().is_some_and(|hud| hud.is_at_rest());
        (0..10).for_each(|_| session.tick().unwrap());
        for size in [uvec2(1120, 640), uvec2(1280, 720), uvec2(1920, 1080), uvec2(2560, 1440)] {
            session.resize(Layout::of(size).view());
            let mut scenes =
                (0..2000).map(|_| session.tick().map(|()| session.scene(0.0)).unwrap());
            let mut scene = scenes.find(is_at_rest).unwrap();
            // With nothing to give way to, every plate counts.
            let placed = &mut scene.hud.as_mut().unwrap().placed;
            (placed.play, placed.vital) = Default::default();
            let plates = painter.paint(&scene, Layout::of(size)).plates;
            let area = plates.iter().map(|plate| plate.size().element_product()).sum::<f32>();
            let share = area / scene.view.size.element_product();
            assert!((0.02..=0.05).contains(&share), "{share} at {size}");
        }
    }
}
