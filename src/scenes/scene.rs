//! What a scene is to the rest of the program.

use std::fmt::{self, Display};
use std::io;
use std::sync::Arc;

use glam::Vec2;

use crate::ai::Agent;
use crate::ai::flock::{Flock, SimdLevel};
use crate::event::Keys;
use crate::frame::{Frame, Inspection, Overlays, Reading};
use crate::names;
use crate::params::{Change, Parameters};

/// A scene's row in the table of scenes.
pub struct SceneInfo {
    pub name: &'static str,
    /// The kind of AI that it shows.
    pub topic: &'static str,
    pub defaults: fn() -> Box<dyn Blueprint>,
    /// The first is the default. O steps through them in this order.
    pub presets: &'static [Preset],
    /// Its number keys.
    pub menu: &'static [MenuEntry],
    /// Its own controls, as a key and what it does.
    pub controls: &'static [(&'static str, &'static str)],
    pub tick_seconds: f64,
    /// How long a run without a window may go on if nobody says.
    pub default_ticks: u64,
    /// The ways in which it can end. Only a game has any.
    pub outcomes: &'static [&'static str],
    /// A game of levels has this: the scoreboard's word on how often each of its outcomes has come
    /// about. When such a game is still, the window goes on to the next seed.
    pub tally: Option<fn(&[u64]) -> Reading>,
    /// Whether its agents can be placed from a file, which then sets its `count`.
    pub takes_start: bool,
    /// The names of its measures.
    pub measures: &'static [&'static str],
    /// The columns of a trace, after `tick`.
    pub trace_columns: &'static [&'static str],
}

impl SceneInfo {
    /// The `default_ticks` of a game, which ends by itself unless it is set up so that it cannot.
    pub const GAME_TICKS: u64 = 1_000_000;

    pub fn is_game(&self) -> bool {
        !self.outcomes.is_empty()
    }

    pub fn has_key(&self, digit: u8) -> bool {
        self.menu.iter().any(|entry| entry.digit == digit)
    }

    pub fn preset(&self, name: &str) -> Result<&'static Preset, String> {
        names::find("preset", name, self.presets, |preset| preset.name)
    }

    /// The place among the presets of the one that follows `preset`.
    pub fn place_after(&self, preset: &Preset) -> usize {
        let index = self.presets.iter().position(|other| other.name == preset.name);
        index.map_or(0, |index| (index + 1) % self.presets.len())
    }
}

pub struct Preset {
    pub name: &'static str,
    /// What the hint for the O key calls it.
    pub hint: &'static str,
    /// A scenario file.
    pub source: &'static str,
}

pub struct MenuEntry {
    pub digit: u8,
    pub label: &'static str,
}

/// A scene's parameters, from which it can be built.
pub trait Blueprint: Parameters + Boxed + Send + Sync {
    /// Refuses values that are each allowed but make no sense together.
    fn check(&self) -> Result<(), String> {
        Ok(())
    }

    fn build(&self, setup: &Setup) -> Box<dyn Scene>;
}

/// `Clone`, in a form that a trait object can have.
pub trait Boxed {
    fn boxed(&self) -> Box<dyn Blueprint>;
}

impl<T: Blueprint + Clone + 'static> Boxed for T {
    fn boxed(&self) -> Box<dyn Blueprint> {
        Box::new(self.clone())
    }
}

impl Clone for Box<dyn Blueprint> {
    fn clone(&self) -> Self {
        self.boxed()
    }
}

/// What a scene starts from, beside its parameters.
#[derive(Clone, Default)]
pub struct Setup {
    pub seed: u64,
    /// Agents to use in place of random ones, by id.
    pub start: Option<Arc<[Placement]>>,
    /// It changes the speed, never the result.
    pub simd: SimdLevel,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    pub position: Vec2,
    pub velocity: Vec2,
}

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

/// One of the numbers that sum a run up.
#[derive(Clone, Copy)]
pub enum Measure {
    Count(u64),
    Real(f64),
}

impl Measure {
    pub fn as_f64(self) -> f64 {
        match self {
            Self::Count(count) => count as f64,
            Self::Real(value) => value,
        }
    }
}

/// A count has no decimals, whatever the precision.
impl Display for Measure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Count(count) => count.fmt(f),
            Self::Real(value) => value.fmt(f),
        }
    }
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

    /// In the order of their names in [`SceneInfo::measures`].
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

/// A scene that can be held to a trace, by putting its agents back on it again and again.
pub trait Placeable {
    /// By id.
    fn placements(&self) -> Vec<Placement>;

    /// Moves every agent. All that a trace does not hold stays as it is.
    fn place(&mut self, placements: &[Placement]);

    /// From one of its own positions to any other, across the seam if there is one.
    fn distance(&self, ours: Vec2, other: Vec2) -> f32;

    /// A sentence on each thing that the present rules depend on, but that a trace does not hold.
    fn untraced(&self) -> Vec<&'static str>;
}
