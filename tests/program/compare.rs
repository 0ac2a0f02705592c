//! Our scenes against the recordings of the originals, through `steerlab compare`.

use std::fs;
use std::process::Stdio;

use crate::support::{Folder, mean, reference};

fn recordings(scene: &str) -> Vec<String> {
    let files = fs::read_dir(reference(scene)).unwrap().map(|entry| entry.unwrap().path());
    files.map(|path| path.file_stem().unwrap().to_string_lossy().into_owned()).collect()
}

#[test]
fn everything_is_compared_and_matches() {
    let all = Folder::new().compare("");
    assert!(all.matches(), "{}", all.text);
    let tolerances = |name: &str| Vec::from_iter(all.named(name).iter().map(|row| row.tolerance));
    for name in recordings("steering") {
        assert_eq!(tolerances(&format!("{name}: tick")), [0.01, 0.1, 0.05], "{name}");
    }
    for name in recordings("pacman") {
        assert_eq!(tolerances(&format!("{name}:")), [0.01, 0.0], "{name}");
    }
    assert_eq!(tolerances("wander:"), [0.9, 0.048, 2.7]);
    assert_eq!(
        ["mean", "share", "5 prey", "10 prey"].map(tolerances),
        [[328.], [0.045], [287.], [362.]]
    );
    assert_eq!(all.rows.len(), 45);
    assert!(all.text.contains("frogger is not compared") && all.text.contains("All 45"));
}

#[test]
fn a_force_that_is_one_percent_off_is_caught() {
    let changed = Folder::new().compare("steering --set max_force=303");
    assert!(changed.text.contains("max_force=303"));
    // Arriving has a force of its own.
    for name in recordings("steering") {
        let steps = &changed.named(&format!("{name}: tick"))[..2];
        assert!(steps.iter().all(|row| row.matches == (name == "arrive")), "{steps:?}");
    }
    let arrive =
        Folder::new().compare("steering --set behaviour=arrive --set arrive.max_force=909");
    assert!(arrive.rows.iter().all(|row| row.what.starts_with("arrive") && !row.matches));
}

#[test]
fn the_averages_catch_another_wander() {
    let changed = Folder::new().compare("steering --set behaviour=wander --set wander.radius=8");
    assert!(changed.rows.len() == 3 && !changed.matches(), "{}", changed.text);
}

#[test]
fn prey_that_flee_a_little_less_are_caught_and_only_the_hunt_differs() {
    let changed = Folder::new().compare("--set flee_chance=0.09");
    for name in ["mean", "share", "5 prey", "10 prey"] {
        assert!(!changed.named(name)[0].matches, "{}", changed.text);
    }
    // The other scenes' rows begin with a recording's name.
    assert!(changed.rows.iter().all(|row| row.matches || !row.what.contains(':')));

    let steps = Folder::new().trials("hunt --runs 2000 --set flee_chance=0.09").column("steps");
    assert_eq!(changed.named("mean")[0].ours.replace(',', ""), format!("{:.0}", mean(steps)));
}

#[test]
fn games_that_never_end_are_cut_short() {
    let endless =
        Folder::new().compare("hunt --set walk_chance=0 --set sight=0 --set flee_chance=0.5");
    let mean = endless.named("mean, stopped at 50 games")[0];
    assert!(mean.ours.starts_with("at least") && !mean.matches, "{mean:?}");
}

#[test]
fn a_small_change_to_any_rule_of_pacman_is_caught() {
    for change in [
        "ghost.speed=3.001",
        "touch_distance=39",
        "damage=3",
        "cross=[360,300]",
        "cross_score=1001",
        "boundary.player_push=2",
        "boundary.chase_push=3",
        "boundary.flee_push=4",
        "boundary.flee_margin=71",
    ] {
        assert!(!Folder::new().compare(&format!("pacman --set {change}")).matches(), "{change}");
    }
    let late = Folder::new().compare("pacman --set cross_score=1001");
    assert_eq!(late.named("win: first at tick 1000, cross_visible")[0].difference, 1.0);
}

#[test]
fn the_tolerance_can_be_tightened() {
    let strict = Folder::new().compare("steering --set behaviour=seek --tolerance 0.00001");
    assert!(strict.rows.len() == 3 && strict.rows.iter().all(|row| !row.matches));
}

#[test]
fn the_table_is_the_same_on_any_machine() {
    let table = |machine| Folder::new().compare(&format!("steering {machine}")).text;
    assert_eq!(table("--threads 1 --simd scalar"), table("--threads 3"));
}

#[test]
fn a_difference_fails_even_if_nobody_reads_the_table() {
    let folder = Folder::new();
    let mut command = folder.command("compare pacman --set damage=3");
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    assert_eq!(command.stdout(writer).stderr(Stdio::null()).status().unwrap().code(), Some(1));
}
