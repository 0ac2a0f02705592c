mod lanes;

use glam::Vec2;

pub(crate) use lanes::Intents;

use super::bank;
use super::seek::seek;
use super::target::Target;
use crate::ai::error::{Error, check_non_negative, check_range, check_vector};
use crate::ai::vector::unit;
use crate::world::{Casts, Solid, World};
use crate::{Agent, Motor};

/// The search for a gap on one side passes at most this many solids.
const MAX_PASSED: usize = 6;
/// How much an agent prefers the way that it is going, against the way that it wants to go. This
/// keeps it to the side that it has chosen, with no memory.
const COMMITMENT: f32 = 0.8;
/// An agent that is turned right round from the way that it wants looks this many times further,
/// so that it comes out of a pocket before it tries again.
const DETOUR_LOOK: f32 = 6.0;
/// Round obstacles make only small pockets, so for them that look ends at this many clearances.
const POCKET_DEPTH: f32 = 40.0;
/// The share of the margin that is kept even in an emergency stop.
const LAST_MARGIN: f32 = 0.25;

/// The room that an agent needs to turn, in stopping distances.
const LOOK_STOPS: f32 = 1.5;
/// With no force it could never stop, and looks only as far as it goes in this time.
const MAX_STOPPING_SECONDS: f32 = 60.0;

/// What an agent would do if nothing were in its way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Intent {
    /// The steer of its other behaviours.
    pub steer: Vec2,
    /// The velocity that they want.
    pub velocity: Vec2,
    /// How far it means to go, since nothing beyond its goal is in the way. It may be infinite.
    pub distance: f32,
}

impl Intent {
    /// That of [`seek`].
    pub fn seeking(agent: &Agent, target: impl Target, motor: &Motor, dt: f32) -> Self {
        let offset = target.offset_from(agent.position);
        let steer = seek(agent, target, motor, dt);
        Self { steer, velocity: unit(offset) * motor.max_speed, distance: offset.length() }
    }

    /// To carry on as it is.
    pub fn coasting(agent: &Agent) -> Self {
        Self { steer: Vec2::ZERO, velocity: agent.velocity, distance: f32::INFINITY }
    }

    #[inline]
    fn check(&self) -> Result<(), Error> {
        check_vector("steer", self.steer).and(check_vector("velocity", self.velocity))?;
        check_range("distance", self.distance, 0.0, f32::INFINITY)
    }
}

/// Obstacle and wall avoidance: take the clear heading that is nearest to the desired one, and never
/// go faster than the brakes can stop from.
///
/// A force that only pushes away from obstacles can cancel the one toward the goal, and the agent
/// stalls. So this is told the agent's [`Intent`], and its steer takes the place of the intended
/// one. It sees only what is near, so it is no way through a maze.
///
/// ```
/// use steerlab::behaviours::{Avoid, Intent};
/// use steerlab::world::{Solid, World};
/// use steerlab::{Agent, Edges, Motor, Space, Vec2};
///
/// let space = Space::centred(Vec2::splat(1000.0), Edges::Open)?;
/// let world = World::new(space, [Solid::obstacle(Vec2::ZERO, 60.0)])?;
/// let avoid = Avoid::new(6.0);
/// let (motor, dt, goal) = (Motor::new(200.0, 900.0), 1.0 / 60.0, Vec2::new(300.0, 0.0));
///
/// let mut agent = Agent::new(0, -goal, Vec2::X * 200.0);
/// for _ in 0..190 {
///     let intent = Intent::seeking(&agent, goal, &motor, dt);
///     agent.advance(avoid.steer(&agent, &intent, &world, &motor, dt), &motor, dt)?;
///     assert!(!world.touches(agent.position, avoid.radius));
/// }
/// assert!(agent.position.distance(goal) < 30.0);
/// # Ok::<(), steerlab::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Avoid {
    /// Of the agent's body.
    pub radius: f32,
    /// The gap that it means to leave as it passes.
    pub margin: f32,
    /// It looks as far as it goes in this time, beyond the room that it needs to turn.
    pub seconds: f32,
}

impl Avoid {
    /// For a body of `radius`, with a margin in proportion.
    pub const fn new(radius: f32) -> Self {
        Self { radius, margin: radius * 0.4, seconds: 0.25 }
    }

    /// The whole steer of `agent`: the intended one, unless that has to be corrected.
    #[inline]
    pub fn steer(
        &self,
        agent: &Agent,
        intent: &Intent,
        world: &World,
        motor: &Motor,
        dt: f32,
    ) -> Vec2 {
        match self.check(agent, intent, motor, dt) {
            Ok(()) => self.correction(agent, intent, world, motor, dt).unwrap_or(intent.steer),
            Err(_) => Vec2::ZERO,
        }
    }

