//! Every shader in the languages of every back end, without a GPU.

use itertools::iproduct;
use naga::back::{PipelineConstants, glsl, hlsl, msl, pipeline_constants};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga::{Module, ShaderStage};

use crate::geometry::Lattice;
use crate::gpu::pipeline::{BLOCKS, BUILD, COPY, CULL, EXPAND, GATHER, SPLAT, UNROLL, Variant};
use crate::picture::mosaic::TexelFormat;

const SOURCES: [&str; 8] = [BUILD, COPY, CULL, BLOCKS, EXPAND, GATHER, SPLAT, UNROLL];

/// One entry point, as wgpu hands it to a back end.
struct EntryPoint {
    module: Module,
    info: ModuleInfo,
    stage: ShaderStage,
    name: String,
    /// Whether WebGL 2 runs the entry point. It has no compute shaders or storage buffers, and so only gathers.
    runs_on_webgl: bool,
}

/// The override constants for each texel format on each lattice, with all optional code switched on.
fn variants() -> Vec<PipelineConstants> {
    let formats = [TexelFormat::Mixed, TexelFormat::Vivid, TexelFormat::CellCode];
    let constants = |(texel_format, (lattice, taps))| {
        let variant = Variant { texel_format, lattice, is_fading: true, is_woven: true, is_rounded: true, taps };
        variant.constants().into_iter().map(|(name, value)| (name.to_string(), value)).collect()
    };
    iproduct!(formats, [(Lattice::Square, 3), (Lattice::Hex, 0)]).map(constants).collect()
}

/// Every variant of every entry point. Each must be valid with no optional capability.
fn entry_points() -> Vec<EntryPoint> {
    let mut entry_points = Vec::new();
    for source in SOURCES {
        let module =
            naga::front::wgsl::parse_str(source).unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)));
        let validated = Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module);
        let info = validated.unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)));
        let variants = if module.overrides.is_empty() { vec![PipelineConstants::default()] } else { variants() };
        for (entry, constants) in iproduct!(&module.entry_points, &variants) {
            let chosen = Some((entry.stage, entry.name.as_str()));
            let (module, info) = pipeline_constants::process_overrides(&module, &info, chosen, constants).unwrap();
            entry_points.push(EntryPoint {
                module: module.into_owned(),
                info: info.into_owned(),
                stage: entry.stage,
                name: entry.name.clone(),
                runs_on_webgl: [COPY, GATHER, UNROLL].contains(&source),
            });
        }
    }
    entry_points
}

#[test]
fn the_entry_points_come_from_every_file() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("shaders");
    for entry in folder.read_dir().unwrap() {
        let text = std::fs::read_to_string(entry.unwrap().path()).unwrap();
        assert!(SOURCES.iter().any(|source| source.contains(&text)), "{text}");
    }
}

#[test]
fn each_translates_to_hlsl_for_directx_12() {
    for EntryPoint { module, info, stage, name, .. } in entry_points() {
        let options = hlsl::Options { shader_model: hlsl::ShaderModel::V5_1, ..Default::default() };
        let chosen = hlsl::PipelineOptions { entry_point: Some((stage, name.clone())) };
        let written = hlsl::Writer::new(&mut String::new(), &options, &chosen).write(&module, &info, None);
        let names = written.unwrap_or_else(|error| panic!("{name}: {error}")).entry_point_names;
        assert!(matches!(names[..], [Ok(_)]), "{name}: {names:?}");
    }
}

#[test]
fn each_translates_to_msl_for_metal() {
    for EntryPoint { module, info, stage, name, .. } in entry_points() {
        let options = msl::Options { lang_version: (2, 0), ..Default::default() };
        let chosen = msl::PipelineOptions { entry_point: Some((stage, name.clone())), ..Default::default() };
        let written = msl::write_string(&module, &info, &options, &chosen);
        let names = written.unwrap_or_else(|error| panic!("{name}: {error}")).1.entry_point_names;
        assert!(matches!(names[..], [Ok(_)]), "{name}: {names:?}");
    }
}

#[test]
fn each_translates_to_glsl_es_and_gathering_to_that_of_webgl_2() {
    for EntryPoint { module, info, stage, name, runs_on_webgl } in entry_points() {
        let version =
            glsl::Version::Embedded { version: if runs_on_webgl { 300 } else { 310 }, is_webgl: runs_on_webgl };
        let options = glsl::Options { version, ..Default::default() };
        let chosen = glsl::PipelineOptions { shader_stage: stage, entry_point: name.clone(), multiview: None };
        let mut text = String::new();
        let writer = glsl::Writer::new(&mut text, &module, &info, &options, &chosen, Default::default());
        writer.and_then(|mut writer| writer.write()).unwrap_or_else(|error| panic!("{name}: {error}"));
        assert!(text.contains("void main()"), "{name}");
    }
}
