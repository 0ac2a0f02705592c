//! What the simulation hands to whoever draws it.

use std::time::Instant;

use super::clock::Speed;
use super::lab::Lab;
use super::run::Run;
use super::subject::Subject;
use super::tally::Tally;
use crate::frame::{Frame, Overlays};
use crate::scenario::Scenario;

/// All that the window needs in order to draw.
#[derive(Clone)]
pub struct Report {
    pub frame: Frame,
    pub status: Status,
    pub lab: Option<Lab>,
}

#[derive(Clone, Copy)]
pub struct Status {
    /// The heading over the title.
    pub topic: &'static str,
    /// Whether the number keys do anything.
    pub has_menu: bool,
    /// Whether a window on it has the panel, the inspector and the timeline.
    pub has_lab: bool,
    /// Beside those that always work: each a key and what it does.
    pub controls: &'static [(&'static str, &'static str)],
    pub choice: Choice,
    pub seed: u64,
    pub tick: u64,
    pub tick_seconds: f64,
    pub speed: Speed,
    pub pace: Pace,
    /// How many inputs have been taken on.
    pub inputs: u64,
}

/// What the O key chooses among, such as presets.
#[derive(Clone, Copy)]
pub struct Choice {
    pub kind: &'static str,
    pub name: &'static str,
    /// What O would bring, if there is any other.
    pub next: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// `ticked_at` is the moment that the last tick stands for.
    Running {
        ticked_at: Instant,
    },
    Paused,
    /// The scene has nothing left to do.
    Finished,
}

impl Pace {
    pub fn is_running(self) -> bool {
        matches!(self, Self::Running { .. })
    }
}

impl Report {
    /// A still picture of `run`.
    pub fn of(scenario: &Scenario, run: &Run) -> Self {
        let mut frame = Frame::default();
        draw(run, Tally::new(scenario.scene), Overlays::Shown, &mut frame);
        Self { frame, status: Status::of(scenario, run.tick()), lab: None }
    }

    pub fn still(subject: &impl Subject) -> Self {
        let mut frame = Frame::default();
        subject.draw(&mut frame, Overlays::Shown);
        Self { frame, status: subject.status(), lab: None }
    }
}

/// The scene, with the tally of the levels before it brought up to date.
pub(super) fn draw(run: &Run, mut tally: Tally, overlays: Overlays, frame: &mut Frame) {
    run.scene().draw(frame, overlays);
    tally.add(run.scene().outcome());
    frame.caption.scoreboard.extend(tally.reading());
}

impl Status {
    pub fn of(&Scenario { scene, preset, seed, .. }: &Scenario, tick: u64) -> Self {
        let next = (scene.presets.len() > 1).then(|| scene.presets[scene.place_after(preset)].hint);
        Self {
            topic: scene.topic,
            has_menu: true,
            has_lab: true,
            controls: scene.controls,
            choice: Choice { kind: "Preset", name: preset.name, next },
            seed: seed.unwrap_or(0),
            tick,
            tick_seconds: scene.tick_seconds,
            speed: Speed::default(),
            pace: Pace::Paused,
            inputs: 0,
        }
    }

    /// How far short of the last tick to draw things at `now`, in the scene's seconds. It runs
    /// from one tick down to 0 as the next comes due, which makes motion smooth at any frame rate.
    pub fn seconds_left(&self, now: Instant) -> f32 {
        let (Pace::Running { ticked_at }, 1..) = (self.pace, self.tick) else { return 0.0 };
        let interval = self.speed.interval(self.tick_seconds);
        let left = (ticked_at + interval).saturating_duration_since(now);
        if left.is_zero() {
            0.0
        } else {
            (left.div_duration_f64(interval).min(1.0) * self.tick_seconds) as f32
        }
    }
}
