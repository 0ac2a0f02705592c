//! A column of text, written from the top down. Everything here is in points.

use glam::Vec2;

use super::layout::{COLUMN, MARGIN};
use crate::frame::palette::{BACKDROP, EDGE, GOLD, MUTED_TEXT, TEXT};
use crate::frame::{Align, Boid, Colour, Frame, Shape, Stroke, Text};
use crate::render::{size_to_fit, text_width, wrap};
use crate::scenes::MenuEntry;

pub const WIDTH: f32 = COLUMN - 1.5 * MARGIN;

/// The sizes that differ between a roomy column and a dense one.
pub struct Style {
    pub title: f32,
    pub body: f32,
    pub row: f32,
    pub menu_row: f32,
    pub gap: f32,
    /// How far in the menu's second part begins, if it stands beside the first and not below it.
    pub menu_aside: Option<f32>,
}

pub const LARGE: Style =
    Style { title: 34.0, body: 15.5, row: 25.0, menu_row: 36.0, gap: 24.0, menu_aside: None };
/// For a plan, which has more rows than a roomy column holds.
pub const MEDIUM: Style = Style { body: 14.5, row: 22.0, gap: 12.0, ..LARGE };
pub const SMALL: Style = Style {
    title: 26.0,
    body: 14.0,
    row: 18.5,
    menu_row: 23.0,
    gap: 11.0,
    menu_aside: Some(134.0),
};

pub struct Column<'a> {
    pub hud: &'a mut Frame,
    pub style: &'static Style,
    /// The top left of what is written next.
    pen: Vec2,
}

impl<'a> Column<'a> {
    pub fn new(hud: &'a mut Frame, style: &'static Style, top_left: Vec2) -> Self {
        Self { hud, style, pen: top_left }
    }

    pub fn gap(&mut self) {
        self.pen.y -= self.style.gap;
    }

    pub fn heading(&mut self, text: &str) {
        self.heading_as_written(&text.to_uppercase());
    }

    /// For a name whose capitals mean something.
    pub fn heading_as_written(&mut self, text: &str) {
        let at = self.next_row(self.style.row);
        self.write(Text { weight: 0.8, ..Text::new(text, at, 12.0, MUTED_TEXT.faded(0.8)) });
    }

    /// As large as fits. The height is the same for any title, so nothing below it ever moves.
    pub fn title(&mut self, text: &str) {
        let height = self.style.title * 1.4;
        let middle = self.next_row(height);
        let sizes = (10..=self.style.title as u8).rev().map(f32::from);
        let mut wrapped = sizes.map(|size| (size, wrap(text, size, 1.0, WIDTH)));
        let fits = |(size, lines): &(f32, Vec<String>)| {
            lines.len() as f32 * size * 1.15 <= height * 0.9
                && lines.iter().all(|line| text_width(line, *size, 1.0) <= WIDTH)
        };
        let (size, lines) =
            wrapped.find(fits).unwrap_or_else(|| (10.0, wrap(text, 10.0, 1.0, WIDTH)));
        let top = middle + Vec2::Y * (lines.len() as f32 - 1.0) * size * 0.575;
        for (index, line) in lines.into_iter().enumerate() {
            let at = top - Vec2::Y * index as f32 * size * 1.15;
            self.write(Text { weight: 1.0, ..Text::new(line, at, size, TEXT) });
        }
    }

    /// Takes up exactly `rows` rows.
    pub fn paragraph(&mut self, text: &str, rows: usize) {
        let mut lines = wrap(text, self.style.body, Text::REGULAR, WIDTH).into_iter();
        for _ in 0..rows {
            let at = self.next_row(self.style.body * 1.36);
            self.write(Text::new(
                lines.next().unwrap_or_default(),
                at,
                self.style.body,
                MUTED_TEXT,
            ));
        }
        debug_assert!(lines.next().is_none(), "{rows} rows cannot hold \"{text}\"");
    }

