//! The shader passes. The world is drawn twice, as colour and as what each pixel is a part of;
//! lamps and bloom are worked out at the size of the art; and `grade.wgsl` puts them together.

use std::path::Path;

use crevice::std140::AsStd140;
use ggez::glam::{Mat4, Vec4};
use ggez::graphics::{
    BlendComponent, BlendFactor, BlendMode, BlendOperation, Canvas, Color, DrawParam, Image,
    ImageFormat, Sampler, Shader, ShaderBuilder, ShaderParams, ShaderParamsBuilder,
};
use ggez::{Context, GameResult};
use glam::{UVec2, Vec2};
use include_dir::{Dir, include_dir};

use super::atlas::Band;
use super::layout::{Layout, PIXEL};
use super::paint::{Painting, Quad, Surface};
use super::screen::{Brush, tint};
use super::theme::Shading;
use crate::base::colour::Rgb;
use crate::base::error::{Error, Result};
use crate::base::files::{TOML_LIMIT, read_text};
use crate::base::units::TILE;
use crate::scene::View;
use crate::scene::fog::{Fog, Mist};
use crate::scene::guard::Guard;

/// A folder of shaders to use in place of the built-in ones, for working on them without a build.
const FOLDER_VARIABLE: &str = "WORNLIGHT_SHADERS";
const MOST_POCKETS: usize = 16;

const KEEP: BlendComponent = sum(BlendFactor::Zero, BlendFactor::One);
/// The surface's alpha holds the ghosts, so each is drawn without touching the other.
const COLOUR_ONLY: BlendMode = BlendMode { color: BlendMode::ALPHA.color, alpha: KEEP };
const ADD_TO_ALPHA: BlendMode =
    BlendMode { color: KEEP, alpha: sum(BlendFactor::One, BlendFactor::One) };

const fn sum(src_factor: BlendFactor, dst_factor: BlendFactor) -> BlendComponent {
    BlendComponent { src_factor, dst_factor, operation: BlendOperation::Add }
}

/// Mirrors `Grade` in `grade.wgsl`, which names each number.
#[derive(AsStd140, Default)]
struct Grade {
    view: Vec4,
    lamp_map: Vec4,
    player: Vec4,
    drain: Vec4,
    ambient: Vec4,
    ghost: Vec4,
    shading: Vec4,
    moment: Vec4,
    tone: Vec4,
    fog_map: Vec4,
    fog_states: Vec4,
    tint: Vec4,
    unknown: Vec4,
    // crevice has no arrays, and a matrix is laid out as four of a kind.
    pockets_0: Mat4,
    pockets_4: Mat4,
    pockets_8: Mat4,
    pockets_12: Mat4,
}

#[derive(AsStd140)]
struct Blur {
    step: Vec4,
}

pub struct Passes {
    light: Shader,
    bloom: Shader,
    grade: Shader,
    targets: Targets,
}

/// What depends on the size of the window and of the scene's fog.
struct Targets {
    layout: Layout,
    colour: Image,
    surface: Image,
    lamps: Image,
    half_bloom: Image,
    bloom: Image,
    /// Written in place: ggez would keep every new image for good.
    fog: Image,
    across: ShaderParams<Blur>,
    down: ShaderParams<Blur>,
    grade: ShaderParams<Grade>,
}

impl Targets {
    fn new(context: &mut Context, layout: Layout, fog_tiles: UVec2) -> Self {
        let coarse = (layout.view() / PIXEL).ceil().as_uvec2() + 1;
        let [colour, surface, lamps, half_bloom, bloom] =
            [layout.size, layout.size, coarse, coarse, coarse]
                .map(|size| Image::new_canvas_image(context, size.x, size.y, 1));
        let mut blur = |way: Vec2, masked: f32| {
            let step = way * PIXEL / layout.view();
            let blur = Blur { step: Vec4::new(step.x, step.y, masked, 0.0) };
            ShaderParamsBuilder::new(&blur).images(&[&surface], &[], false).build(context)
        };
        let (across, down) = (blur(Vec2::X, 1.0), blur(Vec2::Y, 0.0));
        let blank = vec![0; 4 * fog_tiles.element_product() as usize];
        let fog =
            Image::from_pixels(context, &blank, ImageFormat::Rgba8Unorm, fog_tiles.x, fog_tiles.y);
        let grade = ShaderParamsBuilder::new(&Grade::default())
            .images(&[&surface, &lamps, &bloom, &fog], &[Sampler::linear_clamp()], false)
            .build(context);
        // ggez takes one set of uniforms a tick, and building counts as one.
        context.time.tick();
        Self { layout, colour, surface, lamps, half_bloom, bloom, fog, across, down, grade }
    }

    fn write_fog(&self, fog: &Fog, context: &Context) {
        let texel = |Mist { clear, sight, known, breath }: &Mist| {
            [clear * 255.0, sight * 255.0, known * 255.0, breath * 255.0 + 128.0]
                .map(|value| value.round() as u8)
        };
        let texture = self.fog.wgpu().texture();
        let rows = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(4 * texture.width()),
            ..Default::default()
        };
        let bytes: Vec<u8> = fog.tiles.iter().flat_map(texel).collect();
        context.gfx.wgpu().queue.write_texture(
            texture.as_image_copy(),
            &bytes,
            rows,
            texture.size(),
        );
    }
}

