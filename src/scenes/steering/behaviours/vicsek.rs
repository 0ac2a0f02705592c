//! Vicsek: take the mean heading of those nearby, with a random error.

use steerlab::behaviours::{self, FlockRules};

use super::flock::Flock;
use super::prelude::*;
use crate::model::frame::palette::{GOLD, TEXT};
use crate::scenes::steering::marks::neighbours;

pub const INFO: BehaviourInfo = BehaviourInfo {
    is_random: true,
    ..BehaviourInfo::new("vicsek", "Vicsek", Colour::hex(0xa6e86b))
};

parameters! {
    pub struct Vicsek {
        /// The width of the uniform random turn in each tick. The speed is max_speed, and the radius
        /// flock.radius.
        "vicsek.noise" => noise: f32 = 1.0, Allowed::real(0.0, 10.0), "radians", Live;
        /// How much it counts in a mix. There its turn is limited by max_force.
        "vicsek.weight" => weight: f32 = 1.0, WEIGHT, "", Live;
    }
}

impl SteeringBehaviour for Vicsek {
    fn part(&self, siblings: &Siblings) -> Part {
        simulation::Vicsek::default()
            .radius(siblings.get::<Flock>().radius.get())
            .noise(self.noise)
            .into()
    }

    fn describe(&self) -> Description {
        Description {
            caption: "Go the way that those nearby go, with a random error. Much noise destroys the order.",
            help: "Every vehicle has the same speed. In each tick it takes the mean heading of all \
                   those within flock.radius, its own included, and adds a random turn. With little \
                   noise the whole crowd picks one direction. Raise vicsek.noise to about 4.5, and \
                   watch the polarisation fall.",
        }
    }

    fn draw_example(&self, scene: &SceneView, vehicle: &Agent, frame: &mut Frame) {
        frame.highlight(anchor_of(vehicle), HIGHLIGHT_RADIUS, TEXT);
        self.draw_selected(scene, vehicle, frame);
    }

    fn draw_selected(&self, scene: &SceneView, vehicle: &Agent, frame: &mut Frame) {
        let running = scene.running::<simulation::Vicsek>();
        let radius = running.map_or(0.0, |it| it.radius_for(&scene.context.scale));
        let rules = FlockRules { radius, separation_radius: 0.0, ..FlockRules::default() };
        neighbours(scene, vehicle, scene.vehicles, &rules, frame);
        if radius.is_normal() {
            let is_near =
                |it: &&Agent| scene.context.offset(vehicle, it.position).length() < radius;
            let direction =
                behaviours::Vicsek::mean_heading(vehicle, scene.vehicles.iter().filter(is_near));
            let (from, reach) = (anchor_of(vehicle), direction * radius);
            frame.arrow(from, reach, GOLD);
            frame.label("mean heading", from.plus(reach), direction, GOLD);
        }
    }
}
