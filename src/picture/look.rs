//! The looks: how the pieces under a pixel become its color.

use std::str::FromStr;

use crate::game::{InputError, quoted, suggestion};

/// From this many pixels a cell on, every look shows the true cells, as the mix does.
pub const TRUE_CELLS_SCALE: f64 = 2.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Look {
    /// The true average, in linear light.
    #[default]
    Mix,
    /// An average in which an empty cell counts for less than a piece.
    Vivid,
    /// Vivid, with each large periodic territory filled with its own texture, magnified.
    Weave,
}

impl Look {
    pub const ALL: [Look; 3] = [Look::Mix, Look::Vivid, Look::Weave];

    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Whether the look draws periodic territories magnified at `scale` pixels a cell, where a board has any.
    pub fn is_magnified_at(self, scale: f64) -> bool {
        self == Look::Weave && scale < TRUE_CELLS_SCALE
    }
}

impl FromStr for Look {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Look, InputError> {
        Look::ALL.into_iter().find(|look| look.name().eq_ignore_ascii_case(text.trim())).ok_or_else(|| {
            let advice = suggestion(text, Look::ALL.map(Look::name)).unwrap_or("write mix, vivid or weave".into());
            InputError::new(format!("{} is not a look: {advice}", quoted(text)))
        })
    }
}
