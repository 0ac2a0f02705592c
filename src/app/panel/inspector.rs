//! What the scene says about the selected agent.

use egui::{Label, RichText, Ui};

use super::desk::Desk;
use super::diagram;
use super::style::{self, GOLD, chip, from_right, quiet};
use crate::app::action::Action;
use crate::frame::{Dynamics, Fact, Force};
use crate::numbers::rounded;
use crate::sim::Command;

const ROW_TEXT: f32 = 14.5;

/// From the right.
pub fn buttons(ui: &mut Ui, desk: &mut Desk) {
    if desk.situation.report.frame.inspection.is_none() {
        return;
    }
    if ui.button("×").on_hover_text("Select nobody").clicked() {
        desk.command(Command::Select(None));
    }
    if chip(ui, desk.situation.is_following, "Follow").on_hover_text("With the camera: F").clicked()
    {
        desk.actions.push(Action::ToggleFollowing);
    }
}

pub fn show(ui: &mut Ui, desk: &mut Desk) {
    let Some(inspection) = &desk.situation.report.frame.inspection else {
        ui.label("Click an agent to see why it acts as it does. Space stops it first.");
        if ui.button("Pick one for me").clicked() {
            desk.command(Command::Select(Some(0)));
        }
        return;
    };
    let spacing = ui.spacing_mut();
    (spacing.item_spacing.y, spacing.interact_size.y) = (1.5, 0.0);
    ui.horizontal_wrapped(|ui| {
        ui.colored_label(GOLD, format!("{}:", inspection.name));
        ui.label(&inspection.summary);
    });
    ui.add_space(3.0);
    if let Some(machine) = &inspection.machine {
        diagram::show(ui, machine);
    }
    if let Some(dynamics) = &inspection.dynamics {
        forces(ui, dynamics);
    }
    for Fact { name, value, colour } in &inspection.facts {
        row(ui, text(name).color(style::QUIET_INK), |ui| {
            ui.add(Label::new(text(value).color(style::colour(*colour))).truncate());
        });
    }
}

fn forces(ui: &mut Ui, dynamics: &Dynamics) {
    let force = |ui: &mut Ui, name: &str, Force { colour, value, uncapped, .. }: Force| {
        let colour = style::colour(colour);
        row(ui, text(name).color(colour), |ui| {
            let size = ui.label(text(rounded(value.length())).color(colour));
            ui.add_space((48.0 - size.rect.width()).max(0.0));
            if let Some(uncapped) = uncapped {
                ui.label(quiet(format!("capped from {}", rounded(uncapped))));
            }
        });
    };
    dynamics.forces.iter().for_each(|&one| force(ui, one.name, one));
    force(ui, "change in this tick, in units/s²", dynamics.net_force());
    ui.add(egui::Separator::default().spacing(4.0));
}

fn row(ui: &mut Ui, name: RichText, value: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        ui.label(name);
        from_right(ui, value);
    });
}

fn text(text: impl Into<String>) -> RichText {
    RichText::new(text).size(ROW_TEXT)
}
