//! What a file's table of rules is made of, in any format.

/// A value of TOML, JSON or the like.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(remote = "Self"))]
pub enum Value {
    /// True or false.
    Flag(bool),
    /// Whole or not.
    Number(f64),
    /// Text.
    Text(String),
    /// A list.
    List(Vec<Value>),
    /// Keys and their values, in order.
    Table(Vec<(String, Value)>),
}

impl Value {
    pub(super) fn table(entries: impl IntoIterator<Item = (&'static str, Option<Self>)>) -> Self {
        Self::Table(entries.into_iter().filter_map(|(key, it)| Some((key.into(), it?))).collect())
    }

    pub(super) fn text(text: impl Into<String>) -> Option<Self> {
        Some(Self::Text(text.into()))
    }

    pub(super) fn texts(texts: impl IntoIterator<Item: Into<String>>) -> Option<Self> {
        Some(Self::List(texts.into_iter().filter_map(Self::text).collect()))
    }

    pub(super) fn unless_empty(self) -> Option<Self> {
        Some(self).filter(|it| *it != Self::List(Vec::new()))
    }
}

/// A format that people read has it as a file would. Any other cannot say what a value is, so it is told.
#[cfg(feature = "serde")]
mod saving {
    use serde::de::{MapAccess, SeqAccess, Visitor};
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::Value;

    impl Serialize for Value {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            match self {
                _ if !serializer.is_human_readable() => Self::serialize(self, serializer),
                Self::Flag(it) => it.serialize(serializer),
                Self::Number(it) => it.serialize(serializer),
                Self::Text(it) => it.serialize(serializer),
                Self::List(it) => it.serialize(serializer),
                Self::Table(it) => serializer.collect_map(it.iter().map(|(key, it)| (key, it))),
            }
        }
    }

    impl<'de> Deserialize<'de> for Value {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            if deserializer.is_human_readable() {
                deserializer.deserialize_any(AnyValue)
            } else {
                Self::deserialize(deserializer)
            }
        }
    }

    struct AnyValue;

    impl<'de> Visitor<'de> for AnyValue {
        type Value = Value;

        fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
            f.write_str("text, a number, true, false, a list or a table")
        }

        fn visit_bool<E>(self, flag: bool) -> Result<Value, E> {
            Ok(Value::Flag(flag))
        }

        fn visit_i64<E>(self, number: i64) -> Result<Value, E> {
            Ok(Value::Number(number as f64))
        }

        fn visit_u64<E>(self, number: u64) -> Result<Value, E> {
            Ok(Value::Number(number as f64))
        }

        fn visit_f64<E>(self, number: f64) -> Result<Value, E> {
            Ok(Value::Number(number))
        }

        fn visit_str<E>(self, text: &str) -> Result<Value, E> {
            Ok(Value::Text(text.into()))
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
            let items = std::iter::from_fn(|| items.next_element().transpose());
            items.collect::<Result<_, _>>().map(Value::List)
        }

        fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Value, A::Error> {
            let entries = std::iter::from_fn(|| entries.next_entry().transpose());
            entries.collect::<Result<_, _>>().map(Value::Table)
        }
    }
}
