//! A bad number gives an error or no steer, and never a NaN or a panic.

use proptest::prelude::*;
use steerlab::behaviours::*;
use steerlab::flow::{FlowSolver, FollowFlow};
use steerlab::formation::{Formation, Shape};
use steerlab::neighbours::{Body, Crowd, KdTree, NeighbourGrid};
use steerlab::orca::{Orca, Sidestep};
use steerlab::route::{GridSearch, NavMesh};
use steerlab::world::{Path, Solid, World};
use steerlab::{
    Agent, Area, Edges, Error, Flock, FlockConfig, Mixer, Motor, RankedMixer, Space, Vec2,
};

use crate::seeded::seeded;

const AWKWARD: [f32; 12] = [
    f32::NAN,
    f32::INFINITY,
    f32::NEG_INFINITY,
    f32::MAX,
    f32::MIN,
    1e19,
    1e12,
    -1e12,
    0.0,
    -0.0,
    1e-42,
    -1.0,
];

/// A source of numbers, most of them ordinary, so that the awkward ones get far.
#[derive(Clone, Debug)]
struct Numbers(Vec<f32>);

fn numbers() -> impl Strategy<Value = Numbers> {
    let number = |ordinary| prop_oneof![ordinary => 0.01..200.0_f32, 1 => prop::sample::select(&AWKWARD[..])];
    prop_oneof![Just(2), Just(12)]
        .prop_flat_map(move |it| prop::collection::vec(number(it), 100))
        .prop_map(Numbers)
}

impl Numbers {
    fn one(&mut self) -> f32 {
        self.0.rotate_left(1);
        self.0[0]
    }

    fn pair(&mut self) -> Vec2 {
        Vec2::new(self.one(), self.one())
    }

    fn agent(&mut self, id: u32) -> Agent {
        Agent::new(id, self.pair(), self.pair())
    }

    fn motor(&mut self) -> Motor {
        Motor { min_speed: self.one(), max_speed: self.one(), max_force: self.one() }
    }

    fn rules(&mut self) -> FlockRules {
        let [radius, separation_radius, same_point, separation, alignment, cohesion] =
            [(); 6].map(|()| self.one());
        let view_angle = self.one() * 1.5;
        FlockRules {
            radius,
            separation_radius,
            same_point,
            view_angle,
            separation,
            alignment,
            cohesion,
        }
    }

    fn mover(&mut self) -> Mover {
        Mover::new(self.pair(), self.pair()).observed(self.pair(), self.pair(), self.one())
    }

    /// Mostly from 0 to 1.
    fn share(&mut self) -> f32 {
        self.one() / 200.0
    }
}

/// Every behaviour's steer, with `numbers` for its own settings.
fn steers(agent: &Agent, target: Vec2, motor: &Motor, dt: f32, numbers: &mut Numbers) -> [Vec2; 9] {
    let area = Area { min: -numbers.pair(), max: numbers.pair() };
    let wander = Wander { distance: numbers.one(), radius: numbers.one(), jitter: numbers.one() };
    [
        seek(agent, target, motor, dt),
        flee(agent, target, motor, dt),
        Arrive { slowing_radius: numbers.one(), stop_radius: numbers.one() }
            .steer(agent, target, motor, dt),
        brake(agent, motor, dt),
        cruise_within(agent, &area, motor, dt),
        turn_back(agent, &area, motor, dt),
        wander.steer(agent, motor, dt),
        numbers.rules().steer(agent, &[numbers.agent(1), numbers.agent(2)], motor, dt),
        AvoidEdges { margin: numbers.one(), force: numbers.one() }.steer(agent, &area, dt),
    ]
}

