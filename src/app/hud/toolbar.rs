//! What lies along the top of the stage: the gallery's presets or the editor's tools, the keys that
//! open those, and the legend of groups.

use glam::Vec2;

use super::WindowState;
use super::buttons::{Button, HEIGHT, draw_button};
use super::layout::{Layout, MARGIN};
use crate::app::action::Key;
use crate::app::editor::editable;
use crate::gl::render::{size_to_fit, text_width};
use crate::lab::sim::Report;
use crate::model::frame::palette::{BACKDROP, GOLD, MUTED_TEXT};
use crate::model::frame::{Colour, Layer, Rect, Shape, Text};
use crate::scenes::Tool;

const GAP: f32 = 6.0;
/// Between buttons of different kinds.
const WIDE_GAP: f32 = 18.0;
const SIZE: f32 = 15.0;
const ROW: f32 = 24.0;
/// The buttons at the right, which come first.
const KEYS: usize = 3;
const MAX_LEGEND: usize = 6;

/// `tool` is the editor's, if that is open.
pub fn buttons(layout: &Layout, report: &Report, tool: Option<Tool>) -> Vec<Button> {
    let Some((scene, lab)) = editable(report).zip(report.lab.as_ref()) else { return Vec::new() };
    let shows_gallery = lab.preset.is_example && tool.is_none();
    let mut buttons = Vec::new();
    let mut place = |mut button: Button, corner: Vec2| {
        button.area = Rect { min: corner, max: corner + button.area.size() };
        buttons.push(button);
    };

    let mut right = Vec2::new(layout.viewport.max.x - MARGIN, layout.viewport.max.y - GAP - HEIGHT);
    for button in [
        Button::new(Key::Edit, "Edit", tool.is_some()),
        Button::new(Key::Gallery, "Gallery", shows_gallery),
        Button::new(Key::Original, "Beside the C++", lab.futures.is_original),
    ] {
        right.x -= button.area.size().x;
        place(button, right);
        right.x -= WIDE_GAP;
    }

    let examples = lab.scene.presets.iter().enumerate().filter(|(_, it)| it.is_example);
    let kinds: Vec<Vec<Button>> = match tool {
        Some(tool) => vec![
            Tool::ALL.map(|it| Button::new(Key::Tool(it), it.name(), it == tool)).into(),
            (0..)
                .zip(scene.switches())
                .map(|(place, (name, is_on))| Button::new(Key::Switch(place), name, is_on))
                .collect(),
            vec![
                Button::new(Key::Undo, "Undo", false),
                Button::new(Key::SaveScene, "Save scene", false),
            ],
        ],
        None if shows_gallery => vec![
            examples
                .map(|(index, it)| {
                    Button::new(Key::Preset(index), it.hint, it.name == lab.preset.name)
                })
                .collect(),
        ],
        None => Vec::new(),
    };
    let mut corner = right.with_x(left(layout));
    for kind in kinds {
        for button in kind {
            let width = button.area.size().x;
            let end = if corner.y == right.y { right.x } else { layout.viewport.max.x - MARGIN };
            if corner.x + width > end {
                corner = Vec2::new(left(layout), corner.y - HEIGHT - GAP);
            }
            place(button, corner);
            corner.x += width + GAP;
        }
        corner.x += WIDE_GAP - GAP;
    }
    buttons
}

fn left(layout: &Layout) -> f32 {
    // A caption that is beside the stage reaches the top.
    let is_beside = layout.caption.max.y >= layout.viewport.max.y;
    if is_beside { layout.stage.min.x + GAP } else { MARGIN }
}

pub fn draw(hud: &mut Layer, layout: &Layout, report: &Report, live: Option<&WindowState>) {
    let buttons = live.map_or_else(Vec::new, |live| buttons(layout, report, live.tool));
    if let [edit, _, leftmost, ..] = &buttons[..] {
        let area =
            Rect { min: leftmost.area.min - Vec2::X * 4.0, max: edit.area.max + Vec2::X * 4.0 };
        hud.shapes.push(Shape::covering(area).rounded(7.0).filled(BACKDROP.faded(0.85)));
    }
    buttons.iter().for_each(|button| draw_button(hud, button));

    let lowest =
        buttons.iter().skip(KEYS).map(|it| it.area.min.y).fold(layout.viewport.max.y, f32::min);
    let legend = if report.frame.beside.is_some() { &[][..] } else { &report.frame.caption.legend };
    let more = (legend.len() > MAX_LEGEND)
        .then(|| (format!("and {} more", legend.len() - MAX_LEGEND), MUTED_TEXT));
    let tip = live.and_then(|live| live.tool).map(|tool| (tool.tip().to_owned(), GOLD));
    let rows = tip.into_iter().chain(legend.iter().take(MAX_LEGEND).cloned()).chain(more);
    // The first row may be level with the keys at the right.
    let keys_left = buttons.last().filter(|_| buttons.len() == KEYS).map(|it| it.area.min.x);
    let room = keys_left.unwrap_or(layout.viewport.max.x) - MARGIN - GAP - left(layout);
    for (index, (text, colour)) in (0_u8..).zip(rows) {
        let at = Vec2::new(left(layout), lowest - GAP - ROW * (f32::from(index) + 0.5));
        row(hud, text, colour, at, room);
    }
}

fn row(hud: &mut Layer, text: String, colour: Colour, left: Vec2, room: f32) {
    let size = size_to_fit(&text, SIZE, 0.6, room - GAP);
    let card = Vec2::new(text_width(&text, size, 0.6) + 2.0 * GAP, ROW - 2.0);
    let shape = Shape::rectangle(left + Vec2::X * card.x * 0.5, card);
    hud.shapes.push(shape.rounded(7.0).filled(BACKDROP.faded(0.85)));
    hud.texts.push(Text { weight: 0.6, ..Text::new(text, left + Vec2::X * GAP, size, colour) });
}
