//! The arrows on the selected agent. They are sized in points, so they read the same at any zoom.

use glam::Vec2;

use crate::gl::render::{View, text_width};
use crate::model::frame::palette::{BACKDROP, GOLD, TEXT};
use crate::model::frame::{
    Align, Anchor, Colour, Dynamics, Force, Frame, Inspection, Line, Rect, Stroke, Text,
};
use crate::text::numbers::rounded;

/// The lengths of a usual force and of the top speed. If a force would be longer than `MAX_LENGTH`,
/// all of them shrink alike, so that they still add up.
const USUAL_LENGTH: f32 = 56.0;
const TOP_SPEED_LENGTH: f32 = 120.0;
const MAX_LENGTH: f32 = 105.0;
/// A shorter arrow would be smaller than its head. The panel still lists it.
const MIN_LENGTH: f32 = 4.0;
/// The dashes past the bar of an arrow that was capped.
const CAP_DASH_LENGTH: f32 = 20.0;
/// How far labels may be pushed in over their arrows before they change sides.
const MAX_OVERLAP: f32 = 30.0;
const SIZE: f32 = 14.5;
const WEIGHT: f32 = 0.6;
const ROW: f32 = 20.0;

struct Label {
    text: String,
    colour: Colour,
    /// Of its arrow.
    tip: Vec2,
}

pub fn draw(frame: &mut Frame, room: Rect, inspection: &Inspection, view: &View) {
    let (Some(place), Some(dynamics)) = (inspection.place, &inspection.dynamics) else { return };
    let agent = view.pixel(place) / view.point;
    if !room.contains(agent) {
        return;
    }
    let mut labels = Vec::new();
    for (force, arrow, stroke) in arrows(dynamics, place.velocity) {
        frame.stroked_arrow(agent.into(), arrow, stroke);
        let mut label = Label {
            text: format!("{} {}", force.name, rounded(force.value.length())),
            colour: force.colour,
            tip: agent + arrow,
        };
        if let Some(shortfall) = force.shortfall() {
            let got = Some(force.value).filter(|&it| it != Vec2::ZERO);
            let got = got.map_or_else(String::new, |it| format!(" {},", rounded(it.length())));
            label.text = format!("{}{got} {shortfall}", force.name);
        } else if force.uncapped.is_some() {
            label.tip = cap(frame, label.tip, arrow.normalize(), force.colour);
            label.text += ", capped";
        }
        labels.push(label);
    }
    write(frame, labels, agent, room.grown(-6.0));
}

fn arrows(dynamics: &Dynamics, velocity: Vec2) -> impl Iterator<Item = (Force, Vec2, Stroke)> {
    let net = dynamics.net_force();
    // One that got less than it asked for is drawn as it asked, and dashed.
    let drawn = |force: &Force| force.asked.unwrap_or(force.value);
    let largest =
        dynamics.forces.iter().chain([&net]).map(|f| drawn(f).length()).fold(0.0, f32::max);
    let scale = (USUAL_LENGTH / dynamics.usual_force).min(MAX_LENGTH / largest);
    let forces = dynamics.forces.iter().map(move |&force| {
        let dashed = Stroke { dash: 6.0, ..Stroke::solid(force.colour.faded(0.75), 1.6) };
        let stroke = force.asked.map_or(Stroke::solid(force.colour, 2.4), |_| dashed);
        (force, drawn(&force) * scale, stroke)
    });
    let velocities = [
        ("velocity", TEXT.faded(0.8), Some(velocity)),
        ("desired velocity", GOLD, dynamics.desired),
    ];
    let velocities = velocities.into_iter().filter_map(|(name, colour, velocity)| {
        let arrow = velocity?.clamp_length_max(dynamics.top_speed)
            * (TOP_SPEED_LENGTH / dynamics.top_speed);
        Some((Force::new(name, colour, velocity?), arrow, Stroke::dashed(colour, 1.8)))
    });
    let all =
        velocities.chain([(net, net.value * scale, Stroke::solid(net.colour, 4.0))]).chain(forces);
    // Forces that are all next to nothing make the scale infinite.
    all.filter(|(_, arrow, _)| arrow.is_finite() && arrow.length() >= MIN_LENGTH)
}

/// A bar where the cap cut an arrow, and dashes for what it lost. Returns where those end.
fn cap(frame: &mut Frame, tip: Vec2, direction: Vec2, colour: Colour) -> Vec2 {
    let line = |from: Vec2, to: Vec2, stroke| Line { from: from.into(), to: to.into(), stroke };
    let (bar, end) = (tip + direction * 2.0, tip + direction * CAP_DASH_LENGTH);
    frame.top.lines.extend([
        line(
            bar - direction.perp() * 7.0,
            bar + direction.perp() * 7.0,
            Stroke::solid(colour, 2.4),
        ),
        line(bar, end, Stroke { dash: 6.0, ..Stroke::solid(colour.faded(0.7), 1.6) }),
    ]);
    end
}

/// In a column on each side of the arrows, so that no two overlap, with a line to each tip.
fn write(frame: &mut Frame, mut labels: Vec<Label>, agent: Vec2, room: Rect) {
    let widest = |labels: &mut dyn Iterator<Item = &Label>| {
        labels.map(|label| text_width(&label.text, SIZE, WEIGHT)).fold(0.0, f32::max)
    };
    labels.sort_by(|a, b| b.tip.y.total_cmp(&a.tip.y));
    // The sides are −1 and 1. Labels go on their arrow's, unless they would not fit there.
    let own_side = |label: &Label| (label.tip.x - agent.x).signum();
    let reach =
        |side: f32| labels.iter().map(|it| (it.tip.x - agent.x) * side).fold(12.0, f32::max) + 14.0;
    let space = |side: f32| if side < 0.0 { agent.x - room.min.x } else { room.max.x - agent.x };
    let spare = |side| {
        space(side) - reach(side) - widest(&mut labels.iter().filter(|it| own_side(it) == side))
    };
    let side_of = |label| match own_side(label) {
        side if spare(side) < -MAX_OVERLAP && space(-side) > space(side) => -side,
        side => side,
    };

    for (side, align) in [(-1.0, Align::Right), (1.0, Align::Left)] {
        let column = Vec::from_iter(labels.iter().filter(|label| side_of(label) == side));
        let edge =
            agent.x + side * reach(side).min(space(side) - widest(&mut column.iter().copied()));
        let mut highest = room.max.y - ROW * 0.5;
        for (index, label) in column.iter().enumerate() {
            let lowest = room.min.y + ROW * ((column.len() - index) as f32 - 0.5);
            let at = Vec2::new(edge, label.tip.y.max(lowest).min(highest));
            highest = at.y - ROW;
            let end = Anchor::from(at + Vec2::X * side * -4.0);
            let stroke = Stroke::solid(label.colour.faded(0.4), 1.0);
            frame.top.lines.push(Line { from: label.tip.into(), to: end, stroke });
            let text = Text::new(&label.text, at, SIZE, label.colour);
            frame.top.texts.push(Text {
                align,
                weight: WEIGHT,
                backing: BACKDROP.faded(0.85),
                ..text
            });
        }
    }
}
