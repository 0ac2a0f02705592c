//! `steerlab trials`

use crate::support::rows::Rows;
use crate::support::{Folder, assert_fails};

/// The figures in the summary's first row with this name: the value, and its interval.
fn figures(summary: &str, name: &str) -> Vec<f64> {
    let mut rows = summary
        .lines()
        .map(|line| line.split([' ', '[', ']', ',', '%']).filter(|word| !word.is_empty()));
    let row = rows.find_map(|mut words| (words.next() == Some(name)).then_some(words));
    row.unwrap_or_else(|| panic!("no {name} in {summary}"))
        .map(|word| word.parse().unwrap())
        .collect()
}

#[test]
fn rows_come_in_one_order_on_any_number_of_threads() {
    let folder = Folder::new();
    let trials =
        "trials hunt --runs 3 --seed 40 --vary size=30,8 --vary Flee-Chance=0.10,0 --out t.csv";
    let results = [1, 2, 40].map(|threads| {
        (folder.stdout(&format!("{trials} --threads {threads}")), folder.read("t.csv"))
    });
    assert!(results[0] == results[1] && results[0] == results[2]);

    let (summary, table) = &results[0];
    assert!(table.starts_with("seed,size,flee_chance,outcome,ticks,steps,prey\n"));
    let combinations = [("30", "0.1"), ("30", "0"), ("8", "0.1"), ("8", "0")];
    let starts = combinations.iter().flat_map(|(size, chance)| {
        (40..43).map(move |seed| format!("{seed},{size},{chance},done,"))
    });
    assert_eq!(table.lines().count(), 13);
    assert!(
        table.lines().skip(1).zip(starts).all(|(line, start)| line.starts_with(&start)),
        "{table}"
    );
    let headings: Vec<&str> = summary.lines().filter(|line| line.ends_with("3 runs")).collect();
    assert_eq!(
        headings,
        combinations.map(|(size, chance)| format!("size={size} flee_chance={chance}: 3 runs"))
    );
}

#[test]
fn run_reproduces_any_row_of_any_scene() {
    let folder = Folder::new();
    folder.write("s.toml", "scene = 'pacman'\nseed = 9\n[[events]]\ntick = 5\nkeys = 'w'");
    for (what, key, values) in [
        (
            "steering --set count=30 --set behaviour=seek --ticks 40",
            "target",
            "[0,0],[300,-20.5],tour",
        ),
        ("steering --set count=30 --ticks 40", "behaviour", "wander,flock+flee"),
        ("hunt --set size=12", "sight", "0,5"),
        ("s.toml", "autopilot", "true,false"),
    ] {
        let table = folder.trials(&format!("{what} --runs 2 --vary {key}={values}"));
        assert_eq!(
            table.column::<String>(key).into_iter().step_by(2).collect::<Vec<_>>().join(","),
            values
        );
        for row in &table.rows {
            let report = folder.json(&format!(
                "{what} --seed {} --set {key}={}",
                row.text("seed"),
                row.text(key)
            ));
            assert_eq!(report["outcome"].as_str().unwrap_or(""), row.text("outcome"));
            assert_eq!(report["ticks"], row.number::<u64>("ticks"));
            for (name, value) in report["measures"].as_object().unwrap() {
                assert_eq!(value.as_f64(), Some(row.number(name)), "{what}: {name}");
            }
        }
    }
}

#[test]
fn the_summary_agrees_with_the_rows_and_owns_up_to_unfinished_games() {
    let folder = Folder::new();
    let summary = folder.stdout("trials hunt --runs 100 --ticks 6000 --out t.csv");
    let table = Rows::read(&folder.path("t.csv"));
    let cut_off: Vec<_> = table.rows.iter().filter(|row| row.text("outcome").is_empty()).collect();
    assert!(cut_off.len() > 20 && cut_off.iter().all(|row| row.text("ticks") == "6000"));
    assert!(
        summary.contains(&format!("{} had not ended at the limit of 6,000 ticks", cut_off.len()))
    );
    for (name, percent) in [("unfinished", cut_off.len()), ("done", 100 - cut_off.len())] {
        let [rate, low, high] = figures(&summary, name)[..] else { panic!("{summary}") };
        assert!(rate == percent as f64 && low < rate - 5.0 && high > rate + 5.0, "{summary}");
    }

    let steps: Vec<f64> = table.column("steps");
    let mean = steps.iter().sum::<f64>() / 100.0;
    let deviation = (steps.iter().map(|steps| (steps - mean).powi(2)).sum::<f64>() / 99.0).sqrt();
    // Student's t for 99 degrees of freedom.
    let spread = 1.984_217 * deviation / 10.0;
    for (shown, expected) in
        figures(&summary, "steps").into_iter().zip([mean, mean - spread, mean + spread])
    {
        assert!((shown - expected).abs() < 0.06, "{expected} in {summary}");
    }
}

#[test]
fn a_key_that_is_also_a_measure_gets_a_column_of_its_own() {
    let table = Folder::new().trials("hunt --runs 1 --ticks 0 --vary prey=0,20");
    assert_eq!(table.header, "seed,prey,outcome,ticks,steps,measures.prey");
    assert_eq!(table.column::<u32>("prey"), [0, 20]);
    assert!(matches!(table.column::<u32>("measures.prey")[..], [5..=10, 20]));
}

