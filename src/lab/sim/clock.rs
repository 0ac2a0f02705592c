//! When ticks are due. The time is passed in, so that tests can simulate a stall without waiting.

use std::fmt;

use web_time::{Duration, Instant};

/// A multiple of real time, as a power of two. The top step has no limit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Speed(i8);

impl Speed {
    const SLOWEST: i8 = -4;
    const UNLIMITED: i8 = 7;

    pub fn faster(self) -> Self {
        Self((self.0 + 1).min(Self::UNLIMITED))
    }

    pub fn slower(self) -> Self {
        Self((self.0 - 1).max(Self::SLOWEST))
    }

    /// The real time from one tick to the next.
    pub fn interval(self, tick_seconds: f64) -> Duration {
        match self.0 {
            Self::UNLIMITED => Duration::ZERO,
            power => Duration::from_secs_f64(tick_seconds / 2f64.powi(power.into())),
        }
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            Self::UNLIMITED => f.write_str("flat out"),
            power @ 0.. => write!(f, "{}×", 1 << power),
            power => write!(f, "1/{}×", 1 << -power),
        }
    }
}

pub struct Clock {
    due: Instant,
}

impl Clock {
    /// Lateness up to this is caught up, as timers are coarse. More is a stall, and is skipped:
    /// running the missed ticks in a burst would make everything jump.
    const MAX_LATENESS: Duration = Duration::from_millis(25);

    pub fn new(due: Instant) -> Self {
        Self { due }
    }

    pub fn due(&self) -> Instant {
        self.due
    }

    /// If a tick is due, schedules the next one, and returns the time that this one was due at.
    pub fn take_tick(&mut self, now: Instant, interval: Duration) -> Option<Instant> {
        let late = now.checked_duration_since(self.due)?;
        let moment = if late > Self::MAX_LATENESS { now } else { self.due };
        self.due = moment + interval;
        Some(moment)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How many ticks a second of waking every `wake_ms` gets.
    fn ticks_in_a_second(speed: Speed, wake_ms: usize) -> usize {
        let start = Instant::now();
        let mut clock = Clock::new(start);
        let wakes = (0..=1000).step_by(wake_ms).map(|ms| start + Duration::from_millis(ms));
        wakes
            .map(|now| std::iter::from_fn(|| clock.take_tick(now, speed.interval(0.02))).count())
            .sum()
    }

    #[test]
    fn a_coarse_timer_loses_no_ticks() {
        let normal = Speed::default();
        assert_eq!(ticks_in_a_second(normal, 1), 51);
        assert_eq!(ticks_in_a_second(normal, 8), 51);
        assert_eq!(ticks_in_a_second(normal.faster().faster(), 20), 201);
        assert_eq!(ticks_in_a_second(normal.slower(), 1), 26);
    }

    #[test]
    fn speed_has_two_ends() {
        let after =
            |press: fn(Speed) -> Speed| (0..20).fold(Speed::default(), |speed, _| press(speed));
        assert_eq!(after(Speed::slower).to_string(), "1/16×");
        assert_eq!(after(Speed::faster).interval(1.0), Duration::ZERO);
    }
}
