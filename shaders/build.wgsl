// Takes uploaded tiles into the cache and counts their pyramids. A workgroup builds one tile.

struct Arrival {
    tile: Tile,
    index: u32,
    players: u32,
}

@group(0) @binding(0) var<storage, read> arrivals: array<Arrival>;
@group(0) @binding(1) var<storage, read> packed: array<u32>;
@group(0) @binding(2) var<storage, read_write> directory: array<Tile>;
@group(0) @binding(3) var<storage, read_write> cells: array<u32>;
@group(0) @binding(4) var<storage, read_write> pyramid: array<u32>;

// The counts of the level below the one being summed.
var<workgroup> finer: array<u32, 256>;

@compute @workgroup_size(256)
fn build(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let arrival = arrivals[group.x];
    let planes = planes_for(arrival.players);
    let tile_words = TILE_CELLS * planes * LINE_WORDS;
    let source = group.x * tile_words;
    if thread == 0u {
        directory[arrival.index] = arrival.tile;
    }
    if arrival.tile.slot != NO_SLOT {
        let changed = arrival.tile.changed * planes * LINE_WORDS;
        for (var word = changed.x + thread; word < changed.y; word += 256u) {
            cells[arrival.tile.slot * tile_words + word] = packed[source + word];
        }
    }

    let block = vec2u(thread % 16u, thread / 16u);
    let recount = has_changed(arrival.tile, block.y, FIRST_COUNTED_LEVEL);
    for (var pair = 0u; pair * 2u < arrival.players; pair++) {
        let own_index = pyramid_index(arrival.index, arrival.players, pair, FIRST_COUNTED_LEVEL, block);
        var counts = select(pyramid[own_index], 0u, recount);
        for (var line = block.y * 16u; recount && line < block.y * 16u + 16u; line++) {
            let words = load_planes(source + line * planes * LINE_WORDS + block.x / 2u, planes);
            let own = append(Planes(), words, block.x % 2u * 16u, 16u);
            counts += count_code(own, pair * 2u + 1u) | (count_code(own, pair * 2u + 2u) << 16u);
        }
        pyramid[own_index] = counts;

        for (var level = FIRST_COUNTED_LEVEL + 1u; level <= LAST_COUNTED_LEVEL; level++) {
            finer[thread] = counts;
            workgroupBarrier();
            if all(block < vec2u(TILE_CELLS >> level)) {
                let first = block.y * 32u + block.x * 2u;
                counts = finer[first] + finer[first + 1u] + finer[first + 16u] + finer[first + 17u];
                pyramid[pyramid_index(arrival.index, arrival.players, pair, level, block)] = counts;
            }
            workgroupBarrier();
        }
    }
}
