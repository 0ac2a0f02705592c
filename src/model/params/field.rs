//! The Rust types that values are read into.

use std::sync::Arc;

use glam::Vec2;

use super::{Allowed, Change, Value};

pub trait Field: Sized {
    /// From a value in the standard spelling of its [`Allowed`].
    fn read(value: &Value) -> Option<Self>;

    fn write(&self, allowed: &Allowed) -> Value;

    /// What it becomes under `change`.
    fn changed(&self, change: &Change) -> Option<Self> {
        Self::read(change.value())
    }

    /// See [`Parameters::quantity`](super::Parameters::quantity).
    fn quantity(&self) -> Option<f64> {
        None
    }
}

impl Field for bool {
    fn read(value: &Value) -> Option<Self> {
        value.as_bool()
    }

    fn write(&self, _: &Allowed) -> Value {
        (*self).into()
    }
}

macro_rules! whole_number_fields {
    ($($whole:ty),*) => {$(
        impl Field for $whole {
            fn read(value: &Value) -> Option<Self> {
                value.as_integer()?.try_into().ok()
            }

            fn write(&self, _: &Allowed) -> Value {
                (*self).into()
            }

            fn quantity(&self) -> Option<f64> {
                Some((*self).into())
            }
        }
    )*};
}

whole_number_fields!(u32, i32);

impl Field for f32 {
    fn read(value: &Value) -> Option<Self> {
        Some(value.as_float()? as f32)
    }

    /// By way of its shortest decimal, so that 0.9 is not written as 0.8999999761581421.
    fn write(&self, _: &Allowed) -> Value {
        Value::Float(self.quantity().unwrap_or(f64::from(*self)))
    }

    fn quantity(&self) -> Option<f64> {
        self.to_string().parse().ok()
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

impl Field for String {
    fn read(value: &Value) -> Option<Self> {
        value.as_str().map(Self::from)
    }

    fn write(&self, _: &Allowed) -> Value {
        self.as_str().into()
    }
}

/// A list is shared, since the parameters are copied for every snapshot and frame.
impl<T: Field + Clone> Field for Arc<[T]> {
    fn read(value: &Value) -> Option<Self> {
        value.as_array()?.iter().map(T::read).collect()
    }

    fn write(&self, allowed: &Allowed) -> Value {
        Value::Array(self.iter().map(|item| item.write(allowed)).collect())
    }

    fn changed(&self, change: &Change) -> Option<Self> {
        let items = Self::read(change.value())?;
        let Some(replaced) = change.replaced() else { return Some(items) };
        let [start, end] = [replaced.start, replaced.end].map(|index| index.min(self.len()));
        Some([&self[..start], &items, &self[end..]].concat().into())
    }

    fn quantity(&self) -> Option<f64> {
        Some(self.len() as f64)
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
