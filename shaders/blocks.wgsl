// Visits each block of each culled tile, and turns its counts into a color in the mosaic.
// The twin of `shade` is in src/picture/mosaic.rs.

@group(0) @binding(1) var<storage, read> visible: array<u32>;
@group(0) @binding(2) var<storage, read> directory: array<DirectoryEntry>;
@group(0) @binding(3) var<storage, read> packed: array<u32>;
@group(0) @binding(4) var<storage, read> pyramid: array<u32>;
@group(0) @binding(5) var mosaic: texture_storage_2d<rgba8unorm, write>;

// The blocks along a workgroup's edge.
const GROUP_SIDE = 8u;

// The sum of a block below the counted levels. The twin is `mix_blocks` in src/picture/mixer.rs.
fn mix_block(slot: u32, block: vec2u) -> vec4f {
    let planes = planes_for(frame.players);
    let side = 1u << frame.level;
    let low = block * side;
    var sum = vec4f(0.0);
    // Four lines of up to eight cells fill a word.
    for (var first = low.y; first < low.y + side; first += 4u) {
        var cells = Planes();
        for (var line = first; line < first + min(side, 4u); line++) {
            let words = load_planes(cached_line(slot, line, planes) + low.x / 32u, planes);
            cells = append(cells, words, low.x % 32u, side);
        }
        for (var code = 1u; code <= frame.players; code++) {
            sum += weigh(code, f32(countOneBits(cells_with(cells, code))));
        }
    }
    return sum;
}

// The sum of a block from the pyramid's counts. The twin is `Mixer::mix`, whose name WGSL has taken.
fn mix_counts(slot: u32, block: vec2u) -> vec4f {
    var sum = vec4f(0.0);
    for (var pair = 0u; pair * 2u < frame.players; pair++) {
        let counts = pyramid[pyramid_index(slot, frame.players, pair, frame.level, block)];
        sum += weigh(pair * 2u + 1u, f32(counts & 0xffffu));
        sum += weigh(pair * 2u + 2u, f32(counts >> 16u));
    }
    return sum;
}

@compute @workgroup_size(GROUP_SIDE, GROUP_SIDE)
fn shade(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) thread: vec3u) {
    let tile = directory[visible[group.y]];
    let side = TILE_CELLS >> frame.level;
    let groups_across = max(side / GROUP_SIDE, 1u);
    let in_tile = vec2u(group.x % groups_across, group.x / groups_across) * GROUP_SIDE + thread.xy;
    let in_region = tile.key * i32(side) + vec2i(in_tile) - frame.origin;
    let is_outside = any(in_tile >= vec2u(side)) || any(in_region < vec2i(0)) || any(in_region >= frame.blocks);

    // Here x runs along the tile's lines, and y across them.
    let block = select(in_tile, in_tile.yx, is_vertical(tile.key));
    let first_line = block.y << frame.level;
    let end_line = (block.y + 1u) << frame.level;
    if is_outside || first_line >= tile.lines.y || end_line <= tile.lines.x {
        return;
    }

    var sum: vec4f;
    if frame.level < FIRST_COUNTED_LEVEL {
        sum = mix_block(tile.slot, block);
    } else {
        sum = mix_counts(tile.slot, block);
    }
    // The mosaic starts out empty, and a piece never leaves the board.
    if sum.a > 0.0 {
        textureStore(mosaic, in_region, texel_of(sum));
    }
}
