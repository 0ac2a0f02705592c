//! Blocks world: tasks with arguments, and methods that bind them from the state.

use std::collections::BTreeMap;

use proptest::prelude::*;

use super::{planned, steps};
use crate::ai::htn::Task::{Compound, Simple};
use crate::ai::htn::{Domain, Method};
use Condition::*;
use Job::*;
use Move::*;

type Block = char;
/// What each block is on: another block, or one of these.
type Supports = BTreeMap<Block, char>;
const TABLE: char = '_';
const HAND: char = '^';

/// The tower to build, from the bottom up.
struct Blocks(Vec<Block>);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Job {
    Build,
    Place(Block, char),
    Take(Block),
    Clear(Block),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Move {
    PickUp(Block),
    Unstack(Block, Block),
    PutDown(Block),
    Stack(Block, Block),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Condition {
    On(Block, char),
    NothingOn(char),
}

impl Domain for Blocks {
    type State = Supports;
    type Compound = Job;
    type Simple = Move;
    type Condition = Condition;

    fn methods(&self, task: Job, supports: &Supports) -> Vec<Method<Self>> {
        match task {
            Build => {
                let below = [TABLE].into_iter().chain(self.0.iter().copied());
                let places = self.0.iter().zip(below).map(|(&b, on)| Compound(Place(b, on)));
                vec![Method::new("bottom up", [], Vec::from_iter(places))]
            }
            Place(block, on) => vec![
                Method::new("in place", [On(block, on)], []),
                Method::new(
                    "move",
                    [],
                    [
                        Compound(Clear(block)),
                        Compound(Clear(on)),
                        Compound(Take(block)),
                        Simple(if on == TABLE { PutDown(block) } else { Stack(block, on) }),
                    ],
                ),
            ],
            Take(block) => vec![
                Method::new("off the table", [], [Simple(PickUp(block))]),
                Method::new("off a block", [], [Simple(Unstack(block, supports[&block]))]),
            ],
            Clear(block) => {
                let above = supports.iter().filter(|(_, on)| **on == block);
                let shifts =
                    above.map(|(&b, _)| Method::new("shift", [], [Compound(Place(b, TABLE))]));
                [Method::new("clear", [NothingOn(block)], [])].into_iter().chain(shifts).collect()
            }
        }
    }

    fn precondition(&self, task: Move) -> Vec<Condition> {
        match task {
            PickUp(block) => vec![On(block, TABLE), NothingOn(block), NothingOn(HAND)],
            Unstack(block, from) => vec![On(block, from), NothingOn(block), NothingOn(HAND)],
            PutDown(block) => vec![On(block, HAND)],
            Stack(block, on) => vec![On(block, HAND), NothingOn(on)],
        }
    }

    fn effect(&self, task: Move, supports: &mut Supports) {
        match task {
            PickUp(block) | Unstack(block, _) => supports.insert(block, HAND),
            PutDown(block) => supports.insert(block, TABLE),
            Stack(block, on) => supports.insert(block, on),
        };
    }

    fn holds(&self, condition: Condition, supports: &Supports) -> bool {
        match condition {
            On(block, on) => supports[&block] == on,
            NothingOn(place) => place == TABLE || supports.values().all(|&on| on != place),
        }
    }
}

#[test]
fn sussmans_anomaly_takes_the_six_known_moves() {
    let start = Supports::from([('C', 'A'), ('A', TABLE), ('B', TABLE)]);
    let plan = planned(&Blocks(vec!['C', 'B', 'A']), Build, &start);
    assert_eq!(
        steps(&plan),
        [
            Unstack('C', 'A'),
            PutDown('C'),
            PickUp('B'),
            Stack('B', 'C'),
            PickUp('A'),
            Stack('A', 'B')
        ]
    );

    let (first, _) = plan.steps_from(0).next().unwrap();
    let ancestry =
        Vec::from_iter(plan.ancestry(first).map(|node| plan.nodes[node].task.to_string()));
    assert_eq!(ancestry, ["Unstack('C', 'A')", "Take('C')", "Place('C', '_')", "Build"]);
    assert_eq!(plan.chosen_by(first).unwrap().name, "off a block");
    let rejected = &plan.nodes[plan.parent(first).unwrap()].rejected;
    let rejected = Vec::from_iter(rejected.iter().map(|r| (&*r.method.name, r.cause.condition())));
    assert_eq!(rejected, [("off the table", Some(On('C', TABLE)))]);
}

proptest! {
    #![proptest_config(crate::seeded::seeded(256))]

    #[test]
    fn any_heap_becomes_any_tower_by_legal_moves(
        tower in Just(Vec::from_iter('A'..='F')).prop_shuffle(),
        stacked in any::<[bool; 5]>(),
    ) {
        let below = ('A'..).zip(stacked).map(|(block, stacked)| if stacked { block } else { TABLE });
        let mut supports = Supports::from_iter(('A'..).zip([TABLE].into_iter().chain(below)));
        let domain = Blocks(tower);
        for task in steps(&planned(&domain, Build, &supports)) {
            prop_assert_eq!(domain.first_unmet(&domain.precondition(task), &supports), None);
            domain.effect(task, &mut supports);
        }
        prop_assert!(domain.0.windows(2).all(|pair| supports[&pair[1]] == pair[0]));
    }
}
