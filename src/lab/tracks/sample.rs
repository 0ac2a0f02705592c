//! How the first few agents of a file move. The reader checks what it assumes against this.

use glam::{DVec2, DVec3};

const AGENTS: usize = 64;
/// Of each agent, the earliest this many are kept.
const FIXES: usize = 32;
/// A climb is measured over this many rows, so that a walker's bobbing does not add up.
const CLIMB_ROWS: u64 = 16;
/// A step this many times the median has a gap in it.
const GAP: f64 = 1.6;

/// Where an agent was, and when. The stamp is infinite if it never was.
#[derive(Clone, Copy)]
pub struct Fix {
    pub stamp: f64,
    pub position: DVec2,
}

#[derive(Default)]
pub struct Sample {
    tracks: Vec<Track>,
    /// How often an agent's next row is later, and how often earlier.
    rises: u64,
    falls: u64,
    first_fall: Option<usize>,
}

#[derive(Default)]
struct Track {
    /// In order, each with the speed that the file gives it, or 0.
    earliest: Vec<(Fix, f32)>,
    last_stamp: Option<f64>,
    /// The rest is of the rows that have a z: the ends of the stretch under way, and the length of
    /// those before it, seen from above and in space.
    rows: u64,
    stretch: [DVec3; 2],
    lengths: DVec2,
}

impl Track {
    fn lengths(&self) -> DVec2 {
        let stretch = self.stretch[1] - self.stretch[0];
        self.lengths + DVec2::new(stretch.truncate().length(), stretch.length())
    }
}

impl Sample {
    /// Agents count from 0, in the order in which they first come.
    pub fn add(&mut self, agent: usize, fix: Fix, z: Option<f64>, speed: f32, line: usize) {
        if agent >= AGENTS {
            return;
        }
        self.tracks.resize_with(self.tracks.len().max(agent + 1), Track::default);
        let track = &mut self.tracks[agent];
        match track.last_stamp.replace(fix.stamp) {
            Some(last) if fix.stamp < last => {
                self.falls += 1;
                self.first_fall.get_or_insert(line);
            }
            last => self.rises += u64::from(last.is_some()),
        }
        if track.earliest.get(FIXES - 1).is_none_or(|it| fix.stamp < it.0.stamp) {
            track.earliest.truncate(FIXES - 1);
            let index = track.earliest.partition_point(|it| it.0.stamp < fix.stamp);
            track.earliest.insert(index, (fix, speed));
        }
        let Some(point) = z.map(|z| fix.position.extend(z)) else { return };
        track.stretch = [if track.rows == 0 { point } else { track.stretch[0] }, point];
        if track.rows.is_multiple_of(CLIMB_ROWS) {
            (track.lengths, track.stretch) = (track.lengths(), [point; 2]);
        }
        track.rows += 1;
    }

    fn moves(&self) -> impl Iterator<Item = &[(Fix, f32); 2]> {
        let all = self.tracks.iter().flat_map(|it| it.earliest.array_windows());
        all.filter(|[a, b]| a.0.stamp < b.0.stamp)
    }

    fn steps(&self) -> impl Iterator<Item = f64> {
        self.moves().map(|[a, b]| b.0.stamp - a.0.stamp)
    }

    /// From one of an agent's stamps to the next. It is a mean, since times are rounded.
    pub fn usual_step(&self) -> Option<f64> {
        let longest = median(self.steps())? * GAP;
        let usual = Vec::from_iter(self.steps().filter(|&it| it <= longest));
        Some(usual.iter().sum::<f64>() / usual.len() as f64)
    }

    /// How long the file's speed would take over a move, for each step of the stamp. It is 1 if the
    /// file's velocities are moves in a frame.
    pub fn pace(&self) -> Option<f64> {
        let paces = self.moves().map(|&[(a, speed), (b, next_speed)]| {
            a.position.distance(b.position) / (b.stamp - a.stamp) / f64::from(speed.max(next_speed))
        });
        median(paces.filter(|it| it.is_normal()))
    }

    /// Whether agents are often seen between one stamp of another and its next.
    pub fn has_own_clocks(&self) -> bool {
        let Some(longest) = median(self.steps()).map(|it| it * GAP) else { return false };
        let all = self.tracks.iter().flat_map(|it| &it.earliest);
        let mut stamps = Vec::from_iter(all.map(|it| it.0.stamp));
        stamps.sort_unstable_by(f64::total_cmp);
        let next = |stamp: f64| stamps[stamps.partition_point(|&it| it <= stamp)];
        let is_split = |[(a, _), (b, _)]: &&[(Fix, f32); 2]| {
            b.stamp - a.stamp <= longest && next(a.stamp) < b.stamp
        };
        self.moves().filter(is_split).count() * 10 > self.moves().count()
    }

    /// The first line at which an agent's time goes back, in rows that are neither shuffled nor reversed.
    pub fn runs_back_at(&self) -> Option<usize> {
        self.first_fall.filter(|_| self.falls * 3 < self.rises * 2)
    }

    /// How many times as long the paths are in space as seen from above.
    pub fn climb(&self) -> f64 {
        let DVec2 { x: level, y: spatial } = self.tracks.iter().map(Track::lengths).sum();
        if spatial > 0.0 { spatial / level } else { 1.0 }
    }

    /// Whether one stays on exactly one point for a good while, as a region of a picture does, and
    /// another does not.
    pub fn has_fixed_point(&self) -> bool {
        let is_fixed = |it: &Track| {
            it.earliest.len() >= FIXES / 2
                && it.earliest.array_windows().all(|[a, b]| a.0.position == b.0.position)
        };
        self.tracks.iter().any(is_fixed) && self.mean_path() > 0.0
    }

    /// How far an agent goes in its earliest rows, on average.
    pub fn mean_path(&self) -> f64 {
        let total: f64 = self.moves().map(|[a, b]| a.0.position.distance(b.0.position)).sum();
        total / self.tracks.len() as f64
    }
}

pub fn median(values: impl Iterator<Item = f64>) -> Option<f64> {
    let mut values = Vec::from_iter(values);
    values.sort_unstable_by(f64::total_cmp);
    values.get(values.len() / 2).copied()
}
