//! Doors, lanes, queues and where a squad rests.

use steerlab::simulation::{Event, Reason, Shape, State};
use steerlab::{Edges, Simulation, Space};

use super::watch::{Watch, count, seconds};
use super::{block, furthest, position, soldier, squad, tank, walled};

#[test]
fn two_crowds_take_turns_at_a_door_or_in_a_lane_of_any_width() {
    for (half_thickness, width, most) in [(1.0, 2.0, 45.0), (1.0, 1.0, 80.0), (10.0, 1.2, 80.0)] {
        let (mut sim, mut watch) =
            (walled(half_thickness, &[[-width / 2.0, width / 2.0]]), Watch::default());
        let kind = sim.add_kind(soldier()).unwrap();
        let [west, east] = [-16.0, 16.0].map(|it| squad(&mut sim, kind, it, 60));
        sim.send(&west, [30.0, 0.0]).and(sim.send(&east, [-30.0, 0.0])).unwrap();
        let time = watch.until_rest(&mut sim, most);
        println!("120 both ways through {width} m by {} m: {time} s", half_thickness * 2.0);
        assert!(time < most && watch.is_clean() && count(&sim, State::Arrived) == 120);
        assert!(furthest(&sim, &west, [30.0, 0.0]).max(furthest(&sim, &east, [-30.0, 0.0])) < 7.0);
    }
}

#[test]
fn one_gets_its_turn_against_a_stream_that_never_ends() {
    let mut sim = walled(4.0, &[[-0.6, 0.6]]);
    let kind = sim.add_kind(soldier()).unwrap();
    let (lone, mut watch) = (sim.spawn(kind, [25.0, 0.0]).unwrap(), Watch::default());
    sim.send(lone, [-35.0, 20.0]).unwrap();
    while sim.state(lone) != Some(State::Arrived) {
        if sim.step_count().is_multiple_of(25) && sim.within([-8.0, 0.0], 1.0).count() == 0 {
            let next = sim.spawn(kind, [-8.0, 0.0]).unwrap();
            sim.send(next, [9.0, 0.0]).unwrap();
        }
        let through =
            Vec::from_iter(sim.within([9.0, 0.0], 2.0).map(|it| it.0).filter(|&it| it != lone));
        through.into_iter().for_each(|it| _ = sim.remove(it));
        watch.step(&mut sim);
        assert!(seconds(&sim) < 70.0);
    }
    assert!(watch.events.iter().any(|it| it.1 == Event::Waiting(lone)) && watch.is_clean());
}

#[test]
fn a_crowd_takes_the_longer_way_where_that_is_quicker_and_none_dithers() {
    let run = |gaps: &[[f32; 2]], count| {
        let (mut sim, mut watch) = (walled(1.0, gaps), Watch::default());
        let kind = sim.add_kind(soldier()).unwrap();
        let all = squad(&mut sim, kind, -6.0, count);
        sim.send(&all, [25.0, 0.0]).unwrap();
        // For each, whether each of its routes in turn has led through the gate.
        let mut ways = vec![Vec::new(); all.len()];
        while super::watch::count(&sim, State::Arrived) < all.len() {
            watch.step(&mut sim);
            for (&id, ways) in all.iter().zip(&mut ways).filter(|it| position(&sim, *it.0).x < -1.0)
            {
                let route = sim.progress(id).unwrap().route;
                let points = [&[position(&sim, id)], &route[..]].concat();
                let crossing = points.array_windows().find(|[a, b]| a.x < 0.0 && b.x >= 0.0);
                ways.extend(crossing.map(|[a, b]| a.lerp(*b, a.x / (a.x - b.x)).y > 10.0));
                ways.dedup();
            }
            assert!(seconds(&sim) < 150.0);
        }
        let by_gate = ways.iter().filter(|it| it.last() == Some(&true)).count();
        (seconds(&sim), by_gate, ways.iter().map(|it| it.len() - 1).max().unwrap())
    };
    let [door, gate] = [[-0.6, 0.6], [20.0, 30.0]];
    let ((alone, ..), (both, by_gate, changes)) = (run(&[door], 300), run(&[door, gate], 300));
    println!(
        "300 by a door: {alone} s. With a gate 20 m off: {both} s, {by_gate} by that, {changes} changes at most"
    );
    assert!(both < alone * 0.5 && (100..290).contains(&by_gate) && changes <= 2);
    assert_eq!(run(&[door, gate], 10).1, 0, "a short queue is worth the wait");
}

#[test]
fn a_crowd_goes_round_a_corner_several_abreast() {
    let (mut sim, mut watch) = (walled(1.0, &[[5.0, 39.0]]), Watch::default());
    let kind = sim.add_kind(soldier()).unwrap();
    let place = |it: u32| [-12.0 - (it / 20) as f32, (it % 20) as f32 - 30.0];
    let all = Vec::from_iter((0..300).map(|it| sim.spawn(kind, place(it)).unwrap()));
    sim.send(&all, [30.0, -8.0]).unwrap();
    // In single file, and touching, they would take 48 s.
    while all.iter().any(|&id| position(&sim, id).x < 2.0) {
        watch.step(&mut sim);
        assert!(seconds(&sim) < 30.0 && watch.is_clean());
    }
}

