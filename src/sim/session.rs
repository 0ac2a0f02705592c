//! Keeps time for something that is being watched. It knows no threads.

use std::time::{Duration, Instant};

use super::clock::{Clock, Speed};
use super::report::{Pace, Report, Status};
use super::subject::{Command, Input, Reaction, Subject};
use crate::frame::Overlays;
use crate::scenario::Scenario;

pub struct Session<S> {
    subject: S,
    /// `None` while paused.
    clock: Option<Clock>,
    /// Whether the window can be seen. Unlike a pause, this is none of the user's doing.
    is_watched: bool,
    ticked_at: Instant,
    speed: Speed,
    /// Kept, since flat out a tick can cost less than asking the subject for its status.
    tick_seconds: f64,
    overlays: Overlays,
    inputs: u64,
}

impl<S: Subject> Session<S> {
    pub fn new(subject: S, now: Instant) -> Self {
        Self {
            tick_seconds: subject.status().tick_seconds,
            subject,
            clock: Some(Clock::new(now)),
            is_watched: true,
            ticked_at: now,
            speed: Speed::default(),
            overlays: Overlays::Shown,
            inputs: 0,
        }
    }

    pub fn set_watched(&mut self, is_watched: bool) {
        self.is_watched = is_watched;
    }

    fn goes_on(&self) -> bool {
        self.is_watched && !self.subject.is_finished()
    }

    /// When the next tick is due, if there is to be one.
    pub fn due(&self) -> Option<Instant> {
        self.clock.as_ref().filter(|_| self.goes_on()).map(Clock::due)
    }

    /// Runs one tick if one is due, and says whether it did.
    pub fn tick_if_due(&mut self, now: Instant) -> bool {
        let (interval, goes_on) = (self.interval(), self.goes_on());
        let clock = self.clock.as_mut().filter(|_| goes_on);
        let Some(moment) = clock.and_then(|clock| clock.take_tick(now, interval)) else {
            return false;
        };
        self.ticked_at = moment;
        self.subject.step();
        true
    }

    /// While no ticks are due, does the subject's chores for about `time`. Says whether it did any.
    pub fn do_chores(&mut self, time: Duration) -> bool {
        let began = Instant::now();
        let did_any = self.due().is_none() && self.subject.do_chore();
        while did_any && began.elapsed() < time && self.subject.do_chore() {}
        did_any
    }

    pub fn recording(&mut self) -> Option<Scenario> {
        self.subject.recording()
    }

    pub fn handle(&mut self, input: Input, now: Instant) {
        self.inputs += 1;
        match input {
            Input::Command(Command::TogglePause) => {
                self.clock = self.clock.is_none().then(|| Clock::new(now));
            }
            Input::Command(Command::Step) => {
                self.clock = None;
                if !self.subject.is_finished() {
                    self.subject.step();
                }
            }
            Input::Command(Command::Travel(_)) => {
                self.clock = None;
                self.subject.handle(input);
            }
            Input::Command(Command::Slower) => self.set_speed(self.speed.slower()),
            Input::Command(Command::Faster) => self.set_speed(self.speed.faster()),
            Input::Command(Command::ToggleOverlays) => {
                self.overlays =
                    if self.overlays.are_shown() { Overlays::Hidden } else { Overlays::Shown };
            }
            _ => match self.subject.handle(input) {
                Reaction::CarriedOn => {}
                Reaction::Restarted => self.begin(now, self.speed),
                // At the speed that suits a hunt, Pacman would be lost before it was seen.
                Reaction::ChangedScene => self.begin(now, Speed::default()),
            },
        }
    }

    fn begin(&mut self, now: Instant, speed: Speed) {
        self.ticked_at = now;
        self.tick_seconds = self.subject.status().tick_seconds;
        self.set_speed(speed);
    }

    fn set_speed(&mut self, speed: Speed) {
        self.speed = speed;
        // A slow hunt's ticks are seconds apart, too long to wait for a change of pace.
        let due = self.ticked_at + self.interval();
        self.clock = self.clock.as_ref().map(|_| Clock::new(due));
    }

    fn interval(&self) -> Duration {
        self.speed.interval(self.tick_seconds)
    }

    /// Fills `slot`, reusing the memory of the report that is there.
    pub fn report(&self, slot: &mut Option<Report>) {
        let mut frame = slot.take().map(|report| report.frame).unwrap_or_default();
        frame.clear();
        self.subject.draw(&mut frame, self.overlays);
        let pace = match self.clock {
            None => Pace::Paused,
            Some(_) if self.subject.is_finished() => Pace::Finished,
            Some(_) => Pace::Running { ticked_at: self.ticked_at },
        };
        let status =
            Status { speed: self.speed, pace, inputs: self.inputs, ..self.subject.status() };
        *slot = Some(Report { frame, status, lab: self.subject.lab() });
    }
}

#[cfg(test)]
mod tests;
