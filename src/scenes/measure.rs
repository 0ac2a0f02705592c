//! A figure that a scene gives.

use std::fmt::{self, Display};

/// A number that sums a run up.
#[derive(Clone, Copy)]
pub enum Measure {
    Count(u64),
    Real(f64),
}

impl Measure {
    pub fn as_f64(self) -> f64 {
        match self {
            Self::Count(count) => count as f64,
            Self::Real(value) => value,
        }
    }
}

/// A count has no decimals, whatever the precision.
impl Display for Measure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Count(count) => count.fmt(f),
            Self::Real(value) => value.fmt(f),
        }
    }
}
