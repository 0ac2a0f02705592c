//! What a vehicle in a crowd remembers from one tick to the next.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use glam::Vec2;
use steerlab::Agent;
use steerlab::behaviours::Settling;
use steerlab::orca::Sidestep;

/// By id, each vehicle's last preferred velocity, sidestep and settling, as the bits of `f32`s. They are atomic
/// because parallel jobs write them; no two jobs have the same vehicle.
#[derive(Default)]
pub struct Wishes(Vec<[AtomicU32; 6]>);

impl Wishes {
    /// With 0, they are forgotten.
    pub fn resize(&mut self, count: usize) {
        self.0.resize_with(count, Default::default);
    }

    /// Where none is kept, it is the vehicle's own velocity.
    #[inline]
    pub fn preferred(&self, vehicle: &Agent) -> Vec2 {
        let kept = self.0.get(vehicle.id as usize);
        kept.map_or(vehicle.velocity, |[x, y, ..]| Vec2::new(load(x), load(y)))
    }

    #[inline]
    pub fn sidestep(&self, vehicle: &Agent) -> Sidestep {
        Sidestep(load(&self.0[vehicle.id as usize][2]))
    }

    #[inline]
    pub fn set(&self, vehicle: &Agent, preferred: Vec2, Sidestep(sidestep): Sidestep) {
        store(&self.0[vehicle.id as usize], [preferred.x, preferred.y, sidestep]);
    }

    #[inline]
    pub fn settling(&self, id: u32) -> Settling {
        self.0.get(id as usize).map_or(Settling::default(), |[.., x, y, waited]| Settling {
            goal: Vec2::new(load(x), load(y)),
            waited: load(waited),
        })
    }

    #[inline]
    pub fn set_settling(&self, vehicle: &Agent, Settling { goal, waited }: Settling) {
        store(&self.0[vehicle.id as usize][3..], [goal.x, goal.y, waited]);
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
fn store(slots: &[AtomicU32], values: [f32; 3]) {
    slots.iter().zip(values).for_each(|(slot, value)| slot.store(value.to_bits(), Relaxed));
}

#[inline]
fn load(slot: &AtomicU32) -> f32 {
    f32::from_bits(slot.load(Relaxed))
}
