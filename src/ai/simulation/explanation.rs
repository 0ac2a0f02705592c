//! Why an agent will move as it does, as data for debug drawing.

use glam::Vec2;

use super::ids::AgentId;
use crate::Agent;
use crate::flock::Neighbourhood;
use crate::neighbours::Body;
use crate::orca::HalfPlane;

/// One agent's coming step. [`Simulation::explain`](super::Simulation::explain) gives it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// Whose it is.
    pub id: AgentId,
    /// The agent as it is.
    pub before: Agent,
    /// The agent after the step, with the velocity that it chose.
    pub after: Agent,
    /// What each behaviour desires.
    pub desires: Vec<Desired>,
    /// What they get adds up to the change of its velocity. Under a ranked
    /// [mixing](super::Mixing), they are in order of rank.
    pub steers: Vec<Steer>,
    /// What it sees of its own kind, if it flocks or separates.
    pub neighbourhood: Option<Neighbourhood>,
    /// The agent that it queues behind, and its body.
    pub in_front: Option<(AgentId, Body)>,
    /// What ORCA left to it, if it uses that.
    pub orca: Option<OrcaChoice>,
    /// Whether it rests at its target, or against others that do.
    pub has_settled: bool,
    /// The body in front, whose id is not yet known.
    pub(super) queued_behind: Option<Body>,
    /// What the flock's steer was multiplied by, before it was asked for.
    pub(super) flock_share: f32,
}

/// What one behaviour desires of an agent.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Desired {
    /// Its [name](super::Behaviour::name).
    pub behaviour: &'static str,
    /// `None` if it leaves the agent to the others.
    pub velocity: Option<Vec2>,
    /// Where its [target](super::Context::target) is, if it needs one.
    pub target: Option<Vec2>,
    /// Its [aim](super::Behaviour::aim).
    pub aim: Option<Vec2>,
    /// Its [reason](super::Behaviour::reason).
    pub reason: Option<&'static str>,
}

/// One part of a change of velocity.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Steer {
    /// Where it comes from.
    pub source: Source,
    /// What it would have asked for with no limit on its force.
    pub unlimited: Vec2,
    /// What it asked for, with its weight.
    pub asked: Vec2,
    /// How much of that it got.
    pub got: Vec2,
}

/// Where a [`Steer`] comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Source {
    /// The part of the blend that has this name, such as `seek`, `avoid` or `orca`.
    Behaviour(&'static str),
    /// The three rules of a flock together.
    Flocking,
    /// Its rule of keeping apart.
    Separation,
    /// Its rule of matching headings.
    Alignment,
    /// Its rule of drawing together.
    Cohesion,
    /// Banking at the least speed, and smoothing.
    Turning,
    /// Under ORCA, personal space and the least speed.
    Limits,
    /// The cut to the top speed, or the lift to the least.
    SpeedLimit,
    /// An obstacle or a wall that it runs into.
    Collision,
    /// The edges of the space, or the fence in their place.
    Edges,
}

/// What ORCA did for one agent. All of it is in the plane of velocities.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct OrcaChoice {
    /// The half-planes that it never breaks, such as those of walls.
    pub firm: Vec<HalfPlane>,
    /// Those of other agents, which it may have to break in a crush.
    pub soft: Vec<HalfPlane>,
    /// What the blend asked for.
    pub preferred: Vec2,
    /// The same after any sidestep.
    pub aim: Vec2,
    /// The velocity that it took.
    pub chosen: Vec2,
    /// How far that is outside the worst half-plane.
    pub violation: f32,
}

impl Explanation {
    pub(super) fn new(id: AgentId, agent: Agent) -> Self {
        let (desires, steers, neighbourhood, in_front, orca, queued_behind) = Default::default();
        Self {
            id,
            before: agent,
            after: agent,
            desires,
            steers,
            neighbourhood,
            in_front,
            orca,
            has_settled: false,
            queued_behind,
            flock_share: 1.0,
        }
    }

    /// Notes a steer that gets all that it asks for.
    pub(super) fn add(&mut self, source: Source, steer: Vec2) {
        self.steers.push(Steer { source, unlimited: steer, asked: steer, got: steer });
    }
}
