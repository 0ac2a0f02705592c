//! The scenes' random numbers. Each depends on who draws it and when, and not on the threads.

use std::f32::consts::TAU;
use std::ops::RangeInclusive;

use glam::Vec2;
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;

/// Keeps the streams of unrelated decisions apart. Saved runs depend on these numbers.
#[derive(Clone, Copy)]
pub enum Purpose {
    Placement = steerlab::random::PLACEMENT as isize,
    Wander = steerlab::random::WANDER as isize,
    /// The library's own, for its samples of a crowd. The GPU draws from it too.
    Sampling = 3,
    /// How many agents there are, where that is left to chance.
    Count = 4,
    /// A move in a game.
    Move = 5,
    /// Where Pacman's cross or the frog's fly appears.
    Pickup = 6,
    Bounce = steerlab::random::BOUNCE as isize,
    /// The number that a condition of the hunter's rules can ask about.
    Roll = 9,
}

/// The stream of one agent on one tick.
#[inline]
pub fn stream(seed: u64, purpose: Purpose, id: u32, tick: u64) -> Xoshiro256PlusPlus {
    steerlab::random::stream(seed, purpose as u64, id, tick)
}

/// How many agents there are: `given`, or for 0 one of `range`. That is drawn from a stream of its
/// own, so that giving the number that was drawn leads to the same run.
pub fn count(seed: u64, given: u32, range: RangeInclusive<u32>) -> u32 {
    if given == 0 { stream(seed, Purpose::Count, 0, 0).random_range(range) } else { given }
}

/// A random unit vector. Unlike the standard library's, `libm`'s sines are the same everywhere.
pub fn direction(random: &mut impl RngExt) -> Vec2 {
    let (sin, cos) = libm::sincosf(random.random::<f32>() * TAU);
    Vec2::new(cos, sin)
}
