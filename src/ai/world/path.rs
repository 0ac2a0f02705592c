//! A line of points to follow, and how far along it an agent is.

use glam::Vec2;

use super::{Solid, check_len};
use crate::ai::error::{Error, check_non_negative, check_vector};
use crate::ai::vector::{SAME_POINT, unit};

/// The shares of its force that an agent plans to turn with, and to change speed with.
const TURNING_SHARE: f32 = 0.7;
const BRAKING_SHARE: f32 = 0.6;

/// Points joined by straight segments, for [`FollowPath`](crate::behaviours::FollowPath).
#[derive(Clone, Debug)]
pub struct Path {
    /// No two in a row are the same. A loop has its first again at the end.
    points: Vec<Vec2>,
    /// For each point, the square of the highest safe speed there, divided by the force. In that
    /// form it is a length, and holds for any motor.
    limits: Vec<f32>,
    is_closed: bool,
    radius: f32,
}

/// The point of a [`Path`] that one agent is heading for. It only ever moves on, so a path may
/// cross itself or double back.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct PathProgress {
    segment: u32,
    /// The distance from the segment's start.
    along: f32,
}

/// What a path is like at a [`PathProgress`].
pub(crate) struct Place {
    pub point: Vec2,
    /// Zero at the end of an open path.
    pub way: Vec2,
    /// As in [`Path::limits`].
    pub limit: f32,
}

impl Path {
    /// `radius` is how far an agent may stray. It may have any number of points, even none, and
    /// repeats are dropped.
    ///
    /// # Errors
    /// If a number is bad, or there are more than [`MAX_ITEMS`](super::MAX_ITEMS) points.
    pub fn new(points: &[Vec2], is_closed: bool, radius: f32) -> Result<Self, Error> {
        check_len(points.len()).and(check_non_negative("radius", radius))?;
        points.iter().try_for_each(|&point| check_vector("a point of a path", point))?;
        let is_same = |a: &Vec2, b: &Vec2| a.distance(*b) < SAME_POINT;
        let mut points = points.to_vec();
        points.dedup_by(|a, b| is_same(a, b));
        while is_closed && points.len() > 1 && is_same(&points[0], &points[points.len() - 1]) {
            points.pop();
        }
        let is_closed = is_closed && points.len() > 1;
        if is_closed {
            points.push(points[0]);
        }
        let mut path = Self { points, limits: vec![], is_closed, radius: radius.max(SAME_POINT) };
        path.limits = path.speed_limits();
        Ok(path)
    }

    /// How far an agent may stray.
    #[inline]
    pub fn radius(&self) -> f32 {
        self.radius
    }

    /// Where an agent at `position` joins it: at the first part that is within the radius of being
    /// the nearest. So one that is on a crossing takes the earlier branch. It looks at every
    /// segment.
    pub fn join(&self, position: Vec2) -> PathProgress {
        let gaps = || self.points.windows(2).map(|it| Solid::wall(it[0], it[1]).gap(position));
        let nearest = gaps().fold(f32::INFINITY, f32::min);
        let segment = gaps().position(|gap| gap <= nearest + self.radius).unwrap_or(0);
        self.advance(PathProgress { segment: segment as u32, along: 0.0 }, position, 0.0)
    }

    /// Moves `progress` on until it is the radius ahead of `position`, or `step` if that is more.
    /// Call it once a step, with the distance that the agent goes in one.
    #[inline]
    #[must_use]
    pub fn advance(&self, mut progress: PathProgress, position: Vec2, step: f32) -> PathProgress {
        let (segments, lead) = (self.points.len().saturating_sub(1), self.radius.max(step * 1.5));
        // At most one lap, since a small loop may be nowhere that far ahead.
        for _ in 0..segments {
            let segment = progress.segment as usize;
            let Some(&[from, to]) = self.points.get(segment..segment + 2) else { break };
            progress.along = progress.along.max((position - from).dot(unit(to - from)) + lead);
            if progress.along < from.distance(to) {
                break;
            }
            let next = if self.is_closed { (segment + 1) % segments } else { segment + 1 };
            progress = PathProgress { segment: next as u32, along: 0.0 };
        }
        progress
    }

    /// The point that `progress` stands for. `None` if the path is empty.
    #[inline]
    pub fn point(&self, progress: PathProgress) -> Option<Vec2> {
        self.place(progress).map(|place| place.point)
    }

    #[inline]
    pub(crate) fn place(&self, PathProgress { segment, along }: PathProgress) -> Option<Place> {
        let segment = segment as usize;
        let Some(&[from, to]) = self.points.get(segment..segment + 2) else {
            return Some(Place { point: *self.points.last()?, way: Vec2::ZERO, limit: 0.0 });
        };
        let (way, length) = (unit(to - from), from.distance(to));
        let along = along.min(length);
        // The agent is behind this point, so it is still in a corner that the point has left.
        let from_corner = (along - 2.0 * self.radius).max(0.0);
        let limit = (self.limits[segment] + 2.0 * BRAKING_SHARE * from_corner)
            .min(self.limits[segment + 1] + 2.0 * BRAKING_SHARE * (length - along));
        Some(Place { point: from + way * along, way, limit })
    }

    /// Each point's bend sets a limit there, and braking for it sets limits on those before.
    fn speed_limits(&self) -> Vec<f32> {
        let Self { points, radius, .. } = self;
        if points.len() < 2 {
            return vec![0.0; points.len()];
        }
        let lengths = Vec::from_iter(points.windows(2).map(|it| it[0].distance(it[1])));
        let mut distances = vec![0.0];
        lengths
            .iter()
            .for_each(|&it| distances.push(distances[distances.len() - 1] + f64::from(it)));
        let total = distances[lengths.len()];
        let point_at = |distance: f64| {
            let distance = if self.is_closed {
                distance.rem_euclid(total)
            } else {
                distance.clamp(0.0, total)
            };
            let segment = distances[1..lengths.len()].partition_point(|&it| it <= distance);
            let share = (distance - distances[segment]) / f64::from(lengths[segment]);
            points[segment].as_dvec2().lerp(points[segment + 1].as_dvec2(), share)
        };
        // Over one radius each way, so that a curve of many short segments counts as one bend.
        let bend_limit = |&distance: &f64| {
            let [before, here, after] =
                [-1.0, 0.0, 1.0].map(|side| point_at(distance + side * f64::from(*radius)));
            let ways = (here - before).try_normalize().zip((after - here).try_normalize());
            TURNING_SHARE * radius / ways.map_or(0.0, |(into, out)| into.distance(out) as f32)
        };
        let mut limits = Vec::from_iter(distances.iter().map(bend_limit));

        let last = lengths.len();
        if !self.is_closed {
            limits[last] = 2.0 * BRAKING_SHARE * radius;
        }
        // A loop goes round twice, so that its end brakes for a corner after its start.
        for _ in 0..=u8::from(self.is_closed) {
            for segment in (0..last).rev() {
                let braking = limits[segment + 1] + 2.0 * BRAKING_SHARE * lengths[segment];
                limits[segment] = limits[segment].min(braking);
            }
            if self.is_closed {
                limits[last] = limits[0];
            }
        }
        limits
    }
}

#[cfg(feature = "serde")]
saved_as!(Path, (Vec<Vec2>, bool, f32), |it| (&it.points, it.is_closed, it.radius), |(
    points,
    is_closed,
    radius,
)| Path::new(
    &points, is_closed, radius
));
