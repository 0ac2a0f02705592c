//! The buttons along the top, and the editor's tools under them.

use egui::panel::TopBottomSide::Top;
use egui::{Context, Margin, Ui};

use super::state::WindowState;
use super::style::{self, chip, from_right, key_button};
use crate::app::action::Action;
use crate::app::editor::editable;
use crate::lab::sim::{Command, Input, Report};
use crate::scenes::{Gesture, SCENES, Tool, ToolSettings};

/// In a narrower window, the number keys have a row to themselves.
const ONE_ROW_WIDTH: f32 = 1270.0;
/// Between buttons of different kinds.
const WIDE_GAP: f32 = 12.0;

pub fn show(context: &Context, state: WindowState, has_panel: bool, actions: &mut Vec<Action>) {
    let has_two_rows =
        state.report.status.has_menu && context.content_rect().width() < ONE_ROW_WIDTH;
    style::across(context, Top, "bar", style::band(Margin::symmetric(8, 4)), |ui| {
        ui.spacing_mut().item_spacing = egui::Vec2::ZERO;
        ui.horizontal(|ui| {
            number_keys(ui, state.report, actions);
            if !has_two_rows {
                from_right(ui, |ui| others(ui, state, has_panel, actions));
            }
        });
        if has_two_rows {
            ui.horizontal(|ui| from_right(ui, |ui| others(ui, state, has_panel, actions)));
        }
    });
}

fn number_keys(ui: &mut Ui, Report { frame, status, .. }: &Report, actions: &mut Vec<Action>) {
    for scene in SCENES.iter().filter(|_| status.has_menu) {
        for entry in scene.menu {
            let first_word = entry.label.split(' ').next().unwrap_or_default();
            if key_button(
                ui,
                &entry.digit.to_string(),
                first_word,
                frame.caption.chosen.contains(&entry.digit),
            )
            .clicked()
            {
                actions.push(Action::number_key(entry.digit, ui.input(|it| it.modifiers.shift)));
            }
        }
        ui.add_space(if scene.is_game() { 0.0 } else { WIDE_GAP });
    }
}

/// From the right.
fn others(
    ui: &mut Ui,
    WindowState { report, tool, .. }: WindowState,
    has_panel: bool,
    actions: &mut Vec<Action>,
) {
    let mut button = |key, label: &str, is_on, is_possible, action| {
        let response = ui.add_enabled_ui(is_possible, |ui| key_button(ui, key, label, is_on)).inner;
        actions.extend(response.clicked().then_some(action));
    };
    button("H", "Help", false, true, Action::ToggleHelp);
    button("P", "Panel", has_panel, true, Action::TogglePanel);
    if let Some(lab) = report.lab.as_ref().filter(|_| report.status.has_lab) {
        button("E", "Edit", tool.is_some(), editable(report).is_some(), Action::ToggleEditor);
        button("Tab", "Examples", false, true, Action::ToggleExamples);
        let (is_on, has_original) = (lab.futures.is_original, lab.scene.original.is_some());
        button("Y", "Original", is_on, has_original, Action::command(Command::ToggleOriginal));
    }
    if let Some(next) = report.status.next_recording {
        button("O", &format!("Next: {next}"), false, true, Action::command(Command::NextPreset));
    }
}

pub fn show_tools(context: &Context, state: WindowState, actions: &mut Vec<Action>) {
    let Some((scene, in_hand)) = editable(state.report).zip(state.tool) else { return };
    let tools = Tool::ALL.map(|tool| {
        (tool.name(), tool == in_hand.tool, Action::ChooseTool(ToolSettings { tool, ..in_hand }))
    });
    let snap = (
        "Snap",
        in_hand.snaps,
        Action::ChooseTool(ToolSettings { snaps: !in_hand.snaps, ..in_hand }),
    );
    let switches = scene.switches().into_iter().enumerate();
    let switches = switches.map(|(index, (name, is_on))| {
        (name, is_on, Action::Send(Input::Gesture(Gesture::Switch(index))))
    });
    let commands =
        vec![("Undo", false, Action::command(Command::Undo)), ("Save", false, Action::SaveRun)];
    style::across(context, Top, "tools", style::band(Margin::symmetric(14, 6)), |ui| {
        ui.horizontal_wrapped(|ui| {
            for kind in [tools.into(), vec![snap], switches.collect(), commands] {
                for (name, is_on, action) in kind {
                    actions.extend(chip(ui, is_on, name).clicked().then_some(action));
                }
                ui.add_space(WIDE_GAP);
            }
            if let Some(lab) = state.report.lab.as_ref().filter(|_| in_hand.tool.is_for_group()) {
                choose_group(ui, lab.params.groups(), in_hand, actions);
            }
        });
    });
}

fn choose_group(
    ui: &mut Ui,
    mut groups: Vec<&str>,
    in_hand: ToolSettings,
    actions: &mut Vec<Action>,
) {
    groups.extend(groups.is_empty().then_some("All"));
    groups.push("New group");
    let chosen = in_hand.group.min(groups.len() - 1);
    ui.label(style::muted("For"));
    for (group, name) in groups.into_iter().enumerate() {
        let is_clicked = chip(ui, group == chosen, name).clicked();
        actions.extend(is_clicked.then_some(Action::ChooseTool(ToolSettings { group, ..in_hand })));
    }
}
