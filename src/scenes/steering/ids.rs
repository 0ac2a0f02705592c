//! A population numbers its vehicles from 0. The scene numbers them through all populations.

use std::sync::Arc;

/// The scene's id of each vehicle, by its id in the population. They rise together.
#[derive(Clone)]
pub enum SceneIds {
    From(u32),
    Listed(Arc<[u32]>),
}

impl SceneIds {
    #[inline]
    pub fn get(&self, id: u32) -> u32 {
        match self {
            Self::From(first) => first + id,
            Self::Listed(ids) => ids[id as usize],
        }
    }

    /// The other way, for a population of `count`. `None` for a vehicle of another population.
    pub fn own(&self, scene_id: u32, count: u32) -> Option<u32> {
        match self {
            Self::From(first) => scene_id.checked_sub(*first).filter(|&id| id < count),
            Self::Listed(ids) => ids.binary_search(&scene_id).ok().map(|id| id as u32),
        }
    }
}
