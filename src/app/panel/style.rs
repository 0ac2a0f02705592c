//! How the panel looks: the scenes' colours and lettering, large enough for a projector.

use std::sync::Arc;

use egui::style::{ScrollStyle, WidgetVisuals};
use egui::{
    Align, Button, Color32, Context, FontData, FontDefinitions, FontFamily, FontId, Layout,
    Response, RichText, Stroke, TextStyle, Theme, Ui, vec2,
};

use crate::model::frame::{Colour, palette};

pub const BODY: f32 = 15.5;
pub const SMALL: f32 = 13.5;

pub const PANEL: Color32 = Color32::from_rgb(0x15, 0x1b, 0x2b);
pub const INSET: Color32 = colour(palette::BACKDROP);
pub const RAISED: Color32 = Color32::from_rgb(0x2a, 0x34, 0x4d);
pub const EDGE: Color32 = colour(palette::EDGE);
pub const TEXT: Color32 = colour(palette::TEXT);
pub const MUTED_TEXT: Color32 = Color32::from_rgb(0xb0, 0xbc, 0xd4);
pub const GOLD: Color32 = colour(palette::GOLD);
pub const SKY: Color32 = colour(palette::SKY);

pub const fn colour(Colour([r, g, b, a]): Colour) -> Color32 {
    const fn byte(share: f32) -> u8 {
        (share * 255.0 + 0.5) as u8
    }
    Color32::from_rgba_premultiplied(byte(r), byte(g), byte(b), byte(a))
}

pub fn apply(context: &Context) {
    let mut fonts = FontDefinitions::empty();
    let font = FontData::from_static(epaint_default_fonts::UBUNTU_LIGHT);
    fonts.font_data.insert("lettering".into(), Arc::new(font));
    for family in [FontFamily::Proportional, FontFamily::Monospace] {
        fonts.families.insert(family, vec!["lettering".into()]);
    }
    context.set_fonts(fonts);
    context.set_theme(Theme::Dark);
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.all_styles_mut(|style| {
        for (kind, size) in
            [(TextStyle::Body, BODY), (TextStyle::Button, 15.0), (TextStyle::Small, SMALL)]
        {
            style.text_styles.insert(kind, FontId::proportional(size));
        }
        style.interaction.selectable_labels = false;
        style.interaction.tooltip_delay = 0.3;
        let spacing = &mut style.spacing;
        (spacing.item_spacing, spacing.button_padding) = (vec2(5.0, 5.0), vec2(7.0, 2.5));
        (spacing.tooltip_width, spacing.slider_rail_height) = (290.0, 6.0);
        // As high as a button, so that the words before one are level with it.
        spacing.interact_size.y = 23.0;
        spacing.scroll = ScrollStyle { foreground_color: false, ..ScrollStyle::solid() };

        let visuals = &mut style.visuals;
        (visuals.window_fill, visuals.window_stroke) = (INSET, Stroke::new(1.0, EDGE));
        (visuals.extreme_bg_color, visuals.slider_trailing_fill) = (INSET, true);
        visuals.selection.bg_fill = Color32::from_rgb(0x3a, 0x7c, 0xb0);
        visuals.selection.stroke.color = TEXT;
        let widgets = &mut visuals.widgets;
        paint(&mut widgets.noninteractive, PANEL, TEXT);
        paint(&mut widgets.inactive, RAISED, TEXT);
        paint(&mut widgets.hovered, EDGE, Color32::WHITE);
        paint(&mut widgets.active, EDGE, GOLD);
        widgets.noninteractive.bg_stroke.color = EDGE;
    });
}

fn paint(widget: &mut WidgetVisuals, fill: Color32, ink: Color32) {
    (widget.bg_fill, widget.weak_bg_fill, widget.fg_stroke.color) = (fill, fill, ink);
    widget.corner_radius = 5.into();
}

/// A button that is lit while it is chosen, as the number keys are.
pub fn chip(ui: &mut Ui, is_chosen: bool, text: &str) -> Response {
    let lit = || Button::new(RichText::new(text).color(Color32::BLACK)).fill(GOLD);
    ui.add(if is_chosen { lit() } else { Button::new(text) })
}

pub fn muted(text: impl Into<String>) -> RichText {
    RichText::new(text).size(SMALL).color(MUTED_TEXT)
}

/// Fills the rest of a row, from its right end.
pub fn from_right<T>(ui: &mut Ui, add: impl FnOnce(&mut Ui) -> T) -> T {
    ui.with_layout(Layout::right_to_left(Align::Center), add).inner
}

/// With a capital, and spaces for underscores.
pub fn title(key: &str) -> String {
    let (initial, rest) = key.split_at(1);
    initial.to_uppercase() + &rest.replace('_', " ")
}
