//! Optimal reciprocal collision avoidance, after van den Berg, Guy, Lin and Manocha (2011).
//!
//! Each neighbour rules out half of the plane of velocities: those with which a body would not be
//! doing its share of avoiding that neighbour. The body takes the velocity that is nearest to its
//! preferred one, and in every half-plane. If all do so, none collide.

mod constraints;
mod contacts;
mod encounters;
mod half_plane;
mod sidestep;
pub(crate) mod solver;

use glam::Vec2;
use rayon::prelude::*;

pub use constraints::{Choice, Constraints};
use contacts::Ranking;
pub use half_plane::HalfPlane;
pub use sidestep::Sidestep;

use super::error::{Error, check_non_negative, check_range};
use super::lanes::JOB_SIZE;
use crate::neighbours::{Body, Crowd, MAX_NEAREST};
use crate::world::World;
use crate::{MAX_MAGNITUDE, SimdLevel, Space};

/// A shorter time counts as a bad number, since it is divided by.
const MIN_SECONDS: f32 = 1e-6;

/// How a body avoids others.
///
/// ```
/// use steerlab::neighbours::Body;
/// use steerlab::orca::{Orca, Sidestep};
/// use steerlab::world::World;
/// use steerlab::{Agent, Edges, Space, Vec2};
///
/// let world = World::new(Space::centred(Vec2::splat(1000.0), Edges::Open)?, [])?;
/// let (orca, dt) = (Orca::new(200.0), 1.0 / 60.0);
/// let goals = [Vec2::X * 200.0, Vec2::X * -200.0];
/// let mut bodies = [0, 1].map(|id| Body::new(&Agent::new(id, -goals[id as usize], Vec2::ZERO), 6.0));
/// let mut sidesteps = [Sidestep::default(); 2];
/// for _ in 0..240 {
///     let before = bodies;
///     for (index, body) in bodies.iter_mut().enumerate() {
///         let preferred = (goals[index] - body.position) * 4.0;
///         let choice = orca.constraints(body, &before, &world, dt).choose(preferred, sidesteps[index]);
///         (body.velocity, sidesteps[index]) = (choice.velocity, choice.sidestep);
///         body.position += body.velocity * dt;
///     }
///     assert!(bodies[0].position.distance(bodies[1].position) > 11.99);
/// }
/// assert!(bodies[0].position.distance(goals[0]) < 1.0);
/// # Ok::<(), steerlab::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Orca {
    /// No chosen velocity is faster.
    pub max_speed: f32,
    /// A velocity is safe if it meets no other body within this many seconds.
    pub horizon: f32,
    /// The same for obstacles, walls and edges that bounce. A long one makes a body creep past them.
    pub wall_horizon: f32,
    /// It considers only bodies whose centres are nearer than this.
    #[cfg_attr(feature = "serde", serde(with = "crate::ai::serialize::unbounded"))]
    pub radius: f32,
    /// It considers this many of the nearest, up to [`MAX_NEAREST`].
    pub neighbours: usize,
    /// No step closes more than the body's share of the gap to any other, whatever `radius` and
    /// `neighbours` are, so bodies never come to overlap. Without it, as in the paper, the least unsafe
    /// velocity in a crush may go into a neighbour.
    pub keeps_apart: bool,
}

impl Orca {
    /// It looks half a second ahead at the 10 nearest, however far, and keeps bodies apart.
    pub const fn new(max_speed: f32) -> Self {
        Self {
            max_speed,
            horizon: 0.5,
            wall_horizon: 0.15,
            radius: f32::INFINITY,
            neighbours: 10,
            keeps_apart: true,
        }
    }

