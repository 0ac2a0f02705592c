//! A solid of any outline.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use glam::{IVec2, Vec2};

use super::Solid;
use super::triangulation::{Triangulation, points_of};
use super::union::{edges, estimate_crossings, power_of_two_below, union};
use crate::Area;
use crate::ai::error::{Error, check_vector};

/// A polygon with more corners than this keeps its edges in horizontal bands, to find what is inside.
const FEW_CORNERS: usize = 32;
/// Corners are merged on a grid that has this many steps from the origin to the furthest.
const GRID_STEPS: f64 = (1 << 29) as f64;

/// A solid area, convex or not. A clone shares its memory.
#[derive(Clone, Debug)]
pub struct Polygon(Arc<Outlines>);

#[derive(Debug)]
struct Outlines {
    rings: Vec<Vec<Vec2>>,
    bounds: Area,
    bands: OnceLock<Box<[Vec<[Vec2; 2]>]>>,
}

impl Polygon {
    /// The corners may go round either way. If the outline crosses itself, all that it winds round
    /// is solid. To leave a hole, go to it from a corner, round it the other way, and back to that
    /// corner. Corners that enclose no area are a wall.
    ///
    /// # Errors
    /// If a corner is a bad number, or the outline crosses itself very many times.
    pub fn new(corners: impl IntoIterator<Item: Into<Vec2>>) -> Result<Self, Error> {
        let corners = Vec::from_iter(corners.into_iter().map(Into::into));
        corners.iter().try_for_each(|&it| check_vector("a corner of a polygon", it))?;
        let scale = scale_for(&corners);
        let snapped = snapped(&corners, scale);
        let loops = loops(&snapped);
        estimate_crossings(&loops)?;

        // Corners stay as they were given, so that polygons which touch still do.
        let given = HashMap::<_, _>::from_iter(snapped.into_iter().zip(corners.iter().copied()));
        let exact =
            |it: &IVec2| given.get(it).copied().unwrap_or((it.as_dvec2() / scale).as_vec2());
        let mut rings =
            Vec::from_iter(union(&loops).iter().map(|it| it.iter().map(exact).collect()));
        if rings.is_empty() {
            rings.extend(edges(&corners).map(Vec::from));
        }
        Ok(Self::from_rings(rings))
    }

    /// `rings` are as [`Self::rings`] gives them.
    pub(super) fn from_rings(rings: Vec<Vec<Vec2>>) -> Self {
        let areas = rings.iter().flatten().map(|&it| Area { min: it, max: it });
        let bounds = areas.reduce(|a, b| Area { min: a.min.min(b.min), max: a.max.max(b.max) });
        let bounds = bounds.unwrap_or(Area { min: Vec2::ZERO, max: Vec2::ZERO });
        Self(Arc::new(Outlines { rings, bounds, bands: OnceLock::new() }))
    }

    /// Its outlines, those of its holes too. They do not cross, and the solid is on their left.
    pub fn rings(&self) -> &[Vec<Vec2>] {
        &self.0.rings
    }

    /// One list of corners that [`Self::new`] makes the same shape from.
    pub fn corners(&self) -> Vec<Vec2> {
        let Some((first, others)) = self.rings().split_first() else { return Vec::new() };
        let visit = |ring: &'_ Vec<Vec2>| [&first[..1], ring, &ring[..1]].concat();
        first.iter().copied().chain(others.iter().flat_map(visit)).collect()
    }

    /// The smallest box round it.
    #[inline]
    pub fn bounds(&self) -> Area {
        self.0.bounds
    }

    /// One that holds it all.
    pub(crate) fn disc(&self) -> Solid {
        let bounds = self.bounds();
        Solid::obstacle(bounds.centre(), bounds.min.distance(bounds.max) * 0.501)
    }

    /// Its edges, each with the solid on its left.
    pub fn edges(&self) -> impl Iterator<Item = Solid> + Clone {
        self.rings().iter().flat_map(|it| edges(it)).map(|[from, to]| Solid::wall(from, to))
    }

    /// How many edges it has.
    pub fn edge_count(&self) -> usize {
        self.rings().iter().map(Vec::len).sum()
    }

