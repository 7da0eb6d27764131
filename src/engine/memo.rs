//! Remembers how lock-step windows were played, since a regular board shows the same few again and again.

use rustc_hash::FxHashMap;

use crate::bits::none_differ;
use crate::game::MAX_PLAYERS;

const SLOT_BITS: u32 = 10;
/// Beyond this many kinds of group, all are forgotten.
const MOST_KINDS: usize = 4096;

/// What playing a window to its end does.
#[derive(Clone, Copy)]
pub struct Outcome<const N: usize> {
    pub blocked: [u64; N],
    pub taken: [u64; N],
    pub rounds: u64,
}

pub struct Memo {
    /// A number, never 0 and never reused, for each set of masks that a group has had.
    kinds: FxHashMap<Box<[u64]>, u64>,
    last_kind: u64,
    /// A table for each size of group. A slot is the kind, the rounds, and three words for each lane.
    tables: [Vec<u64>; MAX_PLAYERS + 1],
}

impl Memo {
    pub fn new() -> Memo {
        Memo { kinds: FxHashMap::default(), last_kind: 0, tables: std::array::from_fn(|_| Vec::new()) }
    }

    /// The table for a group whose members close these cells to each other.
    #[inline(always)]
    pub fn table<const N: usize>(&mut self, masks: &[[u64; N]; N]) -> Table<'_, N> {
        let kind = self.kinds.get(masks.as_flattened()).copied().unwrap_or_else(|| self.add_kind(masks.as_flattened()));
        self.tables[N].resize(Table::<N>::SLOT_WORDS << SLOT_BITS, 0);
        Table { kind, words: &mut self.tables[N] }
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

pub struct Table<'a, const N: usize> {
    kind: u64,
    words: &'a mut [u64],
}

impl<const N: usize> Table<'_, N> {
    const SLOT_WORDS: usize = 2 + 3 * N;

    /// The outcome of a window, and whether it was remembered. If not, `play` finds it.
    #[inline(always)]
    pub fn recall_or(&mut self, blocked: &[u64; N], play: impl FnOnce() -> Outcome<N>) -> (Outcome<N>, bool) {
        let mut hash = self.kind;
        for lane in blocked {
            hash = hash.rotate_left(23) ^ lane;
        }
        let index = ((hash ^ hash >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOT_BITS)) as usize;
        let (head, lanes) = self.words[index * Self::SLOT_WORDS..][..Self::SLOT_WORDS].split_at_mut(2);
        let [before, after, taken] = lanes.as_chunks_mut::<N>().0 else { unreachable!("a slot has three parts") };
        let mut difference = head[0] ^ self.kind;
        for lane in 0..N {
            difference |= before[lane] ^ blocked[lane];
        }
        if none_differ(difference) {
            return (Outcome { blocked: *after, taken: *taken, rounds: head[1] }, true);
        }
        let outcome = play();
        (head[0], head[1], *before, *after, *taken) =
            (self.kind, outcome.rounds, *blocked, outcome.blocked, outcome.taken);
        (outcome, false)
    }
}
