//! The inspector's view of the frog: its last choice of a method, and of a move.

use glam::Vec2;

use super::draw::frog_places;
use super::level::Move;
use super::outline::{MethodResult, activity, lane_methods};
use super::road::{Cell, Hop, ROW_HEIGHT, SIDE_HOP};
use super::{Frogger, scenery};
use crate::frame::palette::{CORAL, GOLD, MINT, MUTED_TEXT};
use crate::frame::{Fact, Frame, Inspection, Line, Shape, Stroke, TaskStatus};

const CELL: Vec2 = Vec2::new(SIDE_HOP - 0.4, ROW_HEIGHT - 1.6);

pub fn inspect(scene: &Frogger, frame: &mut Frame) -> Inspection {
    if scene.level.outcome.is_none() {
        mark_cells(scene, frame);
    }
    let mut facts = Vec::from_iter(lane_methods(scene).map(method));
    for (name, wanted, colour) in [("Safe moves", true, MINT), ("Unsafe moves", false, CORAL)] {
        let moves =
            scene.controller.safe_moves.verdicts().filter(|&(_, is_safe)| is_safe == wanted);
        let words = Vec::from_iter(moves.map(|(choice, _)| word(choice))).join(", ");
        facts.push(Fact::new(name, if words.is_empty() { "none" } else { &words }).tinted(colour));
    }
    facts.push(Fact::new("Crossed cells", "the unsafe moves").tinted(CORAL));
    facts.push(Fact::new("Tinted cells", "traps further on").tinted(CORAL.faded(0.8)));
    Inspection {
        name: "Frog".into(),
        place: Some(frog_places(scene)[0]),
        surroundings: scenery::stage().size().y * 0.6,
        summary: format!("Its task is {:?} ({}).", scene.controller.running().2, activity(scene)),
        facts,
        ..Inspection::default()
    }
}

fn method(MethodResult { method, status, unmet }: MethodResult) -> Fact {
    let name = format!("{} {}", method.name, method.subtasks[0]);
    match unmet {
        Some(unmet) => Fact::new(name, format!("{unmet:?} is false")).tinted(CORAL),
        None if status == TaskStatus::Running => Fact::new(name, "chosen").tinted(GOLD),
        None => Fact::new(name, "not tried").tinted(MUTED_TEXT),
    }
}

/// The cell of each move that was judged, and whether it is safe.
fn judged_cells(scene: &Frogger) -> impl Iterator<Item = (Cell, bool)> {
    let safe_moves = &scene.controller.safe_moves;
    safe_moves.verdicts().filter_map(|(choice, is_safe)| match choice {
        Move::Hop(hop) => Some((safe_moves.from.after(hop)?, is_safe)),
        Move::Wait => Some((safe_moves.from, is_safe)),
        Move::Leap | Move::Eat => None,
    })
}

fn mark_cells(scene: &Frogger, frame: &mut Frame) {
    let patch = |cell: Cell| Shape::rectangle(cell.centre(), CELL).rounded(0.8);
    let mut marked = Vec::new();
    for (cell, is_safe) in judged_cells(scene) {
        let colour = if is_safe { MINT } else { CORAL };
        let stroke = Stroke::solid(colour, 2.0);
        frame.top.shapes.push(patch(cell).painted(colour.faded(0.3), stroke));
        if !is_safe {
            let strokes = [Vec2::ONE, Vec2::new(1.0, -1.0)].map(|route| route * CELL.x * 0.3);
            frame.top.lines.extend(strokes.map(|half| Line {
                from: (cell.centre() - half).into(),
                to: (cell.centre() + half).into(),
                stroke,
            }));
        }
        marked.push(cell);
    }
    // A cell can be a trap at one moment and on the way at another.
    marked.extend(&scene.controller.route);
    for &trap in &scene.controller.safe_moves.traps {
        if !marked.contains(&trap) {
            frame.floor.shapes.push(patch(trap).filled(CORAL.faded(0.3)));
            marked.push(trap);
        }
    }
}

fn word(choice: Move) -> &'static str {
    match choice {
        Move::Hop(Hop::Forward) => "on",
        Move::Hop(Hop::Back) => "back",
        Move::Hop(Hop::Left) => "left",
        Move::Hop(Hop::Right) => "right",
        Move::Wait => "wait",
        Move::Leap => "leap",
        Move::Eat => "eat",
    }
}
