// How tiles lie in the GPU's cache. src/board/tile.rs describes a tile's lines and planes.

const TILE_LEVEL = 8u;
const TILE_CELLS = 256u;
const LINE_WORDS = 8u;
const NO_SLOT = 0xffffffffu;

// The pyramid has levels 4 to 7 of each tile: 16x16, 8x8, 4x4 and 2x2 counts. Two players share a word.
const FIRST_COUNTED_LEVEL = 4u;
const LAST_COUNTED_LEVEL = 7u;
const PYRAMID_BLOCKS = 340u;

struct Tile {
    key: vec2i,
    // Where its cells are in the cache, if they are.
    slot: u32,
    uploaded: u32,
    // The lines that the last upload changed: the first, and the one after the last.
    changed: vec2u,
}

fn planes_for(players: u32) -> u32 {
    return firstLeadingBit(players) + 1u;
}

// Where a block's count is. `block` is (along the lines, across them).
fn pyramid_index(tile: u32, players: u32, pair: u32, level: u32, block: vec2u) -> u32 {
    let side = TILE_CELLS >> level;
    let finer_levels = (1024u - 4u * side * side) / 3u;
    return (tile * ((players + 1u) / 2u) + pair) * PYRAMID_BLOCKS + finer_levels + block.y * side + block.x;
}

// Whether the last upload touched a row of blocks.
fn has_changed(tile: Tile, row: u32, level: u32) -> bool {
    return (row << level) < tile.changed.y && ((row + 1u) << level) > tile.changed.x;
}
