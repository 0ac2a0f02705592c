//! The inspector's view of the frog, with its last choice of a method and of a move, or of a car or the fly.

use glam::Vec2;

use super::draw::frog_places;
use super::level::Move;
use super::outline::{activity, inner_methods};
use super::params::{TICKS_PER_SECOND, seconds};
use super::road::{self, CAR_LENGTH, Cell, Hop, ROW_HEIGHT, SIDE_HOP};
use super::{FROG_ID, Frogger, scenery};
use crate::model::frame::palette::{CORAL, GOLD, MINT, MUTED_TEXT};
use crate::model::frame::{
    Anchor, Fact, Frame, Inspection, Line, PlanRow, Shape, Stroke, TaskStatus,
};
use crate::scenes::nearest;
use crate::text::numbers::rounded;

const CELL: Vec2 = Vec2::new(SIDE_HOP - 0.4, ROW_HEIGHT - 1.6);

/// Ids are those of a trace: the frog, each car, and then the fly.
pub fn pick(Frogger { level, .. }: &Frogger, at: Vec2, reach: f32) -> Option<u32> {
    let cars = level.traffic.cars().map(|(lane, x)| Vec2::new(x as f32, road::y_of(lane.row)));
    let frog = level.frog.cell.centre();
    let all = (FROG_ID..).zip([frog].into_iter().chain(cars).chain([level.fly.position]));
    // The frog is small, and may hop as the button goes down.
    nearest(all, at, reach.max(CAR_LENGTH * 0.6))
        .or_else(|| nearest([(FROG_ID, frog)], at, ROW_HEIGHT * 1.5))
}

pub fn inspect(scene: &Frogger, id: u32, frame: &mut Frame) -> Option<Inspection> {
    let cars = scene.level.traffic.cars().count() as u32;
    let inspection = match id {
        FROG_ID => frog(scene, frame),
        _ if id == cars + 1 => fly(scene, frame),
        _ => car(scene, id, frame)?,
    };
    Some(Inspection { surroundings: scenery::stage().size().y * 0.6, ..inspection })
}

fn car(Frogger { level, .. }: &Frogger, id: u32, frame: &mut Frame) -> Option<Inspection> {
    let (lane, x) = level.traffic.cars().nth(id as usize - 1)?;
    let velocity = lane.step as f32 * TICKS_PER_SECOND;
    let place = Anchor::moving(Vec2::new(x as f32, road::y_of(lane.row)), Vec2::X * velocity);
    frame.selection(place, CAR_LENGTH * 0.65);
    let to_frog = lane.distance(x, level.frog.cell.centre().x.into()) as f32 / velocity.abs();
    let way = if velocity > 0.0 { "right" } else { "left" };
    Some(Inspection {
        name: format!("Car #{id}"),
        place: Some(place),
        summary: format!("It drives {way} at the speed of its lane, and stops for nothing."),
        facts: vec![
            Fact::new("Row", lane.row.to_string()),
            Fact::new("Speed", format!("{} a second", rounded(velocity.abs()))),
            Fact::new("Level with the frog in", format!("{to_frog:.1} s")),
        ],
        ..Inspection::default()
    })
}

fn fly(Frogger { level, params, .. }: &Frogger, frame: &mut Frame) -> Inspection {
    let fly = &level.fly;
    let place = Anchor::interpolated(fly.position - fly.last_step, fly.position, seconds(1));
    frame.selection(place, CAR_LENGTH * 0.4);
    frame.top.lines.push(Line {
        from: place,
        to: fly.target.into(),
        stroke: Stroke::dashed(GOLD, 1.5),
    });
    frame.highlight(fly.target.into(), 6.0, GOLD);
    Inspection {
        name: "Fly".into(),
        place: Some(place),
        summary: "It flies straight to a random point, and then picks another.".into(),
        facts: vec![
            Fact::new("To that point", rounded(fly.position.distance(fly.target))),
            Fact::new("To the frog", rounded(fly.position.distance(level.frog.cell.centre()))),
            Fact::whether("Within the frog’s reach", level.fly_within_reach(params)),
        ],
        ..Inspection::default()
    }
}

fn frog(scene: &Frogger, frame: &mut Frame) -> Inspection {
    if scene.level.outcome.is_none() {
        mark_cells(scene, frame);
    }
    let mut facts = Vec::from_iter(inner_methods(scene).into_iter().map(method));
    for (name, wanted, colour) in [("Safe moves", true, MINT), ("Unsafe moves", false, CORAL)] {
        let moves = verdicts(scene).filter(|&(_, is_safe)| is_safe == wanted);
        let words = Vec::from_iter(moves.map(|(choice, _)| word(choice))).join(", ");
        facts.push(Fact::new(name, if words.is_empty() { "none" } else { &words }).tinted(colour));
    }
    facts.push(Fact::new("Crossed cells", "the unsafe moves").tinted(CORAL));
    facts.push(Fact::new("Tinted cells", "traps further on").tinted(CORAL.faded(0.8)));
    let task = match scene.controller.task() {
        Some(task) => format!("Its task is {task:?} ({}).", activity(scene)),
        None => "Its rules give it no task.".into(),
    };
    Inspection {
        name: "Frog".into(),
        is_main: true,
        place: Some(frog_places(scene)[0]),
        summary: if scene.controller.safe_moves.is_last_resort {
            format!("No move is safe: it sees no route clear of the cars. {task}")
        } else {
            task
        },
        facts,
        ..Inspection::default()
    }
}

/// Each move that was judged, and whether it has a route. One that only lasts a tick has none.
fn verdicts(scene: &Frogger) -> impl Iterator<Item = (Move, bool)> {
    let moves = &scene.controller.safe_moves;
    moves.verdicts().map(|(choice, is_safe)| (choice, is_safe && !moves.is_last_resort))
}

fn method(PlanRow { method, name, note, status, .. }: PlanRow) -> Fact {
    let name = format!("{method} {name}");
    match status {
        TaskStatus::Rejected => Fact::new(name, note).tinted(CORAL),
        TaskStatus::Running => Fact::new(name, "chosen").tinted(GOLD),
        _ => Fact::new(name, if note.is_empty() { "not tried" } else { &note }).tinted(MUTED_TEXT),
    }
}

/// The cell of each move that was judged, and whether it is safe.
fn judged_cells(scene: &Frogger) -> impl Iterator<Item = (Cell, bool)> {
    let safe_moves = &scene.controller.safe_moves;
    verdicts(scene).filter_map(|(choice, is_safe)| match choice {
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
        Move::Hop(Hop::Forward) => "forward",
        Move::Hop(Hop::Back) => "back",
        Move::Hop(Hop::Left) => "left",
        Move::Hop(Hop::Right) => "right",
        Move::Wait => "wait",
        Move::Leap => "leap",
        Move::Eat => "eat",
    }
}
