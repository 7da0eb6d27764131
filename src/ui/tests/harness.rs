//! The panels in a test harness, with methods that act as a user would.

use super::*;

/// A host that records the requests of the panels.
pub struct TestApp {
    pub explorer: Explorer,
    pub panels: Panels,
    pub host: Host,
    pub requests: Vec<Request>,
    pub copied: Vec<String>,
}

pub struct TestWindow(pub egui_kittest::Harness<'static, TestApp>);

impl TestWindow {
    pub fn new(rules: &str, pieces: u64) -> TestWindow {
        TestWindow::on(Explorer::paused(rules, pieces))
    }

    pub fn on(explorer: Explorer) -> TestWindow {
        let (panels, host) = Default::default();
        let app = TestApp { explorer, panels, host, requests: Vec::new(), copied: Vec::new() };
        let frame = |ui: &mut egui::Ui, app: &mut TestApp| {
            // Fonts take effect in the next frame.
            if ui.cumulative_pass_nr() == 0 {
                return install_theme(ui);
            }
            app.explorer.frames(1);
            let mut output = UiOutput::default();
            app.panels.show(ui, &app.explorer, &mut app.host, &mut output);
            output.commands.into_iter().for_each(|command| app.explorer.apply(command));
            for request in output.requests {
                match request {
                    Request::Copy { text, .. } => app.copied.push(text),
                    request => app.requests.push(request),
                }
            }
        };
        let mut window =
            TestWindow(egui_kittest::Harness::builder().with_size([1280.0, 900.0]).build_ui_state(frame, app));
        window.settle();
        window
    }

    pub fn explorer(&self) -> &Explorer {
        &self.0.state().explorer
    }

    pub fn settle(&mut self) -> &Explorer {
        self.0.run_steps(3);
        self.0.state_mut().explorer.settle();
        self.0.run_steps(2);
        self.explorer()
    }

    /// Changes the explorer or the host behind the panels' back, and settles.
    pub fn change(&mut self, change: impl FnOnce(&mut TestApp)) -> &mut TestWindow {
        change(self.0.state_mut());
        self.settle();
        self
    }

    pub fn apply(&mut self, command: Command) -> &mut TestWindow {
        self.change(|app| app.explorer.apply(command))
    }

    /// Puts the cursor in a text field, and settles.
    pub fn focus(&mut self, label: &str) -> &mut TestWindow {
        self.0.get_by_role_and_label(Role::TextInput, label).focus();
        self.settle();
        self
    }

    pub fn click_nth(&mut self, label: &str, index: usize) -> &mut TestWindow {
        let widgets = || self.0.get_all_by_label(label).filter(|node| node.accesskit_node().role() != Role::Label);
        widgets().nth(index).unwrap_or_else(|| panic!("there is no {label}")).click();
        self.0.run_steps(3);
        self
    }

    pub fn click(&mut self, label: &str) -> &mut TestWindow {
        self.click_nth(label, 0)
    }

    pub fn key(&mut self, key: Key) -> &mut TestWindow {
        self.press(Modifiers::NONE, key)
    }

    pub fn press(&mut self, modifiers: Modifiers, key: Key) -> &mut TestWindow {
        self.0.key_press_modifiers(modifiers, key);
        self.0.run_steps(3);
        self
    }

    /// Types into the field that has the focus, and presses Enter.
    pub fn enter(&mut self, text: &str) -> &mut TestWindow {
        self.0.event(Event::Text(text.into()));
        self.key(Key::Enter)
    }

    /// Clicks a slider at a share of its length.
    pub fn slide(&mut self, label: &str, share: f32) -> &mut TestWindow {
        let rect = self.0.get_by_role_and_label(Role::Slider, label).rect();
        let rect = rect.shrink2(vec2(rect.height() / 2.5, 0.0));
        self.drag(rect.center(), rect.lerp_inside([share, 0.5]))
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2) -> &mut TestWindow {
        self.0.hover_at(from);
        self.0.drag_at(from);
        self.0.hover_at(to);
        self.0.drop_at(to);
        self.0.run_steps(2);
        self
    }

    /// Runs one pass with these events, a sixtieth of a second after the last.
    pub fn pass(&mut self, events: impl IntoIterator<Item = Event>) {
        self.0.input_mut().time = Some(self.0.ctx.time() + 1.0 / 60.0);
        self.0.input_mut().events.extend(events);
        self.0.step();
        self.0.input_mut().time = None;
    }

    pub fn tap(&mut self, pos: Pos2) {
        self.pass([finger(0, TouchPhase::Start, pos), Event::PointerMoved(pos), primary(pos, true)]);
        self.pass([finger(0, TouchPhase::End, pos), primary(pos, false), Event::PointerGone]);
        self.0.run_steps(3);
    }

    pub fn touch(&mut self, phase: TouchPhase, fingers: &[Pos2]) {
        for (id, &pos) in (0..).zip(fingers) {
            self.0.input_mut().events.push(finger(id, phase, pos));
        }
        self.0.input_mut().events.push(Event::PointerMoved(fingers[0]));
        self.0.run_steps(2);
    }

    pub fn pos_of_cell(&self, x: f64, y: f64) -> Pos2 {
        let pixel = self.explorer().camera().pixel_of((x, y).into());
        self.rect_of("Board").min + vec2(pixel.x as f32, pixel.y as f32)
    }

    pub fn point_at_cell(&mut self, x: f64, y: f64) {
        self.0.hover_at(self.pos_of_cell(x, y));
        self.0.run_steps(3);
    }

    pub fn text_in(&self, field: &str) -> String {
        self.0.get_by_role_and_label(Role::TextInput, field).value().unwrap()
    }

    pub fn resize(&mut self, width: f32, height: f32) -> &mut TestWindow {
        self.0.set_size(vec2(width, height));
        self.settle();
        self
    }

    /// Rests the pointer on a widget until its tooltip shows.
    pub fn point_at(&mut self, label: &str) -> &mut TestWindow {
        self.0.hover_at(self.rect_of(label).center());
        self.0.run_steps(6);
        self
    }

    pub fn rect_of(&self, label: &str) -> egui::Rect {
        self.0.get_by_label(label).rect()
    }

    pub fn has(&self, label: &str) -> bool {
        self.0.query_by_label(label).is_some()
    }

    pub fn says(&self, text: &str) -> bool {
        self.0.query_all_by_label_contains(text).next().is_some()
    }
}

pub fn mouse_button(button: egui::PointerButton, pos: Pos2, pressed: bool) -> Event {
    Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE }
}

pub fn primary(pos: Pos2, pressed: bool) -> Event {
    mouse_button(egui::PointerButton::Primary, pos, pressed)
}

pub fn wheel(unit: egui::MouseWheelUnit, up: f32) -> Event {
    let source = egui::MouseWheelSource::Unknown;
    Event::MouseWheel { unit, delta: vec2(0.0, up), phase: TouchPhase::Move, modifiers: Modifiers::NONE, source }
}

pub fn finger(id: u64, phase: TouchPhase, pos: Pos2) -> Event {
    Event::Touch { device_id: egui::TouchDeviceId(0), id: egui::TouchId(id), phase, pos, force: None }
}
