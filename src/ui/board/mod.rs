//! The area in which the GPU draws the board, and all that lies on it.

pub mod actions;
mod area;
mod axes;
mod buttons;
mod gestures;
mod inspector;
mod layout;
mod loupe;
mod marks;
mod minimap;
mod notes;
mod overlays;
mod search;
mod sight_chip;
mod throttle;

use egui::{Rect, Response, Role, Sense, Ui};
use glam::DVec2;

use super::UiContext;
use super::widgets::named;
use crate::explorer::Command;
use area::BoardArea;
use gestures::Gestures;
use inspector::{Inspector, Target};
use layout::BoardLayout;
use minimap::Minimap;
use search::SearchField;
use sight_chip::SightChip;

/// The state of the board's area and of the controls on it.
#[derive(Default)]
pub struct BoardView {
    gestures: Gestures,
    search: SearchField,
    minimap: Minimap,
    sight_chip: SightChip,
    inspector: Inspector,
}

impl BoardView {
    /// Drops the textures, after a new device has lost them.
    pub fn forget_textures(&mut self) {
        self.minimap = Minimap::default();
    }

    /// Takes all the room that is left in `ui`.
    pub fn show(&mut self, ui: &mut Ui, cx: &mut UiContext) {
        let (rect, board) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
        let board = named(board, Role::Image, "Board");
        let area = BoardArea::new(ui, rect, cx.explorer);
        cx.output.board_corner = area.pixels(rect.min.to_vec2()).round().as_uvec2();
        let size = area.pixels(rect.size()).round().max(DVec2::ONE).as_uvec2();
        if size != area.camera.size {
            cx.send(Command::Resize(size));
        }
        self.gestures.read(ui, &board, &area, cx);
        if area.unrolled.is_none() {
            overlays::paint(&area, cx);
        }
        let target = self.target(&board, &area, cx);
        if let Some(target) = target {
            self.inspector.inspect(&area, cx.explorer, target);
        }
        marks::marked_cell(&area, cx.explorer);

        let layout = BoardLayout::new(ui, &area, cx);
        let mut taken = self.show_controls(ui, &board, &layout, cx);
        self.show_information(ui, &area, &layout, target, &mut taken, cx);
        axes::paint(ui, &area, taken);
    }

    /// The cell that the card explains: the one under the mouse, or else the marked one if that is in view.
    fn target(&self, board: &Response, area: &BoardArea, cx: &UiContext) -> Option<Target> {
        let is_finger = self.gestures.is_finger;
        let pointer = board.hover_pos().filter(|_| !is_finger && !board.dragged());
        let (at, pos) = match pointer {
            Some(pos) => (area.cell_at(pos), pos),
            None => {
                cx.explorer.marked_cell().filter(|_| area.unrolled.is_none()).map(|at| (at, area.cell_center(at)))?
            }
        };
        let cell = area.number_of(at).filter(|_| area.rect.contains(pos))?;
        Some(Target { cell, at, pos, has_close_button: is_finger })
    }

    /// Shows the buttons, the search and the minimap, and returns the rectangles that they take.
    fn show_controls(&mut self, ui: &mut Ui, board: &Response, layout: &BoardLayout, cx: &mut UiContext) -> Vec<Rect> {
        let mut taken = Vec::from_iter(layout.panel_handle);
        if board.is_pointer_button_down_on() {
            self.search.close();
        }
        self.search.show(ui, layout, &mut taken, cx);
        buttons::show(ui, layout, &mut taken, cx);
        if let Some(rect) = layout.minimap.filter(|&rect| layout::is_clear(rect, &taken)) {
            taken.extend(self.minimap.show(ui, rect, cx).then_some(rect));
        }
        taken
    }

    /// Shows the chip, the notes and the card. Where room is short, the card takes the place of the others.
    fn show_information(
        &mut self,
        ui: &mut Ui,
        area: &BoardArea,
        layout: &BoardLayout,
        target: Option<Target>,
        taken: &mut Vec<Rect>,
        cx: &mut UiContext,
    ) {
        let mut all_taken = taken.clone();
        let chip = self.sight_chip.lay_out(ui, area, layout, &all_taken, cx.explorer);
        all_taken.extend(chip.as_ref().map(|chip| chip.rect));
        let notes = notes::lay_out(ui, area, layout, &mut all_taken, cx);
        if let Some(target) = target {
            taken.extend(self.inspector.show_card(ui, area, layout, target, [&all_taken, taken], cx));
        }
        if let Some(chip) = chip.filter(|chip| layout::is_clear(chip.rect, taken)) {
            chip.show(ui, cx);
        }
        for note in notes {
            if layout::is_clear(note.rect, taken) {
                taken.push(note.rect);
                note.show(ui);
            }
        }
    }
}
