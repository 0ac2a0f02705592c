//! Reading the vehicles off, and putting them where a trace says that they were.

use glam::Vec2;

use super::behaviour::Behaviour;
use super::params::Following;
use super::{Steering, start};
use crate::ai::Agent;
use crate::scenes::{Placeable, Placement};

impl Placeable for Steering {
    fn placements(&self) -> Vec<Placement> {
        self.vehicles.by_id().map(placement).collect()
    }

    fn place(&mut self, placements: &[Placement]) {
        let Self { vehicles, params, space, .. } = self;
        vehicles.replace_each(|old| match placements[old.id as usize] {
            // Only the vehicle itself knows which way it faced when it stopped.
            new if new == placement(old) => *old,
            new => Agent {
                wander: old.wander,
                parting_ticks: old.parting_ticks,
                ..start::vehicle(old.id, new, params, space)
            },
        });
    }

    fn distance(&self, ours: Vec2, other: Vec2) -> f32 {
        let other = if self.space.wraps { self.space.bring_in(other) } else { other };
        self.space.offset(ours, other).length()
    }

    fn untraced(&self) -> Vec<&'static str> {
        use Behaviour::{Arrive, Flee, Leader, Seek, Wander};
        let (params, mix) = (&self.params, self.params.behaviour);
        let reasons = [
            (
                mix.has(Wander),
                "Wander is random. Only steerlab's own run, with its --seed, can match.",
            ),
            (
                mix.has_any(&[Seek, Arrive, Leader, Flee]) && params.target.is_none(),
                "Our target is on tour. If the trace's stood still, give --set target=[X,Y].",
            ),
            (
                mix.has(Leader) && params.following == Following::Chain,
                "Our followers head for the links of a chain, which a trace does not hold.",
            ),
        ];
        reasons.into_iter().filter_map(|(applies, reason)| applies.then_some(reason)).collect()
    }
}

fn placement(vehicle: &Agent) -> Placement {
    Placement { position: vehicle.position, velocity: vehicle.velocity }
}
