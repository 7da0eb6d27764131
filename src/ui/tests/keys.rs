//! The keyboard: who gets a key, on which layout, and with which modifiers.

use super::*;

impl TestWindow {
    /// Sends a key as a keyboard does: with its physical position, and then the text that it types.
    fn type_key(&mut self, modifiers: Modifiers, key: Key, physical_key: Key, text: &str) -> &mut TestWindow {
        let event = |pressed| Event::Key { key, physical_key: Some(physical_key), pressed, repeat: false, modifiers };
        self.0.input_mut().events.extend([event(true), Event::Text(text.into()), event(false)]);
        self.settle();
        self
    }

    fn paste(&mut self, text: &str) -> &Explorer {
        self.0.event(Event::Paste(text.into()));
        self.settle()
    }

    fn escape(&mut self) -> &mut TestWindow {
        self.key(Key::Escape).settle();
        self
    }
}

#[test]
fn j_puts_the_cursor_in_the_count_even_with_the_panel_hidden() {
    let mut window = TestWindow::new(KNIGHTS, 5000);
    window.key(Key::H).type_key(Modifiers::NONE, Key::J, Key::J, "j");
    window.enter("100k").settle().assert_shows(KNIGHTS, 100_000);
}

#[test]
fn a_slow_click_in_the_count_selects_all_of_it() {
    let mut window = TestWindow::new(KNIGHTS, 5000);
    let pos = window.0.get_by_role_and_label(Role::TextInput, "Pieces").rect().right_center() - vec2(12.0, 0.0);
    window.0.hover_at(pos);
    window.0.drag_at(pos);
    window.0.hover_at(pos + vec2(1.0, 0.0));
    window.0.drop_at(pos);
    window.0.run_steps(2);
    window.enter("77").settle().assert_shows(KNIGHTS, 77);
}

#[test]
fn pasting_opens_a_link_a_scene_or_players_and_says_what_is_wrong_with_the_rest() {
    let mut window = TestWindow::new(KNIGHTS, 500);
    window.paste("See https://example.org/#v=1&players=camel/zebra&pieces=77").assert_shows("camel zebra", 77);
    window.paste("pieces = 9\n[[player]]\nmoves = 'king'\navoid = 'all'\n").assert_shows("king:avoid=all", 9);
    window.paste("ferz:color=teal, (1,2)\n").assert_shows("ferz knight", 9);
    assert_eq!(window.explorer().rules().colors()[0], Color::hex(0x008080));
    window.paste("knigt zebra").assert_shows("ferz knight", 9);
    assert!(window.says("did you mean knight?"));
    window.paste("knights ferz knight --pieces 12 --center \"3,-4\"").assert_shows("ferz knight", 12);

    window.key(Key::J).paste("2k");
    window.key(Key::Enter).settle().assert_shows("ferz knight", 2000);
}

#[test]
fn a_plain_shortcut_never_fires_with_another_modifier_held() {
    let mut window = TestWindow::new(KNIGHTS, 500);
    let mac_cmd = Modifiers::MAC_CMD | Modifiers::COMMAND;
    for held in [Modifiers::ALT, Modifiers::CTRL, Modifiers::SHIFT, mac_cmd, Modifiers::CTRL | Modifiers::COMMAND] {
        window.type_key(held, Key::R, Key::R, "r").type_key(held, Key::A, Key::A, "a").press(held, Key::ArrowLeft);
        window.explorer().assert_shows(KNIGHTS, 500);
        assert_eq!(window.explorer().camera().center.x, 0.0);
    }
    // egui knows no @, and reports the digit in its place.
    window.type_key(Modifiers::SHIFT, Key::Num2, Key::Num2, "@").explorer().assert_shows(KNIGHTS, 500);
    window.press(mac_cmd | Modifiers::ALT, Key::S).press(mac_cmd | Modifiers::CTRL, Key::S).press(mac_cmd, Key::S);
    assert_eq!(window.0.state().requests, [Request::File(FileRequest::SaveScene)]);
    assert!(window.type_key(Modifiers::SHIFT, Key::Questionmark, Key::Slash, "?").says("Take one back"));
}

