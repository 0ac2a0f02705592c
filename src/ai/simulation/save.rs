//! Saving and loading a whole simulation.

use std::any::Any;
use std::borrow::Cow;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use super::Simulation;
use super::behaviour::{Behaviour, Desire};
use super::blend::Rule;
use super::columns::Column;
use super::context::{Context, OwnLimits};
use super::deciding::Deciding;
use super::population::{CrowdMemory, Population};
use super::settings::{AMOUNT, COORDINATE, InRange, POSITIVE};
use crate::ai::navigation::Navigation;
use crate::ai::right_of_way::Stance;
use crate::route::Level;
use crate::{Agent, Error};

/// Raise it when a saved simulation would no longer be read as it was written.
const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Saved<'a, B> {
    format: u32,
    level: Cow<'a, Level>,
    populations: Cow<'a, [Population]>,
    memories: Cow<'a, Column<CrowdMemory>>,
    stances: Cow<'a, Column<Stance>>,
    navigation: Cow<'a, Navigation>,
    deciding: Cow<'a, Deciding>,
    seed: u64,
    step_count: u64,
    dt: f32,
    unobserved_seconds: Option<f32>,
    /// The game's behaviours, in the order of the populations and their teams.
    own: Vec<B>,
}

impl Simulation {
    /// Saves one that has behaviours of the game's own, all of the type `B`. Several can be the
    /// variants of one enum. On a field, write
    /// `#[serde(serialize_with = "Simulation::serialize_with::<B, _>")]`.
    ///
    /// # Errors
    /// If it has a game's behaviour of another type.
    pub fn serialize_with<B: Behaviour + Serialize, S: Serializer>(
        &self,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        let teams = self.populations.iter().flat_map(|it| &it.roster.teams);
        let own = teams.flat_map(|team| &team.blend.parts).filter_map(|(rule, _)| match rule {
            Rule::Own(it) => Some((&**it as &dyn Any).downcast_ref::<B>().ok_or_else(|| {
                ser::Error::custom(format!(
                    "to save the behaviour {}, give its type to Simulation::serialize_with",
                    it.name()
                ))
            })),
            _ => None,
        });
        let Self { seed, step_count, dt, unobserved_seconds, .. } = *self;
        let (level, populations, memories) = (
            Cow::Borrowed(&self.level),
            Cow::Borrowed(&self.populations[..]),
            Cow::Borrowed(&self.memories),
        );
        let own = own.collect::<Result<_, _>>()?;
        Saved {
            format: FORMAT,
            level,
            populations,
            memories,
            stances: Cow::Borrowed(&self.stances),
            navigation: Cow::Borrowed(&self.navigation),
            deciding: Cow::Borrowed(&self.deciding),
            seed,
            step_count,
            dt,
            unobserved_seconds,
            own,
        }
        .serialize(serializer)
    }

    /// Loads what [`Self::serialize_with`] saved.
    ///
    /// # Errors
    /// If it is damaged.
    pub fn deserialize_with<'de, B: Behaviour + Clone + Deserialize<'de>, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Self, D::Error> {
        let Saved {
            format,
            level,
            populations,
            memories,
            stances,
            navigation,
            deciding,
            seed,
            step_count,
            dt,
            unobserved_seconds,
            own,
        } = Saved::<B>::deserialize(deserializer)?;
        if format != FORMAT {
            return Err(de::Error::custom(format!(
                "it is of format {format}, and this is {FORMAT}"
            )));
        }
        let mut loaded = Self {
            populations: populations.into_owned(),
            memories: memories.into_owned(),
            stances: stances.into_owned(),
            navigation: navigation.into_owned(),
            deciding: deciding.into_owned(),
            seed,
            step_count,
            dt,
            unobserved_seconds,
            ..Self::new(*level.space())
        };
        loaded.level = level.into_owned();
        let (teams, mut own) =
            (loaded.populations.iter_mut().flat_map(|it| &mut it.roster.teams), own.into_iter());
        for (rule, _) in teams.flat_map(|team| &mut team.blend.parts) {
            if let Rule::Own(it) = rule {
                *it = Box::new(own.next().ok_or_else(|| de::Error::custom(Error::Inconsistent))?);
            }
        }
        loaded.check().map_err(de::Error::custom)?;
        Ok(loaded)
    }

    fn check(&mut self) -> Result<(), Error> {
        self.dt.check_in("dt", &POSITIVE)?;
        self.populations.iter().try_for_each(Population::check)?;
        fits(self.deciding.is_whole(self.populations.len()))?;
        for (kind, Population { flock, roster, .. }) in self.kind_ids().zip(&self.populations) {
            roster.teams.iter().try_for_each(|team| self.check_blend(&team.blend, kind))?;
            let (count, space) = (self.number_count(), flock.config().space);
            fits(space == *self.level.space() && roster.numbers.iter().all(|it| it < count))?;
        }
        Ok(())
    }
}

impl Population {
    /// Each index is either free or one agent's, and each agent is once in one team.
    fn check(&self) -> Result<(), Error> {
        let Self { flock, roster, .. } = self;
        roster.kind.check()?;
        roster
            .target
            .iter()
            .chain(roster.aims.iter().flat_map(|it| &it.0))
            .try_for_each(|it| it.check())?;
        roster.targets.0.iter().try_for_each(|it| it.check_in("a target", &COORDINATE))?;
        for OwnLimits { radius, max_speed } in &roster.limits.0 {
            radius.check_in("radius", &AMOUNT).and(max_speed.check_in("max_speed", &POSITIVE))?;
        }
        let (len, mut free) = (roster.numbers.len(), roster.free.clone());
        free.sort_unstable();
        free.dedup();
        let is_taken = |index: u32| roster.id(super::KindId(0), index).is_some();
        let is_member = |index: u32| {
            let (team, ordinal) =
                (roster.team_of.get(index), roster.ordinals.get(index).unwrap_or(index));
            let members = roster.teams.get(team as usize).map(|it| &it.members);
            is_taken(index)
                && members.is_some_and(|it| ordinal < it.len() && it.get(ordinal) == index)
        };
        let is_free = |&index: &u32| {
            index < len
                && !is_taken(index)
                && roster.team_of.get(index) == 0
                && roster.ordinals.get(index).is_none()
        };
        fits(
            !roster.teams.is_empty()
                && len as usize == flock.len() + roster.free.len()
                && free.len() == roster.free.len()
                && free.iter().all(is_free)
                && roster.teams.iter().map(|it| it.members.len() as usize).sum::<usize>()
                    == flock.len()
                && flock.agents().iter().all(|it| is_member(it.id)),
        )
    }
}

fn fits(is_whole: bool) -> Result<(), Error> {
    is_whole.then_some(()).ok_or(Error::Inconsistent)
}

/// The type of a game's behaviours, in a game that has none.
#[derive(Clone, Debug, Serialize, Deserialize)]
enum NoBehaviour {}

impl Behaviour for NoBehaviour {
    fn desire(&self, _: &Agent, _: &Context) -> Option<Desire> {
        match *self {}
    }
}

/// It fails if the simulation has a behaviour of the game's own. See [`Simulation::serialize_with`].
impl Serialize for Simulation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.serialize_with::<NoBehaviour, S>(serializer)
    }
}

impl<'de> Deserialize<'de> for Simulation {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::deserialize_with::<NoBehaviour, D>(deserializer)
    }
}
