//! A finite state machine whose states and transitions are data.
//!
//! A [`Machine`] holds the rules, and can be shared by any number of agents. Each agent has a
//! [`Runner`], which knows its state. The game is the [`Actor`]: it carries out actions, and says
//! whether conditions hold.
//!
//! ```
//! use steerlab::fsm::{Actor, Machine, Runner};
//!
//! enum Action { Walk, Nap }
//! enum Condition { Tired, After(u64) }
//!
//! struct Guard { energy: u32 }
//!
//! impl Actor for Guard {
//!     type Condition = Condition;
//!     type Action = Action;
//!
//!     fn holds(&self, condition: &Condition, ticks_in_state: u64) -> bool {
//!         match condition {
//!             Condition::Tired => self.energy == 0,
//!             Condition::After(ticks) => ticks_in_state >= *ticks,
//!         }
//!     }
//!
//!     fn act(&mut self, action: &Action) {
//!         match action {
//!             Action::Walk => self.energy -= 1,
//!             Action::Nap => self.energy += 1,
//!         }
//!     }
//! }
//!
//! let mut machine = Machine::new();
//! let patrol = machine.add_state([Action::Walk]);
//! let rest = machine.add_state([Action::Nap]);
//! machine.add_transition(patrol, [Condition::Tired], rest);
//! machine.add_transition(rest, [Condition::After(3)], patrol);
//!
//! let (mut guard, mut runner) = (Guard { energy: 2 }, Runner::new(patrol));
//! let states = [(); 5].map(|()| {
//!     runner.step(&machine, &mut guard);
//!     runner.state()
//! });
//! assert_eq!(states, [patrol, rest, rest, rest, patrol]);
//! ```

/// A state of a [`Machine`]. They count from 0, in the order in which they were added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct StateId(pub usize);

/// A transition of a [`Machine`]. They count from 0, in the order in which they were added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct TransitionId(pub usize);

/// What a machine controls.
pub trait Actor {
    /// A question about the agent or its world.
    type Condition;
    /// Something that the agent can do in a tick.
    type Action;

    /// `ticks_in_state` counts the ticks that have begun in the present state, this one included.
    fn holds(&self, condition: &Self::Condition, ticks_in_state: u64) -> bool;

    /// Carries out one action.
    fn act(&mut self, action: &Self::Action);

    /// Called as a transition is taken. By default it does nothing.
    fn on_transition(&mut self, _transition: TransitionId) {}
}

/// States, each with its actions, and the transitions between them.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Machine<Condition, Action> {
    states: Vec<State<Action>>,
    transitions: Vec<Transition<Condition>>,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct State<Action> {
    enter: Vec<Action>,
    each_tick: Vec<Action>,
    exit: Vec<Action>,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Transition<Condition> {
    /// `None` for any state but `to`.
    from: Option<StateId>,
    conditions: Vec<Condition>,
    to: StateId,
}

impl<Condition> Transition<Condition> {
    fn leaves(&self, state: StateId) -> bool {
        self.from.map_or(self.to != state, |from| from == state)
    }
}

impl<Condition, Action> Default for Machine<Condition, Action> {
    fn default() -> Self {
        Self::new()
    }
}

impl<Condition, Action> Machine<Condition, Action> {
    /// A machine with no states.
    pub fn new() -> Self {
        Self { states: Vec::new(), transitions: Vec::new() }
    }

    /// Adds a state that does these actions, in order, in each tick.
    pub fn add_state(&mut self, actions: impl Into<Vec<Action>>) -> StateId {
        self.add_state_with([], actions, [])
    }

    /// The same, with actions for before its first tick, and for after its last.
    pub fn add_state_with(
        &mut self,
        enter: impl Into<Vec<Action>>,
        each_tick: impl Into<Vec<Action>>,
        exit: impl Into<Vec<Action>>,
    ) -> StateId {
        self.states.push(State {
            enter: enter.into(),
            each_tick: each_tick.into(),
            exit: exit.into(),
        });
        StateId(self.states.len() - 1)
    }

    /// Adds a transition that is taken when all of `conditions` hold. Of several that could be
    /// taken, the one that was added first is. With `None` as `from`, it leads from any state but `to`.
    pub fn add_transition(
        &mut self,
        from: impl Into<Option<StateId>>,
        conditions: impl Into<Vec<Condition>>,
        to: StateId,
    ) -> TransitionId {
        self.transitions.push(Transition { from: from.into(), conditions: conditions.into(), to });
        TransitionId(self.transitions.len() - 1)
    }

    /// The states that no chain of transitions leads to from `start`, whatever the conditions.
    pub fn unreachable_from(&self, start: StateId) -> Vec<StateId> {
        let (mut reached, mut next) = (vec![start], 0);
        while let Some(&state) = reached.get(next) {
            for transition in self.transitions.iter().filter(|it| it.leaves(state)) {
                if !reached.contains(&transition.to) {
                    reached.push(transition.to);
                }
            }
            next += 1;
        }
        (0..self.states.len()).map(StateId).filter(|state| !reached.contains(state)).collect()
    }
}

/// One agent's place in a [`Machine`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Runner {
    state: StateId,
    ticks_in_state: u64,
}

impl Runner {
    /// One that has just entered `state`.
    pub fn new(state: StateId) -> Self {
        Self::resumed(state, 0)
    }