#[test]
fn a_squad_rests_round_its_goal_on_the_right_side_of_a_wall() {
    for goal in [[3.0, 0.0], [1.2, 10.0], [39.0, 39.0]] {
        let (mut sim, mut watch) = (walled(1.0, &[[-1.0, 1.0]]), Watch::default());
        let kind = sim.add_kind(soldier()).unwrap();
        let all = squad(&mut sim, kind, -8.0, 100);
        sim.send(&all, goal).unwrap();
        assert!(watch.until_rest(&mut sim, 60.0) < 60.0 && watch.is_clean());
        assert!(
            all.iter().all(|&id| position(&sim, id).x > 1.0) && furthest(&sim, &all, goal) < 14.0,
            "{goal:?}"
        );
    }
}

#[test]
fn two_thousand_make_a_disc_round_one_point() {
    let mut sim = Simulation::new(Space::centred([200.0, 200.0], Edges::Bounce).unwrap());
    sim.add_shape(block([-1.0, -100.0], [1.0, -10.0])).unwrap();
    let kind = sim.add_kind(soldier()).unwrap();
    let place = |it: u32| [-40.0 - 1.1 * (it / 50) as f32, (it % 50) as f32 * 1.1 - 27.0];
    let all = Vec::from_iter((0..2000).map(|it| sim.spawn(kind, place(it)).unwrap()));
    sim.send(&all, [40.0, 0.0]).unwrap();
    let mut watch = Watch::default();
    assert!(watch.until_rest(&mut sim, 70.0) < 70.0 && watch.is_clean());
    // Their bodies alone would fill a disc of 18 m.
    assert!(furthest(&sim, &all, [40.0, 0.0]) < 32.0);
}

#[test]
fn one_that_is_too_wide_says_so_and_does_not_plug_the_door_for_the_rest() {
    let (mut sim, mut watch) = (walled(1.0, &[[-1.0, 1.0]]), Watch::default());
    let [soldiers, tanks] = [soldier(), tank()].map(|it| sim.add_kind(it).unwrap());
    let (all, wide) =
        (squad(&mut sim, soldiers, -25.0, 40), sim.spawn(tanks, [-6.0, 0.0]).unwrap());
    sim.send(&all, [20.0, 0.0]).and(sim.send(wide, [20.0, 0.0])).unwrap();
    assert!(watch.until_rest(&mut sim, 60.0) < 60.0 && watch.is_clean());
    assert_eq!((count(&sim, State::Arrived), sim.state(wide)), (40, Some(State::NoRoute)));
    assert_eq!(watch.events.iter().filter(|it| it.1.agent() == wide).count(), 1);
}

#[test]
fn one_that_waits_says_for_whom_and_why() {
    let mut sim = walled(10.0, &[[-0.6, 0.6]]);
    let kind = sim.add_kind(soldier()).unwrap();
    let all = [squad(&mut sim, kind, -12.0, 20), squad(&mut sim, kind, 12.0, 20)];
    sim.send(&all[0], [30.0, 0.0]).and(sim.send(&all[1], [-30.0, 0.0])).unwrap();
    let mut reasons = Vec::new();
    for _ in 0..600 {
        Watch::default().step(&mut sim);
        for &id in all.concat().iter().filter(|&&id| sim.state(id) == Some(State::Waiting)) {
            let progress = sim.progress(id).unwrap();
            assert!(!progress.route.is_empty() && progress.waits_for.is_none_or(|it| it.0 != id));
            reasons.push(progress.waits_for.map(|it| it.1));
        }
    }
    assert!([Reason::Queues, Reason::TakesTurns].iter().all(|&it| reasons.contains(&Some(it))));
    assert!(reasons.iter().filter(|it| it.is_none()).count() * 50 < reasons.len());
}

#[test]
fn a_squad_goes_across_the_seam_and_in_an_open_space() {
    for (edges, seconds) in [(Edges::Wrap, 12.0), (Edges::Open, 25.0)] {
        let (mut sim, mut watch) =
            (Simulation::new(Space::centred([80.0, 80.0], edges).unwrap()), Watch::default());
        sim.add_shape(Shape::wall([37.0, -8.0], [37.0, 8.0])).unwrap();
        let kind = sim.add_kind(soldier()).unwrap();
        let all = squad(&mut sim, kind, 30.0, 20);
        sim.send(&all, [-32.0, 0.0]).unwrap();
        assert!(watch.until_rest(&mut sim, seconds) < seconds && watch.is_clean(), "{edges:?}");
        assert!(furthest(&sim, &all, [-32.0, 0.0]) < 4.0);
    }
}
