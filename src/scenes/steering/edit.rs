//! What each tool of the editor does to the obstacles, the walls and the path.

use std::ops::Range;
use std::sync::Arc;

use glam::Vec2;
use steerlab::world::Solid;

use super::behaviours::Behaviour;
use super::config::SteeringConfig;
use super::params::SteeringParams;
use super::scenery::{draw_solid, segments};
use crate::model::frame::palette::{BACKDROP, CORAL, GOLD, TEXT};
use crate::model::frame::{Colour, Layer, Line, Shape, Stroke};
use crate::model::params::{Change, Field, Parameters, Value};
use crate::scenes::{Edit, Editable, SceneConfig, Tool};

pub const SWITCHES: [Behaviour; 2] = [Behaviour::Avoid, Behaviour::Path];
/// These are in reaches, so that they look the same at any zoom.
const CLICKED_RADIUS: f32 = 3.0;
const DRAWN_POINT_GAP: f32 = 4.0;
/// More handles than this would hide what they are on.
const MAX_HANDLES: usize = 2000;

/// Something that the mouse can take hold of, by its index in its list.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Point(usize),
    WallStart(usize),
    WallEnd(usize),
    Wall(usize),
    Rim(usize),
    Obstacle(usize),
}

impl Editable for SteeringConfig {
    fn edited(&self, edit: &Edit) -> Result<Vec<Change>, String> {
        let (before, after) = (&self.params, &edited(&self.params, edit));
        let (old, path) = (&before.behaviours.path, &after.behaviours.path);
        let closing = (path.is_closed != old.is_closed)
            .then(|| before.change("path.closed", &path.is_closed.into()));
        let changes = list_edits(before, "obstacles", &before.obstacles, &after.obstacles)
            .chain(list_edits(before, "walls", &before.walls, &after.walls))
            .chain(list_edits(before, "path.points", &old.points, &path.points));
        changes.chain(closing).collect()
    }

    fn has_drawing_of(&self, other: &dyn SceneConfig) -> bool {
        let drawing = |SteeringParams { obstacles, walls, behaviours, .. }: &SteeringParams| {
            (
                obstacles.clone(),
                walls.clone(),
                behaviours.path.points.clone(),
                behaviours.path.is_closed,
            )
        };
        Self::of(other).is_some_and(|other| drawing(&other.params) == drawing(&self.params))
    }

    fn draw_handles(&self, edit: &Edit, layer: &mut Layer) {
        let SteeringParams { obstacles, walls, behaviours, .. } = &self.params;
        let ends = walls.iter().flat_map(|wall| [wall.from, wall.to]);
        let ends = ends.filter(|_| matches!(edit.tool, Tool::Wall | Tool::Move));
        let points = behaviours.path.points.iter().copied();
        let points = points.filter(|_| matches!(edit.tool, Tool::Path | Tool::Move | Tool::Erase));
        layer.shapes.extend(ends.chain(points).take(MAX_HANDLES).map(|at| handle(at, 4.0, TEXT)));

        let colour = if edit.tool == Tool::Erase { CORAL } else { GOLD };
        let (stroke, tint) = (Stroke::solid(colour, 2.0), colour.faded(0.2));
        match part_at(&self.params, edit.points[0], edit) {
            Some(Part::Point(it)) => {
                layer.shapes.push(handle(behaviours.path.points[it], 6.5, colour))
            }
            Some(Part::WallStart(it)) => layer.shapes.push(handle(walls[it].from, 6.5, colour)),
            Some(Part::WallEnd(it)) => layer.shapes.push(handle(walls[it].to, 6.5, colour)),
            Some(Part::Wall(it)) => draw_solid(&walls[it], tint, stroke, layer),
            Some(Part::Rim(it)) => {
                draw_solid(&obstacles[it], Colour::CLEAR, Stroke::solid(colour, 4.0), layer)
            }
            Some(Part::Obstacle(it)) => draw_solid(&obstacles[it], tint, stroke, layer),
            None => {}
        }
    }

    fn draw_preview(&self, edit: &Edit, layer: &mut Layer) {
        let (before, after) = (&self.params, &edited(&self.params, edit));
        // The eraser shows what would go, and the other tools what would come.
        let (marked, rest, colour) =
            if edit.tool == Tool::Erase { (before, after, CORAL) } else { (after, before, GOLD) };
        let stroke = Stroke::solid(colour, 2.0);
        for (all, kept) in [(&marked.obstacles, &rest.obstacles), (&marked.walls, &rest.walls)] {
            differing(all, kept).for_each(|it| draw_solid(it, colour.faded(0.2), stroke, layer));
        }
        let (path, old) = (&after.behaviours.path, &before.behaviours.path);
        if path.points != old.points || path.is_closed != old.is_closed {
            let line = |[from, to]: [Vec2; 2]| Line { from: from.into(), to: to.into(), stroke };
            layer.lines.extend(segments(&path.points, path.is_closed).map(line));
            let points = differing(&marked.behaviours.path.points, &rest.behaviours.path.points);
            layer.shapes.extend(points.map(|&at| handle(at, 5.0, colour)));
        }
    }

