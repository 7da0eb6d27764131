//! Limits how often something costly is done again.

use egui::Ui;

/// The least time, in seconds, from one update to the next.
const INTERVAL: f64 = 0.25;

/// The inputs and the time of the last update.
pub struct Throttle<K>(Option<(K, f64)>);

impl<K> Default for Throttle<K> {
    fn default() -> Self {
        Throttle(None)
    }
}

impl<K: PartialEq> Throttle<K> {
    /// Whether the caller must update now. If the inputs have changed too soon, this asks for a later frame instead.
    pub fn is_due(&mut self, ui: &Ui, inputs: K) -> bool {
        let now = ui.input(|input| input.time);
        match &self.0 {
            Some((last_inputs, _)) if *last_inputs == inputs => false,
            Some((_, last_time)) if now < last_time + INTERVAL => {
                ui.request_repaint_after_secs((last_time + INTERVAL - now) as f32);
                false
            }
            _ => {
                self.0 = Some((inputs, now));
                true
            }
        }
    }
}

#[test]
fn inputs_that_change_in_every_frame_are_taken_four_times_a_second_and_the_last_of_them_too() {
    let context = egui::Context::default();
    let mut throttle = Throttle::default();
    let mut updates = Vec::new();
    for frame in 0..128 {
        let input = egui::RawInput { time: Some(f64::from(frame) / 64.0), ..Default::default() };
        let mut output =
            context.run_ui(input, |ui| updates.extend(throttle.is_due(ui, frame.min(50)).then_some(frame)));
        output.textures_delta.clear();
    }
    assert_eq!(updates, [0, 16, 32, 48, 64]);
}
