//! What the renderer keeps from one frame to the next.

use super::*;
use crate::board::Builder;
use crate::engine::Engine;
use crate::explorer::{Command, Explorer, Navigation};
use crate::formats::scene::Scene;
use crate::game::{Color, Goal, Rules, random};

#[test]
fn soak_the_cache_follows_a_growing_board_a_moving_camera_and_new_colors() {
    on_each_device(|gpu| {
        let screen = &mut Offscreen::new(&gpu);
        let mut zoomed_out = [(); 3].map(|()| Offscreen::new(&gpu));
        let rules: Rules = LOPSIDED.parse().unwrap();
        let mut engine = Engine::new(rules.mechanics());
        let mut builder = Builder::new(rules.mechanics());
        let mut subject = Subject::played(LOPSIDED, 0);
        for (step, pieces) in [1, 10, 5000, 3, 100_000, 1000, 0, 0, 0].into_iter().enumerate() {
            engine.advance(pieces, &mut builder).unwrap();
            subject.board = builder.board().clone();
            if step == 7 {
                subject.palette.players[1].color = Color::hex(0x00ff00);
            }
            subject.assert_exact(screen, camera((step as f64 * 9.0, 0.0), 1.0, (301, 401)));
            // A new scale empties the mosaic, so one renderer is fresh for all three.
            let fresh = &mut Offscreen::new(&gpu);
            for (screen, scale) in zoomed_out.iter_mut().zip([0.2, 0.02, 0.002]) {
                let camera = camera((0.0, 0.0), scale, (150, 150));
                let expected = subject.drawn(fresh, camera, asking_for(Draw::Gather));
                assert!(subject.drawn(screen, camera, asking_for(Draw::Gather)) == expected, "step {step} at {scale}");
            }
        }
    });
}

#[test]
fn a_still_picture_is_drawn_once_and_any_change_draws_it_again() {
    on_each_screen(|screen| {
        let mut subject = Subject::played(LOPSIDED, 1000);
        let mut camera = camera((0.0, 0.0), 1.0, (41, 41));
        let mut style = Style::default();
        for change in 0..5 {
            match change {
                1 => camera.center.x += 1.0,
                2 => subject.palette.background = Color::hex(0x123456),
                3 => subject.board = Subject::played(LOPSIDED, 1001).board,
                4 => style = asking_for(Draw::Splats),
                _ => {}
            }
            (0..3).for_each(|_| _ = screen.refresh(&subject.board, camera, &subject.palette, style));
            assert_eq!(screen.renderer.ways.len(), change + 1);
            assert!(pollster::block_on(screen.pixels()).unwrap() == subject.on_cpu(camera));
        }
    });
}

#[test]
fn with_a_tiny_budget_evicted_tiles_come_back_exactly() {
    on_each_device(|mut gpu| {
        // Room for 59 of the board's 200 tiles, and for two tiles' splats at a time.
        gpu.limits.memory = 4 << 20;
        gpu.limits.buffer_bytes = 1 << 20;
        let screen = &mut Offscreen::new(&gpu);
        let subject = Subject::played("knight zebra", 11_000_000);
        for x in [-1500.0, 1500.0, 1400.0, 0.0, -1500.0] {
            subject.assert_exact(screen, camera((x, -x), 1.0, (601, 301)));
        }
        let whole_board = camera((0.0, 0.0), 0.1, (340, 340));
        let expected = subject.on_cpu(whole_board);
        for draw in DRAWS {
            let is_splatted = draw == Draw::Splats && gpu.limits.compute;
            let way = if is_splatted { Way::Splats(ShadedBy::Cpu) } else { Way::Gather(ShadedBy::Cpu) };
            let pixels = subject.drawn_by(way, screen, whole_board, asking_for(draw));
            assert_close(&pixels, &expected, whole_board, draw);
        }
        let sums = 601 * 340 * 16;
        assert!(screen.renderer.memory() <= gpu.limits.memory + sums, "{}", screen.renderer.memory());
    });
}

fn random_command(rng: &mut fastrand::Rng) -> Command {
    let players = rng.usize(1..6);
    let commands = [
        Command::Edit(random::rules(rng, players, 4)),
        Command::Edit(random::rules(rng, players, 2)),
        Command::Undo,
        Command::Seek(rng.u64(..2) * 40_000),
        Command::Step(rng.u64(..30_000)),
        Navigation::Zoom { factor: 30f64.powf(rng.f64() - 0.5), anchor: (rng.f64() * 99.0, 40.0).into() }.into(),
        Navigation::Center.into(),
        Command::Resize((rng.u32(..300), rng.u32(..300)).into()),
        Command::SetDraw(rng.choice(DRAWS).filter(|_| rng.bool())),
    ];
    rng.choice(commands).unwrap()
}

#[test]
fn soak_random_commands_hold_no_more_memory_and_end_as_a_fresh_game() {
    on_each_device(|mut gpu| {
        // A cache fills up before it stops growing, and this one is soon full.
        gpu.limits.buffer_bytes = gpu.limits.buffer_bytes.min(1 << 20);
        let mut screen = Offscreen::new(&gpu);
        let mut explorer = Explorer::paused("knight knight", 0);
        // The same commands each round, so that whatever a round adds has leaked.
        let mut round = || {
            let mut rng = fastrand::Rng::with_seed(9);
            explorer.apply(Command::Open(Scene { goal: Some(Goal::Pieces(1000)), ..Rules::default().into() }));
            explorer.apply(Command::Resize((200, 200).into()));
            for _ in 0..70 {
                explorer.apply(random_command(&mut rng));
                explorer.settle();
                screen.draw(&explorer.shown().board, explorer.camera(), &explorer.palette(), explorer.style());
                gpu.finish().unwrap();
            }
            let fresh = Subject::played(&explorer.rules().to_string(), explorer.pieces());
            let shown = Subject { board: explorer.shown().board.clone(), palette: fresh.palette };
            shown.board.assert_same_pieces(&fresh.board);
            let camera = camera((0.0, 0.0), 1.0, (201, 201));
            let expected = shown.on_cpu(camera);
            // The mosaic may be left from the soak, whoever shaded it there.
            let drawn = screen.draw(&shown.board, camera, &shown.palette, asking_for(Draw::Gather));
            assert!(matches!(drawn.way, Way::Gather(_)));
            assert!(pollster::block_on(screen.pixels()).unwrap() == expected);
            let drawn = screen.draw(&shown.board, camera, &shown.palette, asking_for(Draw::Splats));
            assert_eq!(matches!(drawn.way, Way::Splats(_)), gpu.limits.compute);
            assert!(pollster::block_on(screen.pixels()).unwrap() == expected);
            assert!(shown.drawn(&mut screen, camera, asking_for(Draw::EveryPiece)) == expected);
            screen.renderer.memory()
        };
        let held = [round(), round(), round()];
        assert!(held[2] <= held[1], "{held:?}");
    });
}
