//! What frames are planned to do. These tests need no device.

use itertools::Itertools;

use super::*;
use crate::game::Goal;
use crate::gpu::limits::AdapterClass::{Discrete, Integrated, Software};
use crate::gpu::limits::DeviceLimits;
use crate::gpu::mosaic_plan::HeldMosaics;
use crate::gpu::pipeline::PassKind;
use crate::gpu::plan::Plan;
use crate::gpu::splat_limit::SplatLimit;
use crate::gpu::splat_plan::{ListContents, Listing};
use crate::law::tests::proved_game;

const HD: (u32, u32) = (1920, 1080);
const UHD: (u32, u32) = (3840, 2160);

/// Plans the frames of a moving view, each after what the last would have left on a device.
struct Planner {
    limits: DeviceLimits,
    mosaics: HeldMosaics,
    lists: Option<ListContents>,
}

impl Planner {
    fn new(class: AdapterClass) -> Planner {
        let (memory, buffer_bytes) = (512 << 20, 128 << 20);
        let limits =
            DeviceLimits { class, memory, buffer_bytes, texture_side: 16_384, compute: true, float32_blending: true };
        Planner { limits, mosaics: HeldMosaics::default(), lists: None }
    }

    /// Plans a frame of a board that is wider than any view here.
    fn plan(&mut self, camera: Camera, draw: Option<Draw>) -> Plan {
        static SUBJECT: LazyLock<Subject> = LazyLock::new(|| {
            let board = proved_game("ferz zebra").board(Goal::Pieces(100_000_000_000)).unwrap();
            Subject { board, ..Subject::played("ferz zebra", 0) }
        });
        let request = FrameRequest {
            board: &SUBJECT.board,
            camera,
            palette: &SUBJECT.palette,
            style: Style { draw, figures: true, ..Style::default() },
            limits: self.limits,
            splat_limit: Some(SplatLimit::new(self.limits.class).splats),
        };
        let plan = Plan::new(&request, &self.mosaics, self.lists.as_ref());
        plan.updates.iter().for_each(|update| self.mosaics.record(update));
        let kept = plan.splats.as_ref().filter(|splats| splats.listing != Listing::Stream);
        self.lists = kept.map(|splats| splats.lists.clone());
        if let Some(drawn) = plan.updates.last() {
            assert!(drawn.contents.shaded.holds(request.blocks(plan.params.level)), "{camera:?}");
        }
        plan
    }
}

fn new_blocks(plan: &Plan) -> u64 {
    plan.updates.iter().map(|update| update.new_area()).sum()
}

#[test]
fn auto_follows_the_adapter_s_class_and_the_number_of_splats() {
    let cases = [
        (Discrete, HD, 0.51, Way::Splats(ShadedBy::Device)),
        (Discrete, UHD, 0.9, Way::Splats(ShadedBy::Device)),
        (Discrete, UHD, 0.51, Way::Gather(ShadedBy::Device)),
        // The view has more tiles than the device holds.
        (Discrete, HD, 0.02, Way::Splats(ShadedBy::Cpu)),
        (Integrated, HD, 1.1, Way::Splats(ShadedBy::Device)),
        (Integrated, HD, 0.51, Way::Gather(ShadedBy::Device)),
        (Software, HD, 32.0, Way::Splats(ShadedBy::Cpu)),
        (Software, HD, 4.0, Way::Gather(ShadedBy::Cpu)),
    ];
    for (class, size, scale, way) in cases {
        let plan = Planner::new(class).plan(camera((0.0, 0.0), scale, size), None);
        assert_eq!(plan.way, way, "{class:?} at {scale} in {size:?}");
    }
}

#[test]
fn a_gpu_that_may_be_tile_based_gets_at_most_a_million_triangles_in_a_pass() {
    for (draw, scale, triangles) in [(Draw::Splats, 0.9, 1), (Draw::Splats, 3.1, 2), (Draw::EveryPiece, 2.0, 1)] {
        let camera = camera((0.0, 0.0), scale, UHD);
        let [whole, split] =
            [Discrete, Integrated].map(|class| Planner::new(class).plan(camera, Some(draw)).splats.unwrap().lists);
        assert_eq!(whole.parts, [split.blocks]);
        assert!(split.parts.iter().all(|part| part.area() * triangles <= 1 << 20), "{draw:?} at {scale}");
        assert!(split.parts.iter().array_combinations().all(|[&a, &b]| a.intersection(b).area() == 0));
        assert_eq!(split.parts.iter().map(|part| part.area()).sum::<u64>(), split.blocks.area());
    }
}

#[test]
fn at_4k_the_splats_take_several_lists_which_a_pan_keeps() {
    let mut planner = Planner::new(Discrete);
    let [first, panned] = [0.0, 50.0].map(|x| planner.plan(camera((x, 0.0), 0.56, UHD), Some(Draw::Splats)));
    assert_eq!(new_blocks(&panned), 0);
    let [first, panned] = [first, panned].map(|plan| plan.splats.unwrap());
    assert_eq!((first.listing, first.lists.parts.len(), panned.listing), (Listing::Keep, 2, Listing::Reuse));
}

