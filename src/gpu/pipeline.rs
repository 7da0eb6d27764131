//! The shaders, and pipelines made from them. WGSL has no imports, so each module is a list of files.

use rustc_hash::FxHashMap;

use super::Gpu;
use crate::geometry::Lattice;
use crate::picture::mosaic::Texels;

macro_rules! shader {
    ($($file:literal),+) => { concat!($(include_str!(concat!("../../shaders/", $file, ".wgsl"))),+) };
}

pub const BUILD: &str = shader!("tiles", "planes", "build");
pub const CULL: &str = shader!("frame", "tiles", "cull");
pub const BLOCKS: &str = shader!("frame", "tiles", "planes", "blocks");
pub const EXPAND: &str = shader!("frame", "tiles", "planes", "instance", "expand");
pub const GATHER: &str = shader!("frame", "look", "gather");
pub const UNROLL: &str = shader!("frame", "look", "unroll");
pub const SPLAT: &str = shader!("frame", "look", "instance", "splat");

fn module(gpu: &Gpu, label: &str, source: &str) -> wgpu::ShaderModule {
    gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: Some(label),
        source: wgpu::ShaderSource::Wgsl(source.into()),
    })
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

/// The constants of look.wgsl, for each value of which a pipeline is built anew.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Variant {
    pub texels: Texels,
    pub lattice: Lattice,
}

impl Variant {
    pub fn constants(self) -> [(&'static str, f64); 2] {
        [("TEXELS", f64::from(self.texels as u32)), ("LATTICE", f64::from(self.lattice as u32))]
    }
}

pub struct Render<'a> {
    pub source: &'a str,
    pub vertex: &'a str,
    pub fragment: &'a str,
    pub topology: wgpu::PrimitiveTopology,
    pub target: wgpu::ColorTargetState,
    pub variant: Variant,
}

impl Render<'_> {
    pub fn build(self, gpu: &Gpu) -> wgpu::RenderPipeline {
        let module = &module(gpu, self.fragment, self.source);
        let options = wgpu::PipelineCompilationOptions { constants: &self.variant.constants(), ..Default::default() };
        gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(self.fragment),
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(self.vertex),
                compilation_options: options.clone(),
                buffers: &[],
            },
            primitive: wgpu::PrimitiveState { topology: self.topology, ..Default::default() },
            depth_stencil: None,
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(self.fragment),
                compilation_options: options,
                targets: &[Some(self.target)],
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}

/// The pipelines of a pass that runs on every pixel. Each is made when it is first needed.
pub struct OverTarget {
    source: &'static str,
    fragment: &'static str,
    format: wgpu::TextureFormat,
    built: FxHashMap<Variant, wgpu::RenderPipeline>,
}

impl OverTarget {
    pub fn new(source: &'static str, fragment: &'static str, format: wgpu::TextureFormat) -> OverTarget {
        OverTarget { source, fragment, format, built: FxHashMap::default() }
    }

    /// It takes three vertices.
    pub fn get(&mut self, gpu: &Gpu, variant: Variant) -> &wgpu::RenderPipeline {
        let OverTarget { source, fragment, format, built } = self;
        let topology = wgpu::PrimitiveTopology::TriangleList;
        let render = Render { source, vertex: "cover_target", fragment, topology, target: (*format).into(), variant };
        built.entry(variant).or_insert_with(|| render.build(gpu))
    }
}
