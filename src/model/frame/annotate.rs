//! Annotations that any scene can add, so that they look the same everywhere.

use glam::Vec2;

use super::{Align, Anchor, Colour, Frame, Line, Shape, Stroke, Text, palette};

impl Frame {
    /// A label next to `at`, on the side that the unit vector `side` points to.
    pub fn label(&mut self, text: &str, at: Anchor, side: Vec2, colour: Colour) {
        self.top.texts.push(self.words(text, at, side, colour));
    }

    /// Takes away any [`Self::label`] at this place.
    pub fn remove_label(&mut self, at: Anchor) {
        let place = self.words("", at, Vec2::ZERO, Colour::CLEAR).at.position;
        self.top.texts.retain(|it| it.at.position != place);
    }

    /// A label that the agents pass over.
    pub fn floor_label(&mut self, text: &str, at: Anchor, side: Vec2, colour: Colour) {
        self.floor.texts.push(self.words(text, at, side, colour));
    }

    fn words(&self, text: &str, at: Anchor, side: Vec2, colour: Colour) -> Text {
        let align = match side.x {
            ..-0.35 => Align::Right,
            0.35.. => Align::Left,
            _ => Align::Centre,
        };
        // Far enough in that no word is cut off at the edge of the picture.
        let inset = self.stage.size() * Vec2::new(0.06, 0.025);
        let position = at.position.clamp(self.stage.min + inset, self.stage.max - inset);
        let at = Anchor::moving(
            position,
            Vec2::select(position.cmpeq(at.position), at.velocity, Vec2::ZERO),
        )
        .offset_on_screen(at.screen_offset);
        let text = Text::new(text, at.offset_on_screen(side * 14.0), 15.0, colour);
        Text { align, weight: 0.55, backing: palette::FLOOR.faded(0.88), ..text }
    }

    /// A radius round `centre`: tinted under the agents, and outlined over them.
    pub fn ring(&mut self, centre: Anchor, radius: f32, colour: Colour) {
        let circle = Shape::circle(centre, radius);
        self.floor.shapes.push(circle.filled(colour.faded(0.09)));
        self.top.shapes.push(circle.painted(Colour::CLEAR, Stroke::dashed(colour, 1.5)));
    }

    /// A ring with its name above it, or below where the stage has no room.
    pub fn named_ring(&mut self, centre: Anchor, radius: f32, colour: Colour, name: &str) {
        self.ring(centre, radius, colour);
        self.name_ring(centre, radius, colour, name);
    }

    pub fn name_ring(&mut self, centre: Anchor, radius: f32, colour: Colour, name: &str) {
        let room_above = centre.position.y + radius < self.stage.max.y - 0.04 * self.stage.size().y;
        let side = if room_above { Vec2::Y } else { Vec2::NEG_Y };
        self.label(name, centre.plus(side * radius), side, colour);
    }

    /// A ring round one agent. Its size is in points, so it shows at any zoom.
    pub fn highlight(&mut self, at: Anchor, radius: f32, colour: Colour) {
        let ring = Shape::dot(at, radius, Colour::CLEAR);
        self.top.shapes.push(Shape { outline: Stroke::solid(colour, radius / 7.0), ..ring });
    }

    /// The inspector's mark round a piece of this size.
    pub fn selection(&mut self, at: Anchor, radius: f32) {
        let rim = Stroke::solid(palette::TEXT, 2.5);
        self.top.shapes.push(Shape::circle(at, radius).painted(Colour::CLEAR, rim));
    }

    pub fn arrow(&mut self, from: Anchor, vector: Vec2, colour: Colour) {
        self.stroked_arrow(from, vector, Stroke::solid(colour, 2.2));
    }

    pub fn stroked_arrow(&mut self, from: Anchor, vector: Vec2, stroke: Stroke) {
        let (to, back) = (from.plus(vector), -vector.normalize_or_zero());
        let barb = |side: f32| to.offset_on_screen(back * 9.0 + back.perp() * side);
        // A dark edge keeps it apart from a crowd.
        for stroke in [Stroke::solid(palette::FLOOR.faded(0.85), stroke.width + 4.0), stroke] {
            self.top.lines.extend([from, barb(4.5), barb(-4.5)].map(|from| Line {
                from,
                to,
                stroke,
            }));
        }
    }
}
