//! Interpose: keep between the target and a threat to it.

use super::prelude::*;
use crate::model::frame::palette::{CORAL, MUTED_TEXT};
use crate::model::frame::{Anchor, Line, Stroke};
use crate::model::params::PairOf;
use crate::scenes::steering::marks::{aim, anchor_of_mover, dashed_line};
use crate::scenes::steering::ranges::pair;

pub const INFO: BehaviourInfo = BehaviourInfo {
    trails: TrailCount::One,
    target: TargetUse::Guarded,
    needs_other: true,
    ..BehaviourInfo::new("interpose", "Interpose", Colour::hex(0xf5e06b))
};

/// From the target to each threat. More would only fill the floor.
const MAX_LINES: usize = 12;

parameters! {
    pub struct Interpose {
        /// How far the first vehicle's place is along the way from the target to the threat. The others
        /// stand before and behind it.
        "interpose.share" => share: f32 = 0.5, SHARE, "", Live;
        /// Where the threat is, for vehicles that have no `other` group.
        "interpose.point" => point: Vec2 = Vec2::ZERO, pair(PairOf::Coordinates, None), "units", Live;
        /// How much interpose counts in a mix.
        "interpose.weight" => weight: f32 = 1.0, WEIGHT, "", Live;
    }
}

impl SteeringBehaviour for Interpose {
    fn part(&self, siblings: &Siblings) -> Part {
        with_other!(self.settings(), siblings)
    }

    fn aim(&self) -> Option<Aim> {
        Some(Aim { name: "To its place between them", arrives: true })
    }

    fn describe(&self) -> Description {
        Description {
            caption: "Get between the target and the nearest threat to it, and move as they do.",
            help: "A vehicle's place is on the line from the target to the threat. It wants that \
                   place's own velocity, plus enough to close the gap, so it does not lag behind \
                   while they move.",
        }
    }

    fn draw(&self, scene: &SceneView, frame: &mut Frame) {
        let stroke = Stroke::dashed(CORAL.faded(0.5), 1.5);
        let threats = scene.others.into_iter().flatten().take(MAX_LINES);
        frame.floor.lines.extend(threats.map(|it| Line {
            from: scene.target,
            to: anchor_of(it),
            stroke,
        }));
        if scene.others.is_none() {
            frame.highlight(self.point.into(), 7.0, CORAL);
            frame.label(
                "threat",
                Anchor::from(self.point).offset_on_screen(Vec2::NEG_Y * 8.0),
                Vec2::NEG_Y,
                CORAL,
            );
        }
    }

    fn draw_example(&self, scene: &SceneView, vehicle: &Agent, frame: &mut Frame) {
        if scene.others.is_none() {
            self.draw_selected(scene, vehicle, frame);
        }
        if let Some(place) = scene.aim(vehicle) {
            aim(vehicle, Anchor::moving(place, vehicle.velocity), "its place", INFO.colour, frame);
        }
    }

    fn draw_selected(&self, scene: &SceneView, vehicle: &Agent, frame: &mut Frame) {
        let [from, to] =
            self.settings().ends(vehicle, &scene.context).map(|it| anchor_of_mover(&it));
        dashed_line(from, to, MUTED_TEXT, frame);
    }
}

impl Interpose {
    fn settings(&self) -> simulation::Interpose {
        simulation::Interpose::default().point(self.point).share(self.share)
    }
}
