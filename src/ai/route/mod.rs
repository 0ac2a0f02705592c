//! The shortest route for a body of any size, through a level that changes.
//!
//! ```
//! use steerlab::route::{End, Level};
//! use steerlab::world::{Shape, World};
//!
//! let rows = ["...#...", "...#...", ".......", "...#..."];
//! let is_solid = |x: u32, y: u32| rows[y as usize].as_bytes()[x as usize] == b'#';
//! let mut level = Level::new(World::from_tiles([7, 4], 1.0, is_solid)?);
//!
//! let route = level.route([1.0, 0.5], [6.0, 0.5], 0.0)?;
//! assert_eq!((route.points.len(), route.length), (4, 6.0));
//! assert!(level.route([1.0, 1.0], [6.0, 1.0], 0.45)?.is_reached());
//! assert_eq!(level.route([1.0, 1.0], [6.0, 1.0], 0.55)?.goal, End::OutOfReach);
//!
//! let door = level.add_shape(Shape::wall([3.5, 2.0], [3.5, 3.0]))?;
//! assert!(!level.route([1.0, 0.5], [6.0, 0.5], 0.0)?.is_reached());
//! level.set_open(door, true)?;
//! assert_eq!(level.route([1.0, 0.5], [6.0, 0.5], 0.0)?, route);
//! # Ok::<(), steerlab::Error>(())
//! ```
//!
//! For a point, a route is the true shortest. For a body it keeps clear of every solid, is within 2%
//! of the shortest, and finds any gap that is 4% wider than the body. The same level and query give
//! the same bits on any machine, whatever changes came before.
//!
//! # How
//!
//! 1. Each solid is grown by the body's radius, which leaves a point to find a way for.
//! 2. The level is divided into patches. In each, the grown solids are merged, and what is left is
//!    triangulated. Those triangles are the [`NavMesh`].
//! 3. Cones of sight spread through the triangles, to find the corners that a point can see.
//! 4. A* goes from corner to corner, along the lines that a taut string could take.

mod buckets;
mod changes;
mod graph;
mod grid;
pub(crate) mod lattice;
mod level;
pub(crate) mod locate;
mod mesh;
mod offset;
pub(crate) mod patch;
mod patches;
mod query;
pub(crate) mod search;
mod steps;
pub(crate) mod sweep;
mod tolls;
mod tree;

pub use grid::GridSearch;
pub use level::{Level, Query, ShapeId};
pub use mesh::{MeshEdge, NavMesh};
pub use query::{End, Route};
pub use steps::Step;

/// `radius`, rounded up by 1.6% at most, so that bodies of nearly one size share a mesh.
pub(crate) fn shared_radius(radius: f32) -> f32 {
    const KEPT_BITS: u32 = !0 << 17;
    f32::from_bits((radius.to_bits() + !KEPT_BITS) & KEPT_BITS)
}
