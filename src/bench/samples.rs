//! Statistics of a few timings.

/// Measurements in ascending order.
pub struct Samples(Vec<f64>);

impl FromIterator<f64> for Samples {
    fn from_iter<I: IntoIterator<Item = f64>>(samples: I) -> Samples {
        let mut samples: Vec<_> = samples.into_iter().collect();
        samples.sort_by(f64::total_cmp);
        Samples(samples)
    }
}

impl Samples {
    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn range(&self) -> [f64; 2] {
        [self.percentile(0), self.percentile(100)]
    }

    /// The smallest sample that at least `percent` of them do not exceed, or 0 if there are none.
    fn percentile(&self, percent: usize) -> f64 {
        let rank = (self.0.len() * percent).div_ceil(100);
        self.0.get(rank.saturating_sub(1)).copied().unwrap_or(0.0)
    }

    pub fn median(&self) -> f64 {
        self.percentile(50)
    }

    /// The 99th percentile, which of fewer than a hundred samples is the largest.
    pub fn p99(&self) -> f64 {
        self.percentile(99)
    }

    pub fn geometric_mean(&self) -> f64 {
        let logarithms: f64 = self.0.iter().map(|sample| sample.ln()).sum();
        (logarithms / self.0.len() as f64).exp()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_are_by_nearest_rank() {
        let many: Samples = (1..=200).rev().map(f64::from).collect();
        assert_eq!((many.median(), many.p99()), (100.0, 198.0));
        let few: Samples = [16.0, 1.0, 4.0].into_iter().collect();
        assert_eq!((few.median(), few.p99()), (4.0, 16.0));
        assert!((few.geometric_mean() - 4.0).abs() < 1e-12);
    }
}
