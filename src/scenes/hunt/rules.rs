//! The words of the hunter's rules, and the state machine that is made from them.

use std::sync::{Arc, LazyLock};

use steerlab::fsm::{Machine, StateId, TransitionId};

use crate::model::rules::{Condition, Form, Rule, Rules, Vocabulary, words};

words! {
    pub enum Action {
        /// With walk_chance it does `walk`, and otherwise `turn_at_random`.
        Roam = "roam",
        /// Goes one cell ahead. At a wall it turns round first.
        Walk = "walk",
        /// Makes a quarter turn to its left.
        TurnLeft = "turn_left",
        /// Makes a quarter turn to its right.
        TurnRight = "turn_right",
        /// Makes a half turn.
        TurnRound = "turn_round",
        /// Makes a quarter turn, either way.
        TurnAtRandom = "turn_at_random",
        /// Catches every prey in the eight cells round it. One that it steps on is caught without this.
        Kill = "kill",
        /// If it has no target, takes the nearest prey straight ahead, within sight.
        Look = "look",
        /// If it has no target, takes the nearest prey in any direction, within sight.
        LookAround = "look_around",
        /// Gives up its target.
        Forget = "forget",
        /// Goes one cell toward its target: along x, and then along y. It does not turn.
        Approach = "approach",
        /// Goes one cell toward its target, along both axes at once if need be.
        Pounce = "pounce",
        /// Goes one cell away from its target, unless a wall is there.
        BackOff = "back_off",
        /// Turns to the axis along which its target is furthest.
        FaceTarget = "face_target",
        /// Goes one cell toward the middle of the grid.
        GoToCentre = "go_to_centre",
        /// Does nothing.
        Wait = "wait",
    }
}

words! {
    /// What a condition asks about.
    pub enum Percept {
        /// It has taken a target, which is still alive.
        HasTarget = "has_target" ["it has a target", "it has no target"],
        /// A prey is straight ahead, within sight.
        SeesPrey = "sees_prey" ["a prey is ahead", "no prey is ahead"],
        /// The cell ahead is off the grid.
        WallAhead = "wall_ahead" ["a wall is ahead", "no wall is ahead"],
        /// It has caught a prey in this step.
        Caught = "caught" ["it has just caught a prey", "it has caught none in this step"],
        /// The steps that have begun in this state, counting this one.
        StepsInState = "steps_in_state",
        /// How many prey are alive.
        PreyLeft = "prey_left",
        /// The cells to the nearest prey. A diagonal counts as one, and with no prey it is endless.
        PreyDistance = "prey_distance",
        /// The same, to its target.
        TargetDistance = "target_distance",
        /// The same, to the middle of the grid.
        CentreDistance = "centre_distance",
        /// A random number from 1 to 100, drawn once in each step.
        Roll = "roll",
    }
}

pub const MAX_ROLL: u32 = 100;

static VOCABULARY: Vocabulary = Vocabulary {
    agent: "hunter",
    form: Form::StateMachine,
    conditions: Percept::WORDS,
    actions: Action::WORDS,
    ends: &[],
    check: |_| Ok(()),
};

/// Rules, ready to be run. Clones share them.
#[derive(Clone, Debug)]
pub struct HunterRules(Arc<Compiled>);

#[derive(Debug)]
struct Compiled {
    source: Rules,
    machine: Machine<Condition, Action>,
    /// Of each state, for traces.
    words: Vec<String>,
}

impl HunterRules {
    pub fn new(source: Rules) -> Self {
        let mut machine = Machine::new();
        for state in &source.nodes {
            machine.add_state(Vec::from_iter(state.actions.iter().map(|&it| Action::ALL[it])));
        }
        for rule in source.rules.iter().filter(|rule| rule.is_on) {
            machine.add_transition(
                StateId(rule.node),
                rule.conditions.clone(),
                StateId(next_state(rule)),
            );
        }
        let words = source.nodes.iter().map(|state| state.name.to_lowercase()).collect();
        Self(Arc::new(Compiled { source, machine, words }))
    }

    pub fn source(&self) -> &Rules {
        &self.0.source
    }

    pub fn machine(&self) -> &Machine<Condition, Action> {
        &self.0.machine
    }

    pub fn name(&self, state: StateId) -> &'static str {
        self.source().nodes[state.0].name
    }

    pub fn word(&self, state: StateId) -> &str {
        &self.0.words[state.0]
    }

    pub fn rule(&self, transition: TransitionId) -> &Rule {
        let mut on = self.source().rules.iter().filter(|rule| rule.is_on);
        on.nth(transition.0).expect("the machine has a transition for each rule that is on")
    }
}

impl Default for HunterRules {
    fn default() -> Self {
        static BUILT_IN: LazyLock<HunterRules> = LazyLock::new(|| {
            let text = include_str!("../../../assets/rules/hunter.toml");
            HunterRules::new(Rules::built_in(text, &VOCABULARY))
        });
        BUILT_IN.clone()
    }
}

pub fn next_state(transition: &Rule) -> usize {
    transition.next_nodes().next().unwrap_or(transition.node)
}
