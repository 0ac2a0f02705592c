//! A planner's tasks as an outline, with the running one lit, and why that was chosen.

use egui::{Color32, Frame, Label, Margin, RichText, Ui};

use super::style::{CORAL, GOLD, INSET, MUTED_TEXT, SKY, TEXT, from_right, muted, row_text};
use crate::model::frame::{PlanRow, TaskStatus};

const INDENT: f32 = 9.0;
const FAINT: Color32 = Color32::from_rgb(0x7c, 0x89, 0xa3);

pub fn show<'a>(ui: &mut Ui, rows: impl Iterator<Item = &'a PlanRow>, reason: &str) {
    let spacing = ui.spacing_mut();
    (spacing.item_spacing.y, spacing.interact_size.y) = (1.0, 0.0);
    rows.for_each(|task| row(ui, task));
    ui.separator();
    if !reason.is_empty() {
        ui.label(row_text(reason));
    }
}

fn row(ui: &mut Ui, PlanRow { depth, method, name, note, status }: &PlanRow) {
    let [method_ink, ink, note_ink] = match status {
        TaskStatus::UnderWay => [SKY, TEXT, MUTED_TEXT],
        TaskStatus::Running => [INSET; 3],
        TaskStatus::Rejected => [MUTED_TEXT, MUTED_TEXT, CORAL],
        TaskStatus::ToCome | TaskStatus::Untried => [FAINT; 3],
    };
    let fill = if *status == TaskStatus::Running { GOLD } else { Color32::TRANSPARENT };
    let cut = |ui: &mut Ui, text: RichText| ui.add(Label::new(text).truncate());
    Frame::new().fill(fill).corner_radius(5).inner_margin(Margin::symmetric(3, 2)).show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.add_space(INDENT * f32::from(*depth));
            if !method.is_empty() {
                cut(ui, row_text(&**method).color(method_ink));
            }
            cut(ui, row_text(name).color(ink));
            from_right(ui, |ui| cut(ui, muted(note).color(note_ink)));
        })
    });
}
