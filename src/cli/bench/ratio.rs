//! One time over another, with how steady that was.

use std::fmt::{self, Display, Formatter};

/// The middle half of a steady ratio's samples are within this factor of each other.
const MAX_SPREAD: f64 = 1.2;

#[derive(Clone, Copy)]
pub struct Ratio {
    /// Of the two medians.
    pub value: f64,
    /// The middle half of the samples are between these.
    pub range: [f64; 2],
}

impl Ratio {
    /// Of times that were taken in pairs, one straight after the other.
    pub fn of_pairs(above: &[f64], below: &[f64]) -> Self {
        let samples = Vec::from_iter(above.iter().zip(below).map(|(above, below)| above / below));
        let range = [0.25, 0.75].map(|share| quantile(&samples, share));
        Self { value: median(above) / median(below), range }
    }

    /// Of a few times, to one that was taken many times among them.
    pub fn to_reference(above: &[f64], below: &[f64]) -> Self {
        Self::of_pairs(above, &vec![median(below); above.len()])
    }

    fn is_steady(&self) -> bool {
        let [low, high] = self.range;
        high.max(self.value) <= low.min(self.value) * MAX_SPREAD
    }
}

/// One number only if it is steady.
impl Display for Ratio {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Self { value, range: [low, high] } = *self;
        f.pad(&if self.is_steady() {
            format!("{value:.2}")
        } else {
            format!("{:.2} to {:.2}", low.min(value), high.max(value))
        })
    }
}

pub fn median(values: &[f64]) -> f64 {
    quantile(values, 0.5)
}

fn quantile(values: &[f64], share: f64) -> f64 {
    let mut values = values.to_vec();
    values.sort_by(f64::total_cmp);
    let place = share * (values.len() - 1) as f64;
    let [below, above] = [place.floor(), place.ceil()].map(|it| values[it as usize]);
    below + (above - below) * place.fract()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_slow_round_does_not_move_the_median() {
        assert_eq!(median(&[2.0, 90.0, 1.0]), 2.0);
        assert_eq!(median(&[4.0, 2.0, 90.0, 1.0]), 3.0);
    }

    #[test]
    fn a_ratio_is_one_number_only_if_most_of_its_samples_agree() {
        let shown = |all: [f64; 5]| Ratio::of_pairs(&[3.8; 5], &all).to_string();
        assert_eq!(shown([2.0, 2.8, 1.95, 2.05, 2.0]), "1.90");
        assert_eq!(shown([2.0, 2.8, 3.8, 2.4, 2.0]), "1.36 to 1.90");
    }
}
