//! What an agent senses, against trying every solid and every other agent.

use proptest::prelude::*;
use steerlab::glam::DVec2;
use steerlab::rand::RngExt;
use steerlab::rules::Rules;
use steerlab::senses::{Hearing, Sight};
use steerlab::simulation::{Cue, Shape};
use steerlab::world::{Polygon, Solid, World};
use steerlab::{Agent, Edges, Kind, Simulation, Space, Vec2, random};

use super::{DT, Yard};
use crate::seeded::seeded;

/// A case that is nearer than this to going either way may go either way.
const DOUBT: f64 = 0.002;

fn gap(point: DVec2, [from, to]: [DVec2; 2]) -> f64 {
    let share =
        ((point - from).dot(to - from) / (to - from).length_squared().max(1e-30)).clamp(0.0, 1.0);
    point.distance(from.lerp(to, share))
}

/// How far the line stays from the solid. It is negative if it plainly goes through.
fn clearance(line @ [a, b]: [DVec2; 2], solid: &Solid) -> f64 {
    let wall @ [c, d] = [solid.from, solid.to].map(|it| it.as_dvec2());
    let parts = |[a, b]: [DVec2; 2], c: DVec2, d: DVec2| {
        (b - a).perp_dot(c - a) * (b - a).perp_dot(d - a) < 0.0
    };
    let nearest = [gap(a, wall), gap(b, wall), gap(c, line), gap(d, line)]
        .into_iter()
        .fold(f64::MAX, f64::min);
    if parts(line, c, d) && parts(wall, a, b) { -1.0 } else { nearest - f64::from(solid.radius) }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_guard_sees_the_nearest_in_its_cone_and_none_through_a_solid(seed: u64, angle in 5.0_f32..420.0, range in 2.0_f32..19.0, wraps: bool) {
        let (mut random, angle) = (random::stream(seed, 100, 0, 0), angle.min(360.0));
        let mut point = || (Vec2::from(random.random::<[f32; 2]>()) - 0.5) * 39.0;
        let space = Space::centred([40.0, 40.0], if wraps { Edges::Wrap } else { Edges::Bounce }).unwrap();
        let mut solids = Vec::from_iter((0..8).map(|_| point()).map(|it| Solid::obstacle(it, 1.2)));
        solids.extend((0..14).map(|_| (point(), point())).map(|(at, way)| Solid::wall(at, space.area().clamp(at + way * 0.3))));
        let corners = [(); 3].map(|()| point() * 0.4);
        let mut sim = Simulation::new(World::with_polygons(space, solids.clone(), Polygon::new(corners)).unwrap());
        solids.extend([0, 1, 2].map(|it| Solid::wall(corners[it], corners[(it + 1) % 3])));
        let guards = sim.add_kind(Kind::new(0.3, 4.0).sight_range(range).sight_angle(angle)).unwrap();
        let thieves = sim.add_kind(Kind::new(0.3, 4.0)).unwrap();
        for kind in [guards, thieves] {
            sim.scatter(kind, 25, Default::default()).unwrap();
            let rules = Rules::tree("parallel\n wander\n succeed\n  if sees thief").unwrap();
            sim.set_rules(kind, &rules, &[("thief", thieves)]).unwrap();
        }
        for _ in 0..12 {
            (0..9).for_each(|_| drop(sim.step(DT).unwrap()));
            let before = sim.clone();
            sim.step(DT).unwrap();
            for (id, guard) in before.agents_of(guards) {
                // For each thief: its distance, and by how much it is in sight.
                let judged = Vec::from_iter(before.agents_of(thieves).map(|(_, thief)| {
                    let (eye, offset) = (guard.position.as_dvec2(), space.offset(guard.position, thief.position).as_dvec2());
                    let laps = (0..if wraps { 9 } else { 1 }).map(|it| DVec2::new([0.0, 40.0, -40.0][it % 3], [0.0, 40.0, -40.0][it / 3]));
                    let clear = laps.flat_map(|lap| solids.iter().map(move |it| clearance([eye + lap, eye + lap + offset], it)));
                    let aside = guard.heading.as_dvec2().angle_to(offset).abs();
                    let in_cone = if angle == 360.0 { 1.0 } else { f64::from(angle).to_radians() / 2.0 - aside };
                    (thief.position, offset.length(), clear.fold(in_cone.min(f64::from(range) - offset.length()), f64::min))
                }));
                let seen = sim.thinking(id).unwrap().memories().find(|it| it.2 == 0.0).map(|it| it.1.mover.position);
                let seen = seen.map(|at| *judged.iter().find(|it| it.0 == at).unwrap());
                prop_assert!(seen.is_none_or(|it| it.2 > -DOUBT), "{:?} sees {:?}", guard, seen);
                let missed = judged.iter().find(|it| it.2 > DOUBT && seen.is_none_or(|seen| it.1 < seen.1 - DOUBT));
                prop_assert!(missed.is_none(), "{:?} misses {:?}", guard, missed);
            }
        }
    }
}

