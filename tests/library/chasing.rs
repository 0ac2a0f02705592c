//! Pursuit and evasion, and our forces beside those recorded from Yuka.

use serde_json::Value;
use steerlab::behaviours::{Evade, FlockRules, Mover, Pursue, flee, seek};
use steerlab::{Agent, Motor, Vec2};

const DT: f32 = 1.0 / 60.0;
const MOTOR: Motor = Motor::new(200.0, 900.0);

fn pair(value: &Value) -> Vec2 {
    Vec2::from([0, 1].map(|axis| value[axis].as_f64().unwrap() as f32))
}

#[test]
fn seek_and_flee_are_yukas_and_so_is_evade_inside_its_panic_distance() {
    let mut compared = [0; 3];
    for line in include_str!("../data/yuka_forces.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let agent = Agent::new(0, pair(&case["agent"]["pos"]), pair(&case["agent"]["vel"]));
        let motor = Motor::new(case["agent"]["max_speed"].as_f64().unwrap() as f32, f32::INFINITY);
        let panics_at = |point: Vec2| {
            f64::from(point.distance(agent.position)) <= case["panic_distance"].as_f64().unwrap()
        };
        let (kind, ours) = match case["behaviour"].as_str().unwrap() {
            "seek" => (0, seek(&agent, pair(&case["target"]), &motor, DT)),
            "flee" if panics_at(pair(&case["target"])) => {
                (1, flee(&agent, pair(&case["target"]), &motor, DT))
            }
            "evade" if case["prediction_factor"] == 1 && pair(&case["force"]) != Vec2::ZERO => {
                let threat = Mover::new(pair(&case["other"]["pos"]), pair(&case["other"]["vel"]));
                (2, Evade { max_prediction: 99.0 }.steer(&agent, &threat, &motor, DT))
            }
            _ => continue,
        };
        assert!(ours.abs_diff_eq(pair(&case["force"]), 1e-3), "{ours} for {line}");
        compared[kind] += 1;
    }
    assert!(compared[0] == 20 && compared.iter().all(|&count| count >= 10), "{compared:?}");
}

#[test]
fn evasion_is_no_weaker_near_the_threat_and_never_leads_toward_it() {
    let (agent, evade) = (Agent::new(0, Vec2::ZERO, Vec2::ZERO), Evade { max_prediction: 9.0 });
    for distance in [0.5, 5.0, 50.0, 500.0] {
        for speed in [0.0, 100.0, 5000.0] {
            let threat = Mover::new(Vec2::NEG_X * distance, Vec2::X * speed);
            let steer = evade.steer(&agent, &threat, &MOTOR, DT);
            assert!(steer.abs_diff_eq(Vec2::X * 15.0, 1e-4), "{distance} {speed}: {steer}");
        }
    }
}

#[test]
fn a_chaser_runs_straight_to_the_meeting_from_any_distance_at_any_frame_rate() {
    for (distance, rate) in [60.0, 300.0, 600.0].into_iter().flat_map(|d| [(d, 30.0), (d, 240.0)]) {
        let mut quarry = Mover::new(Vec2::X * distance, Vec2::Y * 120.0);
        // The sides of a 3, 4, 5 triangle.
        let (mut chaser, seconds) =
            (Agent::new(0, Vec2::ZERO, Vec2::new(160.0, 120.0)), distance / 160.0);
        for _ in 0..(seconds * rate) as usize {
            let steer = Pursue { max_prediction: 4.0 }.steer(&chaser, &quarry, &MOTOR, 1.0 / rate);
            chaser.advance(steer, &MOTOR, 1.0 / rate).unwrap();
            quarry.position += quarry.velocity / rate;
            assert!((chaser.position.y - quarry.position.y).abs() < 0.1, "{distance} {rate}");
        }
        assert!(chaser.position.distance(quarry.position) < 160.0 / rate + 0.1);
    }
}

#[test]
fn a_pursuer_aims_nearer_to_the_course_of_a_quarry_whose_turn_keeps_changing_if_it_knows_that() {
    // Sixty straight legs round an ellipse, at nine ticks to each.
    let corner = |index: usize| {
        Vec2::from_angle(index as f32 * std::f32::consts::TAU / 60.0) * Vec2::new(540.0, 330.0)
    };
    let course = Vec::from_iter(
        (0..1800).map(|tick| corner(tick / 9).lerp(corner(tick / 9 + 1), (tick % 9) as f32 / 9.0)),
    );
    let (chaser, motor) = (Agent::new(0, Vec2::ZERO, Vec2::ZERO), Motor::new(150.0, 900.0));
    let (mut quarry, mut errors) = (Mover::default(), [0.0; 2]);
    for pair in course.windows(2) {
        quarry = quarry.observed(pair[1], (pair[1] - pair[0]) / DT, DT);
        for (error, quarry) in
            errors.iter_mut().zip([quarry, Mover { unsteadiness: 0.0, ..quarry }])
        {
            let aim =
                Pursue { max_prediction: 4.0 }.meeting_point(&chaser, &quarry, &motor).unwrap();
            *error += course[..540].iter().map(|it| it.distance(aim)).fold(f32::INFINITY, f32::min);
        }
    }
    assert!(errors[0] < errors[1] * 0.75, "{errors:?}");
}

#[test]
fn a_bird_heeds_only_those_in_its_field_of_view() {
    let me = Agent::new(0, Vec2::ZERO, Vec2::X);
    let considers = |view_angle: f32, degrees: f32| {
        let other = Agent::new(1, Vec2::from_angle(degrees.to_radians()) * 20.0, Vec2::Y);
        FlockRules { view_angle, ..FlockRules::default() }.steer(&me, [&other], &MOTOR, DT)
            != Vec2::ZERO
    };
    for view in [10.0, 90.0, 180.0, 270.0, 350.0] {
        assert!(
            [1.0, -1.0].iter().all(|side| considers(view, side * (view / 2.0 - 1.0))),
            "{view}"
        );
        assert!(
            [1.0, -1.0].iter().all(|side| !considers(view, side * (view / 2.0 + 1.0))),
            "{view}"
        );
    }
    assert!(considers(360.0, 180.0));
}
