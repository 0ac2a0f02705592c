//! Random scenario files, made from nothing but what the parameters declare.
//!
//! Faults gather at the ends of a range, so those come up far more often than chance would have it.

use proptest::prelude::*;
use proptest::sample::select;

use crate::lab::scenario::Scenario;
use crate::model::params::{Allowed, Declaration, GROUPS, ListOf, PairOf};
use crate::scenes::steering::SteeringConfig;
use crate::scenes::{SCENES, SceneInfo};

/// Events fall on the ticks before this one.
pub const TICKS: u64 = 90;
/// For the numbers of agents, which would make the tests slow.
const MAX_AGENTS: u32 = 300;
const AGENTS: [&str; 5] = ["count", "prey", "random_prey.least", "random_prey.most", "orbs.count"];

/// The text of a file that is accepted, of any scene.
pub fn any_file() -> impl Strategy<Value = String> {
    (0..SCENES.len()).prop_flat_map(|index| file(SCENES[index]))
}

fn file(scene: &'static SceneInfo) -> impl Strategy<Value = String> {
    let presets = Vec::from_iter(scene.presets.iter().map(|preset| preset.name));
    let declarations = (scene.defaults)().declarations();
    let params = select(&[0.1, 0.4, 0.9][..]).prop_flat_map(move |share| {
        let is_set =
            |declaration: &Declaration| if declaration.key == "count" { 1.0 } else { share };
        let line = |declaration| (prop::bool::weighted(is_set(declaration)), setting(declaration));
        Vec::from_iter(declarations.iter().map(line))
    });
    let events = prop::collection::vec(event(declarations), 0..12);
    (select(presets), any::<u64>(), start(scene), params, groups(scene), events)
        .prop_map(move |(preset, seed, start, params, groups, events)| {
            // The counts of groups would not be those of the start.
            let has_groups = !groups.is_empty()
                || scene.preset(preset).is_ok_and(|it| it.source.contains(GROUPS));
            let start = if has_groups { String::new() } else { start };
            let is_kept = |(is_set, line): &(bool, String)| {
                *is_set && (start.is_empty() || !line.starts_with("count"))
            };
            let params = Vec::from_iter(params.into_iter().filter(is_kept).map(|(_, line)| line));
            format!(
                "scene = '{}'\npreset = '{preset}'\nseed = {seed}\n{start}[params]\n{}\n{groups}{}",
                scene.name,
                params.join("\n"),
                events.concat()
            )
        })
        .prop_filter("its values make no sense together", |text| match Scenario::parse(text) {
            Ok(_) => true,
            // A value that is refused by itself has a line, and would be a fault of this file's.
            Err(error) if error.to_string().contains("would have no effect") => false,
            Err(error) if error.to_string().contains(", line") => panic!("{error}\n{text}"),
            Err(_) => false,
        })
}

/// Nothing, or two groups with values of their own, and events that change those.
fn groups(scene: &SceneInfo) -> BoxedStrategy<String> {
    let declarations = (scene.defaults)().group_declarations();
    let Some((&count, rest)) = declarations.split_first() else {
        return Just(String::new()).boxed();
    };
    let rest = rest.to_vec();
    let group = |name: &'static str, other: &'static str| {
        // Which group is the other is chosen here.
        let own = prop::sample::subsequence(rest[1..].to_vec(), 0..12);
        let own = own.prop_flat_map(|own| Vec::from_iter(own.into_iter().map(setting)));
        (setting(count), select(vec![other, "target"]), own).prop_map(move |(count, other, own)| {
            format!("[params.{GROUPS}.{name}]\n{count}\nother = '{other}'\n{}\n", own.join("\n"))
        })
    };
    let event = (0..TICKS, select(declarations.clone()).prop_flat_map(setting));
    let events =
        event.prop_map(|(tick, it)| format!("[[events]]\ntick = {tick}\nset.{GROUPS}.b.{it}\n"));
    let both = (group("a", "b"), group("b", "a"), prop::collection::vec(events, 0..4));
    prop_oneof![2 => Just(String::new()), 1 => both.prop_map(|(a, b, events)| a + &b + &events.concat())].boxed()
}

fn event(declarations: &'static [Declaration]) -> impl Strategy<Value = String> {
    let set = (0..declarations.len()).prop_flat_map(|index| setting(&declarations[index]));
    let deed = prop_oneof![
        3 => set.prop_map(|setting| format!("set.{setting}")),
        1 => words(&["w", "a", "s", "d"], 0, "").prop_map(|keys| format!("keys = {keys}")),
    ];
    // Several on one tick are a case of their own.
    let tick = prop_oneof![0..TICKS, 0..3_u64];
    (tick, deed).prop_map(|(tick, deed)| format!("[[events]]\ntick = {tick}\n{deed}\n"))
}

