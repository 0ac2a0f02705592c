use super::prelude::*;

/// What an agent does that has no behaviour, or no target for any.
#[derive(Clone, Debug)]
pub struct Stop;

impl Behaviour for Stop {
    fn desire(&self, _: &Agent, _: &Context) -> Option<Desire> {
        Some(Desire::STOP)
    }

    fn name(&self) -> &'static str {
        "stop"
    }

    fn reason(&self, _: &Agent, _: &Context) -> Option<&'static str> {
        Some("It has no behaviour, or no target for any.")
    }
}

impl BuiltIn for Stop {}

#[cfg(feature = "serde")]
impl Stop {
    /// Holds the place of a game's behaviour while a simulation is being loaded.
    pub(in crate::ai::simulation) fn stand_in() -> Box<dyn crate::ai::simulation::behaviour::Own> {
        Box::new(Self)
    }
}
