// One lamp's pool of light, added to the lamp map. The map holds half of the sum, as it is.

@fragment
fn fs_main(in: Fragment) -> @location(0) vec4<f32> {
    let near = max(1.0 - length(in.uv * 2.0 - 1.0), 0.0);
    return vec4(to_srgb(in.tint.rgb) * near * near * 0.5, 1.0);
}
