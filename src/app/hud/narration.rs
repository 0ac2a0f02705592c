//! A lesson's words, in their band above the stage.

use glam::Vec2;

use super::layout::{Layout, MARGIN, NARRATION_HEIGHT};
use crate::gl::render::{size_to_fit, wrap};
use crate::model::frame::palette::{SKY, TEXT};
use crate::model::frame::{Align, Caption, Colour, Layer, Line, Rect, Shape, Stroke, Text};

const FILL: Colour = Colour::hex(0x16263f);
const SIZE: f32 = 21.0;
const WEIGHT: f32 = 0.5;
/// From one line to the next, in letter sizes.
const LEADING: f32 = 1.25;

pub fn draw(hud: &mut Layer, layout: &Layout, caption: &Caption) {
    let Some(text) = &caption.narration else { return };
    let low = layout.viewport.max;
    let band = Rect { min: low.with_x(0.0), max: low + Vec2::Y * NARRATION_HEIGHT };
    hud.shapes.push(Shape::covering(band).filled(FILL));
    hud.lines.push(Line {
        from: band.min.into(),
        to: low.into(),
        stroke: Stroke::solid(SKY.faded(0.6), 1.5),
    });

    let room = (band.size() - Vec2::new(4.0 * MARGIN, 10.0)).max(Vec2::ONE);
    let mut size = SIZE;
    while wrap(text, size, WEIGHT, room.x).len() as f32 * size * LEADING > room.y {
        size *= 0.95;
    }
    let lines = wrap(text, size, WEIGHT, room.x);
    let top = band.centre() + Vec2::Y * size * LEADING * (lines.len() as f32 - 1.0) * 0.5;
    for (line, index) in lines.into_iter().zip(0_u16..) {
        let (at, size) = (
            top - Vec2::Y * size * LEADING * f32::from(index),
            size_to_fit(&line, size, WEIGHT, room.x),
        );
        hud.texts.push(Text {
            align: Align::Centre,
            weight: WEIGHT,
            ..Text::new(line, at, size, TEXT)
        });
    }
}
