//! A planner's present plan, as the rows of an outline.

#[derive(Clone)]
pub struct Outline {
    /// Each comes straight before its descendants.
    pub tree: Vec<Branch>,
    /// The method that chose the running task, and why.
    pub reason: String,
    /// The planner's state, with the name and the value of each field.
    pub state_name: &'static str,
    pub state: Vec<(&'static str, String)>,
    /// The latest tasks to break in, and when they did. They are over too soon to see in the tree.
    pub interruptions: Vec<(String, String)>,
}

impl Outline {
    /// The most that there is room for.
    pub const BRANCHES: usize = 18;
    pub const INTERRUPTIONS: usize = 4;
}

#[derive(Clone)]
pub struct Branch {
    pub depth: u8,
    /// The one that leads to this task, or nothing.
    pub method: &'static str,
    pub name: String,
    /// Its argument, what it is doing, or what stands in its way.
    pub note: String,
    pub standing: Standing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// An ancestor of the running task.
    UnderWay,
    Running,
    ToCome,
    Rejected,
    /// An earlier method was chosen.
    Untried,
}
