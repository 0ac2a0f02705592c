//! What each tool does to the solids and the path.

use std::sync::Arc;

use glam::Vec2;
use steerlab::world::Solid;

use super::lists::{push, retain};
use super::parts::{Part, Segments, part_at, touches};
use super::snap::Snap;
use crate::scenes::steering::outline::Outline;
use crate::scenes::steering::params::SteeringParams;
use crate::scenes::{Edit, Tool};

/// These are in reaches, so that they look the same at any zoom.
const CLICKED_RADIUS: f32 = 3.0;
const CLICKED_DOOR: f32 = 6.0;
const DRAWN_POINT_GAP: f32 = 4.0;
/// Two lines are one if they are nearer than this.
const SAME_LINE: f32 = 0.05;
/// A clicked door is at least this many of the vehicles' radii wide.
const DOOR_RADII: f32 = 5.0;

pub fn edited(before: &SteeringParams, edit: &Edit, snap: &Snap) -> SteeringParams {
    let (mut params, &Edit { ref points, reach, .. }) = (before.clone(), edit);
    let (from, to, is_click) = (points[0], points[points.len() - 1], points.len() == 1);
    let [start, end] = [from, to].map(|it| snap.point(it, None));
    let corners = [start, Vec2::new(end.x, start.y), end, Vec2::new(start.x, end.y)];
    match (edit.settings.tool, part_at(before, edit)) {
        (Tool::Erase, _) => erase(&mut params, edit),
        (Tool::Wall, _) if is_click => {}
        (Tool::Wall, _) => {
            let end = snap.end(start, snap.wall_at(start), to, None);
            push(&mut params.walls, (start != end).then_some(Solid::wall(start, end)));
        }
        (Tool::Room | Tool::Block, _) if start.cmpeq(end).any() => {}
        (Tool::Room, _) => {
            let sides = (0..4).map(|it| Solid::wall(corners[it], corners[(it + 1) % 4])).collect();
            let others = before.walls.iter().chain(&*before.doors);
            push(
                &mut params.walls,
                others.fold(sides, |sides: Vec<_>, it| without(&sides, it, reach)),
            );
        }
        (Tool::Block, _) => push(&mut params.polygons, [Outline::new(corners)]),
        (Tool::Polygon, _) => {
            let corners = Some(polygon_corners(points, snap)).filter(|it| it.len() > 2);
            push(&mut params.polygons, corners.map(Outline::new));
        }
        (Tool::Door, None) => add_door(&mut params, edit, snap),
        (Tool::Obstacle, None) => {
            let radius = if is_click { reach * CLICKED_RADIUS } else { from.distance(to) };
            push(
                &mut params.obstacles,
                [Solid::obstacle(snap.round(from), size(radius, reach, snap))],
            );
        }
        (Tool::Path, Some(Part::Point(0))) if is_click => {
            let path = &mut params.behaviours.path;
            path.is_closed ^= path.points.len() > 2;
        }
        (Tool::Path, None) => extend_path(&mut params, edit, snap),
        (_, Some(part)) if !is_click => drag(&mut params, part, edit, snap),
        _ => {}
    }
    params
}

/// Where the corners are that were clicked at `points`.
pub fn polygon_corners(points: &[Vec2], snap: &Snap) -> Vec<Vec2> {
    let mut corners = Vec::<Vec2>::new();
    for &point in points {
        corners.push(match corners[..] {
            [] => snap.point(point, None),
            [only] => snap.end(only, None, point, None),
            [.., before, last] => snap.end(last, Some(last - before), point, None),
        });
        corners.dedup();
    }
    corners
}

fn size(radius: f32, reach: f32, snap: &Snap) -> f32 {
    snap.round(Vec2::splat(radius.max(reach * 0.5))).x
}

fn drag(
    params: &mut SteeringParams,
    part: Part,
    &Edit { ref points, reach, .. }: &Edit,
    snap: &Snap,
) {
    let (from, to) = (points[0], points[points.len() - 1]);
    let offset = snap.offset(to - from);
    let move_end = |end: &mut Vec2, other: Vec2| {
        *end = Some(snap.end(other, None, to, Some(*end))).filter(|&it| it != other).unwrap_or(*end)
    };
    match part {
        Part::Point(it) => Arc::make_mut(&mut params.behaviours.path.points)[it] = snap.round(to),
        Part::From(list, it) | Part::To(list, it) => {
            let Solid { from, to, .. } = &mut list.of_mut(params)[it];
            if matches!(part, Part::From(..)) { move_end(from, *to) } else { move_end(to, *from) }
        }
        Part::Segment(list, it) => {
            let line = &mut list.of_mut(params)[it];
            *line = Solid::wall(line.from + offset, line.to + offset);
        }
        Part::Obstacle(it) => {
            let obstacle = &mut Arc::make_mut(&mut params.obstacles)[it];
            *obstacle = Solid::obstacle(snap.round(obstacle.from + to - from), obstacle.radius);
        }
        Part::Rim(it) => {
            let obstacle = &mut Arc::make_mut(&mut params.obstacles)[it];
            obstacle.radius = size(obstacle.from.distance(to), reach, snap);
        }
        Part::Corner { polygon, corner } => {
            let outline = &mut Arc::make_mut(&mut params.polygons)[polygon];
            // One with a hole comes to a corner more than once.
            let old = outline.corners()[corner];
            let new = snap.point(to, Some(old));
            *outline = Outline::new(Vec::from_iter(
                outline.corners().iter().map(|&it| if it == old { new } else { it }),
            ));
        }
        Part::Polygon(it) => {
            let outline = &mut Arc::make_mut(&mut params.polygons)[it];
            *outline = Outline::new(Vec::from_iter(outline.corners().iter().map(|it| it + offset)));
        }
    }
}

