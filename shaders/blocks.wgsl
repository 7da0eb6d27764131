// Visits each block of each culled tile, and turns its counts into a color: into the mosaic for
// the gathering pass (`shade`), or into an instance for the splats (`expand`).

struct Splat {
    x: i32,
    y: i32,
    texel: u32,
}

struct Draw {
    vertices: u32,
    instances: atomic<u32>,
}

@group(0) @binding(1) var<storage, read> visible: array<u32>;
@group(0) @binding(2) var<storage, read> directory: array<Tile>;
@group(0) @binding(3) var<storage, read> packed: array<u32>;
@group(0) @binding(4) var<storage, read> pyramid: array<u32>;
@group(0) @binding(5) var mosaic: texture_storage_2d<r32uint, write>;
@group(0) @binding(6) var<storage, read_write> splats: array<Splat>;
@group(0) @binding(7) var<storage, read_write> draw: Draw;

// The blocks along a workgroup's edge.
const GROUP_SIDE = 8u;

// Sums of a block's pieces: their colors, and their number.
fn sum_from_cells(slot: u32, block: vec2u) -> vec4f {
    let planes = planes_for(frame.players);
    let side = 1u << frame.level;
    let low = block * side;
    var sum = vec4f(0.0);
    // Four lines of up to eight cells fill a word.
    for (var first = low.y; first < low.y + side; first += 4u) {
        var cells = Planes();
        for (var line = first; line < first + min(side, 4u); line++) {
            let words = load_planes((slot * TILE_CELLS + line) * planes * LINE_WORDS + low.x / 32u, planes);
            cells = append(cells, words, low.x % 32u, side);
        }
        for (var code = 1u; code <= frame.players; code++) {
            let color = select(frame.colors[code].rgb, vec3f(f32(code)), frame.shaped != 0u);
            sum += vec4f(color, 1.0) * f32(count_code(cells, code));
        }
    }
    return sum;
}

fn sum_from_pyramid(slot: u32, block: vec2u) -> vec4f {
    var sum = vec4f(0.0);
    for (var pair = 0u; pair * 2u < frame.players; pair++) {
        let counts = pyramid[pyramid_index(slot, frame.players, pair, frame.level, block)];
        sum += vec4f(frame.colors[pair * 2u + 1u].rgb, 1.0) * f32(counts & 0xffffu);
        sum += vec4f(frame.colors[pair * 2u + 2u].rgb, 1.0) * f32(counts >> 16u);
    }
    return sum;
}

// This thread's block, counted from the origin. Its texel is 0 if there is nothing to draw.
fn visit(group: vec3u, thread: vec2u) -> Splat {
    let tile = directory[visible[group.y]];
    let side = TILE_CELLS >> frame.level;
    let groups_across = max(side / GROUP_SIDE, 1u);
    let local = vec2u(group.x % groups_across, group.x / groups_across) * GROUP_SIDE + thread;
    let place = tile.key * i32(side) + vec2i(local) - frame.origin;
    let distances = abs(tile.key * 2 + 1);
    let block = select(local, local.yx, distances.x > distances.y);
    let outside = any(local >= vec2u(side)) || any(place < vec2i(0)) || any(place >= frame.blocks);
    if outside || (block.y << frame.level) >= tile.lines.y || ((block.y + 1u) << frame.level) <= tile.lines.x {
        return Splat();
    }

    var sum: vec4f;
    if frame.level < FIRST_COUNTED_LEVEL {
        sum = sum_from_cells(tile.slot, block);
    } else {
        sum = sum_from_pyramid(tile.slot, block);
    }
    let cells = select(f32(1u << (2u * frame.level)), max(sum.a, 1.0), frame.bold != 0u);
    let color = (sum.rgb + frame.colors[0].rgb * (cells - sum.a)) / cells;
    let texel = select(pack_color(color), u32(sum.r), frame.shaped != 0u);
    return Splat(place.x, place.y, select(0u, texel, sum.a > 0.0));
}

@compute @workgroup_size(GROUP_SIDE, GROUP_SIDE)
fn shade(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) thread: vec3u) {
    let block = visit(group, thread.xy);
    // The mosaic starts out empty, and a piece never leaves the board.
    if block.texel != 0u {
        textureStore(mosaic, vec2i(block.x, block.y), vec4u(block.texel));
    }
}

@compute @workgroup_size(GROUP_SIDE, GROUP_SIDE)
fn expand(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) thread: vec3u) {
    let block = visit(group, thread.xy);
    if block.texel != 0u {
        splats[atomicAdd(&draw.instances, 1u)] = block;
    }
}
