//! A run that somebody is watching: it takes their input and keeps time. It knows no threads.

use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

use super::clock::{Clock, Speed};
use super::held_keys::HeldKeys;
use super::report::{self, Pace, Report, Status};
use super::run::Run;
use super::tally::Tally;
use crate::ai::flock::SimdLevel;
use crate::event::{Event, Keys};
use crate::frame::Overlays;
use crate::scenario::Scenario;
use crate::scenes::{self, Gesture, SceneInfo};

#[derive(Clone, Copy, Debug)]
pub enum Input {
    /// Becomes an event of the run.
    Hold(Keys),
    /// Becomes an event of the run, if it means something to the scene. Another scene's number
    /// key first starts that scene.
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

pub struct Session {
    /// What a restart goes back to.
    scenario: Scenario,
    /// The same for each scene that was left, so that it comes back as it was set up.
    shelved: Vec<Scenario>,
    simd: SimdLevel,
    run: Run,
    /// The levels before this run, since the setup last changed.
    tally: Tally,
    /// `None` while paused.
    clock: Option<Clock>,
    ticked_at: Instant,
    speed: Speed,
    overlays: Overlays,
    held: HeldKeys,
}

impl Session {
    pub fn new(mut scenario: Scenario, simd: SimdLevel, now: Instant) -> Self {
        scenario.seed.get_or_insert_with(fresh_seed);
        Self {
            run: Run::new(&scenario, simd),
            tally: Tally::new(scenario.scene),
            scenario,
            shelved: Vec::new(),
            simd,
            clock: Some(Clock::new(now)),
            ticked_at: now,
            speed: Speed::default(),
            overlays: Overlays::Shown,
            held: HeldKeys::default(),
        }
    }

    /// When the next tick is due, if there is to be one.
    pub fn due(&self) -> Option<Instant> {
        self.clock.as_ref().filter(|_| !self.run.scene().is_still()).map(Clock::due)
    }

    /// Runs one tick if one is due, and says whether it did.
    pub fn tick_if_due(&mut self, now: Instant) -> bool {
        let interval = self.interval();
        let clock = self.clock.as_mut().filter(|_| !self.run.scene().is_still());
        let Some(moment) = clock.and_then(|clock| clock.take_tick(now, interval)) else {
            return false;
        };
        self.ticked_at = moment;
        self.step();
        true
    }

    fn step(&mut self) {
        self.run.step();
        if let Some(keys) = self.held.after_tick() {
            self.run.inject(Event::Hold(keys));
        }
        if self.scenario.scene.tally.is_some() && self.run.scene().is_still() {
            self.tally.add(self.run.scene().outcome());
            self.scenario.seed = Some(self.run.seed().wrapping_add(1));
            self.begin_run();
        }
    }

    pub fn handle(&mut self, input: Input, now: Instant) {
        match input {
            Input::Hold(keys) => self.run.inject(Event::Hold(self.held.change_to(keys))),
            Input::Gesture(gesture) => self.follow(gesture, now),
            Input::Command(command) => self.obey(command, now),
        }
    }

    fn follow(&mut self, gesture: Gesture, now: Instant) {
        if let Gesture::Choose(digit) | Gesture::Toggle(digit) = gesture
            && !self.scenario.scene.has_key(digit)
            && let Some(scene) = scenes::on_key(digit)
        {
            self.switch_to(scene, now);
        }
        let Some(change) = self.run.scene().interpret(gesture) else { return };
        // A number key's choice outlives a restart, so that R shows it again from the beginning.
        if !matches!(gesture, Gesture::Point(_)) {
            self.scenario.params.apply(&change);
        }
        self.run.inject(Event::Set(change));
        self.tally = Tally::new(self.scenario.scene);
    }

    fn switch_to(&mut self, scene: &'static SceneInfo, now: Instant) {
        let next = match self.shelved.iter().position(|left| left.scene.name == scene.name) {
            Some(index) => self.shelved.swap_remove(index),
            None => Scenario {
                seed: self.scenario.seed,
                ..Scenario::from_preset(scene, &scene.presets[0])
            },
        };
        self.shelved.push(std::mem::replace(&mut self.scenario, next));
        // At the speed that suits a hunt, Pacman would be lost before it was seen.
        self.speed = Speed::default();
        self.start_afresh(now);
    }

    fn obey(&mut self, command: Command, now: Instant) {
        match command {
            Command::TogglePause => self.clock = self.clock.is_none().then(|| Clock::new(now)),
            Command::Step => {
                self.clock = None;
                if !self.run.scene().is_still() {
                    self.step();
                }
            }
            Command::Slower => self.set_speed(self.speed.slower()),
            Command::Faster => self.set_speed(self.speed.faster()),
            Command::Restart => self.restart(now),
            Command::NewSeed => {
                self.scenario.seed = Some(fresh_seed());
                self.start_afresh(now);
            }
            // With one preset, this would only throw away what the user has set.
            Command::NextPreset if self.scenario.scene.presets.len() == 1 => {}
            Command::NextPreset => {
                let Scenario { scene, preset, seed, .. } = self.scenario;
                self.scenario =
                    Scenario { seed, ..Scenario::from_preset(scene, scene.preset_after(preset)) };
                self.start_afresh(now);
            }
            Command::ToggleOverlays => {
                self.overlays = match self.overlays {
                    Overlays::Shown => Overlays::Hidden,
                    Overlays::Hidden => Overlays::Shown,
                };
            }
        }
    }

    fn set_speed(&mut self, speed: Speed) {
        self.speed = speed;
        self.book_next_tick();
    }

    fn start_afresh(&mut self, now: Instant) {
        self.tally = Tally::new(self.scenario.scene);
        self.restart(now);
    }

    fn restart(&mut self, now: Instant) {
        self.begin_run();
        self.ticked_at = now;
        self.book_next_tick();
    }

    fn begin_run(&mut self) {
        self.run = Run::new(&self.scenario, self.simd);
        let down = self.held.forget_taps();
        if down != Keys::default() {
            self.run.inject(Event::Hold(down));
        }
    }

    /// A slow hunt's ticks are seconds apart, too long to wait for a change of pace.
    fn book_next_tick(&mut self) {
        let due = self.ticked_at + self.interval();
        self.clock = self.clock.as_ref().map(|_| Clock::new(due));
    }

    fn interval(&self) -> Duration {
        self.speed.interval(self.scenario.scene.tick_seconds)
    }

    /// Fills `slot`, reusing the memory of the report that is there.
    pub fn report(&self, slot: &mut Option<Report>) {
        let mut frame = slot.take().map(|report| report.frame).unwrap_or_default();
        frame.clear();
        report::draw(&self.run, self.tally.clone(), self.overlays, &mut frame);
        let pace = match self.clock {
            None => Pace::Paused,
            Some(_) if self.run.scene().is_still() => Pace::Finished,
            Some(_) => Pace::Running { ticked_at: self.ticked_at },
        };
        let status = Status { speed: self.speed, pace, ..Status::of(&self.scenario, &self.run) };
        *slot = Some(Report { frame, status });
    }
}

/// Short enough to read off the screen and type.
fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000
}

#[cfg(test)]
mod tests;
