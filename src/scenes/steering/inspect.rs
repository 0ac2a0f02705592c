//! The inspector's view of one vehicle.

use glam::Vec2;

use super::behaviour::Goal;
use super::behaviours::Behaviour;
use super::context::SceneView;
use super::forces::{Breakdown, breakdown};
use super::marks::{HIGHLIGHT_RADIUS, anchor_of, neighbours, trail};
use super::population::Population;
use super::{DT, Steering, velocities};
use crate::frame::palette::{CORAL, FLOOR, GOLD, LILAC, MINT, SKY, TEXT};
use crate::frame::{Anchor, Dynamics, Fact, Force, Frame, Inspection, Line, Shape, Stroke};
use crate::numbers::{grouped, rounded};
use crate::scenes::Focus;

/// A following camera shows this many vehicles' lengths, or flock radii, across.
const LENGTHS_IN_VIEW: f32 = 20.0;
const RADII_IN_VIEW: f32 = 6.0;
const DIM_OPACITY: f32 = 0.6;

pub fn inspect(scene: &Steering, focus: &Focus, frame: &mut Frame) -> Option<Inspection> {
    let (place, id) = scene.locate(focus.id)?;
    let breakdown = breakdown(scene, place, id, focus.tick)?;
    let (population, view) = (&scene.populations[place], &scene.view(place));
    let (params, vehicle) = (&population.state.params, &breakdown.vehicle);
    let (floor_lines, floor_patches) = (frame.floor.lines.len(), frame.floor.patches.len());
    trail(view, focus.trail.iter().copied(), Stroke::solid(TEXT, 2.2), frame);
    frame.highlight(anchor_of(vehicle), HIGHLIGHT_RADIUS, TEXT);
    frame.top.shapes.push(Shape::dot(anchor_of(vehicle), 4.0, TEXT));
    population.state.behaviours().for_each(|(_, it)| it.draw_selected(view, vehicle, frame));

    let speed = format!("{} of {}", rounded(vehicle.velocity.length()), rounded(params.max_speed));
    let mut facts = vec![Fact::new("Speed", speed)];
    facts.extend(scene.config.groups.get(place).map(|group| {
        Fact::new("Group", &group.name).tinted(scene.config.colour_of(place).unwrap_or(TEXT))
    }));
    facts.extend(neighbourhood(population, view, &breakdown, frame));
    facts.extend(goals(view, &breakdown, frame));
    facts.extend(crowd(view, &breakdown, frame));
    // In a crowd nothing could be made out, so the crowd is dimmed and these lines go over it.
    frame.top.shapes.insert(0, Shape::covering(frame.stage).filled(FLOOR.faded(DIM_OPACITY)));
    frame.top.lines.extend(frame.floor.lines.drain(floor_lines..));
    frame.top.patches.extend(frame.floor.patches.drain(floor_patches..));

    let radius =
        Some(params.behaviours.flock.radius.get()).filter(|it| it.is_finite()).unwrap_or(0.0);
    Some(Inspection {
        name: format!("Vehicle {}", grouped(focus.id)),
        place: Some(anchor_of(vehicle)),
        surroundings: (params.vehicle_length.get() * LENGTHS_IN_VIEW).max(radius * RADII_IN_VIEW),
        summary: match &breakdown.reasons[..] {
            [] => summary(&breakdown.forces),
            reasons => reasons.join(" "),
        },
        dynamics: Some(Dynamics {
            forces: breakdown.forces,
            // In a blend, a steer seldom comes near the cap.
            usual_force: params.max_force.get().min(params.max_speed * params.gain() / DT),
            top_speed: params.max_speed,
        }),
        facts,
        machine: None,
        has_plan: false,
    })
}

fn summary(forces: &[Force]) -> String {
    let size = |force: &Force| force.value.length();
    let strongest = forces.iter().map(size).fold(0.0, f32::max);
    // Capped rules of one weight are equal, but for rounding.
    let names =
        Vec::from_iter(forces.iter().filter(|f| size(f) > strongest * 0.999).map(|f| f.name));
    let is_cut_off = |force: &&Force| force.asked.is_some() && force.value == Vec2::ZERO;
    let cut_off = Vec::from_iter(forces.iter().filter(is_cut_off).map(|force| force.name));
    match (&names[..], &cut_off[..]) {
        ([], _) => "Nothing steers it.".into(),
        (_, []) => format!("Strongest: {}.", names.join(", ")),
        _ => format!("Strongest: {}. Cut off: {}.", names.join(", "), cut_off.join(", ")),
    }
}

fn neighbourhood(
    Population { vehicles, state }: &Population,
    scene: &SceneView,
    breakdown: &Breakdown,
    frame: &mut Frame,
) -> Vec<Fact> {
    let Some((seen, rules)) = breakdown.neighbourhood.as_ref().zip(vehicles.config().rules) else {
        return Vec::new();
    };
    if rules.separation == 0.0 && !state.params.behaviour.has(Behaviour::Flock) {
        return Vec::new();
    }
    let [close, near] = neighbours(scene, &breakdown.vehicle, &seen.candidates, &rules, frame);
    let count = |count: usize| {
        let sample = if seen.is_sample { " (a sample)" } else { "" };
        format!("{}{sample}", grouped(count as u64))
    };
    let mut facts = vec![Fact::new("Too close", count(close)).tinted(CORAL)];
    if state.params.behaviour.has(Behaviour::Flock) {
        let everybody = rules.radius.is_infinite()
            && rules.view_angle == 360.0
            && !(scene.tick.space.wraps() && seen.is_sample);
        let near = if everybody { "everybody".into() } else { count(near) };
        facts.push(Fact::new("Neighbours", near).tinted(SKY));
    }
    facts
}

/// Whom it queues behind, and what ORCA leaves to it.
fn crowd(scene: &SceneView, breakdown: &Breakdown, frame: &mut Frame) -> Vec<Fact> {
    let mut facts = Vec::new();
    if let Some(other) = breakdown.in_front {
        let colour = Behaviour::Queue.info().colour;
        frame.highlight(Anchor::moving(other.position, other.velocity), HIGHLIGHT_RADIUS, colour);
        facts.push(
            Fact::new("Queues behind", format!("vehicle {}", grouped(other.id))).tinted(colour),
        );
    }
    if let Some(choice) = &breakdown.orca {
        velocities::draw(choice, &breakdown.vehicle, scene, frame);
        let planes = grouped((choice.firm.len() + choice.soft.len()) as u64);
        let is_safe = choice.violation <= scene.tick.motor.max_speed * 1e-4;
        facts.extend([
            Fact::new("Half-planes", planes).tinted(CORAL),
            Fact::new("Preferred speed", rounded(choice.preferred.length())).tinted(GOLD),
            Fact::new("Chosen speed", rounded(choice.chosen.length())).tinted(MINT),
            Fact::whether("Safe", is_safe),
            Fact::whether("Keeping right", choice.aim != choice.preferred),
        ]);
    }
    facts
}

/// A line to each point that it steers by, and how far off that is.
fn goals(
    scene: &SceneView,
    Breakdown { vehicle, goals, .. }: &Breakdown,
    frame: &mut Frame,
) -> Vec<Fact> {
    let facts = goals.iter().map(|&Goal { name, point, arrives }| {
        let offset = scene.tick.offset(vehicle, point).0;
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
