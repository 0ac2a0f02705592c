//! Draws the floor, the vehicles, the target, the overlays and the caption.

use glam::Vec2;
use rayon::prelude::*;

use super::Steering;
use super::behaviour::{Description, TargetUse, TrailCount};
use super::behaviours::Behaviour;
use super::marks::{MAX_MARKED_CROWD, labelled_box, trail};
use super::params::Edge;
use crate::frame::palette::{self, FLOOR, MUTED_TEXT, TEXT};
use crate::frame::{
    Anchor, Boid, Caption, Frame, Image, Line, Overlays, Rect, Shape, Sprite, Stroke, Unit,
};
use crate::numbers::grouped;
use crate::scenes::find_agent;

/// The floor is ruled into this many rows of squares, which shows motion and zoom.
const ROWS: i8 = 8;

const MIXED: Description = Description {
    caption: "Each behaviour asks for a steer of its own. The vehicle adds them up, each with a weight.",
    help: "Each behaviour picks the velocity that it wants, and steers by the difference from the \
    one that the vehicle has, up to a cap. Those steers are weighted and added, so two that disagree give a compromise \
    and neither gets its way. Click a vehicle to see each of them as an arrow.",
};

pub fn draw(scene: &Steering, frame: &mut Frame, overlays: Overlays) {
    floor(scene, frame);
    frame.boid_length = scene.params.vehicle_length;
    (scene.vehicles.agents().par_iter().with_min_len(4096))
        .map(|v| Boid { position: v.position, velocity: v.velocity, heading: v.heading })
        .collect_into_vec(&mut frame.boids);
    scene.tails.draw(&scene.view(), frame);

    let fled = scene.params.behaviour.any(|info| info.target == TargetUse::Flees);
    let sprite = if fled { Sprite::TargetFierce } else { Sprite::Target };
    // One that waits unused must not look like the point of the picture.
    let is_unused = !scene.params.behaviour.any(|info| info.target != TargetUse::Ignored);
    let size = if is_unused && scene.params.tour_rests { 24.0 } else { 44.0 };
    if !is_unused && scene.params.personal_space > 0.0 {
        // Such a crowd is wide enough to lose the target in.
        let patch = Shape::dot(scene.target.anchor(), size * 0.66, FLOOR.faded(0.85));
        frame.top.shapes.push(Shape { outline: Stroke::solid(TEXT.faded(0.5), 1.5), ..patch });
    }
    let target = Image::new(sprite, scene.target.anchor(), size);
    frame.top.images.push(Image { measure: Unit::Points, ..target });
    if overlays.are_shown() {
        draw_overlays(scene, frame, overlays);
    }
    frame.caption = caption(scene);
}

/// Marks that show what the behaviours are looking at. A rule that is the same for every vehicle is
/// shown on vehicle 0, unless the inspector has chosen another.
fn draw_overlays(scene: &Steering, frame: &mut Frame, overlays: Overlays) {
    let view = &scene.view();
    if let Some(fence) = scene.params.active_fence() {
        labelled_box(frame, fence, Stroke::dashed(MUTED_TEXT, 1.2), "turn back outside this box");
    }
    let has_example = overlays == Overlays::Shown && scene.vehicles.len() <= MAX_MARKED_CROWD;
    let example = if has_example { find_agent(scene.vehicles.agents(), 0) } else { None };
    for behaviour in scene.behaviours() {
        behaviour.draw(view, frame);
        if let Some(vehicle) = example {
            behaviour.draw_example(view, vehicle, frame);
        }
    }

    let paths = scene.trails.paths();
    let shown = match scene.params.behaviour.single().map(|behaviour| behaviour.info().trails) {
        Some(TrailCount::All) if has_example && scene.params.tail_seconds == 0.0 => paths.len(),
        Some(TrailCount::All | TrailCount::One) if has_example => 1,
        _ => 0,
    };
    for path in &paths[..shown] {
        trail(view, path.iter().copied(), Stroke::solid(FLOOR.mixed(TEXT, 0.55), 1.5), frame);
    }
}

fn floor(scene: &Steering, frame: &mut Frame) {
    let size = scene.space().size();
    frame.stage = Rect::around(Vec2::ZERO, size);
    let border = match scene.params.edge {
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

fn caption(scene: &Steering) -> Caption {
    let mix = scene.params.behaviour;
    let (count, sampled) = (scene.vehicles.len(), scene.vehicles.sampled());
    let alone = scene.behaviours().next().filter(|_| mix.single().is_some());
    let Description { caption, help } = alone.map_or(MIXED, |it| it.describe());
    Caption {
        title: mix.title(),
        about: caption.into(),
        help,
        chosen: mix.iter().filter_map(Behaviour::digit).collect(),
        figures: vec![("Vehicles", grouped(count as u64))],
        tip: Some(if mix.any(|info| info.target != TargetUse::Ignored) {
            "W A S D, or a right click, moves the target."
        } else {
            "Click a vehicle to see why it turns. Shift 1–7 mixes behaviours."
        }),
        may_cover_stage: true,
        warning: (sampled > 0).then(|| {
            let percent = (sampled * 100).div_ceil(count);
            format!("Crowded: {percent}% use only a sample of their neighbours")
        }),
        ..Caption::default()
    }
}
