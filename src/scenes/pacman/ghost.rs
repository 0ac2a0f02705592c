//! The words of the ghost's rules, and the rules that a ghost has. The usual ones are in assets/rules/ghost.toml.

use std::sync::{Arc, LazyLock};

use steerlab::rules::Decider;

use crate::model::rules::{RuleSet, Vocabulary, words};

pub const SUMMARY: &str = "A state machine, a behaviour tree or a task network. The ghost decides once in each \
    tick, and makes the last move that it chose. Times count in ticks.";

words! {
    pub enum Action {
        /// Goes straight at Pacman.
        Seek = "seek",
        /// Goes straight away from him, inside the boundary for fleeing.
        Flee = "flee",
        /// Goes to a point ahead of him, as far as it is from him.
        Ambush = "ambush",
        /// Goes to where the cross is, or will be. It is done once it is there.
        GoToCross = "go_to_cross",
        /// The same, to where it started.
        GoHome = "go_home",
        /// Stays where it is.
        Wait = "wait",
    }
}

words! {
    /// What a condition asks about.
    pub enum Percept {
        /// Pacman has taken the cross, and so can hurt it.
        CrossTaken = "cross_taken" ["he can hurt it", "he cannot hurt it"],
        /// The cross is there to be taken.
        CrossShown = "cross_shown" ["the cross is there", "the cross is not there"],
        /// It touches Pacman.
        Touching = "touching" ["they touch", "they are apart"],
        /// The pixels to Pacman.
        Distance = "distance",
        /// The pixels from Pacman to where the cross is, or will be.
        CrossDistance = "cross_distance",
        /// Its own health.
        Health = "health",
        /// Pacman's.
        PlayerHealth = "player_health",
        /// The score.
        Score = "score",
        /// The ticks that its state, its node or its task has lasted.
        TicksInState = "ticks_in_state",
    }
}

pub static VOCABULARY: Vocabulary =
    Vocabulary { agent: "ghost", conditions: Percept::WORDS, actions: Action::WORDS, ends: &[] };

/// Rules, ready to be run. Clones share them.
#[derive(Clone, Debug)]
pub struct GhostRules {
    pub source: RuleSet,
    pub decider: Arc<Decider<usize, usize>>,
}

impl GhostRules {
    pub fn new(source: RuleSet) -> Self {
        Self {
            decider: VOCABULARY
                .decider(source.only().clone())
                .expect("they have been checked")
                .into(),
            source,
        }
    }
}

impl Default for GhostRules {
    fn default() -> Self {
        static BUILT_IN: LazyLock<GhostRules> = LazyLock::new(|| {
            GhostRules::new(RuleSet::built_in(
                VOCABULARY.agent,
                include_str!("../../../assets/rules/ghost.toml"),
            ))
        });
        BUILT_IN.clone()
    }
}
