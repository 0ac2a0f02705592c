//! How many frames and ticks there really are in a second.

use std::time::{Duration, Instant};

#[derive(Default)]
pub struct Rates {
    frames: u64,
    meters: [RateMeter; 2],
}

impl Rates {
    /// Counts a frame, which shows `tick` if the scene is running. Returns the frames and the ticks
    /// a second.
    pub fn frame(&mut self, tick: Option<u64>, now: Instant) -> [Option<f64>; 2] {
        self.frames += 1;
        for (meter, count) in self.meters.iter_mut().zip([tick.and(Some(self.frames)), tick]) {
            match count {
                Some(count) => meter.observe(count, now),
                None => meter.suspend(),
            }
        }
        self.meters.each_ref().map(RateMeter::per_second)
    }
}

/// How fast a count goes up.
#[derive(Default)]
struct RateMeter {
    since: Option<(Instant, u64)>,
    latest: u64,
    per_second: Option<f64>,
}

impl RateMeter {
    /// Long enough for the figure to be read.
    const WINDOW: Duration = Duration::from_millis(500);

    fn observe(&mut self, count: u64, now: Instant) {
        // From one rise to another, or a slow count would seem to speed up and slow down.
        let rose = count > std::mem::replace(&mut self.latest, count);
        match self.since {
            Some((then, before)) if count >= before => {
                if rose && now - then >= Self::WINDOW {
                    self.per_second = Some((count - before) as f64 / (now - then).as_secs_f64());
                    self.since = Some((now, count));
                }
            }
            _ => self.since = Some((now, count)),
        }
    }

    /// Leaves the time until the next observation out of the rate.
    fn suspend(&mut self) {
        self.since = None;
    }

    fn per_second(&self) -> Option<f64> {
        self.per_second
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn five_ticks_a_second_read_as_five() {
        let (start, mut meter) = (Instant::now(), RateMeter::default());
        for ms in (0..3000).step_by(10) {
            meter.observe(ms / 200, start + Duration::from_millis(ms));
            assert!(ms < 600 || (meter.per_second().unwrap() - 5.0).abs() < 0.01, "at {ms} ms");
        }
    }
}