    /// The steer to use in place of the intended one. `None` if that is safe, or a number is bad.
    #[inline]
    pub fn correction(
        &self,
        agent: &Agent,
        intent: &Intent,
        world: &World,
        motor: &Motor,
        dt: f32,
    ) -> Option<Vec2> {
        self.check(agent, intent, motor, dt).ok()?;
        self.correct(agent, intent, world, motor, dt)
    }

    /// [`Self::correction`] for good numbers.
    #[inline]
    fn correct(
        &self,
        agent: &Agent,
        intent: &Intent,
        world: &impl Casts,
        motor: &Motor,
        dt: f32,
    ) -> Option<Vec2> {
        let detour = self.detour_steer(agent, intent, world, motor, dt);
        self.make_safe(agent, detour.unwrap_or(intent.steer), world, motor, dt).or(detour)
    }

    /// The steer toward [`Self::detour`], for good numbers.
    #[inline]
    fn detour_steer(
        &self,
        agent: &Agent,
        intent: &Intent,
        world: &impl Casts,
        motor: &Motor,
        dt: f32,
    ) -> Option<Vec2> {
        let desired = self.way_round(agent, intent, world, motor, dt)?;
        let steer = motor.steer(agent.velocity, desired, dt);
        // Nothing would give a coasting agent back the speed that it lost in a turn.
        let is_coasting = intent.steer == Vec2::ZERO;
        let least_speed = || desired.length().min(agent.velocity.length());
        Some(if is_coasting { bank(agent, steer, least_speed()) } else { steer })
    }

    /// How far ahead an agent looks at this speed.
    #[inline]
    pub fn look_ahead(&self, speed: f32, motor: &Motor) -> f32 {
        let clearance = self.radius + self.margin;
        LOOK_STOPS * stopping_distance(speed, motor) + speed * self.seconds + clearance
    }

    /// The velocity to want in place of the intended one, if a solid is in the way of that.
    #[inline]
    pub fn detour(
        &self,
        agent: &Agent,
        intent: &Intent,
        world: &World,
        motor: &Motor,
        dt: f32,
    ) -> Option<Vec2> {
        self.check(agent, intent, motor, dt).ok()?;
        self.way_round(agent, intent, world, motor, dt)
    }

    /// [`Self::detour`] for good numbers.
    #[inline]
    fn way_round(
        &self,
        agent: &Agent,
        intent: &Intent,
        world: &impl Casts,
        motor: &Motor,
        dt: f32,
    ) -> Option<Vec2> {
        let (at, clearance) = (agent.position, self.radius + self.margin);
        if let Some(solid) = world.first_within(at, self.radius) {
            return Some(self.way_out(agent, solid, world.world()) * motor.max_speed);
        }
        let (desired, speed) =
            (unit(intent.velocity), intent.velocity.length().min(motor.max_speed));
        if desired == Vec2::ZERO {
            return None;
        }
        let turned_away = (1.0 - desired.dot(agent.heading)) * 0.5;
        let usual = self.look_ahead(speed, motor);
        let for_walls = (usual * (1.0 + DETOUR_LOOK * turned_away)).min(intent.distance);
        let for_obstacles = usual.max(POCKET_DEPTH * clearance * turned_away).min(for_walls);
        let look = |has_walls: bool| if has_walls { for_walls } else { for_obstacles };
        let (distance, solid) =
            world.first_in_way(at, desired, look(world.world().has_walls()), clearance)?;
        let look = look(solid.is_wall());
        if distance >= look {
            return None;
        }

        let goal = at + desired * intent.distance;
        if goal.is_finite()
            && let Some(to_end) = self.last_stretch(at, goal, solid)
        {
            let (way, length) = (unit(to_end), to_end.length());
            let hit = world.world().first_in_way(at, way, length, self.last_gap());
            let free = hit.map_or(length, |(free, _)| free);
            let safe_speed = super::arrive::stopping_speed(free, motor.max_force * 0.8, dt);
            return Some(way * safe_speed.min(speed));
        }

        let cost = |turn: f32, way: Vec2| turn + COMMITMENT * way.distance(agent.heading);
        // Turns to one side, past one solid after another, until the way is clear.
        let search = |side: f32, mut way: Vec2| {
            let (mut turn, mut longest) = (way.distance(desired), (distance, desired));
            for _ in 0..MAX_PASSED {
                let Some((free, solid)) = world.first_in_way(at, way, look, clearance) else {
                    return (cost(turn, way), way);
                };
                longest = if free > longest.0 { (free, way) } else { longest };
                let next = solid.tangent(at, clearance, side);
                (way, turn) = (next, turn + way.distance(next));
            }
            let (free, way) = longest;
            (cost(BLOCKED, way) - free / look, way)
        };
        // Between equal sides, the id decides.
        let sides = if agent.id.is_multiple_of(2) { [1.0, -1.0] } else { [-1.0, 1.0] };
        let ways = sides.map(|side| solid.tangent(at, clearance, side));
        // Turning further only adds to a cost, so the dearer side seldom needs a search.
        let least = ways.map(|way| cost(way.distance(desired), way));
        let first = usize::from(least[1] < least[0]);
        let mut best = search(sides[first], ways[first]);
        if best.0 > least[1 - first] {
            let other = search(sides[1 - first], ways[1 - first]);
            best = if other.0 < best.0 { other } else { best };
        }
        Some(best.1 * speed)
    }

