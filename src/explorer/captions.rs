//! The intro's captions.

use super::intro::{Intro, NARRATED_MOVES};
use super::playback::Position;
use super::state::Explorer;

/// The counts of pieces between which territories usually appear.
const ORDER_EMERGES: std::ops::Range<u64> = 2000..300_000;
/// A caption looks back this many cells for one that the last move passed over.
const LOOK_BACK: usize = 1000;

impl Explorer {
    /// Whether the intro has captions, even if there is none in this frame.
    pub fn has_captions(&self) -> bool {
        self.pace.intro.is_some_and(|intro| intro.is_captioned)
    }

    pub(super) fn skip_captions(&mut self) {
        self.pace.intro.iter_mut().for_each(Intro::skip_captions);
    }

    /// The intro's caption, of at most two lines. While the intro is paused, the caption stays.
    pub fn caption(&self) -> Option<String> {
        let intro = self.pace.intro.filter(|intro| intro.is_captioned)?;
        match self.shown().pieces() {
            0 => None,
            pieces if pieces <= NARRATED_MOVES || intro.is_stepped => narration(self.shown()),
            pieces if pieces < ORDER_EMERGES.start => {
                Some("That is the only rule.\nAnd so on, turn after turn.".into())
            }
            pieces if pieces < ORDER_EMERGES.end => Some("Will order emerge?\nWatch the edge of the board.".into()),
            _ => self.preset().map(|preset| preset.what_to_look_for.into()),
        }
    }
}

/// A caption of two lines: a rule, and the last move.
fn narration(position: &Position) -> Option<String> {
    let Position { rules, board, .. } = position;
    let pieces = position.pieces();
    let seat = pieces.checked_sub(1)? % rules.turns().seats() as u64;
    let player = rules.turns().player_in(seat as usize);
    let taken = board.census().tallies()[player].last_cell?;
    let name = &rules.player_names()[player];
    let rule = match (pieces, rules.player_count()) {
        (1, _) if rules.cell_order().is_bounded() => "The cells are numbered along a path from the corner.",
        (1, _) => "The cells are numbered along a spiral.",
        (_, 1) => "Each piece goes on the lowest empty cell that no other attacks.",
        _ => "In turn, each color takes the lowest empty cell that no enemy attacks.",
    };
    let owner = |cell: u64| board.owner(rules.cell_order().position(cell));
    let mut since_last_move = (0..taken).rev().take(LOOK_BACK).take_while(|&cell| owner(cell) != Some(player));
    let obstacle = if rules.players()[player].spares.is_empty() { "under attack" } else { "closed" };
    Some(match since_last_move.find(|&cell| owner(cell).is_none()) {
        Some(cell) => format!("{rule}\nCell {cell} is {obstacle}, so {name} takes cell {taken}."),
        None => format!("{rule}\n{name} takes cell {taken}."),
    })
}
