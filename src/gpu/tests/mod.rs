//! Every way of drawing against the CPU renderer. These tests fail where there is no adapter.
//!
//! All ways give one picture, so each picture is also held to the way that must have drawn it.

mod boards;
mod caches;
mod close_up;
mod device;
mod laws;
mod looks;
mod motion;
mod pictures;
mod plans;
mod shaders;
mod splats;

use std::sync::{LazyLock, Mutex, PoisonError};

use itertools::iproduct;

use super::limits::AdapterClass;
use super::mosaic_plan::ShadedBy;
use super::plan::FrameRequest;
use super::{Gpu, Offscreen, Way};
use crate::board::Board;
use crate::picture::compare::{GPU_TOLERANCE, mean_error};
use crate::picture::tests::{LOPSIDED, camera, game};
use crate::picture::{AdapterChoice, Backend, Camera, Draw, GpuLimits, Palette, Pixels, Style, View, cpu};

const DRAWS: [Draw; 3] = [Draw::Gather, Draw::Splats, Draw::EveryPiece];
const MOSAIC_DRAWS: [Draw; 2] = [Draw::Gather, Draw::Splats];

/// Opens the adapter as it is, held to each standard's least limits, and on Linux through OpenGL too.
fn open_devices() -> Vec<Gpu> {
    let open = |choice| pollster::block_on(Gpu::headless(&choice)).unwrap();
    let mut devices = Vec::new();
    for gpu_limits in [None, Some(GpuLimits::Webgpu), Some(GpuLimits::Webgl2)] {
        let gpu = open(AdapterChoice { gpu_limits, ..AdapterChoice::default() });
        // Or else every test would expect gathering, and no compute shader would run.
        assert_eq!(gpu.limits.compute, gpu_limits != Some(GpuLimits::Webgl2), "{} within {gpu_limits:?}", gpu.name());
        devices.push(gpu);
    }
    if cfg!(target_os = "linux") {
        devices.push(open(AdapterChoice { backend: Some(Backend::Gl), ..AdapterChoice::default() }));
    }
    devices
}

/// Runs a test on each device. One test runs at a time, since an OpenGL context cannot be shared for long.
fn on_each_device(test: impl Fn(Gpu)) {
    static DEVICES: LazyLock<Mutex<Vec<Gpu>>> = LazyLock::new(|| Mutex::new(open_devices()));
    for gpu in DEVICES.lock().unwrap_or_else(PoisonError::into_inner).iter() {
        println!("on {} with {:?}", gpu.name(), gpu.limits);
        test(gpu.clone());
    }
}

/// Runs a test with a new renderer on each device.
fn on_each_screen(test: impl Fn(&mut Offscreen)) {
    on_each_device(|gpu| test(&mut Offscreen::new(&gpu)));
}

fn asking_for(draw: Draw) -> Style {
    Style { draw: Some(draw), ..Style::default() }
}

/// The way that must answer a request, where the tiles in view fit the device.
fn way_for(gpu: &Gpu, draw: Draw, scale: f64) -> Way {
    let least_for_every_piece = if gpu.limits.float32_blending { 0.0032 } else { 0.25 };
    // The true bound depends on the picture's size, and no test comes near it.
    let blocks_are_tiles = scale < 0.0025;
    match draw {
        _ if !gpu.limits.compute => Way::Gather(ShadedBy::Cpu),
        Draw::Splats if blocks_are_tiles => Way::Splats(ShadedBy::Cpu),
        Draw::Splats => Way::Splats(ShadedBy::Device),
        Draw::EveryPiece if scale >= least_for_every_piece => Way::EveryPiece,
        _ if blocks_are_tiles => Way::Gather(ShadedBy::Cpu),
        _ => Way::Gather(ShadedBy::Device),
    }
}

/// A board to draw, and its palette.
struct Subject {
    board: Board,
    palette: Palette,
}

impl Subject {
    fn played(rules: &str, pieces: u64) -> Subject {
        let (board, palette) = game(rules, pieces);
        Subject { board, palette }
    }

    /// A camera on the lattice of the subject's board.
    fn camera(&self, center: (f64, f64), scale: f64, size: (u32, u32)) -> Camera {
        Camera { lattice: self.board.cell_order().lattice(), ..camera(center, scale, size) }
    }

    fn on_cpu(&self, camera: Camera) -> Pixels {
        cpu::render(&self.board, camera, &self.palette)
    }

    /// The level that a finished picture has.
    fn level(&self, gpu: &Gpu, camera: Camera, style: Style) -> u32 {
        let Subject { board, palette } = self;
        FrameRequest { board, camera, palette, style, limits: gpu.limits, splat_limit: None }.adaptive_level()
    }

    /// Draws a picture, and fails unless `way` drew it.
    fn drawn_by(&self, way: Way, screen: &mut Offscreen, camera: Camera, style: Style) -> Pixels {
        screen.renderer.ways.clear();
        let (pixels, _) = pollster::block_on(screen.render(&self.board, camera, &self.palette, style)).unwrap();
        // A wide picture has parts, and some may miss the board.
        let ways = &screen.renderer.ways;
        let no_other = ways.iter().all(|&drew| drew == way || drew == Way::Cleared);
        assert!(ways.contains(&way) && no_other, "{ways:?} instead of {way:?}, for {style:?} at {camera:?}");
        pixels
    }

    /// Draws a picture, and fails unless the way is the one that [`way_for`] gives for `style`.
    fn drawn(&self, screen: &mut Offscreen, camera: Camera, style: Style) -> Pixels {
        let way = way_for(&screen.renderer.gpu, style.draw.unwrap(), camera.scale);
        self.drawn_by(way, screen, camera, style)
    }

    fn assert_exact(&self, screen: &mut Offscreen, camera: Camera) {
        let expected = self.on_cpu(camera);
        for draw in DRAWS {
            assert!(self.drawn(screen, camera, asking_for(draw)) == expected, "{draw:?} at {camera:?}");
        }
    }

    fn assert_close(&self, screen: &mut Offscreen, camera: Camera, draws: &[Draw]) {
        let expected = self.on_cpu(camera);
        for &draw in draws {
            assert_close(&self.drawn(screen, camera, asking_for(draw)), &expected, camera, draw);
        }
    }

    /// The mean error of a picture against the CPU renderer's.
    fn error(&self, screen: &mut Offscreen, view: View, style: Style) -> f32 {
        let (pixels, _) = pollster::block_on(screen.render(&self.board, view, &self.palette, style)).unwrap();
        mean_error(&pixels, &cpu::render(&self.board, view, &self.palette), view.size())
    }
}

fn assert_close(pixels: &[u8], expected: &[u8], camera: Camera, draw: Draw) {
    let error = mean_error(pixels, expected, camera.size);
    assert!(error < GPU_TOLERANCE, "{draw:?} at {camera:?}: {error}");
}

/// The largest difference between two pictures' bytes.
fn largest_difference(a: &[u8], b: &[u8]) -> u8 {
    assert_eq!(a.len(), b.len());
    a.iter().zip(b).map(|(a, &b)| a.abs_diff(b)).max().unwrap()
}
