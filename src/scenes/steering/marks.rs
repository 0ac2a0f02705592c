//! Marks and trails that the behaviours, the overlays and the inspector share.

use std::collections::VecDeque;

use glam::Vec2;
use steerlab::{Agent, Area};

use super::DT;
use super::behaviour::SceneView;
use crate::frame::palette::{CORAL, FLOOR, SKY};
use crate::frame::{Anchor, Frame, Line, Shape, Stroke};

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
/// within one. Returns how many are within each.
pub fn neighbours(
    scene: &SceneView,
    vehicle: &Agent,
    others: &[Agent],
    radii: [f32; 2],
    frame: &mut Frame,
) -> [usize; 2] {
    let drawn = radii.into_iter().zip([CORAL, SKY]).filter(|(radius, _)| radius.is_normal());
    drawn.clone().for_each(|(radius, colour)| frame.ring(anchor_of(vehicle), radius, colour));

    let (mut counts, mut lines) = ([0; 2], Vec::new());
    for other in others.iter().filter(|other| other.id != vehicle.id) {
        let offset = scene.space.offset(vehicle.position, other.position);
        let distance = offset.length();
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

/// `path` has a point for each tick, the newest first. It fades from `stroke` into the floor.
pub fn trail(
    scene: &SceneView,
    path: impl ExactSizeIterator<Item = Vec2> + Clone,
    stroke: Stroke,
    frame: &mut Frame,
) {
    // Anything longer is a jump: across the seam, or to a fresh start.
    let longest = (scene.space.size().x * 0.5).min(scene.motor.max_speed * DT * 20.0);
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
        if vehicles.len() > MAX_MARKED_CROWD {
            return;
        }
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
