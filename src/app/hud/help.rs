//! The card that H shows: how what is on works, and every key.

use glam::Vec2;

use super::layout::Layout;
use super::lists;
use crate::frame::palette::{BACKDROP, EDGE, FLOOR, GOLD, MUTED_TEXT, TEXT};
use crate::frame::{Align, Frame, Rect, Shape, Stroke, Text};
use crate::render::{size_to_fit, wrap};
use crate::sim::Report;

/// In points, unless the whole card has to shrink.
const WIDTH: f32 = 520.0;
const PADDING: f32 = 24.0;
const PROSE: f32 = 17.0;
const ROW: f32 = 23.5;

pub fn draw(hud: &mut Frame, layout: &Layout, Report { frame, status, .. }: &Report) {
    let caption = &frame.caption;
    let how = if caption.help.is_empty() { &caption.about } else { caption.help };
    let menu = [("1–7", "behaviours"), ("8, 9, 0", "games")];
    let choice = format!("next {}", status.choice.kind.to_lowercase());
    let mut keys = Vec::from_iter(menu.into_iter().filter(|_| status.has_menu));
    keys.extend(status.choice.next.map(|_| ("O", &choice[..])));
    keys.extend_from_slice(status.controls);
    lists::shared(status).for_each(|&control| keys.push(control));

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

    let scale = ((layout.size - 16.0) / card.size()).min_element().min(1.15);
    let middle = layout.size * 0.5;
    hud.boids.clear();
    hud.top.shapes.extend([
        Shape::rectangle(middle, layout.size).filled(BACKDROP.faded(0.7)),
        Shape::rectangle(middle, card.size() * scale)
            .rounded(14.0)
            .painted(FLOOR, Stroke::solid(EDGE, 2.0)),
    ]);
    hud.top.texts.extend(texts.into_iter().map(|text| Text {
        at: (middle + (text.at.position - card.centre()) * scale).into(),
        size: text.size * scale,
        ..text
    }));
}
