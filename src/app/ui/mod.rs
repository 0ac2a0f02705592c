//! All that is round the stage, laid out by egui: the bar of keys, the caption, a game's card, the
//! panel and the menus. Each takes its room from an edge, and the stage has what is left.

mod bands;
mod bar;
mod caption;
mod card;
mod diagram;
mod help;
mod menu;
mod panel;
mod plan;
mod stage;
mod state;
mod style;
mod texts;
mod window;

use std::collections::HashMap;
use std::num::NonZeroUsize;

use egui::epaint::Primitive;
use egui::{Context, FullOutput, RawInput, TextureId, ViewportId};
use glam::{UVec2, Vec2};

use stage::Stages;
pub use state::WindowState;
pub use window::{Dialog, WindowUi};

use super::camera::Fit;
use super::compose::Screen;
use super::figure::Style;
use crate::gl::render::UiPicture;
use crate::lab::sim::Report;
use crate::model::frame::{Colour, Frame, Rect, Theme};

/// Text grows with a window that has more points than this, so that it reads on a projector.
const GROW_ABOVE: Vec2 = Vec2::new(1280.0, 800.0);
/// It shrinks, whatever the scale factor, rather than leave the window fewer than this.
const SHRINK_BELOW: Vec2 = Vec2::new(900.0, 660.0);
/// Between those sizes, a point is this share of the desktop's point.
const MIN_SHARE: f32 = 0.9;
/// egui cannot draw letters at fewer pixels to a point. They are then scaled down afterwards.
const MIN_POINT: f32 = 0.125;
/// A bare picture is for a slide, so its words are this much larger.
const BARE_ZOOM: f32 = 1.25;

/// Pixels to a point. It goes in steps, since egui draws its letters afresh at each new size.
fn point(size: UVec2, scale_factor: f32) -> f32 {
    let [min, max] = [GROW_ABOVE, SHRINK_BELOW].map(|least| (size.as_vec2() / least).min_element());
    let point = (scale_factor * MIN_SHARE).clamp(min, max);
    if point < MIN_POINT { point } else { (point * 32.0).floor() / 32.0 }
}

fn context() -> Context {
    let context = Context::default();
    style::apply(&context);
    context.options_mut(|options| options.max_passes = NonZeroUsize::MIN.saturating_add(2));
    context
}

fn set_size(input: &mut RawInput, size: UVec2, point: f32, scale_factor: f32) {
    let points = size.as_vec2() / point;
    input.screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, points.to_array().into()));
    input.viewports.entry(ViewportId::ROOT).or_default().native_pixels_per_point =
        Some(scale_factor);
}

/// Lays out a picture. It has nothing to press, and no rates, so the same run gives the same picture.
pub fn still(report: &Report, size: UVec2, Style { theme, is_bare }: Style) -> Screen {
    let point = point(size, 1.0) * if is_bare { BARE_ZOOM } else { 1.0 };
    let (context, mut input, mut stages) = (context(), RawInput::default(), Stages::default());
    set_size(&mut input, size, point, point.max(MIN_POINT));
    let output = context.run(input, |context| stages = show_still(context, report, is_bare));
    screen(&context, output, &report.frame, stages, (size, point), theme)
}

fn show_still(context: &Context, report @ Report { frame, .. }: &Report, is_bare: bool) -> Stages {
    if is_bare {
        caption::show_reason(context, frame);
    } else {
        caption::show(context, report, None);
    }
    bands::show(context, frame);
    card::show(context, frame, if is_bare { card::Part::Rules } else { card::Part::All });
    let stages = stage::show(context, frame);
    caption::show_messages(
        context,
        stages.room,
        frame.caption.warning.iter().filter(|_| !is_bare).map(|it| (&it[..], style::CORAL)),
    );
    stages
}

/// Turns what egui has laid out into pixels from the bottom left, and triangles in the theme's colours.
fn screen(
    context: &Context,
    output: FullOutput,
    frame: &Frame,
    stages: Stages,
    (size, point): (UVec2, f32),
    theme: Theme,
) -> Screen {
    let mut primitives = context.tessellate(output.shapes, output.pixels_per_point);
    let mut painted = HashMap::new();
    for primitive in primitives.iter_mut().filter(|_| theme != Theme::Dark) {
        // Any other texture is an example's picture.
        if let Primitive::Mesh(mesh) = &mut primitive.primitive
            && mesh.texture_id == TextureId::default()
        {
            for vertex in &mut mesh.vertices {
                let paint =
                    || style::colour(theme.paint(Colour(vertex.color.to_normalized_gamma_f32())));
                vertex.color = *painted.entry(vertex.color).or_insert_with(paint);
            }
        }
    }
    let pixels = |area: egui::Rect| {
        let [min, max] = [area.left_bottom(), area.right_top()]
            .map(|it| Vec2::new(it.x * point, size.y as f32 - it.y * point));
        Rect { min, max }
    };
    let fit = |frame: &Frame, area| Fit { stage: frame.stage, pixels: pixels(area) };
    Screen {
        size,
        point,
        theme,
        room: pixels(stages.room),
        fit: fit(frame, stages.ours),
        beside: frame.beside.as_ref().zip(stages.beside).map(|(it, area)| fit(&it.frame, area)),
        ui: Some(UiPicture { primitives, textures: output.textures_delta, point }),
    }
}

#[cfg(test)]
mod tests;
