//! The rules that a frog has, and its usual ones.

use std::sync::{Arc, LazyLock};

use super::methods::{Methods, VOCABULARY};
use crate::model::rules::RuleSet;

pub const SUMMARY: &str = "A task network. The planner breaks the goal down, by the first method of each task \
    whose conditions all hold and that leads to a plan, until only simple tasks are left.";

/// Clones share them.
#[derive(Clone, Debug)]
pub struct FrogRules {
    pub source: RuleSet,
    pub methods: Arc<Methods>,
}

impl FrogRules {
    pub fn new(source: RuleSet) -> Self {
        Self {
            methods: Methods::new(source.only()).expect("they have been checked").into(),
            source,
        }
    }
}

impl Default for FrogRules {
    fn default() -> Self {
        static BUILT_IN: LazyLock<FrogRules> = LazyLock::new(|| {
            FrogRules::new(RuleSet::built_in(
                VOCABULARY.agent,
                include_str!("../../../assets/rules/frog.toml"),
            ))
        });
        BUILT_IN.clone()
    }
}
