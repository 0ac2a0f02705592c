//! Tells shaders/compute/step.comp what this mixer would do.

use super::{BehaviourMixer, MAX_CONTACTS};
use crate::gpu::StepInputs;
use crate::scenes::steering::behaviours::Behaviour;

impl BehaviourMixer<'_> {
    /// The GPU must lack nothing that is on.
    pub fn gpu_inputs(&self, has_last_places: bool) -> StepInputs {
        let Self { tick, params, active, .. } = self;
        let mut inputs = StepInputs {
            smooths_turns: params.smooths_turns(),
            keeps_apart: params.personal_space > 0.0,
            has_last_places,
            ..StepInputs::default()
        };
        let (mut kinds, mut weights) = ([0; 8], [0.0; 8]);
        for (rank, it) in active.iter().enumerate() {
            (kinds[rank], weights[rank]) = (it.kind as u32, it.weight);
        }
        let arrives_at_spots =
            params.behaviour.has(Behaviour::Arrive) && params.behaviours.arrive.spacing.get() > 0.0;
        let uniforms = &mut inputs.uniforms;
        uniforms
            .set("shared_target", tick.targets.shared.position)
            .set("is_alone", tick.is_alone)
            .set("speed_spread", params.speed_spread)
            .set("cruise_speed", params.cruise_speed)
            .set("active_count", active.len() as u32)
            .set("behaviours", kinds)
            .set("weights", weights)
            .set("mixing", params.mixing as u32)
            .set("kernel_rank", self.kernel_rank().map_or(u32::MAX, |rank| rank as u32))
            .set("own_max_force", params.max_force.get())
            .set("fades_flock", params.behaviour.has(Behaviour::Flock) && arrives_at_spots)
            .set("smoothing", params.blend.smoothing.get())
            .set("personal_space", params.personal_space)
            .set("contact_reach", self.contact_reach())
            .set("max_contacts", MAX_CONTACTS as u32)
            .set("avoids_edges", self.edges.is_some())
            .set("has_fence", self.fence.is_some());
        if let Some(edges) = self.edges {
            uniforms.set("edge_margin", edges.margin).set("edge_force", edges.force);
        }
        if let Some(fence) = self.fence {
            uniforms.set_area(["fence.low", "fence.high"], fence);
        }
        active.iter().for_each(|it| it.behaviour.set_gpu_inputs(&mut inputs, tick));
        inputs
    }
}
