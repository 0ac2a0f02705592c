//! Something that an agent decided, or that was decided for it.

#[derive(Clone, Debug, PartialEq)]
pub struct Decision {
    /// The name of an agent or a group, or "all".
    pub agent: String,
    pub kind: DecisionKind,
    /// In a few words, such as "Patrol to Pursue".
    pub what: String,
    pub reason: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DecisionKind {
    /// A change of state, or a new plan.
    Choice,
    Catch,
    /// A change of behaviour or of the rules, by an event.
    Change,
}

impl Decision {
    pub fn new(
        agent: &str,
        kind: DecisionKind,
        what: impl Into<String>,
        reason: impl Into<String>,
    ) -> Self {
        Self { agent: agent.into(), kind, what: what.into(), reason: reason.into() }
    }

    pub fn headline(&self) -> String {
        format!("{}: {}", crate::text::names::capitalised(&self.agent), self.what)
    }
}
