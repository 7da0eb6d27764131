//! Draws more and more pieces, each as an instance, and finds the most that fit a frame of sixty a second.

use super::runner::Runner;
use crate::bench::batches::FRAME_MS;
use crate::bench::case::{BenchCase, MIN_SWEEP_PIECES};
use crate::bench::report::{FrameRow, GpuReport};

/// The counts that get a row each, until a frame takes [`MAX_FRAME_MS`].
const LISTED_PIECES: [u64; 6] = [1_000_000, 3_000_000, 10_000_000, 30_000_000, 100_000_000, 250_000_000];
const MAX_FRAME_MS: f64 = 250.0;

/// The search ends when its bounds are within this factor.
const PRECISION: f64 = 1.1;

/// About how many counts the sweep will try.
pub fn stages(runner: &mut Runner) -> usize {
    if runner.unsupported(BenchCase::every_piece(LISTED_PIECES[0])).is_some() { 0 } else { 8 }
}

pub async fn run(runner: &mut Runner<'_>, report: &mut GpuReport) -> anyhow::Result<()> {
    let mut search = Bisection::default();
    for case in LISTED_PIECES.map(BenchCase::every_piece) {
        if runner.unsupported(case).is_some() {
            break;
        }
        let scored = report.frames.iter().position(|row| case.matches(row));
        let row = match scored {
            Some(index) => report.frames.remove(index),
            None => time(runner, case).await?,
        };
        let ms = 1e3 / row.rate();
        report.frames.push(row);
        search.record(case.pieces, ms);
        if ms > MAX_FRAME_MS {
            break;
        }
    }
    report.frames.sort_by_key(|row| (row.mode == "every-piece").then_some(row.pieces));

    while let Some(pieces) = search.next() {
        let row = time(runner, BenchCase::every_piece(pieces)).await?;
        search.record(pieces, 1e3 / row.rate());
    }
    report.most_pieces_at_60_fps = search.most_in_time.or(search.fewest_too_slow.and(Some(0)));
    report.sweep_hit_limit = search.most_in_time.is_some() && search.fewest_too_slow.is_none();
    Ok(())
}

async fn time(runner: &mut Runner<'_>, case: BenchCase) -> anyhow::Result<FrameRow> {
    // Another count may always follow.
    runner.progress.stages_left = runner.progress.stages_left.max(2);
    runner.begin_stage(format!("Sweep: {}", case.title()));
    runner.row(case).await
}

/// The bounds of the search. If both are known, the first is the smaller.
#[derive(Default)]
struct Bisection {
    most_in_time: Option<u64>,
    fewest_too_slow: Option<u64>,
}

impl Bisection {
    fn record(&mut self, pieces: u64, ms: f64) {
        if ms <= FRAME_MS {
            self.most_in_time = Some(pieces);
            self.fewest_too_slow.take_if(|fewest| *fewest <= pieces);
        } else {
            self.fewest_too_slow = Some(self.fewest_too_slow.map_or(pieces, |fewest| fewest.min(pieces)));
        }
    }

    fn next(&self) -> Option<u64> {
        let high = self.fewest_too_slow?;
        let Some(low) = self.most_in_time else { return Some(high / 10).filter(|&pieces| pieces >= MIN_SWEEP_PIECES) };
        let middle = (low * high).isqrt();
        let unit = 10u64.pow(middle.ilog10() - 1);
        let two_digits = (middle + unit / 2) / unit * unit;
        (high as f64 > low as f64 * PRECISION && low < two_digits && two_digits < high).then_some(two_digits)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found_on_a_card_that_draws(pieces_in_a_frame: u64) -> Option<u64> {
        let ms = |pieces: u64| FRAME_MS * (pieces as f64 / pieces_in_a_frame as f64);
        let mut search = Bisection::default();
        LISTED_PIECES.into_iter().for_each(|pieces| search.record(pieces, ms(pieces)));
        for _ in 0..9 {
            search.next().into_iter().for_each(|pieces| search.record(pieces, ms(pieces)));
        }
        assert_eq!(search.next(), None);
        search.most_in_time
    }

    #[test]
    fn the_search_ends_within_a_tenth_below_the_truth() {
        for truth in [1000, 54_321, 999_999, 1_000_000, 10_400_000, 29_000_000, 170_000_000] {
            let found = found_on_a_card_that_draws(truth).unwrap();
            assert!(found <= truth && found as f64 * PRECISION >= truth as f64, "{found} for {truth}");
        }
        assert_eq!(found_on_a_card_that_draws(999), None);
        assert_eq!(found_on_a_card_that_draws(u64::MAX), Some(250_000_000));
    }
}
