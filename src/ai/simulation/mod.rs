//! A world with agents in it, and one call that moves them all.
//!
//! ```text
//! sense ─▶ decide ─▶ route ─▶ desire ─▶ blend ─▶ avoid, queue, ORCA ─▶ move ─▶ collide
//! ```
//!
//! A [`Kind`] says how large and fast its agents are. A [`Blend`] says what they do: each of its
//! [behaviours](Behaviour) desires a velocity, and [`Avoid`], [`Queue`] and [`Orca`] correct the
//! result. Every length and force that is not given follows the agent's radius and speed.

#[macro_use]
mod settings;

mod agents;
mod behaviour;
mod behaviours;
mod blend;
mod columns;
mod context;
mod deciding;
mod events;
mod explain;
mod explanation;
mod flocking;
mod ids;
mod kind;
mod lanes;
mod navigating;
mod plan;
mod population;
mod port;
#[cfg(feature = "serde")]
mod save;
mod scatter;
mod shapes;
mod step;

pub use behaviour::{Behaviour, Desire, EdgeAvoidance, Traits};
pub use behaviours::*;
pub use blend::{Blend, Mixing, Part};
use columns::{Column, Scratch};
pub use context::{Context, Scale};
use deciding::Deciding;
pub use deciding::{ACTIONS, AIMS, Cue, FLAGS, NUMBERS, Thinking, Uses};
pub use events::Event;
pub use explanation::{Desired, Explanation, OrcaChoice, Source, Steer};
pub use ids::{AgentId, KindId, Who};
pub use kind::Kind;
pub use navigating::Progress;
use plan::Surroundings;
pub use plan::{Active, Plan};
use population::{CrowdMemory, Population};
pub use scatter::Scatter;

pub use crate::ai::navigation::State;
use crate::ai::navigation::{Navigation, Traveller};
pub use crate::ai::right_of_way::Reason;
use crate::ai::right_of_way::Stance;
use crate::flow::FieldCache;
use crate::neighbours::Crowd;
use crate::random::hash;
use crate::route::Level;
#[doc(no_inline)]
pub use crate::route::ShapeId;
#[doc(no_inline)]
pub use crate::world::Shape;
use crate::world::World;
use crate::{Error, SimdLevel};

/// A world, and agents of several kinds. Steps run on the current [`rayon`] pool, and give the same
/// bits on any number of threads. A clone is a snapshot.
///
/// ```
/// use steerlab::simulation::{Arrive, Avoid, Orca, Scatter, Shape};
/// use steerlab::{Blend, Edges, Kind, Simulation, Space};
///
/// let mut sim = Simulation::new(Space::centred([100.0, 60.0], Edges::Bounce)?);
/// sim.add_shape(Shape::circle([0.0, 0.0], 8.0))?;
/// let people = sim.add_kind(Kind::new(0.4, 3.0))?; // A radius and a speed, here in metres.
/// sim.scatter(people, 50, Scatter::default().centre([-35.0, 0.0]).spread(8.0))?;
///
/// let walk = Blend::new().with(Arrive::default(), 1.0).with(Avoid::default(), 1.0);
/// sim.steer(people, walk.with(Orca::default(), 1.0))?;
/// sim.set_target(people, [35.0, 0.0])?;
/// for _ in 0..60 * 45 {
///     sim.step(1.0 / 60.0)?;
/// }
/// assert_eq!(sim.within([35.0, 0.0], 10.0).count(), 50);
/// # Ok::<(), steerlab::Error>(())
/// ```
#[derive(Debug)]
pub struct Simulation {
    level: Level,
    fields: FieldCache,
    /// One for each kind.
    populations: Vec<Population>,
    seed: u64,
    step_count: u64,
    /// Of the last step.
    dt: f32,
    /// The step that the agents have taken since other kinds last observed them, if they have.
    unobserved_seconds: Option<f32>,
    /// By the agents' numbers.
    memories: Column<CrowdMemory>,
    stances: Column<Stance>,
    navigation: Navigation,
    deciding: Deciding,
    /// Whether every agent knows the nearest of each other kind that it steers by.
    has_sensed: bool,
    /// Whether any kind has a priority, or holds its ground.
    has_ranks: bool,
    simd: SimdLevel,
    crowd: Scratch<Option<Crowd>>,
    travellers: Scratch<Vec<Option<Traveller>>>,
    /// Of the step that has begun.
    events: Scratch<Vec<Event>>,
}

