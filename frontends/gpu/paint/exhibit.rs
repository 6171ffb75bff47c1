//! The menus that show a large picture: a portrait, a boss or the ring.

use glam::{IVec2, Vec2, vec2};

use super::menu::ROW;
use super::page::{LINE, PADDING, Page};
use crate::base::geometry::Bounds;
use crate::base::ids::SpriteId;
use crate::scene::exhibit::{Exhibit, Ring};
use crate::scene::interface::{Entry, Menu};

impl Page<'_> {
    /// A figure stands over the list, with the text beside both.
    pub(super) fn gallery(&mut self, menu: &Menu, inside: Bounds, scroll: &mut usize) {
        const WIDTH: f32 = 164.0;
        let (entry, rows) = (&menu.entries[menu.selected], menu.entries.len().min(4) as f32);
        let stage = Bounds::sized(inside.min, vec2(WIDTH, inside.size().y - rows * ROW - 3.0));
        self.stage(stage);
        if let Some(Exhibit::Figure { art, age, is_silhouette }) = &entry.exhibit
            && let Some(still) = self.sheet.atlas.still(art, *age)
        {
            let size = still.paint.size.as_vec2() * self.zoom_to_fit(art, stage.size());
            let bounds = Bounds::sized((stage.centre() - size / 2.0).floor(), size);
            let quad = self.sheet.stretched(still.paint, bounds);
            match is_silhouette {
                true => self.sheet.add(quad.flat(self.theme.menus.silhouette)),
                false => self.sheet.add_lit(quad, still, 1),
            }
        }
        let list = Bounds::sized(inside.min.with_y(stage.max.y + 3.0), vec2(WIDTH, rows * ROW));
        self.list(menu, list, scroll);
        self.paragraphs(
            entry,
            0,
            Bounds { min: inside.min + Vec2::X * (WIDTH + PADDING), ..inside },
        );
    }

    /// The ring is on the left, and the list and its detail on the right.
    pub(super) fn jewel_case(
        &mut self,
        menu: &Menu,
        ring: &Ring,
        inside: Bounds,
        scroll: &mut usize,
    ) {
        let stage = Bounds::sized(inside.min, inside.size().with_x(156.0));
        self.stage(stage);
        self.ring(ring, stage);
        let rest = Bounds { min: inside.min.with_x(stage.max.x + 4.0), ..inside };
        let lines_of = |entry: &Entry| -> Vec<String> {
            let width = rest.size().x - PADDING;
            entry.detail.iter().flat_map(|text| self.font.wrap(text, width)).collect()
        };
        // Sized for the longest detail, so that the list keeps still as the selection moves.
        let longest = menu.entries.iter().map(|entry| lines_of(entry).len()).max().unwrap_or(0);
        let mut detail = lines_of(&menu.entries[menu.selected]);
        let rows = ((rest.size().y - longest as f32 * LINE - 6.0) / ROW).floor().max(4.0);
        let list =
            Bounds::sized(rest.min, rest.size().with_y(rows.min(menu.entries.len() as f32) * ROW));
        self.list(menu, list, scroll);
        self.rule(Bounds::sized(list.min.with_y(list.max.y + 2.0), list.size().with_y(1.0)));
        detail.truncate(((rest.max.y - list.max.y - 5.0) / LINE) as usize);
        self.lines(&detail, vec2(list.min.x + 4.0, list.max.y + 5.0), self.theme.colours.quiet);
    }

    fn ring(&mut self, ring: &Ring, stage: Bounds) {
        const ZOOM: f32 = 2.0;
        let (theme, middle) = (self.theme, (stage.centre() + Vec2::Y * LINE / 2.0).floor());
        let corner = middle - (self.size_of(&ring.band) / 2.0).floor() * ZOOM;
        let place = |at: [i32; 2]| corner + IVec2::from(at).as_vec2() * ZOOM;
        self.playing(&ring.band, ring.age, middle, ZOOM);
        for socket in &ring.sockets {
            let at = place(theme.menus.ring.sockets[&socket.spell]);
            if socket.is_chosen {
                self.sheet.add(self.sheet.halo(at, 48.0, theme.colours.accent).faded(0.9));
            }
            for art in [&socket.setting].into_iter().chain(&socket.gem) {
                self.playing(art, ring.age, at, ZOOM);
            }
            let above = self.size_of(&socket.setting).y * ZOOM / 2.0 + LINE + 1.0;
            self.centred(&socket.label, at - Vec2::Y * above, theme.colours.of(socket.role()));
        }
        if let Some(art) = &ring.held {
            self.playing(art, ring.age, place(theme.menus.ring.middle), ZOOM);
        }
    }

    /// The portrait, with the label and the first paragraph beside it, and the rest beneath.
    pub(super) fn portrait_leaf(&mut self, entry: &Entry, art: &SpriteId, leaf: Bounds) {
        let colours = &self.theme.colours;
        let frame = Bounds::sized(leaf.min, Vec2::splat(66.0));
        self.stage(frame);
        self.playing(art, 0, frame.centre(), self.zoom_to_fit(art, frame.size()).min(4.0));
        let width = leaf.max.x - frame.max.x - PADDING;
        let name = self.font.wrap(&entry.label, width);
        let first =
            entry.detail.first().map(|text| self.font.wrap(text, width)).unwrap_or_default();
        let top = frame.centre().y - ((name.len() + first.len()) as f32 * LINE / 2.0).floor();
        let corner = vec2(frame.max.x + PADDING, top.max(leaf.min.y));
        let below = self.lines(&name, corner, colours.accent);
        self.lines(&first, corner.with_y(below), colours.quiet);
        self.paragraphs(entry, 1, Bounds { min: leaf.min.with_y(frame.max.y + 4.0), ..leaf });
    }

    /// An entry's paragraphs after the first `skipped`, spaced out if there is room.
    fn paragraphs(&mut self, entry: &Entry, skipped: usize, leaf: Bounds) {
        let wrapped = |(text, role): (&String, _)| (self.font.wrap(text, leaf.size().x), role);
        let all: Vec<_> = entry.paragraphs().skip(skipped).map(wrapped).collect();
        let height = all.iter().map(|(lines, _)| lines.len() as f32 * LINE).sum::<f32>();
        let gap = ((leaf.size().y - height) / all.len().max(1) as f32).floor().clamp(0.0, 5.0);
        let mut corner = leaf.min;
        for (mut lines, role) in all {
            lines.truncate(((leaf.max.y + 4.0 - corner.y) / LINE) as usize);
            corner.y = self.lines(&lines, corner, self.theme.colours.of(role)) + gap;
        }
    }

    /// A dark ground with a pool of light, which any picture shows against.
    fn stage(&mut self, area: Bounds) {
        self.sheet.fill(area, self.theme.colours.shadow.mix(self.theme.menus.limelight, 0.3), 1.0);
        let light =
            self.sheet.stretched(self.sheet.atlas.halo, area).flat(self.theme.menus.limelight);
        (0..4).for_each(|_| self.sheet.add(light));
    }

    /// A sprite that plays on while the world waits.
    fn playing(&mut self, id: &SpriteId, age: u64, middle: Vec2, zoom: f32) {
        if let Some(still) = self.sheet.atlas.still(id, age) {
            let size = still.paint.size.as_vec2();
            let bounds = Bounds::sized(middle - (size / 2.0).floor() * zoom, size * zoom);
            self.sheet.add_lit(self.sheet.stretched(still.paint, bounds), still, 1);
        }
    }

    pub(super) fn size_of(&self, id: &SpriteId) -> Vec2 {
        self.sheet.atlas.still(id, 0).map_or(Vec2::ONE, |still| still.paint.size.as_vec2())
    }

    /// A whole number, unless the picture is too large even as it is.
    fn zoom_to_fit(&self, id: &SpriteId, size: Vec2) -> f32 {
        let zoom = (size / self.size_of(id)).min_element();
        if zoom < 1.0 { zoom } else { zoom.floor() }
    }
}
