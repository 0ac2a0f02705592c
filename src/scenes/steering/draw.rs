//! Draws the floor, the scenery, the vehicles, the target and the overlays.

use bytemuck::Zeroable;
use glam::Vec2;
use rayon::prelude::*;
use steerlab::Agent;

use super::behaviour::{TargetUse, TrailCount};
use super::behaviours::Behaviour;
use super::marks::{MAX_MARKED_CROWD, bodies, labelled_box, trail};
use super::params::{Edge, Routes, Search};
use super::population::Population;
use super::searches::Extent;
use super::view::SceneView;
use super::{Steering, caption, scenery, shares, velocities};
use crate::model::frame::palette::{self, FLOOR, MUTED_TEXT, TEXT};
use crate::model::frame::{
    Anchor, Boid, BoidGroup, Colour, Frame, Image, Line, Overlays, Rect, Shape, Sprite, Stroke,
    Unit,
};
use crate::scenes::find_agent;

/// Of one group. More goals than this get small marks.
const MAX_SQUADS_MARKED: usize = 12;
/// The floor is ruled into this many rows of squares, which shows motion and zoom.
const ROWS: i8 = 8;
/// To put more in order would slow a frame, and so many are mostly drawn as a haze, which has no order.
const MAX_DRAWN_BY_ID: usize = 250_000;

pub fn draw(scene: &Steering, frame: &mut Frame, overlays: Overlays) {
    floor(scene, frame);
    scenery::draw_solids(&scene.config.params, &mut frame.scenery);
    polygons(scene, frame);
    let mut paths = Vec::from_iter(scene.populations.iter().map(|it| &it.params));
    paths.dedup_by_key(|params| {
        (params.behaviours.path.points.as_ptr(), params.behaviours.path.radius.get())
    });
    paths.into_iter().for_each(|params| scenery::draw_path(params, frame));

    scene.populations.iter().for_each(|it| vehicles(scene, it, frame));
    target(scene, frame);
    frame.caption = caption::caption(scene);
    scene.caption_rules(&mut frame.caption);
    frame.takes_orders = scene.navigates();
    if overlays.are_shown() {
        let has_example = overlays == Overlays::Shown && scene.count() <= MAX_MARKED_CROWD;
        scene.draw_senses(frame);
        for population in scene.populations.iter().filter(|it| !it.has_rules) {
            scene.with_view(population, |view| {
                draw_overlays(scene, population, view, has_example, frame)
            });
        }
        if has_example {
            shares::draw(scene, frame);
        }
        routes(scene, overlays, frame);
        scene.mark_states(frame);
    }
}

fn polygons(scene: &Steering, frame: &mut Frame) {
    let params = &scene.config.params;
    if !params.polygons.is_empty() {
        let make = || scenery::geometry(scene.vehicles.simulation.world().polygons(), |it| it);
        let geometry = scene.polygon_geometry.get(&params.polygons, (), make);
        frame.polygons = Some(scenery::painted(geometry, params.is_solid));
    }
}

/// The mesh and the search of the first population that asks for each.
fn routes(scene: &Steering, overlays: Overlays, frame: &mut Frame) {
    let first =
        |test: fn(&Routes) -> bool| scene.populations.iter().find(|it| test(&it.params.routes));
    if let Some(mesh) = first(|it| it.shows_mesh).and_then(|it| scene.mesh_of(it)) {
        scene.searches.draw_mesh(&mesh, frame);
    }
    if let Some(population) =
        first(|it| it.search != Search::Off).filter(|_| overlays == Overlays::Shown)
    {
        scene.with_view(population, |view| {
            let searches = scene.searches_of(population, find_agent(view.vehicles, 0)?, view)?;
            Some(searches.draw(Extent::Ticks(scene.search_ticks.into()), frame))
        });
    }
}

/// Slots are in the order of the grid, whose rows would show as stripes where vehicles overlap.
fn fill_boids(scene: &Steering, population: &Population, frame: &mut Frame) {
    let by_id = population.len() <= MAX_DRAWN_BY_ID;
    frame.gpu_boids = scene.vehicles.gpu_boids(by_id);
    if frame.gpu_boids.is_some() {
        return;
    }
    let (agents, first) = (scene.vehicles.flock(population.kind).agents(), frame.boids.len());
    let boid =
        |&Agent { position, velocity, heading, .. }: &Agent| Boid { position, velocity, heading };
    if by_id {
        frame.boids.resize(first + agents.len(), Boid::zeroed());
        agents.iter().for_each(|it| frame.boids[first + it.id as usize] = boid(it));
    } else {
        frame.boids.par_extend(agents.par_iter().with_min_len(4096).map(boid));
    }
}

fn vehicles(scene: &Steering, population: &Population, frame: &mut Frame) {
    let colour = scene.config.colour_of(population.kind.index());
    let (boids, tails) = (frame.boids.len(), frame.tails.len());
    frame.boid_length = population.params.vehicle_length.get();
    fill_boids(scene, population, frame);
    population.tails.draw(&scene.space(), frame);
    if !scene.config.groups.is_empty() {
        frame.groups.push(BoidGroup {
            boids: boids..frame.boids.len(),
            tails: tails..frame.tails.len(),
            length: frame.boid_length,
            tail_width: frame.tail_width,
            colour,
        });
        // The largest group decides whether the picture is a haze.
        let largest = frame.groups.iter().max_by_key(|group| group.boids.len());
        frame.boid_length = largest.map_or(0.0, |group| group.length);
    }

    let colour = colour.unwrap_or(MUTED_TEXT);
    let mark_target = |at: Vec2, frame: &mut Frame| {
        frame.highlight(at.into(), 9.0, colour);
        frame.top.shapes.push(Shape::dot(at, 3.0, colour));
    };
    scene.own_target(population).into_iter().for_each(|it| mark_target(it, frame));
    if population.goal_count > 0 && population.len() <= MAX_MARKED_CROWD {
        let goals = scene.vehicles.plan(population.kind).context.own_targets;
        let rim = Stroke::solid(colour.faded(0.6), 1.2);
        let mark = |&goal: &Vec2| Shape { outline: rim, ..Shape::dot(goal, 3.0, Colour::CLEAR) };
        let mut goals = Vec::from_iter(goals.iter().flatten());
        goals.dedup();
        // Where a few squads have been sent must show above the crowd.
        if scene.navigates() && goals.len() <= MAX_SQUADS_MARKED {
            goals.into_iter().for_each(|&it| mark_target(it, frame));
        } else {
            frame.scenery.shapes.extend(goals.into_iter().map(mark));
        }
    }
}

