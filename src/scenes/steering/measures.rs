//! Numbers that sum up the vehicles.

use glam::{DVec2, Vec2};
use rayon::prelude::*;
use steerlab::{Flock, Space};

use crate::scenes::Measure;

pub const NAMES: &[&str] = &["mean_speed", "polarisation", "nearest_neighbour", "sampled"];
/// Runs of the k-d tree that are this short are searched one by one.
const LEAF: usize = 16;
/// Points to a job. It is fixed, so that the order of summation is too.
const JOB: usize = 4096;

/// With no vehicles, every measure is 0.
pub fn measures(flock: &Flock) -> Vec<Measure> {
    let (vehicles, count) = (flock.agents(), flock.len().max(1) as f64);
    let velocities = || vehicles.iter().map(|vehicle| vehicle.velocity.as_dvec2());
    let speeds = velocities().fold(0.0, |sum, velocity| sum + velocity.length());
    let directions: DVec2 = velocities().map(DVec2::normalize_or_zero).sum();
    let positions = vehicles.iter().map(|vehicle| vehicle.position).collect();
    vec![
        Measure::Real(speeds / count),
        Measure::Real(directions.length() / count),
        Measure::Real(mean_distance(positions, &flock.config().space)),
        Measure::Real(flock.sampled() as f64 / count),
    ]
}

/// The mean distance from a point to the nearest other one, or 0 if there is no other.
///
/// There is no radius here, and points may be a world apart or all in one heap, so this uses a k-d
/// tree and not the flock's grid.
fn mean_distance(mut points: Vec<Vec2>, space: &Space) -> f64 {
    if points.len() < 2 {
        return 0.0;
    }
    arrange(&mut points, 0);
    let sums: Vec<f64> = (0..points.len())
        .into_par_iter()
        .fold_chunks(JOB, || 0.0, |sum, index| sum + f64::from(distance(&points, index, space)))
        .collect();
    sums.iter().sum::<f64>() / points.len() as f64
}

/// Makes the slice a tree in place: the middle point splits it on `axis`, and so on down.
fn arrange(points: &mut [Vec2], axis: usize) {
    if points.len() > LEAF {
        let (below, _, above) =
            points.select_nth_unstable_by(points.len() / 2, |a, b| a[axis].total_cmp(&b[axis]));
        rayon::join(|| arrange(below, 1 - axis), || arrange(above, 1 - axis));
    }
}

fn distance(tree: &[Vec2], index: usize, space: &Space) -> f32 {
    let point = tree[index];
    let mut search = Search { tree, from: point, skip: index, best_squared: f32::INFINITY };
    search.visit(0..tree.len(), 0);
    if space.wraps() {
        let to_seam = space.size() * 0.5 - point.abs();
        for across in [Vec2::X, Vec2::Y, Vec2::ONE] {
            if (to_seam * across).length_squared() < search.best_squared {
                search.from = point - space.size().copysign(point) * across;
                search.visit(0..tree.len(), 0);
            }
        }
    }
    search.best_squared.sqrt()
}

struct Search<'a> {
    tree: &'a [Vec2],
    from: Vec2,
    skip: usize,
    best_squared: f32,
}

impl Search<'_> {
    fn visit(&mut self, run: std::ops::Range<usize>, axis: usize) {
        if run.len() <= LEAF {
            return run.for_each(|index| self.consider(index));
        }
        let middle = run.start + run.len() / 2;
        let (below, above) = (run.start..middle, middle + 1..run.end);
        let to_split = self.tree[middle][axis] - self.from[axis];
        let (near, far) = if to_split > 0.0 { (below, above) } else { (above, below) };
        self.consider(middle);
        self.visit(near, 1 - axis);
        if to_split * to_split < self.best_squared {
            self.visit(far, 1 - axis);
        }
    }

    fn consider(&mut self, index: usize) {
        if index != self.skip {
            self.best_squared = self.best_squared.min(self.from.distance_squared(self.tree[index]));
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;
    use steerlab::Edges;

    use super::*;
    use crate::random::{Purpose, stream};

    #[test]
    fn agrees_with_trying_every_pair() {
        for (count, wraps) in [2, 3, 17, 40, 500].into_iter().flat_map(|n| [(n, false), (n, true)])
        {
            let edges = if wraps { Edges::Wrap } else { Edges::Open };
            let space = Space::centred(Vec2::new(100.0, 60.0), edges).unwrap();
            let mut random = stream(1, Purpose::Placement, count, 0);
            // Whole numbers, so that some points coincide and many share a splitting line.
            let points: Vec<Vec2> = (0..count)
                .map(|_| (Vec2::from(random.random::<[f32; 2]>()) - 0.5) * space.size())
                .map(Vec2::round)
                .collect();
            let nearest = |(i, &a): (usize, &Vec2)| {
                let others = points.iter().enumerate().filter(|&(j, _)| j != i);
                others
                    .map(|(_, &b)| f64::from(space.offset(a, b).length()))
                    .fold(f64::MAX, f64::min)
            };
            let expected = points.iter().enumerate().map(nearest).sum::<f64>() / f64::from(count);
            let found = mean_distance(points, &space);
            assert!((found - expected).abs() < 1e-9, "{count} {wraps}: {found} {expected}");
        }
    }
}
