//! A planner's outline, on a card at the top left. An open panel has the whole of it instead.

use glam::Vec2;

use super::game::card;
use super::layout::Layout;
use crate::frame::palette::{BACKDROP, CORAL, EDGE, GOLD, MUTED_TEXT, SKY, TEXT};
use crate::frame::{
    Align, Layer, Line, PlanOutline, PlanRow, Rect, Shape, Stroke, TaskStatus, Text,
};
use crate::render::{size_to_fit, text_width, wrap};

const WIDTH: f32 = 212.0;
const PADDING: f32 = 10.0;
const SIZE: f32 = 14.0;
const ROW: f32 = 18.5;
/// The tasks under way and the methods of the innermost. Those to come would cover more of the stage.
const TREE_ROWS: usize = 8;
const REASON_ROWS: usize = 2;
const INDENT: f32 = 10.0;
/// The room for a method's name.
const METHOD_WIDTH: f32 = 23.0;

pub fn draw(hud: &mut Layer, layout: &Layout, outline: &PlanOutline) {
    let top_left = Vec2::new(8.0 + PADDING, layout.viewport.max.y - 8.0 - PADDING);
    let row = |index: f32| top_left - Vec2::Y * ROW * (index + 0.5);
    let size = Vec2::new(WIDTH, ROW * (TREE_ROWS + REASON_ROWS) as f32 + 4.0);
    hud.shapes
        .push(card(Rect::around(top_left + size * Vec2::new(0.5, -0.5), size).grown(PADDING)));

    for (index, branch) in outline.tree.iter().take(TREE_ROWS).enumerate() {
        let start = row(index as f32) + Vec2::X * INDENT * f32::from(branch.depth);
        let parent = outline.tree[..index].iter().rposition(|above| above.depth < branch.depth);
        if let Some(parent) = parent {
            let corner = start - Vec2::X * INDENT * 0.72;
            let ends = [corner.with_y(row(parent as f32 + 0.45).y), start - Vec2::X * 3.5];
            let stroke = Stroke::solid(EDGE, 1.2);
            hud.lines.extend(ends.map(|end| Line { from: corner.into(), to: end.into(), stroke }));
        }
        draw_branch(hud, branch, start, top_left.x + WIDTH);
    }
    let mut lines = wrap(&outline.reason, SIZE - 1.0, 0.45, WIDTH).into_iter();
    let lines = [lines.next().unwrap_or_default(), Vec::from_iter(lines).join(" ")];
    for (line, index) in lines.into_iter().zip(TREE_ROWS..) {
        let size = size_to_fit(&line, SIZE - 1.0, 0.45, WIDTH);
        hud.texts
            .push(Text { weight: 0.45, ..Text::new(line, row(index as f32 + 0.3), size, TEXT) });
    }
}

fn draw_branch(hud: &mut Layer, branch: &PlanRow, start: Vec2, right: f32) {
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
    let (size, small) = (SIZE, SIZE - 2.0);
    let at = start + Vec2::X * if method.is_empty() { 0.0 } else { METHOD_WIDTH };
    let room = right - at.x - text_width(name, size, weight) - 6.0;
    let note = Text::new(note, at.with_x(right), size_to_fit(note, small, 0.5, room), note_colour);
    hud.texts.extend([
        Text { weight, ..Text::new(*method, start, small, method_colour) },
        Text { weight, ..Text::new(name, at, size, name_colour) },
        Text { align: Align::Right, weight: 0.5, ..note },
    ]);
}