    fn switches(&self) -> Vec<(&'static str, bool)> {
        SWITCHES.iter().map(|&it| (it.info().title, self.keyed_mix().has(it))).collect()
    }
}

/// The edits of the list `key` that turn `before` into `after`, in the order in which to make them.
fn list_edits<'a, T: Field + PartialEq>(
    params: &'a SteeringParams,
    key: &'static str,
    before: &'a [T],
    after: &'a [T],
) -> impl Iterator<Item = Result<Change, String>> {
    let declaration = params.declaration(key).expect("the scene has such a list");
    splices(before, after).into_iter().rev().map(move |(replaced, items)| {
        let items = Value::Array(items.iter().map(|it| it.write(&declaration.allowed)).collect());
        Ok(declaration.change(None, &items)?.replacing(replaced))
    })
}

/// Each stretch of `before` that differs, with what is in its place. A tool either takes items out, or
/// else changes them and adds to the end.
fn splices<'a, T: PartialEq>(before: &[T], after: &'a [T]) -> Vec<(Range<usize>, &'a [T])> {
    let (mut found, mut rest) = (Vec::<(Range<usize>, &[T])>::new(), after);
    for (index, item) in before.iter().enumerate() {
        if rest.first() == Some(item) {
            rest = &rest[1..];
        } else if after.len() >= before.len() {
            found.push((index..index + 1, &rest[..1]));
            rest = &rest[1..];
        } else if let Some((run, _)) = found.last_mut().filter(|(run, _)| run.end == index) {
            run.end += 1;
        } else {
            found.push((index..index + 1, &[]));
        }
    }
    found.extend((!rest.is_empty()).then_some((before.len()..before.len(), rest)));
    found
}

fn handle(at: Vec2, radius: f32, colour: Colour) -> Shape {
    Shape { outline: Stroke::solid(colour, 1.6), ..Shape::dot(at, radius, BACKDROP) }
}

/// Those of `all` that `other` lacks. The two are in the same order, and if they are of one length
/// they are matched place by place.
fn differing<'a, T: PartialEq>(all: &'a [T], other: &'a [T]) -> impl Iterator<Item = &'a T> {
    let (are_matched, mut rest) = (all.len() == other.len(), other.iter().peekable());
    all.iter().filter(move |&item| rest.next_if(|&it| are_matched || it == item) != Some(item))
}

/// The part at `at` that the edit's tool works on. Small parts come first, and then the latest.
fn part_at(params: &SteeringParams, at: Vec2, &Edit { tool, reach, .. }: &Edit) -> Option<Part> {
    let (obstacles, walls) = (&params.obstacles, &params.walls);
    let is_near = |point: Vec2| point.distance(at) < reach;
    let point = || {
        let near = params.behaviours.path.points.iter().enumerate().filter(|(_, it)| is_near(**it));
        near.min_by(|a, b| a.1.distance(at).total_cmp(&b.1.distance(at)))
            .map(|it| Part::Point(it.0))
    };
    let end = || {
        let start = || walls.iter().rposition(|it| is_near(it.from)).map(Part::WallStart);
        walls.iter().rposition(|it| is_near(it.to)).map(Part::WallEnd).or_else(start)
    };
    let wall = || walls.iter().rposition(|it| it.gap(at) < reach).map(Part::Wall);
    let obstacle = || {
        let place = obstacles.iter().rposition(|it| it.gap(at) < reach)?;
        let Solid { radius, .. } = obstacles[place];
        let is_on_rim = obstacles[place].gap(at) > -reach.min(radius * 0.3) && tool != Tool::Erase;
        Some(if is_on_rim { Part::Rim(place) } else { Part::Obstacle(place) })
    };
    match tool {
        Tool::Obstacle => obstacle(),
        Tool::Wall => end(),
        Tool::Path => point(),
        Tool::Move => point().or_else(end).or_else(wall).or_else(obstacle),
        Tool::Erase => point().or_else(wall).or_else(obstacle),
    }
}

