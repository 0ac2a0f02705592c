//! The foot of the panel: the slider through the run, and the buttons that move along it.

use egui::{Button, Slider, Ui, vec2};

use super::desk::Desk;
use super::style::{from_right, quiet};
use crate::app::action::Action;
use crate::numbers::grouped;
use crate::sim::{Command, Pace, Travel};

pub fn show(ui: &mut Ui, desk: &mut Desk) {
    let (status, end) = (desk.situation.report.status, desk.lab.end);
    let mut tick = desk.lab.journey.map_or(status.tick, |(goal, _)| goal);
    ui.horizontal(|ui| {
        ui.label(format!("Tick {}", grouped(tick)));
        let seconds = |tick: u64| clock(tick as f64 * status.tick_seconds);
        from_right(ui, |ui| ui.label(quiet(format!("{} of {}", seconds(tick), seconds(end)))));
    });

    ui.spacing_mut().slider_width = ui.available_width();
    let slider = ui.add(Slider::new(&mut tick, 0..=end.max(1)).show_value(false).smart_aim(false));
    if slider.changed() {
        desk.command(Command::Travel(Travel::To(tick)));
    }

    ui.horizontal(|ui| {
        let pause = if status.pace == Pace::Paused { "Play" } else { "Pause" };
        let leap = Travel::Seconds(-Travel::LEAP_SECONDS);
        for (text, width, keys, action) in [
            (
                "−5 s",
                48.0,
                "Five seconds back: Shift and comma",
                Action::command(Command::Travel(leap)),
            ),
            (
                "−1",
                38.0,
                "One tick back: comma",
                Action::command(Command::Travel(Travel::Ticks(-1))),
            ),
            (pause, 62.0, "Space", Action::command(Command::TogglePause)),
            ("+1", 38.0, "One tick on: full stop", Action::command(Command::Step)),
        ] {
            if ui.add(Button::new(text).min_size(vec2(width, 0.0))).on_hover_text(keys).clicked() {
                desk.actions.push(action);
            }
        }
        let save = from_right(ui, |ui| ui.button("Save run"));
        if save.on_hover_text("Up to this tick, in the current folder: Ctrl S").clicked() {
            desk.actions.push(Action::SaveRun);
        }
    });
}

/// In minutes and seconds.
fn clock(seconds: f64) -> String {
    let tenths = (seconds * 10.0) as u64;
    format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
}
