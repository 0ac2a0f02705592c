//! Flee: full speed away from the target, while it is near.

use steerlab::behaviours::{brake, flee};

use super::prelude::*;
use crate::frame::palette::CORAL;
use crate::scenes::steering::ranges::MAX_VALUE;

pub const INFO: BehaviourInfo = BehaviourInfo {
    trails: TrailCount::All,
    target: TargetUse::Flees,
    edges: EdgeAvoidance::Fence,
    parts_huddles: true,
    ..BehaviourInfo::new("flee", "Flee", Colour::hex(0xff85c8))
};

parameters! {
    pub struct Flee {
        /// Vehicles flee within this of the target. Outside it they slow to rest, unless another
        /// behaviour is on.
        "flee.panic_radius" => panic_radius: f32 = 300.0,
            Allowed::Real { min: 0.0, max: MAX_VALUE, also: Some((f64::INFINITY, "everywhere")) },
            "units", Live;
        /// How much flee counts in a mix. It must outweigh the flock's three rules to be seen.
        "flee.weight" => weight: f32 = 4.0, WEIGHT, "", Live;
    }
}

impl SteeringBehaviour for Flee {
    #[inline(always)]
    fn steer(&self, vehicle: &Agent, tick: &TickContext) -> Vec2 {
        let threat = tick.offset(vehicle, tick.target);
        if threat.0.length() < self.panic_radius {
            flee(vehicle, threat, &tick.motor, DT)
        } else if tick.is_alone {
            brake(vehicle, &tick.motor, DT)
        } else {
            // In a mix, braking would fight the other behaviours.
            Vec2::ZERO
        }
    }

    fn describe(&self) -> Description {
        Description {
            caption: "Inside the panic radius, want full speed away from the target. Outside it, \
                      slow to rest.",
            help: "Flee is seek in reverse: a vehicle wants full speed straight away from the \
                   target. It does so only inside the panic radius. Outside, it wants no speed at \
                   all, and brakes.",
        }
    }

    fn draw(&self, scene: &SceneView, frame: &mut Frame) {
        let radius = self.panic_radius;
        if radius.is_finite() {
            frame.named_ring(scene.target, radius, CORAL, "panic radius");
        }
    }
}