fn edited(before: &SteeringParams, edit: &Edit) -> SteeringParams {
    let (mut params, &Edit { tool, ref points, reach }) = (before.clone(), edit);
    let (from, to, is_click) = (points[0], points[points.len() - 1], points.len() == 1);
    // To about a pixel, so that a file has short numbers.
    let step = 10_f64.powf(f64::from(reach * 0.3).log10().floor().min(0.0));
    let round = |point: Vec2| ((point.as_dvec2() / step).round() * step).as_vec2();
    let size = |radius: f32| round(Vec2::splat(radius.max(reach * 0.5))).x;
    let snap = |point: Vec2, moved: Option<usize>| {
        let others = before.walls.iter().enumerate().filter(|&(place, _)| Some(place) != moved);
        let mut ends = others.flat_map(|(_, wall)| [wall.from, wall.to]);
        ends.find(|end| end.distance(point) < reach).unwrap_or(round(point))
    };
    let shift =
        |it: &mut Solid| (it.from, it.to) = (round(it.from + to - from), round(it.to + to - from));

    let SteeringParams { obstacles, walls, behaviours, .. } = &mut params;
    let path = &mut behaviours.path;
    match (tool, part_at(before, from, edit)) {
        (Tool::Erase, _) => return erased(before, edit),
        (Tool::Wall, _) if is_click => {}
        (Tool::Wall, _) => push(walls, [Solid::wall(snap(from, None), snap(to, None))]),
        (Tool::Obstacle, None) => {
            let radius = if is_click { reach * CLICKED_RADIUS } else { from.distance(to) };
            push(obstacles, [Solid::obstacle(round(from), size(radius))]);
        }
        (Tool::Path, Some(Part::Point(0))) if is_click => path.is_closed ^= path.points.len() > 2,
        (Tool::Path, None) => {
            let mut drawn = points.clone();
            drawn.dedup_by(|next, kept| next.distance(*kept) < reach * DRAWN_POINT_GAP);
            let first = path.points.first().copied().unwrap_or(from);
            let closes = path.points.len() + drawn.len() > 2 && to.distance(first) < reach * 2.0;
            if closes {
                drawn.pop_if(|last| last.distance(first) < reach * 2.0);
            } else if drawn[drawn.len() - 1].distance(to) > reach {
                drawn.push(to);
            }
            path.is_closed |= closes;
            push(&mut path.points, drawn.into_iter().map(round));
        }
        _ if is_click => {}
        (_, Some(Part::Point(it))) => Arc::make_mut(&mut path.points)[it] = round(to),
        (_, Some(Part::WallStart(it))) => Arc::make_mut(walls)[it].from = snap(to, Some(it)),
        (_, Some(Part::WallEnd(it))) => Arc::make_mut(walls)[it].to = snap(to, Some(it)),
        (_, Some(Part::Wall(it))) => shift(&mut Arc::make_mut(walls)[it]),
        (_, Some(Part::Obstacle(it))) => shift(&mut Arc::make_mut(obstacles)[it]),
        (_, Some(Part::Rim(it))) => {
            Arc::make_mut(obstacles)[it].radius = size(before.obstacles[it].from.distance(to));
        }
        (Tool::Move, None) => {}
    }
    params
}

/// A click takes one thing. A drag takes all that it crosses.
fn erased(before: &SteeringParams, edit: &Edit) -> SteeringParams {
    let mut params = before.clone();
    let clicked = part_at(before, edit.points[0], edit);
    let is_crossed = |solid: &Solid| {
        edit.points.array_windows().any(|&[from, to]| {
            let steps = (from.distance(to) / edit.reach).ceil().clamp(1.0, 200.0) as u8;
            (0..=steps)
                .any(|it| solid.gap(from.lerp(to, f32::from(it) / f32::from(steps))) < edit.reach)
        })
    };
    retain(&mut params.obstacles, |place, it| {
        clicked != Some(Part::Obstacle(place)) && !is_crossed(it)
    });
    retain(&mut params.walls, |place, it| clicked != Some(Part::Wall(place)) && !is_crossed(it));
    let path = &mut params.behaviours.path;
    retain(&mut path.points, |place, &it| {
        clicked != Some(Part::Point(place)) && !is_crossed(&Solid::obstacle(it, 0.0))
    });
    path.is_closed &= !path.points.is_empty() || before.behaviours.path.points.is_empty();
    params
}

fn push<T: Copy>(list: &mut Arc<[T]>, more: impl IntoIterator<Item = T>) {
    *list = list.iter().copied().chain(more).collect();
}

fn retain<T: Copy>(list: &mut Arc<[T]>, keeps: impl Fn(usize, &T) -> bool) {
    *list = list
        .iter()
        .enumerate()
        .filter(|&(place, it)| keeps(place, it))
        .map(|(_, &it)| it)
        .collect();
}

#[cfg(test)]
mod tests;
