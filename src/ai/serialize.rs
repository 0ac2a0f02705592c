//! What the `serde` feature needs beyond derives.

/// Saves a type as the tuple that it is made from, and loads it through the constructor that checks
/// those.
macro_rules! saved_as {
    ($type:ty, $parts:ty, |$it:ident| $save:expr, |$loaded:pat_param| $load:expr) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let $it = self;
                serde::Serialize::serialize(&$save, serializer)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let $loaded: $parts = serde::Deserialize::deserialize(deserializer)?;
                $load.map_err(serde::de::Error::custom)
            }
        }
    };
}

/// For `#[serde(with)]` on numbers that may be infinite, which JSON cannot hold. Infinity is saved
/// as a number far above any that the library allows.
pub mod unbounded {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    const SAVED_INFINITY: f32 = 1e38;

    pub trait Floats: Clone {
        fn floats(&mut self) -> &mut [f32];
    }

    impl Floats for f32 {
        fn floats(&mut self) -> &mut [f32] {
            std::slice::from_mut(self)
        }
    }

    impl Floats for Option<f32> {
        fn floats(&mut self) -> &mut [f32] {
            self.as_mut_slice()
        }
    }

    impl Floats for Vec<f32> {
        fn floats(&mut self) -> &mut [f32] {
            self
        }
    }

    pub fn serialize<T: Floats + Serialize, S: Serializer>(
        value: &T,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        replaced(value.clone(), f32::INFINITY, SAVED_INFINITY).serialize(serializer)
    }

    pub fn deserialize<'de, T: Floats + Deserialize<'de>, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<T, D::Error> {
        T::deserialize(deserializer).map(|value| replaced(value, SAVED_INFINITY, f32::INFINITY))
    }

    fn replaced<T: Floats>(mut value: T, old: f32, new: f32) -> T {
        value.floats().iter_mut().for_each(|it| *it = if *it == old { new } else { *it });
        value
    }
}
