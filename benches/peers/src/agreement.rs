//! A ratio means nothing unless both sides do the same work, so this checks that they do.
//!
//! steerlab is made to show its neighbours. With one rule on and no limit on force, a tick leaves
//! each velocity pointing along that rule's sum. One neighbour more or fewer in twenty turns a sum
//! by about 0.2 radians, and there are three sums.

use glam::Vec2;

use crate::Result;
use crate::product::Product;
use crate::swarm::{Boid, Peer, RADIUS, SEPARATION_RADIUS, Seen, World};

const RULES: [&str; 3] = ["separation", "alignment", "cohesion"];
/// In radians.
const SAME_DIRECTION: f32 = 0.002;
/// In units a second, of 300.
const SAME_VELOCITY: f32 = 0.05;
/// A pair this near a radius may round to either side of it. Positions are good to 0.0005.
const ON_THE_RIM: f32 = 0.001;

/// steerlab's first tick. Each list is by id.
pub struct Expected {
    pub start: Vec<Boid>,
    next: Vec<Boid>,
    /// The next tick under each of the rules alone.
    probes: Vec<Vec<Boid>>,
}

impl Expected {
    pub fn of(product: &Product) -> Result<Self> {
        let probe = |alone: &str| {
            let weights = RULES.map(|rule| format!("flock.{rule}={}", u8::from(rule == alone)));
            let [_, next] =
                product.first_tick(&[&weights[..], &["max_force=1e6".into()]].concat())?;
            Ok(next)
        };
        let [start, next] = product.first_tick(&[])?;
        Ok(Self { start, next, probes: RULES.into_iter().map(probe).collect::<Result<_>>()? })
    }

    /// Returns how many boids differ because of a pair on the rim. Any other difference is an error.
    pub fn check(&self, new: impl Fn(&[Boid]) -> Box<dyn Peer>) -> Result<usize> {
        let mut agrees = vec![false; self.start.len()];
        for (boid, seen) in new(&self.start).survey() {
            agrees[boid.id as usize] = self.has_same_neighbours(boid, seen);
        }
        let mut peer = new(&self.start);
        peer.step();
        let mut next = peer.boids();
        next.sort_by_key(|boid| boid.id);
        if !next.iter().map(|boid| boid.id).eq(self.next.iter().map(|boid| boid.id)) {
            return Err("it has lost a boid, or has one twice".into());
        }

        let mut on_the_rim = 0;
        for ((found, expected), agrees) in next.iter().zip(&self.next).zip(agrees) {
            if !agrees || found.velocity.distance(expected.velocity) > SAME_VELOCITY {
                if !self.has_pair_on_the_rim(self.start[found.id as usize]) {
                    return Err(format!("it differs from steerlab for boid {}", found.id).into());
                }
                on_the_rim += 1;
            }
        }
        Ok(on_the_rim)
    }

    fn has_same_neighbours(&self, boid: Boid, seen: Seen) -> bool {
        [seen.away, seen.velocities, seen.offsets].iter().zip(&self.probes).all(|(sum, probe)| {
            // With nobody to steer by, it flies on.
            let way = if *sum == Vec2::ZERO { boid.velocity } else { *sum };
            way.normalize().distance(probe[boid.id as usize].velocity.normalize()) < SAME_DIRECTION
        })
    }

    fn has_pair_on_the_rim(&self, boid: Boid) -> bool {
        let world = World::holding(self.start.len());
        self.start.iter().any(|other| {
            let distance = world.wrap(other.position - boid.position).length();
            [RADIUS, SEPARATION_RADIUS].iter().any(|radius| (distance - radius).abs() < ON_THE_RIM)
        })
    }
}
