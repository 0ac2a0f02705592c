//! How long a body has been held up, and what it does about that.

use glam::Vec2;

use crate::ai::vector::direction;
use crate::random::hash;

/// Its progress is averaged over about this long.
const AVERAGING_SECONDS: f32 = 0.4;
/// Below this share of the speed that it prefers, it is held up.
const HELD_UP: f32 = 0.15;
/// It is stalled if it moves or turns for less than this share of the time.
const BUSY: f32 = 0.7;
/// With the right of way, it defers after it has been stalled for this long and two horizons.
const PATIENCE_SECONDS: f32 = 0.8;
/// These are multiples of that time: for one that is cornered, which should act before its asker; for
/// one without the right of way, which should act after; and for one that has had it in vain.
const CORNERED: f32 = 0.6;
const BEHIND: f32 = 2.5;
const IN_VAIN: f32 = 3.0;
/// After each failure it waits, steps and defers longer by half, up to this many times.
const MAX_GROWTH: u8 = 4;
const DEFERRING_SECONDS: f32 = 1.5;
/// It steps off for about this many horizons, and backs out of a corner for this many.
const STEPPING_HORIZONS: f32 = 1.0;
const BACKING_HORIZONS: f32 = 2.5;
/// It goes on backing out while there is no room to pass it, up to this long.
const MAX_BACKING_SECONDS: f32 = 30.0;
/// A body that has waited for longer than this gains on those that pass it.
const TURN_SECONDS: f32 = 10.0;
/// It counts as nearer by what it goes in this times the square of the further seconds. So it gets its
/// turn in a bounded time, however far it has to go.
const CREDIT: f32 = 0.06;
/// Being driven back where there is room to pass counts this many times, so that no stream carries it off.
const SWEPT: f32 = 5.0;
/// A failure is forgotten once the body is this many radii nearer to its goal.
const PAST_RADII: f32 = 4.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Patience {
    /// The mean share of its preferred velocity that it has not been getting.
    shortfall: f32,
    /// The share of the time lately in which it has moved or turned.
    busy: f32,
    /// Seconds for which it has been held up.
    pub held: f32,
    /// Seconds for which neither it nor any that it waits for has been busy.
    pub stalled: f32,
    /// Seconds for which it has been held up with the right of way, less those without.
    insisted: f32,
    /// Seconds of being held up by those that pass it, less a part of those of going on since.
    waited: f32,
    /// How often it has deferred or backed out without getting on, and what it had left to go at the last.
    pub failures: u8,
    failed_at: f32,
    /// Seconds left of that.
    pub deferring: f32,
    step: Option<Step>,
}

/// A move that takes the place of the preferred one for a while, to break a deadlock.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Step {
    way: Vec2,
    seconds: f32,
    gone: f32,
    /// Whether it is backing out of a corner, with the right of way. If not, it has given that up.
    is_cornered: bool,
}

/// What a body did in one step.
pub struct Attempt {
    /// The share of its preferred velocity that it got, which is negative if it went back. `None` at rest.
    pub progress: Option<f32>,
    /// What it has left to go, in radii.
    pub distance: f32,
    /// Whether it moved or turned.
    pub is_busy: bool,
    /// For how long the one that it waits for has been stalled.
    pub stalled_ahead: Option<f32>,
    /// Whether it has the right of way.
    pub is_first: bool,
    /// Whether anything is near that stepping off might get it past.
    pub can_retry: bool,
    /// Whether it waits for one that has the right of way, and not only in a queue.
    pub is_passed: bool,
    /// Whether no solid is near.
    pub has_room: bool,
    /// Whether it is making way.
    pub is_asked: bool,
    /// The direction of its asker, if only solids can be keeping it from making way.
    pub pinned_by: Option<Vec2>,
    /// Whether it is backing out, and there is no room to pass it.
    pub is_hemmed_in: bool,
    /// Its own, or the longest of those that it has asked.
    pub horizon: f32,
    pub way: Vec2,
}

impl Patience {
    /// The seconds at top speed by which it counts as nearer to its goal.
    pub fn credit(&self) -> f32 {
        (self.waited - TURN_SECONDS).max(0.0).powi(2) * CREDIT
    }

    /// Whether it has lately had half of the velocity that it prefers.
    pub fn is_getting_on(&self) -> bool {
        self.shortfall < 0.5
    }

    /// From 0, to 1 once it has lately lost a third of that.
    pub fn slowing(&self) -> f32 {
        (self.shortfall * 3.0).clamp(0.0, 1.0)
    }

