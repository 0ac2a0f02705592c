use glam::Vec2;

use crate::ai::error::check_non_negative;
use crate::ai::vector::unit;
use crate::neighbours::Body;
use crate::{Motor, Space};

/// Queueing: go no faster than leaves a gap in time to the one in front.
///
/// Braking whenever another is ahead makes a queue shake. Here the speed falls smoothly to zero with
/// the room that is left. Of two that are in each other's way, as at a door, only one waits.
///
/// ```
/// use steerlab::behaviours::Queue;
/// use steerlab::neighbours::Body;
/// use steerlab::{Agent, Edges, Space, Vec2};
///
/// let space = Space::centred(Vec2::splat(1000.0), Edges::Open)?;
/// let (queue, dt) = (Queue { gap: 3.0, seconds: 0.2, deceleration: 700.0 }, 1.0 / 60.0);
/// let waiting = Body::new(&Agent::new(0, Vec2::X * 100.0, Vec2::ZERO), 6.0);
/// let mut next = Body::new(&Agent::new(1, Vec2::ZERO, Vec2::X * 200.0), 6.0);
/// for _ in 0..180 {
///     next.position += queue.velocity(&next, [&waiting], &space) * dt;
/// }
/// assert!((next.position.x - 85.0).abs() < 0.01);
/// # Ok::<(), steerlab::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Queue {
    /// The room between two bodies that stand in line.
    pub gap: f32,
    /// The further room between two that move, as a time.
    pub seconds: f32,
    /// What it plans to brake with. Keep it a little under the motor's `max_force`.
    pub deceleration: f32,
}

impl Queue {
    /// For a body of `radius`, with a gap in proportion.
    pub fn new(radius: f32, motor: &Motor) -> Self {
        Self { gap: radius * 0.4, seconds: 0.15, deceleration: motor.deceleration() }
    }

    /// The velocity to want in place of the body's preferred one. It has the same direction.
    #[inline]
    pub fn velocity<'a>(
        &self,
        body: &Body,
        others: impl IntoIterator<Item = &'a Body>,
        space: &Space,
    ) -> Vec2 {
        if self.check(body).is_none() {
            return Vec2::ZERO;
        }
        self.in_front(body, others, space)
            .map_or(body.preferred, |(_, speed)| unit(body.preferred) * speed)
    }

    /// The one that holds `body` back most, if any does, and the speed that it leaves.
    #[inline]
    pub fn in_front<'a>(
        &self,
        body: &Body,
        others: impl IntoIterator<Item = &'a Body>,
        space: &Space,
    ) -> Option<(&'a Body, f32)> {
        self.check(body)?;
        let (way, mut slowest) = (unit(body.preferred), (None, body.preferred.length()));
        for other in others.into_iter().filter(|it| it.id != body.id) {
            let (offset, reach) =
                (space.offset(body.position, other.position), body.radius + other.radius);
            let (ahead, aside) = (offset.dot(way), offset.perp_dot(way));
            if ahead < 0.0 || aside.abs() >= reach || other.check().is_err() {
                continue;
            }
            // Both work this out alike, with opposite signs, so they agree on who is first.
            let lead = offset.dot(way + unit(other.preferred));
            let is_first = if lead.abs() > reach * 0.01 { lead > 0.0 } else { other.id < body.id };
            let apart = reach + self.gap;
            let room = (ahead - (apart * apart - aside * aside).sqrt()).max(0.0);
            let theirs = other.velocity.dot(way).max(0.0);
            let speed =
                (theirs * theirs + 2.0 * self.deceleration * room).sqrt().min(room / self.seconds);
            if is_first && speed < slowest.1 {
                slowest = (Some(other), speed);
            }
        }
        Some((slowest.0?, slowest.1))
    }

    /// How far past its own gap a body at this speed must look.
    #[inline]
    pub fn look_ahead(&self, speed: f32) -> f32 {
        speed * self.seconds.max((speed / (2.0 * self.deceleration)).min(60.0))
    }

    #[inline]
    fn check(&self, body: &Body) -> Option<()> {
        check_non_negative("gap", self.gap)
            .and(check_non_negative("seconds", self.seconds))
            .ok()?;
        check_non_negative("deceleration", self.deceleration).ok()?;
        body.check().ok()
    }
}
