//! The overlays: marks that show what the behaviours in force are looking at.
//!
//! Rules that are the same for every vehicle are shown on one of them: vehicle 0, unless the
//! inspector has chosen another.

use glam::Vec2;

use super::Steering;
use super::behaviour::Behaviour;
use super::draw::target_place;
use super::marks::{SPOTLIGHT, neighbours, place, trail, wander_circle};
use super::params::Following;
use super::trails::LARGEST_CROWD;
use crate::ai::vector::unit;
use crate::ai::{Agent, Area};
use crate::frame::palette::{CORAL, FLOOR, GOLD, INK, MINT, QUIET_INK, SKY};
use crate::frame::{Frame, Image, Length, Line, Overlays, Place, Shape, Sprite, Stroke};

/// A velocity is drawn as the way that it would go in this long.
const ARROW_SECONDS: f32 = 0.9;

pub fn explain(scene: &Steering, frame: &mut Frame, overlays: Overlays) {
    let params = &scene.params;
    if let Some(fence) = params.active_fence() {
        boxed(frame, fence, Stroke::dashed(QUIET_INK, 1.2), "turn back outside this box");
    }
    // In a great crowd, marks on one vehicle would be specks.
    let has_example = overlays == Overlays::Shown && scene.vehicles.len() <= LARGEST_CROWD;
    let example = if has_example { scene.vehicles.find(0) } else { None };
    let alone = params.behaviour.single().is_some();

    for behaviour in params.behaviour.iter() {
        match behaviour {
            Behaviour::Arrive => {
                frame.named_ring(target_place(scene), params.slowing_radius, SKY, "slowing radius");
                if params.stop_radius >= 1.0 {
                    frame.named_ring(target_place(scene), params.stop_radius, CORAL, "stop");
                }
            }
            Behaviour::Containment => {
                boxed(frame, params.pen(&scene.space), Stroke::solid(MINT, 1.6), "containment box");
            }
            Behaviour::Leader => line_and_leader(scene, frame),
            Behaviour::Flee if params.panic_radius.is_finite() => {
                frame.named_ring(target_place(scene), params.panic_radius, CORAL, "panic radius");
            }
            _ => {}
        }
        let Some(vehicle) = example else { continue };
        match behaviour {
            Behaviour::Seek if alone => pursuit(scene, vehicle, frame),
            Behaviour::Wander => {
                frame.spotlight(place(vehicle), SPOTLIGHT, INK);
                let circle = wander_circle(scene, vehicle, frame);
                frame.name_ring(circle, params.wander_radius, GOLD, "wander circle");
            }
            Behaviour::Flock => neighbourhood(scene, vehicle, frame),
            _ => {}
        }
    }
    if has_example {
        trails(scene, frame);
    }
}

fn boxed(frame: &mut Frame, area: Area, stroke: Stroke, label: &str) {
    let shape = Shape::rectangle(area.centre(), area.max - area.min);
    frame.floor.shapes.push(shape.painted(stroke.colour.faded(0.035), stroke));
    frame.label(label, area.centre().with_y(area.max.y).into(), Vec2::Y, stroke.colour);
}

/// Reynolds' triangle: the steer is what takes the velocity to the desired one.
fn pursuit(scene: &Steering, vehicle: &Agent, frame: &mut Frame) {
    let to_target = scene.space.offset(vehicle.position, scene.target.position);
    let velocity = vehicle.velocity * ARROW_SECONDS;
    let desired = unit(to_target) * scene.params.max_speed * ARROW_SECONDS;
    let at = place(vehicle);
    frame.spotlight(at, SPOTLIGHT, INK);
    // A shorter arrow would be all head.
    let least = scene.space.size.x * 0.03;
    // The two are often parallel, so their labels go on opposite sides.
    let turn = if velocity.perp_dot(desired) < -least * least { -1.0 } else { 1.0 };
    for (arrow, side, colour, label) in
        [(velocity, -turn, INK, "velocity"), (desired, turn, GOLD, "desired")]
    {
        if arrow.length() > least {
            frame.arrow(at, arrow, colour);
            frame.label(label, at.plus(arrow), unit(arrow + arrow.perp() * side), colour);
        }
    }
    if velocity.perp_dot(desired).abs() > 3.0 * least * least {
        let steer = desired - velocity;
        frame.arrow(at.plus(velocity), steer, CORAL);
        // On a shorter arrow, the name would run into the other two.
        if steer.length() > 4.0 * least {
            frame.label(
                "steer",
                at.plus(velocity + steer * 0.5),
                unit(steer).perp() * -turn,
                CORAL,
            );
        }
    }
}

fn neighbourhood(scene: &Steering, vehicle: &Agent, frame: &mut Frame) {
    let (radius, separation) = (scene.params.flock_radius, scene.params.separation_radius);
    neighbours(scene, vehicle, &scene.vehicles, [separation, radius], frame);
    frame.spotlight(place(vehicle), SPOTLIGHT, INK);
    // The inner ring's label stands clear of the outer ring, on a stalk.
    let outer = if radius.is_finite() { radius.max(separation) } else { separation };
    let below = |distance: f32| place(vehicle).plus(Vec2::NEG_Y * distance);
    let stalk_end = below(outer).nudged(Vec2::NEG_Y * 8.0);
    frame.top.lines.push(Line {
        from: below(separation),
        to: stalk_end,
        stroke: Stroke::solid(CORAL, 1.2),
    });
    frame.label("separate", stalk_end, Vec2::NEG_Y, CORAL);
    if radius.is_finite() {
        frame.label("align and cohere", place(vehicle).plus(Vec2::Y * radius), Vec2::Y, SKY);
    }
}

fn line_and_leader(scene: &Steering, frame: &mut Frame) {
    let Some(leader) = scene.vehicles.find(0) else { return };
    if scene.params.following == Following::Chain && scene.vehicles.len() <= LARGEST_CROWD {
        let line: Vec<Place> = scene.vehicles.by_id().map(place).collect();
        // A follower still on its way to the line is not joined to it.
        let joined = 3.0 * scene.params.leader_gap;
        let stroke = Stroke::solid(GOLD.faded(0.45), 1.2);
        let links =
            line.windows(2).filter(|link| link[0].position.distance(link[1].position) < joined);
        frame.floor.lines.extend(links.map(|link| Line { from: link[0], to: link[1], stroke }));
    }
    frame.spotlight(place(leader), SPOTLIGHT, GOLD);
    let crown = Image::new(Sprite::Crown, place(leader).nudged(Vec2::Y * 27.0), 22.0);
    frame.top.images.push(Image { measure: Length::Points, ..crown });
}

/// Behaviours that show in the shape of a path get trails.
fn trails(scene: &Steering, frame: &mut Frame) {
    let paths = scene.trails.paths();
    let shown = match scene.params.behaviour.single() {
        Some(Behaviour::Leader | Behaviour::Flock) | None => 0,
        Some(Behaviour::Seek | Behaviour::Containment) => 1,
        Some(Behaviour::Arrive | Behaviour::Wander | Behaviour::Flee) => paths.len(),
    };
    for path in &paths[..shown] {
        trail(scene, path.iter().copied(), Stroke::solid(FLOOR.mixed(INK, 0.55), 1.5), frame);
    }
}
