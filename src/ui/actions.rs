//! Everything that has a key. One table serves the keyboard, the buttons and the help.

use egui::{Key, KeyboardShortcut, Modifiers, Ui};

use super::action::{Action, action, ctrl, key};
use super::panes::copy_link;
use super::visibility::{Pane, Study, Tab};
use super::widgets::is_phone;
use super::{FileRequest, Request, UiContext};
use crate::explorer::{Command, Navigation, PictureOptions};
use crate::picture::{Draw, Look};

const CTRL_SHIFT_Z: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::SHIFT), Key::Z);
const CTRL_SHIFT_E: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::SHIFT), Key::E);

pub const RUN: Action =
    action("Auto-run", &[key(Key::Space)], |_, cx| cx.send(Command::Run(!cx.explorer.is_playing())))
        .with_hint("Keep placing pieces, or pause");
pub const STEPS: [Action; 6] = [
    action("Step 1", &[key(Key::Num1), key(Key::S), key(Key::Period)], |_, cx| cx.send(Command::Step(1)))
        .with_hint("Place one piece"),
    action("Step 1k", &[key(Key::Num2)], |_, cx| cx.send(Command::Step(1_000))).with_hint("Place a thousand pieces"),
    action("Step 10k", &[key(Key::Num3)], |_, cx| cx.send(Command::Step(10_000)))
        .with_hint("Place ten thousand pieces"),
    action("Step 100k", &[key(Key::Num4)], |_, cx| cx.send(Command::Step(100_000)))
        .with_hint("Place a hundred thousand pieces"),
    action("Step 1M", &[key(Key::Num5)], |_, cx| cx.send(Command::Step(1_000_000))).with_hint("Place a million pieces"),
    action("Step 10M", &[key(Key::Num6)], |_, cx| cx.send(Command::Step(10_000_000)))
        .with_hint("Place ten million pieces"),
];
pub const BACK: Action =
    action("Take one back", &[key(Key::Comma)], |_, cx| cx.send(Command::Seek(cx.explorer.pieces().saturating_sub(1))));
const JUMP: Action = action("Type a count", &[key(Key::J)], jump_to_count);
pub const WATCH: Action = action("Watch it grow", &[key(Key::F2)], |_, cx| cx.send(Command::WatchItGrow))
    .with_hint("Play this game again from its first piece, slowly");
pub const RESET: Action =
    action("Reset", &[key(Key::R)], |_, cx| cx.send(Command::Reset)).with_hint("Empty the board, and keep the players");

const GALLERY: Action = action("Gallery", &[key(Key::B)], |_, cx| cx.visible.open_tab(Tab::Gallery))
    .with_hint("Choose among well-known and beautiful games");
pub const SURPRISE: Action = action("Surprise me", &[key(Key::X)], |_, cx| cx.send(Command::Surprise))
    .with_hint("Try several random games, and show the most striking");
pub const MUTATE: Action =
    action("Mutate", &[key(Key::M)], |_, cx| cx.send(Command::Mutate)).with_hint("Change one thing about the rules");
pub const ADD_COLOR: Action = action("Add color", &[key(Key::A)], |_, cx| cx.send(Command::AddPlayer))
    .with_hint("Add one more player, with a knight");
pub const REDO: Action = action("Redo", &[ctrl(Key::Y), CTRL_SHIFT_Z], |_, cx| cx.send(Command::Redo))
    .with_hint("Bring back what Undo took away");
pub const UNDO: Action = action("Undo", &[ctrl(Key::Z)], |_, cx| cx.send(Command::Undo))
    .with_hint("Go back to the rules, count, view and colors before the last change");

