//! The steering behaviours that need no neighbours, one to a file.
//!
//! Each is a pure function from an agent to the change of velocity that it wants this tick.
//! Such changes add, which is all there is to mixing behaviours. Places are passed as offsets
//! from the agent, so a behaviour need not know whether the world wraps.

mod arrive;
mod containment;
mod flee;
mod leader;
mod seek;
mod walls;
mod wander;

pub use arrive::Arrive;
pub use containment::{cruise_within, turn_back};
pub use flee::{brake, flee, flee_direction};
pub use leader::Chain;
pub use seek::{seek, seek_direction};
pub use walls::avoid_walls;
pub use wander::Wander;
