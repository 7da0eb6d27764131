//! The hot parts, each as a job that `benches/` can repeat. This is no part of the library's API.

use std::hint::black_box;

use glam::{DVec2, UVec2};

use crate::board::Board;
use crate::engine::{Engine, Turns};
use crate::formats::csv;
use crate::game::{Color, Rules};
use crate::geometry::Lattice;
use crate::picture::{Camera, Palette, cpu};

/// A job, with its name and the number of pieces or pixels that it handles.
pub type HotPart = (&'static str, u64, Box<dyn FnMut()>);

const PIECES: u64 = 10_000_000;
const SCREEN: UVec2 = UVec2::new(1920, 1080);
const PIXELS: u64 = SCREEN.x as u64 * SCREEN.y as u64;

/// The engine on games that each lean on one of its paths, and its two sinks.
pub fn engine() -> Vec<HotPart> {
    let play = |name, rules: &str, pieces| -> HotPart {
        let rules: Rules = rules.parse().expect("the notation is valid");
        (name, pieces, Box::new(move || _ = black_box(Engine::new(rules.mechanics()).advance(pieces, &mut ()))))
    };
    let list = || {
        let mut engine = Engine::new(Rules::default().mechanics());
        let mut turns = Turns::of(&engine);
        let mut text = Vec::new();
        let _ = engine.advance(100_000, &mut turns);
        let _ = csv::write_rows(&mut text, std::iter::from_fn(|| turns.pop()));
        black_box(text);
    };
    vec![
        play("dense", "knight knight", PIECES),
        play("follow a leader", "camel zebra giraffe dromedary knight", PIECES),
        play("lock-step", "knight dabbaba wazir", PIECES),
        play("repeat a period", "4xnone", PIECES),
        play("riders", "queen:avoid=all", 5000),
        ("fill a board", PIECES, Box::new(|| _ = black_box(Board::played(&Rules::default(), PIECES)))),
        ("list as CSV", 100_000, Box::new(list)),
    ]
}

/// Each renderer, zoomed out and close up.
pub fn renderers() -> Vec<HotPart> {
    let board = Board::played(&Rules::default(), PIECES);
    let palette = Palette::new(&Rules::default(), Color::PAPER);
    let camera = |scale| Camera { center: DVec2::ZERO, scale, size: SCREEN, lattice: Lattice::Square };
    let on_cpu = |name, scale| -> HotPart {
        let board = board.clone();
        let palette = palette.clone();
        (name, PIXELS, Box::new(move || _ = black_box(cpu::render(&board, camera(scale), &palette))))
    };
    let parts = [on_cpu("cpu by player", 0.1), on_cpu("cpu by cell", 1.0)].into_iter();
    #[cfg(feature = "gpu")]
    let parts = {
        use crate::gpu::{Gpu, Offscreen};
        use crate::picture::{Draw, Style};
        let gpu = pollster::block_on(Gpu::headless(&Default::default())).expect("these benchmarks need an adapter");
        let methods = [
            ("gpu gather", Draw::Gather, 0.3, false),
            ("gpu build, shade and gather", Draw::Gather, 0.3, true),
            ("gpu splats", Draw::Splats, 32.0, false),
        ];
        parts.chain(methods.map(|(name, draw, scale, empties_caches)| -> HotPart {
            let mut screen = Offscreen::new(&gpu);
            let gpu = gpu.clone();
            let board = board.clone();
            let palette = palette.clone();
            let frame = move || {
                if empties_caches {
                    // Another board in between empties the caches.
                    screen.draw(&Board::played(&Rules::default(), 1), camera(scale), &palette, Style::default());
                }
                let style = Style { draw: Some(draw), figures: true, ..Style::default() };
                screen.draw(&board, camera(scale), &palette, style);
                gpu.finish().expect("the frame is valid");
            };
            (name, PIXELS, Box::new(frame))
        }))
    };
    parts.collect()
}
