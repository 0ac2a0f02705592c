//! The Rust types that a parameter can have.

use glam::Vec2;

use super::{Allowed, Value};

pub trait Field: Sized {
    /// From a value in the standard spelling of its [`Allowed`].
    fn read(value: &Value) -> Option<Self>;

    fn write(&self, allowed: &Allowed) -> Value;
}

impl Field for bool {
    fn read(value: &Value) -> Option<Self> {
        value.as_bool()
    }

    fn write(&self, _: &Allowed) -> Value {
        (*self).into()
    }
}

impl Field for u32 {
    fn read(value: &Value) -> Option<Self> {
        value.as_integer()?.try_into().ok()
    }

    fn write(&self, _: &Allowed) -> Value {
        (*self).into()
    }
}

impl Field for f32 {
    fn read(value: &Value) -> Option<Self> {
        Some(value.as_float()? as f32)
    }

    /// By way of its shortest decimal, so that 0.9 is not written as 0.8999999761581421.
    fn write(&self, _: &Allowed) -> Value {
        Value::Float(self.to_string().parse().unwrap_or(f64::from(*self)))
    }
}

impl Field for Vec2 {
    fn read(value: &Value) -> Option<Self> {
        Some(Self::new(f32::read(value.get(0)?)?, f32::read(value.get(1)?)?))
    }

    fn write(&self, allowed: &Allowed) -> Value {
        Value::Array(vec![self.x.write(allowed), self.y.write(allowed)])
    }
}

impl Field for Vec<Vec2> {
    fn read(value: &Value) -> Option<Self> {
        value.as_array()?.iter().map(Vec2::read).collect()
    }

    fn write(&self, allowed: &Allowed) -> Value {
        Value::Array(self.iter().map(|point| point.write(allowed)).collect())
    }
}

/// `None` is the pair's word, such as "auto".
impl Field for Option<Vec2> {
    fn read(value: &Value) -> Option<Self> {
        if value.is_str() { Some(None) } else { Vec2::read(value).map(Some) }
    }

    fn write(&self, allowed: &Allowed) -> Value {
        match (self, allowed) {
            (Some(pair), _) => pair.write(allowed),
            (None, Allowed::Pair { or: Some(word), .. }) => (*word).into(),
            (None, _) => unreachable!("an optional pair is declared with a word"),
        }
    }
}