/// Nothing, or vehicles as far out, as fast and as close together as a file may have them.
fn start(scene: &SceneInfo) -> BoxedStrategy<String> {
    if SteeringConfig::of(&*(scene.defaults)()).is_none() {
        return Just(String::new()).boxed();
    }
    let row = [(); 4]
        .map(|()| signed(1e9))
        .prop_map(|[x, y, vx, vy]| format!("{x:e},{y:e},{vx:e},{vy:e}\n"));
    let rows = prop::collection::vec((row, 1..4_usize), 1..12).prop_map(|rows| {
        let rows = String::from_iter(rows.iter().map(|(row, copies)| row.repeat(*copies)));
        format!("start = '''\nx,y,vx,vy\n{rows}'''\n")
    });
    prop_oneof![3 => Just(String::new()), 1 => rows].boxed()
}

fn setting(&Declaration { key, allowed, .. }: &Declaration) -> BoxedStrategy<String> {
    value(key, allowed).prop_map(move |value| format!("{key} = {value}")).boxed()
}

fn value(key: &str, allowed: Allowed) -> BoxedStrategy<String> {
    match allowed {
        Allowed::OrAuto(given) => {
            prop_oneof![4 => value(key, *given), 1 => Just("'auto'".into())].boxed()
        }
        Allowed::TrueOrFalse => any::<bool>().prop_map(|on| on.to_string()).boxed(),
        Allowed::Whole { min, max } => {
            let max = if AGENTS.contains(&key) { MAX_AGENTS } else { max };
            real(min.into(), max.into()).prop_map(|number| number.round().to_string()).boxed()
        }
        Allowed::Real { min, max, also } => {
            let special = Just(also.map_or(min, |(special, _)| special));
            prop_oneof![6 => real(min, max), 1 => special].prop_map(|n| format!("{n:e}")).boxed()
        }
        Allowed::Pair { of, limit, or } => {
            let pair = [(); 2].map(|()| signed(limit).prop_map(|number| number as f32));
            let pair = pair.prop_filter_map("bounds must differ", move |[a, b]| match of {
                PairOf::Coordinates => Some(format!("[{a:e}, {b:e}]")),
                PairOf::Bounds => (a != b).then(|| format!("[{:e}, {:e}]", a.min(b), a.max(b))),
            });
            match or {
                Some(word) => prop_oneof![3 => pair, 1 => Just(format!("'{word}'"))].boxed(),
                None => pair.boxed(),
            }
        }
        Allowed::List { of, limit, max_len } => {
            let numbers = |count: usize| prop::collection::vec(signed(limit), count);
            let item = match of {
                ListOf::Points => numbers(2).prop_map(|it| format!("{it:?}")).boxed(),
                ListOf::Circles => (numbers(2), real(0.0, limit))
                    .prop_map(|(at, radius)| format!("{:?}", [at[0], at[1], radius]))
                    .boxed(),
                ListOf::Segments => numbers(4).prop_map(|it| format!("{it:?}")).boxed(),
                ListOf::Polygons => {
                    prop::collection::vec(numbers(2), 3..7).prop_map(|it| format!("{it:?}")).boxed()
                }
                ListOf::Orders => (0..2, 0..2, numbers(2))
                    .prop_map(|(first, more, to)| {
                        format!("[{first}, {}, {:?}, {:?}]", first + more, to[0], to[1])
                    })
                    .boxed(),
                // Any would be refused where there are fewer doors.
                ListOf::Places => {
                    return prop_oneof![19 => Just("[]".to_owned()), 1 => Just("[1]".to_owned())]
                        .boxed();
                }
            };
            let items = prop::collection::vec(item, 0..=max_len.min(8));
            items.prop_map(|items| format!("[{}]", items.join(", "))).boxed()
        }
        Allowed::Name => select(&["'a'", "'b'", "'target'"][..]).prop_map(String::from).boxed(),
        Allowed::Colour(_) => {
            select(&["'red'", "'#0f8'", "'heading'"][..]).prop_map(String::from).boxed()
        }
        Allowed::OneOf(all) => select(all).prop_map(|word| format!("'{word}'")).boxed(),
        Allowed::SomeOf { words: all, .. } => {
            prop_oneof![select(all).prop_map(|word| format!("'{word}'")), words(all, 1, "+")]
                .boxed()
        }
    }
}

fn words(all: &'static [&str], least: usize, joint: &'static str) -> impl Strategy<Value = String> {
    prop::sample::subsequence(all, least..=all.len())
        .prop_map(move |some| format!("'{}'", some.join(joint)))
}

/// An end, anywhere between, or above the low end by any power of ten down to what `f32` can hold.
fn real(min: f64, max: f64) -> impl Strategy<Value = f64> {
    let above = move |power| (min + (max - min) * 10_f64.powf(power)).min(max);
    prop_oneof![
        2 => Just(min),
        2 => Just(max),
        2 => min..=max,
        4 => (-6.0..0.0).prop_map(above),
        1 => (-52.0..-6.0).prop_map(above),
    ]
}

fn signed(limit: f64) -> impl Strategy<Value = f64> {
    (real(0.0, limit), any::<bool>())
        .prop_map(|(size, is_negative)| if is_negative { -size } else { size })
}