pub const FILES: [Action; 4] = [
    action("Open…", &[ctrl(Key::O)], |_, cx| cx.request(Request::File(FileRequest::Open)))
        .with_hint("Open a scene, a saved game, or a picture that Knights made"),
    PASTE,
    action("Save scene…", &[ctrl(Key::S)], |_, cx| cx.request(Request::File(FileRequest::SaveScene)))
        .with_hint("Save the rules, the count and the view in a small file"),
    action("Save game…", &[ctrl(Key::G)], |_, cx| cx.request(Request::File(FileRequest::SaveGame)))
        .with_hint("Save the whole board, so that it opens without a replay"),
];
/// Paste is performed only from a menu or the help. The system answers its key with the clipboard's text instead.
const PASTE: Action = action("Paste a link or players", &[ctrl(Key::V)], |_, cx| cx.request(Request::Paste))
    .with_hint("Open the link, scene, command line or players' words on the clipboard");

pub const COPY_COMMAND: Action = action("Copy as command line", &[key(Key::C)], copy_command_line)
    .with_hint("Copy the command that opens this scene");
pub const COPIES: [Action; 3] = [
    action("Copy link", &[key(Key::I)], copy_link).with_hint("Copy an address that opens this scene in a browser"),
    COPY_COMMAND,
    action("Copy picture", &[key(Key::Y)], copy_picture).with_hint("Put the view on the clipboard"),
];
pub const EXPORTS: [Action; 3] = [
    action("Export picture…", &[ctrl(Key::E)], |_, cx| cx.visible.toggle(Pane::Picture))
        .with_hint("Save the view at any size, such as a wallpaper"),
    action("Export film…", &[CTRL_SHIFT_E], |_, cx| cx.visible.toggle(Pane::Film))
        .with_hint("Save a film of the board growing, or of a zoom into it"),
    action("Save screenshot…", &[key(Key::P)], |_, cx| cx.request(Request::File(FileRequest::Screenshot)))
        .with_hint("Save the whole window as a PNG"),
];

pub const OVERLAYS: [Action; 4] = [
    action("Cell numbers", &[key(Key::N)], |_, cx| cx.visible.overlays.numbers ^= true)
        .with_hint("Close up, write each cell's number on it"),
    action("Spiral path", &[key(Key::W)], |_, cx| cx.visible.overlays.path ^= true)
        .with_hint("Close up, join the cells in their order"),
    action("Next cells", &[key(Key::K)], |_, cx| cx.visible.overlays.next_cells ^= true)
        .with_hint("Ring the cell that each color would take next"),
    action("Edge of the settled region", &[key(Key::E)], |_, cx| cx.visible.overlays.settled_edge ^= true)
        .with_hint("Outline the cells that can no longer change"),
];
const FRAME_TIMES: Action = action("Frame times", &[key(Key::F3)], |_, cx| cx.visible.open_tab(Tab::Gpu));
const NEXT_LOOK: Action = action("Next look", &[key(Key::Q)], next_look);
pub const UNROLL: Action = action("Unroll", &[key(Key::Z)], |_, cx| cx.send(Command::Unroll(!cx.explorer.is_unrolled)))
    .with_hint("Lay each ring out from left to right, with the logarithm of its radius upward");
pub const BOLD: Action =
    action("Keep lone pieces visible", &[key(Key::O)], |_, cx| cx.send(Command::SetBold(!cx.explorer.style().bold)))
        .with_hint("Far out, draw even a single piece as a dot");
const EVERY_PIECE: Action = action("Draw every piece", &[key(Key::D)], toggle_every_piece);
pub const BENCHMARK: Action = action("Benchmark", &[key(Key::F4)], |_, cx| cx.request(Request::Benchmark))
    .with_hint("Measure this GPU, and get a result to copy");
pub const VSYNC: Action = action("Vsync", &[key(Key::V)], |_, cx| cx.request(Request::Vsync(!cx.host.vsync)))
    .with_hint("Draw no more frames than the screen shows");
pub const DARK: Action =
    action("Dark theme", &[key(Key::T)], |ui, _| ui.set_theme(egui::Theme::from_dark_mode(!ui.visuals().dark_mode)))
        .with_hint("Darken the panels. The board keeps its background.");
