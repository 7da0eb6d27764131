//! The Law page: the statement of a proved law, or why the game has none.

use egui::{Align, Button, Layout, Ui};

use crate::explorer::{Command, Navigation};
use crate::geometry::CellOrder;
use crate::law::Law;
use crate::simulation::Finding;
use crate::ui::icons::Icon;
use crate::ui::theme::GAP;
use crate::ui::timeline::FAR_DECADES;
use crate::ui::widgets::{button, checkbox, section};
use crate::ui::{Request, UiContext};

const WHAT_A_LAW_IS: &str = "A law says where every piece goes, for ever. With one, the timeline reaches 1e17 pieces.";

pub fn show(ui: &mut Ui, cx: &mut UiContext) {
    let explorer = cx.explorer;
    let status = match explorer.finding() {
        Finding::Proved(law) => return statement(ui, cx, law),
        Finding::Looking => "Looking for a law…".into(),
        Finding::Unproved(Some(failure)) => format!("No law was found: {failure}."),
        Finding::Unproved(None) if explorer.rules().cell_order() != CellOrder::Spiral => {
            "Laws are proved only on the square spiral.".into()
        }
        Finding::Unproved(None) => "No law is sought for this game.".into(),
    };
    ui.label(status);
    ui.weak(WHAT_A_LAW_IS);
}

fn statement(ui: &mut Ui, cx: &mut UiContext, law: &Law) {
    let rules = cx.explorer.rules();
    let theorem = law.theorem(rules);
    ui.label(&theorem);
    ui.weak("This is a computer-assisted proof. The command \"knights prove\" saves it for a skeptic to check.");
    ui.horizontal(|ui| {
        let far = 10u64.pow(FAR_DECADES.min(law.most_pieces().ilog10()));
        if button(ui, &format!("Go to 1e{}", far.ilog10()), "Show so many pieces, by arithmetic") {
            cx.send(Command::Seek(far));
            cx.send(Navigation::Center.into());
        }
        if button(ui, "Copy", "Copy the statement as text") {
            cx.request(Request::Copy { text: theorem, what: "the statement" });
        }
        let outline = ui.add(checkbox(&mut cx.visible.overlays.walls, "Outline the walls"));
        outline.on_hover_text("Draw the lines between walls and sectors, from the law's first ring on");
    });
    section(ui, "Walls and sectors, from the lower right corner");
    ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
        ui.spacing_mut().item_spacing.y = GAP / 2.0;
        for (wall, pair) in law.parts(rules).chunks(2).enumerate() {
            let [(_, wall_text), (_, sector_text)] = pair else { continue };
            let row = Button::new((Icon::MapPin, format!("Wall {} {wall_text}", wall + 1))).wrap();
            if ui.add(row).on_hover_text("Fly to this wall").clicked() {
                cx.visible.overlays.walls = true;
                cx.send(Navigation::GoToWall(wall).into());
            }
            ui.vertical(|ui| ui.weak(format!("Then {sector_text}")));
        }
    });
}
