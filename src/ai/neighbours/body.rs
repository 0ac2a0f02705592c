//! An agent as the others in a crowd see it.

use glam::Vec2;

use crate::Agent;
use crate::ai::error::{Error, MAX_MAGNITUDE, check_non_negative, check_vector};

/// A moving disc.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Body {
    /// Of its centre.
    pub position: Vec2,
    /// In units a second.
    pub velocity: Vec2,
    /// The velocity that it last desired. By this, others tell one to wait for from one to go round.
    pub preferred: Vec2,
    /// Bodies may differ in size.
    pub radius: f32,
    /// Bodies that see each other need different ids.
    pub id: u32,
    /// Whether it does its half of avoiding a collision. If not, the others do it all.
    pub gives_way: bool,
}

impl Body {
    /// The body of an agent that gives way, and wants the velocity that it has.
    #[inline]
    pub fn new(agent: &Agent, radius: f32) -> Self {
        let &Agent { position, velocity, id, .. } = agent;
        Self { position, velocity, preferred: velocity, radius, id, gives_way: true }
    }

    #[inline]
    pub(crate) fn check(&self) -> Result<(), Error> {
        let Self { position, velocity, preferred, radius, .. } = *self;
        // One test for the usual case. A NaN fails it too.
        let sum = (position.abs() + velocity.abs() + preferred.abs()).element_sum() + radius;
        if sum <= MAX_MAGNITUDE && radius >= 0.0 {
            return Ok(());
        }
        check_vector("position", position).and(check_vector("velocity", velocity))?;
        check_vector("preferred", preferred).and(check_non_negative("radius", radius))
    }
}
