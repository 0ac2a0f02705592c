//! State machines and task networks in scenario files.

use crate::support::Folder;

const REST: &str = "
[[rules.states]]
name = 'Rest'
do = ['wait']

[[rules.transitions]]
from = 'Patrol'
when = 'caught'
to = 'Rest'

[[rules.transitions]]
from = 'Rest'
when = ['steps_in_state >= 7']
to = 'Patrol'
";

/// The line of the last `part` in `text`, as a message gives it.
fn line_of(text: &str, part: &str) -> String {
    format!("line {}:", text[..text.rfind(part).unwrap()].matches('\n').count() + 1)
}

#[test]
fn the_printed_rules_read_back_give_the_same_run() {
    let folder = Folder::new();
    for (scene, file) in [
        ("hunt", include_str!("../samples/format-1/short-hunt.toml")),
        ("hunt", "scene = 'hunt'\nticks = 700\nparams = { size = 60, prey = 400, wait = 0 }"),
        ("frogger", include_str!("../samples/format-1/short-frogger.toml")),
        ("pacman", "scene = 'pacman'\nticks = 2000\nparams.autopilot = true"),
        ("frogger", "scene = 'frogger'\nticks = 2000"),
        ("frogger", "scene = 'frogger'\nticks = 2000\nparams.frog.leaps = false"),
    ] {
        let printed = folder.stdout(&format!("params {scene}"));
        let rules = &printed[printed.find("\n[rules]").unwrap()..];
        folder.write("plain.toml", file);
        folder.write("s.toml", format!("{file}\n{rules}"));
        assert_eq!(folder.checksum("s.toml"), folder.checksum("plain.toml"), "{file}");
        assert_eq!(folder.stderr("run s.toml"), "");
    }
}

#[test]
fn a_hunter_gets_a_third_state_from_a_file_alone() {
    let folder = Folder::new();
    folder.write("s.toml", folder.stdout("params hunt --seed 3") + REST);
    let trace = folder.rows("s.toml --ticks 120");
    let hunter = Vec::from_iter(trace.rows.iter().filter(|row| row.text("kind") == "hunter"));
    let resting =
        Vec::from_iter((0..hunter.len()).filter(|&tick| hunter[tick].text("state") == "rest"));
    // The usual hunter of this seed catches its first prey on tick 100.
    assert_eq!(resting, Vec::from_iter(100..107));
    let cell = |tick: usize| (hunter[tick].text("x"), hunter[tick].text("y"));
    assert!((100..=107).all(|tick| cell(tick) == cell(100)) && cell(120) != cell(100));
}

#[test]
fn a_mistake_gets_its_line_and_a_suggestion() {
    let folder = Folder::new();
    let [hunt, frog] = ["hunt", "frogger"].map(|scene| folder.stdout(&format!("params {scene}")));
    let last_method = "do = [\"CoolDown\", \"CrossLane\"]";
    for (file, right, wrong, words) in [
        (&hunt, "\"approach\"]", "\"aproach\"]", "did you mean `approach`"),
        (&hunt, "\"not has_target\"", "\"not has_traget\"", "did you mean `has_target`"),
        (&hunt, "to = \"Pursue\"", "to = \"Persue\"", "did you mean `Pursue`"),
        (&hunt, "from = \"Pursue\"", "form = \"Pursue\"", "did you mean `from`"),
        (&hunt, "[\"has_target\"]", "[\"prey_left\"]", "as in `prey_left >= 3`"),
        (&hunt, "name = \"Pursue\"", "name = \"patrol\"", "is taken"),
        (&hunt, "name = \"sees a prey\"", "name = \"=1+1\"", "beginning with a letter"),
        (
            &hunt,
            "# keys = \"wd\"",
            "[[events]]\ntick = 1\nswitch_off = 'sees a pray'",
            "did you mean `sees a prey`",
        ),
        (&frog, "\"HandleFly\", ", "\"HandelFly\", ", "did you mean `HandleFly`"),
        (&frog, "until = \"next_row\"", "until = \"next_rwo\"", "did you mean `next_row`"),
        (&frog, last_method, "do = 7", "text in quotes"),
    ] {
        let text = file.replacen(right, wrong, 1);
        folder.write("s.toml", &text);
        folder
            .assert_refused("run s.toml", &[&line_of(&text, wrong.lines().last().unwrap()), words]);
    }
    folder.write("s.toml", "scene = 'frogger'\n[rules]\ntree = 'Wait'");
    folder.assert_refused("run s.toml", &["line 2", "the frog follows a task network"]);
}

