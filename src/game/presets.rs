//! The built-in games.

use super::{InputError, Rules, quoted, suggestion};

pub struct Preset {
    /// What `--preset` takes.
    pub name: &'static str,
    pub title: &'static str,
    pub players: &'static str,
    /// The OEIS entry of the first player's cells.
    pub oeis: Option<&'static str>,
}

const fn preset(name: &'static str, title: &'static str, players: &'static str, oeis: Option<&'static str>) -> Preset {
    Preset { name, title, players, oeis }
}

#[rustfmt::skip]
pub const PRESETS: &[Preset] = &[
    preset("red-black", "Red & Black", "knight knight", Some("A392177")),
    preset("one-knight", "One knight", "knight:avoid=all", Some("A308885")),
    preset("three-knights", "Three knights", "3xknight", Some("A395645")),
    preset("four-knights", "Four knights", "4xknight", Some("A396116")),
    preset("five-knights", "Five knights", "5xknight", Some("A396122")),
    preset("knight-cycle", "Three knights in a cycle", "knight:avoid=3 knight:avoid=1 knight:avoid=2", Some("A396330")),
    preset("alfil-dromedary", "Alfil and dromedary", "alfil dromedary", None),
    preset("knight-antelope", "Knight and antelope", "knight antelope", None),
    preset("knight-zebra", "Knight and zebra", "knight zebra", None),
    preset("knight-dabbaba-wazirs", "Knight, dabbaba, two wazirs", "knight dabbaba wazir wazir", None),
    preset("wazirs-ferzes", "Wazir, ferz, wazir, ferz", "wazir ferz wazir ferz", None),
    preset("five-leapers", "Five leapers", "camel zebra giraffe dromedary knight", None),
    preset("feathers", "Feathers", "ferz dromedary", None),
    preset("lightning", "Lightning", "commuter knight", None),
    preset("thorns", "Thorns", "antelope zebra", None),
    preset("cross-in-a-maze", "Cross in a maze", "stag zebra knight", None),
    preset("mandala", "Mandala", "dabbaba knight antelope", None),
    preset("broken-glass", "Broken glass", "commuter commuter wazir", None),
    preset("two-kings", "Two kings", "king king", Some("A393450")),
    preset("one-king", "One king", "king:avoid=all", Some("A307188")),
    preset("two-queens", "Two queens", "queen queen", Some("A395348")),
    preset("one-queen", "One queen", "queen:avoid=all", Some("A273059")),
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

    pub fn rules(&self) -> Rules {
        self.players.parse().expect("presets are valid")
    }
}
