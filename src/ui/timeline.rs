//! The logarithmic slider that goes to any count, forward or back.

use egui::{Align2, Rect, Ui, pos2};

use super::UiContext;
use super::widgets::slider;
use crate::explorer::{Command, Explorer};
use crate::game::count::short;

/// The timeline reaches at least this power of ten.
const DECADES: i32 = 9;
/// The timeline of a game with a law reaches this power of ten.
pub const FAR_DECADES: u32 = 17;
/// The slider's positions in each power of ten.
const NOTCHES: i32 = 100;
const LABEL_HEIGHT: f32 = 12.0;

#[derive(Default)]
pub struct Timeline {
    /// The powers of ten on the timeline while the pointer is on it. Its scale must not change under the pointer.
    held_decades: Option<i32>,
}

impl Timeline {
    /// Shows the timeline across the rest of the width.
    pub fn show(&mut self, ui: &mut Ui, cx: &mut UiContext) {
        let pieces = cx.explorer.pieces();
        // Whole numbers, since a slider reports a change whenever it rounds what it is given.
        let current_notch = ((pieces.max(1) as f64).log10() * f64::from(NOTCHES)).round() as i32;
        let held = self.held_decades.filter(|decades| current_notch <= decades * NOTCHES);
        let decades = held.unwrap_or_else(|| decades_for(cx.explorer));
        let mut notch = current_notch;
        let column = ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let notches = egui::Slider::new(&mut notch, 0..=decades * NOTCHES).smart_aim(false);
            let response = slider(ui, "Timeline", ui.available_width(), notches);
            ui.add_space(LABEL_HEIGHT);
            response
        });
        let response = column.inner;
        self.held_decades = (response.hovered() || response.is_pointer_button_down_on()).then_some(decades);
        paint_labels(ui, response.rect, decades);
        if !response.changed() {
            return;
        }
        // An arrow key moves on to the next count that differs.
        while response.interact_pointer_pos().is_none() && notch > 0 && round_count(notch) == pieces {
            notch += (notch - current_notch).signum();
        }
        if round_count(notch) != pieces {
            cx.send(Command::Seek(round_count(notch)));
        }
    }
}

fn decades_for(explorer: &Explorer) -> i32 {
    let least = if explorer.law().is_some() { FAR_DECADES as i32 } else { DECADES };
    ((explorer.pieces().max(1) as f64).log10().ceil() as i32).max(least)
}

fn paint_labels(ui: &Ui, slider: Rect, decades: i32) {
    // egui keeps the handle's radius free at both ends of the rail.
    let rail = slider.shrink2(egui::vec2(slider.height() / 2.5, 0.0));
    let has_room = |every: &i32| rail.width() * *every as f32 / decades as f32 >= 44.0;
    let every = [1, 3, 6].into_iter().find(has_room).unwrap_or(9);
    let is_clear_of_last = |&decade: &i32| 2 * (decades - decade) > every;
    for decade in (0..decades).step_by(every as usize).filter(is_clear_of_last).chain([decades]) {
        let pos = pos2(egui::lerp(rail.x_range(), decade as f32 / decades as f32), rail.bottom());
        let font = egui::TextStyle::Small.resolve(ui.style());
        ui.painter().text(pos, Align2::CENTER_TOP, short(10f64.powi(decade)), font, ui.visuals().weak_text_color());
    }
}

/// The count at a notch, with two significant digits. Whole powers are a little sticky.
fn round_count(notch: i32) -> u64 {
    let power = f64::from(notch) / f64::from(NOTCHES);
    let power = if (power - power.round()).abs() < 0.04 { power.round() } else { power };
    let zeros = (power.floor() - 1.0).max(0.0);
    10f64.powf(power - zeros).round() as u64 * 10u64.pow(zeros as u32)
}
