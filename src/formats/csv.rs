//! The list of pieces, and densities by radius, as CSV.

use std::io::{self, Write};

use crate::board::profile::Band;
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

/// A row for each band: its outermost ring, and the share of its cells that each player holds or that stay empty.
pub fn write_densities(out: &mut dyn Write, players: usize, bands: &[Band]) -> io::Result<()> {
    writeln!(out, "radius,{}empty", (1..=players).map(|player| format!("player_{player},")).collect::<String>())?;
    for band in bands {
        let densities: String = band.densities.iter().map(|density| format!("{density},")).collect();
        writeln!(out, "{},{densities}{}", band.ring, band.empty)?;
    }
    Ok(())
}
