//! One vehicle's coming tick, taken apart. It runs the tick's own functions, on a copy of the scene.
//!
//! Looking ahead, and not back, means that the arrows belong to the picture that they are drawn on,
//! and answer a slider while the scene stands still.

use glam::Vec2;

use super::behaviour::Behaviour;
use super::params::Params;
use super::pilot::Pilot;
use super::{Steering, TICK_SECONDS};
use crate::ai::Agent;
use crate::ai::flock::{Flock, Outlook, all_pairs};
use crate::frame::palette::{CORAL, GOLD, LILAC, MINT, QUIET_INK, SKY};
use crate::frame::{Colour, Force};

const FLOCK_RULES: [(&str, Colour); 3] =
    [("separation", CORAL), ("alignment", SKY), ("cohesion", MINT)];

pub struct Ledger {
    pub vehicle: Agent,
    /// They add up to the change of its velocity.
    pub forces: Vec<Force>,
    /// If it heeds its neighbours.
    pub outlook: Option<Outlook>,
    /// The point that it arrives at under leader following.
    pub goal: Vec2,
}

pub fn ledger(scene: &Steering, id: u32, tick: u64) -> Option<Ledger> {
    let mut scene = scene.clone();
    scene.prepare(tick);
    let vehicle = *scene.vehicles.find(id)?;
    let flock = scene.params.flock_rules().map(|rules| scene.flock(rules));
    let outlook = flock.and_then(|flock| scene.vehicles.outlook(id, flock, tick));

    let Steering { params, line, target, .. } = &scene;
    // Each steer is worked out again with no cap, to see whether the cap cut it.
    let no_cap = Params { max_force: f32::INFINITY, arrive_force: f32::INFINITY, ..params.clone() };
    let [pilot, free_pilot] = [params, &no_cap].map(|params| Pilot::new(&scene, params, tick));

    let mut forces = Vec::new();
    if let Some((flock, outlook)) = flock.zip(outlook.as_ref()) {
        let [steers, free] = [flock, Flock { motor: no_cap.motor(), ..flock }]
            .map(|flock| all_pairs::steers(&vehicle, outlook.pulls, &flock));
        // Followers only keep apart.
        let rules = if params.behaviour.has(Behaviour::Flock) { 3 } else { 1 };
        forces.extend((0..rules).map(|rule| force(FLOCK_RULES[rule], steers[rule], free[rule])));
    }
    for behaviour in params.behaviour.iter().filter(|&behaviour| behaviour != Behaviour::Flock) {
        let [steer, free] = [&pilot, &free_pilot]
            .map(|pilot| pilot.steer(behaviour, &vehicle) * params.weight(behaviour));
        forces.push(force((behaviour.word(), colour(behaviour)), steer, free));
    }
    let steer = forces.iter().map(|force| force.value * TICK_SECONDS).sum();
    forces.extend(limits(&pilot, params, vehicle, steer));

    let goal = line.goal(id, target.position, params.leader_scale);
    Some(Ledger { vehicle, forces, outlook, goal })
}

/// What the walls and the speed limit do to a vehicle whose behaviours come to `steer`.
fn limits(pilot: &Pilot, params: &Params, vehicle: Agent, steer: Vec2) -> [Force; 2] {
    let mut push = [Vec2::ZERO];
    pilot.steer_from_walls(&[vehicle], &mut push);
    let steer = steer + push[0];
    let moved = params.motor().advance(&vehicle, steer);
    let mut bounced = [moved];
    pilot.keep_in_pen(&[vehicle], &mut bounced);
    pilot.keep_in_world(&mut bounced);

    let walls = push[0] + (bounced[0].velocity - moved.velocity);
    let speed_limit = moved.velocity - (vehicle.velocity + steer);
    [("walls", Colour::hex(0xd9a679), walls), ("speed limit", QUIET_INK, speed_limit)]
        .map(|(name, colour, change)| Force::new(name, colour, change / TICK_SECONDS))
}

fn force((name, colour): (&'static str, Colour), steer: Vec2, free: Vec2) -> Force {
    let uncapped = (free != steer).then(|| free.length() / TICK_SECONDS);
    Force { uncapped, ..Force::new(name, colour, steer / TICK_SECONDS) }
}

fn colour(behaviour: Behaviour) -> Colour {
    match behaviour {
        Behaviour::Seek => Colour::hex(0xffa14f),
        Behaviour::Arrive => LILAC,
        Behaviour::Containment => Colour::hex(0xb8e25a),
        Behaviour::Wander => GOLD,
        Behaviour::Flock => SKY,
        Behaviour::Leader => Colour::hex(0x93a2ff),
        Behaviour::Flee => Colour::hex(0xff85c8),
    }
}

#[cfg(test)]
mod tests;
