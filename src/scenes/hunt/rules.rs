//! The words of the hunter's rules, and the rules that a hunter has.

use std::sync::{Arc, LazyLock};

use steerlab::fsm::{Machine, StateId};
use steerlab::rules::{Condition, Decider, Form, Rules, StateMachine};

use crate::model::rules::{RuleSet, Vocabulary, words};
use crate::text::names;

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

const SUMMARY: &str = "A state machine. In each step the agent does all the actions of the state that it \
    begins in. After each action, it takes the first transition from its present state whose conditions all hold.";
const TREE_SUMMARY: &str = "The hunter decides afresh in each step, and each of its actions is done at once. \
    Times count in steps.";

pub static VOCABULARY: Vocabulary =
    Vocabulary { agent: "hunter", conditions: Percept::WORDS, actions: Action::WORDS, ends: &[] };

/// Rules, ready to be run. Clones share them.
#[derive(Clone, Debug)]
pub struct HunterRules(Arc<Compiled>);

#[derive(Debug)]
struct Compiled {
    source: RuleSet,
    decider: Decider<usize, usize>,
    /// It is run in the order of the C++ program, which a decider does not have.
    machine: Machine<Condition, usize>,
}

impl HunterRules {
    pub fn new(source: RuleSet) -> Self {
        let decider = VOCABULARY.decider(source.only().clone()).expect("they have been checked");
        let machine = states_of(source.only()).map_or_else(Machine::new, StateMachine::to_fsm);
        Self(Arc::new(Compiled { source, decider, machine }))
    }

    pub fn source(&self) -> &RuleSet {
        &self.0.source
    }

    pub fn decider(&self) -> &Decider<usize, usize> {
        &self.0.decider
    }

    pub fn rules(&self) -> &Rules {
        self.decider().rules()
    }

    /// `None` for a tree or a task network.
    pub fn states(&self) -> Option<&StateMachine> {
        states_of(self.rules())
    }

    /// It has no states unless they are a state machine.
    pub fn machine(&self) -> &Machine<Condition, usize> {
        &self.0.machine
    }

    pub fn summary(&self) -> &'static str {
        self.states().map_or(TREE_SUMMARY, |_| SUMMARY)
    }

    pub fn start(&self) -> StateId {
        StateId(self.states().map_or(0, |it| it.start))
    }

    pub fn name(&self, state: StateId) -> &str {
        self.rules().name(Some(state.0))
    }

    pub fn state_named(&self, name: &str) -> Option<StateId> {
        names::position(name, self.states()?.states.iter().map(|it| &it.name[..])).map(StateId)
    }

    pub fn action(&self, index: usize) -> Action {
        Action::ALL[self.decider().actions()[index]]
    }
}

impl Default for HunterRules {
    fn default() -> Self {
        static BUILT_IN: LazyLock<HunterRules> = LazyLock::new(|| {
            HunterRules::new(RuleSet::built_in(
                VOCABULARY.agent,
                include_str!("../../../assets/rules/hunter.toml"),
            ))
        });
        BUILT_IN.clone()
    }
}

pub fn states_of(rules: &Rules) -> Option<&StateMachine> {
    if let Form::Machine(it) = rules.form() { Some(it) } else { None }
}
