//! What the scene says about the selected agent.

use egui::{Label, RichText, Slider, Ui};

use super::context::PanelContext;
use crate::app::action::Action;
use crate::app::ui::style::{self, GOLD, chip, from_right, muted, row_text};
use crate::app::ui::{diagram, plan};
use crate::lab::sim::{Command, SearchMove};
use crate::model::frame::{Caption, Dynamics, Fact, Force, SearchProgress};
use crate::text::numbers::rounded;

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
    let Caption { machine, outline, .. } = &panel.view_state.report.frame.caption;
    if inspection.is_main {
        machine.iter().for_each(|it| diagram::show(ui, it, usize::MAX));
        // A planner that has a state of its own gives its methods as facts.
        for outline in outline.iter().filter(|it| it.state.is_empty()) {
            ui.scope(|ui| plan::show(ui, plan::folded(outline), ""));
        }
    }
    if let Some(progress) = inspection.search {
        search(ui, progress, panel);
    }
    if let Some(dynamics) = &inspection.dynamics {
        forces(ui, dynamics);
    }
    for Fact { name, value, colour } in &inspection.facts {
        row(ui, row_text(name).color(style::MUTED_TEXT), |ui| {
            ui.add(Label::new(row_text(value).color(style::colour(*colour))).truncate());
        });
    }
}

fn search(ui: &mut Ui, progress: SearchProgress, panel: &mut PanelContext) {
    let mut chosen = None;
    row(ui, row_text("Its route’s search").color(style::MUTED_TEXT), |ui| {
        if ui.small_button("Next").on_hover_text("Q").clicked() {
            chosen = Some(SearchMove::By(1));
        }
        if let SearchProgress::Shown { mut done, total } = progress {
            ui.spacing_mut().slider_width = ui.available_width() - 8.0;
            let slider = ui.add(Slider::new(&mut done, 0..=total).show_value(false));
            chosen = chosen.or(slider.changed().then_some(SearchMove::To(done)));
        }
    });
    chosen.into_iter().for_each(|it| panel.command(Command::StepSearch(it)));
}

fn forces(ui: &mut Ui, dynamics: &Dynamics) {
    let force = |ui: &mut Ui, name: &str, force @ Force { colour, value, uncapped, .. }: Force| {
        let colour = style::colour(colour);
        row(ui, row_text(name).color(colour), |ui| {
            let size = ui.label(row_text(rounded(value.length())).color(colour));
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
