//! The behaviours of a simulation: each one's settings, its state, and the velocity that it desires.
//! The geometry is in [`crate::behaviours`].

mod arrive;
mod circuit;
mod column;
mod containment;
mod corrections;
mod evade;
mod flee;
mod flow;
mod follow_path;
mod formation;
mod hide;
mod interpose;
mod leader;
mod navigate;
mod own_routes;
mod pursue;
mod seek;
mod spots;
mod stop;
mod team_field;
mod vicsek;
mod wander;

pub use super::flocking::Flocking;
pub use arrive::{Arrive, Slowing};
pub use column::MarchingColumn;
pub use containment::Containment;
pub use corrections::{Avoid, Orca, Queue};
pub use evade::Evade;
pub use flee::Flee;
pub use flow::Flow;
pub use follow_path::FollowPath;
pub use formation::Formation;
pub use hide::Hide;
pub use interpose::Interpose;
pub use leader::{Leader, Line};
pub use navigate::Navigate;
pub use pursue::Pursue;
pub use seek::Seek;
pub use spots::Spots;
pub(super) use stop::Stop;
pub use vicsek::Vicsek;
pub use wander::Wander;

/// Lets `Evade::from(hawks)` name the other kind.
macro_rules! from_kind {
    ($($behaviour:ident),+) => {$(
        /// The default, with this as its other kind.
        impl From<super::KindId> for $behaviour {
            fn from(other: super::KindId) -> Self {
                Self::default().other(other)
            }
        }
    )+};
}

from_kind!(Arrive, Evade, Flee, Flow, Formation, Hide, Interpose, Leader, Navigate, Pursue, Seek);

/// What most of these files need.
mod prelude {
    pub use glam::Vec2;

    pub(in crate::ai::simulation) use crate::ai::simulation::behaviour::{BuiltIn, Steers};
    pub use crate::ai::vector::unit;
    pub use crate::simulation::{Behaviour, Context, Desire, EdgeAvoidance, KindId, Scale, Traits};
    pub use crate::{Agent, Error};
}
