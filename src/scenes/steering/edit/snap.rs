//! Where a point that is drawn by hand ends up.

use glam::Vec2;
use steerlab::Area;
use steerlab::world::Solid;

use super::parts::polygons_near;
use crate::scenes::Edit;
use crate::scenes::steering::params::SteeringParams;

/// The grid is as fine as leaves this many reaches between its lines.
const GRID_REACHES: f32 = 1.6;

pub struct Snap<'a> {
    params: &'a SteeringParams,
    area: Area,
    reach: f32,
    /// Between the grid's lines, if it is on. That is the world's height, halved some times, so they
    /// fall on the floor's own.
    pub grid: Option<f32>,
}

impl<'a> Snap<'a> {
    pub fn new(
        params: &'a SteeringParams,
        area: Area,
        &Edit { settings, reach, .. }: &Edit,
    ) -> Self {
        let height = area.max.y - area.min.y;
        let grid = height / (height / (reach * GRID_REACHES)).log2().floor().max(1.0).exp2();
        Self { params, area, reach, grid: settings.snaps.then_some(grid) }
    }

    /// To about a pixel, so that a file has short numbers.
    pub fn round(&self, point: Vec2) -> Vec2 {
        let step = 10_f64.powf(f64::from(self.reach * 0.3).log10().floor().min(0.0));
        ((point.as_dvec2() / step).round() * step).as_vec2()
    }

    /// A move by whole cells, so that what is on the grid stays on it.
    pub fn offset(&self, offset: Vec2) -> Vec2 {
        self.grid.map_or(self.round(offset), |grid| (offset / grid).round() * grid + 0.0)
    }

    /// The nearest end or corner in reach, other than `moved`. Failing that, a point of the grid or
    /// of the world's edge.
    pub fn point(&self, point: Vec2, moved: Option<Vec2>) -> Vec2 {
        self.corner(point, moved).unwrap_or_else(|| self.on_grid(point))
    }

    /// The same, for the end of a line from `start`. If that is nearly level or upright, or nearly in
    /// line with `before` or square to it, it is made exactly so.
    pub fn end(&self, start: Vec2, before: Option<Vec2>, point: Vec2, moved: Option<Vec2>) -> Vec2 {
        let Some(grid) = self.grid.filter(|_| self.corner(point, moved).is_none()) else {
            return self.point(point, moved);
        };
        let (offset, on_grid) = (point - start, self.on_grid(point));
        let is_along = |way: &Vec2| way.perp_dot(offset).abs() < self.reach;
        let slanted = before.filter(|it| it.x != 0.0 && it.y != 0.0).map(Vec2::normalize_or_zero);
        match slanted.into_iter().flat_map(|it| [it, it.perp()]).find(is_along) {
            Some(way) => (start + way * (offset.dot(way) / grid).round() * grid)
                .map(|it| ((f64::from(it) * 1e3).round() / 1e3) as f32),
            None => Vec2::select(offset.abs().cmplt(Vec2::splat(self.reach)), start, on_grid),
        }
    }

    /// Which way the latest wall that ends at `point` runs.
    pub fn wall_at(&self, point: Vec2) -> Option<Vec2> {
        self.params
            .walls
            .iter()
            .rfind(|it| it.from == point || it.to == point)
            .map(|it| it.to - it.from)
    }

    /// As [`Self::point`], and then onto the line of a wall.
    pub fn on_wall(&self, &Solid { from, to, .. }: &Solid, point: Vec2) -> Vec2 {
        match self.point(point, None) {
            point if from.cmpeq(to).any() => Vec2::select(from.cmpeq(to), from, point),
            point if point == to => to,
            point => from + (point - from).project_onto(to - from),
        }
    }

    fn on_grid(&self, point: Vec2) -> Vec2 {
        let Area { min, max } = self.area;
        let is_near = |edge: Vec2| {
            (point - edge).abs().cmplt(Vec2::splat(self.grid.map_or(0.0, |_| self.reach)))
        };
        Vec2::select(is_near(max), max, Vec2::select(is_near(min), min, self.offset(point)))
    }

    fn corner(&self, point: Vec2, moved: Option<Vec2>) -> Option<Vec2> {
        let ends =
            self.params.walls.iter().chain(&*self.params.doors).flat_map(|it| [it.from, it.to]);
        let corners =
            polygons_near(self.params, point, self.reach).flat_map(|(_, it)| it.corners()).copied();
        let near =
            ends.chain(corners).filter(|&it| it.distance(point) < self.reach && Some(it) != moved);
        near.min_by(|a, b| a.distance(point).total_cmp(&b.distance(point)))
    }
}
