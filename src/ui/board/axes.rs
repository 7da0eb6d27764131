//! The labels of the unrolled view: angles along its lower edge, and rings along its left one.

use egui::{Align2, Id, Rect, Role, Sense, TextStyle, Ui, Vec2, vec2};
use glam::DVec2;

use super::area::BoardArea;
use super::layout::is_clear;
use crate::game::count::grouped;
use crate::geometry::Lattice;
use crate::picture::unrolled::{UnrolledView, Unrolling};
use crate::ui::theme::GAP;
use crate::ui::widgets::named;

/// The room that the rings' labels take on the left, and the angles' labels at the bottom.
pub const ROOM: Vec2 = vec2(96.0, 20.0);
/// The least distance in points from one angle's label to the next, and from one ring's to the next.
const SPACING: Vec2 = vec2(80.0, 44.0);

/// Paints the labels that are clear of all that is taken. A flat view has none.
pub fn paint(ui: &Ui, area: &BoardArea, mut taken: Vec<Rect>) {
    let Some((view, unrolling)) = area.unrolled else { return };
    let spacing = area.pixels(SPACING);
    let corner = view.corner.as_dvec2();
    let mut label = |pixel: DVec2, inward: Vec2, align: Align2, text: String| {
        let foot = area.pos_of_pixel(pixel);
        let tip = foot + inward * GAP * 0.75;
        let font = TextStyle::Small.resolve(ui.style());
        let text = ui.painter().layout_no_wrap(text, font, ui.visuals().text_color());
        let plate = align.anchor_size(tip, text.size() + vec2(GAP, GAP / 2.0));
        if area.rect.contains_rect(plate) && is_clear(plate, &taken) {
            taken.push(plate);
            named(ui.interact(plate, Id::unique(("axis", text.text())), Sense::hover()), Role::Label, text.text());
            area.painter.line_segment([foot, tip], (2.0, ui.visuals().window_fill));
            area.painter.rect_filled(plate, GAP / 2.0, ui.visuals().window_fill);
            area.painter.galley(plate.center() - text.size() / 2.0, text, ui.visuals().text_color());
        }
    };
    for (degrees, text) in angles(view, unrolling, area.camera.lattice, spacing.x) {
        let foot = DVec2::new(unrolling.x_of_angle(degrees) - corner.x, view.size.y.into());
        label(foot, Vec2::UP, Align2::CENTER_BOTTOM, text);
    }
    for ring in rings(view, unrolling, spacing.y) {
        let foot = DVec2::new(0.0, unrolling.y_of_ring(ring as f64) - corner.y);
        label(foot, Vec2::RIGHT, Align2::LEFT_CENTER, format!("ring {}", grouped(ring)));
    }
}

/// The round angles in view that are about `spacing` pixels apart or more, in degrees and as text.
fn angles(view: UnrolledView, unrolling: Unrolling, lattice: Lattice, spacing: f64) -> Vec<(f64, String)> {
    let [first, last] = [view.corner.x, view.corner.x + view.size.x].map(|x| unrolling.angle_at(x.into()));
    let least_step = (last - first) * spacing / f64::from(view.size.x);
    // The steps are in hundredths of a degree, and the large ones meet the corners of a ring.
    let large_steps = if lattice == Lattice::Hex { [3000, 6000, 12000] } else { [4500, 9000, 18000] };
    let mut steps = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1500].into_iter().chain(large_steps);
    let step: i32 = steps.find(|&step| f64::from(step) >= 100.0 * least_step).unwrap_or(large_steps[2]);
    let [first, last] = [first, last].map(|degrees| 100.0 * degrees / f64::from(step));
    let hundredths = (first.ceil() as i32..=last.floor() as i32).map(|multiple| multiple * step);
    let in_degrees = |hundredths: i32| f64::from(hundredths) / 100.0;
    hundredths.map(|angle| (in_degrees(angle), format!("{}°", in_degrees(angle.rem_euclid(36_000))))).collect()
}

/// The round rings in view that are `spacing` pixels apart or more, and all the powers of ten.
fn rings(view: UnrolledView, unrolling: Unrolling, spacing: f64) -> Vec<u64> {
    let [outermost, innermost] = [view.corner.y, view.corner.y + view.size.y].map(|y| unrolling.ring_at(y.into()));
    let mut rings = Vec::new();
    for power in (innermost.log10() as u32..=outermost.log10() as u32).map(|exponent| 10u64.pow(exponent)) {
        // Equal steps are closest together at the outer end.
        let last = outermost.min(10.0 * power as f64);
        let least_step = last - unrolling.ring_at(unrolling.y_of_ring(last) + spacing);
        let mut round_steps = (0..).flat_map(|exponent| [1, 2, 5].map(|digit| digit * 10u64.pow(exponent)));
        let step = round_steps.find(|&step| step as f64 >= least_step).expect("the steps have no end");
        let first = (innermost as u64).max(power) / step * step + step;
        rings.push(power);
        rings.extend((first..(last as u64 + 1).min(10 * power)).step_by(step as usize));
    }
    rings
}