#[test]
fn only_pieces_with_figures_are_drawn_without_sums() {
    for (scale, kind) in [(2.0, PassKind::SplatTriangles), (13.0, PassKind::SplatQuads), (15.0, PassKind::SplatFigures)]
    {
        let splats = Planner::new(Discrete).plan(camera((0.0, 0.0), scale, HD), None).splats.unwrap();
        assert!(splats.kind == kind && splats.sums.is_none() == (scale > 14.0), "{scale}");
    }
}

#[test]
fn no_frame_of_a_zoom_or_a_pan_shades_a_whole_level() {
    // A level has up to 8.3 million blocks in view.
    for (factor, pan, most_blocks) in [(1.02, 0.0, 1.1e6), (1.3, 0.0, 1.1e6), (0.97, 0.0, 2.2e6), (1.0, 20.0, 6e5)] {
        let mut planner = Planner::new(Discrete);
        let mut camera = camera((0.0, 0.0), if factor < 1.0 { 1.0 } else { 0.13 }, HD);
        assert!(!planner.plan(camera, None).is_provisional);
        let (mut levels, mut largest) = (Vec::new(), 0);
        while (0.1..=1.9).contains(&camera.scale) && camera.center.x < 30_000.0 {
            camera.scale *= factor;
            camera.center.x += pan / camera.scale;
            let plan = planner.plan(camera, None);
            largest = largest.max(new_blocks(&plan));
            assert!(pan == 0.0 || !plan.is_provisional);
            levels.push(plan.params.level);
        }
        assert!(largest as f64 <= most_blocks, "{largest} blocks in a frame of a zoom by {factor}");
        assert!(levels.iter().dedup().count() >= if pan == 0.0 { 3 } else { 1 }, "{levels:?}");
    }
}

#[test]
fn a_close_up_that_circles_keeps_its_mosaic() {
    let mut planner = Planner::new(Discrete);
    let corners = [(150.0, 0.0), (0.0, 150.0), (-150.0, 0.0), (0.0, -150.0)];
    let sources = corners.map(|center| planner.plan(camera(center, 32.0, HD), None).updates[0].source);
    assert_eq!(sources, [None, Some(0), Some(0), Some(0)]);
}

#[test]
fn a_view_at_rest_soon_gets_its_own_level_and_the_way_back_is_free() {
    let mut planner = Planner::new(Discrete);
    let [coarse, fine] = [0.49, 0.51].map(|scale| camera((0.0, 0.0), scale, HD));
    assert_eq!(planner.plan(coarse, None).params.level, 1);
    let frames = [(); 16].map(|()| planner.plan(fine, None));
    assert!(frames.iter().all(|plan| plan.is_provisional == (plan.params.level == 1)));
    assert!(frames[3].is_provisional && !frames[15].is_provisional);
    let back = planner.plan(coarse, None);
    assert!(!back.is_provisional && new_blocks(&back) == 0);
}

#[test]
fn the_limit_becomes_what_half_of_a_refresh_interval_holds() {
    for (refresh_ms, splats_per_ms, expected) in [(16.0, 1e5, 800_000), (4.0, 1e5, 200_000), (16.0, 1e6, 8_000_000)] {
        let mut limit = SplatLimit::new(Integrated);
        limit.refresh_ms = refresh_ms;
        (0..3).for_each(|_| limit.record(2_000_000, 2e6 / splats_per_ms));
        assert_eq!(limit.splats, expected);
    }
}

#[test]
fn the_limit_recovers_after_a_very_slow_spell() {
    let mut limit = SplatLimit::new(Discrete);
    limit.refresh_ms = 16.0;
    (0..3).for_each(|_| limit.record(1_000_000, 5000.0));
    assert_eq!(limit.splats, 200_000);
    limit.record(100_000, 0.125);
    assert_eq!(limit.splats, 6_400_000);
}

#[test]
fn stalls_close_ups_and_zero_timestamps_do_not_lower_the_limit() {
    let stalls = [(8_000_000, 900.0), (8_000_000, 50.0), (8_000_000, 4.0)];
    let stalls_between_close_ups = [(1_000_000, 50.0), (2000, 0.3), (2000, 0.3)];
    for frames in [stalls, stalls_between_close_ups, [(2000, 0.3); 3], [(2000, 30.0); 3], [(8_000_000, 0.0); 3]] {
        let mut limit = SplatLimit::new(Discrete);
        for (splats, ms) in frames.repeat(3) {
            limit.record(splats, ms);
            assert!((16_000_000..17_000_000).contains(&limit.splats), "{frames:?}");
        }
    }
}
