//! The top of the panel: the scene, its preset and seed, and the behaviours that are on.

use egui::Ui;

use super::desk::Desk;
use super::parameter;
use super::style::{chip, from_right, quiet, title};
use crate::params::Allowed;
use crate::scenes::SCENES;
use crate::sim::Command;

pub fn show(ui: &mut Ui, desk: &mut Desk) {
    let lab = desk.lab;
    ui.horizontal_wrapped(|ui| {
        for &scene in SCENES {
            if chip(ui, scene.name == lab.scene.name, &title(scene.name)).clicked() {
                desk.command(Command::Scene(scene));
            }
        }
    });
    ui.horizontal_wrapped(|ui| {
        ui.label(quiet("Preset"));
        for (index, preset) in lab.scene.presets.iter().enumerate() {
            let button = chip(ui, preset.name == lab.preset.name, preset.name);
            if button.on_hover_text("Start afresh, with all of its parameters").clicked() {
                desk.command(Command::Preset(index));
            }
        }
    });
    ui.horizontal(|ui| {
        ui.label(quiet("Seed"));
        from_right(ui, |ui| {
            for (text, command) in [("Restart", Command::Restart), ("New seed", Command::NewSeed)] {
                if ui.button(text).clicked() {
                    desk.command(command);
                }
            }
            let seed = desk.situation.report.status.seed.to_string();
            if let Some(typed) = desk.typing.field(ui, "seed", &seed, false) {
                match typed.trim().parse() {
                    Ok(seed) => desk.command(Command::Seed(seed)),
                    Err(_) => desk.warn("The seed must be a whole number, 0 or more"),
                }
            }
        });
    });
    for declaration in lab.params.declarations() {
        if let Allowed::SomeOf { words, .. } = declaration.allowed {
            parameter::mix(ui, declaration, words, desk);
        }
    }
}
