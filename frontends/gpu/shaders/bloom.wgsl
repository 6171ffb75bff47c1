// Half of a blur. The first half takes only what glows.

struct Blur {
    // One pixel of art along the blur.
    step: vec2<f32>,
    only_glow: f32,
}

@group(3) @binding(0) var<uniform> blur: Blur;
@group(3) @binding(1) var surfaces: texture_2d<f32>;

const REACH = 9;

@fragment
fn fs_main(in: Fragment) -> @location(0) vec4<f32> {
    var sum = vec3(0.0);
    var weights = 0.0;
    for (var tap = -REACH; tap <= REACH; tap++) {
        let uv = in.uv + blur.step * f32(tap);
        let weight = exp(-f32(tap * tap) / 30.0);
        var share = 1.0;
        if blur.only_glow > 0.0 {
            share = textureSampleLevel(surfaces, image_sampler, uv, 0.0).b;
        }
        sum += textureSampleLevel(image, image_sampler, uv, 0.0).rgb * share * weight;
        weights += weight;
    }
    return vec4(sum / weights, 1.0);
}
