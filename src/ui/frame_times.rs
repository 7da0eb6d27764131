//! How long recent frames took, and their plot.

use std::collections::VecDeque;

use egui::{Rect, Sense, Ui, pos2, vec2};

use super::theme::{ACCENT, GAP, RADIUS};
use crate::bench::Samples;

const KEPT: usize = 200;

/// The times of recent frames in milliseconds, the newest last.
#[derive(Default)]
pub struct FrameTimes(VecDeque<f64>);

impl FrameTimes {
    pub fn push(&mut self, milliseconds: f64) {
        if self.0.len() == KEPT {
            self.0.pop_front();
        }
        self.0.push_back(milliseconds);
    }

    pub fn samples(&self) -> Samples {
        self.0.iter().copied().collect()
    }

    /// Shows a bar for each frame, across the rest of the width.
    pub fn plot(&self, ui: &mut Ui) {
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 56.0), Sense::hover());
        ui.painter().rect_filled(rect, RADIUS, ui.visuals().extreme_bg_color);
        let rect = rect.shrink(GAP / 2.0);
        let width = rect.width() / KEPT as f32;
        let longest = self.samples().p99().max(20.0);
        for (age, time) in self.0.iter().rev().enumerate() {
            let height = rect.height() * (time / longest).min(1.0) as f32;
            let corner = pos2(rect.right() - width * age as f32, rect.bottom());
            ui.painter().rect_filled(Rect::from_two_pos(corner, corner - vec2(width, height)), 0, ACCENT);
        }
    }
}
