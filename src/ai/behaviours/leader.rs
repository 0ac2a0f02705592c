use std::f32::consts::{PI, TAU};

use glam::Vec2;
use rayon::prelude::*;

use crate::Space;
use crate::ai::error::{Error, MAX_MAGNITUDE, check_count, check_range, check_vector};
use crate::ai::vector::direction;

const MIN_GAP: f32 = 0.001;

/// Leader following: the leader drags a chain, and each follower arrives at its own link.
///
/// The obvious rule, "arrive behind the one in front, against its velocity", folds the line into
/// a heap: a follower that turns round to arrive swings the next one's point round with it. A
/// link of a chain moves only when it is pulled, whichever way the agents face.
///
/// ```
/// use steerlab::behaviours::{Arrive, Chain};
/// use steerlab::{Agent, Edges, Motor, Space, Vec2};
///
/// let space = Space::centred(Vec2::splat(2000.0), Edges::Open)?;
/// let (motor, dt, gap) = (Motor::new(200.0, 800.0), 1.0 / 60.0, 30.0);
/// let arrive = Arrive { slowing_radius: 50.0, stop_radius: 0.1 };
/// let target = Vec2::new(600.0, 0.0);
///
/// let mut line = [0, 1, 2].map(|id| Agent::new(id, Vec2::ZERO, Vec2::ZERO));
/// let mut chain = Chain::coiled(line.len(), line[0].position, gap, &space)?;
/// for _ in 0..600 {
///     chain.drag(line[0].position, gap, &space)?;
///     for (rank, agent) in line.iter_mut().enumerate() {
///         let goal = if rank == 0 { target } else { chain.points()[rank] };
///         agent.advance(arrive.steer(agent, goal, &motor, dt), &motor, dt)?;
///     }
/// }
/// assert!(line[2].position.distance(Vec2::new(540.0, 0.0)) < 1.0);
/// # Ok::<(), steerlab::Error>(())
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Chain {
    points: Vec<Vec2>,
    /// The gap that the points were last spaced for.
    gap: f32,
    pulled: usize,
}

impl Chain {
    /// The distance between coils, in gaps, where there is room.
    const PITCH: f32 = 2.0;

    /// Lays `count` points in a spiral round the leader, which fits a long line in a small world.
    ///
    /// # Errors
    /// If a number is bad, or `gap` is under 0.001.
    pub fn coiled(count: usize, leader: Vec2, gap: f32, space: &Space) -> Result<Self, Error> {
        check_count(count)?;
        check(leader, gap)?;
        let length = count as f32 * gap;
        let room = space.size().min_element() * 0.45;
        let pitch = (Self::PITCH * gap).min(PI * room * room / length);
        // A coil this far along the line has this radius, since it has covered `along × pitch`.
        let radius_at = |along: f32| (gap * gap + along * pitch / PI).sqrt();
        let leeway = (space.size() * 0.5 - radius_at(length) - gap).max(Vec2::ZERO);
        let middle = space.area().centre();
        let centre = leader.clamp(middle - leeway, middle + leeway);
        let point = |index: usize| {
            let along = index as f32 * gap;
            let radius = radius_at(along);
            // It has gone `along` at the mean of its radii so far.
            let turns = f64::from(along) / (f64::from(gap + radius) * std::f64::consts::PI);
            space.wrap_or_clamp(centre + direction(turns.fract() as f32 * TAU) * radius)
        };
        Ok(Self { points: (0..count).into_par_iter().map(point).collect(), gap, pulled: 0 })
    }

    /// Moves the first point to the leader, and pulls each other to within `gap` of the one before.
    ///
    /// # Errors
    /// As for [`Self::coiled`].
    pub fn drag(&mut self, leader: Vec2, gap: f32, space: &Space) -> Result<(), Error> {
        check(leader, gap)?;
        let Some((first, rest)) = self.points.split_first_mut() else { return Ok(()) };
        let has_shrunk = gap < std::mem::replace(&mut self.gap, gap);
        *first = leader;
        let mut ahead = leader;
        self.pulled = 1;
        for point in rest {
            let link = space.offset(ahead, *point);
            let length = link.length();
            if length > gap {
                *point = space.wrap_or_clamp(ahead + link * (gap / length));
            } else if !has_shrunk {
                // A slack link moves no point behind it, so most of a long line is skipped.
                break;
            }
            ahead = *point;
            self.pulled += 1;
        }
        Ok(())
    }

    /// Drops points from the end, or adds more where the last is.
    pub(crate) fn resize(&mut self, count: usize) {
        self.points.resize(count, self.points.last().copied().unwrap_or_default());
    }

    /// One point for each agent in the line. The first is where the leader is.
    #[inline]
    pub fn points(&self) -> &[Vec2] {
        &self.points
    }

    /// How many of the first points the last [drag](Self::drag) may have moved. The rest it did not.
    #[inline]
    pub fn pulled(&self) -> usize {
        self.pulled
    }
}

fn check(leader: Vec2, gap: f32) -> Result<(), Error> {
    check_vector("leader", leader)?;
    check_range("gap", gap, MIN_GAP, MAX_MAGNITUDE)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn space() -> Space {
        Space::centred(Vec2::splat(6000.0), crate::Edges::Bounce).unwrap()
    }

    fn links(chain: &Chain) -> impl Iterator<Item = f32> {
        chain.points().windows(2).map(|pair| pair[0].distance(pair[1]))
    }

    #[test]
    fn a_long_coil_is_evenly_spaced() {
        let chain = Chain::coiled(100_000, Vec2::ZERO, 32.0, &space()).unwrap();
        assert!(links(&chain).all(|link| (30.0..33.0).contains(&link)));
    }

    #[test]
    fn a_shorter_gap_reaches_past_a_slack_link() {
        let mut chain = Chain::coiled(500, Vec2::ZERO, 32.0, &space()).unwrap();
        chain.drag(chain.points()[1], 20.0, &space()).unwrap();
        assert!(links(&chain).all(|link| link < 20.01));
    }

    #[test]
    fn a_drag_changes_no_point_beyond_those_that_it_pulled() {
        let mut chain = Chain::coiled(500, Vec2::ZERO, 32.0, &space()).unwrap();
        let before = chain.points().to_vec();
        chain.drag(Vec2::new(90.0, 0.0), 33.0, &space()).unwrap();
        let changed = before.iter().zip(chain.points()).rposition(|(old, new)| old != new);
        assert!(changed == Some(chain.pulled() - 1) && (2..500).contains(&chain.pulled()));
    }
}
