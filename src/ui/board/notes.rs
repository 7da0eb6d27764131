//! The small print in the board's lower left corner: the scale bar, and what to know about the picture.

use std::sync::Arc;

use egui::text::{LayoutJob, TextFormat};
use egui::{Align2, Galley, Rect, Shape, TextStyle, Ui, vec2};

use super::area::BoardArea;
use super::layout::{BoardLayout, label_at, paint_plate};
use crate::picture::ScaleBar;
use crate::ui::UiContext;
use crate::ui::theme::GAP;

const HEIGHT: f32 = 26.0;
const LONGEST_BAR: f64 = 80.0;

/// A line of text on a plate, after a scale bar if there is one.
pub struct Note {
    pub rect: Rect,
    bar_length: Option<f32>,
    text: Arc<Galley>,
}

/// Lays out the notes that there is room for, and takes their places.
pub fn lay_out(ui: &Ui, area: &BoardArea, layout: &BoardLayout, taken: &mut Vec<Rect>, cx: &UiContext) -> Vec<Note> {
    let mut notes = Vec::new();
    // The end of a note is left out where the whole does not fit.
    let mut add = |bar_length: Option<f32>, start: &str, end: &str| {
        let note = [end, ""].into_iter().find_map(|end| {
            let text = with_weak_end(ui, start, end);
            let width = bar_length.map_or(0.0, |length| length + GAP) + text.size().x + 2.0 * GAP;
            Some(Note { rect: layout.place(vec2(width, HEIGHT), Align2::LEFT_BOTTOM, taken)?, bar_length, text })
        });
        taken.extend(note.as_ref().map(|note| note.rect));
        notes.extend(note);
    };
    match area.unrolled {
        Some((view, _)) if view.size == view.whole => {}
        Some(_) => add(None, "Exports and links show the whole unrolled board", ""),
        None => {
            let bar = ScaleBar::within(LONGEST_BAR, area.cell_size().into());
            let center = area.camera.lattice.cell_at(area.camera.center);
            let place = format!("around ({}, {})", center.x, center.y);
            match bar {
                Some(bar) => add(Some(bar.length as f32), &bar.words, &place),
                None => add(None, &place, ""),
            }
        }
    }
    if cx.host.is_magnified {
        add(None, "The weave is magnified", "its cells are not to scale");
    }
    notes
}

/// Lays out one line of text whose end, which may be empty, is fainter than its start.
pub fn with_weak_end(ui: &Ui, start: &str, end: &str) -> Arc<Galley> {
    let format = |color| TextFormat::simple(TextStyle::Body.resolve(ui.style()), color);
    let mut job = LayoutJob::single_section(start.into(), format(ui.visuals().text_color()));
    if !end.is_empty() {
        job.append(&format!(" · {end}"), 0.0, format(ui.visuals().weak_text_color()));
    }
    ui.painter().layout_job(job)
}

impl Note {
    pub fn show(self, ui: &mut Ui) {
        paint_plate(ui, self.rect);
        let mut left = self.rect.left_center() + vec2(GAP, 0.0);
        if let Some(length) = self.bar_length {
            let corners = [vec2(0.0, -3.0), vec2(0.0, 3.0), vec2(length, 3.0), vec2(length, -3.0)];
            let stroke = (1.5, ui.visuals().text_color());
            ui.painter().add(Shape::line(corners.map(|corner| left + corner).into(), stroke));
            left.x += length + GAP;
        }
        label_at(ui, left - vec2(0.0, self.text.size().y / 2.0), self.text);
    }
}
