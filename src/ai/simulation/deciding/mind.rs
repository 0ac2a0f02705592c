//! All that one agent keeps for its rules.

use glam::Vec2;

use super::meanings::{Action, BehaviourId, Query, Uses};
use super::words::Words;
use crate::behaviours::Mover;
use crate::rules::{Decider, Mistake, Rules, Runner};
use crate::senses::Memory;
use crate::simulation::KindId;

/// A kind's rules, with their meanings.
#[derive(Debug)]
pub struct Program {
    pub decider: Decider<Query, Action>,
    #[cfg_attr(not(feature = "serde"), expect(dead_code, reason = "a save needs them"))]
    pub kinds: Vec<(String, KindId)>,
    /// The names of the game's behaviours that the kind's blend had.
    pub own_behaviours: Vec<String>,
    pub uses: Uses,
}

impl Program {
    pub fn new(
        rules: Rules,
        kinds: Vec<(String, KindId)>,
        own_behaviours: Vec<String>,
    ) -> Result<Self, Mistake> {
        let rules = std::sync::Arc::new(rules);
        let mut words = Words::new(&rules, &kinds, &own_behaviours);
        let decider = Decider::new(rules.clone(), &mut words)?;
        Ok(Self { uses: words.uses, decider, kinds, own_behaviours })
    }
}

#[cfg(feature = "serde")]
saved_as!(
    Program,
    (Rules, Vec<(String, KindId)>, Vec<String>),
    |it| (it.decider.rules(), &it.kinds, &it.own_behaviours),
    |(rules, kinds, own)| Program::new(rules, kinds, own)
);

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Mind {
    pub runner: Runner,
    pub knowledge: Knowledge,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub intent: Intent,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Knowledge {
    /// By cue.
    pub memories: Vec<Option<Memory>>,
    pub counters: Vec<f64>,
    /// The share of its kind's top speed that it has been set to.
    pub pace: Option<f32>,
    pub random_point: Option<Vec2>,
    /// The point of its path that it goes to by a route, since a solid is in the way.
    pub joining: Option<Vec2>,
    pub outcome: Outcome,
}

/// What came of its last step.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Outcome {
    pub has_arrived: bool,
    pub is_blocked: bool,
    pub is_done: bool,
    pub has_caught: bool,
    pub was_caught: bool,
}

/// What it has decided in this step.
#[derive(Clone, Debug, Default)]
pub struct Intent {
    /// With the index of the action that gave each. One that stands still has no steering.
    pub steerings: Vec<(usize, Option<Steering>)>,
    pub heading: Option<Vec2>,
    pub deeds: Vec<Deed>,
}

#[derive(Clone, Copy, Debug)]
pub struct Steering {
    pub part: OrderPart,
    pub aim: Option<Mover>,
}

/// Agents that have the same list of these share a blend.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct OrderPart {
    pub behaviour: BehaviourId,
    pub is_aimed: bool,
    /// Whether a player steers it, who would not want it to avoid anything.
    pub is_driven: bool,
}

/// What it does to others.
#[derive(Clone, Copy, Debug)]
pub enum Deed {
    Decided,
    Catch(KindId, u32),
    Call(KindId, Call),
    /// The index of the action.
    Signal(usize),
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Call {
    pub caller: (KindId, u32),
    pub from: Vec2,
    pub place: Vec2,
}

impl Mind {
    pub fn new(program: &Program) -> Self {
        let counters = program.decider.rules().counters().iter().map(|it| it.1).collect();
        let knowledge = Knowledge {
            memories: vec![None; program.uses.cues.len()],
            counters,
            ..Knowledge::default()
        };
        Self { runner: program.decider.start(), knowledge, intent: Intent::default() }
    }

    /// Under new rules. It keeps each memory, counter and state that they have too.
    pub fn carried_over(&self, old: &Program, new: &Program) -> Self {
        let (mut mind, rules) = (Self::new(new), old.decider.rules());
        for (memory, cue) in mind.knowledge.memories.iter_mut().zip(&new.uses.cues) {
            *memory = old
                .uses
                .cues
                .iter()
                .position(|it| it == cue)
                .and_then(|it| self.knowledge.memories[it]);
        }
        for (value, counter) in
            mind.knowledge.counters.iter_mut().zip(new.decider.rules().counters())
        {
            let kept = rules.counters().iter().position(|it| it.0 == counter.0);
            *value = kept.map_or(*value, |it| self.knowledge.counters[it]);
        }
        mind.runner = new.decider.resume(&self.runner, rules);
        if mind.runner.seconds() > 0.0 {
            let Knowledge { pace, random_point, joining, outcome, .. } = self.knowledge;
            mind.knowledge = Knowledge { pace, random_point, joining, outcome, ..mind.knowledge };
        }
        mind
    }

    pub fn heap_bytes(&self) -> usize {
        let Knowledge { memories, counters, .. } = &self.knowledge;
        self.runner.heap_bytes()
            + size_of_val(&**memories)
            + size_of_val(&**counters)
            + size_of_val(&*self.intent.steerings)
    }
}
