// The fog, which is a part of the grade pass. It mirrors `Fog::veil` in src/scene/fog.rs.

// A texel a tile: how clear, how much in sight, how well known, and the fog's breath about a half.
@group(3) @binding(4) var fog_map: texture_2d<f32>;

fn veiled(colour: vec3<f32>, at: vec2<f32>, guard: f32) -> vec3<f32> {
    let mist = textureSampleLevel(fog_map, blending, (at - grade.fog_corner) / grade.fog_size, 0.0);
    let peripheral = saturated(colour, grade.peripheral_saturation) * grade.peripheral_light;
    let faded = saturated(colour, grade.remembered_saturation) * grade.remembered_light;
    let remembered = mix(faded, grade.tint, grade.tint_share);
    let breath = mist.a - 128.0 / 255.0;
    let seen = mix(remembered, mix(peripheral, colour, mist.r), mist.g) * (1.0 + breath);
    return saturate(mix(grade.unknown, mix(seen, colour, guard * grade.footing_spared), mist.b));
}

// Underground, the far layers are hidden where the room is unexplored.
fn hidden(colour: vec3<f32>, at: vec2<f32>) -> vec3<f32> {
    let mist = textureSampleLevel(fog_map, blending, (at - grade.fog_corner) / grade.fog_size, 0.0);
    return mix(grade.unknown, colour, mist.b);
}
