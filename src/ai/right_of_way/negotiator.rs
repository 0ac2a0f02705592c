//! What some bodies have in common, and what each is bound for.

use std::sync::LazyLock;

use glam::Vec2;

use super::claim::{Claim, Stance, Standing};
use crate::neighbours::Body;
use crate::world::World;

/// A speed below this share of the top speed counts as none.
pub const NO_SPEED: f32 = 0.01;
/// Bodies stay this many summed radii apart, so that rounding cannot make them overlap.
pub const APART: f32 = 1.002;
/// A nudge looks this share as far ahead as a request to clear a lane.
pub const NUDGING: f32 = 0.3;

static ABSENT: LazyLock<Stance> = LazyLock::new(Stance::default);

/// What a body is bound for in this step.
#[derive(Clone, Copy, Debug, Default)]
pub struct Errand {
    pub standing: Standing,
    /// What it has left to go.
    pub distance: f32,
    /// It counts as nearer by what it goes in this many seconds.
    pub lead: f32,
    /// Whether it only nudges those that rest, and does not have them clear a lane.
    pub nudges: bool,
    /// For its stance to keep.
    pub rested_at: Option<Vec2>,
}

/// The limits of some bodies, and what they can all see.
#[derive(Clone, Copy, Debug)]
pub struct Negotiator<'a> {
    pub world: &'a World,
    /// By the bodies' ids, as the last step left them. Any that is missing is absent.
    pub stances: &'a [Stance],
    pub dt: f32,
    pub step: u64,
    pub max_speed: f32,
    /// It may be infinite.
    pub max_force: f32,
    /// In radians a second.
    pub turn_rate: Option<f32>,
    pub priority: i32,
    /// How many seconds ahead they look for bodies, and for solids.
    pub horizon: f32,
    pub wall_horizon: f32,
}

impl Negotiator<'_> {
    #[inline]
    pub fn stance(&self, id: u32) -> &Stance {
        self.stances.get(id as usize).unwrap_or_else(|| &ABSENT)
    }

    /// That of a body that stands still and has not been asked to move.
    #[inline]
    pub fn resting(&self, body: &Body, standing: Standing) -> Stance {
        let claim = Claim { standing, priority: self.priority, distance: 0.0 };
        let (position, radius, horizon) = (body.position, body.radius, self.horizon);
        Stance { claim, position, radius, horizon, ..Stance::default() }
    }
}
