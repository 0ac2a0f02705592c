//! `steerlab diff`

use crate::support::Folder;

/// The exit code, and what it prints.
pub fn diff(folder: &Folder, arguments: &str) -> (i32, String) {
    let output = folder.command(&format!("diff {arguments}")).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    (output.status.code().unwrap(), String::from_utf8(output.stdout).unwrap())
}

#[test]
fn it_names_the_first_tick_whose_checksums_differ() {
    let folder = Folder::new();
    for (scene, event, first) in [
        ("'steering'\nparams.count = 20", "tick = 70\nset.max_speed = 100", 71),
        ("'steering'\nparams.count = 20", "tick = 70\nset.count = 21", 71),
        ("'hunt'\nseed = 3", "tick = 200\nset.sight = 0", 1288),
        ("'frogger'\nseed = 19", "tick = 9\nset.frog.leaps = false", 200),
        ("'pacman'", "tick = 5\nkeys = 'w'", 6),
    ] {
        folder.write("a.toml", format!("scene = {scene}"));
        folder.write("b.toml", format!("scene = {scene}\n[[events]]\n{event}"));
        let (code, said) = diff(&folder, "a.toml b.toml");
        let tick: u64 = said
            .strip_prefix("a.toml and b.toml first differ at tick ")
            .unwrap()
            .trim()
            .parse()
            .unwrap();
        let agree_at = |tick| {
            folder.checksum(&format!("a.toml --ticks {tick}"))
                == folder.checksum(&format!("b.toml --ticks {tick}"))
        };
        assert!(
            code == 1 && agree_at(tick - 1) && !agree_at(tick) && tick == first,
            "{event}: {said}"
        );
        assert_eq!(diff(&folder, &format!("a.toml b.toml --ticks {}", tick - 1)).0, 0);
    }
}

#[test]
fn runs_are_the_same_whatever_their_files_look_like_and_differ_by_seed_scene_or_outcome() {
    let folder = Folder::new();
    folder.write("all.toml", folder.stdout("params hunt --seed 0"));
    assert_eq!(
        diff(&folder, "all.toml hunt"),
        (0, "all.toml and hunt are the same, up to tick 6888\n".into())
    );
    folder.write("other.toml", "scene = 'hunt'\nseed = 1");
    folder.write("hurried.toml", "scene = 'frogger'\nparams.time_limit = 1");
    for (files, tick) in [("other.toml hunt", 0), ("hunt pacman", 0), ("hurried.toml frogger", 60)]
    {
        let (code, said) = diff(&folder, files);
        assert!(code == 1 && said.ends_with(&format!("first differ at tick {tick}\n")), "{said}");
    }
    assert_eq!(diff(&folder, "other.toml hunt --seed 5").0, 0);
    folder.assert_refused("diff hunt lost.toml", &["lost.toml"]);
}

#[test]
fn a_hunter_differs_as_soon_as_it_is_in_another_state_but_not_for_a_states_name() {
    let folder = Folder::new();
    let rules = folder.stdout("params hunt");
    folder.write("renamed.toml", rules.replace("Pursue", "Chase"));
    assert_eq!(diff(&folder, "renamed.toml hunt --seed 3").0, 0);
    // Its next move is by chance the one that pursuit would make.
    folder.write("idle.toml", rules + "[[events]]\ntick = 9\nswitch_off = 'sees a prey'");
    assert!(diff(&folder, "idle.toml hunt --seed 3").1.ends_with("at tick 1288\n"));
    assert_eq!(
        folder.checksum("idle.toml --seed 3 --ticks 1289"),
        folder.checksum("hunt --seed 3 --ticks 1289")
    );
}
