//! Flocking for one agent, in the plainest code: it looks at every other. A `Flock` gets the same
//! bits faster, and its tests compare it with this.

use glam::Vec2;

use crate::ai::error::{Error, check_non_negative, check_range, check_signed, check_vector};
use crate::ai::vector::{SAME_POINT, unit};
use crate::{Agent, Motor, Space, blend_gain};

/// How long a steady blend takes to reach the mean of what the rules want.
const RESPONSE_SECONDS: f32 = 0.05;

/// The least squared distance that separation divides by, so that its sum stays finite.
pub(crate) const MIN_DISTANCE_SQUARED: f32 = 1e-20;

/// Flocking: three rules about an agent's neighbours, each with a weight.
///
/// - *Separation* steers away from those too close, the closest counting most.
/// - *Alignment* steers the way that the neighbours are going.
/// - *Cohesion* steers toward where they are.
///
/// For one rule alone, set the other weights to 0. For more than a few hundred agents, use a
/// [`Flock`](crate::Flock), or pass only those that a
/// [`NeighbourGrid`](crate::neighbours::NeighbourGrid) finds.
///
/// ```
/// use steerlab::behaviours::FlockRules;
/// use steerlab::{Agent, Motor, Vec2};
///
/// let birds = [
///     Agent::new(0, Vec2::ZERO, Vec2::ZERO),
///     Agent::new(1, Vec2::new(40.0, 0.0), Vec2::new(0.0, 100.0)),
/// ];
/// let steer = FlockRules::default().steer(&birds[0], &birds, &Motor::default(), 0.1);
/// // Cohesion draws it right, and alignment up.
/// assert!(steer.abs_diff_eq(Vec2::new(30.0, 30.0), 1e-4));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct FlockRules {
    /// Alignment and cohesion use the agents nearer than this. It may be infinite.
    #[cfg_attr(feature = "serde", serde(with = "crate::ai::serialize::unbounded"))]
    pub radius: f32,
    /// Separation uses the agents nearer than this.
    pub separation_radius: f32,
    /// Agents nearer than this share a point, and each separates in its [fallback
    /// direction](Agent::fallback_direction). At 0, agents on one point do not separate.
    pub same_point: f32,
    /// The width of its field of view, in degrees, about its heading. No rule considers an agent that
    /// is outside it. At 360 it sees all round.
    pub view_angle: f32,
    /// The weight of separation.
    pub separation: f32,
    /// The weight of alignment.
    pub alignment: f32,
    /// The weight of cohesion.
    pub cohesion: f32,
}

/// What an agent's neighbours add up to. Only the directions are used.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct NeighbourSums {
    /// For separation: the directions away from those too close, each divided by its distance.
    pub away: Vec2,
    /// For alignment: the neighbours' velocities.
    pub velocities: Vec2,
    /// For cohesion: the offsets to the neighbours.
    pub offsets: Vec2,
}

/// The steer of each rule, times its weight.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct FlockSteers {
    /// Away from those too close.
    pub separation: Vec2,
    /// The way that the neighbours are going.
    pub alignment: Vec2,
    /// Toward the neighbours.
    pub cohesion: Vec2,
}

impl FlockRules {
    /// A brisk, open flock of bodies of `radius`.
    pub const fn new(radius: f32) -> Self {
        Self {
            radius: radius * 11.5,
            separation_radius: radius * 8.0,
            same_point: radius / 1000.0,
            view_angle: 360.0,
            separation: 1.5,
            alignment: 3.0,
            cohesion: 1.0,
        }
    }

    /// Rules that steer nobody. A [`Flock`](crate::Flock) that has them still keeps its agents
    /// sorted into cells, which speeds up searches of about `radius`.
    pub const fn sorting_only(radius: f32) -> Self {
        Self {
            radius: 0.0,
            separation_radius: radius,
            same_point: 0.0,
            view_angle: 360.0,
            separation: 0.0,
            alignment: 0.0,
            cohesion: 0.0,
        }
    }

