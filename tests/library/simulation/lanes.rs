//! The behaviours that a step works out eight agents at a time, against their scalar rules.

use steerlab::behaviours::Intent;
use steerlab::rand::RngExt;
use steerlab::simulation::{
    Avoid, Context, Desire, Explanation, Interpose, KindId, Pursue, Scale, Seek, Source, Traits,
    Vicsek, Wander,
};
use steerlab::world::{Solid, World};
use steerlab::{Agent, Behaviour, Blend, Edges, Kind, SimdLevel, Simulation, Space, Vec2, random};

use super::DT;

/// To a step this is a game's own behaviour, which it asks agent by agent.
#[derive(Clone, Debug)]
struct Scalar<B>(B);

impl<B: Behaviour> Behaviour for Scalar<B> {
    fn desire(&self, agent: &Agent, context: &Context) -> Option<Desire> {
        self.0.desire(agent, context)
    }

    fn traits(&self, scale: &Scale) -> Traits {
        self.0.traits(scale)
    }
}

/// Numbers from -1 to 1.
fn point(seed: u64, index: u32) -> Vec2 {
    Vec2::from(random::stream(seed, 0, index, 0).random::<[f32; 2]>()) * 2.0 - 1.0
}

/// Runs 300 agents under a blend, which may name a second kind that wanders.
fn positions(
    (edges, size, simd): (Edges, f32, SimdLevel),
    blend: impl Fn(KindId) -> Blend,
) -> Vec<[u32; 2]> {
    let mut sim = Simulation::new(Space::centred([size, size], edges).unwrap()).with_simd(simd);
    let [ours, others] = [(); 2].map(|()| sim.add_kind(Kind::new(0.3, 4.0)).unwrap());
    let ids =
        Vec::from_iter((0..300).map(|it| sim.spawn(ours, point(1, it) * size / 2.0).unwrap()));
    (0..5).for_each(|it| _ = sim.spawn(others, point(2, it) * size / 2.0).unwrap());
    sim.steer(others, Blend::from(Wander::default())).unwrap();
    sim.set_target(ours, [1.0, 2.0]).unwrap();
    sim.steer(ours, blend(others)).unwrap();
    (0..60).for_each(|_| drop(sim.step(DT).unwrap()));
    ids.iter().map(|&id| sim.agent(id).unwrap().position.to_array().map(f32::to_bits)).collect()
}

fn assert_same<B: Behaviour + Clone>(behaviour: impl Fn(KindId) -> B) {
    for simd in SimdLevel::available() {
        for (edges, size) in [(Edges::Wrap, 8.0), (Edges::Wrap, 60.0), (Edges::Bounce, 30.0)] {
            let setup = (edges, size, simd);
            let in_lanes = positions(setup, |other| Blend::from(behaviour(other)));
            let scalar = positions(setup, |other| Blend::from(Scalar(behaviour(other))));
            assert!(in_lanes == scalar, "{setup:?}");
        }
    }
}

#[test]
fn vicsek_has_the_bits_of_its_rule_across_seams_and_at_any_radius() {
    for radius in [0.0, 0.7, 3.0, f32::INFINITY] {
        assert_same(|_| Vicsek::default().radius(radius));
    }
}

#[test]
fn so_have_pursue_and_interpose_when_each_agent_has_another_to_watch() {
    assert_same(|other| Pursue::default().other(other));
    assert_same(|other| Interpose::default().other(other));
}

#[test]
fn no_agent_that_must_avoid_or_be_stopped_is_passed_over() {
    for seed in 0..12 {
        let solid = |index: u32| {
            let at = point(seed, 1000 + index) * 20.0;
            match index % 3 {
                0 if seed % 2 == 0 => Solid::wall(at, at + point(seed, 2000 + index) * 6.0),
                _ => Solid::obstacle(at, 0.2 + point(seed, 2000 + index).x.abs() * 2.0),
            }
        };
        let world =
            World::new(Space::centred([50.0, 50.0], Edges::Open).unwrap(), (0..30).map(solid))
                .unwrap();
        let mut sim = Simulation::new(world.clone());
        let kind = sim.add_kind(Kind::new(0.3, 6.0)).unwrap();
        (0..200).for_each(|it| _ = sim.spawn(kind, point(seed, it) * 22.0).unwrap());
        let goal = point(seed, 3000) * 20.0;
        sim.set_target(kind, goal).unwrap();
        sim.steer(kind, Blend::new().with(Seek::default(), 1.0).with(Avoid::default(), 1.0))
            .unwrap();
        let mut corrections = 0;
        for _ in 0..40 {
            (0..4).for_each(|_| drop(sim.step(DT).unwrap()));
            corrections += assert_avoids_by_the_rule(&mut sim, &world, goal);
        }
        assert!(corrections > 500, "{corrections}");
    }
}

/// Returns how many agents had a correction.
fn assert_avoids_by_the_rule(sim: &mut Simulation, world: &World, goal: Vec2) -> usize {
    let explanations = sim.explain_all(DT).unwrap();
    let context = sim.plan(explanations[0].id.kind()).unwrap().context;
    let rule = Avoid::default().rule(&context);
    let is_corrected = |why: &&Explanation| {
        let of = |name| why.steers.iter().find(|it| it.source == Source::Behaviour(name));
        let (agent, seek) = (&why.before, of("seek").unwrap());
        let intent = Intent {
            steer: seek.got,
            velocity: agent.velocity + seek.unlimited,
            distance: (goal - agent.position).length(),
        };
        let expected = rule.correction(agent, &intent, world, &context.motor, DT);
        let found = of("avoid").map_or(Vec2::ZERO, |it| it.got);
        assert_eq!(found, expected.map_or(Vec2::ZERO, |it| it - seek.got), "{why:?}");
        let moved = why.after.position;
        assert!(world.touches(agent.position, 0.3) || world.within(moved, 0.3).next().is_none());
        expected.is_some()
    };
    explanations.iter().filter(is_corrected).count()
}
