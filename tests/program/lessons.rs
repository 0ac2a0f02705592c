//! Titles, cues and the built-in lessons, without a window.

use crate::diff::diff;
use crate::support::Folder;

const CUES: &str = r#"
[[events]]
tick = 3
caption = """Ça "va",
   on two lines"""
pause = true
select = 2
camera = { at = [10, -0.1], zoom = 3 }

[[events]]
tick = 3
caption = ""

[[events]]
tick = 8
select = "none"
camera = "follow"
"#;

#[test]
fn no_cue_changes_the_checksum_and_each_is_printed_again() {
    let folder = Folder::new();
    for scene in ["steering", "hunt", "pacman", "frogger"] {
        folder.write("s.toml", format!("title = 'Mine'\nscene = '{scene}'\nselect = 0\n{CUES}"));
        assert_eq!(
            folder.checksum("s.toml --ticks 30"),
            folder.checksum(&format!("{scene} --ticks 30"))
        );
    }
    let printed = folder.stdout("params s.toml");
    for line in [
        "title = \"Mine\"",
        "select = 0",
        "'Ça \"va\", on two lines'\npause = true\nselect = 2",
        "at = [10.0, -0.1], zoom = 3.0",
        "\"follow\"",
    ] {
        assert!(printed.contains(line), "{line}");
    }
    folder.write("again.toml", &printed);
    assert_eq!(folder.stdout("params again.toml"), printed);

    for (cue, words) in [
        ("captoin = 'a'", "did you mean `caption`"),
        ("select = -1", "an agent's id"),
        ("camera = 'zoom'", "\"follow\""),
        ("camera = { at = [0, 0], zoom = 0 }", "`zoom` must be"),
        ("pause = 'later'", "true or false"),
    ] {
        folder.write("bad.toml", format!("scene = 'hunt'\n[[events]]\ntick = 1\n{cue}"));
        folder.assert_refused("run bad.toml", &["line 4", words]);
    }
}

#[test]
fn each_exercise_is_short_and_is_told_what_is_wrong_until_it_is_done() {
    const SEARCH: &str = "thief\"] },\n{ name = 'Search', do = 'navigate last_seen thief' }]";
    let rest = "[[rules.states]]\nname = 'Nap'\n[[rules.transitions]]\nfrom = 'Nap'\nto = 'Patrol'\nwhen = 'steps_in_state > 9'\n";
    let folder = Folder::new();
    for (scene, [old, new], more, [did, expected]) in [
        (
            "steering",
            ["", ""],
            "[[events]]\ntick = 480\nset.behaviour = 'flee+wander'",
            ["steered most by arrive", "arrive to wander+flee"],
        ),
        (
            "routes",
            ["", ""],
            "[[events]]\ntick = 800\nset.open_doors = [1]",
            ["flow", "open_doors"],
        ),
        ("hunt", ["to = \"Patrol\"", "to = \"Nap\""], rest, ["Pursue to Patrol", "Pursue to Rest"]),
        (
            "guard",
            [
                "to = \"Patrol\" },\n]",
                "to = \"Search\" },\n{ from = 'Search', when = 'seconds_in_state > 5', to = 'Patrol' }]",
            ],
            "",
            ["Chase to Patrol", "Chase to Search"],
        ),
        (
            "tree",
            [
                "    Patrol:",
                "    while seconds_since last_seen thief < 5\n      navigate last_seen thief and wait\n    Patrol:",
            ],
            "",
            ["Chase to Patrol", "Chase to Search"],
        ),
        (
            "frogger",
            ["\"not can_leap\", ", ""],
            "[[events]]\ntick = 0\nmove_up = 'm5'",
            ["DigestFly", "Retreat"],
        ),
    ] {
        let (exercise, check) =
            (folder.stdout(&format!("params {scene}-lesson")), format!("mine.toml {scene}-answer"));
        assert!(
            exercise.lines().count() < 40 && exercise.contains(&format!("steerlab diff {check}"))
        );
        folder.write("mine.toml", &exercise);
        let (code, said) = diff(&folder, &check);
        let (ours, theirs) = said.split_once("What was expected").unwrap();
        assert!(code == 1 && ours.contains(did) && theirs.contains(expected), "{said}");
        // It begins as the lesson does.
        assert_eq!(diff(&folder, &format!("mine.toml {scene}-lesson")).0, 0);
        folder.write(
            "mine.toml",
            exercise.replacen(old, new, 1).replace("thief\"] },\n]", SEARCH) + more,
        );
        assert_eq!(diff(&folder, &check).0, 0, "{scene}");
    }
    folder.assert_refused("run lesson", &["hunt-lesson"]);
}
