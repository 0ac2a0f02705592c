//! One register: backtracking, and recursion with and without an end.

use super::{planned, refusal, steps};
use crate::ai::htn::Task::{Compound, Simple};
use crate::ai::htn::{Cause, Domain, Executor, Method, Progress, plan_with_log};
use Job::*;
use Op::*;

struct Register;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Job {
    SetThenExpect(u32),
    SetFlag,
    AddThenExpect(u32),
    AddOneOrTwo,
    CountTo(u32),
    Itself,
    ItselfFirst,
    ItselfLast,
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Op {
    Set(u32),
    Add(u32),
    Expect(u32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Is(u32);

impl Domain for Register {
    type State = u32;
    type Compound = Job;
    type Simple = Op;
    type Condition = Is;

    fn methods(&self, task: Job, _: &u32) -> Vec<Method<Self>> {
        let only = |subtasks: &[_]| vec![Method::new("only", [], subtasks)];
        match task {
            SetThenExpect(value) => only(&[Compound(SetFlag), Simple(Expect(value))]),
            SetFlag => vec![
                Method::new("to 0", [], [Simple(Set(0))]),
                Method::new("to 1", [], [Simple(Set(1))]),
            ],
            AddThenExpect(sum) => {
                let add = Compound(AddOneOrTwo);
                only(&[add, add, add, Simple(Expect(sum))])
            }
            AddOneOrTwo => vec![
                Method::new("one", [], [Simple(Add(1))]),
                Method::new("two", [], [Simple(Add(2))]),
            ],
            CountTo(end) => vec![
                Method::new("there", [Is(end)], []),
                Method::new("on", [], [Simple(Add(1)), Compound(task)]),
            ],
            Itself => only(&[Compound(task)]),
            ItselfFirst => only(&[Compound(task), Simple(Add(1))]),
            ItselfLast => only(&[Compound(SetThenExpect(1)), Compound(task)]),
            Unknown => vec![],
        }
    }

    fn precondition(&self, task: Op) -> Vec<Is> {
        match task {
            Expect(value) => vec![Is(value)],
            Set(_) | Add(_) => vec![],
        }
    }

    fn effect(&self, task: Op, register: &mut u32) {
        match task {
            Set(value) => *register = value,
            Add(value) => *register += value,
            Expect(_) => {}
        }
    }

    fn holds(&self, Is(value): Is, register: &u32) -> bool {
        *register == value
    }
}

#[test]
fn a_later_task_sends_the_search_back_into_an_earlier_one() {
    let plan = planned(&Register, SetThenExpect(1), &7);
    assert_eq!(steps(&plan), [Set(1), Expect(1)]);

    let flag = &plan.nodes[1];
    assert_eq!((flag.task, &*flag.method.as_ref().unwrap().name), (Compound(SetFlag), "to 1"));
    let [rejection] = &flag.rejected[..] else { panic!("one method should be rejected") };
    let Cause::LedTo(dead_end) = rejection.cause else { panic!("its own conditions held") };
    assert_eq!(rejection.method.name, "to 0");
    assert_eq!((dead_end.task, dead_end.unmet), (Simple(Expect(1)), Some(Is(1))));
}

#[test]
fn a_plan_shows_its_rejections_and_the_log_shows_the_whole_search() {
    let outline = "SetThenExpect(1): only\n  SetFlag: to 1\n    (not to 0: Expect(1) needs Is(1))\n    Set(1)\n  Expect(1)\n";
    assert_eq!(planned(&Register, SetThenExpect(1), &7).to_string(), outline);

    let mut log = Vec::new();
    let note = |depth, event| log.push(format!("{depth} {event}"));
    assert!(plan_with_log(&Register, SetThenExpect(2), &7, note).is_err());
    let expected = [
        "0 SetThenExpect(2): trying only",
        "1 SetFlag: trying to 0",
        "2 Set(0): added",
        "1 SetFlag: not to 0, as Expect(2) needs Is(2)",
        "1 SetFlag: trying to 1",
        "2 Set(1): added",
        "1 SetFlag: not to 1, as Expect(2) needs Is(2)",
        "0 SetThenExpect(2): not only, as Expect(2) needs Is(2)",
    ];
    assert_eq!(log, expected);
}

#[test]
fn a_method_that_a_later_task_rules_out_does_not_start_the_plan_over() {
    let (mut executor, mut register, mut done) = (Executor::new(AddThenExpect(6)), 0, Vec::new());
    for _ in 0..4 {
        let task = executor.next_task(&Register, &register).unwrap().unwrap();
        Register.effect(task, &mut register);
        executor.report(Progress::Done);
        done.push(task);
    }
    assert_eq!(done, [Add(2), Add(2), Add(2), Expect(6)]);
}

#[test]
fn backtracking_undoes_effects_and_changes_the_latest_choice_first() {
    let adds = |sum| steps(&planned(&Register, AddThenExpect(sum), &0))[..3].to_vec();
    assert_eq!(adds(3), [1, 1, 1].map(Add));
    assert_eq!(adds(4), [1, 1, 2].map(Add));
    assert_eq!(adds(5), [1, 2, 2].map(Add));
    assert_eq!(adds(6), [2, 2, 2].map(Add));
}

#[test]
fn a_goal_that_cannot_be_met_says_what_stood_in_the_way() {
    assert_eq!(refusal(&Register, AddThenExpect(7), &0), "there is no plan: Expect(7) needs Is(7)");
    assert_eq!(refusal(&Register, Unknown, &0), "there is no plan: Unknown has no method");
}

#[test]
fn endless_recursion_is_an_error_that_names_the_task_and_a_deep_one_is_planned_whole() {
    // A stack this small would not hold a thousand calls.
    let thread = std::thread::Builder::new().stack_size(64 * 1024).spawn(|| {
        for task in [Itself, ItselfFirst, ItselfLast] {
            let refusal = refusal(&Register, task, &0);
            assert!(refusal.starts_with(&format!("{task:?} was still being")), "{refusal}");
        }
        assert_eq!(steps(&planned(&Register, CountTo(20_000), &0)).len(), 20_000);
    });
    thread.unwrap().join().unwrap();
}
