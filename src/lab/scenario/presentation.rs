//! How a scenario is shown: its title, and the cues among its events. A run never sees these, so
//! they cannot change its checksum.

use std::fmt;
use std::sync::Arc;

use glam::Vec2;
use toml::de::DeTable;

use crate::model::document::{Document, Node, Result, entry};
use crate::model::params::{Allowed, Field, PairOf, Value};
use crate::text::names;

const MAX_TITLE: usize = 80;
const MAX_CAPTION: usize = 400;
const CENTRE: Allowed = Allowed::Pair { of: PairOf::Coordinates, limit: 1e9, or: None };
const ZOOM: Allowed = Allowed::real(CameraCue::MIN_ZOOM as f64, CameraCue::MAX_ZOOM as f64);

#[derive(Clone, Default, PartialEq)]
pub struct Presentation {
    pub title: Option<String>,
    /// In the order of their ticks.
    pub cues: Arc<Vec<(u64, Cue)>>,
    /// The agent that is selected as it opens.
    pub selected: Option<u32>,
}

#[derive(Clone, PartialEq)]
pub enum Cue {
    /// It stays until the next.
    Caption(String),
    Pause,
    Select(Option<u32>),
    Camera(CameraCue),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CameraCue {
    /// Shows the whole stage.
    Fit,
    /// Follows the selected agent.
    Follow,
    At {
        centre: Vec2,
        zoom: f32,
    },
}

impl CameraCue {
    pub const MIN_ZOOM: f32 = 0.25;
    pub const MAX_ZOOM: f32 = 256.0;
}

impl Presentation {
    /// `None` if it has no captions at all.
    pub fn caption_at(&self, tick: u64) -> Option<&str> {
        fn text(cue: &Cue) -> Option<&str> {
            if let Cue::Caption(text) = cue { Some(text) } else { None }
        }
        let blank = || self.cues.iter().find_map(|(_, cue)| text(cue)).map(|_| "");
        self.latest(tick, text).map(|(_, text)| text).or_else(blank)
    }

    /// The latest cue to select, with its tick.
    pub fn selection_at(&self, tick: u64) -> Option<(u64, Option<u32>)> {
        self.latest(tick, |cue| if let Cue::Select(id) = *cue { Some(id) } else { None })
    }

    /// The same, for the camera.
    pub fn camera_at(&self, tick: u64) -> Option<(u64, CameraCue)> {
        self.latest(tick, |cue| if let Cue::Camera(view) = *cue { Some(view) } else { None })
    }

    pub fn pauses_at(&self, tick: u64) -> bool {
        self.up_to(tick).take_while(|(at, _)| *at == tick).any(|(_, cue)| *cue == Cue::Pause)
    }

    fn latest<'a, T>(&'a self, tick: u64, pick: impl Fn(&'a Cue) -> Option<T>) -> Option<(u64, T)> {
        self.up_to(tick).find_map(|(at, cue)| Some((*at, pick(cue)?)))
    }

    /// The latest first.
    fn up_to(&self, tick: u64) -> impl Iterator<Item = &(u64, Cue)> {
        self.cues[..self.cues.partition_point(|(at, _)| *at <= tick)].iter().rev()
    }

    /// Takes what the top of a file says.
    pub(super) fn read_heading(&mut self, file: &Document) -> Result<()> {
        if let Some(node) = entry(&file.root, "title") {
            self.title = Some(prose(file, "title", node, MAX_TITLE)?).filter(|it| !it.is_empty());
        }
        if let Some(node) = entry(&file.root, "select") {
            self.selected = agent(file, node)?;
        }
        Ok(())
    }
}

impl Cue {
    pub(super) const KEYS: [&str; 4] = ["caption", "pause", "select", "camera"];

    /// The index of its key among those.
    pub(super) fn rank(&self) -> usize {
        match self {
            Self::Caption(_) => 0,
            Self::Pause => 1,
            Self::Select(_) => 2,
            Self::Camera(_) => 3,
        }
    }

    /// Those of one event.
    pub(super) fn read(file: &Document, event: &DeTable) -> Result<Vec<Self>> {
        let [caption, pause, select, view] = Self::KEYS.map(|key| entry(event, key));
        let cues = [
            caption
                .map(|it| prose(file, "caption", it, MAX_CAPTION))
                .transpose()?
                .map(Self::Caption),
            pause
                .map(|it| file.truth("pause", it))
                .transpose()?
                .filter(|&it| it)
                .map(|_| Self::Pause),
            select.map(|it| agent(file, it)).transpose()?.map(Self::Select),
            view.map(|it| camera(file, it)).transpose()?.map(Self::Camera),
        ];
        Ok(cues.into_iter().flatten().collect())
    }
}

/// As a line of an event.
impl fmt::Display for Cue {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Caption(text) => write!(f, "caption = {}", Value::from(&text[..])),
            Self::Pause => write!(f, "pause = true"),
            Self::Select(Some(id)) => write!(f, "select = {id}"),
            Self::Select(None) => write!(f, "select = \"none\""),
            Self::Camera(CameraCue::Fit) => write!(f, "camera = \"fit\""),
            Self::Camera(CameraCue::Follow) => write!(f, "camera = \"follow\""),
            Self::Camera(CameraCue::At { centre, zoom }) => {
                write!(
                    f,
                    "camera = {{ at = {}, zoom = {} }}",
                    centre.write(&CENTRE),
                    zoom.write(&ZOOM)
                )
            }
        }
    }
}

/// On one line, however it was wrapped in the file.
fn prose(file: &Document, key: &str, node: &Node, most: usize) -> Result<String> {
    let words = file.text(key, node)?.split(|it: char| it.is_whitespace() || it.is_control());
    let text = Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ");
    match text.chars().count() {
        count if count > most => {
            Err(file
                .error(node.span(), format!("`{key}` may have {most} letters, and has {count}")))
        }
        _ => Ok(text),
    }
}

fn agent(file: &Document, node: &Node) -> Result<Option<u32>> {
    if node.get_ref().as_str().is_some_and(|word| names::fold(word) == "none") {
        return Ok(None);
    }
    let id = file.whole("select", node).ok().and_then(|id| id.try_into().ok());
    id.map(Some).ok_or_else(|| file.not("select", "an agent's id, such as 0, or \"none\"", node))
}

fn camera(file: &Document, node: &Node) -> Result<CameraCue> {
    let wrong =
        || file.not("camera", "\"fit\", \"follow\", or like { at = [0, 0], zoom = 2 }", node);
    let Some(table) = node.get_ref().as_table() else {
        let word = names::position(node.get_ref().as_str().ok_or_else(wrong)?, ["fit", "follow"]);
        return word.map(|index| [CameraCue::Fit, CameraCue::Follow][index]).ok_or_else(wrong);
    };
    file.only_keys(table, &["at", "zoom"], "")?;
    let checked = |key, allowed: Allowed| {
        let node = entry(table, key).ok_or_else(wrong)?;
        allowed.validate(&file.value(node)).ok_or_else(|| file.not(key, &allowed.to_string(), node))
    };
    let (centre, zoom) = (Vec2::read(&checked("at", CENTRE)?), f32::read(&checked("zoom", ZOOM)?));
    centre.zip(zoom).map(|(centre, zoom)| CameraCue::At { centre, zoom }).ok_or_else(wrong)
}
