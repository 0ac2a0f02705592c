//! What the editor draws over the scene.

use glam::Vec2;
use steerlab::world::Solid;

use super::groups::{drawn_start, start_of};
use super::lists::differing;
use super::parts::{Part, part_at, polygons_near};
use super::snap::Snap;
use super::tools::{edited, polygon_corners};
use crate::model::frame::palette::{BACKDROP, CORAL, GOLD, MUTED_TEXT, TEXT};
use crate::model::frame::{Colour, Layer, Line, Shape, Stroke};
use crate::scenes::steering::config::SteeringConfig;
use crate::scenes::steering::outline::Outline;
use crate::scenes::steering::params::SteeringParams;
use crate::scenes::steering::scenery::{draw_solid, segments};
use crate::scenes::{Edit, Tool};

/// More handles than this would hide what they are on.
const MAX_HANDLES: usize = 2000;
/// The grid shows for this many cells round the mouse, and a polygon's corners for as many reaches.
const NEAR: i8 = 6;

pub fn draw_handles(config: &SteeringConfig, edit: &Edit, snap: &Snap, layer: &mut Layer) {
    let params @ SteeringParams { obstacles, walls, doors, polygons, behaviours, .. } =
        &config.params;
    let (tool, at, near) = (edit.settings.tool, edit.points[0], edit.reach * f32::from(NEAR));
    draw_guides(config, edit, snap, layer);
    let ends = walls.iter().chain(&**doors).flat_map(|it| [it.from, it.to]);
    let ends = ends.filter(|_| matches!(tool, Tool::Wall | Tool::Move));
    let points = behaviours.path.points.iter().copied();
    let points = points.filter(|_| matches!(tool, Tool::Path | Tool::Move | Tool::Erase));
    let corners = polygons_near(params, at, near).flat_map(|(_, it)| it.corners()).copied();
    let corners = corners.filter(|it| tool == Tool::Move && it.distance(at) < near);
    layer.shapes.extend(
        ends.chain(points).chain(corners).take(MAX_HANDLES).map(|at| handle(at, 4.0, TEXT)),
    );

    let colour = if tool == Tool::Erase { CORAL } else { GOLD };
    let (stroke, tint) = (Stroke::solid(colour, 2.0), colour.faded(0.2));
    let held = |at: Vec2| handle(at, 6.5, colour);
    match part_at(params, edit) {
        Some(Part::Point(it)) => layer.shapes.push(held(behaviours.path.points[it])),
        Some(Part::From(list, it)) => layer.shapes.push(held(list.of(params)[it].from)),
        Some(Part::To(list, it)) => layer.shapes.push(held(list.of(params)[it].to)),
        Some(Part::Corner { polygon, corner }) => {
            layer.shapes.push(held(polygons[polygon].corners()[corner]))
        }
        Some(Part::Segment(list, it)) => draw_solid(&list.of(params)[it], tint, stroke, layer),
        Some(Part::Rim(it)) => {
            draw_solid(&obstacles[it], Colour::CLEAR, Stroke::solid(colour, 4.0), layer)
        }
        Some(Part::Obstacle(it)) => draw_solid(&obstacles[it], tint, stroke, layer),
        Some(Part::Polygon(it)) => draw_outline(&polygons[it], stroke, layer),
        None if matches!(tool, Tool::Door | Tool::Start | Tool::Goal) => {
            draw_result(config, edit, snap, layer)
        }
        None if matches!(tool, Tool::Wall | Tool::Room | Tool::Block) => {
            layer.shapes.push(held(snap.point(at, None)))
        }
        None => {}
    }
}

pub fn draw_preview(config: &SteeringConfig, edit: &Edit, snap: &Snap, layer: &mut Layer) {
    draw_guides(config, edit, snap, layer);
    draw_result(config, edit, snap, layer);
}

