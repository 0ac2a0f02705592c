//! Sight and hearing, which solids get in the way of.
//!
//! A [`Simulation`](crate::Simulation) senses by these for each agent that has rules, and keeps a
//! [`Memory`] of it. A game can also use them alone.
//!
//! ```
//! use steerlab::neighbours::KdTree;
//! use steerlab::senses::{Hearing, Sight};
//! use steerlab::world::{Solid, World};
//! use steerlab::{Agent, Edges, Space, Vec2};
//!
//! let space = Space::centred([100.0, 100.0], Edges::Bounce)?;
//! let world = World::new(space, [Solid::wall(Vec2::new(4.0, -1.0), Vec2::new(4.0, 1.0))])?;
//! let guard = Agent::new(0, Vec2::ZERO, Vec2::X);
//! let thieves = [Vec2::new(6.0, 0.0), Vec2::new(-2.0, 0.0), Vec2::new(8.0, 5.0)];
//!
//! // One is behind the wall, and one behind the guard.
//! let (sight, tree) = (Sight { range: 20.0, angle: 100.0 }, KdTree::new(thieves, &space)?);
//! let seen = tree.nearest_where(guard.position, sight.range, |it| sight.sees(&guard, thieves[it], &world));
//! assert_eq!(seen, Some(2));
//!
//! let hears = |range| Hearing { range }.hears(guard.position, thieves[0], 1.0, &world);
//! assert!(hears(13.0) && !hears(11.0));
//! # Ok::<(), steerlab::Error>(())
//! ```

use glam::Vec2;

use super::error::check_vector;
use super::vector::{direction, unit};
use crate::Agent;
use crate::behaviours::Mover;
use crate::world::{Solid, World};

/// The share of its range that a sound keeps at each solid.
const MUFFLING: f32 = 0.5;
/// The lines of an outline are at most this many radians apart, and pass a corner by this many.
const OUTLINE_STEP: f32 = 0.06;
const GRAZING: f32 = 0.002;
/// An outline follows the corners of no more solids than this.
const MAX_OUTLINED: usize = 200;

/// Sight in a cone round an agent's heading. Every solid blocks it, and no agent does.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Sight {
    /// How far it sees.
    pub range: f32,
    /// Of the whole cone, in degrees.
    pub angle: f32,
}

/// Hearing, all round. Each solid in the way halves its range.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Hearing {
    /// How far off it hears a sound of loudness 1, in the open.
    pub range: f32,
}

/// Where and when something was last sensed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Memory {
    /// Where it was, and how it moved.
    pub mover: Mover,
    /// In seconds, on the clock of the one that sensed it.
    pub time: f64,
}

impl Sight {
    /// Whether `agent` sees `point`. A bad number sees nothing.
    pub fn sees(&self, agent: &Agent, point: Vec2, world: &World) -> bool {
        let offset = world.space().offset(agent.position, point);
        self.covers(agent.heading, offset, self.cosine()) && is_clear(agent.position, offset, world)
    }

    /// Of half of its angle.
    pub(crate) fn cosine(&self) -> f32 {
        if self.angle >= 360.0 { -2.0 } else { libm::cosf(self.angle.to_radians() * 0.5) }
    }

    /// Whether a point at `offset` is in the cone, whatever is in the way.
    #[inline]
    pub(crate) fn covers(&self, heading: Vec2, offset: Vec2, cosine: f32) -> bool {
        let distance = offset.length();
        distance < self.range && heading.dot(offset) >= cosine * distance
    }

    /// The far ends of its lines of sight, from right to left. With the agent's position they make a fan
    /// of triangles that covers what it sees.
    pub fn outline(&self, agent: &Agent, world: &World) -> Vec<Vec2> {
        let (eye, half) = (agent.position, self.angle.clamp(0.0, 360.0).to_radians() * 0.5);
        let range = self.range.min(world.space().size().length());
        if agent.check().is_err() || half.is_nan() || range.is_nan() {
            return Vec::new();
        }
        let steps = (2.0 * half / OUTLINE_STEP).ceil().max(1.0);
        let mut angles =
            Vec::from_iter((0..=steps as u32).map(|it| half * (2.0 * it as f32 / steps - 1.0)));
        for solid in world.within(eye, range).take(MAX_OUTLINED) {
            let ways = [1.0, -1.0].map(|side| solid.tangent(eye, 0.0, side));
            let edges =
                ways.map(|it| libm::atan2f(agent.heading.perp_dot(it), agent.heading.dot(it)));
            angles.extend(edges.into_iter().flat_map(|it| [it - GRAZING, it + GRAZING]));
        }
        angles.retain(|it| it.abs() <= half);
        angles.sort_by(f32::total_cmp);
        let end = |angle: f32| {
            let way = direction(angle).rotate(agent.heading);
            let hit = world.first_in_way(eye, way, range, world.tolerance(0.0));
            eye + way * hit.map_or(range, |(distance, _)| distance)
        };
        angles.into_iter().map(end).collect()
    }
}

impl Hearing {
    /// Whether a sound at `point` is heard at `ear`. It carries `loudness` times the range. A bad number
    /// hears nothing.
    pub fn hears(&self, ear: Vec2, point: Vec2, loudness: f32, world: &World) -> bool {
        let (offset, range) = (world.space().offset(ear, point), self.range * loudness);
        let distance = offset.length();
        if distance < range && is_clear(ear, offset, world) {
            return true;
        }
        distance < range * MUFFLING
            && check_vector("ear", ear).is_ok()
            && distance < solids_between(ear, offset, world).fold(range, |it, _| it * MUFFLING)
    }
}

/// The line has a little width, or it could slip through the joint of two walls.
#[inline]
pub(crate) fn is_clear(from: Vec2, offset: Vec2, world: &World) -> bool {
    let hit = || world.first_in_way(from, unit(offset), offset.length(), world.tolerance(0.0));
    check_vector("from", from).is_ok() && (world.is_empty() || hit().is_none())
}

/// A polygon counts as it is entered, and not again as it is left.
fn solids_between(from: Vec2, offset: Vec2, world: &World) -> impl Iterator<Item = &Solid> {
    let (to, back) = (from + offset, unit(offset) * world.clearance(0.0));
    world.within(from.midpoint(to), offset.length() * 0.5).filter(move |solid| {
        if solid.is_wall() {
            solid
                .crossing(from, to)
                .is_some_and(|it| !world.is_in_polygon(from + offset * it - back))
        } else {
            Solid::wall(from, to).gap(solid.from) < solid.radius
        }
    })
}
