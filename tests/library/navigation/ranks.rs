//! Making way, priorities, those that hold their ground, and turn rates.

use steerlab::simulation::{Event, Reason, Seek, State, Wander};
use steerlab::{Blend, Edges, Simulation, Space, Vec2};

use super::watch::{Watch, count};
use super::{furthest, position, soldier, squad, tank, walled};

fn field() -> Simulation {
    Simulation::new(Space::centred([80.0, 80.0], Edges::Bounce).unwrap())
}

#[test]
fn those_that_were_never_sent_make_way_and_return() {
    let (mut sim, mut watch) = (field(), Watch::default());
    let [soldiers, tanks] = [soldier(), tank()].map(|it| sim.add_kind(it).unwrap());
    let (idle, driver) =
        (squad(&mut sim, soldiers, 1.0, 60), sim.spawn(tanks, [-20.0, 0.0]).unwrap());
    let places = Vec::from_iter(idle.iter().map(|&id| position(&sim, id)));
    sim.send(driver, [30.0, 0.0]).unwrap();
    let mut has_made_way = false;
    while sim.state(driver) != Some(State::Arrived) {
        watch.step(&mut sim);
        assert!(
            position(&sim, driver).y.abs() < 0.5 && sim.step_count() < 600,
            "it keeps its course"
        );
        has_made_way |= sim.progress(idle[5]).unwrap().makes_way_for == Some(driver);
    }
    assert!(watch.until_rest(&mut sim, 30.0) < 30.0 && watch.is_clean() && has_made_way);
    assert!(idle.iter().zip(places).all(|(&id, place)| position(&sim, id).distance(place) < 0.4));
    assert_eq!(
        Vec::from_iter(watch.events.iter().map(|it| it.1)),
        [Event::Moving(driver), Event::Arrived(driver)]
    );
}

#[test]
fn in_a_lane_the_lower_priority_goes_back_however_far_it_has_come() {
    for priority in [-1, 1] {
        let (mut sim, mut watch) = (walled(10.0, &[[-0.6, 0.6]]), Watch::default());
        let kinds = [priority, 0].map(|it| sim.add_kind(soldier().priority(it)).unwrap());
        let [late, early] =
            [(0, -14.0), (1, 0.0)].map(|(kind, x)| sim.spawn(kinds[kind], [x, 0.0]).unwrap());
        sim.send(late, [20.0, 0.0]).and(sim.send(early, [-20.0, 0.0])).unwrap();
        assert!(watch.until_rest(&mut sim, 30.0) < 30.0 && watch.is_clean());
        let first = watch.events.iter().find(|it| it.1.state() == Some(State::Arrived)).unwrap().1;
        assert_eq!(first.agent(), if priority > 0 { late } else { early });
    }
}

#[test]
fn sentries_are_never_moved_and_are_gone_round_or_block_the_way_until_they_leave() {
    for has_other_door in [true, false] {
        let gaps = [[-1.6, 1.6], [20.0, 23.0]];
        let (mut sim, mut watch) =
            (walled(1.0, &gaps[..1 + usize::from(has_other_door)]), Watch::default());
        let [soldiers, holders] =
            [false, true].map(|it| sim.add_kind(soldier().holds(it)).unwrap());
        let posts = [-1.0, 0.0, 1.0].map(|y| Vec2::new(0.0, y));
        let (sentries, all) =
            (posts.map(|it| sim.spawn(holders, it).unwrap()), squad(&mut sim, soldiers, -8.0, 30));
        sim.send(&all, [25.0, 0.0]).unwrap();
        assert!(watch.until_rest(&mut sim, 40.0) < 40.0);
        assert_eq!(sentries.map(|id| position(&sim, id)), posts);
        if !has_other_door {
            let (by, reason) = sim.progress(all[0]).unwrap().waits_for.unwrap();
            assert!(
                count(&sim, State::Blocked) == 30
                    && sentries.contains(&by)
                    && reason == Reason::WillNotMove
            );
            sim.send(&sentries, [10.0, -20.0]).unwrap();
            assert!(watch.until_rest(&mut sim, 40.0) < 80.0);
        }
        assert!(
            count(&sim, State::Arrived) == 33
                && furthest(&sim, &all, [25.0, 0.0]) < 5.0
                && watch.is_clean()
        );
    }
}

#[test]
fn a_squad_that_holds_gathers_and_an_idle_tank_in_a_door_lets_a_soldier_by() {
    let (mut sim, mut watch) = (walled(1.0, &[[-1.7, 1.7]]), Watch::default());
    let [holders, tanks] = [soldier().holds(true), tank()].map(|it| sim.add_kind(it).unwrap());
    let all = squad(&mut sim, holders, -8.0, 40);
    sim.send(&all, [20.0, 0.0]).unwrap();
    assert!(watch.until_rest(&mut sim, 50.0) < 50.0 && furthest(&sim, &all, [20.0, 0.0]) < 7.0);

    let soldiers = sim.add_kind(soldier()).unwrap();
    let (parked, walker) =
        (sim.spawn(tanks, [0.0, 0.0]).unwrap(), sim.spawn(soldiers, [-9.0, 0.0]).unwrap());
    sim.send(walker, [8.0, 8.0]).unwrap();
    watch.until_rest(&mut sim, 40.0);
    assert!(
        furthest(&sim, &[walker], [8.0, 8.0]) < 0.1 && furthest(&sim, &[parked], [0.0, 0.0]) < 0.5
    );
    assert!(count(&sim, State::Arrived) == 42 && watch.is_clean());
}

#[test]
fn tanks_pass_each_other_and_soldiers_in_a_gate_that_takes_one() {
    let (mut sim, mut watch) = (walled(3.0, &[[-1.75, 1.75]]), Watch::default());
    let [soldiers, tanks] = [soldier(), tank()].map(|it| sim.add_kind(it).unwrap());
    for side in [-1.0, 1.0] {
        let mut all = squad(&mut sim, soldiers, 8.0 * side, 30);
        all.extend(
            (0..4).map(|it| sim.spawn(tanks, [(15.0 + 4.0 * it as f32) * side, 0.0]).unwrap()),
        );
        sim.send(&all, [-25.0 * side, 0.0]).unwrap();
    }
    assert!(watch.until_rest(&mut sim, 90.0) < 90.0 && count(&sim, State::Arrived) == 68);
    assert!(
        watch.is_clean() && watch.turning > 0.99,
        "{:?}",
        (watch.overlap, watch.contacts, watch.turning)
    );
}

#[test]
fn a_turn_rate_holds_under_any_behaviour() {
    for blend in [Blend::from(Seek::default()), Blend::from(Wander::default())] {
        let (mut sim, mut watch) =
            (Simulation::new(Space::centred([80.0, 80.0], Edges::Wrap).unwrap()), Watch::default());
        let kind = sim.add_kind(tank().turn_rate(20.0)).unwrap();
        let id = sim.spawn_moving(kind, [0.0, 0.0], [8.0, 0.0]).unwrap();
        sim.steer(id, blend).and(sim.set_target(id, [-20.0, 1.0])).unwrap();
        let turned = (0..900).map(|_| {
            watch.step(&mut sim);
            sim.agent(id).unwrap().velocity.angle_to(Vec2::X).abs()
        });
        assert!(
            turned.fold(0.0, f32::max) > 0.5 && (0.99..1.01).contains(&watch.turning),
            "{}",
            watch.turning
        );
    }
}
