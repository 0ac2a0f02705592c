//! A flock that gains and loses members, against a plain map of what it should hold.

use std::collections::BTreeMap;

use proptest::prelude::*;
use steerlab::behaviours::{FlockRules, seek};
use steerlab::neighbours::NeighbourGrid;
use steerlab::{Agent, Edges, Flock, FlockConfig, SimdLevel, Space, Vec2};

use crate::seeded::seeded;

const DT: f32 = 1.0 / 60.0;

#[derive(Clone, Debug)]
enum Call {
    /// So many, in a row.
    Insert(Vec2, u8),
    Remove(u32),
    Teleport(u32, Vec2),
    Step,
    Search(Vec2, f32),
}

fn point() -> impl Strategy<Value = Vec2> {
    // Whole numbers put agents on the edges, and exactly one radius apart.
    let coordinate = || prop_oneof![-200.0..700.0_f32, (-2..7).prop_map(|n| n as f32 * 100.0)];
    [coordinate(), coordinate()].prop_map(Vec2::from)
}

fn call() -> impl Strategy<Value = Call> {
    let radius = prop_oneof![Just(0.0), Just(100.0), Just(f32::INFINITY), 0.0..400.0_f32];
    prop_oneof![
        (point(), 1..80_u8).prop_map(|(at, count)| Call::Insert(at, count)),
        (0..100_u32).prop_map(Call::Remove),
        (0..100_u32, point()).prop_map(|(id, to)| Call::Teleport(id, to)),
        Just(Call::Step),
        (point(), radius).prop_map(|(centre, radius)| Call::Search(centre, radius)),
    ]
}

fn ids<'a>(agents: impl Iterator<Item = &'a Agent>) -> Vec<u32> {
    let mut ids = Vec::from_iter(agents.map(|agent| agent.id));
    ids.sort();
    ids
}

fn near(agents: &[Agent], space: &Space, centre: Vec2, radius: f32) -> Vec<u32> {
    let centre = if space.wraps() { space.wrap_or_clamp(centre) } else { centre };
    ids(agents
        .iter()
        .filter(|it| space.offset(centre, it.position).length_squared() < radius * radius))
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn look_ups_and_searches_agree_with_looking_at_every_agent(
        edges in prop::sample::select(&[Edges::Bounce, Edges::Wrap, Edges::Open][..]),
        flocks: bool,
        calls in prop::collection::vec(call(), 1..40),
    ) {
        let space = Space::new(Vec2::ZERO, Vec2::new(500.0, 300.0), edges).unwrap();
        let config = FlockConfig { rules: flocks.then(FlockRules::default), ..FlockConfig::new(space) };
        let (mut flock, mut model, mut inserted) = (Flock::new(config).unwrap(), BTreeMap::new(), 0);
        for call in calls {
            match call {
                Call::Insert(at, count) => for index in 0..count {
                    let id = flock.insert(at + f32::from(index) * 7.0, at).unwrap();
                    prop_assert_eq!(id, inserted, "ids are never used twice");
                    inserted += 1;
                    model.insert(id, *flock.get(id).unwrap());
                },
                Call::Remove(id) => prop_assert_eq!(flock.remove(id), model.remove(&id)),
                Call::Teleport(id, to) => {
                    let result = flock.update(id, |agent| agent.position = to);
                    prop_assert_eq!(result.is_ok(), model.contains_key(&id));
                    let position = if edges == Edges::Open { to } else { space.wrap_or_clamp(to) };
                    model.entry(id).and_modify(|agent| agent.position = position);
                }
                Call::Step => {
                    let before = flock.agents().to_vec();
                    flock.step_with(DT, |agent, neighbours| {
                        assert_eq!(ids(neighbours.within(agent.position, 70.0)), near(&before, &space, agent.position, 70.0));
                        Vec2::ZERO
                    }).unwrap();
                    prop_assert_eq!(ids(flock.agents().iter()), ids(before.iter()));
                    model = flock.agents().iter().map(|agent| (agent.id, *agent)).collect();
                }
                Call::Search(centre, radius) => {
                    let expected = near(flock.agents(), &space, centre, radius);
                    prop_assert_eq!(&ids(flock.within(centre, radius)), &expected);
                    let grid = NeighbourGrid::new(flock.agents(), &space, 40.0).unwrap();
                    prop_assert_eq!(&ids(grid.within(centre, radius)), &expected);
                }
            }
            prop_assert_eq!(flock.len(), model.len());
            prop_assert!((0..=inserted).all(|id| flock.get(id) == model.get(&id)));
        }
    }
}

