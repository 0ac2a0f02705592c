//! A game's countdown or ending, on top of its stage.

use glam::Vec2;

use crate::gl::render::text_width;
use crate::model::frame::palette::{BACKDROP, MUTED_TEXT, TEXT};
use crate::model::frame::{Align, Announcement, Colour, Layer, Rect, Shape, Stroke, Text};

/// `stage` is in points.
pub fn draw(layer: &mut Layer, stage: Rect, announcement: &Announcement) {
    let height = match *announcement {
        Announcement::Countdown(_) => 0.5,
        Announcement::Ending { height, .. } | Announcement::Strip { height, .. } => height,
    };
    let middle = stage.centre() + Vec2::Y * (height - 0.5) * stage.size().y;
    let mut write = |text: &str, rise: f32, size: f32, weight: f32, colour: Colour| {
        let text = Text::new(text, middle + Vec2::Y * rise, size, colour);
        layer.texts.push(Text { align: Align::Centre, weight, ..text });
    };
    let panel = match announcement {
        // Small and thin, since the wait is there for looking at the board.
        Announcement::Countdown(seconds) => {
            let seconds = seconds.to_string();
            write(&seconds, 0.0, 84.0, 1.0, TEXT);
            let size = Vec2::new(text_width(&seconds, 84.0, 1.0) + 70.0, 120.0);
            Shape::rectangle(middle, size)
                .rounded(60.0)
                .painted(BACKDROP.faded(0.72), Stroke::solid(TEXT.faded(0.7), 2.0))
        }
        Announcement::Ending { headline, detail, colour, .. } => {
            write(headline, 40.0, 42.0, 1.0, *colour);
            write(detail, -12.0, 24.0, 0.6, TEXT);
            write("R: play again   ·   N: new seed", -56.0, 15.0, Text::REGULAR, MUTED_TEXT);
            let width = text_width(headline, 42.0, 1.0).max(text_width(detail, 24.0, 0.6));
            Shape::rectangle(middle, Vec2::new(width.max(270.0) + 64.0, 172.0))
                .rounded(14.0)
                .painted(BACKDROP.faded(0.88), Stroke::solid(*colour, 2.0))
        }
        Announcement::Strip { text, colour, .. } => {
            let size = (stage.size().y * 0.045).min(28.0);
            write(text, 0.0, size, 1.0, *colour);
            let panel = Vec2::new(text_width(text, size, 1.0) + size * 2.0, size * 1.75);
            Shape::rectangle(middle, panel)
                .rounded(size)
                .painted(BACKDROP.faded(0.92), Stroke::solid(*colour, 2.0))
        }
    };
    layer.shapes.push(panel);
}
