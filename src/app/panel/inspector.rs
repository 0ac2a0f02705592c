//! What the scene says about the selected agent.

use egui::{Align2, Color32, FontId, Label, Rect, RichText, Sense, Stroke, StrokeKind, Ui, vec2};

use super::context::PanelContext;
use super::style::{self, BODY, GOLD, MUTED_TEXT, SMALL, TEXT, chip, from_right, muted};
use crate::app::action::Action;
use crate::frame::{Dynamics, Fact, Force, StateMachine};
use crate::numbers::rounded;
use crate::sim::Command;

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

const HEIGHT: f32 = 78.0;
const STATE: egui::Vec2 = vec2(72.0, 44.0);

/// A machine of two states, with the current one filled and the last transition lit.
fn state_diagram(ui: &mut Ui, machine: &StateMachine) {
    let (area, painter) = ui.allocate_painter(vec2(ui.available_width(), HEIGHT), Sense::hover());
    let reach = (area.rect.width() - STATE.x) * 0.5 - 2.0;
    for (index, way) in [(0, 1.0), (1, -1.0)] {
        let (name, colour) = machine.states[index];
        let (colour, is_live) = (style::colour(colour), machine.live == index);
        let state = Rect::from_center_size(area.rect.center() - vec2(reach * way, 0.0), STATE);
        let (fill, ink) = if is_live { (colour, Color32::BLACK) } else { (style::INSET, TEXT) };
        painter.rect(state, 12.0, fill, Stroke::new(2.0, colour), StrokeKind::Inside);
        painter.text(
            state.center(),
            Align2::CENTER_CENTER,
            name,
            FontId::proportional(BODY + 1.5),
            ink,
        );

        let Some(cause) = machine.exits[index] else { continue };
        let was_last = machine.has_switched && !is_live;
        let stroke = if was_last { Stroke::new(2.5, GOLD) } else { Stroke::new(1.5, MUTED_TEXT) };
        let middle = area.rect.center() - vec2(0.0, 9.0 * way);
        let half = vec2((reach - STATE.x * 0.5 - 4.0) * way, 0.0);
        let tip = middle + half;
        for from in [middle - half, tip - vec2(9.0 * way, 5.0), tip - vec2(9.0 * way, -5.0)] {
            painter.line_segment([from, tip], stroke);
        }
        let at = middle - vec2(0.0, 15.0 * way);
        painter.text(
            at,
            Align2::CENTER_CENTER,
            cause,
            FontId::proportional(SMALL + 0.5),
            stroke.color,
        );
    }
}
