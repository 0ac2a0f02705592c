//! A morning whose world changes under the plan: the executor.

use crate::ai::htn::Task::{Compound, Simple};
use crate::ai::htn::{Domain, Executor, MAX_EVENTS, Method, Progress};
use Chore::*;
use Fact::*;

struct Morning;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Job {
    Live,
    GetToWork,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Chore {
    PutOutFire,
    Dress,
    Drive,
    Walk,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Fact {
    Fire,
    Water,
    Dressed,
    Car,
    Shoes,
}

impl Domain for Morning {
    type State = Vec<Fact>;
    type Compound = Job;
    type Simple = Chore;
    type Condition = Fact;

    fn methods(&self, task: Job, _: &Vec<Fact>) -> Vec<Method<Self>> {
        match task {
            Job::Live => vec![
                Method::new("emergency", [Fire], [Simple(PutOutFire)]),
                Method::new("as usual", [], [Compound(Job::GetToWork)]),
            ],
            Job::GetToWork => vec![
                Method::new("drive", [Dressed], [Simple(Drive)]),
                Method::new("walk", [Dressed], [Simple(Walk)]),
                Method::new("dress", [Shoes], [Simple(Dress), Compound(task)]),
            ],
        }
    }

    fn precondition(&self, task: Chore) -> Vec<Fact> {
        match task {
            PutOutFire => vec![Water],
            Dress => vec![],
            Drive => vec![Car],
            Walk => vec![Shoes],
        }
    }

    fn effect(&self, task: Chore, facts: &mut Vec<Fact>) {
        facts.extend((task == Dress).then_some(Dressed));
    }

    fn holds(&self, fact: Fact, facts: &Vec<Fact>) -> bool {
        facts.contains(&fact)
    }
}

/// What is performed in each tick, given what is then true. Only dressing is done in one tick.
fn performed(ticks: &[&[Fact]]) -> Vec<Result<Vec<Chore>, String>> {
    let mut executor = Executor::new(Job::Live);
    let tick = |facts: &&[Fact]| {
        let chore = executor.next_task(&Morning, &facts.to_vec()).map_err(|it| it.to_string())?;
        executor.report(if chore == Some(Dress) { Progress::Done } else { Progress::Running });
        Ok(Vec::from_iter(chore))
    };
    ticks.iter().map(tick).collect()
}

/// The log, given what is true in each tick and how its task goes.
fn logged(ticks: &[(&[Fact], Progress)]) -> Vec<String> {
    let mut executor = Executor::new(Job::Live);
    for (facts, progress) in ticks {
        let _ = executor.next_task(&Morning, &facts.to_vec());
        executor.report(*progress);
    }
    let log = Vec::from_iter(executor.drain_log().map(|event| event.to_string()));
    assert_eq!(executor.log().count(), 0);
    log
}

fn one_a_tick<const N: usize>(chores: [Chore; N]) -> [Result<Vec<Chore>, String>; N] {
    chores.map(|chore| Ok(vec![chore]))
}

#[test]
fn a_sound_plan_is_kept() {
    // A new plan would begin with dressing again, since that is never seen to have worked.
    assert_eq!(performed(&[&[Shoes, Car][..]; 3]), one_a_tick([Dress, Drive, Drive]));
    // Nor is being dressed a reason to choose again: the plan expected it.
    let ticks = [(&[Shoes][..], Progress::Done), (&[Shoes, Dressed], Progress::Running)];
    assert_eq!(
        logged(&ticks),
        ["planned 2 tasks", "started Dress", "finished Dress", "started Walk"]
    );
}

#[test]
fn a_lapsed_precondition_is_replanned_in_the_same_tick() {
    let next_task = [&[Shoes, Car][..], &[Shoes, Dressed]];
    assert_eq!(performed(&next_task), one_a_tick([Dress, Walk]));
    let running_task = [&[Shoes, Dressed, Car][..], &[Shoes, Dressed]];
    assert_eq!(performed(&running_task), one_a_tick([Drive, Walk]));
}

#[test]
fn a_better_method_breaks_in_at_once_unless_it_leads_nowhere() {
    let ticks = [&[Dressed, Car][..], &[Dressed, Car, Fire, Water]];
    assert_eq!(performed(&ticks), one_a_tick([Drive, PutOutFire]));
    assert_eq!(performed(&[&[Shoes, Car], &[Car, Fire]]), one_a_tick([Dress, Drive]));
}

#[test]
fn with_no_plan_nothing_runs_until_there_is_one() {
    let ticks = performed(&[&[Dressed, Car], &[Dressed], &[Dressed, Shoes]]);
    let refusal = Err("there is no plan: Walk needs Shoes".into());
    assert_eq!(ticks, [Ok(vec![Drive]), refusal, Ok(vec![Walk])]);
}

#[test]
fn a_method_that_led_to_a_dead_end_takes_over_once_it_does_not() {
    assert_eq!(performed(&[&[Shoes, Dressed], &[Shoes, Dressed, Car]]), one_a_tick([Walk, Drive]));
    let ticks = [&[Dressed, Car, Fire][..], &[Dressed, Car, Fire, Water]];
    assert_eq!(performed(&ticks), one_a_tick([Drive, PutOutFire]));
}

#[test]
fn a_better_method_that_leads_nowhere_does_not_start_the_plan_over() {
    let ticks = [&[Shoes, Car][..], &[Shoes, Car, Fire], &[Shoes, Car, Fire]];
    assert_eq!(performed(&ticks), one_a_tick([Dress, Drive, Drive]));
}

#[test]
fn a_failed_task_drops_the_rest_of_its_plan_and_the_log_says_why_each_plan_ended() {
    use Progress::{Failed, Running};
    let log = logged(&[
        (&[Shoes, Car], Failed),
        (&[Dressed, Car], Running),
        (&[Dressed, Car, Fire, Water], Running),
        (&[Fire], Failed),
        (&[Fire], Failed),
    ]);
    let expected = [
        "planned 2 tasks",
        "started Dress",
        "failed Dress",
        "planned 1 task",
        "started Drive",
        "dropped Drive for the method \"emergency\"",
        "planned 1 task",
        "started PutOutFire",
        "dropped PutOutFire, which needs Water",
        "there is no plan: GetToWork needs Shoes",
    ];
    assert_eq!(log, expected);
}

#[test]
fn the_log_keeps_only_the_latest_events() {
    let log = logged(&[(&[Shoes][..], Progress::Failed); 100]);
    assert_eq!((log.len(), log.last().unwrap().as_str()), (MAX_EVENTS, "failed Dress"));
}
