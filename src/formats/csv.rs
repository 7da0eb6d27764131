//! The list of pieces as CSV.

use crate::engine::Placement;

pub const HEADER: &[u8] = b"turn,player,cell,x,y\n";

#[inline]
pub fn push_row(text: &mut Vec<u8>, piece: Placement) {
    let mut digits = itoa::Buffer::new();
    for field in [piece.turn as i64, piece.player as i64, piece.cell as i64, piece.x, piece.y] {
        text.extend_from_slice(digits.format(field).as_bytes());
        text.push(b',');
    }
    *text.last_mut().expect("a row has fields") = b'\n';
}