    /// One that has been in `state` for so many ticks, as when a game is loaded.
    pub fn resumed(state: StateId, ticks_in_state: u64) -> Self {
        Self { state, ticks_in_state }
    }

    /// The present state.
    pub fn state(&self) -> StateId {
        self.state
    }

    /// How many ticks have begun in it.
    pub fn ticks_in_state(&self) -> u64 {
        self.ticks_in_state
    }

    /// Runs one tick: [`Self::act`], and then [`Self::decide`]. So every state that is entered has its
    /// actions done at least once.
    pub fn step<A: Actor>(&mut self, machine: &Machine<A::Condition, A::Action>, actor: &mut A) {
        self.act(machine, actor);
        self.decide(machine, actor);
    }

    /// Does the actions of its state, after those for entering if it is new there. A state that
    /// `machine` lacks has none.
    pub fn act<A: Actor>(&mut self, machine: &Machine<A::Condition, A::Action>, actor: &mut A) {
        self.begin_tick(machine, actor).iter().for_each(|it| actor.act(it));
    }

    /// Takes the first transition whose conditions all hold. It takes none from a state that has not
    /// yet acted, so a game may call this first, and react to what it has just sensed.
    pub fn decide<A: Actor>(&mut self, machine: &Machine<A::Condition, A::Action>, actor: &mut A) {
        if self.ticks_in_state > 0 {
            self.try_transitions(machine, actor);
        }
    }

    /// Runs one tick in the order of the C++ hunter. It does all the actions of the state that it
    /// begins in, and after each may take a transition from the state that it is then in. So it can
    /// pass through a state within the tick, and do none of that one's actions.
    pub fn step_interleaved<A: Actor>(
        &mut self,
        machine: &Machine<A::Condition, A::Action>,
        actor: &mut A,
    ) {
        let actions = self.begin_tick(machine, actor);
        for action in actions {
            actor.act(action);
            self.try_transitions(machine, actor);
        }
        if actions.is_empty() {
            self.try_transitions(machine, actor);
        }
    }

    /// Returns the actions that are left to do.
    fn begin_tick<'a, A: Actor>(
        &mut self,
        machine: &'a Machine<A::Condition, A::Action>,
        actor: &mut A,
    ) -> &'a [A::Action] {
        let is_new = self.ticks_in_state == 0;
        self.ticks_in_state = self.ticks_in_state.saturating_add(1);
        let Some(state) = machine.states.get(self.state.0) else { return &[] };
        state.enter.iter().filter(|_| is_new).for_each(|it| actor.act(it));
        &state.each_tick
    }

    fn try_transitions<A: Actor>(
        &mut self,
        machine: &Machine<A::Condition, A::Action>,
        actor: &mut A,
    ) {
        let (all, holds) = (&machine.transitions, |it| actor.holds(it, self.ticks_in_state));
        let taken =
            all.iter().position(|it| it.leaves(self.state) && it.conditions.iter().all(holds));
        if let Some(index) = taken {
            let entered = machine.states.get(self.state.0).filter(|_| self.ticks_in_state > 0);
            entered.iter().flat_map(|it| &it.exit).for_each(|it| actor.act(it));
            *self = Self::new(all[index].to);
            actor.on_transition(TransitionId(index));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// An action is a letter that it writes, and a condition is that it has written that letter.
    #[derive(Default)]
    struct Writer(String);

    impl Actor for Writer {
        type Condition = char;
        type Action = char;

        fn holds(&self, letter: &char, _: u64) -> bool {
            self.0.contains(*letter)
        }

        fn act(&mut self, letter: &char) {
            self.0.push(*letter);
        }

        fn on_transition(&mut self, transition: TransitionId) {
            self.0 += &transition.0.to_string();
        }
    }

    #[test]
    fn every_state_that_is_entered_acts_and_one_from_any_state_does_not_restart_its_own() {
        let mut machine = Machine::new();
        let first = machine.add_state_with(['<'], ['a', 'b'], ['>']);
        let second = machine.add_state_with(['('], ['c'], [')']);
        let last = machine.add_state_with(['['], ['d'], [']']);
        machine.add_transition(None, ['c'], last);
        machine.add_transition(first, ['a'], second);
        let (mut writer, mut runner) = (Writer::default(), Runner::new(first));
        for _ in 0..4 {
            runner.decide(&machine, &mut writer);
            runner.step(&machine, &mut writer);
        }
        assert_eq!(writer.0, "<ab>1(c)0[dd");
        assert_eq!(machine.unreachable_from(last), [first, second]);
    }

    #[test]
    fn an_interleaved_tick_finishes_its_actions_and_takes_the_first_transition_that_holds_after_each()
     {
        let mut machine = Machine::new();
        let [first, second, idle, lost] =
            [vec!['a', 'b'], vec!['c'], vec![], vec!['d']].map(|it| machine.add_state(it));
        machine.add_transition(first, ['a', 'z'], second);
        machine.add_transition(first, ['a'], second);
        machine.add_transition(first, [], idle);
        machine.add_transition(second, ['b'], idle);
        machine.add_transition(idle, [], second);
        machine.add_transition(lost, [], first);
        let (mut writer, mut runner) = (Writer::default(), Runner::new(first));
        let written = [(); 3].map(|()| {
            runner.step_interleaved(&machine, &mut writer);
            writer.0.clone()
        });
        assert_eq!(written, ["a1b3", "a1b34", "a1b34c3"]);
        assert_eq!(machine.unreachable_from(first), [lost]);
    }
}
