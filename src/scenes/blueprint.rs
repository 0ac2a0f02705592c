//! What a scene is built from.

use std::sync::Arc;

use super::{Placement, Scene};
use crate::ai::flock::SimdLevel;
use crate::params::Parameters;

/// A scene's parameters, from which it can be built.
pub trait Blueprint: Parameters + Boxed + Send + Sync {
    /// Refuses values that are each allowed but make no sense together.
    fn check(&self) -> Result<(), String> {
        Ok(())
    }

    fn build(&self, setup: &Setup) -> Box<dyn Scene>;
}

/// `Clone`, in a form that a trait object can have.
pub trait Boxed {
    fn boxed(&self) -> Box<dyn Blueprint>;
}

impl<T: Blueprint + Clone + 'static> Boxed for T {
    fn boxed(&self) -> Box<dyn Blueprint> {
        Box::new(self.clone())
    }
}

impl Clone for Box<dyn Blueprint> {
    fn clone(&self) -> Self {
        self.boxed()
    }
}

/// What a scene starts from, beside its parameters.
#[derive(Clone, Default)]
pub struct Setup {
    pub seed: u64,
    /// Agents to use in place of random ones, by id.
    pub start: Option<Arc<[Placement]>>,
    /// It changes the speed, never the result.
    pub simd: SimdLevel,
}
