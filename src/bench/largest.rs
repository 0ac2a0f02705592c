//! Looks for the largest flock that holds 60 ticks a second.

use super::median;
use crate::scenes::steering::MAX_VEHICLES;

pub const TICKS_PER_SECOND: f64 = 60.0;
const FIRST_GUESS: usize = 100_000;
const TRIES: usize = 5;

/// `seconds_per_tick` times a count. The answer has two figures, and was seen to hold; it is 0 if
/// nothing did.
pub fn search(mut seconds_per_tick: impl FnMut(usize) -> f64) -> usize {
    let (mut count, mut held) = (FIRST_GUESS, Vec::new());
    for _ in 0..TRIES {
        let room = 1.0 / (median(&[count; 3].map(&mut seconds_per_tick)) * TICKS_PER_SECOND);
        if room >= 1.0 {
            held.push(count);
        } else {
            // A larger count that passed before did so by chance.
            held.retain(|&earlier| earlier < count);
        }
        // The cost is nearly in proportion to the count. Aim just short, so that the next holds.
        count = two_figures((count as f64 * room * 0.98) as usize).min(MAX_VEHICLES as usize);
    }
    held.into_iter().max().unwrap_or(0)
}

/// Rounds down.
fn two_figures(count: usize) -> usize {
    let unit = 10usize.pow(count.checked_ilog10().unwrap_or(0).saturating_sub(1));
    count / unit * unit
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_ends_just_under_the_true_limit_on_slow_machines_and_fast() {
        for limit in [730.0, 45_000.0, 612_345.0, 4_400_000.0] {
            // Each agent costs more in a larger flock.
            let found = search(|count| (count as f64 / limit).powf(1.15) / TICKS_PER_SECOND) as f64;
            assert!((0.93 * limit..=limit).contains(&found), "{found} of {limit}");
        }
    }

    #[test]
    fn it_stays_within_what_can_be_run() {
        assert_eq!(search(|_| 1e-9), MAX_VEHICLES as usize);
        assert_eq!(search(|_| 1.0), 0);
    }
}
