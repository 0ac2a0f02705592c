//! Evade: flee from where the threat is about to be, while it is near.

use super::prelude::*;
use crate::model::frame::Anchor;
use crate::model::frame::palette::CORAL;
use crate::scenes::steering::marks::{anchor_of_mover, dashed_line};
use crate::scenes::steering::ranges::MAX_VALUE;

pub const INFO: BehaviourInfo = BehaviourInfo {
    trails: TrailCount::All,
    target: TargetUse::Flees,
    needs_other: true,
    ..BehaviourInfo::new("evade", "Evade", Colour::hex(0xf08cff))
};

/// More rings than this would only be clutter.
const MAX_RINGS: usize = 8;

parameters! {
    pub struct Evade {
        /// Vehicles evade a threat that is within this. Otherwise they slow to rest, unless another
        /// behaviour is on. The automatic radius is 30 times the body's.
        "evade.panic_radius" => panic_radius: Auto = Auto::UNSET,
            Allowed::OrAuto(&Allowed::Real { min: 0.0, max: MAX_VALUE, also: Some((f64::INFINITY, "everywhere")) }),
            "units", Live;
        /// The furthest that a vehicle foresees the threat's course. At 0 it only flees.
        "evade.max_prediction" => max_prediction: f32 = 1.0, Allowed::real(0.0, 10.0), "s", Live;
        /// How much evade counts in a mix. It must outweigh the flock's three rules to be seen.
        "evade.weight" => weight: f32 = 4.0, WEIGHT, "", Live;
    }
}

impl SteeringBehaviour for Evade {
    fn follow_scale(&mut self, scale: &Scale) {
        self.panic_radius.follow(simulation::Evade::default().panic_radius_for(scale));
    }

    fn part(&self, siblings: &Siblings) -> Part {
        with_other!(self.settings(), siblings)
    }

    fn describe(&self) -> Description {
        Description {
            caption: "Flee from where the threat is about to be, which steps out of its way.",
            help: "A fleer runs straight away, and a faster threat runs it down. An evader flees \
                   from a point ahead of the threat, so it gets out of the way, and the sooner the \
                   faster the threat comes. Outside the panic radius it is safe.",
        }
    }

    fn draw(&self, scene: &SceneView, frame: &mut Frame) {
        let threats = match scene.others {
            Some(others) => others.iter().take(MAX_RINGS + 1).map(anchor_of).collect(),
            None => vec![scene.target],
        };
        match threats[..] {
            _ if self.panic_radius.get().is_infinite() || threats.len() > MAX_RINGS => {}
            [only] => frame.named_ring(only, self.panic_radius.get(), CORAL, "panic radius"),
            _ => threats
                .iter()
                .for_each(|&it| frame.ring(it, self.panic_radius.get(), CORAL.faded(0.5))),
        }
    }

    fn draw_selected(&self, scene: &SceneView, vehicle: &Agent, frame: &mut Frame) {
        if let Some(point) = self.settings().foreseen_threat(vehicle, &scene.context) {
            let threat = anchor_of_mover(&scene.context.seen_target(vehicle));
            let point = Anchor { position: point, ..threat };
            dashed_line(threat, point, INFO.colour, frame);
            frame.highlight(point, 5.0, INFO.colour);
            frame.label("foreseen", point, Vec2::Y, INFO.colour);
        }
    }
}

impl Evade {
    /// Vehicles that find nowhere to hide evade by these too.
    pub fn settings(&self) -> simulation::Evade {
        simulation::Evade::default()
            .panic_radius(self.panic_radius.get())
            .max_prediction(self.max_prediction)
    }
}