    /// The number keys, in two parts, of which the first is the longer.
    pub fn menu<'m>(
        &mut self,
        first: &[MenuEntry],
        second: impl Iterator<Item = &'m MenuEntry>,
        chosen: &[u8],
    ) {
        let top = self.pen;
        first.iter().for_each(|entry| self.menu_entry(entry, chosen));
        match self.style.menu_aside {
            Some(indent) => {
                let mut aside = Column::new(self.hud, self.style, top + Vec2::X * indent);
                second.for_each(|entry| aside.menu_entry(entry, chosen));
            }
            None => {
                self.pen.y -= self.style.gap * 0.5;
                second.for_each(|entry| self.menu_entry(entry, chosen));
            }
        }
    }

    fn menu_entry(&mut self, entry: &MenuEntry, chosen: &[u8]) {
        let Style { menu_row, body, .. } = *self.style;
        let left = self.next_row(menu_row);
        key_cap(self.hud, entry, chosen, left, (menu_row - 4.0).min(26.0), body);
    }

    /// A name on the left and its value on the right.
    pub fn figure(&mut self, name: &str, value: &str) {
        let (at, size) = (self.next_row(self.style.row), self.style.body);
        self.write(Text::new(name, at, size, MUTED_TEXT));
        // A twenty-digit seed has to shrink.
        let room = WIDTH - text_width(name, size, Text::REGULAR) - 8.0;
        let size = size_to_fit(value, size, 0.55, room);
        self.write(Text {
            align: Align::Right,
            weight: 0.55,
            ..Text::new(value, at + Vec2::X * WIDTH, size, TEXT)
        });
    }

    /// A remark on the row above.
    pub fn hint(&mut self, text: &str) {
        let at = self.next_row(self.style.row) + Vec2::X * WIDTH;
        self.write(Text { align: Align::Right, ..Text::new(text, at, self.style.body, GOLD) });
    }

    pub fn control(&mut self, keys: &str, does: &str) {
        let (at, size) = (self.next_row(self.style.row), self.style.body - 0.5);
        self.write(Text { weight: 0.55, ..Text::new(keys, at, size, TEXT) });
        self.write(Text::new(does, at + Vec2::X * size * 6.3, size, MUTED_TEXT));
    }

    /// The key to the boids' colours: a ring of them, drawn by the same shader.
    pub fn compass(&mut self) {
        const DARTS: u8 = 12;
        let centre = self.next_row(84.0) + Vec2::X * 40.0;
        self.hud.boid_length = 17.0;
        self.hud.boids.extend((0..DARTS).map(|dart| {
            let heading =
                Vec2::from_angle(f32::from(dart) / f32::from(DARTS) * std::f32::consts::TAU);
            Boid { position: centre + heading * 30.0, velocity: Vec2::ZERO, heading }
        }));
        for (line, rise) in [("Colour shows", 10.0), ("the heading", -10.0)] {
            self.write(Text::new(
                line,
                centre + Vec2::new(56.0, rise),
                self.style.body,
                MUTED_TEXT,
            ));
        }
    }

    /// Moves down by `height`, and returns the middle of the left edge of what was passed.
    pub fn next_row(&mut self, height: f32) -> Vec2 {
        self.pen.y -= height;
        self.pen + Vec2::Y * height * 0.5
    }

    fn write(&mut self, text: Text) {
        self.hud.top.texts.push(text);
    }
}

/// A key cap of this side, and what it chooses. Returns how wide they are.
pub fn key_cap(
    hud: &mut Frame,
    entry: &MenuEntry,
    chosen: &[u8],
    left: Vec2,
    side: f32,
    size: f32,
) -> f32 {
    let &MenuEntry { digit, label } = entry;
    let (chosen, cap) = (chosen.contains(&digit), left + Vec2::X * side * 0.5);
    let (fill, rim, figure) =
        if chosen { (GOLD, GOLD, BACKDROP) } else { (Colour::CLEAR, EDGE, MUTED_TEXT) };
    let shape = Shape::rectangle(cap, Vec2::splat(side)).rounded(side * 0.23);
    hud.top.shapes.push(shape.painted(fill, Stroke::solid(rim, 1.2)));
    let (colour, weight) = if chosen { (GOLD, 0.8) } else { (TEXT, Text::REGULAR) };
    hud.top.texts.extend([
        Text {
            align: Align::Centre,
            weight: 0.9,
            ..Text::new(digit.to_string(), cap, size, figure)
        },
        Text { weight, ..Text::new(label, cap + Vec2::X * (side * 0.92), size + 1.5, colour) },
    ]);
    side * 1.42 + text_width(label, size + 1.5, 0.8)
}
