//! Interpose: keep between the target and a threat to it.

use steerlab::behaviours::{self, Mover};

use super::prelude::*;
use crate::frame::Anchor;
use crate::frame::palette::{CORAL, MUTED_TEXT};
use crate::params::PairOf;
use crate::scenes::steering::marks::{aim, anchor_of_mover, dashed_line};
use crate::scenes::steering::ranges::pair;

pub const INFO: BehaviourInfo = BehaviourInfo {
    trails: TrailCount::One,
    target: TargetUse::Guarded,
    heeds_other: true,
    ..BehaviourInfo::new("interpose", "Interpose", Colour::hex(0xf5e06b))
};

parameters! {
    pub struct Interpose {
        /// How far a vehicle's place is along the way from the target to the threat.
        "interpose.share" => share: f32 = 0.5, SHARE, "", Live;
        /// Where the threat is, for vehicles that have no `other` group.
        "interpose.point" => point: Vec2 = Vec2::ZERO, pair(PairOf::Coordinates, None), "units", Live;
        /// How much interpose counts in a mix.
        "interpose.weight" => weight: f32 = 1.0, WEIGHT, "", Live;
    }
}

impl SteeringBehaviour for Interpose {
    #[inline(always)]
    fn steer(&self, vehicle: &Agent, tick: &TickContext) -> Vec2 {
        let [ward, threat] = self.ends(vehicle, tick);
        let rule = behaviours::Interpose { share: self.share, deceleration: tick.deceleration() };
        rule.steer(vehicle, &ward, &threat, &tick.motor, DT)
    }

    fn destination(&self, vehicle: &Agent, tick: &TickContext) -> Option<Vec2> {
        let [ward, threat] = self.ends(vehicle, tick);
        Some(ward.position.lerp(threat.position, self.share))
    }

    fn goal(&self, vehicle: &Agent, tick: &TickContext) -> Option<Goal> {
        let point = self.destination(vehicle, tick)?;
        Some(Goal { name: "To its place between them", point, arrives: true })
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
        self.draw_selected(scene, vehicle, frame);
        let [ward, threat] = self.ends(vehicle, &scene.tick);
        let place = Anchor::moving(
            ward.position.lerp(threat.position, self.share),
            ward.velocity.lerp(threat.velocity, self.share),
        );
        aim(vehicle, place, "its place", INFO.colour, frame);
    }

    fn draw_selected(&self, scene: &SceneView, vehicle: &Agent, frame: &mut Frame) {
        let [from, to] = self.ends(vehicle, &scene.tick).map(|it| anchor_of_mover(&it));
        dashed_line(from, to, MUTED_TEXT, frame);
    }
}

impl Interpose {
    /// The one that it guards, and the threat, each on the nearer side of any seam.
    #[inline(always)]
    fn ends(&self, vehicle: &Agent, tick: &TickContext) -> [Mover; 2] {
        let fixed = Mover::new(self.point, Vec2::ZERO);
        let threat = if tick.targets.others.is_empty() { fixed } else { tick.other(vehicle) };
        let ward = tick.ward(vehicle);
        let (seen, to_threat) =
            (tick.seen(vehicle, ward), tick.space.offset(ward.position, threat.position));
        [seen, Mover { position: seen.position + to_threat, ..threat }]
    }
}
