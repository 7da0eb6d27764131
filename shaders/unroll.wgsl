// The unrolled view. src/picture/unrolled.rs explains it, and has the twins of these steps.

struct Unrolling {
    // The whole picture's size, and the target's top left corner in it.
    size: vec2f,
    corner: vec2f,
    octaves: f32,
    radius: f32,
    levels: f32,
    circumference: f32,
    // How many sides a ring has, in `x`.
    side_count: vec4f,
    // The start and the end of each side of ring 1.
    sides: array<vec4f, 6>,
}

// The clipmap's levels, side by side. src/gpu/unroll.rs has the twin of the constant.
const ATLAS_COLUMNS = 5u;
@group(0) @binding(3) var atlas: texture_2d<u32>;
@group(0) @binding(4) var<uniform> unrolling: Unrolling;

const TAPS = 3;

fn ring_at(y: f32) -> f32 {
    return exp2(unrolling.octaves * (1.0 - y / unrolling.size.y));
}

fn direction_at(x: f32) -> vec2f {
    let sides = unrolling.side_count.x * x / unrolling.size.x;
    let side = unrolling.sides[min(u32(sides), 5u)];
    return mix(side.xy, side.zw, fract(sides));
}

@fragment
fn unroll(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = unrolling.corner + floor(position.xy);
    let side = 2.0 * unrolling.radius;
    let scale = unrolling.size.x / (unrolling.circumference * ring_at(pixel.y + 0.5));
    var sum = vec4f(0.0);
    for (var down = 0; down < TAPS; down++) {
        let ring = ring_at(pixel.y + (f32(down) + 0.5) / f32(TAPS));
        let level = clamp(ceil(log2((ring + 0.5) / unrolling.radius)), 0.0, unrolling.levels - 1.0);
        let in_atlas = vec2i(vec2u(u32(level) % ATLAS_COLUMNS, u32(level) / ATLAS_COLUMNS)) * i32(side);
        let blocks_per_cell = exp2(-level);
        for (var across = 0; across < TAPS; across++) {
            let point = direction_at(pixel.x + (f32(across) + 0.5) / f32(TAPS)) * ring;
            let block = clamp((point + 0.5) * blocks_per_cell + unrolling.radius, vec2f(0.0), vec2f(side - 1.0));
            let color = unpack(textureLoad(atlas, in_atlas + vec2i(block), 0).r, scale);
            sum += vec4f(color.rgb, 1.0) * color.a;
        }
    }
    return pixel_color(sum / f32(TAPS * TAPS), scale, position.xy);
}
