use std::f32::consts::{PI, TAU};

use glam::Vec2;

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
        let mut angle = 0.0;
        let points = (0..count).map(|index| {
            let radius = radius_at(index as f32 * gap);
            angle = (angle + gap / radius) % TAU;
            space.bring_in(centre + direction(angle) * radius)
        });
        Self { points: points.collect() }
    }

    /// Moves the first point to the leader, and pulls each other to within `gap` of the one before.
    pub fn drag(&mut self, leader: Vec2, gap: f32, space: &Space) {
        let Some((first, rest)) = self.points.split_first_mut() else { return };
        *first = leader;
        let mut ahead = leader;
        for point in rest {
            let link = space.offset(ahead, *point);
            let length = link.length();
            if length > gap {
                *point = space.bring_in(ahead + link * (gap / length));
            }
            ahead = *point;
        }
    }

    pub fn points(&self) -> &[Vec2] {
        &self.points
    }
}
