//! A run that somebody is watching: it takes their input and keeps time. It knows no threads.

use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

use super::clock::{Clock, Speed};
use super::run::Run;
use crate::ai::flock::SimdLevel;
use crate::event::{Event, Keys};
use crate::frame::{Frame, Overlays};
use crate::scenario::Scenario;
use crate::scenes::{Gesture, Preset, SceneInfo};

#[derive(Clone, Copy, Debug)]
pub enum Input {
    /// Becomes an event of the run.
    Hold(Keys),
    /// Becomes an event of the run, if it means something to the scene.
    Gesture(Gesture),
    Command(Command),
}

/// Changes how a run is shown, or starts another. It is never recorded.
#[derive(Clone, Copy, Debug)]
pub enum Command {
    TogglePause,
    /// Pauses, and goes on by one tick.
    Step,
    Slower,
    Faster,
    Restart,
    NewSeed,
    NextPreset,
    ToggleOverlays,
}

/// All that the window needs in order to draw.
#[derive(Clone)]
pub struct Report {
    pub frame: Frame,
    pub status: Status,
}

#[derive(Clone, Copy)]
pub struct Status {
    pub scene: &'static SceneInfo,
    pub preset: &'static Preset,
    pub seed: u64,
    pub tick: u64,
    pub speed: Speed,
    /// The moment that the last tick stands for. `None` while paused.
    pub ticked_at: Option<Instant>,
}

impl Report {
    /// A still picture of `run`.
    pub fn of(scenario: &Scenario, run: &Run) -> Self {
        let mut frame = Frame::default();
        run.scene().draw(&mut frame, Overlays::Shown);
        Self { frame, status: Status::of(scenario, run) }
    }
}

impl Status {
    fn of(scenario: &Scenario, run: &Run) -> Self {
        Self {
            scene: scenario.scene,
            preset: scenario.preset,
            seed: run.seed(),
            tick: run.tick(),
            speed: Speed::default(),
            ticked_at: None,
        }
    }

    /// How far short of the last tick to draw things at `now`, in the scene's seconds. It runs
    /// from one tick down to 0 as the next comes due, which makes motion smooth at any frame rate.
    pub fn seconds_left(&self, now: Instant) -> f32 {
        let Some(ticked_at) = self.ticked_at.filter(|_| self.tick > 0) else { return 0.0 };
        let interval = self.speed.interval(self.scene.tick_seconds);
        let left = (ticked_at + interval).saturating_duration_since(now);
        if left.is_zero() {
            0.0
        } else {
            (left.div_duration_f64(interval).min(1.0) * self.scene.tick_seconds) as f32
        }
    }
}

pub struct Session {
    /// What a restart goes back to.
    scenario: Scenario,
    simd: SimdLevel,
    run: Run,
    /// `None` while paused.
    clock: Option<Clock>,
    ticked_at: Instant,
    speed: Speed,
    overlays: Overlays,
    held: Keys,
}

impl Session {
    pub fn new(mut scenario: Scenario, simd: SimdLevel, now: Instant) -> Self {
        scenario.seed.get_or_insert_with(fresh_seed);
        Self {
            run: Run::new(&scenario, simd),
            scenario,
            simd,
            clock: Some(Clock::new(now)),
            ticked_at: now,
            speed: Speed::default(),
            overlays: Overlays::Shown,
            held: Keys::default(),
        }
    }

    /// When the next tick is due. `None` while paused.
    pub fn due(&self) -> Option<Instant> {
        self.clock.as_ref().map(Clock::due)
    }

    /// Runs one tick if one is due, and says whether it did.
    pub fn tick_if_due(&mut self, now: Instant) -> bool {
        let interval = self.interval();
        let Some(moment) = self.clock.as_mut().and_then(|clock| clock.take_tick(now, interval))
        else {
            return false;
        };
        self.ticked_at = moment;
        self.run.step();
        true
    }

    pub fn handle(&mut self, input: Input, now: Instant) {
        match input {
            Input::Hold(keys) => {
                self.held = keys;
                self.run.inject(Event::Hold(keys));
            }
            Input::Gesture(gesture) => {
                let Some(change) = self.run.scene().interpret(gesture) else { return };
                // The behaviour outlives a restart, so that R shows it again from the beginning.
                if !matches!(gesture, Gesture::Point(_)) {
                    self.scenario.params.apply(&change);
                }
                self.run.inject(Event::Set(change));
            }
            Input::Command(command) => self.obey(command, now),
        }
    }

    fn obey(&mut self, command: Command, now: Instant) {
        match command {
            Command::TogglePause => self.clock = self.clock.is_none().then(|| Clock::new(now)),
            Command::Step => {
                self.clock = None;
                self.run.step();
            }
            Command::Slower => self.speed = self.speed.slower(),
            Command::Faster => self.speed = self.speed.faster(),
            Command::Restart => self.restart(),
            Command::NewSeed => {
                self.scenario.seed = Some(fresh_seed());
                self.restart();
            }
            Command::NextPreset => {
                let Scenario { scene, preset, seed, .. } = self.scenario;
                self.scenario =
                    Scenario { seed, ..Scenario::from_preset(scene, scene.preset_after(preset)) };
                self.restart();
            }
            Command::ToggleOverlays => {
                self.overlays = match self.overlays {
                    Overlays::Shown => Overlays::Hidden,
                    Overlays::Hidden => Overlays::Shown,
                };
            }
        }
    }

    fn restart(&mut self) {
        self.run = Run::new(&self.scenario, self.simd);
        if self.held != Keys::default() {
            self.run.inject(Event::Hold(self.held));
        }
    }

    fn interval(&self) -> Duration {
        self.speed.interval(self.scenario.scene.tick_seconds)
    }

    /// Fills `slot`, reusing the memory of the report that is there.
    pub fn report(&self, slot: &mut Option<Report>) {
        let mut frame = slot.take().map(|report| report.frame).unwrap_or_default();
        frame.clear();
        self.run.scene().draw(&mut frame, self.overlays);
        let ticked_at = self.clock.as_ref().map(|_| self.ticked_at);
        let status =
            Status { speed: self.speed, ticked_at, ..Status::of(&self.scenario, &self.run) };
        *slot = Some(Report { frame, status });
    }
}

/// Short enough to read off the screen and type.
fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000
}

#[cfg(test)]
mod tests;
