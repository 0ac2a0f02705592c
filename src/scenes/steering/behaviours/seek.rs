//! Seek: full speed at the target.

use super::prelude::*;
use crate::model::frame::palette::{CORAL, GOLD, TEXT};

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
    fn part(&self, siblings: &Siblings) -> Part {
        let seek = simulation::Seek::default().turning_speed(self.turning_speed);
        with_other!(seek.spread(self.spread).force(self.force), siblings)
    }

    fn aim(&self) -> Option<Aim> {
        Some(Aim { name: "To its own aim", arrives: false })
    }

    fn unlike_original(&self) -> &'static str {
        if self.spread > 0.0 {
            "In the original all aim at one point, and pile up on it. Ours each aim at a point of their own near the target, and swing round."
        } else {
            SAME_RULE
        }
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
        if scene.context.is_alone && scene.context.world.is_empty() && scene.others.is_none() {
            draw_triangle(scene, vehicle, frame);
        }
    }
}

/// Reynolds' triangle: the steer is what takes the velocity to the desired one.
fn draw_triangle(scene: &SceneView, vehicle: &Agent, frame: &mut Frame) {
    let to_target = scene.context.offset(vehicle, scene.context.target(vehicle).position);
    let full_length = scene.context.space.size().y * ARROW_SHARE;
    let velocity =
        (vehicle.velocity / scene.context.motor.max_speed).clamp_length_max(1.0) * full_length;
    let desired = to_target.normalize_or_zero() * full_length;
    let at = anchor_of(vehicle);
    frame.highlight(at, HIGHLIGHT_RADIUS, TEXT);
    // A shorter arrow would be smaller than its head.
    let min_length = scene.context.space.size().y * 0.03;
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
