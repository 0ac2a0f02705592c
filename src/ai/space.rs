//! The world that agents move in, and boxes within it.

use glam::Vec2;

use super::agent::Agent;
use super::error::{Error, MAX_MAGNITUDE, check_range, check_vector};

/// Cells of a smaller space could be too narrow to number.
const MIN_SIDE: f32 = 0.001;

/// What happens to an agent that reaches the edge of a [`Space`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Edges {
    /// It [bounces](Area::bounce).
    Bounce,
    /// It comes in at the opposite edge, and agents see each other across the seam.
    Wrap,
    /// It carries on. Neighbours are still exact outside the space, but slower to find.
    Open,
}

/// A rectangular world, and the rule at its edges.
///
/// ```
/// use steerlab::{Edges, Space, Vec2};
///
/// let space = Space::new(Vec2::ZERO, Vec2::new(800.0, 600.0), Edges::Wrap)?;
/// let across_the_seam = space.offset(Vec2::new(790.0, 10.0), Vec2::new(5.0, 10.0));
/// assert_eq!(across_the_seam, Vec2::new(15.0, 0.0));
/// # Ok::<(), steerlab::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Space {
    area: Area,
    edges: Edges,
}

impl Space {
    /// An open space that holds every allowed position.
    pub(crate) const PLANE: Self = Self {
        area: Area { min: Vec2::splat(-MAX_MAGNITUDE), max: Vec2::splat(MAX_MAGNITUDE) },
        edges: Edges::Open,
    };

    /// The space between two corners.
    ///
    /// # Errors
    /// If a corner is a bad number, or `max` is not above `min` by 0.001 or more on both axes.
    pub fn new(min: impl Into<Vec2>, max: impl Into<Vec2>, edges: Edges) -> Result<Self, Error> {
        let (min, max) = (min.into(), max.into());
        check_vector("a corner of the space", min)?;
        check_vector("a corner of the space", max)?;
        check_range("a side of the space", (max - min).min_element(), MIN_SIDE, f32::INFINITY)?;
        Ok(Self { area: Area { min, max }, edges })
    }

    /// A space with the origin in its middle.
    ///
    /// # Errors
    /// As for [`Self::new`].
    pub fn centred(size: impl Into<Vec2>, edges: Edges) -> Result<Self, Error> {
        let size = size.into();
        Self::new(size * -0.5, size * 0.5, edges)
    }

    /// The rectangle that it covers.
    #[inline]
    pub fn area(&self) -> Area {
        self.area
    }

    /// Its width and height.
    #[inline]
    pub fn size(&self) -> Vec2 {
        self.area.max - self.area.min
    }

    /// The rule at its edges.
    #[inline]
    pub fn edges(&self) -> Edges {
        self.edges
    }

    /// Whether its edges are [`Edges::Wrap`].
    #[inline]
    pub fn wraps(&self) -> bool {
        self.edges == Edges::Wrap
    }

    /// The shortest vector from one point to another. If the space wraps, both must be inside it.
    #[inline]
    pub fn offset(&self, from: Vec2, to: Vec2) -> Vec2 {
        let direct = to - from;
        if !self.wraps() {
            return direct;
        }
        let shortest = |d: f32, size: f32| {
            if d.abs() > size * 0.5 { d - size.copysign(d) } else { d }
        };
        Vec2::new(shortest(direct.x, self.size().x), shortest(direct.y, self.size().y))
    }

    /// Moves a point inside from any distance: round the seam if the space wraps, and otherwise to
    /// the nearest edge, even an open one.
    #[inline]
    pub fn wrap_or_clamp(&self, point: Vec2) -> Vec2 {
        let (area, size) = (self.area, self.size());
        if area.contains(point) {
            point
        } else if self.wraps() {
            // Rounding can leave a far point just outside.
            area.clamp(point - size * ((point - area.centre()) / size).round())
        } else {
            area.clamp(point)
        }
    }

    /// Applies the rule of the edges to an agent that has moved.
    #[inline]
    pub fn confine(&self, agent: &mut Agent) {
        match self.edges {
            Edges::Bounce => self.area.bounce(agent),
            Edges::Wrap => agent.position = self.wrap_or_clamp(agent.position),
            Edges::Open => {}
        }
    }

