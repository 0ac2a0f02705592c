//! A planner's outline: its tree, and the notes on it.

use glam::Vec2;

use super::column::{Column, WIDTH};
use crate::frame::palette::{BACKDROP, CORAL, EDGE, GOLD, MUTED_TEXT, SKY, TEXT};
use crate::frame::{Align, Line, PlanOutline, PlanRow, Shape, Stroke, TaskStatus, Text};
use crate::render::{size_to_fit, text_width};

const INDENT: f32 = 10.0;
/// The room for a method's name.
const METHOD_WIDTH: f32 = 23.0;

/// It takes the same room however many branches it has, so nothing below it ever moves.
pub fn tree(column: &mut Column, outline: &PlanOutline) {
    column.heading("Plan");
    let rows = [(); PlanOutline::MAX_ROWS].map(|()| column.next_row(column.style.row));
    debug_assert!(outline.tree.len() <= rows.len());
    for (index, (branch, &left)) in outline.tree.iter().zip(&rows).enumerate() {
        let start = left + Vec2::X * INDENT * f32::from(branch.depth);
        let parent = outline.tree[..index].iter().rposition(|above| above.depth < branch.depth);
        if let Some(parent) = parent {
            let top = rows[parent].y - column.style.row * 0.45;
            let corner = start - Vec2::X * INDENT * 0.72;
            let ends = [corner.with_y(top), start - Vec2::X * 3.5];
            let stroke = Stroke::solid(EDGE, 1.2);
            let elbow = ends.map(|end| Line { from: corner.into(), to: end.into(), stroke });
            column.hud.top.lines.extend(elbow);
        }
        draw_branch(column, branch, start, left.x + WIDTH);
    }
}

fn draw_branch(column: &mut Column, branch: &PlanRow, start: Vec2, right: f32) {
    let PlanRow { method, name, note, status, .. } = branch;
    let faint = MUTED_TEXT.faded(0.6);
    let (weight, [method_colour, name_colour, note_colour]) = match status {
        TaskStatus::UnderWay => (0.7, [SKY, TEXT, MUTED_TEXT]),
        TaskStatus::Running => (0.85, [BACKDROP; 3]),
        TaskStatus::ToCome => (Text::REGULAR, [MUTED_TEXT; 3]),
        TaskStatus::Rejected => (Text::REGULAR, [MUTED_TEXT, MUTED_TEXT, CORAL]),
        TaskStatus::Untried => (Text::REGULAR, [faint; 3]),
    };
    if *status == TaskStatus::Running {
        let size = Vec2::new(right - start.x + 8.0, column.style.row - 1.0);
        let bar = Shape::rectangle(start.with_x((start.x + right) * 0.5 + 1.0), size);
        column.hud.top.shapes.push(bar.rounded(5.0).filled(GOLD));
    }
    let (size, small) = (column.style.body, column.style.body - 2.0);
    let at = start + Vec2::X * if method.is_empty() { 0.0 } else { METHOD_WIDTH };
    let room = right - at.x - text_width(name, size, weight) - 6.0;
    let note = Text::new(note, at.with_x(right), size_to_fit(note, small, 0.5, room), note_colour);
    column.hud.top.texts.extend([
        Text { weight, ..Text::new(*method, start, small, method_colour) },
        Text { weight, ..Text::new(name, at, size, name_colour) },
        Text { align: Align::Right, weight: 0.5, ..note },
    ]);
}

pub fn notes(column: &mut Column, outline: &PlanOutline) {
    column.heading("Chosen by");
    column.paragraph(&outline.reason, 3);
    column.gap();
    column.heading_as_written(outline.state_name);
    outline.state.iter().for_each(|(name, value)| column.figure(name, value));
    column.gap();
    column.heading("Interruptions");
    outline.interruptions.iter().for_each(|(task, when)| column.figure(task, when));
    if outline.interruptions.is_empty() {
        column.paragraph("Nothing yet", 1);
    }
}
