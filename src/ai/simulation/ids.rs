//! The handles that a simulation gives out.

/// A [`Kind`](super::Kind) in a simulation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct KindId(pub(super) u32);

impl KindId {
    /// Kinds count from 0, in the order in which they were added.
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// Stands for the nth aim that an agent's rules give it. A behaviour takes that as its other kind.
    pub(super) fn aim(slot: u16) -> Self {
        Self(u32::MAX - u32::from(slot))
    }

    pub(super) fn aim_slot(self) -> Option<usize> {
        u16::try_from(u32::MAX - self.0).ok().map(usize::from)
    }
}

/// An agent in a simulation. Once the agent is removed, its id never names another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct AgentId {
    pub(super) kind: KindId,
    pub(super) index: u32,
    pub(super) generation: u32,
}

impl AgentId {
    /// The agent's kind.
    pub fn kind(self) -> KindId {
        self.kind
    }

    /// It counts from 0 within the kind, and is the `id` of its [`Agent`](crate::Agent). The index
    /// of an agent that has been removed is given out again.
    pub fn index(self) -> u32 {
        self.index
    }
}

/// Whom an order is for. Pass a [`KindId`], an [`AgentId`], or a reference to a list of those.
#[derive(Clone, Debug)]
pub enum Who {
    /// Every agent of the kind, now or later, that has no such order of its own.
    Kind(KindId),
    /// These agents.
    Agents(Vec<AgentId>),
}

impl From<KindId> for Who {
    fn from(kind: KindId) -> Self {
        Self::Kind(kind)
    }
}

impl From<AgentId> for Who {
    fn from(agent: AgentId) -> Self {
        Self::Agents(vec![agent])
    }
}

impl<List: AsRef<[AgentId]> + ?Sized> From<&List> for Who {
    fn from(agents: &List) -> Self {
        Self::Agents(agents.as_ref().to_vec())
    }
}
