//! `run --decisions`, held to the trace of the same run.

use crate::support::Folder;
use crate::support::rows::Rows;

fn decisions_and_trace(arguments: &str) -> (Rows, Rows) {
    let folder = Folder::new();
    let trace = folder.rows(&format!("{arguments} --decisions d.csv"));
    let decisions = folder.table("d.csv");
    assert_eq!(decisions.header, "tick,agent,decision,reason");
    assert!(decisions.column::<u64>("tick").is_sorted());
    assert!(decisions.rows.iter().all(|row| !row.text("reason").is_empty()));
    (decisions, trace)
}

fn ticks_of(decisions: &Rows, words: &str) -> Vec<u64> {
    let rows = decisions.rows.iter().filter(|row| row.text("decision").contains(words));
    rows.map(|row| row.number("tick")).collect()
}

#[test]
fn a_hunts_are_its_changes_of_state_and_its_catches() {
    let (decisions, trace) = decisions_and_trace("hunt --seed 3 --ticks 1400");
    let ticks = Vec::from_iter(trace.rows.chunk_by(|a, b| a.text("tick") == b.text("tick")));
    let (mut pursuits, mut catches) = (Vec::new(), Vec::new());
    for (tick, [before, now]) in (1..).zip(ticks.array_windows()) {
        pursuits.extend(
            (before[0].text("state") == "patrol" && now[0].text("state") == "pursue")
                .then_some(tick),
        );
        catches.extend(std::iter::repeat_n(tick, before.len() - now.len()));
    }
    assert_eq!((pursuits[0], catches.len()), (1288, 5));
    assert_eq!(ticks_of(&decisions, "Patrol to Pursue"), pursuits);
    assert_eq!(ticks_of(&decisions, "catches prey"), catches);
    assert_eq!(decisions.rows[1].text("reason"), "sees a prey: it has a target (prey #6)");
}

#[test]
fn a_frogs_are_its_first_plan_each_interruption_and_each_meal() {
    let (decisions, trace) = decisions_and_trace("frogger --seed 19");
    assert_eq!(ticks_of(&decisions, "new plan")[0], 0);
    for (task, words) in [
        ("Retreat", "Retreat interrupts"),
        ("DigestFly", "DigestFly interrupts"),
        ("HandleFly", "catches"),
    ] {
        let rows = trace.rows.iter().filter(|row| row.text("task") == task);
        let ticks = Vec::from_iter(rows.map(|row| row.number::<u64>("tick")));
        assert!(!ticks.is_empty() && ticks == ticks_of(&decisions, words), "{task} {ticks:?}");
    }
}

#[test]
fn pacmans_are_the_ghosts_flight_and_the_catch() {
    let (decisions, trace) = decisions_and_trace("pacman --set autopilot=true --set orbs.count=0");
    let flight = trace.rows.iter().position(|row| row.text("ghost_fleeing") == "1").unwrap();
    assert_eq!(decisions.column::<usize>("tick"), [flight, trace.rows.len() - 1]);
    assert_eq!(decisions.column::<String>("decision"), ["Seek to Flee", "catches the ghost"]);
}

#[test]
fn steerings_are_the_events_that_really_change_a_behaviour() {
    let folder = Folder::new();
    folder.write(
        "s.toml",
        "scene = 'steering'\nticks = 9\nparams = { behaviour = 'seek', groups.a.count = 2 }\nevents = [\n\
         { tick = 2, set.behaviour = 'seek' }, { tick = 3, set = { behaviour = 'flee', groups.a.count = 3 } },\n\
         { tick = 5, set.groups.a.behaviour = 'wander', caption = 'no decision' }, { tick = 10, set.groups.a.behaviour = 'seek' }]",
    );
    folder.stdout("run s.toml --decisions d.csv --every 4");
    let rows = folder.table("d.csv").rows;
    let rows =
        rows.iter().map(|row| ["tick", "agent", "decision"].map(|it| row.text(it)).join(" "));
    assert_eq!(Vec::from_iter(rows), ["3 all seek to flee", "5 a flee to wander"]);
    folder.assert_refused("run s.toml --decisions s.toml", &["--decisions", "another name"]);
}
