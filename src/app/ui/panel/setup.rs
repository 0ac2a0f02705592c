//! The top of the panel: the seed and the device.

use egui::Ui;

use super::context::PanelContext;
use crate::app::action::Action;
use crate::app::host::IS_PAGE;
use crate::app::ui::style::{chip, from_right, muted};
use crate::lab::sim::{Command, PanelKind};

pub fn show(ui: &mut Ui, panel: &mut PanelContext) {
    let lab = panel.lab;
    if lab.kind != PanelKind::Run {
        ui.label(match lab.kind {
            PanelKind::Comparison => {
                "Change one of our parameters, and see whether ours still matches."
            }
            PanelKind::Tracks { .. } => "Measures of the whole file",
            _ => "There is no recording to compare a change with.",
        });
        return;
    }
    ui.horizontal(|ui| {
        ui.label(muted("Seed"));
        from_right(ui, |ui| {
            for (text, command) in [("Restart", Command::Restart), ("New seed", Command::NewSeed)] {
                if ui.button(text).clicked() {
                    panel.command(command);
                }
            }
            let seed = panel.view_state.report.status.seed.unwrap_or(0).to_string();
            if let Some(typed) = panel.typing.field(ui, "seed", &seed, false) {
                match typed.trim().parse() {
                    Ok(seed) => panel.command(Command::Seed(seed)),
                    Err(_) => panel.warn("The seed must be a whole number, 0 or more"),
                }
            }
        });
    });
    if lab.scene.has_key(1) && !IS_PAGE {
        ui.horizontal(|ui| device(ui, panel));
    }
}

fn device(ui: &mut Ui, panel: &mut PanelContext) {
    ui.label(muted("Step on"));
    for (name, is_gpu) in [("CPU", false), ("GPU", true)] {
        let is_chosen = panel.lab.wants_gpu == is_gpu;
        let button = chip(ui, is_chosen, name).on_hover_text("U switches. The result is the same");
        if button.clicked() && !is_chosen && panel.view_state.is_up_to_date {
            panel.actions.push(Action::ToggleDevice);
        }
    }
}
