//! What is on, in words: its title, a sentence on it, a tip, and the figures of the run.

use glam::Vec2;

use super::WindowState;
use super::game::card;
use super::layout::{Arrangement, Layout};
use crate::gl::render::{size_to_fit, text_width, wrap};
use crate::lab::sim::{PlayState, Report, Speed};
use crate::model::frame::palette::{BACKDROP, GOLD, MUTED_TEXT, TEXT};
use crate::model::frame::{Align, Colour, Layer, Rect, Text};
use crate::text::numbers::grouped;

const TITLE: f32 = 26.0;
const BODY: f32 = 15.0;
const FIGURES: f32 = 13.5;
const ROW: f32 = 20.0;
const GUTTER: f32 = 18.0;
const ABOUT: Colour = Colour::hex(0xc8d1e4);

/// `right` is where the title's row has to end.
pub fn draw(
    hud: &mut Layer,
    layout: &Layout,
    right: f32,
    report: &Report,
    live: Option<&WindowState>,
) {
    let (caption, area) = (&report.frame.caption, layout.caption);
    let state = play_state(report, live);
    let tip = state.as_deref().or(caption.tip).unwrap_or_default();
    let tip_weight = if state.is_some() { 0.9 } else { 0.45 };
    let figures = figures(layout, report, live);
    let (width, row) =
        (area.size().x, |index: usize| area.min + Vec2::Y * ROW * (index as f32 + 0.8));
    // Returns where the text ends.
    let mut write = |text: &str, at: Vec2, room: f32, size: f32, weight: f32, colour: Colour| {
        let size = size_to_fit(text, size, weight, room);
        hud.texts.push(Text { weight, halo: BACKDROP, ..Text::new(text, at, size, colour) });
        at.x + text_width(text, size, weight)
    };

    if layout.arrangement == Arrangement::Sides {
        // From the top, unless a plan is there.
        let lines = |text, weight| wrap(text, BODY, weight, width);
        let (about, tip) = (lines(&caption.about, 0.45), lines(tip, tip_weight));
        let mut at = area.min.with_y(
            if caption.outline.is_some() && report.frame.beside.is_none() && !layout.has_panel {
                area.max.y - 290.0
            } else {
                area.max.y - 28.0
            },
        );
        write(&caption.title, at, width, TITLE + 4.0, 1.0, TEXT);
        for (lines, weight, colour) in [(about, 0.45, ABOUT), (tip, tip_weight, GOLD)] {
            at.y -= ROW * 0.6;
            for line in lines {
                at.y -= ROW;
                write(&line, at, width, BODY, weight, colour);
            }
        }
        for (index, figure) in figures.iter().rev().enumerate() {
            write(figure, row(index), width, FIGURES, 0.45, MUTED_TEXT);
        }
        return;
    }

    let top = area.min.with_y(area.max.y - 19.0);
    let title_room =
        (right - top.x) * if layout.arrangement == Arrangement::FiveRows { 1.0 } else { 0.55 };
    let after_title = write(&caption.title, top, title_room, TITLE, 1.0, TEXT) + GUTTER;
    // The frog starts in the middle of the foot, so there the text keeps to the corners.
    let is_over_road = caption.outline.is_some()
        && layout.arrangement != Arrangement::FiveRows
        && layout.stage.min.y < area.max.y - ROW * 1.5;
    let (about, figures, figures_row) = match &figures[..] {
        [.., _, _] if is_over_road => ("", &figures[figures.len() - 2..], top - Vec2::Y * 24.0),
        all => (&caption.about[..], all, row(0)),
    };
    let figures = figures.join("   ·   ");
    let (mut figures_room, mut after_tip) = (width, area.max.x);
    match layout.arrangement {
        Arrangement::FiveRows => {
            let mut lines = wrap(about, BODY - 1.0, 0.45, width).into_iter();
            let (first, rest) = (lines.next().unwrap_or_default(), Vec::from_iter(lines).join(" "));
            write(&first, row(3), width, BODY - 1.0, 0.45, ABOUT);
            write(&rest, row(2), width, BODY - 1.0, 0.45, ABOUT);
            write(tip, row(1), width, BODY - 1.0, tip_weight, GOLD);
        }
        arrangement => {
            after_tip = write(
                tip,
                Vec2::new(after_title, top.y - 3.0),
                right - after_title,
                BODY,
                tip_weight,
                GOLD,
            );
            if arrangement == Arrangement::ThreeRows {
                write(about, row(1), width, BODY, 0.45, ABOUT);
            } else {
                figures_room = width * 0.38;
                write(about, row(0), width - figures_room - GUTTER, BODY, 0.45, ABOUT);
            }
        }
    }
    let size = size_to_fit(&figures, FIGURES, 0.45, figures_room);
    if is_over_road {
        // A sidewalk is too light to read on.
        let figures_left = area.max.x - text_width(&figures, size, 0.45);
        let spans = [
            [area.min.x, after_tip, top.y - 12.0],
            [figures_left.min(right), area.max.x, figures_row.y - 4.0],
        ];
        let areas = spans.map(|[left, right, low]| Rect {
            min: Vec2::new(left, low),
            max: Vec2::new(right, top.y + 9.0),
        });
        hud.shapes.splice(..0, areas.map(|area| card(area.grown(7.0))));
    }
    let text = Text::new(figures, figures_row.with_x(area.max.x), size, MUTED_TEXT);
    let text = Text { weight: 0.45, halo: BACKDROP, ..text };
    hud.texts.push(match layout.arrangement {
        _ if is_over_road => Text { align: Align::Right, ..text },
        Arrangement::TwoRows => Text { align: Align::Right, ..text },
        _ => Text { at: row(0).into(), ..text },
    });
}

/// Without those that an open panel has.
fn figures(
    layout: &Layout,
    Report { frame, status, .. }: &Report,
    live: Option<&WindowState>,
) -> Vec<String> {
    let mut named = frame.caption.figures.clone();
    if let Some(seed) = status.seed.filter(|_| !(layout.has_panel && status.has_lab)) {
        named.insert(0, (status.choice.kind, status.choice.name.into()));
        named.push(("Seed", seed.to_string()));
    }
    if live.is_none() {
        named.push(("Tick", grouped(status.tick)));
    }
    let mut figures = Vec::from_iter(named.iter().map(|(name, value)| format!("{name} {value}")));
    if let Some(live) = live {
        let ticks = if status.play_state.is_running() { live.ticks_per_second } else { Some(0.0) };
        figures.push(format!("{} frames/s, {} ticks/s", rate(live.frames_per_second), rate(ticks)));
    }
    figures
}

fn rate(per_second: Option<f64>) -> String {
    match per_second {
        None => "–".into(),
        Some(slow) if slow > 0.0 && slow < 9.95 => format!("{slow:.1}"),
        Some(rate) => grouped(rate.round() as u64),
    }
}

/// How a window's time differs from real time, if it does.
fn play_state(
    Report { frame, status, lab }: &Report,
    live: Option<&WindowState>,
) -> Option<String> {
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
    (live.is_some() && !parts.is_empty()).then(|| parts.join("  ·  "))
}
