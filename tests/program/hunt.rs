//! The hunt's rules. compare.rs holds it to the original.

use crate::support::Folder;
use crate::support::rows::Rows;

#[test]
fn five_to_ten_prey_are_equally_likely() {
    let counts: Vec<u32> = Folder::new().trials("hunt --runs 3000 --ticks 0").column("prey");
    assert!(counts.iter().all(|count| (5..=10).contains(count)));
    for prey in 5..=10 {
        let games = counts.iter().filter(|&&count| count == prey).count();
        assert!((430..570).contains(&games), "{games} games with {prey} prey");
    }
}

#[test]
fn a_trace_shows_the_wait_both_states_and_only_the_living() {
    let folder = Folder::new();
    let report = folder.json("hunt --seed 3 --set prey=6 --trace t.csv");
    let trace = Rows::read(&folder.path("t.csv"));
    assert_eq!(trace.header, "tick,kind,id,x,y,state");
    let ticks: Vec<_> = trace.rows.chunk_by(|a, b| a.text("tick") == b.text("tick")).collect();
    let cells =
        |tick: usize| Vec::from_iter(ticks[tick].iter().map(|row| (row.text("x"), row.text("y"))));
    assert!(cells(0) == cells(15) && cells(15) != cells(16));

    let steps = ticks.len() - 16;
    assert_eq!(report["measures"], serde_json::json!({ "steps": steps, "prey": 6 }));
    assert_eq!((&report["outcome"], &report["ticks"]), (&"done".into(), &(steps + 15).into()));
    assert!(ticks.is_sorted_by(|a, b| a.len() >= b.len()));
    assert_eq!([0, steps + 15].map(|tick| ticks[tick].len()), [7, 1]);
    for rows in &ticks {
        assert!(rows.is_sorted_by_key(|row| row.number::<u32>("id")));
        assert!(
            rows[0].text("kind") == "hunter"
                && rows[1..].iter().all(|row| row.text("kind") == "prey")
        );
    }
    let mut states: Vec<&str> = ticks.iter().map(|rows| rows[0].text("state")).collect();
    states.dedup();
    assert_eq!(states[..3], ["patrol", "pursue", "patrol"]);
}

#[test]
fn crowded_and_cornered_games_end() {
    for game in [
        "--set prey=899",
        "--set size=2 --vary prey=1,2,3",
        "--set size=3 --set prey=8",
        "--set size=6 --set prey=35 --vary flee_chance=0,1 --vary sight=0,5",
    ] {
        let outcomes: Vec<String> =
            Folder::new().trials(&format!("hunt --runs 10 {game}")).column("outcome");
        assert!(outcomes.len() >= 10 && outcomes.iter().all(|outcome| outcome == "done"), "{game}");
    }
}

#[test]
fn one_event_may_shrink_the_grid_and_then_its_prey() {
    let folder = Folder::new();
    let event = "scene = 'hunt'\n[[events]]\ntick = 20\nset = ";
    folder.write("s.toml", format!("{event}{{ size = 2, prey = 3 }}"));
    let report = folder.json("s.toml");
    assert_eq!((&report["ticks"], &report["measures"]["prey"]), (&36.into(), &3.into()));
    folder.write("s.toml", format!("{event}{{ size = 2, prey = 4 }}"));
    folder.assert_refused("run s.toml", &["tick 20", "only 3 free cells"]);
}

#[test]
fn the_largest_grid_runs_even_when_full() {
    let report =
        Folder::new().json("hunt --set size=1024 --set prey=1048575 --set wait=0 --ticks 2");
    assert_eq!(report["measures"], serde_json::json!({ "steps": 2, "prey": 1_048_575 }));
}

#[test]
fn a_game_that_cannot_end_stops_at_the_limit_and_says_so() {
    // The hunter never walks, and the prey runs to a corner.
    let arguments =
        "run hunt --set walk_chance=0 --set sight=0 --set prey=1 --set flee_chance=0.9 --json";
    let output = Folder::new().command(arguments).output().unwrap();
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(output.status.success() && report["outcome"].is_null());
    assert_eq!(report["ticks"], 1_000_000);
    assert!(String::from_utf8_lossy(&output.stderr).contains("limit of 1,000,000 ticks"));
}
