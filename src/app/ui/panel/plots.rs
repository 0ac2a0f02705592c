//! The measures over the last while. Those that vary get a small plot, and the rest a row.

use egui::{Align2, FontId, Pos2, Rect, RichText, Sense, Stroke, Ui, pos2, remap, vec2};

use super::context::PanelContext;
use crate::app::ui::style::{GOLD, INSET, MUTED_TEXT, SKY, SMALL, from_right, muted, title};
use crate::lab::sim::Plot;
use crate::scenes::Measure;
use crate::text::numbers::{grouped, rounded};

const ACROSS: usize = 2;
/// The room for a measure's name, and for the space round it.
const CAPTION: f32 = 24.0;
/// Keeps the line clear of the words in the corner.
const HEADROOM: f32 = 13.0;

pub fn show(ui: &mut Ui, panel: &PanelContext) {
    let (varying, constant): (Vec<&Plot>, Vec<&Plot>) =
        panel.lab.plots.iter().partition(|it| it.varies());
    if panel.lab.plots.is_empty() {
        ui.label(muted(
            "There are none yet. A flock of over about 3,000,000 is too slow to measure.",
        ));
    }
    let rows = |plots: &[&Plot]| plots.len().div_ceil(ACROSS) as f32;
    let room = ui.available_height() - rows(&constant) * CAPTION;
    let height = (room / rows(&varying).max(1.0) - CAPTION - 4.0).clamp(36.0, 110.0);
    ui.spacing_mut().item_spacing.x = 14.0;
    for row in varying.chunks(ACROSS).chain(constant.chunks(ACROSS)) {
        ui.columns(ACROSS, |columns| {
            for (ui, plot) in columns.iter_mut().zip(row) {
                heading(ui, plot);
                if plot.varies() {
                    chart(ui, plot, panel.view_state.report.status.tick, height);
                }
            }
        });
    }
}

fn heading(ui: &mut Ui, plot: &Plot) {
    let spacing = ui.spacing_mut();
    (spacing.item_spacing, spacing.interact_size.y) = (vec2(2.0, 2.0), 18.0);
    ui.horizontal(|ui| {
        ui.label(muted(title(plot.name)));
        let latest = plot.latest.map_or("–".into(), |measure| match measure {
            Measure::Count(count) => grouped(count),
            Measure::Real(value) => rounded(value as f32),
        });
        from_right(ui, |ui| ui.label(RichText::new(latest).size(SMALL + 1.0)));
    });
}

fn chart(ui: &mut Ui, plot: &Plot, tick: u64, height: f32) {
    let (response, painter) =
        ui.allocate_painter(vec2(ui.available_width(), height), Sense::hover());
    painter.rect_filled(response.rect, 4.0, INSET);
    let top = plot.points.iter().map(|&[_, value]| value).fold(1.0, f64::max).ceil();
    let Rect { min, max } = response.rect.shrink(4.0);
    let place = |[tick, value]: [f64; 2]| -> Pos2 {
        let x = remap(tick, plot.ticks(), min.x.into()..=max.x.into());
        pos2(x as f32, remap(value, 0.0..=top, max.y.into()..=(min.y + HEADROOM).into()) as f32)
    };
    // Separate pieces, since a joined line has spikes at its sharp corners.
    for piece in plot.pieces() {
        painter.line_segment(piece.map(place), Stroke::new(1.6, SKY));
        painter.circle_filled(place(piece[0]), 0.9, SKY);
    }
    if plot.points.last().is_some_and(|&[last, _]| last > tick as f64) {
        painter.vline(place([tick as f64, 0.0]).x, min.y..=max.y, Stroke::new(1.5, GOLD));
    }
    // In place of an axis, for which there is no room.
    let range = format!("0 to {}", grouped(top as u64));
    painter.text(
        min - vec2(0.0, 3.0),
        Align2::LEFT_TOP,
        range,
        FontId::proportional(12.0),
        MUTED_TEXT,
    );
}
