//! Random rules of each form, made from nothing but the scenes' manuals.

use proptest::prelude::*;
use proptest::sample::select;
use steerlab::SimdLevel;

use crate::lab::compare::check_hunt;
use crate::lab::scenario::{Scenario, TraceWriter};
use crate::lab::sim::{Run, Stills};
use crate::model::rules::Manual;
use crate::scenes::steering::Behaviour;
use crate::scenes::{SceneInfo, frogger, hunt, pacman, steering};
use crate::text::input::Source;

const NODES: [&str; 3] = ["A", "B", "C"];
const GROUPS: &str = "[params]
world.size = 600
walls = [[0, -200, 0, 100]]
polygons = [[[100, 100], [200, 100], [150, 220]]]
path.points = [[-200, -200], [200, -200], [200, 0]]
groups = { cat = { count = 4, sight.angle = 120 }, dog = { count = 3, turn_rate = 200 }, ghost.count = 0 }";

#[derive(Clone, Copy, Debug, PartialEq)]
enum Form {
    Machine,
    Tree,
    Network,
}

/// A word of the section whose heading begins so, with something in the place of each part in capitals.
fn word(scene: &'static SceneInfo, heading: &'static str) -> BoxedStrategy<String> {
    let Manual { sections, .. } = (scene.defaults)().rules_manual().unwrap();
    let words = sections.into_iter().filter(|it| it.0.starts_with(heading)).flat_map(|it| it.1);
    let mut words = Vec::from_iter(words.map(|it| it.0.replace(['[', ']'], "")));
    if heading == Manual::ACTIONS && words[0].starts_with("BEHAVIOUR") {
        let takes_aim = |it: Behaviour| {
            ["seek", "navigate", "flow", "arrive", "flee", "leader", "formation"]
                .contains(&it.word())
                || it.info().needs_other
        };
        words.splice(
            ..1,
            Behaviour::ALL
                .iter()
                .map(|&it| it.word().to_owned() + if takes_aim(it) { " AIM" } else { "" }),
        );
    }
    let aims = &[
        "cat",
        "dog",
        "ghost",
        "last_seen dog",
        "last_sensed cat",
        "last_call",
        "home",
        "target",
        "random",
        "150, 150",
    ][..];
    let parts = (
        select(words),
        select(aims),
        select(&aims[..3]),
        select(&aims[..6]),
        select(&["0.1", "1"][..]),
    );
    let filled = parts.prop_map(|(word, aim, group, memory, number)| {
        let numbers = ["SECONDS", "SHARE", "NUMBER"].map(|it| (it, number));
        let names = [
            ("AIM", aim),
            ("GROUP", group),
            ("MEMORY", memory),
            ("COUNTER", "health"),
            ("NAME", "x"),
        ];
        names.into_iter().chain(numbers).fold(word, |word, (part, text)| word.replace(part, text))
    });
    filled.boxed()
}

fn condition(scene: &'static SceneInfo) -> BoxedStrategy<String> {
    let flag = (word(scene, Manual::FLAGS), select(&["", "not "][..]))
        .prop_map(|(it, not)| format!("{not}{it}"));
    let number = (word(scene, Manual::NUMBERS), select(&["<", ">=", "=="][..]), 0..12);
    prop_oneof![flag, number.prop_map(|(it, sign, number)| format!("{it} {sign} {number}"))].boxed()
}

fn outline(scene: &'static SceneInfo) -> impl Strategy<Value = String> {
    let leaf = prop_oneof![3 => word(scene, Manual::ACTIONS), 1 => condition(scene).prop_map(|it| format!("if {it}"))];
    let indented = |text: String| String::from_iter(text.lines().map(|it| format!("\n  {it}")));
    leaf.prop_recursive(4, 16, 3, move |inner| {
        let plain = "sequence,selector,memory_selector,parallel,race,utility,for 0.2,timeout 2,cooldown 0.5,repeat,repeat 2,retry,invert,succeed";
        let test = (select(&["while", "until"][..]), condition(scene)).prop_map(|(word, it)| format!("{word} {it}"));
        let head = prop_oneof![4 => select(Vec::from_iter(plain.split(',').map(String::from))), 1 => test];
        (head, prop::collection::vec((inner, word(scene, Manual::NUMBERS)), 1..4)).prop_map(move |(head, children)| {
            let child = |(it, number)| if head == "utility" { format!("score 2 * {number}{}", indented(it)) } else { it };
            format!("{head}{}", String::from_iter(children.into_iter().map(child).map(indented)))
        })
    })
}

