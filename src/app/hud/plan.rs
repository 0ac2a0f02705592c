//! A planner's outline: the tasks under way, and the methods of the innermost.

use glam::Vec2;

use crate::gl::render::{size_to_fit, text_width, wrap};
use crate::model::frame::palette::{BACKDROP, CORAL, EDGE, GOLD, MUTED_TEXT, SKY, TEXT};
use crate::model::frame::{
    Align, Layer, Line, PlanOutline, PlanRow, Shape, Stroke, TaskStatus, Text,
};

const WIDTH: f32 = 212.0;
const SIZE: f32 = 14.0;
const ROW: f32 = 18.5;
const REASON_ROWS: usize = 2;
const INDENT: f32 = 10.0;
/// The least and the most room for a method's name.
const METHOD_WIDTHS: [f32; 2] = [23.0, 70.0];

/// Returns it with its size. Its top left corner is at the origin.
pub fn outline(outline: &PlanOutline) -> (Layer, Vec2) {
    // The tasks to come would cover more of the stage.
    let rows = Vec::from_iter(outline.tree.iter().take_while(|it| it.status != TaskStatus::ToCome));
    let widest =
        rows.iter().map(|it| text_width(&it.method, SIZE - 2.0, 0.85) + 3.0).fold(0.0, f32::max);
    let method_width = widest.clamp(METHOD_WIDTHS[0], METHOD_WIDTHS[1]);
    let deepest = rows.iter().map(|it| it.depth.max(3) - 3).max().unwrap_or(0);
    let width = WIDTH + method_width - METHOD_WIDTHS[0] + INDENT * f32::from(deepest);
    let (mut hud, row) = (Layer::default(), |index: f32| Vec2::NEG_Y * ROW * (index + 0.5));

    for (index, branch) in rows.iter().enumerate() {
        let start = row(index as f32) + Vec2::X * INDENT * f32::from(branch.depth);
        if let Some(parent) = rows[..index].iter().rposition(|above| above.depth < branch.depth) {
            let corner = start - Vec2::X * INDENT * 0.72;
            let ends = [corner.with_y(row(parent as f32 + 0.45).y), start - Vec2::X * 3.5];
            let stroke = Stroke::solid(EDGE, 1.2);
            hud.lines.extend(ends.map(|end| Line { from: corner.into(), to: end.into(), stroke }));
        }
        draw_branch(&mut hud, branch, start, method_width, width);
    }
    let mut lines = wrap(&outline.reason, SIZE - 1.0, 0.45, width).into_iter();
    let lines = [lines.next().unwrap_or_default(), Vec::from_iter(lines).join(" ")];
    for (line, index) in lines.into_iter().zip(rows.len()..) {
        let size = size_to_fit(&line, SIZE - 1.0, 0.45, width);
        hud.texts
            .push(Text { weight: 0.45, ..Text::new(line, row(index as f32 + 0.3), size, TEXT) });
    }
    (hud, Vec2::new(width, ROW * (rows.len() + REASON_ROWS) as f32 + 4.0))
}

fn draw_branch(hud: &mut Layer, branch: &PlanRow, start: Vec2, method_width: f32, right: f32) {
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
        let size = Vec2::new(right - start.x + 8.0, ROW - 1.0);
        let bar = Shape::rectangle(start.with_x((start.x + right) * 0.5 + 1.0), size);
        hud.shapes.push(bar.rounded(5.0).filled(GOLD));
    }
    let at = start + Vec2::X * if method.is_empty() { 0.0 } else { method_width };
    let (size, small) = (size_to_fit(name, SIZE, weight, (right - at.x) * 0.62), SIZE - 2.0);
    let method_size = size_to_fit(method, small, weight, method_width - 2.0);
    let room = right - at.x - text_width(name, size, weight) - 6.0;
    let note = Text::new(note, at.with_x(right), size_to_fit(note, small, 0.5, room), note_colour);
    hud.texts.extend([
        Text { weight, ..Text::new(&**method, start, method_size, method_colour) },
        Text { weight, ..Text::new(name, at, size, name_colour) },
        Text { align: Align::Right, weight: 0.5, ..note },
    ]);
}
