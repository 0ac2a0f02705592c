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
mod spots;
mod vicsek;
mod wander;

pub use avoid::Avoid;
pub use spots::Ring;

use super::behaviour::behaviours;

// The first seven are on the keys 1 to 7.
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
    hide::Hide,
    interpose::Interpose,
    path::Path,
    vicsek::Vicsek,
    formation::Formation,
    flow::Flow,
    avoid::Avoid,
    queue::Queue,
    orca::Orca,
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
    pub use crate::params::{Allowed, Auto, ListOf};
    pub use crate::scenes::steering::DT;
    pub use crate::scenes::steering::behaviour::{
        BehaviourInfo, Description, EdgeAvoidance, Goal, Role, SteeringBehaviour, TargetUse,
        TrailCount,
    };
    pub use crate::scenes::steering::context::{SceneView, TickContext};
    pub use crate::scenes::steering::marks::{HIGHLIGHT_RADIUS, anchor_of};
    pub use crate::scenes::steering::ranges::{AMOUNT, POSITIVE, SHARE, WEIGHT, list};
    pub use crate::scenes::steering::scale::Scale;
}
