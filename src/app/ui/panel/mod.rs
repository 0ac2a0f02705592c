//! The side panel's parts, from the top down.
//!
//! Each has a height of its own, whatever is in it, so that no slider moves from under the mouse.

mod context;
mod decisions;
mod field;
mod inspector;
mod mix;
mod parameter;
mod parameters;
mod plan;
mod plots;
mod rules;
mod scale;
mod setup;
mod timeline;

use egui::{CentralPanel, Context, Frame, Id, Margin, ScrollArea, SidePanel, TopBottomPanel, Ui};

use context::PanelContext;
use field::TextFields;

use super::state::WindowState;
use super::style::{self, chip};
use crate::app::action::Action;
use crate::lab::sim::{Command, PanelData, PanelKind, Showing};
use crate::model::params::Value;

/// In points.
const WIDTH: f32 = 330.0;
/// The share of the panel's height for the plots or the inspector, until its edge is dragged.
const VIEW_SHARE: f32 = 0.315;

#[derive(Clone, Copy, Default, PartialEq)]
enum View {
    #[default]
    Measures,
    Inspector,
    /// The main agent's plan, or its state machine.
    Plan,
}

/// What is under that.
#[derive(Clone, Copy, Default, PartialEq)]
enum List {
    #[default]
    Parameters,
    Rules,
    Decisions,
}

#[derive(Default)]
pub struct Panel {
    view: View,
    list: List,
    /// The tick of the decision that the list last scrolled to.
    shown_decision: Option<u64>,
    /// The name of the agent that was selected when it was last drawn.
    selected: Option<String>,
    had_plan: bool,
    typing: TextFields,
    draft: Option<(&'static str, Value)>,
    group: Option<String>,
}

impl Panel {
    pub fn is_typing(&self) -> bool {
        self.typing.is_open()
    }

    pub fn show(
        &mut self,
        context: &Context,
        lab: &PanelData,
        view_state: WindowState,
        actions: &mut Vec<Action>,
    ) {
        self.follow_selection(view_state);
        let is_released =
            context.input(|input| !input.pointer.any_down() && !input.pointer.any_released());
        self.draft.take_if(|_| view_state.is_up_to_date && is_released);

        self.group.take_if(|name| !lab.params.groups().contains(&&name[..]));

        let Self { view, list, shown_decision, typing, draft, group, .. } = self;
        let panel = &mut PanelContext { lab, view_state, typing, draft, group, actions };
        let part = Frame::new().inner_margin(Margin::symmetric(12, 8));
        let whole = SidePanel::right("panel").exact_width(WIDTH).resizable(false);
        whole.frame(Frame::new().fill(style::PANEL)).show(context, |ui| {
            let height = ui.available_height();
            TopBottomPanel::top("setup")
                .frame(part)
                .resizable(false)
                .show_inside(ui, |ui| setup::show(ui, panel));
            TopBottomPanel::bottom("timeline")
                .frame(part)
                .resizable(false)
                .show_inside(ui, |ui| timeline::show(ui, panel));
            // Its id has the height in it, so that a resized window shares its height out afresh.
            let middle =
                TopBottomPanel::top(Id::new(("view", height as u32))).frame(part).resizable(true);
            let middle =
                middle.default_height(height * VIEW_SHARE).height_range(44.0..=height * 0.6);
            if lab.kind == PanelKind::Run {
                middle.show_inside(ui, |ui| views(ui, view, panel));
            }
            let rest = CentralPanel::default().frame(part);
            match lab.kind {
                PanelKind::FixedComparison => {}
                PanelKind::Tracks { .. } => {
                    rest.show_inside(ui, |ui| {
                        ScrollArea::vertical().show(ui, |ui| plots::show(ui, panel))
                    });
                }
                PanelKind::Comparison => _ = rest.show_inside(ui, |ui| parameters::show(ui, panel)),
                PanelKind::Run => {
                    rest.show_inside(ui, |ui| {
                        match (choose_list(ui, list, panel), lab.params.rules()) {
                            (List::Rules, Some(rules)) => rules::show(ui, rules, panel),
                            (List::Decisions, _) => decisions::show(ui, shown_decision, panel),
                            _ => parameters::show(ui, panel),
                        }
                    });
                }
            }
        });
    }

    /// Call it in every frame, whether or not it is shown.
    pub fn end_frame(&mut self) {
        self.typing.end_frame();
    }