fn scattered(count: u32, simd: SimdLevel) -> Flock {
    let space = Space::centred(Vec2::splat(1500.0), Edges::Bounce).unwrap();
    let agent = |id| {
        let direction = Agent { id, ..Agent::default() }.fallback_direction();
        Agent::new(id, direction * (id as f32).sqrt() * 9.0, direction.perp() * 100.0)
    };
    Flock::from_fn(FlockConfig { simd, ..FlockConfig::new(space) }, count, agent).unwrap()
}

#[test]
fn a_changing_flock_has_the_same_bits_on_any_threads_and_instruction_set() {
    let play = |threads, simd| {
        let mut flock = scattered(6000, simd);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        for step in 0..10 {
            let first_near = flock.within(Vec2::ZERO, 100.0).next().unwrap().id;
            flock.remove(first_near);
            flock.insert(Vec2::splat(step as f32), Vec2::X).unwrap();
            let toward_another = |agent: &Agent, neighbours: &steerlab::neighbours::Neighbours| {
                neighbours.within(agent.position, 20.0).last().unwrap().position - agent.position
            };
            pool.install(|| flock.step_with(DT, toward_another)).unwrap();
        }
        flock.agents().to_vec()
    };
    let expected = play(1, SimdLevel::default());
    for (simd, threads) in SimdLevel::available().into_iter().zip([2, 7].into_iter().cycle()) {
        assert!(play(threads, simd) == expected, "{threads} threads, {}", simd.name());
    }
}

#[test]
fn a_preview_is_what_the_step_then_does_and_moves_nothing() {
    let mut flock = scattered(6000, SimdLevel::default());
    let config = FlockConfig { max_candidates: 40, ..*flock.config() };
    flock.set_config(config).unwrap();
    let job = |batch: &mut steerlab::flock::Batch| {
        for (agent, steer) in batch.agents().iter().zip(batch.steers()) {
            *steer += seek(agent, Vec2::ZERO, &config.motor, DT);
        }
        batch.advance();
    };
    for step in 0..20 {
        let (id, before) = (step as u32 * 293, flock.agents().to_vec());
        let preview = flock.preview(id, DT, step, job).unwrap();
        assert!(flock.agents() == before && flock.get(id) == Some(&preview.before));
        flock.step_batches(DT, step, job).unwrap();
        assert_eq!(flock.get(id), Some(&preview.after));
    }
    assert!(flock.sampled() > 0);
}

#[test]
fn a_flock_is_searched_from_many_threads_at_once() {
    use rayon::prelude::*;
    let flock = scattered(6000, SimdLevel::default());
    let finds_itself =
        |agent: &Agent| flock.within(agent.position, 1.0).any(|it| flock.get(it.id) == Some(agent));
    assert!(flock.agents().par_iter().all(finds_itself));
}

fn swarm() -> Flock {
    let config = FlockConfig::new(Space::centred(Vec2::splat(400.0), Edges::Wrap).unwrap());
    let place = |id: u32| Vec2::new((id * 37 % 400) as f32, (id * 101 % 397) as f32) - 200.0;
    Flock::from_fn(config, 500, |id| Agent::new(id, place(id), place(id + 1))).unwrap()
}

#[test]
fn a_flock_made_of_anothers_agents_steps_as_that_does() {
    let mut flock = swarm();
    flock.remove(7).unwrap();
    flock.step(DT).unwrap();
    let mut copy = Flock::from_agents(*flock.config(), flock.agents().to_vec()).unwrap();
    for flock in [&mut flock, &mut copy] {
        flock.step_batches(DT, 1, |batch| _ = batch.advance()).unwrap();
    }
    assert_eq!(copy.agents(), flock.agents());
    assert_eq!(copy.insert(Vec2::ZERO, Vec2::X), Ok(500));
    let twins = vec![Agent::new(3, Vec2::ZERO, Vec2::X); 2];
    assert_eq!(
        Flock::from_agents(*flock.config(), twins).err(),
        Some(steerlab::Error::RepeatedId(3))
    );
}

