//! Notices when a lock-step group repeats itself, and copies its pieces instead of playing them.
//!
//! A group's future depends only on its window and on the marks ahead of it. If the window is what
//! it was some cells ago, and the marks ahead repeat with that period too, then so do the pieces.

use super::marks::Marks;
use super::tape::Tape;
use crate::bits::{low_bits, none_differ, or_at, read};

/// A group at the start of a window.
#[derive(Clone, Copy)]
pub struct Moment<const N: usize> {
    pub blocked: [u64; N],
    /// Where bit 0 of the window is along the side.
    pub base: i64,
    /// The rounds still to play.
    pub left: u64,
}

/// Brent's cycle detection: compares each moment with one that is replaced less and less often.
pub struct Watch<const N: usize> {
    saved: Moment<N>,
    age: u32,
    lifetime: u32,
}

impl<const N: usize> Watch<N> {
    /// Bounds how long it takes to notice order after a chaotic stretch.
    const LONGEST_LIFETIME: u32 = 64;

    pub fn new() -> Watch<N> {
        Watch { saved: Moment { blocked: [0; N], base: 0, left: 0 }, age: 0, lifetime: 0 }
    }

    #[inline(always)]
    pub fn seen_before(&mut self, now: &Moment<N>) -> Option<Moment<N>> {
        let difference = (0..N).fold(0, |all, lane| all | self.saved.blocked[lane] ^ now.blocked[lane]);
        let seen = (none_differ(difference) && self.lifetime > 0).then_some(self.saved);
        self.age += 1;
        if self.age >= self.lifetime {
            (self.saved, self.age) = (*now, 0);
            self.lifetime = (self.lifetime * 2).clamp(1, Self::LONGEST_LIFETIME);
        }
        seen
    }
}

/// Repeats what was played between two equal moments as often as the marks and `limit` allow, and
/// returns the moment after that.
#[inline(always)]
pub fn repeat<const N: usize>(
    tapes: &mut [Tape],
    marks: &Marks,
    players: &[usize],
    then: Moment<N>,
    now: &Moment<N>,
    limit: i64,
) -> Option<Moment<N>> {
    let (cells, rounds) = (now.base - then.base, then.left - now.left);
    let unseen = now.base + 64;
    let room = ((limit - unseen).max(0) / cells) as u64;
    let wanted = room.min(now.left.checked_div(rounds).unwrap_or(room)) as i64 * cells;

    let mut periodic = 0;
    while periodic < wanted {
        let mut difference = 0;
        for &player in players {
            let tape = &mut tapes[player];
            let bit = (unseen + periodic - tape.origin.along) as usize;
            difference |= tape.blocked_at(marks, bit) ^ read(&tape.blocked[..], bit - cells as usize);
        }
        periodic += i64::from(difference.trailing_zeros());
        if difference != 0 {
            break;
        }
    }
    if periodic.min(wanted) < cells {
        return None;
    }

    let times = periodic.min(wanted) / cells;
    for (&player, blocked) in players.iter().zip(now.blocked) {
        let tape = &mut tapes[player];
        let cursor = (now.base - tape.origin.along) as usize + blocked.trailing_ones() as usize;
        extend(&mut tape.taken[..], cursor, cells as usize, (times * cells) as usize);
    }
    Some(Moment { base: now.base + times * cells, left: now.left - times as u64 * rounds, ..*now })
}

/// Fills `length` clear bits from `start` on with copies of the `period` bits before them.
#[inline(always)]
fn extend(words: &mut [u64], start: usize, period: usize, length: usize) {
    let mut done = 0;
    while done < length {
        // Copying all that there is so far doubles it, and keeps reads well behind writes.
        let count = (period + done).min(length - done);
        for offset in (0..count).step_by(64) {
            let bits = read(words, start - period + offset) & low_bits(count - offset);
            or_at(words, start + done + offset, bits);
        }
        done += count;
    }
}
