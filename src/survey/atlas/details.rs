//! What the atlas shows of a game when the user opens it. `web/atlas/details.js` reads it.

use glam::UVec2;
use serde::Serialize;

use crate::formats::link;
use crate::formats::scene::Scene;
use crate::game::count::counted;
use crate::geometry::Lattice;
use crate::measures::percent;
use crate::picture::Camera;
use crate::survey::close_up::{self, CloseUp};
use crate::survey::records::{GameRecord, Measurements, SurveySettings};
use crate::survey::thumbnail::close_view;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Details {
    /// The name and the text of each measure.
    measures: Vec<(&'static str, String)>,
    close_up: CloseUpView,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct CloseUpView {
    rows: Vec<String>,
    /// The color of each digit in `rows`.
    colors: Vec<String>,
    has_hexagons: bool,
    center: [i64; 2],
    /// The link to this view, which the page appends to the explorer's address.
    link: String,
    command: String,
}

impl Details {
    pub fn of(record: &GameRecord, settings: &SurveySettings) -> anyhow::Result<Details> {
        let scene = record.scene(settings)?;
        let Measurements { summary, law, close_up, .. } = &record.measurements;
        let names = scene.rules.player_names();
        let players = names.iter().zip(&summary.players);
        let densities: Vec<_> = players.map(|(name, player)| format!("{name} {}", percent(player.density))).collect();
        let mut measures = vec![("densities", densities.join(", ")), ("drift", counted(summary.drift_cells, "cell"))];
        for (name, key) in [("law", "statement"), ("no law", "reason")] {
            measures.extend(law.as_ref().and_then(|law| law[key].as_str()).map(|text| (name, text.into())));
        }
        measures.extend(summary.structure.iter().flat_map(|structure| structure.describe(&names)));
        let close_up = CloseUp::mended(close_up.as_ref(), &scene.rules, summary.settled_cells)?;
        Ok(Details { measures, close_up: view_of(close_up, scene) })
    }
}

fn view_of(close_up: CloseUp, game: Scene) -> CloseUpView {
    let center = close_up.center();
    let lattice = game.rules.cell_order().lattice();
    let camera = Camera { center: center.as_dvec2(), scale: 1.0, size: UVec2::splat(close_up::SIDE as u32), lattice };
    let scene = Scene { view: close_view(camera), ..game };
    CloseUpView {
        rows: close_up.rows,
        colors: [&scene.background].into_iter().chain(scene.rules.colors()).map(ToString::to_string).collect(),
        has_hexagons: lattice == Lattice::Hex,
        center: center.into(),
        link: link::fragment(&scene),
        command: scene.command_line(),
    }
}
