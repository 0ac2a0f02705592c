//! The inspector's view of one vehicle.

use glam::Vec2;
use steerlab::Agent;
use steerlab::simulation::Explanation;

use super::behaviour::Aim;
use super::behaviours::Behaviour;
use super::marks::{HIGHLIGHT_RADIUS, anchor_of, neighbours, trail};
use super::params::Search;
use super::population::Population;
use super::routes::has_searches;
use super::searches::Extent;
use super::view::SceneView;
use super::{DT, Steering, forces, scenery, velocities};
use crate::model::frame::palette::{CORAL, FLOOR, GOLD, LILAC, MINT, SKY, TEXT};
use crate::model::frame::{
    Anchor, Colour, Dynamics, Fact, Force, Frame, Inspection, Layer, Line, SearchProgress, Shape,
    Stroke,
};
use crate::scenes::Focus;
use crate::text::names::capitalised;
use crate::text::numbers::{grouped, rounded};

/// A following camera shows this many vehicles' lengths, or flock radii, across.
const LENGTHS_IN_VIEW: f32 = 20.0;
const RADII_IN_VIEW: f32 = 6.0;
const DIM_OPACITY: f32 = 0.6;

pub fn inspect(scene: &Steering, focus: &Focus, frame: &mut Frame) -> Option<Inspection> {
    let (population, id) = scene.locate(focus.id)?;
    let explanation = &scene.vehicles.explain(population, id, focus.tick)?;
    Some(scene.with_view(population, |view| {
        of_search(scene, population, view, &explanation.before, focus, frame)
            .unwrap_or_else(|| inspection(scene, population, view, explanation, focus, frame))
    }))
}

/// While the search for its route is shown. Its forces would hide that.
fn of_search(
    scene: &Steering,
    population: &Population,
    view: &SceneView,
    vehicle: &Agent,
    focus: &Focus,
    frame: &mut Frame,
) -> Option<Inspection> {
    let spreads = (population.params.routes.search != Search::Off)
        .then_some(Extent::Ticks(scene.search_ticks.into()));
    let extent = focus.search_stops.map(Extent::Stops).or(spreads)?;
    let searches = scene.searches_of(population, vehicle, view)?;
    frame.highlight(anchor_of(vehicle), HIGHLIGHT_RADIUS, TEXT);
    let (summary, total) = (searches.draw(extent, frame), searches.stops().len());
    if !searches.has_cells() {
        dim(scene, frame);
    }
    Some(Inspection {
        name: format!("Vehicle {}", grouped(focus.id)),
        place: Some(anchor_of(vehicle)),
        surroundings: view.context.space.size().min_element(),
        summary,
        search: Some(
            focus
                .search_stops
                .map_or(SearchProgress::Hidden, |done| SearchProgress::Shown { done, total }),
        ),
        ..Inspection::default()
    })
}

fn inspection(
    scene: &Steering,
    population: &Population,
    view: &SceneView,
    explanation: &Explanation,
    focus: &Focus,
    frame: &mut Frame,
) -> Inspection {
    let (index, params, vehicle) =
        (population.kind.index(), &population.params, &explanation.before);
    let (floor_lines, floor_patches) = (frame.floor.lines.len(), frame.floor.patches.len());
    trail(view, focus.trail.iter().copied(), Stroke::solid(TEXT, 2.2), frame);
    frame.highlight(anchor_of(vehicle), HIGHLIGHT_RADIUS, TEXT);
    frame.top.shapes.push(Shape::dot(anchor_of(vehicle), 4.0, TEXT));
    params
        .behaviours()
        .filter(|_| !population.has_rules)
        .for_each(|(kind, it)| it.draw_selected(&view.seen_by(kind.word()), vehicle, frame));

    let speed = format!("{} of {}", rounded(vehicle.velocity.length()), rounded(params.max_speed));
    let mut facts = vec![Fact::new("Speed", speed)];
    facts.extend(scene.config.groups.get(index).map(|group| {
        Fact::new("Group", &group.name).tinted(scene.config.colour_of(index).unwrap_or(TEXT))
    }));
    let (thought, known) = scene.inspect_thinking(explanation.id, frame).unzip();
    facts.extend(known.into_iter().flatten());
    let (progress, more) = scene.inspect_progress(explanation.id, frame).unzip();
    facts.extend(more.into_iter().flatten());
    facts.extend(neighbourhood(view, explanation, frame));
    facts.extend(aims(view, vehicle, &forces::aims(explanation, params), frame));
    // Its half-planes would hide its route, and those that it waits for.
    if (progress.is_none() && !population.has_rules) || params.behaviour.has(Behaviour::Orca) {
        facts.extend(crowd(view, explanation, frame));
    }
    dim(scene, frame);
    frame.top.lines.extend(frame.floor.lines.drain(floor_lines..));
    frame.top.patches.extend(frame.floor.patches.drain(floor_patches..));

    let radius =
        Some(params.behaviours.flock.radius.get()).filter(|it| it.is_finite()).unwrap_or(0.0);
    let forces = forces::forces(explanation);
    let reasons = Vec::from_iter(
        thought
            .as_deref()
            .or(progress.as_deref())
            .into_iter()
            .chain(forces::reasons(explanation).into_iter().map(|it| it as &str)),
    );
    Inspection {
        // As its decisions name it.
        name: if population.has_rules {
            capitalised(&scene.name_of(explanation.id))
        } else {
            format!("Vehicle {}", grouped(focus.id))
        },
        place: Some(anchor_of(vehicle)),
        surroundings: (params.vehicle_length.get() * LENGTHS_IN_VIEW).max(radius * RADII_IN_VIEW),
        summary: if reasons.is_empty() { summary(&forces) } else { reasons.join(" ") },
        dynamics: Some(Dynamics {
            forces,
            // In a blend, a steer seldom comes near the cap.
            usual_force: params.max_force.get().min(params.max_speed * view.context.gain / DT),
            top_speed: params.max_speed,
            desired: match &explanation.desires[..] {
                [only] => only.velocity,
                _ => None,
            },
        }),
        facts,
        is_main: population.has_rules,
        search: has_searches(population).then_some(SearchProgress::Hidden),
    }
}

