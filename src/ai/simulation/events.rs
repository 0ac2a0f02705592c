//! What a step tells a game.

use super::ids::AgentId;
use crate::ai::navigation::State;

/// What has happened to an agent in a [step](crate::Simulation::step). The first five are changes of
/// the [`State`] of one that navigates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// It has set off, or goes on.
    Moving(AgentId),
    /// Others hold it up.
    Waiting(AgentId),
    /// It has come to its goal.
    Arrived(AgentId),
    /// No way to its goal is wide enough.
    NoRoute(AgentId),
    /// Agents that will not or cannot move are in its only way.
    Blocked(AgentId),
    /// Its rules have it do something else. Its [runner](crate::Simulation::runner) has the change.
    Decided(AgentId),
    /// The first has caught the second, which has been put back where it began.
    Caught(AgentId, AgentId),
    /// It has done the `signal` that is [this action](crate::rules::Rules::action) of its rules.
    Signalled(AgentId, usize),
}

impl Event {
    /// Whom it has happened to, or who has done it.
    pub fn agent(&self) -> AgentId {
        let (Self::Moving(id)
        | Self::Waiting(id)
        | Self::Arrived(id)
        | Self::NoRoute(id)
        | Self::Blocked(id)
        | Self::Decided(id)
        | Self::Caught(id, _)
        | Self::Signalled(id, _)) = *self;
        id
    }

    /// The state that the agent is now in, if this is a change of that.
    pub fn state(&self) -> Option<State> {
        Some(match self {
            Self::Moving(_) => State::Moving,
            Self::Waiting(_) => State::Waiting,
            Self::Arrived(_) => State::Arrived,
            Self::NoRoute(_) => State::NoRoute,
            Self::Blocked(_) => State::Blocked,
            Self::Decided(_) | Self::Caught(..) | Self::Signalled(..) => return None,
        })
    }

    pub(super) fn of_state(id: AgentId, state: State) -> Self {
        match state {
            State::Moving => Self::Moving(id),
            State::Waiting => Self::Waiting(id),
            State::Arrived => Self::Arrived(id),
            State::NoRoute => Self::NoRoute(id),
            State::Blocked => Self::Blocked(id),
        }
    }
}
