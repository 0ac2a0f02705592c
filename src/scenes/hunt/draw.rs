//! The grid, with our look or the C++ program's, and the hunter's overlays.

use glam::{IVec2, Vec2};
use steerlab::fsm::StateId;

use super::board::Prey;
use super::rules::Action;
use super::{Hunt, LastStep, TICKS_PER_SECOND};
use crate::model::frame::palette::{BLACK, CORAL, EDGE, FLOOR, GOLD, TEXT};
use crate::model::frame::{
    Anchor, Colour, Frame, Grid, GridCell, GridLook, Image, Line, Overlays, Pieces, Rect, Shape,
    Sprite, Stroke,
};

const OUTLINE_COLOURS: [Colour; 2] = [Colour::rgb(0.45, 0.45, 0.45), Colour::rgb(0.55, 0.55, 0.55)];
const TILE_COLOURS: [Colour; 2] = [EDGE.faded(0.22), EDGE.faded(0.36)];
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
    let (size, colour) = (hunt.params.size, hunter_colour(hunt.hunter.state()));
    let (look, floor, colours) = match hunt.params.has_original_look {
        true => (GridLook::Outlines, BLACK, OUTLINE_COLOURS),
        false => (GridLook::Tiles, FLOOR, TILE_COLOURS),
    };
    frame.stage = Rect { min: Vec2::ZERO, max: Vec2::splat(size as f32) };
    frame.floor.shapes.push(Shape::covering(frame.stage).filled(floor));

    let (hunter, prey) =
        (hunter_place(hunt), hunt.board.living().iter().map(|it| prey_place(hunt, it)));
    let cell = |Anchor { position, velocity, .. }| GridCell { corner: position - 0.5, velocity };
    let pieces = vec![
        Pieces { cells: prey.clone().map(cell).collect(), fill: PREY, outline: PREY_OUTLINE },
        Pieces { cells: vec![cell(hunter)], fill: colour, outline: HUNTER_OUTLINE },
    ];
    frame.grid = Some(Grid { size, look, colours, pieces });
    if look == GridLook::Tiles && size <= LARGE {
        frame.top.images.extend(prey.map(|it| Image::new(Sprite::Rabbit, it, 0.7)));
        frame.top.images.push(Image::new(Sprite::Fox, hunter, 0.84));
    } else {
        frame
            .top
            .images
            .push(Image::new(Sprite::Facing, hunter, 0.8).facing(hunt.hunter.facing.as_vec2()));
    }

    if overlays.are_shown() {
        line_of_sight(hunt, frame);
        pursuit(hunt, frame);
        if size > LARGE {
            frame.highlight(hunter, RING, colour);
        } else if let Some(step) = hunt.last_step.as_ref().filter(|_| look == GridLook::Tiles) {
            last_step(step, frame);
        }
    }
}

pub fn hunter_place(hunt: &Hunt) -> Anchor {
    let cell = hunt.hunter.cell;
    place(hunt, cell, hunt.last_step.as_ref().map_or(IVec2::ZERO, |it| cell - it.from))
}

pub fn prey_place(hunt: &Hunt, prey: &Prey) -> Anchor {
    let moved = prey.last_attempt.filter(|&(_, was_free)| was_free);
    place(hunt, prey.cell, moved.map_or(IVec2::ZERO, |(attempt, _)| attempt.step.as_ivec2()))
}

/// A piece slides into its cell by `step`, but in the C++ program it jumps.
fn place(hunt: &Hunt, cell: IVec2, step: IVec2) -> Anchor {
    let slides = hunt.last_step.is_some() && !hunt.params.has_original_look;
    let speed = if slides { TICKS_PER_SECOND as f32 } else { 0.0 };
    Anchor::moving(middle(cell).position, step.as_vec2() * speed)
}

/// Marks the cells where things happened, since no prey is left in them to show it.
fn last_step(LastStep { sighting, catches, .. }: &LastStep, frame: &mut Frame) {
    let caught = catches.iter().map(|&cell| (cell, "caught", CORAL));
    for (cell, word, colour) in caught.chain(sighting.map(|cell| (cell, "seen here", GOLD))) {
        let tile = Shape::rectangle(middle(cell), Vec2::splat(0.92)).rounded(0.2);
        frame.floor.shapes.push(tile.painted(colour.faded(0.4), Stroke::dashed(colour, 2.0)));
        frame.label(word, middle(cell).plus(Vec2::NEG_Y * 0.5), Vec2::NEG_Y, colour);
    }
}

fn line_of_sight(hunt: &Hunt, frame: &mut Frame) {
    // A hunter that has its target takes no notice of what it sees.
    let has_just_seen = hunt.last_step.as_ref().is_some_and(|it| it.sighting.is_some());
    let tint = HUNTER_OUTLINE.faded(if hunt.hunter.target.is_none() || has_just_seen {
        0.36
    } else {
        0.12
    });
    let rules = &hunt.params.rules;
    let looks_around = match rules.states() {
        Some(it) => it.states[hunt.hunter.state().0]
            .actions
            .iter()
            .any(|&it| rules.action(it) == Action::LookAround),
        None => rules.decider().actions().contains(&(Action::LookAround as usize)),
    };
    if looks_around {
        let side = Vec2::splat(2.0 * hunt.params.sight as f32 + 1.0);
        return frame
            .floor
            .shapes
            .push(Shape::rectangle(hunter_place(hunt), side).filled(tint.faded(0.6)));
    }
    let (seen, velocity) =
        (hunt.hunter.line_of_sight(&hunt.board, hunt.params.sight), hunter_place(hunt).velocity);
    frame.floor.shapes.extend(
        seen.map(|cell| {
            Shape::rectangle(Anchor { velocity, ..middle(cell) }, Vec2::ONE).filled(tint)
        }),
    );
}

/// The target, and the way that the hunter would take if it stood still.
fn pursuit(hunt: &Hunt, frame: &mut Frame) {
    let Some(target) = hunt.hunter.target.and_then(|id| hunt.board.prey(id)) else { return };
    let (from, to) = (hunter_place(hunt), prey_place(hunt, &target));
    let corner =
        Anchor::moving(from.position.with_x(to.position.x), from.velocity.with_x(to.velocity.x));
    let stroke = Stroke::dashed(GOLD, 2.5);
    frame.floor.lines.extend([[from, corner], [corner, to]].map(|[from, to]| Line {
        from,
        to,
        stroke,
    }));
    if hunt.params.size > LARGE {
        frame.highlight(to, RING, TEXT);
    } else {
        frame
            .top
            .shapes
            .push(Shape::circle(to, 0.72).painted(Colour::CLEAR, Stroke::solid(GOLD, 2.5)));
    }
}

/// The inspector's mark round a piece.
pub fn select(hunt: &Hunt, place: Anchor, frame: &mut Frame) {
    frame.selection(place, 0.95);
    if hunt.params.size > LARGE {
        frame.highlight(place, RING, TEXT);
    }
}

pub fn middle(cell: IVec2) -> Anchor {
    (cell.as_vec2() + 0.5).into()
}
