//! Arrive: seek, and slow down to stop on the target.

use steerlab::behaviours::{self, seek_direction};

use super::prelude::*;
use crate::frame::palette::{CORAL, LILAC, SKY};
use crate::scenes::steering::ranges::MAX_VALUE;

pub const INFO: BehaviourInfo = BehaviourInfo {
    trails: TrailCount::All,
    target: TargetUse::Arrives,
    ..BehaviourInfo::new("arrive", "Arrive", LILAC)
};

parameters! {
    pub struct Arrive {
        /// Within this of its goal, a vehicle slows down. Leader following arrives too.
        "arrive.slowing_radius" => slowing_radius: f32 = 150.0, POSITIVE, "units", Live;
        /// Within this, it wants to stand still.
        "arrive.stop_radius" => stop_radius: f32 = 0.004, AMOUNT, "units", Live;
        /// The wanted speed is rounded up to a multiple of this.
        "arrive.speed_step" => speed_step: f32 = 0.0,
            Allowed::Real { min: 0.01, max: MAX_VALUE, also: Some((0.0, "smooth")) }, "units/s", Live;
        /// Arriving uses this in place of max_force.
        "arrive.max_force" => max_force: f32 = 900.0, AMOUNT, "units/s²", Live;
        /// How much arrive counts in a mix.
        "arrive.weight" => weight: f32 = 1.0, WEIGHT, "", Live;
    }
}

impl SteeringBehaviour for Arrive {
    #[inline(always)]
    fn steer(&self, vehicle: &Agent, tick: &TickContext) -> Vec2 {
        self.steer_to(tick.target, vehicle, tick)
    }

    fn describe(&self) -> Description {
        Description {
            caption: "Seek, but inside the slowing radius want less speed the nearer the target is.",
            help: "Far off, this is seek. Inside the slowing radius the speed that a vehicle \
                   wants shrinks with the distance left, so the steer points backward and brakes \
                   it. With enough force, it comes to rest without passing the target.",
        }
    }

    fn draw(&self, scene: &SceneView, frame: &mut Frame) {
        let Self { slowing_radius, stop_radius, .. } = *self;
        frame.named_ring(scene.target, slowing_radius, SKY, "slowing radius");
        if stop_radius >= 1.0 {
            frame.named_ring(scene.target, stop_radius, CORAL, "stop");
        }
    }
}

impl Arrive {
    /// Arrives at any point. Leader following uses it too.
    #[inline(always)]
    pub fn steer_to(&self, point: Vec2, vehicle: &Agent, tick: &TickContext) -> Vec2 {
        let Self { slowing_radius, stop_radius, speed_step, max_force, .. } = *self;
        let (offset, motor) = (tick.offset(vehicle, point), tick.motor_with(max_force));
        let distance = offset.0.length();
        if speed_step == 0.0 || distance <= stop_radius {
            return behaviours::Arrive { slowing_radius, stop_radius }
                .steer(vehicle, offset, &motor, DT);
        }
        // The C++ program has only a few speeds.
        let ramp = motor.max_speed * distance / slowing_radius;
        let speed = ((ramp / speed_step).ceil() * speed_step).min(motor.max_speed);
        motor.steer(vehicle.velocity, seek_direction(offset.0) * speed, DT)
    }
}
