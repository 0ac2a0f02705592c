//! The flock behind the game, in a space that wraps.
//!
//! Its unit of time is one tick, and its origin is the middle of the arena, with y up.

use glam::Vec2;
use rand::RngExt;
use steerlab::behaviours::FlockRules;
use steerlab::{Agent, Edges, Flock, FlockConfig, Motor, SimdLevel, Space};

use super::arena;
use super::params::Params;
use crate::model::random::{Purpose, direction, stream};
use crate::scenes::Setup;

pub const WIDTH: f32 = 10.0;
/// Without a limit, many orbs with a wide radius would slow the game down.
const MAX_CANDIDATES: u32 = 500;
const IN_RANGE: &str = "the parameters' ranges are within the library's";

pub fn scatter(params: &Params, setup: &Setup) -> Flock {
    let config = config(params, setup.simd);
    let orb = |id| {
        let mut random = stream(setup.seed, Purpose::Placement, id, 0);
        let position = (Vec2::from(random.random::<[f32; 2]>()) - 0.5) * config.space.size();
        Agent::new(id, position, direction(&mut random) * params.orb_max_speed)
    };
    Flock::from_fn(config, params.orb_count, orb).expect(IN_RANGE)
}

pub fn configure(orbs: &mut Flock, params: &Params) {
    orbs.set_config(config(params, orbs.config().simd)).expect(IN_RANGE);
}

pub fn step(orbs: &mut Flock, params: &Params, tick: u64) {
    configure(orbs, params);
    orbs.step_batches(1.0, tick, |batch| _ = batch.advance()).expect(IN_RANGE);
}

fn config(params: &Params, simd: SimdLevel) -> FlockConfig {
    let rules = FlockRules {
        radius: params.orb_radius,
        separation_radius: params.orb_separation_radius,
        separation: params.orb_separation,
        alignment: 1.0,
        cohesion: 1.0,
        ..FlockRules::default()
    };
    let motor = Motor {
        min_speed: params.orb_min_speed,
        max_speed: params.orb_max_speed,
        max_force: params.orb_max_force,
    };
    // An orb wraps once it is wholly out of sight.
    let space = Space::centred(arena::SIZE + WIDTH, Edges::Wrap).expect(IN_RANGE);
    FlockConfig { space, motor, rules: Some(rules), max_candidates: MAX_CANDIDATES, simd }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn they_gather_and_line_up_within_their_speeds_and_their_space() {
        let params = Params::default();
        let mut orbs = scatter(&params, &Setup { seed: 1, ..Setup::default() });
        let space = orbs.config().space;
        // How many have a neighbour that flies the same way.
        let flocking = |orbs: &Flock| {
            let mates = |a: &Agent, b: &Agent| {
                let near = space.offset(a.position, b.position).length() < params.orb_radius;
                a.id != b.id && near && a.heading.dot(b.heading) > 0.9
            };
            orbs.agents().iter().filter(|a| orbs.agents().iter().any(|b| mates(a, b))).count()
        };
        assert!(orbs.len() == 100 && flocking(&orbs) < 15);
        for tick in 0..1000 {
            step(&mut orbs, &params, tick);
            for orb in orbs.agents().iter() {
                assert!((1.999..=3.001).contains(&orb.velocity.length()));
                assert!(space.area().contains(orb.position));
            }
        }
        assert!(flocking(&orbs) > 75, "{}", flocking(&orbs));
    }
}
