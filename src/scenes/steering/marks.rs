//! Marks and trails that the behaviours, the overlays and the inspector share.

use std::collections::VecDeque;

use glam::Vec2;
use steerlab::behaviours::{FlockRules, Mover};
use steerlab::{Agent, Area};

use super::ranges::DT;
use super::view::SceneView;
use crate::model::frame::palette::{CORAL, FLOOR, GOLD, MUTED_TEXT, SKY};
use crate::model::frame::{Anchor, Colour, Frame, Image, Line, Patch, Shape, Sprite, Stroke, Unit};

/// The radius of the ring that highlights a vehicle, in points.
pub const HIGHLIGHT_RADIUS: f32 = 11.0;
/// More lines to neighbours than this would only fill the circle.
const MAX_LINES: usize = 500;
/// In a larger crowd, marks on one vehicle could not be seen, and finding it would cost every tick.
pub const MAX_MARKED_CROWD: usize = 5000;
/// The vehicles with the lowest ids leave trails.
const TRAIL_COUNT: usize = 6;
const TRAIL_TICKS: usize = 150;

pub fn anchor_of(vehicle: &Agent) -> Anchor {
    Anchor::moving(vehicle.position, vehicle.velocity)
}

pub fn labelled_box(frame: &mut Frame, area: Area, stroke: Stroke, label: &str) {
    let shape = Shape::rectangle(area.centre(), area.max - area.min);
    frame.floor.shapes.push(shape.painted(stroke.colour.faded(0.035), stroke));
    frame.label(label, area.centre().with_y(area.max.y).into(), Vec2::Y, stroke.colour);
}

/// The radii of separation and of the other two rules, and a line to each of `others` that is
/// in view and within one. Returns how many are within each.
pub fn neighbours(
    scene: &SceneView,
    vehicle: &Agent,
    others: &[Agent],
    rules: &FlockRules,
    frame: &mut Frame,
) -> [usize; 2] {
    let radii = [rules.separation_radius, rules.radius];
    let drawn = radii.into_iter().zip([CORAL, SKY]).filter(|(radius, _)| radius.is_normal());
    drawn.clone().for_each(|(radius, colour)| frame.ring(anchor_of(vehicle), radius, colour));

    if let Some((radius, _)) = drawn.clone().next_back().filter(|_| rules.view_angle < 360.0) {
        view_cone(vehicle, radius, rules.view_angle, frame);
    }

    let (mut counts, mut lines) = ([0; 2], Vec::new());
    for other in others.iter().filter(|other| other.id != vehicle.id) {
        let offset = scene.context.space.offset(vehicle.position, other.position);
        let distance = if rules.sees(vehicle, offset) { offset.length() } else { f32::INFINITY };
        counts = [0, 1].map(|rule| counts[rule] + usize::from(distance < radii[rule]));
        lines.extend(drawn.clone().find(|&(radius, _)| distance < radius).map(|(_, colour)| {
            Line {
                from: anchor_of(vehicle),
                to: Anchor::moving(vehicle.position + offset, other.velocity),
                stroke: Stroke::solid(colour.faded(0.55), 1.0),
            }
        }));
    }
    frame.floor.lines.extend(lines.iter().step_by(lines.len().div_ceil(MAX_LINES).max(1)));
    counts
}

/// Lights up the sector of `degrees` that a vehicle sees.
fn view_cone(vehicle: &Agent, radius: f32, degrees: f32, frame: &mut Frame) {
    const SLICES: u8 = 40;
    let at = anchor_of(vehicle);
    let rim = |slice: u8| {
        let turn = (f32::from(slice) / f32::from(SLICES) - 0.5) * degrees.to_radians();
        at.plus(Vec2::from_angle(turn).rotate(vehicle.heading) * radius)
    };
    let colours = [SKY.faded(0.2); 2];
    let slices =
        (0..SLICES).map(|it| Patch { near: [at; 2], far: [rim(it), rim(it + 1)], colours });
    frame.floor.patches.extend(slices);
    let stroke = Stroke::solid(SKY, 1.4);
    frame.floor.lines.extend([0, SLICES].map(|side| Line { from: at, to: rim(side), stroke }));
}

pub fn crown(leader: &Agent, frame: &mut Frame) {
    frame.highlight(anchor_of(leader), HIGHLIGHT_RADIUS, GOLD);
    let crown = Image::new(Sprite::Crown, anchor_of(leader).offset_on_screen(Vec2::Y * 27.0), 22.0);
    frame.top.images.push(Image { measure: Unit::Points, ..crown });
}

/// The disc of each vehicle, so that touching and overlapping can be seen.
pub fn bodies(scene: &SceneView, frame: &mut Frame) {
    let (fill, rim) = (MUTED_TEXT.faded(0.16), Stroke::solid(MUTED_TEXT.faded(0.5), 1.0));
    let body = |it: &Agent| Shape::circle(anchor_of(it), scene.context.radius).painted(fill, rim);
    if scene.vehicles.len() <= MAX_MARKED_CROWD {
        frame.scenery.shapes.extend(scene.vehicles.iter().map(body));
    }
}

pub fn anchor_of_mover(mover: &Mover) -> Anchor {
    Anchor::moving(mover.position, mover.velocity)
}

pub fn dashed_line(from: Anchor, to: Anchor, colour: Colour, frame: &mut Frame) {
    frame.floor.lines.push(Line { from, to, stroke: Stroke::dashed(colour, 1.5) });
}

/// Rings a vehicle, and names a point that it steers by.
pub fn aim(vehicle: &Agent, point: Anchor, name: &str, colour: Colour, frame: &mut Frame) {
    frame.highlight(anchor_of(vehicle), HIGHLIGHT_RADIUS, colour);
    dashed_line(anchor_of(vehicle), point, colour, frame);
    frame.top.shapes.push(Shape::dot(point, 4.5, colour));
    frame.label(name, point.offset_on_screen(Vec2::Y * 8.0), Vec2::Y, colour);
}

/// `path` has a point for each tick, the newest first. It fades from `stroke` into the floor.
pub fn trail(
    scene: &SceneView,
    path: impl ExactSizeIterator<Item = Vec2> + Clone,
    stroke: Stroke,
    frame: &mut Frame,
) {
    // Anything longer is a jump: across the seam, or to a fresh start.
    let longest =
        (scene.context.space.size().x * 0.5).min(scene.context.motor.max_speed * DT * 20.0);
    let ticks = path.len() as f32;
    // The newest point is left out: between ticks, the vehicle is drawn short of it.
    let points = path.skip(1).step_by(2);
    for (age, (from, to)) in points.clone().zip(points.skip(1)).enumerate() {
        if from != to && from.distance(to) < longest {
            // Opaque, so that the joints, where two lines overlap, do not show.
            let colour = stroke.colour.mixed(FLOOR, (2 * age) as f32 / ticks);
            let stroke = Stroke { colour, ..stroke };
            frame.floor.lines.push(Line { from: from.into(), to: to.into(), stroke });
        }
    }
}

/// The recent paths of a few vehicles, kept for drawing only.
#[derive(Clone, Default)]
pub struct Trails([VecDeque<Vec2>; TRAIL_COUNT]);

impl Trails {
    pub fn record(&mut self, vehicles: &[Agent]) {
        for vehicle in vehicles {
            if let Some(trail) = self.0.get_mut(vehicle.id as usize) {
                trail.truncate(TRAIL_TICKS - 1);
                trail.push_front(vehicle.position);
            }
        }
    }

    /// By id, each with its newest point first.
    pub fn paths(&self) -> &[VecDeque<Vec2>] {
        &self.0
    }
}
