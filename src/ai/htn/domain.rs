//! What the planner has to be told about a world.

use std::borrow::Cow;
use std::fmt::{self, Debug, Display};

#[cfg(feature = "serde")]
use serde::{Serialize, de::DeserializeOwned};

/// The tasks of one kind of agent. Tasks and conditions are values and not closures, so they can
/// carry arguments, and a plan can say which condition ruled a method out.
pub trait Domain: Sized {
    /// What the agent knows of the world. The planner applies effects to a copy.
    type State: Clone;
    /// A task that methods break down.
    type Compound: Copy + PartialEq + Debug;
    /// A task that the game can carry out.
    type Simple: Copy + PartialEq + Debug;
    /// A question about the state.
    type Condition: Copy + PartialEq + Debug;

    /// The ways to do `task`, best first. `state` is there to fill in their arguments.
    fn methods(&self, task: Self::Compound, state: &Self::State) -> Vec<Method<Self>>;

    /// All of these must hold for as long as `task` runs. By default there are none.
    fn precondition(&self, _task: Self::Simple) -> Vec<Self::Condition> {
        Vec::new()
    }

    /// Changes `state` as `task` is expected to. By default it changes nothing.
    fn effect(&self, _task: Self::Simple, _state: &mut Self::State) {}

    /// Whether `condition` is true of `state`.
    fn holds(&self, condition: Self::Condition, state: &Self::State) -> bool;

    /// The first of `conditions` that does not hold.
    fn first_unmet(
        &self,
        conditions: &[Self::Condition],
        state: &Self::State,
    ) -> Option<Self::Condition> {
        conditions.iter().copied().find(|&condition| !self.holds(condition, state))
    }
}

/// A domain whose tasks and conditions can be saved, so that its plans and executors can.
#[cfg(feature = "serde")]
pub trait Saved:
    Domain<
        Compound: Serialize + DeserializeOwned,
        Simple: Serialize + DeserializeOwned,
        Condition: Serialize + DeserializeOwned,
    >
{
}

#[cfg(feature = "serde")]
impl<D> Saved for D where
    D: Domain<
            Compound: Serialize + DeserializeOwned,
            Simple: Serialize + DeserializeOwned,
            Condition: Serialize + DeserializeOwned,
        >
{
}

/// A task of either kind.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Task<Compound, Simple> {
    /// One that methods break down.
    Compound(Compound),
    /// One that the game can carry out.
    Simple(Simple),
}

/// A task of the domain `D`.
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
#[derive(Debug)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(bound = "D: Saved")
)]
pub struct Method<D: Domain> {
    /// For plans and logs. It must differ from those of the task's other methods.
    pub name: Cow<'static, str>,
    /// It applies when all of these hold.
    pub conditions: Vec<D::Condition>,
    /// In the order that they are done.
    pub subtasks: Vec<TaskOf<D>>,
}

impl<D: Domain> Method<D> {
    /// A method from arrays or vectors.
    pub fn new(
        name: impl Into<Cow<'static, str>>,
        conditions: impl Into<Vec<D::Condition>>,
        subtasks: impl Into<Vec<TaskOf<D>>>,
    ) -> Self {
        Self { name: name.into(), conditions: conditions.into(), subtasks: subtasks.into() }
    }
}

impl<D: Domain> Clone for Method<D> {
    fn clone(&self) -> Self {
        Self::new(self.name.clone(), self.conditions.clone(), self.subtasks.clone())
    }
}
