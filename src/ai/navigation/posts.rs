//! The agents that stand still and will not move. Routes go round them as round obstacles.

use std::sync::Arc;

use glam::Vec2;

use super::journey::{Journey, Phase, Traveller};
use crate::Error;
use crate::ai::world::difference::Difference;
use crate::route::Level;
use crate::world::{Solid, World};

/// A post is this much larger than its agent, since bodies keep a little apart.
const GROWTH: f32 = 1.03;

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Posts {
    /// Each with its agent's number.
    list: Arc<Vec<(u32, Solid)>>,
    /// The level with them in it, and the revision of the level itself that it was made from.
    #[cfg_attr(feature = "serde", serde(skip))]
    level: Option<(Level, Option<u64>)>,
}

impl Posts {
    pub fn update(
        &mut self,
        travellers: &[Option<Traveller>],
        journeys: &[Option<Journey>],
    ) -> Difference {
        let list =
            (0..).zip(travellers).zip(journeys).filter_map(|((number, traveller), journey)| {
                let it = traveller.filter(|it| it.holds && it.is_still)?;
                let stays = journey.as_ref().is_none_or(|it| it.phase == Phase::Resting);
                stays.then_some((number, Solid::obstacle(it.position, it.radius * GROWTH)))
            });
        let old = std::mem::replace(&mut self.list, Arc::new(list.collect()));
        let solids = [&old, &self.list].map(|it| Vec::from_iter(it.iter().map(|it| it.1)));
        let difference = Difference::of_solids(&solids[0], &solids[1]);
        if let Some((_, revision)) = self.level.as_mut().filter(|_| old != self.list) {
            *revision = None;
        }
        difference
    }

    /// Such an agent would have to find a way round itself.
    pub fn has_any_under_way(&self, journeys: &[Option<Journey>]) -> bool {
        let journey = |&(number, _): &(u32, Solid)| journeys.get(number as usize)?.as_ref();
        self.list.iter().filter_map(journey).any(|it| it.phase != Phase::Resting)
    }

    /// Brings [`Self::level`] up to date.
    pub fn prepare(&mut self, bare: &Level) -> Result<(), Error> {
        if self.list.is_empty() {
            self.level = None;
            return Ok(());
        }
        let (level, revision) = self.level.get_or_insert_with(|| (bare.flattened(), None));
        if *revision != Some(bare.revision()) {
            let world = bare.world();
            let solids = world.solids().iter().copied().chain(self.list.iter().map(|it| it.1));
            level.set_world(World::with_polygons(
                *world.space(),
                solids,
                world.polygons().iter().cloned(),
            )?)?;
            *revision = Some(bare.revision());
        }
        Ok(())
    }

    /// `None` if there are no posts.
    pub fn level(&self) -> Option<&Level> {
        self.level.as_ref().map(|it| &it.0)
    }

    /// The number of the first that a body would run into on its way through `points`.
    pub fn first_on(&self, points: &[Vec2], radius: f32) -> Option<u32> {
        points.array_windows().find_map(|&[from, to]| {
            let met = self.list.iter().filter(|it| it.1.gap_to(&Solid::wall(from, to)) < radius);
            met.min_by(|a, b| a.1.gap(from).total_cmp(&b.1.gap(from))).map(|it| it.0)
        })
    }
}
