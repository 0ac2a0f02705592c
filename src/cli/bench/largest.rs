//! Looks for the largest flock that holds 60 ticks a second.

use crate::scenes::steering::MAX_VEHICLES;

pub const TICKS_PER_SECOND: f64 = 60.0;
/// It goes on past the tries that are asked for, up to this many, until some count has held.
const MAX_TRIES: usize = 8;

/// `seconds_per_tick` times a count, and the search begins from one that has been timed. The answer
/// has two figures, and was seen to hold; it is 0 if nothing did.
pub fn search(
    (mut count, mut seconds): (usize, f64),
    tries: usize,
    mut seconds_per_tick: impl FnMut(usize) -> f64,
) -> usize {
    let mut held = Vec::new();
    for tried in 0..MAX_TRIES {
        // The cost is nearly in proportion to the count. Aim just short, so that it holds.
        let aim = count as f64 / (seconds * TICKS_PER_SECOND) * 0.98;
        count = two_figures(aim as usize).clamp(1, MAX_VEHICLES as usize);
        if held.contains(&count) || (tried >= tries && !held.is_empty()) {
            break;
        }
        seconds = seconds_per_tick(count);
        if seconds * TICKS_PER_SECOND <= 1.0 {
            held.push(count);
        } else {
            // A larger count that passed before did so by chance.
            held.retain(|&earlier| earlier < count);
        }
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
            let time = |count| (count as f64 / limit).powf(1.15) / TICKS_PER_SECOND;
            let found = search((100_000, time(100_000)), 4, time) as f64;
            assert!((0.93 * limit..=limit).contains(&found), "{found} of {limit}");
        }
    }

    #[test]
    fn it_stays_within_what_can_be_run() {
        assert_eq!(search((1000, 1e-9), 4, |_| 1e-9), MAX_VEHICLES as usize);
        assert_eq!(search((1000, 1.0), 4, |_| 1.0), 0);
    }
}
