//! The flock as a careful programmer would write it without SIMD: a cell-sorted grid of squares one
//! radius wide, an inner loop with no branches, and rayon over the agents. Its rules are compile-time
//! constants, which the product's are not.

use glam::Vec2;
use rayon::prelude::*;

const RADIUS: f32 = 50.0;
const SEPARATION_RADIUS: f32 = 25.0;
const MAX_SPEED: f32 = 300.0;
const TICK: f32 = 1.0 / 60.0;
const MAX_CHANGE: f32 = 300.0 * TICK;

#[derive(Clone, Copy, Default)]
pub struct Boid {
    pub id: u32,
    pub position: Vec2,
    pub velocity: Vec2,
}

pub struct Baseline {
    pub boids: Vec<Boid>,
    sorted: Vec<Boid>,
    keys: Vec<u32>,
    starts: Vec<u32>,
    side: f32,
    cells: usize,
}

impl Baseline {
    /// The world is the `swarm` preset's: it wraps, and gives each boid 20 neighbours.
    pub fn new(boids: Vec<Boid>) -> Self {
        let side = RADIUS * (boids.len() as f32 * std::f32::consts::PI / 20.0).sqrt();
        let cells = (side / RADIUS) as usize;
        Self {
            sorted: boids.clone(),
            keys: Vec::new(),
            starts: vec![0; cells * cells + 1],
            boids,
            side,
            cells,
        }
    }

    pub fn step(&mut self) {
        self.sort();
        let mut next = std::mem::take(&mut self.boids);
        (0..next.len())
            .into_par_iter()
            .with_min_len(256)
            .map(|slot| self.advance(slot))
            .collect_into_vec(&mut next);
        self.boids = next;
    }

    fn cell(&self, coordinate: f32) -> usize {
        (((coordinate / self.side + 0.5) * self.cells as f32) as usize).min(self.cells - 1)
    }

    fn sort(&mut self) {
        let mut keys = std::mem::take(&mut self.keys);
        let key = |boid: &Boid| {
            (self.cell(boid.position.y) * self.cells + self.cell(boid.position.x)) as u32
        };
        self.boids.par_iter().with_min_len(4096).map(key).collect_into_vec(&mut keys);
        self.starts.fill(0);
        keys.iter().for_each(|&key| self.starts[key as usize] += 1);
        for cell in 1..self.starts.len() {
            self.starts[cell] += self.starts[cell - 1];
        }
        for (boid, &key) in self.boids.iter().zip(&keys).rev() {
            self.starts[key as usize] -= 1;
            self.sorted[self.starts[key as usize] as usize] = *boid;
        }
        self.keys = keys;
    }

    /// A cell's number brought round the seam, and how far that moves the boids in it.
    fn wrap(&self, cell: isize) -> (usize, f32) {
        match cell {
            -1 => (self.cells - 1, -self.side),
            _ if cell as usize == self.cells => (0, self.side),
            _ => (cell as usize, 0.0),
        }
    }

    fn advance(&self, slot: usize) -> Boid {
        let me = self.sorted[slot];
        let (mut away, mut velocities, mut offsets) = (Vec2::ZERO, Vec2::ZERO, Vec2::ZERO);
        let mut visit = |first: usize, last: usize, shift: Vec2| {
            let from = me.position - shift;
            for other in &self.sorted[self.starts[first] as usize..self.starts[last + 1] as usize] {
                let offset = other.position - from;
                let squared = offset.length_squared();
                let near = f32::from((squared < RADIUS * RADIUS) & (squared > 0.0));
                let close = f32::from(squared < SEPARATION_RADIUS * SEPARATION_RADIUS);
                away -= offset * (close / (squared + 1e-20));
                velocities += other.velocity * near;
                offsets += offset * near;
            }
        };
        let (column, row) = (self.cell(me.position.x), self.cell(me.position.y) as isize);
        for (row, shift_y) in [row - 1, row, row + 1].map(|row| self.wrap(row)) {
            let base = row * self.cells;
            // The three cells of a row are one run of memory, but for any across the seam.
            visit(
                base + column.saturating_sub(1),
                base + (column + 1).min(self.cells - 1),
                Vec2::new(0.0, shift_y),
            );
            if column == 0 || column == self.cells - 1 {
                let (across, shift_x) =
                    self.wrap(if column == 0 { -1 } else { self.cells as isize });
                visit(base + across, base + across, Vec2::new(shift_x, shift_y));
            }
        }

        let steer = |sum: Vec2| {
            let along = |direction: Vec2| {
                (direction * MAX_SPEED - me.velocity).clamp_length_max(MAX_CHANGE)
            };
            sum.try_normalize().map_or(Vec2::ZERO, along)
        };
        let velocity = (me.velocity + steer(away) * 1.5 + steer(velocities) + steer(offsets))
            .clamp_length_max(MAX_SPEED);
        let bring_in =
            |x: f32| if x.abs() > self.side * 0.5 { x - self.side.copysign(x) } else { x };
        Boid { id: me.id, position: (me.position + velocity * TICK).map(bring_in), velocity }
    }
}
