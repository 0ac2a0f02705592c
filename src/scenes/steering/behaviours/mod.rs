//! The table of behaviours. docs/extending.md shows how to add one.

mod arrive;
mod column;
mod containment;
mod flee;
mod flock;
mod leader;
mod seek;
mod wander;

use super::behaviour::behaviours;

// Steers are added in this order, and saved runs depend on it, so a new row goes last. The first
// seven are on the keys 1 to 7.
behaviours! {
    seek::Seek,
    arrive::Arrive,
    containment::Containment,
    wander::Wander,
    flock::Flock,
    leader::Leader,
    flee::Flee,
}

/// What most behaviours' files need.
mod prelude {
    pub use glam::Vec2;
    pub use steerlab::Agent;

    pub use crate::frame::{Colour, Frame};
    pub use crate::params::Allowed;
    pub(crate) use crate::params::parameters;
    pub use crate::scenes::steering::DT;
    pub use crate::scenes::steering::behaviour::{
        BehaviourInfo, Description, EdgeAvoidance, Goal, SceneView, SteeringBehaviour, TargetUse,
        TickContext, TrailCount,
    };
    pub use crate::scenes::steering::marks::{HIGHLIGHT_RADIUS, anchor_of};
    pub use crate::scenes::steering::ranges::{AMOUNT, POSITIVE, SHARE, WEIGHT};
}
