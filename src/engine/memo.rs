//! Remembers how lock-step windows were played, since a regular board shows the same few again and again.

use rustc_hash::FxHashMap;

use crate::bits::none_differ;
use crate::game::MAX_SEATS;

/// A table has 2 to this power slots.
const SLOT_BITS: u32 = 10;
/// Beyond this many kinds of group, all are forgotten.
const MOST_KINDS: usize = 4096;

/// Asking pays if one window in so many is remembered.
const BREAK_EVEN: i32 = 16;
/// A table is given so many misses to prove its worth, and can earn credit for eight times as many.
const TRIAL: i32 = 32;
/// Then it is not asked about so many windows.
const REST: i32 = 512;

/// What playing a window to its end does.
#[derive(Clone, Copy)]
pub struct Outcome<const N: usize> {
    /// For each lane, the cells that are then closed or passed.
    pub blocked: [u64; N],
    /// For each lane, a bit for each of the `rounds` pieces.
    pub taken: [u64; N],
    pub rounds: u64,
}

pub struct Memo {
    /// A number for each set of masks that a group has had. It is never 0 and never reused, so an
    /// empty slot matches nothing, and nor does one of a kind that was forgotten.
    kinds: FxHashMap<Box<[u64]>, u64>,
    last_kind: u64,
    /// The words of the slots for each size of group; none until that size is met. A newer window replaces an older.
    tables: [Vec<u64>; MAX_SEATS + 1],
    /// For each table, the misses that it may still have. Below zero, it counts the windows of a rest.
    credits: [i32; MAX_SEATS + 1],
}

impl Memo {
    pub fn new() -> Memo {
        Memo {
            kinds: FxHashMap::default(),
            last_kind: 0,
            tables: std::array::from_fn(|_| Vec::new()),
            credits: [TRIAL; _],
        }
    }

    /// In chaos no window comes twice.
    #[inline(always)]
    pub fn is_worth_asking<const N: usize>(&mut self) -> bool {
        let credit = &mut self.credits[N];
        if *credit <= 0 {
            *credit = if *credit > -REST { *credit - 1 } else { TRIAL };
        }
        *credit > 0
    }

    /// The number for a group whose members close these cells to each other.
    #[inline(never)]
    pub fn kind<const N: usize>(&mut self, masks: &[[u64; N]; N]) -> u64 {
        let masks = masks.as_flattened();
        self.tables[N].resize(Slot::<N>::WORDS << SLOT_BITS, 0);
        self.kinds.get(masks).copied().unwrap_or_else(|| self.add_kind(masks))
    }

    /// The outcome of a window, and whether it was remembered. If not, or without a kind, `play` finds it.
    #[inline(always)]
    pub fn recall_or<const N: usize>(
        &mut self,
        kind: Option<u64>,
        blocked: &[u64; N],
        play: impl FnOnce() -> Outcome<N>,
    ) -> (Outcome<N>, bool) {
        let mut missed = None;
        if let Some(kind) = kind {
            let slot = Slot::<N>::at(&mut self.tables[N], index_of(kind, blocked));
            let mut difference = *slot.kind ^ kind;
            for (before, now) in slot.blocked_before.iter().zip(blocked) {
                difference |= before ^ now;
            }
            if none_differ(difference) {
                self.credits[N] = (self.credits[N] + BREAK_EVEN - 1).min(8 * TRIAL);
                return (Outcome { blocked: *slot.blocked_after, taken: *slot.taken, rounds: *slot.rounds }, true);
            }
            self.credits[N] -= 1;
            missed = Some((slot, kind));
        }
        let outcome = play();
        if let Some((slot, kind)) = missed {
            *slot.kind = kind;
            *slot.rounds = outcome.rounds;
            *slot.blocked_before = *blocked;
            *slot.blocked_after = outcome.blocked;
            *slot.taken = outcome.taken;
        }
        (outcome, false)
    }

    #[cold]
    fn add_kind(&mut self, masks: &[u64]) -> u64 {
        if self.kinds.len() == MOST_KINDS {
            self.kinds.clear();
        }
        self.last_kind += 1;
        self.kinds.insert(masks.into(), self.last_kind);
        self.last_kind
    }
}

/// One window and its outcome. It borrows plain words, since tables of every `N` lie in one array.
struct Slot<'a, const N: usize> {
    kind: &'a mut u64,
    rounds: &'a mut u64,
    blocked_before: &'a mut [u64; N],
    blocked_after: &'a mut [u64; N],
    taken: &'a mut [u64; N],
}

impl<const N: usize> Slot<'_, N> {
    const WORDS: usize = 2 + 3 * N;

    #[inline(always)]
    fn at(words: &mut [u64], index: usize) -> Slot<'_, N> {
        let words = &mut words[index * Self::WORDS..][..Self::WORDS];
        let [kind, rounds, lanes @ ..] = words else { unreachable!("a slot has a head") };
        let [blocked_before, blocked_after, taken] = lanes.as_chunks_mut::<N>().0 else {
            unreachable!("a slot has three words for each lane")
        };
        Slot { kind, rounds, blocked_before, blocked_after, taken }
    }
}

#[inline(always)]
fn index_of(kind: u64, blocked: &[u64]) -> usize {
    let mut hash = kind;
    for lane in blocked {
        hash = hash.rotate_left(23) ^ lane;
    }
    (hash.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOT_BITS)) as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Asks for the window `blocked` of the kind `mask`, and returns whether it was remembered.
    fn recalls(memo: &mut Memo, mask: u64, blocked: u64) -> bool {
        let play = || Outcome { blocked: [!blocked], taken: [mask], rounds: mask + blocked };
        let kind = memo.kind(&[[mask]]);
        let (outcome, remembered) = memo.recall_or(Some(kind), &[blocked], play);
        assert_eq!((outcome.blocked, outcome.taken, outcome.rounds), ([!blocked], [mask], mask + blocked));
        remembered
    }

    #[test]
    fn it_rests_in_chaos_and_is_asked_again_in_order() {
        let mut memo = Memo::new();
        let mut asked_of = |windows: &mut dyn Iterator<Item = u64>| {
            let mut asked = 0;
            for blocked in windows {
                if memo.is_worth_asking::<1>() {
                    recalls(&mut memo, 0, blocked);
                    asked += 1;
                }
            }
            asked
        };
        assert!(asked_of(&mut (0..10_000)) < 700);
        assert!(asked_of(&mut (0..10).cycle().take(10_000)) > 8900);
    }

    /// There are more windows than slots, and more kinds than are kept.
    #[test]
    fn only_the_same_window_of_the_same_kind_is_recalled() {
        let mut memo = Memo::new();
        let windows = (0..3000).map(|blocked| (0, blocked));
        let kinds = (1..3 * MOST_KINDS as u64).map(|mask| (mask, 0));
        for (mask, blocked) in windows.chain(kinds) {
            assert!(!recalls(&mut memo, mask, blocked));
            assert!(recalls(&mut memo, mask, blocked));
        }
        assert!(memo.kinds.len() <= MOST_KINDS);
    }
}
