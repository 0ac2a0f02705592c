//! Where the stage goes in the room that is left, or two stages with a heading over each.

use egui::{Align2, Context, LayerId, Rect, Vec2, pos2, vec2};

use super::style::{GOLD, LILAC, MUTED_TEXT, paint_line};
use crate::model::frame::{Announcement, Caption, Frame, Gauge, TaskStatus};

/// Round a stage, and between two.
const GAP: f32 = 5.0;
/// The letter size of a stage's name, and of the line under it on how its game stands.
const HEADING: [f32; 2] = [19.0, 14.5];
const LEADING: f32 = 1.3;

#[derive(Clone, Copy)]
pub struct Stages {
    /// What a stage may fill as it is zoomed.
    pub room: Rect,
    pub ours: Rect,
    pub beside: Option<Rect>,
}

impl Default for Stages {
    fn default() -> Self {
        Self { room: Rect::ZERO, ours: Rect::ZERO, beside: None }
    }
}

pub fn show(context: &Context, frame: &Frame) -> Stages {
    let room = context.available_rect();
    let inside = room.shrink(GAP);
    let Some(beside) = &frame.beside else {
        return Stages { room, ours: largest_in(inside, frame), beside: None };
    };
    let frames = [frame, &beside.frame];
    let standings = frames.map(|it| standing(&it.caption));
    let lines = if standings.iter().all(String::is_empty) { 1 } else { 2 };
    let heading = HEADING[..lines].iter().sum::<f32>() * LEADING;
    let half = vec2(inside.width() * 0.5 - GAP, inside.height() - heading);
    let mut areas =
        frames.map(|it| largest_in(Rect::from_min_size(inside.min + vec2(0.0, heading), half), it));
    areas[0] = areas[0].translate(vec2(inside.center().x - GAP - areas[0].right(), 0.0));
    areas[1] = areas[1].translate(vec2(inside.center().x + GAP - areas[1].left(), 0.0));

    let painter = context.layer_painter(LayerId::background());
    for (((area, name), standing), colour) in
        areas.iter().zip(&beside.names).zip(standings).zip([GOLD, LILAC])
    {
        let mut at = pos2(area.left(), area.top() - heading);
        for (text, size, colour) in
            [(name.clone(), HEADING[0], colour), (standing, HEADING[1], MUTED_TEXT)]
        {
            paint_line(&painter, &text, (at, Align2::LEFT_TOP), (size, area.width()), colour);
            at.y += size * LEADING;
        }
    }
    Stages { room, ours: areas[0], beside: Some(areas[1]) }
}

fn largest_in(room: Rect, frame: &Frame) -> Rect {
    let shape = Vec2::from(frame.stage.size().to_array());
    Rect::from_center_size(
        room.center(),
        shape * (room.size().max(Vec2::splat(1.0)) / shape).min_elem(),
    )
}

/// How a game stands, in one line.
fn standing(caption: &Caption) -> String {
    let scores = caption.scoreboard.iter().map(|item| match &item.gauge {
        Some(Gauge::Tokens { held, .. }) => format!("{} {held}", item.name),
        _ => format!("{} {}", item.name, item.value),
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
