//! A second run that keeps to the tick of the window's own, and is drawn with it.

use std::ops::Range;

use super::difference::Difference;
use super::original;
use super::run::Run;
use super::snapshots::{BUDGET, Snapshots};
use super::timeline::{Future, Timeline};
use crate::model::frame::palette::{BACKDROP, LILAC};
use crate::model::frame::{Beside, BoidGroup, Colour, Frame, Overlays, Shape, Stroke};
use crate::scenes::{Focus, Original};
use crate::text::numbers::grouped;

/// More ghosts than this would hide the run that they lie over.
const MAX_GHOSTS: usize = 20_000;
const GHOST: Colour = Colour::hex(0x6f6394);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Showing {
    Beside,
    Ghosts,
    Hidden,
}

pub enum Source {
    /// The run as it would have gone without a change.
    OldFuture,
    /// The original program's rules, which get the same keys and behaviours as ours.
    Original(&'static Original),
    /// Another scenario, with the names of both.
    File([String; 2]),
}

pub struct OtherRun {
    pub source: Source,
    pub showing: Showing,
    run: Run,
    snapshots: Snapshots,
    /// How far the timeline goes for its sake.
    pub end: u64,
    pub difference: Difference,
}

impl OtherRun {
    pub fn of_future(future: &Future, ours: &Timeline) -> Self {
        Self { end: future.end, ..Self::new(Source::OldFuture, ours.copy_with(future), ours) }
    }

    /// `run` must be the same as ours on all of its ticks before this one.
    pub fn new(source: Source, mut run: Run, ours: &Timeline) -> Self {
        run.apply_due_events();
        let mut snapshots = Snapshots::within(BUDGET / 4);
        snapshots.keep(&run);
        let (copies, tick) = ([ours.copy_before(run.tick()), run.copy()].into(), run.tick());
        let difference = Difference::Searching { copies, tick };
        Self { source, showing: Showing::Beside, run, snapshots, end: 0, difference }
    }

    pub fn is_finished(&self) -> bool {
        self.run.scene().is_finished()
    }

    #[cfg(test)]
    pub fn run(&self) -> &Run {
        &self.run
    }

    /// Does one tick's work toward `tick`, and says whether there was any.
    pub fn follow(&mut self, tick: u64) -> bool {
        let latest = self.snapshots.latest(tick).map_or(0, |snapshot| snapshot.tick());
        if self.run.tick() == tick {
            return false;
        } else if (latest..tick).contains(&self.run.tick()) {
            self.snapshots.step(&mut self.run);
        } else {
            self.run = self.snapshots.copy_before(&self.run, tick);
        }
        true
    }

    /// Call it when our events have changed, from `tick` on.
    pub fn note_change(&mut self, tick: u64, ours: &Timeline) {
        if let Source::Original(original) = self.source {
            self.snapshots.discard_from(tick);
            self.run.restore_events(original::shared_events(original, &ours.run().events()).into());
            self.run = self.snapshots.copy_before(&self.run, tick);
        }
        if self.difference.found().is_none_or(|found| found >= tick) {
            let tick = tick.min(self.difference.same_before());
            let copies = [ours.copy_before(tick), self.snapshots.copy_before(&self.run, tick)];
            self.difference = Difference::Searching { copies: copies.into(), tick };
        }
    }

    /// Adds it to a frame of our run.
    pub fn draw(&self, frame: &mut Frame, ours: &Run, overlays: Overlays, selected: Option<u32>) {
        let names = match &self.source {
            Source::OldFuture => ["The new future", "The old future"].map(String::from),
            Source::Original(original) => ["Ours", original.name].map(String::from),
            Source::File(names) => names.clone(),
        };
        let (scene, mut own) = (self.run.scene(), Frame::default());
        scene.draw(&mut own, overlays);
        let is_on_gpu = frame.gpu_boids.is_some() || own.gpu_boids.is_some();
        let is_ghost =
            self.showing == Showing::Ghosts && !is_on_gpu && own.boids.len() <= MAX_GHOSTS;
        let ghosts = match &self.source {
            _ if !is_ghost => String::new(),
            Source::OldFuture => "The ghosts are the old future. ".into(),
            Source::Original(_) => "The ghosts follow the original’s rules. ".into(),
            Source::File([_, name]) => format!("The ghosts are {name}. "),
        };
        frame.caption.comparison = Some(match self.difference {
            _ if matches!(self.source, Source::Original(_)) => {
                ghosts + &ours.scene().config().unlike_original(scene.config())
            }
            Difference::At(tick) => {
                format!("{ghosts}The two first differ at tick {}.", grouped(tick))
            }
            Difference::Searching { tick, .. } => {
                format!(
                    "{ghosts}The two are the same up to tick {}.",
                    grouped(tick.saturating_sub(1))
                )
            }
        });
        if is_ghost {
            return self.add_ghosts(&own, frame);
        }
        if let Some((id, scene)) = selected.zip(scene.interactive()) {
            own.inspection = scene.inspect(
                &Focus { id, tick: self.run.tick(), trail: &[], search_stops: None },
                &mut own,
            );
        }
        frame.beside = Some(Beside { frame: own, names }.into());
    }

    fn add_ghosts(&self, own: &Frame, frame: &mut Frame) {
        let shapes = self.run.scene().interactive().into_iter().flat_map(|it| it.silhouettes());
        let ghost = |shape: Shape| {
            shape.painted(LILAC.mixed(BACKDROP, 0.3).faded(0.35), Stroke::solid(LILAC, 2.0))
        };
        frame.top.shapes.extend(shapes.map(ghost));

        // First among the groups, so that they lie under our boids.
        let after =
            |range: Range<usize>| range.start + frame.boids.len()..range.end + frame.boids.len();
        let ghosts = own.boid_groups().map(|it| BoidGroup {
            boids: after(it.boids),
            tails: 0..0,
            colour: Some(GHOST),
            ..it
        });
        if !own.boids.is_empty() {
            frame.groups = ghosts.chain(frame.boid_groups()).collect();
            frame.boids.extend_from_slice(&own.boids);
        }
    }
}
