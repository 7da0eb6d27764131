//! Shades a *mosaic* on the CPU: a texel for each of a board's blocks at one level. This is the twin of blocks.wgsl,
//! for devices without compute shaders and for views with more tiles than a device holds.

use glam::{I64Vec2, UVec3, Vec3A, Vec4};
use rustc_hash::FxHashMap;

use super::Palette;
use super::mixer::{Mixer, mix_blocks};
use super::vivid::VividAverage;
use crate::bits::for_this_cpu;
use crate::board::pattern::{COUNTED_LEVEL, LINES, Pattern, code_at};
use crate::board::{Board, CountGrid, PAGE_LEVEL, Page, TILE_LEVEL};
use crate::geometry::Region;

/// What the texel of a block with a piece holds. An empty block's texel is 0. texel.wgsl explains the bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TexelFormat {
    /// The block's color, with the background mixed in.
    Mixed,
    /// The pieces' color, and their share of the block.
    Vivid,
    /// A cell's code, from which a close-up draws the piece. This is only for level 0.
    CellCode,
}

impl TexelFormat {
    /// A texel's premultiplied color and coverage. The twin of `unpack` in look.wgsl.
    pub fn unpack(self, texel: u32, average: VividAverage) -> Vec4 {
        if self == TexelFormat::Vivid {
            let roots = Vec4::from(texel.to_le_bytes().map(f32::from)) / 255.0;
            return average.encode(Vec3A::from_vec4(roots)).extend(1.0) * roots.w * roots.w;
        }
        let [r, g, b, last] = texel.to_le_bytes().map(u32::from);
        let low = UVec3::new(last, last >> 2, last >> 4) & 3;
        let root = (UVec3::new(r, g, b) * 4 + low).as_vec3() / 1020.0;
        (root * root).extend(f32::from(texel != 0))
    }
}

#[inline(always)]
fn pack_color(color: Vec3A) -> u32 {
    let root = color.max(Vec3A::ZERO).sqrt();
    let steps = (root * 1020.0 + 0.5).as_ivec3();
    let (high, low) = (steps >> 2i32, steps & 3);
    (high.x | high.y << 8 | high.z << 16 | low.x << 24 | low.y << 26 | low.z << 28 | 1 << 30) as u32
}

#[inline(always)]
fn pack_vivid(root: Vec3A, share: f32) -> u32 {
    let bytes = (root.extend(share.sqrt()) * 255.0 + 0.5).as_ivec4();
    (bytes.x | bytes.y << 8 | bytes.z << 16 | bytes.w.max(1) << 24) as u32
}

/// All that a mosaic's texels depend on, apart from the pieces.
#[derive(Clone, PartialEq)]
pub struct ShadeParams {
    /// A block is 2^level cells along each edge.
    pub level: u32,
    pub format: TexelFormat,
    /// Whether a block with any piece in it is drawn as if it were full.
    pub bold: bool,
    pub palette: Palette,
}

pub struct CpuShader {
    params: ShadeParams,
    mixer: Mixer,
    background: Vec3A,
}

/// The texels of the patterns and pages that one shader has shaded, by their id and whether their lines are columns.
pub type ShadeCache = FxHashMap<(u64, bool), Vec<u32>>;

impl CpuShader {
    pub fn new(params: ShadeParams) -> CpuShader {
        let mixer = Mixer::new(&params.palette, params.format == TexelFormat::Vivid);
        CpuShader { mixer, background: params.palette.background.linear().into(), params }
    }

    /// A texel for each of `blocks`, from the bottom row up.
    pub fn shade(&self, board: &Board, blocks: Region, cache: &mut ShadeCache) -> Vec<u32> {
        let level = self.params.level;
        let cells = blocks.in_cells(level);
        let has_pages = board.is_stored() && level <= PAGE_LEVEL;
        if level >= TILE_LEVEL && !has_pages {
            let mut grid = CountGrid::of_blocks(blocks, level, board.players());
            board.count(Region::EVERYWHERE, &mut grid);
            return self.shade_grid(&grid);
        }
        let mut texels = vec![0; blocks.area() as usize];
        if level >= TILE_LEVEL {
            for (key, page) in board.pages_in(cells) {
                let shaded = cache.entry((page.id(), false)).or_insert_with(|| self.shade_page(page));
                copy(shaded, Region::block(key, PAGE_LEVEL - level), &mut texels, blocks);
            }
            return texels;
        }
        for tile in board.tiles_in(cells) {
            let shaded = cache.entry((tile.pattern.id(), tile.is_vertical())).or_insert_with(|| {
                let rows = shade_pattern(self, &tile.pattern);
                if tile.is_vertical() { transposed(&rows, LINES >> level) } else { rows }
            });
            copy(shaded, Region::block(tile.key, TILE_LEVEL - level), &mut texels, blocks);
        }
        texels
    }

