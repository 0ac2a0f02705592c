//! What a scene says in words. The window lays these out, so that zooming leaves them alone.

use super::{Colour, Outline, Sprite};

#[derive(Clone, Default)]
pub struct Caption {
    pub title: String,
    /// A sentence or two on what is going on.
    pub about: String,
    /// Two or three on how it works, for whoever asks.
    pub help: &'static str,
    /// The number keys to show as chosen.
    pub chosen: Vec<u8>,
    /// How the run is set up, such as how many agents it has: each a name and a value.
    pub figures: Vec<(&'static str, String)>,
    /// How a game stands, in a row above the stage.
    pub scoreboard: Vec<Reading>,
    pub announcement: Option<Announcement>,
    /// What a planner means to do, beside the stage.
    pub outline: Option<Outline>,
    /// Something that the viewer could do, in a line under the stage.
    pub tip: Option<&'static str>,
    /// Something that makes the picture less than exact.
    pub warning: Option<String>,
}

/// One figure of the scoreboard.
#[derive(Clone)]
pub struct Reading {
    pub name: &'static str,
    pub value: String,
    pub colour: Colour,
    pub gauge: Option<Gauge>,
}

impl Reading {
    pub fn new(name: &'static str, value: impl Into<String>, colour: Colour) -> Self {
        Self { name, value: value.into(), colour, gauge: None }
    }

    pub fn with(self, gauge: Gauge) -> Self {
        Self { gauge: Some(gauge), ..self }
    }
}

/// What a reading shows beside its value.
#[derive(Clone)]
pub enum Gauge {
    /// How full it is, from 0 to 1.
    Bar(f32),
    /// A place for each thing that can be held, with a picture in those that are taken.
    Tokens { sprite: Sprite, held: u32, room: u32 },
    /// A line of small print.
    Note(String),
}

/// News on top of the stage.
#[derive(Clone)]
pub enum Announcement {
    /// The seconds until the game starts.
    Countdown(u32),
    /// A box that says how it ended.
    Ending { headline: &'static str, detail: String, colour: Colour },
    /// One line that does, at this share of the stage's height.
    Strip { text: String, colour: Colour, height: f32 },
}
