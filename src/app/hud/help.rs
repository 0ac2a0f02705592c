//! The card that H shows: how what is on works, and every key.

use glam::Vec2;

use super::layout::Layout;
use crate::gl::render::{size_to_fit, wrap};
use crate::lab::sim::Report;
use crate::model::frame::palette::{BACKDROP, EDGE, FLOOR, GOLD, MUTED_TEXT, TEXT};
use crate::model::frame::{Align, Layer, Rect, Shape, Stroke, Text};

const RESTART_KEYS: &str = "R, N";
/// In points, unless the whole card has to shrink.
const WIDTH: f32 = 580.0;
const PADDING: f32 = 24.0;
const PROSE: f32 = 17.0;
const ROW: f32 = 23.5;

/// The keys of every scene, the most needed first. `true` marks those that a comparison lacks.
const KEYS: &[(&str, &str, bool)] = &[
    ("Click", "inspect an agent", true),
    ("F", "follow the agent", true),
    ("Space", "pause", false),
    (RESTART_KEYS, "restart, new seed", false),
    ("− and =", "slower, faster", false),
    (", and .", "one tick back, or on", false),
    ("Shift , or .", "5 s back, or on", false),
    ("J, K", "last, next decision", true),
    ("I", "pause on decisions", true),
    ("B", "both futures", true),
    ("L", "lessons", true),
    ("Backspace", "undo the last change", true),
    ("P", "side panel", false),
    ("V", "overlays", false),
    ("Wheel, [ ]", "zoom, or pinch", false),
    ("Drag", "pan, or two fingers", false),
    ("Z, Home", "reset the view", false),
    ("M, F11", "full screen", false),
    ("C, F12", "save a picture", false),
    ("Shift C", "begin, save a GIF", true),
    ("Ctrl S", "save the run", true),
    ("Ctrl Shift S", "save the scene", true),
    ("Ctrl O", "an unsaved drawing", true),
    ("Esc", "close, then quit", false),
];

/// The card stays above `floor`.
pub fn draw(hud: &mut Layer, layout: &Layout, floor: f32, Report { frame, status, .. }: &Report) {
    let caption = &frame.caption;
    let how = if caption.help.is_empty() { &caption.about } else { caption.help };
    let menu = [("1–7", "behaviours"), ("8, 9, 0", "games")];
    let choice = format!("next {}", status.choice.kind.to_lowercase());
    let mut keys = Vec::from_iter(menu.into_iter().filter(|_| status.has_menu));
    keys.extend(status.choice.next.map(|_| ("O", &choice[..])));
    keys.extend_from_slice(status.controls);
    let shared = KEYS.iter().filter(|(.., needs_lab)| status.has_lab || !needs_lab);
    keys.extend(shared.map(|&(keys, does, _)| match keys {
        RESTART_KEYS if status.seed.is_none() => ("R", "restart"),
        _ => (keys, does),
    }));

    // Written downward from the origin, and then put in place.
    let title = Text::new(
        &caption.title,
        Vec2::ZERO,
        size_to_fit(&caption.title, 28.0, 1.0, WIDTH - 110.0),
        TEXT,
    );
    let close = Text::new("H closes this", Vec2::X * WIDTH, 15.0, GOLD);
    let mut texts = vec![Text { weight: 1.0, ..title }, Text { align: Align::Right, ..close }];
    let mut level = -14.0;
    for line in wrap(how, PROSE, Text::REGULAR, WIDTH) {
        level -= ROW;
        texts.push(Text::new(line, Vec2::Y * level, PROSE, TEXT));
    }
    let rows = keys.len().div_ceil(2);
    for (index, (keys, does)) in keys.into_iter().enumerate() {
        let left = (index / rows) as f32 * (WIDTH * 0.5 + 10.0);
        let at = Vec2::new(left, level - ROW * (1.7 + (index % rows) as f32));
        texts.push(Text { weight: 0.7, ..Text::new(keys, at, 15.5, GOLD) });
        texts.push(Text::new(does, at + Vec2::X * 104.0, 15.5, MUTED_TEXT));
    }
    let bottom = level - ROW * (1.0 + rows as f32);
    let card = Rect { min: Vec2::Y * bottom, max: Vec2::new(WIDTH, 10.0) }.grown(PADDING);

    let room = Rect { min: Vec2::Y * floor.min(layout.viewport.max.y * 0.6), ..layout.viewport }
        .grown(-8.0);
    let (scale, middle) = ((room.size() / card.size()).min_element().min(1.15), room.centre());
    hud.shapes.extend([
        Shape::covering(layout.viewport).filled(BACKDROP.faded(0.7)),
        Shape::rectangle(middle, card.size() * scale)
            .rounded(14.0)
            .painted(FLOOR, Stroke::solid(EDGE, 2.0)),
    ]);
    hud.texts.extend(texts.into_iter().map(|text| Text {
        at: (middle + (text.at.position - card.centre()) * scale).into(),
        size: text.size * scale,
        ..text
    }));
}