fn world(solids: &[Solid], polygons: &[[[f32; 2]; 4]]) -> World {
    let polygons = polygons.iter().map(|&it| Polygon::new(it).unwrap());
    World::with_polygons(
        Space::centred([100.0, 100.0], Edges::Bounce).unwrap(),
        solids.iter().copied(),
        polygons,
    )
    .unwrap()
}

#[test]
fn no_line_of_sight_slips_through_a_joint_or_between_two_corners() {
    let (eye, sight) = (Agent::new(0, Vec2::ZERO, Vec2::X), Sight { range: 50.0, angle: 360.0 });
    let joined = [1.0, -1.0].map(|y| Solid::wall(Vec2::new(4.0, 0.0), Vec2::new(4.0, y)));
    assert!(!sight.sees(&eye, Vec2::X * 8.0, &world(&joined, &[])));
    let square = |x: f32, y: f32| [[x, y], [x + 2.0, y], [x + 2.0, y + 2.0], [x, y + 2.0]];
    assert!(!sight.sees(
        &eye,
        Vec2::splat(9.0),
        &world(&[], &[square(2.0, 4.0), square(4.0, 2.0)])
    ));
    assert!(!sight.sees(&eye, Vec2::splat(9.0), &world(&[], &[square(2.0, 2.0)])));
}

#[test]
fn an_outline_of_sight_has_just_the_points_that_are_seen() {
    let solids = [
        Solid::obstacle(Vec2::new(9.0, 4.0), 1.5),
        Solid::wall(Vec2::new(5.0, -1.0), Vec2::new(7.0, -4.0)),
    ];
    let (world, eye) = (world(&solids, &[]), Agent::new(0, Vec2::ZERO, Vec2::X));
    let sight = Sight { range: 20.0, angle: 120.0 };
    let outline =
        Polygon::new([Vec2::ZERO].into_iter().chain(sight.outline(&eye, &world))).unwrap();
    let points = Vec::from_iter(
        (0..10_000).map(|it| Vec2::new((it % 100) as f32, (it / 100) as f32) * 0.4 - 19.9),
    );
    let seen = points.iter().filter(|&&it| sight.sees(&eye, it, &world)).count();
    let wrong =
        points.iter().filter(|&&it| sight.sees(&eye, it, &world) != outline.contains(it)).count();
    assert!(seen > 1500 && wrong * 100 < seen, "{wrong} of {seen}");
}

#[test]
fn each_solid_halves_the_range_of_hearing() {
    let (wall, rock) = (
        Solid::wall(Vec2::new(2.0, -5.0), Vec2::new(2.0, 5.0)),
        Solid::obstacle(Vec2::X * 4.0, 0.5),
    );
    let house = [[6.0, -1.0], [8.0, -1.0], [8.0, 1.0], [6.0, 1.0]];
    for (world, least) in [
        (world(&[], &[]), 10.0),
        (world(&[wall], &[]), 20.0),
        (world(&[], &[house]), 20.0),
        (world(&[wall, rock], &[house]), 80.0),
    ] {
        let hears =
            |range, loudness| Hearing { range }.hears(Vec2::ZERO, Vec2::X * 10.0, loudness, &world);
        assert!(
            hears(least * 1.01, 1.0) && !hears(least * 0.99, 1.0) && !hears(least * 1.9, 0.5),
            "{least}"
        );
    }
}

#[test]
fn a_guard_hears_only_one_that_moves_and_remembers_where_and_when() {
    let mut yard = Yard::new([-2.0, 0.0]);
    yard.sim.add_shape(Shape::wall([-1.0, -9.0], [-1.0, 9.0])).unwrap();
    yard.give_tree(yard.guard, "selector\n Alert: while hears thief\n  wait\n Calm: wait");
    assert!(yard.run(1.0).is_empty());
    yard.give_tree(yard.thief, "navigate -2, 15");
    assert_eq!(yard.run(3.0), ["Calm to Alert", "Alert to Calm"]);
    let thinking = yard.sim.thinking(yard.guard).unwrap();
    let [(cue, memory, seconds)] = Vec::from_iter(thinking.memories())[..] else { panic!() };
    // Half of 15 radii.
    assert!(
        (memory.mover.position.length() - 3.0).abs() < 0.06 && (2.0..2.4).contains(&seconds),
        "{memory:?} {seconds}"
    );
    assert_eq!(cue, Cue::Heard(yard.thief.kind()));
}
