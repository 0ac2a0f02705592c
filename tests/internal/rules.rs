//! Random rules, made from nothing but their vocabularies.

use proptest::prelude::*;
use proptest::sample::select;
use steerlab::SimdLevel;

use crate::lab::compare::check_hunt;
use crate::lab::scenario::{Scenario, TraceWriter};
use crate::lab::sim::{Run, Stills};
use crate::model::rules::{Form, Vocabulary};
use crate::scenes::{SceneInfo, frogger, hunt};
use crate::text::input::Source;

const NODES: [&str; 3] = ["A", "B", "C"];

/// A `[rules]` table under `path`. Every node has a rule.
fn rules(vocabulary: &'static Vocabulary, path: &'static str) -> impl Strategy<Value = String> {
    let terms = vocabulary.form.terms();
    let is_machine = vocabulary.form == Form::StateMachine;
    let condition =
        (0..vocabulary.conditions.len(), select(&["<", ">=", "=="][..]), 0..12, any::<bool>());
    let condition = condition.prop_map(|(index, sign, number, is_negated)| {
        match &vocabulary.conditions[index] {
            word if word.phrases.is_empty() => format!("{} {sign} {number}", word.name),
            word => format!("{}{}", if is_negated { "not " } else { "" }, word.name),
        }
    });
    let action = select(Vec::from_iter(vocabulary.actions.iter().map(|it| it.name)));
    let actions = prop::collection::vec(action, 0..3);
    let rule = (
        prop::collection::vec(condition, 0..3),
        actions.clone(),
        select(&NODES[..]),
        any::<bool>(),
    );
    ([(); 3].map(|()| actions.clone()), prop::collection::vec(rule, 3..8)).prop_map(
        move |(nodes, rules)| {
            let nodes = NODES.iter().zip(nodes).map(|(name, actions)| {
                let own = if is_machine {
                    format!("do = {actions:?}")
                } else {
                    format!("until = '{}'", vocabulary.ends[actions.len()].name)
                };
                format!("[[{path}.{}s]]\nname = '{name}'\n{own}\n", terms.node)
            });
            let rules = rules.into_iter().zip(NODES.iter().cycle()).map(
                |((when, mut steps, next, goes_on), node)| {
                    steps.extend(goes_on.then_some(next));
                    let to = if is_machine { format!("'{next}'") } else { format!("{steps:?}") };
                    format!(
                        "[[{path}.{}s]]\n{} = '{node}'\nwhen = {when:?}\n{} = {to}\n",
                        terms.rule, terms.from, terms.to
                    )
                },
            );
            nodes.chain(rules).collect()
        },
    )
}

/// With other rules from some tick on.
fn file(scene: &'static SceneInfo, params: &'static str) -> impl Strategy<Value = String> {
    let vocabulary = (scene.defaults)().rules().unwrap().vocabulary;
    (any::<u32>(), rules(vocabulary, "rules"), 0..60, rules(vocabulary, "events.rules")).prop_map(move |(seed, first, tick, later)| {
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

proptest! {
    #![proptest_config(super::seeded(40))]

    #[test]
    fn any_hunter_plays_a_game_that_the_referee_passes(text in file(&hunt::INFO, "params = { size = 6, prey = 9, wait = 2 }")) {
        let scenario = Scenario::parse(&text).unwrap();
        let trace = play(&scenario);
        let verdict = check_hunt(&Source::new("t.csv", &trace).into(), &Default::default(), &scenario).unwrap();
        prop_assert_eq!(verdict.first_foul(), None, "{}", verdict);
    }

    #[test]
    fn any_frog_plays_within_the_game_or_is_refused_as_endless(text in file(&frogger::INFO, "params.frog.reach = 60")) {
        match Scenario::parse(&text) {
            Ok(scenario) => _ = play(&scenario),
            Err(error) => prop_assert!(error.to_string().contains("endless recursion"), "{}", error),
        }
    }
}
