//! Figures for a paper or a slide, as plain data. `svg` draws them.

mod svg;

use crate::text::names;

/// Some panels under one title.
pub struct Figure {
    title: String,
    note: String,
    panels: Vec<Panel>,
}

pub struct Panel {
    pub title: String,
    pub chart: Chart,
}

pub enum Chart {
    /// The nth curve has the same colour in every panel.
    Curves { axis: Axis, curves: Vec<Curve> },
    /// Both axes have names. From one value to the next, `up` changes fastest.
    HeatMap { across: Axis, up: Axis, values: Vec<f64> },
}

pub struct Axis {
    pub title: String,
    /// What stands at 0, 1, 2 and so on. With none, it is an axis of numbers.
    pub names: Vec<String>,
}

pub struct Curve {
    pub name: String,
    pub style: Style,
    pub points: Vec<Point>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// A line, with its band round it.
    Line,
    /// The same, with a dot at each point.
    LineAndDots,
    /// Dots, each with its band as a bar.
    Dots,
    Rings,
}

#[derive(Clone, Copy)]
pub struct Point {
    pub x: f64,
    pub y: f64,
    pub band: Option<[f64; 2]>,
}

/// The titles of the panels to draw. With none, it is all those that are not 0 throughout.
pub struct PanelChoice(pub Vec<&'static str>);

impl PanelChoice {
    pub fn new(typed: &[String], known: &[&'static str]) -> Result<Self, String> {
        let find = |name: &String| names::find("measure", name, known, |it| it).copied();
        typed.iter().map(find).collect::<Result<_, _>>().map(Self)
    }
}

impl Figure {
    pub fn new(
        title: String,
        note: &str,
        choice: &PanelChoice,
        panels: impl Iterator<Item = Panel>,
    ) -> Self {
        let (mut panels, mut note) = (Vec::from_iter(panels), note.to_owned());
        let rank = |panel: &Panel| choice.0.iter().position(|title| *title == panel.title);
        if !choice.0.is_empty() {
            panels.retain(|panel| rank(panel).is_some());
            panels.sort_by_key(rank);
        } else if !panels.iter().all(Panel::is_zero) {
            let zeros = Vec::from_iter(panels.extract_if(.., |it| it.is_zero()).map(|it| it.title));
            note.extend((!zeros.is_empty()).then(|| format!(" Always 0: {}.", zeros.join(", "))));
        }
        Self { title, note: note.trim().into(), panels }
    }
}

impl Panel {
    fn is_zero(&self) -> bool {
        match &self.chart {
            Chart::Curves { curves, .. } => {
                curves.iter().flat_map(|it| &it.points).all(|it| it.y == 0.0)
            }
            Chart::HeatMap { values, .. } => values.iter().all(|&value| value == 0.0),
        }
    }
}
