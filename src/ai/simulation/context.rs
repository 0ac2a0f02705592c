//! What a behaviour is given in a step.

use glam::Vec2;
use rand::rngs::Xoshiro256PlusPlus;

use super::columns::{Column, IdList};
use crate::ai::navigation::{Journey, Navigation};
use crate::behaviours::Mover;
use crate::flow::FieldCache;
use crate::neighbours::Neighbours;
use crate::route::Level;
use crate::world::{Screen, World};
use crate::{Agent, Motor, SimdLevel, Space, random};

/// In 2³²nds. Multiples of an irrational number are spread evenly, for any count.
pub(super) const RANK_STEP: u32 = 0xC13F_A9A9;
/// An agent of no size counts as having the radius that it goes in this time.
const POINT_SECONDS: f32 = 1.0 / 30.0;
const MIN_RADIUS: f32 = 1e-4;
/// A point keeps this share of its [`Scale`]'s radius from solids, since it cannot slide along them.
pub(super) const LEAST_BODY: f32 = 0.1;

/// The size and speed of an agent, which every automatic setting follows.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Scale {
    /// It is above 0, even for an agent that is a point.
    pub radius: f32,
    /// Its limits.
    pub motor: Motor,
}

impl Scale {
    pub(super) fn new(radius: f32, motor: Motor) -> Self {
        let radius = if radius > 0.0 { radius } else { motor.max_speed * POINT_SECONDS };
        Self { radius: radius.max(MIN_RADIUS), motor }
    }
}

/// What an agent has in place of its kind's.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct OwnLimits {
    pub radius: Option<f32>,
    pub max_speed: Option<f32>,
}

/// Where a team's spots are among those of all the teams that arrive at one target.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Ring {
    /// Where its own begin.
    pub inner: f32,
    /// Where those of the last team end.
    pub outermost: f32,
}

/// All that a [`Behaviour`](super::Behaviour) can know beside its agent.
///
/// A *team* is the agents of a kind that share one [`Blend`](super::Blend), and so share its state.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Context<'a> {
    /// The obstacles, walls and polygons.
    pub world: &'a World,
    /// Finds routes through those.
    pub level: &'a Level,
    /// The world's space.
    pub space: Space,
    /// The seconds in this step.
    pub dt: f32,
    /// How many steps came before it.
    pub step: u64,
    /// Of this kind's random numbers.
    pub seed: u64,
    /// Of the agent's body.
    pub radius: f32,
    /// The agent's limits.
    pub motor: Motor,
    /// What automatic settings follow.
    pub scale: Scale,
    /// The kind's, or 0 for an agent that has a speed of its own.
    pub speed_spread: f32,
    /// The kind's.
    pub cruise_speed: f32,
    /// The kind's, in radians a second.
    pub turn_rate: Option<f32>,
    /// Whether this is the blend's only behaviour, beside those that correct the others.
    pub is_alone: bool,
    /// The share of its desired change of velocity that a steer of weight 1 makes in a step.
    pub gain: f32,
    /// The target of the kind. It is at rest in the middle of the space if there is none.
    pub shared_target: Mover,
    /// By index, the agents' own targets. It may be short.
    pub own_targets: &'a [Option<Vec2>],
    /// By index, the nearest of the behaviour's other kind. It is empty if there is none.
    pub(super) others: &'a [Mover],
    /// `None` between steps.
    pub(super) neighbours: Option<&'a Neighbours<'a>>,
    /// The team's indexes by ordinal, and the kind's ordinals by index.
    pub(super) members: &'a IdList,
    pub(super) ordinals: &'a Column<Option<u32>>,
    /// Each changes whenever its subject does.
    pub(super) members_revision: u64,
    pub(super) targets_revision: u64,
    pub(super) fields: &'a FieldCache,
    pub(super) navigation: &'a Navigation,
    /// By index.
    pub(super) numbers: &'a IdList,
    pub(super) own_limits: &'a Column<OwnLimits>,
    pub(super) ring: Ring,
    /// Whether there are obstacles or walls, and they stop agents or are avoided.
    pub(super) considers_solids: bool,
    pub(super) has_solid_walls: bool,
    pub(super) has_orca: bool,
    pub(super) simd: SimdLevel,
}

impl<'a> Context<'a> {
    /// What the agent steers by: the nearest of the behaviour's other kind if it names one, or else
    /// the agent's own target, or else its kind's.
    #[inline]
    pub fn target(&self, agent: &Agent) -> Mover {
        self.other(agent).unwrap_or_else(|| self.given_target(agent))
    }

    /// The same as the agent sees it, which may be across the seam.
    #[inline]
    pub fn seen_target(&self, agent: &Agent) -> Mover {
        self.seen(agent, self.target(agent))
    }

