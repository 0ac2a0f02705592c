//! What each body publishes, and which of two goes first.

use glam::Vec2;

use super::patience::Patience;

/// Claims that differ by less than this many summed radii are those of one platoon.
const SAME_PLATOON: f32 = 4.0;
/// Two go the same way if the cosine between their ways is above this.
const STREAM_COSINE: f32 = 0.5;

/// What a body is doing. A later one goes before an earlier.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Standing {
    Resting,
    /// It has made way, and goes back to where it rested.
    Returning,
    /// It has given up its right of way for a while.
    Deferring,
    Travelling,
    /// It backs out of a place where it cannot make way.
    Cornered,
    /// It rests, and never makes way.
    Holding,
    /// It moves by other rules, and hears no request.
    #[default]
    Absent,
}

/// How strong a body's right of way is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Claim {
    pub standing: Standing,
    pub priority: i32,
    /// The least that any of its platoon has left to go. The shorter goes first, and so gets shorter
    /// still, which keeps the choice from flipping.
    pub distance: f32,
}

/// A call on a body to make way.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Request {
    /// The body that is coming.
    pub from: u32,
    /// The one that made the first request of the chain, and its claim.
    pub origin: u32,
    pub claim: Claim,
    /// How often it has been passed on.
    pub depth: u16,
    /// Until it lapses.
    pub seconds: f32,
    /// Whether the body need only keep the gap from closing. If not, it clears a lane.
    pub is_nudge: bool,
}

/// Why an agent waits for another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Reason {
    /// The other is in front, and goes the same way.
    Queues,
    /// The other has the right of way.
    TakesTurns,
    /// The other has a higher priority.
    HasLowerPriority,
    /// It has asked the other to make way, and that has not yet done so.
    AsksForRoom,
    /// The other holds its ground, or does not navigate.
    WillNotMove,
}

/// All that a body keeps from one step to the next. The others read it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
// What is read of every neighbour comes first, in one cache line.
#[repr(C, align(32))]
pub struct Stance {
    pub claim: Claim,
    /// What it has left to go itself.
    pub distance: f32,
    /// The unit vector that it prefers to go along, or zero.
    pub way: Vec2,
    pub radius: f32,
    /// How many seconds ahead it looks.
    pub horizon: f32,
    /// Its velocity, if those that it has asked were out of its way.
    pub intent: Vec2,
    /// For one that it asks, but that does not have it among its nearest.
    pub position: Vec2,
    /// The strongest that has been made of it.
    pub request: Option<Request>,
    /// The body that holds it up most.
    pub waits_for: Option<(u32, Reason)>,
    pub patience: Patience,
    /// The destination at which it has rested, for a body that does not navigate.
    pub rested_at: Option<Vec2>,
}

impl Standing {
    pub fn is_under_way(self) -> bool {
        matches!(self, Self::Returning | Self::Deferring | Self::Travelling | Self::Cornered)
    }
}

impl Claim {
    #[inline]
    pub fn beats(&self, other: &Self) -> bool {
        let [own, theirs] = [self, other].map(Self::level);
        (own > theirs) | ((own == theirs) & (self.distance < other.distance))
    }

    #[inline]
    pub fn is_level_with(&self, other: &Self) -> bool {
        self.level() == other.level()
    }

    #[inline]
    fn level(&self) -> i64 {
        ((self.standing as i64) << 32) + i64::from(self.priority)
    }
}

impl Request {
    /// Whether it takes the place of `old`.
    pub fn replaces(&self, old: &Self) -> bool {
        let is_nearer = !old.claim.beats(&self.claim) && self.depth < old.depth;
        self.from == old.from || self.claim.beats(&old.claim) || is_nearer
    }
}

impl Stance {
    /// Whether the two go the same way, so that the one in front goes first.
    #[inline]
    pub fn is_in_stream_with(&self, other: &Self) -> bool {
        self.claim.is_level_with(&other.claim) && self.way.dot(other.way) > STREAM_COSINE
    }

    /// Whether it goes before `other`, which is at `offset` from it. Asked the other way round, the
    /// answer is the opposite, so long as `wins_ties` is.
    #[inline]
    pub fn goes_before(&self, other: &Self, offset: Vec2, wins_ties: bool) -> bool {
        if !self.claim.is_level_with(&other.claim) {
            return self.claim.beats(&other.claim);
        }
        let platoons = other.claim.distance - self.claim.distance;
        let lead = if self.is_in_stream_with(other) {
            -offset.dot(self.way + other.way)
        } else if platoons.abs() > SAME_PLATOON * (self.radius + other.radius) {
            platoons
        } else {
            other.distance - self.distance
        };
        lead > 0.0 || (lead == 0.0 && wins_ties)
    }
}
