use glam::Vec2;

use super::arrive::arrive_in_time;
use super::target::Offset;
use crate::ai::error::{check_non_negative, check_range, check_vector};
use crate::ai::vector::unit;
use crate::world::{Solid, World};
use crate::{Agent, Edges, Motor};

/// The search begins at this share of the range, and doubles.
const FIRST_REACH: f32 = 1.0 / 8.0;
/// The share of a cover's width that spots are in. At its very edge, half of a body would show.
const SHADED: f32 = 0.7;

/// Hide: go to the nearest spot that has an obstacle or a wall between it and the threat.
///
/// ```
/// use steerlab::behaviours::Hide;
/// use steerlab::world::{Solid, World};
/// use steerlab::{Agent, Edges, Motor, Space, Vec2};
///
/// let space = Space::centred(Vec2::splat(1000.0), Edges::Bounce)?;
/// let world = World::new(space, [Solid::obstacle(Vec2::new(100.0, 0.0), 30.0)])?;
/// let hide = Hide { radius: 5.0, distance: 15.0, side: 0.0, range: 500.0, deceleration: 700.0 };
/// let (motor, dt, hunter) = (Motor::new(200.0, 900.0), 1.0 / 60.0, Vec2::ZERO);
///
/// let mut hare = Agent::new(0, Vec2::new(20.0, 0.0), Vec2::ZERO);
/// for _ in 0..240 {
///     let cover = hide.cover(&hare, hunter, &world).expect("the obstacle is in range");
///     hare.advance(hide.steer(&hare, &cover, &motor, dt), &motor, dt)?;
///     assert!(!world.touches(hare.position, 5.0));
/// }
/// assert!(hare.position.distance(Vec2::new(150.0, 0.0)) < 0.1);
/// # Ok::<(), steerlab::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Hide {
    /// Of the agent's body.
    pub radius: f32,
    /// The gap that it leaves between its body and the cover.
    pub distance: f32,
    /// Where it stands across the cover's shadow, from −1 to 1. It spreads a crowd.
    pub side: f32,
    /// It goes no further than this to hide.
    pub range: f32,
    /// What it plans to brake with. Keep it a little under the motor's `max_force`.
    pub deceleration: f32,
}

/// A place to hide.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cover {
    /// Where to stand.
    pub spot: Vec2,
    /// What hides it.
    pub solid: Solid,
}

impl Hide {
    /// For a body of `radius`, with its distance and range in proportion.
    pub fn new(radius: f32, motor: &Motor) -> Self {
        let (distance, range) = (radius * 2.0, radius * 200.0);
        Self { radius, distance, side: 0.0, range, deceleration: motor.deceleration() }
    }

    /// The nearest cover from `threat`. With `None` there is none in range, or a number is bad, and
    /// the agent had better [evade](super::Evade).
    pub fn cover(&self, agent: &Agent, threat: Vec2, world: &World) -> Option<Cover> {
        check_non_negative("radius", self.radius).ok()?;
        check_non_negative("distance", self.distance).ok()?;
        check_non_negative("range", self.range).ok()?;
        check_range("side", self.side, -1.0, 1.0).ok()?;
        agent.check().and(check_vector("threat", threat)).ok()?;

        let (space, clearance) = (world.space(), self.radius + self.distance);
        let has_room = |spot: Vec2| {
            (space.edges() != Edges::Bounce || space.area().contains(spot))
                && world.within(spot, self.radius * 0.99).next().is_none()
                && !world.is_in_polygon(spot)
        };
        let nearest_within = |reach: f32| {
            let mut nearest = (reach, None);
            for &solid in world.within(agent.position, reach + clearance) {
                let spot = self.spot_behind(&solid, threat);
                let distance = spot.distance(agent.position);
                if distance < nearest.0 && hides(&solid, spot, threat) && has_room(spot) {
                    nearest = (distance, Some(Cover { spot, solid }));
                }
            }
            nearest.1
        };
        let shares = std::iter::successors(Some(FIRST_REACH), |share| Some(share * 2.0));
        shares
            .take_while(|&share| share <= 1.0)
            .find_map(|share| nearest_within(self.range * share))
    }

    /// The steer that brings `agent` to rest on the spot, going round the cover if that is in the
    /// way. For other solids, add [`Avoid`](super::Avoid).
    pub fn steer(&self, agent: &Agent, cover: &Cover, motor: &Motor, dt: f32) -> Vec2 {
        arrive_in_time(agent, Offset(self.way_to(agent, cover)), self.deceleration, motor, dt)
    }

    /// The way to set out, at the length of the straight line to the spot.
    pub(crate) fn way_to(&self, agent: &Agent, cover: &Cover) -> Vec2 {
        let (to_spot, solid) = (cover.spot - agent.position, &cover.solid);
        let (way, distance) = (unit(to_spot), to_spot.length());
        let clearance = self.radius + (self.distance * 0.7).min(self.radius + solid.radius);
        let is_blocked = solid.cast(agent.position, way, clearance).is_some_and(|it| it < distance);
        let detour = || {
            let [left, right] = [1.0, -1.0].map(|it| solid.tangent(agent.position, clearance, it));
            // Past the end that makes the shorter way. The turn to it may be the larger.
            let ends = [solid.from, solid.to].map(|end| end - agent.position);
            let [from_side, to_side] = ends.map(|end| way.perp_dot(end));
            if from_side * to_side < 0.0 {
                let [by_from, by_to] = ends.map(|end| end.length() + end.distance(to_spot));
                return if (by_from < by_to) == (from_side > 0.0) { left } else { right };
            }
            // With a preference for the way that it is going, so that it does not dither.
            let preferred = way + agent.heading * 0.2;
            if left.dot(preferred) >= right.dot(preferred) { left } else { right }
        };
        if is_blocked { detour() * distance } else { to_spot }
    }

    fn spot_behind(&self, solid: &Solid, threat: Vec2) -> Vec2 {
        let (middle, half) = ((solid.from + solid.to) * 0.5, (solid.to - solid.from) * 0.5);
        let (clearance, side) = (solid.radius + self.radius + self.distance, self.side * SHADED);
        let away = unit(middle - threat);
        if half == Vec2::ZERO {
            let aside = side * solid.radius;
            let behind = (clearance * clearance - aside * aside).sqrt();
            return middle + away * behind + away.perp() * aside;
        }
        let across = unit(half.perp());
        middle + half * side + across * clearance.copysign(across.dot(away))
    }
}

fn hides(solid: &Solid, spot: Vec2, threat: Vec2) -> bool {
    let to_threat = threat - spot;
    solid.cast(spot, unit(to_threat), 0.0).is_some_and(|it| it < to_threat.length())
}
