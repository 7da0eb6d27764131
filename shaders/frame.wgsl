// What every drawing pass knows about the frame. The twin of `Uniforms` is in src/gpu/shared.rs.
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
    // The number of tiles in the directory.
    tiles: u32,
    // Whether a block with any piece in it is drawn as if it were full.
    bold: u32,
    // From 0 to 1: how far squares have turned into discs, and how far figures have faded in.
    roundness: f32,
    figures: f32,
    // What a texel holds: MIXED, VIVID or CELL_CODE, from texel.wgsl.
    texel_format: u32,
    // The pixels that a cell gets along its edge.
    scale: f32,
    // The target's top left corner in the weave's texture, with y up.
    weave_corner: vec2f,
    weave_pixels_per_texel: f32,
    weave_strength: f32,
    // For each cell code, with the background first: the color to mix, and in `w` the figure's number.
    colors: array<vec4f, 33>,
}

@group(0) @binding(0) var<uniform> frame: Uniforms;
