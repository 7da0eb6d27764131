//! The layer of the weave look, in a texture that is kept while only the camera moves.

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2};
use wgpu::{TextureFormat, TextureUsages};

use super::Gpu;
use super::resource::{size_of_view, texture, write_texels};
use crate::board::Board;
use crate::picture::territory_map::TerritoryMap;
use crate::picture::weave::{ByteGrid, WeaveLayout, WeaveProjection};
use crate::picture::{Palette, View};

/// Where the layer lies in a frame: the `weave_` fields of `Uniforms` in frame.wgsl.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct WeavePlacement {
    corner: Vec2,
    pixels_per_texel: f32,
    strength: f32,
}

const HIDDEN: WeavePlacement = WeavePlacement { corner: Vec2::ZERO, pixels_per_texel: 1.0, strength: 0.0 };

/// All that decides a texel's color.
#[derive(PartialEq)]
struct WeaveKey {
    board_version: (u64, u64),
    palette: Palette,
    projection: WeaveProjection,
}

pub struct WeaveLayer {
    pub texture: wgpu::TextureView,
    pub placement: WeavePlacement,
    map: TerritoryMap,
    /// What the texture was made from, and the part of the layer that it holds.
    key: Option<WeaveKey>,
    held: ByteGrid,
}

fn new_texture(gpu: &Gpu, size: UVec2) -> wgpu::TextureView {
    texture(gpu, "weave", size, TextureFormat::Rgba8UnormSrgb, TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST)
}

impl WeaveLayer {
    pub fn new(gpu: &Gpu) -> WeaveLayer {
        let texture = new_texture(gpu, UVec2::ONE);
        WeaveLayer { texture, placement: HIDDEN, map: TerritoryMap::default(), key: None, held: ByteGrid::default() }
    }

    pub fn update(&mut self, gpu: &Gpu, board: &Board, view: View, palette: &Palette) {
        self.placement = HIDDEN;
        let Some(layout) = WeaveLayout::of(board, view, palette) else { return };
        self.map.update(board);
        if self.map.territories.is_empty() {
            return;
        }
        let key = WeaveKey { board_version: board.version(), palette: palette.clone(), projection: layout.projection };
        let is_unchanged = self.key.replace(key) == self.key;
        // The sampler reaches one texel further.
        let needed = layout.texels.grown(1);
        if !is_unchanged || !self.held.region.holds(needed) {
            // Only a board that stands still is worth room to pan.
            self.held = layout.rasterize(board, &self.map, needed.grown(if is_unchanged { 32 } else { 0 }));
            self.upload(gpu, palette);
        }
        if layout.texels.points().all(|texel| self.held.at(texel) == 0) {
            return;
        }
        self.placement = WeavePlacement {
            corner: (layout.corner - self.held.region.min.as_dvec2()).as_vec2(),
            pixels_per_texel: layout.pixels_per_texel as f32,
            strength: layout.strength,
        };
    }

    /// Whether the last view had any magnified cells.
    pub fn is_shown(&self) -> bool {
        self.placement.strength > 0.0
    }

    fn upload(&mut self, gpu: &Gpu, palette: &Palette) {
        let colors = [palette.background].into_iter().chain(palette.players.iter().map(|player| player.color));
        let by_code: Vec<_> = [[0; 4]].into_iter().chain(colors.map(|color| color.rgba())).collect();
        let texels: Vec<_> = self.held.values.iter().map(|&code| by_code[usize::from(code)]).collect();
        let size = self.held.region.size().as_uvec2();
        if size_of_view(&self.texture).cmplt(size).any() {
            let padded = size_of_view(&self.texture).max(size).map(|side| side.next_multiple_of(128));
            self.texture = new_texture(gpu, padded);
        }
        write_texels(gpu, &self.texture, UVec2::ZERO, size, &texels);
    }
}
