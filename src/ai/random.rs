//! Random numbers that do not depend on the order in which threads run.
//!
//! ```
//! use steerlab::rand::RngExt;
//! use steerlab::random::stream;
//!
//! const LOOT: u64 = 100;
//! let draw = |id, step| stream(42, LOOT, id, step).random::<f32>();
//! assert_eq!(draw(7, 100), draw(7, 100));
//! assert_ne!(draw(7, 100), draw(8, 100));
//! ```

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

/// The purposes that a [`Simulation`](crate::Simulation) draws for. This one places new agents.
pub const PLACEMENT: u64 = 1;
/// Slides the point of a wanderer.
pub const WANDER: u64 = 2;
/// Turns a bounce off a containment box.
pub const BOUNCE: u64 = 7;
/// The error of a heading in Vicsek's model.
pub const NOISE: u64 = 8;
/// The chances and random points of an agent's rules.
pub const RULES: u64 = 10;

/// A generator for one agent in one step, which is the same on every platform. `purpose` is any
/// number of your own, to keep unrelated decisions apart.
#[inline]
pub fn stream(seed: u64, purpose: u64, id: u32, step: u64) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(hash([seed, purpose, step, id.into()]))
}

/// Folds `words` through the SplitMix64 finaliser, so that every bit of each affects the result.
#[inline]
pub fn hash(words: impl IntoIterator<Item = u64>) -> u64 {
    words.into_iter().fold(0, |state, word| {
        let z = (state ^ word).wrapping_add(0x9E37_79B9_7F4A_7C15);
        let z = (z ^ (z >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        z ^ (z >> 31)
    })
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;

    #[test]
    fn every_part_of_the_key_changes_the_stream() {
        let first = |seed, purpose, id, step| stream(seed, purpose, id, step).random::<u64>();
        let base = first(1, 2, 2, 3);
        assert_eq!(base, first(1, 2, 2, 3));
        assert_ne!(base, first(0, 2, 2, 3));
        assert_ne!(base, first(1, 1, 2, 3));
        assert_ne!(base, first(1, 2, 3, 2));
    }
}
