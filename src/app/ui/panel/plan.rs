//! The main agent's state machine, or its whole plan, its state, and what has lately interrupted it.

use egui::Ui;
use egui::style::ScrollAnimation;

use super::context::PanelContext;
use super::inspector::row;
use crate::app::ui::style::{MUTED_TEXT, SKY, row_text};
use crate::app::ui::{diagram, plan};
use crate::model::frame::{Caption, OutlineOf};

/// What its tab is called, if there is anything to show.
pub fn name(caption: &Caption) -> Option<&'static str> {
    caption
        .outline
        .as_ref()
        .map(|it| if it.of == OutlineOf::Tree { "Tree" } else { "Plan" })
        .or(caption.machine.as_ref().map(|_| "States"))
}

pub fn show(ui: &mut Ui, panel: &PanelContext) {
    let Caption { outline, machine, .. } = &panel.view_state.report.frame.caption;
    machine.iter().for_each(|it| diagram::show(ui, it, usize::MAX));
    let Some(outline) = outline else { return };
    let running = plan::show(ui, outline.tree.iter(), &outline.reason);
    // A tree keeps its running node in view, unless the user may be scrolling it.
    if let Some(area) = running.filter(|it| !ui.clip_rect().contains(it.center()))
        && outline.of == OutlineOf::Tree
        && !ui.rect_contains_pointer(ui.clip_rect())
    {
        ui.scroll_to_rect_animation(area, None, ScrollAnimation::none());
    }
    if outline.state.is_empty() {
        return;
    }
    let state = outline.state.iter().map(|(name, value)| (*name, value));
    let interruptions = outline.interruptions.iter().map(|(task, when)| (&task[..], when));
    for (heading, rows) in [
        (outline.state_name, Vec::from_iter(state)),
        ("Interruptions", Vec::from_iter(interruptions)),
    ] {
        ui.separator();
        ui.label(row_text(heading).color(SKY));
        for (name, value) in rows {
            row(ui, row_text(name).color(MUTED_TEXT), |ui| _ = ui.label(row_text(value)));
        }
    }
}
