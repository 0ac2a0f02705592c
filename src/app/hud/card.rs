//! The card with a planner's outline or a state machine's diagram. An open panel has those instead.

use glam::Vec2;

use super::game;
use super::layout::{Arrangement, Layout, MARGIN};
use super::plan;
use crate::app::diagram::diagram;
use crate::model::frame::{Anchor, Frame, Layer, Line, Rect, Shape, StateMachine, Stroke, Text};

const PADDING: f32 = 10.0;
const GAP: f32 = 8.0;
const DIAGRAM_WIDTH: f32 = 250.0;
/// How much larger it may be drawn for a slide.
const MAX_BARE_SCALE: f32 = 1.6;

/// Marks whose top left corner is at the origin, and their size.
type Contents = (Layer, Vec2);

/// Whether a bare picture has one.
pub fn is_wanted(frame: &Frame) -> bool {
    frame.inspection.as_ref().is_some_and(|it| it.machine.is_some() || it.has_plan)
}

/// Says whether there is one at the top left.
pub fn draw(hud: &mut Layer, layout: &Layout, frame: &Frame) -> bool {
    let whole = layout.viewport.grown(-GAP);
    let top_left = Rect {
        min: whole.min.with_y(layout.banner_floor()),
        max: whole.max.with_x(whole.centre().x),
    };
    let (contents, room) = match (&frame.caption.outline, machine(frame)) {
        (Some(outline), _) => (plan::outline(outline), top_left),
        (_, Some(machine)) if layout.arrangement == Arrangement::Sides => {
            let scores = layout.score_cards(frame.caption.scoreboard.len(), false);
            let top = scores.map(|card| card.min.y - GAP).fold(whole.max.y, f32::min);
            let min = Vec2::new(layout.stage.max.x + MARGIN, 3.0 * MARGIN);
            let room = Rect { min, max: Vec2::new(min.x + layout.caption.size().x, top) };
            (sized(machine, room.size().x - 2.0 * PADDING), room)
        }
        (_, Some(machine)) if !frame.caption.may_cover_stage => {
            let max = layout.stage.max.with_x(layout.stage.min.x - GAP);
            (sized(machine, DIAGRAM_WIDTH), Rect { max, ..top_left })
        }
        (_, Some(machine)) => (sized(machine, DIAGRAM_WIDTH), top_left),
        (None, None) => return false,
    };
    let scale = scale_to_fit(&contents, room, 1.0);
    place(hud, contents, room.min.with_y(room.max.y), scale);
    room == top_left
}

/// In the middle of the room that a bare layout leaves for it.
pub fn draw_bare(hud: &mut Layer, layout: &Layout, frame: &Frame) {
    let contents =
        match (frame.caption.outline.as_ref().filter(|_| is_wanted(frame)), machine(frame)) {
            (Some(outline), _) => plan::outline(outline),
            (_, Some(machine)) => sized(machine, DIAGRAM_WIDTH),
            (None, None) => return,
        };
    let scale = scale_to_fit(&contents, layout.caption, MAX_BARE_SCALE);
    let half = (contents.1 * 0.5 + PADDING) * scale;
    place(hud, contents, layout.caption.centre() + Vec2::new(-half.x, half.y), scale);
}

fn machine(frame: &Frame) -> Option<&StateMachine> {
    frame.inspection.as_ref()?.machine.as_ref()
}

fn sized(machine: &StateMachine, width: f32) -> Contents {
    let (layer, height) = diagram(machine, width);
    (layer, Vec2::new(width, height))
}

fn scale_to_fit((_, size): &Contents, room: Rect, most: f32) -> f32 {
    (room.size() / (size + 2.0 * PADDING)).min_element().clamp(0.01, most)
}

/// `corner` is the top left of the card.
fn place(hud: &mut Layer, (layer, size): Contents, corner: Vec2, scale: f32) {
    let moved = |at: Vec2| corner + (at + Vec2::new(PADDING, -PADDING)) * scale;
    let anchor = |at: Anchor| Anchor::from(moved(at.position));
    let stroke = |it: Stroke| Stroke { width: it.width * scale, ..it };
    let area = Rect::around(moved(size * Vec2::new(0.5, -0.5)), (size + 2.0 * PADDING) * scale);
    hud.shapes.push(game::card(area));
    hud.shapes.extend(layer.shapes.into_iter().map(|it| Shape {
        centre: anchor(it.centre),
        size: it.size * scale,
        corner: it.corner * scale,
        outline: stroke(it.outline),
        ..it
    }));
    hud.lines.extend(layer.lines.into_iter().map(|it| Line {
        from: anchor(it.from),
        to: anchor(it.to),
        stroke: stroke(it.stroke),
    }));
    hud.texts.extend(layer.texts.into_iter().map(|it| Text {
        at: anchor(it.at),
        size: it.size * scale,
        ..it
    }));
}
