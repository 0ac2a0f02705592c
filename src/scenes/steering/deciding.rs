//! The groups that have rules: giving them to the simulation, and what comes of them.

use std::sync::Arc;

use steerlab::rules::{self, NODE_WORDS, Rules};
use steerlab::simulation::{ACTIONS, AIMS, AgentId, Event, FLAGS, NUMBERS};

use super::Steering;
use super::behaviours::Behaviour;
use super::mix::Mix;
use super::population::Population;
use super::ranges::IN_RANGE;
use crate::model::params::Parameters;
use crate::model::rules::Manual;
use crate::scenes::{Decision, DecisionKind};

/// What the rules have come to.
#[derive(Clone, Default)]
pub struct Deeds {
    pub catches: u64,
    /// Those of the last tick.
    last: Vec<Deed>,
}

#[derive(Clone)]
struct Deed {
    by: AgentId,
    /// Those that it had then.
    rules: Arc<Rules>,
    what: What,
}

#[derive(Clone, Copy)]
enum What {
    Change(rules::Change),
    Catch(AgentId),
    Signal(usize),
}

pub fn manual() -> Manual {
    Manual {
        summary: "Each vehicle of a group runs that group's rules, under [rules.NAME]: a state machine, a behaviour \
            tree or a task network. In each tick it senses, decides, and then acts.",
        sections: vec![
            (Manual::ACTIONS, ACTIONS.into()),
            ("Aims", AIMS.into()),
            (Manual::FLAGS, FLAGS.into()),
            (Manual::NUMBERS, NUMBERS.into()),
            ("The nodes of a tree", NODE_WORDS.into()),
        ],
    }
}

impl Steering {
    /// Brings the simulation's rules up to date. The behaviours of a group that has some are those
    /// that they name.
    pub(super) fn give_rules(&mut self) {
        let names = Vec::from_iter(
            self.config.groups().into_iter().zip(self.populations.iter().map(|it| it.kind)),
        );
        let simulation = &mut self.vehicles.simulation;
        for (index, (&(name, kind), population)) in
            names.iter().zip(&mut self.populations).enumerate()
        {
            let Some(rules) = self.config.rules.of(name) else {
                if std::mem::take(&mut population.has_rules) {
                    simulation.clear_rules(kind).expect(IN_RANGE);
                    population.params = self.config.populations().swap_remove(index);
                }
                continue;
            };
            if simulation.rules(kind) != Some(rules) {
                simulation.set_rules(kind, rules, &names).expect("they have been checked");
            }
            let uses = simulation.uses(kind).expect("it has rules");
            let behaviours = uses.behaviours.iter().filter_map(|it| Behaviour::from_word(it));
            population.params.behaviour =
                Mix::of(behaviours.chain([Behaviour::Avoid])).expect("there is one");
            population.params.follow_scale();
            population.has_rules = true;
            population.rules_use_target = uses.target;
        }
    }

    /// The first population that W, A, S and D drive. If there is one, they leave the target alone.
    pub(super) fn driven(&self) -> Option<&Population> {
        self.populations
            .iter()
            .find(|it| self.vehicles.simulation.uses(it.kind).is_some_and(|it| it.input))
    }

    pub(super) fn note_deeds(&mut self, events: &[Event]) {
        let simulation = &self.vehicles.simulation;
        let deeds = events.iter().filter_map(|&event| {
            let what = match event {
                Event::Decided(id) => What::Change(simulation.runner(id)?.last_change()?),
                Event::Caught(_, prey) => What::Catch(prey),
                Event::Signalled(_, action) => What::Signal(action),
                _ => return None,
            };
            Some(Deed {
                by: event.agent(),
                rules: simulation.rules(event.agent().kind())?.clone(),
                what,
            })
        });
        self.deeds.last = deeds.collect();
        self.deeds.catches +=
            self.deeds.last.iter().filter(|it| matches!(it.what, What::Catch(_))).count() as u64;
    }

    pub(super) fn deeds(&self) -> impl Iterator<Item = Decision> {
        self.deeds.last.iter().map(|Deed { by, rules, what }| {
            let (kind, what, reason) = match *what {
                What::Change(change) => {
                    (DecisionKind::Choice, change.text(rules), change.reason(rules))
                }
                What::Catch(prey) => (
                    DecisionKind::Catch,
                    format!("catches {}", self.name_of(prey)),
                    "they touch".into(),
                ),
                What::Signal(action) => {
                    (DecisionKind::Choice, rules.action(action).into(), "its rules say so".into())
                }
            };
            Decision::new(&self.name_of(*by), kind, what, reason)
        })
    }

    /// Such as "guard 2".
    pub(super) fn name_of(&self, id: AgentId) -> String {
        format!("{} {}", self.config.groups[id.kind().index()].name, self.scene_id(id))
    }
}
