//! What a user may choose about drawing on a GPU, in terms that need no graphics crate.
//! The names and the doc comments of the enums' variants are also the words and the help of their flags.

use strum::{EnumMessage, IntoStaticStr, VariantArray};

use crate::game::bytes::Bytes;

/// A way of drawing on the GPU. All of them give the same picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Draw {
    /// An instance for each piece, or for each block of the count pyramid.
    Splats,
    /// Each pixel collects the blocks under it.
    Gather,
    /// An instance for each piece at any zoom: the stress test.
    EveryPiece,
}

/// How the GPU is to draw a board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    /// The way to draw. With none given the renderer chooses, by the adapter and the number of splats.
    pub draw: Option<Draw>,
    /// Whether squares, close up, turn into discs with chess figures.
    pub figures: bool,
    /// Whether a lone piece, zoomed out, stays a visible dot instead of fading into the average.
    pub bold: bool,
    /// Whether blocks may be twice as wide, for a frame that the next will replace at once.
    pub coarse: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Backend {
    Vulkan,
    Metal,
    Dx12,
    Gl,
}

/// Limits below what an adapter offers, for a driver that misbehaves or to see what a weak device shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumMessage, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum GpuLimits {
    /// What WebGPU guarantees, with no optional features.
    Webgpu,
    /// What WebGL 2 guarantees: no compute shaders, and textures of 2,048 pixels.
    Webgl2,
}

/// Which graphics adapter to use, and how much of it. By default this is the most powerful adapter.
#[derive(Clone, Debug, Default)]
pub struct AdapterChoice {
    pub backend: Option<Backend>,
    /// A part of the adapter's name.
    pub adapter: Option<String>,
    pub gpu_memory: Option<Bytes>,
    pub gpu_limits: Option<GpuLimits>,
}

impl AdapterChoice {
    /// Whether the user left the choice to us.
    pub fn is_open(&self) -> bool {
        self.backend.is_none() && self.adapter.is_none() && self.gpu_limits.is_none()
    }
}
