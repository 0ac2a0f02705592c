//! The table of behaviours. docs/extending.md shows how to add one.

mod arrive;
mod avoid;
mod containment;
mod evade;
mod flee;
mod flock;
mod flow;
mod formation;
mod hide;
mod interpose;
mod leader;
mod navigate;
mod orca;
mod path;
mod pursue;
mod queue;
mod seek;
mod vicsek;
mod wander;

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
    navigate::Navigate,
    avoid::Avoid,
    queue::Queue,
    orca::Orca,
}

/// What most behaviours' files need.
mod prelude {
    pub use std::sync::Arc;

    pub use glam::Vec2;
    pub use steerlab::Agent;
    pub use steerlab::simulation::{self, Part, Scale};

    pub use crate::model::frame::{Colour, Frame};
    pub(crate) use crate::model::params::parameters;
    pub use crate::model::params::{Allowed, Auto, ListOf};
    pub(in crate::scenes::steering) use crate::scenes::steering::behaviour::with_other;
    pub use crate::scenes::steering::behaviour::{
        Aim, BehaviourInfo, Description, SAME_RULE, Siblings, SteeringBehaviour, TargetUse,
        TrailCount,
    };
    pub use crate::scenes::steering::marks::{HIGHLIGHT_RADIUS, anchor_of};
    pub use crate::scenes::steering::ranges::{AMOUNT, POSITIVE, SHARE, WEIGHT, list};
    pub use crate::scenes::steering::view::SceneView;
}
