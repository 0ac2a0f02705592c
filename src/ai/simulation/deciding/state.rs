//! What a simulation keeps for rules, from step to step.

use std::sync::Arc;

use glam::Vec2;

use super::mind::{Call, Mind, Program};
use crate::simulation::{AgentId, KindId};

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Deciding {
    /// By kind. It may be short.
    pub rules: Vec<Option<KindRules>>,
    pub facts: Vec<KindFacts>,
    /// The time of the last step's decisions, and of the next's.
    pub times: [f64; 2],
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct KindRules {
    pub program: Arc<Program>,
    /// By index. An agent has none before its first step.
    pub minds: Vec<Option<Mind>>,
    /// Whether the kind's blend has changed, and with it the settings of its behaviours.
    pub is_stale: bool,
}

/// What any agent's rules may need of a kind.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct KindFacts {
    /// By index.
    pub origins: Vec<Option<Origin>>,
    /// Those made to it in the last step.
    pub calls: Vec<Call>,
    /// The way that a player pushes it.
    pub input: Vec2,
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Origin {
    pub home: Vec2,
    /// The time before which it cannot be caught.
    pub safe_until: f64,
}

impl Deciding {
    pub fn is_on(&self) -> bool {
        self.rules.iter().any(Option::is_some)
    }

    pub fn of(&self, kind: KindId) -> Option<&KindRules> {
        self.rules.get(kind.index())?.as_ref()
    }

    pub fn of_mut(&mut self, kind: KindId) -> Option<&mut KindRules> {
        self.rules.get_mut(kind.index())?.as_mut()
    }

    pub fn mind(&self, id: AgentId) -> Option<&Mind> {
        self.of(id.kind)?.minds.get(id.index as usize)?.as_ref()
    }

    pub fn make_room(&mut self, kinds: usize) {
        self.rules.resize(kinds, None);
        self.facts.resize_with(kinds, KindFacts::default);
    }

    /// For an agent that has been removed.
    pub fn forget(&mut self, AgentId { kind, index, .. }: AgentId) {
        self.of_mut(kind).and_then(|it| it.minds.get_mut(index as usize)?.take());
        self.facts.get_mut(kind.index()).and_then(|it| it.origins.get_mut(index as usize)?.take());
    }

    /// Whether what has been loaded fits a simulation of so many kinds, and has no bad number.
    #[cfg(feature = "serde")]
    pub fn is_whole(&self, kinds: usize) -> bool {
        let Self { rules, facts, times } = self;
        let is_sound = |it: Vec2| crate::ai::error::check_vector("a point", it).is_ok();
        let fits = |KindRules { program, minds, .. }: &KindRules| {
            let lens = (program.uses.cues.len(), program.decider.rules().counters().len());
            let knows_well = |Mind { knowledge: it, .. }: &Mind| {
                (it.memories.len(), it.counters.len()) == lens
                    && it.memories.iter().flatten().all(|it| it.mover.check().is_ok())
                    && it.random_point.into_iter().chain(it.joining).all(is_sound)
                    && it.pace.is_none_or(f32::is_finite)
            };
            program.kinds.iter().all(|it| it.1.index() < kinds)
                && minds.iter().flatten().all(knows_well)
        };
        let are_sound = |KindFacts { origins, calls, input }: &KindFacts| {
            let homes = origins.iter().flatten().map(|it| it.home);
            homes.chain(calls.iter().map(|it| it.place)).chain([*input]).all(is_sound)
        };
        (rules.len() == facts.len() && rules.len() <= kinds)
            && rules.iter().flatten().all(fits)
            && facts.iter().all(are_sound)
            && times.iter().all(|it| it.is_finite())
    }

    pub fn heap_bytes(&self) -> usize {
        let minds = self.rules.iter().flatten().flat_map(|it| &it.minds);
        let minds = minds.map(|it| size_of_val(it) + it.as_ref().map_or(0, Mind::heap_bytes));
        minds.chain(self.facts.iter().map(|it| size_of_val(&*it.origins))).sum()
    }
}

impl KindRules {
    /// It is made if need be.
    pub fn mind_mut(&mut self, index: u32) -> &mut Mind {
        self.minds.resize(self.minds.len().max(index as usize + 1), None);
        self.minds[index as usize].get_or_insert_with(|| Mind::new(&self.program))
    }
}
