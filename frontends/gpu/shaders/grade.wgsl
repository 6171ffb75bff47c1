// Lights the world, adds bloom and ghosts, and then fogs, drains and vignettes it. From `saturation_at`
// on it mirrors src/scene/grade.rs, and a test holds the two together. Lengths are in px of the room.

const VIVID_COLOUR = 0.9;

// A beacon's halo or an echo zone.
struct Pocket {
    centre: vec2<f32>,
    core: f32,
    radius: f32,
    saturation: vec4<f32>,
}

struct Grade {
    corner: vec2<f32>,
    size: vec2<f32>,
    map_corner: vec2<f32>,
    map_size: vec2<f32>,
    centre: vec2<f32>,
    guard_radius: f32,
    guard_floor: f32,
    saturation: f32,
    vignette: f32,
    radius: f32,
    softness: f32,
    ambient: vec3<f32>,
    lamp_strength: f32,
    ghost: vec3<f32>,
    afterimage: f32,
    footing_light: f32,
    lamp_haze: f32,
    bloom: f32,
    // 0 for no fog, 1 where it spares the far layers, and 2 where it hides them too.
    fog_reach: f32,
    flash: f32,
    fade: f32,
    pocket_count: f32,
    shadow_lift: f32,
    brightness: f32,
    scenery_light: f32,
    vital_brightness: f32,
    brightest_ghost: f32,
    fog_corner: vec2<f32>,
    fog_size: vec2<f32>,
    peripheral_saturation: f32,
    peripheral_light: f32,
    remembered_saturation: f32,
    remembered_light: f32,
    tint: vec3<f32>,
    tint_share: f32,
    unknown: vec3<f32>,
    footing_spared: f32,
    pockets: array<Pocket, 8>,
}

@group(3) @binding(0) var<uniform> grade: Grade;
@group(3) @binding(1) var surfaces: texture_2d<f32>;
@group(3) @binding(2) var lamp_map: texture_2d<f32>;
@group(3) @binding(3) var bloom_map: texture_2d<f32>;
@group(3) @binding(5) var blending: sampler;

// These two mirror src/scene/pigment.rs.
fn lifted(paint: vec3<f32>, lift: f32, under: f32) -> vec3<f32> {
    let depth = max(1.0 - luma(paint) / under, 0.0);
    return paint * (1.0 + lift * depth * depth);
}

fn tamed(colour: vec3<f32>, paint: vec3<f32>) -> vec3<f32> {
    let reddest = 0.14;
    let redness = colour.r - max(colour.g, colour.b) - abs(colour.g - colour.b);
    if redness <= reddest { return colour; }
    let dull = saturated(colour, 0.5 + 0.5 * reddest / redness);
    let wine = vec3(dull.rg, (dull.r + dull.g - reddest) / 2.0);
    let rust = vec3(dull.r, (dull.r + dull.b - reddest) / 2.0, dull.b);
    let turned = select(rust, wine, paint.b > paint.g + 0.025);
    return turned * luma(colour) / luma(turned);
}

fn lit(paint: vec3<f32>, surface: Surface, at: vec2<f32>, uv: vec2<f32>) -> vec3<f32> {
    if surface.guard >= PLAYER { return paint; }
    let takes_light = surface.near * (1.0 - surface.glows);
    if surface.guard == VIVID { return saturate(lifted(paint, grade.shadow_lift * 0.75 * takes_light, 0.75)); }
    let on_map = (at - grade.map_corner) / grade.map_size;
    let lamps = textureSampleLevel(lamp_map, image_sampler, on_map, 0.0).rgb * 2.0 * grade.lamp_strength;
    var light = grade.ambient + lamps;
    if surface.guard != 0 {
        light = mix(saturate(light), vec3(1.0), grade.footing_light);
    }
    let lift = select(0.0, grade.shadow_lift * takes_light, surface.guard == 0);
    var shown = lifted(paint, lift, 0.5) * mix(vec3(1.0), light, takes_light);
    if surface.near > 0.5 { shown = tamed(saturate(shown), paint); }
    let haze = lamps * grade.lamp_haze * (1.0 - 0.6 * surface.near);
    // Bloom shows in the dark, and is screened on so that it never burns out what it lies over.
    let bloom = to_srgb(textureSampleLevel(bloom_map, blending, uv, 0.0).rgb) * grade.bloom;
    let darkness = saturate(0.35 + grade.lamp_strength);
    return 1.0 - (1.0 - saturate(shown + haze)) * (1.0 - bloom * darkness * (1.0 - 0.7 * surface.glows));
}

