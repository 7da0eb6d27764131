//! The controls on the board: buttons, search, minimap, chip, notes and the inspector's card.

use egui::PointerButton;
use glam::{DVec2, I64Vec2};

use super::*;
use crate::explorer::Navigation;

const BUTTONS: [&str; 8] =
    ["Back", "Forward", "Go to cell", "Center view", "Fit", "Go to the frontier", "Zoom in", "Zoom out"];

impl TestWindow {
    fn look_at(&mut self, x: f64, y: f64, scale: f64) -> &mut TestWindow {
        self.change(|app| _ = app.explorer.look_at(DVec2::new(x, y), scale))
    }
}

#[test]
fn the_buttons_zoom_and_lead_back_and_forward_as_do_the_keys_and_the_mouse() {
    let mut window = TestWindow::new(KNIGHTS, 5000);
    assert!(window.point_at("Back").says("no earlier view"));
    let home = window.explorer().camera();
    let zoom = |camera: crate::picture::Camera| (camera.scale / home.scale * 1000.0).round();
    assert!(zoom(window.click("Zoom in").explorer().camera()) < 2000.0);
    assert_eq!(zoom(window.settle().camera()), 2000.0);
    let far = window.click("Zoom out").click("Zoom out").settle().camera();
    assert_eq!(zoom(far), 500.0);
    let frontier = window.click("Go to the frontier").settle().camera();

    assert_eq!(window.click("Back").settle().camera(), far);
    assert_eq!(window.press(Modifiers::ALT, Key::ArrowLeft).settle().camera(), home);
    assert_eq!(window.click("Forward").settle().camera(), far);
    let pos = window.rect_of("Board").center();
    for (button, expected) in [(PointerButton::Extra2, frontier), (PointerButton::Extra1, far)] {
        window.pass([true, false].map(|pressed| mouse_button(button, pos, pressed)));
        assert_eq!(window.settle().camera(), expected);
    }
    assert_eq!(window.click("Fit").settle().camera(), home);
}

#[test]
fn a_double_click_zooms_on_the_pointer() {
    let mut window = TestWindow::new(KNIGHTS, 5000);
    let (scale, pos) = (window.explorer().camera().scale, window.pos_of_cell(10.0, 5.0));
    window.pass([Event::PointerMoved(pos)]);
    [true, false, true, false].into_iter().for_each(|pressed| window.pass([primary(pos, pressed)]));
    assert!((window.settle().camera().scale / scale - 2.0).abs() < 1e-9);
    assert!(window.pos_of_cell(10.0, 5.0).distance(pos) < 0.01);
}

#[test]
fn a_quick_drag_coasts_until_a_press() {
    let mut window = TestWindow::new(KNIGHTS, 5000);
    let start = window.pos_of_cell(0.0, 0.0);
    let end = start + vec2(100.0, 0.0);
    window.pass([Event::PointerMoved(start), primary(start, true)]);
    (1..=10).for_each(|step| window.pass([Event::PointerMoved(start.lerp(end, step as f32 / 10.0))]));
    window.pass([primary(end, false)]);
    (0..5).for_each(|_| window.pass([]));
    window.pass([primary(end, true)]);
    let stopped = window.pos_of_cell(0.0, 0.0);
    assert!((20.0..80.0).contains(&(stopped.x - end.x)), "{stopped} after {end}");
    window.settle();
    assert_eq!(window.pos_of_cell(0.0, 0.0), stopped);
}

#[test]
fn go_to_marks_its_cell_until_a_click_and_needs_no_key_on_a_phone() {
    let mut window = TestWindow::new(KNIGHTS, 100);
    window.resize(390.0, 664.0).click("Go to cell").0.event(Event::Text("7, -9".into()));
    assert_eq!(window.click("Go").settle().marked_cell(), Some(I64Vec2::new(7, -9)));
    window.pass([Event::PointerGone]);
    assert!(window.settle().camera().center == (7.0, -9.0).into() && window.says("at (7, -9)") && window.has("Loupe"));
    let pos = window.pos_of_cell(8.0, -9.0);
    assert_eq!(window.drag(pos, pos).settle().marked_cell(), None);
    assert_eq!(window.apply(Navigation::GoTo(3).into()).key(Key::Escape).explorer().marked_cell(), None);
    assert!(window.click("Go to cell").click("Cancel the search").has("Back"));
}

#[test]
fn the_minimap_shows_while_the_view_is_close_and_a_click_or_a_drag_on_it_goes_there() {
    let mut window = TestWindow::new(KNIGHTS, 100_000);
    assert!(!window.has("Minimap"));
    let map = window.look_at(0.0, 0.0, 10.0).rect_of("Minimap");
    let half = window.explorer().shown().board.census().bounds().max.max_element();
    let [upper_right, left] = [[0.75, 0.25], [0.1, 0.5]].map(|share| map.lerp_inside(share));
    for (from, to, expected) in [(upper_right, upper_right, (0.5, 0.5)), (upper_right, left, (-0.8, 0.0))] {
        let camera = window.drag(from, to).settle().camera();
        assert!((camera.center / half).distance(expected.into()) < 0.04 && (camera.scale - 10.0).abs() < 1e-9);
    }
}

