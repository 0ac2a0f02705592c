//! The work that every peer does: the rules of steerlab's `swarm` preset. Here they are
//! compile-time constants, which the product's are not.

use glam::Vec2;

pub const RADIUS: f32 = 50.0;
pub const SEPARATION_RADIUS: f32 = 25.0;
const MAX_SPEED: f32 = 300.0;
const TICK: f32 = 1.0 / 60.0;
const MAX_CHANGE: f32 = 300.0 * TICK;

/// A way to run the flock. It uses the rayon pool that it is called in, or else one thread.
pub trait Peer {
    /// One whole tick, the search for neighbours included.
    fn step(&mut self);
    /// In any order.
    fn boids(&self) -> Vec<Boid>;
    /// What each boid would steer by on the next tick, by the same search. In any order.
    fn survey(&mut self) -> Vec<(Boid, Seen)>;
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Boid {
    pub id: u32,
    pub position: Vec2,
    pub velocity: Vec2,
}

/// A boid's sums over its neighbours.
#[derive(Clone, Copy, Default)]
pub struct Seen {
    pub away: Vec2,
    pub velocities: Vec2,
    pub offsets: Vec2,
}

impl Seen {
    /// Adds a boid that is known to be a neighbour.
    #[inline]
    pub fn add(&mut self, offset: Vec2, velocity: Vec2) {
        let squared = offset.length_squared();
        self.away -=
            offset * (flag(squared < SEPARATION_RADIUS * SEPARATION_RADIUS) / (squared + 1e-20));
        self.velocities += velocity;
        self.offsets += offset;
    }
}

/// 1 or 0, for multiplying by in place of a branch.
#[inline]
pub fn flag(set: bool) -> f32 {
    if set { 1.0 } else { 0.0 }
}

/// A square that wraps, centred on the origin.
#[derive(Clone, Copy)]
pub struct World {
    pub side: f32,
}

impl World {
    /// It gives each boid 20 neighbours.
    pub fn holding(count: usize) -> Self {
        Self { side: RADIUS * (count as f32 * std::f32::consts::PI / 20.0).sqrt() }
    }

    /// Brings a point, or an offset, round the seam.
    #[inline]
    pub fn wrap(self, point: Vec2) -> Vec2 {
        point.map(|x| if x.abs() > self.side * 0.5 { x - self.side.copysign(x) } else { x })
    }

    /// The copies of a boid that those across the seam see, for searches that know no seam.
    #[inline]
    pub fn ghosts(self, boid: Boid, mut each: impl FnMut(Boid)) {
        let near = boid.position.abs().cmpgt(Vec2::splat(self.side * 0.5 - RADIUS));
        if near.any() {
            let lap = Vec2::splat(self.side).copysign(boid.position);
            for (wanted, axes) in [(near.x, Vec2::X), (near.y, Vec2::Y), (near.all(), Vec2::ONE)] {
                if wanted {
                    each(Boid { position: boid.position - lap * axes, ..boid });
                }
            }
        }
    }

    #[inline]
    pub fn advance(self, boid: Boid, seen: Seen) -> Boid {
        let steer = |sum: Vec2| {
            let along = |way: Vec2| (way * MAX_SPEED - boid.velocity).clamp_length_max(MAX_CHANGE);
            sum.try_normalize().map_or(Vec2::ZERO, along)
        };
        let change = steer(seen.away) * 1.5 + steer(seen.velocities) + steer(seen.offsets);
        let velocity = (boid.velocity + change).clamp_length_max(MAX_SPEED);
        Boid { id: boid.id, position: self.wrap(boid.position + velocity * TICK), velocity }
    }
}
