//! The frog's words put together, and its usual rules.

use std::sync::{Arc, LazyLock};

use super::recursion;
use super::rules::{Action, End, Percept};
use crate::model::rules::{Form, Rules, Vocabulary};

static VOCABULARY: Vocabulary = Vocabulary {
    agent: "frog",
    form: Form::TaskNetwork,
    conditions: Percept::WORDS,
    actions: Action::WORDS,
    ends: End::WORDS,
    check: recursion::check,
};

/// Clones share them.
#[derive(Clone, Debug)]
pub struct FrogRules(pub Arc<Rules>);

impl Default for FrogRules {
    fn default() -> Self {
        static BUILT_IN: LazyLock<Arc<Rules>> = LazyLock::new(|| {
            Rules::built_in(include_str!("../../../assets/rules/frog.toml"), &VOCABULARY).into()
        });
        Self(BUILT_IN.clone())
    }
}
