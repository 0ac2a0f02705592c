//! A planner's whole outline, its state, and what has lately interrupted it.

use egui::{Color32, Ui};

use super::context::PanelContext;
use super::inspector::{row, text};
use super::style::{self, GOLD, MUTED_TEXT, SKY, TEXT, from_right, muted};
use crate::model::frame::{PlanRow, TaskStatus, palette};

const INDENT: f32 = 11.0;

pub fn show(ui: &mut Ui, panel: &PanelContext) {
    let Some(outline) = &panel.view_state.report.frame.caption.outline else { return };
    let spacing = ui.spacing_mut();
    (spacing.item_spacing.y, spacing.interact_size.y) = (1.5, 0.0);
    outline.tree.iter().for_each(|task| branch(ui, task));
    ui.separator();
    ui.label(text(&outline.reason));
    let state = outline.state.iter().map(|(name, value)| (*name, value));
    let interruptions = outline.interruptions.iter().map(|(task, when)| (&task[..], when));
    for (heading, rows) in [
        (outline.state_name, Vec::from_iter(state)),
        ("Interruptions", Vec::from_iter(interruptions)),
    ] {
        ui.separator();
        ui.label(text(heading).color(SKY));
        for (name, value) in rows {
            row(ui, text(name).color(MUTED_TEXT), |ui| _ = ui.label(text(value)));
        }
    }
}

fn branch(ui: &mut Ui, PlanRow { depth, method, name, note, status }: &PlanRow) {
    let [ink, note_ink] = match status {
        TaskStatus::UnderWay => [TEXT, MUTED_TEXT],
        TaskStatus::Running => [GOLD; 2],
        TaskStatus::Rejected => [MUTED_TEXT, style::colour(palette::CORAL)],
        TaskStatus::ToCome | TaskStatus::Untried => [Color32::from_rgb(0x7c, 0x89, 0xa3); 2],
    };
    ui.horizontal(|ui| {
        ui.add_space(INDENT * f32::from(*depth));
        ui.label(text(format!("{method} {name}").trim_start()).color(ink));
        from_right(ui, |ui| ui.label(muted(note).color(note_ink)));
    });
}
