//! The card that says what a cell is and why, beside a loupe on the cells around it.

use std::sync::Arc;

use egui::text::{LayoutJob, TextWrapping};
use egui::{Align2, FontId, Galley, Pos2, Rect, TextStyle, Ui, Vec2, vec2};
use glam::I64Vec2;

use super::area::BoardArea;
use super::buttons::button_at;
use super::layout::{BoardLayout, control_plate, label_at, paint_plate};
use super::loupe::{self, Loupe};
use super::marks;
use crate::board::{Access, Inspection, Piece};
use crate::explorer::{Explorer, Navigation};
use crate::game::count::{counted, grouped};
use crate::game::{Color, Rules};
use crate::ui::UiContext;
use crate::ui::icons::Icon;
use crate::ui::pieces::piece_name;
use crate::ui::theme::{GAP, color32, semibold};

/// The heights to which the card is cut, until it finds a place.
const HEIGHTS: [f32; 5] = [220.0, 120.0, 88.0, 72.0, 48.0];
const WIDEST: f32 = 500.0;
/// The width of the text is a multiple of this, so that the card does not twitch from one cell to the next.
const WIDTH_STEP: f32 = 40.0;
const LINE_GAP: f32 = GAP / 2.0;
/// The room for a player's color before a line.
const INDENT: f32 = 2.0 * GAP;
const CLOSE_BUTTON_SIDE: f32 = 28.0;

/// A cell to be explained.
#[derive(Clone, Copy)]
pub struct Target {
    pub cell: u64,
    pub at: I64Vec2,
    /// The cell's place on the screen.
    pub pos: Pos2,
    pub has_close_button: bool,
}

/// What a board says about a cell.
struct Findings {
    board_version: (u64, u64),
    cell: u64,
    inspection: Inspection,
    loupe: Loupe,
}

/// Finding a piece's turn walks a side of its ring, so the last findings are cached.
#[derive(Default)]
pub struct Inspector(Option<Findings>);

/// A line of the card, after a dot in the color of the player that it is about.
struct Line<T> {
    color: Option<Color>,
    text: T,
}

/// The card's contents, cut to some size.
struct Card {
    size: Vec2,
    loupe_side: f32,
    lines: Vec<Line<Arc<Galley>>>,
}

impl Inspector {
    /// Looks a cell up, and marks on the board the cells that its card will mention.
    pub fn inspect(&mut self, area: &BoardArea, explorer: &Explorer, Target { cell, at, .. }: Target) {
        let shown = explorer.shown();
        let board_version = shown.board.version();
        self.0.take_if(|last| (last.board_version, last.cell) != (board_version, cell));
        let findings = self.0.get_or_insert_with(|| {
            let inspection = shown.board.inspect(&shown.rules, cell);
            Findings { board_version, cell, inspection, loupe: Loupe::around(&shown.board, at) }
        });
        marks::inspected_cell(area, &shown.rules, at, &findings.inspection, explorer.palette().background);
    }

    /// Shows the card for the cell that was just inspected, and returns its place. The card lies in a corner, away from
    /// the cell, and is clear of the first set of `obstacles` if it can be, and else of the second.
    pub fn show_card(
        &self,
        ui: &mut Ui,
        area: &BoardArea,
        layout: &BoardLayout,
        target: Target,
        obstacles: [&[Rect]; 2],
        cx: &mut UiContext,
    ) -> Option<Rect> {
        let findings = self.0.as_ref()?;
        let lines = describe(&cx.explorer.shown().rules, target, &findings.inspection);
        let cell_size = if area.unrolled.is_some() { 0.0 } else { area.cell_size() };
        // A cell that is nearly as large as the board's area cannot be kept wholly clear.
        let clear_side = (cell_size + GAP).min(area.rect.height() / 8.0).max(3.0 * GAP);
        let cell = Rect::from_center_size(target.pos, Vec2::splat(clear_side));
        let width = layout.free.width().min(WIDEST);
        let (card, rect) = HEIGHTS.into_iter().find_map(|height| {
            let card = Card::within(ui, vec2(width, height), &lines, target.has_close_button);
            let corners = [Align2::LEFT_BOTTOM, Align2::LEFT_TOP, Align2::RIGHT_BOTTOM];
            let places =
                obstacles.iter().flat_map(|taken| corners.map(|corner| layout.place(card.size, corner, taken)));
            let rect = places.flatten().find(|rect| !rect.intersects(cell))?;
            Some((card, rect))
        })?;

        if target.has_close_button {
            control_plate(ui, rect, "Card");
            let corner = Align2::RIGHT_TOP.align_size_within_rect(Vec2::splat(CLOSE_BUTTON_SIDE), rect.shrink(2.0));
            if button_at(ui, corner, Some(Icon::X), "Close the card", None).clicked() {
                cx.send(Navigation::Mark(None));
            }
        } else {
            paint_plate(ui, rect);
        }
        // The loupe keeps to the card's fixed edge, so that it stays put when the text gets longer.
        let fixed_corner = if rect.center().y > area.rect.center().y { Align2::LEFT_BOTTOM } else { Align2::LEFT_TOP };
        let loupe = fixed_corner.align_size_within_rect(Vec2::splat(card.loupe_side), rect.shrink(GAP));
        findings.loupe.show(ui, loupe, &cx.explorer.palette());
        show_lines(ui, Pos2::new(loupe.right() + 1.5 * GAP, rect.top() + GAP), card.lines);
        Some(rect)
    }
}

