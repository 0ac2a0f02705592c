//! The trait that every behaviour implements, the library's and a game's alike.

use std::any::Any;
use std::fmt::Debug;

use glam::Vec2;

use super::context::{Context, Scale};
use super::flocking::Flocking;
use super::ids::KindId;
use crate::behaviours::bank;
use crate::flock::Moved;
use crate::{Agent, Error, Motor};

/// Says which velocity an agent desires. Only [`Self::desire`] is required.
///
/// ```
/// use steerlab::simulation::{Context, Desire};
/// use steerlab::{Agent, Behaviour, Blend, Edges, Kind, Simulation, Space, Vec2};
///
/// #[derive(Clone, Debug)]
/// struct Drift(Vec2);
///
/// impl Behaviour for Drift {
///     fn desire(&self, _: &Agent, context: &Context) -> Option<Desire> {
///         Some(Desire::new(self.0 * context.motor.max_speed))
///     }
/// }
///
/// let mut sim = Simulation::new(Space::centred([100.0, 100.0], Edges::Wrap)?);
/// let leaves = sim.add_kind(Kind::new(0.1, 2.0))?;
/// let leaf = sim.spawn(leaves, [0.0, 0.0])?;
/// sim.steer(leaves, Blend::from(Drift(Vec2::Y)))?;
/// (0..90).try_for_each(|_| sim.step(1.0 / 60.0).map(drop))?;
/// assert_eq!(sim.agent(leaf).map(|it| it.velocity), Some(Vec2::new(0.0, 2.0)));
/// # Ok::<(), steerlab::Error>(())
/// ```
pub trait Behaviour: Any + Debug + Send + Sync {
    /// What it desires of one agent, or `None` to leave that to the others. It is called in parallel.
    fn desire(&self, agent: &Agent, context: &Context) -> Option<Desire>;

    /// What an [`Explanation`](super::Explanation) calls it. By default, the name of its type.
    fn name(&self) -> &'static str {
        let path = std::any::type_name::<Self>();
        path.split('<').next().and_then(|it| it.rsplit("::").next()).unwrap_or(path)
    }

    /// How it takes part in a blend.
    fn traits(&self, _: &Scale) -> Traits {
        Traits::default()
    }

    /// Brings its state up to date, once in each step and before any agent is steered. `members` are
    /// the agents of the [team](Context), in no order.
    ///
    /// # Errors
    /// Any error ends the step, with no agent moved.
    fn prepare(&mut self, _members: &[Agent], _: &Context) -> Result<(), Error> {
        Ok(())
    }

    /// Where it is taking the agent. [`Avoid`](super::Avoid) ignores what is beyond that.
    fn destination(&self, _: &Agent, _: &Context) -> Option<Vec2> {
        None
    }

    /// The point that it steers the agent toward, for debug drawing. By default, the destination.
    fn aim(&self, agent: &Agent, context: &Context) -> Option<Vec2> {
        self.destination(agent, context)
    }

    /// A sentence on why it has stopped the agent, or holds it back.
    fn reason(&self, _: &Agent, _: &Context) -> Option<&'static str> {
        None
    }
}

/// A desired velocity, and how hard the agent may try for it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Desire {
    /// In units a second.
    pub velocity: Vec2,
    max_force: Option<f32>,
    force_share: f32,
    turning_speed: Option<f32>,
}

impl Desire {
    /// To stand still.
    pub const STOP: Self =
        Self { velocity: Vec2::ZERO, max_force: None, force_share: 1.0, turning_speed: None };

    /// To go at this velocity, with up to the agent's own force.
    #[inline]
    pub fn new(velocity: impl Into<Vec2>) -> Self {
        Self { velocity: velocity.into(), ..Self::STOP }
    }

    /// With this force in place of the agent's. It may be infinite.
    #[inline]
    #[must_use]
    pub fn max_force(self, max_force: f32) -> Self {
        Self { max_force: Some(max_force), ..self }
    }

    /// With only this share of the force.
    #[inline]
    #[must_use]
    pub fn force_share(self, force_share: f32) -> Self {
        Self { force_share, ..self }
    }

    /// To turn back, the agent slows only to this speed, and swings round.
    #[inline]
    #[must_use]
    pub fn turning_speed(self, speed: f32) -> Self {
        Self { turning_speed: Some(speed), ..self }
    }

    /// The change of velocity that it asks for in this step, before its weight. Its force is raised
    /// as the blend's gain is lowered, so the strongest steer stays the same.
    #[inline(always)]
    pub fn steer(&self, agent: &Agent, context: &Context) -> Vec2 {
        self.change(agent, self.force(context), context.dt)
    }

    /// The same with no limit on the force.
    #[inline(always)]
    pub(super) fn unlimited_steer(&self, agent: &Agent, context: &Context) -> Vec2 {
        self.change(agent, f32::INFINITY, context.dt)
    }

    #[inline(always)]
    fn is_valid(&self, context: &Context) -> bool {
        let is_in_range = self.velocity.abs().cmple(Vec2::splat(crate::MAX_MAGNITUDE)).all();
        is_in_range && self.force(context) >= 0.0 && self.turning_speed.is_none_or(|it| it >= 0.0)
    }