#[test]
fn a_tracked_change_is_checked_as_any_other() {
    let changes: [fn(&mut Agent); 4] = [
        |agent| agent.position.x += 1000.0,
        |agent| agent.velocity.y = f32::NAN,
        |agent| agent.heading.x = f32::INFINITY,
        |agent| agent.id += 1,
    ];
    for (change, index) in changes.into_iter().zip([0, 9, 100, 243]) {
        let [mut plain, mut one, mut all] = [(); 3].map(|()| swarm());
        plain.step_batches(DT, 0, |batch| change(&mut batch.advance()[index])).unwrap();
        one.step_batches(DT, 0, |batch| change(batch.advance_tracked().one_mut(index).unwrap()))
            .unwrap();
        all.step_batches(DT, 0, |batch| change(&mut batch.advance_tracked()[index])).unwrap();
        assert!(one.agents() == plain.agents() && all.agents() == plain.agents());
        let area = one.config().space.area();
        assert!(
            one.agents()
                .iter()
                .all(|it| area.contains(it.position) && (it.velocity + it.heading).is_finite())
        );
        assert_eq!(one.agents().iter().map(|it| it.id).sum::<u32>(), (0..500).sum::<u32>());
    }
}

#[test]
fn a_sampled_crowd_made_of_anothers_agents_steps_to_the_same_bits() {
    let mut flock = swarm();
    flock.set_config(FlockConfig { max_candidates: 10, ..*flock.config() }).unwrap();
    (0..5).for_each(|_| flock.step(DT).unwrap());
    let mut copy = Flock::from_agents(*flock.config(), flock.agents().to_vec()).unwrap();
    for flock in [&mut flock, &mut copy] {
        (0..5).for_each(|_| flock.step(DT).unwrap());
    }
    assert!(flock.sampled() > 400 && copy.agents() == flock.agents());
}

#[test]
fn a_strong_weight_does_not_make_each_step_undo_the_last() {
    let share_of_reversals = |step: fn(&mut Flock)| {
        let mut flock = swarm();
        let rules = flock.config().rules.map(|it| FlockRules { alignment: 3.0, ..it });
        flock.set_config(FlockConfig { rules, ..*flock.config() }).unwrap();
        let velocities = Vec::from_iter((0..600).map(|_| {
            step(&mut flock);
            Vec::from_iter((0..500).map(|id| flock.get(id).unwrap().velocity))
        }));
        let reversals = velocities[300..].array_windows().map(|[a, b, c]| {
            (0..500).filter(|&id| a[id].perp_dot(b[id]) * b[id].perp_dot(c[id]) < 0.0).count()
        });
        reversals.sum::<usize>() as f32 / (298.0 * 500.0)
    };
    let plain = share_of_reversals(|it| it.step_batches(DT, 0, |it| _ = it.advance()).unwrap());
    let steady = share_of_reversals(|it| it.step(DT).unwrap());
    println!("{steady} of the turns change sides, and {plain} under the plain sum");
    // Turns at random would change sides half of the time.
    assert!(steady < 0.5 && plain > 0.5, "{steady} and {plain}");
}

#[test]
fn at_a_least_speed_an_agent_turns_round_alone_or_in_a_flock() {
    let motor = steerlab::Motor { min_speed: 200.0, ..Default::default() };
    let space = Space::centred(Vec2::splat(4000.0), Edges::Open).unwrap();
    let mut alone = Agent::new(0, Vec2::ZERO, Vec2::X * 200.0);
    let mut flock =
        Flock::from_fn(FlockConfig { motor, ..FlockConfig::new(space) }, 1, |_| alone).unwrap();
    let back = |agent: &Agent| steerlab::behaviours::seek(agent, Vec2::X * -900.0, &motor, DT);
    for _ in 0..180 {
        alone.advance(back(&alone), &motor, DT).unwrap();
        flock.step_with(DT, |agent, _| back(agent)).unwrap();
    }
    assert!(alone.velocity.x < -150.0 && flock.agents() == [alone]);
}
