//! What the agents of one kind have in common.

use super::context::Scale;
use crate::behaviours::AvoidEdges;
use crate::senses::{Hearing, Sight};
use crate::{Area, Motor};

settings! {
    /// The size and the limits of a kind of agent, in any unit of length. Agents flock, and keep
    /// their personal space, only within their kind.
    pub struct Kind {
        /// Of its body. Automatic lengths follow it, or at 0 a thirtieth of `max_speed`.
        radius(f32): f32 = 10.0, AMOUNT;
        /// In units a second.
        max_speed(f32): f32 = 300.0, POSITIVE;
        /// The strongest that one steer can be, in units a second squared. The automatic force
        /// reaches `max_speed` in a second.
        max_force(f32): Option<f32> = None, AMOUNT;
        /// It goes no slower, unless ORCA must slow it. Steered backward, it turns round.
        min_speed(f32): f32 = 0.0, AMOUNT;
        /// In degrees a second. With one, an agent goes only where it faces, and turns on the spot if
        /// need be, as a tank does. Without one it turns freely.
        turn_rate(f32): Option<f32> = None, POSITIVE;
        /// Among agents that navigate or use ORCA, a lower one makes way for a higher.
        priority(i32): i32 = 0;
        /// Whether it never makes way, and is never moved by others. They go round it.
        holds(bool): bool = false;
        /// Each agent has its own top speed, up to this share below `max_speed`.
        speed_spread(f32): f32 = 0.0, SHARE;
        /// The share of its top speed that it desires when it wanders or is contained.
        cruise_speed(f32): f32 = 1.0, SHARE;
        /// After each move, agents that are nearer than this are shifted apart.
        personal_space(f32): f32 = 0.0, AMOUNT;
        /// Whether obstacles and walls stop an agent that steering failed to keep out.
        collides(bool): bool = true;
        /// How far it sees, if it has rules. The automatic range is 35 radii.
        sight_range(f32): Option<f32> = None, AMOUNT;
        /// Of the whole cone that it sees, in degrees.
        sight_angle(f32): f32 = 360.0, 0.0..=360.0;
        /// How far off it hears an agent at its top speed. The automatic range is 15 radii.
        hearing_range(f32): Option<f32> = None, AMOUNT;
        /// Wanderers and flocks start to turn this far from an edge that bounces.
        edge_margin(f32): Option<f32> = None, POSITIVE;
        /// How hard they turn at the edge itself.
        edge_force(f32): Option<f32> = None, AMOUNT;
        /// In an open space, those that wander, flock or flee turn back outside this box. The
        /// automatic one is the space.
        fence(Area): Option<Area> = None, COORDINATE;
    }
}

impl Kind {
    /// A kind of this radius and top speed. The rest follows from those.
    pub fn new(radius: f32, max_speed: f32) -> Self {
        Self { radius, max_speed, ..Self::default() }
    }

    /// Its limits of speed and force.
    pub fn motor(&self) -> Motor {
        let max_force = self.max_force.unwrap_or(Motor::for_speed(self.max_speed).max_force);
        Motor { min_speed: self.min_speed, max_speed: self.max_speed, max_force }
    }

    /// What its automatic settings follow.
    pub fn scale(&self) -> Scale {
        Scale::new(self.radius, self.motor())
    }

    /// With its range, given or automatic.
    pub fn sight(&self) -> Sight {
        Sight {
            range: self.sight_range.unwrap_or(self.scale().radius * 35.0),
            angle: self.sight_angle,
        }
    }

    /// Likewise.
    pub fn hearing(&self) -> Hearing {
        Hearing { range: self.hearing_range.unwrap_or(self.scale().radius * 15.0) }
    }

    pub(super) fn is_ranked(&self) -> bool {
        self.priority != 0 || self.holds
    }

    /// Its `edge_margin` and `edge_force`, given or automatic.
    pub fn edge_avoidance(&self) -> AvoidEdges {
        let AvoidEdges { margin, force } = AvoidEdges::new(&self.motor());
        AvoidEdges {
            margin: self.edge_margin.unwrap_or(margin),
            force: self.edge_force.unwrap_or(force),
        }
    }
}
