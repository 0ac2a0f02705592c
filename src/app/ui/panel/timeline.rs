//! The foot of the panel: the slider through the run, the buttons that move along it, and those
//! of the view.

use egui::{Button, Color32, Rect, RichText, Slider, Stroke, Ui, pos2, vec2};

use super::context::PanelContext;
use super::decisions;
use crate::app::action::Action;
use crate::app::host::SAVES_IN;
use crate::app::ui::menu::gif_button;
use crate::app::ui::style::{GOLD, SMALL, TEXT, from_right, muted};
use crate::lab::sim::{Command, Direction, PanelKind, PlayState, SeekTarget};
use crate::text::numbers::grouped;

pub fn show(ui: &mut Ui, panel: &mut PanelContext) {
    let (status, end) = (panel.view_state.report.status, panel.lab.end);
    let (first, tick_seconds) = match panel.lab.kind {
        PanelKind::Tracks { first_tick, tick_seconds } => (first_tick, tick_seconds),
        _ => (0, status.tick_seconds),
    };
    let mut tick = panel.lab.pending_seek.map_or(status.tick, |(goal, _)| goal);
    let is_run = panel.lab.kind == PanelKind::Run;
    let go_to =
        |tick| if is_run { Command::GoTo(tick) } else { Command::Seek(SeekTarget::To(tick)) };
    ui.horizontal(|ui| {
        ui.label("Tick");
        if let Some(typed) = panel.typing.field(ui, "tick", &grouped(tick), false) {
            match typed.replace([',', '_', ' '], "").parse() {
                Ok(tick) => panel.command(go_to(tick)),
                Err(_) => panel.warn("The tick must be a whole number, 0 or more"),
            }
        }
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
        panel.command(go_to(tick));
    }
    marks(ui, slider.rect, panel);

    ui.horizontal(|ui| {
        let pause = if status.play_state == PlayState::Paused { "Play" } else { "Pause" };
        let leap = SeekTarget::Seconds(-SeekTarget::SKIP_SECONDS);
        let decision = |text, keys, way| {
            is_run.then(|| (text, 26.0, keys, Action::command(Command::GoToDecision(way))))
        };
        let buttons = [
            Some((
                "−5 s",
                42.0,
                "Five seconds back: Shift and comma",
                Action::command(Command::Seek(leap)),
            )),
            decision("«", "The decision before: J", Direction::Back),
            Some((
                "−1",
                32.0,
                "One tick back: comma",
                Action::command(Command::Seek(SeekTarget::Ticks(-1))),
            )),
            Some((pause, 56.0, "Space", Action::command(Command::TogglePause))),
            Some(("+1", 32.0, "One tick on: full stop", Action::command(Command::Step))),
            decision("»", "The next decision: K", Direction::On),
        ];
        for (text, width, keys, action) in buttons.into_iter().flatten() {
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
        let gif = panel.view_state.report.status.has_lab.then(|| gif_button(panel.view_state));
        let buttons = [
            ("Fit", "Show the whole stage: Z or Home", Action::ResetView),
            ("Full screen", "M", Action::ToggleFullScreen),
            ("Picture", &format!("Save one {SAVES_IN}: C"), Action::SavePicture),
        ];
        for (text, keys, action) in buttons.into_iter().chain(gif) {
            if ui.button(RichText::new(text).size(SMALL)).on_hover_text(keys).clicked() {
                panel.actions.push(action);
            }
        }
    });
}

/// Over the slider's rail: the decisions, where two runs part, and the stretch for a GIF.
fn marks(ui: &Ui, slider: Rect, panel: &PanelContext) {
    // The handle's middle stops short of both ends.
    let (rail, lab) = (slider.x_range().shrink(slider.height() / 2.5), panel.lab);
    let x = |tick: u64| egui::lerp(rail, tick.min(lab.end) as f32 / lab.end.max(1) as f32);
    let mark = |tick, [top, bottom]: [f32; 2], colour: Color32| {
        ui.painter().vline(
            x(tick),
            slider.center().y + top..=slider.center().y + bottom,
            Stroke::new(1.5, colour),
        );
    };
    lab.decisions
        .marks
        .iter()
        .for_each(|&(tick, kind)| mark(tick, [-13.0, -5.0], decisions::colour(kind)));
    lab.futures.first_difference.into_iter().for_each(|tick| mark(tick, [-13.0, 13.0], TEXT));
    if let Some(start) = panel.view_state.gif_start {
        let ends = [start, panel.view_state.report.status.tick.max(start)];
        let [from, to] = ends.map(|tick| pos2(x(tick), slider.center().y + 12.0));
        ui.painter()
            .line_segment([from - vec2(1.0, 0.0), to + vec2(1.0, 0.0)], Stroke::new(3.0, GOLD));
    }
}

/// In minutes and seconds.
fn clock(seconds: f64) -> String {
    let tenths = (seconds * 10.0) as u64;
    format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
}
