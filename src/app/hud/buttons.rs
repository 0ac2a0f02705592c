//! The keys that are shown, each of which can also be clicked: the strip along the top, and `O`.

use glam::Vec2;

use super::layout::{Arrangement, Layout, MARGIN, STRIP_HEIGHT};
use crate::app::action::Key;
use crate::gl::render::text_width;
use crate::lab::sim::Report;
use crate::model::frame::palette::{BACKDROP, EDGE, GOLD, MUTED_TEXT, TEXT};
use crate::model::frame::{Align, Layer, Line, Rect, Shape, Stroke, Text};
use crate::scenes::SCENES;

const SIZE: f32 = 15.0;
/// The side of a key cap, and the gap from it to its label, in letter sizes.
const CAP: f32 = 1.4;
const LABEL_GAP: f32 = 0.4;
/// Of a button outside the strip, and the space beside the label of one that has no cap.
pub const HEIGHT: f32 = 26.0;
const PADDING: f32 = 9.0;
/// The least and the most space between two buttons.
const GAPS: [f32; 2] = [9.0, 22.0];
/// A narrower strip has only the first word of each label, and no button for the lessons.
const FULL_LABELS_WIDTH: f32 = 1150.0;

impl Key {
    /// What is written on its cap.
    fn name(self) -> Option<String> {
        Some(match self {
            Self::Digit(digit) => digit.to_string(),
            Self::NextPreset => "O".into(),
            Self::Help => "H".into(),
            Self::Panel => "P".into(),
            Self::Gallery => "G".into(),
            Self::Edit => "E".into(),
            Self::Lesson => "L".into(),
            Self::Original => "Y".into(),
            _ => return None,
        })
    }
}

pub struct Button {
    pub key: Key,
    pub area: Rect,
    label: String,
    is_on: bool,
    size: f32,
}

impl Button {
    /// One of the toolbar's, with its lower left corner at the origin.
    pub fn new(key: Key, label: &str, is_on: bool) -> Self {
        let width = match key.name() {
            Some(_) => width(label, SIZE),
            None => text_width(label, SIZE, 0.8) + 2.0 * PADDING,
        };
        let area = Rect { min: Vec2::ZERO, max: Vec2::new(width, HEIGHT) };
        Self { key, area, label: label.into(), is_on, size: SIZE }
    }
}

/// `shows_help` is `None` for a saved picture, which has only the number keys.
pub fn all(layout: &Layout, report: &Report, shows_help: Option<bool>) -> Vec<Button> {
    let mut buttons = strip(layout, report, shows_help == Some(true));
    buttons.extend(next_preset(layout, report));
    buttons.retain(|button| shows_help.is_some() || matches!(button.key, Key::Digit(_)));
    buttons
}

fn width(label: &str, size: f32) -> f32 {
    size * (CAP + LABEL_GAP) + text_width(label, size, 0.8)
}

