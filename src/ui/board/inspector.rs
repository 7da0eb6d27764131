//! What the cell under the pointer is, and why.

use egui::{Color32, Rect, Response, Shape, Stroke, StrokeKind, Ui, Vec2};
use glam::I64Vec2;

use super::area::BoardArea;
use crate::board::{Access, Inspection, Piece};
use crate::explorer::Explorer;
use crate::game::count::grouped;
use crate::game::{Color, Rules};
use crate::geometry::{Lattice, Region};
use crate::ui::pieces::{cell_outline, piece_name};
use crate::ui::theme::{HIGHLIGHT, color32, ink_on};
use crate::ui::widgets::dotted_label;

/// Cells are marked on the board when they are this many points wide.
const MARKS_FROM: f32 = 4.0;
const MOST_PLAYERS_LISTED: usize = 8;

#[derive(Clone, Copy, PartialEq)]
struct CacheKey {
    board_version: (u64, u64),
    cell: u64,
}

/// The card that explains a cell. Finding a piece's turn walks a side of its ring, so the last answer is cached.
#[derive(Default)]
pub struct Inspector {
    last: Option<(CacheKey, Inspection)>,
    /// The cell that a finger tapped, which stays selected because a finger cannot hover.
    pub tapped: Option<I64Vec2>,
}

impl Inspector {
    /// Shows the card for the cell at `at`. Given an area, also marks the cells that the card mentions.
    pub fn show(&mut self, board: &Response, area: Option<&BoardArea>, explorer: &Explorer, at: I64Vec2) {
        let shown = explorer.shown();
        let Some(cell) = Region::EVERYWHERE.contains(at).then(|| shown.board.cell_order().cell_at(at)).flatten() else {
            return;
        };
        let key = CacheKey { board_version: shown.board.version(), cell };
        self.last.take_if(|(last, _)| *last != key);
        let (_, inspection) = self.last.get_or_insert_with(|| (key, shown.board.inspect(&shown.rules, cell)));
        if let Some(area) = area.filter(|area| area.cell_size() >= MARKS_FROM) {
            mark(area, &shown.rules, at, inspection, explorer.palette().background);
        }

        // In a corner of the board, so that it hides none of the cells that it talks about.
        let corner = board.rect.left_bottom() + egui::vec2(10.0, -10.0);
        let card = egui::Area::new(egui::Id::unique("inspector")).interactable(false).fade_in(false);
        card.pivot(egui::Align2::LEFT_BOTTOM).fixed_pos(corner).show(&board.ctx, |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.spacing_mut().interact_size.y = 16.0;
            egui::Frame::popup(ui.style()).show(ui, |ui| {
                ui.strong(format!("Cell {} at ({}, {})", grouped(cell), at.x, at.y));
                describe(ui, &shown.rules, inspection);
            });
        });
    }
}

fn describe(ui: &mut Ui, rules: &Rules, inspection: &Inspection) {
    let names = rules.player_names();
    let line = |ui: &mut Ui, player: usize, text: String| dotted_label(ui, rules.colors()[player], &text);
    match inspection {
        Inspection::Taken(Piece { player, turn, .. }) => {
            let piece = piece_name(&rules.players()[*player].moves);
            line(ui, *player, format!("{} ({piece}), since turn {}", names[*player], grouped(*turn)));
        }
        Inspection::Empty(accesses) => {
            ui.label(if accesses.iter().any(Access::is_open) { "Empty so far" } else { "Empty for ever" });
            for (player, access) in accesses.iter().enumerate().take(MOST_PLAYERS_LISTED) {
                line(ui, player, format!("{} {}", names[player], access.sentence(&names)));
            }
            if accesses.len() > MOST_PLAYERS_LISTED {
                ui.weak(format!("and {} more colors", accesses.len() - MOST_PLAYERS_LISTED));
            }
        }
    }
}

fn mark(area: &BoardArea, rules: &Rules, at: I64Vec2, inspection: &Inspection, background: Color) {
    let painter = &area.painter;
    let size = area.cell_size();
    let width = (size / 18.0).clamp(1.0, 4.0);
    // A halo keeps each mark visible on pieces of any color.
    let strokes = |color: Color32| [Stroke::new(width * 2.2, color32(background)), Stroke::new(width, color)];
    let lattice = area.camera.lattice;
    let frame = |cell: I64Vec2, color| {
        let square = Rect::from_center_size(area.cell_center(cell), Vec2::splat(size));
        painter.extend(strokes(color).map(|stroke| match lattice {
            Lattice::Square => Shape::rect_stroke(square, size * 0.1, stroke, StrokeKind::Middle),
            Lattice::Hex => Shape::closed_line(cell_outline(lattice, square.center(), size), stroke),
        }));
    };
    // A line runs between the two cells' outlines, which leaves both readable.
    let join = |cell: I64Vec2, color| {
        let offset = (cell - at).as_dvec2();
        let length = match lattice {
            Lattice::Square => offset.abs().max_element(),
            Lattice::Hex => lattice.drawn(offset).length(),
        };
        let inset = offset / length / 2.0;
        let ends = [area.screen_pos(at.as_dvec2() + inset), area.screen_pos(cell.as_dvec2() - inset)];
        painter.extend(strokes(color).map(|stroke| Shape::line_segment(ends, stroke)));
    };
    match inspection {
        Inspection::Taken(piece) => {
            let moves = &rules.players()[piece.player].moves;
            let across = area.camera.cells().size().max_element();
            let targets = moves.leaps.iter().map(|leap| at + leap.vector());
            targets
                .filter(|&cell| rules.cell_order().everywhere().contains(cell))
                .for_each(|cell| frame(cell, HIGHLIGHT));
            for line in moves.lines().into_iter().flat_map(|step| [step, step.reversed()]) {
                join(at + line.vector() * across, HIGHLIGHT);
            }
        }
        Inspection::Empty(accesses) => {
            for piece in accesses.iter().flat_map(|access| &access.blockers) {
                join(piece.at, HIGHLIGHT);
                frame(piece.at, HIGHLIGHT);
            }
        }
    }
    frame(at, ink_on(background));
}
