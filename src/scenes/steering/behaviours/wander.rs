//! Wander: seek a point that slides at random round a circle ahead.

use super::prelude::*;
use crate::model::frame::palette::{GOLD, TEXT};
use crate::model::frame::{Anchor, Line, Shape, Stroke};

pub const INFO: BehaviourInfo = BehaviourInfo {
    trails: TrailCount::All,
    is_random: true,
    ..BehaviourInfo::new("wander", "Wander", GOLD)
};

parameters! {
    pub struct Wander {
        /// How far ahead the centre of the wander circle is. The automatic distance is 12 radii.
        "wander.distance" => distance: Auto = Auto::UNSET, Allowed::OrAuto(&AMOUNT), "units", Live;
        /// The radius of the wander circle. The automatic one is 4.5 times the body's.
        "wander.radius" => radius: Auto = Auto::UNSET, Allowed::OrAuto(&AMOUNT), "units", Live;
        /// The most that the point slides round the circle in a tick. At 180 it is drawn anew.
        "wander.jitter" => jitter: f32 = 20.0, Allowed::real(0.0, 180.0), "degrees", Live;
        /// How much wander counts in a mix.
        "wander.weight" => weight: f32 = 1.0, WEIGHT, "", Live;
    }
}

impl SteeringBehaviour for Wander {
    fn follow_scale(&mut self, scale: &Scale) {
        let circle = simulation::Wander::default().circle_for(scale);
        self.distance.follow(circle.distance);
        self.radius.follow(circle.radius);
    }

    fn part(&self, _: &Siblings) -> Part {
        self.settings().into()
    }

    fn unlike_original(&self) -> &'static str {
        "The original picks a new point on a tiny circle in each tick, so it shivers along. Ours slide the point round a large circle, and curve."
    }

    fn describe(&self) -> Description {
        Description {
            caption: "Seek a point that moves at random round a circle held out ahead of the \
                      vehicle.",
            help: "A vehicle holds a circle out ahead, and seeks a point on its rim. The point \
                   slides at random, by at most wander.jitter a tick. The less it slides the \
                   longer a turn lasts, which gives curves where a random force would give a \
                   shiver.",
        }
    }

    fn draw_example(&self, scene: &SceneView, vehicle: &Agent, frame: &mut Frame) {
        frame.highlight(anchor_of(vehicle), HIGHLIGHT_RADIUS, TEXT);
        let centre = self.draw_circle(scene, vehicle, frame);
        frame.name_ring(centre, self.radius.get(), GOLD, "wander circle");
    }

    fn draw_selected(&self, scene: &SceneView, vehicle: &Agent, frame: &mut Frame) {
        self.draw_circle(scene, vehicle, frame);
    }
}

impl Wander {
    /// Safe vehicles that flee wander by these too.
    pub fn settings(&self) -> simulation::Wander {
        simulation::Wander::default()
            .distance(self.distance.get())
            .radius(self.radius.get())
            .jitter(self.jitter)
    }

    /// Returns its centre.
    fn draw_circle(&self, scene: &SceneView, vehicle: &Agent, frame: &mut Frame) -> Anchor {
        let circle = self.settings().circle_for(&scene.context.scale);
        let centre = anchor_of(vehicle).plus(circle.offset_to_centre(vehicle));
        let point = anchor_of(vehicle).plus(circle.offset_to_point(vehicle));
        frame.ring(centre, circle.radius, GOLD);
        frame.top.shapes.push(Shape::dot(point, 3.5, GOLD));
        frame.top.lines.push(Line {
            from: anchor_of(vehicle),
            to: point,
            stroke: Stroke::solid(GOLD, 1.5),
        });
        centre
    }
}
