//! Fingers, phones, and windows that are small or dense.

use super::*;

#[test]
fn two_fingers_pinch_and_a_trackpad_zooms_but_not_over_the_sidebar() {
    let mut window = TestWindow::new(KNIGHTS, 5000);
    let scale = window.explorer().camera().scale;
    window.touch(TouchPhase::Start, &[pos2(700.0, 400.0), pos2(800.0, 400.0)]);
    window.touch(TouchPhase::Move, &[pos2(650.0, 400.0), pos2(850.0, 400.0)]);
    window.touch(TouchPhase::End, &[pos2(650.0, 400.0), pos2(850.0, 400.0)]);
    let zoom = |window: &TestWindow| (window.explorer().camera().scale / scale * 100.0).round();
    assert_eq!(zoom(&window), 200.0);

    window.0.event(Event::Zoom(1.5));
    window.settle();
    assert_eq!(zoom(&window), 300.0);
    for (x, expected) in [(100.0, 300.0), (700.0, 150.0)] {
        window.0.hover_at(pos2(x, 700.0));
        window.0.event(wheel(egui::MouseWheelUnit::Point, -140.0));
        window.0.run_steps(30);
        assert_eq!(zoom(&window), expected);
    }
}

#[test]
fn a_tap_inspects_a_cell_until_it_is_tapped_again() {
    let mut window = TestWindow::new(KNIGHTS, 100);
    for is_shown in [true, false] {
        window.tap(window.pos_of_cell(-1.0, 1.0));
        window.settle();
        assert_eq!(window.says("Cell 4 at (-1, 1)"), is_shown);
    }
}

#[test]
fn on_a_screen_of_another_scale_the_board_gets_that_screens_pixels() {
    let mut window = TestWindow::new(KNIGHTS, 100);
    let size = window.explorer().camera().size;
    window.0.input_mut().viewports.entry(egui::ViewportId::ROOT).or_default().native_pixels_per_point = Some(2.0);
    assert!((window.settle().camera().size.as_ivec2() - 2 * size.as_ivec2()).abs().max_element() <= 4);
}

#[test]
fn a_finger_that_rests_before_it_moves_still_drags() {
    let mut window = TestWindow::new(KNIGHTS, 500);
    let start = window.pos_of_cell(0.0, 0.0);
    window.0.hover_at(start);
    window.0.drag_at(start);
    window.touch(TouchPhase::Start, &[start]);
    window.0.run_steps(12);
    window.touch(TouchPhase::Move, &[start + vec2(100.0, 0.0)]);
    assert_eq!(window.pos_of_cell(0.0, 0.0).round(), (start + vec2(100.0, 0.0)).round());
}
