//! Hide: put an obstacle or a wall between oneself and the threat.

use steerlab::world::Solid;

use super::evade::Evade;
use super::prelude::*;
use crate::model::frame::palette::BLACK;
use crate::model::frame::{Anchor, Patch, Shape};
use crate::scenes::steering::marks::aim;

pub const INFO: BehaviourInfo = BehaviourInfo {
    trails: TrailCount::One,
    target: TargetUse::Flees,
    needs_other: true,
    ..BehaviourInfo::new("hide", "Hide", Colour::hex(0xa9b6ff))
};

/// More shadows than this would only blacken the floor.
const MAX_SHADOWS: usize = 200;
const LIGHT: Colour = Colour::hex(0xffb84a).faded(0.2);

parameters! {
    pub struct Hide {
        /// The gap that a vehicle leaves between its body and its cover. The automatic one is 2 radii.
        "hide.distance" => distance: Auto = Auto::UNSET, Allowed::OrAuto(&AMOUNT), "units", Live;
        /// Each vehicle has a spot of its own in the shadow, up to this much further back. At 0
        /// they all take the same one.
        "hide.spread" => spread: f32 = 0.0, AMOUNT, "units", Live;
        /// It goes no further than this to hide. With no cover so near, it evades. The automatic range
        /// is 200 radii.
        "hide.range" => range: Auto = Auto::UNSET, Allowed::OrAuto(&AMOUNT), "units", Live;
        /// How much hide counts in a mix.
        "hide.weight" => weight: f32 = 1.0, WEIGHT, "", Live;
    }
}

impl SteeringBehaviour for Hide {
    fn follow_scale(&mut self, scale: &Scale) {
        let rule = simulation::Hide::default().rule_for(scale);
        self.distance.follow(rule.distance);
        self.range.follow(rule.range);
    }

    fn part(&self, siblings: &Siblings) -> Part {
        let hide = simulation::Hide::default().distance(self.distance.get()).spread(self.spread);
        with_other!(
            hide.range(self.range.get()).evade(siblings.get::<Evade>().settings()),
            siblings
        )
    }

    fn aim(&self) -> Option<Aim> {
        Some(Aim { name: "To its hiding place", arrives: true })
    }

    fn describe(&self) -> Description {
        Description {
            caption: "Go to the nearest spot that has an obstacle or a wall between it and the threat.",
            help: "Each obstacle and wall offers a spot on its far side from the threat. A vehicle \
                   arrives at the nearest, going round the cover if need be, and shifts as the \
                   threat moves. With no cover in range, it evades.",
        }
    }

    fn warning(&self, scene: &SceneView) -> Option<&'static str> {
        let is_bare = scene.context.world.is_empty();
        is_bare.then_some("There is nowhere to hide, so they evade. Press E to add obstacles")
    }

    /// Lights the floor from the threat, if there is only one.
    fn draw(&self, scene: &SceneView, frame: &mut Frame) {
        let threat = match scene.others {
            None => scene.target,
            Some([only]) => anchor_of(only),
            Some(_) => return,
        };
        let length = scene.context.space.size().length();
        let solids = Vec::from_iter(scene.context.world.within(threat.position, length));
        if (1..=MAX_SHADOWS).contains(&solids.len()) {
            frame.floor.shapes.push(Shape::covering(frame.stage).filled(LIGHT));
            frame.floor.patches.extend(solids.iter().filter_map(|it| shadow(it, threat, length)));
        }
    }

    fn draw_example(&self, scene: &SceneView, vehicle: &Agent, frame: &mut Frame) {
        if let Some(spot) = scene.aim(vehicle) {
            aim(vehicle, spot.into(), "hiding place", INFO.colour, frame);
        }
    }
}

/// `None` if the light is inside the solid.
fn shadow(solid: &Solid, light: Anchor, length: f32) -> Option<Patch> {
    let (to_light, radius) = (light.position - solid.from, solid.radius);
    // Where the rays graze an obstacle.
    let cosine = radius / to_light.length();
    let sine = (1.0 - cosine * cosine).sqrt();
    let graze = |side: f32| Vec2::new(cosine, sine * side).rotate(to_light.normalize()) * radius;
    let near = [solid.from + graze(1.0), solid.to + graze(-1.0)];
    let far = near.map(|it| it + (it - light.position).normalize() * length);
    let colours = [BLACK.faded(0.5), BLACK.faded(0.2)];
    let patch = Patch { near: near.map(Anchor::from), far: far.map(Anchor::from), colours };
    far.iter().all(|corner| corner.is_finite()).then_some(patch)
}
