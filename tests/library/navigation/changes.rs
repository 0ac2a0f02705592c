//! Levels, orders and agents that change on the way.

use steerlab::simulation::{Event, Shape, State};
use steerlab::{Edges, Simulation, Space, Vec2};

use super::watch::{DT, Watch, count};
use super::{block, furthest, position, soldier, squad, tank, walled};

#[test]
fn within_half_a_second_of_a_change_each_of_2000_has_a_route_for_it() {
    let mut sim = Simulation::new(Space::centred([300.0, 120.0], Edges::Bounce).unwrap());
    sim.add_shape(Shape::wall([0.0, -60.0], [0.0, -40.0]))
        .and(sim.add_shape(Shape::wall([0.0, 40.0], [0.0, 50.0])))
        .unwrap();
    let gate = sim.add_shape(Shape::wall([0.0, -40.0], [0.0, 40.0])).unwrap();
    let kind = sim.add_kind(soldier()).unwrap();
    let all = Vec::from_iter((0..2000).map(|it| {
        // Each has a goal of its own.
        let place = Vec2::new(60.0 + 1.2 * (it / 50) as f32, (it % 50) as f32 * 1.2 - 30.0);
        let id = sim.spawn(kind, place * Vec2::new(-1.0, 1.0)).unwrap();
        sim.send(id, place).map(|()| id).unwrap()
    }));
    for is_open in [false, true, false] {
        sim.set_open(gate, is_open).unwrap();
        (0..30).for_each(|_| drop(sim.step(DT).unwrap()));
        for &id in &all {
            let route = sim.progress(id).unwrap().route;
            assert!(
                !route.is_empty() && route.iter().any(|it| it.y > 40.0) != is_open,
                "{is_open}: {route:?}"
            );
        }
    }
}

#[test]
fn those_under_a_new_house_are_put_outside_it_on_their_own_side_with_room_for_each() {
    let (mut sim, mut watch) = (walled(0.05, &[]), Watch::default());
    let [soldiers, tanks] = [soldier(), tank()].map(|it| sim.add_kind(it).unwrap());
    let (idle, driver) =
        (squad(&mut sim, soldiers, 1.0, 80), sim.spawn(tanks, [12.0, 0.0]).unwrap());
    sim.send(driver, [12.0, 30.0]).unwrap();
    watch.step(&mut sim);
    sim.add_shape(block([0.0, -4.0], [14.0, 4.0])).unwrap();
    (0..3).for_each(|_| watch.step(&mut sim));
    assert!(watch.is_clean() && idle.iter().all(|&id| position(&sim, id).x > 0.0), "{watch:?}");
    assert!(
        watch.until_rest(&mut sim, 30.0) < 30.0
            && watch.is_clean()
            && furthest(&sim, &[driver], [12.0, 30.0]) < 0.1
    );
}

#[test]
fn each_change_of_state_is_one_event_and_a_door_that_opens_sets_them_off() {
    let (mut sim, mut watch) = (walled(1.0, &[[10.0, 13.0]]), Watch::default());
    let door = sim.add_shape(Shape::wall([0.0, 10.0], [0.0, 13.0])).unwrap();
    let kind = sim.add_kind(soldier()).unwrap();
    let id = sim.spawn(kind, [-10.0, 0.0]).unwrap();
    assert_eq!(sim.state(id), None);
    sim.send(id, [10.0, 0.0]).unwrap();
    assert_eq!(sim.state(id), Some(State::Moving));
    watch.until_rest(&mut sim, 10.0);
    assert!(furthest(&sim, &[id], [-1.4, 0.0]) < 0.1, "it goes as near as it can");
    // Neither of these is news to it.
    let far = sim.add_shape(Shape::circle([30.0, 30.0], 1.0)).unwrap();
    sim.remove_shape(far).unwrap();
    watch.until_rest(&mut sim, 2.0);
    sim.set_open(door, true).unwrap();
    watch.until_rest(&mut sim, 15.0);
    sim.send(id, [12.0, 0.0]).unwrap();
    assert_eq!(sim.state(id), Some(State::Moving));
    watch.until_rest(&mut sim, 5.0);
    let events = [Event::NoRoute, Event::Moving, Event::Arrived, Event::Moving, Event::Arrived];
    assert_eq!(Vec::from_iter(watch.events.iter().map(|it| it.1)), events.map(|it| it(id)));
}

#[test]
fn a_squad_follows_a_goal_that_moves_while_its_members_come_and_go() {
    let (mut sim, mut watch) = (walled(1.0, &[[-2.0, 2.0]]), Watch::default());
    let kind = sim.add_kind(soldier()).unwrap();
    let mut all = squad(&mut sim, kind, -25.0, 40);
    for step in 0..1200 {
        sim.send(kind, [step as f32 * 0.03 - 16.0, 0.0]).unwrap();
        if step % 100 == 50 {
            sim.remove(all.remove(3)).unwrap();
            all.push(sim.spawn(kind, [-15.0, 15.0]).unwrap());
        }
        watch.step(&mut sim);
    }
    assert!(all.iter().filter(|&&id| position(&sim, id).x > 10.0).count() > 30, "they keep up");
    assert!(watch.until_rest(&mut sim, 25.0) < 45.0 && watch.is_clean());
    assert!(count(&sim, State::Arrived) == 40 && furthest(&sim, &all, [20.0, 0.0]) < 7.0);
}

#[test]
fn a_heap_on_one_point_parts_and_arrives_at_any_length_of_step() {
    for dt in [1.0 / 240.0, 1.0 / 30.0, 0.1] {
        let mut sim = walled(1.0, &[[-1.0, 1.0]]);
        let kind = sim.add_kind(soldier()).unwrap();
        let all = Vec::from_iter((0..30).map(|_| sim.spawn(kind, [-10.0, 5.0]).unwrap()));
        sim.send(&all, [15.0, 0.0]).unwrap();
        (0..(40.0 / dt) as u32).for_each(|_| drop(sim.step(dt).unwrap()));
        let mut watch = Watch::default();
        (0..4).for_each(|_| watch.step(&mut sim));
        assert!(
            count(&sim, State::Arrived) == 30
                && furthest(&sim, &all, [15.0, 0.0]) < 6.0
                && watch.is_clean(),
            "{dt}"
        );
    }
}
