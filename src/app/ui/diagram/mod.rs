//! A state machine as boxes and arrows.
//!
//! The states stand in two columns. Each arrow has a number, and a list under them says what each
//! number is, so that no label can cover another however many there are.

mod layout;

use egui::{
    Align2, Color32, FontId, Label, Painter, Pos2, Rect, Sense, Shape, Stroke, StrokeKind, Ui, vec2,
};
use glam::Vec2;

use layout::{BADGE, Layout, ROW, STATE, is_simple};

use super::style::{self, GOLD, INSET, MUTED_TEXT, SMALL, TEXT, muted};
use crate::model::frame::{StateMachine, Transition};

/// If it has more transitions than `most`, only those that are being tried are listed.
pub fn show(
    ui: &mut Ui,
    machine @ StateMachine { states, transitions, live }: &StateMachine,
    most: usize,
) {
    let width = ui.available_width();
    let layout = Layout::new(machine, width);
    let (area, painter) = (ui.allocate_space(vec2(width, layout.height)).1, &ui.painter().clone());
    let place = |at: Vec2| area.min + vec2(at.x, -at.y);
    let arrows = || transitions.iter().zip(&layout.arrows);
    for (transition, it) in arrows() {
        it.ends
            .iter()
            .for_each(|&[tail, tip]| arrow(painter, [tail, it.middle, tip].map(place), transition));
    }
    for (number, (transition, arrow)) in (1..).zip(arrows()) {
        if is_simple(machine) {
            let level = layout.states[0].y;
            words(
                painter,
                transition,
                place(arrow.middle.with_y(level)),
                arrow.middle.y >= level,
                width,
            );
        } else {
            badge(painter, number, place(arrow.middle), colour(transition));
            if transitions.len() <= most || transition.is_tried {
                list_row(ui, number, transition);
            }
        }
    }
    for (index, ((name, colour), &at)) in states.iter().zip(&layout.states).enumerate() {
        let (colour, area) =
            (style::colour(*colour), Rect::from_center_size(place(at), vec2(STATE.x, STATE.y)));
        let (fill, ink) = if index == *live { (colour, Color32::BLACK) } else { (INSET, TEXT) };
        painter.rect(area, 10.0, fill, Stroke::new(2.0, colour), StrokeKind::Inside);
        let size = if name.len() > 8 { 12.5 } else { 16.0 };
        style::paint_line(
            painter,
            name,
            (area.center(), Align2::CENTER_CENTER),
            (size, STATE.x - 6.0),
            ink,
        );
    }
}

/// Its name and then its conditions, above or below the two states that `middle` is between.
fn words(painter: &Painter, transition: &Transition, middle: Pos2, is_above: bool, width: f32) {
    let (ink, lines) = (colour(transition), if transition.when.is_empty() { 1.0 } else { 2.0 });
    let top =
        middle + vec2(0.0, if is_above { STATE.y * -0.5 - ROW * lines } else { STATE.y * 0.5 });
    style::paint_line(painter, &transition.name, (top, Align2::CENTER_TOP), (15.0, width), ink);
    let under = (top + vec2(0.0, ROW), Align2::CENTER_TOP);
    style::paint_line(painter, &transition.when, under, (SMALL, width), ink.gamma_multiply(0.7));
}

fn list_row(
    ui: &mut Ui,
    number: u32,
    transition @ Transition { name, when, is_on, .. }: &Transition,
) {
    let (ink, off) = (colour(transition), if *is_on { "" } else { " (off)" });
    ui.horizontal_top(|ui| {
        let area = ui.allocate_response(egui::Vec2::splat(2.0 * BADGE), Sense::hover()).rect;
        badge(ui.painter(), number, area.center(), ink);
        ui.add(Label::new(muted(format!("{name}{off}: {when}")).color(ink)).wrap());
    });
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
