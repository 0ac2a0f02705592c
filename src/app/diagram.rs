//! A state machine as boxes and arrows, for the panel and for pictures.
//!
//! The states stand in two columns. Each arrow has a number, and a list under them says what each
//! number is, so that no label can cover another however many there are.

use glam::Vec2;

use crate::gl::render::{size_to_fit, wrap};
use crate::model::frame::palette::{BACKDROP, BLACK, GOLD, MUTED_TEXT, TEXT};
use crate::model::frame::{
    Align, Colour, Layer, Line, Shape, StateMachine, Stroke, Text, Transition,
};

const STATE: Vec2 = Vec2::new(74.0, 32.0);
const SIZE: f32 = 14.0;
/// From one state of a column to the next.
const PITCH: f32 = 80.0;
const ROW: f32 = 17.0;
const BADGE: f32 = 8.5;
/// Between two arrows that join the same states.
const LANE: f32 = 17.0;

/// Returns it with its height. Its top left corner is at the origin, and it goes down from there.
pub fn diagram(machine: &StateMachine, width: f32) -> (Layer, f32) {
    let StateMachine { states, transitions, live } = machine;
    let is_simple = is_simple(machine);
    let margin = match is_simple {
        true if transitions.iter().all(|it| it.when.is_empty()) => ROW,
        true => 2.0 * ROW,
        false if transitions.iter().any(|it| it.from == it.to) => 2.0 * BADGE,
        false => BADGE,
    };
    let (places, mut height) = columns(states.len(), width, margin);
    let mut layer = Layer::default();
    for (index, transition) in transitions.iter().enumerate() {
        let colour = colour(transition);
        let middle = arrow(&mut layer, machine, index, &places);
        if is_simple {
            let side = if middle.y < places[0].y { -1.0 } else { 1.0 };
            let rows = [(transition.name, colour), (&transition.when, colour.faded(0.7))];
            for (row, (text, colour)) in (0_u8..).zip(rows) {
                let down = f32::from(row)
                    - if side > 0.0 && !transition.when.is_empty() { 1.0 } else { 0.0 };
                let at = middle.with_y(places[0].y + side * (STATE.y + ROW) * 0.5 - down * ROW);
                layer.texts.push(centred(text, at, SIZE - f32::from(row), width, colour));
            }
            continue;
        }
        let number = (index + 1).to_string();
        for at in [middle, Vec2::new(BADGE, -height - ROW * 0.5)] {
            layer
                .shapes
                .push(Shape::circle(at, BADGE - 1.0).painted(BACKDROP, Stroke::solid(colour, 1.0)));
            layer.texts.push(centred(&number, at, SIZE - 2.5, BADGE * 2.0, colour));
        }
        let (left, off) = (BADGE * 2.0 + 5.0, if transition.is_on { "" } else { " (off)" });
        for line in wrap(
            &format!("{}{off}: {}", transition.name, transition.when),
            SIZE - 1.0,
            0.45,
            width - left,
        ) {
            let size = size_to_fit(&line, SIZE - 1.0, 0.45, width - left);
            layer.texts.push(Text {
                weight: 0.45,
                ..Text::new(line, Vec2::new(left, -height - ROW * 0.5), size, colour)
            });
            height += ROW;
        }
    }
    for (index, (&(name, colour), &at)) in states.iter().zip(&places).enumerate() {
        let (fill, ink) = if index == *live { (colour, BLACK) } else { (BACKDROP, TEXT) };
        layer.shapes.push(
            Shape::rectangle(at, STATE).rounded(10.0).painted(fill, Stroke::solid(colour, 2.0)),
        );
        layer
            .texts
            .push(Text { weight: 0.7, ..centred(name, at, SIZE + 2.0, STATE.x - 12.0, ink) });
    }
    (layer, height)
}

/// Two states with at most one arrow each way have room for the words beside the arrows.
fn is_simple(StateMachine { states, transitions, .. }: &StateMachine) -> bool {
    let exits = |state| transitions.iter().filter(|it| it.from == state).count();
    states.len() == 2 && transitions.iter().all(|it| it.from != it.to && exits(it.from) == 1)
}

