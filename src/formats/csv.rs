//! The list of pieces, and densities by radius, as CSV.

use std::io::{self, Write};

use crate::board::profile::Band;
use crate::engine::Placement;

pub const HEADER: &[u8] = b"turn,player,cell,x,y\n";

#[inline]
pub fn push_row(text: &mut Vec<u8>, piece: Placement) {
    for field in [piece.turn as i64, piece.player as i64, piece.cell as i64, piece.x, piece.y] {
        if field < 0 {
            text.push(b'-');
        }
        push_number(text, field.unsigned_abs());
        text.push(b',');
    }
    *text.last_mut().expect("a row has fields") = b'\n';
}

/// Writes whole words and cuts them short, since copies of any length took half of `list`'s time.
#[inline(always)]
fn push_number(text: &mut Vec<u8>, number: u64) {
    const EIGHT: u64 = 100_000_000;
    let digits = eight_digits(number % EIGHT);
    let leading_zeros = if number < EIGHT {
        (digits | 1 << 56).trailing_zeros() as usize / 8
    } else {
        text.extend_from_slice(itoa::Buffer::new().format(number / EIGHT).as_bytes());
        0
    };
    text.extend_from_slice(&(digits >> (8 * leading_zeros) | u64::from_le_bytes([b'0'; 8])).to_le_bytes());
    text.truncate(text.len() - leading_zeros);
}

/// A digit in each byte, the highest first. Each step halves every group, dividing by a multiplication.
#[inline(always)]
fn eight_digits(number: u64) -> u64 {
    let fours = (number / 10_000) | (number % 10_000) << 32;
    let hundreds = (fours * 10_486) >> 20 & 0x7f_0000_007f;
    let twos = hundreds | (fours - 100 * hundreds) << 16;
    let tens = (twos * 103) >> 10 & 0x000f_000f_000f_000f;
    tens | (twos - 10 * tens) << 8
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_written_as_the_standard_library_writes_them() {
        let around_powers = (1..20).flat_map(|power| [10u64.pow(power) - 1, 10u64.pow(power), 10u64.pow(power) + 1]);
        for number in (0..10_000).flat_map(|group| [group, group * 10_001]).chain(around_powers) {
            let mut text = b"x".to_vec();
            push_number(&mut text, number);
            assert_eq!(text, format!("x{number}").into_bytes());
        }
    }
}