#[test]
fn the_step_keys_work_on_azerty_with_and_without_shift() {
    let mut window = TestWindow::new(KNIGHTS, 0);
    window.type_key(Modifiers::NONE, Key::Num2, Key::Num2, "é").type_key(Modifiers::NONE, Key::Quote, Key::Num4, "'");
    window.type_key(Modifiers::NONE, Key::Minus, Key::Num6, "-").type_key(Modifiers::SHIFT, Key::Num1, Key::Num1, "1");
    assert_eq!(window.explorer().pieces(), 10_101_001);
}

#[test]
fn an_open_list_keeps_the_keys_and_escape_closes_one_thing_at_a_time_from_the_top() {
    let mut window = TestWindow::new(KNIGHTS, 500);
    window.apply(Command::Notify(Notice::Problem("Mind this".into()))).click("Edit movement…").click("Named pieces");
    window.type_key(Modifiers::NONE, Key::R, Key::R, "r").explorer().assert_shows(KNIGHTS, 500);
    let layers = ["giraffe", "Symmetric", "Mind this"];
    for closed in 0..=layers.len() {
        assert_eq!(layers.map(|text| window.says(text)), [0, 1, 2].map(|layer| layer >= closed));
        window.escape();
    }

    window.click("Edit movement…").key(Key::G).escape();
    assert!(window.says("Symmetric") && !window.says("A cell's number"));
    for opener in ["File", "Color of Red"] {
        assert!(egui::Popup::is_any_open(&window.click(opener).0.ctx), "{opener}");
        assert!(!egui::Popup::is_any_open(&window.escape().0.ctx) && window.says("Symmetric"), "{opener}");
    }
}

#[test]
fn a_button_reached_with_tab_takes_the_space_bar_and_leaves_the_letters() {
    let mut window = TestWindow::new(KNIGHTS, 500);
    window.0.get_by_label("Step 1k").focus();
    window.settle();
    window.key(Key::Space).key(Key::S).settle().assert_shows(KNIGHTS, 1501);
}

#[test]
fn the_timeline_keeps_the_count_when_tab_reaches_it_and_moves_with_each_arrow() {
    let mut window = TestWindow::new(KNIGHTS, 1003);
    window.0.get_by_role_and_label(Role::Slider, "Timeline").focus();
    window.settle().assert_shows(KNIGHTS, 1003);
    assert_eq!(window.0.output().platform_output.events, []);
    for (key, pieces) in [(Key::ArrowLeft, 1000), (Key::ArrowLeft, 910), (Key::ArrowRight, 1000)] {
        assert_eq!(window.key(key).settle().pieces(), pieces);
    }
}

#[test]
fn a_shortcut_with_ctrl_works_in_a_field_a_menu_and_the_benchmark_but_a_field_keeps_its_own_undo() {
    let mut window = TestWindow::new(KNIGHTS, 500);
    window.click("Add color").focus("Pieces").press(Modifiers::COMMAND, Key::Z).press(Modifiers::COMMAND, Key::Q);
    window.escape().explorer().assert_shows("3xknight", 500);
    window.click("File").press(Modifiers::COMMAND, Key::S);
    window.change(|app| app.host.benchmark = Some(Benchmark::starting())).press(Modifiers::COMMAND, Key::Q);
    assert_eq!(window.0.state().requests, [Request::Quit, Request::File(FileRequest::SaveScene), Request::Quit]);
}

#[test]
fn escape_leaves_full_screen_and_quit_and_paste_need_no_key() {
    let mut window = TestWindow::new(KNIGHTS, 500);
    window.escape().change(|app| (app.host.is_full_screen, app.host.can_quit) = (true, true));
    window.escape().press(Modifiers::COMMAND, Key::Q);
    window.click("File").click("Quit").click("File").click("Paste a link or players");
    assert_eq!(window.0.state().requests, [Request::ToggleFullScreen, Request::Quit, Request::Quit, Request::Paste]);
}
