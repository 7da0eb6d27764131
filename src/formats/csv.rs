//! The list of pieces, and densities by radius, as CSV.

use std::io::{self, Write};

use crate::board::profile::Band;
use crate::engine::Placement;

pub const HEADER: &[u8] = b"turn,player,cell,x,y\n";

/// Rows are written in portions that a pipe takes without waiting for its reader.
const PORTION: usize = 1 << 15;
const LONGEST_ROW: usize = 128;

pub fn write_rows(out: &mut dyn Write, pieces: impl Iterator<Item = Placement>) -> io::Result<()> {
    let (mut text, mut end) = ([0; PORTION + LONGEST_ROW], 0);
    for piece in pieces {
        end = put_field(&mut text, end, piece.turn as i64);
        end = put_field(&mut text, end, piece.player as i64);
        end = put_field(&mut text, end, piece.cell as i64);
        end = put_field(&mut text, end, piece.x);
        end = put_field(&mut text, end, piece.y);
        text[end - 1] = b'\n';
        if end >= PORTION {
            out.write_all(&text[..std::mem::take(&mut end)])?;
        }
    }
    out.write_all(&text[..end])
}

/// Puts a number and a comma at `start`, and returns their end. It writes whole words, and so a little
/// beyond that, since copies of any length took half of `list`'s time.
#[inline(always)]
fn put_field(text: &mut [u8], mut start: usize, field: i64) -> usize {
    const EIGHT: u64 = 100_000_000;
    text[start] = b'-';
    start += usize::from(field < 0);
    let (mut number, mut kept) = (field.unsigned_abs(), 1 << 56);
    if number >= EIGHT {
        start = put_high_digits(text, start, number / EIGHT);
        (number, kept) = (number % EIGHT, 1);
    }
    let digits = eight_digits(number);
    let leading_zeros = (digits | kept).trailing_zeros() as usize / 8;
    let word = digits >> (8 * leading_zeros) | u64::from_le_bytes([b'0'; 8]);
    text[start..start + 8].copy_from_slice(&word.to_le_bytes());
    text[start + 8 - leading_zeros] = b',';
    start + 9 - leading_zeros
}

#[inline(never)]
fn put_high_digits(text: &mut [u8], start: usize, number: u64) -> usize {
    put_field(text, start, number as i64) - 1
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
        let around_powers = (1..19).flat_map(|power| [10u64.pow(power) - 1, 10u64.pow(power), 10u64.pow(power) + 1]);
        for number in (0..10_000).flat_map(|group| [group, group * 10_001]).chain(around_powers) {
            for field in [number as i64, -(number as i64)] {
                let mut text = [b'x'; 40];
                let end = put_field(&mut text, 1, field);
                assert_eq!(text[..end], *format!("x{field},").as_bytes());
            }
        }
    }
}
