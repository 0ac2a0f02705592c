//! The grid and the living prey on it. Only this module moves or removes a prey, so no two share a
//! cell.

use std::num::NonZeroU32;

use glam::{I8Vec2, IVec2};

/// Prey count from 1, as the hunter is 0.
pub type PreyId = NonZeroU32;

#[derive(Clone, Copy, Debug)]
pub struct Prey {
    pub id: PreyId,
    pub cell: IVec2,
    /// The move that it tried in the last step, if there was one, and whether that cell was free.
    pub last_attempt: Option<(Attempt, bool)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Attempt {
    pub step: I8Vec2,
    pub reason: MoveReason,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveReason {
    Flight,
    Chance,
    /// No draw led anywhere, and the step is zero.
    Cornered,
}

#[derive(Clone)]
pub struct Board {
    size: i32,
    /// In the order of their ids.
    living: Vec<Prey>,
    /// The prey in each cell, row by row.
    occupants: Vec<Option<PreyId>>,
}

impl Board {
    /// `cells` must be distinct, and on the grid.
    pub fn new(size: u32, cells: &[IVec2]) -> Self {
        let occupants = vec![None; (size * size) as usize];
        let mut board = Self { size: size as i32, living: Vec::new(), occupants };
        for (id, &cell) in (1..).filter_map(PreyId::new).zip(cells) {
            board.add(Prey { id, cell, last_attempt: None });
        }
        board
    }

    pub fn living(&self) -> &[Prey] {
        &self.living
    }

    pub fn contains(&self, cell: IVec2) -> bool {
        cell.min_element() >= 0 && cell.max_element() < self.size
    }

    /// `step`, without any axis that would take it from `cell` off the grid.
    pub fn kept_inside(&self, cell: IVec2, step: IVec2) -> IVec2 {
        (cell + step).clamp(IVec2::ZERO, IVec2::splat(self.size - 1)) - cell
    }

    pub fn prey_at(&self, cell: IVec2) -> Option<PreyId> {
        if self.contains(cell) { self.occupants[self.index(cell)] } else { None }
    }

    pub fn prey(&self, id: PreyId) -> Option<Prey> {
        self.rank_of(id).map(|rank| self.living[rank])
    }

    pub fn heap_bytes(&self) -> usize {
        size_of_val(&*self.living) + size_of_val(&*self.occupants)
    }

    /// Removes the prey in `cell`, if there is one.
    #[inline]
    pub fn kill(&mut self, cell: IVec2) -> Option<Prey> {
        let rank = self.rank_of(self.prey_at(cell)?)?;
        *self.occupant_mut(cell) = None;
        Some(self.living.remove(rank))
    }

    /// Adds a prey whose id is new, in a cell that is free.
    pub fn add(&mut self, prey: Prey) {
        self.living.insert(self.living.partition_point(|it| it.id < prey.id), prey);
        *self.occupant_mut(prey.cell) = Some(prey.id);
    }

    pub fn clear(&mut self) {
        while let Some(prey) = self.living.pop() {
            *self.occupant_mut(prey.cell) = None;
        }
    }

    /// Moves each prey in turn by what `choose` says, unless another or the hunter is there.
    pub fn move_prey(&mut self, hunter: IVec2, choose: impl Fn(Prey, &Self) -> Attempt) {
        for rank in 0..self.living.len() {
            let prey = self.living[rank];
            let attempt = choose(prey, self);
            let to = prey.cell + attempt.step.as_ivec2();
            let is_free = to != hunter && self.prey_at(to).is_none();
            self.living[rank].last_attempt = Some((attempt, is_free));
            if is_free {
                *self.occupant_mut(to) = self.occupant_mut(prey.cell).take();
                self.living[rank].cell = to;
            }
        }
    }

    fn rank_of(&self, id: PreyId) -> Option<usize> {
        self.living.binary_search_by_key(&id, |prey| prey.id).ok()
    }

    fn index(&self, cell: IVec2) -> usize {
        (cell.y * self.size + cell.x) as usize
    }

    fn occupant_mut(&mut self, cell: IVec2) -> &mut Option<PreyId> {
        let index = self.index(cell);
        &mut self.occupants[index]
    }
}
