//! Draws a painting on the graphics device: through the shaders, or plainly if they are broken.

use std::time::{Duration, Instant};

use ggez::graphics::{
    BlendMode, Canvas, Color, DrawParam, Image, ImageFormat, InstanceArray, Rect, Sampler,
};
use ggez::{Context, GameError, GameResult};
use glam::{IVec2, Vec2};

use super::atlas::{BANDS, Band};
use super::paint::{Painter, Painting, Quad};
use super::passes::Passes;
use super::plain;
use super::theme::Shading;
use crate::base::colour::Rgb;
use crate::base::error::{Error, Result};
use crate::scene::Scene;

pub struct Screen {
    passes: Option<Passes>,
    brush: Brush,
    shading: Shading,
    /// Where a coarse world is drawn.
    small: Option<Image>,
    /// Used again, since ggez keeps every image for good.
    photo: Option<Image>,
    pub context: Context,
    pub last_frame_work: Duration,
}

/// Draws quads from the atlas.
pub struct Brush {
    atlas: Image,
    band: IVec2,
    instances: InstanceArray,
    /// Whether the device blends in linear light, as it does on nearly every screen.
    pub is_linear: bool,
}

impl Brush {
    /// `band` is the size of one band of the atlas.
    fn new(context: &Context, band: IVec2, is_linear: bool) -> Self {
        let format = if is_linear { ImageFormat::Rgba8UnormSrgb } else { ImageFormat::Rgba8Unorm };
        let size = band.with_y(band.y * BANDS.len() as i32).as_uvec2();
        let blank = vec![0; 4 * size.element_product() as usize];
        let atlas = Image::from_pixels(context, &blank, format, size.x, size.y);
        Brush { instances: InstanceArray::new(context, atlas.clone()), atlas, band, is_linear }
    }

    /// Writes the pictures that a painting is the first to use. Only a plain picture needs grey.
    fn patch_atlas(&mut self, context: &Context, painting: &Painting, is_plain: bool) {
        if painting.atlas_size != self.band {
            // ggez keeps every image for good, but it need not keep the memory.
            self.atlas.wgpu().texture().destroy();
            *self = Self::new(context, painting.atlas_size, self.is_linear);
        }
        let bands = BANDS.into_iter().filter(|band| is_plain || *band != Band::Grey);
        for (patch, band) in
            bands.flat_map(|band| painting.patches.iter().map(move |own| (own, band)))
        {
            let corner = (patch.region.corner + IVec2::Y * self.band.y * band as i32).as_uvec2();
            let size = patch.region.size.as_uvec2();
            context.gfx.wgpu().queue.write_texture(
                wgpu::TexelCopyTextureInfo {
                    origin: wgpu::Origin3d { x: corner.x, y: corner.y, z: 0 },
                    ..self.atlas.wgpu().texture().as_image_copy()
                },
                patch.in_band(band).as_flattened(),
                wgpu::TexelCopyBufferLayout {
                    bytes_per_row: Some(4 * size.x),
                    ..Default::default()
                },
                wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
            );
        }
    }

    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        blend: BlendMode,
        quads: impl IntoIterator<Item = Quad>,
    ) {
        let atlas = Vec2::new(self.atlas.width() as f32, self.atlas.height() as f32);
        let is_linear = self.is_linear;
        self.instances.set(quads.into_iter().map(|quad| {
            let band = Vec2::Y * quad.band as i32 as f32 / BANDS.len() as f32;
            let corner = quad.region.corner.as_vec2() / atlas + band;
            // Blended in linear light, a shadow would be far weaker than it is written.
            let opacity = match is_linear && quad.band == Band::White && quad.tint.luma() < 0.12 {
                true => 1.0 - (1.0 - quad.opacity.min(1.0)).powf(2.2),
                false => quad.opacity,
            };
            let (size, zoom) = (quad.region.size.as_vec2(), quad.size / quad.region.size.as_vec2());
            let (x, across) = if quad.mirrored { (quad.size.x, -zoom.x) } else { (0.0, zoom.x) };
            DrawParam::new()
                .src(Rect::new(corner.x, corner.y, size.x / atlas.x, size.y / atlas.y))
                .dest([quad.at.x + x, quad.at.y])
                .scale([across, zoom.y])
                .color(tint(quad.tint, opacity, is_linear))
        }));
        canvas.set_sampler(Sampler::nearest_clamp());
        canvas.set_blend_mode(blend);
        canvas.draw(&self.instances, DrawParam::new());
    }
}

