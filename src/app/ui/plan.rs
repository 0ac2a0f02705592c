//! A planner's tasks as an outline, with the running one lit, and why that was chosen.

use egui::text::LayoutJob;
use egui::{Align, Color32, FontSelection, Frame, Label, Layout, Margin, Rect, Ui};

use super::style::{CORAL, GOLD, INSET, MUTED_TEXT, SKY, TEXT, muted, row_text};
use crate::model::frame::{OutlineOf, PlanOutline, PlanRow, TaskStatus};

/// A longer tree is folded.
const MAX_NODES: usize = 10;
const INDENT: f32 = 9.0;
/// A note takes no more of a row than this.
const NOTE_SHARE: f32 = 0.7;
const FAINT: Color32 = Color32::from_rgb(0x7c, 0x89, 0xa3);

/// Its rows, but of a long tree only the children of what is running.
pub fn folded(outline: &PlanOutline) -> impl Iterator<Item = &PlanRow> {
    let (is_long, mut open) =
        (outline.of == OutlineOf::Tree && outline.tree.len() > MAX_NODES, u8::MAX);
    outline.tree.iter().filter(move |it| {
        let is_shown = it.depth <= open;
        if is_shown {
            open = it.depth + u8::from(!is_long || it.status != TaskStatus::Untried);
        }
        is_shown
    })
}

/// Returns the area of the last row that is running.
pub fn show<'a>(
    ui: &mut Ui,
    rows: impl Iterator<Item = &'a PlanRow>,
    reason: &str,
) -> Option<Rect> {
    let spacing = ui.spacing_mut();
    (spacing.item_spacing.y, spacing.interact_size.y) = (1.0, 0.0);
    let mut running = None;
    for task in rows {
        let area = row(ui, task);
        if task.status == TaskStatus::Running {
            running = Some(area);
        }
    }
    ui.separator();
    if !reason.is_empty() {
        ui.label(row_text(reason));
    }
    running
}

fn row(ui: &mut Ui, PlanRow { depth, method, name, note, status }: &PlanRow) -> Rect {
    let [method_ink, ink, note_ink] = match status {
        TaskStatus::UnderWay => [SKY, TEXT, MUTED_TEXT],
        TaskStatus::Running => [INSET; 3],
        TaskStatus::Rejected => [MUTED_TEXT, MUTED_TEXT, CORAL],
        TaskStatus::ToCome | TaskStatus::Untried => [FAINT; 3],
    };
    let fill = if *status == TaskStatus::Running { GOLD } else { Color32::TRANSPARENT };
    let mut words = LayoutJob::default();
    let parts = [(&**method, method_ink), (name, ink)].into_iter().filter(|it| !it.0.is_empty());
    for (text, ink) in parts {
        let gap = if words.is_empty() { "" } else { "  " };
        row_text(format!("{gap}{text}")).color(ink).append_to(
            &mut words,
            ui.style(),
            FontSelection::Default,
            Align::Center,
        );
    }
    Frame::new()
        .fill(fill)
        .corner_radius(5)
        .inner_margin(Margin::symmetric(3, 2))
        .show(ui, |ui| {
            ui.horizontal_top(|ui| {
                ui.add_space(INDENT * f32::from(*depth));
                // The note first, since the rest can wrap.
                ui.with_layout(Layout::right_to_left(Align::TOP), |ui| {
                    if !note.is_empty() {
                        ui.scope(|ui| {
                            ui.set_max_width(ui.available_width() * NOTE_SHARE);
                            ui.add(Label::new(muted(note).color(note_ink)).truncate());
                        });
                    }
                    ui.with_layout(Layout::top_down(Align::LEFT), |ui| {
                        ui.add(Label::new(words).wrap())
                    });
                });
            })
        })
        .response
        .rect
}