fn is_finite(agent: &Agent) -> bool {
    agent.position.is_finite() && agent.velocity.is_finite() && agent.heading.is_finite()
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn one_agent(mut numbers in numbers()) {
        let (agent, target, motor, dt) = (numbers.agent(0), numbers.pair(), numbers.motor(), numbers.one());
        prop_assert!(agent.heading.is_normalized());
        let mut mixer = Mixer::new();
        for steer in steers(&agent, target, &motor, dt, &mut numbers) {
            prop_assert!(steer.is_finite(), "{steer}");
            mixer = mixer.with(steer, numbers.one());
        }
        let area = Area { min: -numbers.pair(), max: numbers.pair() };
        let space = Space::centred(Vec2::splat(300.0), Edges::Wrap).unwrap();
        for steer in [
            arrive_in_time(&agent, target, numbers.one(), &motor, dt),
            flee_within(&agent, target, &area, numbers.one(), &motor, dt),
            bank(&agent, numbers.pair(), numbers.one()),
            personal_space(&agent, &[numbers.agent(1)], numbers.one(), &space, dt),
        ] {
            prop_assert!(steer.is_finite(), "{steer}");
        }
        prop_assert!(seek_direction(target).is_finite() && mixer.steer().is_finite());
        for steer in [mixer.steer(), numbers.pair()] {
            let mut moved = agent;
            match moved.advance(steer, &motor, dt) {
                Ok(()) => prop_assert!(is_finite(&moved)),
                // By their text, since NaN equals nothing.
                Err(_) => prop_assert_eq!(format!("{moved:?}"), format!("{agent:?}")),
            }
        }
    }

    #[test]
    fn one_agent_in_a_world(mut numbers in numbers(), edges in prop::sample::select(&[Edges::Bounce, Edges::Wrap, Edges::Open][..])) {
        let n = &mut numbers;
        let (mut agent, motor, dt) = (n.agent(0), n.motor(), n.one());
        let mut steers = vec![
            Pursue { max_prediction: n.one() }.steer(&agent, &n.mover(), &motor, dt),
            Evade { max_prediction: n.one() }.steer(&agent, &n.mover(), &motor, dt),
            Interpose { share: n.share(), deceleration: n.one() }.steer(&agent, &n.mover(), &n.mover(), &motor, dt),
        ];
        if let Ok(path) = Path::new(&[n.pair(), n.pair(), n.pair()], n.one() > 99.0, n.one()) {
            let progress = path.advance(path.join(n.pair()), n.pair(), n.one());
            steers.push(FollowPath { force: n.one(), lane: n.share() }.steer(&agent, &path, progress, &motor, dt));
        }
        let space = Space::centred(Vec2::splat(500.0), edges).unwrap();
        if let Ok(tree) = KdTree::new([n.pair(), n.pair()], &space) {
            prop_assert!(tree.mean_spacing().is_finite() && tree.nearest(n.pair()) < Some(2));
        }
        if let Ok(world) = World::new(space, [Solid::obstacle(n.pair(), n.one()), Solid::wall(n.pair(), n.pair())]) {
            let intent = Intent { steer: n.pair(), velocity: n.pair(), distance: n.one() };
            steers.push(Avoid { radius: n.one(), margin: n.one(), seconds: n.one() }.steer(&agent, &intent, &world, &motor, dt));
            let hide = Hide { radius: n.one(), distance: n.one(), side: n.share(), range: n.one() * 5.0, deceleration: n.one() };
            steers.extend(hide.cover(&agent, n.pair(), &world).map(|it| hide.steer(&agent, &it, &motor, dt)));
            steers.extend(world.cast(n.pair(), n.pair(), n.one()).map(|hit| hit.normal * hit.distance));
            let _ = world.touches(n.pair(), n.one());
            prop_assert!(world.stop(n.pair(), &mut agent, n.one()).is_err() || is_finite(&agent), "{agent:?}");
        }
        for mut mixer in [RankedMixer::priority(), RankedMixer::budget(&motor, dt)] {
            steers.extend([mixer.offer(n.pair()), mixer.offer(n.pair()), mixer.steer()]);
        }
        prop_assert!(steers.iter().all(|steer| steer.is_finite()), "{steers:?}");
    }

    #[test]
    fn a_crowd(mut numbers in numbers(), edges in prop::sample::select(&[Edges::Bounce, Edges::Wrap, Edges::Open][..])) {
        let n = &mut numbers;
        let (agents, motor, dt) = ([0, 1, 2].map(|id| n.agent(id)), n.motor(), n.share());
        let bodies = agents.map(|it| Body { preferred: n.pair(), ..Body::new(&it, n.one()) });
        let space = Space::centred(Vec2::splat(500.0), edges).unwrap();
        let Ok(world) = World::new(space, [Solid::obstacle(n.pair(), n.one()), Solid::wall(n.pair(), n.pair())]) else { return Ok(()) };
        let orca = Orca { horizon: n.one(), wall_horizon: n.one(), radius: n.one(), keeps_apart: n.one() > 99.0, ..Orca::new(n.one()) };
        let (preference, mut crowd) = ((n.pair(), Sidestep(n.share())), Crowd::default());
        let mut choices = vec![orca.constraints(&bodies[0], &bodies, &world, dt).choose(preference.0, preference.1)];
        prop_assert!(crowd.update(&space, 2, |index| bodies[index]).is_ok() || crowd.bodies().is_empty());
        orca.for_each(&bodies, &crowd, &world, dt, |_, it| choices.push(it.choose(preference.0, preference.1)));
        prop_assert!(choices.iter().all(|it| it.velocity.is_finite() && it.sidestep.0.is_finite()), "{choices:?}");

        let mut steers = vec![Queue { gap: n.one(), seconds: n.one(), deceleration: n.one() }.velocity(&bodies[0], &bodies, &space)];
        steers.push(Vicsek { noise: n.one() }.steer(&agents[0], Vicsek::mean_heading(&agents[0], &agents), n.share(), &motor, dt));
        let polygons = steerlab::world::Polygon::new([n.pair(), n.pair(), n.pair(), n.pair()]);
        let level = World::with_polygons(space, world.solids().to_vec(), polygons).unwrap();
        let mesh = NavMesh::new(level.clone(), n.one());
        let routes = [mesh.as_ref().ok().and_then(|it| it.trace(n.pair(), n.pair()).ok()), GridSearch::AStar.trace(&level, [n.pair(), n.pair()], n.one(), space.size().max_element() / 9.0).ok()];
        steers.extend(routes.into_iter().flatten().flat_map(|(route, _)| route.points));
        if let Ok(solver) = mesh.and_then(|it| FlowSolver::new(it.into(), n.one(), &[n.pair()])) {
            let (field, follow) = (solver.finish(), FollowFlow { force: n.one(), stop_radius: n.one() });
            steers.push(follow.steer(&agents[0], n.pair(), &field, &level, &motor, dt));
            steers.extend(field.way(n.pair()).map(|it| it.direction));
        }
        if let Ok(mut formation) = Formation::new(&agents[0], n.one()) {
            let _ = formation.arrange(Shape::Wedge, n.one(), &agents[1..], &world);
            let _ = formation.follow(&n.mover(), n.one(), n.one());
            formation.reassign(&[n.agent(1), n.agent(2)], &world);
            steers.push(formation.steer(&agents[1], &world, n.one(), &motor, dt) * formation.pace(&agents, &world));
        }
        prop_assert!(steers.iter().all(|steer| steer.is_finite()), "{steers:?}");
    }

    #[test]
    fn many_agents(mut numbers in numbers(), edges in prop::sample::select(&[Edges::Bounce, Edges::Wrap, Edges::Open][..])) {
        let Ok(space) = Space::new(-numbers.pair(), numbers.pair(), edges) else { return Ok(()) };
        if let Ok(mut chain) = Chain::coiled(5, numbers.pair(), numbers.one(), &space) {
            let _ = chain.drag(numbers.pair(), numbers.one(), &space);
            prop_assert!(chain.points().iter().all(|point| point.is_finite()), "{chain:?}");
        }
        if let Ok(mut trail) = Trail::behind(&numbers.agent(0), 5, numbers.one(), &space) {
            let _ = trail.extend(numbers.pair(), &space);
            let mut places = (0..9).filter_map(|index| trail.place(index, &space));
            prop_assert!(places.all(|(point, way)| (point + way).is_finite()), "{trail:?}");
        }
        if let Ok(grid) = NeighbourGrid::new(&[numbers.agent(0)], &space, numbers.one()) {
            prop_assert!(grid.within(numbers.pair(), numbers.one()).all(is_finite));
        }

        let mut flock = Flock::new(FlockConfig::new(space)).unwrap();
        let _ = flock.set_config(FlockConfig { motor: numbers.motor(), ..*flock.config() });
        let _ = flock.set_config(FlockConfig { rules: Some(numbers.rules()), ..*flock.config() });
        for _ in 0..3 {
            (0..6).for_each(|_| _ = flock.insert(numbers.pair(), numbers.pair()));
            let _ = flock.update(1, |agent| agent.heading = numbers.pair());
            let (steer, position) = (numbers.pair(), numbers.pair());
            let _ = flock.step_with(numbers.one(), |agent, neighbours| {
                steer * neighbours.within(position, steer.x).count() as f32 + agent.heading
            });
            let _ = flock.step_batches(numbers.one(), 0, |batch| {
                batch.steers().fill(steer);
                let moved = &mut batch.advance()[0];
                (moved.position, moved.id) = (position, u32::MAX);
            });
            for agent in flock.agents() {
                prop_assert!(is_finite(agent) && flock.get(agent.id) == Some(agent) && agent.id < 18);
                prop_assert!(edges == Edges::Open || space.area().contains(agent.position));
            }
            prop_assert!(flock.within(numbers.pair(), numbers.one()).count() <= flock.len());
        }
    }
}

