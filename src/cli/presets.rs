//! `knights presets`

use super::{print_table, row};
use crate::game::presets::PRESETS;

pub fn run() -> anyhow::Result<()> {
    let mut rows = vec![row(["name", "OEIS", "title", "players"])];
    rows.extend(
        PRESETS.iter().map(|preset| row([preset.name, preset.oeis.unwrap_or("-"), preset.title, preset.players])),
    );
    Ok(print_table(&rows, |_| false)?)
}
