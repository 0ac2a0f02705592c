//! A state machine as boxes and arrows.
//!
//! The states stand in two columns. Each arrow has a number, and a list under them says what each
//! number is, so that no label can cover another however many there are.

use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align2, Color32, FontId, Label, Painter, Pos2, Rect, Sense, Shape, Stroke, StrokeKind, Ui, vec2,
};
use glam::Vec2;

use super::style::{self, GOLD, INSET, MUTED_TEXT, SMALL, TEXT, muted};
use crate::model::frame::{StateMachine, Transition};

const STATE: Vec2 = Vec2::new(78.0, 34.0);
/// From one state of a column to the next.
const PITCH: f32 = 84.0;
const ROW: f32 = 18.0;
const BADGE: f32 = 9.0;
/// Between two arrows that join the same states.
const LANE: f32 = 2.0 * BADGE + 1.0;
/// How far along its arrow a number may be, the best first.
const SHARES: [f32; 7] = [0.5, 0.42, 0.58, 0.35, 0.65, 0.28, 0.72];

/// Where things are, with y up from the top left corner.
struct Layout {
    states: Vec<Vec2>,
    arrows: Vec<Arrow>,
    height: f32,
}

struct Arrow {
    /// Its tail and its tip. One from a state to itself has only its number.
    ends: Option<[Vec2; 2]>,
    /// Where its number is. It may bend there.
    middle: Vec2,
}

pub fn show(ui: &mut Ui, machine: &StateMachine) {
    let (width, is_simple) = (ui.available_width(), is_simple(machine));
    let layout = Layout::new(machine, width);
    let (area, painter) = (ui.allocate_space(vec2(width, layout.height)).1, &ui.painter().clone());
    let place = |at: Vec2| area.min + vec2(at.x, -at.y);
    for (number, (transition, &Arrow { ends, middle })) in
        (1..).zip(machine.transitions.iter().zip(&layout.arrows))
    {
        let ink = colour(transition);
        if let Some([tail, tip]) = ends {
            arrow(painter, [tail, middle, tip].map(place), transition);
        }
        if is_simple {
            // Its name is above an upper arrow and below a lower one, with its conditions under that.
            let lines = if transition.when.is_empty() { 1.0 } else { 2.0 };
            let first = if middle.y < layout.states[0].y {
                STATE.y * 0.5
            } else {
                STATE.y * -0.5 - ROW * lines
            };
            let at = place(middle.with_y(layout.states[0].y)) + vec2(0.0, first + ROW * 0.5);
            centred(painter, transition.name, at, (15.0, width), ink);
            centred(
                painter,
                &transition.when,
                at + vec2(0.0, ROW),
                (SMALL, width),
                ink.gamma_multiply(0.7),
            );
            continue;
        }
        ui.horizontal_top(|ui| {
            badge(
                painter,
                number,
                ui.allocate_response(egui::Vec2::splat(2.0 * BADGE), Sense::hover()).rect.center(),
                ink,
            );
            let off = if transition.is_on { "" } else { " (off)" };
            ui.add(
                Label::new(
                    muted(format!("{}{off}: {}", transition.name, transition.when)).color(ink),
                )
                .wrap(),
            );
        });
    }
    for (number, (transition, arrow)) in
        (1..).zip(machine.transitions.iter().zip(&layout.arrows)).filter(|_| !is_simple)
    {
        badge(painter, number, place(arrow.middle), colour(transition));
    }
    for (index, (&(name, colour), &at)) in machine.states.iter().zip(&layout.states).enumerate() {
        let (colour, area) =
            (style::colour(colour), Rect::from_center_size(place(at), vec2(STATE.x, STATE.y)));
        let (fill, ink) =
            if index == machine.live { (colour, Color32::BLACK) } else { (INSET, TEXT) };
        painter.rect(area, 10.0, fill, Stroke::new(2.0, colour), StrokeKind::Inside);
        centred(
            painter,
            name,
            area.center(),
            (if name.len() > 8 { 12.5 } else { 16.0 }, STATE.x - 6.0),
            ink,
        );
    }
}

fn colour(transition: &Transition) -> Color32 {
    match transition {
        Transition { is_on: false, .. } => MUTED_TEXT.gamma_multiply(0.45),
        Transition { was_last: true, .. } => GOLD,
        _ => MUTED_TEXT,
    }
}

fn arrow(painter: &Painter, points @ [_, middle, tip]: [Pos2; 3], transition: &Transition) {
    let stroke = Stroke::new(if transition.was_last { 2.4 } else { 1.5 }, colour(transition));
    match transition.is_on {
        true => _ = painter.line(points.into(), stroke),
        false => painter.extend(Shape::dashed_line(&points, stroke, 4.0, 3.0)),
    }
    let back = (middle - tip).normalized();
    painter.line(
        vec![tip + back * 8.0 + back.rot90() * 4.5, tip, tip + back * 8.0 - back.rot90() * 4.5],
        stroke,
    );
}

