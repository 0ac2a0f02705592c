//! Obstacles, paths and pursuit on fixed courses. With `--nocapture` they print the manual's figures.

use glam::Vec2;

use crate::support::course::{Course, distance};
use crate::support::mean;

/// How many arrive, how many touch nothing on the way, and the mean ticks to arrive.
fn crossing(name: &str, behaviour: &str, mixing: &str) -> (usize, usize, f32) {
    let course = Course::named(name);
    let trace = course.run(600, &format!("behaviour = '{behaviour}'\nmixing = '{mixing}'"));
    let (mut ticks, mut untouched) = (Vec::new(), 0);
    for path in (0..100).map(|id| trace.path(id)) {
        let arrival = course.arrival(&path);
        ticks.extend(arrival.map(|tick| tick as f32));
        untouched += usize::from(!course.is_touched(&path[..=arrival.unwrap_or(600)]));
    }
    let result = (ticks.len(), untouched, mean(ticks));
    println!("{name}, {behaviour} by {mixing}: {result:?}");
    result
}

#[test]
fn all_cross_both_forests_untouched_where_plain_seek_touches_every_time() {
    for name in ["forest", "forest_fast"] {
        assert_eq!(crossing(name, "seek", "sum").1, 0);
        for (behaviour, mixing) in
            [("seek+avoid", "sum"), ("avoid+seek", "priority"), ("avoid+seek", "budget")]
        {
            assert!(matches!(crossing(name, behaviour, mixing), (100, 100, _)));
        }
    }
}

#[test]
fn all_pass_every_gate_in_order_and_stop_at_the_end_of_the_open_path() {
    for name in ["figure_eight", "hairpin"] {
        let course = Course::named(name);
        let trace = course.run(900, "behaviour = 'path'");
        let mut points = Vec::from_iter(course.rows("path").iter().map(|it| Vec2::from_slice(it)));
        points.extend((course.0["closed"] == true).then_some(points[0]));
        let (gates, mut strayed, mut ticks) = (course.rows("gates"), 0.0_f32, Vec::new());
        for path in (0..100).map(|id| trace.path(id)) {
            let mut tick = 0;
            for gate in gates.iter().map(|it| Vec2::from_slice(it)) {
                let passes = path[tick..]
                    .iter()
                    .position(|it| it.position.distance(gate) < course.number("gate_radius"));
                tick += passes
                    .unwrap_or_else(|| panic!("{name}: {gate} was missed from {:?}", path[0]));
            }
            ticks.push(tick as f32);
            for vehicle in &path[course.number("settle_ticks") as usize..] {
                let gaps =
                    points.array_windows().map(|&segment| distance(vehicle.position, segment));
                strayed = strayed.max(gaps.fold(f32::MAX, f32::min));
            }
            if course.0["closed"] == false {
                let at_end = &path[course.arrival(&path).unwrap()..];
                assert!(at_end.iter().all(|it| it.position.x >= course.target().x - 0.01));
                assert!(
                    path[900].position.distance(course.target()) < 0.01
                        && path[900].velocity.length() < 0.01
                );
            }
        }
        println!("{name}: the last gate after {} ticks, straying at most {strayed}", mean(ticks));
        assert!(strayed < 20.0);
    }
}

#[test]
fn pursuit_beats_yukas_best_at_every_speed_of_the_quarry() {
    let course = Course::named("pursuit");
    for (speed, yukas_ticks) in [(150.0, 113.0), (190.0, 131.0), (240.0, f32::INFINITY)] {
        let quarry = |tick: usize| Vec2::from_angle(tick as f32 / 60.0 * speed / 250.0) * 250.0;
        let event = |tick| format!("[[events]]\ntick = {tick}\nset.target = {}\n", quarry(tick));
        let trace = course
            .run(400, &format!("behaviour = 'pursue'\n{}", String::from_iter((0..400).map(event))));
        let caught = |id| {
            let mut path = trace.path(id).into_iter().enumerate();
            path.position(|(tick, it)| it.position.distance(quarry(tick)) <= course.number("reach"))
        };
        let ticks = Vec::from_iter((0..100).filter_map(caught).map(|tick| tick as f32));
        let (count, ticks) = (ticks.len(), mean(ticks));
        println!("pursuit at {speed}: {count} caught, in {ticks} ticks");
        assert!(count == 100 && ticks < yukas_ticks);
    }
}
