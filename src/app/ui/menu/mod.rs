//! The Examples menu: every preset and lesson by topic, and pages that open and save files.

mod files;
mod pictures;
mod save;

use egui::{
    Align, Color32, Context, Frame, Image, Label, Margin, RichText, ScrollArea, Sense,
    TextureHandle, Ui, UiBuilder, Vec2, vec2,
};

use files::FilesPage;
use pictures::Pictures;
pub use save::gif_button;

use super::state::WindowState;
use super::style::{self, INSET, RAISED, SKY, muted};
use crate::app::action::Action;
use crate::app::host::IS_PAGE;
use crate::gl::render::Renderer;
use crate::lab::scenario::Example;
use crate::lab::sim::Command;

const MAX_WIDTH: f32 = 1200.0;
const INDEX_WIDTH: f32 = 170.0;
/// Cards are as many to a row as can be this wide.
const MIN_CARD_WIDTH: f32 = 185.0;
const CARD_MARGIN: i8 = 6;

enum Page {
    Examples,
    Files(FilesPage),
    Save,
}

pub struct Menu {
    examples: Vec<Example>,
    /// Begun when it is first opened.
    pictures: Option<Pictures>,
    page: Page,
}

impl Default for Menu {
    fn default() -> Self {
        Self { examples: Example::all(), pictures: None, page: Page::Examples }
    }
}

impl Menu {
    pub fn reset(&mut self) {
        self.page = Page::Examples;
    }

    pub fn show_files(&mut self) {
        self.page = Page::Files(FilesPage::read());
    }

    /// Call it before each frame in which the menu is open.
    pub fn draw_next_picture(&mut self, context: &Context, renderer: &Renderer) {
        self.pictures
            .get_or_insert_with(|| Pictures::begin(&self.examples))
            .draw_next(context, renderer);
    }

    /// Says whether it stays open. Opening or saving anything closes it.
    pub fn show(
        &mut self,
        context: &Context,
        state: WindowState,
        actions: &mut Vec<Action>,
    ) -> bool {
        let before = actions.len();
        let stays_open = style::dialog(context, "Examples", MAX_WIDTH, |ui| {
            let height = ui.available_height();
            ui.horizontal_top(|ui| {
                let layout = egui::Layout::top_down_justified(Align::Min);
                let topic = ui
                    .allocate_ui_with_layout(vec2(INDEX_WIDTH, height), layout, |ui| self.index(ui))
                    .inner;
                ui.add_space(8.0);
                ui.allocate_ui_with_layout(
                    vec2(ui.available_width(), height),
                    egui::Layout::top_down(Align::Min),
                    |ui| {
                        let scroll =
                            ScrollArea::vertical().id_salt(std::mem::discriminant(&self.page));
                        scroll.auto_shrink(false).animated(false).show(ui, |ui| {
                            match &mut self.page {
                                Page::Examples => self.cards(ui, topic, actions),
                                Page::Files(page) => page.show(ui, actions),
                                Page::Save => save::show(ui, state, actions),
                            }
                        });
                    },
                );
            });
        });
        stays_open && actions[before..].iter().all(|it| matches!(it, Action::ChooseFigure(_)))
    }

    /// Returns the topic that was clicked.
    fn index(&mut self, ui: &mut Ui) -> Option<&'static str> {
        let mut clicked = None;
        for members in self.examples.chunk_by(|a, b| a.topic == b.topic) {
            if ui.selectable_label(false, members[0].topic).clicked() {
                (clicked, self.page) = (Some(members[0].topic), Page::Examples);
            }
        }
        ui.separator();
        let is_on_files = matches!(self.page, Page::Files(_));
        if !IS_PAGE && ui.selectable_label(is_on_files, "Open a file").clicked() {
            self.show_files();
        }
        if ui.selectable_label(matches!(self.page, Page::Save), "Save").clicked() {
            self.page = Page::Save;
        }
        clicked
    }

    /// It scrolls to `topic`.
    fn cards(&self, ui: &mut Ui, topic: Option<&str>, actions: &mut Vec<Action>) {
        let across = (ui.available_width() / MIN_CARD_WIDTH).max(1.0) as usize;
        let numbered = Vec::from_iter(self.examples.iter().enumerate());
        for members in numbered.chunk_by(|a, b| a.1.topic == b.1.topic) {
            let heading = ui.label(RichText::new(members[0].1.topic).size(19.0).color(SKY));
            if topic == Some(members[0].1.topic) {
                heading.scroll_to_me(Some(Align::Min));
            }
            for row in members.chunks(across) {
                ui.columns(across, |columns| {
                    for (ui, &(index, example)) in columns.iter_mut().zip(row) {
                        let picture = self.pictures.as_ref().and_then(|it| it.get(index));
                        actions.extend(
                            card(ui, example, picture)
                                .then_some(Action::command(Command::Open(*example))),
                        );
                    }
                });
            }
        }
    }
}

/// Says whether it was clicked.
fn card(ui: &mut Ui, example: &Example, picture: Option<&TextureHandle>) -> bool {
    let builder = UiBuilder::new()
        .id_salt(example.title)
        .sense(Sense::click())
        .layout(egui::Layout::top_down(Align::Min));
    let card = ui.scope_builder(builder, |ui| {
        let fill = if ui.response().hovered() { RAISED } else { Color32::TRANSPARENT };
        Frame::new().fill(fill).corner_radius(8).inner_margin(Margin::same(CARD_MARGIN)).show(
            ui,
            |ui| {
                let shape = Vec2::from(pictures::SIZE.as_vec2().to_array());
                let area = ui.allocate_space(shape * ui.available_width() / shape.x).1;
                match picture {
                    Some(picture) => Image::new(picture).corner_radius(6).paint_at(ui, area),
                    None => _ = ui.painter().rect_filled(area, 6.0, INSET),
                }
                ui.spacing_mut().item_spacing.y = 2.0;
                ui.add(Label::new(RichText::new(example.title).color(Color32::WHITE)).truncate());
                ui.label(muted(example.about));
            },
        );
    });
    let command = || format!("steerlab {}", example.arguments());
    if IS_PAGE { card.response } else { card.response.on_hover_text(command()) }.clicked()
}
