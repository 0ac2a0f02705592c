//! How often the window draws, and how many frames and ticks there really are in a second.

use web_time::{Duration, Instant};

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
        // Windows cuts 59.94 to 59, and 143.9 to 143. A cap under the real rate would drop frames.
        let above = millihertz + 1000;
        let is_usual = |rate: u32| rate.is_multiple_of(5000) || rate.is_multiple_of(12_000);
        let is_cut = is_usual(above) && !is_usual(millihertz);
        self.period = Duration::from_secs(1000) / if is_cut { above } else { millihertz };
    }

    pub fn next(&self) -> Instant {
        self.next
    }

    /// Schedules the next frame one period on. Missed frames are not caught up, and extra ones
    /// delay nothing.
    pub fn frame_begins(&mut self, now: Instant) {
        self.next = (self.next + self.period).clamp(now, now + self.period);
    }
}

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
    fn without_vsync_frames_still_come_at_the_screens_rate() {
        for (millihertz, frames) in [
            (Some(144_000), 144.0),
            (Some(59_000), 60.0),
            (Some(143_000), 144.0),
            (Some(59_940), 59.94),
            (Some(0), 60.0),
            (None, 60.0),
        ] {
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

    #[test]
    fn five_ticks_a_second_read_as_five() {
        let (start, mut meter) = (Instant::now(), RateMeter::default());
        for ms in (0..3000).step_by(10) {
            meter.observe(ms / 200, start + Duration::from_millis(ms));
            assert!(ms < 600 || (meter.per_second().unwrap() - 5.0).abs() < 0.01, "at {ms} ms");
        }
    }
}
