// A frame that only copies a texture of its own size. The benchmark measures the other frames against it.

@group(0) @binding(0) var source: texture_2d<f32>;

@vertex
fn cover_target(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    let corner = vec2f(f32(vertex & 1u), f32(vertex >> 1u));
    return vec4f(corner * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn copy(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    return textureLoad(source, vec2i(pixel.xy), 0);
}
