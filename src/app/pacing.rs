//! How often the window draws.

use std::time::{Duration, Instant};

/// Holds drawing to the screen's rate, since vsync may be absent or ignored.
pub struct Pacer {
    period: Duration,
    next: Instant,
}

impl Pacer {
    pub fn new(now: Instant) -> Self {
        let mut pacer = Self { period: Duration::ZERO, next: now };
        pacer.set_refresh_rate(None);
        pacer
    }

    /// Some displays give no rate, or 0.
    pub fn set_refresh_rate(&mut self, millihertz: Option<u32>) {
        let millihertz = millihertz.filter(|&rate| rate >= 20_000).unwrap_or(60_000);
        self.period = Duration::from_secs(1000) / millihertz;
    }

    pub fn next(&self) -> Instant {
        self.next
    }

    /// Keeps to a steady beat, but neither makes up missed frames nor pays for extra ones.
    pub fn frame_begins(&mut self, now: Instant) {
        self.next = (self.next + self.period).clamp(now, now + self.period);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::rates::Rates;

    #[test]
    fn without_vsync_frames_still_come_at_the_screens_rate() {
        for (millihertz, frames) in [(Some(144_000), 144.0), (Some(0), 60.0), (None, 60.0)] {
            let mut now = Instant::now();
            let (mut pacer, mut rates, mut found) = (Pacer::new(now), Rates::default(), None);
            pacer.set_refresh_rate(millihertz);
            for frame in 0..500 {
                // A timer always wakes a little late.
                now = pacer.next().max(now) + Duration::from_micros(700);
                pacer.frame_begins(now);
                [found, _] = rates.frame(Some(frame), now);
            }
            assert!((found.unwrap() - frames).abs() < 0.1);
        }
    }
}