pub const COLOR_BLIND: Action =
    action("Color-blind palette", &[key(Key::U)], |_, cx| cx.send(Command::ToggleColorBlind))
        .with_hint("Use colors that color-blind people can tell apart");
const PLOTS: Action = action("Plots", &[key(Key::L)], |_, cx| cx.visible.open_study(Study::Plots))
    .with_hint("Plot each color's share and lead, ring by ring");
pub const PANEL: Action = action("Hide or show the panel", &[key(Key::H)], |_, cx| cx.visible.hides_panel ^= true)
    .with_hint("Give the board the whole window, or bring the controls back");
pub const FULL_SCREEN: Action = action("Full screen", &[key(Key::F11)], |_, cx| cx.request(Request::ToggleFullScreen));
pub const QUIT: Action = action("Quit", &[ctrl(Key::Q)], |_, cx| cx.request(Request::Quit));
pub const HELP: Action = action("Help", &[key(Key::F1), key(Key::Questionmark)], |_, cx| cx.visible.toggle(Pane::Help))
    .with_hint("The rules, and every key");
const CLOSE: Action = action("Close what is open", &[key(Key::Escape)], close_topmost);

/// Every action, under the help's headings.
pub fn groups() -> [(&'static str, Vec<Action>); 6] {
    [
        ("Play", [&[RUN][..], &STEPS, &[BACK, JUMP, WATCH, RESET]].concat()),
        ("Look around", super::board::actions::all()),
        ("Invent", vec![GALLERY, SURPRISE, MUTATE, ADD_COLOR, UNDO, REDO]),
        ("Keep and share", [&FILES[..], &COPIES, &EXPORTS].concat()),
        ("Show", [&[NEXT_LOOK, UNROLL][..], &OVERLAYS, &[BOLD, EVERY_PIECE, PLOTS, FRAME_TIMES, BENCHMARK]].concat()),
        ("Window", vec![DARK, COLOR_BLIND, VSYNC, PANEL, FULL_SCREEN, HELP, CLOSE, QUIT]),
    ]
}

fn jump_to_count(ui: &Ui, cx: &mut UiContext) {
    cx.visible.hides_panel = false;
    cx.visible.sheet = None;
    cx.visible.pane.take_if(|_| is_phone(ui));
    cx.visible.focus_count_field = true;
}

fn copy_command_line(_: &Ui, cx: &mut UiContext) {
    let text = cx.explorer.scene().command_line();
    cx.request(Request::Copy { text, what: "the command that opens this scene" });
}

fn copy_picture(_: &Ui, cx: &mut UiContext) {
    cx.request(Request::CopyPicture(PictureOptions::plain(cx.explorer.camera().size)));
}

fn next_look(_: &Ui, cx: &mut UiContext) {
    let next = (cx.explorer.palette().look as usize + 1) % Look::ALL.len();
    cx.send(Command::SetLook(Look::ALL[next]));
}

fn toggle_every_piece(_: &Ui, cx: &mut UiContext) {
    let on = cx.explorer.style().draw == Some(Draw::EveryPiece);
    cx.send(Command::SetDraw((!on).then_some(Draw::EveryPiece)));
}

fn close_topmost(ui: &Ui, cx: &mut UiContext) {
    if cx.visible.pane.is_some() && !cx.visible.hides_panel {
        cx.visible.pane = None;
    } else if cx.visible.sheet.is_some() && is_phone(ui) {
        cx.visible.sheet = None;
    } else if cx.host.is_full_screen {
        cx.request(Request::ToggleFullScreen);
    } else if cx.explorer.marked_cell().is_some() {
        cx.send(Navigation::Mark(None));
    } else if cx.explorer.notice().is_some() {
        cx.send(Command::Dismiss);
    } else {
        cx.host.last_scene = None;
    }
}
