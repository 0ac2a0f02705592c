//! How far off a position may be, and what follows from that.

/// In the scene's units.
#[derive(Clone, Copy, Debug)]
pub struct Tolerance(pub f64);

impl Default for Tolerance {
    /// Over ten ticks, rounding comes to a hundredth of this, and a force that is 1% off exceeds it.
    fn default() -> Self {
        Self(0.01)
    }
}

impl Tolerance {
    /// From one recorded tick to the next.
    pub fn position(self) -> f64 {
        self.0
    }

    /// What would carry a vehicle that far in a tenth of a second. Over a single tick, a wrong
    /// force shows in the velocity long before it does in the position.
    pub fn velocity(self) -> f64 {
        self.0 * 10.0
    }

    /// A position within the first second, in which nothing is put back and rounding can grow.
    pub fn drift(self) -> f64 {
        self.0 * 5.0
    }
}
