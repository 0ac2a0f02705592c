//! The velocity nearest to an aim, among half-planes that are added in order of importance.

use glam::Vec2;

use crate::ai::orca::solver::{Objective, best_on_boundary, search};
use crate::ai::vector::limit;
use crate::orca::HalfPlane;

/// A half-plane that cannot be met is moved back by this share of the top speed more than it must be,
/// so that rounding leaves room in it.
const SLACK: f32 = 1e-4;
/// A smaller violation counts as none. Two edges that meet in a corner give the same half-plane twice.
const ROUNDING: f32 = 1e-5;

#[derive(Debug, Default)]
pub struct Planes {
    list: Vec<HalfPlane>,
    aim: Vec2,
    max_speed: f32,
    velocity: Vec2,
}

impl Planes {
    #[inline]
    pub fn reset(&mut self, aim: Vec2, max_speed: f32) {
        self.list.clear();
        (self.aim, self.max_speed, self.velocity) = (aim, max_speed, limit(aim, max_speed));
    }

    #[inline]
    pub fn velocity(&self) -> Vec2 {
        self.velocity
    }

    pub fn list(&self) -> &[HalfPlane] {
        &self.list
    }

    /// Meets `plane` as nearly as the earlier ones allow. Returns how much that changed the velocity.
    #[inline]
    pub fn add(&mut self, mut plane: HalfPlane) -> f32 {
        if !self.breaks(&plane) {
            self.list.push(plane);
            return 0.0;
        }
        let before = self.velocity;
        self.velocity = self.best_on(&plane).unwrap_or_else(|| {
            let found = search(&self.list, Objective::FurthestAlong(plane.normal), self.max_speed);
            let furthest = if found.met == self.list.len() { found.velocity } else { before };
            plane.offset = furthest.dot(plane.normal) - self.max_speed * SLACK;
            let is_broken = plane.violation(before) > 0.0;
            if is_broken { self.best_on(&plane).unwrap_or(furthest) } else { before }
        });
        self.list.push(plane);
        before.distance(self.velocity)
    }

    /// For a half-plane that has zero in it, as all before it have.
    #[inline]
    pub fn add_firm(&mut self, plane: HalfPlane) {
        if self.breaks(&plane) {
            // Only rounding can leave none.
            self.velocity = self.best_on(&plane).unwrap_or_default();
        }
        self.list.push(plane);
    }

    /// Adds `plane` only if it can be met, by a velocity that `accepts` allows.
    #[inline]
    pub fn add_if(&mut self, plane: HalfPlane, accepts: impl Fn(Vec2) -> bool) {
        if self.breaks(&plane) {
            let Some(velocity) = self.best_on(&plane).filter(|&it| accepts(it)) else { return };
            self.velocity = velocity;
        }
        self.list.push(plane);
    }

    /// The speed along the unit vector `way`, up to `most`, at which it would leave any half-plane.
    #[inline]
    pub fn reach_along(&self, way: Vec2, most: f32) -> f32 {
        let allowed = |it: &HalfPlane| match it.normal.dot(way) {
            slope if slope < -1e-4 => it.offset / slope,
            _ => f32::MAX,
        };
        self.list.iter().map(allowed).fold(most, f32::min).max(0.0)
    }

    #[inline]
    fn breaks(&self, plane: &HalfPlane) -> bool {
        plane.violation(self.velocity) > self.max_speed * ROUNDING
    }

    #[inline]
    fn best_on(&self, plane: &HalfPlane) -> Option<Vec2> {
        best_on_boundary(plane, &self.list, Objective::NearestTo(self.aim), self.max_speed)
    }
}
