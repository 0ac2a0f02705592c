//! An agent's transitions or methods, each of which can be switched off or moved.

use egui::{Button, Label, RichText, ScrollArea, Ui};

use super::context::PanelContext;
use crate::app::action::Action;
use crate::app::ui::style::{MUTED_TEXT, SKY, SMALL, TEXT, from_right, muted, row_text};
use crate::lab::sim::Input;
use crate::model::rules::{RuleChange, RuleEdit, Rules, Step};

pub fn show(ui: &mut Ui, rules: &Rules, panel: &mut PanelContext) {
    let scroll = ScrollArea::vertical().id_salt("rules").auto_shrink(false);
    scroll.min_scrolled_height(0.0).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for (index, node) in rules.nodes.iter().enumerate() {
            ui.horizontal_wrapped(|ui| {
                ui.label(row_text(node.name).color(SKY));
                ui.label(muted(names(rules, node.actions.iter().map(|&it| Step::Action(it)))));
            });
            for rule in (0..rules.rules.len()).filter(|&it| rules.rules[it].node == index) {
                ui.push_id(rule, |ui| row(ui, rules, rule, panel));
            }
        }
    });
}

fn row(ui: &mut Ui, rules: &Rules, index: usize, panel: &mut PanelContext) {
    let rule = &rules.rules[index];
    let mut edit = None;
    ui.horizontal(|ui| {
        let mut is_on = rule.is_on;
        if ui
            .checkbox(&mut is_on, "")
            .on_hover_text("Switch it off or on, from this tick")
            .changed()
        {
            edit = Some(if is_on { RuleEdit::SwitchOn } else { RuleEdit::SwitchOff });
        }
        from_right(ui, |ui| {
            for (way, label) in [(RuleEdit::MoveDown, "down"), (RuleEdit::MoveUp, "up")] {
                let button = Button::new(RichText::new(label).size(SMALL)).small();
                if ui.add_enabled(rules.neighbour(index, way).is_some(), button).clicked() {
                    edit = Some(way);
                }
            }
            let name = row_text(rule.name).color(if rule.is_on { TEXT } else { MUTED_TEXT });
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                ui.add(Label::new(name).truncate())
            });
        });
    });
    let steps = Some(names(rules, rule.steps.iter().copied())).filter(|it| !it.is_empty());
    let when = if rule.conditions.is_empty() { rule.when() } else { format!("if {}", rule.when()) };
    ui.indent("when", |ui| {
        ui.label(muted(format!("{when}: {}", steps.as_deref().unwrap_or("nothing"))))
    });
    ui.add_space(3.0);
    panel
        .actions
        .extend(edit.map(|it| Action::Send(Input::ChangeRules(RuleChange::Edit(it, rule.name)))));
}

fn names(rules: &Rules, steps: impl Iterator<Item = Step>) -> String {
    Vec::from_iter(steps.map(|step| rules.step_name(step))).join(", ")
}
