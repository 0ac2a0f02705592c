//! Finds a flock's agents by id or by position between steps.
//!
//! Each table is built when it is first asked for, so a flock that is only stepped pays for
//! neither.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::sync::OnceLock;

use glam::Vec2;

use crate::ai::neighbours::within::Circle;
use crate::neighbours::NeighbourGrid;
use crate::{Agent, Space};

/// Every search looks at each changed agent, so past this many the grid is built again.
const MAX_CHANGED: usize = 64;

#[derive(Default)]
pub struct Index {
    slots: OnceLock<HashMap<u32, u32, BuildHasherDefault<IdHasher>>>,
    grid: OnceLock<NeighbourGrid>,
    /// The agents that have come, gone or changed since `grid` was built. With this list, a game
    /// can search and remove by turns without a sort for each.
    changed: Vec<u32>,
}

impl Index {
    pub fn slot(&self, id: u32, agents: &[Agent]) -> Option<usize> {
        let build = || agents.iter().map(|agent| agent.id).zip(0..agents.len() as u32).collect();
        self.slots.get_or_init(build).get(&id).map(|&slot| slot as usize)
    }

    pub fn set_slot(&mut self, id: u32, slot: Option<usize>) {
        let Some(slots) = self.slots.get_mut() else { return };
        match slot {
            Some(slot) => slots.insert(id, slot as u32),
            None => slots.remove(&id),
        };
    }

    pub fn note_change(&mut self, id: u32) {
        if self.changed.len() == MAX_CHANGED {
            self.forget_positions();
        } else if self.grid.get().is_some() && !self.changed.contains(&id) {
            self.changed.push(id);
        }
    }

    pub fn forget_positions(&mut self) {
        self.grid.take();
        self.changed.clear();
    }

    pub fn within<'a>(
        &'a self,
        agents: &'a [Agent],
        space: Space,
        centre: Vec2,
        radius: f32,
    ) -> impl Iterator<Item = &'a Agent> + use<'a> {
        let grid = self.grid.get_or_init(|| NeighbourGrid::from_valid(agents, &space, 0.0));
        let unchanged =
            grid.within(centre, radius).filter(|agent| !self.changed.contains(&agent.id));
        let changed = self.changed.iter().filter_map(|&id| Some(&agents[self.slot(id, agents)?]));
        let circle = Circle::new(space, centre, radius);
        unchanged.chain(changed.filter(move |agent| circle.contains(agent.position)))
    }
}

/// Fibonacci hashing. The flock makes the ids, so they need no defence against collisions, and the
/// standard hasher would take about as long as a step.
#[derive(Default)]
struct IdHasher(u64);

impl Hasher for IdHasher {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u32(byte.into()));
    }

    fn write_u32(&mut self, id: u32) {
        self.0 = (self.0 ^ u64::from(id)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    }

    fn finish(&self) -> u64 {
        // The table takes the low bits, and the high ones are the well mixed ones.
        self.0.rotate_left(26)
    }
}
