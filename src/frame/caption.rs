//! What a scene says in words. The window lays these out, so that zooming leaves them alone.

use super::Colour;

#[derive(Clone, Default)]
pub struct Caption {
    pub title: String,
    /// A sentence or two on what is going on.
    pub about: String,
    /// The number keys to show as chosen.
    pub chosen: Vec<u8>,
    /// How the run is set up, such as how many agents it has: each a name and a value.
    pub figures: Vec<(&'static str, String)>,
    /// How a game stands, in a row above the stage.
    pub scoreboard: Vec<Reading>,
    pub announcement: Option<Announcement>,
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
    /// How full its bar is, from 0 to 1, if it has one.
    pub bar: Option<f32>,
}

impl Reading {
    pub fn new(name: &'static str, value: impl Into<String>, colour: Colour) -> Self {
        Self { name, value: value.into(), colour, bar: None }
    }
}

/// News in the middle of the stage.
#[derive(Clone)]
pub enum Announcement {
    /// The seconds until the game starts.
    Countdown(u32),
    /// A box that says how it ended.
    Ending { headline: &'static str, detail: String, colour: Colour },
}

/// With commas between the thousands.
pub fn grouped(number: impl Into<u64>) -> String {
    indicatif::HumanCount(number.into()).to_string()
}
