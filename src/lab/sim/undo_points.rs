//! The changes of a timeline that can be undone, and which of them go together.

use crate::model::event::TimedEvent;

const MAX_UNDO: usize = 50;
/// Changes of one parameter that are no more ticks apart than this are one drag, and one undo.
const DRAG_TICKS: u64 = 20;

#[derive(Default)]
pub struct UndoPoints {
    /// The latest is last.
    points: Vec<UndoPoint>,
    pub step: UndoStep,
}

/// How things stood before the user changed a parameter.
struct UndoPoint {
    tick: u64,
    /// Those from that tick on. The earlier ones are still the run's.
    events: Vec<TimedEvent>,
    /// `None` for an edit, which no later change continues.
    key: Option<String>,
    /// Of the last change in the same drag.
    last_tick: u64,
}

/// Which changes one undo takes back.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum UndoStep {
    /// Those of one parameter that come close together.
    #[default]
    EachDrag,
    /// All that are made until the step is set again.
    OneEdit { has_begun: bool },
}

impl UndoPoints {
    pub fn is_empty(&self) -> bool {
        self.points.is_empty()
    }

    /// Call it before a change on `tick` to a run that has `all` these events. Changes with no `key`
    /// are never one drag.
    pub fn note_change(&mut self, tick: u64, key: Option<String>, all: &[TimedEvent]) {
        let key = match &mut self.step {
            UndoStep::EachDrag => key,
            UndoStep::OneEdit { has_begun: true } => return,
            UndoStep::OneEdit { has_begun } => {
                *has_begun = true;
                None
            }
        };
        match self.points.last_mut() {
            Some(last)
                if key.is_some()
                    && last.key == key
                    && tick.abs_diff(last.last_tick) <= DRAG_TICKS =>
            {
                last.last_tick = tick
            }
            _ => {
                let events = all[all.partition_point(|it| it.tick < tick)..].to_vec();
                self.points.push(UndoPoint { tick, events, key, last_tick: tick });
            }
        }
        if self.points.len() > MAX_UNDO {
            self.points.remove(0);
        }
    }

    /// The tick of the last change, and the run's events as they were before it. It now has `all`.
    pub fn before_last(&self, all: &[TimedEvent]) -> Option<(u64, Vec<TimedEvent>)> {
        let UndoPoint { tick, events, .. } = self.points.last()?;
        Some((*tick, [&all[..all.partition_point(|it| it.tick < *tick)], events].concat()))
    }

    pub fn discard_last(&mut self) {
        self.points.pop();
    }

    pub fn discard_after(&mut self, tick: u64) {
        self.points.retain(|point| point.tick <= tick);
    }
}
