//! What comparing the scene with a trace needs.

use glam::Vec2;
use steerlab::Agent;

use super::Steering;
use crate::scenes::Placement;

impl Steering {
    /// By id.
    pub fn placements(&self) -> Vec<Placement> {
        self.by_id().map(|(_, vehicle)| placement(vehicle)).collect()
    }

    /// Moves every vehicle. All that a trace does not hold stays as it is.
    pub fn place(&mut self, placements: &[Placement]) {
        self.vehicles.move_to_cpu();
        for population in &self.populations {
            let placed = |vehicle: &Agent| match placements[population.ids.get(vehicle.id) as usize]
            {
                // A vehicle that is already there keeps its heading, which a trace loses when it stops.
                new if new == placement(vehicle) => *vehicle,
                new => Agent {
                    wander_angle: vehicle.wander_angle,
                    ..Agent::new(vehicle.id, new.position, new.velocity)
                },
            };
            let (kind, simulation) = (population.kind, &self.vehicles.simulation);
            let (agents, turns) =
                (self.vehicles.flock(kind).agents(), simulation.turns(kind).to_vec());
            let agents = agents.iter().map(placed).collect();
            let replaced = self.vehicles.simulation.replace_agents(kind, agents, turns);
            replaced.expect("a trace's range is within the library's");
        }
        self.refresh();
    }

    /// From one of its own positions to any other, across the seam if there is one.
    pub fn distance(&self, ours: Vec2, other: Vec2) -> f32 {
        let space = self.space();
        space.offset(ours, if space.wraps() { space.wrap_or_clamp(other) } else { other }).length()
    }

    /// A sentence on each thing that the present rules depend on, but that a trace does not hold.
    pub fn untraced(&self) -> Vec<String> {
        let behaviours = || self.populations.iter().flat_map(|it| it.params.behaviours());
        let random =
            behaviours().map(|(kind, _)| kind.info()).filter(|info| info.is_random).map(|info| {
                format!(
                    "{} is random. Only steerlab's own run, with its --seed, can match.",
                    info.title
                )
            });
        let tour = (self.config.params.target.is_none() && self.target_is(|_| true)).then_some(
            "Our target is on tour. If the trace's stood still, give --set target=[X,Y].",
        );
        let own = behaviours().filter_map(|(_, behaviour)| behaviour.untraced());
        random.chain(tour.into_iter().chain(own).map(String::from)).collect()
    }
}

fn placement(vehicle: &Agent) -> Placement {
    Placement { position: vehicle.position, velocity: vehicle.velocity }
}
