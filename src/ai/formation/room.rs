//! Finds other places for the slots that have none, so that their members do not heap up.

use std::collections::HashMap;

use glam::{IVec2, Vec2};

use crate::Agent;

/// Two slots keep this share of the spacing apart.
const APART: f32 = 0.8;
/// Places are tried in a spiral, about this share of the spacing apart: so many for one slot, and for all.
const SPIRAL: f32 = 0.3;
const MAX_TRIES: u32 = 1500;
const MAX_ALL_TRIES: usize = 100_000;

/// A slot, as an offset from the leader.
pub struct Slot {
    pub ideal: Vec2,
    /// Where it was put the last time, and the nearest place to the ideal that is in no solid.
    pub last: Vec2,
    pub nearest: Vec2,
}

/// Where to put each slot. One that `is_open` stays, and any other goes to the nearest open place
/// that is not taken.
pub fn places(slots: &[Slot], spacing: f32, is_open: impl Fn(Vec2) -> bool) -> Vec<Vec2> {
    let kept = Vec::from_iter(slots.iter().map(|it| is_open(it.ideal)));
    let mut places = Vec::from_iter(slots.iter().map(|it| it.ideal));
    if !kept.contains(&false) || spacing <= 0.0 {
        return places;
    }
    let mut taken = Taken { cells: HashMap::new(), apart: spacing * APART };
    taken.add(Vec2::ZERO);
    slots.iter().zip(&kept).filter(|it| *it.1).for_each(|(it, _)| taken.add(it.ideal));
    let mut tries = 0..MAX_ALL_TRIES;
    for ((slot, place), _) in slots.iter().zip(&mut places).zip(kept).filter(|it| !it.1) {
        let spiral = (0..MAX_TRIES).map(|id| {
            let way = Agent { id, ..Agent::default() }.fallback_direction();
            slot.nearest + way * (spacing * SPIRAL * (id as f32).sqrt())
        });
        let mut all = std::iter::once(slot.last).chain(spiral).zip(&mut tries).map(|it| it.0);
        *place = all.find(|&it| !taken.is_near(it) && is_open(it)).unwrap_or(slot.ideal);
        taken.add(*place);
    }
    places
}

struct Taken {
    cells: HashMap<IVec2, Vec<Vec2>>,
    apart: f32,
}

impl Taken {
    fn add(&mut self, point: Vec2) {
        self.cells.entry(self.cell(point)).or_default().push(point);
    }

    fn is_near(&self, point: Vec2) -> bool {
        let around =
            (0..9).map(|it| self.cell(point).saturating_add(IVec2::new(it % 3 - 1, it / 3 - 1)));
        around
            .filter_map(|it| self.cells.get(&it))
            .flatten()
            .any(|it| it.distance(point) < self.apart)
    }

    fn cell(&self, point: Vec2) -> IVec2 {
        (point / self.apart).floor().as_ivec2()
    }
}
