//! The top of the panel: the scene, its preset and seed, and the behaviours that are on.

use egui::Ui;

use super::context::PanelContext;
use super::parameter;
use super::style::{chip, from_right, muted, title};
use crate::params::Allowed;
use crate::scenes::SCENES;
use crate::sim::Command;

pub fn show(ui: &mut Ui, panel: &mut PanelContext) {
    let lab = panel.lab;
    ui.horizontal_wrapped(|ui| {
        for &scene in SCENES {
            if chip(ui, scene.name == lab.scene.name, &title(scene.name)).clicked() {
                panel.command(Command::Scene(scene));
            }
        }
    });
    ui.horizontal_wrapped(|ui| {
        ui.label(muted("Preset"));
        for (index, preset) in lab.scene.presets.iter().enumerate() {
            let button = chip(ui, preset.name == lab.preset.name, preset.name);
            if button.on_hover_text("Start afresh, with all of its parameters").clicked() {
                panel.command(Command::Preset(index));
            }
        }
    });
    ui.horizontal(|ui| {
        ui.label(muted("Seed"));
        from_right(ui, |ui| {
            for (text, command) in [("Restart", Command::Restart), ("New seed", Command::NewSeed)] {
                if ui.button(text).clicked() {
                    panel.command(command);
                }
            }
            let seed = panel.view_state.report.status.seed.to_string();
            if let Some(typed) = panel.typing.field(ui, "seed", &seed, false) {
                match typed.trim().parse() {
                    Ok(seed) => panel.command(Command::Seed(seed)),
                    Err(_) => panel.warn("The seed must be a whole number, 0 or more"),
                }
            }
        });
    });
    for declaration in lab.params.declarations() {
        if let Allowed::SomeOf { words, .. } = declaration.allowed {
            parameter::mix(ui, declaration, words, panel);
        }
    }
}
