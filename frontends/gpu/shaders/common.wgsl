// Follows every shader, together with a constant LINEAR that says whether textures are read and
// written in linear light. The game's formulas work on sRGB values.

struct Fragment {
    @builtin(position) position: vec4<f32>,
    @location(0) uv: vec2<f32>,
    @location(1) tint: vec4<f32>,
}

@group(1) @binding(0) var image: texture_2d<f32>;
@group(1) @binding(1) var image_sampler: sampler;

fn to_srgb(stored: vec3<f32>) -> vec3<f32> {
    if !LINEAR { return stored; }
    let curve = 1.055 * pow(max(stored, vec3(1e-6)), vec3(1.0 / 2.4)) - 0.055;
    return select(curve, stored * 12.92, stored <= vec3(0.0031308));
}

fn from_srgb(colour: vec3<f32>) -> vec3<f32> {
    if !LINEAR { return colour; }
    return select(pow((colour + 0.055) / 1.055, vec3(2.4)), colour / 12.92, colour <= vec3(0.04045));
}

// What a pixel is a part of.
struct Surface {
    // 0 for the sky and the far city, which come already lit.
    near: f32,
    guard: i32,
    glows: f32,
    ghost: f32,
}

const FOOTING = 1;
const THING = 2;
const VIVID = 3;
const PLAYER = 4;
const SHINING = 5;

fn surface_of(stored: vec4<f32>) -> Surface {
    // Half way to near is a sign, which is near and has no ghost over it.
    let levels = to_srgb(stored.rgb);
    let is_sign = abs(levels.r - 0.5) < 0.25;
    return Surface(step(0.25, levels.r), i32(round(levels.g * 5.0)), stored.b, select(stored.a, 0.0, is_sign));
}