/// A door that is on a wall takes the place of that much of it.
fn add_door(params: &mut SteeringParams, &Edit { ref points, reach, .. }: &Edit, snap: &Snap) {
    let (from, to) = (points[0], points[points.len() - 1]);
    let is_under =
        |it: &&Solid| it.from != it.to && it.gap(from) < reach && it.gap(to) < 2.0 * reach;
    let ends = match (params.walls.iter().rfind(is_under), points.len()) {
        (None, 1) => return,
        (None, _) => [snap.point(from, None), snap.end(snap.point(from, None), None, to, None)],
        (Some(wall), 1) => {
            let (length, way) = (wall.from.distance(wall.to), (wall.to - wall.from).normalize());
            let width = (reach * CLICKED_DOOR).max(params.vehicle_radius * DOOR_RADII);
            let half =
                snap.grid.map_or(width * 0.5, |grid| (width * 0.5 / grid).round().max(1.0) * grid);
            let middle =
                (snap.on_wall(wall, from) - wall.from).dot(way).min(length - half).max(half);
            [middle - half, middle + half]
                .map(|it| if it < length { wall.from + way * it.max(0.0) } else { wall.to })
        }
        (Some(wall), _) => [from, to].map(|it| snap.on_wall(wall, it)),
    };
    if ends[0] != ends[1] {
        let door = Solid::wall(ends[0], ends[1]);
        params.walls = without(&params.walls, &door, reach).into();
        push(&mut params.doors, [door]);
    }
}

/// `walls`, less any stretch of them that `cut` lies along. The second part of one that it divides comes last.
fn without(walls: &[Solid], cut: &Solid, reach: f32) -> Vec<Solid> {
    let (mut kept, mut added, tolerance) = (Vec::new(), Vec::new(), reach * SAME_LINE);
    for &wall in walls {
        let (length, way) =
            (wall.from.distance(wall.to), (wall.to - wall.from).normalize_or_zero());
        let along = |point: Vec2| (point - wall.from).dot(way);
        let [near, far] =
            if along(cut.from) < along(cut.to) { [cut.from, cut.to] } else { [cut.to, cut.from] };
        let is_in_line =
            [near, far].iter().all(|it| way.perp_dot(it - wall.from).abs() < tolerance);
        if !is_in_line || along(far) < tolerance || along(near) > length - tolerance {
            kept.push(wall);
            continue;
        }
        let first = (along(near) > 0.0).then_some(Solid::wall(wall.from, near));
        let second = (along(far) < length).then_some(Solid::wall(far, wall.to));
        let mut parts = first.into_iter().chain(second).filter(|it| it.from != it.to);
        kept.extend(parts.next());
        added.extend(parts);
    }
    [kept, added].concat()
}

fn extend_path(params: &mut SteeringParams, &Edit { ref points, reach, .. }: &Edit, snap: &Snap) {
    let (path, mut drawn, to) =
        (&mut params.behaviours.path, points.clone(), points[points.len() - 1]);
    drawn.dedup_by(|next, kept| next.distance(*kept) < reach * DRAWN_POINT_GAP);
    let first = path.points.first().copied().unwrap_or(points[0]);
    let closes = path.points.len() + drawn.len() > 2 && to.distance(first) < reach * 2.0;
    if closes {
        drawn.pop_if(|last| last.distance(first) < reach * 2.0);
    } else if drawn[drawn.len() - 1].distance(to) > reach {
        drawn.push(to);
    }
    path.is_closed |= closes;
    push(&mut path.points, drawn.into_iter().map(|it| snap.round(it)));
}

/// A click takes one thing. A drag takes all that it crosses.
fn erase(params: &mut SteeringParams, edit @ &Edit { reach, .. }: &Edit) {
    let along = |&[from, to]: &[Vec2; 2]| {
        let steps = (from.distance(to) / reach).ceil().clamp(1.0, 200.0) as u8;
        (0..=steps).map(move |it| from.lerp(to, f32::from(it) / f32::from(steps)))
    };
    let mut crossed = Vec::from_iter(edit.points.array_windows().flat_map(along));
    crossed.dedup_by(|next, kept| next.distance(*kept) < reach * 0.5);
    let clicked = part_at(params, edit);
    let stays = |part: Part, solid: &Solid| {
        clicked != Some(part) && crossed.iter().all(|&it| solid.gap(it) >= reach)
    };

    let doors = params
        .door_states()
        .enumerate()
        .filter(|(place, (door, _))| stays(Part::Segment(Segments::Doors, *place), door));
    let doors = Vec::from_iter(doors.map(|(_, it)| it));
    if doors.len() < params.doors.len() {
        params.open_doors = (1..)
            .zip(&doors)
            .filter(|(_, (_, is_open))| *is_open)
            .map(|(number, _)| number)
            .collect();
        params.doors = doors.iter().map(|&(door, _)| door).collect();
    }
    retain(&mut params.obstacles, |place, it| stays(Part::Obstacle(place), it));
    retain(&mut params.walls, |place, it| stays(Part::Segment(Segments::Walls, place), it));
    retain(&mut params.polygons, |place, outline| {
        clicked != Some(Part::Polygon(place))
            && !crossed.iter().any(|&it| touches(outline, it, reach))
    });
    let path = &mut params.behaviours.path;
    let was_empty = path.points.is_empty();
    retain(&mut path.points, |place, &it| stays(Part::Point(place), &Solid::obstacle(it, 0.0)));
    path.is_closed &= !path.points.is_empty() || was_empty;
}
