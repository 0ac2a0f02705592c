//! The least that makes a scene, to be copied: one dot that walks at random.
//!
//! Only the tests build it, which keeps it in step with the traits.

use std::io;

use glam::Vec2;
use rand::RngExt;
use steerlab::random::hash;

use super::{
    Focus, Interactive, Measure, Preset, Scene, SceneConfig, SceneInfo, Setup, TraceRow, nearest,
};
use crate::model::event::Keys;
use crate::model::frame::palette::{FLOOR, GOLD};
use crate::model::frame::{Caption, Frame, Inspection, Overlays, Rect, Shape};
use crate::model::params::{Allowed, Change, Parameters, parameters};
use crate::model::random::{Purpose, stream};
use crate::text::numbers::rounded;

const HALF_SIDE: Vec2 = Vec2::splat(100.0);

pub static INFO: SceneInfo = SceneInfo {
    name: "walk",
    defaults: || Box::new(Params::default()),
    presets: &[Preset {
        name: "default",
        topic: "Walks",
        title: "A walk",
        about: "A dot goes where it is pushed.",
        source: "",
        is_basic: true,
    }],
    original: None,
    menu: &[],
    controls: &[("W A S D", "push the dot")],
    tick_seconds: 1.0 / 30.0,
    default_ticks: 600,
    outcomes: &[],
    tally: None,
    measures: &["distance"],
    trace_columns: &["x", "y"],
};

parameters! {
    pub struct Params {
        /// The most that the dot moves by chance in a tick, on each axis.
        "stride" => stride: f32 = 2.0, Allowed::real(0.0, 20.0), "units", Live;
    }
}

impl SceneConfig for Params {
    fn build(&self, setup: &Setup) -> Box<dyn Scene> {
        Box::new(Walk { params: self.clone(), seed: setup.seed, position: Vec2::ZERO })
    }
}

/// A clone is a snapshot, so all of the state must be in here.
#[derive(Clone)]
struct Walk {
    params: Params,
    seed: u64,
    position: Vec2,
}

impl Scene for Walk {
    fn config(&self) -> &(dyn SceneConfig + 'static) {
        &self.params
    }

    fn apply(&mut self, change: &Change) {
        self.params.apply(change);
    }

    fn step(&mut self, tick: u64, keys: Keys) {
        let draw = Vec2::from(stream(self.seed, Purpose::Move, 0, tick).random::<[f32; 2]>());
        let step = (draw * 2.0 - 1.0) * self.params.stride + keys.axes();
        self.position = (self.position + step).clamp(-HALF_SIDE, HALF_SIDE);
    }

    fn draw(&self, frame: &mut Frame, _: Overlays) {
        frame.stage = Rect { min: -HALF_SIDE, max: HALF_SIDE };
        frame.floor.shapes.push(Shape::covering(frame.stage).filled(FLOOR));
        frame.top.shapes.push(Shape::circle(self.position, 3.0).filled(GOLD));
        let (title, about) = ("Walk".into(), "Each step is drawn at random.".into());
        frame.caption = Caption { title, about, ..Caption::default() };
    }

    fn measures(&self) -> Vec<Measure> {
        vec![Measure::Real(self.position.length().into())]
    }

    fn trace(&self, _: Keys, row: &mut TraceRow) -> io::Result<()> {
        row(&[&self.position.x, &self.position.y])
    }

    fn checksum(&self) -> u64 {
        hash(self.position.to_array().map(|axis| axis.to_bits().into()))
    }

    fn heap_bytes(&self) -> usize {
        0
    }

    fn interactive(&self) -> Option<&dyn Interactive> {
        Some(self)
    }
}

impl Interactive for Walk {
    fn pick(&self, at: Vec2, reach: f32) -> Option<u32> {
        nearest([(0, self.position)], at, reach)
    }

    fn inspect(&self, _: &Focus, _: &mut Frame) -> Option<Inspection> {
        Some(Inspection {
            name: "Dot".into(),
            place: Some(self.position.into()),
            surroundings: HALF_SIDE.x,
            summary: format!("Chance has taken it {} from home.", rounded(self.position.length())),
            ..Inspection::default()
        })
    }
}