/// The card's title, and its other lines.
fn describe(rules: &Rules, Target { cell, at, .. }: Target, inspection: &Inspection) -> Vec<Line<String>> {
    let names = rules.player_names();
    let about = |player: usize, text| Line { color: Some(rules.colors()[player]), text };
    let mut lines = vec![Line { color: None, text: format!("Cell {} at ({}, {})", grouped(cell), at.x, at.y) }];
    match inspection {
        Inspection::Taken(Piece { player, turn, .. }) => {
            let piece = piece_name(&rules.players()[*player].moves);
            lines.push(about(*player, format!("{} ({piece}), since turn {}", names[*player], grouped(*turn))));
        }
        Inspection::Empty(accesses) => {
            let verdict = if accesses.iter().any(Access::is_open) { "Empty so far" } else { "Empty forever" };
            lines.push(Line { color: None, text: verdict.into() });
            let sentences = accesses.iter().map(|access| access.sentence(&names)).enumerate();
            lines.extend(sentences.map(|(player, sentence)| about(player, format!("{} {sentence}", names[player]))));
        }
    }
    lines
}

impl Card {
    /// Lays out as many of the lines as fit into `room`, and says how many players are left out.
    fn within(ui: &Ui, room: Vec2, lines: &[Line<String>], has_close_button: bool) -> Card {
        let room = room - Vec2::splat(2.0 * GAP);
        let loupe_side = loupe::side_within(room.y.min(room.x * 0.3));
        let text_width = room.x - loupe_side - 1.5 * GAP;
        let body = TextStyle::Body.resolve(ui.style());
        let row_height = ui.fonts_mut(|fonts| fonts.row_height(&body));
        let lay_out = |text: &str, font: FontId, color, max_width: f32| {
            let mut job = LayoutJob::simple(text.into(), font, color, max_width);
            job.wrap = TextWrapping { max_width, max_rows: (room.y / row_height) as usize, ..job.wrap };
            ui.painter().layout_job(job)
        };

        let mut fitting: Vec<Line<Arc<Galley>>> = Vec::new();
        let mut size = vec2(0.0, -LINE_GAP);
        for (index, Line { color, text }) in lines.iter().enumerate() {
            let (font, margin) = match color {
                _ if index == 0 => (semibold(body.size), if has_close_button { CLOSE_BUTTON_SIDE - GAP } else { 0.0 }),
                Some(_) => (body.clone(), INDENT),
                None => (body.clone(), 0.0),
            };
            let text = lay_out(text, font, ui.visuals().text_color(), text_width - margin);
            let height = size.y + LINE_GAP + text.size().y;
            let has_more_players = color.is_some() && index + 1 < lines.len();
            if index > 0 && height + if has_more_players { LINE_GAP + row_height } else { 0.0 } > room.y {
                break;
            }
            size = vec2(size.x.max(margin + text.size().x), height);
            fitting.push(Line { color: *color, text });
        }
        let left_out = lines.len() - fitting.len();
        if left_out > 0 && fitting.len() > 2 {
            let text = format!("and {}", counted(left_out as u64, "more color"));
            let text = lay_out(&text, body.clone(), ui.visuals().weak_text_color(), text_width);
            size.y += LINE_GAP + text.size().y;
            fitting.push(Line { color: None, text });
        }
        let width = ((size.x / WIDTH_STEP).ceil() * WIDTH_STEP).min(text_width);
        let size = vec2(loupe_side + 1.5 * GAP + width, size.y.max(loupe_side)) + Vec2::splat(2.0 * GAP);
        Card { size, loupe_side, lines: fitting }
    }
}

fn show_lines(ui: &mut Ui, mut corner: Pos2, lines: Vec<Line<Arc<Galley>>>) {
    for Line { color, text } in lines {
        let height = text.size().y;
        if let Some(color) = color {
            let middle = corner + vec2(5.0, height / text.rows.len() as f32 / 2.0);
            ui.painter().circle(middle, 4.5, color32(color), (1.0, ui.visuals().weak_text_color()));
        }
        label_at(ui, corner + vec2(color.map_or(0.0, |_| INDENT), 0.0), text);
        corner.y += height + LINE_GAP;
    }
}
