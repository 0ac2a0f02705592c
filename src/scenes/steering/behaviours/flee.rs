//! Flee: full speed away from the target, while it is near.

use steerlab::Edges;
use steerlab::behaviours::lanes::are_on_threat;
use steerlab::behaviours::{Offset, brake, flee, flee_within};

use super::prelude::*;
use super::wander::Wander;
use crate::frame::palette::CORAL;
use crate::scenes::steering::behaviour::params_of;
use crate::scenes::steering::lanes::*;
use crate::scenes::steering::ranges::MAX_VALUE;

pub const INFO: BehaviourInfo = BehaviourInfo {
    trails: TrailCount::All,
    target: TargetUse::Flees,
    edges: EdgeAvoidance::Fence,
    ..BehaviourInfo::new("flee", "Flee", Colour::hex(0xff85c8))
};

parameters! {
    pub struct Flee {
        /// Vehicles flee within this of the target. Outside it they slow to rest, unless another
        /// behaviour is on. The automatic radius is 30 times the body's.
        "flee.panic_radius" => panic_radius: Auto = Auto::UNSET,
            Allowed::OrAuto(&Allowed::Real { min: 0.0, max: MAX_VALUE, also: Some((f64::INFINITY, "everywhere")) }),
            "units", Live;
        /// Whether they wander outside the panic radius, in place of slowing to rest.
        "flee.wanders" => wanders: bool = false, Allowed::TrueOrFalse, "", Live;
        /// How much flee counts in a mix. It must outweigh the flock's three rules to be seen.
        "flee.weight" => weight: f32 = 4.0, WEIGHT, "", Live;

        // Safe vehicles wander as that behaviour does.
        let wander: Wander;
    }
}

impl SteeringBehaviour for Flee {
    fn follow_scale(&mut self, scale: &Scale) {
        self.panic_radius.follow(scale.panic_radius());
    }

    #[inline(always)]
    fn steer(&self, vehicle: &Agent, tick: &TickContext) -> Vec2 {
        let threat = tick.offset(vehicle, tick.target(vehicle));
        if threat.0.length() < self.panic_radius.get() {
            flee_along_edges(vehicle, threat, self.panic_radius.get(), tick)
        } else if tick.is_alone && self.wanders {
            self.wander.steer(vehicle, tick)
        } else if tick.is_alone {
            brake(vehicle, &tick.motor, DT)
        } else {
            // In a mix, braking would fight the other behaviours.
            Vec2::ZERO
        }
    }

    fn before_tick(&mut self, _: &SceneView, all: &[&dyn SteeringBehaviour]) {
        self.wander.clone_from(params_of(all));
    }

    fn set_gpu_inputs(&self, inputs: &mut StepInputs, tick: &TickContext) {
        self.wander.set_gpu_inputs(inputs, tick);
        (inputs.uniforms)
            .set("flee.panic_radius", self.panic_radius.get())
            .set("flee.wanders", tick.is_alone && self.wanders);
    }

    fn after_move(&self, before: &[Agent], moved: &mut Moved, tick: &TickContext) {
        if tick.is_alone && self.wanders {
            self.wander.after_move(before, moved, tick);
        }
    }

    fn avoids_walls(&self) -> bool {
        self.wanders
    }

    fn untraced(&self) -> Option<&'static str> {
        self.wanders.then_some(
            "Safe vehicles wander at random. Only steerlab's own run, with its --seed, can match.",
        )
    }

    fn steer_all(&self, vehicles: &[Agent], steers: &mut [Vec2], tick: &TickContext) {
        self.steer_in_lanes(vehicles, steers, tick);
    }

    fn describe(&self) -> Description {
        if self.wanders {
            return Description {
                caption: "Inside the panic radius, want full speed away from the target. Outside \
                          it, wander.",
                help: "Flee is seek in reverse: a vehicle wants full speed straight away from the \
                       target. It does so only inside the panic radius, so the target clears a \
                       circle as it goes. Outside, a vehicle is safe, and wanders.",
            };
        }
        Description {
            caption: "Inside the panic radius, want full speed away from the target. Outside it, \
                      slow to rest.",
            help: "Flee is seek in reverse: a vehicle wants full speed straight away from the \
                   target. It does so only inside the panic radius. Outside, it wants no speed at \
                   all, and brakes.",
        }
    }

    fn draw(&self, scene: &SceneView, frame: &mut Frame) {
        let radius = self.panic_radius.get();
        if radius.is_finite() {
            frame.named_ring(scene.target, radius, CORAL, "panic radius");
        }
    }
}

impl LaneSteering for Flee {
    #[inline(always)]
    fn look_up(&self, vehicle: &Agent) -> Vec2 {
        if self.wanders { self.wander.look_up(vehicle) } else { Vec2::ZERO }
    }

    #[inline(always)]
    fn steer_lanes<S: Simd>(
        &self,
        vehicles: &Agents<S>,
        angles: Vec2x8<S>,
        tick: &TickContext,
    ) -> Vec2x8<S> {
        let (threat, motors) = (
            vehicles.offset(tick.targets_of(vehicles), &tick.space),
            motors(vehicles, &tick.motor),
        );
        let distance = threat.length();
        let panics = distance.simd_lt(self.panic_radius.get());
        // Those that are safe want no speed.
        let desired = (threat.over(distance) * -motors.max_speed).only(panics);
        let steers = motors.steer(vehicles.velocity, desired, DT);
        let steers = match (tick.is_alone, self.wanders) {
            (true, true) => steers.if_else(panics, self.wander.steer_lanes(vehicles, angles, tick)),
            (true, false) => steers,
            (false, _) => steers.only(panics),
        };
        let may_turn_aside = tick.space.edges() == Edges::Bounce;
        left_to_scalar(steers, if may_turn_aside { panics } else { are_on_threat(distance) })
    }
}

/// Flees far enough to get well clear of `radius`, and along any edge that is in the way.
#[inline(always)]
pub fn flee_along_edges(vehicle: &Agent, threat: Offset, radius: f32, tick: &TickContext) -> Vec2 {
    if tick.space.edges() != Edges::Bounce {
        return flee(vehicle, threat, &tick.motor, DT);
    }
    let look_ahead = (radius * 1.5 - threat.0.length()).min(tick.space.size().min_element());
    flee_within(vehicle, threat, &tick.space.area(), look_ahead.max(0.0), &tick.motor, DT)
}
