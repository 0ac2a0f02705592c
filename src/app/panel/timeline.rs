//! The foot of the panel: the slider through the run, and the buttons that move along it.

use egui::{Button, Slider, Ui, vec2};

use super::context::PanelContext;
use super::style::{from_right, muted};
use crate::app::action::Action;
use crate::numbers::grouped;
use crate::sim::{Command, PlayState, SeekTarget};

pub fn show(ui: &mut Ui, panel: &mut PanelContext) {
    let (status, end) = (panel.view_state.report.status, panel.lab.end);
    let mut tick = panel.lab.pending_seek.map_or(status.tick, |(goal, _)| goal);
    ui.horizontal(|ui| {
        ui.label(format!("Tick {}", grouped(tick)));
        let seconds = |tick: u64| clock(tick as f64 * status.tick_seconds);
        from_right(ui, |ui| ui.label(muted(format!("{} of {}", seconds(tick), seconds(end)))));
    });

    ui.spacing_mut().slider_width = ui.available_width();
    let slider = ui.add(Slider::new(&mut tick, 0..=end.max(1)).show_value(false).smart_aim(false));
    if slider.changed() {
        panel.command(Command::Seek(SeekTarget::To(tick)));
    }

    ui.horizontal(|ui| {
        let pause = if status.play_state == PlayState::Paused { "Play" } else { "Pause" };
        let leap = SeekTarget::Seconds(-SeekTarget::SKIP_SECONDS);
        for (text, width, keys, action) in [
            (
                "−5 s",
                48.0,
                "Five seconds back: Shift and comma",
                Action::command(Command::Seek(leap)),
            ),
            (
                "−1",
                38.0,
                "One tick back: comma",
                Action::command(Command::Seek(SeekTarget::Ticks(-1))),
            ),
            (pause, 62.0, "Space", Action::command(Command::TogglePause)),
            ("+1", 38.0, "One tick on: full stop", Action::command(Command::Step)),
        ] {
            if ui.add(Button::new(text).min_size(vec2(width, 0.0))).on_hover_text(keys).clicked() {
                panel.actions.push(action);
            }
        }
        let save = from_right(ui, |ui| ui.button("Save run"));
        if save.on_hover_text("Up to this tick, in the current folder: Ctrl S").clicked() {
            panel.actions.push(Action::SaveRun);
        }
    });
}

/// In minutes and seconds.
fn clock(seconds: f64) -> String {
    let tenths = (seconds * 10.0) as u64;
    format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
}