#[test]
fn a_bad_target_motor_or_step_gives_no_steer() {
    let (agent, motor) = (Agent::new(0, Vec2::splat(60.0), Vec2::X * 5.0), Motor::default());
    let all =
        |target, motor: Motor, dt| steers(&agent, target, &motor, dt, &mut Numbers(vec![50.0]));
    assert!(all(Vec2::ZERO, motor, 0.1).iter().all(|&steer| steer != Vec2::ZERO));
    for bad in [f32::NAN, f32::INFINITY, -1e30] {
        assert_eq!(all(Vec2::splat(bad), motor, 0.1)[..3], [Vec2::ZERO; 3], "{bad}");
        assert_eq!(all(Vec2::ZERO, Motor::new(bad, 1.0), 0.1)[..8], [Vec2::ZERO; 8], "{bad}");
        assert_eq!(all(Vec2::ZERO, motor, bad), [Vec2::ZERO; 9], "{bad}");
    }
}

#[test]
fn an_error_names_the_number_and_its_range() {
    let mut flock =
        Flock::new(FlockConfig::new(Space::centred(Vec2::ONE, Edges::Wrap).unwrap())).unwrap();
    assert_eq!(
        flock.step(-1.0).unwrap_err().to_string(),
        "dt must be from 0 to 1000000000000, not -1"
    );
    assert!(matches!(
        flock.insert(Vec2::NAN, Vec2::ZERO),
        Err(Error::OutOfRange { name: "position", .. })
    ));
    assert_eq!(flock.update(3, |_| {}), Err(Error::NoSuchAgent(3)));
    assert_eq!(
        Flock::from_fn(*flock.config(), u32::MAX, |_| Agent::default()).err(),
        Some(Error::TooManyAgents)
    );
    assert!(Space::centred(Vec2::X, Edges::Wrap).is_err());
}
