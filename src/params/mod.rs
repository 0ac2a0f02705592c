//! How a parameter is declared, checked and set.
//!
//! A scene declares each parameter once, with [`parameters!`]. Scenario files, `--set`, events,
//! the sliders and `steerlab params` all work from that declaration, through [`Parameters::change`].

mod allowed;
mod field;

pub use allowed::{Allowed, PairOf, number};
pub use field::Field;
pub use toml::Value;

use crate::names;

/// When a change takes effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Applies {
    /// On the next tick.
    Live,
    /// By setting the scene up afresh.
    Restart,
}

#[derive(Debug)]
pub struct Declaration {
    pub key: &'static str,
    /// The field's doc comment.
    pub help: &'static str,
    pub unit: &'static str,
    pub allowed: Allowed,
    pub applies: Applies,
}

impl Declaration {
    /// What is allowed, in which unit, and whether a change restarts the scene.
    pub fn terms(&self) -> String {
        let Self { unit, allowed, applies, .. } = self;
        let unit = if unit.is_empty() { String::new() } else { format!(" In {unit}.") };
        let restart =
            if *applies == Applies::Restart { " A change restarts the scene." } else { "" };
        format!("Allowed: {allowed}.{unit}{restart}")
    }
}

/// A value that has passed its parameter's check, so applying it cannot fail.
#[derive(Clone, Debug)]
pub struct Change {
    declaration: &'static Declaration,
    value: Value,
}

impl Change {
    pub fn declaration(&self) -> &'static Declaration {
        self.declaration
    }

    pub fn value(&self) -> &Value {
        &self.value
    }

    pub fn as_typed(&self) -> String {
        as_typed(&self.value)
    }
}

/// As it would be typed after `--set`.
impl std::fmt::Display for Change {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}={}", self.declaration.key, self.as_typed())
    }
}

/// A scene's typed struct of parameters, seen by key. [`parameters!`] implements it.
pub trait Parameters {
    fn declarations(&self) -> &'static [Declaration];

    fn get(&self, declaration: &Declaration) -> Value;

    fn apply(&mut self, change: &Change);

    /// The change that would give the parameter `key` the value that it has, if there is one.
    fn setting(&self, key: &str) -> Option<Change> {
        let declaration = self.declarations().iter().find(|declaration| declaration.key == key)?;
        Some(Change { declaration, value: self.get(declaration) })
    }

    /// Checks `value` for the parameter `key`. The error names the key and what is allowed.
    fn change(&self, key: &str, value: &Value) -> Result<Change, String> {
        let keys = || self.declarations().iter().map(|declaration| declaration.key);
        let Some(index) = names::position(key, keys()) else {
            return Err(format!(
                "there is no parameter `{}`{}; `steerlab params SCENE` lists those allowed",
                names::shorten(key),
                names::suggestion(key, keys()),
            ));
        };
        let declaration = &self.declarations()[index];
        let Declaration { key, allowed, .. } = declaration;
        match allowed.admit(value) {
            Some(value) => Ok(Change { declaration, value }),
            None => {
                let found = names::shorten(&value.to_string());
                Err(format!("`{key}` must be {allowed}, not {found}"))
            }
        }
    }
}

/// A value as it would be typed after `--set KEY=`: with no quotes, spaces or needless `.0`.
pub fn as_typed(value: &Value) -> String {
    match value {
        Value::String(word) => word.clone(),
        Value::Float(number) => number.to_string(),
        Value::Array(items) => {
            format!("[{}]", Vec::from_iter(items.iter().map(as_typed)).join(","))
        }
        other => other.to_string(),
    }
}

/// Reads a value as typed on a command line: TOML if it parses, else a bare word.
pub fn parse_value(text: &str) -> Value {
    let text = text.trim();
    let number = || text.parse().map(Value::Float).ok();
    text.parse().ok().or_else(number).unwrap_or_else(|| text.into())
}

/// Declares a struct of parameters. Each field reads
/// `/// help` `"key" => field: Type = default, allowed, "unit", Live or Restart;`
macro_rules! parameters {
    ($(#[$meta:meta])* pub struct $name:ident { $(
        $(#[doc = $help:literal])+
        $key:literal => $field:ident: $type:ty = $default:expr, $allowed:expr, $unit:literal, $applies:ident;
    )+ }) => {
        $(#[$meta])*
        #[derive(Clone, Debug)]
        pub struct $name {
            $($(#[doc = $help])+ pub $field: $type,)+
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)+ }
            }
        }

        impl $crate::params::Parameters for $name {
            fn declarations(&self) -> &'static [$crate::params::Declaration] {
                const ALL: &[$crate::params::Declaration] = &[$($crate::params::Declaration {
                    key: $key,
                    help: concat!($($help),+).trim_ascii(),
                    unit: $unit,
                    allowed: $allowed,
                    applies: $crate::params::Applies::$applies,
                },)+];
                ALL
            }

            fn get(&self, declaration: &$crate::params::Declaration) -> $crate::params::Value {
                match declaration.key {
                    $($key => $crate::params::Field::write(&self.$field, &declaration.allowed),)+
                    key => unreachable!("`{key}` belongs to another scene"),
                }
            }

            fn apply(&mut self, change: &$crate::params::Change) {
                match change.declaration().key {
                    $($key => {
                        self.$field = $crate::params::Field::read(change.value())
                            .expect(concat!("the type of `", $key, "` holds all that it allows"));
                    })+
                    key => unreachable!("`{key}` belongs to another scene"),
                }
            }
        }
    };
}

/// Declares an enum that users write as one of a few words.
macro_rules! choices {
    ($(#[$meta:meta])* pub enum $name:ident { $($(#[$doc:meta])* $variant:ident = $word:literal,)+ }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name {
            $($(#[$doc])* $variant,)+
        }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant,)+];
            pub const WORDS: &[&str] = &[$($word,)+];

            pub fn from_word(word: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|choice| choice.word() == word)
            }

            pub fn word(self) -> &'static str {
                Self::WORDS[self as usize]
            }
        }

        impl $crate::params::Field for $name {
            fn read(value: &$crate::params::Value) -> Option<Self> {
                Self::from_word(value.as_str()?)
            }

            fn write(&self, _: &$crate::params::Allowed) -> $crate::params::Value {
                self.word().into()
            }
        }
    };
}

pub(crate) use {choices, parameters};