fn strip(layout: &Layout, Report { frame, status, .. }: &Report, shows_help: bool) -> Vec<Button> {
    let menu = SCENES.iter().flat_map(|scene| scene.menu).filter(|_| status.has_menu);
    let digits = menu.map(|entry| {
        let first_word =
            entry.label.split(' ').next().filter(|_| layout.size.x < FULL_LABELS_WIDTH);
        let is_on = frame.caption.chosen.contains(&entry.digit);
        (Key::Digit(entry.digit), first_word.unwrap_or(entry.label), is_on)
    });
    let has_lessons = status.has_lab && layout.size.x >= FULL_LABELS_WIDTH;
    let lesson = has_lessons.then_some((Key::Lesson, "Lessons", status.is_lesson));
    let others = [(Key::Help, "Help", shows_help), (Key::Panel, "Panel", layout.has_panel)];
    let others = Vec::from_iter(lesson.into_iter().chain(others));
    let entries = Vec::from_iter(digits.chain(others.iter().copied()));

    // The games, and then the others, stand one more gap apart from those before them.
    let (room, gaps) = (layout.size.x - 2.0 * MARGIN, entries.len() as f32 + 1.0);
    let natural: f32 = entries.iter().map(|(_, label, _)| width(label, SIZE)).sum();
    let gap = ((room - natural) / gaps).clamp(GAPS[0], GAPS[1]);
    let size = SIZE * ((room - gap * gaps) / natural).min(1.0);
    let others_width =
        others.iter().map(|(_, label, _)| width(label, size) + gap).sum::<f32>() - gap;
    let first_game = Key::Digit(SCENES[1].menu[0].digit);

    let mut left = MARGIN;
    let place = |(key, label, is_on): (Key, &str, bool)| {
        match key {
            _ if key == others[0].0 => left = layout.size.x - MARGIN - others_width,
            _ if key == first_game => left += gap,
            _ => {}
        }
        let min = Vec2::new(left, layout.size.y - STRIP_HEIGHT);
        let area = Rect { min, max: min + Vec2::new(width(label, size), STRIP_HEIGHT) };
        left = area.max.x + gap;
        Button { key, area, label: label.into(), is_on, size }
    };
    entries.into_iter().map(place).collect()
}

/// An open panel has a button for each preset, so this one then goes.
fn next_preset(layout: &Layout, Report { status, .. }: &Report) -> Option<Button> {
    let label = status.choice.next.filter(|_| !(layout.has_panel && status.has_lab))?;
    let (size, caption) = (Vec2::new(width(label, SIZE), HEIGHT), layout.caption);
    let min = match layout.arrangement {
        Arrangement::Sides => Vec2::new(layout.stage.max.x + MARGIN, MARGIN),
        _ => caption.max - size - Vec2::Y * 6.0,
    };
    let area = Rect { min, max: min + size };
    Some(Button { key: Key::NextPreset, area, label: label.into(), is_on: false, size: SIZE })
}

pub fn draw(hud: &mut Layer, layout: &Layout, buttons: &[Button]) {
    let strip = Rect { min: Vec2::Y * (layout.size.y - STRIP_HEIGHT), max: layout.size };
    hud.shapes.push(Shape::covering(strip).filled(BACKDROP));
    let [from, to] = [strip.min, strip.min.with_x(strip.max.x)].map(Into::into);
    hud.lines.push(Line { from, to, stroke: Stroke::solid(EDGE, 1.0) });
    buttons.iter().for_each(|button| draw_button(hud, button));
}

pub fn draw_button(hud: &mut Layer, &Button { key, area, ref label, is_on, size }: &Button) {
    let (fill, rim, ink) =
        if is_on { (GOLD, GOLD, BACKDROP) } else { (BACKDROP, EDGE, MUTED_TEXT) };
    let Some(name) = key.name() else {
        hud.shapes.push(Shape::covering(area).rounded(7.0).painted(fill, Stroke::solid(rim, 1.2)));
        let (colour, weight) = if is_on { (ink, 0.8) } else { (TEXT, 0.45) };
        let text = Text::new(label, area.centre(), size, colour);
        return hud.texts.push(Text { align: Align::Centre, weight, ..text });
    };
    let cap = area.centre().with_x(area.min.x + size * CAP * 0.5);
    let shape = Shape::rectangle(cap, Vec2::splat(size * CAP)).rounded(size * 0.32);
    hud.shapes.push(shape.painted(fill, Stroke::solid(rim, 1.2)));
    let (colour, weight) = if is_on { (GOLD, 0.8) } else { (TEXT, 0.45) };
    let at = cap + Vec2::X * size * (CAP * 0.5 + LABEL_GAP);
    hud.texts.extend([
        Text { align: Align::Centre, weight: 0.9, ..Text::new(name, cap, size - 1.0, ink) },
        Text { weight, halo: BACKDROP, ..Text::new(label, at, size, colour) },
    ]);
}
