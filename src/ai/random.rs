//! Random numbers that depend on who asks and when, never on which thread asked first.

use std::ops::RangeInclusive;

use glam::Vec2;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::vector::direction;

/// Keeps the streams of unrelated decisions apart.
#[derive(Clone, Copy)]
pub enum Purpose {
    Placement = 1,
    Wander = 2,
    Sampling = 3,
    /// How many agents there are, where that is left to chance.
    Count = 4,
    /// A move in a game.
    Move = 5,
    /// Where something to be fetched appears.
    Prize = 6,
}

/// The stream of one agent on one tick. Xoshiro is the same on every platform; `StdRng` is not.
#[inline]
pub fn stream(seed: u64, purpose: Purpose, id: u32, tick: u64) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(hash([seed, purpose as u64, tick, id.into()]))
}

/// How many agents there are: `given`, or for 0 one of `range`. That is drawn from a stream of its
/// own, so that giving the number that was drawn leads to the same run.
pub fn count(seed: u64, given: u32, range: RangeInclusive<u32>) -> u32 {
    if given == 0 { stream(seed, Purpose::Count, 0, 0).random_range(range) } else { given }
}

/// Folds `words` through the SplitMix64 finaliser, so that every bit of each reaches the result.
#[inline]
pub fn hash(words: impl IntoIterator<Item = u64>) -> u64 {
    words.into_iter().fold(0, |state, word| {
        let z = (state ^ word).wrapping_add(0x9E37_79B9_7F4A_7C15);
        let z = (z ^ (z >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        z ^ (z >> 31)
    })
}

/// The way an agent goes when geometry gives it no direction.
///
/// Consecutive ids are a golden angle apart, which spreads any number of them evenly.
pub fn own_direction(id: u32) -> Vec2 {
    let turns = id.wrapping_mul(0x9E37_79B9) as f32 / 4_294_967_296.0;
    direction(turns * std::f32::consts::TAU)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_part_of_the_key_changes_the_stream() {
        let first = |seed, purpose, id, tick| stream(seed, purpose, id, tick).random::<u64>();
        let base = first(1, Purpose::Wander, 2, 3);
        assert_eq!(base, first(1, Purpose::Wander, 2, 3));
        assert_ne!(base, first(0, Purpose::Wander, 2, 3));
        assert_ne!(base, first(1, Purpose::Placement, 2, 3));
        assert_ne!(base, first(1, Purpose::Wander, 3, 2));
    }

    #[test]
    fn own_directions_lean_nowhere() {
        let mean = (0..240).map(own_direction).sum::<Vec2>() / 240.0;
        assert!(mean.length() < 0.01, "{mean}");
    }
}
