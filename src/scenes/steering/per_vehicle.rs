//! A value for each vehicle, kept by id and brought up to date in parallel.

use rayon::prelude::*;
use steerlab::Agent;

#[derive(Debug, Default)]
pub struct PerVehicle<T> {
    values: Vec<T>,
    /// The new values in the vehicles' own order. It is kept so that a tick allocates nothing.
    scratch: Vec<T>,
}

impl<T: Copy + Default + Send + Sync> PerVehicle<T> {
    /// Empty until the first update.
    #[inline]
    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// `next` is given each vehicle's last value, which at first is the default.
    pub fn update(&mut self, vehicles: &[Agent], next: impl Fn(&Agent, T) -> T + Sync) {
        let Self { values, scratch } = self;
        values.resize(vehicles.len(), T::default());
        (vehicles.par_iter().with_min_len(256))
            .map(|vehicle| next(vehicle, values[vehicle.id as usize]))
            .collect_into_vec(scratch);
        vehicles.iter().zip(&*scratch).for_each(|(vehicle, &it)| values[vehicle.id as usize] = it);
    }

    pub fn heap_bytes(&self) -> usize {
        size_of_val(&*self.values)
    }
}

impl<T: Clone> Clone for PerVehicle<T> {
    fn clone(&self) -> Self {
        Self { values: self.values.clone(), scratch: Vec::new() }
    }
}