/// The grid, and where each group starts.
fn draw_guides(config: &SteeringConfig, edit: &Edit, snap: &Snap, layer: &mut Layer) {
    let (tool, at) = (edit.settings.tool, edit.points[edit.points.len() - 1]);
    if let Some(grid) =
        snap.grid.filter(|_| !matches!(tool, Tool::Obstacle | Tool::Path | Tool::Erase))
    {
        for steps in
            (-NEAR..=NEAR).flat_map(|y| (-NEAR..=NEAR).map(move |x| Vec2::new(x.into(), y.into())))
        {
            let point = snap.offset(at) + steps * grid;
            let strength = 1.0 - point.distance(at) / (grid * f32::from(NEAR));
            layer.shapes.extend(
                (strength > 0.0).then(|| Shape::dot(point, 1.5, MUTED_TEXT.faded(strength))),
            );
        }
    }
    if tool.is_for_group() {
        for (index, params) in config.populations().iter().enumerate() {
            let colour = config.colour_of(index).unwrap_or(MUTED_TEXT);
            layer.shapes.extend(start_of(params).map(|it| {
                Shape::covering(it).painted(colour.faded(0.08), Stroke::dashed(colour, 1.5))
            }));
        }
    }
}

fn draw_result(config: &SteeringConfig, edit: &Edit, snap: &Snap, layer: &mut Layer) {
    let (tool, before) = (edit.settings.tool, &config.params);
    let colour = if tool == Tool::Erase { CORAL } else { GOLD };
    let (stroke, tint) = (Stroke::solid(colour, 2.0), colour.faded(0.2));
    let lines = |points: &[Vec2], is_closed| {
        Vec::from_iter(segments(points, is_closed).map(|[from, to]| Line {
            from: from.into(),
            to: to.into(),
            stroke,
        }))
    };
    match tool {
        Tool::Start => {
            return layer
                .shapes
                .push(Shape::covering(drawn_start(config, edit, snap)).painted(tint, stroke));
        }
        Tool::Goal => {
            return layer.shapes.push(handle(
                snap.point(edit.points[edit.points.len() - 1], None),
                9.0,
                colour,
            ));
        }
        Tool::Polygon => {
            let corners = polygon_corners(&edit.points, snap);
            layer.lines.extend(lines(&corners, false));
            return layer.shapes.extend(
                corners
                    .iter()
                    .map(|&it| handle(it, if it == corners[0] { 6.5 } else { 4.0 }, colour)),
            );
        }
        _ => {}
    }

    // The eraser shows what would go, and the other tools what would come.
    let after = &edited(before, edit, snap);
    let (marked, rest) = if tool == Tool::Erase { (before, after) } else { (after, before) };
    let walls = (tool != Tool::Door).then_some((&marked.walls, &rest.walls));
    for (all, kept) in [(&marked.obstacles, &rest.obstacles), (&marked.doors, &rest.doors)]
        .into_iter()
        .chain(walls)
    {
        differing(all, kept).for_each(|it| draw_solid(it, tint, stroke, layer));
    }
    differing(&marked.polygons, &rest.polygons).for_each(|it| draw_outline(it, stroke, layer));
    let (path, old) = (&after.behaviours.path, &before.behaviours.path);
    if path.points != old.points || path.is_closed != old.is_closed {
        layer.lines.extend(lines(&path.points, path.is_closed));
        let points = differing(&marked.behaviours.path.points, &rest.behaviours.path.points);
        layer.shapes.extend(points.map(|&at| handle(at, 5.0, colour)));
    }
}

fn draw_outline(outline: &Outline, stroke: Stroke, layer: &mut Layer) {
    let edges = outline.polygon().into_iter().flat_map(|it| it.edges());
    layer.lines.extend(edges.map(|Solid { from, to, .. }| Line {
        from: from.into(),
        to: to.into(),
        stroke,
    }));
}

fn handle(at: Vec2, radius: f32, colour: Colour) -> Shape {
    Shape { outline: Stroke::solid(colour, 1.6), ..Shape::dot(at, radius, BACKDROP) }
}
