//! The flock behind the game: the steering scene's, on a space that wraps.
//!
//! Its unit of time is one tick, and its origin is the middle of the arena, with y up.

use std::f32::consts::TAU;

use glam::Vec2;
use rand::RngExt;

use super::arena;
use super::params::Params;
use crate::ai::flock::{Flock, Population, Rules, SimdLevel, advance_all};
use crate::ai::random::{Purpose, stream};
use crate::ai::vector::direction;
use crate::ai::{Agent, Motor, SAME_POINT, Space};

pub const WIDTH: f32 = 10.0;
/// Or a backdrop of many orbs with a wide radius would slow the game to a crawl.
const MOST_CANDIDATES: u32 = 500;
/// They wrap once they are wholly out of sight.
const SPACE: Space =
    Space { size: Vec2::new(arena::SIZE.x + WIDTH, arena::SIZE.y + WIDTH), wraps: true };

pub fn scatter(params: &Params, seed: u64) -> Population {
    let orb = |id| {
        let mut random = stream(seed, Purpose::Placement, id, 0);
        let position = (Vec2::from(random.random::<[f32; 2]>()) - 0.5) * SPACE.size;
        Agent::new(id, position, direction(random.random::<f32>() * TAU) * params.orb_max_speed)
    };
    Population::new((0..params.orb_count).map(orb).collect())
}

pub fn step(orbs: &mut Population, params: &Params, simd: SimdLevel, tick: u64) {
    let rules = Rules {
        radius: params.orb_radius,
        separation_radius: params.orb_separation_radius,
        same_point: SAME_POINT,
        separation: params.orb_separation,
        alignment: 1.0,
        cohesion: 1.0,
        max_candidates: MOST_CANDIDATES,
    };
    let motor = Motor {
        min_speed: params.orb_min_speed,
        max_speed: params.orb_max_speed,
        max_force: params.orb_max_force,
        tick_seconds: 1.0,
    };
    orbs.update(Some(Flock { rules, motor, space: SPACE, simd }), tick, |old, steers, new| {
        if !advance_all(&motor, simd, old, steers, new, &SPACE.area()) {
            new.iter_mut().for_each(|orb| orb.position = SPACE.bring_in(orb.position));
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn they_gather_and_line_up_within_their_speeds_and_their_space() {
        let params = Params::default();
        let mut orbs = scatter(&params, 1);
        // How many have a neighbour that flies the same way.
        let flocking = |orbs: &Population| {
            let mates = |a: &Agent, b: &Agent| {
                let near = SPACE.offset(a.position, b.position).length() < params.orb_radius;
                a.id != b.id && near && a.heading.dot(b.heading) > 0.9
            };
            orbs.iter().filter(|a| orbs.iter().any(|b| mates(a, b))).count()
        };
        assert!(orbs.len() == 100 && flocking(&orbs) < 15);
        for tick in 0..1000 {
            step(&mut orbs, &params, SimdLevel::default(), tick);
            for orb in orbs.iter() {
                assert!((1.999..=3.001).contains(&orb.velocity.length()));
                assert!(SPACE.area().contains(orb.position));
            }
        }
        assert!(flocking(&orbs) > 75, "{}", flocking(&orbs));
    }
}
