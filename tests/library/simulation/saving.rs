//! Saving in mid-run, loading, and going on.

use proptest::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use steerlab::fsm::{Actor, Machine, Runner};
use steerlab::htn::Task::{Compound, Simple};
use steerlab::htn::{Domain, Executor, Method, Progress};
use steerlab::simulation::{Scatter, Shape};
use steerlab::{Blend, Edges, Kind, Simulation, Space, Vec2};

use super::game::{Game, every_part, on_threads};
use super::orders::Shy;
use super::{DT, field, run};
use crate::seeded::seeded;

/// Through a format that names its fields, and then through one that does not.
fn reloaded<T: Serialize + DeserializeOwned>(value: &T) -> T {
    let value: T = serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap();
    postcard::from_bytes(&postcard::to_allocvec(&value).unwrap()).unwrap()
}

#[test]
fn a_loaded_game_goes_on_with_the_same_bits_on_any_threads() {
    for (seed, count) in (0..9).zip([20, 20, 600].into_iter().cycle()) {
        let mut game = Game::new(seed, count);
        for round in 0..12 {
            let mut loaded = reloaded(&game);
            game.play(23);
            on_threads(1 + round % 3, || loaded.play(23));
            assert!(loaded.agents() == game.agents(), "seed {seed}, round {round}");
        }
    }
}

/// `RENEW_SAVE=1` writes the file anew. Once its format has been released, add another instead.
#[test]
fn a_save_of_format_1_with_every_behaviour_still_loads() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/simulation-format-1.json");
    let mut sim = Simulation::new(Space::centred([16.0, 12.0], Edges::Bounce).unwrap());
    sim.add_shape(Shape::circle([2.0, 1.0], 1.0)).unwrap();
    let [kind, other] = [0.4, 0.6].map(|radius| sim.add_kind(Kind::new(radius, 3.0)).unwrap());
    [kind, other].into_iter().for_each(|it| sim.scatter(it, 4, Scatter::default()).unwrap());
    sim.steer(kind, every_part(other).into_iter().fold(Blend::new(), |all, it| all.with(it, 1.0)))
        .unwrap();
    sim.set_target(kind, [5.0, 0.0]).unwrap();
    run(&mut sim, 1);
    if std::env::var_os("RENEW_SAVE").is_some() {
        std::fs::write(path, serde_json::to_string(&sim).unwrap() + "\n").unwrap();
    }
    let mut loaded: Simulation =
        serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap();
    let id = loaded.id(kind, 0).unwrap();
    assert_eq!((loaded.len(), loaded.step_count(), loaded.blend(id)), (8, 60, sim.blend(id)));
    run(&mut loaded, 1);
}

#[test]
fn a_games_own_behaviour_is_saved_once_its_type_is_named() {
    #[derive(Serialize, Deserialize)]
    struct Save(
        #[serde(serialize_with = "Simulation::serialize_with::<Shy, _>")]
        #[serde(deserialize_with = "Simulation::deserialize_with::<Shy, _>")]
        Simulation,
    );
    let mut sim = field();
    let kind = sim.add_kind(Kind::new(0.4, 4.0)).unwrap();
    sim.scatter(kind, 200, Scatter::default()).unwrap();
    sim.steer(kind, Shy(Vec2::Y)).unwrap();
    assert!(serde_json::to_string(&sim).unwrap_err().to_string().contains("serialize_with"));
    let Save(mut loaded) = reloaded(&Save(sim.clone()));
    run(&mut sim, 1);
    run(&mut loaded, 1);
    assert!(loaded.agents().eq(sim.agents()));
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn a_damaged_save_is_refused_or_steps_with_no_panic(
        game in 0..8_usize,
        damage in prop::collection::vec((any::<prop::sample::Index>(), any::<u8>()), 1..3),
    ) {
        static SAVES: std::sync::LazyLock<[Vec<u8>; 8]> = std::sync::LazyLock::new(|| std::array::from_fn(|seed| {
            let mut game = Game::new(seed as u64, 8);
            game.play(60);
            postcard::to_allocvec(&game.sim).unwrap()
        }));
        let mut bytes = SAVES[game].clone();
        damage.iter().for_each(|(at, byte)| *at.get_mut(&mut bytes) = *byte);
        if let Ok(mut sim) = postcard::from_bytes::<Simulation>(&bytes) {
            (0..3).for_each(|_| _ = sim.step(DT));
            prop_assert!(sim.agents().all(|(_, it)| it.position.is_finite()));
        }
    }
}

/// It counts its actions.
struct Counter(u64);

impl Actor for Counter {
    type Condition = u64;
    type Action = u64;

    fn holds(&self, &ticks: &u64, ticks_in_state: u64) -> bool {
        ticks_in_state >= ticks
    }

    fn act(&mut self, amount: &u64) {
        self.0 = self.0 * 3 + amount;
    }
}

#[test]
fn a_loaded_state_machine_goes_on_from_the_middle_of_a_state() {
    let mut machine = Machine::new();
    let [first, second] = [1, 2].map(|it| machine.add_state([it]));
    machine.add_transition(first, [5], second);
    machine.add_transition(second, [2], first);
    let go_on = |(machine, mut runner): (Machine<u64, u64>, Runner), ticks| {
        let mut counter = Counter(0);
        (0..ticks).for_each(|_| runner.step(&machine, &mut counter));
        (counter.0, (machine, runner))
    };
    let (_, saved) = go_on((machine, Runner::new(first)), 3);
    assert_eq!(go_on(reloaded(&saved), 12).0, go_on(saved, 12).0);
}

/// It counts down by simple tasks, unless there is an alarm.
#[derive(Clone, Debug)]
struct Countdown;

impl Domain for Countdown {
    type State = bool;
    type Compound = u8;
    type Simple = u8;
    type Condition = ();

    fn methods(&self, left: u8, _: &bool) -> Vec<Method<Self>> {
        let steps = if left > 0 { vec![Simple(left), Compound(left - 1)] } else { Vec::new() };
        vec![
            Method::new("alarm", [()], [Simple(99)]),
            Method::new(format!("from {left}"), [], steps),
        ]
    }

    fn holds(&self, (): (), has_alarm: &bool) -> bool {
        *has_alarm
    }
}

#[test]
fn a_loaded_executor_goes_on_from_the_middle_of_its_plan_and_a_broken_one_is_refused() {
    let go_on = |executor: &mut Executor<Countdown>, alarms: &[bool]| {
        for alarm in alarms {
            executor.next_task(&Countdown, alarm).unwrap();
            executor.report(Progress::Done);
        }
        Vec::from_iter(executor.log().map(|it| it.to_string()))
    };
    let mut executor = Executor::new(5);
    go_on(&mut executor, &[false, false]);
    let (text, mut loaded) = (serde_json::to_string(&executor).unwrap(), reloaded(&executor));
    let log = go_on(&mut loaded, &[false, true, false]);
    assert!(
        log == go_on(&mut executor, &[false, true, false]) && log.contains(&"finished 3".into())
    );
    let broken = text.replace("\"parent\":2", "\"parent\":7");
    assert!(serde_json::from_str::<Executor<Countdown>>(&broken).is_err());
}
