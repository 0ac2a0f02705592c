//! What the scene says about the selected agent.

use egui::{Align2, FontId, Label, Rect, RichText, Sense, Stroke, StrokeKind, Ui, vec2};

use super::context::PanelContext;
use super::style::{self, GOLD, chip, from_right, muted};
use crate::app::action::Action;
use crate::app::diagram::diagram;
use crate::lab::sim::Command;
use crate::model::frame::{Align, Anchor, Dynamics, Fact, Force, StateMachine};
use crate::text::numbers::rounded;

const ROW_TEXT: f32 = 14.5;

/// The inspector's buttons, laid out from the right.
pub fn buttons(ui: &mut Ui, panel: &mut PanelContext) {
    if panel.view_state.report.frame.inspection.is_none() {
        return;
    }
    if ui.button("×").on_hover_text("Select none").clicked() {
        panel.command(Command::Select(None));
    }
    if chip(ui, panel.view_state.is_following, "Follow")
        .on_hover_text("With the camera: F")
        .clicked()
    {
        panel.actions.push(Action::ToggleFollowing);
    }
}

pub fn show(ui: &mut Ui, panel: &mut PanelContext) {
    let Some(inspection) = &panel.view_state.report.frame.inspection else {
        ui.label("Click an agent to see why it acts as it does. Space stops it first.");
        if ui.button("Pick one for me").clicked() {
            panel.command(Command::Select(Some(0)));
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
        state_diagram(ui, machine);
    }
    if let Some(dynamics) = &inspection.dynamics {
        forces(ui, dynamics);
    }
    for Fact { name, value, colour } in &inspection.facts {
        row(ui, text(name).color(style::MUTED_TEXT), |ui| {
            ui.add(Label::new(text(value).color(style::colour(*colour))).truncate());
        });
    }
}

fn forces(ui: &mut Ui, dynamics: &Dynamics) {
    let force = |ui: &mut Ui, name: &str, force @ Force { colour, value, uncapped, .. }: Force| {
        let colour = style::colour(colour);
        row(ui, text(name).color(colour), |ui| {
            let size = ui.label(text(rounded(value.length())).color(colour));
            ui.add_space((48.0 - size.rect.width()).max(0.0));
            let capped = || uncapped.map(|it| format!("capped from {}", rounded(it)));
            if let Some(note) = force.shortfall().or_else(capped) {
                ui.label(muted(note));
            }
        });
    };
    dynamics.forces.iter().for_each(|&one| force(ui, one.name, one));
    force(ui, "change in this tick, in units/s²", dynamics.net_force());
    ui.add(egui::Separator::default().spacing(4.0));
}

pub fn row(ui: &mut Ui, name: RichText, value: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        ui.label(name);
        from_right(ui, value);
    });
}

pub fn text(text: impl Into<String>) -> RichText {
    RichText::new(text).size(ROW_TEXT)
}

fn state_diagram(ui: &mut Ui, machine: &StateMachine) {
    let (layer, height) = diagram(machine, ui.available_width());
    let (area, painter) = ui.allocate_painter(vec2(ui.available_width(), height), Sense::hover());
    let place = |at: Anchor| area.rect.min + vec2(at.position.x, -at.position.y);
    let stroke = |it: crate::model::frame::Stroke| Stroke::new(it.width, style::colour(it.colour));
    for shape in &layer.shapes {
        let area = Rect::from_center_size(place(shape.centre), vec2(shape.size.x, shape.size.y));
        painter.rect(
            area,
            shape.corner,
            style::colour(shape.fill),
            stroke(shape.outline),
            StrokeKind::Middle,
        );
    }
    for line in &layer.lines {
        painter.line_segment([place(line.from), place(line.to)], stroke(line.stroke));
    }
    for text in &layer.texts {
        let align = if matches!(text.align, Align::Centre) {
            Align2::CENTER_CENTER
        } else {
            Align2::LEFT_CENTER
        };
        // Each new size makes egui draw the letters afresh.
        let font = FontId::proportional(text.size.round().max(1.0));
        painter.text(place(text.at), align, &text.text, font, style::colour(text.colour));
    }
}
