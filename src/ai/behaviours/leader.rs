use std::f32::consts::{PI, TAU};

use glam::Vec2;
use rayon::prelude::*;

use crate::ai::Space;
use crate::ai::vector::direction;

/// Leader following: the leader drags a chain, and each follower arrives at its own link.
///
/// The obvious rule, "arrive behind the one in front, against its velocity", folds the line into
/// a heap: a follower that turns round to arrive swings the next one's point round with it. A
/// link of a chain moves only when it is pulled, whichever way anybody faces.
#[derive(Clone, Debug)]
pub struct Chain {
    /// By id. The first is where the leader is.
    points: Vec<Vec2>,
    /// The gap that they were last spaced for.
    gap: f32,
}

impl Chain {
    /// The distance between coils, in gaps, where there is room.
    const PITCH: f32 = 2.0;

    /// Lays `count` points in a spiral round the leader, which fits a long line in a small world.
    pub fn coiled(count: usize, leader: Vec2, gap: f32, space: &Space) -> Self {
        let length = count as f32 * gap;
        let room = space.size.min_element() * 0.45;
        let pitch = (Self::PITCH * gap).min(PI * room * room / length);
        // A coil this far along the line has this radius, since it has covered `along × pitch`.
        let radius_at = |along: f32| (gap * gap + along * pitch / PI).sqrt();
        let leeway = (space.size * 0.5 - radius_at(length) - gap).max(Vec2::ZERO);
        let centre = leader.clamp(-leeway, leeway);
        let point = |index: usize| {
            let along = index as f32 * gap;
            let radius = radius_at(along);
            // It has gone `along` at the mean of its radii so far.
            let turns = f64::from(along) / (f64::from(gap + radius) * std::f64::consts::PI);
            space.bring_in(centre + direction(turns.fract() as f32 * TAU) * radius)
        };
        Self { points: (0..count).into_par_iter().map(point).collect(), gap }
    }

    /// Moves the first point to the leader, and pulls each other to within `gap` of the one before.
    pub fn drag(&mut self, leader: Vec2, gap: f32, space: &Space) {
        let Some((first, rest)) = self.points.split_first_mut() else { return };
        let has_shrunk = gap < std::mem::replace(&mut self.gap, gap);
        *first = leader;
        let mut ahead = leader;
        for point in rest {
            let link = space.offset(ahead, *point);
            let length = link.length();
            if length > gap {
                *point = space.bring_in(ahead + link * (gap / length));
            } else if !has_shrunk {
                // A slack link pulls nobody behind it, so most of a long line is never looked at.
                break;
            }
            ahead = *point;
        }
    }

    pub fn points(&self) -> &[Vec2] {
        &self.points
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SPACE: Space = Space { size: Vec2::splat(6000.0), wraps: false };

    fn links(chain: &Chain) -> impl Iterator<Item = f32> {
        chain.points().windows(2).map(|pair| pair[0].distance(pair[1]))
    }

    #[test]
    fn a_long_coil_is_evenly_spaced() {
        let chain = Chain::coiled(100_000, Vec2::ZERO, 32.0, &SPACE);
        assert!(links(&chain).all(|link| (30.0..33.0).contains(&link)));
    }

    #[test]
    fn a_shorter_gap_reaches_past_a_slack_link() {
        let mut chain = Chain::coiled(500, Vec2::ZERO, 32.0, &SPACE);
        chain.drag(chain.points()[1], 20.0, &SPACE);
        assert!(links(&chain).all(|link| link < 20.01));
    }
}