    /// The direction in which it is stepping off or backing out, if it is.
    pub fn step(&self) -> Option<Vec2> {
        self.step.map(|it| it.way)
    }

    /// For how many seconds it has been.
    pub fn stepped(&self) -> f32 {
        self.step.map_or(0.0, |it| it.gone)
    }

    pub fn is_cornered(&self) -> bool {
        self.step.is_some_and(|it| it.is_cornered)
    }

    /// `key` is for random numbers.
    pub fn after(mut self, attempt: &Attempt, key: [u64; 2], dt: f32) -> Self {
        self.busy += (f32::from(attempt.is_busy) - self.busy) * (dt / AVERAGING_SECONDS).min(1.0);
        let stalled = self.stalled.min(attempt.stalled_ahead.unwrap_or(f32::MAX)) + dt;
        if let Some(step) = self
            .step
            .as_mut()
            .filter(|it| it.is_cornered && attempt.is_hemmed_in && self.busy > 0.3)
        {
            step.seconds = step.seconds.max(step.gone + attempt.horizon).min(MAX_BACKING_SECONDS);
        }
        self.step =
            self.step.map(|it| Step { gone: it.gone + dt, ..it }).filter(|it| it.gone < it.seconds);
        match attempt.progress {
            Some(progress) => self.count(progress, attempt, dt),
            None => {
                self = Self {
                    busy: self.busy,
                    failures: self.failures * u8::from(attempt.is_asked || self.step.is_some()),
                    step: self.step.filter(|it| it.is_cornered),
                    ..Self::default()
                }
            }
        }
        let is_stalled =
            self.busy < BUSY && (self.held > 0.0 || attempt.is_asked) && self.step.is_none();
        self.stalled = if is_stalled { stalled } else { 0.0 };

        let growth = f32::from(self.failures.min(MAX_GROWTH)) * 0.5 + 1.0;
        let patience = PATIENCE_SECONDS + 2.0 * attempt.horizon;
        let limit = patience * growth;
        let random = |purpose| (hash([key[0], key[1], purpose]) >> 40) as f32 / 16_777_216.0;
        let step = |way, horizons: f32, is_cornered| {
            let seconds = attempt.horizon * horizons * growth * (0.5 + random(0));
            Step { way, seconds, gone: 0.0, is_cornered }
        };
        let is_stuck = self.stalled > limit * if attempt.is_first { 1.0 } else { BEHIND }
            || self.insisted > limit * IN_VAIN;
        if let Some(asker) = attempt.pinned_by.filter(|_| self.stalled > patience * CORNERED) {
            self.fail(step(asker, BACKING_HORIZONS, true), attempt);
        } else if is_stuck && attempt.can_retry && attempt.progress.is_some() {
            let step = step(
                direction((random(1) - 0.5) * 4.0).rotate(-attempt.way),
                STEPPING_HORIZONS,
                false,
            );
            self.deferring = step.seconds + (DEFERRING_SECONDS + attempt.horizon) * growth;
            self.fail(step, attempt);
        }
        self
    }

    fn count(&mut self, progress: f32, attempt: &Attempt, dt: f32) {
        self.shortfall += (1.0 - progress - self.shortfall) * (dt / AVERAGING_SECONDS).min(1.0);
        let is_held = self.shortfall > 1.0 - HELD_UP;
        let is_still = is_held && self.shortfall < 1.0 + HELD_UP;
        let less = |seconds: f32, share: f32| (seconds - dt * share).max(0.0);
        self.held = if is_held { self.held + dt } else { 0.0 };
        // Once its turn is near, no wait is wasted, or one that it pushes back would gain on it.
        let counts = attempt.is_passed || self.waited > TURN_SECONDS;
        let swept =
            (self.shortfall - 1.0).max(0.0) * f32::from(attempt.has_room && attempt.is_asked);
        self.waited = if self.is_getting_on() {
            less(self.waited, 0.3)
        } else {
            self.waited + dt * (f32::from(counts) + swept * SWEPT)
        };
        self.insisted =
            if is_held && attempt.is_first { self.insisted + dt } else { less(self.insisted, 1.0) };
        // It goes on deferring for as long as that gets another body somewhere.
        self.deferring = less(self.deferring, f32::from(!attempt.is_asked || is_still));
        if self.failed_at - attempt.distance > PAST_RADII {
            self.failures = 0;
        }
    }

    fn fail(&mut self, step: Step, attempt: &Attempt) {
        (self.failures, self.failed_at) = (self.failures.saturating_add(1), attempt.distance);
        (self.stalled, self.waited, self.insisted, self.step) = (0.0, 0.0, 0.0, Some(step));
    }
}