    /// Shows the inspector when an agent is selected, and the plan or the plots when none is.
    fn follow_selection(&mut self, view_state: WindowState) {
        let name = view_state.report.frame.inspection.as_ref().map(|it| it.name.clone());
        let has_plan = plan::name(&view_state.report.frame.caption).is_some();
        if name != self.selected || has_plan != self.had_plan {
            let otherwise = if has_plan { View::Plan } else { View::Measures };
            self.view = if name.is_some() { View::Inspector } else { otherwise };
            (self.selected, self.had_plan) = (name, has_plan);
        }
    }
}

fn choose_list(ui: &mut Ui, list: &mut List, panel: &mut PanelContext) -> List {
    let rules =
        panel.lab.params.rules().filter(|it| !it.is_empty()).map(|_| (List::Rules, "Rules"));
    if rules.is_none() && *list == List::Rules {
        *list = List::Parameters;
    }
    ui.horizontal(|ui| {
        let all =
            [Some((List::Parameters, "Parameters")), rules, Some((List::Decisions, "Decisions"))];
        for (choice, name) in all.into_iter().flatten() {
            if chip(ui, *list == choice, name).clicked() {
                *list = choice;
            }
        }
        style::from_right(ui, |ui| futures_button(ui, panel));
    });
    *list
}

fn futures_button(ui: &mut Ui, panel: &mut PanelContext) {
    let showing = panel.lab.futures.showing;
    let (name, is_on) = match showing {
        Some(Showing::Beside) => ("Beside", true),
        Some(Showing::Ghosts) => ("Ghosts", true),
        _ => ("Both", false),
    };
    let button = ui.add_enabled_ui(showing.is_some(), |ui| chip(ui, is_on, name)).inner;
    let button =
        button.on_hover_text("The old future beside the new, then as ghosts, then not at all: B");
    if button.on_disabled_hover_text("To see two futures, go back and change something").clicked() {
        panel.command(Command::ShowFuture);
    }
}

fn views(ui: &mut Ui, view: &mut View, panel: &mut PanelContext) {
    ui.horizontal(|ui| {
        let plan =
            plan::name(&panel.view_state.report.frame.caption).map(|name| (View::Plan, name));
        for (choice, name) in
            plan.into_iter().chain([(View::Measures, "Measures"), (View::Inspector, "Inspector")])
        {
            if chip(ui, *view == choice, name).clicked() {
                *view = choice;
            }
        }
        if *view == View::Inspector {
            style::from_right(ui, |ui| inspector::buttons(ui, panel));
        }
    });
    let scroll =
        ScrollArea::vertical().id_salt(*view as u8).auto_shrink(false).min_scrolled_height(0.0);
    scroll.show(ui, |ui| match view {
        View::Measures => plots::show(ui, panel),
        View::Inspector => inspector::show(ui, panel),
        View::Plan => plan::show(ui, panel),
    });
}

#[cfg(test)]
mod tests {
    use egui::epaint::ClippedShape;
    use egui::{Context, RawInput, Rect, Shape, pos2};
    use steerlab::SimdLevel;

    use super::*;
    use crate::lab::scenario::Scenario;
    use crate::lab::sim::{Input, Play, Playable};
    use crate::scenes::SCENES;

    /// All the text of a panel that is tall enough, with its groups and its tooltips open.
    fn texts(context: &Context, play: &Play) -> Vec<String> {
        let mut contents = Panel::default();
        context.memory_mut(|memory| memory.set_everything_is_visible(true));
        let (report, lab) = (&play.still(), play.lab().unwrap());
        let view_state = WindowState::of(report);
        let (mut shapes, mut actions) = (Vec::new(), Vec::new());
        for _ in 0..4 {
            let screen_rect = Some(Rect::from_two_pos(pos2(0.0, 0.0), pos2(1280.0, 8000.0)));
            let input = RawInput { screen_rect, ..RawInput::default() };
            let output = context
                .run(input, |context| contents.show(context, &lab, view_state, &mut actions));
            contents.view = View::Measures;
            shapes = output.shapes;
        }
        assert!(actions.is_empty(), "merely showing a value must not set it");
        let text = |ClippedShape { shape, .. }| match shape {
            Shape::Text(text) => Some(text.galley.text().to_owned()),
            _ => None,
        };
        shapes.into_iter().filter_map(text).collect()
    }

    #[test]
    fn every_parameter_has_its_help_and_unit_and_every_measure_its_plot() {
        // One for all, because its glyphs are slow to draw.
        let context = Context::default();
        style::apply(&context);
        for scene in SCENES {
            for preset in scene.presets {
                let mut play =
                    Play::new(Scenario::from_preset(scene, preset), SimdLevel::default());
                play.handle(Input::Command(Command::Plot(true)));
                play.step();
                let texts = texts(&context, &play);
                let declarations = (scene.defaults)().declarations().iter();
                // The bar has the behaviours.
                let has_groups = !play.lab().unwrap().params.groups().is_empty();
                // With groups, the scene's own count is not used.
                let declarations = declarations
                    .filter(|it| it.key != "behaviour" && !(has_groups && it.key == "count"));
                let expected =
                    declarations.flat_map(|it| [it.key.into(), it.help.into(), it.terms()]);
                for text in expected.chain(scene.measures.iter().map(|name| style::title(name))) {
                    assert!(texts.contains(&text), "{} lacks {text}", scene.name);
                }
            }
        }
    }
}
