//! One parallel job of a step: its agents, their steers, and their move.

use std::sync::atomic::{AtomicBool, Ordering};

use glam::Vec2;

use super::config::FlockConfig;
use super::moved::{self, Eights, Moved};
use crate::ai::lanes::JOB_SIZE;
use crate::neighbours::Neighbours;
use crate::{Agent, Motor};

/// Some of the agents in the middle of [`Flock::step_batches`](super::Flock::step_batches).
///
/// A job adds to the [steers](Self::steers), and then calls [`Self::advance`]. If it does not, the
/// agents stay where they are. Afterwards the flock applies the rule of its edges, and any agent
/// that has been given a bad number stays as it was.
///
/// ```
/// use steerlab::behaviours::Wander;
/// use steerlab::rand::RngExt;
/// use steerlab::{Agent, Edges, Flock, FlockConfig, Space, Vec2, random};
///
/// let config = FlockConfig::new(Space::centred(Vec2::splat(2000.0), Edges::Wrap)?);
/// let mut flock = Flock::from_fn(config, 1000, |id| Agent::new(id, Vec2::ZERO, Vec2::ZERO))?;
/// let (wander, dt) = (Wander { distance: 120.0, radius: 45.0, jitter: 20.0 }, 1.0 / 60.0);
/// for step in 0..60 {
///     flock.step_batches(dt, step, |batch| {
///         let agents = batch.agents();
///         for (steer, agent) in batch.steers().iter_mut().zip(agents) {
///             *steer += wander.steer(agent, &config.motor, dt);
///         }
///         for agent in batch.advance() {
///             let random = random::stream(7, 0, agent.id, step).random();
///             wander.slide(agent, random, dt).expect("the numbers are good");
///         }
///     })?;
/// }
/// assert!(flock.within(Vec2::ZERO, 50.0).count() < 100);
/// # Ok::<(), steerlab::Error>(())
/// ```
#[derive(Debug)]
pub struct Batch<'a> {
    config: FlockConfig,
    dt: f32,
    neighbours: &'a Neighbours<'a>,
    agents: &'a [Agent],
    steers: &'a mut [Vec2],
    next: &'a mut [Agent],
    /// `None` until it has advanced, and `next` is scratch until then.
    unchecked: Option<Eights>,
    is_cancelled: bool,
}

impl<'a> Batch<'a> {
    /// The most agents in one batch.
    pub const MAX_LEN: usize = JOB_SIZE;

    /// The three slices have one length.
    #[inline]
    pub(super) fn new(
        &config: &FlockConfig,
        dt: f32,
        neighbours: &'a Neighbours<'a>,
        agents: &'a [Agent],
        steers: &'a mut [Vec2],
        next: &'a mut [Agent],
    ) -> Self {
        Self { config, dt, neighbours, agents, steers, next, unchecked: None, is_cancelled: false }
    }

    /// The agents as they were before the step.
    #[inline]
    pub fn agents(&self) -> &'a [Agent] {
        self.agents
    }

    /// The whole flock as it was before the step.
    #[inline]
    pub fn neighbours(&self) -> &'a Neighbours<'a> {
        self.neighbours
    }

    /// One steer for each agent. It starts as the sum of the flock's rules, or zero without any.
    #[inline]
    pub fn steers(&mut self) -> &mut [Vec2] {
        self.steers
    }

    /// Ends a slow step early. The agents of the batches that have not yet begun stay where they
    /// are. Which those are depends on the threads, so the result is not repeatable.
    pub fn cancel_step(&mut self) {
        self.is_cancelled = true;
    }

    /// Does [`Agent::advance`] to each agent with its steer, and returns the moved agents for any
    /// last change. They keep their ids.
    pub fn advance(&mut self) -> &mut [Agent] {
        let Moved { agents, unchecked } = self.advance_tracked();
        *unchecked = Eights::MAX;
        agents
    }

    /// The same, and quicker if few of them are changed, or none.
    pub fn advance_tracked(&mut self) -> Moved<'_> {
        let unchecked = moved::advance(self.agents, self.steers, self.next, &self.config, self.dt);
        Moved { agents: self.next, unchecked: self.unchecked.insert(unchecked) }
    }

    /// Has its agents move under other limits than the flock's.
    pub(crate) fn set_motor(&mut self, motor: Motor) {
        self.config.motor = motor;
    }

    /// Calls `job` once for each key, with a batch of the agents that have that key.
    pub(crate) fn split_by<K: Ord + Copy>(
        &mut self,
        key: impl Fn(&Agent) -> K,
        mut job: impl FnMut(K, &mut Batch),
    ) {
        let first = key(&self.agents[0]);
        if self.agents.iter().all(|it| key(it) == first) {
            return job(first, self);
        }
        let mut order = Vec::from_iter(self.agents.iter().map(key).zip(0..));
        order.sort_unstable();
        let (agents, mut steers): (Vec<_>, Vec<_>) = order
            .iter()
            .map(|&(_, slot): &(K, usize)| (self.agents[slot], self.steers[slot]))
            .unzip();
        let (mut next, mut start) = (agents.clone(), 0);
        for part in order.chunk_by(|a, b| a.0 == b.0) {
            let range = start..start + part.len();
            start = range.end;
            let (agents, steers) = (&agents[range.clone()], &mut steers[range.clone()]);
            Batch::new(&self.config, self.dt, self.neighbours, agents, steers, &mut next[range])
                .run(|batch| job(part[0].0, batch), &AtomicBool::default());
        }
        order.iter().zip(next).for_each(|(&(_, slot), agent)| self.next[slot] = agent);
        self.unchecked = Some(0);
    }

    #[inline]
    pub(super) fn run(mut self, job: impl FnOnce(&mut Self), is_cancelled: &AtomicBool) {
        job(&mut self);
        if self.is_cancelled {
            is_cancelled.store(true, Ordering::Relaxed);
        }
        match self.unchecked {
            None => self.next.copy_from_slice(self.agents),
            Some(0) => {}
            Some(unchecked) => moved::mend(self.agents, self.next, unchecked, &self.config),
        }
    }
}
