//! The axis that all bars of one panel share.

use itertools::Itertools;

use crate::game::count::short;

/// Beyond this ratio of the longest bar to the shortest, the short ones could not be read on a linear axis.
const MAX_LINEAR_RATIO: f64 = 500.0;
const MAX_STEPS: f64 = 6.0;

pub struct Axis {
    pub is_logarithmic: bool,
    /// The marked values in ascending order. The first and the last are the ends of the axis.
    pub ticks: Vec<f64>,
}

impl Axis {
    /// An axis with round ticks that holds all the values. It has no ticks if no value is positive.
    pub fn holding(values: impl Iterator<Item = f64>) -> Axis {
        let positive = values.filter(|&value| value > 0.0);
        let Some((least, most)) = positive.minmax().into_option() else {
            return Axis { is_logarithmic: false, ticks: Vec::new() };
        };
        if most > least * MAX_LINEAR_RATIO {
            // The axis starts below half of the least value, so that its bar can be seen.
            let powers = (least / 2.0).log10().floor() as i32..=most.log10().ceil() as i32;
            return Axis { is_logarithmic: true, ticks: powers.map(|power| 10f64.powi(power)).collect() };
        }
        let unit = 10f64.powf((most / MAX_STEPS).log10().floor());
        let steps = [1.0, 2.0, 5.0].map(|digit| digit * unit);
        let step = steps.into_iter().find(|step| step * MAX_STEPS >= most).unwrap_or(10.0 * unit);
        let ticks = (0..=(most / step).ceil() as u32).map(|index| f64::from(index) * step);
        Axis { is_logarithmic: false, ticks: ticks.collect() }
    }

    /// The share of the axis that lies before a value.
    pub fn share(&self, value: f64) -> f32 {
        let scaled = |value: f64| if self.is_logarithmic { value.ln() } else { value };
        let [start, end] = [self.ticks[0], self.ticks[self.ticks.len() - 1]].map(scaled);
        ((scaled(value) - start) / (end - start)).clamp(0.0, 1.0) as f32
    }
}

pub fn tick_label(tick: f64) -> String {
    // The narrower type drops the rounding error of a multiple such as 3 × 0.1.
    if tick < 1000.0 { (tick as f32).to_string() } else { short(tick) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_are_round_and_far_apart_values_get_a_logarithmic_axis() {
        let labels = |values: &[f64]| {
            let ticks = Axis::holding(values.iter().copied()).ticks;
            ticks.into_iter().map(tick_label).collect::<Vec<_>>().join(" ")
        };
        assert_eq!(labels(&[0.29, 8.86]), "0 2 4 6 8 10");
        assert_eq!(labels(&[0.0, 0.35]), "0 0.1 0.2 0.3 0.4");
        assert_eq!(labels(&[310.0, 6100.0]), "0 2k 4k 6k 8k");
        assert_eq!(labels(&[0.0]), "");
        assert_eq!(labels(&[0.29, 6100.0]), "0.1 1 10 100 1k 10k");
        let logarithmic = Axis::holding([0.29, 6100.0].into_iter());
        assert_eq!([0.0, 10.0, 1e4].map(|value| logarithmic.share(value)), [0.0, 0.4, 1.0]);
    }
}
