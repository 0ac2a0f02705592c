//! The macros that a scene declares its parameters with.

/// Declares a struct of parameters. Each field reads
/// `/// help` `"key" => field: Type = default, allowed, "unit", Live or Restart;`
///
/// After those, `..field: Type;` includes another such struct, whose keys come after these.
/// Last, `let field: Type;` or `let pub …` is a field that is no parameter, and starts as its default.
macro_rules! parameters {
    ($(#[$meta:meta])* pub struct $name:ident {
        $(
            $(#[doc = $help:literal])+
            $key:literal => $field:ident: $type:ty = $default:expr, $allowed:expr, $unit:literal, $applies:ident;
        )*
        $(..$part:ident: $part_type:ty;)*
        $(let $visibility:vis $plain:ident: $plain_type:ty;)*
    }) => {
        $(#[$meta])*
        #[derive(Clone, Debug)]
        pub struct $name {
            $($(#[doc = $help])+ pub $field: $type,)*
            $(pub $part: $part_type,)*
            $($visibility $plain: $plain_type,)*
        }

        impl Default for $name {
            fn default() -> Self {
                Self {
                    $($field: $default,)*
                    $($part: Default::default(),)*
                    $($plain: Default::default(),)*
                }
            }
        }

        impl $crate::model::params::Parameters for $name {
            fn declarations(&self) -> &'static [$crate::model::params::Declaration] {
                use $crate::model::params::Declaration;
                const OWN: &[Declaration] = &[$(Declaration {
                    key: $key,
                    help: concat!($($help),+).trim_ascii(),
                    unit: $unit,
                    allowed: $allowed,
                    applies: $crate::model::params::Applies::$applies,
                },)*];
                static ALL: std::sync::OnceLock<Vec<Declaration>> = std::sync::OnceLock::new();
                ALL.get_or_init(|| [OWN, $(self.$part.declarations(),)*].concat())
            }

            fn get(&self, declaration: &$crate::model::params::Declaration) -> $crate::model::params::Value {
                match declaration.key {
                    $($key => $crate::model::params::Field::write(&self.$field, &declaration.allowed),)*
                    $(key if self.$part.declaration(key).is_some() => self.$part.get(declaration),)*
                    key => unreachable!("`{key}` belongs to another scene"),
                }
            }

            fn quantity(&self, key: &str) -> Option<f64> {
                match key {
                    $($key => $crate::model::params::Field::quantity(&self.$field),)*
                    _ => None$(.or_else(|| self.$part.quantity(key)))*,
                }
            }

            fn apply(&mut self, change: &$crate::model::params::Change) {
                match change.declaration().key {
                    $($key => {
                        self.$field = $crate::model::params::Field::changed(&self.$field, change)
                            .expect(concat!("the type of `", $key, "` holds all that it allows"));
                    })*
                    $(key if self.$part.declaration(key).is_some() => self.$part.apply(change),)*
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

        impl $crate::model::params::Field for $name {
            fn read(value: &$crate::model::params::Value) -> Option<Self> {
                Self::from_word(value.as_str()?)
            }

            fn write(&self, _: &$crate::model::params::Allowed) -> $crate::model::params::Value {
                self.word().into()
            }
        }
    };
}

pub(crate) use {choices, parameters};
