//! What a scene says about the selected agent.

use glam::Vec2;

use super::palette::TEXT;
use super::{Anchor, Colour};
use crate::text::numbers::rounded;

#[derive(Clone, Default)]
pub struct Inspection {
    pub name: String,
    /// `None` for an agent that has left the scene.
    pub place: Option<Anchor>,
    /// The side of the square round it that a following camera shows.
    pub surroundings: f32,
    /// What it is doing, and why.
    pub summary: String,
    /// Whether the plan or the state machine in the caption is this agent's.
    pub is_main: bool,
    pub dynamics: Option<Dynamics>,
    pub facts: Vec<Fact>,
    /// `Some` if it has a route whose search can be stepped through.
    pub search: Option<SearchProgress>,
}

/// How many of a search's stops are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SearchProgress {
    Hidden,
    Shown { done: usize, total: usize },
}

/// All that changes an agent's velocity.
#[derive(Clone)]
pub struct Dynamics {
    pub forces: Vec<Force>,
    /// The force that is drawn as an arrow of ordinary length.
    pub usual_force: f32,
    pub top_speed: f32,
    /// The velocity that it wants, if one behaviour alone steers it.
    pub desired: Option<Vec2>,
}

impl Dynamics {
    /// The sum of the forces, as one more.
    pub fn net_force(&self) -> Force {
        Force::new("change", TEXT, self.forces.iter().map(|force| force.value).sum())
    }
}

/// A change of velocity, per second.
#[derive(Clone, Copy, Debug)]
pub struct Force {
    pub name: &'static str,
    pub colour: Colour,
    pub value: Vec2,
    /// If a cap cut it short, the size that it would have had.
    pub uncapped: Option<f32>,
    /// What it asked for, if those ranked before it left it less, or nothing.
    pub asked: Option<Vec2>,
}

impl Force {
    pub fn new(name: &'static str, colour: Colour, value: Vec2) -> Self {
        Self { name, colour, value, uncapped: None, asked: None }
    }

    /// What the mixing did to it, if it got less than it asked for.
    pub fn shortfall(&self) -> Option<String> {
        let asked = rounded(self.asked?.length());
        Some(match self.value {
            Vec2::ZERO => format!("cut off, asked {asked}"),
            _ => format!("cut short, asked {asked}"),
        })
    }
}

#[derive(Clone)]
pub struct StateMachine {
    pub states: Vec<(String, Colour)>,
    pub transitions: Vec<Transition>,
    pub live: usize,
}

#[derive(Clone)]
pub struct Transition {
    pub from: usize,
    pub to: usize,
    pub name: String,
    /// Its conditions, if its name does not say it all.
    pub when: String,
    pub is_on: bool,
    /// Whether it leads from the live state.
    pub is_tried: bool,
    /// Whether it is the one that led to the live state.
    pub was_last: bool,
}

#[derive(Clone)]
pub struct Fact {
    pub name: String,
    pub value: String,
    pub colour: Colour,
}

impl Fact {
    pub fn new(name: impl Into<String>, value: impl Into<String>) -> Self {
        Self { name: name.into(), value: value.into(), colour: TEXT }
    }

    pub fn whether(name: &str, holds: bool) -> Self {
        Self::new(name, if holds { "yes" } else { "no" })
    }

    pub fn tinted(self, colour: Colour) -> Self {
        Self { colour, ..self }
    }
}
