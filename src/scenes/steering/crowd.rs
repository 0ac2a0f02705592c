//! The vehicles of every group as one crowd, for queueing and ORCA.

use steerlab::Space;
use steerlab::behaviours::Settling;
use steerlab::neighbours::{Body, Crowd};

use super::behaviours::Behaviour;
use super::population::Population;
use super::ranges::IN_RANGE;

/// A scene's crowd. It is filled anew for each tick, so a copy of the scene starts without one.
#[derive(Default)]
pub struct CrowdBuffer(Option<SceneCrowd>);

/// Every vehicle as the tick begins.
pub struct SceneCrowd {
    pub bodies: Crowd,
    /// By the scene's ids. It is empty if no group settles.
    pub settling: Vec<Settling>,
}

impl CrowdBuffer {
    /// `None` if no population looks at it.
    pub fn fill(&mut self, populations: &[Population], space: &Space) -> Option<&SceneCrowd> {
        if !populations.iter().any(|it| it.state.params.heeds_crowd()) {
            self.0 = None;
            return None;
        }
        let (mut starts, mut count) = (Vec::new(), 0);
        for population in populations {
            starts.push(count);
            count += population.vehicles.len();
        }
        let gives_way = |it: &Population| it.state.params.weight(Behaviour::Orca) > 0.0;
        let gives_way = Vec::from_iter(populations.iter().map(gives_way));
        let body = |index: usize| {
            let place = starts.partition_point(|&start| start <= index) - 1;
            let Population { vehicles, state } = &populations[place];
            let vehicle = &vehicles.flock().agents()[index - starts[place]];
            Body {
                id: state.ids.get(vehicle.id),
                preferred: state.wishes.preferred(vehicle),
                gives_way: gives_way[place],
                ..Body::new(vehicle, state.params.vehicle_radius)
            }
        };
        let crowd = self.0.get_or_insert_with(|| {
            let bodies = Crowd::new(populations[0].vehicles.config().simd);
            SceneCrowd { bodies, settling: Vec::new() }
        });
        crowd.bodies.update(space, count, body).expect(IN_RANGE);
        crowd.settling.clear();
        for Population { vehicles, state } in
            populations.iter().filter(|it| it.state.params.settles())
        {
            crowd.settling.resize(count, Settling::default());
            for id in 0..vehicles.len() as u32 {
                crowd.settling[state.ids.get(id) as usize] = state.wishes.settling(id);
            }
        }
        Some(crowd)
    }
}

impl Clone for CrowdBuffer {
    fn clone(&self) -> Self {
        Self(None)
    }
}
