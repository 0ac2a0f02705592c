use std::collections::VecDeque;

use glam::Vec2;

use crate::ai::error::{Error, MAX_MAGNITUDE, check_count, check_range, check_vector};
use crate::ai::vector::{direction, unit};
use crate::{Agent, Space};

const MIN_GAP: f32 = 0.001;
/// The made-up start of a trail circles the middle of the space at this share of its size.
pub(crate) const RING: f32 = 0.33;
/// The most that it bends from one point to the next, in radians.
const MAX_BEND: f32 = 0.15;

/// The way that a leader has come, as points at equal gaps. Followers that take places on it go
/// where the leader went, and at its speed, where a [`Chain`](super::Chain) would cut the corners.
///
/// ```
/// use steerlab::behaviours::Trail;
/// use steerlab::{Agent, Edges, Space, Vec2};
///
/// let space = Space::centred(Vec2::splat(2000.0), Edges::Bounce)?;
/// let mut trail = Trail::behind(&Agent::new(0, Vec2::ZERO, Vec2::X), 10, 20.0, &space)?;
/// trail.extend(Vec2::new(300.0, 0.0), &space)?;
/// assert_eq!(trail.place(3, &space), Some((Vec2::new(220.0, 0.0), Vec2::X)));
/// # Ok::<(), steerlab::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Trail {
    leader: Vec2,
    /// The newest is first, and is under one gap from the leader.
    points: VecDeque<Vec2>,
    gap: f32,
}

#[cfg(feature = "serde")]
saved_as!(Trail, (Vec2, VecDeque<Vec2>, f32), |it| (it.leader, &it.points, it.gap), |(
    leader,
    points,
    gap,
)| (points
    .len()
    >= 3)
    .then_some(Trail { leader, points, gap })
    .ok_or(Error::Inconsistent));

impl Trail {
    /// A trail with room for `places`, as if the leader had come round the middle of the space.
    ///
    /// # Errors
    /// If a number is bad, `gap` is under 0.001, or there are too many places.
    pub fn behind(leader: &Agent, places: usize, gap: f32, space: &Space) -> Result<Self, Error> {
        leader.check()?;
        check_count(places)?;
        check_range("gap", gap, MIN_GAP, MAX_MAGNITUDE)?;
        let (centre, radii) = (space.area().centre(), space.size() * RING);
        let (mut point, mut back) = (leader.position, -unit(leader.heading));
        let sense = (point - centre).perp_dot(back).signum();
        let next = |_| {
            let from_centre = (point - centre) / radii;
            let (outward, excess) = (unit(from_centre), from_centre.length() - 1.0);
            let wanted = unit((outward.perp() * sense - outward * excess * 3.0) * radii);
            let bend = back.perp_dot(wanted).clamp(-MAX_BEND, MAX_BEND);
            back = unit(direction(bend).rotate(back));
            let next = space.wrap_or_clamp(point + back * gap);
            std::mem::replace(&mut point, next)
        };
        Ok(Self { leader: leader.position, points: (0..places + 3).map(next).collect(), gap })
    }

    /// Makes room for `places`. New ones are where the last was.
    pub(crate) fn resize(&mut self, places: usize) {
        self.points.resize(places + 3, self.points.back().copied().unwrap_or(self.leader));
    }

    /// The distance between two places.
    pub fn gap(&self) -> f32 {
        self.gap
    }

    /// Records that the leader is now here.
    ///
    /// # Errors
    /// If a number is bad. The trail is then unchanged.
    pub fn extend(&mut self, leader: Vec2, space: &Space) -> Result<(), Error> {
        check_vector("leader", leader)?;
        self.leader = leader;
        let (from, travel) = (self.points[0], space.offset(self.points[0], leader));
        let gaps = (travel.length() / self.gap).floor();
        // After a jump that is longer than the trail, only the last points are kept.
        for from_end in (0..(gaps as usize).min(self.points.len())).rev() {
            let point = from + unit(travel) * ((gaps - from_end as f32) * self.gap);
            self.points.pop_back();
            self.points.push_front(space.place(point));
        }
        Ok(())
    }

    /// The point that is `index + 1` gaps behind the leader, and the way that the trail runs there.
    /// `None` past its end.
    #[inline]
    pub fn place(&self, index: usize, space: &Space) -> Option<(Vec2, Vec2)> {
        let behind = *self.points.get(index.checked_add(2)?)?;
        let (from, to) = (self.points[index + 1], self.points[index]);
        let share = (space.offset(self.points[0], self.leader).length() / self.gap).min(1.0);
        // Blending the ways at both ends lets a place turn smoothly as it passes a point.
        let link = space.offset(from, to);
        let way_at_to =
            index.checked_sub(1).map_or(link * 2.0, |it| space.offset(from, self.points[it]));
        let way = space.offset(behind, to).lerp(way_at_to, share);
        Some((from + link * share, unit(way)))
    }
}
