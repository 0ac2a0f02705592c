//! Where new agents start.

use std::f32::consts::TAU;

use glam::Vec2;
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;

use super::kind::Kind;
use crate::ai::vector::direction;
use crate::random::{PLACEMENT, stream};
use crate::world::World;
use crate::{Agent, Angle, Space};

/// A start that is in a solid is drawn again, up to this many times. A map may be nearly all polygon.
const MAX_REDRAWS: usize = 30;
const MAX_REDRAWS_AMONG_POLYGONS: usize = 300;

settings! {
    /// How [`Simulation::scatter`](super::Simulation::scatter) places agents. By default they are
    /// all over the space, clear of its solids, and at full speed in any direction.
    pub struct Scatter {
        /// The middle of where they start.
        centre: Option<Vec2> = None, COORDINATE;
        /// They start within this of it, on each axis.
        spread(f32): Option<f32> = None, AMOUNT;
        /// They start evenly round a circle of this radius instead, and each has the point opposite
        /// as its target.
        circle(f32): Option<f32> = None, AMOUNT;
        /// Their velocity.
        velocity: Option<Vec2> = None, COORDINATE;
    }
}

impl Scatter {
    /// Sets [`centre`](#structfield.centre).
    #[must_use]
    pub fn centre(self, centre: impl Into<Vec2>) -> Self {
        Self { centre: Some(centre.into()), ..self }
    }

    /// Sets [`velocity`](#structfield.velocity).
    #[must_use]
    pub fn velocity(self, velocity: impl Into<Vec2>) -> Self {
        Self { velocity: Some(velocity.into()), ..self }
    }

    /// `share` says which of how many it is.
    pub(super) fn agent(
        &self,
        kind: &Kind,
        world: &World,
        key: [u64; 2],
        index: u32,
        share: (u32, u32),
    ) -> Agent {
        let (space, centre) = (world.space(), self.middle(world.space()));
        let spread = self.spread.map_or(space.size() * 0.5, Vec2::splat);
        let is_free = |it: &Vec2| world.is_empty() || !world.touches(space.place(*it), kind.radius);
        let redraws =
            if world.polygons().is_empty() { MAX_REDRAWS } else { MAX_REDRAWS_AMONG_POLYGONS };
        first_agent(key, index, |random| {
            let mut draw =
                || centre + (Vec2::from(random.random::<[f32; 2]>()) * 2.0 - 1.0) * spread;
            let position = match self.on_circle(share) {
                Some(offset) => centre + offset,
                None => (0..redraws).map(|_| draw()).find(is_free).unwrap_or_else(draw),
            };
            let at_full_speed = || direction(random.random::<f32>() * TAU) * kind.max_speed;
            (position, self.velocity.unwrap_or_else(at_full_speed))
        })
    }

    pub(super) fn opposite(&self, space: &Space, share: (u32, u32)) -> Option<Vec2> {
        Some(space.place(self.middle(space) - self.on_circle(share)?))
    }

    fn middle(&self, space: &Space) -> Vec2 {
        self.centre.unwrap_or(space.area().centre())
    }

    fn on_circle(&self, (nth, count): (u32, u32)) -> Option<Vec2> {
        self.circle.map(|radius| direction(nth as f32 / count as f32 * TAU) * radius)
    }
}

/// An agent with a random wander angle, and the position and velocity that `motion` gives.
pub(super) fn first_agent(
    [seed, step]: [u64; 2],
    index: u32,
    motion: impl FnOnce(&mut Xoshiro256PlusPlus) -> (Vec2, Vec2),
) -> Agent {
    let mut random = stream(seed, PLACEMENT, index, step);
    let wander_angle = Angle(random.random());
    let (position, velocity) = motion(&mut random);
    Agent { wander_angle, ..Agent::new(index, position, velocity) }
}
