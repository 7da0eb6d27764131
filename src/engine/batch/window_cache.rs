//! Caches how lock-step windows were played, since a regular board shows the same few again and again.

use rustc_hash::FxHashMap;

use crate::bits::none_differ;
use crate::game::MAX_SEATS;

/// A table has 2^`INDEX_BITS` entries.
const INDEX_BITS: u32 = 10;
/// When this many sets of masks have ids, all the ids are forgotten.
const MAX_IDS: usize = 4096;

/// A table pays for itself if one lookup in this many is a hit.
const BREAK_EVEN: i32 = 8;
/// The misses that a table is allowed at first. Hits can earn it credit for eight times as many.
const INITIAL_CREDIT: i32 = 32;
/// A table that has run out of credit is bypassed for this many windows.
const BACKOFF_WINDOWS: i32 = 2048;

/// The result of playing a window to its end.
#[derive(Clone, Copy)]
pub struct WindowOutcome<const N: usize> {
    /// For each lane, the cells that are then free and not yet passed.
    pub free: [u64; N],
    /// For each lane, a bit for each of the `rounds` pieces.
    pub taken: [u64; N],
    pub rounds: u64,
}

/// A direct-mapped cache from a window's lanes and its group's masks to the window's outcome.
pub struct WindowCache {
    /// An id for each set of masks that a group has had. An id is never 0 and never reused, so neither an empty entry
    /// nor one with a forgotten id matches anything.
    ids: FxHashMap<Box<[u64]>, u64>,
    last_id: u64,
    /// The entries for each size of group, as four words for each lane. A table is empty until it is first used.
    tables: [Vec<u64>; MAX_SEATS + 1],
    /// The misses that each table is still allowed. A credit below zero counts the windows that bypassed it.
    credits: [i32; MAX_SEATS + 1],
}

impl WindowCache {
    pub fn new() -> WindowCache {
        let tables = [const { Vec::new() }; _];
        WindowCache { ids: FxHashMap::default(), last_id: 0, tables, credits: [INITIAL_CREDIT; _] }
    }

    /// Whether to look up the next window. In chaos no window comes twice, so a table that keeps missing is bypassed.
    #[inline(always)]
    pub fn is_worth_asking<const N: usize>(&mut self) -> bool {
        let credit = &mut self.credits[N];
        if *credit <= 0 {
            *credit = if *credit > -BACKOFF_WINDOWS { *credit - 1 } else { INITIAL_CREDIT };
        }
        *credit > 0
    }

    /// The id for groups with these masks, which say what the members close to each other.
    #[cold]
    #[inline(never)]
    pub fn id_of<const N: usize>(&mut self, masks: [[u64; N]; N]) -> u64 {
        let masks = masks.as_flattened();
        self.tables[N].resize((4 * N) << INDEX_BITS, 0);
        if let Some(&id) = self.ids.get(masks) {
            return id;
        }
        if self.ids.len() == MAX_IDS {
            self.ids.clear();
        }
        self.last_id += 1;
        self.ids.insert(masks.into(), self.last_id);
        self.last_id
    }

    /// The outcome of a window, and whether it was cached. On a miss, or without an `id`, `play` computes it.
    #[inline(always)]
    pub fn get_or_play<const N: usize>(
        &mut self,
        id: Option<u64>,
        free: [u64; N],
        play: impl FnOnce() -> WindowOutcome<N>,
    ) -> (WindowOutcome<N>, bool) {
        let mut missed = None;
        if let Some(id) = id {
            let entries = self.tables[N].as_chunks_mut::<N>().0.as_chunks_mut().0;
            let entry = &mut entries[index_of(id, &free)];
            // Each word of the label holds the id, and in its low byte the rounds.
            let [label, before, after, taken] = *entry;
            if none_differ((0..N).fold(label[0] >> 8 ^ id, |all, lane| all | before[lane] ^ free[lane])) {
                self.credits[N] = (self.credits[N] + BREAK_EVEN - 1).min(8 * INITIAL_CREDIT);
                return (WindowOutcome { free: after, taken, rounds: label[0] & 0xff }, true);
            }
            self.credits[N] -= 1;
            missed = Some((entry, id));
        }
        let outcome = play();
        if let Some((entry, id)) = missed {
            *entry = [[id << 8 | outcome.rounds; N], free, outcome.free, outcome.taken];
        }
        (outcome, false)
    }
}

#[inline(always)]
fn index_of(id: u64, lanes: &[u64]) -> usize {
    let mut hash = id;
    for lane in lanes {
        hash = hash.rotate_left(23) ^ lane;
    }
    (hash.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - INDEX_BITS)) as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Looks up a window of one lane, and returns whether it was cached.
    fn is_cached(cache: &mut WindowCache, mask: u64, free: u64) -> bool {
        let play = || WindowOutcome { free: [!free], taken: [mask], rounds: (mask + free) % 65 };
        let id = cache.id_of([[mask]]);
        let (outcome, is_hit) = cache.get_or_play(Some(id), [free], play);
        assert_eq!((outcome.free, outcome.taken, outcome.rounds), ([!free], [mask], (mask + free) % 65));
        is_hit
    }

    #[test]
    fn the_cache_is_bypassed_in_chaos_and_used_again_when_windows_recur() {
        let mut cache = WindowCache::new();
        let mut asked_of = |windows: &mut dyn Iterator<Item = u64>| {
            let mut asked = 0;
            for free in windows {
                if cache.is_worth_asking::<1>() {
                    is_cached(&mut cache, 0, free);
                    asked += 1;
                }
            }
            asked
        };
        assert!(asked_of(&mut (0..10_000)) < 200);
        assert!(asked_of(&mut (0..10).cycle().take(10_000)) > 7900);
    }

    /// There are more windows than entries, and more sets of masks than are kept.
    #[test]
    fn only_the_same_window_with_the_same_masks_is_a_hit() {
        let mut cache = WindowCache::new();
        let windows = (0..3000).map(|free| (0, free));
        let masks = (1..3 * MAX_IDS as u64).map(|mask| (mask, 0));
        for (mask, free) in windows.chain(masks) {
            assert!(!is_cached(&mut cache, mask, free));
            assert!(is_cached(&mut cache, mask, free));
        }
        assert!(cache.ids.len() <= MAX_IDS);
    }
}
