//! Reading back one agent and its neighbours, for the inspector.

use steerlab::{Agent, FlockConfig};

use super::GpuFlock;
use crate::gl::compute::flocking::Search;
use crate::gl::compute::kernels::Kernels;
use crate::gl::compute::records::{AgentRecord, Found, Summary};
use crate::gl::compute::{Unfinished, Uniforms};

/// One agent, and what it will look at in the coming tick.
pub struct Seen {
    pub agent: Agent,
    pub turn: Option<f32>,
    pub candidates: Vec<Agent>,
    pub is_sample: bool,
}

impl GpuFlock {
    /// Reads back the agent with this id, which must exist. With a `config` that has rules, its
    /// candidates come too. `None` if they are everybody, or if the GPU has no room to look.
    pub fn look_up(&self, id: u32, coming: Option<(&FlockConfig, u64)>) -> Option<Seen> {
        let search = coming.and_then(|(config, tick)| Search::new(config, self.count, 0.0, tick));
        if search.as_ref().is_some_and(Search::uses_totals) {
            return None;
        }
        let flock = self.clone();
        self.gpu.call(move |kernels| flock.find(kernels, id, search).ok())
    }

    fn find(&self, kernels: &Kernels, id: u32, search: Option<Search>) -> Result<Seen, Unfinished> {
        let (summary, found) =
            (kernels.zeros(size_of::<Summary>())?, kernels.zeros(size_of::<Found>())?);
        let limits = self.crowding.with_room();
        let sorted = search.as_ref().map(|it| it.sort(kernels, &self.agents, &summary, &limits));
        let sorted = sorted.transpose()?;
        let slots = self.slot_buffers(sorted.as_ref());
        let mut uniforms = search.map_or_else(|| Uniforms::of_count(self.count), |it| it.uniforms);
        uniforms.set("wanted_id", id);
        let buffers =
            [&slots[..], &[("Found", Some(&found)), ("Summary", Some(&summary))]].concat();
        kernels.run(&kernels.find, self.count, &buffers, &uniforms);

        let Found { agent, runs, first, stride } = kernels.read_one(&found)?;
        let all = runs.into_iter().flat_map(|[start, end]| start..end);
        let wanted = Vec::from_iter(all.skip(first as usize).step_by(stride.max(1) as usize));
        let (list, count) = (kernels.storage().buffer_of(&wanted)?, wanted.len());
        let picked = kernels.storage().buffer(count * size_of::<AgentRecord>())?;
        let own = [("Wanted", Some(&list)), ("Picked", Some(&picked)), ("Summary", Some(&summary))];
        kernels.run(&kernels.pick, count as u32, &[&slots, &own[..]].concat(), &uniforms);
        let candidates = kernels.read::<AgentRecord>(&picked, 0..count)?;
        let turn = self.turns.as_ref().map(|it| kernels.read(it, id as usize..id as usize + 1));
        Ok(Seen {
            agent: agent.into(),
            turn: turn.transpose()?.map(|it| it[0]),
            candidates: candidates.into_iter().map(Agent::from).collect(),
            is_sample: stride > 1,
        })
    }
}
