//! The inspector's view of one vehicle.

use glam::Vec2;

use super::behaviour::{Goal, TargetUse};
use super::behaviours::Behaviour;
use super::forces::{Breakdown, breakdown};
use super::marks::{HIGHLIGHT_RADIUS, anchor_of, neighbours, trail};
use super::{DT, Steering};
use crate::frame::palette::{CORAL, FLOOR, LILAC, SKY, TEXT};
use crate::frame::{Anchor, Dynamics, Fact, Force, Frame, Inspection, Line, Shape, Stroke};
use crate::numbers::{grouped, rounded};
use crate::scenes::Focus;

/// A following camera shows this many vehicles' lengths, or flock radii, across.
const LENGTHS_IN_VIEW: f32 = 20.0;
const RADII_IN_VIEW: f32 = 6.0;
const DIM_OPACITY: f32 = 0.6;

pub fn inspect(scene: &Steering, focus: &Focus, frame: &mut Frame) -> Option<Inspection> {
    let breakdown = breakdown(scene, focus.id, focus.tick)?;
    let (params, vehicle) = (&scene.params, &breakdown.vehicle);
    let floor_lines = frame.floor.lines.len();
    trail(&scene.view(), focus.trail.iter().copied(), Stroke::solid(TEXT, 2.2), frame);
    frame.highlight(anchor_of(vehicle), HIGHLIGHT_RADIUS, TEXT);
    frame.top.shapes.push(Shape::dot(anchor_of(vehicle), 4.0, TEXT));
    scene.behaviours().for_each(|behaviour| behaviour.draw_selected(&scene.view(), vehicle, frame));

    let speed = format!("{} of {}", rounded(vehicle.velocity.length()), rounded(params.max_speed));
    let mut facts = vec![Fact::new("Speed", speed)];
    facts.extend(neighbourhood(scene, &breakdown, frame));
    facts.extend(goals(scene, &breakdown, frame));
    // In a crowd nothing could be made out, so the crowd is dimmed and these lines go over it.
    frame.top.shapes.insert(0, Shape::covering(frame.stage).filled(FLOOR.faded(DIM_OPACITY)));
    frame.top.lines.extend(frame.floor.lines.drain(floor_lines..));

    let radius = Some(params.behaviours.flock.radius).filter(|it| it.is_finite()).unwrap_or(0.0);
    Some(Inspection {
        name: format!("Vehicle {}", grouped(focus.id)),
        place: Some(anchor_of(vehicle)),
        surroundings: (params.vehicle_length * LENGTHS_IN_VIEW).max(radius * RADII_IN_VIEW),
        summary: summary(&breakdown.forces),
        dynamics: Some(Dynamics {
            forces: breakdown.forces,
            // In a blend, a steer seldom comes near the cap.
            usual_force: params.max_force.min(params.max_speed * params.gain() / DT),
            top_speed: params.max_speed,
        }),
        facts,
        machine: None,
    })
}

fn summary(forces: &[Force]) -> String {
    let size = |force: &Force| force.value.length();
    let strongest = forces.iter().map(size).fold(0.0, f32::max);
    // Capped rules of one weight are equal, but for rounding.
    let names =
        Vec::from_iter(forces.iter().filter(|f| size(f) > strongest * 0.999).map(|f| f.name));
    match names[..] {
        [] => "Nothing steers it.".into(),
        _ => format!("Strongest: {}.", names.join(", ")),
    }
}

fn neighbourhood(scene: &Steering, breakdown: &Breakdown, frame: &mut Frame) -> Vec<Fact> {
    let Some((seen, rules)) = breakdown.neighbourhood.as_ref().zip(scene.vehicles.config().rules)
    else {
        return Vec::new();
    };
    if rules.separation == 0.0 && !scene.params.behaviour.has(Behaviour::Flock) {
        return Vec::new();
    }
    let radii = [rules.separation_radius, rules.radius];
    let [close, near] =
        neighbours(&scene.view(), &breakdown.vehicle, &seen.candidates, radii, frame);
    let count = |count: usize| {
        let sample = if seen.is_sample { " (a sample)" } else { "" };
        format!("{}{sample}", grouped(count as u64))
    };
    let mut facts = vec![Fact::new("Too close", count(close)).tinted(CORAL)];
    if scene.params.behaviour.has(Behaviour::Flock) {
        let everybody = rules.radius.is_infinite() && !(scene.space().wraps() && seen.is_sample);
        let near = if everybody { "everybody".into() } else { count(near) };
        facts.push(Fact::new("Neighbours", near).tinted(SKY));
    }
    facts
}

/// A line to each point that it steers by, and how far off that is.
fn goals(
    scene: &Steering,
    Breakdown { vehicle, goals, .. }: &Breakdown,
    frame: &mut Frame,
) -> Vec<Fact> {
    use TargetUse::{Arrives, Direct, Flees};
    let mix = scene.params.behaviour;
    let has_own_spot = goals.iter().any(|goal| goal.arrives) && mix.single().is_some();
    let target = mix.any(|info| matches!(info.target, Direct | Arrives | Flees)).then(|| Goal {
        name: "To the target",
        point: scene.target.position,
        arrives: !has_own_spot && mix.any(|info| info.target == Arrives),
    });
    let facts = target.iter().chain(goals).map(|&Goal { name, point, arrives }| {
        let offset = scene.space().offset(vehicle.position, point);
        let to = Anchor::from(vehicle.position + offset);
        let stroke = Stroke::dashed(TEXT.faded(0.4), 1.2);
        frame.floor.lines.push(Line { from: anchor_of(vehicle), to, stroke });
        if arrives {
            frame.highlight(to, 7.0, LILAC);
            frame.label(
                "arrival point",
                to.offset_on_screen(Vec2::NEG_Y * 16.0),
                Vec2::NEG_Y,
                LILAC,
            );
        }
        Fact::new(name, rounded(offset.length()))
    });
    facts.collect()
}
