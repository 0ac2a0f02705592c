//! The list of a run's decisions, each of which can be clicked.

use egui::{Align, Color32, Label, ScrollArea, Sense, Ui};

use super::context::PanelContext;
use crate::app::ui::style::{self, GOLD, SKY, TEXT, chip, from_right, muted, row_text};
use crate::lab::sim::Command;
use crate::model::frame::palette::{CORAL, LILAC};
use crate::scenes::DecisionKind;
use crate::text::numbers::grouped;

pub fn colour(kind: DecisionKind) -> Color32 {
    match kind {
        DecisionKind::Choice => SKY,
        DecisionKind::Catch => style::colour(CORAL),
        DecisionKind::Change => style::colour(LILAC),
    }
}

/// `shown` is the tick of the decision that it last scrolled to.
pub fn show(ui: &mut Ui, shown: &mut Option<u64>, panel: &mut PanelContext) {
    let (lab, now) = (panel.lab, panel.view_state.report.status.tick);
    ui.horizontal(|ui| {
        ui.label(muted(format!("{} so far", grouped(lab.decisions.count as u64))));
        let pauses = from_right(ui, |ui| chip(ui, lab.pauses_on_decisions, "Pause on each"));
        if pauses.on_hover_text("I").clicked() {
            panel.command(Command::TogglePauseOnDecisions);
        }
    });
    let latest = lab.decisions.near.iter().map(|(tick, _)| *tick).rfind(|&tick| tick <= now);
    let has_moved = std::mem::replace(shown, latest) != latest;
    let scroll = ScrollArea::vertical().id_salt("decisions").auto_shrink(false).animated(false);
    scroll.min_scrolled_height(0.0).show(ui, |ui| {
        if lab.decisions.near.is_empty() {
            ui.label("None yet. K runs on to the first.");
        }
        let spacing = ui.spacing_mut();
        (spacing.item_spacing.y, spacing.interact_size.y) = (0.0, 0.0);
        for (tick, decision) in &lab.decisions.near {
            let is_latest = Some(*tick) == latest;
            let row = ui.vertical(|ui| {
                ui.set_width(ui.available_width());
                ui.horizontal(|ui| {
                    ui.label(row_text(grouped(*tick)).color(colour(decision.kind)));
                    let headline =
                        row_text(decision.headline()).color(if is_latest { GOLD } else { TEXT });
                    ui.add(Label::new(headline).truncate());
                });
                ui.label(muted(&decision.reason));
                ui.add_space(4.0);
            });
            let row = row
                .response
                .interact(Sense::click())
                .on_hover_cursor(egui::CursorIcon::PointingHand);
            if row.clicked() {
                panel.command(Command::GoTo(*tick));
            } else if is_latest && has_moved {
                row.scroll_to_me(Some(Align::Center));
            }
        }
    });
}
