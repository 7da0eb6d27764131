//! Flights, momentum, Back and Forward, and the way out of a field.

use glam::{DVec2, I64Vec2, UVec2};

use super::*;
use crate::geometry::CellOrder;
use crate::picture::{Camera, View};

impl Explorer {
    /// Moves the view until it rests, and returns its camera.
    fn travel(&mut self, navigation: Navigation) -> Camera {
        self.finish(navigation).camera()
    }

    /// Puts the camera somewhere at once.
    pub fn look_at(&mut self, center: DVec2, scale: f64) -> Camera {
        self.apply(Navigation::Zoom { factor: scale / self.camera().scale, anchor: DVec2::ZERO }.into());
        self.travel(Navigation::MoveTo(center))
    }
}

fn on_board(cell_order: CellOrder, pieces: u64) -> Explorer {
    let mut explorer = Explorer::paused("wazir wazir wazir", pieces);
    assert_eq!(explorer.finish(Command::SetBoard(cell_order)).shown().board.cell_order(), cell_order);
    explorer
}

#[test]
fn on_any_flight_the_start_or_the_goal_is_in_view_in_every_frame() {
    let mut rng = fastrand::Rng::with_seed(3);
    for cell_order in CellOrder::ALL {
        let mut explorer = on_board(cell_order, 20_000);
        for _ in 0..40 {
            explorer.apply(Command::Resize(UVec2::new(rng.u32(20..2000), rng.u32(20..2000))));
            let mut point = || DVec2::from_angle(rng.f64() * 7.0) * 10f64.powf(rng.f64() * 8.5);
            let (start, elsewhere) = (point(), point());
            let start = explorer.look_at(start, 10f64.powf(rng.f64() * 4.0 - 1.5)).center;
            let cell = 10f64.powf(rng.f64() * 17.0) as u64;
            let (fit, center, frontier) = (Navigation::Fit, Navigation::Center, Navigation::GoToFrontier);
            let flights =
                [fit, center, frontier, Navigation::GoTo(cell), Navigation::FlyTo(elsewhere), Navigation::Back];
            let flight = rng.choice(flights).unwrap();

            explorer.apply(flight.into());
            let mut frames = Vec::new();
            while explorer.is_active() {
                explorer.tick(explorer.now + 0.002 + rng.f64() * 0.05);
                frames.push(explorer.camera());
            }
            let goal = explorer.camera().center;
            assert!((5..200).contains(&frames.len()), "{flight:?} takes {} frames", frames.len());
            assert!(frames.iter().all(|camera| camera.shows(start) || camera.shows(goal)), "{flight:?} from {start}");
        }
    }
}

#[test]
fn center_view_keeps_an_end_in_view_while_the_board_grows() {
    for cell_order in CellOrder::ALL {
        let mut explorer = on_board(cell_order, 1000);
        let start = explorer.look_at(DVec2::new(4090.0, 2915.0), 60.0).center;
        explorer.apply(Navigation::Center.into());
        for _ in 0..150 {
            explorer.apply(Command::Step(explorer.pieces() / 30));
            explorer.frames(1);
            let middle = explorer.shown().board.census().bounds().middle();
            assert!(explorer.camera().shows(start) || explorer.camera().shows(middle), "{cell_order:?}");
        }
        assert!(explorer.shows_whole_board() && !explorer.is_flying());
    }
}

#[test]
fn a_fitted_board_is_fitted_again_in_a_picture_of_another_size() {
    let mut explorer = Explorer::paused("knight knight", 5000);
    let fitted = explorer.travel(Navigation::Fit);
    for (size, factor) in [(fitted.size / 2, 0.5), (fitted.size, 1.0)] {
        explorer.apply(Command::Resize(size));
        assert_eq!(explorer.camera().scale, fitted.scale * factor);
    }
}

