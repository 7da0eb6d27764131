//! What the user does in the window, on its way to egui.
//!
//! egui decides who has the keyboard once a pass. A slow frame can hold a click, the text for the field
//! that it hits, and Enter, so the events are spread over as many passes as they need.

use std::collections::VecDeque;
use std::sync::Arc;

use egui::Event;
use glam::UVec2;
use web_time::Instant;
use winit::event::WindowEvent;
use winit::window::Window;

use crate::ui::install_theme;

/// The empty passes after a key or click. A window that a key opens is measured in one pass, and its field
/// takes the focus in the next.
const SETTLING_PASSES: u8 = 2;

#[derive(Clone, Copy)]
pub struct WindowStatus {
    pub size: UVec2,
    pub is_maximized: bool,
    /// The milliseconds between two pictures of the window's display, if the system tells.
    pub refresh_ms: Option<f64>,
    is_minimized: bool,
    /// How often the status has been read. Whoever caches more of the window's state reads it again when this changes.
    pub readings: u64,
}

impl WindowStatus {
    fn read(window: &Window, readings: u64) -> WindowStatus {
        let size = UVec2::from_array(window.inner_size().into());
        let millihertz = window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
        WindowStatus {
            size,
            is_maximized: window.is_maximized(),
            refresh_ms: millihertz.filter(|&rate| rate > 0).map(|rate| 1e6 / f64::from(rate)),
            is_minimized: window.is_minimized() == Some(true) || size.min_element() == 0,
            readings,
        }
    }
}

pub struct Input {
    pub window: Arc<Window>,
    pub state: egui_winit::State,
    queue: EventQueue,
    /// The window's state as of its last event, since under X11 each question costs a round trip to the server.
    pub status: WindowStatus,
    start: Instant,
    is_occluded: bool,
    /// Whether the Windows or Super key is held, which egui does not track.
    is_super_held: bool,
}

impl Input {
    pub fn new(window: Arc<Window>) -> Input {
        let context = egui::Context::default();
        install_theme(&context);
        let scale = window.scale_factor() as f32;
        let state = egui_winit::State::new(context, egui::ViewportId::ROOT, &window, Some(scale), window.theme(), None);
        let status = WindowStatus::read(&window, 1);
        let queue = EventQueue::new();
        Input { window, state, queue, status, start: Instant::now(), is_occluded: false, is_super_held: false }
    }

    /// Reads the window's state anew, after an event that may have changed it.
    pub fn read_status(&mut self) {
        self.status = WindowStatus::read(&self.window, self.status.readings + 1);
    }

    pub fn context(&self) -> &egui::Context {
        self.state.egui_ctx()
    }

    /// Adds an event, and returns whether it calls for a frame.
    pub fn add(&mut self, mut event: WindowEvent) -> bool {
        use WindowEvent::{Focused, Moved, Occluded, Resized, ScaleFactorChanged};
        if matches!(event, Resized(_) | Moved(_) | ScaleFactorChanged { .. } | Focused(_) | Occluded(_)) {
            self.read_status();
        }
        match &mut event {
            // On the web each finger comes as a device of its own, and egui sees a pinch only on one device.
            WindowEvent::Touch(touch) => touch.device_id = winit::event::DeviceId::dummy(),
            WindowEvent::Occluded(is_occluded) => self.is_occluded = *is_occluded,
            WindowEvent::ModifiersChanged(held) => {
                self.is_super_held = held.state().super_key() && !self.context().os().is_mac();
            }
            WindowEvent::KeyboardInput { event, .. } if self.is_super_held && event.state.is_pressed() => return false,
            // A page moves the focus between the canvas and its field for typing, and reports its own.
            WindowEvent::Focused(_) if cfg!(target_family = "wasm") => return false,
            _ => {}
        }
        self.state.on_window_event(&self.window, &event).repaint
    }

    pub fn is_hidden(&mut self) -> bool {
        // Not every system reports that a window is back, and a minimized one has the time to ask.
        if self.status.is_minimized {
            self.read_status();
        }
        self.is_occluded || self.status.is_minimized
    }

    /// Whether a key or a click is waiting. A browser allows some things only while it handles one.
    pub fn has_gesture(&self) -> bool {
        self.state.egui_input().events.iter().any(may_move_focus)
    }

    pub fn has_queued_events(&self) -> bool {
        !self.queue.events.is_empty()
    }

    pub fn next_pass(&mut self) -> egui::RawInput {
        // This does the work of `take_egui_input`, which would ask the window for its size.
        let mut input = self.state.egui_input_mut().take();
        let points = self.status.size.as_vec2() / egui_winit::pixels_per_point(self.context(), &self.window);
        input.screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, points.to_array().into()));
        input.time = Some(self.start.elapsed().as_secs_f64());
        let viewport = input.viewports.entry(egui::ViewportId::ROOT).or_default();
        viewport.native_pixels_per_point = Some(self.window.scale_factor() as f32);
        self.queue.events.extend(input.events.drain(..));
        input.events = self.queue.next_pass();
        input
    }
}

/// The events that egui has yet to see.
struct EventQueue {
    events: VecDeque<Event>,
    /// The passes that must go by before the next event.
    settling: u8,
}

impl EventQueue {
    /// Starts with empty passes, since nothing can be clicked before it has been laid out.
    fn new() -> EventQueue {
        EventQueue { events: VecDeque::new(), settling: SETTLING_PASSES }
    }

