//! Containment: stay inside a box.

use super::prelude::*;
use crate::model::frame::Stroke;
use crate::model::frame::palette::MINT;
use crate::model::params::{AUTO, PairOf, choices};
use crate::scenes::steering::marks::labelled_box;
use crate::scenes::steering::ranges::{pair, square};

pub const INFO: BehaviourInfo = BehaviourInfo {
    trails: TrailCount::One,
    ..BehaviourInfo::new("containment", "Containment", Colour::hex(0xb8e25a))
};

choices! {
    pub enum Rule {
        Cruise = "cruise",
        TurnBack = "turn_back",
    }
}

parameters! {
    pub struct Containment {
        /// The box, on both axes. The automatic one is the middle 60% of the world.
        "containment.box" => bounds: Option<Vec2> = None,
            pair(PairOf::Bounds, Some(AUTO)), "units", Live;
        /// Cruise and bounce off the border, or coast and only turn back once outside.
        "containment.rule" => rule: Rule = Rule::Cruise,
            Allowed::OneOf(Rule::WORDS), "", Live;
        /// A cruising vehicle's bounce is turned at random by up to this, so that those who fly
        /// together part.
        "containment.scatter" => scatter: f32 = 0.0, Allowed::real(0.0, 90.0), "degrees", Live;
        /// How much containment counts in a mix.
        "containment.weight" => weight: f32 = 1.0, WEIGHT, "", Live;
    }
}

impl SteeringBehaviour for Containment {
    fn part(&self, _: &Siblings) -> Part {
        self.settings().into()
    }

    fn unlike_original(&self) -> &'static str {
        match self.rule {
            Rule::Cruise => {
                "The original coasts, and turns back only once it is outside the box. Ours cruise, and bounce off its border."
            }
            Rule::TurnBack => SAME_RULE,
        }
    }

    fn describe(&self) -> Description {
        match self.rule {
            Rule::Cruise => Description {
                caption: "Cruise inside the box and bounce off its border. From outside, head for \
                          it.",
                help: "Inside the box a vehicle wants full speed straight on, and at the border \
                       the outward part of its velocity is reversed. From outside, it seeks the \
                       middle of the box.",
            },
            Rule::TurnBack => Description {
                caption: "Coast inside the box. Once outside it, steer back in.",
                help: "Inside the box nothing steers a vehicle. Outside, it wants the velocity \
                       that it has, with the offending part pointed inward. The turn starts only \
                       at the border, so it swings well out first.",
            },
        }
    }

    fn draw(&self, scene: &SceneView, frame: &mut Frame) {
        let area = self.settings().area_in(&scene.context.space);
        labelled_box(frame, area, Stroke::solid(MINT, 1.6), "containment box");
    }

    fn untraced(&self) -> Option<&'static str> {
        (self.rule == Rule::Cruise && self.scatter > 0.0).then_some(
            "Our bounces are random. Only steerlab's own run, with its --seed, can match.",
        )
    }
}

impl Containment {
    fn settings(&self) -> simulation::Containment {
        let mut containment = simulation::Containment::default();
        containment.area = self.bounds.map(square);
        containment.bounces(self.rule == Rule::Cruise).scatter(self.scatter)
    }
}
