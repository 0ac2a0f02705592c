//! A bad number is an error that names it, and changes nothing.

use steerlab::simulation::*;
use steerlab::{Error, Vec2};

use super::orders::Shy;
use super::{DT, field};

#[test]
fn every_call_refuses_a_bad_number_by_name() {
    for bad in [f32::NAN, f32::NEG_INFINITY, -1e30] {
        let mut sim = field();
        let kind = sim.add_kind(Kind::new(0.4, 4.0)).unwrap();
        let id = sim.spawn(kind, [1.0, 1.0]).unwrap();
        let before = format!("{:?}", (sim.agent(id), sim.blend(id), sim.world(), sim.len()));
        let results = [
            ("Kind::radius", sim.add_kind(Kind::new(bad, 1.0)).map(drop)),
            ("Kind::max_force", sim.set_kind(kind, Kind::default().max_force(bad))),
            ("position", sim.spawn(kind, [bad, 0.0]).map(drop)),
            ("velocity", sim.spawn_moving(kind, [0.0, 0.0], [0.0, bad]).map(drop)),
            ("Scatter::spread", sim.scatter(kind, 5, Scatter::default().spread(bad))),
            ("position", sim.update(id, |it| it.position.x = bad)),
            ("target", sim.set_target(id, [bad, 0.0])),
            ("velocity", sim.set_moving_target(kind, ([0.0, 0.0], [bad, 0.0]))),
            ("max_speed", sim.set_max_speed(id, bad)),
            ("radius", sim.set_radius(id, bad)),
            ("radius", sim.add_shape(Shape::circle([0.0, 0.0], bad)).map(drop)),
            ("weight", sim.steer(id, Blend::new().with(Seek::default(), bad))),
            ("Blend::response", sim.steer(id, Blend::new().response(bad))),
            ("Arrive::spacing", sim.steer(kind, Arrive::default().spacing(bad))),
            (
                "Wander::jitter",
                sim.steer(id, Flee::default().wander(Wander::default().jitter(bad))),
            ),
            ("Flocking::radius", sim.steer(id, Flocking::default().radius(bad))),
            ("FollowPath::points", sim.steer(id, FollowPath::new([[bad, 0.0]]))),
            ("Orca::horizon", sim.steer(id, Orca::default().horizon(bad))),
            ("dt", sim.step(bad).map(drop)),
        ];
        for (name, result) in results {
            assert!(result.is_err_and(|it| it.to_string().contains(name)), "{name}: {result:?}");
        }
        assert_eq!(format!("{:?}", (sim.agent(id), sim.blend(id), sim.world(), sim.len())), before);
        assert_eq!(sim.steer(kind, Evade::from(kind)), Err(Error::OwnKind));
    }
}

#[test]
fn a_games_bad_desire_is_an_error_and_the_step_goes_on_without_it() {
    let mut sim = field();
    let kind = sim.add_kind(Kind::new(0.4, 4.0)).unwrap();
    let ids = [0.0, 1.0].map(|x| sim.spawn(kind, [x, 0.0]).unwrap());
    sim.steer(kind, Blend::from(Shy(Vec2::NAN)).with(Seek::default(), 1.0)).unwrap();
    sim.set_target(kind, [0.0, 30.0]).unwrap();
    assert_eq!(sim.step(DT), Err(Error::BadDesire("Shy")));
    assert!(ids.iter().all(|&id| sim.agent(id).unwrap().velocity.y > 0.0));
}
