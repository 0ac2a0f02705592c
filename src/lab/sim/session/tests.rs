use steerlab::SimdLevel;

use super::*;
use crate::lab::scenario::{Request, Scenario};
use crate::lab::sim::Play;
use crate::model::event::{Key, Keys};
use crate::scenes::Gesture;

const TICK: Duration = Duration::from_micros(16_667);

fn session(sets: &[&str], now: Instant) -> Session<Play> {
    let sets = sets.iter().map(ToString::to_string).collect();
    let request = Request { what: "steering".into(), sets, seed: Some(1), ..Request::default() };
    Session::new(Play::new(Scenario::load(&request).unwrap(), SimdLevel::default()), now)
}

fn report(session: &Session<Play>) -> Report {
    let mut slot = None;
    session.report(&mut slot);
    slot.unwrap()
}

fn run_due_ticks(session: &mut Session<Play>, now: Instant) {
    while session.tick_if_due(now) {}
}

#[test]
fn after_a_stall_of_five_seconds_no_vehicle_jumps() {
    let mut now = Instant::now();
    // Seek leaves the vehicles in their slots, so two frames can be compared in order. They
    // start clear of the walls, since a bounce is drawn as coming from beyond the wall.
    let mut session = session(&["behaviour=seek", "start.spread=500"], now);
    let drawn = |session: &Session<Play>, now| {
        let Report { frame, status, .. } = report(session);
        let left = status.seconds_left(now);
        frame.boids.iter().map(|boid| boid.position - boid.velocity * left).collect::<Vec<_>>()
    };
    for wait in [TICK, TICK, Duration::from_secs(5), TICK, TICK] {
        run_due_ticks(&mut session, now);
        let (tick, before) = (session.playable.run().tick(), drawn(&session, now));
        now += wait;
        run_due_ticks(&mut session, now);
        assert_eq!(session.playable.run().tick(), tick + 1);
        for (before, after) in before.iter().zip(drawn(&session, now)) {
            assert!(before.distance(after) <= 300.0 / 60.0 + 0.01);
        }
    }
}

#[test]
fn a_paused_session_moves_only_when_stepped_but_shows_a_key_at_once() {
    let now = Instant::now();
    let mut session = session(&[], now);
    session.handle(Input::Command(Command::TogglePause), now);
    assert!(!session.tick_if_due(now + Duration::from_secs(1)));
    session.handle(Input::Gesture(Gesture::Toggle(7)), now);
    assert_eq!(report(&session).frame.caption.title, "Flock and Flee");
    session.handle(Input::Command(Command::Step), now);
    assert_eq!((session.playable.run().tick(), session.due()), (1, None));
}

#[test]
fn the_last_behaviour_of_a_mix_stays_on() {
    let now = Instant::now();
    let mut session = session(&[], now);
    session.handle(Input::Gesture(Gesture::Toggle(5)), now);
    assert_eq!(report(&session).frame.caption.title, "Flock");
}

#[test]
fn a_restart_keeps_the_seed_and_the_behaviour_and_a_new_seed_does_not() {
    let now = Instant::now();
    let mut session = session(&[], now);
    let at_start = session.playable.run().scene().checksum();
    let mut press = |input| {
        session.handle(input, now);
        (session.playable.run().scene().checksum(), report(&session).frame.caption.title)
    };
    press(Input::Gesture(Gesture::Choose(2)));
    assert_ne!(press(Input::Command(Command::Step)).0, at_start);
    assert_eq!(press(Input::Command(Command::Restart)), (at_start, "Arrive".into()));
    // Twice, so that drawing seed 1 again cannot fail the test in practice.
    let reseeded = [(); 2].map(|()| press(Input::Command(Command::NewSeed)).0);
    assert_ne!(reseeded, [at_start; 2]);
}

#[test]
fn presets_come_round_in_order() {
    let now = Instant::now();
    let mut session = session(&[], now);
    let seen = [(); 3].map(|()| {
        session.handle(Input::Command(Command::NextPreset), now);
        let Report { frame, status, .. } = report(&session);
        (status.preset, status.seed.unwrap(), frame.boids.len())
    });
    assert_eq!(seen, [("original", 1, 240), ("swarm", 1, 100_000), ("showcase", 1, 360)]);
}

