//! The behaviours that have no number key, and the ranks of those that are on.

use egui::{CollapsingHeader, RichText, Ui};

use super::context::PanelContext;
use super::parameter::help;
use crate::app::ui::style::{SKY, chip, muted, title};
use crate::model::params::{Declaration, as_typed};

pub fn words_on(declaration: &Declaration, panel: &PanelContext) -> Vec<String> {
    as_typed(&panel.value(declaration)).split('+').map(String::from).collect()
}

pub fn show(
    ui: &mut Ui,
    declaration: &'static Declaration,
    words: &[&str],
    panel: &mut PanelContext,
) {
    // The number keys do not reach every group.
    let keyed = if panel.group.is_some() { 0 } else { panel.lab.scene.menu.len() };
    let (on, words) = (words_on(declaration, panel), &words[keyed..]);
    let is_used = on.iter().any(|word| words.contains(&&word[..]));
    let heading = CollapsingHeader::new(RichText::new("More behaviours").color(SKY));
    heading.default_open(is_used).show_unindented(ui, |ui| {
        let without =
            |word: &str| Vec::from_iter(on.iter().map(String::as_str).filter(|it| *it != word));
        ui.horizontal_wrapped(|ui| {
            for &word in words {
                let is_on = on.iter().any(|it| it == word);
                if chip(ui, is_on, &title(word)).clicked() {
                    let next =
                        if is_on { without(word) } else { [&[word][..], &without(word)].concat() };
                    if next.is_empty() {
                        panel.warn("One has to stay on. Put another in first");
                    } else {
                        panel.tune(declaration, next.join("+").into());
                    }
                }
            }
        });
        ui.horizontal_wrapped(|ui| {
            ui.label(muted("Ranks")).on_hover_ui(|ui| help(ui, declaration));
            for (rank, word) in (1..).zip(&on) {
                let button = ui.button(format!("{rank} {word}"));
                if button.on_hover_text("Rank it first, for mixing by priority or budget").clicked()
                {
                    panel.tune(
                        declaration,
                        [&[&word[..]][..], &without(word)].concat().join("+").into(),
                    );
                }
            }
        });
    });
}
