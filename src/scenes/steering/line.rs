//! Where each vehicle heads under leader following.

use glam::Vec2;

use super::behaviour::Behaviour;
use super::params::{Following, Params};
use crate::ai::Space;
use crate::ai::behaviours::Chain;
use crate::ai::flock::Population;

#[derive(Clone, Default)]
pub enum Line {
    #[default]
    Off,
    Chain(Chain),
    /// Last tick's positions, by id.
    Scaled(Vec<Vec2>),
}

impl Line {
    pub fn update(&mut self, vehicles: &Population, params: &Params, space: &Space) {
        let before = std::mem::take(self);
        if !params.behaviour.has(Behaviour::Leader) {
            return;
        }
        let Some(leader) = vehicles.find(0) else { return };
        *self = match params.following {
            Following::Chain => {
                let mut chain = match before {
                    Self::Chain(chain) => chain,
                    _ => Chain::coiled(vehicles.len(), leader.position, params.leader_gap, space),
                };
                chain.drag(leader.position, params.leader_gap, space);
                Self::Chain(chain)
            }
            Following::Scaled => {
                let mut positions = match before {
                    Self::Scaled(positions) => positions,
                    _ => vec![Vec2::ZERO; vehicles.len()],
                };
                for vehicle in vehicles.iter() {
                    positions[vehicle.id as usize] = vehicle.position;
                }
                Self::Scaled(positions)
            }
        };
    }

    pub fn points(&self) -> &[Vec2] {
        match self {
            Self::Off => &[],
            Self::Chain(chain) => chain.points(),
            Self::Scaled(positions) => positions,
        }
    }

    /// The point that vehicle `id` arrives at.
    #[inline]
    pub fn goal(&self, id: u32, target: Vec2, scale: f32) -> Vec2 {
        match (self, id as usize) {
            (Self::Off, _) | (Self::Chain(_), 0) => target,
            (Self::Chain(chain), id) => chain.points()[id],
            (Self::Scaled(_), 0) => target * scale,
            (Self::Scaled(positions), id) => positions[id - 1] * scale,
        }
    }
}