    /// How near to a solid its centre comes in an emergency stop.
    #[inline]
    fn last_clearance(&self) -> f32 {
        self.radius + self.margin * LAST_MARGIN
    }

    /// How near to a solid its centre comes, for a goal that is there.
    fn last_gap(&self) -> f32 {
        self.radius + self.margin * LAST_MARGIN * 2.0
    }

    /// A goal in `solid`, or within the margin of it, has no way to it that keeps the margin. This is
    /// the straight line to take instead. `None` for any other goal, or one that is still round the back.
    fn last_stretch(&self, at: Vec2, goal: Vec2, solid: &Solid) -> Option<Vec2> {
        let gap = Some(solid.gap(goal)).filter(|&it| it < self.radius + self.margin)?;
        if gap <= 0.0 {
            return Some(goal - at);
        }
        // Just outside the last gap, so that the solid does not hide it from one that is beside it.
        let line = goal + solid.outward(goal) * (self.last_gap() * 1.001 - gap).max(0.0) - at;
        let hit = solid.cast(at, unit(line), self.last_gap());
        hit.is_none_or(|free| free >= line.length()).then_some(line)
    }

    /// For an agent that touches `solid`. Inside several, it keeps to one way until it is out.
    fn way_out(&self, agent: &Agent, solid: &Solid, world: &World) -> Vec2 {
        let touched = || world.within(agent.position, self.radius);
        let is_deep = touched().count() > 1 && touched().any(|it| it.gap(agent.position) < 0.0);
        let outward: Vec2 = touched().map(|it| it.outward(agent.position)).sum();
        let fallback = solid.outward(agent.position).normalize_or(agent.heading);
        if is_deep { agent.heading } else { outward.normalize_or(fallback) }
    }

    /// A steer to use in place of `steer`, if after that one the agent could not stop in time.
    /// Braking keeps a stop possible, so an agent that starts with room to stop never touches.
    #[inline]
    fn make_safe(
        &self,
        agent: &Agent,
        steer: Vec2,
        world: &impl Casts,
        motor: &Motor,
        dt: f32,
    ) -> Option<Vec2> {
        let body = self.last_clearance();
        let threat = |steer: Vec2| {
            let velocity = agent.advanced(steer, motor, dt).velocity;
            let (way, speed) = (unit(velocity), velocity.length());
            let needed = speed * dt + stopping_distance(speed, motor);
            let (distance, solid) = world.first_in_way(agent.position, way, needed, body)?;
            Some((agent.position + way * distance, solid))
        };
        let (contact, solid) = threat(steer)?;
        if solid.gap(agent.position) < 0.0 {
            return None;
        }
        let (normal, velocity) = (solid.outward(contact), agent.velocity + steer);
        let sliding = velocity - normal * velocity.dot(normal) * 1.05;
        let [swerve, brake] = [sliding, Vec2::ZERO].map(|it| motor.steer(agent.velocity, it, dt));
        // If it is too late to stop, pushing straight off the surface gives the best chance.
        let safe = [swerve, brake].into_iter().find(|&steer| threat(steer).is_none());
        Some(safe.unwrap_or(swerve))
    }

    #[inline]
    fn check(&self, agent: &Agent, intent: &Intent, motor: &Motor, dt: f32) -> Result<(), Error> {
        check_non_negative("radius", self.radius)?;
        check_non_negative("margin", self.margin)?;
        check_non_negative("seconds", self.seconds)?;
        agent.check().and(intent.check()).and(motor.check(dt))
    }
}

/// The cost of a side that has no gap. It is more than any turn.
const BLOCKED: f32 = 100.0;

#[inline]
fn stopping_distance(speed: f32, motor: &Motor) -> f32 {
    speed * (speed / (2.0 * motor.max_force)).min(MAX_STOPPING_SECONDS)
}
