//! Decides when a frame is worth filling, and hands it over.

use std::thread;

use web_time::{Duration, Instant};

use super::playable::Playable;
use super::report::Report;
use super::session::Session;

/// A frame with no more boids than this takes microseconds to fill.
const SMALL_FRAME_BOIDS: usize = 5000;
/// A small frame that has not been taken is replaced at this age, so the window always gets a fresh
/// one.
const MAX_FRAME_AGE: Duration = Duration::from_millis(4);
/// A state that will last longer than this is always published, since the window will draw
/// meanwhile.
const MIN_SHOWN_TIME: Duration = Duration::from_millis(40);

/// Wakes the main thread from the simulation thread.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notification {
    NewReport,
    Crashed,
}

pub struct Publisher<N: Fn(Notification)> {
    outbox: triple_buffer::Input<Option<Report>>,
    notify: N,
    /// When the last report is replaced even if it has not been taken. `None` for a large one.
    stale_at: Option<Instant>,
}

impl<N: Fn(Notification)> Publisher<N> {
    pub fn new(outbox: triple_buffer::Input<Option<Report>>, notify: N) -> Self {
        Self { outbox, notify, stale_at: None }
    }

    /// Call it whenever the session has changed. While the last report has not been taken, a state
    /// is skipped if a tick will soon replace it.
    pub fn offer(&mut self, session: &Session<impl Playable>, now: Instant) {
        let is_short_lived = |next_tick: Instant| {
            next_tick < now + MIN_SHOWN_TIME
                && self.stale_at.is_none_or(|stale| next_tick.max(now) < stale)
        };
        if !self.outbox.consumed() && session.due().is_some_and(is_short_lived) {
            return;
        }
        let slot = self.outbox.input_buffer_mut();
        session.report(slot);
        let is_small =
            slot.as_ref().is_some_and(|report| report.frame.boid_count() <= SMALL_FRAME_BOIDS);
        self.stale_at = is_small.then_some(now + MAX_FRAME_AGE);
        let replaced_unread = self.outbox.publish();
        if !replaced_unread {
            (self.notify)(Notification::NewReport);
        }
    }
}

impl<N: Fn(Notification)> Drop for Publisher<N> {
    fn drop(&mut self) {
        if thread::panicking() {
            (self.notify)(Notification::Crashed);
        }
    }
}

#[cfg(test)]
mod tests {
    use steerlab::SimdLevel;
    use triple_buffer::triple_buffer;

    use super::*;
    use crate::lab::scenario::Scenario;
    use crate::lab::sim::{Command, Input, Play};
    use crate::scenes::steering;

    /// The ticks that a window sees if it looks after 5 ticks, after 5 more, and after 5 more and
    /// a pause.
    fn ticks_seen(count: usize) -> [u64; 3] {
        let mut scenario = Scenario::from_preset(&steering::INFO, &steering::INFO.presets[2]);
        scenario.set("count", &(count as i64).into()).unwrap();
        let mut session = Session::new(Play::new(scenario, SimdLevel::default()), Instant::now());
        let (outbox, mut reports) = triple_buffer(&None);
        let mut publisher = Publisher::new(outbox, |_| {});
        [false, false, true].map(|pauses| {
            for _ in 0..5 {
                let now = session.due().unwrap();
                assert!(session.tick_if_due(now));
                publisher.offer(&session, now);
            }
            if let Some(now) = session.due().filter(|_| pauses) {
                session.handle(Input::Command(Command::TogglePause), now);
                publisher.offer(&session, now);
            }
            reports.read().as_ref().unwrap().status.tick
        })
    }

    #[test]
    fn a_large_frame_is_filled_only_once_the_last_is_taken_or_the_scene_stops() {
        assert_eq!(ticks_seen(SMALL_FRAME_BOIDS + 1), [1, 6, 15]);
    }

    #[test]
    fn a_small_frame_is_kept_fresh() {
        assert_eq!(ticks_seen(240), [5, 10, 15]);
    }
}