#[test]
fn a_drag_coasts_to_a_halt_unless_a_press_stops_it_first() {
    let mut explorer = Explorer::paused("knight knight", 1000);
    let start = explorer.look_at(DVec2::ZERO, 10.0);
    let coast = Navigation::Coast(DVec2::new(800.0, 0.0));
    let end = explorer.travel(coast);
    assert!(end.center.distance(DVec2::new(-20.0, 0.0)) < 1e-6 && end.scale == start.scale);

    for motion in [coast, Navigation::GoTo(1_000_000)] {
        explorer.apply(motion.into());
        explorer.frames(10);
        let midway = explorer.camera();
        assert!(explorer.is_active() && midway != end);
        assert_eq!(explorer.travel(Navigation::Stop), midway);
    }
}

#[test]
fn smooth_zooms_add_up_and_keep_their_anchor() {
    let mut explorer = Explorer::paused("knight knight", 100_000);
    let (start, anchor) = (explorer.camera(), DVec2::new(100.0, 600.0));
    let zoom = Navigation::ZoomSmoothly { factor: 2.0, anchor };
    explorer.apply(zoom.into());
    explorer.frames(2);
    assert!((1.1..1.5).contains(&(explorer.camera().scale / start.scale)));
    let end = explorer.travel(zoom);
    assert!((end.scale / start.scale - 4.0).abs() < 1e-9);
    assert!(end.point_at(anchor).distance(start.point_at(anchor)) < 1e-9);
}

#[test]
fn back_and_forward_step_through_flights_and_whole_gestures() {
    let mut explorer = Explorer::paused("knight knight", 1000);
    assert!(!explorer.can_go_back() && !explorer.can_go_forward());
    let mut views = vec![explorer.camera(), explorer.travel(Navigation::GoTo(500))];
    for _ in 0..2 {
        for _ in 0..30 {
            explorer.travel(Navigation::Zoom { factor: 0.98, anchor: DVec2::ZERO });
        }
        views.push(explorer.travel(Navigation::Coast(DVec2::splat(300.0))));
        explorer.frames(70);
    }
    explorer.travel(Navigation::Fit);
    views.push(explorer.travel(Navigation::Fit));

    for &view in views.iter().rev().skip(1) {
        assert_eq!(explorer.travel(Navigation::Back), view);
    }
    assert!(!explorer.can_go_back());
    for &view in &views[1..] {
        assert_eq!(explorer.travel(Navigation::Forward), view);
    }

    // A second Back does not wait for the first to arrive, and a new view ends the way forward.
    explorer.apply(Navigation::Back.into());
    explorer.frames(3);
    assert_eq!(explorer.travel(Navigation::Back), views[2]);
    explorer.travel(Navigation::Pan(DVec2::X));
    assert!(!explorer.can_go_forward());
}

#[test]
fn the_frontier_is_where_the_next_piece_goes() {
    for pieces in [0, 1, 5001, 5002] {
        let mut explorer = Explorer::paused("knight king zebra", pieces);
        let at = explorer.travel(Navigation::GoToFrontier).center.as_i64vec2();
        let board = &explorer.finish(Command::Step(1)).shown().board;
        assert_eq!(board.turn(board.cell_order().cell_at(at).unwrap()), Some(pieces + 1));
    }
}

#[test]
fn each_wall_is_shown_between_its_two_sectors_on_a_board_that_reaches_it() {
    for rules in ["ferz zebra", "king king --board hex", "knight knight --board diamond", "3xknight --board quadrant"] {
        let mut explorer = Explorer::with_law(rules, 10);
        let law = explorer.law().unwrap().clone();
        let mut angles = Vec::new();
        for (number, wall) in law.walls().enumerate() {
            let camera = explorer.travel(Navigation::GoToWall(number));
            let census = explorer.shown().board.census();
            let ring = census.cell_order().ring_of(camera.center.as_i64vec2());
            assert!(ring > law.formula().from_ring && ring < census.cell_order().radius_within(census.settled()));
            assert!(wall.ends_on(ring as f64).into_iter().all(|end| camera.shows(end)), "{rules}");
            angles.push(camera.center.to_angle());
        }
        let turned = angles.iter().map(|angle| (angle - angles[0]).rem_euclid(std::f64::consts::TAU));
        assert!(!angles.is_empty() && turned.is_sorted(), "{rules}");
        assert_eq!(explorer.camera(), explorer.travel(Navigation::GoToWall(angles.len())));
    }
}