/// ggez makes every tint linear, which must be undone where the target is not.
pub fn tint(colour: Rgb, opacity: f32, is_linear: bool) -> Color {
    let encoded =
        |c: f32| if c <= 0.0031308 { c * 12.92 } else { 1.055 * c.powf(1.0 / 2.4) - 0.055 };
    let [red, green, blue] = if is_linear { colour.0 } else { colour.0.map(encoded) };
    Color::new(red, green, blue, opacity)
}

impl Screen {
    pub fn new(mut context: Context, painter: &Painter) -> Self {
        let is_linear = context.gfx.surface_format().is_srgb();
        let brush = Brush::new(&context, painter.atlas.size(), is_linear);
        let passes = Passes::build(&mut context, is_linear).inspect_err(|cause| {
            eprintln!(
                "wornlight: the shaders could not be built, so the picture is plain: {cause}"
            );
        });
        let shading = painter.shading().clone();
        Self {
            passes: passes.ok(),
            brush,
            shading,
            small: None,
            photo: None,
            context,
            last_frame_work: Duration::ZERO,
        }
    }

    pub fn redress(&mut self, painter: &Painter) {
        self.shading = painter.shading().clone();
    }

    pub fn is_plain(&self) -> bool {
        self.passes.is_none()
    }

    /// Painting waits until the screen is ready for it, so that the frame's cost can be told apart
    /// from the wait.
    pub fn show(&mut self, scene: &Scene, paint: impl FnOnce() -> Painting) -> Result<()> {
        let target = self.context.gfx.frame().clone();
        self.frame(|screen| screen.draw(&paint(), scene, target)).map_err(failed)
    }

    pub fn photograph(&mut self, painting: &Painting, scene: &Scene) -> Result<Vec<[u8; 3]>> {
        let size = painting.layout.size;
        self.photo.take_if(|image| [image.width(), image.height()] != size.to_array());
        let new = || Image::new_canvas_image(&self.context, size.x, size.y, 1);
        let target = self.photo.get_or_insert_with(new).clone();
        let order = match target.format().remove_srgb_suffix() {
            ImageFormat::Bgra8Unorm => [2, 1, 0],
            ImageFormat::Rgba8Unorm => [0, 1, 2],
            other => {
                return Err(Error::new(format!("this screen's {other:?} cannot be read back")));
            }
        };
        self.frame(|screen| screen.draw(painting, scene, target.clone())).map_err(failed)?;
        let bytes = target.to_pixels(&self.context).map_err(failed)?;
        Ok(bytes.chunks_exact(4).map(|pixel| order.map(|channel| pixel[channel])).collect())
    }

    fn frame(&mut self, draw: impl FnOnce(&mut Self) -> GameResult) -> GameResult {
        self.context.time.tick();
        self.context.gfx.begin_frame()?;
        let began = Instant::now();
        draw(self)?;
        self.last_frame_work = began.elapsed();
        self.context.gfx.end_frame()
    }

    fn draw(&mut self, painting: &Painting, scene: &Scene, target: Image) -> GameResult {
        let Self { context, brush, shading, small, .. } = self;
        brush.patch_atlas(context, painting, self.passes.is_none());
        let (layout, size) = (painting.layout, painting.layout.of_world().size);
        small.take_if(|image| [image.width(), image.height()] != size.to_array());
        let small = layout.is_coarse.then(|| {
            &*small.get_or_insert_with(|| Image::new_canvas_image(context, size.x, size.y, 1))
        });
        let mut canvas =
            Canvas::from_image(context, small.unwrap_or(&target).clone(), Color::BLACK);
        match &mut self.passes {
            Some(passes) => {
                passes.draw(context, brush, painting, &scene.view, shading, &mut canvas)?
            }
            None => plain::draw(brush, painting, &scene.view, &mut canvas),
        }
        brush.draw(&mut canvas, BlendMode::ADD, painting.shine.iter().copied());
        if let Some(small) = small {
            std::mem::replace(&mut canvas, Canvas::from_image(context, target, Color::BLACK))
                .finish(context)?;
            canvas.set_sampler(Sampler::nearest_clamp());
            canvas.set_blend_mode(BlendMode::REPLACE);
            canvas.draw(small, DrawParam::new().scale([layout.art_scale; 2]));
        }
        brush.draw(&mut canvas, BlendMode::ALPHA, painting.interface.iter().copied());
        canvas.finish(context)
    }
}

fn failed(cause: GameError) -> Error {
    Error::new(format!("the window cannot be drawn: {cause}"))
}
