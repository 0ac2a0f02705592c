//! Rates, means and medians, with 95% confidence intervals.

use std::f64::consts::LN_2;

use distrs::{Normal, StudentsT};

/// A 95% interval leaves 2.5% out on each side.
const UPPER_QUANTILE: f64 = 0.975;

#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    pub value: f64,
    /// `None` with fewer than two values.
    pub interval: Option<[f64; 2]>,
}

/// With Wilson's interval. The usual ± one has no width at 0% and 100%, where games often are.
pub fn rate(hits: u64, runs: u64) -> Estimate {
    let (n, z) = (runs as f64, Normal::ppf(UPPER_QUANTILE, 0.0, 1.0));
    let share = hits as f64 / n;
    let middle = share + z * z / (2.0 * n);
    let spread = z * (share * (1.0 - share) / n + z * z / (4.0 * n * n)).sqrt();
    let ends = [middle - spread, middle + spread].map(|end| end / (1.0 + z * z / n));
    Estimate { value: share, interval: Some(ends.map(|end| end.clamp(0.0, 1.0))) }
}

/// With the interval between two of the values, which assumes nothing of their distribution. It
/// needs six. `values` must not be empty.
pub fn median(values: &mut [f64]) -> Estimate {
    values.sort_unstable_by(f64::total_cmp);
    let n = values.len();
    // The chance that just k values are below the true median is binomial. Logarithms keep it from
    // vanishing.
    let (mut log_chance, mut tail) = (-(n as f64) * LN_2, 0.0);
    let is_unlikely = |&k: &usize| {
        tail += libm::exp(log_chance);
        log_chance += libm::log((n - k) as f64 / (k + 1) as f64);
        tail <= 1.0 - UPPER_QUANTILE
    };
    let interval = (0..n).take_while(is_unlikely).last().map(|k| [values[k], values[n - 1 - k]]);
    Estimate { value: values[(n - 1) / 2].midpoint(values[n / 2]), interval }
}

/// Welford's running mean, which loses no precision however many values it is given.
#[derive(Clone, Copy, Default)]
pub struct Mean {
    count: f64,
    mean: f64,
    /// The sum of the squared distances from the mean.
    squares: f64,
}

impl Mean {
    pub fn add(&mut self, value: f64) {
        self.count += 1.0;
        let from_old_mean = value - self.mean;
        self.mean += from_old_mean / self.count;
        self.squares += from_old_mean * (value - self.mean);
    }

    pub fn value(&self) -> f64 {
        self.mean
    }

    /// The standard deviation of the values, or 0 if there is only one.
    pub fn deviation(&self) -> f64 {
        (self.squares / (self.count - 1.0).max(1.0)).sqrt()
    }

    /// With Student's interval, which needs two values.
    pub fn estimate(&self) -> Estimate {
        let freedom = self.count - 1.0;
        let interval = (freedom > 0.0).then(|| {
            let error = self.deviation() / self.count.sqrt();
            let spread = StudentsT::ppf(UPPER_QUANTILE, freedom) * error;
            [self.mean - spread, self.mean + spread]
        });
        Estimate { value: self.mean, interval }
    }
}

impl FromIterator<f64> for Mean {
    fn from_iter<I: IntoIterator<Item = f64>>(values: I) -> Self {
        let mut mean = Self::default();
        values.into_iter().for_each(|value| mean.add(value));
        mean
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn assert_interval(estimate: Estimate, expected: [f64; 2]) {
        let [low, high] = estimate.interval.unwrap();
        assert!((low - expected[0]).abs().max((high - expected[1]).abs()) < 1e-4, "{estimate:?}");
    }

    /// The expected figures, here and below, are SciPy's.
    #[test]
    fn a_rate_has_wilsons_interval() {
        assert_interval(rate(81, 263), [0.2553, 0.3662]);
        assert_interval(rate(0, 20), [0.0, 0.1611]);
        assert_interval(rate(200, 200), [0.9812, 1.0]);
    }

    /// The ranks are those of the sign test's tables.
    #[test]
    fn a_median_has_the_interval_of_the_sign_test() {
        let of = |count: u32| median(&mut Vec::from_iter((1..=count).rev().map(f64::from)));
        assert_eq!((of(5).value, of(5).interval), (3.0, None));
        assert_eq!((of(6).value, of(6).interval), (3.5, Some([1.0, 6.0])));
        assert_interval(of(20), [6.0, 15.0]);
        assert_interval(of(100), [40.0, 61.0]);
        assert_interval(of(10_000), [4902.0, 5099.0]);
    }

    #[test]
    fn a_mean_has_students_interval_even_far_from_zero() {
        let of = |values: &[f64], offset: f64| {
            let mut mean = Mean::default();
            values.iter().for_each(|value| mean.add(value + offset));
            mean.estimate()
        };
        for offset in [0.0, 1e9] {
            let estimate = of(&[2.0, 4.0, 4.0, 4.0, 5.0, 5.0, 7.0, 9.0], offset);
            assert_interval(estimate, [3.2125 + offset, 6.7875 + offset]);
        }
        assert_interval(of(&[1.0, 3.0], 0.0), [-10.7062, 14.7062]);
        assert_eq!(of(&[5.0], 0.0).interval, None);
    }
}
