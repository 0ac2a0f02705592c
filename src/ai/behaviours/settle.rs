use glam::Vec2;

use crate::Space;
use crate::ai::vector::unit;
use crate::neighbours::Body;
use crate::world::World;

/// One that touches a settled crowd far from its middle presses on for this long, so that the crowd
/// is round and not strung out along the way that it came.
const PATIENCE_SECONDS: f32 = 1.5;
/// Bodies touch, for this, within this many times their summed radii. ORCA keeps them 1.2 apart.
const TOUCHING: f32 = 1.4;
/// One that has settled stays so until it is this many times further from the others.
const SLACK: f32 = 1.5;
/// One that wants less than this share of its top speed has come as near as it means to.
const ARRIVED: f32 = 0.03;

/// It steps out of another's way at up to this share of its top speed.
const ASIDE: f32 = 0.6;

/// Settling: bodies that avoid each other and want one point would stir round it for ever. Here the
/// first to come takes the point, and each of the others stops when it touches one that has settled
/// nearer to it. That needs no pattern of places, so it works beside walls and for mixed sizes.
///
/// ```
/// use steerlab::behaviours::{Settle, Settling};
/// use steerlab::neighbours::Body;
/// use steerlab::world::World;
/// use steerlab::{Agent, Edges, Space, Vec2};
///
/// let world = World::new(Space::centred(Vec2::splat(100.0), Edges::Open)?, [])?;
/// let (settle, goal, dt) = (Settle::new(1.0, 5.0, 20), Vec2::ZERO, 1.0 / 60.0);
/// let first = Body::new(&Agent::new(0, goal, Vec2::ZERO), 1.0);
/// let settled = settle.step(&first, goal, Settling::default(), [], &world, dt).0;
///
/// let next = Body::new(&Agent::new(1, Vec2::X * 2.5, Vec2::X * -5.0), 1.0);
/// let (_, rests) = settle.step(&next, goal, Settling::default(), [(&first, settled)], &world, dt);
/// assert!(rests);
/// # Ok::<(), steerlab::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Settle {
    /// A body stops this far from the centre of a settled one, or where they touch if that is further.
    pub spacing: f32,
    /// The body's top speed.
    pub max_speed: f32,
    /// How many are known to share the goal. They settle at once within the disc that holds them.
    pub count: u32,
}

/// How far a body is with settling. Keep it from step to step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Settling {
    /// The point that it was bound for.
    pub goal: Vec2,
    /// For how many seconds it has touched those that have settled. It is infinite once it has too.
    #[cfg_attr(feature = "serde", serde(with = "crate::ai::serialize::unbounded"))]
    pub waited: f32,
}

impl Settling {
    /// Whether the body has taken the goal, or rests beside those that have.
    pub fn is_settled(&self) -> bool {
        self.waited == f32::INFINITY
    }
}

impl Settle {
    /// For `count` bodies of `radius`.
    pub const fn new(radius: f32, max_speed: f32, count: u32) -> Self {
        Self { spacing: radius * 3.0, max_speed, count }
    }

    /// How far to look for others, among bodies of which none has a radius above `largest`.
    pub fn reach(&self, largest: f32) -> f32 {
        self.spacing.max(2.0 * largest * TOUCHING) * SLACK
    }

    /// The next state of a body that prefers to go to `goal`, and whether it should want to rest
    /// instead. `others` are the nearest few, each with its state as the step began.
    pub fn step<'a>(
        &self,
        body: &Body,
        goal: Vec2,
        last: Settling,
        others: impl IntoIterator<Item = (&'a Body, Settling)>,
        world: &World,
        dt: f32,
    ) -> (Settling, bool) {
        let to = |point: Vec2| world.space().offset(body.position, point);
        let is_in_sight =
            |point| world.is_empty() || world.cast(body.position, to(point), 0.0).is_none();
        let is_for_goal = |it: &Settling| self.is_for(it, goal, world.space());
        let (last, distance) =
            (Some(last).filter(is_for_goal).unwrap_or_default(), to(goal).length());

        let slack = if last.is_settled() { SLACK } else { 1.0 };
        let is_behind_any = others.into_iter().any(|(other, theirs)| {
            let touching = self.spacing.max((body.radius + other.radius) * TOUCHING);
            theirs.is_settled()
                && is_for_goal(&theirs)
                && to(other.position).length() < touching * slack
                && world.space().offset(other.position, goal).length() < distance
                && is_in_sight(other.position)
        });
        let waited = if is_behind_any {
            let disc = self.spacing * 0.5 * (self.count as f32).sqrt();
            let patience = PATIENCE_SECONDS * (distance / disc - 1.0).clamp(0.0, 1.0);
            if last.waited + dt < patience { last.waited + dt } else { f32::INFINITY }
        } else if (distance < self.spacing && is_in_sight(goal))
            || body.preferred.length() < self.max_speed * ARRIVED
        {
            f32::INFINITY
        } else if last.is_settled() {
            0.0
        } else {
            (last.waited - dt).max(0.0)
        };
        let next = Settling { goal, waited };
        (next, is_behind_any && next.is_settled())
    }

    /// The velocity for a body that rests at `goal` to want: zero, or a step out of the way of one
    /// that is bound elsewhere, and would otherwise be shut in.
    pub fn make_way<'a>(
        &self,
        body: &Body,
        goal: Vec2,
        others: impl IntoIterator<Item = (&'a Body, Settling)>,
        space: &Space,
    ) -> Vec2 {
        let is_passing =
            |(_, it): &(&Body, Settling)| !it.is_settled() && !self.is_for(it, goal, space);
        let aside = |(other, _): (&Body, Settling)| {
            let (way, offset) =
                (unit(other.preferred), space.offset(other.position, body.position));
            let (across, width) = (way.perp_dot(offset), (body.radius + other.radius) * TOUCHING);
            let is_in_way = way.dot(offset) > 0.0 && across.abs() < width;
            is_in_way.then(|| {
                (way.perp() * across.signum() + way * 0.5) * (1.0 - across.abs() / width).sqrt()
            })
        };
        others.into_iter().filter(is_passing).filter_map(aside).sum::<Vec2>().clamp_length_max(1.0)
            * (self.max_speed * ASIDE)
    }

    fn is_for(&self, settling: &Settling, goal: Vec2, space: &Space) -> bool {
        space.offset(settling.goal, goal).length() <= self.spacing / 3.0
    }
}
