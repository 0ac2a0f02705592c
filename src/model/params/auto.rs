//! A number that follows other parameters, unless the user gives one.

use super::{AUTO, Allowed, Field, Value};

/// An automatic number is kept to this, like any length, speed or force that is given.
const MAX_AUTOMATIC: f32 = 1e6;

/// The default is automatic. Its scene must call [`Self::follow`] whenever a parameter has changed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Auto {
    value: f32,
    is_given: bool,
}

impl Auto {
    pub const UNSET: Self = Self { value: 0.0, is_given: false };

    #[inline(always)]
    pub fn get(self) -> f32 {
        self.value
    }

    #[inline(always)]
    pub fn is_given(self) -> bool {
        self.is_given
    }

    /// Takes this value, unless one has been given.
    pub fn follow(&mut self, automatic: f32) {
        if !self.is_given {
            self.value = automatic.min(MAX_AUTOMATIC);
        }
    }
}

impl Field for Auto {
    fn read(value: &Value) -> Option<Self> {
        let given = || Some(Self { value: f32::read(value)?, is_given: true });
        if value.is_str() { Some(Self::UNSET) } else { given() }
    }

    fn write(&self, allowed: &Allowed) -> Value {
        if self.is_given { self.value.write(allowed) } else { AUTO.into() }
    }

    fn quantity(&self) -> Option<f64> {
        self.value.quantity()
    }
}