fn saturation_at(at: vec2<f32>) -> f32 {
    var saturation = grade.saturation;
    for (var index = 0; index < i32(grade.pocket_count); index++) {
        let pocket = grade.pockets[index];
        let inside = 1.0 - ease(pocket.core, pocket.radius, distance(pocket.centre, at));
        saturation = mix(saturation, max(pocket.saturation.x, saturation), inside);
    }
    return saturation;
}

fn shade_at(at: vec2<f32>, guard: i32) -> f32 {
    let from_player = length((at - grade.centre) / grade.size);
    let shade = grade.vignette * ease(grade.radius - grade.softness, grade.radius, from_player);
    if guard == 0 { return shade; }
    return select(min(shade, mix(1.0, 1.0 - grade.guard_floor, guard_at(at))), 0.0, guard >= PLAYER);
}

fn guard_at(at: vec2<f32>) -> f32 {
    return 1.0 - ease(grade.guard_radius, grade.guard_radius * 1.3, distance(at, grade.centre));
}

// smoothstep, which is not defined when its edges meet.
fn ease(low: f32, high: f32, value: f32) -> f32 {
    let share = saturate((value - low) / max(high - low, 1e-6));
    return share * share * (3.0 - 2.0 * share);
}

fn luma(colour: vec3<f32>) -> f32 {
    return dot(colour, vec3(0.299, 0.587, 0.114));
}

fn saturated(colour: vec3<f32>, saturation: f32) -> vec3<f32> {
    return saturate(mix(vec3(luma(colour)), colour, saturation));
}

// Ghosts that coincide under a lamp would otherwise burn to white, and outshine the player.
fn haunted(colour: vec3<f32>, glow: vec3<f32>) -> vec3<f32> {
    let share = saturate((grade.brightest_ghost - luma(colour)) / max(luma(glow), 1e-6));
    return saturate(colour + glow * share);
}

fn brightened(colour: vec3<f32>, factor: f32) -> vec3<f32> {
    return colour * factor / (1.0 + (factor - 1.0) * colour);
}

@fragment
fn fs_main(in: Fragment) -> @location(0) vec4<f32> {
    let at = grade.corner + in.uv * grade.size;
    let surface = surface_of(textureSampleLevel(surfaces, image_sampler, in.uv, 0.0));
    var colour = to_srgb(textureSampleLevel(image, image_sampler, in.uv, 0.0).rgb);
    if surface.guard != SHINING {
        colour = lit(colour, surface, at, in.uv);
        if surface.guard == 0 {
            colour *= grade.scenery_light;
        } else if surface.guard < PLAYER {
            colour = brightened(colour, grade.vital_brightness);
        }
        var saturation = max(saturation_at(at), select(0.0, VIVID_COLOUR, surface.guard == VIVID || surface.guard == PLAYER));
        if surface.ghost > 0.0 && surface.guard == 0 {
            colour = haunted(colour, grade.ghost * surface.ghost);
            saturation = max(saturation, grade.afterimage * saturate(surface.ghost * 12.0));
        }
        if grade.fog_reach > 0.0 && surface.near > 0.5 && surface.guard < PLAYER {
            colour = veiled(colour, at, select(f32(surface.guard == VIVID), guard_at(at), surface.guard == FOOTING));
        } else if grade.fog_reach > 1.0 && surface.near <= 0.5 {
            colour = hidden(colour, at);
        }
        colour = saturated(colour, saturation) * (1.0 - shade_at(at, surface.guard));
    }
    colour = brightened(colour, grade.brightness);
    return vec4(from_srgb(mix(colour, vec3(1.0), grade.flash) * (1.0 - grade.fade)), 1.0);
}
