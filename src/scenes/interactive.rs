//! What a scene does for a person at the window: picking, inspecting and commanding its agents.

use glam::Vec2;

use super::Measure;
use crate::model::frame::{Frame, Inspection, Rect, Shape};
use crate::model::params::Change;

/// What a scene adds for a person at the window.
pub trait Interactive {
    /// The agent that is drawn at `at`, or within `reach` of it.
    fn pick(&self, at: Vec2, reach: f32) -> Option<u32>;

    /// Says why one agent acts, and marks that on a frame that has been drawn.
    fn inspect(&self, focus: &Focus, frame: &mut Frame) -> Option<Inspection>;

    /// How many stops there are in stepping through the search for an agent's route, if it has one.
    fn search_len(&self, _id: u32) -> Option<usize> {
        None
    }

    /// `Some` while it has agents that can be sent to places.
    fn commander(&self) -> Option<&dyn Commander> {
        None
    }

    /// Where an agent is, if the inspector shows its trail.
    fn trail_point(&self, _id: u32) -> Option<Vec2> {
        None
    }

    /// The shapes of the agents that are not boids, to be drawn as ghosts over another run.
    fn silhouettes(&self) -> Vec<Shape> {
        Vec::new()
    }

    /// What is worth plotting beside the measures, each with its name.
    fn gauges(&self) -> Vec<(&'static str, Measure)> {
        Vec::new()
    }

    /// The change of a parameter that a number key or a click stands for.
    fn interpret(&self, _: Gesture) -> Option<Change> {
        None
    }
}

/// Choosing agents with the mouse, and sending them. Each list of ids rises.
pub trait Commander {
    /// Those in `area` that can be sent.
    fn within(&self, area: Rect) -> Vec<u32>;

    /// Those of a group that have goals of their own, and so do not heed its target.
    fn with_goals(&self, group: usize) -> Vec<u32>;

    /// The change that sends them to a point. `None` if there are none.
    fn send(&self, ids: &[u32], to: Vec2) -> Option<Change>;

    /// Shows that they are chosen, on a frame that has been drawn.
    fn mark(&self, ids: &[u32], frame: &mut Frame);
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
    /// The left button, which selects an agent if it means nothing else.
    Click { at: Vec2, reach: f32 },
    /// The left button with Shift.
    Build(Vec2),
    /// Any of W, A, S and D.
    Steer,
    /// One of [`Editable::switches`](super::Editable::switches), by its index.
    Switch(usize),
}

/// The agent that the inspector asks about. Agent 0 is a scene's main one.
pub struct Focus<'a> {
    pub id: u32,
    /// The tick that the scene is on.
    pub tick: u64,
    /// Its [`Interactive::trail_point`] on this tick and on those before, the newest first.
    pub trail: &'a [Vec2],
    /// How many stops of the search for its route to show, while that is being stepped through.
    pub search_stops: Option<usize>,
}

/// Of `agents`, the id of the one that is nearest to `at`, if any is within `reach`.
pub fn nearest(agents: impl IntoIterator<Item = (u32, Vec2)>, at: Vec2, reach: f32) -> Option<u32> {
    let distances = agents.into_iter().map(|(id, position)| (id, position.distance(at)));
    let within = distances.filter(|&(_, distance)| distance <= reach);
    within.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(id, _)| id)
}
