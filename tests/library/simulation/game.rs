//! A game that uses everything, and gives random orders as it goes.

use steerlab::rand::RngExt;
use steerlab::rand::seq::IndexedRandom;
use steerlab::simulation::*;
use steerlab::{Agent, Edges, SimdLevel, Space, Vec2, random};

use super::DT;

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Game {
    pub sim: Simulation,
    seed: u64,
    kinds: [KindId; 3],
    shapes: Vec<ShapeId>,
}

pub fn every_part(other: KindId) -> [Part; 22] {
    [
        Seek::default().into(),
        Arrive::default().into(),
        Containment::default().scatter(20.0).into(),
        Wander::default().into(),
        Flocking::default().into(),
        Leader::default().into(),
        Leader::default().line(Line::Column).into(),
        Flee::default().panic_radius(f32::INFINITY).wander(Wander::default()).into(),
        Pursue::from(other).into(),
        Evade::from(other).into(),
        Hide::from(other).into(),
        Interpose::from(other).into(),
        FollowPath::new([[-30.0, 0.0], [0.0, 20.0], [30.0, -10.0]]).into(),
        Vicsek::default().into(),
        Formation::default().into(),
        Flow::default().into(),
        Flow::from(other).into(),
        Navigate::default().into(),
        Navigate::from(other).into(),
        Avoid::default().into(),
        Queue::default().into(),
        Orca::default().into(),
    ]
}

impl Game {
    /// The first kind has `count` agents.
    pub fn new(seed: u64, count: u32) -> Self {
        let edges = [Edges::Bounce, Edges::Wrap, Edges::Open][seed as usize % 3];
        let mut sim =
            Simulation::new(Space::centred([120.0, 80.0], edges).unwrap()).with_seed(seed);
        let shapes = vec![sim.add_shape(Shape::circle([10.0, 5.0], 6.0)).unwrap()];
        let kinds = [
            Kind::new(0.4, 5.0),
            Kind::new(1.5, 8.0).min_speed(1.0).turn_rate(120.0).priority(seed as i32 % 2),
            Kind::new(0.2, 3.0).personal_space(0.5).holds(seed % 4 == 1),
        ];
        let kinds = kinds.map(|it| sim.add_kind(it).unwrap());
        for (kind, count) in kinds.into_iter().zip([count, 4, 9]) {
            sim.scatter(kind, count, Scatter::default()).unwrap();
        }
        sim.set_target(kinds[0], [30.0, 0.0]).unwrap();
        Self { sim, seed, kinds, shapes }
    }

    pub fn play(&mut self, steps: u32) {
        for _ in 0..steps {
            self.give_order().unwrap();
            self.sim.step(DT).unwrap();
        }
    }

    pub fn agents(&self) -> Vec<(AgentId, Agent)> {
        self.sim.agents().map(|(id, agent)| (id, *agent)).collect()
    }

    fn give_order(&mut self) -> Result<(), steerlab::Error> {
        let Self { sim, seed, kinds, shapes } = self;
        let random = &mut random::stream(*seed, 100, 0, sim.step_count());
        let index = random.random_range(0..3);
        let (kind, parts) = (kinds[index], every_part(kinds[(index + 1) % 3]));
        let point = (Vec2::from(random.random::<[f32; 2]>()) - 0.5) * 80.0;
        let mixing =
            [Mixing::Sum, Mixing::Sum, Mixing::Priority, Mixing::Budget][random.random_range(0..4)];
        let count = random.random_range(0..5);
        let blend = parts
            .sample(random, count)
            .fold(Blend::new().mixing(mixing), |all, it| all.with(it.clone(), 1.5));
        let all = Vec::from_iter(sim.agents_of(kind).map(|(id, _)| id));
        let squad = Vec::from_iter(all.sample(random, 6).copied());
        let Some(&one) = squad.first() else { return sim.spawn(kind, point).map(drop) };
        match random.random_range(0..24) {
            0 | 1 => sim.steer(kind, blend),
            2 | 3 => sim.steer(&squad, blend),
            4 => sim.steer(one, blend),
            5 => sim.clear_blend(one),
            6 | 7 => sim.remove(one).map(drop),
            8 => sim.spawn(kind, point).map(drop),
            9 => sim.scatter(kind, 2, Scatter::default().circle(9.0)),
            10 => sim.set_target(kind, point),
            11 => sim.set_target(&squad, point),
            12 => sim.clear_target(one),
            13 => sim.set_max_speed(one, random.random_range(1.0..9.0)),
            14 => sim.set_radius(one, random.random_range(0.0..2.0)),
            15 => sim.update(one, |it| it.position = point),
            16 => sim.add_shape(Shape::wall(point, point + 9.0)).map(|it| shapes.push(it)),
            17 => shapes.pop().map_or(Ok(()), |it| sim.remove_shape(it).map(drop)),
            18 => sim
                .add_shape(Shape::polygon([point, point + 7.0, point + Vec2::X * 9.0]))
                .map(|it| shapes.push(it)),
            19 => shapes.last().map_or(Ok(()), |&it| sim.set_open(it, random.random())),
            _ => Ok(()),
        }
    }
}

pub fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

#[test]
fn it_gives_the_same_bits_on_any_threads_and_instruction_set() {
    for seed in 0..3 {
        let play = |simd| {
            let mut game = Game::new(seed, 700);
            game.sim = game.sim.with_simd(simd);
            game.play(150);
            game.agents()
        };
        let expected = on_threads(1, || play(SimdLevel::default()));
        for (threads, simd) in (2..).zip(SimdLevel::available()) {
            assert!(on_threads(threads, || play(simd)) == expected, "{seed} {}", simd.name());
        }
    }
}

#[test]
fn an_explanation_is_what_the_step_does_and_changes_nothing() {
    for seed in 0..12 {
        let (mut game, mut unwatched) = (Game::new(seed, 30), Game::new(seed, 30));
        for round in 0..100 {
            let all = game.sim.explain_all(DT).unwrap();
            let one = game.sim.explain(all[round % all.len()].id, DT).unwrap();
            assert_eq!(all.len(), game.sim.len());
            game.sim.step(DT).unwrap();
            for why in all.iter().chain([&one]) {
                assert_eq!(game.sim.agent(why.id), Some(&why.after), "seed {seed}, round {round}");
                let sum: Vec2 = why.steers.iter().map(|it| it.got).sum();
                assert!(sum.distance(why.after.velocity - why.before.velocity) < 1e-4, "{why:?}");
            }
            unwatched.sim.step(DT).unwrap();
            game.play(3);
            unwatched.play(3);
        }
        assert!(game.agents() == unwatched.agents());
    }
}