/// In a crowd nothing could be made out, so the crowd is dimmed and the vehicle's marks go over it.
/// The solids stay bright, since they may be the very reason.
fn dim(scene: &Steering, frame: &mut Frame) {
    let mut dimmed = Layer::default();
    dimmed.shapes.push(Shape::covering(frame.stage).filled(FLOOR.faded(DIM_OPACITY)));
    scenery::draw_solids(&scene.config.params, &mut dimmed);
    frame.top.shapes.splice(..0, dimmed.shapes);
    frame.top.lines.splice(..0, dimmed.lines);
    // These are under the dimming, so they are made brighter by as much.
    let polygons = frame.polygons.iter_mut().flat_map(|it| [&mut it.fill, &mut it.outline.colour]);
    for colour in polygons.chain(frame.wireframe.iter_mut().map(|it| &mut it.stroke.colour)) {
        let Colour([red, green, blue, _]) = FLOOR.mixed(*colour, 1.0 / (1.0 - DIM_OPACITY));
        let most = red.max(green).max(blue).max(1.0);
        *colour = Colour::rgb(red / most, green / most, blue / most);
    }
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
        (_, []) => format!("It is steered most by {}.", names.join(" and ")),
        _ => format!(
            "It is steered most by {}. Cut off: {}.",
            names.join(" and "),
            cut_off.join(", ")
        ),
    }
}

fn neighbourhood(scene: &SceneView, explanation: &Explanation, frame: &mut Frame) -> Vec<Fact> {
    let Some((seen, rules)) = explanation.neighbourhood.as_ref().zip(scene.plan.rules) else {
        return Vec::new();
    };
    let [close, near] = neighbours(scene, &explanation.before, &seen.candidates, &rules, frame);
    let count = |count: usize| {
        let sample = if seen.is_sample { " (a sample)" } else { "" };
        format!("{}{sample}", grouped(count as u64))
    };
    let mut facts = vec![Fact::new("Too close", count(close)).tinted(CORAL)];
    if scene.plan.flocks() {
        let everybody = rules.radius.is_infinite()
            && rules.view_angle == 360.0
            && !(scene.context.space.wraps() && seen.is_sample);
        let near = if everybody { "everybody".into() } else { count(near) };
        facts.push(Fact::new("Neighbours", near).tinted(SKY));
    }
    facts
}

/// Whom it queues behind, and what ORCA leaves to it.
fn crowd(scene: &SceneView, explanation: &Explanation, frame: &mut Frame) -> Vec<Fact> {
    let mut facts = Vec::new();
    if let Some((_, other)) = explanation.in_front {
        let colour = Behaviour::Queue.info().colour;
        frame.highlight(Anchor::moving(other.position, other.velocity), HIGHLIGHT_RADIUS, colour);
        facts.push(
            Fact::new("Queues behind", format!("vehicle {}", grouped(other.id))).tinted(colour),
        );
    }
    if let Some(choice) = &explanation.orca {
        velocities::draw(choice, &explanation.before, scene, frame);
        let planes = grouped((choice.firm.len() + choice.soft.len()) as u64);
        let is_safe = choice.violation <= scene.context.motor.max_speed * 1e-4;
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
fn aims(scene: &SceneView, vehicle: &Agent, aims: &[(Aim, Vec2)], frame: &mut Frame) -> Vec<Fact> {
    let facts = aims.iter().map(|&(Aim { name, arrives }, point)| {
        let offset = scene.context.offset(vehicle, point);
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
