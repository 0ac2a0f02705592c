//! Draws ORCA's choice: the plane of velocities, laid on the floor with zero at the vehicle.

use glam::Vec2;
use steerlab::Agent;
use steerlab::orca::HalfPlane;
use steerlab::simulation::OrcaChoice;

use super::marks::anchor_of;
use super::view::SceneView;
use crate::model::frame::palette::{CORAL, GOLD, MINT, MUTED_TEXT};
use crate::model::frame::{Anchor, Colour, Frame, Line, Patch, Shape, Stroke};

/// The top speed is drawn this many body radii long, and within these shares of the world's height.
const RADII: f32 = 12.0;
const SIZES: [f32; 2] = [0.01, 0.16];
const FIRM: Colour = Colour::hex(0xd9a679);
/// A half-plane is shaded in this many strips, which follow the rim of the disc.
const STRIPS: u8 = 8;
const RIM_CORNERS: u8 = 48;

/// The length that the top speed is drawn at.
pub fn full_length(scene: &SceneView) -> f32 {
    let [least, most] = SIZES.map(|share| share * scene.context.space.size().y);
    (scene.context.radius * RADII).clamp(least, most)
}

/// Shades the velocities that are ruled out and lights the rest, within the disc of those that the vehicle can have.
pub fn draw(choice: &OrcaChoice, vehicle: &Agent, scene: &SceneView, frame: &mut Frame) {
    let (at, radius, max_speed) =
        (anchor_of(vehicle), full_length(scene), scene.context.motor.max_speed);
    let rim = Stroke::dashed(MUTED_TEXT, 1.2);
    frame.top.shapes.push(Shape::circle(at, radius).painted(Colour::CLEAR, rim));
    for (planes, colour) in [(&choice.firm, FIRM), (&choice.soft, CORAL)] {
        for &HalfPlane { normal, offset } in planes.iter().filter(|it| it.offset > -max_speed) {
            let (edge, colours) = ((offset / max_speed).min(1.0).acos(), [colour.faded(0.035); 2]);
            let chord = |strip: u8| {
                let angle =
                    edge + (std::f32::consts::PI - edge) * f32::from(strip) / f32::from(STRIPS);
                [angle, -angle].map(|it| at.plus(Vec2::from_angle(it).rotate(normal) * radius))
            };
            let strips =
                (0..STRIPS).map(|it| Patch { near: chord(it), far: chord(it + 1), colours });
            frame.floor.patches.extend(strips);
            let [from, to] = chord(0);
            frame.floor.lines.push(Line {
                from,
                to,
                stroke: Stroke::solid(colour.faded(0.6), 1.1),
            });
        }
    }
    let corners = Vec::from_iter(
        allowed(choice, max_speed).iter().map(|it| at.plus(it / max_speed * radius)),
    );
    let wedge =
        |&far: &[Anchor; 2]| Patch { near: [corners[0]; 2], far, colours: [MINT.faded(0.4); 2] };
    frame.floor.patches.extend(corners.array_windows().map(wedge));

    let [preferred, aim, chosen] = [choice.preferred, choice.aim, choice.chosen]
        .map(|it| (it / max_speed).clamp_length_max(1.0) * radius);
    if aim.distance(preferred) > radius * 0.1 {
        frame.stroked_arrow(at, aim, Stroke::dashed(GOLD, 1.4));
    }
    // The two are often alike, so their labels go on opposite sides.
    let turn = if preferred.perp_dot(chosen) > radius * radius * 0.01 { -1.0 } else { 1.0 };
    for (arrow, side, colour, name) in
        [(preferred, turn, GOLD, "preferred"), (chosen, -turn, MINT, "chosen")]
    {
        if arrow.length() > radius * 0.1 {
            frame.arrow(at, arrow, colour);
            frame.label(
                name,
                at.plus(arrow),
                (arrow + arrow.perp() * side).normalize_or_zero(),
                colour,
            );
        }
    }
}

/// The corners of the region that is in every half-plane, and in the disc.
fn allowed(choice: &OrcaChoice, max_speed: f32) -> Vec<Vec2> {
    let turn = std::f32::consts::TAU / f32::from(RIM_CORNERS);
    let rim = (0..RIM_CORNERS).map(|it| Vec2::from_angle(f32::from(it) * turn) * max_speed);
    choice.firm.iter().chain(&choice.soft).fold(rim.collect(), |corners: Vec<Vec2>, plane| {
        let mut kept = Vec::new();
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            let [a, b] = [from, to].map(|it| plane.violation(it));
            kept.extend((a <= 0.0).then_some(from));
            kept.extend(((a <= 0.0) != (b <= 0.0)).then(|| from.lerp(to, a / (a - b))));
        }
        kept
    })
}
