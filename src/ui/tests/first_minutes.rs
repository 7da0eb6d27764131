//! What a newcomer tries: the intro, looks and palettes, undo, and exporting a picture.

use super::*;
use crate::explorer::{FilmOptions, PictureOptions};
use crate::formats::film::Container;
use crate::game::presets::PRESETS;
use crate::picture::Look;

#[test]
fn watching_has_captions_until_the_view_moves_and_a_speed_beside_play_and_pause() {
    let mut window = TestWindow::new(KNIGHTS, 5000);
    assert!(window.click("Watch it grow").says("Black takes cell 0"));
    window.drag(pos2(700.0, 400.0), pos2(740.0, 400.0));
    assert!(!window.says("takes cell") && window.explorer().is_running());
    assert!(!window.click("Pause").settle().is_running());
    assert_eq!(window.click("Speed").click("4×").explorer().speed(), Some(4.0));
    window.click("Auto-run").settle().assert_shows(KNIGHTS, 5000);
}

#[test]
fn looks_and_palettes_are_chosen_from_lists_and_a_click_leads_out_of_the_unrolled_view() {
    let mut window = TestWindow::new(KNIGHTS, 5000);
    assert_eq!(window.explorer().palette().look, Look::Vivid);
    assert_eq!(window.click("Look").click("Weave").explorer().palette().look, Look::Weave);
    assert!(window.click("Neon").explorer().palette().background.is_dark());
    assert!(window.click("Game").click("Add color").says("Purple: knight"));

    window.click("Look").click("Unroll").settle();
    let board = window.rect_of("Board");
    let first_cell = board.lerp_inside([1.0 / 8.0, 0.99]);
    let explorer = window.drag(first_cell, first_cell).settle();
    assert!(!explorer.is_unrolled && explorer.camera().center == (1.0, 0.0).into());
}

#[test]
fn a_color_can_be_typed_as_hex() {
    let mut window = TestWindow::new(KNIGHTS, 100);
    window.click("Color of Red").focus("Hex").press(Modifiers::COMMAND, Key::A).enter("00ffff").settle();
    assert!(window.explorer().rules().colors()[1] == Color::hex(0x00ffff) && window.says("Cyan: knight"));
}

#[test]
fn undo_and_redo_stay_where_they_are_and_the_editor_with_its_player() {
    let mut window = TestWindow::new("wazir ferz+rook+1,2+1,3 zebra", 100);
    assert!(window.says("Red: rook + 20 leaps"));
    let places = |window: &TestWindow| ["Undo", "Redo"].map(|label| window.rect_of(label));
    let before = places(&window);
    window.click_nth("Edit movement…", 2);
    for step in ["Let Cyan move earlier", "Remove Black", "Undo", "Undo", "Add color"] {
        assert!(window.click(step).says("Cyan's movement") && places(&window) == before, "{step}");
    }
    assert!(!window.click("Remove Cyan").says("'s movement"));
}

#[test]
fn pictures_and_films_are_exported_at_common_sizes() {
    let mut window = TestWindow::new(KNIGHTS, 100);
    window.press(Modifiers::COMMAND, Key::E).click("Common sizes").click("QHD, 2560 × 1440");
    window.click("Copy picture").click("Fill").click("Export…");
    window.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::E).click("MP4").click("Bounce");
    window.click("Zoom").click("Labels").focus("Seconds").enter("8").click("Export…");
    let picture = |width, height, fills| PictureOptions { fills, ..PictureOptions::plain((width, height).into()) };
    let film = FilmOptions {
        kind: crate::explorer::FilmKind::Zoom,
        picture: PictureOptions { has_figures: true, has_labels: true, ..picture(480, 480, false) },
        container: Container::Mp4,
        seconds: 8,
        bounces: true,
    };
    let expected = [
        Request::CopyPicture(picture(2560, 1440, true)),
        Request::File(FileRequest::Export(picture(2560, 1440, false))),
        Request::File(FileRequest::Film(film)),
    ];
    assert_eq!(window.0.state().requests, expected);
    window.change(|app| app.host.export_progress = Some(0.5));
    assert_eq!(window.click("Cancel").0.state().requests.last(), Some(&Request::CancelExport));
}

#[test]
fn a_plot_gives_the_values_under_the_pointer() {
    let mut window = TestWindow::new(KNIGHTS, 100_000);
    window.click("Study").settle();
    let heading = window.0.get_by_label_contains("Share of each ring").rect();
    window.0.hover_at(heading.left_bottom() + vec2(200.0, 60.0));
    window.0.run_steps(10);
    assert!(window.says("Ring ") && window.says("Empty: "));
}

#[test]
fn the_tooltip_of_a_plot_of_32_players_stays_on_the_screen() {
    let mut window = TestWindow::new("32xking", 20_000);
    window.resize(1280.0, 600.0).click("Study").settle();
    window.0.hover_at(window.0.get_by_label_contains("Share of each ring").rect().left_bottom() + vec2(200.0, 60.0));
    window.0.run_steps(10);
    assert!(window.rect_of("and 27 more").bottom() < 600.0);
}

#[test]
fn the_preset_and_the_name_follow_the_mechanics_and_not_the_colors() {
    let mut explorer = Explorer::paused("knight:color=teal knight", 10);
    assert!(explorer.preset().unwrap().name == "red-black" && game_name(&explorer) == "Red & Black");
    explorer.apply(Command::Edit("ferz:color=teal 1,7".parse().unwrap()));
    assert!(explorer.preset().is_none() && game_name(&explorer) == "Ferz and 1,7", "{}", game_name(&explorer));
    explorer.apply(Command::Choose(PRESETS[1].rules()));
    assert_eq!(game_name(&explorer), PRESETS[1].title);
}

#[test]
fn the_heading_names_the_game_and_the_gallery_is_filtered_by_board_and_by_oeis() {
    let mut window = TestWindow::new("knight knight zebra", 100);
    assert!(window.says("2 × knight and zebra") && window.says("Your own game"));
    assert!(window.click("Remove Cyan").says("Red & Black") && window.says("OEIS A392177"));

    window.resize(1280.0, 420.0).click("Gallery");
    let listed = |window: &TestWindow| ["Feathers", "Geode", "Two queens on hexagons"].map(|title| window.says(title));
    assert_eq!(listed(&window), [true, true, true]);
    assert_eq!(listed(window.click("Filter by board").click("Hexagons")), [false, true, true]);
    assert_eq!(listed(window.click("In the OEIS")), [false, false, true]);
}
