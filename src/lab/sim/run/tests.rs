use super::*;
use crate::model::frame::{Frame, Overlays};
use crate::model::params::Applies;
use crate::scenes::{Focus, SCENES, template};
use crate::testing::on_one_thread;

fn scenarios() -> impl Iterator<Item = Scenario> {
    SCENES
        .iter()
        .copied()
        .chain([&template::INFO])
        .map(|scene| Scenario::from_preset(scene, &scene.presets[0]))
}

/// Presses every key of the scene's menu in turn, alone and with Shift, after an event
/// that restarts it. It calls `between` after every tick.
fn play(scenario: &Scenario, mut between: impl FnMut(&Run)) -> Run {
    let mut run = Run::new(scenario, SimdLevel::default());
    let mut act = |run: &mut Run, keys: &str, change: Option<Change>| {
        run.inject(Event::Hold(keys.parse().unwrap()));
        change.into_iter().for_each(|change| run.inject(Event::Set(change)));
        for _ in 0..30 {
            run.step();
            between(run);
        }
    };
    act(&mut run, "s", None);
    let params = &scenario.params;
    let restarting = params.declarations().iter().find(|d| d.applies == Applies::Restart);
    let restart = restarting.map(|d| params.change(d.key, &params.get(d)).unwrap());
    act(&mut run, "", restart);
    let digits = || scenario.scene.menu.iter().map(|entry| entry.digit);
    let gestures = digits().map(Gesture::Choose).chain(digits().map(Gesture::Toggle));
    for (gesture, keys) in gestures.zip(["wd", "", "a"].iter().cycle()) {
        let change = run.interpret(gesture);
        // A scene's only key just leads to it. Each of several must choose something.
        let chooses = matches!(gesture, Gesture::Choose(_)) && scenario.scene.menu.len() > 1;
        assert!(change.is_some() || !chooses, "{gesture:?}");
        act(&mut run, keys, change);
    }
    run
}

#[test]
fn looking_at_a_run_does_not_change_it() {
    for scenario in scenarios() {
        let watched = play(&scenario, |run| {
            run.scene().draw(&mut Frame::default(), Overlays::Shown);
            let focus = Focus { id: 0, tick: run.tick(), trail: &[], search_stops: None };
            assert!(
                run.scene().interactive().unwrap().inspect(&focus, &mut Frame::default()).is_some()
            );
            assert_eq!(run.scene().measures().len(), scenario.scene.measures.len());
            run.scene().trace(run.keys(), &mut |_| Ok(())).unwrap();
        });
        assert_eq!(watched.scene().checksum(), play(&scenario, |_| {}).scene().checksum());
    }
}

#[test]
fn a_run_goes_on_from_any_snapshot_as_it_did_the_first_time() {
    for scenario in scenarios() {
        let mut snapshots = Vec::new();
        let live = play(&scenario, |run| snapshots.push(run.snapshot(None)));
        for snapshot in snapshots.iter().step_by(13) {
            let mut copy = live.copy_at(Some(snapshot));
            (copy.tick()..live.tick()).for_each(|_| copy.step());
            assert_eq!(copy.scene().checksum(), live.scene().checksum(), "{}", snapshot.tick);
        }
    }
}

#[test]
fn a_snapshot_takes_no_more_memory_than_it_owns_up_to() {
    let large = [("count", 20_000), ("size", 300), ("orbs.count", 5000), ("cars", 80)];
    for (mut scenario, (key, value)) in scenarios().zip(large) {
        scenario.set(key, &value.into()).unwrap();
        let check = |run: &Run| {
            let taken = allocation_counter::measure(|| drop(run.snapshot(None))).bytes_max as usize;
            let owned = Snapshot::bytes_for(run.scene());
            assert!((owned - Snapshot::OVERHEAD..=owned).contains(&taken), "{key}: {taken}");
        };
        let _ = scenario.set("world.size", &20_000.into());
        on_one_thread(|| play(&scenario, check));
    }
}

#[test]
fn the_recorded_events_replay_the_run() {
    for scenario in scenarios() {
        let live = play(&scenario, |_| {});
        let replay = |events| {
            let mut run = Run::new(&Scenario { events, ..scenario.clone() }, SimdLevel::default());
            (0..live.tick()).for_each(|_| run.step());
            run.scene().checksum()
        };
        assert_eq!(replay(live.events.to_vec()), live.scene().checksum());
        assert_ne!(replay(Vec::new()), live.scene().checksum());
    }
}
