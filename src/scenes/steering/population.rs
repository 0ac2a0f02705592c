//! What the scene keeps of one group, or of the whole crowd if it has no groups. The simulation has
//! its vehicles, as one kind.

use std::sync::Arc;

use glam::Vec2;
use steerlab::simulation::KindId;

use super::behaviour::{BehaviourInfo, TargetUse};
use super::behaviours::Behaviour;
use super::marks::Trails;
use super::params::SteeringParams;
use super::tails::Tails;

#[derive(Clone)]
pub struct Population {
    pub kind: KindId,
    pub params: SteeringParams,
    /// The group that it steers by.
    pub other: Option<KindId>,
    /// Whether it has a fixed target in place of the scene's.
    pub has_own_target: bool,
    /// Whether rules choose its behaviours, and whether those have any use for the target.
    pub has_rules: bool,
    pub rules_use_target: bool,
    /// How many of its vehicles have goals of their own.
    pub goal_count: usize,
    /// By its own ids, those that they began with. It may be short.
    pub first_goals: Arc<[Option<Vec2>]>,
    pub ids: SceneIds,
    pub trails: Trails,
    pub tails: Tails,
}

impl Population {
    pub fn new(kind: KindId, params: SteeringParams, ids: SceneIds) -> Self {
        let (first_goals, trails, tails) = Default::default();
        Self {
            kind,
            params,
            other: None,
            has_own_target: false,
            has_rules: false,
            rules_use_target: false,
            goal_count: 0,
            first_goals,
            ids,
            trails,
            tails,
        }
    }

    pub fn len(&self) -> usize {
        self.params.count as usize
    }

    /// Whether it navigates to where it is sent.
    pub fn takes_orders(&self) -> bool {
        self.params.behaviour.has(Behaviour::Navigate) && !self.has_rules
    }

    /// Whether this behaviour steers any vehicle by the target that they share.
    pub fn uses_target(&self, info: &BehaviourInfo) -> bool {
        let is_replaced = match self.has_rules {
            true => !self.rules_use_target,
            false => {
                self.other.is_some()
                    && self.params.uses_other(info)
                    && info.target != TargetUse::Guarded
            }
        };
        let all_have_goals = self.goal_count > 0 && self.goal_count == self.len();
        info.target != TargetUse::Ignored && !is_replaced && !all_have_goals
    }

    /// Its own id for the vehicle with this id in the scene, if that is one of its own.
    pub fn own_id(&self, scene_id: u32) -> Option<u32> {
        match &self.ids {
            SceneIds::From(first) => {
                scene_id.checked_sub(*first).filter(|&id| id < self.params.count)
            }
            SceneIds::Listed(ids) => ids.binary_search(&scene_id).ok().map(|id| id as u32),
        }
    }
}

/// A population numbers its vehicles from 0, and the scene numbers them through all populations. This
/// is the scene's id of each. The two rise together.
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
}
