//! Lists with a value for each agent, which take no memory while those are the usual ones.

use rayon::prelude::*;

use crate::Agent;

/// Writing fewer values than this is not worth a thread.
const MIN_WRITES: usize = 16_384;

/// A value for each index. Past its end they are all the default.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Column<T>(pub Vec<T>);

impl<T: Copy + Default + PartialEq + Send + Sync> Column<T> {
    #[inline]
    pub fn get(&self, index: u32) -> T {
        self.0.get(index as usize).copied().unwrap_or_default()
    }

    pub fn set(&mut self, index: u32, value: T) {
        if value != self.get(index) {
            self.resize(self.0.len().max(index as usize + 1));
            self.0[index as usize] = value;
        }
    }

    pub fn resize(&mut self, len: usize) {
        self.0.resize(len, T::default());
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Writes each value at its index. Each thread reads all of `writes`, and takes those that fall
    /// in its own part of the column.
    pub fn write<'a>(&mut self, writes: impl Iterator<Item = &'a [(u32, T)]> + Clone + Sync)
    where
        T: 'a,
    {
        let part_len = self.0.len().div_ceil(rayon::current_num_threads()).max(MIN_WRITES);
        self.0.par_chunks_mut(part_len).enumerate().for_each(|(part, values)| {
            let (first, mut elsewhere) = (part * part_len, T::default());
            for list in writes.clone() {
                for &(index, value) in list {
                    // With no branch, since the processor could not guess it.
                    let slot = values.get_mut((index as usize).wrapping_sub(first));
                    *slot.unwrap_or(&mut elsewhere) = value;
                }
            }
        });
    }

    /// Gives each of `agents` its next value, in parallel. It must be long enough for them.
    pub fn update(
        &mut self,
        agents: &[Agent],
        index: impl Fn(&Agent) -> u32 + Sync,
        next: impl Fn(&Agent, T) -> T + Sync,
        Scratch(values): &mut Scratch<Vec<T>>,
    ) {
        let jobs = agents.par_iter().with_min_len(256);
        jobs.map(|agent| next(agent, self.get(index(agent)))).collect_into_vec(values);
        agents.iter().zip(&*values).for_each(|(agent, &it)| self.0[index(agent) as usize] = it);
    }

    pub fn heap_bytes(&self) -> usize {
        size_of_val(&*self.0)
    }
}

/// A list of numbers that is kept as a range for as long as they count up.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum IdList {
    Counting { first: u32, len: u32 },
    Listed(Vec<u32>),
}

impl IdList {
    pub const EMPTY: Self = Self::Counting { first: 0, len: 0 };

    #[inline]
    pub fn len(&self) -> u32 {
        match self {
            Self::Counting { len, .. } => *len,
            Self::Listed(ids) => ids.len() as u32,
        }
    }

    /// `at` must be below its length.
    #[inline]
    pub fn get(&self, at: u32) -> u32 {
        match self {
            Self::Counting { first, .. } => first.wrapping_add(at),
            Self::Listed(ids) => ids[at as usize],
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = u32> + Clone {
        (0..self.len()).map(|at| self.get(at))
    }

    /// Where `id` is, in a list that rises.
    #[inline]
    pub fn position(&self, id: u32) -> Option<u32> {
        match self {
            Self::Counting { first, len } => id.checked_sub(*first).filter(|at| at < len),
            Self::Listed(ids) => ids.binary_search(&id).ok().map(|at| at as u32),
        }
    }

    /// Appends `count` numbers that count up from `start`.
    pub fn extend(&mut self, start: u32, count: u32) {
        match self {
            Self::Counting { len: 0, .. } => *self = Self::Counting { first: start, len: count },
            Self::Counting { first, len } if *first + *len == start => *len += count,
            _ => self.listed().extend(start..start + count),
        }
    }

    pub fn listed(&mut self) -> &mut Vec<u32> {
        match *self {
            Self::Listed(ref mut ids) => ids,
            Self::Counting { .. } => {
                *self = Self::Listed(Vec::from_iter(self.iter()));
                self.listed()
            }
        }
    }

    pub fn heap_bytes(&self) -> usize {
        if let Self::Listed(ids) = self { size_of_val(&**ids) } else { 0 }
    }
}

/// Memory that is kept only so that a step need not allocate. A clone starts without it.
#[derive(Debug, Default)]
pub struct Scratch<T>(pub T);

impl<T: Default> Clone for Scratch<T> {
    fn clone(&self) -> Self {
        Self::default()
    }
}
