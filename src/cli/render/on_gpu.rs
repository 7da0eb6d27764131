//! Drawing a picture on the GPU. If the device fails, a new one goes on, and in the end the CPU.

use crate::board::Board;
use crate::cli::gpu_args::DrawArgs;
use crate::cli::print::note;
use crate::export::FramedView;
use crate::gpu::{Gpu, Offscreen, Recovery, discard, guarded};
use crate::picture::{AdapterChoice, Palette, Pixels, Style, View, cpu};

pub fn open(args: &DrawArgs) -> anyhow::Result<Gpu> {
    open_adapter(&args.adapter.choice())
}

pub fn open_hardware(args: &DrawArgs) -> Option<Gpu> {
    open(args).ok().filter(|gpu| !gpu.limits.is_software())
}

fn open_adapter(choice: &AdapterChoice) -> anyhow::Result<Gpu> {
    guarded(|| pollster::block_on(Gpu::headless(choice)))
}

/// Draws a view from the top down, in bands of whole rows.
pub fn bands(gpu: Gpu, board: &Board, view: &FramedView, args: &DrawArgs) -> impl Iterator<Item = Pixels> + use<> {
    let mut renderer = BandRenderer {
        board: board.clone(),
        palette: view.scene.palette(),
        style: Style { draw: args.draw, ..Style::default() },
        has_warned: false,
        recovery: Recovery::new(args.adapter.choice()),
        device: Some(Device { gpu, screen: None }),
    };
    view.view().bands(Offscreen::BAND_ROWS).map(move |band| renderer.render(band))
}

struct BandRenderer {
    board: Board,
    palette: Palette,
    style: Style,
    /// Whether the user has been told that the style cannot be had.
    has_warned: bool,
    recovery: Recovery,
    /// The device that draws, until it has been given up.
    device: Option<Device>,
}

struct Device {
    gpu: Gpu,
    /// The target, which is made with the first band so that a failure is caught.
    screen: Option<Offscreen>,
}

impl BandRenderer {
    fn render(&mut self, band: View) -> Pixels {
        while let Some(Device { gpu, screen }) = &mut self.device {
            let drawn = guarded(|| {
                let screen = screen.get_or_insert_with(|| Offscreen::new(gpu));
                pollster::block_on(screen.render(&self.board, band, &self.palette, self.style))
            });
            let fault = match drawn {
                Ok((pixels, fallback)) => {
                    if let Some(warning) = fallback.filter(|_| !self.has_warned) {
                        note(warning);
                        self.has_warned = true;
                    }
                    return pixels;
                }
                Err(fault) => fault,
            };
            log::warn!("{fault:#}");
            let name = gpu.name();
            let is_worth_retrying = self.recovery.try_again(gpu);
            discard(self.device.take());
            if is_worth_retrying {
                self.device = open_adapter(&self.recovery.choice).ok().map(|gpu| Device { gpu, screen: None });
            }
            let successor = if self.device.is_some() { "a new device" } else { "the CPU" };
            note(format_args!("note: {name} has failed, so {successor} draws the rest"));
        }
        cpu::render(&self.board, band, &self.palette)
    }
}

impl Drop for BandRenderer {
    fn drop(&mut self) {
        discard(self.device.take());
    }
}
