//! Steps a simulation, and notes the worst that happens in it.

use steerlab::simulation::{Event, State};
use steerlab::{Simulation, Vec2};

pub const DT: f32 = 1.0 / 60.0;

#[derive(Debug, Default)]
pub struct Watch {
    /// Of two bodies, as a share of their summed radii.
    pub overlap: f32,
    /// How often a body has touched a solid.
    pub contacts: u32,
    /// The fastest turn of an agent that has a turn rate, as a share of that.
    pub turning: f32,
    /// Each with its time.
    pub events: Vec<(f32, Event)>,
}

pub fn seconds(sim: &Simulation) -> f32 {
    sim.step_count() as f32 * DT
}

pub fn count(sim: &Simulation, state: State) -> usize {
    sim.agents().filter(|&(id, _)| sim.state(id) == Some(state)).count()
}

pub fn is_at_rest(sim: &Simulation) -> bool {
    sim.agents().all(|(id, it)| {
        it.velocity == Vec2::ZERO
            && sim.progress(id).is_some_and(|it| it.route.is_empty() && it.state != State::Moving)
    })
}

impl Watch {
    pub fn step(&mut self, sim: &mut Simulation) {
        let turns = sim
            .agents()
            .filter_map(|(id, it)| Some((id, it.heading, sim.kind(id.kind())?.turn_rate?)));
        let turns = Vec::from_iter(turns);
        let events = sim.step(DT).unwrap();
        self.events.extend(events.into_iter().map(|it| (seconds(sim), it)));
        for (id, before, rate) in turns {
            let agent = sim.agent(id).unwrap();
            let way = agent.velocity.try_normalize().unwrap_or(agent.heading);
            let sine = before.perp_dot(way).abs().max(before.perp_dot(agent.heading).abs());
            let angle = if before.dot(way) > 0.0 { sine.asin().to_degrees() } else { 180.0 };
            self.turning = self.turning.max(angle / (rate * DT));
        }
        if sim.step_count().is_multiple_of(4) {
            self.look(sim);
        }
    }

    /// Steps for up to `most` seconds, until all rest. Returns the time.
    pub fn until_rest(&mut self, sim: &mut Simulation, most: f32) -> f32 {
        let (end, mut still) = (seconds(sim) + most, 0);
        while seconds(sim) < end && still < 3 {
            (0..15).for_each(|_| self.step(sim));
            still = if is_at_rest(sim) { still + 1 } else { 0 };
        }
        seconds(sim)
    }

    pub fn is_clean(&self) -> bool {
        self.overlap < 0.001 && self.contacts == 0 && self.turning < 1.01
    }

    fn look(&mut self, sim: &Simulation) {
        let radius = |id: steerlab::simulation::AgentId| sim.kind(id.kind()).unwrap().radius;
        let mut bodies = Vec::from_iter(sim.agents().map(|(id, it)| (it.position, radius(id))));
        bodies.sort_by(|a, b| (a.0.x - a.1).total_cmp(&(b.0.x - b.1)));
        for (index, &(at, own)) in bodies.iter().enumerate() {
            self.contacts += u32::from(sim.world().touches(at, own));
            for &(other, theirs) in
                bodies[index + 1..].iter().take_while(|it| it.0.x - it.1 < at.x + own)
            {
                self.overlap = self.overlap.max(1.0 - at.distance(other) / (own + theirs));
            }
        }
    }
}
