// Lists a splat for each block that has a piece: from the mosaic, or straight from the cached cells.
// A thread takes up to 32 blocks, and one atomic addition finds the room for all of them.

// `DrawIndirectArgs`, once for the quads and once for the triangles of splat.wgsl.
struct DrawArguments {
    vertices: u32,
    instances: atomic<u32>,
    first_vertex: u32,
    first_instance: u32,
}

struct Draws {
    quads: DrawArguments,
    triangles: DrawArguments,
}

@group(0) @binding(1) var<storage, read> visible: array<u32>;
@group(0) @binding(2) var<storage, read> directory: array<DirectoryEntry>;
@group(0) @binding(3) var<storage, read> packed: array<u32>;
@group(0) @binding(4) var mosaic: texture_2d<f32>;
@group(0) @binding(5) var<storage, read_write> splats: array<Splat>;
@group(0) @binding(6) var<storage, read_write> draws: Draws;

// Returns the first of `count` places, which must be at most a batch.
fn reserve(count: u32) -> u32 {
    let first = atomicAdd(&draws.quads.instances, count);
    let batches_before = (first + BATCH_SPLATS - 1u) / BATCH_SPLATS;
    if first + count > batches_before * BATCH_SPLATS {
        atomicAdd(&draws.triangles.instances, 1u);
    }
    return first;
}

fn texel_at(block: vec2u) -> u32 {
    return pack4x8unorm(textureLoad(mosaic, frame.in_mosaic + block, 0));
}

// The blocks along the edge of a thread's square.
const SQUARE_SIDE = 4u;

@compute @workgroup_size(8, 8)
fn expand_mosaic(@builtin(global_invocation_id) thread: vec3u) {
    let low = thread.xy * SQUARE_SIDE;
    let high = min(low + SQUARE_SIDE, vec2u(frame.blocks));
    var count = 0u;
    for (var y = low.y; y < high.y; y++) {
        for (var x = low.x; x < high.x; x++) {
            count += min(texel_at(vec2u(x, y)), 1u);
        }
    }
    if count == 0u {
        return;
    }

    var place = reserve(count);
    for (var y = low.y; y < high.y; y++) {
        for (var x = low.x; x < high.x; x++) {
            let texel = texel_at(vec2u(x, y));
            if texel != 0u {
                splats[place] = splat_at(vec2u(x, y), texel);
                place++;
            }
        }
    }
}

// A word with its lowest `count` bits set, for any count.
fn low_bits(count: i32) -> u32 {
    let bits = u32(clamp(count, 0, 32));
    return select((1u << (bits % 32u)) - 1u, 0xffffffffu, bits == 32u);
}

// A thread takes one word of one line. The workgroups' `y` is the tile.
@compute @workgroup_size(LINE_WORDS, 8)
fn expand_cells(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) thread: vec3u) {
    let tile = directory[visible[group.y]];
    let line = group.x * 8u + thread.y;
    let vertical = is_vertical(tile.key);

    // Here x runs along the tile's lines, and y across them.
    let corner = tile.key * i32(TILE_CELLS) - frame.origin;
    let start = select(corner, corner.yx, vertical) + vec2i(vec2u(thread.x * 32u, line));
    let end = select(frame.blocks, frame.blocks.yx, vertical);
    let in_region = select(0u, low_bits(end.x - start.x) & ~low_bits(-start.x), start.y >= 0 && start.y < end.y);

    let plane_count = planes_for(frame.players);
    let planes = load_planes(cached_line(tile.slot, line, plane_count) + thread.x, plane_count);
    let any_bit = planes.low | planes.high;
    var pieces = (any_bit.x | any_bit.y | any_bit.z) & in_region;
    if pieces == 0u {
        return;
    }

    for (var place = reserve(countOneBits(pieces)); pieces != 0u; place++) {
        let bit = firstTrailingBit(pieces);
        pieces &= pieces - 1u;
        let texel = pack4x8unorm(texel_of(weigh(code_at(planes, bit), 1.0)));
        let cell = vec2u(start + vec2i(i32(bit), 0));
        splats[place] = splat_at(select(cell, cell.yx, vertical), texel);
    }
}
