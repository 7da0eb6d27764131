//! The shaders, and pipelines made from them. WGSL has no imports, so each module is a list of files.

use wgpu::TextureFormat;

use super::Gpu;
use crate::geometry::Lattice;
use crate::picture::mosaic::TexelFormat;

macro_rules! shader {
    ($($file:literal),+) => { concat!($(include_str!(concat!("../../shaders/", $file, ".wgsl"))),+) };
}

pub const BUILD: &str = shader!("tiles", "planes", "build");
pub const COPY: &str = shader!("copy");
pub const CULL: &str = shader!("frame", "tiles", "cull");
pub const BLOCKS: &str = shader!("frame", "texel", "tiles", "planes", "blocks");
pub const EXPAND: &str = shader!("frame", "texel", "tiles", "planes", "instance", "expand");
pub const GATHER: &str = shader!("frame", "texel", "vivid", "look", "gather");
pub const UNROLL: &str = shader!("frame", "texel", "vivid", "look", "unroll");
pub const SPLAT: &str = shader!("frame", "texel", "vivid", "look", "instance", "splat");

fn module(gpu: &Gpu, label: &str, source: &str) -> wgpu::ShaderModule {
    let source = wgpu::ShaderSource::Wgsl(source.into());
    gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(label), source })
}

pub fn compute(gpu: &Gpu, source: &str, entry: &str) -> wgpu::ComputePipeline {
    gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: Some(entry),
        layout: None,
        module: &module(gpu, entry, source),
        entry_point: Some(entry),
        compilation_options: Default::default(),
        cache: None,
    })
}

/// A kind of render pass. Its name is its fragment shader's entry point, and also names the pass in timings.
#[derive(Clone, Copy, PartialEq, Eq, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum PassKind {
    Gather,
    Unroll,
    #[strum(serialize = "splat")]
    SplatTriangles,
    #[strum(serialize = "splat")]
    SplatQuads,
    /// Quads that color the target themselves, since no two of them share a pixel.
    #[strum(serialize = "figure")]
    SplatFigures,
    Resolve,
    /// The benchmark's plain copy of a texture.
    Copy,
}

/// The values of the override constants in look.wgsl and vivid.wgsl. Each variant has pipelines of its own.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Variant {
    pub texel_format: TexelFormat,
    pub lattice: Lattice,
    /// Whether any cell may get more than one pixel, where vivid fades into the mix.
    pub is_fading: bool,
    pub is_woven: bool,
    pub is_rounded: bool,
    /// The most blocks that a gathered pixel reads along each axis, or 0 for as many as it covers.
    pub taps: u32,
}

impl Variant {
    pub fn constants(self) -> [(&'static str, f64); 6] {
        [
            ("TEXEL_FORMAT", f64::from(self.texel_format as u32)),
            ("LATTICE", f64::from(self.lattice as u32)),
            ("IS_FADING", self.is_fading.into()),
            ("IS_WOVEN", self.is_woven.into()),
            ("IS_ROUNDED", self.is_rounded.into()),
            ("TAPS", self.taps.into()),
        ]
    }
}

pub fn render(gpu: &Gpu, kind: PassKind, constants: &[(&str, f64)], format: TextureFormat) -> wgpu::RenderPipeline {
    use wgpu::PrimitiveTopology::{TriangleList, TriangleStrip};
    let add = wgpu::BlendComponent { dst_factor: wgpu::BlendFactor::One, ..wgpu::BlendComponent::REPLACE };
    let additive = Some(wgpu::BlendState { color: add, alpha: add });
    let (source, vertex, topology, blend) = match kind {
        PassKind::Gather => (GATHER, "cover_target", TriangleList, None),
        PassKind::Unroll => (UNROLL, "cover_target", TriangleList, None),
        PassKind::SplatTriangles => (SPLAT, "triangle_corner", TriangleList, additive),
        PassKind::SplatQuads => (SPLAT, "quad_corner", TriangleStrip, additive),
        PassKind::SplatFigures => (SPLAT, "figure_corner", TriangleStrip, None),
        PassKind::Resolve => (SPLAT, "cover_target", TriangleList, None),
        PassKind::Copy => (COPY, "cover_target", TriangleList, None),
    };
    let module = &module(gpu, kind.into(), source);
    let options = wgpu::PipelineCompilationOptions { constants, ..Default::default() };
    gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(kind.into()),
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: Some(vertex),
            compilation_options: options.clone(),
            buffers: &[],
        },
        primitive: wgpu::PrimitiveState { topology, ..Default::default() },
        depth_stencil: None,
        multisample: Default::default(),
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some(kind.into()),
            compilation_options: options,
            targets: &[Some(wgpu::ColorTargetState { blend, ..format.into() })],
        }),
        multiview_mask: None,
        cache: None,
    })
}
