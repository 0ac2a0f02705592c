//! What a vehicle in a crowd remembers from one tick to the next.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use glam::Vec2;
use steerlab::Agent;
use steerlab::orca::Sidestep;

/// By id, each vehicle's last preferred velocity and sidestep, as the bits of `f32`s. They are atomic
/// because parallel jobs write them; no two jobs have the same vehicle.
#[derive(Default)]
pub struct Wishes(Vec<[AtomicU32; 3]>);

impl Wishes {
    /// With 0, they are forgotten.
    pub fn resize(&mut self, count: usize) {
        self.0.resize_with(count, Default::default);
    }

    /// Where none is kept, it is the vehicle's own velocity.
    #[inline]
    pub fn preferred(&self, vehicle: &Agent) -> Vec2 {
        let kept = self.0.get(vehicle.id as usize);
        kept.map_or(vehicle.velocity, |[x, y, _]| Vec2::new(load(x), load(y)))
    }

    #[inline]
    pub fn sidestep(&self, vehicle: &Agent) -> Sidestep {
        Sidestep(load(&self.0[vehicle.id as usize][2]))
    }

    #[inline]
    pub fn set(&self, vehicle: &Agent, preferred: Vec2, Sidestep(sidestep): Sidestep) {
        for (slot, value) in
            self.0[vehicle.id as usize].iter().zip([preferred.x, preferred.y, sidestep])
        {
            slot.store(value.to_bits(), Relaxed);
        }
    }

    pub fn heap_bytes(&self) -> usize {
        size_of_val(&*self.0)
    }
}

impl Clone for Wishes {
    fn clone(&self) -> Self {
        Self(self.0.iter().map(|it| it.each_ref().map(|slot| slot.load(Relaxed).into())).collect())
    }
}

#[inline]
fn load(slot: &AtomicU32) -> f32 {
    f32::from_bits(slot.load(Relaxed))
}
