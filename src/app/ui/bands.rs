//! What lies across the top of the stage: a lesson's words, how two runs differ, and the legend.

use egui::panel::TopBottomSide::Top;
use egui::{Color32, Context, Margin, RichText, Sense, vec2};

use super::style::{self, MUTED_TEXT, TEXT};
use crate::app::host::IS_PAGE;
use crate::model::frame::Frame;

const FILL: Color32 = Color32::from_rgb(0x16, 0x26, 0x3f);
/// A lesson's band has room for this many lines, so that the stage keeps still as its words change.
const NARRATION_LINES: f32 = 3.0;
const MAX_LEGEND: usize = 6;
/// From these words on, the last caption of a built-in lesson gives commands.
const FOR_A_TERMINAL: &str = "Get its file with";

pub fn show(context: &Context, Frame { caption, beside, .. }: &Frame) {
    let size = (context.available_rect().width() / 62.0).clamp(15.0, 20.0).round();
    for (id, text, size, lines) in [
        ("narration", &caption.narration, size, NARRATION_LINES),
        ("comparison", &caption.comparison, (size - 3.0).max(15.0), 1.0),
    ] {
        let Some(text) = text else { continue };
        let text = match text.split_once(FOR_A_TERMINAL).filter(|_| IS_PAGE) {
            Some((exercise, _)) => &format!("{exercise}Press Text to write it, and then Check."),
            None => text,
        };
        let band = style::band(Margin::symmetric(24, 8)).fill(FILL);
        style::across(context, Top, id, band, |ui| {
            ui.set_min_height(size * 1.15 * lines);
            ui.vertical_centered(|ui| ui.label(RichText::new(text).size(size).color(TEXT)));
        });
    }
    if caption.legend.is_empty() || beside.is_some() {
        return;
    }
    style::across(context, Top, "legend", style::band(Margin::symmetric(14, 2)), |ui| {
        ui.horizontal_wrapped(|ui| {
            for (text, colour) in caption.legend.iter().take(MAX_LEGEND) {
                let (dot, colour) = (
                    ui.allocate_response(vec2(12.0, 12.0), Sense::hover()).rect,
                    style::colour(*colour),
                );
                ui.painter().circle_filled(dot.center(), 5.5, colour);
                ui.colored_label(colour, text);
                ui.add_space(14.0);
            }
            if let more @ 1.. = caption.legend.len().saturating_sub(MAX_LEGEND) {
                ui.colored_label(MUTED_TEXT, format!("and {more} more"));
            }
        });
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lab::scenario::Scenario;

    #[test]
    fn a_page_can_find_the_commands_at_the_end_of_each_lesson() {
        for lesson in (0..).map_while(Scenario::lesson) {
            let last = lesson.presentation.caption_at(u64::MAX).unwrap();
            let (exercise, _) = last.split_once(FOR_A_TERMINAL).unwrap();
            assert!(exercise.contains("Exercise") && !exercise.contains("steerlab"), "{last}");
        }
    }
}
