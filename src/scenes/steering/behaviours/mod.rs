//! The table of behaviours. docs/extending.md shows how to add one.

mod arrive;
mod avoid;
mod column;
mod containment;
mod evade;
mod fields;
mod flee;
mod flock;
mod flow;
mod formation;
mod hide;
mod interpose;
mod leader;
mod orca;
mod path;
mod pursue;
mod queue;
mod seek;
mod vicsek;
mod wander;

pub use avoid::Avoid;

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
    pursue::Pursue,
    evade::Evade,
    avoid::Avoid,
    path::Path,
    hide::Hide,
    interpose::Interpose,
    formation::Formation,
    flow::Flow,
    queue::Queue,
    orca::Orca,
    vicsek::Vicsek,
}

/// What most behaviours' files need.
mod prelude {
    pub use std::sync::Arc;

    pub use glam::Vec2;
    pub use steerlab::Agent;
    pub use steerlab::flock::Moved;

    pub use crate::frame::{Colour, Frame};
    pub use crate::gpu::{StepInputs, Uniforms};
    pub(crate) use crate::params::parameters;
    pub use crate::params::{Allowed, ListOf};
    pub use crate::scenes::steering::DT;
    pub use crate::scenes::steering::behaviour::{
        BehaviourInfo, Description, EdgeAvoidance, Goal, Role, SteeringBehaviour, TargetUse,
        TrailCount,
    };
    pub use crate::scenes::steering::context::{SceneView, TickContext};
    pub use crate::scenes::steering::marks::{HIGHLIGHT_RADIUS, anchor_of};
    pub use crate::scenes::steering::ranges::{AMOUNT, POSITIVE, SHARE, WEIGHT, list};
}
