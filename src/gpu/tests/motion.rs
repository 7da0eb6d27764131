//! The frames of a moving view, which build on those before them.

use super::*;
use crate::game::Goal;
use crate::picture::Look;
use crate::picture::compare::largest_error;
use crate::simulation::{Control, Simulation};

const SIZE: (u32, u32) = (200, 140);

#[test]
fn soak_after_any_zooms_pans_and_growth_a_final_frame_is_that_of_a_single_picture() {
    on_each_device(|mut gpu| {
        for (class, look) in [(AdapterClass::Software, Look::Vivid), (AdapterClass::Discrete, Look::Mix)] {
            gpu.limits.class = class;
            let (mut moving, mut single) = (Offscreen::adaptive(&gpu), Offscreen::new(&gpu));
            let mut rng = fastrand::Rng::with_seed(3);
            let mut game = Simulation::new(&LOPSIDED.parse().unwrap(), Control::new().laws(false));
            let mut subject = Subject::played(LOPSIDED, 0);
            subject.palette.look = look;
            let style = Style { draw: (class == AdapterClass::Discrete).then_some(Draw::Gather), ..Style::default() };
            let mut camera = camera((0.0, 0.0), 0.3, SIZE);
            let mut provisional = 0;
            for step in 0..40 {
                subject.board = game.board_at(Goal::Pieces(400_000 + step / 2 * 20_000)).unwrap();
                camera.scale *= if step % 20 < 10 { 1.25 } else { 0.78 };
                camera.center += glam::dvec2(rng.f64() - 0.4, rng.f64() - 0.5) * 60.0 / camera.scale;
                let drawn = moving.refresh(&subject.board, camera, &subject.palette, style);
                provisional += usize::from(drawn.is_provisional);
                // Another game in between empties the mosaics.
                single.draw(&Board::new(game.rules().mechanics()), camera, &subject.palette, style);
                single.draw(&subject.board, camera, &subject.palette, style);
                let [pixels, expected] = [&moving, &single].map(|screen| pollster::block_on(screen.pixels()).unwrap());
                let error = mean_error(&pixels, &expected, camera.size);
                let is_right = match drawn.way {
                    _ if drawn.is_provisional => error < 0.04,
                    // Splats are added up in half floats.
                    Way::Splats(_) => largest_error(&pixels, &expected) < 0.02,
                    _ => pixels == expected,
                };
                assert!(is_right, "step {step}, {drawn:?}: {error}");
            }
            assert!((2..30).contains(&provisional), "{provisional}");
        }
    });
}

#[test]
fn a_view_that_leaves_its_mosaic_takes_its_blocks_along() {
    let subject = Subject::played(LOPSIDED, 1_000_000);
    // Each view shares cells with the one before, and the last is further from the first than a mosaic reaches.
    let cameras = (-4..=4).map(|step| camera((f64::from(step) * 110.0, f64::from(step) * 70.0), 1.0, (201, 141)));
    let views: Vec<_> = cameras.map(|camera| (camera, subject.on_cpu(camera))).collect();
    on_each_screen(|screen| {
        for (camera, expected) in &views {
            assert!(subject.drawn(screen, *camera, asking_for(Draw::Gather)) == *expected, "{camera:?}");
        }
    });
}

#[test]
fn a_view_at_rest_and_a_rendered_picture_become_exact() {
    let subject = Subject::played(LOPSIDED, 400_000);
    let [before, after] = [0.4, 1.0].map(|scale| camera((0.0, 0.0), scale, (301, 601)));
    let expected = subject.on_cpu(after);
    on_each_device(|gpu| {
        let mut screen = Offscreen::adaptive(&gpu);
        let mut refresh = |camera| screen.refresh(&subject.board, camera, &subject.palette, Style::default());
        assert!(!refresh(before).is_provisional && refresh(after).is_provisional);
        assert!((0..5).any(|_| !refresh(after).is_provisional));
        assert!(pollster::block_on(screen.pixels()).unwrap() == expected);

        let mut screen = Offscreen::adaptive(&gpu);
        screen.draw(&subject.board, before, &subject.palette, Style::default());
        assert!(subject.drawn_by(Way::Gather(ShadedBy::Cpu), &mut screen, after, Style::default()) == expected);
    });
}

#[test]
fn timestamps_take_a_card_that_cannot_keep_up_with_its_display_from_splats_to_gathering() {
    // The limit never falls below 200,000 splats.
    let subject = Subject::played(LOPSIDED, 210_000);
    let camera = camera((0.0, 0.0), 1.0, (460, 460));
    on_each_device(|mut gpu| {
        let has_timestamps = gpu.device.features().contains(wgpu::Features::TIMESTAMP_QUERY);
        gpu.limits.class = AdapterClass::Discrete;
        // No adapter keeps up with the first display, and any does with the second.
        for (refresh_ms, is_too_slow) in [(1e-6, true), (1e9, false)] {
            let mut screen = Offscreen::adaptive(&gpu);
            screen.renderer.set_refresh_ms(refresh_ms);
            let is_splatted = [(); 5].map(|()| {
                let drawn = screen.draw(&subject.board, camera, &subject.palette, Style::default());
                gpu.finish().unwrap();
                drawn.splats.is_some()
            });
            let [at_first, later] = [true, !(is_too_slow && has_timestamps)].map(|splats| splats && gpu.limits.compute);
            assert_eq!(is_splatted, [at_first, at_first, at_first, later, later]);
        }
    });
}