impl Passes {
    /// Builds the shaders and tries each once, since a driver refuses some only when they are used.
    pub fn build(context: &mut Context, is_linear: bool) -> Result<Self> {
        let shader = |context: &mut Context, files: &[&str]| {
            let parts = files.iter().chain(&["common.wgsl"]).map(|name| source(name));
            let code = format!(
                "{}\nconst LINEAR = {is_linear};",
                parts.collect::<Result<Vec<_>>>()?.join("\n")
            );
            checked(context, &files.join(" and "), |context| {
                ShaderBuilder::new().fragment_code(&code).build(context)
            })
        };
        let passes = Self {
            light: shader(context, &["light.wgsl"])?,
            bloom: shader(context, &["bloom.wgsl"])?,
            grade: shader(context, &["grade.wgsl", "fog.wgsl"])?,
            targets: Targets::new(context, Layout::of(UVec2::ONE), UVec2::ONE),
        };
        checked(context, "the passes", |context| {
            context.gfx.begin_frame()?;
            let mut canvas = Canvas::from_frame(context, Color::BLACK);
            canvas.set_shader(&passes.light);
            canvas.draw(&ggez::graphics::Quad, DrawParam::new());
            passes.spread_bloom(context)?;
            passes.put_together(&mut canvas);
            canvas.finish(context)?;
            context.gfx.end_frame()
        })?;
        Ok(passes)
    }

    pub fn draw(
        &mut self,
        context: &mut Context,
        brush: &mut Brush,
        painting: &Painting,
        view: &View,
        shading: &Shading,
        screen: &mut Canvas,
    ) -> GameResult {
        let layout = painting.layout.of_world();
        let held_tiles = UVec2::new(self.targets.fog.width(), self.targets.fog.height());
        let fog_tiles = view.fog.as_ref().map_or(held_tiles, |fog| fog.size.as_uvec2());
        if (self.targets.layout, held_tiles) != (layout, fog_tiles) {
            self.targets = Targets::new(context, layout, fog_tiles);
        }
        let mut colour = Canvas::from_image(context, self.targets.colour.clone(), Color::BLACK);
        brush.draw(&mut colour, BlendMode::ALPHA, painting.world.iter().copied());
        colour.finish(context)?;

        let nothing = Color::new(0.0, 0.0, 0.0, 0.0);
        let mut surface = Canvas::from_image(context, self.targets.surface.clone(), nothing);
        brush.draw(&mut surface, COLOUR_ONLY, painting.world.iter().filter_map(as_surface));
        brush.draw(&mut surface, ADD_TO_ALPHA, painting.ghosts.iter().copied());
        surface.finish(context)?;

        // The lamp map keeps to the room's own grid, so that its steps lie on the art's pixels.
        let map_corner = (painting.corner / PIXEL).floor() * PIXEL;
        let mut lamps = Canvas::from_image(context, self.targets.lamps.clone(), Color::BLACK);
        lamps.set_shader(&self.light);
        lamps.set_blend_mode(BlendMode::ADD);
        for light in view
            .lights
            .iter()
            .filter(|light| view.bounds().grown(Vec2::splat(light.radius)).contains(light.at))
        {
            let corner = ((light.at - light.radius - map_corner) / PIXEL).to_array();
            let disc = DrawParam::new().dest(corner).scale([2.0 * light.radius / PIXEL; 2]);
            lamps.draw(&ggez::graphics::Quad, disc.color(tint(light.colour, 1.0, brush.is_linear)));
        }
        lamps.finish(context)?;

        self.spread_bloom(context)?;
        view.fog.iter().for_each(|fog| self.targets.write_fog(fog, context));
        let map_size =
            Vec2::new(self.targets.lamps.width() as f32, self.targets.lamps.height() as f32);
        let grade = Grade::of(painting, view, shading, pair(map_corner, map_size * PIXEL));
        self.targets.grade.set_uniforms(context, &grade);
        self.put_together(screen);
        Ok(())
    }

    fn spread_bloom(&self, context: &mut Context) -> GameResult {
        let Targets { colour, half_bloom, bloom, across, down, .. } = &self.targets;
        for (from, to, way) in [(colour, half_bloom, across), (half_bloom, bloom, down)] {
            let mut canvas = Canvas::from_image(context, to.clone(), Color::BLACK);
            canvas.set_shader(&self.bloom);
            canvas.set_shader_params(way);
            let zoom = [
                to.width() as f32 / from.width() as f32,
                to.height() as f32 / from.height() as f32,
            ];
            canvas.draw(from, DrawParam::new().scale(zoom));
            canvas.finish(context)?;
        }
        Ok(())
    }

    fn put_together(&self, canvas: &mut Canvas) {
        canvas.set_shader(&self.grade);
        canvas.set_shader_params(&self.targets.grade);
        canvas.set_sampler(Sampler::nearest_clamp());
        canvas.draw(&self.targets.colour, DrawParam::new());
        canvas.set_default_shader();
    }
}