    /// The steady blend of the three rules, in a world that does not wrap. Any of `others` that has the id
    /// of `agent` is skipped, so they may include it.
    pub fn steer<'a>(
        &self,
        agent: &Agent,
        others: impl IntoIterator<Item = &'a Agent>,
        motor: &Motor,
        dt: f32,
    ) -> Vec2 {
        let (rules, motor) = self.steadied(motor, dt);
        rules.steers(agent, &self.sums(agent, others, &Space::PLANE), &motor, dt).total()
    }

    /// Rules and a motor whose steers are as strong as these, but do not overshoot. See [`blend_gain`].
    pub(crate) fn steadied(&self, motor: &Motor, dt: f32) -> (Self, Motor) {
        let weights = [self.separation, self.alignment, self.cohesion];
        let gain = blend_gain(weights.map(f32::abs).iter().sum(), RESPONSE_SECONDS.max(dt), dt);
        let [separation, alignment, cohesion] = weights.map(|weight| weight * gain);
        let motor = Motor { max_force: motor.max_force / gain, ..*motor };
        (Self { separation, alignment, cohesion, ..*self }, motor)
    }

    /// The first half of [`Self::steer`], in any space: it adds up the neighbours among `others`. A
    /// sum that a bad number has spoilt is zero.
    pub fn sums<'a>(
        &self,
        agent: &Agent,
        others: impl IntoIterator<Item = &'a Agent>,
        space: &Space,
    ) -> NeighbourSums {
        let (mut away, mut velocities, mut offsets) = (Vec2::ZERO, Vec2::ZERO, Vec2::ZERO);
        let (mut shares_point, view) = (false, self.view_cosine());

        for other in others.into_iter().filter(|other| other.id != agent.id) {
            let offset = space.offset(agent.position, other.position);
            let squared = offset.length_squared();
            shares_point |= squared < self.same_point * self.same_point;
            if view.is_some_and(|cosine| !is_in_view(agent.heading, offset, cosine)) {
                continue;
            }
            if squared < self.separation_radius * self.separation_radius {
                away -= offset * (1.0 / squared.max(MIN_DISTANCE_SQUARED));
            }
            if squared < self.radius * self.radius {
                velocities += other.velocity;
                offsets += offset;
            }
        }
        if shares_point {
            away = agent.fallback_direction();
        }
        let [away, velocities, offsets] =
            [away, velocities, offsets].map(|sum| if sum.is_finite() { sum } else { Vec2::ZERO });
        NeighbourSums { away, velocities, offsets }
    }

    /// The second half: each rule steers for full speed along its sum, or not at all if that is
    /// zero. The weights are used as they are, so their sum may overshoot.
    pub fn steers(
        &self,
        agent: &Agent,
        sums: &NeighbourSums,
        motor: &Motor,
        dt: f32,
    ) -> FlockSteers {
        let is_valid = self.check().is_ok();
        let rule = |sum: Vec2, weight: f32| {
            let steer = match unit(sum) {
                Vec2::ZERO => Vec2::ZERO,
                direction => motor.steer_along(agent.velocity, direction, dt),
            };
            if is_valid { steer * weight } else { Vec2::ZERO }
        };
        FlockSteers {
            separation: rule(sums.away, self.separation),
            alignment: rule(sums.velocities, self.alignment),
            cohesion: rule(sums.offsets, self.cohesion),
        }
    }

    /// Whether another agent, at `offset` from this one, is in its field of view.
    pub fn sees(&self, agent: &Agent, offset: Vec2) -> bool {
        self.view_cosine().is_none_or(|cosine| is_in_view(agent.heading, offset, cosine))
    }

    /// The cosine of half of the view, squared but with its sign. `None` for the full circle.
    pub(crate) fn view_cosine(&self) -> Option<f32> {
        (self.view_angle < 360.0).then(|| {
            let cosine = libm::cosf((self.view_angle * 0.5).to_radians());
            cosine * cosine.abs()
        })
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        check_range("view_angle", self.view_angle, 0.0, 360.0)?;
        check_range("radius", self.radius, 0.0, f32::INFINITY)?;
        check_non_negative("separation_radius", self.separation_radius)?;
        check_non_negative("same_point", self.same_point)?;
        check_signed("separation", self.separation)?;
        check_signed("alignment", self.alignment)?;
        check_signed("cohesion", self.cohesion)
    }
}

/// Both sides are squared, keeping their signs, which saves a square root.
fn is_in_view(heading: Vec2, offset: Vec2, cosine: f32) -> bool {
    let ahead = heading.dot(offset);
    ahead * ahead.abs() >= offset.length_squared() * cosine
}

impl FlockSteers {
    /// Their sum.
    pub fn total(&self) -> Vec2 {
        let total = self.separation + self.alignment + self.cohesion;
        if check_vector("steer", total).is_ok() { total } else { Vec2::ZERO }
    }
}

/// Radii of 50 and 25 and a view all round, with separation at 1.5 times the weight of the other two.
impl Default for FlockRules {
    fn default() -> Self {
        Self {
            radius: 50.0,
            separation_radius: 25.0,
            same_point: SAME_POINT,
            view_angle: 360.0,
            separation: 1.5,
            alignment: 1.0,
            cohesion: 1.0,
        }
    }
}