fn badge(painter: &Painter, number: u32, at: Pos2, ink: Color32) {
    painter.circle(at, BADGE - 1.0, INSET, Stroke::new(1.0, ink));
    painter.text(at, Align2::CENTER_CENTER, number, FontId::proportional(12.0), ink);
}

/// In letters of this size, and cut to this width.
fn centred(painter: &Painter, text: &str, at: Pos2, (size, width): (f32, f32), ink: Color32) {
    let job = LayoutJob::simple_singleline(text.into(), FontId::proportional(size), ink);
    let text =
        painter.layout_job(LayoutJob { wrap: TextWrapping::truncate_at_width(width), ..job });
    painter.galley(at - text.size() * 0.5, text, ink);
}

impl Layout {
    fn new(machine @ StateMachine { states, transitions, .. }: &StateMachine, width: f32) -> Self {
        let margin = match is_simple(machine) {
            true if transitions.iter().all(|it| it.when.is_empty()) => ROW,
            true => 2.0 * ROW,
            false if transitions.iter().any(|it| it.from == it.to) => 2.0 * BADGE,
            false => BADGE,
        };
        let (states, height) = columns(states.len(), width, margin);
        let mut layout = Self { states, arrows: Vec::new(), height };
        (0..transitions.len()).for_each(|index| layout.add_arrow(transitions, index));
        layout
    }

    fn add_arrow(&mut self, all: &[Transition], index: usize) {
        let (&Transition { from: first, to: second, .. }, places) = (&all[index], &self.states);
        let (from, to) = (places[first], places[second]);
        let twins =
            all[..index].iter().filter(|it| (it.from, it.to) == (first, second)).count() as f32;
        if first == second {
            let middle = from + Vec2::new(LANE * (twins - 1.0), STATE.y * 0.5 + BADGE);
            return self.arrows.push(Arrow { ends: None, middle });
        }
        let has_return = all.iter().any(|it| (it.to, it.from) == (first, second));
        let aside =
            (to - from).normalize().perp() * LANE * (twins + if has_return { 0.5 } else { 0.0 });
        // An arrow within a column bends inward, round any states that are in its way.
        let is_passed =
            |it: &&Vec2| it.x == from.x && it.x == to.x && (it.y - from.y) * (it.y - to.y) < 0.0;
        let passed = places.iter().filter(is_passed).count() as f32;
        let inward = if from.x == places[0].x { Vec2::X } else { Vec2::NEG_X };
        let bend = inward * passed.min(1.0) * (STATE.x * 0.5 + LANE * (1.0 + passed * 0.5));
        let middles = SHARES.map(|share| from.lerp(to, share) + aside + bend);
        let roomiest =
            middles.into_iter().rev().max_by(|&a, &b| self.room_at(a).total_cmp(&self.room_at(b)));
        let middle = roomiest.unwrap_or(middles[0]);

        // Each end is where the line leaves its state's box.
        let end = |state: Vec2| {
            let way = (middle - state - aside).normalize_or(Vec2::X);
            let length = ((STATE * 0.5 + 3.0 - aside * way.signum()) / way.abs()).min_element();
            state + aside + way * length.max(0.0)
        };
        self.arrows.push(Arrow { ends: Some([end(from), end(to)]), middle });
    }

    /// How far a number there would be from touching another, or a state. Any room at all is enough.
    fn room_at(&self, at: Vec2) -> f32 {
        let numbers = self.arrows.iter().map(|it| it.middle.distance(at) - 2.0 * BADGE);
        let states =
            self.states.iter().map(|&it| ((it - at).abs() - STATE * 0.5).max_element() - BADGE);
        numbers.chain(states).fold(0.5, f32::min)
    }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_number_covers_another_or_a_state_among_five_states_and_any_three_transitions_beyond_a_ring()
     {
        let pairs = Vec::from_iter(
            (0..25).map(|it| (it / 5, it % 5)).filter(|&(from, to)| to != (from + 1) % 5),
        );
        let transition = |(from, to)| Transition {
            from,
            to,
            name: "",
            when: String::new(),
            is_on: true,
            was_last: false,
        };
        for [a, b, c] in
            (0..8000).map(|it| [it / 400, it / 20 % 20, it % 20]).filter(|[a, b, c]| a < b && b < c)
        {
            let all = (0..5).map(|it| (it, (it + 1) % 5)).chain([pairs[a], pairs[b], pairs[c]]);
            let machine = StateMachine {
                states: vec![("", Default::default()); 5],
                transitions: all.map(transition).collect(),
                live: 0,
            };
            let mut layout = Layout::new(&machine, 244.0);
            while let Some(Arrow { middle, .. }) = layout.arrows.pop() {
                assert!(layout.room_at(middle) > -1.0, "{:?}", [a, b, c].map(|it| pairs[it]));
            }
        }
    }
}