/// A table of rules under `path`. Every node has a rule.
fn rules(scene: &'static SceneInfo, form: Form, path: String) -> BoxedStrategy<String> {
    let is_frog = scene.name == frogger::INFO.name;
    let head = format!(
        "[{path}]\n{}",
        if scene.name == steering::INFO.name { "counters.health = 3\n" } else { "" }
    );
    if form == Form::Tree {
        return outline(scene).prop_map(move |it| format!("{head}tree = '''\n{it}'''\n")).boxed();
    }
    let actions = || prop::collection::vec(word(scene, Manual::ACTIONS), 0..3);
    let conditions = || prop::collection::vec(condition(scene), 0..3);
    let rule = (conditions(), actions(), select(&NODES[..]), 0..4);
    let simple = (actions(), conditions(), conditions(), word(scene, Manual::FLAGS));
    let all = ([(); 3].map(|()| (actions(), actions())), prop::collection::vec(rule, 3..8), simple);
    let text = all.prop_map(move |(nodes, rules, (steps, needs, until, effect))| {
        let nodes = NODES.iter().zip(nodes).map(|(name, (each, once))| match form {
            Form::Machine => format!("[[{path}.states]]\nname = '{name}'\ndo = {each:?}\nenter = {once:?}\nexit = {once:?}\n"),
            _ if is_frog => format!("[[{path}.tasks]]\nname = '{name}'\nuntil = '{}'\n", ["last_row", "next_sidewalk", "next_row"][each.len()]),
            _ => format!("[[{path}.tasks]]\nname = '{name}'\n"),
        });
        let has_simple = form == Form::Network && !is_frog;
        let simple = has_simple.then(|| {
            format!("[[{path}.tasks]]\nname = 'S'\ndo = {steps:?}\nneeds = {needs:?}\nuntil = {until:?}\neffects = '{effect}'\n")
        });
        let rules = rules.into_iter().zip(NODES.iter().cycle()).map(|((when, mut steps, next, kind), node)| {
            steps.extend((kind < 2).then(|| next.into()).or((kind == 2 && has_simple).then(|| "S".into())));
            match form {
                Form::Machine => format!("[[{path}.transitions]]\nfrom = '{}'\nwhen = {when:?}\nto = '{next}'\n", if kind == 0 { "*" } else { node }),
                _ => format!("[[{path}.methods]]\ntask = '{node}'\nwhen = {when:?}\ndo = {steps:?}\n"),
            }
        });
        [head.clone()].into_iter().chain(nodes).chain(simple).chain(rules).collect()
    });
    text.boxed()
}

/// With other rules from some tick on. `owners` end the paths of the tables.
fn file(
    scene: &'static SceneInfo,
    params: &'static str,
    forms: &'static [Form],
    owners: &'static [&'static str],
) -> impl Strategy<Value = String> {
    let all = move |path: &'static str| {
        let one = move |owner: &'static &str| {
            select(forms).prop_flat_map(move |form| rules(scene, form, format!("{path}{owner}")))
        };
        Vec::from_iter(owners.iter().map(one)).prop_map(|it| it.concat())
    };
    (any::<u32>(), all("rules"), 0..60, all("events.rules")).prop_map(move |(seed, first, tick, later)| {
        format!("scene = '{}'\nseed = {seed}\nselect = 0\n{params}\n{first}[[events]]\ntick = {tick}\n{later}", scene.name)
    })
}

/// Plays it with everything looked at, and as printed and read again. Returns its trace.
fn play(scenario: &Scenario) -> String {
    let (mut run, mut stills) = (Run::new(scenario, SimdLevel::default()), Stills::new(scenario));
    let mut trace = TraceWriter::new(Vec::new(), scenario).unwrap();
    for _ in 0..80 {
        trace.record(run.tick(), run.scene(), run.keys()).unwrap();
        stills.observe(&run);
        assert!(stills.report(&run).frame.inspection.is_some());
        assert!(run.decisions().iter().all(|it| it.what.starts_with(char::is_alphanumeric)));
        run.step();
    }
    let mut again =
        Run::new(&Scenario::parse(&scenario.to_string()).unwrap(), SimdLevel::default());
    (0..run.tick()).for_each(|_| again.step());
    assert_eq!(again.scene().checksum(), run.scene().checksum());
    String::from_utf8(trace.finish().unwrap()).unwrap()
}

const ANY_FORM: &[Form] = &[Form::Machine, Form::Tree, Form::Network];
const SMALL_HUNT: &str = "params = { size = 6, prey = 9, wait = 2 }";

proptest! {
    #![proptest_config(super::seeded(40))]

    #[test]
    fn any_hunter_plays_a_game_that_the_referee_passes(text in file(&hunt::INFO, SMALL_HUNT, &[Form::Machine], &[""])) {
        let scenario = Scenario::parse(&text).unwrap();
        let trace = play(&scenario);
        let verdict = check_hunt(&Source::new("t.csv", &trace).into(), &Default::default(), &scenario).unwrap();
        prop_assert_eq!(verdict.first_foul(), None, "{}", verdict);
    }

    #[test]
    fn a_hunter_or_a_ghost_of_any_form_plays(
        text in prop_oneof![file(&hunt::INFO, SMALL_HUNT, ANY_FORM, &[""]), file(&pacman::INFO, "params.autopilot = true", ANY_FORM, &[""])],
    ) {
        play(&Scenario::parse(&text).unwrap());
    }

    #[test]
    fn any_frog_plays_within_the_game_or_is_refused_as_endless(text in file(&frogger::INFO, "params.frog.reach = 60", &[Form::Network], &[""])) {
        match Scenario::parse(&text) {
            Ok(scenario) => _ = play(&scenario),
            Err(error) => prop_assert!(error.to_string().contains("endless recursion"), "{}", error),
        }
    }
}

proptest! {
    #![proptest_config(super::seeded(200))]

    #[test]
    fn vehicles_run_rules_of_any_form(text in file(&steering::INFO, GROUPS, ANY_FORM, &[".cat", ".dog"])) {
        play(&Scenario::parse(&text).unwrap());
    }
}
