//! Where the states, the arrows and their numbers go.

use glam::Vec2;

use crate::model::frame::{StateMachine, Transition};

pub const STATE: Vec2 = Vec2::new(78.0, 34.0);
/// From one state of a column to the next.
const PITCH: f32 = 84.0;
pub const ROW: f32 = 18.0;
pub const BADGE: f32 = 9.0;
/// Between two arrows that join the same states.
const LANE: f32 = 2.0 * BADGE + 1.0;
/// How far along its arrow a number may be, the best first.
const SHARES: [f32; 7] = [0.5, 0.42, 0.58, 0.35, 0.65, 0.28, 0.72];

/// Where things are, with y up from the top left corner.
pub struct Layout {
    pub states: Vec<Vec2>,
    pub arrows: Vec<Arrow>,
    pub height: f32,
}

pub struct Arrow {
    /// Its tail and its tip. One from a state to itself has only its number.
    pub ends: Option<[Vec2; 2]>,
    /// Where its number is. It may bend there.
    pub middle: Vec2,
}

impl Layout {
    pub fn new(
        machine @ StateMachine { states, transitions, .. }: &StateMachine,
        width: f32,
    ) -> Self {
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

        let has_twin = |a, b| all.iter().filter(|it| (it.from, it.to) == (a, b)).count() > 1;
        // Three lanes are wider than a box, so they draw together at their ends.
        let aside =
            aside * if has_twin(first, second) || has_twin(second, first) { 0.4 } else { 1.0 };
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
pub fn is_simple(StateMachine { states, transitions, .. }: &StateMachine) -> bool {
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
            name: String::new(),
            when: String::new(),
            is_on: true,
            is_tried: false,
            was_last: false,
        };
        for [a, b, c] in
            (0..8000).map(|it| [it / 400, it / 20 % 20, it % 20]).filter(|[a, b, c]| a < b && b < c)
        {
            let all = (0..5).map(|it| (it, (it + 1) % 5)).chain([pairs[a], pairs[b], pairs[c]]);
            let machine = StateMachine {
                states: vec![(String::new(), Default::default()); 5],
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
