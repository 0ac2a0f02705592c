//! Giving a kind its rules, its input and its counters.

use std::sync::Arc;

use glam::Vec2;

use super::meanings::Uses;
use super::mind::Program;
use super::state::KindRules;
use crate::ai::simulation::context::OwnLimits;
use crate::ai::simulation::settings::{COORDINATE, InRange};
use crate::rules::{Mistake, Place, Rules, Runner, names};
use crate::simulation::{AgentId, KindId};
use crate::{Error, Simulation};

impl Simulation {
    /// Has each agent of a kind sense, decide and act by these rules, in every step. `names` are what
    /// the rules call kinds. A behaviour has the settings and the weight that it has in the kind's
    /// blend, or else its defaults. One of the game's own that is in that blend can be named too.
    ///
    /// Under new rules, an agent keeps each memory, counter and state that they have too.
    ///
    /// ```
    /// use steerlab::rules::Rules;
    /// use steerlab::simulation::Event;
    /// use steerlab::{Edges, Kind, Simulation, Space};
    ///
    /// let mut sim = Simulation::new(Space::centred([60.0, 60.0], Edges::Bounce)?);
    /// let [cats, mice] = [sim.add_kind(Kind::new(0.3, 6.0))?, sim.add_kind(Kind::new(0.1, 2.0))?];
    /// let (cat, mouse) = (sim.spawn(cats, [0.0, 0.0])?, sim.spawn(mice, [8.0, 0.0])?);
    /// let rules = Rules::tree("
    ///     selector
    ///         while sees mouse
    ///             pursue mouse and catch mouse
    ///         wander
    /// ")?;
    /// sim.set_rules(cats, &rules, &[("mouse", mice)])?;
    /// while !sim.step(1.0 / 60.0)?.contains(&Event::Caught(cat, mouse)) {}
    /// assert!(sim.step_count() < 180);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the rules have a word that means nothing here, or there is no such kind. Nothing then changes.
    pub fn set_rules(
        &mut self,
        kind: KindId,
        rules: &Rules,
        names: &[(&str, KindId)],
    ) -> Result<(), Mistake> {
        let mut kinds = names.iter().map(|it| it.1).chain([kind]);
        kinds
            .try_for_each(|it| self.population(it).map(drop))
            .map_err(|it| Place::default().mistake(it.to_string()))?;
        let own = self.populations[kind.index()].roster.teams[0].blend.own_names();
        let program = Program::new(
            rules.clone(),
            names.iter().map(|&(name, it)| (name.into(), it)).collect(),
            own,
        )?;
        self.deciding.make_room(self.populations.len());
        let minds = self.deciding.of(kind).map(|old| {
            Vec::from_iter(
                old.minds.iter().map(|it| Some(it.as_ref()?.carried_over(&old.program, &program))),
            )
        });
        self.drop_paces(kind);
        self.deciding.rules[kind.index()] = Some(KindRules {
            program: program.into(),
            minds: minds.unwrap_or_default(),
            is_stale: true,
        });
        Ok(())
    }

    /// Takes a kind's rules away, and gives its agents its blend again.
    ///
    /// # Errors
    /// If there is no such kind.
    pub fn clear_rules(&mut self, kind: KindId) -> Result<(), Error> {
        self.population(kind)?;
        self.drop_paces(kind);
        if self.deciding.rules.get_mut(kind.index()).and_then(Option::take).is_none() {
            return Ok(());
        }
        Vec::from_iter(self.agents_of(kind).map(|it| it.0))
            .into_iter()
            .try_for_each(|it| self.clear_blend(it))
    }

    /// A kind's rules, if it has any.
    pub fn rules(&self, kind: KindId) -> Option<&Arc<Rules>> {
        Some(self.deciding.of(kind)?.program.decider.rules())
    }

    /// What those make use of.
    pub fn uses(&self, kind: KindId) -> Option<&Uses> {
        Some(&self.deciding.of(kind)?.program.uses)
    }

    /// Sets the way that a player pushes a kind, for `drive` and `has_input`. Zero is no push.
    ///
    /// # Errors
    /// If there is no such kind, or a number is bad.
    pub fn set_input(&mut self, kind: KindId, way: impl Into<Vec2>) -> Result<(), Error> {
        let way = way.into();
        self.population(kind).and(way.check_in("an input", &COORDINATE))?;
        self.deciding.make_room(self.populations.len());
        self.deciding.facts[kind.index()].input = way.normalize_or_zero();
        Ok(())
    }

    /// The value of one of an agent's counters, if it has that one.
    pub fn counter(&self, id: AgentId, name: &str) -> Option<f64> {
        let (index, first) = self.counter_named(id, name).ok()?;
        Some(self.deciding.mind(id).map_or(first, |it| it.knowledge.counters[index]))
    }

    /// Sets it. So a game tells rules whatever it likes, such as an agent's health.
    ///
    /// # Errors
    /// If there is no such agent or counter, or the value is not finite.
    pub fn set_counter(&mut self, id: AgentId, name: &str, value: f64) -> Result<(), Error> {
        let (index, _) = self.counter_named(id, name)?;
        (value as f32).check_in("a counter", &(f32::MIN..=f32::MAX))?;
        let rules = self.deciding.of_mut(id.kind).ok_or(Error::NoSuchCounter)?;
        rules.mind_mut(id.index).knowledge.counters[index] = value;
        Ok(())
    }

    /// An agent's place in its rules, once it has had a step under them.
    pub fn runner(&self, id: AgentId) -> Option<&Runner> {
        self.owner(id).ok().and(self.deciding.mind(id)).map(|it| &it.runner)
    }

    /// Its index, and its first value.
    fn counter_named(&self, id: AgentId, name: &str) -> Result<(usize, f64), Error> {
        let all =
            self.owner(id).map(|_| self.rules(id.kind).map_or(&[][..], |it| it.counters()))?;
        let index =
            names::position(name, all.iter().map(|it| &it.0[..])).ok_or(Error::NoSuchCounter)?;
        Ok((index, all[index].1))
    }

    /// Takes back the speeds that a kind's rules have set.
    fn drop_paces(&mut self, kind: KindId) {
        let (limits, rules) =
            (&mut self.populations[kind.index()].roster.limits, self.deciding.of(kind));
        for (index, mind) in (0..).zip(rules.iter().flat_map(|it| &it.minds)) {
            if mind.as_ref().is_some_and(|it| it.knowledge.pace.is_some()) {
                limits.set(index, OwnLimits { max_speed: None, ..limits.get(index) });
            }
        }
    }
}