impl Simulation {
    /// One with no agents, in a [`World`] or a bare [`Space`](crate::Space).
    pub fn new(world: impl Into<World>) -> Self {
        Self {
            level: Level::new(world),
            fields: FieldCache::default(),
            populations: Vec::new(),
            seed: 0,
            step_count: 0,
            dt: 1.0 / 60.0,
            unobserved_seconds: None,
            memories: Column::default(),
            stances: Column::default(),
            navigation: Navigation::default(),
            deciding: Deciding::default(),
            has_sensed: false,
            has_ranks: false,
            simd: SimdLevel::default(),
            crowd: Scratch::default(),
            travellers: Scratch::default(),
            events: Scratch::default(),
        }
    }

    /// Sets the seed of its random numbers, which is 0 at first.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets the instruction set, which changes the speed and never the result.
    #[must_use]
    pub fn with_simd(self, simd: SimdLevel) -> Self {
        Self { simd, ..self }
    }

    /// Adds a kind of agent. Its agents stand still until they are [steered](Self::steer).
    ///
    /// # Errors
    /// If it has a bad number.
    pub fn add_kind(&mut self, kind: Kind) -> Result<KindId, Error> {
        kind.check()?;
        self.populations.push(Population::new(kind, *self.level.space())?);
        self.has_sensed = false;
        Ok(KindId(self.populations.len() as u32 - 1))
    }

    /// A kind's settings, if there is such a kind.
    pub fn kind(&self, id: KindId) -> Option<&Kind> {
        Some(&self.population(id).ok()?.roster.kind)
    }

    /// Changes a kind's settings.
    ///
    /// # Errors
    /// If there is no such kind, or `kind` has a bad number.
    pub fn set_kind(&mut self, id: KindId, kind: Kind) -> Result<(), Error> {
        kind.check()?;
        self.population_mut(id)?.roster.kind = kind;
        Ok(())
    }

    /// How many steps it has taken.
    pub fn step_count(&self) -> u64 {
        self.step_count
    }

    /// About how much memory a clone takes, apart from the world, which it shares.
    pub fn heap_bytes(&self) -> usize {
        self.populations.iter().map(Population::heap_bytes).sum::<usize>()
            + self.memories.heap_bytes()
            + self.stances.heap_bytes()
            + self.navigation.heap_bytes()
            + self.deciding.heap_bytes()
    }

    fn population(&self, id: KindId) -> Result<&Population, Error> {
        self.populations.get(id.index()).ok_or(Error::NoSuchKind)
    }

    fn population_mut(&mut self, id: KindId) -> Result<&mut Population, Error> {
        self.populations.get_mut(id.index()).ok_or(Error::NoSuchKind)
    }

    /// The first kind has the simulation's own seed, so adding another does not change how it moves.
    fn seed_of(seed: u64, kind: usize) -> u64 {
        if kind == 0 { seed } else { hash([seed, kind as u64]) }
    }

    fn surroundings(&self, kind: usize) -> Surroundings<'_> {
        Surroundings {
            world: self.level.world(),
            level: &self.level,
            fields: &self.fields,
            dt: self.dt,
            step: self.step_count,
            seed: Self::seed_of(self.seed, kind),
            simd: self.simd,
            crowd: self.crowd.0.as_ref(),
            memories: &self.memories,
            stances: &self.stances,
            navigation: &self.navigation,
            has_ranks: self.has_ranks || self.navigation.is_on(),
        }
    }

    fn with_populations(&self, populations: Vec<Population>) -> Self {
        let (level, fields, memories) =
            (self.level.clone(), self.fields.clone(), self.memories.clone());
        let (stances, navigation) = (self.stances.clone(), self.navigation.clone());
        let (crowd, travellers, events) = Default::default();
        Self {
            level,
            fields,
            populations,
            memories,
            stances,
            navigation,
            deciding: self.deciding.clone(),
            crowd,
            travellers,
            events,
            ..*self
        }
    }
}

impl Clone for Simulation {
    fn clone(&self) -> Self {
        self.with_populations(self.populations.clone())
    }

    /// Reuses the memory of its agents.
    fn clone_from(&mut self, source: &Self) {
        let mut populations = std::mem::take(&mut self.populations);
        populations.clone_from(&source.populations);
        *self = source.with_populations(populations);
    }
}
