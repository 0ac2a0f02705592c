//! What the mouse is on.

use std::sync::Arc;

use glam::Vec2;
use steerlab::world::Solid;

use crate::scenes::steering::outline::Outline;
use crate::scenes::steering::params::SteeringParams;
use crate::scenes::{Edit, Tool};

/// A list of straight lines.
#[derive(Clone, Copy, PartialEq)]
pub enum Segments {
    Walls,
    Doors,
}

impl Segments {
    pub fn of(self, params: &SteeringParams) -> &Arc<[Solid]> {
        if self == Self::Walls { &params.walls } else { &params.doors }
    }

    pub fn of_mut(self, params: &mut SteeringParams) -> &mut [Solid] {
        Arc::make_mut(if self == Self::Walls { &mut params.walls } else { &mut params.doors })
    }
}

/// Something that the mouse can take hold of, by its index in its list.
#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Point(usize),
    From(Segments, usize),
    To(Segments, usize),
    Segment(Segments, usize),
    Rim(usize),
    Obstacle(usize),
    Corner { polygon: usize, corner: usize },
    Polygon(usize),
}

/// The part at the edit's first point that its tool works on. Small parts come first, and then the latest.
pub fn part_at(params: &SteeringParams, edit: &Edit) -> Option<Part> {
    let (SteeringParams { obstacles, polygons, .. }, at) = (params, edit.points[0]);
    let (tool, reach) = (edit.settings.tool, edit.reach);
    let is_near = |point: Vec2| point.distance(at) < reach;
    let nearest = |points: &[Vec2]| {
        let near = points.iter().enumerate().filter(|(_, it)| is_near(**it));
        near.min_by(|a, b| a.1.distance(at).total_cmp(&b.1.distance(at))).map(|it| it.0)
    };
    let point = || nearest(&params.behaviours.path.points).map(Part::Point);
    let end = |list: Segments| {
        let from = || {
            list.of(params).iter().rposition(|it| is_near(it.from)).map(|it| Part::From(list, it))
        };
        list.of(params)
            .iter()
            .rposition(|it| is_near(it.to))
            .map(|it| Part::To(list, it))
            .or_else(from)
    };
    let segment = |list: Segments| {
        list.of(params).iter().rposition(|it| it.gap(at) < reach).map(|it| Part::Segment(list, it))
    };
    let line = || segment(Segments::Doors).or_else(|| segment(Segments::Walls));
    let obstacle = || {
        let place = obstacles.iter().rposition(|it| it.gap(at) < reach)?;
        let Solid { radius, .. } = obstacles[place];
        let is_on_rim = obstacles[place].gap(at) > -reach.min(radius * 0.3) && tool != Tool::Erase;
        Some(if is_on_rim { Part::Rim(place) } else { Part::Obstacle(place) })
    };
    let corner = || {
        let mut near = polygons_near(params, at, reach).rev();
        near.find_map(|(polygon, it)| {
            Some(Part::Corner { polygon, corner: nearest(it.corners())? })
        })
    };
    let polygon = || polygons.iter().rposition(|it| touches(it, at, reach)).map(Part::Polygon);
    match tool {
        Tool::Obstacle => obstacle(),
        Tool::Wall => end(Segments::Walls),
        Tool::Path => point(),
        Tool::Door => segment(Segments::Doors),
        Tool::Move => {
            let end = || end(Segments::Doors).or_else(|| end(Segments::Walls));
            point().or_else(end).or_else(corner).or_else(line).or_else(obstacle).or_else(polygon)
        }
        Tool::Erase => point().or_else(line).or_else(obstacle).or_else(polygon),
        Tool::Room | Tool::Block | Tool::Polygon | Tool::Start | Tool::Goal => None,
    }
}

/// Those whose boxes are within `reach`, with their indexes.
pub fn polygons_near(
    params: &SteeringParams,
    at: Vec2,
    reach: f32,
) -> impl DoubleEndedIterator<Item = (usize, &Outline)> {
    params.polygons.iter().enumerate().filter(move |(_, it)| is_box_near(it, at, reach))
}

pub fn touches(outline: &Outline, at: Vec2, reach: f32) -> bool {
    let polygon = outline.polygon().filter(|_| is_box_near(outline, at, reach));
    polygon.is_some_and(|it| it.contains(at) || it.edges().any(|edge| edge.gap(at) < reach))
}

fn is_box_near(outline: &Outline, at: Vec2, reach: f32) -> bool {
    outline.polygon().is_some_and(|it| it.bounds().clamp(at).distance(at) < reach)
}
