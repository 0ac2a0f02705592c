//! Pursue: head for where the quarry can be met.

use super::prelude::*;
use crate::model::frame::palette::MUTED_TEXT;
use crate::scenes::steering::marks::{aim, anchor_of_mover, dashed_line};

pub const INFO: BehaviourInfo = BehaviourInfo {
    trails: TrailCount::One,
    target: TargetUse::Indirect,
    needs_other: true,
    ..BehaviourInfo::new("pursue", "Pursue", Colour::hex(0xff9457))
};

parameters! {
    pub struct Pursue {
        /// The furthest that a vehicle foresees its quarry's course. At 0 it only seeks.
        "pursue.max_prediction" => max_prediction: f32 = 4.0, Allowed::real(0.0, 40.0), "s", Live;
        /// How much pursue counts in a mix.
        "pursue.weight" => weight: f32 = 1.0, WEIGHT, "", Live;
    }
}

impl SteeringBehaviour for Pursue {
    fn part(&self, siblings: &Siblings) -> Part {
        with_other!(simulation::Pursue::default().max_prediction(self.max_prediction), siblings)
    }

    fn aim(&self) -> Option<Aim> {
        Some(Aim { name: "To the meeting point", arrives: false })
    }

    fn describe(&self) -> Description {
        Description {
            caption: "A pursuer heads for where it can meet its quarry, and not for where that is now.",
            help: "A vehicle foresees its quarry's course, turn included, and seeks the first point \
                   of it that it can reach in time. So it cuts corners where a seeker trails \
                   behind, and can catch a quarry that is faster.",
        }
    }

    fn draw_example(&self, scene: &SceneView, vehicle: &Agent, frame: &mut Frame) {
        if let Some(point) = scene.aim(vehicle) {
            let quarry = scene.context.seen_target(vehicle);
            dashed_line(anchor_of_mover(&quarry), point.into(), MUTED_TEXT, frame);
            aim(vehicle, point.into(), "meeting point", INFO.colour, frame);
        }
    }

    fn untraced(&self) -> Option<&'static str> {
        Some(
            "Our pursuers reckon with how their quarry has been turning, which a trace does not hold.",
        )
    }
}
