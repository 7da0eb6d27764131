//! The list of splats: how many splats it has, and when it is made anew.

use super::pictures::far_from_the_center;
use super::*;

fn on_each_computing_device(test: impl Fn(Gpu)) {
    on_each_device(|gpu| {
        if gpu.limits.compute {
            test(gpu);
        }
    });
}

fn lists_filled(screen: &Offscreen) -> usize {
    screen.renderer.compute.as_ref().unwrap().splats.lists_filled
}

fn splats_in(subject: &Subject, screen: &mut Offscreen, camera: Camera, draw: Draw) -> u64 {
    let drawn = screen.draw(&subject.board, camera, &subject.palette, asking_for(draw));
    screen.renderer.gpu.finish().unwrap();
    drawn.splats.unwrap().get().unwrap()
}

#[test]
fn there_is_one_for_each_piece_or_each_block_with_a_piece_in_one_list_or_several() {
    on_each_computing_device(|mut gpu| {
        for (buffer_bytes, has_several) in [(gpu.limits.buffer_bytes, false), (1 << 20, true)] {
            gpu.limits.buffer_bytes = buffer_bytes;
            for draw in [Draw::Splats, Draw::EveryPiece] {
                let screen = &mut Offscreen::new(&gpu);
                let subject = Subject::played(LOPSIDED, 150_001);
                assert_eq!(splats_in(&subject, screen, camera((0.0, 0.0), 1.0, (901, 901)), draw), 150_001);
                assert_eq!(lists_filled(screen) > 1, has_several);
            }
        }
        // Cells -50 to 50 lie in the blocks -13 to 12 of four cells.
        let solid = Subject::played("none", 101 * 101);
        let zoomed_out = camera((0.0, 0.0), 0.25, (200, 200));
        assert_eq!(splats_in(&solid, &mut Offscreen::new(&gpu), zoomed_out, Draw::Splats), 26 * 26);
    });
}

#[test]
fn a_camera_that_moves_a_little_keeps_the_list_and_one_that_moves_far_does_not() {
    on_each_computing_device(|gpu| {
        let subject = Subject::played(LOPSIDED, 200_000);
        for draw in [Draw::Splats, Draw::EveryPiece] {
            let screen = &mut Offscreen::new(&gpu);
            // The last list would hold the view, but also far too much beyond it.
            for (x, scale, lists) in [(0.0, 1.0, 1), (3.0, 1.0, 1), (-6.0, 1.0, 1), (40.0, 1.0, 2), (40.0, 3.0, 3)] {
                let camera = camera((x, 0.0), scale, (135, 135));
                assert!(subject.drawn(screen, camera, asking_for(draw)) == subject.on_cpu(camera), "{draw:?} at {x}");
                assert_eq!(lists_filled(screen), lists, "{draw:?} at {x}, {scale}");
            }
        }
    });
}

#[test]
fn the_lists_stay_within_half_of_the_memory_while_the_camera_pans() {
    let subject = Subject::played("none", 1201 * 1201);
    on_each_computing_device(|mut gpu| {
        gpu.limits.memory = 4 << 20;
        gpu.limits.buffer_bytes = 1 << 20;
        let screen = &mut Offscreen::new(&gpu);
        for step in 0..4 {
            let camera = camera((f64::from(step) * 70.0, f64::from(step) * 50.0), 0.5, (200, 200));
            assert!(splats_in(&subject, screen, camera, Draw::EveryPiece) >= 400 * 400);
            let sums = 200 * 200 * 8;
            assert!(screen.renderer.compute.as_ref().unwrap().splats.memory() <= (2 << 20) + sums, "step {step}");
        }
    });
}

#[test]
fn every_piece_is_drawn_of_a_view_that_is_wider_than_a_list_s_coordinates() {
    let subject = far_from_the_center();
    on_each_computing_device(|gpu| {
        if gpu.limits.float32_blending {
            let camera = camera((1_930_000.0, 1_000_400.0), 0.01, (1800, 12));
            let pixels = subject.drawn(&mut Offscreen::new(&gpu), camera, asking_for(Draw::EveryPiece));
            assert!(largest_difference(&pixels, &subject.on_cpu(camera)) <= 2);
        }
    });
}

#[test]
fn soak_passes_that_are_split_for_a_tile_based_gpu_give_the_same_picture_and_keep_their_lists() {
    // A sparse board has few splats to draw, though the view might hold over a million.
    let subject = Subject::played("knight:avoid=all", 1_100_000);
    let cameras = [0.0, 2.0].map(|x| camera((x + 100.0, 200.0), 1.0, (1101, 1001)));
    on_each_computing_device(|mut gpu| {
        for draw in [Draw::Splats, Draw::EveryPiece] {
            let [whole, split] = [AdapterClass::Discrete, AdapterClass::Integrated].map(|class| {
                gpu.limits.class = class;
                let screen = &mut Offscreen::new(&gpu);
                cameras.map(|camera| (subject.drawn(screen, camera, asking_for(draw)), lists_filled(screen)))
            });
            let lists = [&whole, &split].map(|frames| [frames[0].1, frames[1].1]);
            assert!(lists[0] == [1, 1] && lists[1][0] > 1 && lists[1][1] == lists[1][0], "{draw:?}: {lists:?}");
            for ((camera, whole), split) in cameras.into_iter().zip(whole).zip(split) {
                assert!(split.0 == whole.0 && split.0 == subject.on_cpu(camera), "{draw:?}");
            }
        }
    });
}
