//! The list of every parameter, grouped by what comes before the dot in its key.

use egui::{CollapsingHeader, RichText, ScrollArea, Ui};

use super::context::PanelContext;
use super::parameter::{self, BaseValues};
use super::style::{SKY, title};
use crate::params::{Allowed, Applies, Declaration};
use crate::scenario::Scenario;
use crate::sim::{PanelData, PanelKind};

/// The preset that is on, which is what a parameter is reset to. It is read once, not every frame.
#[derive(Default)]
pub struct Presets(Option<Scenario>);

impl Presets {
    fn of(&mut self, &PanelData { scene, preset, .. }: &PanelData) -> &Scenario {
        self.0.take_if(|read| (read.scene.name, read.preset.name) != (scene.name, preset.name));
        self.0.get_or_insert_with(|| Scenario::from_preset(scene, preset))
    }
}

/// The scene's first parameter comes first, then those of the behaviours that are on, and the rest.
pub fn show(ui: &mut Ui, presets: &mut Presets, panel: &mut PanelContext) {
    let lab = panel.lab;
    let (preset, defaults) = (&presets.of(lab).params, (lab.scene.defaults)());
    let is_mix = |declaration: &&Declaration| matches!(declaration.allowed, Allowed::SomeOf { .. });
    let (mixes, all): (Vec<_>, Vec<_>) = lab.params.declarations().iter().partition(is_mix);
    let on = Vec::from_iter(mixes.iter().flat_map(|mix| parameter::words_on(mix, panel)));
    let is_on =
        |group: Option<&str>| group.is_some_and(|group| on.iter().any(|word| word == group));

    // A comparison takes its agents from the recording.
    let is_shown = |it: &&Declaration| lab.kind == PanelKind::Run || it.applies == Applies::Live;
    let all = Vec::from_iter(all.into_iter().filter(is_shown));
    let Some((first, rest)) = all.split_first() else { return };
    let mut groups = Vec::from_iter(rest.chunk_by(|a, b| group(a) == group(b)));
    groups.sort_by_key(|members| !is_on(group(members[0])));
    let mut rows = |ui: &mut Ui, members: &[&'static Declaration]| {
        for &declaration in members {
            let base =
                BaseValues { preset: preset.get(declaration), default: defaults.get(declaration) };
            ui.push_id(declaration.key, |ui| parameter::show(ui, declaration, &base, panel));
        }
    };
    let scroll = ScrollArea::vertical().id_salt(lab.scene.name).auto_shrink(false);
    scroll.min_scrolled_height(0.0).show(ui, |ui| {
        rows(ui, &[first]);
        for members in groups {
            let name = group(members[0]);
            // With no group on top of them, the ungrouped need no heading.
            if name.is_none() && on.is_empty() {
                rows(ui, members);
                continue;
            }
            let heading = RichText::new(title(name.unwrap_or("general"))).color(SKY);
            let heading = CollapsingHeader::new(heading).id_salt((name, is_on(name)));
            heading
                .default_open(name.is_none() || is_on(name) || on.is_empty())
                .show_unindented(ui, |ui| rows(ui, members));
        }
    });
}

fn group(declaration: &Declaration) -> Option<&'static str> {
    declaration.key.split_once('.').map(|(group, _)| group)
}
