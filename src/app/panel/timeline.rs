//! The foot of the panel: the slider through the run, the buttons that move along it, and those
//! of the view.

use egui::{Button, RichText, Slider, Ui, vec2};

use super::context::PanelContext;
use super::style::{SMALL, from_right, muted};
use crate::app::action::Action;
use crate::numbers::grouped;
use crate::sim::{Command, PanelKind, PlayState, SeekTarget};

pub fn show(ui: &mut Ui, panel: &mut PanelContext) {
    let (status, end) = (panel.view_state.report.status, panel.lab.end);
    let (first, tick_seconds) = match panel.lab.kind {
        PanelKind::Tracks { first_tick, tick_seconds } => (first_tick, tick_seconds),
        _ => (0, status.tick_seconds),
    };
    let mut tick = panel.lab.pending_seek.map_or(status.tick, |(goal, _)| goal);
    ui.horizontal(|ui| {
        ui.label(format!("Tick {}", grouped(tick)));
        let seconds = |tick: u64| clock((tick - first) as f64 * tick_seconds);
        from_right(ui, |ui| ui.label(muted(format!("{} of {}", seconds(tick), seconds(end)))));
    });

    ui.spacing_mut().slider_width = ui.available_width();
    let slider = ui.add(
        Slider::new(&mut tick, first..=end.max(first.saturating_add(1)))
            .show_value(false)
            .smart_aim(false),
    );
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
        if panel.lab.kind.is_tracks() {
            return;
        }
        let undo = from_right(ui, |ui| ui.add_enabled(panel.lab.can_undo, Button::new("Undo")));
        if undo.on_hover_text("Go back to before the last change: Backspace").clicked() {
            panel.command(Command::Undo);
        }
    });

    ui.horizontal(|ui| {
        let save = ("Save run", "Up to this tick, in the current folder: Ctrl S", Action::SaveRun);
        for (text, keys, action) in [
            ("Fit view", "Show the whole stage: Z or Home", Action::ResetView),
            ("Full screen", "M or F11", Action::ToggleFullScreen),
            ("Picture", "Save one in the current folder: C or F12", Action::SavePicture),
        ]
        .into_iter()
        .chain(status.has_lab.then_some(save))
        {
            if ui.button(RichText::new(text).size(SMALL)).on_hover_text(keys).clicked() {
                panel.actions.push(action);
            }
        }
    });
}

/// In minutes and seconds.
fn clock(seconds: f64) -> String {
    let tenths = (seconds * 10.0) as u64;
    format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
}
