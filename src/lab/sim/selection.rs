//! The agent that is being inspected, and where it has been.
//!
//! No scene keeps the paths of all its agents. So when one is selected during a pause, the last
//! few seconds are replayed in a copy of the run, to fill in its trail.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use glam::Vec2;

use super::run::Run;
use super::timeline::Timeline;
use crate::model::frame::Frame;
use crate::scenes::Focus;

const TRAIL_TICKS: u64 = 150;

pub struct Selection {
    id: u32,
    /// By tick. `None` is a tick on which the agent was not in the scene.
    trail: BTreeMap<u64, Option<Vec2>>,
    /// The copy of the run that is filling a gap in the trail.
    replay: Option<Run>,
    /// How far the search for its route has been stepped through, on this tick.
    search_stops: Option<usize>,
}

/// A move through the search for the selected agent's route.
#[derive(Clone, Copy)]
pub enum SearchMove {
    /// Back from the first stop hides it, and back from there shows all of it.
    By(isize),
    To(usize),
}

impl Selection {
    pub fn new(id: u32, run: &Run) -> Self {
        let mut selection = Self { id, trail: BTreeMap::new(), replay: None, search_stops: None };
        selection.follow(run);
        selection
    }

    pub fn id(&self) -> u32 {
        self.id
    }

    /// Call it whenever the run has come to another tick, or has been changed.
    pub fn follow(&mut self, run: &Run) {
        (self.replay, self.search_stops) = (None, None);
        self.trail.insert(run.tick(), trail_point(run, self.id));
        self.trail.retain(|tick, _| trail_ticks(run).contains(tick));
    }

    /// Does one tick's work on the oldest gap in the trail, and says whether there was one.
    pub fn fill_trail(&mut self, timeline: &mut Timeline) -> bool {
        let has_trail = self.trail.values().any(Option::is_some);
        let gap = trail_ticks(timeline.run()).find(|tick| !self.trail.contains_key(tick));
        let Some(gap) = gap.filter(|_| has_trail) else {
            self.replay = None;
            return false;
        };
        let replay = self.replay.get_or_insert_with(|| timeline.copy_before(gap));
        if replay.tick() < gap {
            timeline.step_copy(replay);
        } else {
            self.trail.insert(gap, trail_point(replay, self.id));
        }
        true
    }

    /// Says whether it has a search.
    pub fn step_search(&mut self, run: &Run, by: SearchMove) -> bool {
        let Some(total) = run.scene().interactive().and_then(|it| it.search_len(self.id)) else {
            return false;
        };
        let stops = match by {
            SearchMove::By(..0) if self.search_stops.is_none() => total,
            SearchMove::By(count) => self.search_stops.unwrap_or(0).saturating_add_signed(count),
            SearchMove::To(stops) => stops,
        };
        self.search_stops = (stops > 0).then_some(stops.min(total));
        true
    }

    pub fn inspect(&self, run: &Run, frame: &mut Frame) {
        let points = trail_ticks(run).rev().map_while(|tick| *self.trail.get(&tick)?);
        let focus = Focus {
            id: self.id,
            tick: run.tick(),
            trail: &Vec::from_iter(points),
            search_stops: self.search_stops,
        };
        frame.inspection = run.scene().interactive().and_then(|it| it.inspect(&focus, frame));
    }
}

fn trail_point(run: &Run, id: u32) -> Option<Vec2> {
    run.scene().interactive()?.trail_point(id)
}

fn trail_ticks(run: &Run) -> RangeInclusive<u64> {
    run.tick().saturating_sub(TRAIL_TICKS)..=run.tick()
}
