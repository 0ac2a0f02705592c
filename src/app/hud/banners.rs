//! Short-lived messages, along the top and the bottom of the scene.

use glam::Vec2;

use super::WindowState;
use super::layout::Layout;
use crate::frame::palette::{BACKDROP, CORAL, GOLD, TEXT};
use crate::frame::{Align, Colour, Frame, Inspection, Shape, Stroke, Text};
use crate::render::{size_to_fit, text_width, wrap};
use crate::sim::{Message, PlayState, Report, Speed};

const SIZE: f32 = 15.0;
const WEIGHT: f32 = 0.6;
const LINE: f32 = 20.0;

pub fn draw(hud: &mut Frame, layout: &Layout, report: &Report, live: Option<&WindowState>) {
    let (stage, caption) = (layout.stage, &report.frame.caption);
    let mut level = stage.min.y + 28.0;
    if let Some(warning) = &caption.warning {
        level += banner(hud, layout, warning, level, CORAL) + 8.0;
    }
    // With the panel hidden, an inspection that has no arrows shows its summary here.
    let without_arrows = report.frame.inspection.as_ref().filter(|it| it.dynamics.is_none());
    if let Some(Inspection { name, summary, place, .. }) =
        without_arrows.filter(|_| !layout.has_panel)
    {
        let words = format!("{name}: {summary} P shows more.");
        // In the half of the stage that the agent is not in.
        if place.is_some_and(|place| place.position.y < report.frame.stage.centre().y) {
            banner(hud, layout, &words, stage.max.y - 28.0 - LINE, TEXT);
        } else {
            level += banner(hud, layout, &words, level, TEXT) + 8.0;
        }
    }
    if let Some(Message { text, is_warning }) = live.and_then(|live| live.message) {
        banner(hud, layout, text, level, if *is_warning { CORAL } else { TEXT });
    }
    if let Some(play_state) = play_state(report, live) {
        // In place of a game's tip, where it hides none of the board.
        let level = if caption.tip.is_some() { layout.tip.centre().y } else { stage.max.y - 28.0 };
        banner(hud, layout, &play_state, level, GOLD);
    }
}

/// Its last line is at `level`. Returns its height.
fn banner(hud: &mut Frame, layout: &Layout, text: &str, level: f32, colour: Colour) -> f32 {
    let room = layout.stage.size().x - 32.0;
    let lines = wrap(text, SIZE, WEIGHT, room);
    let rise = lines.len().saturating_sub(1) as f32 * LINE;
    let (last, mut width) = (layout.stage.centre().with_y(level), 0.0_f32);
    for (line, above) in lines.into_iter().rev().zip(0_u16..) {
        // A long path has no space to break at.
        let size = size_to_fit(&line, SIZE, WEIGHT, room);
        width = width.max(text_width(&line, size, WEIGHT));
        let text = Text::new(line, last + Vec2::Y * LINE * f32::from(above), size, colour);
        hud.top.texts.push(Text { align: Align::Centre, weight: WEIGHT, ..text });
    }
    let pill = Shape::rectangle(last + Vec2::Y * rise * 0.5, Vec2::new(width, rise) + 30.0);
    hud.top
        .shapes
        .push(pill.rounded(15.0).painted(BACKDROP, Stroke::solid(colour.faded(0.6), 1.0)));
    pill.size.y
}

/// How a window's time differs from real time, if it does.
pub fn play_state(
    Report { status, lab, .. }: &Report,
    live: Option<&WindowState>,
) -> Option<String> {
    let state = match lab {
        Some(lab) if let Some((_, done)) = lab.pending_seek => {
            Some(format!("On the way: {:.0}%", done * 100.0))
        }
        _ if status.play_state == PlayState::Paused => Some("Paused".into()),
        Some(lab) if status.tick < lab.end => Some("Replaying".into()),
        _ => None,
    };
    let speed = (status.speed != Speed::default()).then(|| format!("Speed: {}", status.speed));
    let parts = Vec::from_iter(state.into_iter().chain(speed));
    (live.is_some() && !parts.is_empty()).then(|| parts.join("  ·  "))
}
