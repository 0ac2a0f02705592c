//! Runs the coming step on a copy, and records what it does.
//!
//! It explains the coming step and not the last, since that needs no earlier state, and belongs to
//! the picture that it is drawn on.

use std::ops::ControlFlow;

use glam::Vec2;

use super::Simulation;
use super::explanation::{Explanation, Source, Steer};
use super::ids::AgentId;
use super::plan::{Plan, Plans};
use super::population::{Output, Population};
use crate::behaviours::FlockSteers;
use crate::{Agent, Error, Motor};

impl Simulation {
    /// What a step of `dt` seconds would do to one agent, and why. Nothing moves. It takes less time
    /// than a step.
    ///
    /// ```
    /// use steerlab::simulation::Seek;
    /// use steerlab::{Edges, Kind, Simulation, Space, Vec2};
    ///
    /// let mut sim = Simulation::new(Space::centred([100.0, 100.0], Edges::Open)?);
    /// let dogs = sim.add_kind(Kind::new(0.5, 8.0))?;
    /// let dog = sim.spawn(dogs, [0.0, 0.0])?;
    /// sim.steer(dog, Seek::default())?;
    /// sim.set_target(dog, [0.0, 30.0])?;
    ///
    /// let why = sim.explain(dog, 0.25)?;
    /// assert_eq!(why.desires[0].velocity, Some(Vec2::new(0.0, 8.0)));
    /// assert_eq!(why.after.velocity, Vec2::new(0.0, 2.0));
    /// # Ok::<(), steerlab::Error>(())
    /// ```
    ///
    /// # Errors
    /// If there is no such agent, or `dt` is a bad number.
    pub fn explain(&self, id: AgentId, dt: f32) -> Result<Explanation, Error> {
        self.clone().into_explanation(id, dt)
    }

    /// The same for a copy that is not needed again, which saves making another.
    ///
    /// # Errors
    /// As for [`Self::explain`].
    pub fn into_explanation(mut self, id: AgentId, dt: f32) -> Result<Explanation, Error> {
        self.owner(id)?;
        self.begin_step(dt)?;
        let mut output = Output::default();
        self.for_each_population(|Population { flock, roster, .. }, kind, around| {
            if kind == id.kind {
                let plans = Plans::new(roster, around);
                let preview = flock.preview(id.index, dt, around.step, |batch| {
                    plans.step(batch, &mut output, Some(kind))
                })?;
                for explanation in &mut output.explanations {
                    let plan = Plan::new(roster, roster.key(id.index), around);
                    let seen = explanation.neighbourhood.take().or(preview.neighbourhood.clone());
                    explanation.neighbourhood = seen.filter(|_| plan.rules.is_some());
                    split_flocking(explanation, &plan);
                    end_on(explanation, preview.after);
                }
            }
            Ok(())
        })?;
        let explanation = output.explanations.pop().ok_or(Error::NoSuchAgent(id.index))?;
        Ok(self.with_id_in_front(explanation))
    }

    /// The same for every agent, in the order of their ids, in about the time of two steps. A flock's
    /// rules are one steer here, and there is no neighbourhood.
    ///
    /// # Errors
    /// If `dt` is a bad number.
    pub fn explain_all(&self, dt: f32) -> Result<Vec<Explanation>, Error> {
        let (mut copy, mut all) = (self.clone(), Vec::new());
        copy.begin_step(dt)?;
        copy.for_each_population(|population, kind, around| {
            population.advance(kind, around, true, &|_| ControlFlow::Continue(()))?;
            for mut explanation in population.outputs.drain(..).flat_map(|it| it.explanations) {
                let after =
                    *population.flock.get(explanation.id.index).unwrap_or(&explanation.after);
                end_on(&mut explanation, after);
                explanation.neighbourhood = None;
                all.push(self.with_id_in_front(explanation));
            }
            Ok(())
        })?;
        all.sort_unstable_by_key(|it| it.id);
        Ok(all)
    }

    fn with_id_in_front(&self, explanation: Explanation) -> Explanation {
        let in_front =
            explanation.queued_behind.and_then(|it| Some((self.id_of_number(it.id)?, it)));
        Explanation { in_front, ..explanation }
    }
}

/// Adds any bounce to the steers of the edges, and puts those last.
fn end_on(explanation: &mut Explanation, after: Agent) {
    let is_edges = |it: &mut Steer| it.source == Source::Edges;
    let steered: Vec2 = explanation.steers.extract_if(.., is_edges).map(|it| it.got).sum();
    let bounce = after.velocity - explanation.after.velocity;
    explanation.add(Source::Edges, steered + bounce);
    explanation.after = after;
}

/// Replaces the flock's steer by those of its rules.
fn split_flocking(explanation: &mut Explanation, plan: &Plan) {
    let Explanation { steers, before, neighbourhood, flock_share, .. } = explanation;
    let at = steers.iter().position(|it| it.source == Source::Flocking);
    let Some(((at, rules), seen)) = at.zip(plan.rules).zip(neighbourhood.as_ref()) else { return };
    let of_rules = |max_force| {
        let motor = Motor { max_force, ..plan.motor };
        let FlockSteers { separation, alignment, cohesion } =
            rules.steers(before, &seen.sums, &motor, plan.context.dt);
        [separation, alignment, cohesion].map(|it| it * *flock_share)
    };
    let ([asked, unlimited], whole) =
        ([plan.motor.max_force, f32::INFINITY].map(of_rules), steers[at]);
    let share =
        if whole.got == whole.asked { 1.0 } else { whole.got.length() / whole.asked.length() };
    let sources = [Source::Separation, Source::Alignment, Source::Cohesion];
    let rule = |it: usize| Steer {
        source: sources[it],
        unlimited: unlimited[it],
        asked: asked[it],
        got: asked[it] * share,
    };
    // Other behaviours use only separation.
    steers.splice(at..=at, (0..if plan.flocks() { 3 } else { 1 }).map(rule));
}
