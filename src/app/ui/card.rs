//! A game's card, beside its stage: the scoreboard, and the main agent's state machine or plan.

use egui::panel::TopBottomSide::Top;
use egui::{
    Context, Label, Margin, Rect, RichText, ScrollArea, Sense, SidePanel, Stroke, Ui, vec2,
};

use super::style::{self, EDGE, INSET, MUTED_TEXT, PANEL, SKY, from_right, muted};
use super::{diagram, plan};
use crate::model::frame::{Caption, Frame, Gauge, OutlineOf, ScoreItem, TaskStatus};

const WIDTH: f32 = 272.0;
/// Of a larger machine it lists only the transitions that are being tried. The panel has all.
const MAX_TRANSITIONS: usize = 8;

/// How much of it is wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    All,
    /// The panel or the editor needs the card's room.
    Scores,
    /// For a bare picture, and only if they are the selected agent's.
    Rules,
}

pub fn show(context: &Context, Frame { caption, inspection, beside, .. }: &Frame, part: Part) {
    let is_wanted = match part {
        Part::Rules => inspection.as_ref().is_some_and(|it| it.is_main),
        _ => !caption.scoreboard.is_empty(),
    };
    // Two stages have headings in its place.
    if !is_wanted || beside.is_some() {
        return;
    }
    let frame = style::band(Margin::symmetric(14, 10));
    if part == Part::Scores {
        style::across(context, Top, "scores", frame, |ui| {
            ui.spacing_mut().item_spacing.x = 8.0;
            let tile = style::band(Margin::symmetric(10, 4)).fill(PANEL).corner_radius(8);
            ui.columns(caption.scoreboard.len(), |columns| {
                columns
                    .iter_mut()
                    .zip(&caption.scoreboard)
                    .for_each(|(ui, item)| _ = tile.show(ui, |ui| score(ui, item)));
            });
        });
        return;
    }
    let card = SidePanel::left("card").exact_width(WIDTH).resizable(false);
    card.frame(frame.fill(PANEL)).show(context, |ui| {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for item in caption.scoreboard.iter().filter(|_| part == Part::All) {
                score(ui, item);
                ui.separator();
            }
            rules(ui, caption);
        })
    });
}

fn rules(ui: &mut Ui, caption: &Caption) {
    let heading = |ui: &mut Ui, text| {
        ui.add_space(6.0);
        ui.colored_label(SKY, text);
        ui.add_space(4.0);
    };
    if let Some(machine) = &caption.machine {
        heading(ui, "The state machine");
        diagram::show(ui, machine, MAX_TRANSITIONS);
    }
    if let Some(outline) = &caption.outline {
        heading(ui, if outline.of == OutlineOf::Tree { "The behaviour tree" } else { "The plan" });
        // The tasks to come would push the reason up and down.
        let under_way = plan::folded(outline).take_while(|it| it.status != TaskStatus::ToCome);
        plan::show(ui, under_way, &outline.reason);
    }
}

fn score(ui: &mut Ui, ScoreItem { name, value, colour, gauge }: &ScoreItem) {
    let colour = style::colour(*colour);
    ui.spacing_mut().item_spacing = vec2(4.0, 3.0);
    ui.horizontal(|ui| {
        ui.set_height(28.0);
        ui.colored_label(MUTED_TEXT, name);
        from_right(ui, |ui| {
            ui.add(Label::new(RichText::new(value).size(22.0).color(colour)).truncate());
            if let &Some(Gauge::Tokens { held, room }) = gauge {
                let side = (ui.available_width() / room as f32 - 4.0).clamp(1.0, 20.0);
                for place in (0..room).rev() {
                    let token = ui.allocate_response(vec2(side, side), Sense::hover()).rect;
                    ui.painter().circle(
                        token.center(),
                        side * 0.45,
                        if place < held { colour } else { INSET },
                        Stroke::new(1.2, EDGE),
                    );
                }
            }
        });
    });
    match gauge {
        Some(Gauge::Bar(share)) => {
            let track = ui.allocate_response(vec2(ui.available_width(), 8.0), Sense::hover()).rect;
            ui.painter().rect_filled(track, 4.0, EDGE);
            ui.painter().rect_filled(
                Rect::from_min_size(track.min, track.size() * vec2(*share, 1.0)),
                4.0,
                colour,
            );
        }
        Some(Gauge::Note(note)) => _ = ui.add(Label::new(muted(note)).truncate()),
        _ => {}
    }
}
