//! What a flock's step depends on, beside its agents.

use crate::behaviours::FlockRules;
use crate::{Error, Motor, SimdLevel, Space};

/// How the agents of a [`Flock`](super::Flock) move. Start from [`Self::new`], and change what you
/// need with `..`.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct FlockConfig {
    /// The world, and the rule at its edges.
    pub space: Space,
    /// The limits of every agent.
    pub motor: Motor,
    /// With `None` the agents do not flock, and a step does not sort them.
    pub rules: Option<FlockRules>,
    /// An agent with more than this many others in the cells round it uses an even sample of them,
    /// which bounds the cost of a crowd. 0 is no limit.
    pub max_candidates: u32,
    /// The instruction set to step with.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub simd: SimdLevel,
}

impl FlockConfig {
    /// The default motor, rules and instruction set, with at most 2,500 candidates.
    pub fn new(space: Space) -> Self {
        let (motor, simd) = Default::default();
        Self { space, motor, rules: Some(FlockRules::default()), max_candidates: 2500, simd }
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        self.motor.check(0.0)?;
        self.rules.as_ref().map_or(Ok(()), FlockRules::check)
    }
}
