//! The Law page: the statement of a proved law, or why the game has none.

use egui::{Align, Button, Layout, Ui};
use itertools::Itertools;

use crate::explorer::{Command, Navigation};
use crate::law::{Law, NO_BREAK_SPACE, Notation, Part, Statement};
use crate::simulation::LawStatus;
use crate::ui::icons::Icon;
use crate::ui::theme::GAP;
use crate::ui::timeline::FAR_DECADES;
use crate::ui::widgets::{button, checkbox, section};
use crate::ui::{Request, UiContext};

const WHAT_A_LAW_IS: &str = "A law says where every piece goes, forever. With one, the timeline reaches 1e17 pieces.";

pub fn show(ui: &mut Ui, cx: &mut UiContext) {
    let explorer = cx.explorer;
    let status = match explorer.law_status() {
        LawStatus::Proved(law) => return statement(ui, cx, law),
        LawStatus::Looking => "Looking for a law…".into(),
        LawStatus::Unproved(Some(failure)) => format!("No law was found: {failure}."),
        LawStatus::Unproved(None) => "No law is sought for this game.".into(),
    };
    ui.label(status);
    ui.weak(WHAT_A_LAW_IS);
}

fn statement(ui: &mut Ui, cx: &mut UiContext, law: &Law) {
    let rules = cx.explorer.rules();
    let statement = Statement::new(law, rules, Notation::Wrapped);
    let theorem = statement.theorem();
    let counts =
        (0..rules.player_count()).map(|player| format!("{} {}", statement.count(player), statement.terms(player)));
    let counts: Vec<_> = counts.collect();
    ui.label(&theorem);
    ui.weak("This is a computer-assisted proof. The command \"knights prove\" saves it for a skeptic to check.");
    ui.horizontal(|ui| {
        let far = 10u64.pow(FAR_DECADES.min(law.most_pieces().ilog10()));
        if button(ui, &format!("Go to 1e{}", far.ilog10()), "Show so many pieces, by arithmetic") {
            cx.send(Command::Seek(far));
            cx.send(Navigation::Center);
        }
        if button(ui, "Copy", "Copy the statement as text") {
            let parts = law.parts().iter().map(|part| statement.part(part).join("\t")).join("\n");
            let text = [theorem, statement.definitions(), counts.join("\n\n"), parts]
                .join("\n\n")
                .replace(NO_BREAK_SPACE, " ");
            cx.request(Request::Copy { text, what: "the statement" });
        }
        let outline = ui.add(checkbox(&mut cx.visible.overlays.walls, "Outline the walls"));
        outline.on_hover_text("Draw the lines between walls and sectors, from the law's first ring on");
    });
    section(ui, "Counts");
    ui.weak(statement.definitions());
    for count in counts {
        ui.label(count);
    }
    section(ui, "Walls and sectors, counterclockwise");
    ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
        ui.spacing_mut().item_spacing.y = GAP / 2.0;
        let mut wall = 0;
        for part in law.parts() {
            let [_, angles, description] = statement.part(part);
            if matches!(part, Part::Sector(_)) {
                ui.vertical(|ui| ui.weak(format!("{angles}, {description}")));
                continue;
            }
            let row = Button::new((Icon::MapPin, format!("Wall at {angles}: {description}"))).wrap();
            if ui.add(row).on_hover_text("Fly to this wall").clicked() {
                cx.visible.overlays.walls = true;
                cx.send(Navigation::GoToWall(wall));
            }
            wall += 1;
        }
    });
}