#[test]
fn bad_input_is_refused_before_any_run() {
    let folder = Folder::new();
    folder.write("t.csv", "precious");
    folder.write("start.csv", "x,y,vx,vy\n1,2,3,4\n");
    let hundred = Vec::from_iter((2..103).map(|n| n.to_string())).join(",");
    let too_many = format!("hunt --vary sight={hundred} --vary wait={hundred}");
    let cases: &[(&str, &[&str])] = &[
        ("hunt --runs 0", &["--runs", "1 to 1000000000"]),
        ("hunt --runs 2 --seed 18446744073709551615", &["--runs", "past the largest"]),
        ("hunt --vary size", &["--vary", "KEY=A,B,C"]),
        ("hunt --vary size=", &["--vary", "`size`", "2 to 1024"]),
        ("hunt --vary size=10,,20", &["--vary", "`size`"]),
        ("hunt --vary sihgt=1,2", &["did you mean `sight`"]),
        ("hunt --vary size=9 --vary Size=8", &["`size`", "twice"]),
        ("hunt --set prey=20 --vary size=30,4", &["with size=4", "only 15 free cells"]),
        ("pacman --vary cross=[1,2,[3,4]", &["`cross`", "[x, y]"]),
        ("steering --vary behaviour=seek,=1+1", &["`behaviour`"]),
        ("steering --start start.csv --vary count=1,2", &["`count`", "--start"]),
        (&too_many, &["at most 10000 combinations"]),
    ];
    for (arguments, words) in cases {
        folder.assert_refused(&format!("trials {arguments} --out t.csv"), words);
    }
    folder.assert_refused("trials steering --start start.csv --out start.csv", &["--out"]);
    assert_eq!(folder.read("t.csv"), "precious");

    let endless = "trials hunt --runs 1000000000 --out no/such/folder.csv";
    assert_fails(&folder.command(endless).output().unwrap(), 1, &["cannot write no/such"]);
}

#[test]
fn an_event_that_overrides_a_varied_key_is_warned_of() {
    let folder = Folder::new();
    folder.write("s.toml", "scene = 'hunt'\n[[events]]\ntick = 20\nset.sight = 3");
    let said = |vary| {
        String::from_utf8(
            folder
                .command(&format!("trials s.toml --runs 1 --vary {vary}"))
                .output()
                .unwrap()
                .stderr,
        )
        .unwrap()
    };
    assert!(said("sight=5,20").starts_with("warning: an event at tick 20 sets `sight`"));
    assert_eq!(said("prey=5,6"), "");
}

#[cfg(target_os = "linux")]
mod interrupted {
    use std::process::{Output, Stdio};

    use super::*;
    use crate::support::desktop::{eventually, processor_time, send_signal};

    fn interrupt(folder: &Folder, arguments: &str) -> Output {
        stop_with("INT", folder, arguments)
    }

    /// Sends the signal once the program has had half a second of the processor.
    fn stop_with(signal: &str, folder: &Folder, arguments: &str) -> Output {
        let mut command = folder.command(&format!("trials {arguments} --out t.csv"));
        let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        eventually("some work", || (processor_time(child.id()) >= 50).then_some(()));
        send_signal(signal, child.id());
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        output
    }

    #[test]
    fn ctrl_c_leaves_the_finished_runs_as_they_would_have_been() {
        let folder = Folder::new();
        let output = interrupt(&folder, "hunt --runs 100000000 --threads 3");
        let kept = Rows::read(&folder.path("t.csv"));
        let seeds: Vec<usize> = kept.column("seed");
        assert!(seeds.len() > 10 && seeds.is_sorted_by(|a, b| a < b));
        let message = String::from_utf8_lossy(&output.stderr).replace(',', "");
        assert!(message.contains(&format!("interrupted after {} of", seeds.len())), "{message}");
        assert_eq!(figures(&String::from_utf8_lossy(&output.stdout), "done")[0], 100.0);

        let whole = folder.trials(&format!("hunt --runs {}", seeds[seeds.len() - 1] + 1));
        assert!(kept.rows.iter().zip(seeds).all(|(row, seed)| *row == whole.rows[seed]));
    }

    #[test]
    fn a_closed_terminal_and_a_request_to_end_keep_them_too() {
        for signal in ["HUP", "TERM"] {
            let folder = Folder::new();
            stop_with(signal, &folder, "hunt --runs 100000000");
            assert!(Rows::read(&folder.path("t.csv")).rows.len() > 10, "{signal}");
        }
    }

    #[test]
    fn an_older_table_is_not_replaced_by_one_that_was_cut_short() {
        let folder = Folder::new();
        folder.write("t.csv", "precious");
        folder.write("t.partial-1.csv", "so is this");
        let said = String::from_utf8(interrupt(&folder, "hunt --runs 100000000").stderr).unwrap();
        assert!(said.contains("t.partial-2.csv holds those"), "{said}");
        assert_eq!(
            [folder.read("t.csv"), folder.read("t.partial-1.csv")],
            ["precious", "so is this"]
        );
        assert!(Rows::read(&folder.path("t.partial-2.csv")).rows.len() > 10);
    }

    #[test]
    fn a_run_that_finished_behind_an_endless_one_is_kept() {
        let folder = Folder::new();
        // The first ghost never moves.
        interrupt(
            &folder,
            "pacman --runs 1 --ticks 1000000000000 --vary ghost.speed=0,3 --threads 2",
        );
        assert_eq!(
            folder.read("t.csv"),
            "seed,ghost.speed,outcome,ticks,score\n0,3,lose,204,204\n"
        );
    }
}
