//! What the planner has to be told about a world.

use std::fmt::{self, Debug, Display};

/// Tasks and conditions are values, so they can carry arguments and a plan can be shown.
pub trait Domain: Sized {
    type State: Clone;
    type Compound: Copy + PartialEq + Debug;
    type Simple: Copy + PartialEq + Debug;
    type Condition: Copy + PartialEq + Debug;

    /// The ways to do `task`, best first. `state` is there to fill in their arguments.
    fn methods(&self, task: Self::Compound, state: &Self::State) -> Vec<Method<Self>>;

    /// All of these must hold for as long as `task` runs.
    fn precondition(&self, task: Self::Simple) -> Vec<Self::Condition>;

    /// What is expected of `task`, once it is done.
    fn effect(&self, task: Self::Simple, state: &mut Self::State);

    fn holds(&self, condition: Self::Condition, state: &Self::State) -> bool;

    fn first_unmet(
        &self,
        conditions: &[Self::Condition],
        state: &Self::State,
    ) -> Option<Self::Condition> {
        conditions.iter().copied().find(|&condition| !self.holds(condition, state))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Task<Compound, Simple> {
    Compound(Compound),
    Simple(Simple),
}

pub type TaskOf<D> = Task<<D as Domain>::Compound, <D as Domain>::Simple>;

/// The task's own name and arguments.
impl<Compound: Debug, Simple: Debug> Display for Task<Compound, Simple> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Compound(task) => task.fmt(f),
            Self::Simple(task) => task.fmt(f),
        }
    }
}

/// One way to do a compound task.
#[derive(Clone)]
pub struct Method<D: Domain> {
    pub name: &'static str,
    /// It applies when all of these hold.
    pub conditions: Vec<D::Condition>,
    pub subtasks: Vec<TaskOf<D>>,
}

impl<D: Domain> Method<D> {
    pub fn new(
        name: &'static str,
        conditions: impl Into<Vec<D::Condition>>,
        subtasks: impl Into<Vec<TaskOf<D>>>,
    ) -> Self {
        Self { name, conditions: conditions.into(), subtasks: subtasks.into() }
    }
}
