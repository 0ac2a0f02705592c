//! Seek: full speed at the target.

use steerlab::behaviours::{seek, seek_direction};

use super::prelude::*;
use crate::frame::palette::{CORAL, GOLD, TEXT};

pub const INFO: BehaviourInfo = BehaviourInfo {
    trails: TrailCount::One,
    target: TargetUse::Direct,
    ..BehaviourInfo::new("seek", "Seek", Colour::hex(0xffa14f))
};

/// A velocity is drawn as the distance that it covers in this long.
const ARROW_SECONDS: f32 = 0.9;

parameters! {
    pub struct Seek {
        /// How much seek counts in a mix.
        "seek.weight" => weight: f32 = 1.0, WEIGHT, "", Live;
    }
}

impl SteeringBehaviour for Seek {
    #[inline(always)]
    fn steer(&self, vehicle: &Agent, tick: &TickContext) -> Vec2 {
        seek(vehicle, tick.offset(vehicle, tick.target), &tick.motor, DT)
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
        if scene.is_alone {
            draw_triangle(scene, vehicle, frame);
        }
    }
}

/// Reynolds' triangle: the steer is what takes the velocity to the desired one.
fn draw_triangle(scene: &SceneView, vehicle: &Agent, frame: &mut Frame) {
    let to_target = scene.space.offset(vehicle.position, scene.target.position);
    let velocity = vehicle.velocity * ARROW_SECONDS;
    let desired = seek_direction(to_target) * scene.motor.max_speed * ARROW_SECONDS;
    let at = anchor_of(vehicle);
    frame.highlight(at, HIGHLIGHT_RADIUS, TEXT);
    // A shorter arrow would be smaller than its head.
    let min_length = scene.space.size().x * 0.03;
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
