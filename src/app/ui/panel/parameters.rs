//! The list of every parameter, in sections by what comes before the dot in its key.

use egui::{CollapsingHeader, RichText, ScrollArea, Ui};

use super::context::PanelContext;
use super::mix;
use super::parameter::{self, BaseValues};
use crate::app::ui::style::{SKY, chip, title};
use crate::lab::sim::PanelKind;
use crate::model::params::{Allowed, Applies, Declaration};
use crate::scenes::{COUNT, SceneConfig};

/// The scene's first parameter comes first, then those of the behaviours that are on, and the rest.
pub fn show(ui: &mut Ui, panel: &mut PanelContext) {
    let lab = panel.lab;
    let scroll = ScrollArea::vertical().id_salt(lab.scene.name).auto_shrink(false);
    scroll.min_scrolled_height(0.0).show(ui, |ui| {
        choose_group(ui, panel);
        list(ui, &*lab.preset_params, panel);
    });
}

fn choose_group(ui: &mut Ui, panel: &mut PanelContext) {
    let groups = panel.lab.params.groups();
    if groups.is_empty() {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        for group in [None].into_iter().chain(groups.into_iter().map(Some)) {
            let button = chip(ui, panel.group.as_deref() == group, group.unwrap_or("Scene"));
            if button
                .on_hover_text("A group has the scene’s values, but for those that it sets")
                .clicked()
            {
                (*panel.group, *panel.draft) = (group.map(String::from), None);
            }
        }
    });
}

fn list(ui: &mut Ui, preset: &dyn SceneConfig, panel: &mut PanelContext) {
    let (lab, group) = (panel.lab, panel.group.clone());
    let all = match group {
        Some(_) => lab.params.group_declarations(),
        None => lab.params.declarations().iter().collect(),
    };
    let is_mix = |declaration: &&Declaration| matches!(declaration.allowed, Allowed::SomeOf { .. });
    let (mixes, mut all): (Vec<_>, Vec<_>) = all.into_iter().partition(is_mix);
    let on = Vec::from_iter(mixes.iter().flat_map(|it| mix::words_on(it, panel)));
    let is_on = |section: Option<&str>| section.is_some_and(|it| on.iter().any(|word| word == it));

    // A comparison takes its agents from the recording, and each group has a count of its own.
    all.retain(|it| lab.kind == PanelKind::Run || it.applies == Applies::Live);
    all.retain(|it| it.key != COUNT || group.is_some() || lab.params.groups().is_empty());
    let (first, rest) = all.split_at(all.len().min(if group.is_some() { 3 } else { 1 }));
    let mut sections = Vec::from_iter(rest.chunk_by(|a, b| section(a) == section(b)));
    sections.sort_by_key(|members| !is_on(section(members[0])));

    let defaults = (lab.scene.defaults)();
    let rows = |ui: &mut Ui, members: &[&'static Declaration], panel: &mut PanelContext| {
        for &declaration in members {
            // A group that the preset lacks falls back on the preset's scene.
            let own_key = declaration.key_in(group.as_deref());
            let setting = preset.setting(&own_key).or_else(|| preset.setting(declaration.key));
            let usual = |it: &dyn SceneConfig| {
                it.quantity(&own_key).or_else(|| it.quantity(declaration.key))
            };
            let base = BaseValues {
                preset: setting
                    .map_or_else(|| panel.run_value(declaration), |it| it.value().clone()),
                usual: [preset, &*defaults].map(usual),
            };
            ui.push_id(declaration.key, |ui| parameter::show(ui, declaration, &base, panel));
        }
    };
    rows(ui, first, panel);
    for declaration in mixes.into_iter().filter(|_| lab.kind == PanelKind::Run) {
        if let Allowed::SomeOf { words, .. } = declaration.allowed {
            mix::show(ui, declaration, words, panel);
        }
    }
    for members in sections {
        let name = section(members[0]);
        // With no section on top of them, the others need no heading.
        if name.is_none() && on.is_empty() {
            rows(ui, members, panel);
            continue;
        }
        let heading = RichText::new(title(name.unwrap_or("general"))).color(SKY);
        let heading = CollapsingHeader::new(heading).id_salt((name, is_on(name)));
        heading
            .default_open(name.is_none() || is_on(name) || on.is_empty())
            .show_unindented(ui, |ui| rows(ui, members, panel));
    }
}

fn section(declaration: &Declaration) -> Option<&'static str> {
    declaration.key.split_once('.').map(|(section, _)| section)
}
