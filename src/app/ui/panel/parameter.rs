//! The controls of one parameter. All that they know of it is its declaration.

use egui::{Button, RichText, Slider, SliderClamping, Ui};

use super::context::PanelContext;
use super::scale::Scale;
use crate::app::ui::style::{GOLD, SMALL, chip, from_right, muted, title};
use crate::lab::sim::PanelKind;
use crate::model::params::{
    AUTO, Allowed, Applies, Declaration, ListOf, Value, as_typed, number, parse_value,
};
use crate::text::names;
use crate::text::numbers::counted;

/// A parameter's values before any tuning.
pub struct BaseValues {
    pub preset: Value,
    /// The numbers that it comes to in the preset, and by default.
    pub usual: [Option<f64>; 2],
}

pub fn show(
    ui: &mut Ui,
    declaration: &'static Declaration,
    base: &BaseValues,
    panel: &mut PanelContext,
) {
    if let Some(len) = long_list(declaration, panel) {
        return show_long_list(ui, declaration, len, base, panel);
    }
    let value = panel.value(declaration);
    let automatic = || panel.lab.params.quantity(&declaration.key_in(panel.group.as_deref()));
    let scale = Scale::of(declaration.allowed, base.usual.into_iter().flatten())
        .and_then(|scale| Some((scale, number(&value).or_else(automatic)?)));
    let mut chosen = None;
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.horizontal(|ui| {
        name(ui, declaration);
        from_right(ui, |ui| {
            if scale.is_none() {
                chosen = shortcuts(ui, declaration, &value, base);
            }
            chosen = choose(ui, declaration, &value, base, panel).or(chosen.take());
        });
    });
    if let Some((scale, number)) = scale {
        ui.spacing_mut().interact_size.y = 19.0;
        ui.horizontal(|ui| {
            from_right(ui, |ui| {
                chosen = shortcuts(ui, declaration, &value, base).or(chosen.take());
                slider(ui, declaration, &scale, number, panel);
            })
        });
    }
    if let Some(chosen) = chosen {
        panel.tune(declaration, chosen);
    }
    ui.add_space(5.0);
}

/// Its length, if it would not fit in a field. Its value is then never made, since a map's is huge.
fn long_list(declaration: &Declaration, panel: &PanelContext) -> Option<u64> {
    let most = match declaration.allowed {
        Allowed::List { of: ListOf::Polygons, .. } => 0,
        Allowed::List { of: ListOf::Places, .. } => 6,
        Allowed::List { .. } => 1,
        _ => return None,
    };
    let len = panel.lab.params.quantity(&declaration.key_in(panel.group.as_deref()))? as u64;
    (len > most).then_some(len)
}

fn show_long_list(
    ui: &mut Ui,
    declaration: &'static Declaration,
    len: u64,
    base: &BaseValues,
    panel: &mut PanelContext,
) {
    let is_preset = base.usual[0] == Some(len as f64) && panel.value(declaration) == base.preset;
    ui.horizontal(|ui| {
        name(ui, declaration);
        from_right(ui, |ui| {
            if reset(ui, !is_preset, base) {
                panel.tune(declaration, base.preset.clone());
            }
            ui.label(counted(len, "item")).on_hover_text("E edits them");
        });
    });
    ui.add_space(5.0);
}

fn name(ui: &mut Ui, declaration: &Declaration) {
    let name = declaration.key.rsplit('.').next().unwrap_or_default();
    ui.label(title(name)).on_hover_ui(|ui| help(ui, declaration));
    ui.label(muted(declaration.unit)).on_hover_ui(|ui| help(ui, declaration));
}

fn small_button(text: &str) -> Button<'_> {
    Button::new(RichText::new(text).size(SMALL)).small()
}

/// Says whether it was clicked. It keeps its room while there is nothing to reset, or a slider would
/// shrink as it was dragged.
fn reset(ui: &mut Ui, is_enabled: bool, base: &BaseValues) -> bool {
    let tell =
        |ui: &mut Ui| _ = ui.label(format!("Back to {}", names::shorten(&as_typed(&base.preset))));
    ui.add_enabled(is_enabled, small_button("reset")).on_hover_ui(tell).clicked()
}

pub fn help(ui: &mut Ui, declaration: &Declaration) {
    ui.colored_label(GOLD, declaration.key);
    ui.label(declaration.help);
    ui.label(muted(declaration.terms()));
}

/// The value, at the end of its name's row. Returns another, if one has been chosen.
fn choose(
    ui: &mut Ui,
    declaration: &'static Declaration,
    value: &Value,
    base: &BaseValues,
    panel: &mut PanelContext,
) -> Option<Value> {
    let choices = match declaration.allowed {
        Allowed::TrueOrFalse => vec![("on", true.into()), ("off", false.into())],
        Allowed::OneOf(words) => words.iter().map(|&word| (word, Value::from(word))).collect(),
        _ => {
            let typed =
                panel.typing.field(ui, declaration.key, &as_typed(value), *value != base.preset);
            return typed.map(|typed| parse_value(&typed));
        }
    };
    let mut chosen = None;
    for (word, choice) in choices.into_iter().rev() {
        if chip(ui, choice == *value, word).clicked() && choice != *value {
            chosen = Some(choice);
        }
    }
    chosen
}

/// The special value outside a slider's range, and its meaning.
fn special(declaration: &Declaration) -> Option<(Value, &'static str)> {
    match declaration.allowed {
        Allowed::Real { also: Some((number, meaning)), .. } => Some((number.into(), meaning)),
        Allowed::OrAuto(_) => Some((AUTO.into(), AUTO)),
        Allowed::Pair { or: Some(word), .. } => Some((word.into(), word)),
        _ => None,
    }
}

/// Buttons for the preset's value and for the special one. Returns the one that was clicked.
fn shortcuts(
    ui: &mut Ui,
    declaration: &Declaration,
    value: &Value,
    base: &BaseValues,
) -> Option<Value> {
    let is_reset = reset(ui, *value != base.preset, base);
    // A special value that is a word is already shown in the field.
    let special = special(declaration).filter(|(special, _)| !(special == value && value.is_str()));
    let special = special.filter(|(special, meaning)| {
        ui.add(small_button(meaning).selected(special == value)).clicked()
    });
    special.map(|(special, _)| special).or(is_reset.then(|| base.preset.clone()))
}

fn slider(
    ui: &mut Ui,
    declaration: &'static Declaration,
    scale: &Scale,
    mut number: f64,
    panel: &mut PanelContext,
) {
    ui.spacing_mut().slider_width = ui.available_width() - 2.0;
    let slider = Slider::new(&mut number, scale.range.clone()).show_value(false);
    let slider = slider.clamping(SliderClamping::Edits).logarithmic(scale.is_log);
    let response =
        ui.add(if scale.is_whole { slider.integer() } else { slider.smallest_positive(0.01) });
    let value = if scale.is_whole { Value::Integer(number as i64) } else { Value::Float(number) };
    if response.changed() {
        *panel.draft = Some((declaration.key, value.clone()));
    }
    // Setting a large scene up afresh at every point of a drag would take minutes.
    let is_final = match declaration.applies {
        Applies::Live if panel.lab.kind == PanelKind::Run => response.changed(),
        _ => {
            let is_released = response.drag_stopped() || response.clicked();
            is_released && value != panel.run_value(declaration)
        }
    };
    if is_final {
        panel.tune(declaration, value);
    }
}