    /// The events for one pass: up to the first that may move the focus, with the text that it typed.
    fn next_pass(&mut self) -> Vec<Event> {
        if self.settling > 0 {
            self.settling -= 1;
            return Vec::new();
        }
        let Some(last) = self.events.iter().position(may_move_focus) else { return self.events.drain(..).collect() };
        // egui counts no movement in the pass that ends a drag.
        let is_release = matches!(self.events[last], Event::PointerButton { pressed: false, .. });
        if is_release && self.events.range(..last).any(|event| matches!(event, Event::PointerMoved(_))) {
            return self.events.drain(..last).collect();
        }
        self.settling = SETTLING_PASSES;
        let has_text = matches!(self.events.get(last + 1), Some(Event::Text(_)));
        self.events.drain(..=last + usize::from(has_text)).collect()
    }
}

fn may_move_focus(event: &Event) -> bool {
    matches!(
        event,
        Event::Key { pressed: true, .. }
            | Event::PointerButton { .. }
            | Event::Copy
            | Event::Cut
            | Event::AccessKitActionRequest(_)
    )
}

#[cfg(test)]
mod tests {
    use egui::{Key, Modifiers};

    use super::*;

    fn button(pos: egui::Pos2, pressed: bool) -> Event {
        Event::PointerButton { pos, button: egui::PointerButton::Primary, pressed, modifiers: Modifiers::NONE }
    }

    #[test]
    fn keys_that_arrive_together_get_passes_of_their_own_in_order() {
        let key =
            |key, pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: Modifiers::NONE };
        let text = |text: &str| Event::Text(text.into());
        let passes = [
            vec![Event::PointerGone, key(Key::J, true), text("j")],
            vec![key(Key::J, false), key(Key::Num7, true), text("7")],
            vec![key(Key::Enter, true)],
            vec![key(Key::Enter, false), Event::PointerGone],
        ];
        let mut queue = EventQueue::new();
        queue.events.extend(passes.concat());
        for expected in passes {
            assert_eq!([(); 3].map(|()| queue.next_pass()), [vec![], vec![], expected]);
        }
        assert!(queue.events.is_empty());
    }

    #[test]
    fn a_tap_inspects_a_cell_however_its_events_fall_into_frames() {
        use egui::TouchPhase::{End, Move, Start};

        use crate::explorer::Explorer;
        use crate::ui::{Host, Panels, UiOutput};

        let pos = egui::pos2(200.0, 300.0);
        let (device_id, id) = (egui::TouchDeviceId(0), egui::TouchId(0));
        let touch = |phase| Event::Touch { device_id, id, phase, pos, force: None };
        // These are the events that egui-winit makes of a finger.
        let lands = vec![touch(Start), Event::PointerMoved(pos), button(pos, true)];
        let trembles = vec![touch(Move), Event::PointerMoved(pos)];
        let lifts = vec![touch(End), button(pos, false), Event::PointerGone];
        let at_once = [lands.clone(), trembles.clone(), lifts.clone()].concat();
        for frames in [vec![lands, trembles, lifts], vec![at_once]] {
            let mut explorer = Explorer::paused("knight knight", 1000);
            let (mut panels, mut host, mut queue) = (Panels::default(), Host::default(), EventQueue::new());
            let context = egui::Context::default();
            install_theme(&context);
            let mut shapes = Vec::new();
            for events in [vec![vec![]; 3], frames, vec![vec![]; 5]].concat() {
                queue.events.extend(events);
                loop {
                    let screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(390.0, 664.0)));
                    let input = egui::RawInput { events: queue.next_pass(), screen_rect, ..Default::default() };
                    let mut output = UiOutput::default();
                    let mut pass = context.run_ui(input, |ui| panels.show(ui, &explorer, &mut host, &mut output));
                    pass.textures_delta.clear();
                    shapes = pass.shapes;
                    output.commands.into_iter().for_each(|command| explorer.apply(command));
                    if queue.events.is_empty() {
                        break;
                    }
                }
            }
            let cell = explorer.marked_cell().expect("the tap marks a cell");
            let title = format!("at ({}, {})", cell.x, cell.y);
            let is_title =
                |shape: &egui::Shape| matches!(shape, egui::Shape::Text(text) if text.galley.text().ends_with(&title));
            assert!(shapes.iter().any(|clipped| is_title(&clipped.shape)));
        }
    }

    #[test]
    fn a_drag_within_one_frame_moves_as_far_as_the_pointer() {
        let [from, to] = [100.0, 200.0].map(|x| egui::pos2(x, 100.0));
        let mut queue = EventQueue::new();
        queue.events.extend([Event::PointerMoved(from), button(from, true)]);
        queue.events.extend([Event::PointerMoved(to), button(to, false)]);

        let context = egui::Context::default();
        let mut dragged = egui::Vec2::ZERO;
        while !queue.events.is_empty() {
            let input = egui::RawInput { events: queue.next_pass(), ..Default::default() };
            let mut output = context.run_ui(input, |ui| {
                dragged += ui.allocate_response(egui::Vec2::splat(300.0), egui::Sense::click_and_drag()).drag_delta();
            });
            output.textures_delta.clear();
        }
        assert_eq!(dragged, to - from);
    }
}
