//! Something solid that comes and goes as one.

use glam::Vec2;

use super::{Polygon, Solid};
use crate::Error;

/// Something solid, to add to a [`Level`](crate::route::Level) or a [`Simulation`](crate::Simulation).
#[derive(Clone, Debug, PartialEq)]
pub struct Shape(pub(crate) Result<Parts, Error>);

#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Parts {
    pub solids: Vec<Solid>,
    pub polygons: Vec<Polygon>,
}

impl Shape {
    /// A round obstacle.
    pub fn circle(centre: impl Into<Vec2>, radius: f32) -> Self {
        Solid::obstacle(centre.into(), radius).into()
    }

    /// A wall of no thickness, which is solid from both sides.
    pub fn wall(from: impl Into<Vec2>, to: impl Into<Vec2>) -> Self {
        Solid::wall(from.into(), to.into()).into()
    }

    /// A wall from each corner to the next.
    pub fn walls(corners: impl IntoIterator<Item: Into<Vec2>>) -> Self {
        let corners = Vec::from_iter(corners.into_iter().map(Into::into));
        let solids = corners.array_windows().map(|&[from, to]| Solid::wall(from, to)).collect();
        Self(Ok(Parts { solids, polygons: Vec::new() }))
    }

    /// As [`Polygon::new`]. Any error is given when the shape is added.
    pub fn polygon(corners: impl IntoIterator<Item: Into<Vec2>>) -> Self {
        Polygon::new(corners).map_or_else(|error| Self(Err(error)), Self::from)
    }
}

impl From<Solid> for Shape {
    fn from(solid: Solid) -> Self {
        Self(Ok(Parts { solids: vec![solid], polygons: Vec::new() }))
    }
}

impl From<Polygon> for Shape {
    fn from(polygon: Polygon) -> Self {
        Self(Ok(Parts { solids: Vec::new(), polygons: vec![polygon] }))
    }
}

impl Parts {
    /// How many solids it comes to, with a polygon's edges.
    pub fn len(&self) -> usize {
        self.solids.len() + self.polygons.iter().map(Polygon::edge_count).sum::<usize>()
    }
}
