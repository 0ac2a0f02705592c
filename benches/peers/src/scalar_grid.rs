//! The flock without SIMD, on a cell-sorted grid, with rayon over the boids. There are two.

use glam::Vec2;
use rayon::prelude::*;

use crate::cells::Cells;
use crate::swarm::{Boid, Peer, RADIUS, SEPARATION_RADIUS, Seen, World, flag};

/// The usual fast one: square cells, and one loop with no branches.
pub type Plain = Grid<1>;
/// The fastest that we could make. It borrows steerlab's narrow cells, and picks the neighbours
/// out of the candidates before it does any arithmetic on them.
pub type Tuned = Grid<8>;

/// The tuned grid's room for one boid's neighbours. The first ticks need about 50.
const ROOM: usize = 256;

pub struct Grid<const FINE: usize> {
    world: World,
    boids: Vec<Boid>,
    cells: Cells<FINE>,
}

impl<const FINE: usize> Grid<FINE> {
    pub fn new(boids: &[Boid]) -> Self {
        let world = World::holding(boids.len());
        Self { world, boids: boids.to_vec(), cells: Cells::new(boids, world) }
    }
}

impl<const FINE: usize> Peer for Grid<FINE> {
    fn step(&mut self) {
        let Self { world, boids, cells } = self;
        cells.sort(boids);
        boids.par_chunks_mut(JOB).zip(cells.sorted.par_chunks(JOB)).for_each(|(new, old)| {
            // Two loops, so that the roots and quotients of several boids can overlap.
            let mut seen = [Seen::default(); JOB];
            look(cells, old, &mut seen);
            for ((new, &old), seen) in new.iter_mut().zip(old).zip(seen) {
                *new = world.advance(old, seen);
            }
        });
    }

    fn boids(&self) -> Vec<Boid> {
        self.boids.clone()
    }

    fn survey(&mut self) -> Vec<(Boid, Seen)> {
        self.cells.sort(&self.boids);
        let mut seen = vec![Seen::default(); self.boids.len()];
        look(&self.cells, &self.cells.sorted, &mut seen);
        self.cells.sorted.iter().copied().zip(seen).collect()
    }
}

const JOB: usize = 256;

fn look<const FINE: usize>(cells: &Cells<FINE>, boids: &[Boid], seen: &mut [Seen]) {
    let mut picked = [[Vec2::ZERO; 2]; ROOM];
    for (boid, seen) in boids.iter().zip(seen) {
        *seen =
            if FINE == 1 { one_pass(cells, boid) } else { two_passes(cells, boid, &mut picked) };
    }
}

#[inline]
fn one_pass<const FINE: usize>(cells: &Cells<FINE>, boid: &Boid) -> Seen {
    let mut seen = Seen::default();
    cells.around(boid.position, |others, from| {
        for other in others {
            let offset = other.position - from;
            let squared = offset.length_squared();
            let near = flag(squared < RADIUS * RADIUS);
            let close = flag(squared < SEPARATION_RADIUS * SEPARATION_RADIUS);
            seen.away -= offset * (close / (squared + 1e-20));
            seen.velocities += other.velocity * near;
            seen.offsets += offset * near;
        }
    });
    // It has counted itself, which adds nothing to the other two sums.
    seen.velocities -= boid.velocity;
    seen
}

#[inline]
fn two_passes<const FINE: usize>(
    cells: &Cells<FINE>,
    boid: &Boid,
    picked: &mut [[Vec2; 2]; ROOM],
) -> Seen {
    let mut count = 0;
    cells.around(boid.position, |others, from| {
        for other in others {
            let offset = other.position - from;
            // Always written, and kept only by counting it, so there is no branch to guess.
            picked[count % ROOM] = [offset, other.velocity];
            count += usize::from(offset.length_squared() < RADIUS * RADIUS);
        }
    });
    assert!(count < ROOM, "a boid has more neighbours than the tuned grid has room for");
    let mut seen = Seen::default();
    picked[..count].iter().for_each(|&[offset, velocity]| seen.add(offset, velocity));
    seen.velocities -= boid.velocity;
    seen
}
