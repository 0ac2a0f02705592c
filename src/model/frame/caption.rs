//! What a scene says in words. The window lays these out, so that zooming does not move them.

use std::borrow::Cow;

use super::{Colour, StateMachine};

#[derive(Clone, Default)]
pub struct Caption {
    pub title: String,
    /// A sentence or two on what is going on.
    pub about: String,
    /// A paragraph on how it works, for the help card.
    pub help: &'static str,
    /// The number keys to show as chosen.
    pub chosen: Vec<u8>,
    /// How the run is set up, such as how many agents it has: each a name and a value.
    pub figures: Vec<(&'static str, String)>,
    /// The name and the colour of each group.
    pub legend: Vec<(String, Colour)>,
    /// How a game stands, above the stage or beside it.
    pub scoreboard: Vec<ScoreItem>,
    pub announcement: Option<Announcement>,
    /// A planner's current plan, or a behaviour tree.
    pub outline: Option<PlanOutline>,
    /// That of the scene's main agent.
    pub machine: Option<StateMachine>,
    /// A hint on what to press.
    pub tip: Option<&'static str>,
    /// A warning, such as that a crowd is being sampled.
    pub warning: Option<String>,
    /// A lesson's words, which have a band of their own above the stage.
    pub narration: Option<String>,
    /// How this run stands to the other that is shown with it.
    pub comparison: Option<String>,
    /// Whether the picture is of no run, and so has no tick.
    pub is_timeless: bool,
}

/// One figure of the scoreboard.
#[derive(Clone)]
pub struct ScoreItem {
    pub name: String,
    pub value: String,
    pub colour: Colour,
    pub gauge: Option<Gauge>,
}

impl ScoreItem {
    pub fn new(name: impl Into<String>, value: impl Into<String>, colour: Colour) -> Self {
        Self { name: name.into(), value: value.into(), colour, gauge: None }
    }

    pub fn with(self, gauge: Gauge) -> Self {
        Self { gauge: Some(gauge), ..self }
    }
}

/// What a scoreboard item shows beside its value.
#[derive(Clone)]
pub enum Gauge {
    /// How full it is, from 0 to 1.
    Bar(f32),
    /// A row of `room` slots, of which the first `held` are filled.
    Tokens { held: u32, room: u32 },
    /// A line of small print.
    Note(String),
}

/// Text on top of the stage.
#[derive(Clone)]
pub enum Announcement {
    /// The seconds until the game starts.
    Countdown(u32),
    /// A box that says how it ended, at this share of the stage's height.
    Ending { headline: &'static str, detail: String, colour: Colour, height: f32 },
    /// One line that says how it ended, likewise.
    Strip { text: String, colour: Colour, height: f32 },
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum OutlineOf {
    #[default]
    Plan,
    Tree,
}

/// A planner's current plan or a behaviour tree, as the rows of an outline.
#[derive(Clone, Default)]
pub struct PlanOutline {
    pub of: OutlineOf,
    /// Each comes straight before its descendants.
    pub tree: Vec<PlanRow>,
    /// The method that chose the running task, and why.
    pub reason: String,
    /// The planner's state, with the name and the value of each field.
    pub state_name: &'static str,
    pub state: Vec<(&'static str, String)>,
    /// The latest tasks that interrupted the plan, with their times. They end too soon to be seen
    /// in the tree.
    pub interruptions: Vec<(String, String)>,
}

impl PlanOutline {
    pub const MAX_INTERRUPTIONS: usize = 4;
}

#[derive(Clone)]
pub struct PlanRow {
    pub depth: u8,
    /// The name of the method that leads to this task, if any.
    pub method: Cow<'static, str>,
    pub name: String,
    /// Its argument, what it is doing, or the condition that failed.
    pub note: String,
    pub status: TaskStatus,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TaskStatus {
    /// An ancestor of the running task.
    UnderWay,
    Running,
    ToCome,
    Rejected,
    /// An earlier method was chosen.
    Untried,
}