#[test]
fn number_keys_switch_scene_and_a_scene_comes_back_as_it_was_set_up() {
    let now = Instant::now();
    let mut session = session(&["count=7"], now);
    session.handle(Input::Command(Command::Faster), now);
    let mut press = |gesture| {
        session.handle(Input::Gesture(gesture), now);
        session.handle(Input::Command(Command::Step), now);
        let Report { frame, status, .. } = report(&session);
        assert_eq!((status.seed.unwrap(), status.speed), (1, Speed::default()));
        (frame.caption.title, status.tick, frame.boids.len())
    };
    assert_eq!(press(Gesture::Choose(8)), ("Hunt".into(), 1, 0));
    assert_eq!(press(Gesture::Choose(8)), ("Hunt".into(), 2, 0), "its own key restarts nothing");
    assert_eq!(press(Gesture::Choose(9)), ("Pacman".into(), 1, 0));
    assert_eq!(press(Gesture::Choose(2)), ("Arrive".into(), 1, 7));
}

#[test]
fn a_finished_hunt_stops_ticking_until_it_is_restarted() {
    let now = Instant::now();
    let mut session = session(&[], now);
    session.handle(Input::Gesture(Gesture::Choose(8)), now);
    (0..7).for_each(|_| session.handle(Input::Command(Command::Faster), now));
    run_due_ticks(&mut session, now);
    assert_eq!(session.playable.run().scene().outcome(), Some("done"));
    assert_eq!((session.due(), report(&session).status.play_state), (None, PlayState::Finished));
    session.handle(Input::Command(Command::Restart), now);
    assert!(session.tick_if_due(now));
}

#[test]
fn a_change_of_speed_does_not_wait_for_a_slow_tick() {
    let now = Instant::now();
    let mut session = session(&[], now);
    session.handle(Input::Gesture(Gesture::Choose(8)), now);
    assert_eq!(session.due(), Some(now + Duration::from_millis(200)));
    session.handle(Input::Command(Command::Faster), now);
    assert_eq!(session.due(), Some(now + Duration::from_millis(100)));
}

#[test]
fn a_tap_between_two_ticks_counts_for_one_and_a_held_key_for_no_extra() {
    let now = Instant::now();
    let mut session = session(&[], now);
    let (up, none) = (Keys::from_iter([Key::Up]), Keys::default());
    let mut tick_after = |changes: &[Keys]| {
        changes.iter().for_each(|&keys| session.handle(Input::Hold(keys), now));
        session.handle(Input::Command(Command::Step), now);
        session.playable.run().keys()
    };
    let seen = [&[up, none][..], &[], &[up], &[], &[none]].map(&mut tick_after);
    assert_eq!(seen, [up, none, up, up, none]);
}

#[test]
fn a_level_is_followed_by_the_next_seed_and_counted_until_the_setup_changes() {
    let now = Instant::now();
    let mut session = session(&[], now);
    let mut after = |input: Input, ticks: u32| {
        session.handle(input, now);
        (0..ticks).for_each(|_| session.handle(Input::Command(Command::Step), now));
        let Report { frame, status, .. } = report(&session);
        (status.seed.unwrap(), status.tick, frame.caption.scoreboard.last().unwrap().value.clone())
    };
    let frogger = || Input::Gesture(Gesture::Choose(0));
    assert_eq!(after(frogger(), 0), (1, 0, "0 of 0".into()));
    let levels = std::iter::repeat_with(|| after(frogger(), 1));
    let mut seen =
        Vec::from_iter(levels.take_while(|&(seed, ..)| seed < 3).map(|(s, _, t)| (s, t)));
    seen.dedup();
    let expected = [(1, "0 of 0"), (1, "1 of 1"), (2, "1 of 1"), (2, "2 of 2")];
    assert_eq!(seen, expected.map(|(seed, tally)| (seed, tally.to_owned())));

    assert_eq!(after(Input::Command(Command::Restart), 5), (3, 5, "2 of 2".into()));
    assert_eq!(after(Input::Gesture(Gesture::Toggle(0)), 0), (3, 5, "0 of 0".into()));
    assert_ne!(after(frogger(), 2000).2, "0 of 0");
    assert_eq!(after(Input::Command(Command::NextPreset), 0).2, "0 of 0");
}