    /// The texel of a block with this sum. The twin of `texel_of` in texel.wgsl.
    #[inline(always)]
    fn texel_of(&self, sum: Vec4) -> u32 {
        let cells = if self.params.bold { sum.w.max(1.0) } else { (1i64 << (2 * self.params.level)) as f32 };
        let color = Vec3A::from_vec4(sum);
        let texel = if self.params.format == TexelFormat::Vivid {
            pack_vivid(color / sum.w.max(1.0), sum.w / cells)
        } else {
            pack_color((color + self.background * (cells - sum.w)) / cells)
        };
        if sum.w > 0.0 { texel } else { 0 }
    }

    fn cell_texel(&self, code: usize) -> u32 {
        if self.params.format == TexelFormat::CellCode {
            code as u32
        } else {
            self.texel_of(self.mixer.weigh(code, 1.0))
        }
    }

    fn shade_grid(&self, grid: &CountGrid) -> Vec<u32> {
        let blocks = grid.counts.chunks_exact(self.mixer.players());
        let sums = blocks.map(|counts| self.mixer.mix(counts.iter().map(|&count| count as i64 as f32)));
        sums.map(|sum| self.texel_of(sum)).collect()
    }

    fn shade_page(&self, page: &Page) -> Vec<u32> {
        let level = self.params.level;
        let blocks = Region::block(I64Vec2::ZERO, PAGE_LEVEL - level);
        let mut grid = CountGrid::of_blocks(blocks, level, self.mixer.players());
        for tile in page.tiles_in(I64Vec2::ZERO, Region::EVERYWHERE) {
            tile.count(tile.cells(), grid.at_mut(tile.key >> (level - TILE_LEVEL)));
        }
        self.shade_grid(&grid)
    }
}

for_this_cpu!(
    /// A row of texels for each row of blocks across a pattern's lines.
    fn shade_pattern(shader: &CpuShader, pattern: &Pattern) -> Vec<u32> {
        let level = shader.params.level;
        let side = LINES >> level;
        let mut sums = [Vec4::ZERO; LINES];
        if let Some(shift) = level.checked_sub(COUNTED_LEVEL) {
            for row in 0..LINES >> COUNTED_LEVEL {
                for column in 0..LINES >> COUNTED_LEVEL {
                    let counts = pattern.counts.iter().map(|counts| f32::from(counts[row][column]));
                    sums[(row >> shift) * side + (column >> shift)] += shader.mixer.mix(counts);
                }
            }
            return sums[..side * side].iter().map(|&sum| shader.texel_of(sum)).collect();
        }
        let cell_texels: Vec<_> = (0..=shader.mixer.players()).map(|code| shader.cell_texel(code)).collect();
        let mut texels = Vec::with_capacity(side * side);
        let mut rows_by_lines = FxHashMap::default();
        for (row, lines) in pattern.order.chunks(1 << level).enumerate() {
            let first_equal = *rows_by_lines.entry(lines).or_insert(row);
            if first_equal < row {
                texels.extend_from_within(first_equal * side..(first_equal + 1) * side);
            } else if level == 0 {
                let line = pattern.line(row);
                texels.extend((0..LINES).map(|cell| cell_texels[code_at(line, cell)]));
            } else {
                mix_blocks(&shader.mixer, pattern, level, row, 0..side, &mut sums);
                texels.extend(sums[..side].iter().map(|&sum| shader.texel_of(sum)));
            }
        }
        texels
    }
);

/// Copies the texels that two regions have in common.
#[inline(always)]
fn copy(source: &[u32], from: Region, target: &mut [u32], to: Region) {
    let both = from.intersection(to);
    let width = both.size().x as usize;
    let row_start = |region: Region, y: i64| {
        let offset = I64Vec2::new(both.min.x, y) - region.min;
        (offset.y * region.size().x + offset.x) as usize
    };
    for y in both.min.y..both.max.y {
        let row = &source[row_start(from, y)..][..width];
        target[row_start(to, y)..][..width].copy_from_slice(row);
    }
}

fn transposed(square: &[u32], side: usize) -> Vec<u32> {
    // This takes a few rows at a time, or each read would miss the cache.
    let strip = side.min(8);
    let mut turned = vec![0; square.len()];
    for first in (0..side).step_by(strip) {
        for (column, turned) in turned.chunks_exact_mut(side).enumerate() {
            (first..first + strip).for_each(|row| turned[row] = square[row * side + column]);
        }
    }
    turned
}
