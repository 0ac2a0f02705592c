//! Classic game AI in two dimensions: steering behaviours, a parallel flock, navigation, senses,
//! state machines, behaviour trees and task networks.
//!
//! ```toml
//! steerlab = { version = "0.2", default-features = false }
//! ```
//!
//! The default feature, `app`, builds the desktop program and adds nothing to the library. `serde`
//! saves and loads any state or setting, and `mint` converts the vectors of other engines.
//!
//! | To | Use |
//! |---|---|
//! | Move agents of several kinds through a world, in one call | [`Simulation`] |
//! | Steer an entity that your game owns | [`Agent`], [`Motor`], [`behaviours`] and [`Mixer`] |
//! | Step thousands of agents in parallel, by rules of your own | [`Flock`] |
//! | Give them obstacles, walls, polygons, tiles and paths | [`world`] |
//! | Find the shortest route for a body of any size | [`route`] |
//! | Keep a crowd from walking through itself | [`orca`] |
//! | Lead it through a maze, or keep it in ranks | [`flow`], [`formation`] |
//! | Find the agents near a point | [`neighbours`], or [`Flock::within`] |
//! | Have agents see, hear and remember | [`senses`] |
//! | Decide what they do, by rules from a file | [`rules`], and [`Simulation::set_rules`] |
//! | The same, by rules in Rust | [`fsm`], [`bt`], [`htn`] |
//!
//! # One agent
//!
//! A behaviour returns a *steer*: the change of velocity that it wants in a step of `dt` seconds.
//!
//! ```
//! use steerlab::behaviours::{flee, seek};
//! use steerlab::{Agent, Mixer, Motor, Vec2};
//!
//! let (motor, dt) = (Motor::new(200.0, 400.0), 1.0 / 60.0);
//! let (food, hawk) = (Vec2::new(300.0, 0.0), Vec2::new(0.0, -50.0));
//! let mut bird = Agent::new(0, Vec2::ZERO, Vec2::ZERO);
//! for _ in 0..60 {
//!     let steer = Mixer::new()
//!         .with(seek(&bird, food, &motor, dt), 1.0)
//!         .with(flee(&bird, hawk, &motor, dt), 0.5)
//!         .steer();
//!     bird.advance(steer, &motor, dt)?;
//! }
//! assert!(bird.position.x > 100.0 && bird.position.y > 0.0);
//! # Ok::<(), steerlab::Error>(())
//! ```
//!
//! # Bad numbers
//!
//! A number is bad if it is NaN, too large (see [`MAX_MAGNITUDE`]), or negative where that has no
//! meaning. A function that returns a steer then returns zero. A function that changes an agent
//! returns an [`Error`] and leaves the agent as it was, and so does every call of a [`Simulation`].
//! Nothing panics.
//!
//! # Determinism
//!
//! The same calls give the same bits on any number of threads and on any [`SimdLevel`].

#![warn(missing_docs, missing_debug_implementations)]

mod ai;
#[cfg(test)]
#[path = "../tests/internal/seeded.rs"]
mod seeded;

pub use ai::agent::Agent;
pub use ai::error::{Error, MAX_AGENTS, MAX_MAGNITUDE};
#[doc(inline)]
pub use ai::flock::{Flock, FlockConfig};
pub use ai::mixer::{Mixer, RankedMixer, blend_gain};
pub use ai::motor::Motor;
pub use ai::simd::SimdLevel;
#[doc(inline)]
pub use ai::simulation::{Behaviour, Blend, Kind, Simulation};
pub use ai::space::{Area, Edges, Space};
pub use ai::vector::Angle;
pub use ai::{
    behaviours, bt, flock, flow, formation, fsm, htn, neighbours, orca, random, route, rules,
    senses, simulation, world,
};
#[doc(no_inline)]
pub use glam::{self, Vec2};
pub use rand;

/// Runs the Rust in the README and in the library's guide as doc tests, and that of each release.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/library.md")]
#[doc = include_str!("../tests/samples/manual-0.1.0.md")]
struct Manual;
