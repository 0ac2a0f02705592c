//! Which numbers the library accepts, and the error for the rest.

use std::fmt;

use glam::Vec2;

/// The largest size of a coordinate, speed, radius, weight or time step. It keeps squares and sums
/// finite in `f32`.
pub const MAX_MAGNITUDE: f32 = 1e12;

/// The most agents in a [`Flock`](crate::Flock), a
/// [`NeighbourGrid`](crate::neighbours::NeighbourGrid) or a [`Chain`](crate::behaviours::Chain).
pub const MAX_AGENTS: usize = 100_000_000;

/// The most tiles on a side of a map.
pub const MAX_TILES_ACROSS: u32 = 4096;

/// Why a call was refused.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Error {
    /// A number is NaN or outside its range.
    OutOfRange {
        /// The field or argument.
        name: &'static str,
        /// What it was.
        value: f32,
        /// The least value allowed.
        min: f32,
        /// The greatest value allowed.
        max: f32,
    },
    /// No agent has this id.
    NoSuchAgent(u32),
    /// There would be more than [`MAX_AGENTS`], or a flock has given out every `u32` as an id.
    TooManyAgents,
    /// There would be more solids, or points, than [`MAX_ITEMS`](crate::world::MAX_ITEMS).
    TooManyItems,
    /// A tile map has no tiles, or more than [`MAX_TILES_ACROSS`](crate::world::MAX_TILES_ACROSS)
    /// on a side.
    MapSize,
    /// The edges of shapes cross each other so often that merging them would take minutes.
    TooManyCrossings,
    /// Two agents have this id.
    RepeatedId(u32),
    /// The simulation has no such kind.
    NoSuchKind,
    /// The level has no such shape.
    NoSuchShape,
    /// A level was given a world in another space than its own.
    OtherSpace,
    /// A behaviour names its agents' own kind as the other.
    OwnKind,
    /// A game's behaviour, which has this name, desired a velocity with a bad number.
    BadDesire(&'static str),
    /// The node with this index does not fit into its behaviour tree.
    BadTree(usize),
    /// The agent's rules have no such counter.
    NoSuchCounter,
    /// The parts of a saved simulation do not fit together.
    Inconsistent,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::OutOfRange { name, value, min, max } => {
                write!(f, "{name} must be from {min} to {max}, not {value}")
            }
            Self::NoSuchAgent(id) => write!(f, "there is no agent {id}"),
            Self::TooManyAgents => f.write_str("there is no room for so many agents"),
            Self::TooManyItems => f.write_str("there is no room for so many solids or points"),
            Self::MapSize => {
                write!(f, "a map must have 1 to {MAX_TILES_ACROSS} tiles on each side")
            }
            Self::TooManyCrossings => f.write_str("the shapes' edges cross each other too often"),
            Self::RepeatedId(id) => write!(f, "two agents have the id {id}"),
            Self::NoSuchKind => f.write_str("there is no such kind"),
            Self::NoSuchShape => f.write_str("there is no such shape"),
            Self::OtherSpace => f.write_str("a level cannot change its space"),
            Self::OwnKind => f.write_str("a kind cannot be its own other"),
            Self::BadDesire(name) => write!(f, "{name} desired a velocity with a bad number"),
            Self::BadTree(node) => write!(f, "node {node} does not fit into its tree"),
            Self::NoSuchCounter => f.write_str("its rules have no such counter"),
            Self::Inconsistent => f.write_str("the parts of the saved state do not fit together"),
        }
    }
}

impl std::error::Error for Error {}

#[inline]
pub(crate) fn check_range(name: &'static str, value: f32, min: f32, max: f32) -> Result<(), Error> {
    let is_allowed = (min..=max).contains(&value);
    if is_allowed { Ok(()) } else { Err(Error::OutOfRange { name, value, min, max }) }
}

#[inline]
pub(crate) fn check_non_negative(name: &'static str, value: f32) -> Result<(), Error> {
    check_range(name, value, 0.0, MAX_MAGNITUDE)
}

#[inline]
pub(crate) fn check_signed(name: &'static str, value: f32) -> Result<(), Error> {
    check_range(name, value, -MAX_MAGNITUDE, MAX_MAGNITUDE)
}

#[inline]
pub(crate) fn check_vector(name: &'static str, vector: Vec2) -> Result<(), Error> {
    check_signed(name, vector.x)?;
    check_signed(name, vector.y)
}

pub(crate) fn check_count(count: usize) -> Result<(), Error> {
    if count <= MAX_AGENTS { Ok(()) } else { Err(Error::TooManyAgents) }
}