#[test]
fn the_unrolled_view_pans_and_zooms_within_its_edges_and_back_returns_to_it() {
    let mut explorer = Explorer::paused("knight knight", 10_000);
    explorer.apply(Command::Unroll(true));
    let (whole, size) = (explorer.view(), explorer.camera().size);
    let mut part_after = |navigation| {
        explorer.travel(navigation);
        let View::Unrolled(view) = explorer.view() else { panic!("the view is flat") };
        assert_eq!(view.whole, 4 * size);
        view.corner
    };
    assert_eq!(part_after(Navigation::Zoom { factor: 4.0, anchor: DVec2::new(100.0, 50.0) }), UVec2::new(300, 150));
    assert_eq!(part_after(Navigation::Pan(DVec2::new(-20.0, 30.0))), UVec2::new(320, 120));
    assert_eq!(part_after(Navigation::Pan(DVec2::new(-1e9, 1e9))), UVec2::new(3 * size.x, 0));

    let part = explorer.view();
    explorer.travel(Navigation::GoTo(5));
    assert!(!explorer.is_unrolled && explorer.marked_cell() == Some(I64Vec2::NEG_X));
    explorer.travel(Navigation::Back);
    assert_eq!(explorer.view(), part);
    explorer.travel(Navigation::Fit);
    assert_eq!(explorer.view(), whole);
}

#[test]
fn from_any_field_one_flight_leads_to_something_else() {
    let mut rng = fastrand::Rng::with_seed(4);
    let mut explorers = vec![Explorer::with_law("ferz zebra", 100_000_000_000_000_000)];
    explorers.extend(CellOrder::ALL.map(|cell_order| on_board(cell_order, 20_000)));
    for mut explorer in explorers {
        let board = explorer.shown().board.clone();
        let whole = explorer.camera();
        assert_eq!(Sight::nearest(&board, whole), None);
        let mut fields = 0;
        for _ in 0..12 {
            let spread = if board.is_stored() { 20.0 } else { 1.0 };
            let pixel = (DVec2::new(rng.f64(), rng.f64()) - 0.5) * spread + 0.5;
            let scale = whole.scale * (400.0 / whole.scale).powf(rng.f64());
            let lost = explorer.look_at(whole.point_at(pixel * whole.size.as_dvec2()), scale);
            let Some(sight) = Sight::nearest(&board, lost) else { continue };
            let found = explorer.travel(Navigation::FlyTo(sight.point));
            assert!(!lost.shows(sight.point) && Sight::nearest(&board, found).is_none(), "{lost:?}: {sight:?}");
            fields += 1;
        }
        assert!(fields >= 6, "{fields} on {:?}", board.cell_order());
    }
}

#[test]
fn the_sight_is_the_nearest_edge_of_a_field_or_the_nearest_piece() {
    let mut explorer = Explorer::paused("knight knight", 1_000_000);
    let board = explorer.shown().board.clone();
    let edge = board.census().extent().max.x as f64;
    let beyond = Sight::nearest(&board, explorer.look_at(DVec2::new(9000.0, 200.0), 20.0)).unwrap();
    assert!(beyond.is_from_empty && (beyond.point.x - edge).abs() < 20.0, "{beyond:?}");

    let center = DVec2::new(edge - 50.0, 400.0);
    let inside = Sight::nearest(&board, explorer.look_at(center, 20.0)).unwrap();
    assert!(!inside.is_from_empty && inside.point.distance(center.with_x(edge)) < 20.0, "{inside:?}");
    assert_eq!(Sight::nearest(&board, explorer.look_at(DVec2::ZERO, 20.0)), None);
}
