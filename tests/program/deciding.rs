//! Rules for groups of vehicles, for the ghost, and trees for the hunter.

use crate::support::Folder;

const GUARD: &str = include_str!("../data/scenarios/guard.toml");

fn decisions(folder: &Folder, arguments: &str) -> String {
    folder.stdout(&format!("run {arguments} --decisions d.csv"));
    folder.read("d.csv")
}

#[test]
fn the_shortest_guard_patrols_chases_searches_and_returns() {
    let folder = Folder::new();
    folder.write("s.toml", GUARD);
    let all = String::from_iter(
        (0..3).map(|it| decisions(&folder, &format!("s.toml --ticks 3600 --seed {it}"))),
    );
    for row in [
        ",Patrol to Chase,sees thief",
        ",Chase to Search,not sees thief",
        ",Search to Patrol,seconds_in_state > 5",
    ] {
        assert!(all.contains(row), "{row}: {all}");
    }
    assert_eq!(folder.stderr("run s.toml"), "");
}

#[test]
fn each_guard_of_the_example_catches_the_thief_who_still_gets_some_loot_and_each_prints_as_it_runs()
{
    let folder = Folder::new();
    for preset in ["stealth", "stealth-tree", "stealth-network"] {
        let what = format!("steering --preset {preset}");
        let catches: Vec<u32> =
            folder.trials(&format!("{what} --runs 4 --ticks 3600")).column("catches");
        assert!(catches.iter().all(|&it| it > 0), "{preset}: {catches:?}");
        let all = decisions(&folder, &format!("{what} --ticks 9000"));
        for words in [
            "to Chase",
            "to Search",
            "to Help",
            "to Look",
            "to Patrol",
            "catches thief 3",
            "to Stows it",
        ] {
            assert!(all.contains(words), "{preset}: {words}");
        }
        folder.write("s.toml", folder.stdout(&format!("params {what}")));
        assert_eq!(
            folder.checksum("s.toml --ticks 900"),
            folder.checksum(&format!("{what} --ticks 900"))
        );
    }
}

#[test]
fn the_keys_take_the_thief_over_and_walls_stop_him() {
    let folder = Folder::new();
    let keys = "[[events]]\ntick = 0\nkeys = 'd'\n[[events]]\ntick = 90\nkeys = ''";
    folder.write(
        "s.toml",
        format!("scene = 'steering'\npreset = 'stealth'\nparams.groups.guard.count = 0\n{keys}"),
    );
    let end = folder.trace("s.toml --ticks 300").last()[0].position;
    assert!((end.x + 674.0).abs() < 1.0 && (end.y + 330.0).abs() < 2.0, "{end}");
}

#[test]
fn an_event_replaces_edits_or_removes_the_rules_of_one_group() {
    let folder = Folder::new();
    let with = |event: &str| {
        folder.write(
            "s.toml",
            format!("scene = 'steering'\npreset = 'stealth'\n[[events]]\ntick = 0\n{event}"),
        );
        folder.write("printed.toml", folder.stdout("params s.toml"));
        assert_eq!(folder.checksum("printed.toml"), folder.checksum("s.toml"));
        decisions(&folder, "s.toml")
    };
    assert!(with("keys = ''").contains("to Chase"));
    for event in
        ["switch_off = 'guard.Any to Chase'", "rules.guard.tree = 'path'", "rules.guard = {}"]
    {
        let all = with(event);
        assert!(
            all.contains("0,guard,") && !all.contains(",sees thief") && all.contains("thief 3,"),
            "{all}"
        );
    }
}

#[test]
fn a_mistake_in_any_form_gets_its_line_and_a_suggestion() {
    let folder = Folder::new();
    let [tree, network] = ["tree", "network"]
        .map(|it| folder.stdout(&format!("params steering --preset stealth-{it}")));
    for (file, right, wrong, words) in [
        (GUARD, "\"pursue thief\"", "\"pursue theif\"", "did you mean `thief`"),
        (
            GUARD,
            "\"seconds_in_state > 5\"",
            "\"second_in_state > 5\"",
            "did you mean `seconds_in_state`",
        ),
        (
            GUARD,
            "[[rules.guard.states]]\nname = \"Chase\"",
            "[[rules.gaurd.states]]",
            "did you mean `guard`",
        ),
        (
            GUARD,
            "[[rules.guard.states]]\nname = \"Chase\"",
            "[[rules.states]]",
            "rules belong to a group",
        ),
        (&tree, "Help: while remembers", "Help: while remebers", "did you mean `remembers`"),
        (&tree, "Runs: sequence", "Runs: sequense", "did you mean `sequence`"),
        (&network, "effects = [\"not sees thief\"]", "efects = []", "did you mean `effects`"),
    ] {
        let text = file.replacen(right, wrong, 1);
        let line =
            format!("line {}:", text[..text.rfind(wrong).unwrap()].matches('\n').count() + 1);
        for text in [text.replace('\n', "\r\n"), text] {
            folder.write("s.toml", text);
            folder.assert_refused("run s.toml", &[&line, words]);
        }
    }
}

#[test]
fn the_usual_ghost_as_a_tree_or_a_network_plays_the_same_game_and_another_ghost_does_not() {
    let folder = Folder::new();
    let with = |rules: &str| {
        folder.write("s.toml", format!("scene = 'pacman'\nparams.autopilot = true\n{rules}"));
        folder.checksum("s.toml --ticks 3000")
    };
    let usual = with("");
    assert_eq!(with("rules.tree = '''\nselector\n while cross_taken\n  flee\n seek'''"), usual);
    let network = "[rules]\ntasks = [{ name = 'Haunt' }]\nmethods = [{ task = 'Haunt', when = 'cross_taken', do = 'flee' }, { task = 'Haunt', do = 'seek' }]";
    assert_eq!(with(network), usual);
    assert_ne!(
        with("rules.tree = '''\nselector\n while distance > 200\n  ambush\n seek'''"),
        usual
    );
}

#[test]
fn the_hunter_can_be_a_tree() {
    let folder = Folder::new();
    let all = decisions(&folder, "hunt --preset tree");
    assert!(
        all.contains("hunter,Sweep to Pounce,while has_target")
            && folder.json("hunt --preset tree")["outcome"] == "done"
    );
    folder.stdout("run hunt --preset tree --ticks 40 --trace t.csv");
    folder.assert_refused("compare hunt --preset tree --against t.csv", &["a state machine"]);
}
