//! Which chess figure stands for a piece.

use crate::game::Moves;

/// A fairy piece borrows the figure of the chess piece that it moves most like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Glyph {
    Knight,
    Rook,
    Bishop,
    King,
    Queen,
    Pawn,
}

impl Glyph {
    pub fn of(moves: &Moves) -> Glyph {
        let [rook, bishop] = ["rook", "bishop"].map(|name| Moves::named(moves.lattice, name).expect("it is a piece"));
        let straight = moves.leaps.iter().any(|&leap| rook.attacks(leap));
        let diagonal = moves.leaps.iter().any(|&leap| bishop.attacks(leap));
        let oblique = moves.leaps.iter().any(|&leap| !rook.attacks(leap) && !bishop.attacks(leap));
        let two_way = moves.leaps.iter().any(|leap| moves.leaps.contains(&leap.reversed()));
        match (moves.rook, moves.bishop) {
            (true, true) => Glyph::Queen,
            (true, false) => Glyph::Rook,
            (false, true) => Glyph::Bishop,
            _ if moves.nightrider => Glyph::Knight,
            _ if !two_way => Glyph::Pawn,
            _ if oblique => Glyph::Knight,
            _ if straight && diagonal => Glyph::King,
            _ if straight => Glyph::Rook,
            _ => Glyph::Bishop,
        }
    }
}
