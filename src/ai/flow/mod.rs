//! Flow fields: the shortest way to a target from everywhere at once.
//!
//! A [`FlowSolver`] spreads the distance from the targets over a [`NavMesh`](crate::route::NavMesh),
//! and gives a [`FlowField`]. Any number of agents then [follow](FollowFlow) that. For a few agents,
//! each with a goal of its own, a [route](crate::route) is cheaper.
//!
//! ```
//! use steerlab::flow::{FlowSolver, FollowFlow};
//! use steerlab::route::NavMesh;
//! use steerlab::world::{Solid, World};
//! use steerlab::{Agent, Edges, Motor, Space, Vec2};
//!
//! let space = Space::centred(Vec2::splat(1000.0), Edges::Bounce)?;
//! let world = World::new(space, [Solid::wall(Vec2::new(0.0, -500.0), Vec2::new(0.0, 300.0))])?;
//! let (motor, dt, target) = (Motor::new(200.0, 900.0), 1.0 / 60.0, Vec2::new(200.0, 0.0));
//! let mesh = NavMesh::new(world.clone(), 6.0)?;
//! let field = FlowSolver::new(mesh.into(), 12.0, &[target])?.finish();
//!
//! let follow = FollowFlow { force: motor.max_force, stop_radius: 0.0 };
//! let mut agent = Agent::new(0, -target, Vec2::ZERO);
//! for _ in 0..360 {
//!     agent.advance(follow.steer(&agent, target, &field, &world, &motor, dt), &motor, dt)?;
//!     assert!(!world.touches(agent.position, 6.0));
//! }
//! assert!(agent.position.distance(target) < 0.1);
//! # Ok::<(), steerlab::Error>(())
//! ```

mod field;
mod follow;
mod shared;
mod solver;

pub use field::{FlowField, Way};
pub use follow::FollowFlow;
pub(crate) use follow::Follower;
pub(crate) use shared::{FieldCache, SharedField};
pub use solver::FlowSolver;
