//! The grid in the C++ program's colours, the hunter's overlays, and the caption.

use glam::{IVec2, Vec2};
use steerlab::fsm::StateId;

use super::hunter::Hunter;
use super::rules::{Action, HunterRules};
use super::{DIGIT, Hunt, TICKS_PER_SECOND};
use crate::model::frame::palette::{BLACK, GOLD, TEXT};
use crate::model::frame::{
    Anchor, Announcement, Caption, Colour, Frame, Grid, Image, Line, Overlays, Pieces, Rect,
    ScoreItem, Shape, Sprite, Stroke,
};
use crate::text::names;
use crate::text::numbers::{counted, grouped};

const OUTLINE_COLOURS: [Colour; 2] = [Colour::rgb(0.45, 0.45, 0.45), Colour::rgb(0.55, 0.55, 0.55)];
const PREY: Colour = Colour::rgb(0.1, 0.45, 0.9);
pub const PREY_OUTLINE: Colour = Colour::rgb(0.2, 0.7, 1.0);
/// The hunter's, in each state in turn. The first two are the C++ program's, and none is a prey's.
const STATES: [Colour; 6] = [
    Colour::rgb(0.9, 0.45, 0.1),
    Colour::rgb(0.9, 0.2, 0.05),
    Colour::hex(0x4cc46a),
    Colour::hex(0xe060c8),
    Colour::hex(0xe8d840),
    Colour::hex(0xd8d8d8),
];
const HUNTER_OUTLINE: Colour = Colour::rgb(1.0, 0.7, 0.2);
/// On a larger grid the hunter is too small to find, so it gets a ring.
const LARGE: u32 = 90;
/// The radius of that ring, in points.
const RING: f32 = 14.0;

pub fn hunter_colour(state: StateId) -> Colour {
    STATES[state.0 % STATES.len()]
}

pub fn draw(hunt: &Hunt, frame: &mut Frame, overlays: Overlays) {
    let (Hunter { cell, facing, .. }, state) = (hunt.hunter, hunt.hunter.state());
    let size = hunt.params.size;
    frame.stage = Rect { min: Vec2::ZERO, max: Vec2::splat(size as f32) };
    frame.floor.shapes.push(Shape::covering(frame.stage).filled(BLACK));

    let prey = hunt.board.living().iter().map(|prey| prey.cell.as_vec2()).collect();
    let pieces = vec![
        Pieces { cells: prey, fill: PREY, outline: PREY_OUTLINE },
        Pieces { cells: vec![cell.as_vec2()], fill: hunter_colour(state), outline: HUNTER_OUTLINE },
    ];
    frame.grid = Some(Grid { size, outline_colours: OUTLINE_COLOURS, pieces });
    let arrow = Image::new(Sprite::Facing, middle(cell), 0.8);
    frame.top.images.push(arrow.facing(facing.as_vec2()));

    if overlays.are_shown() {
        line_of_sight(hunt, frame);
        pursuit(hunt, frame);
        if size > LARGE {
            frame.highlight(middle(cell), RING, hunter_colour(state));
        }
    }
}

fn line_of_sight(hunt: &Hunt, frame: &mut Frame) {
    // A hunter that has its target takes no notice of what it sees.
    let tint = HUNTER_OUTLINE.faded(if hunt.hunter.target.is_none() { 0.3 } else { 0.12 });
    let actions = &hunt.params.rules.source().nodes[hunt.hunter.state().0].actions;
    if actions.contains(&(Action::LookAround as usize)) {
        let side = Vec2::splat(2.0 * hunt.params.sight as f32 + 1.0);
        return frame
            .floor
            .shapes
            .push(Shape::rectangle(middle(hunt.hunter.cell), side).filled(tint.faded(0.6)));
    }
    let seen = hunt.hunter.line_of_sight(&hunt.board, hunt.params.sight);
    frame
        .floor
        .shapes
        .extend(seen.map(|cell| Shape::rectangle(middle(cell), Vec2::ONE).filled(tint)));
}

/// The target, and the way that the hunter would take if it stood still.
fn pursuit(hunt: &Hunt, frame: &mut Frame) {
    let Some(target) = hunt.hunter.target_cell(&hunt.board) else { return };
    let from = hunt.hunter.cell;
    let corner = from.with_x(target.x);
    let stroke = Stroke::dashed(GOLD, 2.5);
    for [from, to] in [[from, corner], [corner, target]] {
        frame.floor.lines.push(Line { from: middle(from), to: middle(to), stroke });
    }
    if hunt.params.size > LARGE {
        frame.highlight(middle(target), RING, TEXT);
    } else {
        let sights = Shape::circle(middle(target), 0.3);
        frame.top.shapes.push(sights.painted(Colour::CLEAR, Stroke::solid(TEXT, 2.0)));
    }
    frame.top.shapes.push(Shape::circle(middle(target), 0.09).filled(TEXT));
}

/// The inspector's mark round the piece in `cell`.
pub fn select(hunt: &Hunt, cell: IVec2, frame: &mut Frame) {
    frame.selection(middle(cell), 0.95);
    if hunt.params.size > LARGE {
        frame.highlight(middle(cell), RING, TEXT);
    }
}

pub fn middle(cell: IVec2) -> Anchor {
    (cell.as_vec2() + 0.5).into()
}

const ABOUT: &str = "A machine of two states. The hunter patrols at random until it sees a prey, and pursues that one to its death.";
const HELP: &str = "The hunter is a finite state machine: all that it does follows from the one state that it is in. \
    On patrol it walks or turns at random, until a prey stands in the cells straight ahead; it then pursues that prey, \
    and no other, until it is caught. The prey have no states: each step they toss a weighted coin to flee or to stray.";

pub fn caption(hunt: &Hunt) -> Caption {
    let left = hunt.board.living().len() as u32;
    let rules = &hunt.params.rules;
    let state = rules.name(hunt.hunter.state());
    let is_usual = rules.source() == HunterRules::default().source();
    let states = || Vec::from_iter(rules.source().nodes.iter().map(|state| state.name));
    let about = || {
        format!(
            "A machine of {}: {}.",
            counted(states().len() as u64, "state"),
            states().join(", ")
        )
    };
    Caption {
        title: "Hunt".into(),
        about: if is_usual { ABOUT.into() } else { names::cut(&about(), ABOUT.len()) },
        help: if is_usual { HELP } else { rules.source().vocabulary.summary() },
        chosen: vec![DIGIT],
        figures: vec![
            ("Grid", format!("{0} × {0}", grouped(hunt.params.size))),
            ("Prey at the start", grouped(hunt.prey_at_start)),
        ],
        scoreboard: vec![
            // Lighter than the hunter itself, whose red is too dark for lettering.
            ScoreItem::new("State", state, hunter_colour(hunt.hunter.state()).mixed(TEXT, 0.15)),
            ScoreItem::new("Prey left", grouped(left), PREY_OUTLINE),
            ScoreItem::new("Steps", grouped(hunt.steps), TEXT),
        ],
        announcement: announcement(hunt),
        subject: Some(middle(hunt.hunter.cell).position),
        tip: Some("K goes to the hunter’s next decision. Hold = to speed it up."),
        ..Caption::default()
    }
}

fn announcement(hunt: &Hunt) -> Option<Announcement> {
    if hunt.wait > 0 {
        return Some(Announcement::Countdown(hunt.wait.div_ceil(TICKS_PER_SECOND)));
    }
    hunt.is_done().then(|| Announcement::Ending {
        headline: "All caught",
        detail: format!("in {}", counted(hunt.steps, "step")),
        colour: GOLD,
        height: 0.5,
    })
}
