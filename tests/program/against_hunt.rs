//! `compare hunt --against`, with a student's program that shares no code with ours.

use std::fmt::Write;

use glam::IVec2;
use rand::RngExt;

use crate::support::Folder;

const SIZE: i32 = 12;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Bug {
    None,
    SeesTooFar,
    PursuesAlongYFirst,
    KillsNoDiagonal,
    StaysInPursuit,
    PreyJump,
    PreyIdle,
}

/// With no countdown, and facing another way than ours. Returns its trace.
fn student(bug: Bug, seed: u64) -> String {
    let mut random = steerlab::random::stream(seed, 0, 0, 0);
    let (mut hunter, mut facing, mut target, mut pursues) =
        (IVec2::new(5, 5), IVec2::NEG_X, None, false);
    let mut prey = Vec::from_iter((1..=11).map(|id| (id, IVec2::new(id, (id % 2) * 11))));
    let inside = |cell: IVec2| cell.clamp(IVec2::ZERO, IVec2::splat(SIZE - 1));
    let mut trace = String::from("tick,kind,id,x,y,state\n");
    for tick in 0..400 {
        writeln!(
            trace,
            "{tick},hunter,0,{},{},{}",
            hunter.x,
            hunter.y,
            if pursues { "PURSUE" } else { "PATROL" }
        )
        .unwrap();
        prey.iter()
            .for_each(|(id, at)| writeln!(trace, "{tick},prey,{id},{},{},", at.x, at.y).unwrap());
        if prey.is_empty() {
            break;
        }
        let was_pursuing = pursues;
        if !pursues && random.random() {
            facing *= if inside(hunter + facing) == hunter { -1 } else { 1 };
            hunter += facing;
        } else if !pursues {
            facing = facing.perp() * if random.random() { 1 } else { -1 };
        }
        let reach = if bug == Bug::KillsNoDiagonal {
            IVec2::manhattan_distance
        } else {
            IVec2::chebyshev_distance
        };
        prey.retain(|&(_, at)| reach(at, hunter) > 1);
        target = target.filter(|id| prey.iter().any(|it| it.0 == *id));
        let mut ahead =
            (1..=if bug == Bug::SeesTooFar { 7 } else { 5 }).map(|it| hunter + facing * it);
        target =
            target.or(ahead.find_map(|cell| prey.iter().find(|it| it.1 == cell)).map(|it| it.0));
        pursues = target.is_some() || (pursues && bug == Bug::StaysInPursuit);
        if let Some((_, at)) = prey.iter().find(|it| was_pursuing && Some(it.0) == target) {
            let way = (at - hunter).signum();
            let along_x = if bug == Bug::PursuesAlongYFirst { way.y == 0 } else { way.x != 0 };
            hunter += if along_x { way.with_y(0) } else { way.with_x(0) };
        }
        for index in 0..prey.len() {
            let (from, most) = (prey[index].1, if bug == Bug::PreyJump { 2 } else { 1 });
            let mut draws = std::iter::repeat_with(|| {
                inside(from + IVec2::from([(); 2].map(|()| random.random_range(-1..=most))))
            });
            let to = draws.find(|&to| to != from || bug == Bug::PreyIdle).unwrap();
            if to != hunter && prey.iter().all(|it| it.1 != to) {
                prey[index].1 = to;
            }
        }
    }
    trace
}

/// The exit code, and all that it says, on one line.
fn check(folder: &Folder, what: &str, trace: &str) -> (i32, String) {
    folder.write("t.csv", trace);
    let output = folder.command(&format!("compare {what} --against t.csv")).output().unwrap();
    let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (output.status.code().unwrap(), Vec::from_iter(said.split_whitespace()).join(" "))
}

#[test]
fn a_right_program_passes_and_each_bug_is_named() {
    let (folder, hunt) = (Folder::new(), "hunt --set size=12");
    for seed in 0..6 {
        let (code, said) = check(&folder, hunt, &student(Bug::None, seed));
        assert!(code == 0 && said.contains("every decision right"), "{said}");
    }
    for (bug, words) in [
        (Bug::SeesTooFar, "ends the step in pursue; by the rules it ends the step in patrol"),
        (Bug::PursuesAlongYFirst, ", in pursue, and goes to"),
        (Bug::KillsNoDiagonal, "catches nothing; by the rules it catches prey"),
        (Bug::StaysInPursuit, "ends the step in pursue; by the rules it ends the step in patrol"),
        (Bug::PreyJump, "by the rules it moves one cell"),
        (Bug::PreyIdle, "as nothing is in its way"),
    ] {
        let found =
            (0..4).map(|seed| check(&folder, hunt, &student(bug, seed))).find(|it| it.0 != 0);
        let (code, said) = found.unwrap_or_else(|| panic!("{bug:?} was missed"));
        assert!(
            code == 1 && said.contains(words) && said.contains("first differs"),
            "{bug:?}: {said}"
        );
    }
}

#[test]
fn our_own_traces_pass_under_their_own_rules_alone() {
    let folder = Folder::new();
    folder.write("events.toml", "scene = 'hunt'\nevents = [{ tick = 50, set.sight = 20 }, { tick = 300, switch_off = 'sees a prey' }]");
    for what in [
        "hunt --set size=3 --set prey=8",
        "hunt --set flee_chance=1",
        "events.toml",
        "hunt --preset sweeper",
        "hunt --preset ambusher",
    ] {
        folder.stdout(&format!("run {what} --ticks 500 --trace own.csv"));
        let (code, said) = check(&folder, what, &folder.read("own.csv"));
        assert_eq!(code, 0, "{what}: {said}");
    }
    let trace = folder.read("own.csv");
    assert!(check(&folder, "hunt", &trace).1.contains("there is no state `lurk`"));
    let stateless = String::from_iter(
        trace.lines().map(|line| format!("{}\n", line.rsplit_once(',').unwrap().0)),
    );
    assert_eq!(
        [
            check(&folder, "hunt --preset ambusher", &stateless).0,
            check(&folder, "hunt", &stateless).0
        ],
        [0, 1]
    );
}

#[test]
fn a_trace_may_begin_in_mid_game_and_come_in_any_order_but_may_lack_nothing() {
    let (folder, hunt, trace) = (Folder::new(), "hunt --set size=12", student(Bug::None, 1));
    let (header, rows) = trace.split_once('\n').unwrap();
    let tick = |line: &str| line.split(',').next().unwrap().parse::<u32>().unwrap();
    let kept = |keep: &dyn Fn(&&str) -> bool| {
        format!("{header}\n{}", Vec::from_iter(rows.lines().rev().filter(keep)).join("\n"))
    };
    let pursuit = tick(rows.lines().find(|it| it.contains("PURSUE")).unwrap());
    assert_eq!(check(&folder, hunt, &kept(&|it| tick(it) >= pursuit).replace(',', ";")).0, 0);
    for (trace, words) in [
        (kept(&|it| tick(it) != 2), "tick 2 is missing"),
        (kept(&|it| tick(it) == 0), "fewer than two ticks"),
        (kept(&|it| !it.starts_with("3,hunter")), "tick 3 has no hunter"),
        (trace.replacen("prey,1,1,", "prey,1,12,", 1), "line 3: (12, 11) is off the grid"),
        (trace.replacen("prey,1,1,", "prey,1,1.5,", 1), "whole number"),
        (trace.replacen("prey,1,", "prey,2,", 1), "prey 2 is on tick 0 twice"),
    ] {
        folder.write("t.csv", trace);
        folder.assert_refused(&format!("compare {hunt} --against t.csv"), &[words]);
    }
}
