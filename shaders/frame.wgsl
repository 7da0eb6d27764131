// What every drawing pass knows about the frame. Its twin is in src/gpu/uniforms.rs.
//
// A block is 2^level cells along each edge. Passes count blocks from `origin`, which is near the
// camera, so that f32 is exact enough anywhere on the board.

struct Uniforms {
    origin: vec2i,
    // The size of the region being drawn, in blocks.
    blocks: vec2i,
    // The target's top left corner, in blocks from the origin as they are drawn, with y up.
    corner: vec2f,
    target_size: vec2f,
    pixels_per_block: f32,
    blocks_per_pixel: f32,
    level: u32,
    players: u32,
    // Where the origin is in the mosaic, for a pass that reads a part of it.
    in_mosaic: vec2u,
    // How many the directory has.
    tiles: u32,
    // Whether a block with any piece in it is drawn as if it were full.
    bold: u32,
    // From 0 to 1: how far squares have turned into discs, and how far figures have faded in.
    roundness: f32,
    figures: f32,
    // What a texel holds: MIXED, VIVID or SHAPED.
    texels: u32,
    // By how much a vivid pixel's coverage is multiplied.
    gain: f32,
    // The target's top left corner in the weave's texture, with y up. No weave shows at a strength of 0.
    weave_corner: vec2f,
    pixels_per_stitch: f32,
    weave_strength: f32,
    // By a cell's code, so the background is first: what it adds to a sum, and the figure's number.
    colors: array<vec4f, 33>,
}

@group(0) @binding(0) var<uniform> frame: Uniforms;

const MIXED = 0u;
const VIVID = 1u;
const SHAPED = 2u;

// A texel is 0 where there is no piece, and a shaped one is a cell's code. A mixed one has
// ten bits a channel, of its square root, which gives every sRGB byte back. Bit 30 keeps black from being 0.
fn pack_color(color: vec3f) -> u32 {
    let root = sqrt(max(color, vec3f(0.0)));
    let steps = vec3u(root * 1023.0 + 0.5);
    return steps.r | (steps.g << 10u) | (steps.b << 20u) | (1u << 30u);
}

fn unpack_color(texel: u32) -> vec3f {
    let steps = vec3u(texel, texel >> 10u, texel >> 20u) & vec3u(1023u);
    let root = vec3f(vec3i(steps)) * (1.0 / 1023.0);
    return root * root;
}

// A vivid texel has a byte for each channel of the root of its pieces' color, and one for the root of their share.
fn pack_vivid(root: vec3f, share: f32) -> u32 {
    let bytes = vec4u(vec4f(root, sqrt(share)) * 255.0 + 0.5);
    return bytes.r | (bytes.g << 8u) | (bytes.b << 16u) | (max(bytes.a, 1u) << 24u);
}

fn unpack_vivid(texel: u32) -> vec4f {
    let bytes = vec4u(texel, texel >> 8u, texel >> 16u, texel >> 24u) & vec4u(255u);
    let roots = vec4f(vec4i(bytes)) * (1.0 / 255.0);
    return vec4f(roots.rgb, roots.a * roots.a);
}

// From a block's sum: its pieces' colors, or their codes if it is shaped, and their number. That is above 0.
fn texel_of(sum: vec4f) -> u32 {
    let cells = select(f32(1u << (2u * frame.level)), sum.a, frame.bold != 0u);
    if frame.texels == VIVID {
        return pack_vivid(sum.rgb / sum.a, sum.a / cells);
    }
    let background = frame.colors[0].rgb * (cells - sum.a);
    return select(pack_color((sum.rgb + background) / cells), u32(sum.r), frame.texels == SHAPED);
}

// What one piece adds to a sum.
fn sum_of_piece(code: u32) -> vec4f {
    return vec4f(select(frame.colors[code].rgb, vec3f(f32(code)), frame.texels == SHAPED), 1.0);
}
