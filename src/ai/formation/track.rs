//! The way that a leader has come, which a narrowed formation follows round any bend.

use glam::Vec2;

use crate::ai::vector::unit;

/// Points a spacing apart, as offsets from the leader. The first is the newest.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Track {
    points: Vec<Vec2>,
    spacing: f32,
}

impl Track {
    /// One that runs straight back from a leader that faces along `heading`.
    pub fn new(heading: Vec2, spacing: f32, ranks: usize) -> Self {
        Self {
            points: (0..=ranks + 1).map(|it| heading * (-spacing * it as f32)).collect(),
            spacing,
        }
    }

    /// The leader has moved by `moved`.
    pub fn follow(&mut self, moved: Vec2) {
        self.points.iter_mut().for_each(|it| *it -= moved);
        for _ in 0..self.points.len() {
            let newest = self.points[0];
            if newest.length() < self.spacing {
                break;
            }
            self.points.rotate_right(1);
            self.points[0] = newest - unit(newest) * self.spacing;
        }
    }

    /// The point that is `behind` the leader along it, and the direction of travel there.
    pub fn at(&self, behind: f32) -> Option<(Vec2, Vec2)> {
        let index = ((behind - self.points.first()?.length()) / self.spacing).max(0.0);
        let &[newer, older] = self.points.get(index as usize..)?.first_chunk()?;
        Some((newer.lerp(older, index.fract()), unit(newer - older)))
    }
}
