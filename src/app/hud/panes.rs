//! The headings of two runs that are side by side. They take the place of scoreboards and cards.

use glam::Vec2;

use super::layout::Layout;
use crate::gl::render::size_to_fit;
use crate::model::frame::palette::{GOLD, LILAC, MUTED_TEXT};
use crate::model::frame::{Announcement, Caption, Frame, Gauge, Layer, TaskStatus, Text};

pub fn draw(hud: &mut Layer, layout: &Layout, frame: &Frame) {
    let (Some(beside), Some(panes)) = (&frame.beside, layout.panes(frame)) else { return };
    let runs = [(&frame.caption, GOLD), (&beside.frame.caption, LILAC)];
    for (((caption, colour), name), pane) in runs.into_iter().zip(&beside.names).zip(panes) {
        let rows = [
            (name.clone(), 19.0, 0.9, 36.0, colour),
            (standing(caption), 14.5, 0.45, 14.0, MUTED_TEXT),
        ];
        let drop = if rows[1].0.is_empty() { 19.0 } else { 0.0 };
        for (text, size, weight, rise, colour) in rows {
            let (at, size) = (
                Vec2::new(pane.min.x, pane.max.y + rise - drop),
                size_to_fit(&text, size, weight, pane.size().x),
            );
            hud.texts.push(Text { weight, ..Text::new(text, at, size, colour) });
        }
    }
}

/// How a game stands, in one line.
fn standing(caption: &Caption) -> String {
    let scores = caption.scoreboard.iter().filter_map(|item| match &item.gauge {
        // The tally is of other levels.
        Some(Gauge::Note(_)) => None,
        Some(Gauge::Tokens { held, .. }) => Some(format!("{} {held}", item.name)),
        _ => Some(format!("{} {}", item.name, item.value)),
    });
    let last = match &caption.announcement {
        Some(Announcement::Ending { headline, detail, .. }) => Some(format!("{headline} {detail}")),
        Some(Announcement::Strip { text, .. }) => Some(text.clone()),
        _ => {
            let running = caption
                .outline
                .iter()
                .flat_map(|it| &it.tree)
                .find(|it| it.status == TaskStatus::Running);
            running.map(|task| format!("{} {}", task.method, task.name))
        }
    };
    Vec::from_iter(scores.chain(last)).join("   ·   ")
}
