//! Flow: take the shortest way to the target, round whatever is solid.

use steerlab::Space;

use super::arrive::Arrive;
use super::prelude::*;
use crate::model::frame::palette::{CORAL, FLOOR, GOLD, SKY};
use crate::model::frame::{Anchor, Line, Shape, Stroke};
use crate::scenes::steering::ranges::{MAX_VALUE, NEAR_RADII};

pub const INFO: BehaviourInfo = BehaviourInfo {
    target: TargetUse::Indirect,
    ..BehaviourInfo::new("flow", "Flow Field", Colour::hex(0xf5d76e))
};

/// How many cells there are along the world's longer side, by default and at most.
const CELLS_ACROSS: f32 = 64.0;
const MAX_CELLS_ACROSS: f32 = 256.0;

parameters! {
    pub struct Flow {
        /// A vehicle keeps this much room between its body and a solid, where there is room. The
        /// automatic margin is 1.6 radii.
        "flow.margin" => margin: Auto = Auto::UNSET, Allowed::OrAuto(&AMOUNT), "units", Live;
        /// How far apart the field's arrows are drawn, and the side of a cell for routes.search. It
        /// changes no motion. There are 64 to the world's longer side, or if it is given, up to 256.
        "flow.cell" => cell: f32 = 0.0,
            Allowed::Real { min: 0.01, max: MAX_VALUE, also: Some((0.0, "automatic")) }, "units", Live;
        /// A vehicle stops this far from the target.
        "flow.stop_radius" => stop_radius: f32 = 0.0, AMOUNT, "units", Live;
        /// Whether the field is drawn.
        "flow.shown" => is_shown: bool = true, Allowed::TrueOrFalse, "", Live;
        /// How much flow counts in a mix.
        "flow.weight" => weight: f32 = 1.0, WEIGHT, "", Live;
    }
}

impl Flow {
    pub fn cell_in(&self, space: &Space) -> f32 {
        let side = space.size().max_element();
        if self.cell > 0.0 {
            self.cell.clamp(side / MAX_CELLS_ACROSS, side)
        } else {
            side / CELLS_ACROSS
        }
    }
}

impl SteeringBehaviour for Flow {
    fn follow_scale(&mut self, scale: &Scale) {
        self.margin.follow(simulation::Flow::default().margin_for(scale));
    }

    fn part(&self, siblings: &Siblings) -> Part {
        let flow =
            simulation::Flow::default().margin(self.margin.get()).stop_radius(self.stop_radius);
        with_other!(flow.spacing(siblings.get::<Arrive>().spacing.get()), siblings)
    }

    fn describe(&self) -> Description {
        Description {
            caption: "Every place knows the shortest way to the target that the body fits through.",
            help: "The distance to the target spreads from corner to corner of a navigation mesh, \
                   like a wave. Each vehicle makes for the next corner on its shortest way, so one \
                   field leads any number of them. With no way through, it goes as near as it can. \
                   Click a vehicle and press Q to step through the search for its route.",
        }
    }

    fn warning(&self, scene: &SceneView) -> Option<&'static str> {
        scene
            .context
            .world
            .is_empty()
            .then_some("There is nothing to flow round. Press E to draw walls")
    }

    /// An arrow where there is a way, from gold near the target to blue, and a red dot where not.
    fn draw(&self, scene @ SceneView { context, .. }: &SceneView, frame: &mut Frame) {
        let field = scene.running().and_then(simulation::Flow::field);
        let Some(field) = field.filter(|_| self.is_shown) else { return };
        let (size, cell) = (context.space.size(), self.cell_in(&context.space));
        let counts = (size / cell).round().as_uvec2();
        let point = |x, y| {
            context.space.area().min
                + (Vec2::new(x as f32, y as f32) + 0.5) * size / counts.as_vec2()
        };
        let points = (0..counts.y).flat_map(|y| (0..counts.x).map(move |x| point(x, y)));
        let is_near_target = |end: Vec2| {
            field.targets().iter().any(|it| it.distance(end) < context.radius * NEAR_RADII)
        };
        for at in points.filter(|&it| !context.world.touches(it, context.radius)) {
            let Some(way) = field.way(at).filter(|it| it.is_reached || is_near_target(it.end))
            else {
                frame.floor.shapes.push(Shape::dot(at, 1.6, CORAL.faded(0.55)));
                continue;
            };
            let far = (way.distance / (size.x + size.y)).min(1.0).sqrt();
            let stroke = Stroke::solid(FLOOR.mixed(GOLD.mixed(SKY, far), 0.36), 1.2);
            let half = way.direction * cell * 0.3;
            let to = Anchor::from(at + half);
            let barb =
                |side| to.offset_on_screen(way.direction.perp() * side - way.direction * 4.0);
            let starts = [(at - half).into(), barb(2.5), barb(-2.5)];
            frame.floor.lines.extend(starts.map(|from| Line { from, to, stroke }));
        }
    }

    fn draw_example(&self, scene: &SceneView, vehicle: &Agent, frame: &mut Frame) {
        frame.highlight(anchor_of(vehicle), HIGHLIGHT_RADIUS, INFO.colour);
        self.draw_selected(scene, vehicle, frame);
    }

    fn draw_selected(&self, scene: &SceneView, vehicle: &Agent, frame: &mut Frame) {
        let bends =
            scene.running::<simulation::Flow>().map(|it| it.route_of(vehicle)).unwrap_or_default();
        let points = Vec::from_iter(
            [anchor_of(vehicle)].into_iter().chain(bends.into_iter().map(Anchor::from)),
        );
        let stroke = Stroke::solid(FLOOR.mixed(INFO.colour, 0.75), 2.0);
        frame.floor.lines.extend(points.array_windows().map(|&[from, to]| Line {
            from,
            to,
            stroke,
        }));
    }

    fn untraced(&self) -> Option<&'static str> {
        Some(
            "Our flow field trails a target that moves by some ticks, which a trace does not hold.",
        )
    }
}
