//! One step of every agent's rules.

use glam::Vec2;
use rayon::prelude::*;

use super::mind::{Deed, Mind, Program};
use super::sensing::{Census, Scene};
use super::state::{KindFacts, KindRules, Origin};
use crate::ai::simulation::population::{CrowdMemory, Population};
use crate::simulation::{AgentId, Event, KindId};
use crate::{Agent, Error, Simulation};

/// Agents to a job.
const JOB: usize = 128;
/// One that has been caught cannot be caught again for this long, or a catcher at its home would
/// catch it in every step.
const SAFE_SECONDS: f64 = 2.0;

impl Simulation {
    pub(in crate::ai::simulation) fn decide(&mut self) -> Result<(), Error> {
        self.deciding.make_room(self.populations.len());
        let time = self.deciding.times[1];
        self.deciding.times = [time, time + f64::from(self.dt)];
        let censuses = Census::of_all(&self.populations, &self.deciding, self.world())?;
        self.deciding
            .facts
            .iter_mut()
            .zip(&censuses)
            .for_each(|(it, census)| it.note_homes(&census.agents));

        let mut all = std::mem::take(&mut self.deciding.rules);
        for (kind, rules) in self.kind_ids().zip(&mut all) {
            let Some(KindRules { program, minds, .. }) = rules else { continue };
            let (scene, agents) =
                (&self.scene(kind, program, &censuses), &censuses[kind.index()].agents);
            minds.resize(agents.len(), None);
            let pairs =
                minds.par_iter_mut().zip(agents).with_min_len(JOB).filter(|it| it.1.id != u32::MAX);
            pairs.for_each(|(mind, agent)| {
                mind.get_or_insert_with(|| Mind::new(program)).step(scene, agent)
            });
        }
        let mut deeds = Vec::new();
        let mut kinds =
            self.kind_ids().zip(&mut all).filter_map(|(kind, it)| Some((kind, it.as_mut()?)));
        let given = kinds.try_for_each(|(kind, rules)| self.give_orders(kind, rules, &mut deeds));
        self.deciding.rules = all;
        self.deciding.facts.iter_mut().for_each(|it| it.calls.clear());
        given.and(deeds.into_iter().try_for_each(|(id, deed)| self.carry_out(id, deed)))
    }

    pub(super) fn scene<'a>(
        &'a self,
        kind: KindId,
        program: &'a Program,
        censuses: &'a [Census],
    ) -> Scene<'a> {
        let settings = &self.populations[kind.index()].roster.kind;
        Scene {
            kind,
            program,
            world: self.world(),
            populations: &self.populations,
            censuses,
            facts: &self.deciding.facts,
            navigation: &self.navigation,
            sight: settings.sight(),
            cosine: settings.sight().cosine(),
            hearing: settings.hearing(),
            time: self.deciding.times[0],
            dt: self.dt,
            seed: Self::seed_of(self.seed, kind.index()),
            step: self.step_count,
        }
    }

    fn give_orders(
        &mut self,
        kind: KindId,
        rules: &mut KindRules,
        deeds: &mut Vec<(AgentId, Deed)>,
    ) -> Result<(), Error> {
        let Population { flock, roster, .. } = &mut self.populations[kind.index()];
        if std::mem::take(&mut rules.is_stale) {
            roster.renew_orders(&rules.program);
        }
        let mut turns = false;
        for (index, mind) in (0..).zip(&mut rules.minds) {
            let Some((mind, id)) = mind.as_mut().zip(roster.id(kind, index)) else { continue };
            if roster.obey(index, mind, &rules.program) {
                self.memories.set(roster.numbers.get(index), CrowdMemory::default());
            }
            deeds.extend(mind.intent.deeds.drain(..).map(|it| (id, it)));
            turns |= mind.intent.heading.is_some();
        }
        let heading = |agent: &Agent| rules.minds[agent.id as usize].as_ref()?.intent.heading;
        if turns {
            flock.update_all(|it| it.heading = heading(it).unwrap_or(it.heading))
        } else {
            Ok(())
        }
    }

    fn carry_out(&mut self, id: AgentId, deed: Deed) -> Result<(), Error> {
        match deed {
            Deed::Decided => self.events.0.push(Event::Decided(id)),
            Deed::Signal(action) => self.events.0.push(Event::Signalled(id, action)),
            Deed::Call(kind, call) => self.deciding.facts[kind.index()].calls.push(call),
            Deed::Catch(kind, index) => {
                return self.id(kind, index).map_or(Ok(()), |prey| self.catch(id, prey));
            }
        }
        Ok(())
    }

    /// Unless another has just done so.
    fn catch(&mut self, catcher: AgentId, prey: AgentId) -> Result<(), Error> {
        let time = self.deciding.times[0];
        let origin = self.deciding.facts[prey.kind.index()].origins[prey.index as usize].as_mut();
        let Some(Origin { home, safe_until }) = origin.filter(|it| it.safe_until <= time) else {
            return Ok(());
        };
        *safe_until = time + SAFE_SECONDS;
        let Population { flock, roster, .. } = &mut self.populations[prey.kind.index()];
        flock.update(prey.index, |it| (it.position, it.velocity) = (*home, Vec2::ZERO))?;
        self.navigation.forget(roster.numbers.get(prey.index));
        if let Some(rules) = self.deciding.of_mut(prey.kind) {
            rules.mind_mut(prey.index).knowledge.outcome.was_caught = true;
        }
        if let Some(rules) = self.deciding.of_mut(catcher.kind) {
            rules.mind_mut(catcher.index).knowledge.outcome.has_caught = true;
        }
        self.events.0.push(Event::Caught(catcher, prey));
        Ok(())
    }
}

impl KindFacts {
    fn note_homes(&mut self, agents: &[Agent]) {
        self.origins.resize(self.origins.len().max(agents.len()), None);
        for (origin, agent) in self.origins.iter_mut().zip(agents).filter(|it| it.1.id != u32::MAX)
        {
            origin.get_or_insert(Origin { home: agent.position, safe_until: 0.0 });
        }
    }
}