    /// The positions that an agent can have.
    #[inline]
    pub(crate) fn reachable_area(&self) -> Area {
        if self.edges == Edges::Open { Self::PLANE.area } else { self.area }
    }

    /// Where an agent that is put at `point` ends up: inside the space, unless that is open.
    #[inline]
    pub fn place(&self, point: Vec2) -> Vec2 {
        if self.edges == Edges::Open { point } else { self.wrap_or_clamp(point) }
    }
}

#[cfg(feature = "serde")]
saved_as!(Space, (Area, Edges), |it| (it.area, it.edges), |(area, edges)| Space::new(
    area.min, area.max, edges
));

/// An axis-aligned box, edges included.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Area {
    /// The corner with the lowest coordinates.
    pub min: Vec2,
    /// The opposite corner.
    pub max: Vec2,
}

impl Area {
    /// The point in its middle.
    #[inline]
    pub fn centre(&self) -> Vec2 {
        (self.min + self.max) * 0.5
    }

    /// Whether `point` is inside it or on its border.
    #[inline]
    pub fn contains(&self, point: Vec2) -> bool {
        (self.min.x..=self.max.x).contains(&point.x) && (self.min.y..=self.max.y).contains(&point.y)
    }

    /// The point of the box that is nearest to `point`. A NaN coordinate goes to `min`.
    #[inline]
    pub fn clamp(&self, point: Vec2) -> Vec2 {
        let above_min = Vec2::select(point.cmpgt(self.min), point, self.min);
        Vec2::select(above_min.cmplt(self.max), above_min, self.max)
    }

    /// Puts an agent that is outside back on the border, and reverses the outward part of its
    /// velocity and heading. A box with bad numbers does nothing.
    #[inline]
    pub fn bounce(&self, agent: &mut Agent) {
        if !self.contains(agent.position) && self.is_valid() {
            let inside = self.clamp(agent.position);
            let outward = agent.position - inside;
            let turn_in = |v: Vec2| Vec2::select((v * outward).cmpgt(Vec2::ZERO), -v, v);
            agent.position = inside;
            agent.velocity = turn_in(agent.velocity);
            agent.heading = turn_in(agent.heading);
        }
    }

    #[inline]
    pub(crate) fn is_valid(&self) -> bool {
        let in_range = |corner| Space::PLANE.area.contains(corner);
        in_range(self.min) && in_range(self.max) && self.min.cmple(self.max).all()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn space(edges: Edges) -> Space {
        Space::centred(Vec2::splat(1000.0), edges).unwrap()
    }

    #[test]
    fn points_either_side_of_the_seam_are_close() {
        let (right, left) = (Vec2::new(495.0, 0.0), Vec2::new(-495.0, 0.0));
        assert_eq!(space(Edges::Wrap).offset(right, left), Vec2::new(10.0, 0.0));
        assert_eq!(space(Edges::Wrap).offset(left, right), Vec2::new(-10.0, 0.0));
    }

    #[test]
    fn a_point_many_laps_away_is_brought_in() {
        let far = Vec2::new(7_510.0, -3_020.0);
        assert_eq!(space(Edges::Wrap).wrap_or_clamp(far), Vec2::new(-490.0, -20.0));
        assert_eq!(space(Edges::Bounce).wrap_or_clamp(far), Vec2::new(500.0, -500.0));
        let off_centre = Space::new(Vec2::ZERO, Vec2::splat(1000.0), Edges::Wrap).unwrap();
        assert_eq!(off_centre.wrap_or_clamp(far), Vec2::new(510.0, 980.0));
    }

    #[test]
    fn a_bounce_reverses_only_the_outward_part() {
        let mut agent = Agent::new(0, Vec2::new(503.0, 10.0), Vec2::new(30.0, 40.0));
        space(Edges::Bounce).confine(&mut agent);
        assert_eq!(agent.position, Vec2::new(500.0, 10.0));
        assert_eq!(agent.velocity, Vec2::new(-30.0, 40.0));
        assert_eq!(agent.heading, Vec2::new(-0.6, 0.8));
    }
}