fn target(scene: &Steering, frame: &mut Frame) {
    let (params, is_unused) = (&scene.config.params, !scene.target_is(|_| true));
    // One that waits unused must not look like the point of the picture.
    let has_other_business = |Population { goal_count, params, .. }: &Population| {
        *goal_count > 0 || params.behaviour.iter().any(|it| it.digit().is_none())
    };
    let has_no_part = params.target.is_none()
        || !scene.config.groups.is_empty()
        || scene.populations.iter().any(has_other_business);
    if is_unused && has_no_part {
        return;
    }
    let size = if is_unused && params.tour_rests { 24.0 } else { 44.0 };
    if !is_unused && params.personal_space > 0.0 {
        // Such a crowd is wide enough to lose the target in.
        let patch = Shape::dot(scene.target.anchor(), size * 0.66, FLOOR.faded(0.85));
        frame.top.shapes.push(Shape { outline: Stroke::solid(TEXT.faded(0.5), 1.5), ..patch });
    }
    let is_fled = scene.target_is(|it| it == TargetUse::Flees);
    let sprite = if is_fled { Sprite::TargetFierce } else { Sprite::Target };
    let target = Image::new(sprite, scene.target.anchor(), size);
    frame.top.images.push(Image { measure: Unit::Points, ..target });
}

/// Marks that show what the behaviours are looking at. A rule that is the same for every vehicle is
/// shown on vehicle 0, unless the inspector has chosen another.
fn draw_overlays(
    scene: &Steering,
    population: &Population,
    view: &SceneView,
    has_example: bool,
    frame: &mut Frame,
) {
    let (index, params) = (population.kind.index(), &population.params);
    if let Some(fence) = view.plan.fence {
        labelled_box(frame, fence, Stroke::dashed(MUTED_TEXT, 1.2), "turn back outside this box");
    }
    if view.plan.is_in_crowd() {
        bodies(view, frame);
    }
    let example = if has_example { find_agent(view.vehicles, 0) } else { None };
    let subject = caption::subject(scene);
    for (kind, behaviour) in params.behaviours() {
        let (info, view) = (kind.info(), &view.seen_by(kind.word()));
        // A ring round the target would mislead where that is not what they steer by.
        let is_redirected = info.target != TargetUse::Ignored && !population.uses_target(info);
        if !is_redirected || (info.needs_other && view.others.is_some()) {
            behaviour.draw(view, frame);
        }
        let example = example.filter(|_| params.routes.search == Search::Off);
        if let Some(vehicle) = example.filter(|_| subject.is_none_or(|it| it == (index, kind))) {
            behaviour.draw_example(view, vehicle, frame);
        }
    }

    if subject == Some((index, Behaviour::Orca))
        && scene.populations.len() == 1
        && let Some(vehicle) = example
        && let Some(explanation) = scene.vehicles.explain(population, vehicle.id, view.context.step)
        && let Some(choice) = explanation.orca
    {
        velocities::draw(&choice, vehicle, view, frame);
    }

    let paths = population.trails.paths();
    let shown = match params.behaviour.sole().map(|behaviour| behaviour.info().trails) {
        Some(TrailCount::All) if has_example && params.tail_seconds == 0.0 => paths.len(),
        Some(TrailCount::All | TrailCount::One) if has_example => 1,
        _ => 0,
    };
    let colour = FLOOR.mixed(scene.config.colour_of(index).unwrap_or(TEXT), 0.55);
    for path in &paths[..shown] {
        trail(view, path.iter().copied(), Stroke::solid(colour, 1.5), frame);
    }
}

fn floor(scene: &Steering, frame: &mut Frame) {
    let size = scene.space().size();
    frame.stage = Rect::around(Vec2::ZERO, size);
    let border = match scene.config.params.edge {
        Edge::Bounce => Stroke::solid(palette::EDGE, 2.0),
        Edge::Wrap | Edge::Open => Stroke::dashed(palette::EDGE, 1.5),
    };
    frame.floor.shapes.push(Shape::rectangle(Vec2::ZERO, size).painted(FLOOR, border));

    let stroke = Stroke::solid(palette::EDGE.faded(0.22), 1.0);
    let (side, half) = (size.y / f32::from(ROWS), size * 0.5);
    for axis in [Vec2::X, Vec2::Y] {
        let offsets = (-2 * ROWS..=2 * ROWS).map(|rule| f32::from(rule) * side);
        for offset in offsets.filter(|offset| offset.abs() < half.dot(axis) * 0.999) {
            let [from, to] =
                [-1.0, 1.0].map(|end| Anchor::from(axis * offset + axis.perp() * half * end));
            frame.floor.lines.push(Line { from, to, stroke });
        }
    }
}