    /// The shortest way from an agent to a point, which may cross the seam.
    #[inline]
    pub fn offset(&self, agent: &Agent, point: Vec2) -> Vec2 {
        self.space.offset(agent.position, point)
    }

    /// The agents of its kind that are nearer than `radius` to `centre`, as the step began, but for
    /// any that a solid wall hides from there. There are none between steps.
    pub fn neighbours(
        &self,
        centre: Vec2,
        radius: f32,
    ) -> impl Iterator<Item = &'a Agent> + use<'a> {
        let (screen, space) = (self.screen(centre, radius), self.space);
        let all = self.neighbours.into_iter().flat_map(move |it| it.within(centre, radius));
        all.filter(move |it| screen.is_empty() || !screen.hides(space.offset(centre, it.position)))
    }

    /// The solid walls within `reach`. A reach that takes in everybody goes through them.
    #[inline]
    pub(super) fn screen(&self, eye: Vec2, reach: f32) -> Screen {
        if self.has_solid_walls && reach.is_finite() {
            Screen::new(self.world, eye, reach)
        } else {
            Screen::default()
        }
    }

    /// The agent's top speed, under [`Kind::speed_spread`](super::Kind#structfield.speed_spread).
    #[inline]
    pub fn top_speed(&self, agent: &Agent) -> f32 {
        self.motor.max_speed * (1.0 - self.speed_spread * rank(agent))
    }

    /// The same, for an agent that is in no hurry.
    #[inline]
    pub fn cruising_speed(&self, agent: &Agent) -> f32 {
        self.top_speed(agent) * self.cruise_speed
    }

    /// Random numbers for one agent in this step. `purpose` keeps unrelated decisions apart, and
    /// those below 16 are the library's.
    #[inline]
    pub fn random(&self, agent: &Agent, purpose: u64) -> Xoshiro256PlusPlus {
        random::stream(self.seed, purpose, agent.id, self.step)
    }

    /// How many agents the team has.
    #[inline]
    pub fn team_len(&self) -> u32 {
        self.members.len()
    }

    /// The agent's number in its team, from 0. The first is the leader.
    #[inline]
    pub fn ordinal(&self, agent: &Agent) -> u32 {
        self.ordinals.get(agent.id).unwrap_or(agent.id)
    }

    /// The first of the team, if it is among `agents`.
    pub fn leader<'b>(&self, agents: &'b [Agent]) -> Option<&'b Agent> {
        use rayon::prelude::*;
        let index = self.members.iter().next()?;
        agents.par_iter().with_min_len(4096).find_any(|agent| agent.id == index)
    }

    #[inline]
    pub(super) fn journey(&self, agent: &Agent) -> Option<&'a Journey> {
        self.navigation.journey(self.numbers.get(agent.id))
    }

    /// The radius that routes are found for.
    #[inline]
    pub(super) fn body(&self) -> f32 {
        body(self.radius, self.motor.max_speed)
    }

    #[inline]
    pub(super) fn other(&self, agent: &Agent) -> Option<Mover> {
        self.others.get(agent.id as usize).copied()
    }

    /// Its own target or its kind's, whatever the other kind.
    #[inline]
    pub(super) fn given_target(&self, agent: &Agent) -> Mover {
        self.own_target(agent.id).map_or(self.shared_target, |it| Mover::new(it, Vec2::ZERO))
    }

    #[inline]
    pub(super) fn own_target(&self, index: u32) -> Option<Vec2> {
        *self.own_targets.get(index as usize)?
    }

    #[inline]
    pub(super) fn own_radius(&self, agent: &Agent) -> Option<f32> {
        self.own_limits.get(agent.id).radius
    }

    #[inline]
    pub(super) fn has_shared_target(&self, agent: &Agent) -> bool {
        self.other(agent).is_none() && self.own_target(agent.id).is_none()
    }

    #[inline]
    pub(super) fn offset_to_target(&self, agent: &Agent) -> Vec2 {
        self.offset(agent, self.target(agent).position)
    }

    #[inline]
    pub(super) fn seen(&self, agent: &Agent, mover: Mover) -> Mover {
        Mover { position: agent.position + self.offset(agent, mover.position), ..mover }
    }

    /// The share of the way that something goes in this step, if it goes `share` in 1/60 s.
    #[inline]
    pub(super) fn per_step(&self, share: f32) -> f32 {
        (share * (self.dt * 60.0)).min(1.0)
    }
}

/// A number from 0 to 1 that sets an agent apart from the others. It is 0 for index 0.
#[inline]
pub(super) fn rank(agent: &Agent) -> f32 {
    agent.id.wrapping_mul(RANK_STEP) as f32 / 4_294_967_296.0
}

/// See [`Context::body`].
#[inline]
pub(super) fn body(radius: f32, max_speed: f32) -> f32 {
    radius.max(Scale::new(radius, Motor::for_speed(max_speed)).radius * LEAST_BODY)
}
