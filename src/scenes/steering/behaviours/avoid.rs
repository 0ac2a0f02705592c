//! Avoid: steer round obstacles and walls.

use super::prelude::*;
use crate::model::frame::Band;
use crate::model::frame::palette::{CORAL, TEXT};

pub const INFO: BehaviourInfo = BehaviourInfo {
    trails: TrailCount::All,
    corrects: true,
    ..BehaviourInfo::new("avoid", "Avoid", Colour::hex(0x5ff0e0))
};

parameters! {
    pub struct Avoid {
        /// The gap that a vehicle means to leave between its body and an obstacle or wall. The
        /// automatic one is 0.4 radii.
        "avoid.margin" => margin: Auto = Auto::UNSET, Allowed::OrAuto(&AMOUNT), "units", Live;
        /// It looks as far as it goes in this time, beyond the room that it needs to turn.
        "avoid.seconds" => seconds: f32 = 0.25, Allowed::real(0.0, 10.0), "s", Live;
        /// In a sum, the share of its correction that is made. More than 1 counts as 1.
        "avoid.weight" => weight: f32 = 1.0, WEIGHT, "", Live;
    }
}

impl SteeringBehaviour for Avoid {
    fn follow_scale(&mut self, scale: &Scale) {
        self.margin.follow(simulation::Avoid::default().margin_for(scale));
    }

    fn part(&self, _: &Siblings) -> Part {
        self.settings().into()
    }

    fn describe(&self) -> Description {
        Description {
            caption: "Take the clear heading nearest to the wanted one, and never outrun the brakes.",
            help: "A vehicle looks along the way that its other behaviours want, the further the \
                   faster it goes. If something is there, it heads for the nearest gap instead. It \
                   also checks each steer, and refuses one after which it could not stop in time.",
        }
    }

    fn warning(&self, scene: &SceneView) -> Option<&'static str> {
        scene
            .context
            .world
            .is_empty()
            .then_some("There is nothing to avoid. Press E to add obstacles")
    }

    fn draw_example(&self, scene: &SceneView, vehicle: &Agent, frame: &mut Frame) {
        if !scene.context.world.is_empty() {
            frame.highlight(anchor_of(vehicle), HIGHLIGHT_RADIUS, TEXT);
            self.draw_selected(scene, vehicle, frame);
        }
    }

    /// The strip that its body would sweep, as far as it looks.
    fn draw_selected(&self, scene: &SceneView, vehicle: &Agent, frame: &mut Frame) {
        let SceneView { context, .. } = scene;
        let look =
            self.settings().rule(context).look_ahead(vehicle.velocity.length(), &context.motor);
        let look = look.min(context.space.size().max_element());
        let hit = context.world.cast(vehicle.position, vehicle.heading * look, context.radius);
        let (length, colour) = hit.map_or((look, INFO.colour), |hit| (hit.distance, CORAL));
        let (from, to) = (anchor_of(vehicle), anchor_of(vehicle).plus(vehicle.heading * length));
        frame.top.bands.push(Band { from, to, radius: context.radius, colour: colour.faded(0.3) });
    }
}

impl Avoid {
    fn settings(&self) -> simulation::Avoid {
        simulation::Avoid::default().margin(self.margin.get()).seconds(self.seconds)
    }
}
