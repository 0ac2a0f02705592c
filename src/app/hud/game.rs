//! A game's text on and round its stage: the scoreboard and the announcement.

use glam::Vec2;

use super::layout::Layout;
use crate::gl::render::{size_to_fit, text_width};
use crate::model::frame::palette::{BACKDROP, EDGE, FLOOR, MUTED_TEXT, TEXT};
use crate::model::frame::{
    Align, Announcement, Colour, Gauge, Image, Layer, Rect, ScoreItem, Shape, Stroke, Text,
};

const PADDING: f32 = 12.0;

pub fn scoreboard(hud: &mut Layer, layout: &Layout, readings: &[ScoreItem], has_plan: bool) {
    for (card, reading) in layout.score_cards(readings.len(), has_plan).zip(readings) {
        draw_reading(hud, card, reading);
    }
}

/// A box that text stays readable on, whatever is behind it.
pub fn card(area: Rect) -> Shape {
    Shape::covering(area).rounded(8.0).painted(FLOOR, Stroke::solid(EDGE, 1.0))
}

fn draw_reading(hud: &mut Layer, area: Rect, ScoreItem { name, value, colour, gauge }: &ScoreItem) {
    hud.shapes.push(card(area));
    let Rect { min, max } = area.grown(-PADDING);
    let has_second_line = matches!(gauge, Some(Gauge::Bar(_) | Gauge::Note(_)));
    let level = area.centre().y + if has_second_line { 7.0 } else { 0.0 };

    let name =
        Text { weight: 0.8, ..Text::new(name.to_uppercase(), min.with_y(level), 12.0, MUTED_TEXT) };
    let room = max.x - min.x - text_width(&name.text, name.size, name.weight) - 8.0;
    let size = size_to_fit(value, 22.0, 1.0, room);
    let value = Text::new(value, max.with_y(level), size, *colour);
    hud.texts.extend([name, Text { align: Align::Right, weight: 1.0, ..value }]);

    let second_line = Rect { min: min.with_y(level - 22.0), max: max.with_y(level - 14.0) };
    match gauge {
        None => {}
        Some(Gauge::Bar(share)) => bar(hud, second_line, *share, *colour),
        Some(Gauge::Note(note)) => {
            let size = size_to_fit(note, 12.5, Text::REGULAR, second_line.size().x);
            let note = Text::new(note, max.with_y(level - 20.0), size, MUTED_TEXT);
            hud.texts.push(Text { align: Align::Right, ..note });
        }
        &Some(Gauge::Tokens { sprite, held, room: places }) => {
            let pitch = (room / places as f32).min(40.0);
            for place in 0..places {
                let at = Vec2::new(max.x - pitch * ((places - place) as f32 - 0.5), level);
                let socket = Shape::circle(at, pitch * 0.45);
                hud.shapes.push(socket.painted(BACKDROP, Stroke::solid(EDGE, 1.2)));
                hud.images.extend((place < held).then(|| Image::new(sprite, at, pitch * 0.7)));
            }
        }
    }
}

fn bar(hud: &mut Layer, track: Rect, share: f32, colour: Colour) {
    let filled = Rect { max: track.max.with_x(track.min.x + track.size().x * share), ..track };
    hud.shapes.push(Shape::covering(track).rounded(4.0).filled(BACKDROP));
    if share > 0.0 {
        hud.shapes.push(Shape::covering(filled).rounded(4.0).filled(colour));
    }
}

pub fn announcement(hud: &mut Layer, layout: &Layout, announcement: &Announcement) {
    let height = match *announcement {
        Announcement::Countdown(_) => 0.5,
        Announcement::Ending { height, .. } | Announcement::Strip { height, .. } => height,
    };
    let middle = layout.stage.centre() + Vec2::Y * (height - 0.5) * layout.stage.size().y;
    let mut write = |text: &str, rise: f32, size: f32, weight: f32, colour: Colour| {
        let text = Text::new(text, middle + Vec2::Y * rise, size, colour);
        hud.texts.push(Text { align: Align::Centre, weight, ..text });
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
            let size = (layout.stage.size().y * 0.045).min(28.0);
            write(text, 0.0, size, 1.0, *colour);
            let panel = Vec2::new(text_width(text, size, 1.0) + size * 2.0, size * 1.75);
            Shape::rectangle(middle, panel)
                .rounded(size)
                .painted(BACKDROP.faded(0.92), Stroke::solid(*colour, 2.0))
        }
    };
    hud.shapes.push(panel);
}
