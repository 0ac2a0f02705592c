//! What one agent makes of its rules, for debug drawing.

use super::answers::Viewpoint;
use super::meanings::Cue;
use super::mind::{Mind, Program};
use super::sensing::Census;
use crate::rules::{PlanStep, Rules, Runner};
use crate::senses::Memory;
use crate::simulation::{AgentId, KindId};
use crate::{Agent, Simulation};

/// What one agent knows and does, for debug drawing. [`Simulation::thinking`] gives it.
pub struct Thinking<'a> {
    simulation: &'a Simulation,
    kind: KindId,
    agent: &'a Agent,
    program: &'a Program,
    mind: Mind,
    censuses: Vec<Census>,
}

impl Simulation {
    /// All that an agent knows and does, if it has rules. It sorts the kinds that any rules name, so ask
    /// it of only a few.
    pub fn thinking(&self, id: AgentId) -> Option<Thinking<'_>> {
        let (agent, program) = (self.agent(id)?, &*self.deciding.of(id.kind)?.program);
        let mind = self.deciding.mind(id).cloned().unwrap_or_else(|| Mind::new(program));
        let censuses = Census::of_all(&self.populations, &self.deciding, self.world()).ok()?;
        Some(Thinking { simulation: self, kind: id.kind, agent, program, mind, censuses })
    }
}

impl Thinking<'_> {
    /// Those that it runs.
    pub fn rules(&self) -> &Rules {
        self.program.decider.rules()
    }

    /// Its place in them.
    pub fn runner(&self) -> &Runner {
        &self.mind.runner
    }

    /// Its plan, if they are a task network.
    pub fn plan(&self) -> Vec<PlanStep> {
        self.program.decider.plan(&self.mind.runner)
    }

    /// The value of the query with this index, in a state, node or task that has lasted for `seconds`.
    pub fn value(&self, query: usize, seconds: f64) -> f64 {
        let scene = &self.simulation.scene(self.kind, self.program, &self.censuses);
        let view = Viewpoint { scene, agent: self.agent, knowledge: &self.mind.knowledge };
        self.program.decider.queries().get(query).map_or(0.0, |it| view.value(it, seconds))
    }

    /// Each thing that it remembers, with the seconds since it sensed that.
    pub fn memories(&self) -> impl Iterator<Item = (Cue, Memory, f64)> {
        let (now, all) = (
            self.simulation.deciding.times[0],
            self.program.uses.cues.iter().zip(&self.mind.knowledge.memories),
        );
        all.filter_map(move |(&cue, &memory)| memory.map(|it| (cue, it, now - it.time)))
    }

    /// The name and the value of each of its counters.
    pub fn counters(&self) -> impl Iterator<Item = (&str, f64)> {
        self.rules()
            .counters()
            .iter()
            .map(|it| &it.0[..])
            .zip(self.mind.knowledge.counters.iter().copied())
    }
}

impl std::fmt::Debug for Thinking<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Thinking").field("mind", &self.mind).finish_non_exhaustive()
    }
}