    #[inline(always)]
    fn force(&self, context: &Context) -> f32 {
        self.max_force.unwrap_or(context.motor.max_force) / context.gain * self.force_share
    }

    #[inline(always)]
    fn change(&self, agent: &Agent, max_force: f32, dt: f32) -> Vec2 {
        let steer = Motor::new(0.0, max_force).steer(agent.velocity, self.velocity, dt);
        if let Some(speed) = self.turning_speed { bank(agent, steer, speed) } else { steer }
    }
}

/// How a behaviour takes part in a blend. Start from the default, and set what applies.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Traits {
    /// Whether it needs [`Context::target`]. It is left out for an agent that has none.
    pub needs_target: bool,
    /// The kind whose nearest agent is its target. It is left out while that kind has no agents.
    pub other: Option<KindId>,
    /// Whether what it desires depends on the agent's own motion. ORCA takes a desired velocity at
    /// once, so it is given only one step's steer toward such a one.
    pub is_relative: bool,
    /// If it stops on its target, how far apart a crowd rests there. At 0 they never settle.
    pub rest_spacing: Option<f32>,
    /// What its agents turn away from.
    pub edges: EdgeAvoidance,
    /// How far it looks for [neighbours](Context::neighbours). It affects only the speed.
    pub search_radius: f32,
    /// Settings whose separation it adds to its own steer. Under a flock, only their weight counts.
    pub separation: Option<Flocking>,
}

impl Traits {
    /// Those of a behaviour that steers by the target, or by the nearest of `other`.
    pub fn targeting(other: Option<KindId>) -> Self {
        Self { needs_target: true, other, ..Self::default() }
    }
}

/// What agents turn away from while a behaviour is on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum EdgeAvoidance {
    /// Nothing.
    #[default]
    None,
    /// The [fence](super::Kind#structfield.fence) of an open space.
    Fence,
    /// That, or the edges of a space in which they bounce.
    EdgesAndFence,
}

/// The steers of a batch under one behaviour.
pub(super) struct Steers<'a> {
    pub limited: &'a mut [Vec2],
    /// With no limit on the force, if they are needed.
    pub unlimited: Option<&'a mut [Vec2]>,
}

impl Steers<'_> {
    #[inline(always)]
    pub fn set(&mut self, index: usize, desire: Option<Desire>, agent: &Agent, context: &Context) {
        // With closures in place of these matches, the compiler does not always inline the steer.
        self.limited[index] = match desire {
            Some(desire) => desire.steer(agent, context),
            None => Vec2::ZERO,
        };
        if let Some(unlimited) = &mut self.unlimited {
            unlimited[index] = match desire {
                Some(desire) => desire.unlimited_steer(agent, context),
                None => Vec2::ZERO,
            };
        }
    }

    #[inline(always)]
    pub fn fill(
        mut self,
        agents: &[Agent],
        context: &Context,
        mut desire: impl FnMut(&Agent) -> Option<Desire>,
    ) {
        for (index, agent) in agents.iter().enumerate() {
            self.set(index, desire(agent), agent, context);
        }
    }
}

/// What only the library's own behaviours do.
pub(super) trait BuiltIn: Behaviour {
    /// Each behaviour gets its own copy of this loop, with its desire inlined, so there is one
    /// dynamic call for a batch and not one for an agent.
    fn steer_all(&self, agents: &[Agent], steers: Steers, context: &Context) {
        steers.fill(
            agents,
            context,
            #[inline(always)]
            |agent| self.desire(agent, context),
        );
    }

    /// Changes some agents after they have moved, and before the edges are applied.
    fn after_move(&self, _before: &[Agent], _: &mut Moved, _: &Context) {}

    /// The share of the flock's steer that it leaves to an agent, if it ever takes any.
    fn flock_share(&self, _: &Agent, _: &Context) -> Option<f32> {
        None
    }

    /// Takes over the state of the behaviour that it replaces.
    fn inherit(&mut self, _old: Self)
    where
        Self: Sized,
    {
    }

    /// The bytes of its state that grow with the number of agents.
    fn heap_bytes(&self) -> usize {
        0
    }
}

/// A game's behaviour.
pub(super) trait Own: Behaviour {
    fn boxed(&self) -> Box<dyn Own>;

    /// As [`BuiltIn::steer_all`]. A desire that has a bad number is left out, and is an error.
    fn steer_all(&self, agents: &[Agent], steers: Steers, context: &Context) -> Result<(), Error>;
}

impl<B: Behaviour + Clone> Own for B {
    fn boxed(&self) -> Box<dyn Own> {
        Box::new(self.clone())
    }

    fn steer_all(&self, agents: &[Agent], steers: Steers, context: &Context) -> Result<(), Error> {
        let mut are_valid = true;
        steers.fill(
            agents,
            context,
            #[inline(always)]
            |agent| {
                let desire = self.desire(agent, context)?;
                let is_valid = desire.is_valid(context);
                are_valid &= is_valid;
                is_valid.then_some(desire)
            },
        );
        if are_valid { Ok(()) } else { Err(Error::BadDesire(self.name())) }
    }
}

impl Clone for Box<dyn Own> {
    fn clone(&self) -> Self {
        (**self).boxed()
    }
}
