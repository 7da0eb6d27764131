//! Drawing a picture on the GPU.

use super::{Bands, Picture};
use crate::board::Board;
use crate::cli::args::ViewArgs;
use crate::cli::note;
use crate::gpu::{Gpu, Offscreen};
use crate::picture::Style;

pub fn open(view: &ViewArgs) -> anyhow::Result<Gpu> {
    pollster::block_on(Gpu::headless(&view.adapter))
}

pub fn open_hardware(view: &ViewArgs) -> Option<Gpu> {
    open(view).ok().filter(|gpu| !gpu.limits.software)
}

pub fn bands(gpu: &Gpu, board: &Board, picture: &Picture, view: &ViewArgs) -> Bands {
    let board = board.clone();
    let (mut screen, palette, style) =
        (Offscreen::new(gpu), picture.scene.palette(), Style { draw: view.draw, ..Style::default() });
    Box::new(picture.camera.bands(Offscreen::BAND_ROWS).map(move |band| {
        let warned = screen.fallback.is_some();
        let pixels = pollster::block_on(screen.render(&board, band, &palette, style));
        screen.fallback.iter().filter(|_| !warned).for_each(note);
        pixels
    }))
}
