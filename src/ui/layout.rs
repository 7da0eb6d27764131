//! Where the panels go. Each docks at an edge of the window, and the board gets what is left.

use egui::{Panel, Ui};

use super::icons::Icon;
use super::theme::{GAP, TOUCH_HEIGHT, panel_frame};
use super::visibility::Sheet;
use super::widgets::{icon_button, is_phone};
use super::{Panels, UiContext, actions, heading, menus, notices, play_bar, tabs};
use crate::explorer::Navigation;

const SIDEBAR_WIDTH: f32 = 336.0;
/// The least width that a pane on the right leaves to the board.
const LEAST_BOARD_WIDTH: f32 = 340.0;
/// The share of a phone's height that an open tab or pane takes.
const SHEET_SHARE: f32 = 0.46;

impl Panels {
    /// Shows everything around the board.
    pub(super) fn surround_board(&mut self, ui: &mut Ui, cx: &mut UiContext) {
        let has_sidebar = !cx.visible.hides_panel && !is_phone(ui);
        if has_sidebar {
            self.beside_board(ui, cx);
        } else if cx.visible.hides_panel {
            handle(ui, cx);
        } else {
            self.above_and_below_board(ui, cx);
        }
        // In the sidebar, a notice does not make the board jump.
        if !has_sidebar && notices::any(cx) {
            Panel::top("notices").frame(panel_frame(1.0, 1.0)).show(ui, |ui| notices::show(ui, cx));
        }
        notices::caption(ui, cx);
    }

    /// The layout of a desktop. A pane docks on the right if there is room, and otherwise takes the place of the tabs.
    fn beside_board(&mut self, ui: &mut Ui, cx: &mut UiContext) {
        let room = ui.available_width() - SIDEBAR_WIDTH - LEAST_BOARD_WIDTH;
        let pane_on_right = cx.visible.pane.filter(|_| room >= SIDEBAR_WIDTH);
        let sidebar = Panel::left("sidebar").resizable(false).exact_size(SIDEBAR_WIDTH);
        sidebar.frame(panel_frame(0.0, 0.0)).show(ui, |ui| {
            let heading = Panel::top("heading").frame(panel_frame(2.0, 1.5)).show_separator_line(false);
            heading.show(ui, |ui| heading::in_sidebar(ui, cx));
            Panel::bottom("footer").frame(panel_frame(1.0, 1.0)).show(ui, |ui| menus::footer(ui, cx));
            if notices::any(cx) {
                let notices = Panel::bottom("notices").frame(panel_frame(1.0, 1.0));
                let height = notices.show(ui, |ui| notices::show(ui, cx)).response.rect.height();
                // A panel takes the height of its contents only in the next frame.
                if std::mem::replace(&mut self.notices_height, height) != height {
                    ui.request_repaint();
                }
            }
            if let Some(pane) = cx.visible.pane.filter(|_| pane_on_right.is_none()) {
                return self.panes.show(ui, cx, pane);
            }
            let bar = Panel::top("tabs").frame(panel_frame(2.0, 0.0));
            if let Some(tab) = bar.show(ui, |ui| tabs::bar(ui, Some(cx.visible.tab))).inner {
                cx.visible.tab = tab;
            }
            self.tabs.show(ui, cx);
        });
        // The bar is laid out first, so that a pane does not change the timeline's length.
        Panel::bottom("play").frame(panel_frame(2.0, 1.5)).show(ui, |ui| play_bar::show(ui, cx, &mut self.timeline));
        if let Some(pane) = pane_on_right {
            let width = self.panes.width_wanted(cx, pane).clamp(SIDEBAR_WIDTH, room);
            let dock = Panel::right("pane").resizable(false).exact_size(width).frame(panel_frame(0.0, 0.0));
            dock.show(ui, |ui| self.panes.show(ui, cx, pane));
        }
    }

    /// The layout of a phone. Under the board is either the play bar, or a sheet with a tab or a pane.
    fn above_and_below_board(&mut self, ui: &mut Ui, cx: &mut UiContext) {
        let sheet_height = ui.available_height() * SHEET_SHARE;
        let for_fingers = |ui: &mut Ui| ui.spacing_mut().interact_size = egui::Vec2::splat(TOUCH_HEIGHT);
        Panel::top("phone heading").frame(panel_frame(1.5, 0.75)).show(ui, |ui| {
            for_fingers(ui);
            heading::on_phone(ui, cx);
        });
        let open_tab =
            Some(cx.visible.tab).filter(|_| cx.visible.sheet == Some(Sheet::Tab) && cx.visible.pane.is_none());
        let bar = Panel::bottom("phone tabs").frame(panel_frame(1.0, 0.0));
        match bar.show(ui, |ui| tabs::bar(ui, open_tab)).inner {
            Some(tab) if Some(tab) == open_tab => cx.visible.sheet = None,
            Some(tab) => {
                cx.visible.open_tab(tab);
                // A marked cell's card would cover most of the board that is left.
                cx.output.commands.extend(cx.explorer.marked_cell().map(|_| Navigation::Mark(None).into()));
            }
            None => {}
        }
        if cx.visible.pane.is_some() || cx.visible.sheet == Some(Sheet::Tab) {
            let sheet = Panel::bottom("sheet").resizable(false).exact_size(sheet_height);
            sheet.frame(panel_frame(0.0, 0.0)).show(ui, |ui| {
                for_fingers(ui);
                match cx.visible.pane {
                    Some(pane) => self.panes.show(ui, cx, pane),
                    None => self.tabs.show(ui, cx),
                }
            });
        } else {
            Panel::bottom("phone play").frame(panel_frame(1.5, 1.0)).show(ui, |ui| {
                for_fingers(ui);
                play_bar::show(ui, cx, &mut self.timeline);
            });
        }
    }
}

/// Shows the button that brings hidden panels back, at an edge of the board that has no other control.
fn handle(ui: &Ui, cx: &mut UiContext) {
    egui::Area::new(egui::Id::unique("handle")).anchor(egui::Align2::LEFT_CENTER, [GAP, 0.0]).show(ui, |ui| {
        egui::Frame::popup(ui.style()).inner_margin(0).show(ui, |ui| {
            actions::PANEL.attach(ui.add(icon_button(Icon::ChevronRight, "Show the panel")), ui, cx);
        });
    });
}
