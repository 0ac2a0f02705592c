//! What a running scene is to the rest of the program.

use std::fmt::Display;
use std::io;

use glam::Vec2;

use super::{Blueprint, Measure, Placeable};
use crate::ai::Agent;
use crate::ai::flock::Flock;
use crate::event::Keys;
use crate::frame::{Frame, Inspection, Overlays};
use crate::params::Change;

/// Something done in the window, which a scene may turn into a change of a parameter.
#[derive(Clone, Copy, Debug)]
pub enum Gesture {
    /// A number key.
    Choose(u8),
    /// A number key with Shift.
    Toggle(u8),
    /// The right mouse button, at this place in the world.
    Point(Vec2),
}

/// Takes the cells of one row of a trace.
pub type TraceRow<'a> = dyn FnMut(&[&dyn Display]) -> io::Result<()> + 'a;

/// Whom the inspector asks about. Every scene's agent 0 is its leading one.
pub struct Focus<'a> {
    pub id: u32,
    /// The tick that the scene is on.
    pub tick: u64,
    /// Its [`Scene::trail_point`] on this tick and on those before, the newest first.
    pub trail: &'a [Vec2],
}

/// Of `agents`, the id of the one that is nearest to `at`, if any is within `reach`.
pub fn nearest(agents: impl IntoIterator<Item = (u32, Vec2)>, at: Vec2, reach: f32) -> Option<u32> {
    let distances = agents.into_iter().map(|(id, position)| (id, position.distance(at)));
    let within = distances.filter(|&(_, distance)| distance <= reach);
    within.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(id, _)| id)
}

/// A copy that goes on exactly as the scene would.
pub trait Snapshot {
    fn snapshot(&self) -> Box<dyn Scene>;
}

impl<T: Scene + Clone + 'static> Snapshot for T {
    fn snapshot(&self) -> Box<dyn Scene> {
        Box::new(self.clone())
    }
}

/// A running simulation. Looking takes `&self`, so it never alters a result.
pub trait Scene: Snapshot + Send + Sync {
    /// The parameters as they stand now.
    fn parameters(&self) -> &dyn Blueprint;

    /// Takes on a live change.
    fn apply(&mut self, change: &Change);

    /// Goes from `tick` to the next.
    fn step(&mut self, tick: u64, keys: Keys);

    fn interpret(&self, _: Gesture) -> Option<Change> {
        None
    }

    /// Adds to an empty frame.
    fn draw(&self, frame: &mut Frame, overlays: Overlays);

    /// The agent that is drawn at `at`, or within `reach` of it.
    fn pick(&self, at: Vec2, reach: f32) -> Option<u32>;

    /// Says why one agent acts, and marks that on a frame that has been drawn.
    fn inspect(&self, focus: &Focus, frame: &mut Frame) -> Option<Inspection>;

    /// Where an agent is, if the inspector shows its trail.
    fn trail_point(&self, _id: u32) -> Option<Vec2> {
        None
    }

    /// How the game ended, if it is one and has.
    fn outcome(&self) -> Option<&'static str> {
        None
    }

    /// Whether there is nothing more to watch. A game may be over and still be moving.
    fn is_still(&self) -> bool {
        false
    }

    /// In the order of their names in [`SceneInfo::measures`](super::SceneInfo::measures).
    fn measures(&self) -> Vec<Measure>;

    /// What is worth plotting beside the measures, each with its name.
    fn gauges(&self) -> Vec<(&'static str, Measure)> {
        Vec::new()
    }

    /// The bytes of all that grows, in a snapshot, with the number of agents or of ticks.
    fn bulk(&self) -> usize;

    /// This tick's rows of a trace. `keys` are those held for the step to the next.
    fn trace(&self, keys: Keys, row: &mut TraceRow) -> io::Result<()>;

    /// A fingerprint of every bit of the agents' motion.
    fn checksum(&self) -> u64;

    /// Its flock's rules and agents, if it has a flock that is worth timing.
    fn flocking(&self) -> Option<(Flock, &[Agent])> {
        None
    }

    /// A scene that takes a start has this.
    fn placeable(&mut self) -> Option<&mut dyn Placeable> {
        None
    }
}
