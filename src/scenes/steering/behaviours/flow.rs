//! Flow: follow a field that leads to the target, round obstacles and walls.

use steerlab::flow::{FlowField, FollowFlow};

use super::arrive::Arrive;
use super::prelude::*;
use crate::model::frame::palette::{CORAL, FLOOR, GOLD, SKY};
use crate::model::frame::{Anchor, Line, Shape, Stroke};
use crate::scenes::steering::ranges::MAX_VALUE;

pub const INFO: BehaviourInfo = BehaviourInfo {
    target: TargetUse::Indirect,
    ..BehaviourInfo::new("flow", "Flow Field", Colour::hex(0xf5d76e))
};

/// How many arrows are drawn along the world's longer side.
const ARROWS_ACROSS: f32 = 64.0;
/// Of the line that shows a route.
const MAX_STEPS: usize = 1500;

parameters! {
    pub struct Flow {
        /// Routes keep this much room between a body and a solid, where there is room. The automatic
        /// margin is 1.6 radii.
        "flow.margin" => margin: Auto = Auto::UNSET, Allowed::OrAuto(&AMOUNT), "units", Live;
        /// The side of a cell of the field. Smaller ones find narrower gaps, and take longer.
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

impl SteeringBehaviour for Flow {
    fn follow_scale(&mut self, scale: &Scale) {
        self.margin.follow(simulation::Flow::default().margin_for(scale));
    }

    fn part(&self, siblings: &Siblings) -> Part {
        let mut flow =
            simulation::Flow::default().margin(self.margin.get()).stop_radius(self.stop_radius);
        flow.cell = Some(self.cell).filter(|&it| it > 0.0);
        with_other!(flow.spacing(siblings.get::<Arrive>().spacing.get()), siblings)
    }

    fn describe(&self) -> Description {
        Description {
            caption: "Every cell knows how far it is to the target. Go downhill.",
            help: "The distance to the target is spread over a grid, round obstacles and walls, like a \
                   wave. Each vehicle wants the direction in which it falls fastest, so one field \
                   leads any number of them. With no way through, a vehicle stops.",
        }
    }

    fn warning(&self, scene: &SceneView) -> Option<&'static str> {
        if scene.context.world.is_empty() {
            return Some("There is nothing to flow round. Press E to draw walls");
        }
        let flow = scene.running::<simulation::Flow>()?;
        flow.has_too_many_targets()
            .then_some("There are so many goals that near ones share a field")
    }

    /// An arrow where there is a way, from gold near the target to blue, and a red dot where not.
    fn draw(&self, scene @ SceneView { context, .. }: &SceneView, frame: &mut Frame) {
        let field = scene.running().and_then(simulation::Flow::shared_field);
        let Some(field) = field.filter(|_| self.is_shown) else { return };
        let size = context.space.size();
        let counts = (size / size.max_element() * ARROWS_ACROSS).round().as_uvec2();
        let point = |x, y| {
            context.space.area().min
                + (Vec2::new(x as f32, y as f32) + 0.5) * size / counts.as_vec2()
        };
        let points = (0..counts.y).flat_map(|y| (0..counts.x).map(move |x| point(x, y)));
        let room = context.radius + field.grid().cell_size() * 2.0;
        for at in points {
            match field.rough_way(at) {
                Some(way) => {
                    let far = (way.distance / (size.x + size.y)).min(1.0).sqrt();
                    let stroke = Stroke::solid(FLOOR.mixed(GOLD.mixed(SKY, far), 0.36), 1.2);
                    let half = way.direction * size.max_element() / ARROWS_ACROSS * 0.3;
                    let to = Anchor::from(at + half);
                    let barb = |side| {
                        to.offset_on_screen(way.direction.perp() * side - way.direction * 4.0)
                    };
                    let starts = [(at - half).into(), barb(2.5), barb(-2.5)];
                    frame.floor.lines.extend(starts.map(|from| Line { from, to, stroke }));
                }
                None if context.world.touches(at, room) => {}
                None => frame.floor.shapes.push(Shape::dot(at, 1.6, CORAL.faded(0.55))),
            }
        }
    }

    fn draw_example(&self, scene: &SceneView, vehicle: &Agent, frame: &mut Frame) {
        frame.highlight(anchor_of(vehicle), HIGHLIGHT_RADIUS, INFO.colour);
        self.draw_selected(scene, vehicle, frame);
    }

    fn draw_selected(&self, scene: &SceneView, vehicle: &Agent, frame: &mut Frame) {
        let flow = scene.running::<simulation::Flow>();
        if let Some(field) = flow.and_then(|it| it.field_of(vehicle, &scene.context)) {
            draw_route(vehicle, field, &scene.context, frame);
        }
    }

    fn untraced(&self) -> Option<&'static str> {
        Some(
            "Our flow field trails a target that moves by some ticks, which a trace does not hold.",
        )
    }
}

fn draw_route(
    vehicle: &Agent,
    field: &FlowField,
    context: &simulation::Context,
    frame: &mut Frame,
) {
    let (step, mut at) = (field.grid().cell_size() * 1.5, vehicle.position);
    let stroke = Stroke::solid(FLOOR.mixed(INFO.colour, 0.75), 2.0);
    for _ in 0..MAX_STEPS {
        let Some((way, is_straight)) =
            FollowFlow::way(at, context.target(vehicle).position, field, context.world)
        else {
            return;
        };
        let to = at + way.direction * if is_straight { way.distance } else { step };
        frame.floor.lines.push(Line { from: at.into(), to: to.into(), stroke });
        if is_straight || way.distance < step {
            return;
        }
        at = context.space.place(to);
    }
}
