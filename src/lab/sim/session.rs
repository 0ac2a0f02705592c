//! Steps a `Playable` in real time, with pause and speed. It has no thread of its own.

use web_time::{Duration, Instant};

use super::clock::{Clock, Speed};
use super::playable::{Command, Input, InputEffect, Playable};
use super::report::{PlayState, Report, Status};
use crate::lab::scenario::Scenario;
use crate::model::frame::Overlays;

pub struct Session<S> {
    playable: S,
    /// `None` while paused.
    clock: Option<Clock>,
    /// Whether that pause was asked for by the run, which does not outlast the run.
    is_paused_by_run: bool,
    /// Whether the window can be seen. A hidden window stops the ticks, as a pause does.
    is_visible: bool,
    ticked_at: Instant,
    speed: Speed,
    /// Cached, since at full speed a tick can cost less than a call of `status`.
    tick_seconds: f64,
    overlays: Overlays,
    inputs: u64,
}

impl<S: Playable> Session<S> {
    pub fn new(mut playable: S, now: Instant) -> Self {
        let is_paused_by_run = playable.take_pause();
        Self {
            tick_seconds: playable.status().tick_seconds,
            playable,
            clock: (!is_paused_by_run).then(|| Clock::new(now)),
            is_paused_by_run,
            is_visible: true,
            ticked_at: now,
            speed: Speed::default(),
            overlays: Overlays::Shown,
            inputs: 0,
        }
    }

    #[cfg(any(test, target_family = "wasm"))]
    pub fn playable(&self) -> &S {
        &self.playable
    }

    pub fn set_visible(&mut self, is_visible: bool) {
        self.is_visible = is_visible;
    }

    fn is_active(&self) -> bool {
        self.is_visible && !self.playable.is_finished() && !self.is_seeking()
    }

    pub fn is_seeking(&self) -> bool {
        self.playable.is_seeking()
    }

    /// When the next tick is due, if there is to be one.
    pub fn due(&self) -> Option<Instant> {
        self.clock.as_ref().filter(|_| self.is_active()).map(Clock::due)
    }

    /// Runs one tick if one is due, and says whether it did.
    pub fn tick_if_due(&mut self, now: Instant) -> bool {
        let (interval, is_active) = (self.interval(), self.is_active());
        let clock = self.clock.as_mut().filter(|_| is_active);
        let Some(moment) = clock.and_then(|clock| clock.take_tick(now, interval)) else {
            return false;
        };
        self.ticked_at = moment;
        self.playable.step();
        self.pause_if_asked();
        true
    }

    fn pause_if_asked(&mut self) {
        if self.playable.take_pause() {
            self.is_paused_by_run |= self.clock.take().is_some();
        }
    }

    /// While no ticks are due, does idle work for about `time`. Says whether it did any.
    pub fn work_while_idle(&mut self, time: Duration) -> bool {
        let began = Instant::now();
        let did_any = self.due().is_none() && self.playable.do_idle_work();
        while did_any && began.elapsed() < time && self.playable.do_idle_work() {}
        did_any
    }

    pub fn recording(&mut self) -> Option<Scenario> {
        self.playable.recording()
    }

    pub fn handle(&mut self, input: Input, now: Instant) {
        self.inputs += 1;
        match input {
            Input::Command(Command::TogglePause) => {
                self.clock = self.clock.is_none().then(|| Clock::new(now));
                self.is_paused_by_run = false;
            }
            Input::Command(Command::Step) => {
                self.clock = None;
                if !self.playable.is_finished() {
                    self.playable.step();
                }
            }
            Input::Command(Command::Seek(_) | Command::GoTo(_) | Command::GoToDecision(_)) => {
                self.clock = None;
                self.playable.handle(input);
            }
            Input::Command(Command::Slower) => self.set_speed(self.speed.slower()),
            Input::Command(Command::Faster) => self.set_speed(self.speed.faster()),
            Input::Command(Command::ToggleOverlays) => {
                self.overlays =
                    if self.overlays.are_shown() { Overlays::Hidden } else { Overlays::Shown };
            }
            _ => match self.playable.handle(input) {
                InputEffect::None => {}
                InputEffect::Restarted => self.begin(now, self.speed),
                // The speed is reset, since at one that suits a hunt, Pacman is lost at once.
                InputEffect::ChangedScene => self.begin(now, Speed::default()),
            },
        }
        self.pause_if_asked();
    }

    fn begin(&mut self, now: Instant, speed: Speed) {
        if std::mem::take(&mut self.is_paused_by_run) {
            self.clock = Some(Clock::new(now));
        }
        self.ticked_at = now;
        self.tick_seconds = self.playable.status().tick_seconds;
        self.set_speed(speed);
    }

    fn set_speed(&mut self, speed: Speed) {
        self.speed = speed;
        // A slow hunt's ticks are seconds apart, so the new speed applies at once.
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
        self.playable.draw(&mut frame, self.overlays);
        let play_state = match self.clock {
            None => PlayState::Paused,
            Some(_) if self.playable.is_finished() => PlayState::Finished,
            Some(_) => PlayState::Running { ticked_at: self.ticked_at },
        };
        let status =
            Status { speed: self.speed, play_state, inputs: self.inputs, ..self.playable.status() };
        *slot = Some(Report { frame, status, lab: self.playable.lab() });
    }
}

#[cfg(test)]
mod tests;