    /// What limits one body in a step of `dt` seconds. `others` may include the body itself, and any
    /// of them that has a bad number is left out. With another bad number, it may only stand still.
    /// A body that does not give way is limited only by solids.
    pub fn constraints<'a>(
        &self,
        body: &Body,
        others: impl IntoIterator<Item = &'a Body>,
        world: &World,
        dt: f32,
    ) -> Constraints {
        let (space, most) = (world.space(), self.neighbours.min(MAX_NEAREST));
        let (mut nearest, mut contacts) =
            (Ranking::new(body, most), Ranking::new(body, MAX_NEAREST));
        for other in others.into_iter().filter(|it| it.id != body.id && it.check().is_ok()) {
            let squared = space.offset(body.position, other.position).length_squared();
            if squared < self.radius * self.radius {
                nearest.offer(other, squared);
            }
            self.offer_contact(&mut contacts, body, other, space, dt);
        }
        if !self.needs_contacts(body, nearest.bodies(), f32::INFINITY, space, dt) {
            contacts = Ranking::new(body, 0);
        }
        let others = contacts.after(nearest.bodies());
        let mut constraints = Constraints::new(SimdLevel::default());
        if self.check(dt).is_ok() {
            constraints.fill(self, body, others.bodies(), world, dt);
        }
        constraints
    }

    /// Calls `visit` with the index and the constraints of each of `bodies`, among those of `crowd`.
    /// It is for one job of a parallel step, such as a [`Batch`](crate::flock::Batch).
    pub fn for_each(
        &self,
        bodies: &[Body],
        crowd: &Crowd,
        world: &World,
        dt: f32,
        mut visit: impl FnMut(usize, &mut Constraints),
    ) {
        let mut pair = [Constraints::new(crowd.simd), Constraints::new(crowd.simd)];
        let is_valid = self.check(dt).is_ok();
        // Each is visited after the next is filled, so that the processor can overlap the two.
        self.for_each_neighbourhood(bodies, crowd, world.space(), dt, |index, others| {
            if is_valid {
                pair[index % 2].fill(self, &bodies[index], others, world, dt);
            }
            if let Some(last) = index.checked_sub(1) {
                visit(last, &mut pair[last % 2]);
            }
        });
        if let Some(last) = bodies.len().checked_sub(1) {
            visit(last, &mut pair[last % 2]);
        }
    }

    /// Calls `visit` with the index of each of `bodies`, and with its nearest and any others that it
    /// could touch.
    #[inline]
    pub(crate) fn for_each_neighbourhood(
        &self,
        bodies: &[Body],
        crowd: &Crowd,
        space: &Space,
        dt: f32,
        mut visit: impl FnMut(usize, &[&Body]),
    ) {
        crowd.nearest(bodies, self.neighbours, self.radius, |index, others| {
            let (body, all) = (&bodies[index], &mut None);
            if self.needs_contacts(body, others, crowd.largest_radius(), space, dt) {
                *all = Some(self.contacts_in(crowd, body, space, dt).after(others));
            }
            visit(index, all.as_ref().map_or(others, Ranking::bodies));
        });
    }

    /// The choice of every body of `crowd`, made in parallel. `preference` gives a body's preferred
    /// velocity and its last sidestep. `choices` is in the order of [`Crowd::bodies`].
    ///
    /// ```
    /// use steerlab::neighbours::{Body, Crowd};
    /// use steerlab::orca::{Orca, Sidestep};
    /// use steerlab::world::World;
    /// use steerlab::{Agent, Edges, Space, Vec2};
    ///
    /// let world = World::new(Space::centred(Vec2::splat(1000.0), Edges::Open)?, [])?;
    /// let goal = |id: u32| Vec2::from_angle((id as f32 * 12.0).to_radians()) * 200.0;
    /// let mut bodies = Vec::from_iter((0..30).map(|id| Body::new(&Agent::new(id, -goal(id), Vec2::ZERO), 6.0)));
    /// let mut sidesteps = vec![Sidestep::default(); bodies.len()];
    /// let (mut crowd, mut choices, dt) = (Crowd::default(), Vec::new(), 1.0 / 60.0);
    /// for _ in 0..400 {
    ///     crowd.update(world.space(), bodies.len(), |index| bodies[index])?;
    ///     let preference = |it: &Body| ((goal(it.id) - it.position) * 4.0, sidesteps[it.id as usize]);
    ///     Orca::new(200.0).choose_all(&crowd, &world, dt, preference, &mut choices);
    ///     for (&Body { id, .. }, choice) in crowd.bodies().iter().zip(&choices) {
    ///         let body = &mut bodies[id as usize];
    ///         (body.velocity, sidesteps[id as usize]) = (choice.velocity, choice.sidestep);
    ///         body.position += body.velocity * dt;
    ///     }
    /// }
    /// assert!(bodies.iter().all(|it| it.position.distance(goal(it.id)) < 1.0));
    /// # Ok::<(), steerlab::Error>(())
    /// ```
    pub fn choose_all(
        &self,
        crowd: &Crowd,
        world: &World,
        dt: f32,
        preference: impl Fn(&Body) -> (Vec2, Sidestep) + Sync,
        choices: &mut Vec<Choice>,
    ) {
        choices.resize(crowd.bodies().len(), Choice::default());
        let jobs = crowd.bodies().par_chunks(JOB_SIZE).zip(choices.par_chunks_mut(JOB_SIZE));
        jobs.for_each(|(bodies, choices)| {
            self.for_each(bodies, crowd, world, dt, |index, constraints| {
                let (preferred, sidestep) = preference(&bodies[index]);
                choices[index] = constraints.choose(preferred, sidestep);
            });
        });
    }

    fn check(&self, dt: f32) -> Result<(), Error> {
        check_non_negative("max_speed", self.max_speed)?;
        check_range("radius", self.radius, 0.0, f32::INFINITY)?;
        let times = [("horizon", self.horizon), ("wall_horizon", self.wall_horizon), ("dt", dt)];
        times
            .into_iter()
            .try_for_each(|(name, it)| check_range(name, it, MIN_SECONDS, MAX_MAGNITUDE))
    }
}