#[test]
fn endless_recursion_is_an_error_at_the_method_that_recurs() {
    let folder = Folder::new();
    let frog = folder.stdout("params frogger");
    for (right, wrong, method) in [
        ("[\"DigestFly\", \"CrossLane\"]", "[\"CrossLane\", \"DigestFly\"]", "m4"),
        ("[\"MoveForward\"]", "[\"MoveForward\", \"CrossLane\"]", "m"),
        ("[\"MoveForward\"]", "[\"Wait\", \"CrossLane\"]", "m6"),
        ("\"CrossHighway\"\nwhen = [\"lane_left\"]", "\"CrossHighway\"", "m1"),
    ] {
        folder.write("s.toml", frog.replacen(right, wrong, 1));
        folder
            .assert_refused("run s.toml", &["line ", &format!("endless recursion: by `{method}")]);
    }
    // Harmless until an event puts it before the method that ends the task.
    let idle =
        "[[rules.methods]]\nname = 'idle'\ntask = 'CrossSection'\ndo = ['Wait', 'CrossSection']\n";
    folder.write("s.toml", format!("{frog}{idle}"));
    assert_eq!(folder.checksum("s.toml"), folder.checksum("frogger"));
    folder.write("s.toml", format!("{frog}{idle}[[events]]\ntick = 9\nmove_up = 'idle'"));
    folder.assert_refused("run s.toml", &["endless recursion: by `idle`"]);
}

#[test]
fn what_can_never_be_used_gets_a_warning_and_the_run_goes_on() {
    let folder = Folder::new();
    let text = folder.stdout("params hunt")
        + "[[rules.states]]\nname = 'Sulk'\n\
           [[rules.transitions]]\nname = 'late'\nfrom = 'Patrol'\nwhen = 'has_target and caught'\nto = 'Patrol'\n";
    folder.write("s.toml", &text);
    let said = folder.stderr("run s.toml");
    let unreached =
        format!("{} nothing reaches the state `Sulk`", line_of(&text, "[[rules.states]]"));
    assert!(said.contains(&unreached) && said.contains("`late` is never taken"), "{said}");
    assert_eq!(folder.checksum("s.toml"), folder.checksum("hunt"));
}

#[test]
fn an_event_switches_off_or_moves_a_rule_as_the_file_itself_would() {
    let folder = Folder::new();
    let frog = folder.stdout("params frogger --seed 19");
    let with = |text: String| {
        folder.write("s.toml", text);
        folder.checksum("s.toml")
    };
    let event = |tick: u32, what: &str| format!("{frog}\n[[events]]\ntick = {tick}\n{what}\n");
    let never_eats = with(frog.replace("name = \"m3\"", "name = \"m3\"\non = false"));
    assert_ne!(never_eats, with(frog.clone()));
    assert_eq!(with(event(30, "switch_off = 'm3'")), never_eats);
    assert_eq!(with(event(0, "move_down = ['m3', 'm3', 'm3', 'm3']")), never_eats);
    assert_eq!(
        with(event(30, "switch_off = 'M3'\n[[events]]\ntick = 40\nswitch_on = 'm3'")),
        with(frog.clone())
    );

    // With nothing that hops, there is no plan.
    folder.write("s.toml", event(30, "switch_off = 'm6'"));
    assert_eq!(
        folder.json("s.toml --decisions d.csv --set time_limit=1")["measures"]["seconds"],
        1.0
    );
    assert!(folder.read("d.csv").contains("30,frog,no plan,"));
}

#[test]
fn the_other_hunters_and_frogs_differ_as_the_manual_says() {
    let folder = Folder::new();
    let mean = |what: &str, column: &str| {
        let all: Vec<f64> = folder.trials(&format!("{what} --runs 40")).column(column);
        all.iter().sum::<f64>() / all.len() as f64
    };
    let [usual, ambusher, sweeper] =
        ["default", "ambusher", "sweeper"].map(|it| mean(&format!("hunt --preset {it}"), "steps"));
    assert!(usual > 3.0 * ambusher && ambusher > 1.5 * sweeper, "{usual} {ambusher} {sweeper}");
    let outcomes: Vec<String> =
        folder.trials("frogger --preset gambler --runs 60").column("outcome");
    assert!((2..20).contains(&outcomes.iter().filter(|it| *it == "hit").count()));
    assert!(mean("frogger --preset glutton", "flies_eaten") > 2.0);
}
