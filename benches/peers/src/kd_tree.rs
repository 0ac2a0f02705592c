//! The flock on kiddo's k-d tree, built afresh and in parallel on every tick, with rayon over the
//! boids. They are kept in the order of the tree's leaves, which suits the cache.

use kiddo::{ImmutableKdTree, SquaredEuclidean};
use rayon::prelude::*;

use crate::swarm::{Boid, Peer, RADIUS, Seen, World};

pub struct KdTree {
    world: World,
    boids: Vec<Boid>,
}

impl KdTree {
    pub fn new(boids: &[Boid]) -> Self {
        Self { world: World::holding(boids.len()), boids: boids.to_vec() }
    }

    fn each<T: Send>(&self, result: impl Fn(Boid, Seen) -> T + Sync) -> Vec<T> {
        let mut everybody = self.boids.clone();
        self.boids.iter().for_each(|&boid| self.world.ghosts(boid, |ghost| everybody.push(ghost)));
        let points: Vec<[f32; 2]> = everybody.par_iter().map(|boid| boid.position.into()).collect();
        let tree = ImmutableKdTree::<f32, 2>::new_from_slice_parallel(&points)
            .expect("this kind of tree takes any points");

        let indices = tree.iter().map(|(index, _)| index as usize);
        let order: Vec<usize> = indices.filter(|&index| index < self.boids.len()).collect();
        let one = |index: usize| {
            let (boid, mut seen) = (everybody[index], Seen::default());
            let near = tree.query(&points[index]).within::<SquaredEuclidean<f32>>(RADIUS * RADIUS);
            near.unsorted().visit(|found| {
                let other = &everybody[found.item as usize];
                if other.id != boid.id {
                    seen.add(other.position - boid.position, other.velocity);
                }
            });
            result(boid, seen)
        };
        order.into_par_iter().with_min_len(256).map(one).collect()
    }
}

impl Peer for KdTree {
    fn step(&mut self) {
        self.boids = self.each(|boid, seen| self.world.advance(boid, seen));
    }

    fn boids(&self) -> Vec<Boid> {
        self.boids.clone()
    }

    fn survey(&mut self) -> Vec<(Boid, Seen)> {
        self.each(|boid, seen| (boid, seen))
    }
}
