//! A state machine as boxes and arrows, for the panel and for pictures.
//!
//! The states stand in a ring. Each arrow has a number, and a list under the ring says what each
//! number is, so that no label can cover another however many there are.

use std::f32::consts::{PI, TAU};

use glam::Vec2;

use crate::frame::palette::{BACKDROP, BLACK, GOLD, MUTED_TEXT, TEXT};
use crate::frame::{Align, Colour, Layer, Line, Shape, StateMachine, Stroke, Text, Transition};
use crate::render::{size_to_fit, wrap};

const STATE: Vec2 = Vec2::new(74.0, 32.0);
const SIZE: f32 = 14.0;
const ROW: f32 = 17.0;
const BADGE: f32 = 8.5;
/// Between two arrows that join the same states.
const LANE: f32 = 17.0;

/// Returns it with its height. Its top left corner is at the origin, and it goes down from there.
pub fn diagram(machine: &StateMachine, width: f32) -> (Layer, f32) {
    let StateMachine { states, transitions, live } = machine;
    let is_simple = is_simple(machine);
    let (places, mut height) =
        ring(states.len(), width, if is_simple { 2.0 * ROW } else { 2.0 * BADGE });
    let mut layer = Layer::default();
    for (index, transition) in transitions.iter().enumerate() {
        let colour = colour(transition);
        let middle = arrow(&mut layer, machine, index, &places);
        if is_simple {
            let side = (middle.y - places[0].y).signum();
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

/// Where each state is, clockwise from the left, and the height of them all with `margin` above
/// and below.
fn ring(count: usize, width: f32, margin: f32) -> (Vec<Vec2>, f32) {
    let units = (0..count)
        .map(|place| Vec2::from_angle(PI - TAU * (place as f32 + turn(count)) / count as f32));
    let units = Vec::from_iter(units);
    let [low, high] =
        [Vec2::min, Vec2::max].map(|pick| units.iter().copied().reduce(pick).unwrap_or_default());
    let span = Vec2::new(width - STATE.x - 2.0, if count > 2 { 30.0 * count as f32 } else { 0.0 });
    let share = |unit: Vec2| {
        Vec2::select(
            (high - low).cmpgt(Vec2::splat(0.01)),
            (unit - low) / (high - low),
            Vec2::splat(0.5),
        )
    };
    let corner = Vec2::new(STATE.x * 0.5 + 1.0, -margin - STATE.y * 0.5 - span.y);
    (
        units.iter().map(|&unit| corner + share(unit) * span).collect(),
        span.y + STATE.y + 2.0 * margin,
    )
}

/// How far the ring is turned, in places, so that it is the same on the left as on the right.
fn turn(count: usize) -> f32 {
    match count % 4 {
        0 => 0.5,
        1 => 0.25,
        2 => 0.0,
        _ => 0.75,
    }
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
    let way = (to - from).normalize();
    let has_return = all.iter().any(|it| (it.to, it.from) == (transition.from, transition.to));
    let aside = way.perp() * LANE * (twins as f32 + if has_return { 0.5 } else { 0.0 });
    // Each end is where the line leaves its state's box.
    let leave =
        |way: Vec2| ((STATE * 0.5 + 3.0 - aside * way.signum()) / way.abs()).min_element().max(0.0);
    let (tail, tip) = (from + aside + way * leave(way), to + aside - way * leave(-way));
    let width = if transition.was_last { 2.4 } else { 1.5 };
    let stroke = Stroke::solid(colour(transition), width);
    let shaft = Stroke { dash: if transition.is_on { 0.0 } else { 7.0 }, ..stroke };
    let middle = tail.lerp(tip, 0.42);
    let gap = if is_simple(machine) { Vec2::ZERO } else { way * BADGE };
    let barb = |side: f32| tip - way * 8.0 + way.perp() * side;
    let lines = [
        (tail, middle - gap, shaft),
        (middle + gap, tip, shaft),
        (barb(4.0), tip, stroke),
        (barb(-4.0), tip, stroke),
    ];
    layer.lines.extend(lines.map(|(from, to, stroke)| Line {
        from: from.into(),
        to: to.into(),
        stroke,
    }));
    if gap == Vec2::ZERO { tail.midpoint(tip) + way.perp() * 0.01 } else { middle }
}

fn centred(text: &str, at: Vec2, size: f32, room: f32, colour: Colour) -> Text {
    let text = Text::new(text, at, size_to_fit(text, size, 0.7, room), colour);
    Text { align: Align::Centre, weight: 0.5, ..text }
}
