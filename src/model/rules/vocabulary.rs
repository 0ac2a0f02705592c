//! The words that a scene's rules are written in.

use super::{Fault, Rules};

#[derive(Debug)]
pub struct Vocabulary {
    /// Whose rules they are.
    pub agent: &'static str,
    pub form: Form,
    pub conditions: &'static [Word],
    pub actions: &'static [Word],
    /// What a task's `until` may be. The first is the default.
    pub ends: &'static [Word],
    /// Refuses rules that are well written, and still cannot be run.
    pub check: fn(&Rules) -> Result<(), Fault>,
}

impl PartialEq for Vocabulary {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    StateMachine,
    TaskNetwork,
}

/// What a file of one form calls things.
pub struct Terms {
    pub start: &'static str,
    pub node: &'static str,
    pub rule: &'static str,
    /// The keys of a rule's node, and of what it leads to.
    pub from: &'static str,
    pub to: &'static str,
}

impl Form {
    pub fn terms(self) -> Terms {
        match self {
            Self::StateMachine => {
                Terms { start: "start", node: "state", rule: "transition", from: "from", to: "to" }
            }
            Self::TaskNetwork => {
                Terms { start: "goal", node: "task", rule: "method", from: "task", to: "do" }
            }
        }
    }
}

#[derive(Debug, PartialEq)]
pub struct Word {
    pub name: &'static str,
    pub help: &'static str,
    /// For a condition that is true or false, what is said of it in each case. A condition with
    /// none is a number, which has to be compared.
    pub phrases: &'static [&'static str],
}

/// Declares an enum with a [`Word`] for each variant: `/// help` `Variant = "name" ["yes", "no"],`
macro_rules! words {
    ($(#[$meta:meta])* pub enum $name:ident {
        $($(#[doc = $help:literal])+ $variant:ident = $word:literal $([$yes:literal, $no:literal])?,)+
    }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name {
            $($(#[doc = $help])+ $variant,)+
        }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant,)+];
            pub const WORDS: &[$crate::model::rules::Word] = &[$($crate::model::rules::Word {
                name: $word,
                help: concat!($($help),+).trim_ascii(),
                phrases: &[$($yes, $no)?],
            },)+];
        }
    };
}

pub(crate) use words;
