//! The steering behaviours, one to a file.
//!
//! Each is a pure function from an [`Agent`](crate::Agent) to a *steer*: the change of velocity
//! that it wants in a step of `dt` seconds. Add steers with a [`Mixer`](crate::Mixer), and apply
//! the sum with [`Agent::advance`](crate::Agent::advance). Given a bad number, a behaviour returns
//! zero.

mod arrive;
pub(crate) mod avoid;
mod containment;
mod edges;
mod evade;
mod flee;
pub(crate) mod flocking;
mod follow_path;
mod hide;
mod interpose;
mod leader;
mod mover;
mod personal_space;
pub(crate) mod pursue;
mod queue;
mod seek;
mod settle;
mod target;
pub(crate) mod trail;
mod vicsek;
mod wander;

pub use super::agent::bank;
pub use arrive::{Arrive, arrive_in_time, brake};
pub(crate) use arrive::{SETTLING_SECONDS, arriving_velocity, keep_up, stopping_speed};
pub use avoid::{Avoid, Intent};
pub(crate) use containment::returning_velocity;
pub use containment::{cruise_within, turn_back};
pub use edges::AvoidEdges;
pub use evade::Evade;
pub(crate) use flee::{escape_direction, escape_within};
pub use flee::{flee, flee_direction, flee_within};
pub use flocking::{FlockRules, FlockSteers, NeighbourSums};
pub use follow_path::FollowPath;
pub use hide::{Cover, Hide};
pub use interpose::Interpose;
pub use leader::Chain;
pub use mover::Mover;
pub use personal_space::personal_space;
pub use pursue::Pursue;
pub use queue::Queue;
pub use seek::{seek, seek_direction};
pub use settle::{Settle, Settling};
pub use target::{Offset, Target};
pub use trail::Trail;
pub use vicsek::Vicsek;
pub use wander::Wander;
