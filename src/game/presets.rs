//! The built-in games.

use super::{InputError, Rules, quoted, suggestion};

pub struct Preset {
    /// What `--preset` takes.
    pub name: &'static str,
    pub title: &'static str,
    pub players: &'static str,
    /// The OEIS entry of the first player's cells.
    pub oeis: Option<&'static str>,
    /// How far the gallery plays it.
    #[cfg_attr(not(feature = "gpu"), allow(dead_code))]
    pub pieces: u64,
    #[cfg_attr(not(feature = "gpu"), allow(dead_code))]
    pub what_to_look_for: &'static str,
}

const fn preset(
    [name, title, players]: [&'static str; 3],
    oeis: Option<&'static str>,
    pieces: u64,
    what_to_look_for: &'static str,
) -> Preset {
    Preset { name, title, players, oeis, pieces, what_to_look_for }
}

#[rustfmt::skip]
pub const PRESETS: &[Preset] = &[
    preset(["red-black", "Red & Black", "knight knight"], Some("A392177"), 4_000_000,
        "Each color has won half the plane, with stripes along the axes."),
    preset(["one-knight", "One knight", "knight:avoid=all"], Some("A308885"), 1_000,
        "Alone, and avoiding its own attacks, a knight weaves small crosses."),
    preset(["three-knights", "Three knights", "3xknight"], Some("A395645"), 4_000_000,
        "Solid wedges, and one in which two colors share a weave."),
    preset(["four-knights", "Four knights", "4xknight"], Some("A396116"), 4_000_000,
        "Wedges fan out from the centre: a few solid, and the rest woven."),
    preset(["five-knights", "Five knights", "5xknight"], Some("A396122"), 10_000_000,
        "The pattern rearranges itself, far from the centre and more than once."),
    preset(["knight-cycle", "Three knights in a cycle", "knight:avoid=3 knight:avoid=1 knight:avoid=2"], Some("A396330"), 4_000_000,
        "Each color avoids just one other, and they chase each other in bands."),
    preset(["alfil-dromedary", "Alfil and dromedary", "alfil dromedary"], None, 4_000_000,
        "Eight wedges of a windmill grow out of a striped core."),
    preset(["knight-antelope", "Knight and antelope", "knight antelope"], None, 4_000_000,
        "A maze of shards that keeps winding outward."),
    preset(["knight-zebra", "Knight and zebra", "knight zebra"], None, 4_000_000,
        "A fine maze, with no sign of settling down."),
    preset(["knight-dabbaba-wazirs", "Knight, dabbaba, two wazirs", "knight dabbaba wazir wazir"], None, 4_000_000,
        "The knight holds three solid wedges, and the others mingle."),
    preset(["wazirs-ferzes", "Wazir, ferz, wazir, ferz", "wazir ferz wazir ferz"], None, 4_000_000,
        "Beams along the axes, between solid and finely woven fields."),
    preset(["five-leapers", "Five leapers", "camel zebra giraffe dromedary knight"], None, 4_000_000,
        "Five colors splash outward in ragged flames."),
    preset(["feathers", "Feathers", "ferz dromedary"], None, 4_000_000,
        "Barbs grow from four quills along the diagonals."),
    preset(["lightning", "Lightning", "commuter knight"], None, 4_000_000,
        "Two jagged bands chase each other around the centre."),
    preset(["thorns", "Thorns", "antelope zebra"], None, 4_000_000,
        "Spikes from the edge point at the centre, in ever smaller rows."),
    preset(["cross-in-a-maze", "Cross in a maze", "stag zebra knight"], None, 4_000_000,
        "One color holds a solid cross, and the other two make a maze."),
    preset(["mandala", "Mandala", "dabbaba knight antelope"], None, 4_000_000,
        "Rows of triangles stand around a flower."),
    preset(["broken-glass", "Broken glass", "commuter commuter wazir"], None, 4_000_000,
        "Solid shards lie between panes of many different weaves."),
    preset(["two-kings", "Two kings", "king king"], Some("A393450"), 4_000_000,
        "Two kings split the plane into four plain quarters."),
    preset(["one-king", "One king", "king:avoid=all"], Some("A307188"), 1_000,
        "A lone king keeps one cell of room on every side."),
    preset(["two-queens", "Two queens", "queen queen"], Some("A395348"), 320,
        "Each color keeps to one axis, out of the other's sight."),
    preset(["one-queen", "One queen", "queen:avoid=all"], Some("A273059"), 40,
        "No two queens share a line, and they fall along four rays."),
];

impl Preset {
    /// Finds a preset by name or A-number, in any letter case.
    pub fn find(text: &str) -> Result<&'static Preset, InputError> {
        let name = text.trim().to_lowercase().replace([' ', '_'], "-");
        let matches =
            |preset: &&Preset| preset.name == name || preset.oeis.is_some_and(|id| id.eq_ignore_ascii_case(&name));
        PRESETS.iter().find(matches).ok_or_else(|| {
            let advice = suggestion(&name, PRESETS.iter().map(|preset| preset.name));
            let advice = advice.unwrap_or("`knights presets` lists them".into());
            InputError::new(format!("{} is not a preset: {advice}", quoted(text)))
        })
    }

    /// Quicker than asking its rules.
    #[cfg(feature = "gpu")]
    pub fn course(&self) -> crate::geometry::Course {
        let name = self.players.split_once("--board ").map(|(_, name)| name);
        name.map_or(Ok(Default::default()), str::parse).expect("presets are valid")
    }

    pub fn rules(&self) -> Rules {
        self.players.parse().expect("presets are valid")
    }
}
