//! Each agent's rules. A transition or a method can be switched off or moved.

use egui::{Button, Label, RichText, ScrollArea, Ui};
use steerlab::rules::{BehaviourTree, Form, Rule, Rules};

use super::context::PanelContext;
use crate::app::action::Action;
use crate::app::ui::style::{GOLD, MUTED_TEXT, SKY, SMALL, TEXT, from_right, muted, row_text};
use crate::lab::sim::Input;
use crate::model::rules::{RuleChange, RuleEdit, RuleSet};

const INDENT: f32 = 12.0;

pub fn show(ui: &mut Ui, all: &RuleSet, panel: &mut PanelContext) {
    let scroll = ScrollArea::vertical().id_salt("rules").auto_shrink(false);
    scroll.min_scrolled_height(0.0).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for (owner, rules) in all.iter() {
            if all.owners.len() > 1 {
                ui.colored_label(GOLD, owner);
            }
            if let Form::Tree(tree) = rules.form() {
                outline(ui, tree);
            }
            let listed = rules.rules();
            for (node, name, actions) in nodes(rules) {
                ui.horizontal_wrapped(|ui| {
                    ui.label(row_text(name).color(SKY));
                    ui.label(muted(
                        Vec::from_iter(actions.iter().map(|&it| rules.action(it))).join(", "),
                    ));
                });
                for (index, rule) in listed.iter().enumerate().filter(|it| it.1.from == node) {
                    let edit = ui.push_id((owner, index), |ui| row(ui, rules, index, rule)).inner;
                    let change =
                        edit.map(|it| RuleChange::Edit(it, all.full_name(owner, &rule.name)));
                    panel.actions.extend(change.map(|it| Action::Send(Input::ChangeRules(it))));
                }
            }
        }
    });
}

/// The states or the tasks, each with its index, its name and its actions.
fn nodes(rules: &Rules) -> Vec<(Option<usize>, &str, &[usize])> {
    match rules.form() {
        Form::Machine(machine) => {
            let any = machine.transitions.iter().any(|it| it.from.is_none()).then_some((
                None,
                "Any state",
                &[][..],
            ));
            let states = machine.states.iter().enumerate();
            any.into_iter()
                .chain(states.map(|(index, it)| (Some(index), &it.name[..], &it.actions[..])))
                .collect()
        }
        Form::Network(network) => {
            let tasks = network.tasks[..network.declared].iter().enumerate();
            tasks
                .map(|(index, it)| {
                    (
                        Some(index),
                        &it.name[..],
                        it.simple.as_ref().map_or(&[][..], |it| &it.actions),
                    )
                })
                .collect()
        }
        Form::Tree(_) => Vec::new(),
    }
}

fn outline(ui: &mut Ui, BehaviourTree { tree, lines, .. }: &BehaviourTree) {
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 0.0;
        for ((depth, _), (name, line)) in tree.outline().zip(lines) {
            ui.horizontal(|ui| {
                ui.add_space(INDENT * depth as f32);
                name.iter().for_each(|it| _ = ui.label(row_text(it).color(SKY)));
                ui.add(Label::new(row_text(line)).truncate());
            });
        }
    });
    ui.add_space(4.0);
}

fn row(ui: &mut Ui, rules: &Rules, index: usize, rule: &Rule<Vec<&str>>) -> Option<RuleEdit> {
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
                if ui.add_enabled(way.neighbour(rules, index).is_some(), button).clicked() {
                    edit = Some(way);
                }
            }
            let name = row_text(&rule.name).color(if rule.is_on { TEXT } else { MUTED_TEXT });
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                ui.add(Label::new(name).truncate())
            });
        });
    });
    let steps = if rule.to.is_empty() { "nothing".into() } else { rule.to.join(", ") };
    let start = if rule.when.is_empty() { "" } else { "if " };
    ui.indent("when", |ui| {
        ui.label(muted(format!("{start}{}: {steps}", rules.text_of(&rule.when))))
    });
    ui.add_space(3.0);
    edit
}
