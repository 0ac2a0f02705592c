//! The world that agents move in, and boxes within it.

use glam::Vec2;

use super::Agent;

/// A rectangle centred on the origin. If it wraps, its opposite edges are one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Space {
    pub size: Vec2,
    pub wraps: bool,
}

impl Space {
    #[inline]
    pub fn area(&self) -> Area {
        Area { min: self.size * -0.5, max: self.size * 0.5 }
    }

    /// The shortest way from one point to another. If the space wraps, both must be inside it.
    #[inline]
    pub fn offset(&self, from: Vec2, to: Vec2) -> Vec2 {
        let direct = to - from;
        if !self.wraps {
            return direct;
        }
        let shortest = |d: f32, size: f32| {
            if d.abs() > size * 0.5 { d - size.copysign(d) } else { d }
        };
        Vec2::new(shortest(direct.x, self.size.x), shortest(direct.y, self.size.y))
    }

    /// Brings a point inside from any distance: round the seam, or else to the nearest wall.
    #[inline]
    pub fn bring_in(&self, point: Vec2) -> Vec2 {
        let area = self.area();
        if area.contains(point) {
            point
        } else if self.wraps {
            // Rounding can leave a far point just outside.
            area.nearest(point - self.size * (point / self.size).round())
        } else {
            area.nearest(point)
        }
    }
}

/// An upright box, edges included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    pub min: Vec2,
    pub max: Vec2,
}

impl Area {
    #[inline]
    pub fn centre(&self) -> Vec2 {
        (self.min + self.max) * 0.5
    }

    #[inline]
    pub fn contains(&self, point: Vec2) -> bool {
        (self.min.x..=self.max.x).contains(&point.x) && (self.min.y..=self.max.y).contains(&point.y)
    }

    #[inline]
    pub fn nearest(&self, point: Vec2) -> Vec2 {
        point.max(self.min).min(self.max)
    }

    /// Puts an agent that has crossed the border back on it, and reverses the outward part of
    /// its motion.
    #[inline]
    pub fn bounce(&self, agent: &mut Agent) {
        if !self.contains(agent.position) {
            let inside = self.nearest(agent.position);
            let outward = agent.position - inside;
            let turn_in = |v: Vec2| Vec2::select((v * outward).cmpgt(Vec2::ZERO), -v, v);
            agent.position = inside;
            agent.velocity = turn_in(agent.velocity);
            agent.heading = turn_in(agent.heading);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const WRAPPED: Space = Space { size: Vec2::splat(1000.0), wraps: true };

    #[test]
    fn points_either_side_of_the_seam_are_close() {
        let (right, left) = (Vec2::new(495.0, 0.0), Vec2::new(-495.0, 0.0));
        assert_eq!(WRAPPED.offset(right, left), Vec2::new(10.0, 0.0));
        assert_eq!(WRAPPED.offset(left, right), Vec2::new(-10.0, 0.0));
    }

    #[test]
    fn a_point_many_laps_away_is_brought_in() {
        let far = Vec2::new(7_510.0, -3_020.0);
        assert_eq!(WRAPPED.bring_in(far), Vec2::new(-490.0, -20.0));
        let walled = Space { wraps: false, ..WRAPPED };
        assert_eq!(walled.bring_in(far), Vec2::new(500.0, -500.0));
    }

    #[test]
    fn a_bounce_reverses_only_the_outward_part() {
        let mut agent = Agent::new(0, Vec2::new(503.0, 10.0), Vec2::new(30.0, 40.0));
        WRAPPED.area().bounce(&mut agent);
        assert_eq!(agent.position, Vec2::new(500.0, 10.0));
        assert_eq!(agent.velocity, Vec2::new(-30.0, 40.0));
        assert_eq!(agent.heading, Vec2::new(-0.6, 0.8));
    }
}
