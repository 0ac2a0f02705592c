//! The solids and edges round one body.

use glam::Vec2;

use crate::Edges;
use crate::neighbours::Body;
use crate::orca::HalfPlane;
use crate::world::{Solid, World};

#[derive(Debug, Default)]
pub struct NearSolids {
    solids: Vec<Solid>,
    /// Toward each, the body goes no faster than closes the gap within the horizon. Zero is in all.
    pub planes: Vec<HalfPlane>,
    /// The velocity that takes it clear of any that it touches.
    pub escape: Vec2,
}

impl NearSolids {
    /// Those within `reach` of the body's surface. `seconds` is the horizon.
    #[inline]
    pub fn find(&mut self, body: &Body, world: &World, reach: f32, max_speed: f32, seconds: f32) {
        self.solids.clear();
        self.planes.clear();
        self.escape = Vec2::ZERO;
        let (at, spare) = (body.position, world.clearance(body.radius));
        let mut add = |normal: Vec2, gap: f32| {
            let offset = -gap.max(0.0) / seconds;
            if gap < -spare * 0.3 {
                self.escape += normal * ((spare - gap) / seconds);
            }
            self.planes.extend((offset > -max_speed).then_some(HalfPlane { normal, offset }));
        };
        if world.space().edges() == Edges::Bounce {
            let (below, above) = (at - world.space().area().min, world.space().area().max - at);
            let edges =
                [(Vec2::X, below.x), (Vec2::Y, below.y), (-Vec2::X, above.x), (-Vec2::Y, above.y)];
            edges.into_iter().for_each(|(inward, gap)| add(inward, gap));
        }
        if !world.is_empty() {
            for solid in world.within(at, body.radius + reach.max(spare + max_speed * seconds)) {
                add(solid.outward(at).normalize_or(Vec2::X), solid.gap(at) - body.radius - spare);
                self.solids.push(*solid);
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.solids.is_empty()
    }

    pub fn has_obstacle(&self) -> bool {
        self.solids.iter().any(|it| !it.is_wall())
    }

    /// How far a disc can go along the unit vector `way`, up to `most`.
    #[inline]
    pub fn room(&self, from: Vec2, way: Vec2, radius: f32, most: f32) -> f32 {
        self.solids.iter().filter_map(|it| it.cast(from, way, radius)).fold(most, f32::min)
    }

    /// Whether a wall is between `from` and a point at `offset` from it.
    #[inline]
    pub fn hide(&self, from: Vec2, offset: Vec2) -> bool {
        self.solids.iter().any(|it| it.crossing(from, from + offset).is_some())
    }
}
