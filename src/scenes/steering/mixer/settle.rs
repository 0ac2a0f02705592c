//! Lets a crowd that ORCA keeps apart come to rest round its goal.

use glam::Vec2;
use steerlab::Agent;
use steerlab::behaviours::Settle;
use steerlab::neighbours::Body;

use super::{BehaviourMixer, per_batch};
use crate::scenes::steering::DT;

/// As many as can touch a body of their own size, and two more.
const NEIGHBOURS: usize = 8;

impl BehaviourMixer<'_> {
    /// As the tick begins.
    #[inline]
    pub fn has_settled(&self, vehicle: &Agent) -> bool {
        let state = self.orca.and_then(|it| it.settling.get(self.ids.get(vehicle.id) as usize));
        state.is_some_and(|it| it.is_settled())
    }

    /// Replaces the wanted change of velocity of each vehicle that is to rest. It reads only the state
    /// that the tick began with, so doing it twice changes nothing.
    pub(super) fn settle(&self, vehicles: &[Agent], changes: &mut [Vec2]) {
        let (Some(crowd), tick) = (self.orca, &self.tick) else { return };
        let shared = Settle {
            spacing: self.params.behaviours.arrive.spacing.get(),
            ..Settle::new(tick.radius, tick.motor.max_speed, self.params.count)
        };
        let wants = vehicles.iter().zip(&*changes);
        let bodies = per_batch(wants.map(|(it, &change)| self.body(it, it.velocity + change)));
        let state = |body: &Body| crowd.settling[body.id as usize];
        let (bodies, reach) =
            (&bodies[..vehicles.len()], shared.reach(crowd.bodies.largest_radius()));
        crowd.bodies.nearest(bodies, NEIGHBOURS, reach, |index, others| {
            let (vehicle, body) = (&vehicles[index], &bodies[index]);
            let own = tick.own_target(vehicle);
            let rule = if own.is_some() { Settle { count: 1, ..shared } } else { shared };
            let others = others.iter().map(|&it| (it, state(it)));
            let (next, rests) =
                rule.step(body, tick.target(vehicle), state(body), others, tick.world, DT);
            self.wishes.set_settling(vehicle, next);
            if rests {
                changes[index] = -vehicle.velocity;
            }
        });
    }
}
