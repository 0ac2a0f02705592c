//! The measures, each as a small plot over the last while.

use egui::{Align2, FontId, RichText, Ui};
use egui_plot::{Line, VLine};

use super::context::PanelContext;
use super::style::{GOLD, MUTED_TEXT, SKY, SMALL, from_right, muted, title};
use crate::numbers::{grouped, rounded};
use crate::scenes::Measure;
use crate::sim::Plot;

const ACROSS: usize = 2;
/// The room for a plot's name, and for the space round it.
const CAPTION: f32 = 28.0;
/// Keeps the line clear of the words in the corner.
const HEADROOM: f64 = 1.3;

pub fn show(ui: &mut Ui, panel: &PanelContext) {
    let plots = &panel.lab.plots;
    let rows = plots.len().div_ceil(ACROSS).max(1);
    let height = (ui.available_height() / rows as f32 - CAPTION).max(24.0);
    ui.spacing_mut().item_spacing.x = 14.0;
    for row in plots.chunks(ACROSS) {
        ui.columns(ACROSS, |columns| {
            for (ui, plot) in columns.iter_mut().zip(row) {
                one(ui, plot, panel.view_state.report.status.tick, height);
            }
        });
    }
}

fn one(ui: &mut Ui, plot: &Plot, tick: u64, height: f32) {
    let spacing = ui.spacing_mut();
    (spacing.item_spacing, spacing.interact_size.y) = (egui::vec2(2.0, 2.0), 18.0);
    ui.horizontal(|ui| {
        ui.label(muted(title(plot.name)));
        let latest = plot.latest.map_or("–".into(), |measure| match measure {
            Measure::Count(count) => grouped(count),
            Measure::Real(value) => rounded(value as f32),
        });
        from_right(ui, |ui| ui.label(RichText::new(latest).size(SMALL + 1.0)));
    });
    let top = plot.points.iter().map(|&[_, value]| value).fold(1.0, f64::max).ceil();
    let chart = egui_plot::Plot::new(plot.name).height(height).min_size(egui::Vec2::ZERO);
    let chart = chart.show_axes(false).show_grid(false).include_y(0.0).include_y(top * HEADROOM);
    let chart =
        chart.allow_zoom(false).allow_drag(false).allow_scroll(false).allow_boxed_zoom(false);
    let drawn = chart.set_margin_fraction(egui::vec2(0.02, 0.05)).show(ui, |chart| {
        chart.line(Line::new("", plot.points.clone()).color(SKY).width(2.0));
        // Marks the current tick, if there are later samples.
        if plot.points.last().is_some_and(|&[last, _]| last > tick as f64) {
            chart.vline(VLine::new("", tick as f64).color(GOLD).width(1.5));
        }
    });
    // In place of an axis, for which there is no room. Every plot starts from 0.
    let (corner, font) =
        (drawn.response.rect.left_top() + egui::vec2(4.0, 1.0), FontId::proportional(12.0));
    ui.painter().text(
        corner,
        Align2::LEFT_TOP,
        format!("0 to {}", grouped(top as u64)),
        font,
        MUTED_TEXT,
    );
}
