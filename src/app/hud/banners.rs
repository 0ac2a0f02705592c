//! Messages and warnings, stacked above the caption.

use glam::Vec2;

use super::WindowState;
use super::layout::Layout;
use crate::gl::render::{size_to_fit, text_width, wrap};
use crate::lab::sim::{Message, PlayState, Report};
use crate::model::frame::palette::{BACKDROP, CORAL, GOLD, LILAC, TEXT};
use crate::model::frame::{Align, Announcement, Colour, Inspection, Layer, Shape, Stroke, Text};
use crate::scenes::DecisionKind;

const SIZE: f32 = 15.0;
const WEIGHT: f32 = 0.6;
const LINE: f32 = 20.0;
const PADDING: f32 = 15.0;
const GAP: f32 = 8.0;
/// Of one tick. The panel lists them all.
const MAX_DECISIONS: usize = 3;

/// Returns the level of the top of the stack.
pub fn draw(
    hud: &mut Layer,
    layout: &Layout,
    report @ Report { frame, .. }: &Report,
    live: Option<&WindowState>,
) -> f32 {
    let shows_help = live.is_some_and(|live| live.shows_help);
    let mut stack = Vec::from_iter(frame.caption.warning.clone().map(|text| (text, CORAL)));
    stack.extend(frame.caption.comparison.clone().map(|text| (text, LILAC)));
    let (lines, place) = explanation(layout, report, live.is_some());
    // In the half of the stage that the agent is not in.
    if !shows_help
        && frame.beside.is_none()
        && place.is_some_and(|at| at.y < frame.stage.centre().y)
    {
        let top = layout.stage.max.y - 85.0;
        let level = top - (2.0 * PADDING + GAP) * lines.len() as f32;
        pile(hud, layout, lines.into_iter().rev(), level);
    } else {
        stack.extend(lines.into_iter().rev());
    }
    // The help covers the middle of the stage, where a game's ending is.
    stack.extend(frame.caption.announcement.as_ref().filter(|_| shows_help).and_then(
        |it| match it {
            Announcement::Countdown(_) => None,
            Announcement::Ending { headline, detail, colour, .. } => {
                Some((format!("{headline}  {detail}"), *colour))
            }
            Announcement::Strip { text, colour, .. } => Some((text.clone(), *colour)),
        },
    ));
    stack.extend(live.and_then(|live| live.slow_work.clone()).map(|text| (text, GOLD)));
    if let Some(Message { text, is_warning }) = live.and_then(|live| live.message) {
        stack.push((text.clone(), if *is_warning { CORAL } else { TEXT }));
    }
    pile(hud, layout, stack.into_iter(), layout.banner_floor())
}

/// The decisions of a paused tick, or else what the selected agent is doing, and where that agent is.
fn explanation(
    layout: &Layout,
    Report { frame, status, lab }: &Report,
    is_live: bool,
) -> (Vec<(String, Colour)>, Option<Vec2>) {
    // A lesson has words of its own.
    if frame.caption.narration.is_some() {
        return (Vec::new(), None);
    }
    let mut decisions = Vec::new();
    if let Some(lab) = lab.as_ref().filter(|_| status.play_state == PlayState::Paused) {
        let now =
            lab.decisions.near.iter().filter(|(tick, _)| *tick == status.tick).map(|(_, it)| it);
        // The user needs no telling of a change that they have just made.
        let news = now
            .filter(|it| it.kind != DecisionKind::Change || status.tick < lab.end || !lab.can_undo);
        decisions.extend(
            news.take(MAX_DECISIONS).map(|it| (format!("{} · {}", it.headline(), it.reason), GOLD)),
        );
    }
    match &frame.inspection {
        // The panel has this, and arrows speak for themselves.
        Some(Inspection { name, summary, place, dynamics: None, .. })
            if decisions.is_empty() && !layout.has_panel && frame.beside.is_none() =>
        {
            let more = if is_live { " P shows more." } else { "" };
            (vec![(format!("{name}: {summary}{more}"), TEXT)], place.map(|it| it.position))
        }
        _ => (decisions, frame.caption.subject),
    }
}

/// From `level` upward. Returns the level of the top.
fn pile(
    hud: &mut Layer,
    layout: &Layout,
    texts: impl Iterator<Item = (String, Colour)>,
    level: f32,
) -> f32 {
    texts.fold(level, |level, (text, colour)| {
        level + banner(hud, layout, &text, level, colour) + GAP
    })
}

/// Its lower edge is at `level`. Returns its height.
fn banner(hud: &mut Layer, layout: &Layout, text: &str, level: f32, colour: Colour) -> f32 {
    let room = layout.stage.size().x.max(layout.viewport.size().x * 0.5) - 4.0 * PADDING;
    let lines = wrap(text, SIZE, WEIGHT, room);
    let rise = lines.len().saturating_sub(1) as f32 * LINE;
    let (last, mut width) = (layout.stage.centre().with_y(level + PADDING), 0.0_f32);
    for (line, above) in lines.into_iter().rev().zip(0_u16..) {
        // A long path has no space to break at.
        let size = size_to_fit(&line, SIZE, WEIGHT, room);
        width = width.max(text_width(&line, size, WEIGHT));
        let text = Text::new(line, last + Vec2::Y * LINE * f32::from(above), size, colour);
        hud.texts.push(Text { align: Align::Centre, weight: WEIGHT, ..text });
    }
    let pill =
        Shape::rectangle(last + Vec2::Y * rise * 0.5, Vec2::new(width, rise) + 2.0 * PADDING);
    hud.shapes.push(pill.rounded(PADDING).painted(BACKDROP, Stroke::solid(colour.faded(0.6), 1.0)));
    pill.size.y
}
