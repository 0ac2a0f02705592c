//! Linear programming in two dimensions, by adding one half-plane at a time.
//!
//! If the best velocity so far breaks the next half-plane, the new best is on that one's boundary,
//! which leaves a search along a line.

use glam::Vec2;

use super::half_plane::HalfPlane;
use crate::ai::vector::limit;

/// Boundaries at a smaller angle count as parallel.
const PARALLEL: f32 = 1e-5;
/// A violation below this share of the top speed is only rounding.
const ROUNDING: f32 = 5e-7;

#[derive(Clone, Copy)]
pub enum Objective {
    NearestTo(Vec2),
    /// A unit vector.
    FurthestAlong(Vec2),
}

/// Where a search ended.
pub struct Partial {
    pub velocity: Vec2,
    /// How many of the half-planes it is in, from the first.
    pub met: usize,
}

/// The velocity nearest to `preferred` that is in all of `planes`. If there is none, the one whose
/// worst violation is least, among those that are in the first `firm`. Zero must be in those.
/// `scratch` is at least as long as `planes`.
pub fn solve(
    planes: &[HalfPlane],
    firm: usize,
    preferred: Vec2,
    max_speed: f32,
    scratch: &mut [HalfPlane],
) -> Vec2 {
    match search(planes, Objective::NearestTo(preferred), max_speed) {
        Partial { velocity, met } if met == planes.len() => velocity,
        // Only rounding can break a firm one.
        Partial { met, .. } if met < firm => Vec2::ZERO,
        partial => least_unsafe(planes, firm, partial, max_speed, scratch),
    }
}

/// The same if some velocity is in them all, and quicker: by taking the worst broken next, most are
/// never added. `limited` is `preferred` cut to the top speed. `worst` gives the half-plane that a velocity breaks
/// most, if that is by more than some amount. `added` has room for them all.
#[inline(always)]
pub fn solve_if_safe(
    worst: impl Fn(Vec2, f32) -> Option<HalfPlane>,
    [preferred, limited]: [Vec2; 2],
    max_speed: f32,
    added: &mut [HalfPlane],
) -> Option<Vec2> {
    let mut velocity = limited;
    for count in 0..added.len() {
        let Some(plane) = worst(velocity, max_speed * ROUNDING) else { break };
        velocity =
            best_on_boundary(&plane, &added[..count], Objective::NearestTo(preferred), max_speed)?;
        added[count] = plane;
    }
    Some(velocity)
}

#[inline(always)]
pub fn search(planes: &[HalfPlane], objective: Objective, max_speed: f32) -> Partial {
    let mut velocity = match objective {
        Objective::NearestTo(preferred) => limit(preferred, max_speed),
        Objective::FurthestAlong(way) => way * max_speed,
    };
    for (met, plane) in planes.iter().enumerate() {
        if plane.violation(velocity) > 0.0 {
            match best_on_boundary(plane, &planes[..met], objective, max_speed) {
                Some(best) => velocity = best,
                None => return Partial { velocity, met },
            }
        }
    }
    Partial { velocity, met: planes.len() }
}

#[inline(always)]
pub fn best_on_boundary(
    plane: &HalfPlane,
    earlier: &[HalfPlane],
    objective: Objective,
    max_speed: f32,
) -> Option<Vec2> {
    let (foot, along) = (plane.normal * plane.offset, plane.normal.perp());
    let room = max_speed * max_speed - plane.offset * plane.offset;
    let (mut low, mut high, mut is_cut_off) = (-room.sqrt(), room.sqrt(), room < 0.0);
    for other in earlier {
        let (slope, violation) = (along.dot(other.normal), other.violation(foot));
        let crossing = violation / slope;
        low = if (slope > PARALLEL) & (crossing > low) { crossing } else { low };
        high = if (slope < -PARALLEL) & (crossing < high) { crossing } else { high };
        is_cut_off |= (slope.abs() <= PARALLEL) & (violation > 0.0);
    }
    let distance = match objective {
        Objective::NearestTo(preferred) => preferred.dot(along).max(low).min(high),
        Objective::FurthestAlong(way) if way.dot(along) > 0.0 => high,
        Objective::FurthestAlong(_) => low,
    };
    (!is_cut_off && low <= high).then(|| foot + along * distance)
}

/// The same method, with the violation as a third dimension. If the next half-plane is now the worst
/// broken, it goes as far into that one as it can while no earlier one is worse.
fn least_unsafe(
    planes: &[HalfPlane],
    firm: usize,
    Partial { mut velocity, met }: Partial,
    max_speed: f32,
    scratch: &mut [HalfPlane],
) -> Vec2 {
    scratch[..firm].copy_from_slice(&planes[..firm]);
    let mut worst = 0.0;
    for (index, plane) in planes.iter().enumerate().skip(met) {
        if plane.violation(velocity) <= worst {
            continue;
        }
        let mut len = firm;
        for other in &planes[firm..index] {
            let normal = other.normal - plane.normal;
            let scale = normal.length_recip();
            scratch[len] =
                HalfPlane { normal: normal * scale, offset: (other.offset - plane.offset) * scale };
            len += usize::from(scale < 1.0 / PARALLEL);
        }
        let found = search(&scratch[..len], Objective::FurthestAlong(plane.normal), max_speed);
        // The last velocity is in all of them, so only rounding can make the search fail.
        velocity = if found.met == len { found.velocity } else { velocity };
        worst = plane.violation(velocity);
    }
    velocity
}