#[test]
fn a_new_device_gets_the_minimap_the_gallery_and_the_preview_again() {
    let mut window = TestWindow::new(KNIGHTS, 100_000);
    window.look_at(0.0, 0.0, 10.0).click("Gallery").click("Share").click("Export picture…");
    let wait_for_textures = |window: &mut TestWindow| {
        let manager = window.0.ctx.tex_manager();
        let find = |name| manager.read().allocated().find(|(_, texture)| texture.name == name).map(|(&id, _)| id);
        let start = std::time::Instant::now();
        loop {
            window.0.step();
            match ["minimap", "red-black", "export preview"].map(find) {
                [Some(minimap), Some(thumbnail), Some(preview)] => return [minimap, thumbnail, preview],
                found => assert!(start.elapsed().as_secs() < 120, "only these textures were made: {found:?}"),
            }
        }
    };
    let lost = wait_for_textures(&mut window);
    window.0.state_mut().panels.forget_textures();
    let manager = window.0.ctx.tex_manager();
    assert!(lost.iter().all(|&id| manager.read().meta(id).is_none()));
    wait_for_textures(&mut window);
}

#[test]
fn thirty_notches_into_a_field_of_the_largest_board_leave_a_map_a_scale_and_a_way_out() {
    let mut window = TestWindow::on(Explorer::with_law("ferz zebra", 100_000_000_000_000_000));
    window.0.hover_at(window.rect_of("Board").lerp_inside([0.57, 0.23]));
    (0..30).for_each(|_| window.pass([wheel(egui::MouseWheelUnit::Line, 1.0)]));
    let lost = window.settle().camera();
    assert!(window.has("Minimap") && window.has("Loupe") && window.says("k cells · around ("));
    window.0.get_by_label_contains("Edge of this field").click();
    let found = window.settle().camera();
    assert!(!lost.shows(found.center) && found.scale == lost.scale && !window.says("cells away"));

    window.pass([Event::PointerGone]);
    window.0.run_steps(10);
    assert!(!window.0.ctx.has_requested_repaint(), "{:?}", window.0.ctx.repaint_causes());
    assert!(!window.explorer().is_active());
}

#[test]
fn a_note_says_that_the_weave_is_magnified_while_it_is() {
    let mut window = TestWindow::new(KNIGHTS, 100_000);
    for is_magnified in [true, false] {
        assert_eq!(window.change(|app| app.host.is_magnified = is_magnified).says("weave is magnified"), is_magnified);
    }
}

#[test]
fn the_unrolled_view_labels_angles_and_rings_where_they_are_at_any_zoom() {
    let mut window = TestWindow::new(KNIGHTS, 100_000);
    window.apply(Command::Unroll(true));
    for (factor, angle, ring, cell) in [(1.0, "90°", "ring 10", "at (0, 10)"), (4.0, "45°", "ring 50", "at (50, 50)")]
    {
        let anchor = window.explorer().camera().size.as_dvec2() * DVec2::new(0.25, 0.2);
        window.apply(Navigation::Zoom { factor, anchor }.into());
        window.0.hover_at(pos2(window.rect_of(angle).center().x, window.rect_of(ring).center().y));
        window.settle();
        assert!(window.says(cell) && window.says("whole unrolled board") == (factor > 1.0));
        window.0.event(Event::PointerGone);
    }
}

#[test]
fn nothing_on_the_board_overlaps_and_the_card_keeps_clear_of_its_cell() {
    for (width, height, has_sheet) in
        [(1280.0, 800.0, false), (1366.0, 768.0, false), (390.0, 664.0, false), (390.0, 570.0, true)]
    {
        let mut window = TestWindow::new("32xknight", 100);
        window.resize(width, height).change(|app| app.host.is_magnified = true).look_at(4e8, -4e8, 1.0);
        if has_sheet {
            window.click("Look").settle();
        }
        let board = window.rect_of("Board");
        assert!(board.height() < 230.0 || !has_sheet && window.has("Minimap"), "{board}");
        assert!(window.says("cells away") && window.says("50 cells"));
        let buttons = BUTTONS.map(|label| window.rect_of(label));
        for spot in [[0.15, 0.3], [0.5, 0.4], [0.4, 0.5], [0.7, 0.6], [0.2, 0.7], [0.3, 0.85]] {
            let pos = board.lerp_inside(spot);
            let cell =
                window.explorer().camera().cell_at(DVec2::new((pos - board.min).x.into(), (pos - board.min).y.into()));
            window.0.state_mut().explorer.apply(Navigation::Mark(Some(cell)).into());
            window.pass([finger(0, TouchPhase::Cancel, pos)]);

            let card = window.rect_of("Card");
            assert!(!card.expand(8.0).contains(pos) && card.contains_rect(window.rect_of("Loupe")));
            assert!(window.0.query_all_by_label_contains(" may still").all(|line| card.contains_rect(line.rect())));
            let others = ["Minimap", "cells away", "50 cells", "weave is magnified"];
            let others = others.into_iter().filter_map(|text| window.0.query_by_label_contains(text));
            let rects: Vec<_> = others.map(|node| node.rect()).chain(buttons).chain([card]).collect();
            for (index, &rect) in rects.iter().enumerate() {
                let is_apart = rects[..index].iter().all(|other| !other.shrink(0.5).intersects(rect));
                assert!(board.contains_rect(rect) && is_apart, "{rect} among {rects:?} on {board}");
            }
        }
    }
}

#[test]
fn a_tapped_card_counts_the_players_that_it_leaves_out_and_can_be_closed() {
    let mut window = TestWindow::new("32xknight", 10);
    window.resize(390.0, 664.0);
    window.tap(window.pos_of_cell(0.0, 3.0));
    let listed = window.0.query_all_by_label_contains(" is kept out").count();
    let listed = listed + window.0.query_all_by_label_contains(" may still take").count();
    assert!(listed > 2 && window.says(&format!("and {} more colors", 32 - listed)), "{listed}");
    window.tap(window.rect_of("Close the card").center());
    assert!(!window.has("Loupe") && window.explorer().marked_cell().is_none());
}
