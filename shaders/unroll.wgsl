// The unrolled view. src/picture/unrolled.rs explains it, and has the twins of these steps.

struct Layer {
    // The lowest block, and the number of blocks across and up.
    corner: vec2f,
    size: vec2f,
    // The row of the atlas at which the layer starts, in `x`.
    top: vec4f,
}

// src/picture/clipmap.rs has the twin of this constant.
const MOST_LAYERS = 32;

struct Unrolling {
    // The whole picture's size, and the target's top left corner in it.
    size: vec2f,
    corner: vec2f,
    octaves: f32,
    radius: f32,
    circumference: f32,
    side_count: f32,
    // The lowest and the highest level that have a layer, in `x` and `y`.
    levels: vec4f,
    // The start and the end of each side of ring 1.
    sides: array<vec4f, 6>,
    // The layers by their level.
    layers: array<Layer, MOST_LAYERS>,
}

// The clipmap's layers, whose texels run on from row to row. src/gpu/unroll.rs has the twin of the constant.
const ATLAS_WIDTH = 2048u;
@group(0) @binding(3) var atlas: texture_2d<f32>;
@group(0) @binding(4) var<uniform> unrolling: Unrolling;

const SAMPLES = 3;

fn ring_at(y: f32) -> f32 {
    return exp2(unrolling.octaves * (1.0 - y / unrolling.size.y));
}

fn direction_at(x: f32) -> vec2f {
    let sides = unrolling.side_count * x / unrolling.size.x;
    let side = unrolling.sides[min(u32(sides), 5u)];
    return mix(side.xy, side.zw, fract(sides));
}

fn texel_at(layer: Layer, in_blocks: vec2f) -> vec4f {
    let block = vec2u(clamp(in_blocks - layer.corner, vec2f(0.0), layer.size - 1.0));
    let index = block.y * u32(layer.size.x) + block.x;
    return textureLoad(atlas, vec2u(index % ATLAS_WIDTH, index / ATLAS_WIDTH + u32(layer.top.x)), 0);
}

@fragment
fn unroll(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = unrolling.corner + floor(position.xy);
    let scale = unrolling.size.x / (unrolling.circumference * ring_at(pixel.y + 0.5));
    var sum = vec4f(0.0);
    for (var down = 0; down < SAMPLES; down++) {
        let ring = ring_at(pixel.y + (f32(down) + 0.5) / f32(SAMPLES));
        let level = clamp(ceil(log2((ring + 0.5) / unrolling.radius)), unrolling.levels.x, unrolling.levels.y);
        let layer = unrolling.layers[u32(level)];
        let blocks_per_cell = exp2(-level);
        for (var across = 0; across < SAMPLES; across++) {
            let point = direction_at(pixel.x + (f32(across) + 0.5) / f32(SAMPLES)) * ring;
            let color = unpack(texel_at(layer, (point + 0.5) * blocks_per_cell), scale);
            sum += vec4f(color.rgb, 1.0) * color.a;
        }
    }
    return pixel_color(sum / f32(SAMPLES * SAMPLES), scale, position.xy);
}
