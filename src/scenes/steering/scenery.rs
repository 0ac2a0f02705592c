//! The solids and the path: as parameters, and as drawn.

use std::sync::Arc;

use glam::Vec2;
use rayon::prelude::*;
use steerlab::world::{Polygon, Solid};

use super::params::SteeringParams;
use crate::model::frame::palette::{FLOOR, MINT};
use crate::model::frame::{
    Anchor, Band, Colour, Frame, Geometry, Layer, Line, Polygons, Shape, Stroke,
};
use crate::model::params::{Allowed, Field, ListOf, Value};

const FILL: Colour = Colour::hex(0x2b3650);
const RIM: Colour = Colour::hex(0x8796b8);
const DOOR: Colour = Colour::hex(0xffa14f);
const WALL_WIDTH: f32 = 4.0;
/// The share of a doorway that each leaf of an open door still covers.
const OPEN_LEAF: f32 = 0.08;
/// The arrowheads along a path are this share of the world's height apart.
const ARROW_GAP: f32 = 0.09;
const MAX_ARROWS: usize = 500;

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

/// The fill and the rim. Solids that stop nothing are drawn hollow and dashed.
fn look(is_solid: bool) -> (Colour, Stroke) {
    if is_solid {
        (FILL, Stroke::solid(RIM, 1.6))
    } else {
        (FLOOR.mixed(FILL, 0.45), Stroke::dashed(RIM, 1.6))
    }
}

/// All but the polygons.
pub fn draw_solids(params: &SteeringParams, layer: &mut Layer) {
    let (fill, rim) = look(params.is_solid);
    params.obstacles.iter().chain(&*params.walls).for_each(|it| draw_solid(it, fill, rim, layer));
    for (door @ Solid { from, to, .. }, is_open) in params.door_states() {
        let leaves = [
            Solid::wall(from, from.lerp(to, OPEN_LEAF)),
            Solid::wall(to, to.lerp(from, OPEN_LEAF)),
        ];
        let parts = if is_open { &leaves[..] } else { std::slice::from_ref(&door) };
        let stroke = Stroke::dashed(DOOR.faded(0.6), 1.3);
        layer.lines.extend(is_open.then_some(Line { from: from.into(), to: to.into(), stroke }));
        parts.iter().for_each(|it| draw_solid(it, fill, Stroke { colour: DOOR, ..rim }, layer));
    }
}

/// `place` gives where a point is drawn.
pub fn geometry(polygons: &[Polygon], place: impl Fn(Vec2) -> Vec2 + Sync) -> Geometry {
    let triangles = polygons.par_iter().flat_map_iter(Polygon::triangles).map(|it| it.map(&place));
    let edges = polygons.iter().flat_map(Polygon::edges).map(|it| [it.from, it.to].map(&place));
    Geometry::new(triangles.collect(), edges.collect())
}

pub fn painted(geometry: Arc<Geometry>, is_solid: bool) -> Polygons {
    let (fill, outline) = look(is_solid);
    Polygons { geometry, fill, outline }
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