impl Grade {
    fn of(painting: &Painting, view: &View, shading: &Shading, lamp_map: Vec4) -> Self {
        let grade = &view.grade;
        let with = |Rgb([red, green, blue]), last: f32| Vec4::new(red, green, blue, last);
        let pockets: Vec<Vec4> = grade
            .pockets
            .iter()
            .filter(|pocket| {
                view.bounds().grown(Vec2::splat(pocket.radius)).contains(pocket.centre)
            })
            .take(MOST_POCKETS / 2)
            .flat_map(|p| [pair(p.centre, Vec2::new(p.core, p.radius)), Vec4::splat(p.saturation)])
            .collect();
        let four = |first: usize| {
            let [a, b, c, d] =
                [0, 1, 2, 3].map(|n| pockets.get(first + n).copied().unwrap_or_default());
            Mat4::from_cols(a, b, c, d)
        };
        let ghost = painting.ghosts.first().map_or(Rgb::BLACK, |ghost| ghost.tint);
        let lamps = view.darkness() * shading.lamp_strength.0;
        let fog = view.fog.as_ref().map_or_else(
            Self::default,
            |Fog { first, size, tint, look, .. }| Self {
                fog_map: pair(first.as_vec2() * TILE, size.as_vec2() * TILE),
                fog_states: Vec4::new(
                    look.peripheral_saturation.0,
                    look.peripheral_light.0,
                    look.remembered_saturation.0,
                    look.remembered_light.0,
                ),
                tint: with(*tint, look.tint_share.0),
                unknown: with(look.unknown, look.footing_spared.0),
                ..Self::default()
            },
        );
        Self {
            view: pair(painting.corner, painting.layout.of_world().view()),
            lamp_map,
            player: pair(grade.centre, Vec2::new(grade.guard_radius, grade.guard_floor)),
            drain: Vec4::new(grade.saturation, grade.vignette, grade.radius, grade.softness),
            ambient: with(view.ambient(), lamps),
            ghost: with(ghost, painting.afterimage),
            shading: Vec4::new(
                shading.footing_light.0,
                shading.lamp_haze.0,
                shading.bloom.0,
                f32::from(view.fog.is_some()) * (1.0 + f32::from(view.stage.air.is_some())),
            ),
            moment: Vec4::new(
                view.flash,
                view.fade,
                (pockets.len() / 2) as f32,
                shading.shadow_lift.0,
            ),
            tone: Vec4::new(
                grade.tone.brightness,
                grade.tone.scenery,
                grade.tone.vital,
                shading.brightest_ghost.0,
            ),
            pockets_0: four(0),
            pockets_4: four(4),
            pockets_8: four(8),
            pockets_12: four(12),
            ..fog
        }
    }
}

fn pair(first: Vec2, second: Vec2) -> Vec4 {
    Vec4::new(first.x, first.y, second.x, second.y)
}

/// A quad's silhouette, in the colour that `common.wgsl` reads as its surface.
fn as_surface(quad: &Quad) -> Option<Quad> {
    let Surface { near, guard, glows, is_sign } = quad.surface?;
    let guard = match guard {
        Guard::None => 0.0,
        Guard::Footing => 0.2,
        Guard::Thing => 0.4,
        Guard::Vivid => 0.6,
        Guard::Player => 0.8,
        Guard::Shining => 1.0,
    };
    let tint = Rgb([if is_sign { 0.5 } else { f32::from(near) }, guard, f32::from(glows)]);
    Some(Quad { band: Band::White, tint, opacity: 1.0, ..*quad })
}

fn source(name: &str) -> Result<String> {
    static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/frontends/gpu/shaders");
    let own = std::env::var_os(FOLDER_VARIABLE).map(|folder| Path::new(&folder).join(name));
    match own.filter(|path| path.exists()) {
        Some(path) => read_text(&path, TOML_LIMIT),
        None => Ok(BUILT_IN
            .get_file(name)
            .and_then(|file| file.contents_utf8())
            .unwrap_or_default()
            .into()),
    }
}

/// Outside such a scope wgpu panics at what it cannot accept.
fn checked<T>(
    context: &mut Context,
    what: &str,
    act: impl FnOnce(&mut Context) -> GameResult<T>,
) -> Result<T> {
    let device = context.gfx.wgpu().device.clone();
    let kinds = [wgpu::ErrorFilter::Validation, wgpu::ErrorFilter::Internal];
    let scopes = kinds.map(|kind| device.push_error_scope(kind));
    let made = act(context);
    let refusals: Vec<_> =
        scopes.into_iter().rev().filter_map(|scope| pollster::block_on(scope.pop())).collect();
    let blame = |cause: String| {
        Error::new(format!("{what}: {}", cause.split_whitespace().collect::<Vec<_>>().join(" ")))
    };
    match refusals.first() {
        Some(refusal) => Err(blame(refusal.to_string())),
        None => made.map_err(|cause| blame(cause.to_string())),
    }
}
