//! The obstacles, the walls and the path: as parameters, as the library's world, and as drawn.

use std::sync::Arc;

use glam::Vec2;
use steerlab::Space;
use steerlab::world::{Solid, World};

use super::params::SteeringParams;
use super::ranges::IN_RANGE;
use crate::model::frame::palette::{FLOOR, MINT};
use crate::model::frame::{Anchor, Band, Colour, Frame, Layer, Line, Shape, Stroke};
use crate::model::params::{Allowed, Field, ListOf, Value};

const FILL: Colour = Colour::hex(0x2b3650);
const RIM: Colour = Colour::hex(0x8796b8);
const WALL_WIDTH: f32 = 4.0;
/// The arrowheads along a path are this share of the world's height apart.
const ARROW_GAP: f32 = 0.09;
const MAX_ARROWS: usize = 500;

pub fn world(params: &SteeringParams, space: Space) -> World {
    World::new(space, solids(params)).expect(IN_RANGE)
}

pub fn solids(params: &SteeringParams) -> impl Iterator<Item = Solid> {
    params.obstacles.iter().chain(&*params.walls).copied()
}

impl Field for Solid {
    fn read(value: &Value) -> Option<Self> {
        match *<Arc<[f32]>>::read(value)? {
            [x, y, radius] => Some(Self::obstacle(Vec2::new(x, y), radius)),
            [x1, y1, x2, y2] => Some(Self::wall(Vec2::new(x1, y1), Vec2::new(x2, y2))),
            _ => None,
        }
    }

    fn write(&self, allowed: &Allowed) -> Value {
        let Self { from, to, radius } = *self;
        let numbers: &[f32] = match allowed {
            Allowed::List { of: ListOf::Circles, .. } => &[from.x, from.y, radius],
            _ => &[from.x, from.y, to.x, to.y],
        };
        Value::Array(numbers.iter().map(|number| number.write(allowed)).collect())
    }
}

/// Solids that stop nothing are drawn hollow and dashed.
pub fn draw_solids(params: &SteeringParams, layer: &mut Layer) {
    let (fill, stroke): (_, fn(_, _) -> _) =
        if params.is_solid { (FILL, Stroke::solid) } else { (FILL.faded(0.45), Stroke::dashed) };
    for solid in params.obstacles.iter().chain(&*params.walls) {
        draw_solid(solid, fill, stroke(RIM, 1.6), layer);
    }
}

pub fn draw_solid(
    &Solid { from, to, radius }: &Solid,
    fill: Colour,
    rim: Stroke,
    layer: &mut Layer,
) {
    if radius > 0.0 {
        layer.shapes.push(Shape::circle(from, radius).painted(fill, rim));
    } else {
        let dash = if from == to { 0.0 } else { rim.dash };
        let stroke = Stroke { width: WALL_WIDTH, dash, ..rim };
        layer.lines.push(Line { from: from.into(), to: to.into(), stroke });
    }
}

/// The segments of a path. One point makes a segment of no length.
pub fn segments(points: &[Vec2], is_closed: bool) -> impl Iterator<Item = [Vec2; 2]> {
    let closing = points.last().zip(points.first()).filter(|_| is_closed || points.len() == 1);
    points.array_windows().copied().chain(closing.map(|(&last, &first)| [last, first]))
}

/// A road as wide as a vehicle may stray, with arrowheads for its direction.
pub fn draw_path(params: &SteeringParams, frame: &mut Frame) {
    let path = &params.behaviours.path;
    // Opaque, so that the joints, where two bands overlap, do not show.
    let (colour, mark) = (FLOOR.mixed(MINT, 0.13), FLOOR.mixed(MINT, 0.55));
    let segments = || segments(&path.points, path.is_closed);
    let length: f32 = segments().map(|[from, to]| from.distance(to)).sum();
    let gap = (frame.stage.size().y * ARROW_GAP).max(length / MAX_ARROWS as f32);
    let mut to_arrow = gap * 0.5;
    for [start, end] in segments() {
        let (from, to, way) = (start.into(), end.into(), (end - start).normalize_or_zero());
        frame.floor.bands.push(Band { from, to, radius: path.radius.get(), colour });
        frame.floor.lines.push(Line {
            from,
            to,
            stroke: Stroke::solid(FLOOR.mixed(MINT, 0.3), 1.2),
        });
        while to_arrow < start.distance(end) {
            let to = Anchor::from(start + way * to_arrow);
            let barbs = [5.0, -5.0].map(|side| to.offset_on_screen(way.perp() * side - way * 7.0));
            frame.floor.lines.extend(barbs.map(|from| Line {
                from,
                to,
                stroke: Stroke::solid(mark, 1.8),
            }));
            to_arrow += gap;
        }
        to_arrow -= start.distance(end);
    }
    if let Some(&end) = path.points.last().filter(|_| !path.is_closed) {
        frame.scenery.shapes.push(Shape::dot(end, 5.0, mark));
    }
}
