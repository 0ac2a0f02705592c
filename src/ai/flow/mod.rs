//! Flow fields: the way to a target from everywhere at once, round obstacles and walls.
//!
//! A [`FlowGrid`] says where a body fits. A [`FlowSolver`] spreads the distance from the targets
//! over it, and gives a [`FlowField`]. Any number of agents then [follow](FollowFlow) that downhill.
//!
//! ```
//! use steerlab::flow::{FlowGrid, FlowSolver, FollowFlow};
//! use steerlab::world::{Solid, World};
//! use steerlab::{Agent, Edges, Motor, Space, Vec2};
//!
//! let space = Space::centred(Vec2::splat(1000.0), Edges::Bounce)?;
//! let world = World::new(space, [Solid::wall(Vec2::new(0.0, -500.0), Vec2::new(0.0, 300.0))])?;
//! let (motor, dt, target) = (Motor::new(200.0, 900.0), 1.0 / 60.0, Vec2::new(200.0, 0.0));
//! let grid = FlowGrid::new(&world, 6.0, 12.0, 5.0)?;
//! let field = FlowSolver::new(grid.into(), &world, &[target])?.finish();
//!
//! let follow = FollowFlow { force: motor.max_force, stop_radius: 0.0 };
//! let mut agent = Agent::new(0, -target, Vec2::ZERO);
//! for _ in 0..300 {
//!     agent.advance(follow.steer(&agent, target, &field, &world, &motor, dt), &motor, dt)?;
//!     assert!(!world.touches(agent.position, 6.0));
//! }
//! assert!(agent.position.distance(target) < 0.1);
//! # Ok::<(), steerlab::Error>(())
//! ```

mod field;
mod follow;
mod grid;
mod solver;

pub use field::{FlowField, Way};
pub use follow::FollowFlow;
pub use grid::{FlowGrid, MAX_CELLS_ACROSS};
pub use solver::FlowSolver;
