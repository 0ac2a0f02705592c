//! The flock as a krABMaga model: agents on its `Schedule`, and a `Field2D` with cells one radius
//! wide. It is on one thread, as krABMaga is by default.
//!
//! The field's own wrapping finds no neighbours across the seam, so it is given a margin of ghosts.

use std::any::Any;
use std::fmt;
use std::hash::{Hash, Hasher};

use krabmaga::engine::agent::Agent;
use krabmaga::engine::fields::field::Field;
use krabmaga::engine::fields::field_2d::{Field2D, Location2D};
use krabmaga::engine::location::Real2D;
use krabmaga::engine::schedule::Schedule;
use krabmaga::engine::state::State;

use crate::swarm::{Boid, Peer, RADIUS, Seen, World};

pub struct Krab {
    schedule: Schedule,
    sky: Sky,
}

impl Krab {
    pub fn new(boids: &[Boid]) -> Self {
        let world = World::holding(boids.len());
        let side = world.side + 4.0 * RADIUS;
        let mut sky = Sky { world, field: Field2D::new(side, side, RADIUS, false) };
        let mut schedule = Schedule::new();
        for &boid in boids {
            sky.put(boid);
            schedule.schedule_repeating(Box::new(Bird(boid)), 0.0, 0);
        }
        Self { schedule, sky }
    }
}

impl Peer for Krab {
    fn step(&mut self) {
        self.schedule.step(&mut self.sky);
    }

    fn boids(&self) -> Vec<Boid> {
        let agents = self.schedule.get_all_events();
        agents.iter().filter_map(|agent| agent.downcast_ref()).map(|&Bird(boid)| boid).collect()
    }

    fn survey(&mut self) -> Vec<(Boid, Seen)> {
        // Before its first step, the schedule has not yet done this.
        self.sky.field.lazy_update();
        self.boids().into_iter().map(|boid| (boid, self.sky.look(boid))).collect()
    }
}

struct Sky {
    world: World,
    field: Field2D<Bird>,
}

impl Sky {
    /// The field's origin is its corner.
    fn location(&self, boid: Boid) -> Real2D {
        let (x, y) = (boid.position + self.field.width * 0.5).into();
        Real2D { x, y }
    }

    fn put(&mut self, boid: Boid) {
        let put = |boid| self.field.set_object_location(Bird(boid), self.location(boid));
        put(boid);
        self.world.ghosts(boid, put);
    }

    fn look(&self, boid: Boid) -> Seen {
        let mut seen = Seen::default();
        // The faster of its two searches, which leaves the test of distance to us.
        for Bird(other) in
            self.field.get_neighbors_within_relax_distance(self.location(boid), RADIUS)
        {
            let offset = other.position - boid.position;
            if offset.length_squared() < RADIUS * RADIUS && other.id != boid.id {
                seen.add(offset, other.velocity);
            }
        }
        seen
    }
}

impl State for Sky {
    fn update(&mut self, _: u64) {
        self.field.lazy_update();
    }

    fn init(&mut self, _: &mut Schedule) {}

    fn reset(&mut self) {}

    fn as_any(&self) -> &dyn Any {
        self
    }

    fn as_any_mut(&mut self) -> &mut dyn Any {
        self
    }

    fn as_state(&self) -> &dyn State {
        self
    }

    fn as_state_mut(&mut self) -> &mut dyn State {
        self
    }
}

#[derive(Clone, Copy)]
struct Bird(Boid);

impl Agent for Bird {
    fn step(&mut self, state: &mut dyn State) {
        let sky: &mut Sky = state.as_any_mut().downcast_mut().expect("birds live in a sky");
        self.0 = sky.world.advance(self.0, sky.look(self.0));
        sky.put(self.0);
    }
}

// The field demands the rest of whatever it holds.

impl Location2D<Real2D> for Bird {
    fn get_location(self) -> Real2D {
        Real2D { x: self.0.position.x, y: self.0.position.y }
    }

    fn set_location(&mut self, Real2D { x, y }: Real2D) {
        self.0.position = (x, y).into();
    }
}

impl PartialEq for Bird {
    fn eq(&self, other: &Self) -> bool {
        self.0.id == other.0.id
    }
}

impl Eq for Bird {}

impl Hash for Bird {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.id.hash(hasher);
    }
}

impl fmt::Display for Bird {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "bird {}", self.0.id)
    }
}
