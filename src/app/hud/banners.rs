//! Messages and warnings, stacked above the caption.

use glam::Vec2;

use super::WindowState;
use super::layout::Layout;
use crate::frame::palette::{BACKDROP, CORAL, GOLD, LILAC, TEXT};
use crate::frame::{Align, Announcement, Colour, Inspection, Layer, Shape, Stroke, Text};
use crate::render::{size_to_fit, text_width, wrap};
use crate::sim::{Message, PlayState, Report};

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
    Report { frame, status, lab }: &Report,
    live: Option<&WindowState>,
) -> f32 {
    let shows_help = live.is_some_and(|live| live.shows_help);
    let mut stack = Vec::from_iter(frame.caption.warning.clone().map(|text| (text, CORAL)));
    stack.extend(frame.caption.comparison.clone().map(|text| (text, LILAC)));
    // A lesson has words of its own.
    let explains = frame.caption.narration.is_none() && !shows_help;
    let decisions = lab
        .iter()
        .filter(|_| explains && status.play_state == PlayState::Paused)
        .flat_map(|it| &it.decisions.near);
    let decisions = decisions.filter(|(tick, _)| *tick == status.tick).take(MAX_DECISIONS);
    let decisions = Vec::from_iter(
        decisions.map(|(_, it)| (format!("{}   ·   {}", it.headline(), it.reason), GOLD)),
    );
    // With the panel folded, an inspection that has no arrows shows its summary here.
    let is_alone =
        decisions.is_empty() && frame.caption.narration.is_none() && frame.beside.is_none();
    let without_arrows = frame.inspection.as_ref().filter(|it| it.dynamics.is_none() && is_alone);
    stack.extend(decisions.into_iter().rev());
    if let Some(Inspection { name, summary, place, .. }) =
        without_arrows.filter(|_| !layout.has_panel)
    {
        let words =
            format!("{name}: {summary}{}", if live.is_some() { " P shows more." } else { "" });
        // In the half of the stage that the agent is not in.
        if !shows_help && place.is_some_and(|place| place.position.y < frame.stage.centre().y) {
            banner(hud, layout, &words, layout.stage.max.y - 125.0, TEXT);
        } else {
            stack.push((words, TEXT));
        }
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
    let floor = layout.banner_floor();
    stack.iter().fold(floor, |level, (text, colour)| {
        level + banner(hud, layout, text, level, *colour) + GAP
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
