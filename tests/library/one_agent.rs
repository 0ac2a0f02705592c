//! The behaviours at any frame rate, and without allocating.

use steerlab::behaviours::*;
use steerlab::rand::RngExt;
use steerlab::{Agent, Area, Mixer, Motor, Vec2, random};

const MOTOR: Motor = Motor::new(300.0, 300.0);
const WANDER: Wander = Wander { distance: 120.0, radius: 45.0, jitter: 20.0 };
const BOX: Area = Area { min: Vec2::splat(-100.0), max: Vec2::splat(100.0) };
const TARGET: Vec2 = Vec2::new(-40.0, 150.0);

type Behaviour = fn(&Agent, f32) -> Vec2;

const BEHAVIOURS: [(&str, Behaviour); 10] = [
    ("seek", |agent, dt| seek(agent, TARGET, &MOTOR, dt)),
    ("flee", |agent, dt| flee(agent, TARGET, &MOTOR, dt)),
    ("arrive", |agent, dt| {
        Arrive { slowing_radius: 300.0, stop_radius: 1.0 }.steer(agent, TARGET, &MOTOR, dt)
    }),
    ("brake", |agent, dt| brake(agent, &MOTOR, dt)),
    ("cruise", |agent, dt| cruise_within(agent, &BOX, &MOTOR, dt)),
    ("turn back", |agent, dt| turn_back(agent, &BOX, &MOTOR, dt)),
    ("edges", |agent, dt| AvoidEdges { margin: 80.0, force: 300.0 }.steer(agent, &BOX, dt)),
    ("wander", |agent, dt| WANDER.steer(agent, &MOTOR, dt)),
    ("flock", |agent, dt| {
        let other = Agent::new(1, TARGET, Vec2::NEG_X);
        FlockRules { radius: 1000.0, ..FlockRules::default() }.steer(agent, [&other], &MOTOR, dt)
    }),
    ("a mix", |agent, dt| {
        let mixer = Mixer::new().with(seek(agent, TARGET, &MOTOR, dt), 1.0);
        mixer.with(flee(agent, Vec2::ZERO, &MOTOR, dt), 0.5).steer()
    }),
];

fn after_a_second(behaviour: Behaviour, steps: u16) -> Vec2 {
    let (mut agent, dt) =
        (Agent::new(0, Vec2::new(20.0, 0.0), Vec2::new(150.0, 40.0)), 1.0 / f32::from(steps));
    for _ in 0..steps {
        agent.advance(behaviour(&agent, dt), &MOTOR, dt).unwrap();
    }
    agent.position
}

#[test]
fn a_second_ends_in_nearly_the_same_place_at_30_60_and_240_steps() {
    let coasting = after_a_second(|_, _| Vec2::ZERO, 60);
    for (name, behaviour) in BEHAVIOURS {
        let fine = after_a_second(behaviour, 240);
        for steps in [30, 60] {
            // Within the distance of one step at full speed.
            let error = after_a_second(behaviour, steps).distance(fine);
            assert!(error < MOTOR.max_speed / f32::from(steps), "{name} at {steps}: {error}");
        }
        assert!(fine.distance(coasting) > 20.0, "{name} does too little to show");
    }
}

#[test]
fn wander_turns_as_much_at_any_frame_rate() {
    let spread = |steps: u16| {
        let squares = (0..2000).map(|id| {
            let (mut agent, mut rng) = (Agent::default(), random::stream(1, 0, id, 0));
            for _ in 0..steps {
                let wander = Wander { jitter: 5.0, ..WANDER };
                wander.slide(&mut agent, rng.random(), 1.0 / f32::from(steps)).unwrap();
            }
            agent.wander_angle.direction().to_angle().to_degrees().powi(2)
        });
        (squares.sum::<f32>() / 2000.0).sqrt()
    };
    // Sixty uniform draws within ±5.
    let expected = 5.0 * (60.0_f32 / 3.0).sqrt();
    for steps in [30, 60, 240] {
        assert!((spread(steps) / expected - 1.0).abs() < 0.05, "{steps}: {}", spread(steps));
    }
}

#[test]
fn steering_one_agent_allocates_nothing() {
    for (name, behaviour) in BEHAVIOURS {
        let allocated = allocation_counter::measure(|| _ = after_a_second(behaviour, 60));
        assert_eq!(allocated.count_total, 0, "{name}");
    }
}
