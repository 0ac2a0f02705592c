//! The inspector's view of the hunter, or of a prey.

use glam::{IVec2, Vec2};

use super::Hunt;
use super::board::{Attempt, MoveReason, Prey, PreyId};
use super::draw::{PATROLLING, PURSUING, middle, select};
use super::hunter::{Percept, State, Transition};
use crate::frame::palette::{CORAL, MINT, MUTED_TEXT, TEXT};
use crate::frame::{Fact, Frame, Inspection, StateMachine};
use crate::numbers::{counted, grouped};
use crate::scenes::Focus;

/// The cells that a following camera shows across.
const SURROUNDINGS: f32 = 20.0;

pub fn inspect(
    hunt: &Hunt,
    &Focus { id, tick, .. }: &Focus,
    frame: &mut Frame,
) -> Option<Inspection> {
    let Some(id) = PreyId::new(id) else { return Some(hunter(hunt, tick, frame)) };
    let inspection = match hunt.board.prey(id) {
        Some(living) => prey(hunt, living, frame),
        None if id.get() > hunt.prey_at_start => return None,
        None => {
            let summary = "The hunter has caught it. Step back to see how.".into();
            Inspection { summary, ..Inspection::default() }
        }
    };
    Some(Inspection { name: format!("Prey #{}", grouped(id.get())), ..inspection })
}

fn hunter(hunt: &Hunt, tick: u64, frame: &mut Frame) -> Inspection {
    let hunter = &hunt.hunter;
    let summary = match hunter.last_transition {
        None => "It has patrolled from the start: no prey has yet stood in its sight.".into(),
        Some(Transition { cause, steps_ago }) => {
            let tick = grouped(tick.saturating_sub(steps_ago));
            match cause {
                Percept::Saw(prey) => {
                    format!(
                        "It pursues because at tick {tick} it saw prey #{prey} in its line of sight."
                    )
                }
                Percept::Killed(prey) => {
                    format!("It patrols because at tick {tick} it caught its target, prey #{prey}.")
                }
            }
        }
    };
    let target =
        hunter.target_cell(&hunt.board).map_or("none".into(), |target| away(hunter.cell, target));
    let machine = StateMachine {
        states: [("Patrol", PATROLLING), ("Pursue", PURSUING)],
        exits: [Some("sees a prey"), Some("its target dies")],
        live: usize::from(hunter.state != State::Patrol),
        has_switched: hunter.last_transition.is_some(),
    };
    Inspection {
        name: "Hunter".into(),
        summary,
        machine: Some(machine),
        facts: vec![
            Fact::new("Target", target),
            Fact::new("Sight", counted(hunt.params.sight, "cell")),
        ],
        ..piece(hunt, hunter.cell, frame)
    }
}

fn prey(hunt: &Hunt, Prey { id, cell, last_attempt }: Prey, frame: &mut Frame) -> Inspection {
    let (word, colour, why) = match last_attempt.map(|(attempt, _)| attempt.reason) {
        None => ("not yet moved", MUTED_TEXT, "It has not had a step yet."),
        Some(MoveReason::Flight) => (
            "fled",
            CORAL,
            "Its draw fell within flee_chance, so it took the step away from the hunter.",
        ),
        Some(MoveReason::Chance) => (
            "moved at random",
            MINT,
            "Its draw fell outside flee_chance, so it took a random step.",
        ),
        Some(MoveReason::Cornered) => {
            ("cornered", MUTED_TEXT, "Every step that it drew led off the grid, so it stayed.")
        }
    };
    let mut summary = why.to_owned();
    if let Some((Attempt { step, .. }, was_free)) =
        last_attempt.filter(|(attempt, _)| attempt.reason != MoveReason::Cornered)
    {
        let from = if was_free { cell - step.as_ivec2() } else { cell };
        frame.arrow(middle(from), step.as_vec2(), TEXT);
        summary += if was_free { "" } else { " That cell was taken, so it stayed." };
    }
    let side = if cell.y < hunt.params.size as i32 / 2 { Vec2::Y } else { Vec2::NEG_Y };
    frame.label(word, middle(cell).plus(side * 1.3), side, colour);

    let is_target = hunt.hunter.state == State::Pursue { target: id };
    let facts = vec![
        Fact::new("Last step", word).tinted(colour),
        Fact::new("Chance of fleeing", hunt.params.flee_chance.to_string()),
        Fact::new("The hunter is", away(cell, hunt.hunter.cell)),
        Fact::whether("Pursued", is_target),
    ];
    Inspection { summary, facts, ..piece(hunt, cell, frame) }
}

fn piece(hunt: &Hunt, cell: IVec2, frame: &mut Frame) -> Inspection {
    select(hunt, cell, frame);
    Inspection { place: Some(middle(cell)), surroundings: SURROUNDINGS, ..Inspection::default() }
}

fn away(from: IVec2, to: IVec2) -> String {
    counted(from.manhattan_distance(to), "cell") + " away"
}
