//! The words under the stage: what is on, why the selected agent acts, a tip and the figures of the
//! run. Messages stand just above them.

use egui::panel::TopBottomSide::Bottom;
use egui::{
    Align2, Color32, Context, FontId, Id, Label, LayerId, Margin, Order, Rect, RichText, Stroke,
    StrokeKind, Ui, vec2,
};

use super::state::WindowState;
use super::style::{self, GOLD, INSET, TEXT, from_right, muted};
use crate::lab::sim::{PlayState, Report, Speed};
use crate::model::frame::{Frame, Inspection, SearchProgress};
use crate::scenes::DecisionKind;
use crate::text::numbers::grouped;

const TITLE: f32 = 24.0;
const ABOUT: Color32 = Color32::from_rgb(0xd0, 0xd8, 0xe8);
/// In a narrower caption, the figures have a row to themselves.
const TWO_ROWS_WIDTH: f32 = 1200.0;
/// Beside a long title, less of a tip than this would say nothing.
const MIN_TIP_WIDTH: f32 = 120.0;
/// Of one tick. The panel lists them all.
const MAX_DECISIONS: usize = 3;

/// `window` is `None` for a picture.
pub fn show(context: &Context, report: &Report, window: Option<WindowState>) {
    let (caption, is_wide) =
        (&report.frame.caption, context.available_rect().width() >= TWO_ROWS_WIDTH);
    let tip = window.and_then(|it| {
        it.tool
            .map(|it| it.tool.tip().into())
            .or_else(|| play_state(report))
            .or(caption.tip.map(String::from))
    });
    let figures = muted(figures(report, window).join("   ·   "));
    foot(context, |ui| {
        ui.spacing_mut().item_spacing = vec2(16.0, 1.0);
        let heading = |ui: &mut Ui| {
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                ui.add(
                    Label::new(RichText::new(&caption.title).size(TITLE).color(Color32::WHITE))
                        .truncate(),
                );
                if let Some(tip) = tip.as_ref().filter(|_| ui.available_width() > MIN_TIP_WIDTH) {
                    ui.add(Label::new(RichText::new(tip).color(GOLD)).truncate());
                }
            });
        };
        ui.allocate_ui(vec2(ui.available_width(), TITLE + 4.0), |ui| match is_wide {
            true => from_right(ui, |ui| {
                ui.label(figures.clone());
                heading(ui);
            }),
            false => heading(ui),
        });
        match (decisions(report), reason(&report.frame)) {
            // On one line, or the stage would jump from tick to tick.
            (Some(decisions), _) => {
                ui.add(Label::new(RichText::new(decisions).color(GOLD)).truncate())
            }
            (_, Some(reason)) => ui.colored_label(TEXT, reason),
            _ => ui.colored_label(ABOUT, &caption.about),
        };
        if !is_wide {
            ui.label(figures);
        }
    });
}

/// All that a bare picture has of it.
pub fn show_reason(context: &Context, frame: &Frame) {
    if let Some(reason) = reason(frame) {
        foot(context, |ui| {
            _ = ui.vertical_centered(|ui| ui.label(RichText::new(reason).size(18.0)))
        });
    }
}

fn foot(context: &Context, add: impl FnOnce(&mut Ui)) {
    style::across(context, Bottom, "caption", style::band(Margin::symmetric(14, 6)), add);
}

fn reason(frame: &Frame) -> Option<String> {
    frame.inspection.as_ref().map(|Inspection { name, summary, .. }| format!("{name}: {summary}"))
}

/// Those of a paused tick. A lesson has words of its own, and so has a search that is stepped through.
fn decisions(Report { frame, status, lab }: &Report) -> Option<String> {
    let search = frame.inspection.as_ref().and_then(|it| it.search);
    let has_own_words =
        frame.caption.narration.is_some() || matches!(search, Some(SearchProgress::Shown { .. }));
    let lab = lab.as_ref().filter(|_| status.play_state == PlayState::Paused && !has_own_words)?;
    let now = lab.decisions.near.iter().filter(|(tick, _)| *tick == status.tick).map(|(_, it)| it);
    // The user needs no telling of a change that they have just made.
    let news =
        now.filter(|it| it.kind != DecisionKind::Change || status.tick < lab.end || !lab.can_undo);
    let lines = Vec::from_iter(
        news.take(MAX_DECISIONS).map(|it| format!("{} ({}).", it.headline(), it.reason)),
    );
    (!lines.is_empty()).then(|| lines.join("   "))
}

/// Stacked upward from the foot of `room`, and over any dialog.
pub fn show_messages<'a>(
    context: &Context,
    room: Rect,
    messages: impl Iterator<Item = (&'a str, Color32)>,
) {
    let (painter, padding) =
        (context.layer_painter(LayerId::new(Order::Tooltip, Id::new("messages"))), vec2(14.0, 7.0));
    let mut foot = room.center_bottom() - vec2(0.0, 10.0);
    for (text, colour) in messages {
        let text = painter.layout(
            text.into(),
            FontId::proportional(style::BODY),
            colour,
            room.width() - 4.0 * padding.x,
        );
        let area = Align2::CENTER_BOTTOM.anchor_size(foot, text.size() + 2.0 * padding);
        painter.rect(area, 14.0, INSET, Stroke::new(1.5, colour), StrokeKind::Inside);
        painter.galley(area.min + padding, text, colour);
        foot.y = area.top() - 6.0;
    }
}

fn figures(Report { frame, status, .. }: &Report, window: Option<WindowState>) -> Vec<String> {
    let named = frame.caption.figures.iter().map(|(name, value)| format!("{name} {value}"));
    let last = match window {
        None => format!("Tick {}", grouped(status.tick)),
        Some(WindowState { rates: [frames, ticks], .. }) => {
            let ticks = if status.play_state.is_running() { ticks } else { Some(0.0) };
            format!("{} frames/s, {} ticks/s", rate(frames), rate(ticks))
        }
    };
    named
        .chain(status.seed.map(|seed| format!("Seed {seed}")))
        .chain((!frame.caption.is_timeless).then_some(last))
        .collect()
}

fn rate(per_second: Option<f64>) -> String {
    match per_second {
        None => "–".into(),
        Some(slow) if slow > 0.0 && slow < 9.95 => format!("{slow:.1}"),
        Some(rate) => grouped(rate.round() as u64),
    }
}

/// How a window's time differs from real time, if it does.
fn play_state(Report { frame, status, lab }: &Report) -> Option<String> {
    let state = match lab {
        Some(lab) if let Some((goal, done)) = lab.pending_seek => {
            Some(format!("Going to tick {}: {:.0}%", grouped(goal), done * 100.0))
        }
        _ if status.play_state == PlayState::Paused => {
            Some(format!("Paused at tick {}. Space goes on", grouped(status.tick)))
        }
        // The timeline may then be longer for the other run's sake.
        _ if frame.caption.comparison.is_some() => None,
        Some(lab) if status.tick < lab.end && !lab.kind.is_tracks() => Some("Replaying".into()),
        _ => None,
    };
    let speed = (status.speed != Speed::default()).then(|| format!("Speed: {}", status.speed));
    let parts = Vec::from_iter(state.into_iter().chain(speed));
    (!parts.is_empty()).then(|| parts.join("  ·  "))
}