/// Where each state is, clockwise from the top left, and the height of them all with `margin` above
/// and below.
fn columns(count: usize, width: f32, margin: f32) -> (Vec<Vec2>, f32) {
    let (left, right) = ((count / 2).max(1), count - (count / 2).max(1));
    let span = PITCH * (left.max(right) - 1) as f32;
    let place = |x: f32, row: usize, rows: usize| {
        let share = if rows > 1 { row as f32 / (rows - 1) as f32 } else { 0.5 };
        Vec2::new(x, -margin - STATE.y * 0.5 - span * share)
    };
    let inset = STATE.x * 0.5 + 1.0;
    let down = (0..right).map(|row| place(width - inset, row, right));
    let up = (1..left).rev().map(|row| place(inset, row, left));
    let places = [place(inset, 0, left)].into_iter().chain(down).chain(up);
    (places.collect(), span + STATE.y + 2.0 * margin)
}

fn colour(transition: &Transition) -> Colour {
    match transition {
        Transition { is_on: false, .. } => MUTED_TEXT.faded(0.45),
        Transition { was_last: true, .. } => GOLD,
        _ => MUTED_TEXT,
    }
}

/// Draws the transition at `index`, with a gap for its number. Returns the middle of that.
fn arrow(layer: &mut Layer, machine: &StateMachine, index: usize, places: &[Vec2]) -> Vec2 {
    let (all, transition) = (&machine.transitions, &machine.transitions[index]);
    let (from, to) = (places[transition.from], places[transition.to]);
    let twins = all[..index]
        .iter()
        .filter(|it| (it.from, it.to) == (transition.from, transition.to))
        .count();
    if transition.from == transition.to {
        return from + Vec2::new(LANE * (twins as f32 - 1.0), STATE.y * 0.5 + BADGE);
    }
    let has_return = all.iter().any(|it| (it.to, it.from) == (transition.from, transition.to));
    let aside =
        (to - from).normalize().perp() * LANE * (twins as f32 + if has_return { 0.5 } else { 0.0 });
    // An arrow within a column bends inward, round any states that are in its way.
    let is_passed =
        |it: &&Vec2| it.x == from.x && it.x == to.x && (it.y - from.y) * (it.y - to.y) < 0.0;
    let passed = places.iter().filter(is_passed).count() as f32;
    let inward = if from.x == places[0].x { Vec2::X } else { Vec2::NEG_X };
    let bend = inward * passed.min(1.0) * (STATE.x * 0.5 + LANE * (1.0 + passed * 0.5));
    let share = if from.x == to.x || is_simple(machine) { 0.5 } else { 0.44 };
    let middle = from.lerp(to, share) + aside + bend;

    // Each end is where the line leaves its state's box.
    let end = |state: Vec2| {
        let way = (middle - state - aside).normalize();
        let length = ((STATE * 0.5 + 3.0 - aside * way.signum()) / way.abs()).min_element();
        (state + aside + way * length.max(0.0), way)
    };
    let ((tail, out), (tip, back)) = (end(from), end(to));
    let stroke = Stroke::solid(colour(transition), if transition.was_last { 2.4 } else { 1.5 });
    let shaft = Stroke { dash: if transition.is_on { 0.0 } else { 7.0 }, ..stroke };
    let gap = if is_simple(machine) { 0.0 } else { BADGE };
    let barb = |side: f32| tip + back * 7.0 + back.perp() * side;
    let lines = [
        (tail, middle - out * gap, shaft),
        (middle - back * gap, tip, shaft),
        (barb(4.0), tip, stroke),
        (barb(-4.0), tip, stroke),
    ];
    layer.lines.extend(lines.map(|(from, to, stroke)| Line {
        from: from.into(),
        to: to.into(),
        stroke,
    }));
    middle
}

fn centred(text: &str, at: Vec2, size: f32, room: f32, colour: Colour) -> Text {
    let text = Text::new(text, at, size_to_fit(text, size, 0.7, room), colour);
    Text { align: Align::Centre, weight: 0.5, ..text }
}
