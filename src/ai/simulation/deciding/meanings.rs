//! What the words of a simulation's rules mean.

use glam::Vec2;

use crate::simulation::KindId;

/// The library's behaviours. Those up to [`AIMED`] take an aim.
pub const BEHAVIOURS: [&str; 19] = [
    "navigate",
    "flow",
    "seek",
    "arrive",
    "pursue",
    "flee",
    "evade",
    "hide",
    "interpose",
    "leader",
    "formation",
    "path",
    "wander",
    "containment",
    "flock",
    "vicsek",
    "avoid",
    "queue",
    "orca",
];
const AIMED: usize = 11;

/// A behaviour, as an index among the library's and then the game's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct BehaviourId(pub u16);

impl BehaviourId {
    pub const NAVIGATE: Self = Self(0);
    pub const FLOW: Self = Self(1);
    pub const SEEK: Self = Self(2);
    pub const ARRIVE: Self = Self(3);
    pub const PURSUE: Self = Self(4);
    pub const PATH: Self = Self(11);
    pub const AVOID: Self = Self(16);

    pub fn takes_aim(self) -> bool {
        usize::from(self.0) < AIMED
    }
}

/// What an agent can sense, and so remember.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Cue {
    /// The sight of one of a kind.
    Seen(KindId),
    /// The sound of one.
    Heard(KindId),
    /// A call from another agent.
    Call,
}

/// What a kind's rules make use of.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Uses {
    /// The names of the library's behaviours that they steer by.
    pub behaviours: Vec<&'static str>,
    /// What they have its agents sense.
    pub cues: Vec<Cue>,
    /// The kinds that they name.
    pub kinds: Vec<KindId>,
    /// Whether they steer by the target, or ask about it.
    pub target: bool,
    /// Whether they heed [a player](crate::Simulation::set_input).
    pub input: bool,
}

/// The later of two memories, as indexes among the cues. They may be the same one.
pub type Memories = [usize; 2];

#[derive(Clone, Copy, Debug)]
pub enum Aim {
    /// With the index of the cue of seeing one.
    Kind(KindId, usize),
    Memory(Memories),
    Point(Vec2),
    Home,
    Target,
    Random,
}

#[derive(Clone, Copy, Debug)]
pub enum Query {
    Senses(usize),
    Remembers(Memories),
    Touches(KindId),
    Arrived,
    Blocked,
    Done,
    Caught,
    WasCaught,
    HasInput,
    /// `key` tells its draws from those of other chances.
    Chance {
        share: f64,
        is_per_second: bool,
        key: u64,
    },
    Distance(Aim),
    Count(KindId),
    SecondsInState,
    SecondsSince(Memories),
    Seconds,
    Speed,
    Counter(usize),
}

/// With its index among the rules' actions.
#[derive(Clone, Copy, Debug)]
pub struct Action(pub usize, pub Verb);

#[derive(Clone, Copy, Debug)]
pub enum Verb {
    Steer(BehaviourId, Option<Aim>),
    Wait(f64),
    Face(Aim),
    LookAround,
    Catch(KindId),
    Call(KindId, Option<Aim>),
    Forget(Memories),
    Speed(f32),
    Set(usize, f64),
    Add(usize, f64),
    AddPerSecond(usize, f64),
    Signal,
    Drive,
}
