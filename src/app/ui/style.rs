//! How egui's parts look: the scenes' colours and lettering, large enough for a projector.

use std::sync::Arc;

use egui::panel::{PanelState, TopBottomSide};
use egui::style::{ScrollStyle, WidgetVisuals};
use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align, Align2, Button, Color32, Context, FontData, FontDefinitions, FontFamily, FontId, Frame,
    Id, Layout, Margin, Modal, Painter, Pos2, Rect, Response, RichText, Sense, Stroke, StrokeKind,
    TextStyle, Theme, TopBottomPanel, Ui, vec2,
};

use crate::model::frame::{Colour, palette};

pub const BODY: f32 = 15.5;
const ROW: f32 = 14.5;
pub const SMALL: f32 = 13.5;

pub const PANEL: Color32 = Color32::from_rgb(0x15, 0x1b, 0x2b);
pub const INSET: Color32 = colour(palette::BACKDROP);
pub const RAISED: Color32 = Color32::from_rgb(0x2a, 0x34, 0x4d);
pub const EDGE: Color32 = colour(palette::EDGE);
pub const TEXT: Color32 = colour(palette::TEXT);
pub const MUTED_TEXT: Color32 = Color32::from_rgb(0xb0, 0xbc, 0xd4);
pub const GOLD: Color32 = colour(palette::GOLD);
pub const SKY: Color32 = colour(palette::SKY);
pub const CORAL: Color32 = colour(palette::CORAL);
pub const LILAC: Color32 = colour(palette::LILAC);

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
        style.animation_time = 0.0;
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

/// A button with its key on a cap.
pub fn key_button(ui: &mut Ui, key: &str, label: &str, is_on: bool) -> Response {
    const PADDING: f32 = 5.0;
    let [fill, rim, key_ink, ink] =
        if is_on { [GOLD, GOLD, INSET, GOLD] } else { [INSET, EDGE, MUTED_TEXT, TEXT] };
    let [key, label] = [(key, SMALL, key_ink), (label, 15.0, ink)].map(|(text, size, ink)| {
        ui.painter().layout_no_wrap(text.into(), FontId::proportional(size), ink)
    });
    let cap = vec2((key.size().x + 8.0).max(20.0), 20.0);
    let (area, response) =
        ui.allocate_exact_size(vec2(cap.x + label.size().x + 3.0 * PADDING, 28.0), Sense::click());
    let (cap, painter) = (
        Rect::from_center_size(area.left_center() + vec2(PADDING + cap.x * 0.5, 0.0), cap),
        ui.painter(),
    );
    if response.hovered() {
        painter.rect_filled(area, 6.0, RAISED);
    }
    painter.rect(cap, 5.0, fill, Stroke::new(1.2, rim), StrokeKind::Inside);
    painter.galley(cap.center() - key.size() * 0.5, key, key_ink);
    painter.galley(cap.right_center() + vec2(PADDING, label.size().y * -0.5), label, ink);
    response
}

/// The ground of a part that lies along an edge of the stage.
pub fn band(margin: Margin) -> Frame {
    Frame::new().fill(INSET).inner_margin(margin)
}

/// A part across the top or the foot of the room that is left, as high as its contents.
pub fn across(
    context: &Context,
    side: TopBottomSide,
    id: &str,
    frame: Frame,
    add: impl FnOnce(&mut Ui),
) {
    let id = Id::new(id);
    let before = PanelState::load(context, id).map(|it| it.rect.height());
    let height =
        TopBottomPanel::new(side, id).frame(frame).show(context, add).response.rect.height();
    // egui places and clips it by its height in the last pass.
    if before.is_none_or(|before| (before - height).abs() > 0.5) {
        context.request_discard("a part has another height");
    }
}

/// A box over all else, which is at most `width` wide. Says whether it stays open.
pub fn dialog(context: &Context, title: &str, width: f32, add: impl FnOnce(&mut Ui)) -> bool {
    let room = context.content_rect().size() - vec2(56.0, 64.0);
    let frame =
        Frame::new().fill(PANEL).stroke(Stroke::new(1.5, EDGE)).corner_radius(12).inner_margin(16);
    let dialog =
        Modal::new(Id::new(title)).frame(frame).backdrop_color(Color32::from_black_alpha(150));
    let shown = dialog.show(context, |ui| {
        ui.set_width(width.min(room.x));
        ui.set_max_height(room.y);
        let heading = ui.horizontal(|ui| {
            ui.label(RichText::new(title).size(24.0).color(Color32::WHITE));
            from_right(ui, |ui| key_button(ui, "Esc", "Close", false).clicked())
        });
        ui.add_space(6.0);
        add(ui);
        heading.inner
    });
    !shown.inner && !shown.should_close()
}

/// Paints one line at an anchor, in letters of a size, and cut to a width.
pub fn paint_line(
    painter: &Painter,
    text: &str,
    (at, anchor): (Pos2, Align2),
    (size, width): (f32, f32),
    ink: Color32,
) {
    let job = LayoutJob::simple_singleline(text.into(), FontId::proportional(size), ink);
    let text =
        painter.layout_job(LayoutJob { wrap: TextWrapping::truncate_at_width(width), ..job });
    painter.galley(anchor.anchor_size(at, text.size()).min, text, ink);
}

/// For a row of a list.
pub fn row_text(text: impl Into<String>) -> RichText {
    RichText::new(text).size(ROW)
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
