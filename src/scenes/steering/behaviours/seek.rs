//! Seek: full speed at the target.

use steerlab::behaviours::{bank, seek, seek_direction};

use super::prelude::*;
use crate::frame::palette::{CORAL, GOLD, TEXT};
use crate::scenes::steering::context::rank;
use crate::scenes::steering::lanes::*;

pub const INFO: BehaviourInfo = BehaviourInfo {
    trails: TrailCount::One,
    target: TargetUse::Direct,
    ..BehaviourInfo::new("seek", "Seek", Colour::hex(0xffa14f))
};

/// Full speed is drawn as an arrow of this share of the world's height.
const ARROW_SHARE: f32 = 0.17;

parameters! {
    pub struct Seek {
        /// To turn back, a vehicle slows only to this share of its top speed, and swings round. At 0
        /// it stops and flips.
        "seek.turning_speed" => turning_speed: f32 = 0.0, SHARE, "", Live;
        /// Each vehicle aims at a point of its own, up to this far from the target, so that a crowd
        /// need not all pass through one point. Vehicle 0 aims at the target itself.
        "seek.spread" => spread: f32 = 0.0, AMOUNT, "units", Live;
        /// The share of max_force that a vehicle has at its top speed. Less makes wider swings.
        "seek.force" => force: f32 = 1.0, SHARE, "", Live;
        /// How much seek counts in a mix.
        "seek.weight" => weight: f32 = 1.0, WEIGHT, "", Live;
    }
}

impl SteeringBehaviour for Seek {
    #[inline(always)]
    fn steer(&self, vehicle: &Agent, tick: &TickContext) -> Vec2 {
        let mut motor = tick.motor_of(vehicle);
        if self.force < 1.0 {
            let pace = (vehicle.velocity.length() / motor.max_speed).min(1.0);
            motor.max_force *= 1.0 - (1.0 - self.force) * pace * pace;
        }
        let steer = seek(vehicle, tick.offset(vehicle, self.aim(vehicle, tick)), &motor, DT);
        if self.turning_speed > 0.0 {
            bank(vehicle, steer, motor.max_speed * self.turning_speed)
        } else {
            steer
        }
    }

    fn set_gpu_inputs(&self, StepInputs { uniforms, .. }: &mut StepInputs, _: &TickContext) {
        let Self { turning_speed, spread, force, .. } = *self;
        uniforms
            .set("seek.turning_speed", turning_speed)
            .set("seek.spread", spread)
            .set("seek.force", force);
    }

    fn goal(&self, vehicle: &Agent, tick: &TickContext) -> Option<Goal> {
        let point = self.aim(vehicle, tick);
        (point != tick.target(vehicle)).then_some(Goal {
            name: "To its own aim",
            point,
            arrives: false,
        })
    }

    fn destination(&self, vehicle: &Agent, tick: &TickContext) -> Option<Vec2> {
        Some(self.aim(vehicle, tick))
    }

    fn steer_all(&self, vehicles: &[Agent], steers: &mut [Vec2], tick: &TickContext) {
        self.steer_in_lanes(vehicles, steers, tick);
    }

    fn describe(&self) -> Description {
        Description {
            caption: "Want full speed toward the target. Nothing says to slow down, so they \
                      overshoot and come back.",
            help: "A vehicle wants full speed straight at the target, and steers by the \
                   difference between that velocity and its own. The steer is capped at \
                   max_force, so it cannot stop or turn on the spot. It flies through the target, \
                   swings round, and comes back.",
        }
    }

    fn draw_example(&self, scene: &SceneView, vehicle: &Agent, frame: &mut Frame) {
        // Among obstacles, the way that it wants is often not the way that it takes.
        if scene.tick.is_alone && scene.tick.world.is_empty() && scene.others.is_none() {
            draw_triangle(scene, vehicle, frame);
        }
    }
}

impl LaneSteering for Seek {
    #[inline(always)]
    fn steer_lanes<S: Simd>(
        &self,
        vehicles: &Agents<S>,
        _: Vec2x8<S>,
        tick: &TickContext,
    ) -> Vec2x8<S> {
        let mut motors = tick.motors_of(vehicles);
        let speed = vehicles.velocity.length();
        if self.force < 1.0 {
            let pace = (speed / motors.max_speed).min_precise(1.0);
            motors.max_force *= vehicles.splat(1.0) - pace * (1.0 - self.force) * pace;
        }
        let aims = if self.spread == 0.0 {
            tick.targets_of(vehicles)
        } else {
            vehicles.map(|it| self.aim(it, tick))
        };
        let steers =
            motors.steer_along(vehicles.velocity, vehicles.offset(aims, &tick.space).unit(), DT);
        if self.turning_speed == 0.0 {
            return steers;
        }
        let hardest_braking = (motors.max_speed * self.turning_speed - speed).min(0.0);
        left_to_scalar(steers, steers.dot(vehicles.heading).simd_lt(hardest_braking))
    }
}

impl Seek {
    #[inline(always)]
    fn aim(&self, vehicle: &Agent, tick: &TickContext) -> Vec2 {
        if self.spread == 0.0 {
            return tick.target(vehicle);
        }
        // The slow ones turn tightest, so they aim furthest out.
        tick.target(vehicle) + vehicle.fallback_direction() * self.spread * rank(vehicle).sqrt()
    }
}

/// Reynolds' triangle: the steer is what takes the velocity to the desired one.
fn draw_triangle(scene: &SceneView, vehicle: &Agent, frame: &mut Frame) {
    let to_target = scene.tick.offset(vehicle, scene.tick.target(vehicle)).0;
    let full_length = scene.tick.space.size().y * ARROW_SHARE;
    let velocity =
        (vehicle.velocity / scene.tick.motor.max_speed).clamp_length_max(1.0) * full_length;
    let desired = seek_direction(to_target) * full_length;
    let at = anchor_of(vehicle);
    frame.highlight(at, HIGHLIGHT_RADIUS, TEXT);
    // A shorter arrow would be smaller than its head.
    let min_length = scene.tick.space.size().y * 0.03;
    // The two are often parallel, so their labels go on opposite sides.
    let turn = if velocity.perp_dot(desired) < -min_length * min_length { -1.0 } else { 1.0 };
    for (arrow, side, colour, label) in
        [(velocity, -turn, TEXT, "velocity"), (desired, turn, GOLD, "desired")]
    {
        if arrow.length() > min_length {
            frame.arrow(at, arrow, colour);
            frame.label(
                label,
                at.plus(arrow),
                (arrow + arrow.perp() * side).normalize_or_zero(),
                colour,
            );
        }
    }
    if velocity.perp_dot(desired).abs() > 3.0 * min_length * min_length {
        let steer = desired - velocity;
        frame.arrow(at.plus(velocity), steer, CORAL);
        // On a shorter arrow, the name would run into the other two.
        if steer.length() > 4.0 * min_length {
            frame.label(
                "steer",
                at.plus(velocity + steer * 0.5),
                steer.normalize_or_zero().perp() * -turn,
                CORAL,
            );
        }
    }
}