    /// Triangles that fill it, to draw.
    pub fn triangles(&self) -> Vec<[Vec2; 3]> {
        if let [ring] = self.rings()
            && let [a, b, c, d] = ring[..]
            && [[a, b, c], [a, c, d]].iter().all(|&[a, b, c]| (b - a).perp_dot(c - a) > 0.0)
        {
            return vec![[a, b, c], [a, c, d]];
        }
        let scale = scale_for(&[self.0.bounds.min, self.0.bounds.max]);
        let rings = Vec::from_iter(self.rings().iter().map(|it| snapped(it, scale)));
        let mesh = Triangulation::new(&union(&rings), std::iter::empty());
        mesh.solid_faces()
            .map(|face| points_of(&face).map(|it| (it.as_dvec2() / scale).as_vec2()))
            .collect()
    }

    /// Whether `point` is inside. One that is on an edge may count either way.
    #[inline]
    pub fn contains(&self, point: Vec2) -> bool {
        let Outlines { rings, bounds, bands } = &*self.0;
        if !bounds.contains(point) {
            return false;
        }
        let is_to_right = |&[a, b]: &[Vec2; 2]| {
            let [from, to] = [a, b].map(|it| it.as_dvec2() - point.as_dvec2());
            (a.y > point.y) != (b.y > point.y) && (from.perp_dot(to) > 0.0) == (b.y > a.y)
        };
        let crossed = match &rings[..] {
            [only] if only.len() <= FEW_CORNERS => edges(only).filter(is_to_right).count(),
            _ => {
                let bands = bands.get_or_init(|| self.bands());
                let band = bands.get(self.band(point.y, bands.len()));
                band.into_iter().flatten().filter(|it| is_to_right(it)).count()
            }
        };
        crossed % 2 == 1
    }

    pub(super) fn heap_bytes(&self) -> usize {
        size_of::<Outlines>() + self.edge_count() * size_of::<Vec2>()
    }

    fn band(&self, y: f32, count: usize) -> usize {
        let Area { min, max } = self.0.bounds;
        (((y - min.y) / (max.y - min.y) * count as f32) as usize).min(count - 1)
    }

    /// There are as many as put each edge in about two.
    #[cold]
    fn bands(&self) -> Box<[Vec<[Vec2; 2]>]> {
        let sloping = self.edges().filter(|it| it.from.y != it.to.y);
        let rise: f64 = sloping.clone().map(|it| f64::from((it.to.y - it.from.y).abs())).sum();
        let height = f64::from(self.0.bounds.max.y - self.0.bounds.min.y);
        let count = (sloping.clone().count() as f64 * height / rise) as usize + 1;
        let mut bands = vec![Vec::new(); count];
        for Solid { from, to, .. } in sloping {
            let [low, high] = [from.y.min(to.y), from.y.max(to.y)].map(|y| self.band(y, count));
            bands[low..=high].iter_mut().for_each(|band| band.push([from, to]));
        }
        bands.into()
    }
}

impl PartialEq for Polygon {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.rings() == other.rings()
    }
}

fn scale_for(corners: &[Vec2]) -> f64 {
    let largest =
        corners.iter().fold(f32::MIN_POSITIVE, |most, it| most.max(it.abs().max_element()));
    power_of_two_below(GRID_STEPS / f64::from(largest))
}

fn snapped(corners: &[Vec2], scale: f64) -> Vec<IVec2> {
    corners.iter().map(|it| (it.as_dvec2() * scale).round().as_ivec2()).collect()
}

/// Parts a ring wherever it comes back to a corner. That drops the ways to its holes and back.
fn loops(ring: &[IVec2]) -> Vec<Vec<IVec2>> {
    let (mut loops, mut open, mut places) = (Vec::new(), Vec::new(), HashMap::new());
    for &corner in ring {
        if let Some(&place) = places.get(&corner) {
            let closed = open.split_off(place);
            closed.iter().for_each(|it| _ = places.remove(it));
            loops.push(closed);
        }
        places.insert(corner, open.len());
        open.push(corner);
    }
    loops.push(open);
    loops.retain(|it| it.len() > 2);
    loops
}

#[cfg(feature = "serde")]
saved_as!(Polygon, Vec<Vec<Vec2>>, |it| it.rings(), |rings| {
    let checked = rings.iter().flatten().try_for_each(|&it| check_vector("a corner", it));
    let is_whole = rings.iter().all(|it| !it.is_empty());
    checked.and(is_whole.then(|| Polygon::from_rings(rings)).ok_or(Error::Inconsistent))
});
